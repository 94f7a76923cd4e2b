//! A file's text to its blocks, one top-level item at a time.

use pest::Parser;
use pest::iterators::Pair;
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::grammar::{Grammar, Rule};
use super::marks::{is_space, line_length};
use super::split::Outline;
use super::{Block, Entry, Field, Listing, Name, Value, ValueKind, Word, canonical, hint};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{FileId, Span};

/// Items that one thread parses at a stretch.
const BATCH: usize = 4;

/// All that could be read of a file.
#[derive(Debug, Default)]
pub struct Parsed {
    pub blocks: Vec<Block>,
    pub diagnostics: Vec<Diagnostic>,
    /// How much of [`limits::PIECES`] the file took.
    pub pieces: usize,
}

/// Parses a file, of a collection whose other files have taken `pieces_taken` pieces.
pub fn parse(text: &str, file: FileId, pieces_taken: usize) -> Parsed {
    let too_large = |limit: usize, what: &str| {
        let message = format!("there are more than {} {what}", grouped(limit as u64));
        let diagnostic = Diagnostic::error(Code::TooLarge, message)
            .at(Span::new(file, 0..0))
            .help("split the cards into several collections, and build each by itself");
        Parsed {
            diagnostics: vec![diagnostic],
            ..Parsed::default()
        }
    };
    let Some(outline) = Outline::new(text, limits::PIECES.saturating_sub(pieces_taken)) else {
        return too_large(limits::PIECES, "entries in this collection");
    };
    let mut parsed = Parsed {
        pieces: outline.pieces,
        ..Parsed::default()
    };
    let items: Vec<_> = outline.take(limits::ITEMS + 1).collect();
    if items.len() > limits::ITEMS {
        return too_large(limits::ITEMS, "items in this file");
    }
    let read: Vec<(Option<Block>, Option<Box<Diagnostic>>)> = items
        .into_par_iter()
        .with_min_len(BATCH)
        .with_max_len(8 * BATCH)
        .map(|bytes| {
            let span = Span::new(file, bytes.clone());
            let text = text.get(bytes).unwrap_or_default();
            match item(text, span) {
                Ok(block) => (Some(block), None),
                Err(diagnostic) => (remains(text, span), Some(Box::new(diagnostic))),
            }
        })
        .collect();
    for (block, diagnostic) in read {
        parsed.blocks.extend(block);
        parsed.diagnostics.extend(diagnostic.map(|boxed| *boxed));
    }
    parsed
}

fn item(text: &str, span: Span) -> Result<Block, Diagnostic> {
    if let Some(diagnostic) = hint::outline_fault(text, span) {
        return Err(diagnostic);
    }
    let parts = Grammar::parse(Rule::item, text)
        .ok()
        .and_then(|mut pairs| pairs.next());
    let mut read = Err(0);
    for part in parts.into_iter().flat_map(Pair::into_inner) {
        match part.as_rule() {
            Rule::statement | Rule::block => read = Reader(span).block(part),
            Rule::junk if read.is_ok() => read = Err(part.as_span().start()),
            _ => {}
        }
    }
    read.map_err(|at| hint::unreadable(text, at, span))
}

/// The words and the name of an item with a mistake, so that nothing else reports it as missing.
fn remains(text: &str, span: Span) -> Option<Block> {
    let line = text.get(..line_length(text))?;
    let head = Grammar::parse(Rule::head, line).ok()?.next()?;
    let rest = line.get(head.as_span().end()..)?;
    let mut block = Reader(span).head(head);
    // With a quote missing, the name runs on to the brace, and may have swallowed it.
    let quotes = |c: char| is_space(c) || "\"“”'‘’".contains(c);
    let name = match block.name.take() {
        Some(name) if name.text.contains('{') => Some(name.text),
        Some(name) => {
            return Some(Block {
                name: Some(name),
                broken: true,
                ..block
            });
        }
        None => Some(rest.to_owned()),
    };
    let name = name
        .as_deref()
        .and_then(|name| name.split('{').next())
        .map(|name| name.trim_matches(quotes));
    let name = name.filter(|name| !name.is_empty()).map(|name| Name {
        text: name.to_owned(),
        span: block.span,
    });
    Some(Block {
        name,
        broken: true,
        ..block
    })
}

