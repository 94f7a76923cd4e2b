//! Effects and powers that mean nothing.

use super::line::Line;
use super::pattern::Slot;
use super::script::Placed;
use super::{
    Action, Amount, Area, Check, Effect, Gauge, Object, Pick, Piece, Script, Side, Stat, Target,
    Throw, Timing, Trigger,
};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// The most coins in one throw.
const COINS: i64 = 20;

/// The error for a phrase or a combination that means nothing.
pub fn bad(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadEffect, message).help(help)
}

/// The error for a line that means nothing in any power.
pub(super) fn line_error(line: &Line, typed: &str) -> Option<Diagnostic> {
    let (effect, zero) = (&line.effect, Amount::Number(0));
    let (action, target, row) = (effect.action, effect.target, effect.target.row());
    let is_idle = effect
        .amounts()
        .skip(usize::from(matches!(action, Action::Set(_))))
        .any(|it| *it == zero);
    let takes_all = matches!(
        action,
        Action::Heal
            | Action::Lower(_)
            | Action::Steal(_)
            | Action::Revive
            | Action::ReviveAll
            | Action::RemoveCounters
    );
    let is_one_other = !target.is_plural() && target != Target::This;
    let (message, help) = match (action, &effect.object) {
        _ if is_idle => (
            "does nothing, because of the 0",
            "write a number of 1 or more",
        ),
        _ if effect.lasts.is_some() && !action.can_last() => (
            "happens at once, so it cannot last for some turns",
            "take the `for … turns` out, or write `each turn for 2 turns` to make it happen again",
        ),
        _ if effect.until.is_some() && !action.can_last() && effect.repeats.is_none() => (
            "happens at once, so there is nothing for `until` to end",
            "take the `until` out, or write `each turn until …` to make it happen again",
        ),
        _ if effect.amount == Amount::All && (!takes_all || effect.per.is_some()) => (
            "does not say all of what",
            "write a number, or words such as `its hearts`",
        ),
        (Action::Throw(_), _)
            if effect.per.is_some() || !matches!(effect.amount, Amount::Number(..=COINS)) =>
        {
            (
                "needs a number of coins from 1 to 20",
                "write it like `flip 3 coins`",
            )
        }
        (Action::Throw(_), _)
            if effect.repeats.is_some() || effect.delay.is_some() || effect.times > 1 =>
        {
            (
                "is thrown once, and at once",
                "take the end of the line out",
            )
        }
        _ if effect.per.is_some() && !line.form.has(Slot::Amount) => (
            "has no amount for `for each` to multiply",
            "take the `for each` out",
        ),
        _ if row.area == Area::Defeated => (
            "cannot reach a defeated card",
            "write `revive with 3 hearts` to bring one back",
        ),
        _ if row.area == Area::Deck && (!action.reaches_decks() || effect.repeats.is_some()) => (
            "cannot reach a card in a deck, which keeps no change but to its hearts",
            "give it a target in play, such as `enemy` or `ally`",
        ),
        (Action::Reveal, _) if row.area != Area::Deck => (
            "shows a card that everyone can see",
            "write `look at their deck`",
        ),
        (Action::Swap(_), _) if !is_one_other => (
            "needs exactly one other card to swap with",
            "write `enemy` or `ally` as its target",
        ),
        (Action::CopyPowers, _) if !is_one_other => (
            "needs exactly one other card to copy",
            "write `enemy` or `ally` as its target",
        ),
        (Action::Steal(_), _) if target == Target::This => {
            ("takes from the card itself", "write `enemy` as its target")
        }
        (Action::GiveAway, _) if row.side == Side::Theirs => (
            "gives away a card that is not yours",
            "write `self` or `ally` as its target",
        ),
        (Action::Recruit, _) if row.side == Side::Ours => (
            "takes a card that is yours already",
            "write `enemy` as its target",
        ),
        (Action::Flip(stat), Object::Stat(other)) if stat == *other => {
            ("swaps a stat with itself", "name two different stats")
        }
        (Action::Flip(_), Object::Stat(Stat::Hearts))
            if effect.lasts.is_some() || effect.until.is_some() =>
        {
            (
                "changes hearts, so it cannot last for some turns",
                "take the end of the line out",
            )
        }
        (_, Object::Card(card)) if card.stats.is_some_and(|stats| stats.hearts == 0) => {
            ("makes a card with no hearts", "give it at least 1 heart")
        }
        (Action::Attack { .. }, _) if target == Target::This => {
            return Some(bad(
                "a card cannot attack itself",
                "write `attack enemy`, or `deal 1 damage to self`",
            ));
        }
        _ => return None,
    };
    Some(bad(format!("`{}` {message}", shortened(typed)), help))
}

