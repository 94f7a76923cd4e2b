//! The font families inside the program.

use std::sync::OnceLock;

use dejavu::{sans, sans_condensed, serif_condensed};

use super::{Typeface, Variant};

/// The names of each family.
pub const NAMES: [&[&str]; 4] = [
    &["sans", "Noto Sans"],
    &["condensed", "DejaVu Sans Condensed"],
    &["serif", "DejaVu Serif Condensed"],
    &["DejaVu Sans"],
];

/// The default family.
pub const SANS: usize = 0;
/// The family with the most signs and scripts, and so the last resort.
pub const SYMBOLS: usize = 3;

static FACES: [[OnceLock<Option<Typeface>>; 4]; NAMES.len()] =
    [const { [const { OnceLock::new() }; 4] }; NAMES.len()];

/// One face of a built-in family, read when it is first asked for.
pub fn face(family: usize, variant: Variant) -> Option<&'static Typeface> {
    let slot = variant.slot();
    FACES.get(family)?[slot]
        .get_or_init(|| Typeface::builtin(files(family)[slot]))
        .as_ref()
}

fn files(family: usize) -> [&'static [u8]; 4] {
    match family {
        SANS => [
            notosans::REGULAR_TTF,
            notosans::BOLD_TTF,
            notosans::ITALIC_TTF,
            notosans::BOLD_ITALIC_TTF,
        ],
        1 => [
            sans_condensed::regular(),
            sans_condensed::bold(),
            sans_condensed::oblique(),
            sans_condensed::bold_oblique(),
        ],
        2 => [
            serif_condensed::regular(),
            serif_condensed::bold(),
            serif_condensed::italic(),
            serif_condensed::bold_italic(),
        ],
        _ => [
            sans::regular(),
            sans::bold(),
            sans::oblique(),
            sans::bold_oblique(),
        ],
    }
}