/// Builds the tree of the item at a span. An error is the offset of what could not be read.
struct Reader(Span);

impl Reader {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        self.0.part(pair.as_span().start()..pair.as_span().end())
    }

    fn block(&self, pair: Pair<Rule>) -> Result<Block, usize> {
        let mut block = Block::default();
        for part in pair.into_inner() {
            let entry = match part.as_rule() {
                Rule::head => {
                    block = self.head(part);
                    continue;
                }
                Rule::junk => return Err(part.as_span().start()),
                Rule::block => Some(Entry::Block(Box::new(self.block(part)?))),
                Rule::field => self.field(part).map(Entry::Field),
                Rule::listing => self.listing(part).map(Entry::Listing),
                _ => None,
            };
            block.entries.extend(entry);
        }
        Ok(block)
    }

    fn head(&self, pair: Pair<Rule>) -> Block {
        let mut block = Block {
            span: self.span(&pair),
            ..Block::default()
        };
        block.words.reserve_exact(1);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::word | Rule::digits => block.words.push(self.word(&part)),
                Rule::subjects => {
                    block.subjects = part.into_inner().map(|one| self.word(&one)).collect()
                }
                _ => block.name = Some(self.name(&part)),
            }
        }
        block
    }

    fn field(&self, pair: Pair<Rule>) -> Option<Field> {
        let mut parts = pair.into_inner();
        let key = self.word(&parts.next()?);
        let mut values = Vec::with_capacity(parts.len());
        values.extend(
            parts
                .filter(|part| part.as_rule() != Rule::EOI)
                .map(|part| {
                    let (kind, text) = match part.as_rule() {
                        Rule::phrase => (ValueKind::Phrase, part.as_str().to_owned()),
                        _ => (ValueKind::Text, unquote(&part)),
                    };
                    Value::new(kind, text, self.span(&part))
                }),
        );
        Some(Field { key, values })
    }

    fn listing(&self, pair: Pair<Rule>) -> Option<Listing> {
        let mut parts = pair.into_inner();
        let name = self.name(&parts.next_back()?);
        let count = parts
            .next()
            .and_then(|count| Some((count.as_str().parse().ok()?, self.span(&count))));
        Some(Listing { count, name })
    }

    fn word(&self, pair: &Pair<Rule>) -> Word {
        Word {
            text: canonical(pair.as_str()),
            span: self.span(pair),
        }
    }

    fn name(&self, pair: &Pair<Rule>) -> Name {
        Name {
            text: unquote(pair).trim().to_owned(),
            span: self.span(pair),
        }
    }
}

/// What a string says.
pub(super) fn unquote(pair: &Pair<Rule>) -> String {
    let typed = pair.as_str();
    let quote = if pair.as_rule() == Rule::straight {
        1
    } else {
        3
    };
    let inner = typed
        .get(quote..typed.len().saturating_sub(quote))
        .unwrap_or_default();
    match pair.as_rule() {
        Rule::long => dedent(inner).replace("\\\"", "\""),
        _ if inner.contains('\\') => inner.replace("\\\"", "\""),
        _ => inner.to_owned(),
    }
}

