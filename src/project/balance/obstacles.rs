//! Says what keeps decks from being fair.

use std::collections::BTreeSet;

use super::candidates::Fixed;
use super::referee::Refusals;
use crate::diagnostic::words::{listed, quoted};
use crate::play::balance::Solution;
use crate::project::Compiled;

/// Sentences about the decks that are still outside 40% to 60%. There are none if no deck is.
pub fn find(
    run: &Compiled,
    solution: &Solution,
    fixed: &[(Fixed, usize)],
    refusals: &Refusals,
) -> Vec<String> {
    let collection = &run.collection;
    let cards_of = |deck: Option<usize>| {
        let entries = deck
            .into_iter()
            .flat_map(|deck| &collection.decks[deck].entries);
        entries.filter_map(|entry| entry.card)
    };
    let unfair = solution.after.iter().filter(|rank| !rank.is_fair());
    let cards = BTreeSet::from_iter(unfair.flat_map(|rank| cards_of(rank.index)));
    if cards.is_empty() {
        return Vec::new();
    }
    let mut sentences = Vec::new();
    let mut name = |start: &str, is_it: &dyn Fn(usize) -> bool, end: &str| {
        let found = cards.iter().filter(|&&card| is_it(card));
        let names = Vec::from_iter(found.map(|&card| quoted(&collection.cards[card].record.name)));
        if !names.is_empty() {
            sentences.push(format!("{start} {}{end}", listed(names, "and")));
        }
    };
    let is = |reason: Fixed| move |card: usize| fixed.contains(&(reason, card));
    name("You asked to keep", &is(Fixed::Kept), ".");
    name(
        "The hand-written `text` on",
        &is(Fixed::OwnText),
        " keeps the power as it is. Without a `text`, its numbers can change.",
    );
    name(
        "Built-in cards and those of a `repeat` cannot change:",
        &is(Fixed::NotWritten),
        ". Write them out one by one.",
    );
    name(
        "Changes cannot be written for",
        &|card| refusals.contains(&(card, None)),
        ": a cell holds a formula, or the file has damaged letters.",
    );
    let holders = |card: usize| {
        let decks = solution.after.iter();
        decks
            .filter(|rank| cards_of(rank.index).any(|it| it == card))
            .count()
    };
    name(
        "Several decks hold",
        &|card| holders(card) > 1,
        ", so a change helps or hurts them all. Give each deck a card of its own.",
    );
    let refused = refusals.iter().filter(|(card, _)| cards.contains(card));
    let codes = BTreeSet::from_iter(refused.filter_map(|(_, code)| code.as_ref()));
    if !codes.is_empty() {
        let codes = listed(codes.iter().map(|code| format!("`{code}`")), "or");
        sentences.push(format!(
            "Other changes would bring the error or warning {codes}."
        ));
    }
    sentences.push(
        match solution.ran_out {
            true => "The games ran out before the search did. With more games it may get nearer.",
            false => {
                "No other legal change helped. Try moving a card from the best deck to the worst."
            }
        }
        .to_owned(),
    );
    sentences
}
