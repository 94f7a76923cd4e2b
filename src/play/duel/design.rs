//! Cards and decks as they are printed.

use std::sync::Arc;

use crate::game::effect::{
    Action, Amount, Modifier, Name, Object, Piece, Scale, Script, Stats, Target, Timing, Trigger,
};

/// The cards that powers can make, each with the id of its blueprint.
pub type Stock = [(u64, Design)];

/// An ability or a sacrifice.
#[derive(Clone, Debug, Default)]
pub struct Power {
    pub name: String,
    pub text: String,
    pub cost: Stats,
    pub script: Script,
    /// The parts of its cost that are effects, in words.
    pub cost_text: String,
    /// What it makes, and all that those cards make in turn.
    pub stock: Option<Arc<Stock>>,
}

impl Power {
    /// Whether only people can play it.
    pub fn is_by_hand(&self) -> bool {
        self.script.effects.is_empty()
    }
}

/// A set of [`Modifier`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(u16);

impl Modifiers {
    pub fn has(self, modifier: Modifier) -> bool {
        self.0 & 1 << modifier as u8 != 0
    }

    pub fn add(&mut self, modifier: Modifier) {
        self.0 |= 1 << modifier as u8;
    }
}

/// What the powers of some cards do, so that a game does no work for what none of them does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits(u32);

impl Traits {
    /// A standing ability reads more than its own card's stats. The bits below this are triggers.
    pub const WATCHFUL: u32 = 1 << 30;
    /// A standing ability takes powers away.
    pub const SILENCES: u32 = 1 << 31;

    #[inline]
    pub fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }

    #[inline]
    pub fn reacts_to(self, trigger: Trigger) -> bool {
        self.has(1 << trigger as u8)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A card, with what its powers come to worked out once.
#[derive(Clone, Debug, Default)]
pub struct Design {
    pub name: String,
    pub stats: Stats,
    pub powers: Vec<Power>,
    /// The keys of its name and of its tags, by which powers ask for it.
    pub(super) key: u64,
    pub(super) tags: Vec<u64>,
    /// What its own standing abilities always add to it in play.
    pub(super) innate: Stats,
    pub(super) innate_modifiers: Modifiers,
    /// What they always keep from harming it, such as all attacks.
    pub(super) innate_wards: Vec<Object>,
    /// The damage that it can deal every turn for nothing, whatever the defense.
    pub(super) free_damage: f32,
    pub(super) has_standing: bool,
    pub(super) traits: Traits,
    /// What its powers come to in practice, once the planner has asked.
    pub(super) sparring: std::sync::OnceLock<super::sparring::Sparring>,
}

impl Design {
    pub fn new(name: String, stats: Stats, powers: Vec<Power>) -> Self {
        let mut design = Self {
            key: Name::new(&name).key,
            name,
            stats,
            ..Self::default()
        };
        for Power { script, cost, .. } in &powers {
            match script.timing {
                Timing::When(trigger) => design.traits.0 |= 1 << trigger as u8,
                Timing::Standing => design.note_standing(script),
                Timing::Action
                    if *cost == Stats::default()
                        && script.uses.is_none()
                        && script.costs.is_empty()
                        && script.condition.is_none() =>
                {
                    let blows = script.effects.iter().filter(|effect| {
                        let is_sure = effect.condition.is_none()
                            && effect.tests.is_empty()
                            && effect.option < 2;
                        effect.action == Action::Deal && effect.target.is_hostile() && is_sure
                    });
                    let damage: f32 = blows.map(|effect| expected(&effect.amount, 0.0)).sum();
                    design.free_damage = design.free_damage.max(damage * odds(script));
                }
                Timing::Action => {}
            }
        }
        Self { powers, ..design }
    }

    pub fn with_tags(self, tags: &[Name]) -> Self {
        let tags = tags.iter().map(|tag| tag.key).collect();
        Self { tags, ..self }
    }

    fn note_standing(&mut self, script: &Script) {
        self.has_standing |= !script.effects.is_empty();
        let mut note = |piece| {
            if matches!(piece, Piece::Test(_) | Piece::Measure(_) | Piece::Check(_)) {
                self.traits.0 |= Traits::WATCHFUL;
            }
        };
        script.walk(&mut note);
        if script
            .lines()
            .any(|it| it.action == Action::Grant(Modifier::HasNoPowers))
        {
            self.traits.0 |= Traits::SILENCES;
        }
        for effect in &script.effects {
            let on_itself = script.condition.is_none()
                && effect.is_fixed()
                && matches!(
                    effect.target,
                    Target::This | Target::Allies | Target::Everyone
                );
            match (effect.action, &effect.amount) {
                (Action::Raise(stat), Amount::Number(by)) if on_itself => self.innate[stat] += by,
                (Action::Lower(stat), Amount::Number(by)) if on_itself => self.innate[stat] -= by,
                (Action::Grant(modifier), _) if on_itself => self.innate_modifiers.add(modifier),
                (Action::Takes(Scale::Nothing), _) if on_itself => {
                    self.innate_wards.push(effect.object.clone());
                }
                _ => {}
            }
        }
    }

    /// The powers with this timing, and their positions.
    pub(super) fn timed(&self, timing: Timing) -> impl Iterator<Item = (usize, &Power)> {
        let all = self.powers.iter().enumerate();
        all.filter(move |(_, power)| power.script.timing == timing)
    }

    #[inline]
    pub(super) fn reacts_to(&self, trigger: Trigger) -> bool {
        self.traits.reacts_to(trigger)
    }

    /// A copy that has sparred already, so that its own copies need not.
    pub fn sparred(&self) -> Self {
        self.sparring();
        self.clone()
    }

    /// "Card: Power".
    pub fn title(&self, power: &Power) -> String {
        format!("{}: {}", self.name, power.name)
    }
}

/// An amount on average, where the trigger's damage is `damage`.
pub(super) fn expected(amount: &Amount, damage: f32) -> f32 {
    match amount {
        Amount::Number(number) => *number as f32,
        Amount::Die | Amount::Roll => 3.5,
        Amount::Dice(count, sides) => (count * (sides + 1)) as f32 / 2.0,
        Amount::Damage => damage,
        Amount::All => 10.0,
        _ => 2.0,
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
