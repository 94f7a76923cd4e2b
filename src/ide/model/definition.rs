//! A game's definition, for people who make their own.

use super::{Form, Format, Id};

model! {
    pub struct Definition {
        /// The title, author, card size and copies. Null until the edit `ownGame` has made the
        /// game the project's own.
        pub form: Option<Form>,
        /// The numbers that the game's own rules read, if it has any.
        pub settings: Option<Form>,
        pub kinds: Vec<KindDefinition>,
        pub rules: Vec<RuleDefinition>,
        /// How to play.
        pub guide: Vec<Section>,
    }

    pub struct KindDefinition {
        pub id: Id,
        pub name: String,
        pub label: String,
        /// It comes from the game that this one extends. It can gain fields, but must stay as it is.
        pub inherited: bool,
        /// How many cards have it.
        pub cards: usize,
        /// Without those that every card has.
        pub fields: Vec<DefinedField>,
        /// Its `card-size` and `shape`. A key is left out if the kind has a field of that name.
        pub form: Form,
        pub format: Format,
    }

    pub struct DefinedField {
        pub key: String,
        /// It comes from another kind or game, and cannot be changed here.
        pub inherited: bool,
        pub field: FieldDefinition,
    }

    pub struct FieldDefinition {
        /// Any words, such as "Hit points". The key is made from them.
        pub name: String,
        pub r#type: FieldType,
        pub optional: bool,
        /// For a `choice`.
        pub choices: Vec<String>,
    }

    #[derive(Copy)]
    pub enum FieldType {
        WholeNumber,
        Number,
        Percent,
        Text,
        Flag,
        Color,
        Picture,
        Choice,
        /// One that only the text of the definition can give.
        Other,
    }

    pub struct RuleDefinition {
        /// For the edit `remove`; null for a rule of a built-in game.
        pub id: Option<Id>,
        pub says: String,
        /// Given for a rule that only limits one number, if the game is the project's own.
        pub limit: Option<Limit>,
    }

    /// With a kind and a field, that number on each card of the kind. With a kind alone, how many
    /// cards of it a deck holds. With neither, the size of a deck.
    pub struct Limit {
        pub kind: Option<String>,
        pub field: Option<String>,
        pub min: Option<f64>,
        pub max: Option<f64>,
    }

    pub struct Section {
        pub heading: String,
        pub paragraphs: Vec<String>,
    }
}
