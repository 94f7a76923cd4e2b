//! A game night: who comes, and how their decks fare.

use super::{File, Severity};

model! {
    /// How the host has set the evening up.
    #[derive(Default)]
    pub struct NightChoice {
        /// The names of the decks that sit out.
        pub out: Vec<String>,
        /// Each player has two cards in play.
        pub double: bool,
        /// For each pair of decks. Null plays enough for a verdict.
        pub games: Option<u32>,
    }

    /// The project's owner, and the players whose files have been added.
    pub struct Party {
        pub players: Vec<PlayerView>,
        /// Who can meet, in a sentence.
        pub meeting: String,
        /// The errors that are no player's.
        pub problems: Vec<PlayerProblem>,
        /// How the rules in force differ from the game's own, a line each.
        pub house_rules: Vec<String>,
        /// There are games for bots to play.
        pub playable: bool,
        /// Decks play against each other, and not from one pile.
        pub rivals: bool,
        /// The game can be played with two cards in play.
        pub has_double: bool,
        /// Every player's cards, by the indices that a verdict gives.
        pub cards: Vec<PartyCard>,
    }

    pub struct PlayerView {
        pub name: String,
        /// The project's files that came with this player. The host has none.
        pub files: Vec<String>,
        pub legal: bool,
        pub decks: Vec<PartyDeck>,
        /// The errors first, and then the warnings.
        pub problems: Vec<PlayerProblem>,
        /// Their first cards, as indices into the party's.
        pub hand: Vec<usize>,
    }

    pub struct PartyDeck {
        /// No other deck of the party has it.
        pub name: String,
        pub size: u32,
        pub legal: bool,
        /// The colour of its mark, as `#rrggbb`.
        pub color: String,
        /// The corners of its mark's sign, in a square from 0 to 1.
        pub sign: Vec<[f32; 2]>,
        /// Its first cards, as indices into the party's.
        pub hand: Vec<usize>,
    }

    pub struct PartyCard {
        pub name: String,
        /// For the call `face`.
        pub face: String,
    }

    pub struct PlayerProblem {
        pub severity: Severity,
        pub message: String,
        pub help: Option<String>,
        /// The file and the line.
        pub place: Option<String>,
        pub file: Option<String>,
    }

    pub struct NightPdf {
        pub pdf: File,
        /// How to print it.
        pub advice: String,
        /// What is wrong with the cards on its pages, or missing from them.
        pub problems: Vec<PlayerProblem>,
    }
}

#[derive(Debug, serde::Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct NightVerdict {
    /// How fair the games are, in a sentence.
    pub headline: String,
    /// What a card's strength means.
    pub scale: String,
    pub verdict: crate::play::Verdict,
}
