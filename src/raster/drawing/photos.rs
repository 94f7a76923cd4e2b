//! Made-up photos of children's drawings, for the tests and the benchmark.
//!
//! Places on the paper are in millimetres.

use std::f32::consts::TAU;

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub type Point = (f32, f32);
/// The share of the light that each channel gives back.
type Color = [f32; 3];

#[rustfmt::skip]
const COLORS: [Color; 8] = [
    [0.85, 0.16, 0.18], [0.15, 0.35, 0.8], [0.2, 0.62, 0.25], [0.98, 0.85, 0.15],
    [0.97, 0.52, 0.12], [0.52, 0.22, 0.65], [0.45, 0.28, 0.16], [0.96, 0.55, 0.72],
];
/// Walnut, pine, black, a blue cloth, grey, cream, and two whites.
#[rustfmt::skip]
const TABLES: [(Color, f32); 8] = [
    ([0.36, 0.22, 0.13], 0.3), ([0.8, 0.66, 0.45], 0.16), ([0.1, 0.1, 0.11], 0.1), ([0.2, 0.35, 0.6], 0.1),
    ([0.58, 0.58, 0.6], 0.04), ([0.86, 0.82, 0.72], 0.03), ([0.83, 0.84, 0.84], 0.01), ([0.99, 0.98, 0.96], 0.01),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Pencil,
    FeltPen,
    Crayon,
}

/// One stroke's middle line.
pub struct Stroke {
    pub points: Vec<Point>,
    pub width: f32,
    pub color: Color,
}

pub struct Photo {
    pub jpeg: Vec<u8>,
    pub strokes: Vec<Stroke>,
    pub camera: Camera,
    pub description: String,
}

/// Where each pixel of the photo is on the paper.
#[derive(Clone, Copy)]
pub struct Camera {
    pub size: (usize, usize),
    pub paper: Point,
    middle: Point,
    /// Millimetres for one pixel.
    scale: f32,
    turn: Point,
    lean: Point,
    /// How far the paper's middle bulges.
    bow: Point,
}

impl Camera {
    pub fn to_paper(self, (x, y): Point) -> Point {
        let x = (x - self.size.0 as f32 / 2.0) * self.scale;
        let y = (y - self.size.1 as f32 / 2.0) * self.scale;
        let depth = 1.0 + self.lean.0 * x + self.lean.1 * y;
        let (sin, cos) = self.turn;
        let (x, y) = ((x * cos + y * sin) / depth, (y * cos - x * sin) / depth);
        let (u, v) = (2.0 * x / self.paper.0, 2.0 * y / self.paper.1);
        let bulge = (self.bow.0 * (1.0 - v * v), self.bow.1 * (1.0 - u * u));
        (x + self.middle.0 + bulge.0, y + self.middle.1 + bulge.1)
    }
}

