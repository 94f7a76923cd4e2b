//! Forms as data, so that a user's own game gets its forms like any other.

use std::collections::BTreeMap;

use super::Id;

/// What each key is set to, as a form shows it and as the edit `set` takes it. A key that is not
/// given is left out.
pub type Values = BTreeMap<String, String>;

model! {
    /// One control of a form.
    pub struct Field {
        pub key: String,
        pub label: String,
        /// One line, or empty. It may hold `code` in backticks.
        pub help: String,
        pub control: Control,
        pub optional: bool,
        /// What holds when the field is left out.
        pub default: Option<String>,
        /// Few people need it, so it may stand under "More".
        pub advanced: bool,
    }

    /// How a value is entered. Every value is a string, and any string may be set: one that does
    /// not fit is kept as typed, and gets a diagnostic.
    #[serde(tag = "type")]
    pub enum Control {
        /// The value has no unit: "7", "2.5". The limits come from the game's rules.
        Number { min: Option<f64>, max: Option<f64>, step: f64, unit: String },
        Text { long: bool },
        /// "yes" or "no".
        Flag,
        /// With `open`, other values than these are fine too, such as a paper size of "200x300mm".
        Choice { choices: Vec<Choice>, open: bool },
        /// Several of the choices, one a line. One may come more than once.
        List { choices: Vec<Choice> },
        /// "#c0392b", or the name of a CSS colour.
        Color,
        /// A colour, or a gradient of such colours: "gradient(#00000000, #000000)", "glow(#ffffff, #ffd700)".
        Paint,
        /// The name of one of the icons that the call `icons` gives.
        Icon,
        /// A file's path. The edit `setPicture` stores a new one.
        Picture,
        /// Amounts of these things: "2 hearts, 1 defense".
        Cost { things: Vec<String> },
        /// Effects, one a line.
        Effect,
        /// Words of the language as they are typed, such as "hearts <= 4" or "1 in 2".
        Code,
    }

    pub struct Choice {
        pub value: String,
        pub label: String,
    }

    /// Fields and their values. The edit `set` changes one, with `id` as its target.
    pub struct Form {
        pub id: Id,
        pub fields: Vec<Field>,
        pub values: Values,
        /// The keys whose value is an expression. It is shown as typed, and set with `code`.
        pub formulas: Vec<String>,
    }
}
