//! Finds where definitions, rules and layouts name a field or a kind, so that they follow a rename.

use std::ops::Range;

use super::fields::key_for;
use crate::diagnostic::words::quoted;
use crate::game::{Color, FieldType};
use crate::ide::form::label;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::source::Span;
use crate::syntax::{self, Argument, Block, Document, Formula, FormulaKind, Operator, Piece};
use crate::syntax::{TextEdit, ValueKind, canonical, quote};

/// Put in the place of some words, to see whether the parser reads them as a name.
const PROBE: &str = "probe-7e3c";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    Field,
    Kind,
}

/// Whether an expression reads these canonical words as one name.
pub(super) fn is_name(words: &str) -> bool {
    let value = syntax::Value::new(ValueKind::Phrase, words.to_owned(), Span::default());
    matches!(Formula::parse(&value).map(|it| it.kind), Ok(FormulaKind::Name(name)) if name == words)
}

/// Every formula in a value, each before those inside it.
pub(in crate::ide) fn formulas(value: &syntax::Value) -> Vec<Formula> {
    let mut all = match (Formula::parse(value), Argument::parse(value)) {
        (Ok(formula), _) => vec![formula],
        (_, Ok(group)) if value.kind == ValueKind::Phrase => {
            Vec::from_iter([group.value].into_iter().chain(group.filter))
        }
        _ => Vec::new(),
    };
    let mut next = 0;
    while let Some(formula) = all.get(next) {
        let inside: Vec<Formula> = match formula.kind.clone() {
            FormulaKind::Negative(inner) | FormulaKind::Not(inner) => vec![*inner],
            FormulaKind::Between(three) | FormulaKind::If(three) => three.to_vec(),
            FormulaKind::Chain(first, rest) => [*first]
                .into_iter()
                .chain(rest.into_iter().map(|it| it.1))
                .collect(),
            FormulaKind::Call(_, all) => all
                .into_iter()
                .flat_map(|it| [it.value].into_iter().chain(it.filter))
                .collect(),
            FormulaKind::Text(pieces) => {
                Vec::from_iter(pieces.into_iter().filter_map(|it| match it {
                    Piece::Formula(formula) => Some(formula),
                    Piece::Text(_) => None,
                }))
            }
            _ => Vec::new(),
        };
        all.extend(inside);
        next += 1;
    }
    all
}

impl Analysis {
    /// The edits, each with its file, that rename something everywhere but on the cards.
    pub(super) fn renamed(
        &self,
        sort: Name,
        old: &str,
        new: &str,
    ) -> Result<Vec<(String, TextEdit)>, Refusal> {
        let mut all = Vec::new();
        let own = self.documents();
        for (_, file, document) in own.filter(|(id, ..)| !self.compiled.sources.is_builtin(*id)) {
            let mut finder = Finder {
                text: document.text(),
                sort,
                old,
                new,
                is_also_field: self.game().field_id(old).is_some(),
                is_also_color: self.is_also_color(old),
                is_hidden: false,
                edits: Vec::new(),
            };
            for item in document.root().blocks() {
                match item.keyword() {
                    "define" | "house" => item.blocks().for_each(|it| finder.definition(it)),
                    "layout" | "part" => finder.layout(item),
                    _ => (item.blocks().filter_map(|power| power.field("if")))
                        .for_each(|it| finder.values(it)),
                }
            }
            if finder.is_hidden {
                let new = quoted(&label(new));
                return Err(Refusal::new(format!(
                    "The look uses the name {new} for something else. Choose another name."
                )));
            }
            all.extend(finder.edits.into_iter().map(|edit| (file.clone(), edit)));
        }
        Ok(all)
    }

    /// Whether a field has the name of a colour, as `gold` does, without being one.
    pub(super) fn is_also_color(&self, key: &str) -> bool {
        let mut fields = self.game().kinds.iter().filter_map(|kind| kind.field(key));
        Color::parse(key).is_some() && fields.all(|it| it.of != FieldType::Color)
    }
}

impl Workspace {
    /// Makes edits whose places all count in the files as they are now.
    pub(super) fn replace_all(
        &mut self,
        mut edits: Vec<(String, TextEdit)>,
    ) -> Result<(), Refusal> {
        edits.sort_by(|(a, _), (b, _)| a.cmp(b));
        for of_file in edits.chunk_by(|(a, _), (b, _)| a == b) {
            let edits = Vec::from_iter(of_file.iter().map(|(_, edit)| edit.clone()));
            self.rewrite(&of_file[0].0, |it| it.replace(&edits))?;
        }
        Ok(())
    }
}

/// Gathers the edits of one file.
struct Finder<'a> {
    text: &'a str,
    sort: Name,
    /// In canonical words.
    old: &'a str,
    new: &'a str,
    /// A field has the old name, so a bare word is more likely that than a kind.
    is_also_field: bool,
    /// Where a colour is wanted, the old name means that colour.
    is_also_color: bool,
    /// Somewhere the new name would mean a value that a `let` names.
    is_hidden: bool,
    edits: Vec<TextEdit>,
}

