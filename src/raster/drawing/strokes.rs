//! Tells strokes from specks and from slivers of table, and gives them their strength on paper.

use std::ops::Range;

use super::light::{Ink, strength};
use super::plane::{Pixel, Plane, each, quantile, ramp};
use crate::raster::PALE_INK;

/// Ink that is fainter than this is paper, however clean the photo.
const FAINTEST: f32 = 11.0;
/// The share of the sheet's long side that a sliver of table may reach into it.
const RIM: f32 = 0.035;
/// The white border around the drawing, as a share of its long side.
const BORDER: f32 = 0.04;

/// The strength up to which a pixel is bare paper.
pub fn threshold(noise: f32) -> u8 {
    noise.clamp(FAINTEST, 40.0) as u8
}

/// Clears what comes in from the sheet's border and soon ends: the table, where the paper's edge is
/// not straight, and that edge's shadow. A stroke that runs off the paper goes on, and stays.
pub fn clear_rim(ink: &mut Ink, is_seen: &Plane<bool>, threshold: u8) {
    let (width, height) = (ink.width, ink.height);
    let rim = (ink.long_side() as f32 * RIM) as usize;
    let slack = ink.long_side() / 130 + 1;
    let mut slivers: Vec<usize> = Vec::new();
    let mut walk = |way: &mut dyn Iterator<Item = usize>| {
        let way: Vec<usize> = way.skip_while(|&at| !is_seen.cells[at]).take(rim).collect();
        let is_bare = |at: &usize| strength(ink.cells[*at]) <= threshold;
        let end = way.iter().skip(slack).position(is_bare);
        slivers.extend(end.map_or(&[][..], |end| &way[..slack + end]));
    };
    for y in 0..height {
        walk(&mut (y * width..(y + 1) * width));
        walk(&mut (y * width..(y + 1) * width).rev());
    }
    for x in 0..width {
        walk(&mut (0..height).map(|y| y * width + x));
        walk(&mut (0..height).rev().map(|y| y * width + x));
    }
    slivers.into_iter().for_each(|at| ink.cells[at] = [0; 3]);
}

/// Clears bare paper and specks. Gives the columns and rows that the rest covers, with a border.
pub fn clear_specks(ink: &mut Ink, threshold: u8) -> (Range<isize>, Range<isize>) {
    let (width, height, size) = (ink.width, ink.height, ink.long_side());
    let strengths = ink.map(|pixel| {
        Some(strength(pixel))
            .filter(|&it| it > threshold)
            .unwrap_or(0)
    });
    // Marks are judged in squares of about a millimetre, so that a grainy stroke is one mark.
    let side = size.div_ceil(350);
    let mut squares = Plane::new(width.div_ceil(side), height.div_ceil(side), |_, _| {
        (0_u32, 0_u8)
    });
    for (y, row) in strengths.cells.chunks(width).enumerate() {
        for (x, &strength) in row.iter().enumerate().filter(|it| *it.1 > 0) {
            let (sum, peak) = &mut squares[(x / side, y / side)];
            (*sum, *peak) = (*sum + u32::from(strength - threshold), strength.max(*peak));
        }
    }
    let mut is_open = squares.map(|(sum, _)| sum > 0);
    let mut is_kept = squares.map(|_| false);
    let (mut low, mut high) = ((usize::MAX, usize::MAX), (0, 0));
    let (columns, rows) = (squares.width, squares.height);
    for start in 0..squares.cells.len() {
        if !std::mem::take(&mut is_open.cells[start]) {
            continue;
        }
        let (mut mark, mut next) = (vec![(start % columns, start / columns)], 0);
        while let Some(&(x, y)) = mark.get(next) {
            next += 1;
            for y in y.saturating_sub(1)..(y + 2).min(rows) {
                let beside = (x.saturating_sub(1)..(x + 2).min(columns)).map(|x| (x, y));
                mark.extend(beside.filter(|&at| std::mem::take(&mut is_open[at])));
            }
        }
        let sum: u64 = mark.iter().map(|&at| u64::from(squares[at].0)).sum();
        let peak = mark.iter().map(|&at| squares[at].1).max().unwrap_or(0);
        let inset =
            |&(x, y): &(usize, usize)| x.min(y).min(columns - 1 - x).min(rows - 1 - y) * side;
        let is_in_rim = mark.iter().all(|at| inset(at) < size / 50);
        // As much as a dot of a pencil.
        let is_plain = sum as f32 > (size * size) as f32 / 6000.0;
        if is_plain && u16::from(peak) * 2 > u16::from(threshold) * 3 && !is_in_rim {
            for &(x, y) in &mark {
                is_kept[(x, y)] = true;
                (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
            }
        }
    }
    for (y, row) in ink.cells.chunks_mut(width).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            if strengths[(x, y)] == 0 || !is_kept[(x / side, y / side)] {
                *pixel = [0; 3];
            }
        }
    }
    if low.0 > high.0 {
        return (0..width as isize, 0..height as isize);
    }
    let border = (((high.0 - low.0).max(high.1 - low.1) + 1) * side) as f32 * BORDER;
    let span = |low: usize, high: usize| {
        (low * side) as isize - border as isize..((high + 1) * side) as isize + border as isize
    };
    (span(low.0, high.0), span(low.1, high.1))
}

