//! The arithmetic of rows and columns.

use std::ops::Range;

use super::fit::{Label, SLACK, Surroundings};
use crate::scene::geometry::Rect;

/// How often a flow is measured again because its text flows round things, and so has moved.
const ROUNDS: usize = 3;

#[derive(Default)]
pub struct Flow {
    pub is_row: bool,
    pub wraps: bool,
    pub gap: f32,
    /// Across and down.
    pub padding: (f32, f32),
    /// The share of the spare room that lies left of the children, and above them.
    pub across: Option<f32>,
    pub down: Option<f32>,
    pub nodes: Vec<Node>,
    /// What `measure` found: the height that it needs, and a row's nodes line by line.
    pub height: f32,
    pub lines: Vec<Range<usize>>,
}

/// One child of a flow.
#[derive(Default)]
pub struct Node {
    pub content: Content,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub grows: bool,
    /// It is a picture, or a group that may hold one.
    pub is_picture: bool,
    /// `measure` sets its width and the height that it needs; `arrange` makes it the node's box.
    pub rect: Rect,
}

#[derive(Default)]
pub enum Content {
    /// An empty text or flow, which takes no room and no gap.
    #[default]
    Nothing,
    Text {
        label: Box<Label>,
        unit_width: f32,
    },
    Flow(Flow),
    /// Something that can be drawn at any size.
    Other,
}

impl Node {
    fn is_there(&self) -> bool {
        !matches!(self.content, Content::Nothing)
    }

    /// Whether its width comes from its text, and so can be less.
    fn can_shrink(&self) -> bool {
        (self.width.is_none() || self.grows)
            && matches!(self.content, Content::Text { .. } | Content::Flow(_))
    }

    /// How wide it would like to be.
    fn preferred_width(&self, factor: f32) -> f32 {
        let own = match &self.content {
            _ if !self.can_shrink() => 0.0,
            Content::Text { label, unit_width } => unit_width * label.size_at(factor),
            Content::Flow(flow) => {
                let widths = flow
                    .nodes
                    .iter()
                    .filter(|node| node.is_there())
                    .map(|node| node.preferred_width(factor));
                let along = |a: f32, b: f32| a + flow.gap + b;
                let preferred_width = if flow.is_row {
                    widths.reduce(along)
                } else {
                    widths.reduce(f32::max)
                };
                preferred_width.unwrap_or(0.0) + 2.0 * flow.padding.0
            }
            _ => 0.0,
        };
        own.max(self.width.unwrap_or(0.0))
    }

    /// Finds the height that it needs at its width, and says whether its content fits.
    fn measure(&mut self, factor: f32, in_column: bool) -> bool {
        let most = self
            .height
            .filter(|_| !(self.grows && in_column))
            .unwrap_or(f32::INFINITY);
        let (needed, fits) = match &mut self.content {
            Content::Text { label, .. } => {
                label.fit(factor, self.rect.width, most);
                (label.fitted.extent.height, label.fitted.fits)
            }
            Content::Flow(flow) => {
                let fits = flow.measure(factor, self.rect.width);
                (flow.height, fits && flow.height <= most + SLACK)
            }
            Content::Nothing | Content::Other => (0.0, true),
        };
        self.rect.height = needed.max(self.height.unwrap_or(0.0)).min(most);
        fits
    }
}

impl Flow {
    pub fn is_empty(&self) -> bool {
        !self.nodes.iter().any(Node::is_there)
    }

    pub fn longest_label(&self) -> Option<&Label> {
        let labels = self.nodes.iter().filter_map(|node| match &node.content {
            Content::Text { label, .. } => Some(&**label),
            Content::Flow(flow) => flow.longest_label(),
            _ => None,
        });
        labels.max_by_key(|label| (!label.fitted.fits, label.length()))
    }

    /// The factor at which all its text is as small as it may be.
    pub fn least_factor(&self) -> f32 {
        let factors = self.nodes.iter().map(|node| match &node.content {
            Content::Text { label, .. } => label.smallest / label.size,
            Content::Flow(flow) => flow.least_factor(),
            _ => 1.0,
        });
        factors.fold(1.0, f32::min)
    }

