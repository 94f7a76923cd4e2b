//! The sizes of card in a print, and the grid of each.

use super::PrintPlan;
use crate::collection::Collection;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{KindId, Role};
use crate::imposition::{Grid, Setup};
use crate::scene::geometry::Size;
use crate::source::Span;

/// A grid for each size that is printed, the game's own first. There are none if a size does not
/// fit. `place` is where the options of the print are.
pub fn grids(
    plan: &PrintPlan,
    collection: &Collection,
    place: Option<Span>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Grid> {
    let game = &collection.game;
    let mut kinds = kinds(plan, collection);
    kinds.sort_by_key(|&kind| game.size_span(kind).is_some());
    let (mut sizes, mut grids) = (Vec::<Size>::new(), Vec::new());
    for kind in kinds {
        let card = Size::from(game.printed_format(kind, plan.card_size()).size);
        if sizes.contains(&card) || sizes.contains(&card.turned()) {
            continue;
        }
        sizes.push(card);
        match Grid::new(&Setup { card, ..plan.setup }) {
            Ok(grid) => grids.push(grid),
            Err(diagnostic) => diagnostics.push(Diagnostic {
                span: game.size_span(kind).or(place),
                ..diagnostic
            }),
        }
    }
    if grids.len() < sizes.len() {
        grids.clear();
    }
    grids
}

/// The warning for a `card-size` that changes no card, because each has a size of its own.
pub fn unused_size(
    plan: &PrintPlan,
    collection: &Collection,
    place: Option<Span>,
) -> Option<Diagnostic> {
    let (game, size) = (&collection.game, plan.card_size());
    let is_unmoved = |kind| {
        let own = game.format(kind);
        own.size.upright() != size.upright() && game.printed_format(kind, size) == own
    };
    if size == game.size || !kinds(plan, collection).into_iter().all(is_unmoved) {
        return None;
    }
    let message = format!("no card is printed at {size}: these cards have sizes of their own");
    let diagnostic = Diagnostic::warning(Code::NoFit, message).worded_help(|wording| {
        let option = wording.name("card-size");
        format!("leave out {option}, and change the size of each kind in the game")
    });
    Some(Diagnostic {
        span: place,
        ..diagnostic
    })
}

/// The kinds that are printed, each once. With none, the game's usual cards stand in.
fn kinds(plan: &PrintPlan, collection: &Collection) -> Vec<Option<KindId>> {
    let cards = plan.cards().filter_map(|it| collection.cards.get(it.0));
    let first = collection.game.kinds_of(Role::Card).next();
    let blank = (plan.blanks > 0).then_some(first.map(|kind| kind.id));
    let mut kinds = Vec::new();
    for kind in cards.map(|card| card.record.kind).chain(blank) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    if kinds.is_empty() {
        kinds.push(None);
    }
    kinds
}
