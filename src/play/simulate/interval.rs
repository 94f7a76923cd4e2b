//! Shares, and how sure one can be of them.

use serde::Serialize;

/// The normal quantile for 95%.
const Z: f64 = 1.959_964;

/// A share or a difference of shares, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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

    /// So many out of `of`, with Wilson's interval.
    pub fn share(count: u64, of: u64) -> Self {
        if of == 0 {
            return Self::new(0.0, 0.0, 1.0);
        }
        let (share, n) = (count as f64 / of as f64, of as f64);
        let middle = (share + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach =
            Z / (1.0 + Z * Z / n) * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        Self::new(share, (middle - reach).max(0.0), (middle + reach).min(1.0))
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
