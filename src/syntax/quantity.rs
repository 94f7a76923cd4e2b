//! Numbers with their units.

/// `7`, `-2.5`, `40%` or `63mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// For a length, in millimetres.
    pub amount: f64,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    None,
    Percent,
    Length,
}

impl Quantity {
    /// Reads a finite number, and a unit if one follows.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = typed.trim();
        let numeric = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+');
        let (number, unit) = typed.split_at(typed.find(|c| !numeric(c)).unwrap_or(typed.len()));
        let (factor, unit) = match unit.trim_start().to_ascii_lowercase().as_str() {
            "" | "deg" | "°" => (1.0, Unit::None),
            "%" => (1.0, Unit::Percent),
            "mm" => (1.0, Unit::Length),
            "cm" => (10.0, Unit::Length),
            "in" => (25.4, Unit::Length),
            "pt" => (25.4 / 72.0, Unit::Length),
            _ => return None,
        };
        let amount = number.parse::<f64>().ok()? * factor;
        amount.is_finite().then_some(Self { amount, unit })
    }

    /// The millimetres of a length. A bare 0 is one too.
    pub fn length(self) -> Option<f64> {
        (self.unit == Unit::Length || self.amount == 0.0).then_some(self.amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_become_millimetres() {
        let read = |typed| Quantity::parse(typed).map(|q| (q.amount, q.unit));
        assert_eq!(read("2.5IN"), Some((63.5, Unit::Length)));
        assert_eq!(read("-2"), Some((-2.0, Unit::None)));
        assert_eq!(read("40 %"), Some((40.0, Unit::Percent)));
        assert_eq!(
            [read("4 hearts"), read("inf"), read(&"9".repeat(400))],
            [None; 3]
        );
    }
}
