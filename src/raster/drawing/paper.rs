//! Finds the sheet of paper in a photo.
//!
//! Each straight, sharp step in colour may be one of its sides, and so may the photo's own border.
//! The four sides that have the best evidence between their corners, and none beyond them, win.

use super::lines::{Line, Search, Vote};
use super::plane::{Pixel, Plane, Rgb, brightness, paper_color, ramp, tint};
use super::warp::Point;

/// About how many pixels the photo's long side has for this search. Lengths here are in those.
const SIZE: usize = 400;
/// How many lines are tried in each direction.
const CANDIDATES: usize = 14;
/// What a side pays for each pixel of its length. Evidence is at most 1 a pixel.
const TOLL: f32 = 0.42;
/// How far past a corner a side should have stopped.
const OVERSHOOT: f32 = 30.0;
/// The least share of the photo that the paper covers.
const LEAST_AREA: f32 = 0.1;

/// One side that the paper may have. Left and right sides have `x` and `y` swapped.
struct Side {
    line: Line,
    /// Running sums along the line. They are empty for the photo's border.
    sums: Vec<Evidence>,
}

/// What speaks for a side, each from 0 to 1 for a pixel of its length.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// It looks like the paper's edge.
    edge: f32,
    /// There is some edge, if only between colouring and the table.
    any_edge: f32,
    /// It is inside the photo.
    seen: f32,
}

/// The paper's corners in the photo's pixels, clockwise from the top left. Where a side is out of
/// sight, they lie far enough out to take in all the rest of the photo.
pub fn corners(photo: &Plane<Pixel>) -> [Point; 4] {
    let factor = ((photo.long_side() + SIZE / 3) / SIZE).max(1);
    let small = photo.shrunk(factor);
    let closed = small.closed(2);
    let (width, height) = (small.width, small.height);
    let rows = closed
        .cells
        .chunks(width)
        .skip(height / 5)
        .take(height * 3 / 5 + 1);
    let paper = paper_color(
        rows.flat_map(|row| &row[width / 5..=width * 4 / 5])
            .copied(),
    );
    let [tops, bottoms] = sides(&small, &closed, paper);
    let [lefts, rights] = sides(&small.transposed(), &closed.transposed(), paper);

    let size = (width as f32, height as f32);
    let mut best = (0.0, [&tops[0], &rights[0], &bottoms[0], &lefts[0]]);
    for (top, bottom) in opposite(&tops, &bottoms, size) {
        for (left, right) in opposite(&lefts, &rights, (size.1, size.0)) {
            let sides = [top, right, bottom, left];
            if let Some(score) = score(sides, size).filter(|&score| score > best.0) {
                best = (score, sides);
            }
        }
    }
    let size = (photo.width as f32, photo.height as f32);
    let lines = best.1.map(|side| {
        let start = side.line.start * factor as f32;
        side.is_seen().then_some(Line { start, ..side.line })
    });
    corners_of(completed(lines, size))
}

/// The lines that may be the top of the paper, and those that may be its bottom. The first of each
/// is the photo's border.
fn sides(small: &Plane<Rgb>, closed: &Plane<Rgb>, paper: Rgb) -> [Vec<Side>; 2] {
    let (width, height) = (closed.width, closed.height);
    let steps = Plane::new(width, height, |x, y| {
        let (above, below) = (y.saturating_sub(1), (y + 1).min(height - 1));
        contrast(closed[(x, above)], closed[(x, below)])
    });
    let mut votes = Vec::new();
    for y in 2..height.saturating_sub(2) {
        for x in 0..width {
            let step = steps[(x, y)];
            if step > 0.015 && step >= steps[(x, y - 1)] && step > steps[(x, y + 1)] {
                let beside = [closed[(x, y - 2)], closed[(x, y + 2)]];
                let is_paper = likeness(beside[0], paper).max(likeness(beside[1], paper));
                let weight = (1.0 + 3.0 * ramp(step, 0.015, 0.08)) * (1.0 + 3.0 * is_paper);
                let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
                votes.push(Vote {
                    x,
                    y,
                    weight: weight as u32,
                });
            }
        }
    }
    let search = Search {
        width: width as f32,
        height: height as f32,
        steepest: 1.0,
        tolerance: 1.5,
        least_weight: 200,
        most_lines: CANDIDATES,
    };
    let lines = search.lines(votes);
    [(0.0, 1.0), (height as f32, -1.0)].map(|(start, inward)| {
        let border = Side {
            line: Line { start, slope: 0.0 },
            sums: Vec::new(),
        };
        let found = lines
            .iter()
            .map(|&line| Side::new(line, inward, small, closed, paper));
        [border].into_iter().chain(found).collect()
    })
}

