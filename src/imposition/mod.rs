//! Where faces go on paper: pure geometry, in millimetres from the top left corner.

mod calibration;
mod grid;
mod impose;
mod marks;
mod no_fit;
mod pen;
mod setup;
#[cfg(test)]
mod tests;
mod tuck_box;

use std::sync::Arc;

pub use calibration::calibration;
pub use grid::Grid;
pub use impose::{Sides, impose};
pub use pen::Pen;
pub use setup::{Backs, CutMarks, PAPERS, Setup};
pub use tuck_box::{BOX_BLEED, Inside, NetPage, Panel, Part, tuck_box};

use crate::scene::geometry::{Rect, Size};
use crate::scene::{Face, Transform};

/// Pages, and the faces that they show. Cut marks and pages of text are faces too.
#[derive(Debug, Default)]
pub struct Document {
    pub faces: Vec<Arc<Face>>,
    pub pages: Vec<Page>,
    /// The faces that are cut marks and rulers.
    pub guides: Vec<usize>,
    /// Titles for the outline, each with the face whose first page it leads to.
    pub bookmarks: Vec<(usize, String)>,
    /// Each page is one card with this much bleed around it, which a print shop trims off.
    pub bleed: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub size: Size,
    /// Drawn in order.
    pub places: Vec<Place>,
}

/// One copy of a face on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// An index into [`Document::faces`].
    pub face: usize,
    /// From the face to the page.
    pub transform: Transform,
    /// The part of the face that shows, in its own space: its cut, and any bleed.
    pub clip: Rect,
}

impl Document {
    /// Adds a face that places can then name by the index returned.
    pub fn add_face(&mut self, face: impl Into<Arc<Face>>) -> usize {
        self.faces.push(face.into());
        self.faces.len() - 1
    }

    fn add_guides(&mut self, face: Face) -> usize {
        self.guides.push(self.faces.len());
        self.add_face(face)
    }

    /// Adds a page that shows just this face.
    pub fn add_page(&mut self, face: Face) {
        let size = face.size;
        let place = Place::whole(self.add_face(face), size);
        self.pages.push(Page {
            size,
            places: vec![place],
        });
    }
}

impl Place {
    /// A face that fills a page of this size.
    fn whole(face: usize, size: Size) -> Self {
        Self {
            face,
            transform: Transform::identity(),
            clip: Rect::of(size),
        }
    }
}
