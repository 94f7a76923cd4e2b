//! Writes some glyphs of a variable font, at one weight, as a plain TrueType font.
//!
//! PDF has no variable fonts. The subsetter can do this too, but only with a second copy of the
//! font libraries, which would make every build much slower.

use kurbo::{CubicBez, Point};
use resvg::tiny_skia::{self, Path, PathSegment};

use crate::scene::{Font, glyphs};

/// Units in an em. Outlines come in thousandths of one.
const UNITS: f64 = 2000.0;
/// How many units a curve may be off when it is turned into quadratic ones.
const TOLERANCE: f64 = 0.5;
/// Coordinates stay within this, so that the step from any point to any other fits in 16 bits.
const FAR: f64 = 16_000.0;

/// A point of a contour, and whether it lies on the curve.
type Dot = ([i16; 2], bool);

/// A font whose glyphs are these, in this order.
pub fn truetype(font: &Font, ids: impl Iterator<Item = u16>) -> Vec<u8> {
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0; 4], Vec::new());
    let (mut count, mut most_points, mut most_contours) = (0, 0, 0);
    let (mut whole, mut widest) = ([0; 4], 0);
    for id in ids {
        let contours = glyphs::outline(font, id).map(|path| contours(&path));
        let contours = contours.filter(|all| all.iter().map(Vec::len).sum::<usize>() < 0x7fff);
        let contours = contours.unwrap_or_default();
        let dots = contours.concat();
        let bounds = dots.iter().map(|&([x, y], _)| [x, y, x, y]).reduce(union);
        if let Some(bounds) = bounds {
            write_glyph(&contours, &dots, bounds, &mut glyf);
            whole = union(whole, bounds);
        }
        let advance = font
            .advance(id.into())
            .saturating_mul((UNITS / 1000.0) as i16)
            .max(0);
        hmtx.extend(words(&[advance, bounds.unwrap_or_default()[0]]));
        loca.extend((glyf.len() as u32).to_be_bytes());
        count += 1_usize;
        widest = widest.max(advance);
        most_points = most_points.max(dots.len() as i16);
        most_contours = most_contours.max(contours.len() as i16);
    }
    let ([left, bottom, right, top], count) = (whole, count as i16);
    // Each starts with its version. The `head` has the format's magic number, and long offsets.
    #[rustfmt::skip]
    let [head, hhea, maxp, post] = [
        &[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, UNITS as i16, 0, 0, 0, 0, 0, 0, 0, 0, left, bottom, right, top, 0, 8, 2, 1, 0][..],
        &[1, 0, top, bottom, 0, widest, left, 0, right, 1, 0, 0, 0, 0, 0, 0, 0, count],
        &[1, 0, count, most_points, most_contours, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0],
        &[3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ].map(words);
    let mut tables = vec![
        (b"glyf", &glyf[..]),
        (b"head", &head),
        (b"hhea", &hhea),
        (b"hmtx", &hmtx),
        (b"loca", &loca),
        (b"maxp", &maxp),
        (b"post", &post),
    ];
    // The names hold the font's copyright notice.
    let face = skrifa::FontRef::from_index(&font.data, font.index).ok();
    let names = face.and_then(|face| face.table_data(skrifa::Tag::new(b"name")));
    tables.extend(names.map(|names| (b"name", names.as_bytes())));
    tables.sort();
    file(&tables)
}

fn words(numbers: &[i16]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_be_bytes())
        .collect()
}

fn union(a: [i16; 4], b: [i16; 4]) -> [i16; 4] {
    [
        a[0].min(b[0]),
        a[1].min(b[1]),
        a[2].max(b[2]),
        a[3].max(b[3]),
    ]
}

/// An outline as TrueType has it: in font units, with y upward, and with quadratic curves only.
fn contours(path: &Path) -> Vec<Vec<Dot>> {
    let scaled = |length: f32| (f64::from(length) * UNITS / 1000.0).clamp(-FAR, FAR);
    let units = |point: tiny_skia::Point| Point::new(scaled(point.x), scaled(-point.y));
    let mut contours: Vec<Vec<(Point, bool)>> = Vec::new();
    for segment in path.segments() {
        match (segment, contours.last_mut()) {
            (PathSegment::MoveTo(to), _) => contours.push(vec![(units(to), true)]),
            (PathSegment::LineTo(to), Some(dots)) => dots.push((units(to), true)),
            (PathSegment::QuadTo(handle, to), Some(dots)) => {
                dots.extend([(units(handle), false), (units(to), true)]);
            }
            (PathSegment::CubicTo(first, second, to), Some(dots)) => {
                let from = dots.last().map_or(Point::ZERO, |dot| dot.0);
                let curve = CubicBez::new(from, units(first), units(second), units(to));
                let pieces = curve.to_quads(TOLERANCE);
                dots.extend(pieces.flat_map(|(.., piece)| [(piece.p1, false), (piece.p2, true)]));
            }
            _ => {}
        }
    }
    let whole = |length: f64| length.clamp(-FAR, FAR).round() as i16;
    let dot = |(point, on): (Point, bool)| ([whole(point.x), whole(point.y)], on);
    let contours = contours.into_iter();
    contours
        .map(|dots| dots.into_iter().map(dot).collect())
        .collect()
}

fn write_glyph(contours: &[Vec<Dot>], dots: &[Dot], bounds: [i16; 4], out: &mut Vec<u8>) {
    let mut numbers = vec![contours.len() as i16];
    numbers.extend(bounds);
    numbers.extend(contours.iter().scan(-1, |end, contour| {
        *end += contour.len() as i16;
        Some(*end)
    }));
    // The length of its hinting instructions.
    numbers.push(0);
    out.extend(words(&numbers));
    out.extend(dots.iter().map(|&(_, on_curve)| u8::from(on_curve)));
    for axis in 0..2 {
        let mut last = 0;
        for (point, _) in dots {
            out.extend((point[axis] - std::mem::replace(&mut last, point[axis])).to_be_bytes());
        }
    }
    out.resize(out.len().next_multiple_of(4), 0);
}

/// The tables, which must be sorted, behind their directory.
fn file(tables: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let (count, levels) = (tables.len() as i16, tables.len().ilog2() as i16);
    let searched = 16 << levels;
    let mut file = words(&[1, 0, count, searched, levels, 16 * count - searched]);
    let mut body = Vec::new();
    for &(tag, table) in tables {
        let start = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let longs = body[start..].as_chunks::<4>().0.iter();
        let checksum = longs.fold(0_u32, |sum, long| {
            sum.wrapping_add(u32::from_be_bytes(*long))
        });
        let offset = 12 + 16 * tables.len() + start;
        file.extend(tag);
        file.extend(
            [checksum, offset as u32, table.len() as u32]
                .map(u32::to_be_bytes)
                .concat(),
        );
    }
    file.extend(body);
    file
}
