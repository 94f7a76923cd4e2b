//! A card's picture by itself: how it sits in its frame, and what the clean-up makes of it.

use std::sync::Arc;

use super::analysis::Node;
use super::model::{CleanUp, Frame, Framing, Picture, PictureSource};
use super::{Faces, Refusal, Workspace};
use crate::game::FieldId;
use crate::image::Art;
use crate::layout::{DrawnArt, Fit, Side, Subject};
use crate::scene::geometry::{Rect, Size};
use crate::scene::{Face, Item, Stamp, Transform};

/// The long side of a picture that is shown by itself, in millimetres.
const SIDE: f32 = 60.0;

impl Workspace {
    /// How a card's picture sits in its frame.
    pub fn picture(&mut self, card: &str) -> Result<Picture, Refusal> {
        let drawn = self.drawn_art(card)?;
        let (art, source) = match drawn.subject {
            Subject::File(art) => (art, PictureSource::File),
            Subject::Drawing { cleaned, .. } => (cleaned, PictureSource::Drawing),
            Subject::Sign(symbol) => (Art::Vector(symbol), PictureSource::Sign),
            Subject::Empty => return Err(Refusal::new("This card's frame is empty.")),
        };
        let (placement, bounds) = (drawn.placement, art.bounds());
        let fit = match placement.fit {
            Fit::Cover | Fit::Card => "cover",
            Fit::Contain => "contain",
            Fit::Stretch => "stretch",
        };
        let frame = |Rect {
                         x,
                         y,
                         width,
                         height,
                     }| Frame {
            x,
            y,
            width,
            height,
        };
        Ok(Picture {
            face: self.faces.add(alone(art, SIDE)),
            ratio: bounds.width / bounds.height,
            source,
            frame: frame(drawn.frame),
            room: frame(drawn.room),
            fit: fit.to_owned(),
            align: (placement.across, placement.down),
            framing: Framing {
                zoom: placement.framing.zoom.unwrap_or(1.0),
                focus: placement.framing.focus,
                turn: placement.framing.turn,
            },
        })
    }

    /// A card's photo before and after `art-style: drawing`, whether or not the card has that.
    pub fn clean_up(&mut self, card: &str) -> Result<CleanUp, Refusal> {
        let subject = self.drawn_art(card)?.subject;
        let (Subject::File(Art::Raster(photo))
        | Subject::Drawing {
            photo: Art::Raster(photo),
            ..
        }) = subject
        else {
            return Err(Refusal::new("Only a photo can be cleaned up."));
        };
        Ok(CleanUp {
            after: self.faces.add(alone(Art::Raster(photo.drawing()?), SIDE)),
            before: self.faces.add(alone(Art::Raster(photo), SIDE)),
        })
    }

    fn drawn_art(&mut self, card: &str) -> Result<DrawnArt, Refusal> {
        let analysis = self.analysis();
        let index = analysis.card_index(card)?;
        let fields = analysis
            .kind(Node::Card(index))
            .map_or(&[][..], |kind| &kind.fields);
        let has = |id: &FieldId| fields.iter().any(|field| field.id == *id);
        if !FieldId::ART_SETTINGS.iter().all(has) {
            return Err(Refusal::new(
                "A field of this game has the name of one of the picture's settings. Rename it first.",
            ));
        }
        let mut sides = [Side::Front, Side::Back].into_iter();
        let art = sides.find_map(|side| self.map(&analysis, index, side)?.art);
        art.ok_or_else(|| Refusal::new("This card does not show its picture."))
    }
}

/// An emoji as it prints, as SVG.
pub fn emoji(typed: &str) -> Option<String> {
    let symbol = crate::image::emoji::symbol(typed)?;
    let mut faces = Faces::default();
    let id = faces.add(alone(Art::Vector(symbol), SIDE));
    faces.svg(&id, 0.0).ok()
}

/// A face that is all one picture, with a longer side of so many millimetres.
pub(super) fn alone(art: Art, side: f32) -> Arc<Face> {
    let bounds = art.bounds();
    let scale = side / bounds.width.max(bounds.height);
    let stamp = Item::Stamp(Stamp {
        symbol: art.into_symbol(),
        transform: Transform::from_scale(scale, scale).pre_translate(-bounds.x, -bounds.y),
        tint: None,
    });
    let size = Size::new(bounds.width * scale, bounds.height * scale);
    Arc::new(Face::new(size, vec![stamp]))
}
