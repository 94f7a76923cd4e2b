//! `define game` and the blocks inside it.

use super::KeyType::*;
use super::{Axis, BlockSchema, Head, Key, KeyType, Named, block, key};
use crate::game::{CardShape, FieldType};

pub(super) const CARD_SIZES: KeyType = Size(&["poker", "bridge", "mini", "tarot", "square"]);

/// The types that a kind can give a field in one fixed phrase: the phrase, the type, its label.
/// The other two, `one of …` and `cost of …`, are followed by a list.
pub const FIELD_TYPES: [(&str, FieldType, &str); 9] = [
    ("whole number", FieldType::WholeNumber, "Whole number"),
    ("number", FieldType::Number, "Any number"),
    ("percent", FieldType::Percent, "Percentage"),
    ("text", FieldType::Text, "Words"),
    ("flag", FieldType::Flag, "Yes or no"),
    ("color", FieldType::Color, "Colour"),
    ("picture", FieldType::Picture, "Picture"),
    ("tags", FieldType::Phrase, "Tags"),
    ("effect", FieldType::Effect, "Effect"),
];

#[rustfmt::skip]
const SHAPE: Key = key("shape", Choice(&CardShape::NAMES), "Shape", "The outline along which the cards are cut.").default("rectangle");

#[rustfmt::skip]
pub static DEFINE_GAME: BlockSchema = BlockSchema {
    head: Head::Words,
    keys: &[&[
        key("title", Text, "Title", "The game's name as it is printed."),
        key("by", Text, "Made by", "Who made the game."),
        key("size", CARD_SIZES, "Card size", "How large the cards are.").default("poker"),
        SHAPE,
        key("copies", WholeNumber, "Copies", "How many of each card are printed, unless the card says.").default("3"),
        key("extends", Name(Named::Game), "Based on", "Starts from another game, with its cards, look and rules."),
        key("play", Choice(&["duel", "bouts", "march"]), "Plays like", "`duel` is Thingamabobers, `bouts` the Customizable Rules Game and `march` Battlemarch."),
        key("standard", File, "Standard cards", "The file that `use standard` reads."),
        key("same-names", Flag, "Same names", "Several cards may have one name.").default("no"),
        key("guess-columns", Flag, "Guess columns", "Finds a spreadsheet's names, copies and pictures by what its cells hold.").default("no"),
        key("min-font-size", Length(Axis::Down), "Smallest text", "No text prints smaller than this.").default("6pt"),
        key("safe-margin", Length(Axis::Across), "Safe margin", "How far text keeps from the cut.").default("3mm"),
        key("missing-art", Choice(&["error", "warning"]), "Missing pictures", "Whether a picture that cannot be found stops the print.").default("error"),
    ]],
    blocks: &[&SETTINGS, &KIND, &POWER_KIND, &MATCHES, &SPELLINGS, &RULE, &GUIDE, &LABELS],
    ..block("define game", "a game", "Your own game", "Makes a game: its kinds of card, settings and rules.")
};

#[rustfmt::skip]
pub static SETTINGS: BlockSchema = BlockSchema {
    open: true,
    ..block("settings", "the settings", "Settings", "Values that house rules can change, such as `max-cost: 6`.")
};

#[rustfmt::skip]
pub static SPELLINGS: BlockSchema = BlockSchema {
    open: true,
    ..block("spellings", "the spellings", "Other words", "Other words for a field or a kind, such as `hearts: \"HP\"`.")
};

#[rustfmt::skip]
const KIND_KEYS: &[Key] = &[
    key("like", Name(Named::Kind), "Like", "Starts with another kind's fields and look."),
    key("needs", Names(Named::Field), "Needs one of", "At least one of these optional fields must be given."),
];

#[rustfmt::skip]
pub static KIND: BlockSchema = BlockSchema {
    head: Head::Words,
    open: true,
    keys: &[KIND_KEYS, &[
        key("card-size", Size(&["landscape", "poker", "bridge", "mini", "tarot", "square"]), "Card size", "How large cards of this kind are, if not as large as the others."),
        SHAPE,
    ]],
    ..block("kind", "a kind", "Kind of card", "A kind of card and its fields, such as `cost: whole number`.")
};

#[rustfmt::skip]
pub static POWER_KIND: BlockSchema = BlockSchema {
    head: Head::Words,
    open: true,
    keys: &[KIND_KEYS],
    ..block("power", "a kind", "Kind of power", "A kind of block inside a card, and its fields.")
};

#[rustfmt::skip]
pub static MATCHES: BlockSchema = BlockSchema {
    open: true,
    ..block("matches", "a kind", "Matches", "The fields that a match has beside `decks`.")
};

#[rustfmt::skip]
pub static RULE: BlockSchema = BlockSchema {
    head: Head::Rule,
    keys: &[&[
        key("require", Condition, "Must be true", "What every card, deck or match must keep to.").required("attack + defense <= 10"),
        key("message", Text, "Message", "Says what is wrong when the rule is broken."),
        key("help", Text, "Advice", "Says how to put it right."),
        key("severity", Choice(&["error", "warning", "note"]), "How serious", "Only an error stops the print.").default("error"),
        key("says", Text, "In plain words", "The rule as it is printed on the page of rules."),
    ]],
    ..block("rule", "a rule", "Rule", "Something that is checked for every card, deck or match.")
};

#[rustfmt::skip]
pub static GUIDE: BlockSchema = BlockSchema {
    head: Head::Name,
    keys: &[&[
        key("text", Texts, "Paragraphs", "One text in quotes for each paragraph.").required("\"Take turns.\""),
    ]],
    ..block("guide", "a guide", "How to play", "A heading and its paragraphs on the page of rules.")
};

#[rustfmt::skip]
pub static LABELS: BlockSchema = BlockSchema {
    open: true,
    ..block("labels", "the labels", "Labels", "What the page of rules says about each field of a card.")
};
