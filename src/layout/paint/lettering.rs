//! The paint of a text's letters: their colour or gradient, their outline and their shadow.

use super::Painter;
use super::fit::{Fitted, Label};
use super::instance::Instance;
use super::shape::paint;
use crate::expr::Stop;
use crate::game::{Color, Value};
use crate::layout::compile::Property;
use crate::scene::Paint;
use crate::scene::geometry::Rect;
use crate::text::{Align, Lettering};

/// The usual width of an outline, and the usual distance of a shadow, in ems.
const OUTLINE_WIDTH: f32 = 0.07;
const SHADOW_DISTANCE: f32 = 0.07;
/// The colour of a shadow that is given only a distance.
const SHADOW: Color = Color {
    alpha: 128,
    ..Color::BLACK
};

impl Painter<'_> {
    /// Draws a fitted label from its top left corner.
    pub(super) fn letter(
        &mut self,
        instance: &mut Instance,
        label: &Label,
        corner: (f32, f32),
        align: Align,
    ) -> Result<(), Stop> {
        let Fitted { size, width, .. } = label.fitted;
        let (measure, obstacles) = (label.measure(size, width), label.obstacles());
        let place = |color| {
            label
                .shaped
                .place(measure, &obstacles, corner, align, color)
        };
        if self.saves_ink {
            place(Color::BLACK)
                .in_one_color()
                .draw(&Lettering::default(), &mut self.out);
            return Ok(());
        }
        let placed = place(instance.color(Property::Color)?.unwrap_or(Color::BLACK));
        let lettering = lettering(instance, placed.bounds.unwrap_or_default(), size)?;
        if lettering.gradient.is_some() || lettering.outline.is_some() || lettering.shadow.is_some()
        {
            instance.evaluator.step(placed.silhouette_size())?;
        }
        placed.draw(&lettering, &mut self.out);
        Ok(())
    }
}

/// A gradient runs over `bounds`. A width or a distance alone brings its outline or shadow with it.
fn lettering(instance: &mut Instance, bounds: Rect, size: f32) -> Result<Lettering, Stop> {
    let (element, angle) = (
        instance.element,
        instance.number(Property::Angle)?.unwrap_or(0.0),
    );
    let gradient = match &*instance.borrowed(Property::Color)? {
        blend @ Value::Blend(_) => paint(blend, bounds, angle),
        _ => None,
    };
    let width = instance.length(Property::OutlineWidth)?;
    let outline = match element.get(Property::Outline) {
        Some(_) => paint(&instance.value(Property::Outline)?, bounds, angle),
        None => width.map(|_| Paint::Solid(Color::BLACK)),
    };
    let width = width.unwrap_or(OUTLINE_WIDTH * size);
    let (x, y) = (
        instance.number(Property::ShadowX)?,
        instance.number(Property::ShadowY)?,
    );
    let shadow = match element.get(Property::Shadow) {
        Some(_) => instance.color(Property::Shadow)?.filter(|it| it.alpha > 0),
        None => x.map(|_| SHADOW),
    };
    let usual = SHADOW_DISTANCE * size;
    Ok(Lettering {
        gradient,
        outline: outline.filter(|_| width > 0.0).map(|paint| (paint, width)),
        shadow: shadow.map(|color| (color, x.unwrap_or(usual), y.unwrap_or(usual))),
    })
}
