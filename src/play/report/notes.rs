//! What a host should know besides the ranking, gathered from all the pairings.

use std::collections::BTreeSet;

use super::sentences::MANY_TIES;
use crate::diagnostic::words::{counted, listed, quoted};
use crate::play::simulate::{Call, Estimate, Figures, Reason, Useless};

/// The most names in one note.
const NAMED: usize = 3;

/// One sentence for each kind of finding, the gravest first.
pub fn notes(pairings: &[Figures]) -> Vec<String> {
    // What is wrong with a single pairing is in its own verdict.
    let matches = |holds: &dyn Fn(&Figures) -> bool| {
        let found = pairings.iter().filter(|it| pairings.len() > 1 && holds(it));
        Vec::from_iter(found.map(|it| it.decks.join(" against ")))
    };
    let is_often = |count: u64, it: &Figures| Estimate::share(count, it.games).low > MANY_TIES;
    let all = |of: fn(&Figures) -> &[String]| {
        let powers = pairings.iter().flat_map(of);
        Vec::from_iter(powers.map(|power| quoted(power)))
    };
    let endless = if pairings.len() > 1 {
        all(|it| &it.endless)
    } else {
        Vec::new()
    };
    let notes = [
        (
            "Games were cut off by powers that go on without end",
            endless,
        ),
        (
            "Games often never end",
            matches(&|it| it.endless.is_empty() && is_often(it.tally.cutoffs, it)),
        ),
        (
            "Games often end in a tie",
            matches(&|it| is_often(it.tally.ties, it)),
        ),
        (
            "The winner hangs on skill",
            matches(&|it| it.judgement.verdict == Call::HangsOnSkill),
        ),
        (
            "Never went off",
            idle(pairings, &[Reason::NeverTriggered, Reason::NeverUsable]),
        ),
        (
            "Hardly ever worth using",
            idle(pairings, &[Reason::NeverWorthUsing, Reason::NeverChosen]),
        ),
        (
            "Left out, since only people can play a text",
            all(|it| &it.study.unsimulated),
        ),
    ];
    let note = |(what, mut names): (&str, Vec<String>)| {
        let mut known = BTreeSet::new();
        names.retain(|name| known.insert(name.clone()));
        if names.len() > NAMED {
            let more = names.split_off(NAMED - 1).len();
            names.push(counted(more as u64, "other"));
        }
        (!names.is_empty()).then(|| format!("{what}: {}.", listed(names, "and")))
    };
    notes.into_iter().filter_map(note).collect()
}

/// The powers that were of no use, for one of these reasons, in every pairing of their deck.
fn idle(pairings: &[Figures], reasons: &[Reason]) -> Vec<String> {
    let mut idle = Vec::new();
    for figures in pairings {
        let useless = figures.study.useless.iter();
        for useless in useless.filter(|it| reasons.contains(&it.verdict)) {
            let deck = &figures.decks[useless.player];
            let is_it = |it: &Useless| it.power == useless.power && reasons.contains(&it.verdict);
            let mut own = pairings.iter().filter(|it| it.decks.contains(deck));
            if own.all(|it| it.study.useless.iter().any(is_it)) {
                idle.push(quoted(&useless.power));
            }
        }
    }
    idle
}
