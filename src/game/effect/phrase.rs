//! Reads the words after `effect:`, which may hold several effects, and says what is wrong with them.

use super::guess::guess;
use super::line::{self, Furthest, Line};
use super::mistakes::{bad, line_error};
use super::pattern::{Part, SPELLINGS, Slot};
use super::words::{MOST, Reader, Word, fits, joined, words};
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
    let shown = |part: &[Word]| {
        if part.len() == all.len() {
            typed.trim().to_owned()
        } else {
            joined(part)
        }
    };
    loop {
        let joints = rest.iter().take_while(|word| fits(&word.text, JOINING));
        let is_option = joints.clone().any(|word| word.text == "or");
        rest = rest.get(joints.count()..).unwrap_or_default();
        if rest.is_empty() && !steps.is_empty() || steps.len() > LINES {
            return Ok(steps);
        }
        let ends = ends(rest);
        let before = steps
            .last()
            .map(|(line, _)| line.effect.action)
            .filter(|_| !is_option);
        let longest = |&end: &usize| Some((end, read_after(before, rest.get(..end)?)?));
        let Some((end, mut line)) = ends.iter().rev().find_map(longest) else {
            // The words after `if …,` belong to the same effect.
            let skipped = usize::from(Reader::new(rest).sees("if|when|whenever|after|every|on"));
            let is_comma = |&&end: &&usize| rest.get(end).is_none_or(|word| word.after_comma);
            let end = ends.iter().filter(is_comma).nth(skipped);
            let part = end.and_then(|&end| rest.get(..end)).unwrap_or(rest);
            return Err(no_effect(&shown(part), part));
        };
        if let Some((before, _)) = steps.last_mut().filter(|_| !is_option) {
            continue_from(
                before,
                &mut line,
                rest.first().map_or("", |word| &word.text),
            );
        }
        line_error(&line, &shown(rest.get(..end).unwrap_or(rest))).map_or(Ok(()), Err)?;
        steps.push((line, is_option));
        rest = rest.get(end..).unwrap_or_default();
    }
}

/// Reads one effect. After `enemy loses 1 attack and`, it may be only `1 defense`.
fn read_after(before: Option<Action>, part: &[Word]) -> Option<Line> {
    line::read(part, None).ok().or_else(|| {
        let sign = match before? {
            Action::Raise(_) => "+",
            Action::Lower(_) => "-",
            _ => return None,
        };
        line::read(&[&words(sign), part].concat(), None).ok()
    })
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

/// Lets a line, whose first word is `first`, share what the one before it in the same sentence has said.
fn continue_from(before: &mut Line, line: &mut Line, first: &str) {
    let changes = |line: &Line| matches!(line.effect.action, Action::Raise(_) | Action::Lower(_));
    // `enemy gets -1 attack and -1 defense for 2 turns`
    let is_list = changes(before) && changes(line) && !first.starts_with(char::is_alphabetic);
    // `enemy takes 2 damage and cannot attack`
    let lacks_subject = !before.is_implied && (first.ends_with('s') || first == "cannot");
    if line.is_implied
        && line.effect.action.has_target()
        && !line.has_opening
        && (is_list || lacks_subject)
    {
        (line.effect.target, line.is_implied) = (Target::It, false);
        if is_list && before.effect.lasts.is_none() && before.effect.action.can_last() {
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
            && words.iter().take(4).any(|word| {
                nearest(&word.text, key).is_some_and(|key| key.get(..1) == word.text.get(..1))
            })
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
