//! Powers that can be played, but will not do what their author hopes.

use super::line::Line;
use super::script::Placed;
use super::{Action, Effect, Modifier, Pick, Script, Side, Stats, Target, Timing, Trigger};
use crate::diagnostic::{Code, Diagnostic};

/// The warning for a power that can be played, but will not do what its author hopes.
pub(super) fn script_warning(
    script: &Script,
    printed: Option<Stats>,
    typed: [&[Placed]; 3],
) -> Option<Diagnostic> {
    let [_, effects, otherwise] = typed;
    let futile = |(line, span): &Placed| Some(futility_warning(line, script, printed)?.at(*span));
    let warning = effects.iter().chain(otherwise).find_map(futile);
    warning
        .or_else(|| too_late(effects))
        .or_else(|| too_late(otherwise))
}

fn futility_warning(line: &Line, script: &Script, printed: Option<Stats>) -> Option<Diagnostic> {
    let effect = &line.effect;
    let arms = |line: &Effect| {
        !line.target.is_hostile() && matches!(line.action, Action::Raise(_) | Action::Set(_))
            || matches!(
                line.action,
                Action::Swap(_) | Action::Flip(_) | Action::Steal(_) | Action::Transform
            )
    };
    let unarmed = printed.is_some_and(|stats| stats.attack == 0) && !script.lines().any(arms);
    let early = matches!(
        script.timing,
        Timing::Standing | Timing::When(Trigger::Entering)
    );
    let attacks = matches!(effect.action, Action::Attack { .. })
        || matches!(
            script.timing,
            Timing::When(Trigger::Attacking | Trigger::DealsDamage)
        );
    let is_alone = script.timing == Timing::Action && script.lines().count() == 1;
    let (message, help) = match effect.action {
        _ if attacks && unarmed => (
            "a card with attack 0 cannot attack, so this works only if another power gives it some",
            "give the card some attack, or use an effect such as `deal 1 damage to enemy`",
        ),
        Action::Grant(Modifier::ActsOnEntry) if effect.target == Target::This && !early => (
            "by the time this power works, the card has entered play already",
            "put it in an automatic ability with no `when`",
        ),
        Action::Lower(_) | Action::Stun | Action::Grant(Modifier::CannotAct)
            if is_alone && line.is_implied && effect.target == Target::This =>
        {
            (
                "this names no target, so all that the power does is to weaken its own card",
                "start the line with `enemy`, as in `enemy loses half its hearts`, or with `self` if that is what you mean",
            )
        }
        _ if line.at_random && script.options == 0 => (
            "there is nothing for `at random` to pick from",
            "write `a random enemy`, or several effects with `or` between them",
        ),
        _ if !script.otherwise.is_empty()
            && script.chance.is_some_and(|chance| chance.hits == chance.of) =>
        {
            (
                "this power's chance never fails, so its `otherwise` never happens",
                "write a smaller chance, such as `1 in 2`",
            )
        }
        _ => return None,
    };
    Some(Diagnostic::warning(Code::BadEffect, message).help(help))
}

/// The warning for a line whose target an earlier line has defeated.
fn too_late(lines: &[Placed]) -> Option<Diagnostic> {
    let is_late = |&(place, (line, _)): &(usize, &Placed)| {
        let defeats = |(earlier, _): &Placed| {
            let earlier = &earlier.effect;
            let is_now = earlier.repeats.is_none() && earlier.delay.is_none() && earlier.is_fixed();
            earlier.action == Action::Defeat && is_now && earlier.target == line.effect.target
        };
        let row = line.effect.target.row();
        row.side == Side::Theirs
            && row.pick != Pick::Random
            && lines.iter().take(place).any(defeats)
    };
    let (_, (_, span)) = lines.iter().enumerate().find(is_late)?;
    let diagnostic = Diagnostic::warning(
        Code::BadEffect,
        "by now, this power has defeated that target",
    );
    Some(
        diagnostic
            .at(*span)
            .help("take this line out, or give it another target"),
    )
}
