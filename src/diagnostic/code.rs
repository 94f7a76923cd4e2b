//! The names by which people and scripts know each kind of problem.

use std::fmt;
use std::sync::Arc;

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// A kind of problem. `docs/codes.md` explains each.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($variant,)*
            /// A rule of the game or of the house.
            Rule(Arc<str>),
        }

        impl Code {
            /// The codes of the language itself.
            pub const LANGUAGE: &[&str] = &[$($name,)*];

            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Rule(code) => code,
                }
            }
        }
    };
}

codes! {
    AdjustedText = "adjusted-text",
    BadArt = "bad-art",
    BadEffect = "bad-effect",
    BadExpression = "bad-expression",
    BadFont = "bad-font",
    BadSheet = "bad-sheet",
    BlurryArt = "blurry-art",
    SqueezedArt = "squeezed-art",
    CroppedArt = "cropped-art",
    DuplicateField = "duplicate-field",
    DuplicateName = "duplicate-name",
    Encoding = "encoding",
    ErrorCell = "error-cell",
    GameMismatch = "game-mismatch",
    HiddenText = "hidden-text",
    HouseConflict = "house-conflict",
    IncompleteArt = "incomplete-art",
    MissingField = "missing-field",
    MissingFile = "missing-file",
    MissingGlyph = "missing-glyph",
    NoCards = "no-cards",
    NoEffect = "no-effect",
    NoFit = "no-fit",
    RuleWaived = "rule-waived",
    SkippedRow = "skipped-row",
    Syntax = "syntax",
    TextOverflow = "text-overflow",
    TooLarge = "too-large",
    UnknownCard = "unknown-card",
    UnknownDeck = "unknown-deck",
    UnknownField = "unknown-field",
    UnknownGame = "unknown-game",
    UnknownKind = "unknown-kind",
    UnknownName = "unknown-name",
    UnknownRule = "unknown-rule",
    UnknownSetting = "unknown-setting",
    Unplayable = "unplayable",
    UnsureGuess = "unsure-guess",
    UnusedArtSetting = "unused-art-setting",
    UnusedColumn = "unused-column",
    WriteFailed = "write-failed",
    WrongType = "wrong-type",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
