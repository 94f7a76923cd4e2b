//! The outline of a `path` element.

use resvg::tiny_skia::PathBuilder;
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::scene::Path;

/// Reads a path as SVG writes it. The error has no place yet.
pub fn parse(typed: &str) -> Result<Path, Diagnostic> {
    let unreadable = || {
        Diagnostic::error(Code::WrongType, format!("{} is not a path", quoted(typed)))
            .help("move with M, draw with L or C, and close with Z: \"M0 0 L5 0 L0 5 Z\"")
    };
    // An arc with a vast radius would be cut into countless curves.
    let vast = |segment: Result<PathSegment, _>| match segment {
        Ok(PathSegment::EllipticalArc { rx, ry, x, y, .. }) => {
            [rx, ry, x, y].iter().any(|n| n.abs() > 1e6) || rx.min(ry) < 1e-3
        }
        _ => false,
    };
    if PathParser::from(typed).any(vast) {
        return Err(unreadable());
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
    path.finish().ok_or_else(unreadable)
}