/// A photo with `pixels` along its long side. The seed's remainders choose the tool, the paper, the
/// table and the framing, so that a run of seeds has them all.
pub fn photo(seed: u64, pixels: usize) -> Photo {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let tool = [Tool::Pencil, Tool::FeltPen, Tool::Crayon][seed as usize % 3];
    let (is_lined, table) = (seed % 7 < 3, seed as usize % 8);
    let is_sideways = random.random_bool(0.4);
    let paper = if is_sideways {
        (297.0, 210.0)
    } else {
        (210.0, 297.0)
    };
    let is_wide = is_sideways == random.random_bool(0.85);
    let size = if is_wide {
        (pixels, pixels * 3 / 4)
    } else {
        (pixels * 3 / 4, pixels)
    };
    let mut between = |low: f32, high: f32| random.random_range(low..high);
    let whole = (paper.0 / size.0 as f32).max(paper.1 / size.1 as f32);
    let close = (paper.0 / size.0 as f32).min(paper.1 / size.1 as f32);
    let (framing, scale, tilt, shift) = match seed % 5 {
        0 => ("fills the frame", close * between(0.8, 0.92), 0.05, 3.0),
        1 => ("runs off the frame", whole * between(0.95, 1.15), 0.2, 25.0),
        _ => ("on the table", whole * between(1.15, 1.6), 0.3, 12.0),
    };
    let camera = Camera {
        size,
        paper,
        middle: (
            paper.0 / 2.0 + between(-shift, shift),
            paper.1 / 2.0 + between(-shift, shift),
        ),
        scale,
        turn: between(-tilt, tilt).sin_cos(),
        lean: (between(-4e-4, 4e-4), between(-3e-4, 8e-4)),
        bow: (between(-1.5, 1.5), between(-1.5, 1.5)),
    };
    let strokes = strokes(&mut random, tool, paper);
    let sheet = Sheet::new(&strokes, tool, is_lined, paper, (1.0 / scale).min(6.0));
    let light = Light::new(&mut random);
    let noise = random.random_range(2.0..9.0);
    let mut bytes = Vec::with_capacity(size.0 * size.1 * 3);
    for at in 0..size.0 * size.1 {
        let (x, y) = ((at % size.0) as f32 + 0.5, (at / size.0) as f32 + 0.5);
        let surface = sheet.on_table(camera.to_paper((x, y)), TABLES[table], scale);
        let light = light.at((x / size.0 as f32, y / size.1 as f32));
        let grain = hash(at as i32, 1) + hash(at as i32, 2) - 1.0;
        for k in 0..3 {
            let grain = grain + 0.6 * (hash(at as i32, 3 + k as i32) - 0.5);
            bytes.push((255.0 * surface[k] * light[k] + noise * grain) as u8);
        }
    }
    let mut jpeg = Vec::new();
    let mut encoder = Encoder::new(&mut jpeg, random.random_range(65..93));
    encoder.set_sampling_factor(SamplingFactor::F_2_2);
    let encoded = encoder.encode(&bytes, size.0 as u16, size.1 as u16, ColorType::Rgb);
    assert!(encoded.is_ok());
    let description = format!("{tool:?}, lined: {is_lined}, table {table}, {framing}");
    Photo {
        jpeg,
        strokes,
        camera,
        description,
    }
}