/// The ink on white paper. Pencil turns nearly black, colours get a little stronger, and lines get
/// thick enough to be seen on a card, where they are a sixth of their size.
pub fn printed(ink: &Ink, threshold: u8) -> Plane<Pixel> {
    let ink = ink.filtered(usize::from(ink.long_side() > 600), |a, b, c| {
        each(|k| a[k].max(b[k]).max(c[k]))
    });
    let colorfulness = |pixel: Pixel| {
        let (least, most) = (
            pixel[0].min(pixel[1]).min(pixel[2]),
            pixel[0].max(pixel[1]).max(pixel[2]),
        );
        ramp(f32::from(most - least) - 0.1 * f32::from(most), 8.0, 22.0)
    };
    let floor = f32::from(threshold);
    let pencil = ink
        .cells
        .iter()
        .step_by(3)
        .filter(|&&it| it != [0; 3] && colorfulness(it) < 0.5);
    let pencil = quantile(pencil.map(|&it| strength(it).into()), 0.75).max(floor + 10.0);
    // The gain that takes the usual pencil stroke to three quarters of black.
    let gain = (3.0 * (255.0 - pencil) / (pencil - 0.6 * floor)).clamp(3.0, 12.0);
    let curve = |gain: f32| -> [f32; 256] {
        std::array::from_fn(|level| {
            let level = ramp(level as f32, 0.6 * floor, 235.0);
            255.0 * gain * level / (1.0 + (gain - 1.0) * level)
        })
    };
    let (grey, bright) = (curve(gain), curve(1.7));
    ink.map(|pixel| {
        if pixel == [0; 3] {
            return [255; 3];
        }
        let (dark, color) = (grey[usize::from(strength(pixel))], colorfulness(pixel));
        // The strongest channel sets the gain for all, which keeps the hue.
        let most = pixel[0].max(pixel[1]).max(pixel[2]);
        let gain = bright[usize::from(most)] / f32::from(most);
        each(|k| (255.5 - dark - (f32::from(pixel[k]) * gain - dark) * color) as u8)
    })
}

/// A cleaned-up drawing in grey. Its lines stay dark, whatever their colour, and its areas turn pale.
pub fn lines(drawing: &Plane<Pixel>) -> Plane<u8> {
    let ink = drawing.map(|pixel| strength(each(|k| 255 - pixel[k])));
    let (grain, radius) = (ink.long_side() / 500, ink.long_side() / 110 + 1);
    let (most, least) = (
        |a: u8, b: u8, c: u8| a.max(b).max(c),
        |a: u8, b: u8, c: u8| a.min(b).min(c),
    );
    let areas = ink
        .filtered(grain, most)
        .filtered(grain + radius, least)
        .filtered(radius, most);
    Plane::new(ink.width, ink.height, |x, y| {
        let (own, area) = (f32::from(ink[(x, y)]), f32::from(areas[(x, y)]));
        let line = (own - area).max(0.0) * 255.0 / (256.0 - area);
        let line = line * ramp(own - area, 15.0, 60.0);
        (255.5 - line.max(own * PALE_INK)) as u8
    })
}
