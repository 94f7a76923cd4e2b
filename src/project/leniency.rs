//! Which errors stop a print, and which become warnings because of its options.

use rustc_hash::FxHashSet;

use super::owner::Owner;
use crate::collection::Collection;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::game::Value;
use crate::print::{Options, PrintPlan};

/// The options that let a print go past errors.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Leniency {
    /// A game's broken rules do not count.
    pub force: bool,
    /// Only the chosen decks and cards count.
    pub is_chosen: bool,
    /// Cards with errors are left out.
    pub skip_broken: bool,
}

/// A problem, and the item that has it.
pub type Owned = (Diagnostic, Option<Owner>);

/// What leniency has come to.
#[derive(Default)]
pub struct Excuses {
    /// How many errors have become warnings.
    pub excused: usize,
    /// Errors are left, and `skip_broken` would get past them.
    pub is_skippable: bool,
}

impl Leniency {
    /// By the options and the file's `print` block.
    pub fn of_plan(plan: &PrintPlan) -> Self {
        Self {
            force: plan.force,
            is_chosen: plan.is_chosen,
            skip_broken: plan.skip_broken,
        }
    }

    /// By the options alone, so that a `print` block hides no mistake from a check.
    pub fn of_options(options: &Options) -> Self {
        Self {
            force: options.force.unwrap_or(false),
            is_chosen: options.is_chosen(),
            skip_broken: options.skip_broken.unwrap_or(false),
        }
    }

    /// Whether these problems stop the print, whichever items have them.
    pub fn is_hopeless(self, diagnostics: &[Diagnostic]) -> bool {
        let stops = |diagnostic: &Diagnostic| diagnostic.is_error() && !self.forces(diagnostic);
        !self.is_chosen && !self.skip_broken && diagnostics.iter().any(stops)
    }

    /// Makes warnings of the errors that need not stop the print, and takes the cards that are
    /// skipped out of the plan.
    pub fn apply(
        self,
        found: &mut [Owned],
        plan: &mut PrintPlan,
        collection: &Collection,
    ) -> Excuses {
        let mut errors: Vec<&mut Owned> = found.iter_mut().filter(|it| it.0.is_error()).collect();
        let all = errors.len();
        if all == 0 {
            return Excuses::default();
        }
        let printed: FxHashSet<usize> = plan.designs().into_iter().collect();
        // A missing column is reported once, at the first card that lacks it, and spoils others too.
        let with_errors = FxHashSet::from_iter(errors.iter().map(|(_, owner)| *owner));
        let shares_error = |&at: &usize| {
            let mut values = collection
                .cards
                .get(at)
                .into_iter()
                .flat_map(|it| it.record.values());
            values.any(|it| *it == Value::Broken) && !with_errors.contains(&Some(Owner::Card(at)))
        };
        if printed.iter().any(shares_error) {
            return Excuses::default();
        }
        let is_printed = |owner: Owner| match owner {
            Owner::Card(card) => printed.contains(&card),
            Owner::Deck(deck) => plan.piles.iter().any(|pile| pile.deck == Some(deck)),
            Owner::Match => false,
        };
        errors.retain_mut(|(diagnostic, owner)| {
            let is_elsewhere = self.is_chosen && owner.is_some_and(|owner| !is_printed(owner));
            if is_elsewhere || self.forces(diagnostic) {
                diagnostic.severity = Severity::Warning;
            }
            diagnostic.is_error()
        });

        let card = |owner: &Option<Owner>| match owner {
            Some(Owner::Card(card)) => Some(*card),
            _ => None,
        };
        let broken: FxHashSet<usize> = errors.iter().filter_map(|it| card(&it.1)).collect();
        let can_skip =
            errors.iter().all(|(_, owner)| owner.is_some()) && !printed.is_subset(&broken);
        if !(can_skip && self.skip_broken) {
            return Excuses {
                excused: all - errors.len(),
                is_skippable: can_skip && !errors.is_empty(),
            };
        }
        for (diagnostic, owner) in errors {
            diagnostic.severity = Severity::Warning;
            if let Some(card) = card(owner).and_then(|card| collection.cards.get(card)) {
                let name = quoted(&card.record.name);
                diagnostic.message = format!("{name} is left out: {}", diagnostic.message);
            }
        }
        for pile in &mut plan.piles {
            pile.cards.retain(|(card, _)| !broken.contains(card));
        }
        plan.skipped = printed.intersection(&broken).count();
        Excuses {
            excused: all,
            is_skippable: false,
        }
    }

    fn forces(self, diagnostic: &Diagnostic) -> bool {
        self.force && matches!(diagnostic.code, Code::Rule(_))
    }
}
