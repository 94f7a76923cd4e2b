//! Every decision about a workbook in words, with the setting that confirms or reverses it.

use super::choice::{Key, scoped, written};
use super::lines::{Line, Other};
use super::number::is_dash;
use super::plan::Plan;
use super::read::Area;
use super::table::{Column, Table};
use super::workbook::Workbook;
use crate::diagnostic::words::{counted, for_shell, listed};
use crate::diagnostic::{Code, Diagnostic, Wording, column_letters};
use crate::source::Span;

pub struct Guess {
    pub key: Key,
    /// What was decided, and why.
    pub says: String,
    /// The values of the key that confirm it.
    pub values: Vec<String>,
    pub doubt: Option<Doubt>,
}

/// The other way in which a close decision could have gone.
pub struct Doubt {
    span: Span,
    /// Such as "if it is a card".
    condition: String,
    /// The values of the key for that case. With none, `condition` says what to do.
    values: Vec<String>,
}

impl Guess {
    /// Marks it as close, if it is.
    fn unless(mut self, sure: bool, span: Span, condition: &str, values: Vec<String>) -> Self {
        let condition = condition.to_owned();
        self.doubt = (!sure).then_some(Doubt {
            span,
            condition,
            values,
        });
        self
    }

    /// The warning for a close decision. `in_use` is whether a card file uses the spreadsheet.
    pub fn warning(&self, in_use: bool) -> Option<Diagnostic> {
        let doubt = self.doubt.as_ref()?;
        let set = |wording: Wording, values: &[String]| {
            let flag = |value: &String| wording.set(&self.key.setting(), for_shell(value));
            match wording {
                Wording::Labels => format!(
                    "choose “{}: {}”",
                    self.key.schema().label,
                    values.join(", ")
                ),
                Wording::Flags if in_use => {
                    format!("write `{}` in its `use`", written(self.key, values))
                }
                Wording::Flags => format!(
                    "add `{}`",
                    Vec::from_iter(values.iter().map(flag)).join(" ")
                ),
            }
        };
        let help = |wording: Wording| {
            let confirm = format!(
                "if that is right, {}; {}",
                set(wording, &self.values),
                doubt.condition
            );
            match doubt.values.is_empty() {
                true => confirm,
                false => format!("{confirm}, {}", set(wording, &doubt.values)),
            }
        };
        let warning = Diagnostic::warning(Code::UnsureGuess, &self.says);
        Some(warning.at(doubt.span).worded_help(help))
    }
}

