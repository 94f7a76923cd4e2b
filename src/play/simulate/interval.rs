//! Shares, and how sure one can be of them.

use serde::Serialize;

/// The normal quantile for 95%.
const Z: f64 = 1.959_964;

/// The normal quantile with which so many intervals all hold in 95% of runs (Bonferroni's rule).
fn quantile(intervals: usize) -> f64 {
    if intervals <= 1 {
        return Z;
    }
    // Abramowitz and Stegun's formula 26.2.23, which is right to 0.0005.
    let t = (-2.0 * (0.025 / intervals as f64).ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328))
        / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

/// A share, a difference of shares or a mean, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn new(value: f64, low: f64, high: f64) -> Self {
        let round = |share: f64| (share * 1e4).round() / 1e4 + 0.0;
        Self {
            value: round(value),
            low: round(low),
            high: round(high),
        }
    }

    /// A value that is known and not estimated.
    pub fn exact(value: f64) -> Self {
        Self::new(value, value, value)
    }

    /// So many out of `of`, with Wilson's interval.
    pub fn share(count: u64, of: u64) -> Self {
        Self::share_among(count as f64, of, 1)
    }

    /// The same, widened so that all of so many `intervals` hold together.
    pub fn share_among(count: f64, of: u64, intervals: usize) -> Self {
        if of == 0 {
            return Self::new(0.0, 0.0, 1.0);
        }
        let (share, n, z) = (count / of as f64, of as f64, quantile(intervals));
        let middle = (share + z * z / (2.0 * n)) / (1.0 + z * z / n);
        let reach =
            z / (1.0 + z * z / n) * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt();
        Self::new(share, (middle - reach).max(0.0), (middle + reach).min(1.0))
    }

    /// The mean of samples, widened so that all of so many `intervals` hold together.
    pub fn mean_among(samples: &[f64], intervals: usize) -> Self {
        let (n, z) = (samples.len().max(1) as f64, quantile(intervals));
        let mean = samples.iter().sum::<f64>() / n;
        let squares: f64 = samples.iter().map(|it| (it - mean).powi(2)).sum();
        let freedom = (n - 1.0).max(1.0);
        // The first term of Student's t, for few samples.
        let reach = (z + (z.powi(3) + z) / (4.0 * freedom)) * (squares / freedom / n).sqrt();
        // One sample says nothing of the spread.
        let reach = if samples.len() < 2 {
            mean.abs().max(1.0)
        } else {
            reach
        };
        Self::new(mean, mean - reach, mean + reach)
    }

    /// How much more often the games in `one` were won than those in `other` with the same seeds,
    /// with Bonett and Price's interval for paired shares.
    pub fn gain(one: &[bool], other: &[bool]) -> Self {
        let only = |wins: bool| {
            one.iter()
                .zip(other)
                .filter(|&(&one, &other)| one == wins && other != wins)
                .count() as f64
        };
        let (gained, lost, n) = (only(true), only(false), one.len() as f64);
        let (up, down) = ((gained + 1.0) / (n + 2.0), (lost + 1.0) / (n + 2.0));
        let reach = Z * ((up + down - (up - down).powi(2)) / (n + 2.0)).sqrt();
        Self::new(
            (gained - lost) / n.max(1.0),
            (up - down - reach).max(-1.0),
            (up - down + reach).min(1.0),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_are_those_of_the_formula() {
        assert_eq!(
            Estimate::share(50, 100),
            Estimate {
                value: 0.5,
                low: 0.4038,
                high: 0.5962
            }
        );
        assert_eq!(
            Estimate::share(0, 10),
            Estimate {
                value: 0.0,
                low: 0.0,
                high: 0.2775
            }
        );
    }

    #[test]
    fn many_intervals_are_each_wider() {
        // The tables give 2.576 for 99% and 3.291 for 99.9%.
        assert!((quantile(5) - 2.576).abs() < 0.001 && (quantile(50) - 3.291).abs() < 0.001);
        assert!(Estimate::share_among(60.0, 100, 1).low > 0.5);
        assert!(Estimate::share_among(60.0, 100, 10).low < 0.5);
    }

    #[test]
    fn a_mean_has_students_interval() {
        // The standard error is 1/√29, and t is 2.045.
        let mean = Estimate::mean_among(&[4.0, 6.0].repeat(15), 1);
        assert_eq!(mean.value, 5.0);
        assert!((mean.high - 5.3798).abs() < 0.001, "{mean:?}");
    }

    #[test]
    fn games_that_come_out_alike_show_no_gain_but_leave_a_doubt() {
        let games = [true, false].repeat(49);
        assert_eq!(
            Estimate::gain(&games, &games),
            Estimate {
                value: 0.0,
                low: -0.0277,
                high: 0.0277
            }
        );
        assert!(Estimate::gain(&[true; 98], &games).low > 0.38);
    }
}
