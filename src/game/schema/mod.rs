//! Every block and key that the language fixes, each with its type, default, label and help.
//!
//! The checkers take their keys from here, and so do the app's forms and completion. [`FILE`] is
//! the root. A game's own kinds of card are not here: [`Game`](super::Game) has those.

mod check;
mod definition;
mod items;
mod language;
mod layout;
mod print;
#[cfg(test)]
mod tests;

pub use definition::*;
pub use items::*;
pub use language::*;
pub use layout::*;
pub use print::*;

use super::FieldType;
use crate::syntax::Block;

/// What one sort of block may hold.
pub struct BlockSchema {
    /// The words that start it, such as `define game`. Empty if the game's kinds give the words.
    pub words: &'static str,
    /// How a message names it: "a rule".
    pub what: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub head: Head,
    /// The blocks that may stand inside it.
    pub blocks: &'static [&'static BlockSchema],
    /// It also takes keys that the user makes up, as `settings` does.
    pub open: bool,
    keys: &'static [&'static [Key]],
}

/// What stands between a block's words and its `{`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Nothing,
    /// A new name in quotes: `deck "Mine"`.
    Name,
    /// A new name without quotes: `kind giant plant`.
    Words,
    /// The name of something that exists: `draw "badge"`.
    Reference(Named),
    /// A code and what it is about: `rule "too-dear" on cards`.
    Rule,
    /// `front` or `back`, and perhaps `for KIND`.
    Side,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub of: KeyType,
    /// The value that counts when the key is left out, as it would be typed.
    pub default: Option<&'static str>,
    /// A value to suggest, for a key that must be given.
    pub example: Option<&'static str>,
    /// It is another way to write a different key, so a form leaves it out.
    pub alias: bool,
    /// What it sets in a layout element: one property, or two for a pair.
    pub sets: &'static [Property],
    /// In a layout element, it has an effect only beside a key that sets one of these.
    pub needs: &'static [Property],
}

/// What a key's value must be. In a layout, it may also be an expression that gives such a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    Text,
    /// One text or more, with commas between them.
    Texts,
    Number,
    WholeNumber,
    Percent,
    Flag,
    Length(Axis),
    /// Two lengths: across, then down.
    Pair,
    /// A pair, or one length for both.
    Padding,
    Color,
    /// A colour or a gradient.
    Paint,
    Choice(&'static [&'static str]),
    /// One of these names, or a width and a height.
    Size(&'static [&'static str]),
    /// A picture's path.
    Picture,
    /// The path of any other file.
    File,
    /// An expression that is true or false.
    Condition,
    /// An expression of any type.
    Expression,
    /// An SVG path.
    Outline,
    /// How thick letters are: a number from 1 to 1000, or one of the [`WEIGHTS`].
    Weight,
    /// Yes, no, one of the [`CLIP_SHAPES`], or an SVG path.
    Clip,
    Name(Named),
    /// One name or more, with commas between them.
    Names(Named),
    /// A line of the effect table.
    Effect,
    /// The moment after `when:`.
    Trigger,
    /// `1 in 6`.
    Chance,
}

/// The side of the card of which a percentage is a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

/// The things that a value can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Card,
    Column,
    Deck,
    Field,
    File,
    Font,
    Game,
    /// `powers`, `fields` or a kind.
    Group,
    Icon,
    Kind,
    Language,
    Part,
    Rule,
    Sheet,
}

const fn block(
    words: &'static str,
    what: &'static str,
    label: &'static str,
    help: &'static str,
) -> BlockSchema {
    BlockSchema {
        words,
        what,
        label,
        help,
        head: Head::Nothing,
        blocks: &[],
        open: false,
        keys: &[],
    }
}

const fn key(name: &'static str, of: KeyType, label: &'static str, help: &'static str) -> Key {
    Key {
        name,
        label,
        help,
        of,
        default: None,
        example: None,
        alias: false,
        sets: &[],
        needs: &[],
    }
}

impl BlockSchema {
    /// Its keys, in the order in which help lists them.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<> {
        self.keys.iter().copied().flatten()
    }

    pub fn key_names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.keys().map(|key| key.name)
    }

    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }

    /// The first of its words.
    pub fn keyword(&self) -> &'static str {
        self.words.split(' ').next().unwrap_or_default()
    }

    /// The schema of a block that stands inside this one, if it may stand there.
    pub fn block(&self, inner: &Block) -> Option<&'static Self> {
        self.blocks
            .iter()
            .copied()
            .find(|schema| schema.keyword() == inner.keyword())
    }
}

impl Key {
    const fn default(self, value: &'static str) -> Self {
        Self {
            default: Some(value),
            ..self
        }
    }

    const fn required(self, example: &'static str) -> Self {
        Self {
            example: Some(example),
            ..self
        }
    }

    const fn alias(self) -> Self {
        Self {
            alias: true,
            ..self
        }
    }

    const fn sets(self, sets: &'static [Property]) -> Self {
        Self { sets, ..self }
    }

    const fn needs(self, needs: &'static [Property]) -> Self {
        Self { needs, ..self }
    }
}

impl KeyType {
    /// How such a value is read where it cannot be an expression. A `Phrase` is kept as typed.
    pub fn field_type(self) -> FieldType {
        match self {
            Self::Text => FieldType::Text,
            Self::WholeNumber => FieldType::WholeNumber,
            Self::Flag => FieldType::Flag,
            Self::Color => FieldType::Color,
            Self::Picture | Self::File => FieldType::Picture,
            Self::Choice(choices) => {
                FieldType::OneOf(choices.iter().map(|&choice| choice.to_owned()).collect())
            }
            _ => FieldType::Phrase,
        }
    }
}