impl Side {
    /// `inward` is 1 if the paper lies below the line, and -1 if above.
    fn new(line: Line, inward: f32, small: &Plane<Rgb>, closed: &Plane<Rgb>, paper: Rgb) -> Self {
        let unit = inward * (1.0 + line.slope * line.slope).sqrt();
        let color = |column: usize, depth: f32| {
            let x = column as f32 + 0.5;
            closed.blend(x, line.at(x) + depth * unit)
        };
        let depths = Vec::from_iter((0..closed.width).map(|x| depth_of_edge(|it| color(x, it))));
        let mut sums = vec![Evidence::default()];
        for column in 0..closed.width {
            let (x, mut sum) = (column as f32 + 0.5, sums[column]);
            if !(2.0..closed.height as f32 - 2.0).contains(&line.at(x)) {
                sums.push(sum);
                continue;
            }
            // Paper is never quite flat, so its edge may be a little off the line.
            let found = [-2.0, 0.0, 2.0].map(|shift| edge(|it| color(column, it + shift), paper));
            let (edge, any_edge) = found.into_iter().fold((0.0, 0.0), |most: Point, it| {
                (most.0.max(it.0), most.1.max(it.1))
            });
            // A band of colour, such as grass, has a wavier edge than paper.
            let (before, after) = (column.saturating_sub(9), (column + 9).min(closed.width - 1));
            let bend = (depths[before] + depths[after] - 2.0 * depths[column]).abs();
            let outside = [before, column, after].map(|it| color(it, -5.0));
            let is_even = ramp(
                tint(outside[0], outside[1]).max(tint(outside[2], outside[1])),
                0.3,
                0.2,
            );
            let is_wavy = ramp(bend, 0.6, 1.2) * ramp(tint(outside[1], paper), 0.3, 0.5) * is_even;
            // A patterned table has edges everywhere.
            let is_busy = [-9.0, -15.0].map(|shift| {
                ramp(
                    contrast(color(column, shift), color(column, -3.0)),
                    0.1,
                    0.2,
                )
            });
            let is_line = |depth: f32| {
                let y = line.at(x) + depth * unit;
                brightness(small.nearest(x, y)) < 0.88 * brightness(closed.nearest(x, y))
            };
            // A stroke that crosses shows that there is paper on both sides.
            let is_crossed = [-7.0, -4.0, 4.0].into_iter().all(is_line);
            sum.edge += if is_crossed {
                -2.0
            } else {
                edge * (1.0 - 1.2 * is_wavy)
            };
            sum.any_edge += any_edge * (1.0 - is_busy[0].max(is_busy[1]));
            sum.seen += 1.0;
            sums.push(sum);
        }
        Self { line, sums }
    }

    fn is_seen(&self) -> bool {
        !self.sums.is_empty()
    }

    fn between(&self, from: f32, to: f32) -> Evidence {
        let at = |x: f32| {
            self.sums
                .get(x as usize)
                .or(self.sums.last())
                .copied()
                .unwrap_or_default()
        };
        let (from, to) = (at(from), at(to));
        Evidence {
            edge: to.edge - from.edge,
            any_edge: to.any_edge - from.any_edge,
            seen: to.seen - from.seen,
        }
    }

    /// What the side is worth between these corners, unless it is too doubtful.
    fn worth(&self, from: f32, to: f32) -> Option<f32> {
        if !self.is_seen() {
            return Some(0.0);
        }
        let overshoot = |from: f32, to: f32| {
            let Evidence { any_edge, seen, .. } = self.between(from, to);
            (any_edge - 0.45 * seen.max(8.0)).max(0.0)
        };
        let overshoot =
            overshoot(from - OVERSHOOT, from - 4.0) + overshoot(to + 4.0, to + OVERSHOOT);
        let Evidence { edge, seen, .. } = self.between(from, to);
        let worth = edge - TOLL * seen;
        (seen >= 20.0 && worth > 0.0).then(|| (worth - 20.0 * overshoot).max(0.1 * worth))
    }
}

/// How far inside a line the colour changes, to a fraction of a pixel.
fn depth_of_edge(at: impl Fn(f32) -> Rgb) -> f32 {
    let (inside, outside) = (brightness(at(5.0)), brightness(at(-5.0)));
    let share = |depth: i8| {
        ramp(
            brightness(at(depth.into())),
            0.8 * inside + 0.2 * outside,
            0.2 * inside + 0.8 * outside + 0.01,
        )
    };
    (-4..=4).map(share).sum::<f32>() - 4.5
}

/// The `edge` and `any_edge` of [`Evidence`], from the colours at each depth inside a line.
fn edge(at: impl Fn(f32) -> Rgb, paper: Rgb) -> (f32, f32) {
    let (inside, outside) = (at(1.5), at(-1.5));
    let (deep, far) = (at(5.0), at(-5.0));
    // A shadow's edge is soft: the colour goes on changing on the paper's side of it.
    let sharp = contrast(inside, outside) - 2.5 * contrast(inside, deep);
    // Beyond a thick stroke there is paper again.
    let lasting = contrast(deep, at(-12.0));
    let step = sharp
        .min(contrast(deep, far).max(lasting))
        .min(2.0 * lasting + 0.02);
    let (is_paper, is_paper_outside) = (likeness(deep, paper), likeness(far, paper));
    let is_darker = ramp(brightness(deep) / brightness(far), 0.82, 0.72) * is_paper_outside;
    let of_paper = ramp(step, 0.005, 0.035) * is_paper * (1.0 - is_darker);
    // Colouring may reach the paper's edge.
    let of_color = ramp(step.max(sharp_tint(inside, outside, deep)), 0.06, 0.15) * (1.0 - is_paper);
    (
        of_paper.max(of_color * (0.75 - 0.2 * is_paper_outside)),
        of_paper.max(of_color),
    )
}

