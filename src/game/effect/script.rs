//! A power's `effect` lines with their companions, and whether together they mean something.

use super::condition::Condition;
use super::phrase::{self, MOST, bad};
use super::{Action, Amount, Chance, Effect, Modifier, Stats, Target, Timing, Trigger};
use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Record, Value};
use crate::source::Span;
use crate::syntax::{Block, Field, ValueKind};

/// The most `effect` and `otherwise` lines in a power.
const LINES: usize = 64;

/// What a power does, in a form that the program can play.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub timing: Timing,
    pub condition: Option<Condition>,
    /// How often it can be used in a game.
    pub uses: Option<i64>,
    pub chance: Option<Chance>,
    /// None in a power that only people can play.
    pub effects: Vec<Effect>,
    /// For when the chance fails.
    pub otherwise: Vec<Effect>,
}

impl Script {
    /// Its `effect` and `otherwise` lines.
    pub fn lines(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(&self.otherwise)
    }

    /// Whether its `if` holds for a card with these stats.
    pub fn allows(&self, stats: Stats) -> bool {
        self.condition
            .as_ref()
            .is_none_or(|condition| condition.holds(stats))
    }
}

/// Reads the `effect` lines of a power's block, and their companions. The records hold the card's
/// and the power's other fields, already typed. Gives `None` for a power with a mistake, and for one
/// with neither an effect nor a text.
pub fn read(
    block: &Block,
    game: &Game,
    card: &Record,
    power: &Record,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Script> {
    let value = |name: &str| {
        game.field_id(name)
            .map_or(&Value::Missing, |id| power.get(id))
    };
    let mut reader = Reader {
        block,
        diagnostics,
        sound: true,
    };
    let (effects, otherwise) = (reader.effects("effect"), reader.effects("otherwise"));
    let trigger = reader.companion("when", phrase::trigger);
    let (chance, uses) = (
        reader.companion("chance", phrase::chance),
        reader.companion("uses", uses),
    );
    let timing = Timing::new(trigger, value("automatic").holds());
    let least_hearts = i64::from(!matches!(
        trigger,
        Some(Trigger::Damaged | Trigger::Defeated)
    ));
    let printed = Stats::of(card, game);
    // A cost must be there in full. One that the card can never pay has a message of its own.
    let cost = Some(Stats::cost_of(power, game).hearts);
    let cost = cost.filter(|&cost| printed.is_some_and(|stats| cost <= stats.hearts));
    let least_hearts = least_hearts.max(cost.unwrap_or(0));
    let condition = block
        .field("if")
        .and_then(|field| Condition::read(field, game, card, least_hearts, reader.diagnostics));
    let unread = ["automatic", "effect", "when", "chance"]
        .iter()
        .any(|key| *value(key) == Value::Broken);
    if !reader.sound || unread || effects.is_empty() && !value("text").holds() {
        return None;
    }

    let bare = |lines: &[(Effect, Span)]| lines.iter().map(|&(effect, _)| effect).collect();
    let script = Script {
        timing,
        condition,
        uses,
        chance,
        effects: bare(&effects),
        otherwise: bare(&otherwise),
    };
    let place = |key: &str| block.field(key).map_or(block.span, Field::span);
    let lines = || effects.iter().chain(&otherwise);
    let mistake = conflicting_key(&script, value("automatic").holds())
        .map(|(key, diagnostic)| diagnostic.at(place(key)))
        .or_else(|| {
            lines().find_map(|(effect, span)| Some(timing_error(effect, timing)?.at(*span)))
        });
    if let Some(mistake) = mistake {
        diagnostics.push(mistake);
        return None;
    }
    let warning = lines()
        .find_map(|(effect, span)| Some(futility_warning(effect, &script, printed)?.at(*span)));
    diagnostics.extend(
        warning
            .or_else(|| too_late(&effects))
            .or_else(|| too_late(&otherwise)),
    );
    Some(script)
}

struct Reader<'a> {
    block: &'a Block,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Every phrase so far could be read.
    sound: bool,
}

impl Reader<'_> {
    fn accept<T>(&mut self, read: Result<T, Diagnostic>, span: Span) -> Option<T> {
        self.sound &= read.is_ok();
        read.map_err(|diagnostic| self.diagnostics.push(diagnostic.at(span)))
            .ok()
    }

    /// A field's values as one text, unless a mistake in it has been reported.
    fn text(&mut self, field: &Field, joint: &str) -> Option<String> {
        let broken = field
            .values
            .iter()
            .any(|value| value.kind == ValueKind::Broken);
        self.sound &= !broken;
        (!broken).then(|| {
            field
                .values
                .iter()
                .map(|value| value.text.as_str())
                .collect::<Vec<&str>>()
                .join(joint)
        })
    }

    fn companion<T>(&mut self, key: &str, read: fn(&str) -> Result<T, Diagnostic>) -> Option<T> {
        let field = self.block.field(key)?;
        let text = self.text(field, ", ")?;
        self.accept(read(&text), field.span())
    }

    /// The effects under a key. Commas, semicolons and line breaks also part one from the next.
    fn effects(&mut self, key: &str) -> Vec<(Effect, Span)> {
        let mut effects = Vec::new();
        let mut lines = 0;
        for field in self.block.fields().filter(|field| field.key.text == key) {
            let text = self.text(field, ",").unwrap_or_default();
            let whole = text.replace(',', " ");
            let parts = if phrase::effect(&whole).is_ok() {
                &whole
            } else {
                &text
            }
            .split([',', ';', '\n']);
            for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
                lines += 1;
                if lines > LINES {
                    let diagnostic = Diagnostic::error(
                        Code::TooLarge,
                        format!("a power has {LINES} `{key}` lines at most"),
                    );
                    self.accept::<()>(Err(diagnostic.help("take some out")), field.span());
                    return effects;
                }
                effects.extend(
                    self.accept(phrase::effect(part), field.span())
                        .map(|effect| (effect, field.span())),
                );
            }
        }
        effects
    }
}

