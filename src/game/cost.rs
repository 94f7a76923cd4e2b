//! Reads a field of the type `cost of …`.

use super::{Game, effect};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Misspelling};
use crate::syntax::{Field, Value};

/// The most parts of a cost that has effects among them.
const PARTS: usize = 16;

/// What a cost asks for.
#[derive(Default)]
pub struct Cost {
    /// One for each thing that the field's type names.
    pub amounts: Vec<u32>,
    /// The parts that are effects, as they were typed.
    pub effects: Vec<String>,
}

/// Reads `2 hearts, 1 defense`. With `playable`, a part may also be an effect.
pub fn read(
    field: &Field,
    things: &[String],
    playable: bool,
    game: &Game,
) -> Result<Cost, Diagnostic> {
    let mut cost = Cost {
        amounts: vec![0; things.len()],
        effects: Vec::new(),
    };
    let is_effect = |text: &str| playable && field.values.len() <= PARTS && effect::is_cost(text);
    for value in &field.values {
        let words = value.words().replace(" and ", ",").replace(['+', '&'], ",");
        let (mut trial, mut error) = (cost.amounts.clone(), None);
        let mut effects = Vec::new();
        for part in words.split(',').map(str::trim).filter(|part| *part != "0") {
            let (number, thing) = part.split_at(
                part.find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(part.len()),
            );
            let thing = game.respelled(thing.trim()).unwrap_or(thing.trim());
            let slot = things
                .iter()
                .position(|known| known.trim_end_matches('s') == thing.trim_end_matches('s'));
            match (
                number.parse::<u32>(),
                slot.and_then(|slot| trial.get_mut(slot)),
            ) {
                (Ok(number), Some(amount)) => *amount = amount.saturating_add(number),
                _ if part != words && effects.len() < PARTS && is_effect(part) => {
                    effects.push(part.to_owned())
                }
                _ => {
                    error = Some(unreadable(value, number, thing, things));
                    break;
                }
            }
        }
        match error {
            None => {
                cost.amounts = trial;
                cost.effects.append(&mut effects);
            }
            Some(_) if is_effect(&value.text) => cost.effects.push(value.text.replace('\n', " ")),
            Some(error) => return Err(error),
        }
    }
    Ok(cost)
}

fn unreadable(value: &Value, number: &str, thing: &str, things: &[String]) -> Diagnostic {
    let slip = Misspelling::of_word(thing, things.iter().map(String::as_str));
    let slip = slip.filter(|_| number.parse::<u32>().is_ok());
    let help = match &slip {
        Some(slip) => format!("did you mean `{number} {}`?", slip.meant),
        None => {
            let examples: Vec<String> = things.iter().map(|thing| format!("2 {thing}")).collect();
            format!("write one or more of these: {}", examples.join(", "))
        }
    };
    let message = format!(
        "a cost is a whole number and what is paid, but this is `{}`",
        shortened(&value.text)
    );
    Diagnostic::error(Code::WrongType, message)
        .at(value.span)
        .help(help)
        .misspelt(slip)
}
