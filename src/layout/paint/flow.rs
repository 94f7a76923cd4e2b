//! Rows and columns: gathers their children, has them arranged, and draws them.
//!
//! The children are visited twice in the same order: once to measure them, once to draw them.

use super::Painter;
use super::arrange::{Content, Flow, Node};
use super::label::{SLACK, largest};
use super::reading::Reading;
use crate::expr::Stop;
use crate::layout::plan::{Form, Property};
use crate::scene::geometry::Rect;

/// The side of an icon that flows and has no size.
const ICON_SIZE: f32 = 5.0;

impl Painter<'_> {
    pub(super) fn flow(&mut self, reading: &mut Reading, rect: Rect) -> Result<(), Stop> {
        let mut flow = self.gather(reading, false)?;
        let (mut room, padded) = (rect, rect.inset(flow.padding.0, flow.padding.1));
        if flow.longest_label().is_some() {
            let safe = self.room_for_text(padded);
            room = rect.inset(safe.x - padded.x, safe.y - padded.y);
        }
        let least = flow.least_factor();
        let mut fits =
            |factor: f32| flow.measure(factor, room.width) && flow.height <= room.height + SLACK;
        if !fits(1.0) {
            if fits(least) {
                let factor = largest(least, 1.0, &mut fits);
                fits(factor);
            } else {
                self.overflow(
                    reading.element,
                    flow.longest_label(),
                    flow.height / room.height,
                );
            }
        }
        self.framed(reading, rect, |this, reading| {
            this.deal(reading, &mut flow, room)
        })
    }

    /// `in_row` says that some flow around needs to know how wide the text would like to be.
    fn gather(&mut self, reading: &mut Reading, in_row: bool) -> Result<Flow, Stop> {
        let is_row = matches!(reading.element.form, Form::Row);
        let mut flow = Flow {
            is_row,
            wraps: reading.flag(Property::Wrap)?,
            gap: reading.number(Property::Gap)?.unwrap_or(0.0),
            padding: (
                reading.length(Property::PaddingX)?.unwrap_or(0.0),
                reading.length(Property::PaddingY)?.unwrap_or(0.0),
            ),
            across: reading.alignment(Property::Align)?,
            down: reading.alignment(Property::Valign)?,
            ..Flow::default()
        };
        reading.flowing_children(&mut |child| {
            flow.nodes.push(self.node(child, is_row, in_row || is_row)?);
            Ok(())
        })?;
        Ok(flow)
    }

    fn node(&mut self, reading: &mut Reading, of_row: bool, in_row: bool) -> Result<Node, Stop> {
        let (mut width, mut height) = (
            reading.length(Property::Width)?,
            reading.length(Property::Height)?,
        );
        let mut grows = reading.flag(Property::Grow)?;
        let along = if of_row { &mut width } else { &mut height };
        let content = match reading.element.form {
            Form::Text => match self.label(reading)? {
                Some(label) => Content::Text {
                    unit_width: if in_row { label.unit_width() } else { 0.0 },
                    label,
                },
                None if grows || along.is_some() => Content::Other,
                None => Content::Nothing,
            },
            Form::Row | Form::Column => match self.gather(reading, in_row)? {
                flow if flow.is_empty() && !grows && along.is_none() => Content::Nothing,
                flow => Content::Flow(flow),
            },
            Form::Icon => {
                let side = width.or(height).unwrap_or(ICON_SIZE);
                (width, height) = (width.or(Some(side)), height.or(Some(side)));
                Content::Other
            }
            Form::Line | Form::Path if !of_row => {
                *along = along
                    .or(reading.length(Property::StrokeWidth)?)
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
            ..Node::default()
        })
    }

    /// Draws the children of a flow that has been measured.
    fn deal(&mut self, reading: &mut Reading, flow: &mut Flow, rect: Rect) -> Result<(), Stop> {
        flow.arrange(rect);
        // Across the flow, a child that fills the room aligns its own content as the flow would.
        let (across, down) = if flow.is_row {
            (None, flow.down)
        } else {
            (flow.across, None)
        };
        let mut nodes = flow.nodes.iter_mut();
        reading.flowing_children(&mut |child| {
            let Some(node) = nodes.next() else {
                return Ok(());
            };
            let rect = child.moved(node.rect)?;
            match &mut node.content {
                Content::Nothing => Ok(()),
                Content::Other => self.draw(child, rect),
                Content::Text { label, .. } => self.dressed(child, rect, |this, child| {
                    this.set(child, label, rect, across, down)
                }),
                Content::Flow(inner) => {
                    (inner.across, inner.down) = (inner.across.or(across), inner.down.or(down));
                    self.dressed(child, rect, |this, child| {
                        this.framed(child, rect, |this, child| this.deal(child, inner, rect))
                    })
                }
            }
        })
    }
}
