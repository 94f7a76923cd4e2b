//! Which cards an effect reaches: the table of targets, and the tests that narrow them.

use std::sync::Arc;

use super::{Amount, Gauge, Piece, Relation, Stat};
use crate::syntax::name_key;

/// Whom an effect reaches. [`TARGETS`] has a row for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// `self`.
    This,
    Ally,
    OtherAlly,
    Allies,
    OtherAllies,
    Enemy,
    Enemies,
    AnyCard,
    Everyone,
    Others,
    RandomEnemy,
    RandomAlly,
    RandomCard,
    DeckAlly,
    DeckAllies,
    DeckEnemy,
    DeckEnemies,
    Attacker,
    /// `target`: the card that this one is attacking.
    Victim,
    /// The card that a trigger is about, or that an earlier line has reached.
    That,
    DefeatedAllies,
    DefeatedEnemies,
    DefeatedCards,
    /// In an amount or a condition: the card that the line is reaching.
    It,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Table,
    Deck,
    Defeated,
}

/// How a target's cards are picked from those of its side and area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Chosen,
    Random,
    All,
    /// It is one card, known from the moment.
    Given,
}

#[derive(Debug)]
pub struct TargetRow {
    pub target: Target,
    /// As it is usually typed.
    pub words: &'static str,
    pub side: Side,
    pub area: Area,
    pub pick: Pick,
    /// It is never the card whose power it is.
    pub others: bool,
    /// The key of its wording.
    pub says: &'static str,
    /// For menus and the manual.
    pub label: &'static str,
}

macro_rules! targets {
    ($($target:ident $words:literal $side:ident $area:ident $pick:ident $others:literal $says:literal $label:literal)*) => {
        &[$(TargetRow {
            target: Target::$target, words: $words, side: Side::$side, area: Area::$area,
            pick: Pick::$pick, others: $others, says: $says, label: $label,
        }),*]
    };
}

#[rustfmt::skip]
pub const TARGETS: &[TargetRow] = targets! {
    This            "self"                 Ours   Table    Given  false "this-card"         "this card"
    Ally            "ally"                 Ours   Table    Chosen false "this-card-or-ally" "one of my cards"
    OtherAlly       "another ally"         Ours   Table    Chosen true  "another-ally"      "another of my cards"
    Allies          "allies"               Ours   Table    All    false "allies"            "all my cards"
    OtherAllies     "other allies"         Ours   Table    All    true  "other-allies"      "my other cards"
    Enemy           "enemy"                Theirs Table    Chosen true  "an-enemy"          "an enemy"
    Enemies         "enemies"              Theirs Table    All    true  "enemies"           "all enemies"
    AnyCard         "any card"             Both   Table    Chosen true  "any-card"          "any other card"
    Everyone        "everyone"             Both   Table    All    false "everyone"          "every card"
    Others          "everyone else"        Both   Table    All    true  "everyone-else"     "every other card"
    RandomEnemy     "a random enemy"       Theirs Table    Random true  "random-enemy"      "a random enemy"
    RandomAlly      "a random ally"        Ours   Table    Random false "random-ally"       "one of my cards, at random"
    RandomCard      "a random card"        Both   Table    Random false "random-card"       "a random card"
    DeckAlly        "a card in my deck"    Ours   Deck     Chosen true  "deck-ally"         "a card in my deck"
    DeckAllies      "my deck"              Ours   Deck     All    true  "deck-allies"       "all the cards in my deck"
    DeckEnemy       "a card in their deck" Theirs Deck     Random true  "deck-enemy"        "a random card in their deck"
    DeckEnemies     "their deck"           Theirs Deck     All    true  "deck-enemies"      "all the cards in their deck"
    Attacker        "attacker"             Theirs Table    Given  true  "attacker"          "the attacker"
    Victim          "target"               Theirs Table    Given  true  "its-target"        "the card it attacks"
    That            "that card"            Both   Table    Given  false "that-card"         "that card"
    DefeatedAllies  "my defeated cards"    Ours   Defeated All    false "defeated-allies"   "my defeated cards"
    DefeatedEnemies "their defeated cards" Theirs Defeated All    true  "defeated-enemies"  "their defeated cards"
    DefeatedCards   "defeated cards"       Both   Defeated All    false "defeated-cards"    "all defeated cards"
    It              "it"                   Both   Table    Given  false "that-card"         "it"
};

