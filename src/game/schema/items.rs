//! The items of a card file, and the fields that every card and power has.

use super::KeyType::*;
use super::{BlockSchema, Head, Key, Named, block, key};
use super::{DEFINE_GAME, FONT, ICON, KEYWORD, LANGUAGE, LAYOUT, PART, PRINT, RULE, TRANSLATION};

#[rustfmt::skip]
pub static FILE: BlockSchema = BlockSchema {
    blocks: &[&DECK, &MATCH, &HOUSE_RULES, &PRINT, &DEFINE_GAME, &LAYOUT, &PART, &ICON, &FONT, &KEYWORD, &GAME, &USE, &LANGUAGE, &TRANSLATION, &REPEATED],
    ..block("", "a file", "File", "A card file: its cards, and these items in any order.")
};

#[rustfmt::skip]
pub static GAME: BlockSchema = BlockSchema {
    head: Head::Reference(Named::Game),
    ..block("game", "`game`", "Game", "Says which game the cards are for.")
};

/// What can be said about a spreadsheet, in `use` or in flags. `import::Key` relies on their order.
#[rustfmt::skip]
pub static USE_KEYS: [Key; 10] = [
    key("sheet", Names(Named::Sheet), "Sheets", "Reads only these sheets of the workbook."),
    key("range", Texts, "Tables", "Reads only these cells, such as `A1:F20`, each range as one table."),
    key("header", Texts, "Header row", "The number of the row that names the columns, or `none`."),
    key("skip-rows", Texts, "Rows to skip", "The rows that are not cards, such as `7` or `7-9`, or `none`."),
    key("name", Name(Named::Column), "Name column", "The column with the cards' names."),
    key("copies", Name(Named::Column), "Copies column", "The column that says how many to print, or `none`."),
    key("art", Name(Named::Column), "Picture column", "The column with the pictures' file names, or `none`."),
    key("back", Name(Named::Column), "Back column", "The column with the backs' pictures or words, or `none`."),
    key("kind", Name(Named::Kind), "Kind of card", "The kind of card in rows that name none."),
    key("columns", Names(Named::Column), "Columns", "The columns to show on the cards."),
];

/// The keys are for a spreadsheet. A card file takes none: see [`USE_CARDS`].
#[rustfmt::skip]
pub static USE: BlockSchema = BlockSchema {
    head: Head::Reference(Named::File),
    keys: &[&USE_KEYS],
    ..block("use", "`use`", "Another file", "Reads another card file or a spreadsheet.")
};

pub static USE_CARDS: BlockSchema = block(
    "use",
    "the `use` of a card file",
    "Another card file",
    "Reads another card file.",
);

/// Each of its other keys names a list.
#[rustfmt::skip]
pub static REPEATED: BlockSchema = BlockSchema {
    open: true,
    keys: &[&[key("if", Condition, "Only if", "Leaves out the combinations for which this is not true.")]],
    ..block("repeat", "a `repeat`", "Many cards", "Makes its cards for each combination of its lists, such as `rank: 1 to 13`.")
};

#[rustfmt::skip]
pub static DECK: BlockSchema = BlockSchema {
    head: Head::Name,
    ..block("deck", "a deck", "Deck", "Lists cards by name, like this: 3 x \"Name\".")
};

/// The game's `matches` block may add keys.
#[rustfmt::skip]
pub static MATCH: BlockSchema = BlockSchema {
    head: Head::Name,
    open: true,
    keys: &[&[
        key("decks", Names(Named::Deck), "Decks", "One deck for each player.").required("\"Mine\", \"Yours\""),
    ]],
    ..block("match", "a match", "Match", "Decks that will play against each other.")
};

/// Each of the game's settings is a key too.
#[rustfmt::skip]
pub static HOUSE_RULES: BlockSchema = BlockSchema {
    open: true,
    keys: &[&[
        key("ignore", Names(Named::Rule), "Switched off", "The rules that do not count."),
        key("note", Text, "Note", "Words that are printed with the rules."),
    ]],
    blocks: &[&RULE],
    ..block("house rules", "the house rules", "House rules", "Changes the game's settings and rules for these cards.")
};

/// How a card's picture is shown, in the order of `FieldId::ART_SETTINGS`.
#[rustfmt::skip]
pub static ART_SETTINGS: [Key; 4] = [
    key("art-style", Choice(&["photo", "drawing"]), "Picture style", "`drawing` cleans up a photo of a drawing on paper.").default("photo"),
    key("art-zoom", Percent, "Picture zoom", "Makes the picture larger or smaller in its frame.").default("100%"),
    key("art-focus", Pair, "Picture focus", "The point of the picture to have in the middle: across, then down.").default("50%, 50%"),
    key("art-turn", Number, "Picture turn", "Turns the picture clockwise, in degrees.").default("0"),
];

/// The fields that every card has, beside those of its kind. `FieldId` relies on their order.
#[rustfmt::skip]
pub static CARD: BlockSchema = BlockSchema {
    head: Head::Name,
    open: true,
    keys: &[&[
        key("art", Picture, "Picture", "A file, an emoji, or `none` for a frame to draw in. Without it, the card gets an emblem."),
        key("art-fit", Choice(&["cover", "contain"]), "Picture fit", "`cover` fills the frame, and `contain` shows the whole picture.").default("cover"),
        key("flavor", Text, "Story", "A line of story that does not change the rules."),
        key("artist", Text, "Artist", "Who made the picture."),
        key("color", Color, "Colour", "The card's own colour."),
        key("back", Picture, "Back picture", "A picture in place of the usual back."),
        key("copies", WholeNumber, "Copies", "How many of this card to print."),
    ], &ART_SETTINGS],
    ..block("", "a card", "Card", "A card of one of the game's kinds.")
};

/// The fields that every power has, beside those of its kind.
#[rustfmt::skip]
pub static POWER: BlockSchema = BlockSchema {
    head: Head::Name,
    open: true,
    keys: &[&[
        key("breaks", Names(Named::Rule), "Breaks a rule", "Rules that do not count for this card and its deck."),
    ]],
    ..block("", "a power", "Power", "Something that a card can do.")
};

/// The fields that a kind gains with a field of the type `effect`.
#[rustfmt::skip]
pub static EFFECT: BlockSchema = BlockSchema {
    keys: &[&[
        key("when", Trigger, "When", "The moment at which an automatic ability goes off."),
        key("if", Condition, "Only if", "It works only while this is true, such as `hearts <= 4`."),
        key("uses", WholeNumber, "Times a game", "How often it can be used in one game."),
        key("chance", Chance, "Luck", "It works only on a coin or a die, such as `1 in 2`."),
        key("otherwise", Effect, "With no luck", "What happens when the coin or the die fails."),
    ]],
    ..block("", "an effect", "Effect", "What a power does, in words that deckpress can play.")
};
