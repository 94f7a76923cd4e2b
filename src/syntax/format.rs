//! One layout for card files.
//!
//! The author chooses which entries share a line, and where a blank line stands. Indents, spaces,
//! commas and braces are the formatter's. Words and phrases stay as typed.

use std::ops::Range;

use pest::Parser;
use pest::iterators::Pair;

use super::grammar::{Grammar, Rule};
use super::marks::{Mark, Marks, is_space};
use super::parse::dedent;
use super::split::Outline;

const INDENT: &str = "  ";

/// Formats a file that has no syntax error, and keeps its kind of line end.
pub fn format(original: &str) -> Option<String> {
    let text = original.replace("\r\n", "\n").replace('\r', "\n");
    let comments = Marks::new(&text, 0)
        .filter(|(mark, _)| *mark == Mark::Comment)
        .map(|(_, bytes)| bytes);
    let mut comments: Vec<Range<usize>> = comments.collect();
    comments.reverse();
    let mut writer = Writer {
        text: &text,
        comments,
        out: String::new(),
        origin: 0,
        done: 0,
        depth: 0,
        roomy: false,
        apart: false,
        ends_in_comment: false,
    };
    for bytes in Outline::new(&text, usize::MAX)? {
        let item = Grammar::parse(Rule::item, text.get(bytes.clone())?)
            .ok()?
            .next()?
            .into_inner()
            .next()?;
        writer.origin = bytes.start;
        writer.item(item)?;
    }
    writer.comments_before(text.len());
    let formatted = if writer.out.is_empty() {
        writer.out
    } else {
        writer.out + "\n"
    };
    Some(
        match original
            .find(['\r', '\n'])
            .and_then(|at| original.get(at..))
        {
            Some(rest) if rest.starts_with("\r\n") => formatted.replace('\n', "\r\n"),
            Some(rest) if rest.starts_with('\r') => formatted.replace('\n', "\r"),
            _ => formatted,
        },
    )
}

struct Writer<'a> {
    text: &'a str,
    /// Those not yet written, the next one last.
    comments: Vec<Range<usize>>,
    out: String,
    /// Where in `text` the item starts, from which its pairs count.
    origin: usize,
    /// How much of `text` has been written.
    done: usize,
    depth: usize,
    /// Entries on one line stand two spaces apart, since their values have commas of their own.
    roomy: bool,
    /// The next line gets a blank line before it.
    apart: bool,
    ends_in_comment: bool,
}