/// Takes off the first and last line break, and the indent that all lines share.
pub(super) fn dedent(inner: &str) -> String {
    let inner = inner.replace("\r\n", "\n").replace('\r', "\n");
    let blank = |line: &&str| line.chars().all(is_space);
    let mut lines: Vec<&str> = inner.split('\n').collect();
    if lines.len() == 1 {
        return inner;
    }
    lines.pop_if(|last| blank(last));
    let mut lines = lines.into_iter();
    // Text right after the opening quotes has no indent of its own.
    let first = lines.next().filter(|first| !blank(first));
    let indent = |line: &str| line.chars().take_while(|&c| is_space(c)).count();
    let shared = lines
        .clone()
        .filter(|line| !blank(line))
        .map(indent)
        .min()
        .unwrap_or(0);
    let cut = |line: &str| {
        if blank(&line) {
            String::new()
        } else {
            line.chars().skip(shared).collect()
        }
    };
    first
        .map(str::to_owned)
        .into_iter()
        .chain(lines.map(cut))
        .collect::<Vec<String>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Parsed {
        parse(text, FileId::default(), 0)
    }

    fn fields(text: &str) -> Vec<String> {
        let parsed = read(text);
        assert_eq!(parsed.diagnostics, []);
        parsed.blocks[0]
            .fields()
            .map(|f| format!("{}={}", f.key.text, f.typed()))
            .collect()
    }

    /// Each problem as the text that it points at and its message.
    fn diagnostics(text: &str) -> Vec<(&str, String)> {
        let shown = |p: Diagnostic| (&text[p.span.unwrap().range()], p.message);
        read(text).diagnostics.into_iter().map(shown).collect()
    }

    #[test]
    fn an_entry_ends_where_the_next_key_starts() {
        assert_eq!(
            fields(
                "x { At: 1mm, 2mm  size : a - b cost: 2 hearts, 1 defense, Colour: #fff // c\n}"
            ),
            [
                "at=1mm, 2mm",
                "size=a - b",
                "cost=2 hearts, 1 defense",
                "color=#fff"
            ]
        );
        assert_eq!(
            fields("m { decks: \"A\",\n  “B”,\n}"),
            ["decks=\"A\", \"B\""]
        );
    }

    #[test]
    fn strings_keep_backslashes_and_lose_their_indent() {
        assert_eq!(
            fields(r#"x { a: "art\new \"b\"" }"#),
            [r#"a="art\new "b"""#]
        );
        assert_eq!(
            fields("x { a: \"\"\"\r\n  b\r\n\r\n   c\r\n  \"\"\" }"),
            ["a=\"b\n\n c\""]
        );
    }

    #[test]
    fn each_mistake_is_shown_where_it_is() {
        for (text, at, message) in [
            (
                "card \"A\" {\n  hearts four\n  attack: 3\n}",
                "hearts four",
                "a colon is missing after `hearts`",
            ),
            (
                "card \"A\" {\n  hearts:\n  attack: 3\n}",
                "hearts:",
                "`hearts` has no value",
            ),
            (
                "card \"A\" { hearts: 4; }",
                ";",
                "there are no semicolons here",
            ),
            (
                "card \"A\" { text: \"oh }\ncard \"B\" {}",
                "\"oh }",
                "this quote is never closed",
            ),
            (
                "deck \"A\" { \"B\" x 3 }",
                "x 3",
                "the number goes before the name",
            ),
            (
                "card \"A\" {}\n}\ncard \"B\" {}",
                "}",
                "this `}` closes nothing",
            ),
            (
                "card \"A\"\n  hearts: 4\n}",
                "card \"A\"",
                "a `{` is missing after this",
            ),
        ] {
            assert_eq!(diagnostics(text), [(at, message.to_owned())], "{text}");
        }
    }

    #[test]
    fn the_indent_tells_which_brace_is_open() {
        let text = "card \"A\" {\n  ability \"B\" {\n    text: \"c\"\n}\n";
        assert_eq!(
            read(text).diagnostics[0].span.unwrap().range().start,
            text.rfind('{').unwrap()
        );
    }

    #[test]
    fn a_missing_brace_and_a_spare_one_are_two_mistakes() {
        let parsed = read("card \"A\" {\n  a: 1\ncard \"B\" { a: 1 }\ncard \"C\" {\n}\n}");
        let broken: Vec<bool> = parsed.blocks.iter().map(|block| block.broken).collect();
        assert_eq!(
            (broken, parsed.diagnostics.len()),
            (vec![true, false, false], 2)
        );
    }

    #[test]
    fn a_broken_item_keeps_its_name() {
        for text in [
            "card \"Big Cat {\n a: 1\n}",
            "card 'Big Cat' { }",
            "card \"Big Cat { a: \"b\" }",
        ] {
            let parsed = read(text);
            assert_eq!(parsed.diagnostics.len(), 1, "{text}");
            assert_eq!(parsed.blocks[0].name.as_ref().unwrap().text, "Big Cat");
        }
    }

    #[test]
    fn deep_nesting_is_too_large() {
        for opening in ["a {", "("] {
            let text = format!("x {{ a: {} }}", opening.repeat(50_000));
            assert_eq!(read(&text).diagnostics[0].code, Code::TooLarge);
        }
    }
}
