//! How large a box each pile of cards needs.

use super::PrintPlan;
use crate::collection::Collection;
use crate::diagnostic::Diagnostic;
use crate::game::{CardSize, Role};
use crate::imposition::{Inside, NetPage, tuck_box};

/// The room that the cards have to spare in each direction.
const CLEARANCE: f32 = 1.5;
/// A flatter box could not be folded.
const LEAST_DEPTH: f32 = 6.0;

/// What one card takes up in a box, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thickness {
    pub depth: f32,
    /// How much wider and higher a sleeve makes it.
    sleeve: f32,
}

#[derive(Debug)]
pub struct BoxPlan {
    /// The deck's name, or else the game's title.
    pub name: String,
    /// The designs of the largest size in it, as indices into the collection's cards.
    pub designs: Vec<usize>,
    pub cards: u64,
    pub inside: Inside,
    pub pages: Vec<NetPage>,
}

impl Thickness {
    pub const CARD: Self = Self::bare(0.32);
    /// A sleeve holds the printed paper and an old playing card.
    pub const NAMES: [(&str, Self); 3] = [
        ("paper", Self::bare(0.12)),
        ("card", Self::CARD),
        (
            "sleeved",
            Self {
                depth: 0.65,
                sleeve: 3.5,
            },
        ),
    ];

    pub const fn bare(depth: f32) -> Self {
        Self { depth, sleeve: 0.0 }
    }
}

/// A box for each pile of the plan. Blank cards go into the last. The error has no place yet.
pub fn boxes(plan: &PrintPlan, collection: &Collection) -> Result<Vec<BoxPlan>, Diagnostic> {
    let game = &collection.game;
    let size_of = |kind| {
        let size = game.printed_format(kind, plan.card_size()).size;
        if game.is_turned(kind) {
            size.turned()
        } else {
            size
        }
    };
    let design_size =
        |design: usize| size_of(collection.cards.get(design).and_then(|it| it.record.kind));
    let mut boxes = Vec::new();
    for (index, pile) in plan.piles.iter().enumerate() {
        let printed = pile.cards.iter().filter(|(_, copies)| *copies > 0);
        let mut cards = Vec::from_iter(
            printed
                .clone()
                .map(|&(design, copies)| (design_size(design), copies)),
        );
        if plan.blanks > 0 && index + 1 == plan.piles.len() {
            let kind = game.kinds_of(Role::Card).next();
            cards.push((size_of(kind.map(|kind| kind.id)), plan.blanks));
        }
        let Some((inside, largest)) = inside(&cards, plan.thickness.unwrap_or(Thickness::CARD))
        else {
            continue;
        };
        let deck = pile.deck.and_then(|deck| collection.decks.get(deck));
        let designs = printed.map(|(design, _)| *design);
        boxes.push(BoxPlan {
            name: deck.map_or(game.title.clone(), |deck| {
                deck.record.printed_name().to_string()
            }),
            designs: designs.filter(|&it| design_size(it) == largest).collect(),
            cards: cards.iter().map(|(_, copies)| copies).sum(),
            inside,
            pages: tuck_box(inside, &plan.setup)?,
        });
    }
    Ok(boxes)
}

/// The room for so many cards of each size, and the largest size. Smaller cards and tokens lie
/// side by side in layers.
fn inside(cards: &[(CardSize, u64)], thickness: Thickness) -> Option<(Inside, CardSize)> {
    let (mut sizes, area) = (Vec::<(CardSize, u64)>::new(), |it: &CardSize| {
        it.width * it.height
    });
    for &(size, copies) in cards {
        match sizes.iter_mut().find(|(known, _)| *known == size) {
            Some((_, sum)) => *sum += copies,
            None => sizes.push((size, copies)),
        }
    }
    let all = || sizes.iter().map(|(size, _)| *size);
    let largest = all().max_by(|a, b| area(a).total_cmp(&area(b)))?;
    let most = |side: fn(CardSize) -> f32| all().map(side).fold(0.0, f32::max);
    let floor = CardSize::new(most(CardSize::short), most(CardSize::long));
    let layers = |&(size, count): &(CardSize, u64)| {
        let fitting =
            |it: CardSize| (floor.width / it.width) as u64 * (floor.height / it.height) as u64;
        count.div_ceil(fitting(size).max(fitting(size.turned())).max(1))
    };
    let depth = sizes.iter().map(layers).sum::<u64>() as f32 * thickness.depth;
    let floor = if largest.is_wide() {
        floor.turned()
    } else {
        floor
    };
    let inside = Inside {
        width: floor.width + thickness.sleeve + CLEARANCE,
        height: floor.height + thickness.sleeve + CLEARANCE,
        depth: (depth + CLEARANCE).max(LEAST_DEPTH),
    };
    Some((inside, largest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measures(cards: &[(CardSize, u64)], thickness: Thickness) -> [f32; 3] {
        let (
            Inside {
                width,
                height,
                depth,
            },
            _,
        ) = inside(cards, thickness).unwrap();
        [width, height, depth].map(|length| (length * 100.0).round() / 100.0)
    }

    #[test]
    fn a_box_is_a_little_larger_than_its_deck() {
        let deck = [(CardSize::POKER, 50), (CardSize::POKER, 4)];
        assert_eq!(measures(&deck, Thickness::CARD), [64.5, 89.5, 18.78]);
        assert_eq!(measures(&deck, Thickness::NAMES[2].1), [68.0, 93.0, 36.6]);
        assert_eq!(
            measures(&deck[1..], Thickness::bare(0.1)),
            [64.5, 89.5, 6.0]
        );
    }

    #[test]
    fn tokens_lie_in_layers_and_every_size_has_room() {
        let (token, square) = (CardSize::new(20.0, 20.0), CardSize::new(70.0, 70.0));
        let deck = [(CardSize::POKER, 10), (token, 25), (square, 2)];
        // Twelve tokens make a layer.
        assert_eq!(measures(&deck, Thickness::bare(1.0)), [71.5, 89.5, 16.5]);
    }
}