    /// The factor at which all its text is as large as it may be.
    pub fn most_factor(&self) -> f32 {
        let factors = self.nodes.iter().map(|node| match &node.content {
            Content::Text { label, .. } => label.largest / label.size,
            Content::Flow(flow) => flow.most_factor(),
            _ => 1.0,
        });
        factors.fold(1.0, f32::max)
    }

    /// Whether a picture in it takes the height that is left.
    pub fn has_growing_picture(&self) -> bool {
        self.nodes.iter().any(|node| match &node.content {
            Content::Flow(flow) => flow.has_growing_picture(),
            _ => node.is_picture && node.grows && !self.is_row,
        })
    }

    /// Across the flow, a child that fills the room aligns its own content as the flow would.
    pub fn inherited(&self) -> (Option<f32>, Option<f32>) {
        if self.is_row {
            (None, self.down)
        } else {
            (self.across, None)
        }
    }

    /// Whether some text in it flows round things.
    pub fn avoids(&self) -> bool {
        self.nodes.iter().any(|node| match &node.content {
            Content::Text { label, .. } => label.surroundings.is_some(),
            Content::Flow(flow) => flow.avoids(),
            _ => false,
        })
    }

    pub fn each_surroundings(&mut self, change: &mut impl FnMut(&mut Surroundings)) {
        for node in &mut self.nodes {
            match &mut node.content {
                Content::Text { label, .. } => label.surroundings.iter_mut().for_each(&mut *change),
                Content::Flow(flow) => flow.each_surroundings(change),
                _ => {}
            }
        }
    }

    /// As [`Self::measure`], for a flow in this box. The height of a text that flows round things
    /// depends on its place, and its place on the heights, so the two are worked out in turn.
    pub fn measure_in(&mut self, factor: f32, room: Rect) -> bool {
        let mut rounds = 0;
        self.each_surroundings(&mut |around| {
            (around.area, around.least_lines) = (None, 0);
            if !around.obstacles.is_empty() {
                rounds = ROUNDS;
            }
        });
        let mut fits = self.measure(factor, room.width);
        for _ in 0..rounds {
            self.locate_texts(room);
            fits = self.measure(factor, room.width);
        }
        fits
    }

    /// Tells each text its box. None gives up lines again, or it might move back and forth.
    fn locate_texts(&mut self, rect: Rect) {
        self.arrange(rect);
        let (across, down) = self.inherited();
        for node in &mut self.nodes {
            match &mut node.content {
                Content::Text { label, .. } => {
                    if let Some(around) = &mut label.surroundings {
                        (around.area, around.down) = (Some(node.rect), around.down.or(down));
                        around.least_lines = label.fitted.extent.lines;
                    }
                }
                Content::Flow(inner) => {
                    (inner.across, inner.down) = (inner.across.or(across), inner.down.or(down));
                    inner.locate_texts(node.rect);
                }
                _ => {}
            }
        }
    }

    /// Finds its height at this width with its text scaled by `factor`, and says whether all fits across.
    fn measure(&mut self, factor: f32, width: f32) -> bool {
        let room = (width - 2.0 * self.padding.0).max(0.0);
        let mut fits = true;
        if self.is_row {
            self.nodes
                .iter_mut()
                .for_each(|node| node.rect.width = node.preferred_width(factor));
            self.break_lines(room);
            for line in &self.lines {
                fits &= share_width(
                    self.nodes.get_mut(line.clone()).unwrap_or_default(),
                    room,
                    self.gap,
                );
            }
        } else {
            self.nodes
                .iter_mut()
                .for_each(|node| node.rect.width = node.width.unwrap_or(room));
        }
        for node in &mut self.nodes {
            fits &= node.measure(factor, !self.is_row);
        }
        let heights = match self.is_row {
            true => self
                .lines
                .iter()
                .map(|line| self.line_height(line))
                .reduce(|a, b| a + self.gap + b)
                .unwrap_or(0.0),
            false => extent(&self.nodes, self.gap, |node| node.rect.height),
        };
        self.height = heights + 2.0 * self.padding.1;
        fits
    }

