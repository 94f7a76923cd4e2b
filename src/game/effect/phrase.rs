//! Reads the words after `effect:`, which may hold several effects, and says what is wrong with them.

use super::guess::guess;
use super::line::{self, Furthest, Line};
use super::mistakes::{bad, line_error};
use super::pattern::{Part, SPELLINGS, Slot};
use super::words::{MOST, Word, fits, joined, words};
use super::{Action, Check, Form, Target};
use crate::diagnostic::words::{grouped, listed, shortened};
use crate::diagnostic::{Code, Diagnostic, nearest};

/// The most `effect` lines in a power, and the most `otherwise` lines.
pub const LINES: usize = 64;
/// The most words in one effect, and the most commas and joining words inside it.
const WORDS: usize = 60;
const JOINTS: usize = 6;

const JOINING: &str = "and|then|or|but|also";

/// An effect, and whether `or` stands before it.
pub type Step = (Line, bool);

/// Reads effects that are parted by commas, `and`, `then` or `or`. It stops after one too many.
pub fn effects(typed: &str) -> Result<Vec<Step>, Diagnostic> {
    let all = words(typed);
    let (mut rest, mut steps) = (all.as_slice(), Vec::<Step>::new());
    loop {
        let joints = rest.iter().take_while(|word| fits(&word.text, JOINING));
        let is_option = joints.clone().any(|word| word.text == "or");
        rest = rest.get(joints.count()..).unwrap_or_default();
        if rest.is_empty() && !steps.is_empty() || steps.len() > LINES {
            return Ok(steps);
        }
        let ends = ends(rest);
        let longest = |&end: &usize| Some((end, line::read(rest.get(..end)?, None).ok()?));
        let Some((end, mut line)) = ends.iter().rev().find_map(longest) else {
            let is_comma = |&&end: &&usize| rest.get(end).is_none_or(|word| word.after_comma);
            let part = rest.get(..*ends.iter().find(is_comma).unwrap_or(&rest.len()));
            let part = part.unwrap_or(rest);
            let is_all = part.len() == all.len();
            return Err(no_effect(
                &if is_all {
                    typed.trim().to_owned()
                } else {
                    joined(part)
                },
                part,
            ));
        };
        if let Some((before, _)) = steps.last_mut().filter(|_| !is_option) {
            continue_from(before, &mut line);
        }
        let part = rest.get(..end).unwrap_or(rest);
        let shown = if part.len() == all.len() {
            typed.trim().to_owned()
        } else {
            joined(part)
        };
        line_error(&line, &shown).map_or(Ok(()), Err)?;
        steps.push((line, is_option));
        rest = rest.get(end..).unwrap_or_default();
    }
}

/// The places at which the first effect could end.
fn ends(words: &[Word]) -> Vec<usize> {
    let mut ends = Vec::new();
    for (at, word) in words.iter().enumerate().skip(1).take(WORDS) {
        if word.after_comma || fits(&word.text, JOINING) {
            ends.push(at);
        }
        // After a comma, a condition belongs to what follows it.
        if word.after_comma && fits(&word.text, "if|on|otherwise|else") || ends.len() > JOINTS {
            return ends;
        }
    }
    ends.extend((words.len() <= WORDS).then_some(words.len()));
    ends
}

/// Lets a line share what the one before it in the same sentence has said.
fn continue_from(before: &mut Line, line: &mut Line) {
    let changes = |line: &Line| matches!(line.effect.action, Action::Raise(_) | Action::Lower(_));
    // `enemy gets -1 attack and -1 defense for 2 turns`
    if changes(before) && changes(line) && line.is_implied && !line.has_opening {
        if !before.is_implied {
            (line.effect.target, line.is_implied) = (Target::It, false);
        }
        if before.effect.lasts.is_none() && before.effect.action.can_last() {
            before.effect.lasts = line.effect.lasts.clone();
        }
    }
    if before.has_opening && !line.has_opening && line.effect.condition.is_none() {
        line.has_opening = true;
        line.effect.delay = line.effect.delay.take().or(before.effect.delay.clone());
        line.effect.condition = before.effect.condition.as_ref().map(|check| match check {
            Check::Otherwise => Check::Otherwise,
            _ => Check::Likewise,
        });
    }
}

/// Whether the words are effects, with no guess at what else was meant.
pub(super) fn is_effect(typed: &str) -> bool {
    line::read(&words(typed), None).is_ok_and(|line| line_error(&line, typed).is_none())
}

fn no_effect(typed: &str, words: &[Word]) -> Diagnostic {
    let few = words.get(..WORDS).unwrap_or(words);
    let diagnostic = unlike(typed, few, line::read(few, None).err().flatten());
    let texts = Vec::from_iter(words.iter().map(|word| word.text.as_str()));
    match guess(typed, &texts) {
        Some(found) => {
            (diagnostic.help(format!("did you mean `{}`?", found.meant))).misspelt(Some(found))
        }
        None => diagnostic,
    }
}

fn unlike(typed: &str, words: &[Word], furthest: Furthest) -> Diagnostic {
    let message = format!(
        "`{}` is not an effect that deckpress can play",
        shortened(typed)
    );
    let Some((_, form, slot)) =
        furthest.filter(|&(fitting, form, _)| fitting > usize::from(is_vague(form)))
    else {
        return unlike_any_form(message, words);
    };
    let example = form.example;
    let help = match slot {
        Some(Slot::Target) => {
            let usual = [
                Target::This,
                Target::Ally,
                Target::Allies,
                Target::Enemy,
                Target::Enemies,
                Target::Everyone,
            ];
            let usual = listed(usual.map(|it| it.row().words), "and");
            format!("write it like `{example}`; the usual targets are {usual}")
        }
        Some(Slot::Amount) => format!(
            "write it like `{example}`; an amount is a whole number up to {}, or words such as `a die roll` and `half its hearts`",
            grouped(MOST.unsigned_abs())
        ),
        _ => format!("write it like `{example}`, with one effect on each `effect:` line"),
    };
    bad(message, help)
}

/// All sorts of wishes start with `make`, so that word alone says nothing of what was meant.
fn is_vague(form: &Form) -> bool {
    form.does_action(Action::Make)
}

/// The error for a phrase whose start fits no form.
fn unlike_any_form(message: String, words: &[Word]) -> Diagnostic {
    let alike = SPELLINGS.iter().find(|spelling| {
        let key = spelling.parts.iter().find_map(|part| match part {
            Part::Word(words) => words.split('|').next().filter(|word| word.len() > 3),
            Part::Slot(..) => None,
        });
        let is_usual = key.is_some_and(|key| spelling.form.example.contains(key));
        is_usual
            && !is_vague(spelling.form)
            && words
                .iter()
                .take(4)
                .any(|word| nearest(&word.text, key).is_some())
    });
    match alike {
        Some(spelling) => bad(message, format!("did you mean something like `{}`?", spelling.form.example)),
        None => Diagnostic::error(Code::BadEffect, message).worded_help(|wording| {
            wording.pick(
                "for a power that only people can play, write `text: \"…\"` in place of `effect:`; \
                 `deckpress explain bad-effect` lists the effects",
                "choose an effect from the menu, or take this one out and describe the power in words",
            )
        }),
    }
}
