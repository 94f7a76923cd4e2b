//! Evens out the light: works out how bare paper would look at each place, and divides by that.

use super::plane::{Pixel, Plane, Rgb, brightness, each, paper_color, quantile, tint};

/// About how many cells the light is worked out for along the sheet's long side.
const CELLS: usize = 280;

/// How much darker than bare paper each channel of each pixel is, from 0 to 255.
pub type Ink = Plane<Pixel>;

/// How plainly a pixel's ink shows. Yellow darkens one channel only, and still counts.
#[inline]
pub fn strength([red, green, blue]: Pixel) -> u8 {
    let most = red.max(green).max(blue);
    ((u16::from(red) + u16::from(green) + u16::from(blue) + u16::from(most)) / 4) as u8
}

/// The sheet's ink, and the [`strength`] that grain and noise reach on bare paper.
pub fn ink(sheet: &Plane<Pixel>, is_seen: &Plane<bool>) -> (Ink, f32) {
    let side = sheet.long_side().div_ceil(CELLS).max(2);
    let cells = sheet.shrunk(side);
    let closed = cells.closed(2);
    let is_bare = bare_paper(&cells, &closed);
    let known = Plane::new(cells.width, cells.height, |x, y| {
        is_bare[(x, y)].then_some(closed[(x, y)])
    });
    // Its reciprocal, to save a division for each pixel.
    let gain = filled(&known).map(|light| each(|k| 255.0 / light[k].max(8.0)));

    let unit = 1.0 / side as f32;
    let ink = Plane::new(sheet.width, sheet.height, |x, y| {
        if !is_seen[(x, y)] {
            return [0; 3];
        }
        let gain = gain.blend((x as f32 + 0.5) * unit, (y as f32 + 0.5) * unit);
        let pixel = sheet[(x, y)];
        each(|k| (255.5 - f32::from(pixel[k]) * gain[k]) as u8)
    });
    let rows = (side / 2..sheet.height).step_by(side);
    let places = rows.flat_map(|y| (side / 2..sheet.width).step_by(side).map(move |x| (x, y)));
    let bare = places.filter(|&(x, y)| is_seen[(x, y)] && is_bare[(x / side, y / side)]);
    let levels: Vec<f32> = bare.map(|place| strength(ink[place]).into()).collect();
    // Ruled lines may be among the darkest quarter.
    let [middle, high] = [0.4, 0.72].map(|share| quantile(levels.iter().copied(), share));
    (ink, middle + 3.5 * (high - middle))
}

/// The cells that have nothing drawn on them.
///
/// Colouring and shadows both darken wide areas. But colouring has a colour, a grain or sharp
/// edges all round, and a shadow is grey, fades in, or comes from outside the sheet.
fn bare_paper(cells: &Plane<Rgb>, closed: &Plane<Rgb>) -> Plane<bool> {
    let paper = paper_color(closed.cells.iter().copied());
    let levels = closed.map(brightness);
    let rims = rim_levels(&levels);
    let has_lines = Plane::new(cells.width, cells.height, |x, y| {
        let (own, around) = (cells[(x, y)], closed[(x, y)]);
        (0..3).any(|k| own[k] + 3.0 < 0.88 * around[k])
    });
    let has_lines = has_lines.filtered(1, |a, b, c| a | b | c).cells;
    let shade = |at: usize| (1.0 - levels.cells[at] / brightness(paper)).max(0.0);
    let tinted = |at: usize| tint(closed.cells[at], paper) - 0.2 * shade(at);

    let mut is_bare = Plane::new(cells.width, cells.height, |x, y| {
        let at = y * cells.width + x;
        let is_enclosed = levels.cells[at] < 0.93 * rims.cells[at];
        !is_enclosed && !has_lines[at] && shade(at) < 0.68 && tinted(at) < 0.04
    });
    let mut pending: Vec<usize> = (0..has_lines.len())
        .filter(|&at| is_bare.cells[at])
        .collect();
    let mut is_reached = is_bare.cells.clone();
    // The light changes slowly, and goes on under thin strokes.
    while let Some(from) = pending.pop() {
        for at in levels.beside(from) {
            if is_reached[at] || tinted(at) > 0.13 || shade(at) > 0.75 {
                continue;
            }
            let step = (levels.cells[at] / levels.cells[from] - 1.0).abs();
            if step < 0.02 && tint(closed.cells[at], closed.cells[from]) < 0.008 {
                (is_reached[at], is_bare.cells[at]) = (true, !has_lines[at]);
                pending.push(at);
            }
        }
    }
    is_bare
}

/// For each cell, the brightest level that must be crossed on the darkest way out of the sheet.
fn rim_levels(levels: &Plane<f32>) -> Plane<f32> {
    let (width, height) = (levels.width, levels.height);
    let mut rims = Plane::new(width, height, |x, y| {
        // The outermost cells may be table, or a curled edge that catches the light.
        let is_border = x.min(y).min(width - 1 - x).min(height - 1 - y) < 3;
        if is_border { levels[(x, y)] } else { f32::MAX }
    });
    let inner = width + 1..levels.cells.len().saturating_sub(width + 1);
    for _ in 0..3 {
        for at in inner.clone().chain(inner.clone().rev()) {
            let rim = &mut rims.cells;
            let lowest = rim[at - 1]
                .min(rim[at + 1])
                .min(rim[at - width])
                .min(rim[at + width]);
            rim[at] = rim[at].min(lowest.max(levels.cells[at]));
        }
    }
    rims
}

/// Fills each gap from the known cells around it, by way of ever coarser grids.
fn filled(known: &Plane<Option<Rgb>>) -> Plane<Rgb> {
    if known.cells.len() == 1 {
        return known.map(|light| light.unwrap_or([255.0; 3]));
    }
    let coarse = Plane::new(known.width.div_ceil(2), known.height.div_ceil(2), |x, y| {
        let four = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
            .map(|(dx, dy)| known.nearest(2.0 * x as f32 + dx, 2.0 * y as f32 + dy));
        let count = four.iter().flatten().count() as f32;
        let mean = |k: usize| four.iter().flatten().map(|light| light[k]).sum::<f32>() / count;
        (count > 0.0).then(|| each(mean))
    });
    let coarse = filled(&coarse);
    Plane::new(known.width, known.height, |x, y| {
        let guess = || coarse.blend((x as f32 + 0.5) / 2.0, (y as f32 + 0.5) / 2.0);
        known[(x, y)].unwrap_or_else(guess)
    })
}
