//! Where a picture goes in its box.
//!
//! While a picture is dragged, the app does the same sums in `web/src/screens/picture/framing.ts`.

use super::instance::Instance;
use crate::expr::Stop;
use crate::game::art::Framing;
use crate::layout::compile::Property;
use crate::scene::geometry::{self, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Cover,
    Contain,
    Stretch,
    /// The picture is a finished card: see [`WholeCard`](super::whole_card::WholeCard).
    Card,
}

pub const FITS: [(&str, Fit); 4] = [
    ("cover", Fit::Cover),
    ("contain", Fit::Contain),
    ("stretch", Fit::Stretch),
    ("card", Fit::Card),
];

/// How a picture sits in its box.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub fit: Fit,
    /// The shares of the spare room that lie to its left and above it, unless it has a focus.
    pub across: f32,
    pub down: f32,
    pub framing: Framing,
}

impl Placement {
    pub const COVER: Self = Self {
        fit: Fit::Cover,
        across: 0.5,
        down: 0.5,
        framing: Framing {
            zoom: None,
            focus: None,
            turn: 0.0,
        },
    };

    pub const CONTAIN: Self = Self {
        fit: Fit::Contain,
        ..Self::COVER
    };

    pub(super) fn read(instance: &mut Instance, usual: Fit) -> Result<Self, Stop> {
        Ok(Self {
            fit: instance.choice(Property::Fit, &FITS)?.unwrap_or(usual),
            across: instance.alignment(Property::Align)?.unwrap_or(0.5),
            down: instance.alignment(Property::Valign)?.unwrap_or(0.5),
            ..Self::COVER
        })
    }

    /// Where the whole picture goes, before it is turned about the middle of `within`.
    pub fn place(self, picture: Rect, within: Rect) -> Rect {
        if self.fit == Fit::Stretch && self.framing == Framing::default() {
            return within;
        }
        let Framing { zoom, focus, turn } = self.framing;
        let picture = match self.framing.is_sideways() {
            true => on_its_side(picture),
            false => picture,
        };
        // The box as the tilted picture sees it.
        let room = around(within, self.framing.tilt());
        let (width, height) = match self.fit {
            Fit::Stretch => (room.width, room.height),
            Fit::Cover | Fit::Card => {
                let scale = (room.width / picture.width).max(room.height / picture.height);
                (picture.width * scale, picture.height * scale)
            }
            Fit::Contain => {
                let tilted = around(picture, self.framing.tilt());
                let scale = (within.width / tilted.width).min(within.height / tilted.height);
                (picture.width * scale, picture.height * scale)
            }
        };
        let (width, height) = (width * zoom.unwrap_or(1.0), height * zoom.unwrap_or(1.0));
        // A large picture leaves no gap, and a small one stays inside.
        let offset = |room: f32, length: f32, share: f32, focus: Option<f32>| {
            let spare = room - length;
            focus.map_or(spare * share, |focus| {
                let wanted = room / 2.0 - focus * length;
                wanted.max(spare.min(0.0)).min(spare.max(0.0))
            })
        };
        let placed = Rect::new(
            room.x + offset(room.width, width, self.across, focus.map(|it| it.0)),
            room.y + offset(room.height, height, self.down, focus.map(|it| it.1)),
            width,
            height,
        );
        let quarters = (turn / 90.0).round() as u32;
        (0..quarters).fold(placed, |rect, _| turned_back(rect, within.center()))
    }
}

/// The box with its width and height swapped.
fn on_its_side(rect: Rect) -> Rect {
    Rect::new(rect.x, rect.y, rect.height, rect.width)
}

/// The box after a quarter turn against the clock about a point.
fn turned_back(rect: Rect, (x, y): (f32, f32)) -> Rect {
    Rect {
        x: x + (rect.y - y),
        y: y - (rect.right() - x),
        ..on_its_side(rect)
    }
}

/// The upright box that holds this one once it is tilted by so many degrees.
fn around(rect: Rect, tilt: f32) -> Rect {
    if tilt == 0.0 {
        return rect;
    }
    let (sin, cos) = geometry::sin_cos(tilt.abs());
    let width = rect.width * cos + rect.height * sin;
    let height = rect.width * sin + rect.height * cos;
    rect.inset((rect.width - width) / 2.0, (rect.height - height) / 2.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use resvg::tiny_skia::Point;

    use super::*;

    /// Whether `inner`, turned about `middle`, lies in `outer`.
    fn holds(outer: Rect, inner: Rect, turn: f32, (x, y): (f32, f32)) -> bool {
        let (across, down) = ([inner.x, inner.right()], [inner.y, inner.bottom()]);
        let mut corners = [0, 1, 2, 3].map(|at| Point::from_xy(across[at % 2], down[at / 2]));
        geometry::rotation(turn, x, y).map_points(&mut corners);
        let outer = outer.inset(-0.05, -0.05);
        corners.iter().all(|corner| {
            (outer.x..outer.right()).contains(&corner.x)
                && (outer.y..outer.bottom()).contains(&corner.y)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn cover_leaves_no_gap_and_contain_cuts_nothing_off(
            size in (100f32..900.0, 100f32..900.0),
            focus in (0f32..1.0, 0f32..1.0),
            zoom in 1f32..5.0,
            turn in 0f32..360.0,
        ) {
            let picture = Rect::new(0.0, 0.0, size.0, size.1);
            let within = Rect::new(3.0, 14.0, 56.0, 40.0);
            let framing = Framing { zoom: Some(zoom), focus: Some(focus), turn };
            let placed = Placement { framing, ..Placement::COVER }.place(picture, within);
            prop_assert!(holds(placed, within, -turn, within.center()));
            prop_assert!((placed.width / placed.height - size.0 / size.1).abs() < 1e-3);

            let framing = Framing { turn, ..Framing::default() };
            let whole = Placement { fit: Fit::Contain, framing, ..Placement::COVER };
            prop_assert!(holds(within, whole.place(picture, within), turn, within.center()));
        }
    }
}
