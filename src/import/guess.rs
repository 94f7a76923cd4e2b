//! Every decision about a workbook in words, with the setting that confirms or reverses it.
//!
//! Each decision belongs to a key of `use`. The key's values that describe the present reading
//! confirm it. To reverse it, a few of them are toggled: a sheet, a range, a row or a column.

use std::collections::BTreeSet;

use super::choice::{Key, runs, scoped, written};
use super::lines::{Line, Other, Reading};
use super::number::is_dash;
use super::plan::Plan;
use super::table::Table;
use super::workbook::Workbook;
use crate::diagnostic::words::{counted, for_shell, listed};
use crate::diagnostic::{Code, Diagnostic, Wording, column_letters};
use crate::source::Span;

pub struct Guess {
    pub key: Key,
    /// What was decided, and why.
    pub says: String,
    pub sure: bool,
    /// The values of the key that confirm it.
    pub values: Vec<String>,
    /// What else may be true, such as "it is a card". With no `other_values`, what to do then.
    pub otherwise: String,
    pub other_values: Vec<String>,
    span: Span,
}

impl Guess {
    /// The warning for a close decision. `in_use` is whether a card file uses the spreadsheet.
    pub fn warning(&self, in_use: bool) -> Option<Diagnostic> {
        let set = |wording: Wording, values: &[String]| {
            let flag = |value: &String| wording.set(&self.key.setting(), for_shell(value));
            let flags = Vec::from_iter(values.iter().map(flag)).join(" ");
            let (label, line) = (self.key.schema().label, written(self.key, values));
            match wording {
                Wording::Labels => format!("choose “{label}: {}”", values.join(", ")),
                Wording::Flags if in_use => format!("write `{line}` in its `use`"),
                Wording::Flags => format!("add `{flags}`"),
            }
        };
        let help = |wording: Wording| {
            let (confirm, otherwise) = (set(wording, &self.values), &self.otherwise);
            let reverse = match self.other_values.as_slice() {
                [] => format!("if not, {otherwise}"),
                values => format!("if {otherwise}, {}", set(wording, values)),
            };
            format!("if that is right, {confirm}; {reverse}")
        };
        let warning = Diagnostic::warning(Code::UnsureGuess, &self.says).at(self.span);
        (!self.sure).then(|| warning.worded_help(help))
    }

    fn at(&mut self, span: Span) {
        self.span = span;
    }
}

impl Workbook {
    /// `plans` are those of [`Self::plans`].
    pub fn guesses(&self, plans: &[Plan<'_, '_>]) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for (index, table) in self.tables.iter().enumerate() {
            let mut guesser = Guesser {
                book: self,
                plans: Vec::from_iter(plans.iter().filter(|it| it.table.file == table.file)),
                table,
                guesses: &mut guesses,
            };
            guesser.of_table();
            guesser.of_cut(self.tables.get(index.wrapping_sub(1)));
            if let Some(plan) = guesser.plan() {
                guesser.of_header();
                for key in Key::COLUMNS {
                    guesser.of_column(plan, key);
                }
                guesser.of_rows(plan, true);
                guesser.of_rows(plan, false);
            }
        }
        guesses
    }
}

/// Puts the decisions about one table into words.
struct Guesser<'a> {
    book: &'a Workbook,
    /// Those of the table's sheet.
    plans: Vec<&'a Plan<'a, 'a>>,
    table: &'a Table,
    guesses: &'a mut Vec<Guess>,
}

/// What else may be true, and the values to toggle for it.
type Otherwise<'a> = (&'a str, Vec<String>);

fn or<T: ToString>(words: &str, toggled: impl IntoIterator<Item = T>) -> Otherwise<'_> {
    let toggled = toggled.into_iter().map(|it| it.to_string());
    (words, toggled.collect())
}

