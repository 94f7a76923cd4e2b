//! The patterns in which the table of effects is written.
//!
//! | Piece | Stands for |
//! | --- | --- |
//! | `deal\|do` | One of these words. A final s may be left out or added, so `gets` also reads `get` |
//! | `[to T]` | Pieces that may be left out |
//! | `T`, `N`, `S`, `Z` | A target, an amount, a stat and a second stat |
//! | `O`, `X` | What damage comes from or goes to, and all else but that |
//! | `W` | A word of the user's own |
//! | `C`, `Q`, `K` | A new card; one with a quoted name; one with a quoted name or an article |
//! | `N=2` | The value of a slot that the line does not fill. `_` is a space, and `*` the line's stat |
//! | `R=all`, `U=1`, `!attacked` | The line repeats, has so many uses, or brings its own trigger |

use std::sync::LazyLock;

use super::{FORMS, Form};

/// A place in a line that takes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Target,
    Amount,
    Stat,
    OtherStat,
    Source,
    Word,
    Card,
    /// What follows `for each`. This slot and those below may follow an effect.
    Per,
    /// The turns in `for 2 turns`.
    Lasts,
    /// The turns in `each turn for 3 turns`.
    Repeats,
    Until,
    /// The turns in `in 2 turns`.
    Delay,
    Times,
    Condition,
}

/// A piece of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Words parted by `|`.
    Word(&'static str),
    /// With the letter that stands for it.
    Slot(Slot, char),
}

/// A pattern with each of its optional pieces taken or left out.
#[derive(Debug)]
pub(super) struct Spelling {
    pub form: &'static Form,
    pub parts: Vec<Part>,
    /// The pieces with `=` or `!`.
    pub presets: Vec<&'static str>,
}

/// The spellings of every form, in the order of the table.
pub(super) static SPELLINGS: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for form in FORMS {
        for pattern in form.spellings {
            let presets = Vec::from_iter(pattern.split(' ').filter(|it| is_preset(it)));
            all.extend(variants(pattern).into_iter().map(|parts| Spelling {
                form,
                parts,
                presets: presets.clone(),
            }));
        }
    }
    all
});

fn is_preset(piece: &str) -> bool {
    piece.contains(['=', '!'])
}

/// Every way to take or leave the optional pieces. The first takes them all.
pub(super) fn variants(pattern: &'static str) -> Vec<Vec<Part>> {
    let mut all = vec![Vec::new()];
    // Every second stretch stands in brackets.
    for (at, stretch) in pattern.split(['[', ']']).enumerate() {
        let pieces = stretch.split_whitespace().filter(|it| !is_preset(it));
        let parts = Vec::from_iter(pieces.map(part));
        let without = if at % 2 == 1 { all.clone() } else { Vec::new() };
        all.iter_mut().for_each(|start| start.extend(&parts));
        all.extend(without);
    }
    all
}

fn part(piece: &'static str) -> Part {
    let slot = match piece {
        "T" => Slot::Target,
        "N" => Slot::Amount,
        "S" => Slot::Stat,
        "Z" => Slot::OtherStat,
        "O" | "X" => Slot::Source,
        "W" => Slot::Word,
        "C" | "Q" | "K" => Slot::Card,
        words => return Part::Word(words),
    };
    Part::Slot(slot, piece.chars().next().unwrap_or_default())
}
