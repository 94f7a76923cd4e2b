//! Outlines: that of a `path` element, and the shapes that `clip` takes.

use resvg::tiny_skia::{PathBuilder, Point};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::game::schema::CLIP_SHAPES;
use crate::scene::geometry::Rect;
use crate::scene::{Path, Transform, has_vast_arcs};

const KILOMETRE: f32 = 1e6;

/// The outline of each of the [`CLIP_SHAPES`], in a box of 100 by 100.
const SHAPES: [&str; CLIP_SHAPES.len()] = [
    "M0 50 A50 50 0 0 1 100 50 A50 50 0 0 1 0 50 Z",
    "M0 100 V40 A50 40 0 0 1 100 40 V100 Z",
    "M50 0 L100 50 L50 100 L0 50 Z",
    "M50 0 L100 25 V75 L50 100 L0 75 V25 Z",
    "M0 0 H100 V45 C100 72 78 90 50 100 C22 90 0 72 0 45 Z",
    "M50 0 L66 32 L100 38 L76 64 L81 100 L50 84 L19 100 L24 64 L0 38 L34 32 Z",
    "M50 100 C20 76 0 56 0 30 C0 12 12 0 27 0 C37 0 45 6 50 16 C55 6 63 0 73 0 \
     C88 0 100 12 100 30 C100 56 80 76 50 100 Z",
];

/// The outline that a `clip` of this text gives an element with this box: a shape that fills the
/// box, or a path from its corner. Any other text only counts as `yes`. The warning has no place yet.
pub fn of_clip(typed: &str, rect: Rect) -> Result<Option<Path>, Diagnostic> {
    let (typed, corner) = (typed.trim(), Transform::from_translate(rect.x, rect.y));
    let mut shapes = CLIP_SHAPES.iter().zip(SHAPES);
    let (path, transform) = match shapes.find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        Some((_, shape)) => (
            parse(shape),
            corner.pre_scale(rect.width / 100.0, rect.height / 100.0),
        ),
        None if starts_as_path(typed) => (parse(typed), corner),
        None => return Ok(None),
    };
    let path = path.map_err(|error| Diagnostic {
        severity: Severity::Warning,
        ..error
    });
    Ok(path?.transform(transform))
}

fn starts_as_path(typed: &str) -> bool {
    let numbers = typed.strip_prefix(['M', 'm']).unwrap_or_default();
    let starts_number = |c: char| c.is_ascii_digit() || "+-.".contains(c);
    numbers.trim_start().starts_with(starts_number)
}

/// Reads a path as SVG writes it. The error has no place yet.
pub fn parse(typed: &str) -> Result<Path, Diagnostic> {
    let unreadable = || {
        Diagnostic::error(Code::WrongType, format!("{} is not a path", quoted(typed)))
            .help("move with M, draw with L or C, and close with Z: \"M0 0 L5 0 L0 5 Z\"")
    };
    let too_large = || {
        Diagnostic::error(Code::WrongType, "this path reaches more than a kilometre")
            .help("use smaller numbers: they are millimetres")
    };
    if has_vast_arcs(typed) {
        return Err(too_large());
    }
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(typed) {
        match segment.map_err(|_| unreadable())? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            SimplePathSegment::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
            } => {
                path.cubic_to(
                    x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32,
                );
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    let path = path.finish().ok_or_else(unreadable)?;
    let is_near = |it: &Point| it.x.abs().max(it.y.abs()) <= KILOMETRE;
    match path.points().iter().all(is_near) {
        true => Ok(path),
        false => Err(too_large()),
    }
}