impl<'a> Guesser<'a> {
    fn plan(&self) -> Option<&'a Plan<'a, 'a>> {
        let mut plans = self.plans.iter().copied();
        plans.find(|it| std::ptr::eq(it.table, self.table))
    }

    fn add(&mut self, key: Key, sure: bool, says: String, other: Otherwise<'_>) -> &mut Guess {
        let (now, toggled) = (self.decided(key), other.1);
        let (old, new) = (BTreeSet::from_iter(&now), BTreeSet::from_iter(&toggled));
        let kept = now.iter().filter(|it| !new.contains(it));
        let others = kept.chain(toggled.iter().filter(|it| !old.contains(it)));
        let mut other_values = self.values(key, others.cloned().collect());
        other_values.retain(|_| !toggled.is_empty());
        let values = self.values(key, now);
        self.guesses.push_mut(Guess {
            key,
            says,
            sure,
            values,
            otherwise: other.0.to_owned(),
            other_values,
            span: self.table.start(),
        })
    }

    /// The sheets, ranges, rows or column that a key stands for in the present reading.
    fn decided(&self, key: Key) -> Vec<String> {
        let tables = self.plans.iter().map(|it| it.table);
        let lines = self.plans.iter().flat_map(|it| &it.lines);
        let skipped = lines.filter(|it| it.name.is_none());
        let column = self.plan().and_then(|it| it.keys.get(key));
        let (_, mut values) = match key {
            Key::Sheet => or("", self.book.cards().filter_map(|it| it.sheet.name.clone())),
            Key::Range => or("", tables.map(Table::area)),
            Key::Header => or("", tables.filter_map(|it| it.region.header.row)),
            Key::SkipRows => or("", skipped.map(|it| it.row.number())),
            _ => or("", column.map(|it| self.table.typed(it))),
        };
        values.dedup();
        values
    }

    /// All the values of a key, with those for this sheet replaced.
    fn values(&self, key: Key, mut own: Vec<String>) -> Vec<String> {
        match key {
            Key::Sheet => return own,
            _ if own.is_empty() => own.push("none".to_owned()),
            Key::SkipRows => own = runs(own.iter().filter_map(|it| it.parse().ok())),
            _ => {}
        }
        let sheet = &self.table.sheet;
        let name = sheet.name.as_ref().filter(|_| self.book.sheets.len() > 1);
        let prefix = name.map_or(String::new(), |name| format!("{name}!"));
        // Another table of the sheet may need the column that is named now.
        let is_kept = |old: &&String| {
            Key::COLUMNS.contains(&key) || name.is_some() && scoped(sheet, old).is_none()
        };
        let old = self.book.choice.get(key).iter().filter(is_kept).cloned();
        let new = own.iter().map(|it| format!("{prefix}{it}"));
        new.chain(old).collect()
    }

    fn of_table(&mut self) {
        let (table, evidence) = (self.table, &self.table.evidence);
        let (is_cards, sure) = (evidence.is_cards(), evidence.is_sure());
        let (sheet, area) = (table.described(), table.area().to_string());
        let (key, what, own) = match self.plans.len() > usize::from(is_cards) {
            true => (Key::Range, format!("the table at {area} of {sheet}"), area),
            false => (
                Key::Sheet,
                sheet,
                table.sheet.name.iter().cloned().collect(),
            ),
        };
        let against = evidence.against();
        if !is_cards && table.rows().next().is_some() {
            let says = format!("I passed over {what}, since {against}");
            self.add(key, sure, says, or("it holds cards", [own]));
        } else if !sure {
            let says = format!("I read {what} as cards, though {against}");
            self.add(key, sure, says, or("it holds no cards", [own]));
        }
    }

    fn of_header(&mut self) {
        let (table, header) = (self.table, self.table.region.header);
        let (what, why) = (table.described(), header.why);
        let unsure_row = table.region.unsure_row.and_then(|it| table.sheet.row(it));
        if let Some(row) = unsure_row.map(|it| it.number()) {
            let says = format!("I read row {row} as a card, though another table may start there");
            self.add(Key::Header, false, says, or("it is a header", [row]))
                .at(table.row_start(row));
        }
        let (says, other) = match (header.row, table.rows().next()) {
            _ if why.is_empty() => return,
            (Some(row), _) => (
                format!("I took row {row} of {what} for a header, since {why}"),
                or("it is a card", [row]),
            ),
            (None, first) => (
                format!("I found no header in {what}, since {why}"),
                or("the first row is the header", first.map(|it| it.number())),
            ),
        };
        self.add(Key::Header, header.sure, says, other);
    }

    /// Whether columns side by side are one table or two.
    fn of_cut(&mut self, before: Option<&Table>) {
        let (table, area) = (self.table, self.table.area());
        let Some(column) = table.region.unsure_column else {
            return;
        };
        let letters = column_letters(column as usize);
        let (says, other) = match before.filter(|_| column == table.region.area.left) {
            Some(before) => {
                let parts = [before, table].into_iter();
                let parts = parts.filter(|it| it.evidence.is_cards()).map(Table::area);
                let whole = area.columns(before.area().left, area.right);
                let says = format!("I read the columns from {letters} on as a table of their own");
                (says, or("each row is one card", parts.chain([whole])))
            }
            None => {
                let left = area.columns(area.left, column - 1);
                let areas = [area, left, area.columns(column, area.right)];
                let doubt = format!("another table may start in column {letters}");
                let says = format!("I read each row as one card, though {doubt}");
                (says, or("there are two tables", areas))
            }
        };
        let start = table.columns.iter().find(|it| it.number >= column);
        if let Some(start) = start.filter(|_| !self.plans.is_empty()) {
            self.add(Key::Range, false, says, other).at(start.span);
        }
    }

    fn of_column(&mut self, plan: &Plan<'_, '_>, key: Key) {
        let (table, taken) = (self.table, plan.keys.get(key));
        let unsure = plan.keys.unsure_copies.filter(|_| key == Key::Copies);
        let typed = self.book.choice.on(&table.sheet, key);
        let is_chosen = typed.iter().any(|it| table.column(it).is_some());
        let Some(column) = unsure.or(taken).filter(|_| !is_chosen) else {
            return;
        };
        let what = ["names", "numbers of copies", "pictures", "backs"][key.column_index()];
        let source = taken.map_or("no column".to_owned(), |it| it.described());
        let (took, it) = (
            format!("I took the {what} from {source}"),
            column.described(),
        );
        let is_blank = |cell: Option<_>| cell.is_none_or(|cell| is_dash(table.text(cell)));
        let blanks = plan.cards().map(|card| card.0);
        let blanks = blanks.filter(|row| is_blank(row.get(column.number)));
        let blanks = Vec::from_iter(blanks.map(|row| row.number()));
        let both = [taken, unsure.filter(|it| !it.is(taken))].into_iter();
        let both = Vec::from_iter(both.flatten().map(|it| table.typed(it)));
        let has_blanks = key == Key::Copies && plan.game.guesses_columns && !blanks.is_empty();
        let empty = has_blanks.then(|| {
            let (cards, rows) = (counted(plan.game.copies, "card"), rows(&blanks));
            format!("an empty count prints {cards}, and {it} is empty in {rows}")
        });
        let (sure, says, other) = if unsure.is_some() && column.is(taken) {
            let also = empty.map_or(String::new(), |empty| format!("; {empty}"));
            let says = format!("{took}, though it may count something else{also}");
            (false, says, ("it belongs on the cards", both))
        } else if unsure.is_some() {
            let says = format!("{took}, though {it} may hold them");
            (false, says, ("it holds the copies", both))
        } else if let Some(says) = empty {
            (false, says, ("fill in the counts, with 0 for none", vec![]))
        } else {
            (true, took, ("choose another column", vec![]))
        };
        self.add(key, sure, says, other).at(column.span);
    }

    /// The close calls among the rows that were kept, or among those that were not.
    fn of_rows(&mut self, plan: &Plan<'_, '_>, kept: bool) {
        let close = |line: &Line<'_>| match (line.reading, kept) {
            (Reading::Perhaps(it), true) | (Reading::Likely(it), false) => {
                Some((line.row.number(), it))
            }
            _ => None,
        };
        let (close, others): (Vec<u32>, Vec<Other>) = plan.lines.iter().filter_map(close).unzip();
        let Some(&first) = others.first() else { return };
        let (rows, row) = (rows(&close), close[0]);
        let why = format!("this row {}", first.described());
        let (says, other) = match kept {
            true => (
                format!("I kept {rows} among the cards, though {why}"),
                "no card",
            ),
            false => (format!("I passed over {rows}, since {why}"), "a card"),
        };
        let other = format!("it is {other}");
        let other = match first {
            Other::Nameless => ("give it a name", vec![]),
            _ => or(&other, close),
        };
        let span = self.table.row_start(row);
        self.add(Key::SkipRows, false, says, other).at(span);
    }
}

/// `row 2`, or `rows 2 and 5-9`.
fn rows(numbers: &[u32]) -> String {
    let noun = if numbers.len() == 1 { "row" } else { "rows" };
    format!("{noun} {}", listed(runs(numbers.iter().copied()), "and"))
}