/// The error for a power whose parts do not go together. `typed` has its costs and its two sets of lines.
pub(super) fn script_error(
    script: &Script,
    automatic: bool,
    typed: [&[Placed]; 3],
    place: &dyn Fn(&str) -> Span,
) -> Option<Diagnostic> {
    let implied = typed[1].iter().find(|(line, _)| line.when.is_some());
    if let Some((line, span)) = implied {
        let name = line.when.map_or("", Trigger::name);
        if !automatic {
            let message = format!(
                "this goes off by itself, as with `when: {name}`, which only an automatic ability can"
            );
            return Some(bad(message, "write `automatic ability`").at(*span));
        }
        if line.names_trigger && line.when != script.timing.trigger() {
            return Some(
                bad(
                    "an ability has only one `when`",
                    "take one out, or make two abilities",
                )
                .at(*span),
            );
        }
    }
    if let Some((key, diagnostic)) = conflicting_key(script, automatic) {
        return Some(diagnostic.at(place(key)));
    }
    let mut missing = None;
    let mut note = |piece| {
        missing = missing
            .take()
            .or_else(|| not_given(piece, script.timing, &[]))
    };
    script
        .condition
        .iter()
        .filter_map(|it| it.check())
        .for_each(|it| it.walk(&mut note));
    if let Some(diagnostic) = missing {
        return Some(diagnostic.at(place("if")));
    }
    typed.into_iter().enumerate().find_map(|(set, lines)| {
        let effects = Vec::from_iter(lines.iter().map(|(line, _)| &line.effect));
        lines.iter().enumerate().find_map(|(at, (line, span))| {
            let (effect, earlier) = (&line.effect, effects.get(..at)?);
            let is_apart = earlier
                .last()
                .is_some_and(|it| it.option == 0 || it.option > effect.option);
            let is_second = effect.option > 0 && is_apart && earlier.iter().any(|it| it.option > 0);
            let diagnostic = match is_second || effect.option > 0 && set == 2 {
                true => Some(bad(
                    "a power has one choice at most, among its effects",
                    "take this `or` out",
                )),
                false => timing_error(effect, script.timing, earlier),
            };
            Some(diagnostic?.at(*span))
        })
    })
}

/// The companion that does not go with the others, and why.
fn conflicting_key(script: &Script, automatic: bool) -> Option<(&'static str, Diagnostic)> {
    let standing = script.timing == Timing::Standing && !script.effects.is_empty();
    let always = |key: &'static str| {
        let message = format!(
            "an automatic ability with no `when` works all the time, so `{key}` means nothing"
        );
        Some((
            key,
            bad(
                message,
                format!("add a line such as `when: attacked`, or take `{key}` out"),
            ),
        ))
    };
    let otherwise = |message: &str, help: &str| Some(("otherwise", bad(message, help)));
    match script.timing {
        Timing::When(_) if !automatic => Some((
            "when",
            bad(
                "only an automatic ability can have a `when`",
                "write `automatic ability`, or take the `when` out",
            ),
        )),
        _ if standing && script.chance.is_some() => always("chance"),
        _ if standing && script.uses.is_some() => always("uses"),
        _ if script.otherwise.is_empty() => None,
        _ if script.chance.is_none() && script.condition.is_none() => otherwise(
            "`otherwise` is for when the chance fails, but this power has no `chance`",
            "add `chance: 1 in 2`, or take `otherwise` out",
        ),
        _ if script.effects.is_empty() => otherwise(
            "this power has an `otherwise`, but no `effect`",
            "add the `effect` for when the chance comes true",
        ),
        _ => None,
    }
}