impl Writer<'_> {
    fn bytes(&self, pair: &Pair<Rule>) -> Range<usize> {
        self.origin + pair.as_span().start()..self.origin + pair.as_span().end()
    }

    /// The line ends between what has been written and `at`.
    fn breaks_before(&self, at: usize) -> usize {
        self.text
            .get(self.done..at)
            .map_or(0, |gap| gap.matches('\n').count())
    }

    /// Starts a line for what stands at `at`.
    fn new_line(&mut self, at: usize) {
        let opens = self.out.ends_with('{') && !self.ends_in_comment;
        let blank = std::mem::take(&mut self.apart) || (self.breaks_before(at) > 1 && !opens);
        if !self.out.is_empty() {
            self.out += if blank { "\n\n" } else { "\n" };
        }
        self.out += &INDENT.repeat(self.depth);
        self.ends_in_comment = false;
    }

    fn comments_before(&mut self, at: usize) {
        while let Some(bytes) = self.comments.pop_if(|bytes| bytes.start < at) {
            if self.out.is_empty() || self.ends_in_comment || self.breaks_before(bytes.start) > 0 {
                self.new_line(bytes.start);
            } else {
                self.out.push(' ');
            }
            self.out += self.text.get(bytes.clone()).unwrap_or_default().trim_end();
            (self.done, self.ends_in_comment) = (self.done.max(bytes.end), true);
        }
    }

    fn item(&mut self, pair: Pair<Rule>) -> Option<()> {
        let start = self.bytes(&pair).start;
        let keyword = pair
            .clone()
            .into_inner()
            .next()?
            .into_inner()
            .next()?
            .as_str()
            .to_lowercase();
        self.roomy = ["layout", "part"].contains(&keyword.as_str());
        let tall = self.is_tall(&pair);
        // A comment right above an item stays with it.
        let first_line = self
            .comments
            .iter()
            .rev()
            .take_while(|bytes| bytes.start < start)
            .any(|bytes| self.breaks_before(bytes.start) > 0 || self.done == 0);
        self.comments_before(start);
        self.apart |= tall && !first_line;
        self.new_line(start);
        self.block(pair)?;
        self.apart = tall;
        Some(())
    }

    /// Whether a block takes several lines: it did as typed, or it holds another.
    fn is_tall(&self, block: &Pair<Rule>) -> bool {
        let bytes = self.bytes(block);
        let has_comment = self
            .comments
            .iter()
            .rev()
            .take_while(|at| at.start < bytes.end)
            .any(|at| at.start > bytes.start);
        let mut entries = block
            .clone()
            .into_inner()
            .filter(|part| matches!(part.as_rule(), Rule::field | Rule::listing | Rule::block));
        let head = block
            .clone()
            .into_inner()
            .next()
            .map_or(0, |head| head.as_str().len());
        let typed_tall = block
            .as_str()
            .get(head..)
            .is_some_and(|body| body.trim_start().contains('\n'));
        block.as_rule() == Rule::block
            && (has_comment || entries.any(|entry| typed_tall || entry.as_rule() == Rule::block))
    }

    fn block(&mut self, pair: Pair<Rule>) -> Option<()> {
        let (tall, has_body) = (self.is_tall(&pair), pair.as_rule() == Rule::block);
        let mut parts = pair
            .into_inner()
            .filter(|part| part.as_rule() != Rule::EOI)
            .peekable();
        self.head(parts.next()?);
        if !has_body {
            return Some(());
        }
        self.out += " {";
        self.depth += 1;
        let mut last: Option<Pair<Rule>> = None;
        while let Some(entry) = parts.next_if(|part| part.as_rule() != Rule::close) {
            let start = self.bytes(&entry).start;
            if last.is_none() {
                self.open_body(start);
            }
            self.comments_before(start);
            let beside =
                last.filter(|last| last.as_rule() != Rule::block && entry.as_rule() != Rule::block);
            match beside.filter(|_| self.breaks_before(start) == 0) {
                Some(last)
                    if self.roomy
                        && last.as_rule() == Rule::field
                        && entry.as_rule() == Rule::field =>
                {
                    self.out += "  "
                }
                // After a field and a comma, a name in quotes would be read as one more value.
                Some(last) if last.as_rule() == Rule::listing || entry.as_rule() == Rule::field => {
                    self.out += ", "
                }
                _ if tall => self.new_line(start),
                _ => self.out.push(' '),
            }
            match entry.as_rule() {
                Rule::field => self.field(entry.clone())?,
                Rule::listing => self.listing(entry.clone())?,
                Rule::block => self.block(entry.clone())?,
                _ => return None,
            }
            last = Some(entry);
        }
        let close = self.bytes(&parts.next()?);
        self.comments_before(close.start);
        self.depth -= 1;
        self.done = close.start;
        if tall {
            self.new_line(close.start);
        } else {
            self.out.push(' ');
        }
        self.out.push('}');
        self.done = close.end;
        Some(())
    }

    /// Passes over the line ends between a head and its brace, and writes the comments there.
    fn open_body(&mut self, before: usize) {
        let brace = Marks::new(self.text, self.done).find(|(mark, _)| *mark == Mark::Open);
        if let Some((_, bytes)) = brace.filter(|(_, bytes)| bytes.end <= before) {
            self.comments_before(bytes.start);
            self.done = bytes.end;
        }
    }

    fn head(&mut self, pair: Pair<Rule>) {
        self.done = self.bytes(&pair).end;
        let word = |part: Pair<Rule>| match part.as_rule() {
            Rule::subjects => {
                let subjects: Vec<String> = part
                    .into_inner()
                    .map(|one| {
                        one.as_str()
                            .split(is_space)
                            .filter(|word| !word.is_empty())
                            .collect::<Vec<&str>>()
                            .join(" ")
                    })
                    .collect();
                format!("on {}", subjects.join(", "))
            }
            _ => self.spelled(&part),
        };
        let words: Vec<String> = pair.into_inner().map(word).collect();
        self.out += &words.join(" ");
    }

    fn field(&mut self, pair: Pair<Rule>) -> Option<()> {
        let mut parts = pair.into_inner().filter(|part| part.as_rule() != Rule::EOI);
        let key = parts.next()?;
        self.out += key.as_str();
        self.done = self.bytes(&key).end;
        for (index, value) in parts.enumerate() {
            let bytes = self.bytes(&value);
            self.out.push(if index == 0 { ':' } else { ',' });
            let below = self.breaks_before(bytes.start) > 0;
            self.depth += usize::from(below);
            self.comments_before(bytes.start);
            if below {
                self.new_line(bytes.start);
            } else {
                self.out.push(' ');
            }
            self.out += &self.spelled(&value);
            self.depth -= usize::from(below);
            // Comments inside a phrase have been written with it.
            while self
                .comments
                .pop_if(|comment| comment.start < bytes.end)
                .is_some()
            {}
            self.done = bytes.end;
        }
        Some(())
    }

    fn listing(&mut self, pair: Pair<Rule>) -> Option<()> {
        self.done = self.bytes(&pair).end;
        let mut parts = pair.into_inner();
        let name = self.spelled(&parts.next_back()?);
        self.out += &parts
            .next()
            .map(|count| format!("{} x ", count.as_str()))
            .unwrap_or_default();
        self.out += &name;
        Some(())
    }

    /// A word, phrase or string as it is to be written.
    fn spelled(&self, pair: &Pair<Rule>) -> String {
        let typed = pair.as_str();
        let inner = typed
            .get(3..typed.len().saturating_sub(3))
            .unwrap_or_default();
        match pair.as_rule() {
            Rule::curly if !inner.contains('"') && !inner.ends_with('\\') => format!("\"{inner}\""),
            Rule::long
                if inner.starts_with('\n')
                    && inner.trim_end_matches(is_space).ends_with('\n')
                    && !inner.trim().is_empty() =>
            {
                let indent = INDENT.repeat(self.depth);
                let line = |line: &str| {
                    if line.is_empty() {
                        "\n".to_owned()
                    } else {
                        format!("{indent}{INDENT}{line}\n")
                    }
                };
                format!(
                    "\"\"\"\n{}{indent}\"\"\"",
                    dedent(inner).split('\n').map(line).collect::<String>()
                )
            }
            _ => typed.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_commas_and_braces_get_one_layout() {
        let typed = "game x\nCard  “A” // first\n{\n\thearts : 4   attack:3,\n\n\n\tflavor: \"\"\"\n\t\t\tHi\n\t\"\"\" } deck \"D\"{3X\"A\",\"B\",}\n\n\n// end";
        let formatted = "game x\n\nCard \"A\" { // first\n  hearts: 4, attack: 3\n\n  flavor: \"\"\"\n    Hi\n  \"\"\"\n}\n\ndeck \"D\" { 3 x \"A\", \"B\" }\n\n// end\n";
        assert_eq!(format(typed).unwrap(), formatted);
    }

    #[test]
    fn line_ends_stay() {
        assert_eq!(format("a {\r\nb: 1 }").unwrap(), "a {\r\n  b: 1\r\n}\r\n");
    }
}
