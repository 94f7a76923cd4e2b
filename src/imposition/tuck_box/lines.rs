//! Where a net is cut, and where it is folded.

use resvg::tiny_skia::{Path, PathBuilder, Transform};

use super::{Edge, Net, Panel, Part};
use crate::imposition::pen::Line;
use crate::scene::geometry::{Rect, length};

/// The most that the notch for a thumb reaches down the front.
const NOTCH: f32 = 6.0;

impl Edge {
    /// Its ends, clockwise around the box.
    pub(super) fn of(self, rect: Rect) -> Line {
        let Rect { x, y, .. } = rect;
        let (right, bottom) = (rect.right(), rect.bottom());
        let corners = [(x, y), (right, y), (right, bottom), (x, bottom)];
        [corners[self as usize], corners[(self as usize + 1) % 4]]
    }

    fn opposite(self) -> Self {
        [Self::Bottom, Self::Left, Self::Top, Self::Right][self as usize]
    }

    /// For a drawing along this edge: its length, and the transform from a space in which it runs
    /// along x from 0 and the box lies below it.
    fn space(self, rect: Rect) -> (f32, Transform) {
        let [(x, y), to] = self.of(rect);
        let long = length(to.0 - x, to.1 - y);
        let (cos, sin) = ((to.0 - x) / long, (to.1 - y) / long);
        (long, Transform::from_row(cos, sin, -sin, cos, x, y))
    }
}

impl Panel {
    /// The outline of a flap, from one end of its fold to the other. A wall has none.
    pub fn flap(&self) -> Option<Path> {
        let edge = self.hinge?.1.opposite();
        let (long, transform) = edge.space(self.rect);
        let reach = self.rect.width * self.rect.height / long;
        let mut path = PathBuilder::new();
        path.move_to(0.0, 0.0);
        match self.part {
            Part::Tuck => {
                // It is a little narrower than the box, with round corners, so that it slides in.
                let (ease, round) = (0.5, (reach * 0.7).min(long / 3.0));
                path.line_to(ease, reach - round);
                path.quad_to(ease, reach, ease + round, reach);
                path.line_to(long - ease - round, reach);
                path.quad_to(long - ease, reach, long - ease, reach - round);
            }
            Part::Tab | Part::DustFlap => {
                let slope = (reach * 0.3).min(long / 5.0);
                path.line_to(slope, reach);
                path.line_to(long - slope, reach);
            }
            _ => return None,
        }
        path.line_to(long, 0.0);
        path.finish()?.transform(transform)
    }
}

impl Net {
    pub fn folds(&self) -> impl Iterator<Item = Line> {
        let hinges = self.panels.iter().filter_map(|panel| panel.hinge);
        hinges.map(|(parent, edge)| edge.of(self.panels[parent].rect))
    }

    /// The pieces of the line around the net.
    pub fn cuts(&self) -> Vec<Path> {
        let mut cuts = Vec::new();
        for (index, panel) in self.panels.iter().enumerate() {
            if let Some(flap) = panel.flap() {
                cuts.push(flap);
                continue;
            }
            let is_fold = |edge: Edge| {
                panel.hinge.is_some_and(|(_, at)| at.opposite() == edge)
                    || self.panels.iter().any(|it| it.hinge == Some((index, edge)))
            };
            for edge in [Edge::Top, Edge::Right, Edge::Bottom, Edge::Left] {
                let has_notch = (panel.part, edge) == (Part::Front, Edge::Top);
                cuts.extend(straight(panel.rect, edge, has_notch).filter(|_| !is_fold(edge)));
            }
        }
        cuts
    }
}

fn straight(rect: Rect, edge: Edge, has_notch: bool) -> Option<Path> {
    let (long, transform) = edge.space(rect);
    let mut path = PathBuilder::new();
    path.move_to(0.0, 0.0);
    if has_notch {
        let deep = NOTCH.min(rect.width.min(rect.height) / 10.0);
        let (left, right) = (long / 2.0 - 1.5 * deep, long / 2.0 + 1.5 * deep);
        let (inward, down) = (0.4 * deep, deep * 4.0 / 3.0);
        path.line_to(left, 0.0);
        path.cubic_to(left + inward, down, right - inward, down, right, 0.0);
    }
    path.line_to(long, 0.0);
    path.finish()?.transform(transform)
}
