//! What one player sees of a game, as data that any face can show.

use serde::Serialize;

/// The table from one player's seat. It holds no card that is hidden from that player.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scene {
    /// "Round 2", in a game that has rounds.
    pub title: Option<String>,
    /// The player's own side comes last.
    pub sides: Vec<SeenSide>,
    /// What the player has to decide.
    pub question: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeenSide {
    pub player: usize,
    /// How the player stands: "5 cards left".
    pub status: String,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Area {
    InPlay,
    FaceDown,
    Deck,
    Defeated,
    FrontRow,
    BackRow,
    Hand,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeenCard {
    /// The name of its design.
    pub name: String,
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
    pub fn new(name: &str, text: String) -> Self {
        Self {
            name: name.to_owned(),
            text,
            powers: Vec::new(),
        }
    }
}
