//! Reads a `translation` block. The schema has checked which entries it may hold.

use super::message::TEXT;
use super::template::{self, Template};
use super::{Language, Phrase, Wording};
use crate::diagnostic::words::{listed, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Block, Entry, Field, Value, ValueKind, Word};

impl Language {
    /// Adds what a block says. It replaces what the language had under the same key.
    pub fn add(&mut self, block: &Block, is_builtin: bool, diagnostics: &mut Vec<Diagnostic>) {
        let mut reader = Reader {
            // The tests compare the built-in languages with English.
            english: (!is_builtin).then(Self::english),
            diagnostics,
        };
        if let Some(name) = block.field("name").and_then(|it| reader.text(it)) {
            self.name.clone_from(&name.text);
        }
        for inner in block.blocks().filter(|inner| !inner.broken) {
            match inner.keyword() {
                "numbers" => {
                    let patterns = |class: &Field| {
                        let pair = |it: &Value| (class.key.text.clone(), it.text.clone());
                        Vec::from_iter(class.values.iter().map(pair))
                    };
                    self.numbers = inner.fields().flat_map(patterns).collect();
                }
                "wording" => {
                    let all = inner.entries.iter().filter_map(|it| reader.wording(it));
                    self.wordings.extend(all);
                }
                "phrase" => {
                    let text = inner.field(TEXT).and_then(|it| reader.text(it)).cloned();
                    if let Some((english, text)) = inner.name.as_ref().zip(text) {
                        let phrase = Phrase { text, is_builtin };
                        self.phrases.insert(english.text.clone(), phrase);
                    }
                }
                _ => {}
            }
        }
    }
}

impl Wording {
    /// The slots that any of its forms reads, in order.
    pub(super) fn slots(&self) -> Vec<&str> {
        let mut slots = Vec::new();
        for (_, form) in &self.forms {
            template::slots(form, &mut |slot| slots.push(slot));
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

struct Reader<'a> {
    /// What a user's wordings are checked against.
    english: Option<std::sync::Arc<Language>>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn text<'f>(&mut self, field: &'f Field) -> Option<&'f Value> {
        match field.values.as_slice() {
            [only] if only.kind == ValueKind::Text => return Some(only),
            _ if field.is_broken() => return None,
            _ => {}
        }
        let message = format!("`{}` must be one text", shortened(&field.key.text));
        let error = Diagnostic::error(Code::WrongType, message).at(field.span());
        (self.diagnostics).push(error.help("put all of it in one pair of quotes"));
        None
    }

    fn form(&mut self, field: &Field) -> Option<Template> {
        let value = self.text(field)?;
        let form = template::parse(&value.text);
        self.diagnostics.extend(form.is_none().then(|| {
            Diagnostic::error(Code::Syntax, "I cannot read the braces in this wording")
                .at(value.span)
                .help("write a slot like this: {who}, {who.dative} or {n|one:heart|hearts}")
        }));
        form
    }

    /// Reads `key: "text"`, or `key { text: "…", dative: "…", is: plural }`.
    fn wording(&mut self, entry: &Entry) -> Option<(String, Wording)> {
        let mut wording = Wording::default();
        let key = match entry {
            Entry::Field(field) => {
                wording.forms.push((TEXT.to_owned(), self.form(field)?));
                field.key.clone()
            }
            Entry::Block(block) => {
                for field in block.fields() {
                    match field.key.text.as_str() {
                        "is" => wording.tags.extend(field.values.iter().map(Value::words)),
                        form => wording.forms.push((form.to_owned(), self.form(field)?)),
                    }
                }
                block.words_from(0).filter(|_| !block.has_mistake())?
            }
            Entry::Listing(listing) => {
                let error = Diagnostic::error(Code::Syntax, "this wording has no key");
                let error = error.at(listing.name.span);
                (self.diagnostics).push(error.help("write it like this: attack: \"ataque\""));
                return None;
            }
        };
        match self.mistake(&key, &wording) {
            Some(mistake) => self.diagnostics.push(mistake.at(key.span)),
            None => return Some((key.text, wording)),
        }
        None
    }

    fn mistake(&self, key: &Word, wording: &Wording) -> Option<Diagnostic> {
        let name = shortened(&key.text);
        if wording.forms.iter().all(|(form, _)| form != TEXT) {
            let message = format!("the wording `{name}` has no `text`");
            return Some(Diagnostic::error(Code::MissingField, message).help("add `text: \"…\"`"));
        }
        let english = &self.english.as_ref()?.wordings;
        let Some(slots) = english.get(&key.text).map(Wording::slots) else {
            let mut keys = Vec::from_iter(english.keys().map(String::as_str));
            keys.sort_unstable();
            let message = format!("there is no wording called `{name}`");
            return Some(Diagnostic::error(Code::UnknownName, message).suggest(&key.text, keys));
        };
        let unknown = wording.slots().into_iter().find(|it| !slots.contains(it))?;
        let message = format!("the wording `{name}` has no slot `{}`", shortened(unknown));
        let help = match slots.is_empty() {
            true => "it has no slots, so take the braces out".to_owned(),
            false => format!(
                "write {}",
                listed(slots.iter().map(|it| format!("{{{it}}}")), "or")
            ),
        };
        Some(Diagnostic::error(Code::UnknownName, message).help(help))
    }
}
