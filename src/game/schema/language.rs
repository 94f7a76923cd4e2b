//! The line `language es`, and the block that gives a language its words.

use super::KeyType::*;
use super::{BlockSchema, Head, Named, block, key};

#[rustfmt::skip]
pub static LANGUAGE: BlockSchema = BlockSchema {
    head: Head::Reference(Named::Language),
    ..block("language", "`language`", "Language", "Says which language this file's cards are in.")
};

#[rustfmt::skip]
pub static TRANSLATION: BlockSchema = BlockSchema {
    head: Head::Words,
    keys: &[&[key("name", Text, "Name", "What the language's speakers call it.")]],
    blocks: &[&PHRASE, &WORDING, &NUMBERS],
    ..block("translation", "a translation", "Translation", "Adds a language, or adds words to one.")
};

#[rustfmt::skip]
pub static PHRASE: BlockSchema = BlockSchema {
    head: Head::Name,
    keys: &[&[key("text", Text, "Translation", "What is printed in place of the English.").required("\"Ataque\"")]],
    ..block("phrase", "a phrase", "Phrase", "Translates one text of a layout, a rule or a guide.")
};

#[rustfmt::skip]
static WORDING: BlockSchema = BlockSchema {
    open: true,
    ..block("wording", "the wording", "Wording", "The pieces from which effects and the page of rules are worded.")
};

#[rustfmt::skip]
static NUMBERS: BlockSchema = BlockSchema {
    open: true,
    ..block("numbers", "the numbers", "Numbers", "Which numbers take the singular, such as `one: 0, 1`.")
};
