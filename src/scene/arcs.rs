//! Arcs in the text of an SVG path, which its reader cuts into curves.

use kurbo::{Arc, Point, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment};

/// How closely the reader follows an arc.
const TOLERANCE: f64 = 0.1;
/// Arcs with a radius of a million stay below this.
const CURVES_A_BYTE: usize = 2;

/// Whether the path has arcs so large that they would be cut into countless curves.
pub fn has_vast_arcs(path: &str) -> bool {
    let mut curves = arcs(path).flat_map(|arc| arc.append_iter(TOLERANCE));
    path.contains(['A', 'a']) && curves.nth(CURVES_A_BYTE * path.len()).is_some()
}

/// An arc grows to reach from the pen to its end, so its own numbers do not tell its size.
fn arcs(path: &str) -> impl Iterator<Item = Arc> {
    use PathSegment::*;
    let (mut pen, mut start) = (Point::ZERO, Point::ZERO);
    let segments = PathParser::from(path).map_while(Result::ok);
    segments.filter_map(move |segment| {
        let (from, origin) = (pen, if segment.is_abs() { Point::ZERO } else { pen });
        pen = match segment {
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. }
            | EllipticalArc { x, y, .. } => origin + (x, y),
            HorizontalLineTo { x, .. } => Point::new(origin.x + x, from.y),
            VerticalLineTo { y, .. } => Point::new(from.x, origin.y + y),
            ClosePath { .. } => start,
        };
        if let MoveTo { .. } = segment {
            start = pen;
        }
        let EllipticalArc {
            rx,
            ry,
            x_axis_rotation,
            large_arc,
            sweep,
            ..
        } = segment
        else {
            return None;
        };
        Arc::from_svg_arc(&SvgArc {
            from,
            to: pen,
            radii: Vec2::new(rx, ry),
            x_rotation: x_axis_rotation.to_radians(),
            large_arc,
            sweep,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_is_vast_by_its_radius_or_by_its_ends() {
        for path in [
            "M0 0A1e14 1e14 0 1 1 9 9",
            "M1e30 0A2 2 0 1 1 9 9",
            "M0 0v1e30A2 2 0 1 1 9 9",
            "M1e30 0L0 0zA2 2 0 1 1 9 9",
            "M0 0a1e30 1 0 0 1 0 1e30",
        ] {
            assert!(has_vast_arcs(path), "{path}");
        }
        for path in [
            "M0 0a1e6 1e6 0 1 1 9 9",
            "M0 0A0 0 0 1 1 9 9",
            // Almost a straight line.
            "M0 0A1e15 1e15 0 0 1 9 9",
            "M1e30 0M0 0A2 2 0 1 1 9 9",
        ] {
            assert!(!has_vast_arcs(path), "{path}");
        }
    }
}
