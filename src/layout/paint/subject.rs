//! What a picture's value stands for: a file, a cleaned-up drawing, an emoji, an icon or nothing.

use std::sync::Arc;

use super::{Painter, sign};
use crate::collection::Card;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::game::art::{self, ArtFit, Framing};
use crate::game::{FieldId, Value, schema};
use crate::image::Art;
use crate::raster::is_picture_name;
use crate::scene::Symbol;
use crate::source::Span;

/// The shape that a layout is told for a picture that has none of its own.
const USUAL_RATIO: f32 = 1.15;

/// What an `image` shows.
#[derive(Clone, Debug)]
pub enum Subject {
    File(Art),
    /// A photo of a drawing, and the drawing that was found in it.
    Drawing {
        photo: Art,
        cleaned: Art,
    },
    /// An icon, or some emoji.
    Sign(Arc<Symbol>),
    /// A frame to draw in.
    Empty,
}

impl Painter<'_> {
    /// Opens every picture that a card names, drawn or not, to find its problems.
    pub fn check_pictures(&mut self, card: &Card) {
        let records =
            std::iter::once(&card.record).chain(card.powers.iter().map(|power| &power.record));
        for (field, value) in records.flat_map(|record| record.fields()) {
            if let Value::Picture(picture) = value {
                let owner = (field == FieldId::ART).then_some(card);
                let diagnostic = self.find(&picture.0, picture.1, owner).1;
                self.report(diagnostic);
            }
        }
        self.check_art_settings(card);
    }

    /// Warns of each setting that can do nothing for this card's picture.
    fn check_art_settings(&mut self, card: &Card) {
        for (key, id) in schema::ART_SETTINGS.iter().zip(FieldId::ART_SETTINGS) {
            let record = &card.record;
            let Some(span) = record.place(id).filter(|_| record.get(id).holds()) else {
                continue;
            };
            let is_style = id == FieldId::ART_STYLE;
            let reason = match self.art_of(card) {
                _ if is_style && !art::is_drawing(record) => continue,
                None if *record.get(FieldId::ART) == Value::Missing => "has no picture",
                Some(Subject::Empty) => "has an empty frame",
                Some(Subject::Sign(_) | Subject::File(Art::Vector(_))) if is_style => {
                    "has a picture that is not a photo"
                }
                _ => continue,
            };
            let name = quoted(&record.name);
            let message = format!("`{}` does nothing, since {name} {reason}", key.name);
            let help = match is_style {
                true => "give the card a photo of a drawing, or take this out",
                false => "give the card a picture, or take this out",
            };
            let warning = Diagnostic::warning(Code::UnusedArtSetting, message);
            self.report(Some(warning.at(span).help(help)));
        }
    }

    /// The width of the card's art divided by its height, or 0 if it has none.
    pub(super) fn art_ratio(&self) -> f32 {
        let bounds = match self.art_of(self.card) {
            None => return 0.0,
            Some(Subject::Sign(_) | Subject::Empty) => return USUAL_RATIO,
            Some(Subject::File(art) | Subject::Drawing { cleaned: art, .. }) => art.bounds(),
        };
        match Framing::of(&self.card.record).is_sideways() {
            true => bounds.height / bounds.width,
            false => bounds.width / bounds.height,
        }
    }

    /// Whether the card's art is meant to fill a frame of any shape.
    pub(super) fn art_fills(&self) -> bool {
        let is_file = matches!(self.art_of(self.card), None | Some(Subject::File(_)));
        !is_file || self.art_fit == Some(ArtFit::Cover)
    }

    fn art_of(&self, card: &Card) -> Option<Subject> {
        match card.record.get(FieldId::ART) {
            Value::Picture(picture) => self.find(&picture.0, picture.1, Some(card)).0,
            _ => None,
        }
    }

    /// What a value typed at `span` stands for. `owner` is the card whose `art` it is.
    pub(super) fn find(
        &self,
        typed: &str,
        span: Span,
        owner: Option<&Card>,
    ) -> (Option<Subject>, Option<Diagnostic>) {
        let (art, mut diagnostic) = self.images.open(typed, span);
        if let Some(missing) = &mut diagnostic
            && missing.code == Code::MissingFile
        {
            // A file comes first, whatever its name.
            if art.is_none() && !is_picture_name(typed) {
                if owner.is_some() && art::is_empty_frame(typed) {
                    return (Some(Subject::Empty), None);
                } else if let Some(symbol) = sign::named(typed, self.icons) {
                    return (Some(Subject::Sign(symbol)), None);
                }
            }
            if self.collection.game.spare_art {
                missing.severity = Severity::Warning;
            }
        }
        match art {
            Some(Art::Raster(photo)) if owner.is_some_and(|it| art::is_drawing(&it.record)) => {
                match photo.drawing() {
                    Ok(cleaned) => {
                        let (photo, cleaned) = (Art::Raster(photo), Art::Raster(cleaned));
                        (Some(Subject::Drawing { photo, cleaned }), diagnostic)
                    }
                    Err(damaged) => (None, Some(damaged.at(span))),
                }
            }
            art => (art.map(Subject::File), diagnostic),
        }
    }
}
