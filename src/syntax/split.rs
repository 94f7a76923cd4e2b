//! Cuts a file into its top-level items, in time that grows only with its length.

use std::ops::Range;

use super::marks::{Mark, Marks, after_gap, is_space, line_length};

/// Words that start only top-level items.
const TOP_LEVEL: [&str; 7] = ["deck", "match", "layout", "define", "house", "use", "game"];

/// The outline of a file.
pub struct Outline<'a> {
    text: &'a str,
    /// Every `{`, and the end of the `}` that closes it.
    braces: Vec<(usize, Option<usize>)>,
    /// Every block that starts in the file's first column.
    starts: Vec<usize>,
    /// Every mistake that hides a brace in the rest of its line.
    hidden: Vec<usize>,
    at: usize,
    /// How many pieces the tree will have, roughly.
    pub pieces: usize,
}

impl<'a> Outline<'a> {
    /// Gives `None` if the tree would have more than `most` pieces.
    pub fn new(text: &'a str, most: usize) -> Option<Self> {
        let first = text.len() - after_gap(text).len();
        let before = text.get(..first).unwrap_or_default();
        let margin = before.chars().rev().take_while(|&c| is_space(c)).count();
        let mut outline = Self {
            text,
            braces: Vec::new(),
            starts: Vec::new(),
            hidden: Vec::new(),
            at: 0,
            pieces: 0,
        };
        let mut open = Vec::new();
        for (mark, bytes) in Marks::new(text, 0) {
            outline.pieces +=
                usize::from(!matches!(mark, Mark::LineEnd | Mark::Comment | Mark::Close));
            match mark {
                _ if outline.pieces > most => return None,
                Mark::Open => {
                    open.push(outline.braces.len());
                    outline.braces.push((bytes.start, None));
                }
                Mark::Close => {
                    if let Some(brace) = open.pop().and_then(|index| outline.braces.get_mut(index))
                    {
                        brace.1 = Some(bytes.end);
                    }
                }
                Mark::LineEnd => outline.starts.extend(block_start(text, bytes.end, margin)),
                Mark::OpenQuote | Mark::Hash
                    if text
                        .get(bytes.clone())
                        .is_some_and(|rest| rest.contains(['{', '}'])) =>
                {
                    outline.hidden.push(bytes.start);
                }
                _ => {}
            }
        }
        Some(outline)
    }

    /// Where the item that starts at `start` ends, if its shape is sound.
    fn end_of_item(&self, start: usize) -> Option<usize> {
        let rest = self.text.get(start..)?;
        let stop = Marks::new(self.text, start)
            .find(|(mark, _)| matches!(mark, Mark::Open | Mark::LineEnd));
        let stop = stop.map_or(self.text.len(), |(_, bytes)| bytes.start);
        let after = after_gap(self.text.get(stop..)?);
        let keyword = first_word(rest);
        if !after.starts_with('{') {
            if ["game", "use"]
                .iter()
                .any(|word| keyword.eq_ignore_ascii_case(word))
            {
                return Some(stop);
            }
            return None;
        }
        let brace = self.text.len() - after.len();
        let index = self
            .braces
            .binary_search_by_key(&brace, |&(at, _)| at)
            .ok()?;
        let end = self.braces.get(index)?.1?;
        // A missing brace here and a spare one further down must not swallow what lies between.
        let swallows = within(&self.starts, brace..end).iter().any(|&at| {
            let word = first_word(self.text.get(at..).unwrap_or_default());
            TOP_LEVEL
                .iter()
                .chain([&keyword])
                .any(|top| word.eq_ignore_ascii_case(top))
        });
        (!swallows && within(&self.hidden, start..end).is_empty()).then_some(end)
    }
}

impl Iterator for Outline<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let rest = after_gap(self.text.get(self.at..)?);
        let rest = after_gap(rest.strip_prefix(',').unwrap_or(rest));
        if rest.is_empty() {
            return None;
        }
        let start = self.text.len() - rest.len();
        let next_block = || {
            within(&self.starts, start + 1..self.text.len())
                .first()
                .copied()
        };
        self.at = self
            .end_of_item(start)
            .or_else(next_block)
            .unwrap_or(self.text.len());
        Some(start..self.at)
    }
}

fn within(places: &[usize], range: Range<usize>) -> &[usize] {
    let from = places.partition_point(|&at| at < range.start);
    places
        .get(from..places.partition_point(|&at| at < range.end))
        .unwrap_or_default()
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '-')
        .next()
        .unwrap_or_default()
}

/// Where a block starts on the line at `line`, if it does so within `margin` spaces.
fn block_start(text: &str, line: usize, margin: usize) -> Option<usize> {
    let whole = text.get(line..)?;
    let indent: usize = whole
        .chars()
        .take(margin)
        .take_while(|&c| is_space(c))
        .map(char::len_utf8)
        .sum();
    let rest = whole
        .get(indent..)
        .filter(|rest| rest.starts_with(char::is_alphabetic))?;
    let (head, below) = rest.split_at(line_length(rest));
    let starts = match head.chars().find(|c| matches!(c, '"' | '“' | '{' | ':')) {
        Some(mark) => mark != ':',
        None => {
            TOP_LEVEL
                .iter()
                .any(|top| first_word(head).eq_ignore_ascii_case(top))
                || after_gap(below).starts_with('{')
        }
    };
    starts.then_some(line + indent)
}
