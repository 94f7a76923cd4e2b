//! Rubs out the printed lines of lined and squared paper, and leaves the strokes that cross them.

use super::light::{Ink, strength};
use super::lines::{Line, Search, Vote};
use super::plane::{Plane, each, quantile};

/// So many pixels along a line are taken together as one column, which tames the noise.
const COLUMN: usize = 4;
/// A line is followed in so many pieces, since paper bends.
const PIECES: usize = 16;
/// It takes this many long lines to make ruled paper.
const FEWEST: usize = 7;

/// Print is fainter than this. Stripes that somebody drew with a ruler are mostly darker.
const DARKEST: f32 = 100.0;

/// A printed line.
#[derive(Clone, Copy)]
struct Rule {
    line: Line,
    /// How far from `line` it is at the ends of the pieces.
    bends: [f32; PIECES + 1],
    /// The share of its pieces in the photo in which it can be made out.
    share: f32,
    strength: f32,
    /// Under 1 for print on bent paper, and mostly more for a line that somebody drew.
    waviness: f32,
}

/// Rubs out the lines that run across and down. `noise` is the strength that bare paper reaches.
pub fn erase(ink: &mut Ink, is_seen: &Plane<bool>, noise: f32) {
    let mut turned = ink.transposed();
    let (across, down) = (
        find(ink, is_seen, noise),
        find(&turned, &is_seen.transposed(), noise),
    );
    let (family_across, family_down) = (family(&across, ink), family(&down, &turned));
    if family_across.is_empty() && family_down.is_empty() {
        return;
    }
    for rule in or_margins(family_down, &down, &turned) {
        rule.erase(&mut turned, noise);
    }
    *ink = turned.transposed();
    for rule in or_margins(family_across, &across, ink) {
        rule.erase(ink, noise);
    }
}

/// Half the width of the band that a printed line lies in.
fn reach(ink: &Ink) -> usize {
    (ink.long_side() / 300).max(2)
}

/// The thin lines that run straight across much of the sheet.
fn find(ink: &Ink, is_seen: &Plane<bool>, noise: f32) -> Vec<Rule> {
    let (height, reach) = (ink.height, reach(ink));
    let columns = Plane::new(ink.width / COLUMN, height, |x, y| {
        let pixels = ink.cells[y * ink.width..][..ink.width]
            .iter()
            .skip(x * COLUMN)
            .take(COLUMN);
        pixels.map(|&pixel| f32::from(strength(pixel))).sum::<f32>() / COLUMN as f32
    });
    let ridges = Plane::new(columns.width, height, |x, y| {
        let (above, below) = (y.saturating_sub(reach), (y + reach).min(height - 1));
        let (own, around) = (
            columns[(x, y)],
            columns[(x, above)].max(columns[(x, below)]),
        );
        // Dark strokes and the grain of colouring must not lead a line astray.
        if own > 1.2 * DARKEST || around > 40.0 {
            0.0
        } else {
            own - around
        }
    });
    let faintest = (noise * 0.45).max(3.0);
    let mut votes = Vec::new();
    for y in 1..height.saturating_sub(1) {
        for x in (0..ridges.width).step_by(2) {
            let own = columns[(x, y)];
            if ridges[(x, y)] > faintest && own >= columns[(x, y - 1)] && own > columns[(x, y + 1)]
            {
                let (x, y) = ((x as f32 + 0.5) * COLUMN as f32, y as f32 + 0.5);
                votes.push(Vote { x, y, weight: 1 });
            }
        }
    }
    let search = Search {
        width: ink.width as f32,
        height: height as f32,
        steepest: 0.4,
        tolerance: (reach as f32 / 2.0).max(1.5),
        least_weight: (ridges.width as u32 / 14).max(8),
        most_lines: 120,
    };
    let lines = search.lines(votes).into_iter();
    lines
        .map(|line| Rule::follow(line, &ridges, is_seen, reach, faintest))
        .collect()
}

