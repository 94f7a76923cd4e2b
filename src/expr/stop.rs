//! Why an expression has no value.

use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It needs a field that the subject does not have.
    Absent,
    /// It reads something whose mistake has been reported.
    Broken,
    DivisionByZero,
    Overflow,
    TooManySteps,
}

impl Stop {
    /// The error to report, if any. `what` is the rule or layout in words, and for whom.
    pub fn diagnostic(self, what: &str) -> Option<Diagnostic> {
        let (code, fault, help) = match self {
            Self::Absent | Self::Broken => return None,
            Self::DivisionByZero => (
                Code::BadExpression,
                "divides by zero".to_owned(),
                "guard the division, like this: defense = 0 or attack / defense < 3",
            ),
            Self::Overflow => (
                Code::BadExpression,
                "gives a number of more than 15 digits".to_owned(),
                "use smaller numbers",
            ),
            Self::TooManySteps => (
                Code::TooLarge,
                format!("takes more than {} steps", grouped(limits::STEPS)),
                "put fewer groups or repeats inside each other",
            ),
        };
        Some(Diagnostic::error(code, format!("{what} {fault}")).help(help))
    }
}
