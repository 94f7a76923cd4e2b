//! The changes that would make a project's decks fair.

use super::Edit;
use crate::play::Rank;
use crate::project::Change as CardChange;

model! {
    pub struct Advice {
        /// Whether every deck wins from 40% to 60% of its games once all the suggestions are taken.
        pub fair: bool,
        pub before: Vec<Rank>,
        pub after: Vec<Rank>,
        /// One for each card. They can be taken in any order.
        pub suggestions: Vec<Suggestion>,
        /// What keeps the decks from being fair, in sentences.
        pub obstacles: Vec<String>,
        /// How many were played.
        pub games: u32,
    }

    pub struct Suggestion {
        /// The card's name.
        pub card: String,
        /// The decks in which it changes.
        pub decks: Vec<String>,
        /// They go together: one alone may break a rule.
        pub changes: Vec<CardChange>,
        /// The card's front as SVG.
        pub before: String,
        /// The same after the changes, or the card that takes its place in an army.
        pub after: String,
        /// Takes the suggestion. It is refused if the card has been changed since.
        pub edit: Edit,
    }
}