    /// Gives each node its box.
    pub fn arrange(&mut self, rect: Rect) {
        let room = rect.inset(self.padding.0, self.padding.1);
        let (across, down) = (self.across.unwrap_or(0.0), self.down.unwrap_or(0.0));
        let spare = (rect.height - self.height).max(0.0);
        if !self.is_row {
            let growers = self
                .nodes
                .iter()
                .filter(|node| node.grows && node.is_there())
                .count() as f32;
            let mut y = room.y + if growers > 0.0 { 0.0 } else { spare * down };
            for node in self.nodes.iter_mut().filter(|node| node.is_there()) {
                node.rect.height += if node.grows { spare / growers } else { 0.0 };
                (node.rect.x, node.rect.y) = (room.x + (room.width - node.rect.width) * across, y);
                y += node.rect.height + self.gap;
            }
            return;
        }
        // A lone line has the whole height; several keep their own.
        let lone = self.lines.len() == 1;
        let mut y = room.y + if lone { 0.0 } else { spare * down };
        for line in &self.lines {
            let height = self.line_height(line) + if lone { spare } else { 0.0 };
            let nodes = self.nodes.get_mut(line.clone()).unwrap_or_default();
            let mut x =
                room.x + (room.width - extent(nodes, self.gap, |node| node.rect.width)) * across;
            for node in nodes.iter_mut().filter(|node| node.is_there()) {
                node.rect.height = node.height.unwrap_or(height);
                (node.rect.x, node.rect.y) = (x, y + (height - node.rect.height) * down);
                x += node.rect.width + self.gap;
            }
            y += height + self.gap;
        }
    }

    fn break_lines(&mut self, room: f32) {
        self.lines.clear();
        let (mut start, mut used) = (0, -self.gap);
        for (index, node) in self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.is_there() && self.wraps)
        {
            if used > 0.0 && used + self.gap + node.rect.width > room + SLACK {
                self.lines.push(start..index);
                (start, used) = (index, -self.gap);
            }
            used += self.gap + node.rect.width;
        }
        self.lines.push(start..self.nodes.len());
    }

    fn line_height(&self, line: &Range<usize>) -> f32 {
        self.nodes
            .get(line.clone())
            .unwrap_or_default()
            .iter()
            .map(|node| node.rect.height)
            .fold(0.0, f32::max)
    }
}

/// The length of nodes laid end to end.
fn extent(nodes: &[Node], gap: f32, length: impl Fn(&Node) -> f32) -> f32 {
    nodes
        .iter()
        .filter(|node| node.is_there())
        .map(length)
        .reduce(|a, b| a + gap + b)
        .unwrap_or(0.0)
}

/// Changes the widths that a line's nodes wish for so that they fill `room`, and says whether they
/// fit. Spare room goes to the narrowest that grow; missing room is taken from the widest that yield.
fn share_width(nodes: &mut [Node], room: f32, gap: f32) -> bool {
    let spare = room - extent(nodes, gap, |node| node.rect.width);
    let mut flexible: Vec<&mut Node> = nodes
        .iter_mut()
        .filter(|node| {
            node.is_there()
                && if spare >= 0.0 {
                    node.grows
                } else {
                    node.can_shrink()
                }
        })
        .collect();
    flexible.sort_by(|a, b| a.rect.width.total_cmp(&b.rect.width));
    if spare >= 0.0 {
        flexible.reverse();
    }
    let mut left = spare + flexible.iter().map(|node| node.rect.width).sum::<f32>();
    let count = flexible.len();
    for (index, node) in flexible.into_iter().enumerate() {
        let even = (left / (count - index) as f32).max(node.width.unwrap_or(0.0));
        node.rect.width = if spare >= 0.0 {
            node.rect.width.max(even)
        } else {
            node.rect.width.min(even)
        };
        left -= node.rect.width;
    }
    left >= -5.0 * SLACK
}
