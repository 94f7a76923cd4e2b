//! What the cells of a column look like, taken together.

use rustc_hash::FxHashSet;

use super::number::{self, Reading};
use super::read::{Cell, Sheet};

/// How many different values are remembered.
const REMEMBERED: usize = 2_000;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// How many cells are filled, and how many of those are of each sort.
    pub filled: usize,
    pub dashes: usize,
    pub numbers: usize,
    pub counts: usize,
    pub flags: usize,
    pub pictures: usize,
    pub links: usize,
    /// Its numbers added up.
    pub sum: f64,
    /// How many of the first cells differ from all before them, and how many those are.
    different: usize,
    compared: usize,
}

impl Profile {
    pub fn of<'a>(sheet: &Sheet, cells: impl Iterator<Item = &'a Cell>) -> Self {
        let (mut profile, mut seen) = (Self::default(), FxHashSet::default());
        for cell in cells {
            let text = sheet.text(cell);
            let is_short = text.len() < 32;
            let reading = if is_short {
                number::number(text, cell.content)
            } else {
                Reading::NotANumber
            };
            let is_number = reading != Reading::NotANumber;
            if let Reading::Number(amount) = reading {
                profile.sum += amount;
            }
            profile.filled += 1;
            profile.dashes += usize::from(number::is_dash(text));
            profile.numbers += usize::from(is_number);
            profile.counts += usize::from(is_short && number::count(text, cell.content).is_some());
            profile.flags += usize::from(is_short && !is_number && number::flag(text).is_some());
            profile.pictures += usize::from(is_picture(text));
            profile.links += usize::from(is_link(text));
            if profile.compared < REMEMBERED {
                profile.compared += 1;
                profile.different += usize::from(seen.insert(text));
            }
        }
        profile
    }

    /// How many cells say something.
    pub fn said(&self) -> usize {
        self.filled - self.dashes
    }

    pub fn mostly_differs(&self) -> bool {
        self.different * 3 > self.compared * 2
    }

    pub fn is_text(&self) -> bool {
        (self.numbers + self.flags + self.pictures.max(self.links)) * 2 < self.filled
    }

    pub fn is_pictures(&self) -> bool {
        self.pictures > 0 && self.pictures * 2 >= self.said()
    }
}

fn is_picture(text: &str) -> bool {
    let path = if is_link(text) {
        text.split('?').next().unwrap_or(text)
    } else {
        text
    };
    crate::raster::is_picture_name(path) && !text.contains('\n')
}

fn is_link(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}