fn uses(typed: &str) -> Result<i64, Diagnostic> {
    let number = typed
        .to_lowercase()
        .trim_end_matches("a game")
        .trim()
        // Programs that write spreadsheets often give whole numbers a point.
        .trim_end_matches(".0")
        .parse()
        .ok();
    number
        .filter(|uses| (1..=MOST).contains(uses))
        .ok_or_else(|| {
            let message = format!(
                "`uses` is a whole number from 1 to {}, but this is `{}`",
                grouped(MOST.unsigned_abs()),
                shortened(typed)
            );
            bad(message, "write `uses: 1` for once a game")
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
        _ if script.chance.is_none() => otherwise(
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

/// The error for an effect that means nothing at the time when its power works.
pub(super) fn timing_error(effect: &Effect, timing: Timing) -> Option<Diagnostic> {
    let given = match timing {
        Timing::When(trigger) => trigger.gives(),
        Timing::Action | Timing::Standing => None,
    };
    let on_itself = effect.target == Target::This
        && (effect.action != Action::Revive || effect.repeats.is_some());
    let needs_itself =
        on_itself || matches!(effect.action, Action::Attack { .. } | Action::Swap(_));
    let (message, help) = match (effect.target, timing) {
        (Target::Attacker, _) if given != Some(Target::Attacker) => (
            "there is no `attacker` at the time when this power works",
            "write `enemy`, or make it an automatic ability with `when: attacked`, `damaged` or `defeated`",
        ),
        (Target::Victim, _) if given != Some(Target::Victim) => (
            "there is no `target` at the time when this power works",
            "write `enemy`, or make it an automatic ability with `when: attacking`",
        ),
        _ if given.is_none() && effect.amounts().any(|amount| amount == Amount::Damage) => (
            "there is no `the damage` at the time when this power works",
            "write a number, or make it an automatic ability with `when: attacking`, `attacked`, `damaged` or `defeated`",
        ),
        (_, Timing::When(Trigger::Defeated)) if needs_itself => (
            "this effect needs the card in play, but a defeated card is gone for good",
            "give it another target or another `when`; `revive with 3 hearts` brings a card back",
        ),
        (_, Timing::Standing)
            if !effect.action.can_last()
                || matches!(effect.action, Action::Swap(_))
                || effect.repeats.is_some() =>
        {
            (
                "this effect happens at one moment, but the automatic ability does not say when",
                "add a line such as `when: turn starts` or `when: attacked`, or take `automatic` out",
            )
        }
        (_, Timing::Standing) if effect.lasts.is_some() => (
            "an automatic ability with no `when` works all the time, so there are no turns to count",
            "add `when: entering`, or take the `for … turns` out",
        ),
        (_, Timing::Standing) if effect.amount == Amount::Die => (
            "an automatic ability with no `when` works all the time, so there is no moment to roll the die",
            "add `when: entering`, or write a number",
        ),
        _ => return None,
    };
    Some(bad(message, help))
}

/// The warning for an effect that can be played, but will not do what its author hopes.
fn futility_warning(
    effect: &Effect,
    script: &Script,
    printed: Option<Stats>,
) -> Option<Diagnostic> {
    let arms = |line: &Effect| {
        !line.target.is_hostile() && matches!(line.action, Action::Raise(_) | Action::Set(_))
            || matches!(line.action, Action::Swap(_))
    };
    let unarmed = printed.is_some_and(|stats| stats.attack == 0) && !script.lines().any(arms);
    let early = matches!(
        script.timing,
        Timing::Standing | Timing::When(Trigger::Entering)
    );
    let attacks = matches!(effect.action, Action::Attack { .. })
        || script.timing == Timing::When(Trigger::Attacking);
    let (message, help) = match effect.action {
        _ if attacks && unarmed => (
            "a card with attack 0 cannot attack, so this works only if another power gives it some",
            "give the card some attack, or use an effect such as `deal 1 damage to enemy`",
        ),
        Action::Grant(Modifier::ActsOnEntry) if effect.target == Target::This && !early => (
            "by the time this power works, the card has entered play already",
            "put it in an automatic ability with no `when`",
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
fn too_late(lines: &[(Effect, Span)]) -> Option<Diagnostic> {
    let is_late = |&(place, (line, _)): &(usize, &(Effect, Span))| {
        let defeats = |(earlier, _): &(Effect, Span)| {
            earlier.action == Action::Defeat
                && earlier.repeats.is_none()
                && earlier.target == line.target
        };
        line.target.is_hostile() && lines.iter().take(place).any(defeats)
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
