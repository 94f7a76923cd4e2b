//! Finds straight lines among points, with a Hough transform.

use std::collections::BinaryHeap;

/// A line that runs more across than down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// Its `y` where `x` is 0.
    pub start: f32,
    pub slope: f32,
}

impl Line {
    pub fn at(self, x: f32) -> f32 {
        self.start + self.slope * x
    }

    /// The line nearest to these points, by least squares.
    fn through(points: &[Vote]) -> Option<Self> {
        let mean =
            |of: &dyn Fn(&Vote) -> f32| points.iter().map(of).sum::<f32>() / points.len() as f32;
        let (x, y) = (mean(&|it| it.x), mean(&|it| it.y));
        let spread = mean(&|it| (it.x - x) * (it.x - x));
        let slope = mean(&|it| (it.x - x) * (it.y - y)) / spread;
        (spread > 1.0).then_some(Self {
            start: y - slope * x,
            slope,
        })
    }
}

/// A point that may lie on a line, and how much it counts.
#[derive(Clone, Copy)]
pub struct Vote {
    pub x: f32,
    pub y: f32,
    pub weight: u32,
}

pub struct Search {
    /// The size of the area in which the points lie.
    pub width: f32,
    pub height: f32,
    pub steepest: f32,
    /// How far from a line a point may be and still belong to it.
    pub tolerance: f32,
    pub least_weight: u32,
    pub most_lines: usize,
}

impl Search {
    /// The lines with the most weight, heaviest first. Each point counts for one line only.
    pub fn lines(&self, mut votes: Vec<Vote>) -> Vec<Line> {
        let (middle, bin) = (self.width / 2.0, self.tolerance);
        // From one slope to the next, a line's ends move by a bin.
        let step = bin / middle;
        let half = (self.steepest / step) as usize;
        let slopes = Vec::from_iter((0..=2 * half).map(|at| (at as f32 - half as f32) * step));
        let margin = self.steepest * middle + bin;
        let bins = ((self.height + 2.0 * margin) / bin) as usize + 1;
        let mut tally = vec![0_u32; slopes.len() * bins];
        let count = |tally: &mut [u32], vote: &Vote, weight: u32| {
            let (x, y) = ((vote.x - middle) / bin, (vote.y + margin) / bin);
            for (row, slope) in tally.chunks_exact_mut(bins).zip(&slopes) {
                if let Some(sum) = row.get_mut((y - slope * x) as usize) {
                    *sum = sum.wrapping_add(weight);
                }
            }
        };
        votes.iter().for_each(|it| count(&mut tally, it, it.weight));

        let heavy = tally.iter().copied().zip(0..);
        let mut peaks: BinaryHeap<(u32, usize)> = heavy
            .filter(|it| it.0 >= self.least_weight.max(1))
            .collect();
        let mut lines = Vec::new();
        while lines.len() < self.most_lines
            && let Some((weight, at)) = peaks.pop()
        {
            if tally[at] != weight {
                // An earlier line has taken some of its points.
                peaks.extend(Some((tally[at], at)).filter(|it| it.0 >= self.least_weight.max(1)));
                continue;
            }
            let slope = slopes[at / bins];
            let start = ((at % bins) as f32 + 0.5) * bin - margin - slope * middle;
            let line = Line { start, slope };
            let is_near = |vote: &mut Vote| (line.at(vote.x) - vote.y).abs() <= 1.5 * bin;
            let taken: Vec<Vote> = votes.extract_if(.., is_near).collect();
            for vote in &taken {
                count(&mut tally, vote, vote.weight.wrapping_neg());
            }
            lines.push(Line::through(&taken).unwrap_or(line));
        }
        lines
    }
}
