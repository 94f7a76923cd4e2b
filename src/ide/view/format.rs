//! The size and shape of a card, as an editor needs them.

use crate::game::{CardShape, KindId};
use crate::ide::Analysis;
use crate::ide::model::Format;
use crate::scene::Outline;

impl Analysis {
    /// Of a kind of card as it is printed.
    pub(in crate::ide) fn format(&self, kind: Option<KindId>) -> Format {
        let (game, drawing) = (self.game(), self.compiled.drawing.as_ref());
        let usual = drawing.map_or(game.size, |it| it.plan.card_size());
        let card = game.printed_format(kind, usual);
        let (size, shape) = (card.size, card.shape);
        let outline = Outline {
            size: size.into(),
            shape,
        };
        let hexagon = outline.path(0.0).filter(|_| shape == CardShape::Hex);
        let corners = hexagon.iter().flat_map(|path| path.points());
        Format {
            width: size.width,
            height: size.height,
            radius: if hexagon.is_some() {
                0.0
            } else {
                outline.radius()
            },
            corners: Vec::from_iter(
                corners.map(|it| [100.0 * it.x / size.width, 100.0 * it.y / size.height]),
            ),
        }
    }
}

impl Format {
    pub(in crate::ide) fn turned(self) -> Self {
        Self {
            width: self.height,
            height: self.width,
            corners: self.corners.iter().map(|&[x, y]| [y, x]).collect(),
            ..self
        }
    }
}