impl Finder<'_> {
    /// Renames these words, if they are the old name and name a thing of this sort.
    fn words(&mut self, sort: Name, words: &str, span: Span) {
        if sort == self.sort && canonical(words) == self.old {
            self.edits.push(TextEdit::new(span.range(), self.new));
        }
    }

    /// The name of a kind in a head, from this word on or in quotes.
    fn head(&mut self, block: &Block, first: usize) {
        match (block.words_from(first), &block.name) {
            (Some(words), _) => self.words(Name::Kind, &words.text, words.span),
            (None, Some(name)) => self.words(Name::Kind, &name.text, name.span),
            (None, None) => {}
        }
    }

    /// A block inside `define game` or `house rules`.
    fn definition(&mut self, block: &Block) {
        for subject in &block.subjects {
            self.words(Name::Kind, &subject.text, subject.span);
        }
        if block.keyword() == "kind" {
            self.head(block, 1);
        }
        for field in block.fields() {
            let key = &field.key;
            match (block.keyword(), key.text.as_str(), &field.values[..]) {
                ("kind", "like", [kind]) => self.words(Name::Kind, &kind.text, kind.span),
                ("kind", "needs", _) | ("rule", "require" | "message" | "help", _) => {
                    self.values(field)
                }
                ("kind", ..) => self.words(Name::Field, &key.text, key.span),
                ("spellings", ..) => self.words(self.sort, &key.text, key.span),
                _ => {}
            }
        }
    }

    fn layout(&mut self, block: &Block) {
        if block.keyword() == "layout" {
            self.head(block, 3);
        }
        let before = self.edits.len();
        for field in block.fields() {
            let paints = matches!(field.key.text.as_str(), "fill" | "stroke" | "color");
            if !(paints && self.is_also_color) {
                self.values(field);
            }
        }
        // A part that shows the field may be given its name to print beside it.
        let caption = block.field("label").and_then(|it| it.values.first());
        let is_caption =
            |it: &&syntax::Value| it.kind == ValueKind::Text && key_for(&it.text) == self.old;
        if let Some(caption) = caption.filter(is_caption)
            && self.sort == Name::Field
            && (self.edits.len() > before || block.fields().count() == 1)
        {
            self.edits
                .push(TextEdit::new(caption.span.range(), quote(&label(self.new))));
        }
        // A name that a `let` or a `repeat` gives hides a field.
        let each = block.field("each").map(|it| canonical(&it.typed()));
        if each.as_deref() == Some("fields") && matches!(self.old, "label" | "value") {
            return;
        }
        let mut hides_new = false;
        for inner in block.blocks() {
            let before = self.edits.len();
            self.layout(inner);
            hides_new |= inner.keyword() == "let" && inner.field(self.new).is_some();
            self.is_hidden |= hides_new && self.edits.len() > before;
            if inner.keyword() == "let" && inner.field(self.old).is_some() {
                break;
            }
        }
    }

    fn values(&mut self, field: &syntax::Field) {
        for value in &field.values {
            let Range { start, end } = value.span.range();
            let typed = self.text.get(start..end).unwrap_or_default();
            for found in spellings(typed, self.old) {
                let probed = syntax::apply(typed, &[TextEdit::new(found.clone(), PROBE)]);
                if self.reads_probe(&probed) {
                    self.edits.push(TextEdit::new(
                        start + found.start..start + found.end,
                        self.new,
                    ));
                }
            }
        }
    }

    /// Whether a value with the probe in it reads that as a name, or compares a kind with it.
    fn reads_probe(&self, typed: &str) -> bool {
        let is_named = |formula: &Formula, names: &[&str]| matches!(&formula.kind, FormulaKind::Name(name) if names.contains(&name.as_str()));
        let is_quoted = |formula: &Formula| matches!(&formula.kind, FormulaKind::Text(all) if matches!(&all[..], [Piece::Text(it)] if it == PROBE));
        let document = Document::new(format!("block {{ key: {typed}\n}}"));
        let fields = document.root().blocks().flat_map(Block::fields);
        let all = Vec::from_iter(fields.flat_map(|it| &it.values).flat_map(formulas));
        // A kind stands where it is compared with `kind`, and where a group can.
        let names_kind = all.iter().any(|formula| match &formula.kind {
            FormulaKind::Chain(left, rest) => {
                is_named(left, &["kind", "card-kind"])
                    && matches!(&rest[..], [(Operator::Equal | Operator::Unequal, it)] if is_quoted(it) || is_named(it, &[PROBE]))
            }
            FormulaKind::Call(function, arguments) => {
                matches!(function.text.as_str(), "count" | "sum" | "repeats")
                    && arguments.first().is_some_and(|it| is_named(&it.value, &[PROBE]))
            }
            _ => false,
        });
        match self.sort {
            Name::Kind if names_kind || self.is_also_field => names_kind,
            Name::Field if names_kind => false,
            _ => all.iter().any(|it| is_named(it, &[PROBE])),
        }
    }
}

/// Where a text has these canonical words, in any spelling, and perhaps as part of a longer name.
fn spellings(text: &str, words: &str) -> Vec<Range<usize>> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let edges = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let is_edge =
        |at: &usize| text[..*at].ends_with(is_letter) != text[*at..].starts_with(is_letter);
    let edges = Vec::from_iter(edges.filter(is_edge));
    // Edges come in pairs, one pair for each run of letters.
    let runs = words
        .split(|it| !is_letter(it))
        .filter(|it| !it.is_empty())
        .count();
    let spans = edges.windows((2 * runs).max(2)).step_by(2);
    let spans = spans.map(|edges| edges[0]..edges[edges.len() - 1]);
    spans
        .filter(|it| canonical(&text[it.clone()]) == words)
        .collect()
}
