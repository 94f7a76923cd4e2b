//! The net of a tuck box: its panels as they lie on the paper, printed side up.
//!
//! ```text
//!  tuck
//!  lid    dust         dust
//!  back   side  front  side  tab
//!         dust  bottom dust
//!               tab
//! ```
//!
//! A box that is too large for the paper is parted between the first side and the front, and that
//! side gets a tab of its own.

mod lines;
#[cfg(test)]
mod tests;

use super::grid::SLACK;
use super::{PAPERS, Setup};
use crate::diagnostic::words::listed;
use crate::diagnostic::{Code, Diagnostic};
use crate::scene::Transform;
use crate::scene::geometry::{Rect, Size};

/// How far the box's colour reaches past its cut.
pub const BOX_BLEED: f32 = 1.0;
/// The most that each sort of flap reaches out.
const TUCK: f32 = 15.0;
const TAB: f32 = 10.0;
const DUST_FLAP: f32 = 14.0;

/// The room inside a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inside {
    pub width: f32,
    pub height: f32,
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Front,
    Back,
    Side,
    Lid,
    Bottom,
    /// The lid's tongue, which slides in behind the front.
    Tuck,
    /// It folds in under the lid or the bottom.
    DustFlap,
    /// It is glued to the inside of a wall.
    Tab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Top,
    Right,
    Bottom,
    Left,
}

#[derive(Clone, Copy, Debug)]
pub struct Panel {
    pub part: Part,
    pub rect: Rect,
    /// The index of the panel that it hangs from, and at which of that panel's edges.
    hinge: Option<(usize, Edge)>,
}

/// One piece of paper. The first panel hangs from no other.
#[derive(Clone, Debug, Default)]
pub struct Net {
    pub panels: Vec<Panel>,
}

/// A net, and where it is printed.
#[derive(Clone, Debug)]
pub struct NetPage {
    pub net: Net,
    pub page: Size,
    /// From the net to the page.
    pub transform: Transform,
    /// What the net covers on the page, with its bleed.
    pub covered: Rect,
}

/// The box in one piece if that fits the paper, and else in two. The error has no place yet.
pub fn tuck_box(inside: Inside, setup: &Setup) -> Result<Vec<NetPage>, Diagnostic> {
    pages(inside, setup).ok_or_else(|| too_large(inside, setup))
}

fn pages(inside: Inside, setup: &Setup) -> Option<Vec<NetPage>> {
    let placed = |nets: Vec<Net>| nets.into_iter().map(|net| net.on_page(setup)).collect();
    [false, true]
        .into_iter()
        .find_map(|is_parted| placed(nets(inside, is_parted)))
}

fn nets(inside: Inside, is_parted: bool) -> Vec<Net> {
    let Inside {
        width,
        height,
        depth,
    } = inside;
    let (wall, tab) = (Rect::new(0.0, 0.0, width, height), TAB.min(width / 2.0));
    let add_side = |net: &mut Net, wall: usize| {
        let side = net.add(Part::Side, wall, Edge::Right, depth);
        for edge in [Edge::Top, Edge::Bottom] {
            net.add(
                Part::DustFlap,
                side,
                edge,
                DUST_FLAP.min(width * 0.4).min(depth * 1.2),
            );
        }
        side
    };
    let (mut nets, mut net) = (Vec::new(), Net::new(Part::Back, wall));
    let lid = net.add(Part::Lid, 0, Edge::Top, depth);
    net.add(Part::Tuck, lid, Edge::Top, TUCK.min(height / 2.0));
    let side = add_side(&mut net, 0);
    let front = if is_parted {
        net.add(Part::Tab, side, Edge::Right, tab);
        nets.push(std::mem::replace(&mut net, Net::new(Part::Front, wall)));
        0
    } else {
        net.add(Part::Front, side, Edge::Right, width)
    };
    let bottom = net.add(Part::Bottom, front, Edge::Bottom, depth);
    net.add(Part::Tab, bottom, Edge::Bottom, TAB.min(height / 2.0));
    let side = add_side(&mut net, front);
    net.add(Part::Tab, side, Edge::Right, tab);
    nets.push(net);
    nets
}

impl Net {
    fn new(part: Part, rect: Rect) -> Self {
        let hinge = None;
        Self {
            panels: vec![Panel { part, rect, hinge }],
        }
    }

    /// Hangs a panel from the whole of an edge of another, and gives its index.
    fn add(&mut self, part: Part, parent: usize, edge: Edge, reach: f32) -> usize {
        let from = self.panels[parent].rect;
        let rect = match edge {
            Edge::Top => Rect::new(from.x, from.y - reach, from.width, reach),
            Edge::Right => Rect::new(from.right(), from.y, reach, from.height),
            Edge::Bottom => Rect::new(from.x, from.bottom(), from.width, reach),
            Edge::Left => Rect::new(from.x - reach, from.y, reach, from.height),
        };
        let hinge = Some((parent, edge));
        self.panels.push(Panel { part, rect, hinge });
        self.panels.len() - 1
    }

    /// All that it covers, with its bleed.
    fn bounds(&self) -> Rect {
        let all = self.panels.iter().map(|panel| panel.rect);
        let all = all.reduce(Rect::union).unwrap_or_default();
        all.inset(-BOX_BLEED, -BOX_BLEED)
    }

    /// In the middle of the paper, which is turned if need be.
    fn on_page(self, setup: &Setup) -> Option<NetPage> {
        let (own, (across, down)) = (self.bounds(), setup.scale);
        let (width, height) = (own.width * across, own.height * down);
        let rim = 2.0 * setup.margin - SLACK;
        let holds = |page: &Size| width + rim <= page.width && height + rim <= page.height;
        let page = [setup.paper, setup.paper.turned()]
            .into_iter()
            .find(holds)?;
        let (x, y) = ((page.width - width) / 2.0, (page.height - height) / 2.0);
        let transform = Transform::from_row(across, 0.0, 0.0, down, x, y);
        Some(NetPage {
            net: self,
            page,
            transform: transform.pre_translate(-own.x, -own.y),
            covered: Rect::new(x, y, width, height),
        })
    }
}

fn too_large(inside: Inside, setup: &Setup) -> Diagnostic {
    let [width, height, depth] = [inside.width, inside.height, inside.depth].map(f32::ceil);
    let message = format!(
        "a box of {width} × {height} × {depth} mm does not fit the paper, even in two pieces"
    );
    let mut papers = PAPERS.into_iter();
    let paper = papers.find(|&(_, paper)| pages(inside, &Setup { paper, ..*setup }).is_some());
    let holds_one_card = pages(
        Inside {
            depth: 10.0,
            ..inside
        },
        setup,
    )
    .is_some();
    Diagnostic::error(Code::NoFit, message).worded_help(|wording| {
        let [deck, copies, tuck_box] = ["deck", "copies", "box"].map(|key| wording.name(key));
        let ways = [
            paper.map(|(name, _)| format!("try {}", wording.set("paper", name))),
            holds_one_card.then(|| format!("box fewer cards with {deck} or {copies}")),
            Some(format!("leave out {tuck_box}")),
        ];
        listed(ways.into_iter().flatten(), "or")
    })
}
