//! The three numbers on a card.

use serde::Serialize;

use crate::game::{Game, Record};

/// A number on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    Hearts,
    Attack,
    Defense,
}

impl Stat {
    /// In the order in which [`Stats`] holds them.
    pub const ALL: [Self; 3] = [Self::Hearts, Self::Attack, Self::Defense];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hearts => "hearts",
            Self::Attack => "attack",
            Self::Defense => "defense",
        }
    }

    /// The stat that a canonical word names, in the singular or the plural.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|stat| stat.name().trim_end_matches('s') == word.trim_end_matches('s'))
    }
}

/// One number for each [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub hearts: i64,
    pub attack: i64,
    pub defense: i64,
}

impl Stats {
    /// No stat goes past this, so that no sum of them overflows.
    pub const LIMIT: i64 = 1_000_000_000_000;

    /// A card's printed stats, if it has all three.
    pub fn of(card: &Record, game: &Game) -> Option<Self> {
        Self::read(|stat| game.value(card, stat.name()).number())
    }

    /// What a power costs.
    pub fn cost_of(power: &Record, game: &Game) -> Self {
        let part = |stat: Stat| game.value(power, &format!("cost-{}", stat.name())).number();
        Self::read(|stat| part(stat).or(Some(0.0))).unwrap_or_default()
    }

    fn read(number: impl Fn(Stat) -> Option<f64>) -> Option<Self> {
        let whole =
            |stat| number(stat).map(|number| (number as i64).clamp(-Self::LIMIT, Self::LIMIT));
        Some(Self {
            hearts: whole(Stat::Hearts)?,
            attack: whole(Stat::Attack)?,
            defense: whole(Stat::Defense)?,
        })
    }

    /// Whether there is at least `cost` of every stat.
    pub fn covers(self, cost: Self) -> bool {
        Stat::ALL.into_iter().all(|stat| self[stat] >= cost[stat])
    }
}

impl std::ops::Index<Stat> for Stats {
    type Output = i64;

    fn index(&self, stat: Stat) -> &i64 {
        match stat {
            Stat::Hearts => &self.hearts,
            Stat::Attack => &self.attack,
            Stat::Defense => &self.defense,
        }
    }
}

impl std::ops::IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i64 {
        match stat {
            Stat::Hearts => &mut self.hearts,
            Stat::Attack => &mut self.attack,
            Stat::Defense => &mut self.defense,
        }
    }
}
