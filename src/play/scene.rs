//! What one player sees of a game, as data that any face can show.

use serde::{Deserialize, Serialize};

/// The table from one player's seat. It holds no card that is hidden from that player.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scene {
    /// "Round 2", in a game that has rounds.
    pub title: Option<String>,
    /// The player's own side comes last.
    pub sides: Vec<SeenSide>,
    /// What the player has to decide.
    pub question: String,
    /// The text of the power that people now have to apply by hand.
    pub by_hand: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeenSide {
    pub player: usize,
    /// How the player stands: "5 cards left".
    pub status: String,
    /// The same in numbers.
    pub stats: Vec<SeenStat>,
    pub piles: Vec<Pile>,
}

/// The cards that lie in one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pile {
    pub area: Area,
    pub cards: Vec<SeenCard>,
    /// How many more cards lie there unseen.
    pub hidden: usize,
    /// How many more cards there is room for.
    pub free: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Area {
    InPlay,
    FaceDown,
    Deck,
    Defeated,
    FrontRow,
    BackRow,
    Hand,
    /// The card that attacks or blocks.
    Battle,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeenCard {
    /// Tells it from the other cards of the scene. A [`Choice`] names it by this.
    pub key: String,
    /// The name of its design.
    pub name: String,
    /// The player whose deck has the design.
    pub home: usize,
    pub stats: Vec<SeenStat>,
    /// What is on it: "shield 2".
    pub notes: Vec<String>,
    /// The card as it is now, in one line.
    pub text: String,
    /// One line for each of its powers, where they matter.
    pub powers: Vec<String>,
}

impl Pile {
    pub fn new(area: Area, cards: impl IntoIterator<Item = SeenCard>) -> Self {
        Self {
            area,
            cards: cards.into_iter().collect(),
            hidden: 0,
            free: 0,
        }
    }
}

impl SeenCard {
    pub fn new(key: String, name: &str, home: usize, text: String) -> Self {
        Self {
            key,
            name: name.to_owned(),
            home,
            stats: Vec::new(),
            notes: Vec::new(),
            text,
            powers: Vec::new(),
        }
    }
}

/// One number of a card or of a player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct SeenStat {
    pub measure: Measure,
    pub now: f64,
    /// What it started as. For wins, how many are needed.
    pub full: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    Hearts,
    Attack,
    Defense,
    Value,
    Hp,
    Wins,
    Score,
    /// The cards that are not defeated, or not yet drawn.
    Cards,
}

impl Measure {
    pub fn of(self, now: i64, full: i64) -> SeenStat {
        SeenStat {
            measure: self,
            now: now as f64,
            full: full as f64,
        }
    }
}

/// A legal move. Its label alone is enough to offer it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS), ts(rename = "TableMove"))]
pub struct Choice {
    /// The whole move in words.
    pub label: String,
    pub verb: Verb,
    /// A word or two for a button, which leave out the cards: "Attack".
    pub caption: Option<String>,
    /// What comes of it: "3 damage".
    pub detail: Option<String>,
    /// The key of the card that acts, or is picked.
    pub card: Option<String>,
    /// The keys of the other cards that it concerns.
    pub targets: Vec<String>,
    /// Where the card goes, if that is part of the choice.
    pub area: Option<Area>,
}

/// What sort of move a choice is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Attack,
    Block,
    Power,
    Switch,
    Pick,
    Pass,
    #[default]
    Other,
}

impl Choice {
    /// A move of one card, still without its label.
    pub fn new(verb: Verb, caption: &str, card: String) -> Self {
        Self {
            verb,
            caption: Some(caption.to_owned()),
            card: Some(card),
            ..Self::default()
        }
    }
}
