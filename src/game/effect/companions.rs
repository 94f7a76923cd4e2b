//! Reads the words after `when:`, `chance:`, `uses:` and `cost:`.

use super::line::{self, Line};
use super::mistakes::{bad, line_error};
use super::pattern::{Part, variants};
use super::trigger::TRIGGERS;
use super::words::{MOST, Reader, Word, fits, words};
use super::{Action, Chance, Side, Target, Throw, Trigger};
use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::canonical;

/// The trigger that these words name.
pub(super) fn trigger_in(words: &[Word]) -> Option<Trigger> {
    let mut kept: Vec<&str> = Vec::new();
    let mut reader = Reader::new(words);
    while !reader.rest.is_empty() {
        let filler = "when|whenever|after|at|on|i|it|you|self|a|an|the|my|your|its|is|am|are|be|being|gets|another|any|'s";
        if reader.take("one of my|your cards|friends") || reader.take("friend|teammate") {
            kept.push("ally");
        } else if reader.take("opponent") {
            kept.push("enemy");
        } else if !reader.take("this card") && !reader.take(filler) {
            kept.push(reader.word(|word| Some(word.text.as_str()))?);
        }
    }
    let is_same = |parts: &Vec<Part>| {
        let is_word =
            |(part, word): (&Part, &&str)| matches!(part, Part::Word(it) if fits(word, it));
        parts.len() == kept.len() && parts.iter().zip(&kept).all(is_word)
    };
    let mut rows = TRIGGERS.iter();
    let row = rows.find(|row| {
        row.spellings
            .iter()
            .any(|it| variants(it).iter().any(is_same))
    });
    row.map(|row| row.trigger)
}

/// Reads what follows `when:`.
pub fn trigger(typed: &str) -> Result<Trigger, Diagnostic> {
    trigger_in(&words(typed)).ok_or_else(|| {
        let message = format!(
            "`{}` is not a moment at which an ability can go off",
            shortened(typed)
        );
        Diagnostic::error(Code::BadEffect, message)
            .suggest(&canonical(typed), Trigger::ALL.map(Trigger::name))
    })
}

/// Reads what follows `chance:`. It gives `None` for rock, paper, scissors.
pub(super) fn chance(typed: &str) -> Result<Option<Chance>, Diagnostic> {
    let hands = Action::Throw(Throw::RockPaperScissors);
    if line::read(&words(typed), None).is_ok_and(|line| line.effect.action == hands) {
        return Ok(None);
    }
    let shown = shortened(&canonical(typed)).to_string();
    let help =
        "write `1 in 2` for a coin, from `1 in 6` to `5 in 6` for a die, or a share such as `25%`";
    let spaced = match shown.starts_with(|it: char| it.is_ascii_digit()) {
        true => canonical(typed).replace("in", " in "),
        false => typed.to_owned(),
    };
    match Reader::whole(&spaced, |it| it.chance().inspect(|_| _ = it.take("chance"))) {
        Some(Chance { hits: 0, .. }) => {
            Err(bad(format!("a chance of {shown} never comes true"), help))
        }
        Some(Chance { hits, of }) if hits > of => Err(bad(
            format!("a chance of {shown} is more than always"),
            help,
        )),
        Some(chance) => Ok(Some(chance)),
        None => Err(bad(format!("`{}` is not a chance", shortened(typed)), help)),
    }
}

/// Reads what follows `uses:`.
pub(super) fn uses(typed: &str) -> Result<i64, Diagnostic> {
    let read = |it: &mut Reader| {
        // Programs that write spreadsheets often give whole numbers a point.
        let pointed = |word: &Word| word.text.strip_suffix(".0")?.parse().ok();
        it.take("+");
        let number = it.one_of(&[("once", 1), ("twice", 2)]);
        let number = number.or_else(|| it.number()).or_else(|| it.word(pointed));
        it.take("times");
        it.take("a|per game");
        number.filter(|uses| (1..=MOST).contains(uses))
    };
    Reader::whole(typed, read).ok_or_else(|| {
        let message = format!(
            "`uses` is a whole number from 1 to {}, but this is `{}`",
            grouped(MOST.unsigned_abs()),
            shortened(typed)
        );
        bad(message, "write `uses: 1` for once a game")
    })
}

/// A part of a cost as an effect. `half my hearts` and `2 counters` are what the card loses.
fn cost_line(typed: &str) -> Option<Line> {
    let plain = words(typed);
    let is_sum = plain.len() == 1 || plain.first()?.text == "-";
    let lost = line::read(&words(&format!("lose {typed}")), None).ok();
    let mut line = lost.or_else(|| line::read(&plain, None).ok())?;
    let is_number = typed.contains(|it: char| it.is_ascii_digit());
    if line.is_implied {
        line.effect.target = Target::This;
    }
    (!(is_sum && is_number)).then_some(line)
}

/// Whether a part of a cost, which is no number of anything, is an effect.
pub fn is_cost(typed: &str) -> bool {
    cost_line(typed).is_some()
}

/// Reads a part of a cost that is an effect.
pub(super) fn cost(typed: &str) -> Result<Line, Diagnostic> {
    let refuse = |why: &str| {
        let help = "write something like `cost: stun self for 1 turn`, or make this an `effect`";
        bad(format!("{why}, but this is `{}`", shortened(typed)), help)
    };
    let line = cost_line(typed).ok_or_else(|| refuse("a cost is an effect"))?;
    line_error(&line, typed).map_or(Ok(()), Err)?;
    let effect = &line.effect;
    if effect.target.row().side != Side::Ours || !effect.action.has_target() {
        return Err(refuse("a cost is paid by your own cards"));
    }
    if effect.condition.is_some()
        || effect.delay.is_some()
        || effect.times > 1
        || line.when.is_some()
        || line.uses.is_some()
    {
        return Err(refuse("a cost is always paid, once and at once"));
    }
    Ok(line)
}
