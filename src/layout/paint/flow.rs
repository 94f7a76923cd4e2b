//! Rows and columns: gathers their children, has them arranged, and draws them.
//!
//! The children are visited twice in the same order: once to measure them, once to draw them.

use super::Painter;
use super::arrange::{Content, Flow, Node};
use super::fit::{SLACK, largest};
use super::instance::Instance;
use crate::expr::Stop;
use crate::layout::compile::{ElementKind, Property};
use crate::scene::geometry::Rect;

/// The side of an icon that flows and has no size.
const ICON_SIZE: f32 = 5.0;

impl Painter<'_> {
    pub(super) fn flow(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let mut flow = self.gather(instance, false)?;
        let (mut room, padded) = (rect, rect.inset(flow.padding.0, flow.padding.1));
        if flow.longest_label().is_some() {
            let safe = self.room_for_text(padded);
            room = rect.inset(safe.x - padded.x, safe.y - padded.y);
        }
        if !flow.avoids() {
            return self.fit_and_draw(instance, flow, rect, room);
        }
        self.avoiding(room, |this, obstacles| {
            flow.each_surroundings(&mut |around| around.obstacles.clone_from(&obstacles));
            this.fit_and_draw(instance, flow, rect, room)
        })
    }

    fn fit_and_draw(
        &mut self,
        instance: &mut Instance,
        mut flow: Flow,
        rect: Rect,
        room: Rect,
    ) -> Result<(), Stop> {
        let least = flow.least_factor();
        let mut fits =
            |factor: f32| flow.measure_in(factor, room) && flow.height <= room.height + SLACK;
        if !fits(1.0) {
            if fits(least) {
                let factor = largest(least, 1.0, &mut fits);
                fits(factor);
            } else {
                self.overflow(
                    instance.element,
                    flow.longest_label(),
                    flow.height / room.height,
                );
            }
        } else {
            grow_text(&mut flow, room);
        }
        self.framed(instance, rect, |this, instance| {
            this.draw_children(instance, &mut flow, room)
        })
    }

    /// `in_row` says that some flow around needs to know how wide the text would like to be.
    fn gather(&mut self, instance: &mut Instance, in_row: bool) -> Result<Flow, Stop> {
        let is_row = matches!(instance.element.kind, ElementKind::Row);
        let mut flow = Flow {
            is_row,
            wraps: instance.flag(Property::Wrap)?,
            gap: instance.number(Property::Gap)?.unwrap_or(0.0),
            padding: (
                instance.length(Property::PaddingX)?.unwrap_or(0.0),
                instance.length(Property::PaddingY)?.unwrap_or(0.0),
            ),
            across: instance.alignment(Property::Align)?,
            down: instance.alignment(Property::Valign)?,
            ..Flow::default()
        };
        instance.flowing_children(&mut |child| {
            flow.nodes.push(self.node(child, is_row, in_row || is_row)?);
            Ok(())
        })?;
        Ok(flow)
    }

    fn node(&mut self, instance: &mut Instance, of_row: bool, in_row: bool) -> Result<Node, Stop> {
        let (mut width, mut height) = (
            instance.length(Property::Width)?,
            instance.length(Property::Height)?,
        );
        let mut grows = instance.flag(Property::Grow)?;
        let along = if of_row { &mut width } else { &mut height };
        let content = match instance.element.kind {
            ElementKind::Text => match self.label(instance)? {
                Some(label) => Content::Text {
                    unit_width: if in_row { label.unit_width() } else { 0.0 },
                    label: Box::new(label),
                },
                None if grows || along.is_some() => Content::Other,
                None => Content::Nothing,
            },
            ElementKind::Row | ElementKind::Column => match self.gather(instance, in_row)? {
                flow if flow.is_empty() && !grows && along.is_none() => Content::Nothing,
                flow => Content::Flow(flow),
            },
            ElementKind::Icon => {
                let side = width.or(height).unwrap_or(ICON_SIZE);
                (width, height) = (width.or(Some(side)), height.or(Some(side)));
                Content::Other
            }
            ElementKind::Line | ElementKind::Path if !of_row => {
                *along = along
                    .or(instance.length(Property::StrokeWidth)?)
                    .or(Some(0.25));
                Content::Other
            }
            _ => {
                grows |= along.is_none();
                Content::Other
            }
        };
        Ok(Node {
            content,
            width,
            height,
            grows,
            is_picture: matches!(
                instance.element.kind,
                ElementKind::Image | ElementKind::Group
            ),
            ..Node::default()
        })
    }

    /// Draws the children of a flow that has been measured.
    fn draw_children(
        &mut self,
        instance: &mut Instance,
        flow: &mut Flow,
        rect: Rect,
    ) -> Result<(), Stop> {
        flow.arrange(rect);
        let (across, down) = flow.inherited();
        let mut nodes = flow.nodes.iter_mut();
        instance.flowing_children(&mut |child| {
            let Some(node) = nodes.next() else {
                return Ok(());
            };
            let rect = child.moved(node.rect)?;
            self.note_flow(true);
            match &mut node.content {
                Content::Nothing => Ok(()),
                Content::Other => self.draw(child, rect),
                Content::Text { label, .. } => self.with_effects(child, rect, |this, child| {
                    this.set(child, label, rect, across, down)
                }),
                Content::Flow(inner) => {
                    (inner.across, inner.down) = (inner.across.or(across), inner.down.or(down));
                    self.with_effects(child, rect, |this, child| {
                        this.framed(child, rect, |this, child| {
                            this.draw_children(child, inner, rect)
                        })
                    })
                }
            }
        })
    }
}

/// Lets the text of a flow that fits grow as far as it may. A picture keeps half of the spare room.
fn grow_text(flow: &mut Flow, room: Rect) {
    let most = flow.most_factor();
    if most <= 1.0 {
        return;
    }
    let height = match flow.has_growing_picture() {
        true => f32::midpoint(flow.height, room.height),
        false => room.height,
    };
    let mut fits = |factor: f32| flow.measure_in(factor, room) && flow.height <= height + SLACK;
    if !fits(most) {
        let factor = largest(1.0, most, &mut fits);
        fits(factor);
    }
}
