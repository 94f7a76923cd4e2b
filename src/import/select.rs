//! Decides which tables of a workbook hold cards, and which hold notes, totals or settings.

use rustc_hash::FxHashMap;

use super::key_columns::guess_name;
use super::label::{self, Topic};
use super::profile::Shape;
use super::read::Row;
use super::table::{Column, Table};
use crate::diagnostic::words::listed;

/// The weight of a reason that outweighs all the usual ones.
pub const DECISIVE: i32 = 100;
/// How many rows of two tables are compared.
const COMPARED: usize = 1_000;

/// The reasons to take a table for cards, and with a negative weight those against it.
#[derive(Clone, Debug, Default)]
pub struct Evidence(Vec<(i32, &'static str)>);

impl Evidence {
    pub fn add(&mut self, holds: bool, weight: i32, reason: &'static str) {
        self.0.extend(holds.then_some((weight, reason)));
    }

    fn score(&self) -> i32 {
        self.0.iter().map(|&(weight, _)| weight).sum()
    }

    pub fn is_cards(&self) -> bool {
        self.score() >= 0
    }

    /// Whether the score is clear, and no strong reason speaks the other way.
    pub fn is_sure(&self) -> bool {
        let score = self.score();
        let objects = |&(weight, _): &(i32, &str)| weight * score.signum() <= -3;
        score.abs() > DECISIVE / 2 || score.abs() >= 2 && !self.0.iter().any(objects)
    }

    /// The two strongest reasons against, as words that follow "since".
    pub fn against(&self) -> String {
        let mut reasons = Vec::from_iter(self.0.iter().filter(|it| it.0 < 0));
        reasons.sort_by_key(|it| it.0);
        match reasons.is_empty() {
            true => "little shows that it holds any".to_owned(),
            false => listed(reasons.iter().take(2).map(|it| it.1), "and"),
        }
    }
}

/// Weighs tables against each other. The likeliest one holds cards, whatever it looks like. So does
/// the likeliest of each sheet, if the user has chosen the sheets.
pub fn weigh(tables: &mut [Table], are_chosen: bool) {
    let rows = Vec::from_iter(tables.iter().map(|it| it.rows().take(COMPARED).count()));
    let size = |index: usize| (tables[index].columns.len(), rows[index]);
    // The largest table in which each text stands.
    let mut homes: FxHashMap<&str, usize> = FxHashMap::default();
    for (index, table) in tables.iter().enumerate().filter(|_| tables.len() > 1) {
        for cell in table.rows().take(COMPARED).flat_map(Row::sound) {
            let home = homes.entry(table.text(cell)).or_insert(index);
            *home = std::cmp::max_by_key(index, *home, |&it| size(it));
        }
    }
    let weigh_one = |(index, table): (usize, &Table)| {
        let names = guess_name(table.columns.iter()).map_or(0, |it| it.number);
        let names = table.rows().take(COMPARED).filter_map(|row| row.get(names));
        let homes = names.filter_map(|it| homes.get(table.text(it)));
        let others: Vec<&usize> = homes.filter(|&&home| home != index).collect();
        let source = others.first().filter(|_| others.len() * 2 > rows[index]);
        let is_wider = |it: &Table| it.file == table.file && it.columns.len() > 2;
        let is_aside = tables.iter().any(is_wider);
        evidence(table, source.map(|&&home| &tables[home]), is_aside)
    };
    let mut found: Vec<Evidence> = tables.iter().enumerate().map(weigh_one).collect();
    let scores = Vec::from_iter(found.iter().map(Evidence::score));
    let rank = |&at: &usize| (rows[at] > 0, scores[at], size(at).0 * rows[at]);
    for (index, (table, evidence)) in tables.iter().zip(&mut found).enumerate() {
        let (all, score) = ((0..tables.len()).rev(), scores[index]);
        let main = all.clone().max_by_key(rank).unwrap_or(index);
        let rivals = all.filter(|&it| !are_chosen || tables[it].file == table.file);
        let width = table.columns.len().max(size(main).0.saturating_sub(1));
        if rows[index] == 0 {
            evidence.add(true, -DECISIVE, "it has no rows below a header");
        } else if rivals.max_by_key(rank) == Some(index) {
            evidence.add(true, DECISIVE, "it looks most like cards");
        } else if score > -4 && shared(table, &tables[main]) * 2 > width {
            evidence.add(true, 3, "its headers are like those of the other cards");
        } else if (-3..-1).contains(&score) && scores[main] - score < 3 {
            evidence.add(true, -1 - score, "no table is much likelier");
        }
    }
    for (table, evidence) in tables.iter_mut().zip(found) {
        table.evidence = evidence;
    }
}

/// How many of a table's headers the other has too.
fn shared(table: &Table, other: &Table) -> usize {
    let is_shared = |it: &&Column| other.columns.iter().any(|theirs| theirs.key == it.key);
    let headed = table.columns.iter().filter(|it| !it.header.is_empty());
    headed.filter(is_shared).count()
}

/// What speaks for and against one table. `source` is a larger one that holds most of its names,
/// and `is_aside` is whether its sheet has a table of more than two columns.
fn evidence(table: &Table, source: Option<&Table>, is_aside: bool) -> Evidence {
    use Topic::*;
    let (columns, width) = (|| table.columns.iter(), table.columns.len());
    let count = |topic: Topic| columns().filter(|it| topic.is(&it.header)).count() as i32;
    let has = |shape: Shape| columns().any(|it| it.profile.is(shape));
    let is_called = |topic: Topic| table.names().any(|name| topic.is_in(name));
    let has_names = columns().any(|it| it.profile.is_text() && label::is_name(&it.header));
    let fields: i32 = [Text, Stat, Category, Flavor, Copies]
        .map(count)
        .iter()
        .sum();
    let has_content = count(Text) > 0 || has(Shape::Picture) || has(Shape::Sentence);
    let is_list = width == 1 && !has_names && count(Text) == 0;
    let is_copy = source.is_some_and(|it| shared(it, table) == it.columns.len());
    let is_linked = has(Shape::Link) && count(Art) == 0;
    let lead = guess_name(columns());
    let is_roll = lead.is_some_and(|it| it.profile.mostly_differs()) && has(Shape::Number);
    let is_item = has_names || lead.is_some_and(|it| Stat.is(&it.header));
    let is_pair = width == 2 && !is_item && !has_content;
    let is_tally = is_pair && is_aside && count(Category) > 0;
    let last = table.rows().last().and_then(|row| row.0.first());
    let has_total = last.is_some_and(|it| Total.is_in(table.text(it)));
    #[rustfmt::skip]
    let reasons = [
        (has_names, 1, "it has a column of names"),
        (fields > 0 && !is_pair, fields.min(2), "it has headers that cards often have"),
        (has(Shape::Picture), 2, "it names pictures"),
        (is_roll && width > 2, 2, "its rows have different names, and numbers"),
        (is_called(Card) && !is_tally, 1, "its name speaks of cards"),
        (is_pair, -1, "it only pairs words with values"),
        (is_tally, -2, "it counts groups beside a fuller table"),
        (is_pair && has_total, -1, "it adds them up"),
        (is_called(Notes), -3, "its name is one for notes"),
        (count(Bookkeeping) > 0, -count(Bookkeeping).min(2), "it has the headers of a log or of settings"),
        (has(Shape::Date), -2, "it has a column of dates"),
        (is_linked, -2, "it has a column of links"),
        (is_linked && !has_content && !has(Shape::Number), -1, "it has nothing else to print"),
        (table.region.header.row.is_none(), -1, "it has no header row"),
        (is_list, -2, "it is a single column"),
        (is_copy, -3, "its cards are in another table too"),
        (source.is_some() && !is_copy, -7, "it lists what another table holds"),
    ];
    let holding = reasons.iter().filter(|it| it.0);
    Evidence(holding.map(|it| (it.1, it.2)).collect())
}
