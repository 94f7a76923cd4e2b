//! Cards and decks as they are printed.

use crate::game::effect::{Action, Amount, Modifier, Script, Stats, Target, Timing, Trigger};

/// An ability or a sacrifice.
#[derive(Clone, Debug, Default)]
pub struct Power {
    pub name: String,
    pub text: String,
    pub cost: Stats,
    pub script: Script,
}

impl Power {
    /// Whether only people can play it.
    pub fn is_by_hand(&self) -> bool {
        self.script.effects.is_empty()
    }
}

/// A set of [`Modifier`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(u8);

impl Modifiers {
    pub fn has(self, modifier: Modifier) -> bool {
        self.0 & 1 << modifier as u8 != 0
    }

    pub fn add(&mut self, modifier: Modifier) {
        self.0 |= 1 << modifier as u8;
    }
}

/// A card, with what its powers come to worked out once.
#[derive(Clone, Debug, Default)]
pub struct Design {
    pub name: String,
    pub stats: Stats,
    pub powers: Vec<Power>,
    /// What its own standing abilities always add to it in play.
    pub(super) innate: Stats,
    pub(super) innate_modifiers: Modifiers,
    /// The damage that it can deal every turn for nothing, whatever the defense.
    pub(super) free_damage: f32,
    pub(super) has_standing: bool,
    triggers: u8,
    /// What its powers come to in practice, once the planner has asked.
    pub(super) sparring: std::sync::OnceLock<super::sparring::Sparring>,
}

impl Design {
    pub fn new(name: String, stats: Stats, powers: Vec<Power>) -> Self {
        let mut design = Self {
            name,
            stats,
            ..Self::default()
        };
        for Power { script, cost, .. } in &powers {
            match script.timing {
                Timing::When(trigger) => design.triggers |= 1 << trigger as u8,
                Timing::Standing => design.note_standing(script),
                Timing::Action
                    if *cost == Stats::default()
                        && script.uses.is_none()
                        && script.condition.is_none() =>
                {
                    let blows = script.effects.iter().filter(|effect| {
                        effect.action == Action::Deal && effect.target.is_hostile()
                    });
                    let damage: f32 = blows.map(|effect| expected(effect.amount, 0.0)).sum();
                    design.free_damage = design.free_damage.max(damage * odds(script));
                }
                Timing::Action => {}
            }
        }
        Self { powers, ..design }
    }

    fn note_standing(&mut self, script: &Script) {
        self.has_standing |= !script.effects.is_empty();
        for effect in &script.effects {
            let on_itself = script.condition.is_none()
                && matches!(effect.target, Target::This | Target::Allies);
            match (effect.action, effect.amount) {
                (Action::Raise(stat), Amount::Number(by)) if on_itself => self.innate[stat] += by,
                (Action::Lower(stat), Amount::Number(by)) if on_itself => self.innate[stat] -= by,
                (Action::Grant(modifier), _) if on_itself => self.innate_modifiers.add(modifier),
                _ => {}
            }
        }
    }

    /// The powers with this timing, and their positions.
    pub(super) fn timed(&self, timing: Timing) -> impl Iterator<Item = (usize, &Power)> {
        self.powers
            .iter()
            .enumerate()
            .filter(move |(_, power)| power.script.timing == timing)
    }

    pub(super) fn reacts_to(&self, trigger: Trigger) -> bool {
        self.triggers & 1 << trigger as u8 != 0
    }

    /// "Card: Power".
    pub fn title(&self, power: &Power) -> String {
        format!("{}: {}", self.name, power.name)
    }
}

/// An amount on average, where the trigger's damage is `damage`.
pub(super) fn expected(amount: Amount, damage: f32) -> f32 {
    match amount {
        Amount::Number(number) => number as f32,
        Amount::Die => 3.5,
        Amount::Damage => damage,
    }
}

/// How often a power's chance comes true.
pub(super) fn odds(script: &Script) -> f32 {
    script
        .chance
        .map_or(1.0, |chance| chance.hits as f32 / chance.of as f32)
}

/// One player's cards.
#[derive(Clone, Debug)]
pub struct Deck {
    pub designs: Vec<Design>,
    /// For each card, the position of its design.
    pub cards: Vec<usize>,
}

impl Deck {
    pub fn iter(&self) -> impl Iterator<Item = &Design> {
        self.cards
            .iter()
            .filter_map(|&design| self.designs.get(design))
    }
}
