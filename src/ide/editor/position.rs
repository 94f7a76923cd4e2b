//! Places in a text as editors count them: lines and UTF-16 units, both from 0.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub path: PathBuf,
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    pub range: Range,
    pub new_text: String,
}

/// Edits whose places all count in the files as they are now.
pub type FileEdits = BTreeMap<PathBuf, Vec<Edit>>;

/// Turns the byte offsets of one text into positions, and back.
pub struct Lines {
    starts: Vec<usize>,
    /// Where each letter outside ASCII ends, and how many more bytes than units there are up to there.
    wide: Vec<(usize, usize)>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let (mut starts, mut wide, mut surplus) = (vec![0], Vec::new(), 0);
        for (at, letter) in text.char_indices() {
            let end = at + letter.len_utf8();
            if letter == '\n' || (letter == '\r' && text.as_bytes().get(end) != Some(&b'\n')) {
                starts.push(end);
            } else if !letter.is_ascii() {
                surplus += letter.len_utf8() - letter.len_utf16();
                wide.push((end, surplus));
            }
        }
        Self { starts, wide }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range {
            start: self.position(bytes.start),
            end: self.position(bytes.end),
        }
    }

    pub fn position(&self, byte: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= byte) - 1;
        let start = self.starts.get(line).copied().unwrap_or(0);
        let character = self.units(byte) - self.units(start);
        Position { line, character }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, text: &str, at: Position) -> usize {
        let start = self.starts.get(at.line).copied().unwrap_or(text.len());
        let mut units = 0;
        let mut letters = text.get(start..).unwrap_or_default().char_indices();
        let found = letters.find(|&(_, letter)| {
            units += letter.len_utf16();
            units > at.character || matches!(letter, '\r' | '\n')
        });
        found.map_or(text.len(), |(at, _)| start + at)
    }

    fn units(&self, byte: usize) -> usize {
        let before = self.wide.partition_point(|&(end, _)| end <= byte);
        let last = self.wide.get(before.wrapping_sub(1));
        byte - last.map_or(0, |&(_, surplus)| surplus)
    }
}

/// Edits that make one text into another. They leave alone the lines before the first change and
/// after the last and, if no line is added or lost, all that stay the same.
pub fn edits_between(old: &str, new: &str) -> Vec<Edit> {
    let [before, after] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let is_same = |(a, b): &(&&str, &&str)| a == b;
    let first = before.iter().zip(&after).take_while(is_same).count();
    let mut at = before[..first].iter().map(|line| line.len()).sum::<usize>();
    let (before, after) = (&before[first..], &after[first..]);
    let ends = before.iter().rev().zip(after.iter().rev());
    let last = ends.take_while(is_same).count();
    let (before, after) = (&before[..before.len() - last], &after[..after.len() - last]);

    let (lines, mut edits) = (Lines::new(old), Vec::new());
    let mut replace = |old: &str, new: &str| {
        if old != new {
            let (range, new_text) = (lines.range(at..at + old.len()), new.to_owned());
            edits.push(Edit { range, new_text });
        }
        at += old.len();
    };
    match before.len() == after.len() {
        true => (before.iter().zip(after)).for_each(|(old, new)| replace(old, new)),
        false => replace(&before.concat(), &after.concat()),
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once_and_an_emoji_counts_twice() {
        let text = "a\r\né🐉x\ry\n";
        let lines = Lines::new(text);
        for (byte, line, character) in [
            (1, 0, 1),
            (3, 1, 0),
            (5, 1, 1),
            (9, 1, 3),
            (11, 2, 0),
            (13, 3, 0),
        ] {
            let at = Position { line, character };
            assert_eq!((lines.position(byte), lines.offset(text, at)), (at, byte));
        }
        let offset = |line, character| lines.offset(text, Position { line, character });
        assert_eq!([offset(0, 99), offset(1, 2), offset(99, 0)], [1, 5, 13]);
    }

    #[test]
    fn edits_lead_from_any_text_to_any_other() {
        let texts = [
            "",
            "a",
            "a\n",
            "a\na\n",
            "a\r\n🐉\r\nc",
            "b\r\n🐉\r\nd",
            "a\rb\n\n",
        ];
        for (old, new) in texts.iter().flat_map(|old| texts.map(|new| (old, new))) {
            let (lines, mut text) = (Lines::new(old), (*old).to_owned());
            for Edit { range, new_text } in edits_between(old, new).into_iter().rev() {
                let [start, end] = [range.start, range.end].map(|at| lines.offset(old, at));
                text.replace_range(start..end, &new_text);
            }
            assert_eq!(text, new, "from {old:?}");
        }
    }
}
