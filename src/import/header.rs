//! Finds the header row, below whatever titles stand above it.

use rustc_hash::FxHashMap;

use super::label;
use super::read::{Cell, Content, Row, Sheet};

/// How many filled rows are looked at.
const SAMPLE: usize = 120;
/// After this many rows as wide as the table, the header cannot come any more.
const PATIENCE: usize = 4;
/// A longer cell is a sentence, not a header.
const LONGEST_LABEL: usize = 160;

/// How a column is filled in the first rows.
#[derive(Clone, Copy, Default)]
struct Fill {
    cells: usize,
    numbers: usize,
}

/// A row that might be the header.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    row: Row<'a>,
    width: usize,
    /// How many of its cells are common headers, or words above numbers.
    evidence: usize,
    has_name: bool,
    /// Whether it has a number where the rows below have theirs.
    is_like_a_card: bool,
}

/// The cells of the header, from the left.
pub fn find(sheet: &Sheet) -> Option<Vec<Cell>> {
    let rows: Vec<Row<'_>> = sheet.rows(0).take(SAMPLE).collect();
    let mut fills: FxHashMap<u32, Fill> = FxHashMap::default();
    for cell in rows.iter().flat_map(|row| row.sound()) {
        let fill = fills.entry(cell.column).or_default();
        fill.cells += 1;
        fill.numbers += usize::from(is_number(sheet, cell));
    }
    let fullest = fills.values().map(|fill| fill.cells).max()?;
    let is_busy = |column: &u32| {
        fills
            .get(column)
            .is_some_and(|fill| fill.cells * 2 > fullest)
    };
    let busy = fills.keys().filter(|column| is_busy(column)).count();

    let (mut best, mut seen): (Option<Candidate<'_>>, usize) = (None, 0);
    let is_one_column = fills.len() == 1;
    let mut above = 0;
    for &row in &rows {
        let above = std::mem::replace(&mut above, row.number());
        let candidate = Candidate::new(sheet, row, &fills);
        let covered = row.sound().filter(|cell| is_busy(&cell.column)).count();
        let is_wide =
            covered * 2 > busy && !(candidate.width == 1 && row.0.iter().all(|it| it.wide));
        let is_plain_header = candidate.has_name && candidate.evidence > 1;
        if !is_wide && !is_plain_header {
            continue;
        }
        let is_possible = candidate.evidence > 0 || (seen == 0 && !candidate.is_like_a_card);
        // Among rows that are all alike, a card may well be called "Title".
        let is_among_cards = seen > 1
            && candidate.evidence < 2
            && above + 1 == row.number()
            && best.is_some_and(|best| candidate.width <= best.width);
        if is_possible && !is_among_cards && best.is_none_or(|best| candidate.beats(best, above)) {
            best = Some(candidate);
        }
        seen += usize::from(candidate.width > 1 || is_one_column);
        if seen >= PATIENCE && best.is_none_or(|best| best.evidence > 0) || seen >= 3 * PATIENCE {
            break;
        }
    }
    let header = best
        .filter(|best| !best.is_like_a_card || best.has_name || best.evidence > 1)?
        .row;
    let mut cells: Vec<Cell> = header.sound().copied().collect();
    // A header of two rows leaves gaps in the lower one.
    let above = rows
        .iter()
        .find(|row| row.number() == header.number() - 1 && row.0.len() > 1);
    let fills_gap = |cell: &&Cell| header.get(cell.column).is_none() && is_busy(&cell.column);
    cells.extend(
        above
            .into_iter()
            .flat_map(|row| row.sound())
            .filter(fills_gap),
    );
    cells.sort_by_key(|cell| cell.column);
    Some(cells)
}

/// A header cell's words on one line. A word that the header repeats is told apart by the group
/// that stands over it, as in `Cost Wood` and `Gain Wood`.
pub fn texts(sheet: &Sheet, header: &[Cell]) -> Vec<String> {
    let text = |cell: &Cell| {
        sheet
            .text(cell)
            .split_whitespace()
            .collect::<Vec<&str>>()
            .join(" ")
    };
    let lowest = header.iter().map(|cell| cell.row).max().unwrap_or(0);
    let has_two_rows = header.iter().any(|cell| cell.row < lowest);
    let above = sheet.rows(lowest.saturating_sub(2)).next();
    let groups: Vec<&Cell> = above
        .into_iter()
        .filter(|row| row.number() + 1 == lowest && row.0.len() > 1)
        .flat_map(Row::sound)
        .collect();
    let grouped = |cell: &Cell| {
        let place = groups.partition_point(|group| group.column <= cell.column);
        let group = groups.get(place.checked_sub(1)?)?;
        (cell.row == lowest && (group.wide || has_two_rows))
            .then(|| format!("{} {}", text(group), text(cell)))
    };
    let own: Vec<String> = header.iter().map(text).collect();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for words in &own {
        *counts.entry(words).or_default() += 1;
    }
    let whole = |(cell, words): (&Cell, &String)| {
        let is_repeated = counts.get(words.as_str()).is_some_and(|&count| count > 1);
        is_repeated
            .then(|| grouped(cell))
            .flatten()
            .unwrap_or_else(|| words.clone())
    };
    header.iter().zip(&own).map(whole).collect()
}

impl<'a> Candidate<'a> {
    fn new(sheet: &Sheet, row: Row<'a>, fills: &FxHashMap<u32, Fill>) -> Self {
        let mut candidate = Self {
            row,
            width: 0,
            evidence: 0,
            has_name: false,
            is_like_a_card: false,
        };
        for cell in row.sound() {
            let (text, fill) = (
                sheet.text(cell),
                fills.get(&cell.column).copied().unwrap_or_default(),
            );
            let has_numbers = fill.numbers * 2 >= fill.cells && fill.numbers > 0;
            candidate.width += 1;
            if is_number(sheet, cell) {
                candidate.is_like_a_card |= has_numbers;
            } else if text.len() <= LONGEST_LABEL {
                let is_word = text.contains(char::is_alphabetic) && text.len() > 1;
                // Many a card is of the kind "card".
                let is_name = label::is_name(text) && !text.eq_ignore_ascii_case("card");
                let is_new = !(is_name && candidate.has_name);
                candidate.evidence +=
                    usize::from((label::is_common(text) && is_new) || (has_numbers && is_word));
                candidate.has_name |= is_name;
            }
        }
        candidate
    }

    /// A lower row must be clearly better, since a card may well be called "Attack".
    /// `above` is the nearest filled row above this one.
    fn beats(self, upper: Self, above: u32) -> bool {
        let is_wider = self.width > upper.width;
        let is_set_apart = above == upper.row.number() && self.row.number() - 1 > above;
        let margin = match () {
            () if self.is_like_a_card && !upper.is_like_a_card => return false,
            () if upper.is_like_a_card && !upper.has_name => 0,
            () if self.has_name && !upper.has_name => usize::from(!is_wider),
            () if is_wider => usize::from(upper.has_name || (self.evidence == 0 && !is_set_apart)),
            () => 2,
        };
        self.evidence >= upper.evidence + margin
    }
}

fn is_number(sheet: &Sheet, cell: &Cell) -> bool {
    let text = sheet.text(cell);
    cell.content != Content::Text
        || (text.contains(|c: char| c.is_ascii_digit())
            && text
                .chars()
                .all(|c| c.is_ascii_digit() || "+-−.,%$€£ /".contains(c)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::read;

    fn header(text: &str) -> Option<String> {
        let sheet = read::sheets(text.into()).unwrap().remove(0);
        Some(texts(&sheet, &find(&sheet)?).join(" "))
    }

    #[test]
    fn titles_above_the_header_are_passed_over() {
        for title in [
            "",
            "Kortit\n",
            "Kortit,,v2\n\n",
            "Tekijä,Aino\nVersio,3\n",
            "Yhteensä,,54\n",
        ] {
            let text = format!("{title}Eläin,Koti,Voima\nKettu,metsä,3\nHauki,järvi,5\n");
            assert_eq!(
                header(&text).as_deref(),
                Some("Eläin Koti Voima"),
                "{title}"
            );
        }
        assert_eq!(
            header("My dares\n\nName\nSing\nHop").as_deref(),
            Some("Name")
        );
    }

    #[test]
    fn a_card_is_not_taken_for_the_header() {
        assert_eq!(
            header("Kortti,Teksti\nKettu,Juoksee.,a\nHauki,Ui.,b").as_deref(),
            Some("Kortti Teksti")
        );
        assert_eq!(
            header("Kortti,Teksti\nAttack,Osuu.\nDefense,Torjuu.").as_deref(),
            Some("Kortti Teksti")
        );
        assert_eq!(
            header("English,Spanish\ndog,perro\nname,nombre\nbook,libro").as_deref(),
            Some("English Spanish")
        );
        assert_eq!(header("Fox,forest,3\nPike,lake,5\nOwl,barn,2"), None);
        assert_eq!(
            header("Name,1,2\nFox,3,4\nOwl,5,6").as_deref(),
            Some("Name 1 2")
        );
    }

    #[test]
    fn a_header_may_have_two_rows() {
        let text = "Name,Stats,,\n,HP,ATK,DEF\nFox,1,2,3\nOwl,4,5,6";
        assert_eq!(header(text).as_deref(), Some("Name HP ATK DEF"));
        let text = "Name,Cost,,Gain,\n,Wood,Clay,Wood,Clay\nHut,1,2,3,4\nBarn,4,5,6,7";
        assert_eq!(
            header(text).as_deref(),
            Some("Name Cost Wood Cost Clay Gain Wood Gain Clay")
        );
    }
}
