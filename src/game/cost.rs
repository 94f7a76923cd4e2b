//! Reads a field of the type `cost of …`.

use super::Game;
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Misspelling};
use crate::syntax::{Field, Value};

/// Reads `2 hearts, 1 defense` as one amount for each of `things`.
pub fn read(field: &Field, things: &[String], game: &Game) -> Result<Vec<u32>, Diagnostic> {
    let mut amounts = vec![0_u32; things.len()];
    for value in &field.values {
        let words = value.words().replace(" and ", ",").replace(['+', '&'], ",");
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
                slot.and_then(|slot| amounts.get_mut(slot)),
            ) {
                (Ok(number), Some(amount)) => *amount = amount.saturating_add(number),
                _ => return Err(unreadable(value, number, thing, things)),
            }
        }
    }
    Ok(amounts)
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
