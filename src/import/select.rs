//! Decides which tables of a workbook hold cards, and which hold notes, totals or settings.

use rustc_hash::FxHashMap;

use super::key_columns::guess_name;
use super::label::{self, Topic};
use super::profile::Shape;
use super::read::Row;
use super::table::{Column, Table};
use crate::diagnostic::words::listed;

/// The weight of a reason that leaves no doubt.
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

    /// The two strongest reasons for or against, as words that follow "since".
    pub fn reasons(&self, in_favor: bool) -> String {
        let mut reasons = self.0.clone();
        reasons.retain(|&(weight, _)| (weight > 0) == in_favor);
        reasons.sort_by_key(|&(weight, _)| -weight.abs());
        listed(reasons.iter().take(2).map(|it| it.1), "and")
    }
}

/// Weighs tables against each other. The likeliest one holds cards, whatever it looks like. So does
/// the likeliest of each sheet, if the user has chosen the sheets.
pub fn weigh(tables: &mut [Table], are_chosen: bool) {
    let size = |table: &Table| (table.columns.len(), table.rows().take(COMPARED).count());
    let sizes: Vec<(usize, usize)> = tables.iter().map(size).collect();
    // The largest table in which each text stands.
    let mut homes: FxHashMap<&str, usize> = FxHashMap::default();
    for (index, table) in tables.iter().enumerate().filter(|_| tables.len() > 1) {
        for cell in table.rows().take(COMPARED).flat_map(Row::sound) {
            let home = homes.entry(table.text(cell)).or_insert(index);
            *home = if sizes[index] > sizes[*home] {
                index
            } else {
                *home
            };
        }
    }
    let weigh_one = |(index, table): (usize, &Table)| {
        let names = guess_name(table.columns.iter()).map_or(0, |it| it.number);
        let names = table.rows().take(COMPARED).filter_map(|row| row.get(names));
        let homes = names.filter_map(|it| homes.get(table.text(it)));
        let others: Vec<&usize> = homes.filter(|&&home| home != index).collect();
        let source = others.first().filter(|_| others.len() * 2 > sizes[index].1);
        evidence(table, source.map(|&&home| &tables[home]))
    };
    let mut found: Vec<Evidence> = tables.iter().enumerate().map(weigh_one).collect();
    let rank = |&at: &usize| {
        (
            sizes[at].1 > 0,
            found[at].score(),
            sizes[at].0 * sizes[at].1,
        )
    };
    let Some(main) = (0..tables.len()).rev().max_by_key(rank) else {
        return;
    };
    let best = found[main].score();
    let indices = Vec::from_iter(0..tables.len());
    let groups = indices.chunk_by(|&a, &b| !are_chosen || tables[a].file == tables[b].file);
    let winners = Vec::from_iter(groups.filter_map(|it| it.iter().copied().rev().max_by_key(rank)));
    for (index, (table, evidence)) in tables.iter().zip(&mut found).enumerate() {
        let is_alike = shared(table, &tables[main]) * 2
            > table
                .columns
                .len()
                .max(tables[main].columns.len().saturating_sub(1));
        if sizes[index].1 == 0 {
            evidence.add(true, -DECISIVE, "it has no rows below a header");
        } else if winners.contains(&index) {
            evidence.add(true, DECISIVE, "it looks most like cards");
        } else if evidence.score() > -4 {
            evidence.add(is_alike, 3, "its headers are like those of the other cards");
            let is_close = evidence.score() < 0 && best - evidence.score() < 3;
            evidence.add(is_close, -1 - evidence.score(), "no table is much likelier");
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

/// What speaks for and against one table. `source` is a larger one that holds most of its names.
fn evidence(table: &Table, source: Option<&Table>) -> Evidence {
    let columns = || table.columns.iter();
    let count = |topic: Topic| columns().filter(|it| topic.is(&it.header)).count() as i32;
    let has = |shape: Shape| columns().any(|it| it.profile.is(shape));
    let is_called = |topic: Topic| table.names().any(|name| topic.is_in(name));
    let has_names = columns().any(|it| label::is_name(&it.header));
    let fields = [
        Topic::Text,
        Topic::Stat,
        Topic::Category,
        Topic::Flavor,
        Topic::Copies,
    ];
    let (fields, books) = (
        fields.map(count).iter().sum::<i32>(),
        count(Topic::Bookkeeping),
    );
    let is_list = table.columns.len() == 1 && !has_names && count(Topic::Text) == 0;
    let is_copy = source.is_some_and(|it| shared(it, table) == it.columns.len());
    let is_linked = has(Shape::Link) && count(Topic::Art) == 0;
    let lead = guess_name(columns());
    let is_roll = lead.is_some_and(|it| it.profile.mostly_differs()) && has(Shape::Number);
    let is_item = has_names || lead.is_some_and(|it| Topic::Stat.is(&it.header));
    let is_pair = table.columns.len() == 2
        && !is_item
        && count(Topic::Text) == 0
        && !has(Shape::Picture)
        && !has(Shape::Sentence);
    let fields = if is_pair { 0 } else { fields };
    #[rustfmt::skip]
    let reasons = [
        (has_names, 1, "it has a column of names"),
        (fields > 0, fields.min(2), "it has headers that cards often have"),
        (has(Shape::Picture), 2, "it names pictures"),
        (is_roll && table.columns.len() > 2, 2, "its rows have different names, and numbers"),
        (is_pair, -1, "it only pairs words with values"),
        (is_called(Topic::Card), 1, "its name speaks of cards"),
        (is_called(Topic::Notes), -3, "its name is one for notes"),
        (books > 0, -books.min(2), "it has the headers of a log or of settings"),
        (has(Shape::Date), -2, "it has a column of dates"),
        (is_linked, -2, "it has a column of links"),
        (table.region.header.row.is_none(), -1, "it has no header row"),
        (is_list, -2, "it is a single column"),
        (is_copy, -3, "its cards are in another table too"),
        (source.is_some() && !is_copy, -7, "it lists what another table holds"),
    ];
    Evidence(
        reasons
            .iter()
            .filter(|it| it.0)
            .map(|it| (it.1, it.2))
            .collect(),
    )
}