/// The step in hue, which the grain of crayon disturbs less than that in brightness.
fn sharp_tint(inside: Rgb, outside: Rgb, deep: Rgb) -> f32 {
    tint(inside, outside) - tint(inside, deep)
}

/// The largest difference in any channel, as a share of the lighter colour.
fn contrast(a: Rgb, b: Rgb) -> f32 {
    let apart = |k: usize| (a[k] - b[k]).abs();
    apart(0).max(apart(1)).max(apart(2)) / (brightness(a).max(brightness(b)) + 20.0)
}

/// How much a colour looks like the paper, in the light or in a shadow, from 0 to 1.
fn likeness(color: Rgb, paper: Rgb) -> f32 {
    let level = (brightness(color) / brightness(paper)).min(1.0);
    ramp(tint(color, paper) - 0.15 * (1.0 - level), 0.16, 0.08) * ramp(level, 0.25, 0.4)
}

/// The pairs that could be opposite sides.
fn opposite<'s>(
    firsts: &'s [Side],
    seconds: &'s [Side],
    (width, height): Point,
) -> impl Iterator<Item = (&'s Side, &'s Side)> {
    let pairs = firsts
        .iter()
        .flat_map(move |a| seconds.iter().map(move |b| (a, b)));
    pairs.filter(move |(a, b)| {
        let is_parallel = !a.is_seen() || !b.is_seen() || (a.line.slope - b.line.slope).abs() < 0.5;
        is_parallel && b.line.at(width / 2.0) - a.line.at(width / 2.0) > height * 0.2
    })
}

fn score(sides: [&Side; 4], size: Point) -> Option<f32> {
    let [top, right, bottom, left] = sides;
    let is_square = |across: &Side, down: &Side| {
        let (a, b) = (across.line.slope, down.line.slope);
        !across.is_seen() || !down.is_seen() || (a + b).abs() < 0.4 * (1.0 - a * b)
    };
    if ![top, bottom]
        .iter()
        .all(|it| is_square(it, left) && is_square(it, right))
    {
        return None;
    }
    let corners = corners_of(sides.map(|side| side.line));
    let [a, b, c, d] = corners;
    let [e, f, g, h] = corners.map(|(x, y)| (x.clamp(0.0, size.0), y.clamp(0.0, size.1)));
    let area = ((g.0 - e.0) * (h.1 - f.1) - (h.0 - f.0) * (g.1 - e.1)) / 2.0;
    if area < LEAST_AREA * size.0 * size.1 {
        return None;
    }
    let across = top.worth(a.0, b.0)? + bottom.worth(d.0, c.0)?;
    let worth = across + left.worth(a.1, d.1)? + right.worth(b.1, c.1)?;
    let spans = [
        (top, a.0, b.0),
        (bottom, d.0, c.0),
        (left, a.1, d.1),
        (right, b.1, c.1),
    ];
    let found = spans.map(|(side, from, to)| side.between(from, to));
    let margin: f32 = found
        .iter()
        .map(|it| it.edge - (TOLL + 0.15) * it.seen)
        .sum();
    // Doubtful sides alone are a block of colour in the drawing.
    (margin > 0.0).then_some(worth)
}

/// Puts a side that is square to the others, just outside the photo, where none was seen.
fn completed(lines: [Option<Line>; 4], (width, height): Point) -> [Line; 4] {
    [0, 1, 2, 3].map(|at| {
        let (facing, next) = (
            lines[(at + 2) % 4],
            [lines[(at + 1) % 4], lines[(at + 3) % 4]],
        );
        let square = next.iter().flatten().map(|line| -line.slope);
        let square = square.clone().sum::<f32>() / square.count().max(1) as f32;
        let slope = facing.map_or(square, |line| line.slope);
        let (along, depth) = if at % 2 == 0 {
            (width, height)
        } else {
            (height, width)
        };
        let start = match at {
            0 | 3 => (-slope * along).min(0.0),
            _ => depth + (-slope * along).max(0.0),
        };
        lines[at].unwrap_or(Line { start, slope })
    })
}

fn corners_of([top, right, bottom, left]: [Line; 4]) -> [Point; 4] {
    let meeting = |across: Line, down: Line| {
        let x = down.at(across.start) / (1.0 - across.slope * down.slope).max(0.1);
        (x, across.at(x))
    };
    [
        meeting(top, left),
        meeting(top, right),
        meeting(bottom, right),
        meeting(bottom, left),
    ]
}
