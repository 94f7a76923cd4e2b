//! What is in a deck, and the odds of drawing it.

use super::Id;

model! {
    pub struct StatsView {
        /// With every copy counted.
        pub cards: u32,
        /// Those that some card has, and last the cards' names.
        pub fields: Vec<FieldStats>,
    }

    pub struct FieldStats {
        pub field: String,
        pub label: String,
        /// It can be compared with `atLeast` and `atMost`.
        pub numeric: bool,
        /// For a menu.
        pub values: Vec<String>,
        /// Empty if a chart would say nothing.
        pub bars: Vec<BarView>,
        /// How many cards do not have it.
        pub missing: u32,
        pub mean: Option<f64>,
    }

    pub struct BarView {
        pub label: String,
        pub cards: u32,
        /// What picks its cards. Empty for the bar of all the other words.
        pub tests: Vec<CardTest>,
    }

    /// One line of the menus that say which cards are wanted.
    pub struct CardTest {
        pub field: String,
        pub compare: Compare,
        /// One of the field's `values`, or any number.
        pub value: String,
    }

    #[derive(Copy, Eq)]
    pub enum Compare {
        Is,
        IsNot,
        AtLeast,
        AtMost,
    }

    #[serde(tag = "type")]
    pub enum Wanted {
        /// The cards that pass all of these.
        Menus { tests: Vec<CardTest> },
        Typed { text: String },
    }

    pub struct OddsView {
        /// The test as an expression.
        pub want: String,
        /// From 0 to 1, and in words.
        pub odds: f64,
        pub percent: String,
        /// How many cards of the deck are wanted, and their designs.
        pub wanted: u32,
        pub designs: Vec<Id>,
    }
}
