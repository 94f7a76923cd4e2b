//! The report's charts, as SVG.

use crate::diagnostic::words::counted;
use crate::play::simulate::{Estimate, Length};

/// The most bars in the chart of game lengths.
const BARS: u64 = 24;

/// A bar from 0 to the estimate with a whisker for its interval, on a scale from `least` to `most`.
pub fn bar(estimate: Estimate, (least, most): (f64, f64), class: &str) -> String {
    let x = |value: f64| (value - least) / (most - least) * 100.0;
    let (zero, end, low, high) = (x(0.0), x(estimate.value), x(estimate.low), x(estimate.high));
    let line = |class: &str, from: f64, to: f64, top: u8, bottom: u8| {
        format!(r#"<line class="{class}" x1="{from:.2}%" x2="{to:.2}%" y1="{top}" y2="{bottom}"/>"#)
    };
    let lines = [
        line("axis", zero, zero, 0, 24),
        line("whisker", low, high, 12, 12),
        line("whisker", low, low, 8, 16),
        line("whisker", high, high, 8, 16),
    ];
    let (left, width) = (zero.min(end), (end - zero).abs());
    format!(
        r#"<svg class="bar" aria-hidden="true"><rect class="{class}" x="{left:.2}%" width="{width:.2}%" y="3" height="18" rx="2"/>{}</svg>"#,
        lines.concat()
    )
}

/// The games by length. The last bar also holds the few that are much longer.
pub fn histogram(length: &Length) -> String {
    let step = (length.quantile(0.99) - length.shortest + 1).div_ceil(BARS);
    let bars = (length.quantile(0.99) - length.shortest) / step + 1;
    let mut counts = vec![0; bars as usize];
    for (&games_length, &count) in &length.counts {
        counts[((games_length - length.shortest) / step).min(bars - 1) as usize] += count;
    }
    let (tallest, width) = (
        counts.iter().copied().max().unwrap_or(1).max(1) as f64,
        100.0 / bars.max(8) as f64,
    );
    let column = |(at, &count): (u64, &u64)| {
        let (from, height, x) = (
            length.shortest + at * step,
            count as f64 / tallest * 130.0,
            at as f64 * width,
        );
        let to = if at + 1 == bars {
            length.longest
        } else {
            from + step - 1
        };
        let more = if to >= from + step { "+" } else { "" };
        // Counted from the end, so that the last bar has a label.
        let label = match (bars - 1 - at) % bars.div_ceil(8) {
            0 => format!(
                r#"<text x="{:.2}%" y="150">{from}{more}</text>"#,
                x + width / 2.0
            ),
            _ => String::new(),
        };
        format!(
            r#"<rect class="first" x="{:.2}%" width="{:.2}%" y="{:.1}" height="{height:.1}" rx="2"><title>{from} to {to} {}s: {}</title></rect>{label}"#,
            x + width * 0.06,
            width * 0.88,
            132.0 - height,
            length.unit,
            counted(count, "game")
        )
    };
    let columns: String = (0..).zip(&counts).map(column).collect();
    format!(
        r#"<svg class="histogram" role="img" aria-label="Games by their number of {}s">{columns}</svg>"#,
        length.unit
    )
}