/// The error for words that stand for something which is not there at this time.
fn not_given(piece: Piece, timing: Timing, earlier: &[&Effect]) -> Option<Diagnostic> {
    let gives = |target: Target| timing.gives().contains(&target);
    let is_thrown = |throw: Throw| earlier.iter().any(|it| it.action == Action::Throw(throw));
    let (message, help) = match piece {
        Piece::Target(Target::Attacker) if !gives(Target::Attacker) => (
            "there is no `attacker` at the time when this power works",
            "write `enemy`, or make it an automatic ability with `when: attacked`, `damaged` or `defeated`",
        ),
        Piece::Target(Target::Victim) if !gives(Target::Victim) => (
            "there is no `target` at the time when this power works",
            "write `enemy`, or make it an automatic ability with `when: attacking`",
        ),
        Piece::Target(Target::That)
            if timing.gives().is_empty() && !earlier.iter().any(|it| it.remembers) =>
        {
            (
                "there is no `that card` at the time when this power works",
                "write `enemy`, or make it an automatic ability with a trigger such as `when: an enemy enters`",
            )
        }
        Piece::Amount(Amount::Damage) if !timing.gives_damage() => (
            "there is no `the damage` at the time when this power works",
            "write a number, or make it an automatic ability with `when: attacking`, `attacked`, `damaged` or `defeated`",
        ),
        Piece::Amount(Amount::Roll) | Piece::Check(Check::Thrown(Throw::Die, ..))
            if !is_thrown(Throw::Die) =>
        {
            (
                "no die has been rolled yet",
                "put the effect `roll a die` before this",
            )
        }
        Piece::Measure(measure) if measure.gauge == Gauge::Heads && !is_thrown(Throw::Coins) => (
            "no coins have been flipped yet",
            "put the effect `flip 3 coins` before this",
        ),
        Piece::Check(Check::Thrown(Throw::Coin, ..)) if !is_thrown(Throw::Coin) => (
            "no coin has been flipped yet",
            "put the effect `flip a coin` before this",
        ),
        Piece::Check(Check::Thrown(throw, ..)) if !is_thrown(*throw) => (
            "there is nothing to win or lose yet",
            "put the effect `play rock paper scissors` before this",
        ),
        Piece::Check(Check::Otherwise)
            if earlier.last().is_none_or(|it| it.condition.is_none()) =>
        {
            (
                "`otherwise` needs an effect with an `if` before it",
                "add the `if`, or take `otherwise` out",
            )
        }
        _ => return None,
    };
    Some(bad(message, help))
}

/// The error for an effect that means nothing at the time when its power works.
pub(super) fn timing_error(
    effect: &Effect,
    timing: Timing,
    earlier: &[&Effect],
) -> Option<Diagnostic> {
    let mut missing = None;
    effect
        .walk(&mut |piece| missing = missing.take().or_else(|| not_given(piece, timing, earlier)));
    let action = effect.action;
    let on_itself =
        effect.target == Target::This && (action.has_target() || effect.repeats.is_some());
    let uses_itself = matches!(
        action,
        Action::Attack { .. } | Action::Swap(_) | Action::CopyPowers
    );
    let is_sudden = !action.can_last()
        || matches!(action, Action::Swap(_) | Action::Flip(_) | Action::Steal(_));
    let is_chancy = |piece: Piece| match piece {
        Piece::Target(target) => target.row().pick == Pick::Random,
        Piece::Check(check) => matches!(check, Check::Luck(_)),
        _ => false,
    };
    let (message, help) = match timing {
        _ if missing.is_some() => return missing,
        Timing::When(Trigger::Defeated) if on_itself || uses_itself => (
            "this effect needs the card in play, but a defeated card is gone for good",
            "give it another target, or write `when: would be defeated`, which comes while the card can still be saved",
        ),
        Timing::When(Trigger::SwitchedOut)
            if uses_itself
                || on_itself && (!action.reaches_decks() || effect.repeats.is_some()) =>
        {
            (
                "this effect needs the card in play, but by then it is in the deck",
                "give it another target or another `when`",
            )
        }
        Timing::Action | Timing::When(_) => return None,
        _ if is_sudden
            || effect.repeats.is_some()
            || effect.delay.is_some()
            || effect.times > 1 =>
        {
            (
                "this effect happens at one moment, but the automatic ability does not say when",
                "add a line such as `when: turn starts` or `when: attacked`, or take `automatic` out",
            )
        }
        _ if effect.lasts.is_some() => (
            "an automatic ability with no `when` works all the time, so there are no turns to count",
            "add `when: entering`, or take the `for … turns` out",
        ),
        _ if effect.until.is_some() => (
            "an automatic ability with no `when` works all the time, so there is nothing for `until` to end",
            "add `when: entering`, or take the `until` out",
        ),
        _ if effect.amount.dice().is_some() => (
            "an automatic ability with no `when` works all the time, so there is no moment to roll the die",
            "add `when: entering`, or write a number",
        ),
        _ if effect.option > 0 || effect.has(is_chancy) => (
            "an automatic ability with no `when` works all the time, so there is no moment for a choice or for luck",
            "add a line such as `when: entering`",
        ),
        _ => return None,
    };
    Some(bad(message, help))
}