/// The targets that an effect can have. The others are only counted or asked about.
pub(super) fn reachable() -> impl Iterator<Item = &'static TargetRow> + Clone {
    let is_real = |row: &&TargetRow| row.area != Area::Defeated && row.target != Target::It;
    TARGETS.iter().filter(is_real)
}

impl Target {
    #[inline]
    pub fn row(self) -> &'static TargetRow {
        &TARGETS[self as usize]
    }

    /// The target with these traits, or else the nearest one that there is.
    pub(super) fn find(side: Side, area: Area, pick: Pick, others: bool) -> Option<Self> {
        let pick = match (area, side, pick) {
            (Area::Defeated, ..) => Pick::All,
            // Nobody can choose among cards that are face down.
            (Area::Deck, Side::Theirs, Pick::Chosen) => Pick::Random,
            _ => pick,
        };
        let alike = |row: &&TargetRow| (row.side, row.area, row.pick) == (side, area, pick);
        let mut rows = TARGETS.iter().filter(alike);
        let row = rows.clone().find(|row| row.others == others);
        let row = row.or_else(|| rows.find(|row| row.others || area == Area::Defeated));
        row.map(|row| row.target)
    }

    /// All the cards of which it picks one.
    pub fn all(self) -> Self {
        let row = self.row();
        match (self, row.pick) {
            (Self::AnyCard, _) => Self::Everyone,
            (_, Pick::Given) => self,
            _ => Self::find(row.side, row.area, Pick::All, row.others).unwrap_or(self),
        }
    }

    /// The defeated cards of the same side.
    pub(super) fn fallen(self) -> Option<Self> {
        let row = Some(self.row()).filter(|row| row.pick != Pick::Given)?;
        Self::find(row.side, Area::Defeated, Pick::All, false)
    }

    /// The same among one's own cards.
    pub(super) fn ours(self) -> Option<Self> {
        let row = Some(self.row()).filter(|row| row.side != Side::Theirs)?;
        Self::find(Side::Ours, row.area, row.pick, row.others)
    }

    pub fn is_plural(self) -> bool {
        self.row().pick == Pick::All
    }

    pub fn is_hostile(self) -> bool {
        self.row().side == Side::Theirs
    }
}

/// A tag, a kind of counter or a card's name, which is quick to compare.
#[derive(Clone, Debug, Eq)]
pub struct Name {
    pub text: Arc<str>,
    /// The same whatever the capital letters, and with or without a final s.
    pub key: u64,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let key = name_key(text);
        let singular = key.strip_suffix('s').unwrap_or(&key);
        Self {
            text: text.trim().into(),
            key: xxhash_rust::xxh3::xxh3_64(singular.as_bytes()),
        }
    }

    /// The tags in `fire, flying`.
    pub fn list(typed: &str) -> Vec<Self> {
        let typed = typed.replace(" and ", ",");
        let tags = typed.split([',', ';', '/', '&', '+', '\n']).map(str::trim);
        tags.filter(|tag| !tag.is_empty()).map(Self::new).collect()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// What a card can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Its kind, such as `legend`, counts as a tag too.
    Tagged(Name),
    Named(Name),
    Stunned,
    Poisoned,
    Shielded,
    /// It has fewer hearts than are printed on it.
    Hurt,
}

/// A question about one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Is(Quality),
    IsNot(Quality),
    Has(Gauge, Relation, Amount),
    /// No other card of the target has more of the stat.
    Most(Stat),
    Least(Stat),
}

impl Test {
    /// The test that every other card passes.
    pub(super) fn denied(self) -> Option<Self> {
        Some(match self {
            Self::Is(quality) => Self::IsNot(quality),
            Self::IsNot(quality) => Self::Is(quality),
            Self::Has(gauge, relation, amount) => Self::Has(gauge, relation.denied(), amount),
            Self::Most(_) | Self::Least(_) => return None,
        })
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        visit(Piece::Test(self));
        if let Self::Has(.., amount) = self {
            amount.walk(visit);
        }
    }
}

/// A target with its tests, such as `fire enemies with 3 hearts or fewer`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Who {
    pub target: Target,
    pub tests: Vec<Test>,
}

impl From<Target> for Who {
    fn from(target: Target) -> Self {
        let tests = Vec::new();
        Self { target, tests }
    }
}

impl Who {
    pub(super) fn all(self) -> Self {
        let target = self.target.all();
        Self { target, ..self }
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        visit(Piece::Target(self.target));
        self.tests.iter().for_each(|test| test.walk(visit));
    }
}
