//! Looks up the cards that powers make, or turn cards into.

use super::card::word;
use super::model::Card;
use super::names::Names;
use super::translate::Languages;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::game::effect::{Name, Object};

/// Finds the cards that powers make or turn into, and words those powers again.
pub fn link(
    cards: &mut [Card],
    names: &mut Names,
    game: &Game,
    languages: &Languages,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let all = Vec::from_iter(cards.iter().map(|card| card.record.name.clone()));
    let effect = game.field_id("effect");
    for card in cards {
        for power in &mut card.powers {
            let span = effect
                .and_then(|id| power.record.place(id))
                .unwrap_or(power.record.span);
            let mut is_linked = false;
            for line in power
                .script
                .iter_mut()
                .flat_map(|script| script.lines_mut())
            {
                let Object::Card(blueprint) = &mut line.object else {
                    continue;
                };
                let typed = blueprint.name.text.clone();
                let singular = typed.strip_suffix('s').unwrap_or(&typed);
                let found = names
                    .find(&typed, span)
                    .or_else(|error| names.find(singular, span).or(Err(error)));
                match found {
                    Ok(index) => {
                        blueprint.card = Some(index);
                        blueprint.name = Name::new(all.get(index).map_or("", |name| name));
                        is_linked = true;
                    }
                    Err(error) if blueprint.quoted && blueprint.stats.is_none() => {
                        let help = "write that card, or give its stats here: `with 2 hearts, 1 attack and 0 defense`";
                        let is_lost =
                            error.misspelling.is_none() && error.code == Code::UnknownCard;
                        diagnostics.push(if is_lost { error.help(help) } else { error });
                        card.faulty = true;
                    }
                    Err(_) => {}
                }
            }
            if is_linked {
                word(power, game, languages.of(power.record.span.file));
            }
        }
    }
}
