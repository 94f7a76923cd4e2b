//! What powers need of other cards: those that they make, and the tags and counters that they ask for.

use super::card::word;
use super::model::{Card, Collection};
use super::names::Names;
use super::translate::Languages;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::game::effect::{Holder, Name, Object, Stats, Surroundings};
use crate::source::Sources;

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

/// Warns of powers that wait for something which no card can bring about.
pub fn warn_of_idle_powers(all: &Collection, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    let is_played = |card: &Card| card.powers.iter().any(|power| power.script.is_some());
    if !all.cards.iter().any(is_played) {
        return;
    }
    let holders = Vec::from_iter(all.cards.iter().map(|card| Holder {
        name: Name::new(&card.record.name),
        tags: card.tags(&all.game),
        stats: Stats::of(&card.record, &all.game),
        scripts: card.powers.iter().flat_map(|power| &power.script).collect(),
    }));
    let is_double =
        |it: &super::Match| all.game.value(&it.record, "mode").as_str() == Some("double");
    let surroundings = Surroundings::new(&holders, all.matches.iter().any(is_double));
    let is_open =
        |(card, _): &(&Card, _)| !card.faulty && !sources.is_builtin(card.record.span.file);
    for (card, holder) in all.cards.iter().zip(&holders).filter(is_open) {
        for power in &card.powers {
            let warning = power
                .script
                .as_ref()
                .and_then(|it| surroundings.idleness(it, holder));
            diagnostics.extend(warning.map(|it| it.at(power.record.span)));
        }
    }
}