impl Workbook {
    /// `plans` are those of [`Self::plans`].
    pub fn guesses(&self, plans: &[Plan<'_, '_>]) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for (index, table) in self.tables.iter().enumerate() {
            guesses.extend(self.of_table(table));
            if table.evidence.is_cards() {
                guesses.extend(self.of_header(table));
            }
            guesses.extend(self.of_cut(table, self.tables.get(index.wrapping_sub(1))));
        }
        for plan in plans {
            guesses.extend(
                Key::COLUMNS
                    .iter()
                    .filter_map(|&key| self.of_column(plan, key)),
            );
        }
        for plans in plans.chunk_by(|a, b| a.table.file == b.table.file) {
            guesses.extend(
                [true, false]
                    .into_iter()
                    .filter_map(|kept| self.of_rows(plans, kept)),
            );
        }
        guesses
    }

    /// The values of a key with those for one table's sheet replaced.
    fn values<T: ToString>(
        &self,
        table: &Table,
        key: Key,
        new: impl IntoIterator<Item = T>,
    ) -> Vec<String> {
        let name = table.sheet.name.as_ref().filter(|_| self.sheets.len() > 1);
        let prefix = name.map_or(String::new(), |name| format!("{name}!"));
        let mut new: Vec<String> = new.into_iter().map(|it| it.to_string()).collect();
        new.extend(new.is_empty().then(|| "none".to_owned()));
        let is_kept = |old: &&String| match scoped(&table.sheet, old) {
            _ if Key::COLUMNS.contains(&key) => true,
            own => own.is_none() && name.is_some(),
        };
        let old = self.choice.get(key).iter().filter(is_kept).cloned();
        new.iter()
            .map(|it| format!("{prefix}{it}"))
            .chain(old)
            .collect()
    }

    /// The tables of cards on a table's sheet.
    fn beside<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a Table> + Clone {
        self.cards().filter(|it| it.file == table.file)
    }

    /// The ranges of a sheet's cards, with those that overlap `old` replaced by `new`.
    fn ranges(&self, table: &Table, old: Option<Area>, new: &[Area]) -> Vec<String> {
        let areas = self.beside(table).map(Table::area);
        let kept = areas.filter(|it| old.is_none_or(|old| !old.overlaps(*it)));
        self.values(table, Key::Range, kept.chain(new.iter().copied()))
    }

    fn of_table(&self, table: &Table) -> Option<Guess> {
        let (evidence, is_cards) = (&table.evidence, table.evidence.is_cards());
        let has_others = self.beside(table).any(|it| it.area() != table.area());
        if is_cards && evidence.is_sure() {
            return None;
        }
        let sheets = |is_in: bool| {
            let is_kept = |it: &&Table| {
                if it.file == table.file {
                    is_in
                } else {
                    it.evidence.is_cards()
                }
            };
            let mut names = Vec::from_iter(
                self.tables
                    .iter()
                    .filter(is_kept)
                    .filter_map(|it| it.sheet.name.clone()),
            );
            names.dedup();
            names
        };
        let area = table.area();
        let ranges = |is_in: bool| self.ranges(table, Some(area), &[area][..usize::from(is_in)]);
        let (key, what, values, others) = match has_others {
            true => (
                Key::Range,
                format!("the table at {area} of {}", table.described()),
                ranges(is_cards),
                ranges(!is_cards),
            ),
            false => (
                Key::Sheet,
                table.described(),
                sheets(is_cards),
                sheets(!is_cards),
            ),
        };
        let (says, condition) = match (is_cards, evidence.reasons(false)) {
            (false, against) => (
                format!("I passed over {what}, since {against}"),
                "if it holds cards",
            ),
            (true, against) => {
                let against = if against.is_empty() {
                    "little shows that it holds any"
                } else {
                    &against
                };
                (
                    format!("I read {what} as cards, though {against}"),
                    "if not",
                )
            }
        };
        let guess = Guess {
            key,
            says,
            values,
            doubt: None,
        };
        Some(guess.unless(evidence.is_sure(), table.start(), condition, others))
    }

    fn of_header(&self, table: &Table) -> Option<Guess> {
        let (key, header) = (Key::Header, table.region.header);
        let rows = || self.beside(table).filter_map(|it| it.region.header.row);
        let values = self.values(table, key, rows());
        let first = table.rows().next()?;
        let with = |row: u32| self.values(table, key, rows().chain([row]));
        if let Some(number) = table.region.unsure_row {
            let row = table.rows().find(|it| it.number() == number)?;
            let says = format!(
                "I read row {number} as a card, though it may be the header of another table"
            );
            let guess = Guess {
                key,
                says,
                values,
                doubt: None,
            };
            return Some(guess.unless(
                false,
                table.span(&row.0[0]),
                "if it is a header",
                with(number),
            ));
        }
        let (what, why) = (
            table.described(),
            Some(header.why).filter(|it| !it.is_empty())?,
        );
        let (says, condition, others) = match header.row {
            Some(row) => {
                let others = self.values(table, key, rows().filter(|&it| it != row));
                (
                    format!("I took row {row} of {what} for a header, since {why}"),
                    "if it is a card",
                    others,
                )
            }
            None => {
                let says = format!("I found no header in {what}, since {why}");
                (says, "if this row is the header", with(first.number()))
            }
        };
        let guess = Guess {
            key,
            says,
            values,
            doubt: None,
        };
        Some(guess.unless(header.sure, table.start(), condition, others))
    }

    /// Whether columns side by side are one table or two.
    fn of_cut(&self, table: &Table, before: Option<&Table>) -> Option<Guess> {
        let (column, area) = (table.region.unsure_column?, table.area());
        let letters = column_letters(column as usize);
        let (says, condition, others) = match before.filter(|_| column == table.region.area.left) {
            Some(before) => {
                let whole = Area {
                    left: before.area().left,
                    ..area
                };
                let says = format!("I read the columns from {letters} on as a table of their own");
                (
                    says,
                    "if each row is one card",
                    self.ranges(table, Some(whole), &[whole]),
                )
            }
            None => {
                let parts = [
                    Area {
                        right: column - 1,
                        ..area
                    },
                    Area {
                        left: column,
                        ..area
                    },
                ];
                let says = format!(
                    "I read each row as one card, though another table may start in column {letters}"
                );
                (
                    says,
                    "if there are two tables",
                    self.ranges(table, Some(area), &parts),
                )
            }
        };
        let span = table.columns.iter().find(|it| it.number >= column)?.span;
        let values = self
            .beside(table)
            .next()
            .map(|_| self.ranges(table, None, &[]))?;
        Some(
            Guess {
                key: Key::Range,
                says,
                values,
                doubt: None,
            }
            .unless(false, span, condition, others),
        )
    }

    fn of_column(&self, plan: &Plan<'_, '_>, key: Key) -> Option<Guess> {
        let (table, column) = (plan.table, plan.keys.get(key));
        let typed = self.choice.on(&table.sheet, key);
        let unsure = plan.keys.unsure_copies.filter(|_| key == Key::Copies);
        if column.or(unsure).is_none() || typed.iter().any(|it| table.column(it).is_some()) {
            return None;
        }
        let values =
            |column: Option<&Column>| self.values(table, key, column.map(|it| table.typed(it)));
        let what = ["names", "numbers of copies", "pictures", "backs"][key.column_index()];
        let says = match column {
            Some(column) => format!("I took the {what} from {}", column.described()),
            None => format!("I took no column for the {what}"),
        };
        let mut guess = Guess {
            key,
            says,
            values: values(column),
            doubt: None,
        };
        let is_blank = |line: &&Line<'_>| {
            let count = column.and_then(|it| line.row.get(it.number));
            line.name.is_some() && count.is_none_or(|it| is_dash(table.text(it)))
        };
        let blanks: Vec<u32> = plan
            .lines
            .iter()
            .filter(is_blank)
            .map(|it| it.row.number())
            .collect();
        Some(match (unsure, column) {
            (Some(unsure), _) if unsure.is(column) => {
                guess.says += ", though it may count something else";
                guess.unless(false, unsure.span, "to print it on the cards", values(None))
            }
            (Some(unsure), _) => {
                guess.says += &format!(", though {} may hold them", unsure.described());
                guess.unless(false, unsure.span, "if it does", values(Some(unsure)))
            }
            (_, Some(column))
                if key == Key::Copies && plan.game.guesses_columns && !blanks.is_empty() =>
            {
                let cards = counted(plan.game.copies, "card");
                guess.says = format!(
                    "an empty count prints {cards}, and {} is empty in {}",
                    column.described(),
                    rows(&blanks)
                );
                guess.unless(
                    false,
                    column.span,
                    "if not, fill in the counts, with 0 for none",
                    Vec::new(),
                )
            }
            _ => guess,
        })
    }

    /// The close calls among the rows of one sheet that were kept, or that were not.
    fn of_rows(&self, plans: &[Plan<'_, '_>], kept: bool) -> Option<Guess> {
        let lines = || plans.iter().flat_map(|plan| &plan.lines);
        let is_close = |line: &Line<'_>| !line.sure && line.name.is_some() == kept;
        let (table, first) = (plans.first()?.table, lines().find(|it| is_close(it))?);
        let skipped = |flips: bool| {
            let lines = lines().filter(|it| it.name.is_none() != (flips && is_close(it)));
            self.values(
                table,
                Key::SkipRows,
                runs(&Vec::from_iter(lines.map(|it| it.row.number()))),
            )
        };
        let close = rows(&Vec::from_iter(
            lines().filter(|it| is_close(it)).map(|it| it.row.number()),
        ));
        let what = first.other?.described();
        let (says, condition, others) = match (kept, first.other) {
            (true, _) => (
                format!("I made cards of {close}, though this row {what}"),
                "if not",
                skipped(true),
            ),
            (_, other) => {
                let says = format!("I passed over {close}, since this row {what}");
                match other {
                    Some(Other::Nameless) => (says, "to print it, give it a name", Vec::new()),
                    _ => (says, "to print it", skipped(true)),
                }
            }
        };
        let guess = Guess {
            key: Key::SkipRows,
            says,
            values: skipped(false),
            doubt: None,
        };
        Some(guess.unless(false, table.span(&first.row.0[0]), condition, others))
    }
}

/// `2`, `5-9`.
fn runs(numbers: &[u32]) -> Vec<String> {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers
        .chunk_by(|a, b| b.checked_sub(*a) == Some(1))
        .map(run)
        .collect()
}

/// `row 2`, or `rows 2 and 5-9`.
fn rows(numbers: &[u32]) -> String {
    let noun = if numbers.len() == 1 { "row" } else { "rows" };
    format!("{noun} {}", listed(runs(numbers), "and"))
}