/// A creature, and perhaps a sun, a house, the ground and a name.
fn strokes(random: &mut ChaCha8Rng, tool: Tool, (width, height): Point) -> Vec<Stroke> {
    let (pen, faint) = match tool {
        Tool::Pencil => (
            random.random_range(0.5..0.9),
            random.random_range(0.45..0.72),
        ),
        Tool::FeltPen => (random.random_range(1.0..2.6), 0.12),
        Tool::Crayon => (random.random_range(1.8..3.2), 0.2),
    };
    let mut all: Vec<Stroke> = Vec::new();
    let mut draw = |random: &mut ChaCha8Rng, corners: &[Point], color: Color, pen: f32| {
        let (phase, mut points) = (random.random_range(0.0..99.0), Vec::new());
        for pair in corners.windows(2) {
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let steps = (dx.hypot(dy) / 0.3) as usize + 1;
            for step in 0..steps {
                let along = step as f32 / steps as f32;
                let time = phase + points.len() as f32 / 70.0;
                let x = pair[0].0 + dx * along + 4.0 * (smooth(time, 0.0) - 0.5);
                let y = pair[0].1 + dy * along + 4.0 * (smooth(time, 9.0) - 0.5);
                points.push((x.clamp(1.0, width - 1.0), y.clamp(1.0, height - 1.0)));
            }
        }
        all.push(Stroke {
            points,
            width: pen,
            color,
        });
    };
    let oval = |(x, y): Point, (rx, ry): Point| -> Vec<Point> {
        let at = |step: u8| (f32::from(step) * TAU / 24.0).sin_cos();
        (0..=24)
            .map(at)
            .map(|(sin, cos)| (x + rx * cos, y + ry * sin))
            .collect()
    };
    let scribble = |(x, y): Point, (rx, ry): Point, is_round: bool| -> Vec<Point> {
        let rows = (2.0 * ry / (if tool == Tool::Pencil { 1.6 } else { 1.1 })) as usize;
        let corner = |row: usize| {
            let down = 2.0 * row as f32 / rows as f32 - 1.0;
            let half = if is_round {
                rx * (1.0 - down * down).sqrt()
            } else {
                rx
            };
            (
                if row.is_multiple_of(2) {
                    x - half
                } else {
                    x + half
                },
                y + ry * down,
            )
        };
        (0..=rows).map(corner).collect()
    };
    let paint = |random: &mut ChaCha8Rng| match tool {
        Tool::Pencil => [faint; 3],
        _ => COLORS[random.random_range(0..COLORS.len())],
    };
    let line = if random.random_bool(0.6) {
        [faint; 3]
    } else {
        paint(random)
    };
    let broad = if tool == Tool::Pencil { pen } else { 3.0 };
    let unit = width.min(height) * random.random_range(0.1..0.17);
    let (x, y) = (
        width * random.random_range(0.4..0.6),
        height * random.random_range(0.55..0.6),
    );
    let at = |dx: f32, dy: f32| (x + dx * unit, y + dy * unit);
    let (body, head) = (
        (unit * random.random_range(0.9..1.5), unit),
        (unit * 0.8, unit * 0.65),
    );
    for (middle, radii) in [(at(0.0, 0.0), body), (at(0.0, -1.65), head)] {
        if random.random_bool(if tool == Tool::Pencil { 0.25 } else { 0.7 }) {
            let color = paint(random);
            draw(random, &scribble(middle, radii, true), color, broad);
        }
        draw(random, &oval(middle, radii), line, pen);
    }
    for side in [-1.0, 1.0] {
        draw(random, &oval(at(0.3 * side, -1.8), (3.5, 3.5)), line, pen);
        draw(
            random,
            &[
                at(0.3 * side, -2.25),
                at(0.7 * side, -2.8),
                at(0.65 * side, -2.05),
            ],
            line,
            pen,
        );
        draw(
            random,
            &[
                at(0.9 * side, -0.4),
                at(2.0 * side, -1.0),
                at(2.3 * side, -0.6),
            ],
            line,
            pen,
        );
        draw(
            random,
            &[
                at(0.4 * side, 0.9),
                at(0.5 * side, 2.0),
                at(1.0 * side, 2.0),
            ],
            line,
            pen,
        );
    }
    draw(
        random,
        &[
            at(-0.4, -1.45),
            at(-0.15, -1.25),
            at(0.15, -1.25),
            at(0.4, -1.45),
        ],
        line,
        pen,
    );
    if random.random_bool(0.5) {
        let color = if tool == Tool::Pencil {
            line
        } else {
            COLORS[3]
        };
        draw(
            random,
            &scribble((width - 30.0, 30.0), (15.0, 15.0), true),
            color,
            broad,
        );
    }
    if random.random_bool(0.3) {
        let (top, foot) = (height - 95.0, height - 50.0);
        let house = [
            (14.0, top),
            (14.0, foot),
            (50.0, foot),
            (50.0, top),
            (14.0, top),
            (32.0, top - 22.0),
            (50.0, top),
        ];
        draw(random, &house, line, pen);
    }
    // The ground goes from edge to edge, where it could be taken for the table.
    match random.random_range(0..5) {
        0 => draw(
            random,
            &[(0.0, height - 35.0), (width, height - 30.0)],
            line,
            pen,
        ),
        1 if tool != Tool::Pencil => {
            let grass = scribble((width / 2.0, height - 20.0), (width / 2.0, 20.0), false);
            draw(random, &grass, COLORS[2], broad);
        }
        _ => {}
    }
    if random.random_bool(0.5) {
        let name = (0..9).map(|at| (18.0 + 5.0 * at as f32, 16.0 + 11.0 * (at % 2) as f32));
        draw(random, &Vec::from_iter(name), line, pen);
    }
    all
}

/// The paper with all that is on it.
struct Sheet {
    colors: Vec<Color>,
    columns: usize,
    paper: Point,
    /// Cells for one millimetre.
    density: f32,
}