/// The rules of ruled paper: many, long, evenly dark, and each beside the last.
fn family(rules: &[Rule], ink: &Ink) -> Vec<Rule> {
    let middle = |rule: &Rule| rule.at(ink.width / 2, ink.width);
    let long = rules
        .iter()
        .filter(|rule| rule.share >= 0.5 && rule.waviness <= 1.0);
    let mut places: Vec<f32> = long.clone().map(middle).collect();
    places.sort_by(f32::total_cmp);
    let gaps = places.windows(2).map(|pair| pair[1] - pair[0]);
    let spacing = quantile(
        gaps.clone().filter(|&gap| gap > 2.0 * reach(ink) as f32),
        0.35,
    );
    let even = gaps.filter(|gap| (gap / spacing - 1.0).abs() < 0.2).count();
    let usual = quantile(long.clone().map(|rule| rule.strength), 0.5);
    if even + 2 < FEWEST || usual > DARKEST {
        return Vec::new();
    }
    let mut family: Vec<&Rule> = Vec::new();
    let mut by_share = Vec::from_iter(rules.iter().filter(|rule| rule.share >= 0.12));
    by_share.sort_by(|a, b| (b.share - b.waviness).total_cmp(&(a.share - a.waviness)));
    for rule in by_share {
        let distance = |other: &&Rule| (middle(other) - middle(rule)).abs();
        let nearest = family
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let fits = nearest.is_none_or(|nearest| {
            let gaps = distance(&nearest) / spacing;
            let is_in_step =
                rule.share >= 0.5 && rule.waviness <= 0.5 || (gaps - gaps.round()).abs() < 0.2;
            gaps > 0.6
                && is_in_step
                && (nearest.line.slope - rule.line.slope).abs() < 0.05 + 0.008 * gaps
        });
        if fits && rule.strength < 2.0 * usual + 10.0 {
            family.push(rule);
        }
    }
    // One that is mostly hidden, or was missed, runs between its neighbours.
    family.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
    let mut all = Vec::from_iter(family.iter().map(|&&rule| rule));
    family.retain(|rule| rule.share >= 0.8 && rule.waviness <= 0.5);
    for pair in family.windows(2) {
        let steps = ((middle(pair[1]) - middle(pair[0])) / spacing).round();
        all.extend((1..steps as u16).map(|step| pair[0].towards(pair[1], f32::from(step) / steps)));
    }
    all
}

/// The family, or else the margin of lined paper, which runs from end to end near one side.
fn or_margins(family: Vec<Rule>, rules: &[Rule], ink: &Ink) -> Vec<Rule> {
    if !family.is_empty() {
        return family;
    }
    let (width, height) = (ink.width as f32, ink.height as f32);
    rules
        .iter()
        .copied()
        .filter(|rule| {
            let place = rule.line.at(width / 2.0) / height;
            rule.share >= 0.6
                && rule.waviness <= 0.5
                && !(0.3..0.7).contains(&place)
                && rule.strength < DARKEST
        })
        .collect()
}

impl Rule {
    /// Finds the course near a straight line that gathers the most ridge, piece by piece.
    fn follow(
        line: Line,
        ridges: &Plane<f32>,
        is_seen: &Plane<bool>,
        reach: usize,
        faintest: f32,
    ) -> Self {
        let (sway, leap) = (3 * reach, reach / 2 + 2);
        let columns =
            |piece: usize| ridges.width * piece / PIECES..ridges.width * (piece + 1) / PIECES;
        // The ridges along a piece that goes from one offset to another. Offsets count from `-sway`.
        let along = |piece: usize, from: usize, to: usize| {
            let (start, count) = (columns(piece).start, columns(piece).len() as f32);
            columns(piece).map(move |column| {
                let share = ((column - start) as f32 + 0.5) / count;
                let offset = from as f32 + (to as f32 - from as f32) * share - sway as f32;
                ridges.nearest(
                    column as f32,
                    line.at((column as f32 + 0.5) * COLUMN as f32) + offset,
                )
            })
        };
        // For each offset at the start of a piece: the best sum so far, and the offset before it.
        let mut best = vec![vec![(0.0_f32, 0); 2 * sway + 1]];
        for piece in 0..PIECES {
            let arrival = |to: usize| {
                let starts = to.saturating_sub(leap)..=(to + leap).min(2 * sway);
                let sums = starts.map(|from| {
                    // A stroke draws the course to it hardly more than a faint line does.
                    let gains = along(piece, from, to)
                        .step_by(2)
                        .map(|it| it.max(0.0) / (it.abs() + 15.0));
                    let cost = 0.06 * from.abs_diff(to) as f32 + 0.01 * to.abs_diff(sway) as f32;
                    (
                        best[piece][from].0 + gains.sum::<f32>() - cost * reach as f32 / 2.0,
                        from,
                    )
                });
                sums.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
            };
            best.push((0..=2 * sway).map(arrival).collect());
        }
        let ends = (0..=2 * sway).max_by(|&a, &b| best[PIECES][a].0.total_cmp(&best[PIECES][b].0));
        let mut offsets = [ends.unwrap_or(sway); PIECES + 1];
        for piece in (0..PIECES).rev() {
            offsets[piece] = best[piece + 1][offsets[piece + 1]].1;
        }

        let plainness: [Option<f32>; PIECES] = std::array::from_fn(|piece| {
            let x = ((columns(piece).start + columns(piece).end) * COLUMN) as f32 / 2.0;
            let y = line.at(x);
            let is_in_photo = (0.0..ridges.height as f32).contains(&y) && is_seen.nearest(x, y);
            is_in_photo.then(|| quantile(along(piece, offsets[piece], offsets[piece + 1]), 0.35))
        });
        let is_found = plainness.map(|it| it.is_some_and(|it| it > faintest));
        let found = plainness.into_iter().flatten().filter(|&it| it > faintest);
        let bends = offsets.map(|offset| offset as f32 - sway as f32);
        let knots = (2..PIECES - 1).filter(|&at| is_found[at - 2] && is_found[at + 1]);
        let waves = knots.map(|at| (bends[at - 2] + bends[at + 2] - 2.0 * bends[at]).abs());
        Self {
            line,
            bends,
            share: found.clone().count() as f32
                / plainness.iter().flatten().count().max(PIECES / 4) as f32,
            strength: quantile(found, 0.5),
            waviness: quantile(waves, 0.6) / reach as f32,
        }
    }

