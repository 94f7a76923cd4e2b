//! Shapes and their paints, as tiny-skia draws them.

use std::io;

use resvg::tiny_skia::{
    self, FillRule, GradientStop, LinearGradient, Pixmap, Point, RadialGradient, Shader, SpreadMode,
};

use super::State;
use super::pixels::check_reach;
use crate::export::skia_stroke;
use crate::game::Color;
use crate::scene::{Gradient, Paint, Shape};

impl State {
    fn paint(self, paint: &Paint) -> Option<tiny_skia::Paint<'static>> {
        Some(brush(match paint {
            Paint::Solid(color) => Shader::SolidColor(skia_color(*color)),
            Paint::Tint => Shader::SolidColor(skia_color(self.tint)),
            Paint::Gradient(gradient) => gradient_shader(gradient)?,
        }))
    }
}

pub fn paint_shape(shape: &Shape, state: State, canvas: &mut Pixmap) -> io::Result<()> {
    let width = shape.stroke.as_ref().map_or(0.0, |it| it.width);
    check_reach(&shape.path, width, state)?;
    if let Some(paint) = shape.fill.as_ref().and_then(|fill| state.paint(fill)) {
        let rule = if shape.even_odd {
            FillRule::EvenOdd
        } else {
            FillRule::Winding
        };
        canvas.fill_path(&shape.path, &paint, rule, state.transform, None);
    }
    if let Some(stroke) = shape.stroke.as_ref().filter(|stroke| stroke.width > 0.0)
        && let Some(paint) = state.paint(&stroke.paint)
    {
        canvas.stroke_path(
            &shape.path,
            &paint,
            &skia_stroke(stroke),
            state.transform,
            None,
        );
    }
    Ok(())
}

fn gradient_shader(gradient: &Gradient) -> Option<Shader<'static>> {
    let stops = gradient
        .stops
        .iter()
        .map(|&(offset, color)| GradientStop::new(offset, skia_color(color)))
        .collect();
    let origin = Point::zero();
    match gradient.radial {
        true => RadialGradient::new(
            origin,
            0.0,
            origin,
            1.0,
            stops,
            SpreadMode::Pad,
            gradient.transform,
        ),
        false => LinearGradient::new(
            origin,
            Point::from_xy(1.0, 0.0),
            stops,
            SpreadMode::Pad,
            gradient.transform,
        ),
    }
}

pub fn brush(shader: Shader<'_>) -> tiny_skia::Paint<'_> {
    tiny_skia::Paint {
        shader,
        anti_alias: true,
        ..Default::default()
    }
}

fn skia_color(
    Color {
        red,
        green,
        blue,
        alpha,
    }: Color,
) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}