impl Sheet {
    fn new(strokes: &[Stroke], tool: Tool, is_lined: bool, paper: Point, density: f32) -> Self {
        let (columns, rows) = (
            (paper.0 * density) as usize + 2,
            (paper.1 * density) as usize + 2,
        );
        // How much of a cell a line of this width covers at this distance.
        let cover = |width: f32, distance: f32| {
            ((width / 2.0 - distance.abs()) * density + 0.5).clamp(0.0, (width * density).min(1.0))
        };
        let blank = |at: usize| {
            let (x, y) = (
                (at % columns) as f32 / density,
                (at / columns) as f32 / density,
            );
            let fibre = 0.93 + 0.015 * hash(at as i32, 7);
            let (along, down) = if paper.0 > paper.1 { (y, x) } else { (x, y) };
            if !is_lined {
                return [fibre; 3];
            }
            let rule = cover(0.3, down % 8.0 - 4.0) * f32::from(down > 22.0);
            let margin = cover(0.3, along - 28.0);
            [(0.36, 0.05), (0.24, 0.4), (0.08, 0.36)]
                .map(|(blue, red)| fibre * (1.0 - blue * rule) * (1.0 - red * margin))
        };
        let mut colors: Vec<Color> = (0..columns * rows).map(blank).collect();
        let mut covered = vec![0.0_f32; colors.len()];
        for (index, stroke) in strokes.iter().enumerate() {
            let (reach, mut touched) = ((stroke.width / 2.0 * density) as usize + 1, Vec::new());
            for (step, &(x, y)) in stroke.points.iter().enumerate() {
                let pressure = 0.7 + 0.3 * smooth(step as f32 / 90.0, index as f32);
                let (column, row) = ((x * density) as usize, (y * density) as usize);
                for row in row.saturating_sub(reach)..(row + reach + 1).min(rows) {
                    for column in column.saturating_sub(reach)..(column + reach + 1).min(columns) {
                        let (dx, dy) = (column as f32 / density - x, row as f32 / density - y);
                        let amount = cover(stroke.width, (dx * dx + dy * dy).sqrt()) * pressure;
                        let at = row * columns + column;
                        if amount > 0.0 && covered[at] == 0.0 {
                            touched.push(at);
                        }
                        covered[at] = covered[at].max(amount);
                    }
                }
            }
            for at in touched {
                let (x, y) = (
                    (at % columns) as f32 / density,
                    (at / columns) as f32 / density,
                );
                let tooth = smooth(x * 1.8, y * 1.8);
                let amount = std::mem::take(&mut covered[at]);
                let amount = match tool {
                    Tool::Pencil => amount * (0.7 + 0.5 * tooth),
                    Tool::FeltPen => amount * 1.3,
                    Tool::Crayon => amount * (2.0 * tooth - 0.15).max(0.1),
                };
                for (level, own) in colors[at].iter_mut().zip(stroke.color) {
                    *level *= 1.0 - amount.min(1.0) * (1.0 - own);
                }
            }
        }
        Self {
            colors,
            columns,
            paper,
            density,
        }
    }

    /// The colour at a place. `blur` is the width of a pixel.
    fn on_table(&self, (x, y): Point, (table, grain): (Color, f32), blur: f32) -> Color {
        let outside = |x: f32, y: f32| (-x).max(-y).max(x - self.paper.0).max(y - self.paper.1);
        let paper_share = (0.5 - outside(x, y) / (1.5 * blur)).clamp(0.0, 1.0);
        let mut color = [0.0; 3];
        if paper_share < 1.0 {
            let (along, across) = (x + 0.2 * y, y - 0.2 * x);
            let wood =
                smooth(along / 90.0, across / 2.5) + smooth(along / 200.0, across / 17.0) - 1.0;
            let seam = if grain > 0.15 && across.rem_euclid(140.0) < 1.5 {
                0.55
            } else {
                1.0
            };
            let shadow = 1.0 - 0.3 * (1.0 - outside(x - 0.8, y - 1.0) / 1.2).clamp(0.0, 1.0);
            let level = (1.0 + grain * wood) * seam * shadow * (1.0 - paper_share);
            color = [table[0] * level, table[1] * level, table[2] * level];
        }
        if paper_share > 0.0 {
            let x = x.clamp(0.0, self.paper.0) * self.density;
            let y = y.clamp(0.0, self.paper.1) * self.density;
            let (at, dx, dy) = (y as usize * self.columns + x as usize, x.fract(), y.fract());
            for (k, level) in color.iter_mut().enumerate() {
                let row = |at: usize| self.colors[at][k] * (1.0 - dx) + self.colors[at + 1][k] * dx;
                *level += (row(at) * (1.0 - dy) + row(at + self.columns) * dy) * paper_share;
            }
        }
        color
    }
}

