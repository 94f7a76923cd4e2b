//! Cuts an element's content to its box, or to the shape that its `clip` gives.

use resvg::tiny_skia::PathBuilder;

use super::Painter;
use super::instance::Instance;
use crate::expr::Stop;
use crate::game::Value;
use crate::layout::compile::Property;
use crate::layout::outline;
use crate::scene::geometry::Rect;
use crate::scene::{Group, Item, Path};

impl Painter<'_> {
    /// Cuts the items from `start` on, unless the element says `clip: no`.
    pub(super) fn clip(
        &mut self,
        start: usize,
        instance: &mut Instance,
        rect: Rect,
    ) -> Result<(), Stop> {
        if matches!(*instance.borrowed(Property::Clip)?, Value::Flag(false)) {
            return Ok(());
        }
        let clip = match self.clip_outline(instance, rect)? {
            Some(outline) => self.with_bleed(outline),
            None => self
                .bled(rect)
                .rounded(instance.length(Property::Radius)?.unwrap_or(0.0)),
        };
        let items = self.out.split_off(start);
        if clip.is_some() && !items.is_empty() {
            self.out.push(Item::Group(Group {
                clip,
                ..Group::new(items)
            }));
        }
        Ok(())
    }

    /// The outline that an element has in place of its box, if its `clip` gives one.
    pub(super) fn clip_outline(
        &mut self,
        instance: &mut Instance,
        rect: Rect,
    ) -> Result<Option<Path>, Stop> {
        let value = instance.borrowed(Property::Clip)?;
        let Value::Text(typed) = &*value else {
            return Ok(None);
        };
        instance.evaluator.step(typed.len() / 4)?;
        Ok(outline::of_clip(typed, rect).unwrap_or_else(|diagnostic| {
            self.report(Some(diagnostic.at(instance.element.span)));
            None
        }))
    }

    fn with_bleed(&self, outline: Path) -> Option<Path> {
        let mut whole = PathBuilder::new();
        whole.push_path(&outline);
        if let Some(strips) = self.bleed_strips(&outline) {
            // Twice, so that an outline that winds the other way leaves no gap where they overlap.
            whole.push_path(&strips);
            whole.push_path(&strips);
        }
        whole.finish()
    }
}