    /// The rule that lies this share of the way to another.
    fn towards(&self, other: &Self, share: f32) -> Self {
        let mix = |own: f32, other: f32| own + (other - own) * share;
        Self {
            line: Line {
                start: mix(self.line.start, other.line.start),
                slope: mix(self.line.slope, other.line.slope),
            },
            bends: std::array::from_fn(|at| mix(self.bends[at], other.bends[at])),
            ..*self
        }
    }

    /// Where the line is in this column of pixels.
    fn at(&self, x: usize, width: usize) -> f32 {
        let place = (x as f32 + 0.5) / width as f32 * PIECES as f32;
        let piece = (place as usize).min(PIECES - 1);
        let (here, next) = (self.bends[piece], self.bends[piece + 1]);
        self.line.at(x as f32 + 0.5) + here + (next - here) * (place - piece as f32)
    }

    fn erase(&self, ink: &mut Ink, noise: f32) {
        let (width, height, reach) = (ink.width, ink.height, reach(ink) as isize + 1);
        let rows: Vec<isize> = (0..width)
            .map(|x| self.at(x, width).floor() as isize)
            .collect();
        let place = |x: usize, offset: isize| {
            let y = usize::try_from(rows[x] + offset).ok()?;
            (y < height).then_some((x, y))
        };
        // The line's own ink at each offset, from where nothing hides it.
        let plain = (0..width).step_by(5).filter(|&x| {
            let is_bare = |offset| {
                place(x, offset).is_some_and(|at| f32::from(strength(ink[at])) < noise + 10.0)
            };
            is_bare(-reach) && is_bare(reach) && place(x, 0).is_some_and(|at| ink[at] != [0; 3])
        });
        let plain: Vec<usize> = plain.collect();
        let profile = |offset: isize| {
            let pixels = plain
                .iter()
                .filter_map(|&x| place(x, offset))
                .map(|at| ink[at]);
            let faint =
                pixels.filter(|&pixel| f32::from(strength(pixel)) < 2.0 * self.strength + noise);
            each(|k| quantile(faint.clone().map(|pixel| pixel[k].into()), 0.5) as u8)
        };
        let profiles: Vec<[u8; 3]> = (-reach - 1..=reach + 1).map(profile).collect();
        for (offset, three) in (-reach..).zip(profiles.windows(3)) {
            let usual = three.iter().map(|&it| strength(it)).max().unwrap_or(0);
            let most = f32::from(usual) * 1.25 + noise * 0.6;
            for x in 0..width {
                let Some(at) = place(x, offset) else { continue };
                let pixel = ink[at];
                let side = |offset: isize| place(x, offset).map_or([0; 3], |at| ink[at]);
                let (above, below) = (side(-reach - 1), side(reach + 1));
                let is_stroke = f32::from(strength(pixel)) > most;
                ink[at] = each(|k| {
                    let own = if is_stroke {
                        pixel[k].saturating_sub(three[1][k])
                    } else {
                        0
                    };
                    // What goes on at both sides of the line goes on under it.
                    own.max(above[k].min(below[k]).min(pixel[k]))
                });
            }
        }
    }
}