/// A lamp's colour and fall-off, and the shadow of a phone or a head.
struct Light {
    color: Color,
    slope: Point,
    /// How the colour changes across the photo, as between a window and a lamp.
    drift: f32,
    vignette: f32,
    /// The shadow is a rounded bar that comes in from the border.
    tip: Point,
    way: Point,
    radius: f32,
    softness: f32,
    depth: f32,
}

impl Light {
    fn new(random: &mut ChaCha8Rng) -> Self {
        let mut between = |low: f32, high: f32| random.random_range(low..high);
        let (level, warmth) = (between(0.62, 0.98), between(-0.1, 0.28));
        let way = between(0.0, TAU).sin_cos();
        let out = between(0.1, 0.5);
        Self {
            color: [
                level * (1.0 + warmth.min(0.0)),
                level * (1.0 - 0.35 * warmth.abs()),
                level * (1.0 - warmth.max(0.0)),
            ],
            slope: (between(-0.25, 0.25), between(-0.3, 0.3)),
            drift: between(-0.1, 0.1),
            vignette: between(0.0, 0.45),
            tip: (0.5 + way.0 * out, 0.5 + way.1 * out),
            way,
            radius: between(0.1, 0.3),
            softness: if between(0.0, 1.0) < 0.4 {
                between(0.015, 0.03)
            } else {
                between(0.04, 0.2)
            },
            depth: between(-0.15, 0.5).max(0.0),
        }
    }

    /// At a place from 0 to 1 across and down the photo.
    fn at(&self, (x, y): Point) -> Color {
        let (dx, dy) = (x - self.tip.0, y - self.tip.1);
        let along = (dx * self.way.0 + dy * self.way.1).max(0.0);
        let (dx, dy) = (dx - along * self.way.0, dy - along * self.way.1);
        let inside =
            (0.5 + (self.radius - (dx * dx + dy * dy).sqrt()) / self.softness).clamp(0.0, 1.0);
        let shadow = self.depth * inside * inside * (3.0 - 2.0 * inside);
        let (x, y) = (x - 0.5, y - 0.5);
        let level =
            (1.0 + self.slope.0 * x + self.slope.1 * y) * (1.0 - self.vignette * (x * x + y * y));
        // The light that reaches a shadow is bluer.
        [
            self.color[0] * level * (1.0 - shadow * 1.06) * (1.0 + self.drift * x),
            self.color[1] * level * (1.0 - shadow),
            self.color[2] * level * (1.0 - shadow * 0.9) * (1.0 - self.drift * x),
        ]
    }
}

/// A number from 0 to 1 that looks random.
fn hash(x: i32, y: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / 16_777_216.0
}

/// Noise from 0 to 1 that changes over a distance of about 1.
fn smooth(x: f32, y: f32) -> f32 {
    let ease = |part: f32| part * part * (3.0 - 2.0 * part);
    let (column, row) = (x.floor() as i32, y.floor() as i32);
    let (dx, dy) = (ease(x - x.floor()), ease(y - y.floor()));
    let along = |row: i32| hash(column, row) * (1.0 - dx) + hash(column + 1, row) * dx;
    along(row) * (1.0 - dy) + along(row + 1) * dy
}
