//! The words that deckpress puts on paper, in each language.
//!
//! A language is data: a `translation` block, built in under `templates/languages` or written by
//! the user. It holds two things. A *phrase* translates a text of a layout or a guide, and is found
//! by its English. A *wording* is a piece of a sentence that the program builds, such as an effect's,
//! and is found by the key of a [`Message`].

mod code;
mod message;
mod read;
mod template;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use code::{BUILT_IN, ENGLISH, code, is_known, nearest_twin, primary};
pub use message::{Message, say};

use self::template::Template;
use crate::source::builtin_text;
use crate::syntax::{self, Block};

#[derive(Clone, Debug, Default)]
pub struct Language {
    /// In lower case: `es`, or `pt-br`.
    pub code: Arc<str>,
    /// What its speakers call it.
    pub name: String,
    /// A class of numbers such as `one`, and a pattern of digits that belongs to it.
    numbers: Vec<(String, String)>,
    wordings: FxHashMap<String, Wording>,
    /// By their English.
    phrases: FxHashMap<String, Phrase>,
}

/// The translation of one text of a layout or a guide.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// It may hold expressions in braces, as the English does.
    pub text: syntax::Value,
    pub is_builtin: bool,
}

/// One piece of a sentence.
#[derive(Clone, Debug, Default)]
struct Wording {
    /// `text`, and other forms such as `dative`.
    forms: Vec<(String, Template)>,
    /// What other words agree with, such as `plural` and `feminine`.
    tags: Vec<String>,
}

impl Language {
    pub fn english() -> Arc<Self> {
        Self::built_in(ENGLISH).unwrap_or_default()
    }

    /// The built-in language with this code. Its file is read when it is first asked for.
    pub fn built_in(code: &str) -> Option<Arc<Self>> {
        static READ: [OnceLock<Arc<Language>>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let index = BUILT_IN.iter().position(|(known, _)| *known == code)?;
        let read = || {
            let mut language = Self {
                code: code.into(),
                ..Self::default()
            };
            for block in builtin_blocks(code) {
                language.add(&block, true, &mut Vec::new());
            }
            Arc::new(language)
        };
        Some(READ.get(index)?.get_or_init(read).clone())
    }

    /// A language to add to. It starts with the built-in words, if there are any for its code.
    pub fn start(code: &str) -> Self {
        let base = Self::built_in(primary(code)).map(Arc::unwrap_or_clone);
        Self {
            code: code.into(),
            ..base.unwrap_or_else(|| Self {
                name: code.to_owned(),
                ..Self::default()
            })
        }
    }

    pub fn phrase(&self, english: &str) -> Option<&Phrase> {
        self.phrases.get(english.trim())
    }

    pub fn has_phrases(&self) -> bool {
        !self.phrases.is_empty()
    }

    /// A text that holds no expression in this language, or as it is if no phrase translates it.
    pub fn translate<'a>(&'a self, english: &'a str) -> &'a str {
        self.phrase(english).map_or(english, |it| &it.text.text)
    }

    /// The keys of the English wordings that this language lacks, in order.
    pub fn lacking(&self) -> Vec<String> {
        let english = Self::english();
        let keys = english.wordings.keys();
        let mut keys = Vec::from_iter(
            keys.filter(|key| !self.wordings.contains_key(*key))
                .cloned(),
        );
        keys.sort();
        keys
    }
}

fn builtin_blocks(code: &str) -> Vec<Block> {
    let text = builtin_text(&format!("languages/{code}.cards")).unwrap_or_default();
    syntax::parse(text, Default::default(), 0).blocks
}
