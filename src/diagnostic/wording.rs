//! How a message names a setting: as a flag on the command line, or as a label in the app.

use std::fmt::Display;

use super::words::capitalized;

/// The app's labels that are not simply their key, with a capital and spaces.
const LABELS: [(&str, &str); 7] = [
    ("art-fit", "Picture fit"),
    ("blank", "Blank cards"),
    ("dpi", "Dots per inch"),
    ("force", "Ignore the rules"),
    ("marks", "Cut marks"),
    ("preset", "Print shop"),
    ("skip-broken", "Skip broken cards"),
];

/// Who reads the messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wording {
    /// Someone at a command line.
    #[default]
    Flags,
    /// Someone in the app, who has never seen a flag or a command.
    Labels,
}

impl Wording {
    /// A setting: `--card-size`, or `“Card size”`.
    pub fn name(self, key: &str) -> String {
        self.pick(format!("--{key}"), format!("“{}”", label(key)))
    }

    /// A setting with a value: `--card-size tarot`, or `“Card size: tarot”`.
    pub fn set(self, key: &str, value: impl Display) -> String {
        self.pick(
            format!("--{key} {value}"),
            format!("“{}: {value}”", label(key)),
        )
    }

    /// One of two phrases, for advice that differs by more than the name of a setting.
    pub fn pick<T>(self, command_line: T, app: T) -> T {
        match self {
            Self::Flags => command_line,
            Self::Labels => app,
        }
    }
}

fn label(key: &str) -> String {
    match LABELS.iter().find(|(known, _)| *known == key) {
        Some((_, label)) => (*label).to_owned(),
        None => capitalized(&key.replace('-', " ")),
    }
}
