//! What an expression can name: a game's kinds, their fields, and its settings.

use std::sync::Arc;

use super::Value;
use crate::language::Language;
use crate::source::Span;

/// The names of one game.
#[derive(Clone, Copy, Default)]
pub struct Vocabulary<'g> {
    pub title: &'g str,
    pub kinds: &'g [Kind],
    pub settings: &'g [Setting],
    /// Another spelling, and the field or kind that it stands for, both in canonical words.
    pub spellings: &'g [(String, String)],
    /// Those that the cards are in. The first is the collection's own.
    pub languages: &'g [Arc<Language>],
}

impl<'g> Vocabulary<'g> {
    pub fn kind(self, id: KindId) -> Option<&'g Kind> {
        self.kinds.get(id.0)
    }

    /// The kinds of one role, in the order of the definition.
    pub fn kinds_of(self, role: Role) -> impl Iterator<Item = &'g Kind> + Clone {
        self.kinds.iter().filter(move |kind| kind.role == role)
    }

    /// The kind that these canonical words name, in any of its spellings.
    pub fn kind_named(self, words: &str, role: Role) -> Option<&'g Kind> {
        let named = |name: &str| self.kinds_of(role).find(|kind| kind.name == name);
        named(words).or_else(|| named(self.respelled(words)?))
    }

    /// The field or kind for which these canonical words are another spelling.
    pub fn respelled(self, words: &str) -> Option<&'g str> {
        let (_, name) = self.spellings.iter().find(|(other, _)| other == words)?;
        Some(name)
    }

    pub fn setting(self, name: &str) -> Option<&'g Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }
}

/// Names a field. Fields of one name share an id, whatever kinds they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId(pub usize);

/// Names one of a game's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId(pub usize);

/// The fields that every game has come first, in the order of the schema.
impl FieldId {
    pub const ART: Self = Self(0);
    pub const ART_FIT: Self = Self(1);
    pub const BACK: Self = Self(5);
    pub const COPIES: Self = Self(6);
    pub const BREAKS: Self = Self(7);

    /// Nobody types this one. It holds the code of a card's language, unless that is English.
    pub const LANGUAGE: Self = Self(usize::MAX);

    /// These belong to no name, so a game's own field called `art-style` is another field.
    /// Expressions do not see them.
    pub const ART_SETTINGS: [Self; 4] = [
        Self::ART_STYLE,
        Self::ART_ZOOM,
        Self::ART_FOCUS,
        Self::ART_TURN,
    ];
    pub const ART_STYLE: Self = Self(usize::MAX - 4);
    pub const ART_ZOOM: Self = Self(usize::MAX - 3);
    pub const ART_FOCUS: Self = Self(usize::MAX - 2);
    pub const ART_TURN: Self = Self(usize::MAX - 1);

    /// Whether every game knows this field.
    pub fn is_common(self) -> bool {
        self.0 <= Self::BREAKS.0 || self.is_art_setting()
    }

    pub fn is_art_setting(self) -> bool {
        Self::ART_SETTINGS.contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Card,
    /// A block inside a card.
    Power,
    /// The one kind that holds a match's fields.
    Match,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub id: KindId,
    /// In canonical words.
    pub name: String,
    /// As the definition spells it.
    pub label: Arc<str>,
    pub role: Role,
    pub fields: Vec<FieldDef>,
    /// The kind whose fields and layout this one took over.
    pub like: Option<KindId>,
    /// At least one of these fields must be given.
    pub needs: Vec<FieldId>,
    /// The definition has a mistake, so there may be more fields than these.
    pub open: bool,
}

#[derive(Clone, Debug)]
pub struct FieldDef {
    pub id: FieldId,
    pub name: String,
    pub of: FieldType,
    pub optional: bool,
    /// Worked out from a cost, such as `cost-hearts`; nobody types it.
    pub derived: bool,
}

impl Kind {
    /// The field of this name that a user can type.
    pub fn field(&self, name: &str) -> Option<&FieldDef> {
        self.typed_fields().find(|field| field.name == name)
    }

    pub fn typed_fields(&self) -> impl Iterator<Item = &FieldDef> + Clone {
        self.fields.iter().filter(|field| !field.derived)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldType {
    WholeNumber,
    Number,
    Percent,
    Text,
    Flag,
    Color,
    Picture,
    /// The choices as the definition spells them.
    OneOf(Vec<String>),
    /// A list such as `2 hearts, 1 defense`, of these things. Its value is the total.
    Cost(Vec<String>),
    /// A line of the effect table. It may be given several times; its value has one a line.
    Effect,
    /// A phrase that another step reads, such as `when:`. Its value is the phrase as typed.
    Phrase,
    /// The definition has a mistake here, so any value is taken without a word.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub of: FieldType,
    /// The value in force.
    pub value: Value,
    /// The game's own value.
    pub usual: Value,
    /// Where a house rule gives it a value.
    pub house: Option<Span>,
}

impl Setting {
    pub fn is_changed(&self) -> bool {
        self.value != self.usual
    }
}
