//! A game at the table. The page keeps its seed and its actions, and the core plays them again.

use super::Id;
pub use crate::play::{Area, Choice as TableMove, Measure, SeenStat, Verb};

model! {
    /// What can be chosen before a game starts.
    pub struct PlayOptions {
        /// Both players draw from one pile: a deck, or else all the cards.
        pub shared_pile: bool,
        /// It can be played with two cards in play for each player.
        pub double: bool,
        pub most_players: usize,
        /// Its cards have tags such as `B2`, and can be changed by hand.
        pub by_hand: bool,
        pub bots: Vec<BotView>,
        /// The name of one of them.
        pub usual_bot: String,
    }

    pub struct BotView {
        pub name: String,
        pub help: String,
    }

    /// A game from its start.
    pub struct Playthrough {
        /// The name of each player's deck. For a shared pile, one or none.
        pub decks: Vec<String>,
        pub double: bool,
        /// Plays although a deck breaks a rule.
        pub force: bool,
        /// One for each player.
        pub names: Vec<String>,
        /// People have the first seats, and bots the rest.
        pub people: usize,
        pub bot: String,
        pub seed: u32,
        pub actions: Vec<TableAction>,
    }

    #[serde(tag = "type")]
    pub enum TableAction {
        /// The move at this index of the legal ones, by a person or a bot.
        Move { index: usize },
        /// A person changes the card with this key: "hearts -1", "stun 1", "shield 2", "switch" or "defeat".
        ByHand { card: String, change: String },
    }

    /// The game as the person who holds the device may see it.
    pub struct TableView {
        /// Whose turn it is. Null once the game is over.
        pub turn: Option<usize>,
        /// How it ended.
        pub result: Option<String>,
        pub winner: Option<usize>,
        /// Null while nobody holds the device.
        pub scene: Option<TableScene>,
        /// The cards as they were compared, if the last action ended a battle or a round.
        pub showdown: Option<TableScene>,
        /// Empty unless it is the holder's turn.
        pub moves: Vec<TableMove>,
        /// Cards can be changed by hand now.
        pub adjustable: bool,
        pub log: Vec<LogLine>,
        /// How many actions are left when a person's last one is taken back.
        pub undo: Option<usize>,
    }

    pub struct LogLine {
        pub text: String,
        /// It starts a turn, or ends a round.
        pub heading: bool,
        /// How many actions had been made by then.
        pub actions: usize,
    }

    pub struct TableScene {
        pub title: Option<String>,
        /// The holder's own side comes last.
        pub sides: Vec<TableSide>,
        /// Empty unless it is the holder's turn.
        pub question: String,
        /// The text of the power that the holder has to apply by hand.
        pub by_hand: Option<String>,
    }

    pub struct TableSide {
        pub player: usize,
        pub stats: Vec<SeenStat>,
        pub piles: Vec<TablePile>,
        /// A card whose back all of this player's cards share.
        pub back: Option<Id>,
    }

    pub struct TablePile {
        pub area: Area,
        pub cards: Vec<TableCard>,
        /// How many more cards lie there unseen.
        pub hidden: usize,
        /// How many more cards there is room for.
        pub free: usize,
    }

    pub struct TableCard {
        /// Tells it from the other cards of the scene.
        pub key: String,
        /// The key by which moves name it. Of cards that are just alike, they name only the first.
        pub plays_as: String,
        pub name: String,
        /// Null for a card that a power has made, and that the project does not have.
        pub design: Option<Id>,
        pub stats: Vec<SeenStat>,
        /// What is on it: "shield 2".
        pub notes: Vec<String>,
        pub powers: Vec<String>,
    }
}
