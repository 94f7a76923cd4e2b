//! The bars that show a field: few enough to take in, and the same for decks that are compared.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::want::number_in;
use super::{Sort, Spread, Tally};
use crate::game::Value;
use crate::syntax::name_key;

/// The most bars of numbers, and of words.
const NUMBER_BARS: usize = 20;
const WORD_BARS: usize = 12;
/// A longer text is a sentence, and no label.
const LONGEST_WORD: usize = 40;

pub struct Chart {
    pub bars: Vec<Bar>,
}

pub struct Bar {
    /// "3", "10 to 19" or "fire".
    pub label: String,
    /// The lowest and the highest value that it counts. `None` for the bar of all the other words.
    pub values: Option<[Value; 2]>,
    /// For each spread, how many cards.
    pub cards: Vec<u64>,
}

impl Chart {
    /// For one field of several decks. `None` if bars would say nothing: no card has the field, or
    /// it holds sentences, or words that no two designs share.
    pub fn new(spreads: &[&Spread]) -> Option<Self> {
        let tallies = || spreads.iter().flat_map(|spread| &spread.values);
        tallies().next()?;
        let is_label = |it: &Tally| it.value.to_string().chars().count() <= LONGEST_WORD;
        let bars = if spreads.iter().all(|it| it.sort == Sort::Number) {
            number_bars(spreads)
        } else if spreads
            .iter()
            .all(|it| matches!(it.sort, Sort::Flag | Sort::Choice))
            || tallies().all(is_label) && tallies().any(|it| it.designs > 1)
        {
            word_bars(spreads)
        } else {
            return None;
        };
        Some(Self { bars })
    }
}

/// A bar for each value, with the gaps between whole numbers. Past the limit, ranges of a round width.
fn number_bars(spreads: &[&Spread]) -> Vec<Bar> {
    let number = |tally: &Tally| tally.value.number().unwrap_or_default();
    let tallies = || spreads.iter().flat_map(|spread| &spread.values);
    let mut numbers = Vec::from_iter(tallies().map(number));
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    let (Some(&least), Some(&most)) = (numbers.first(), numbers.last()) else {
        return Vec::new();
    };
    let is_percent = tallies().all(|it| matches!(it.value, Value::Percent(_)));
    let value = |it: f64| {
        if is_percent {
            Value::Percent(it)
        } else {
            Value::Number(it)
        }
    };
    let is_whole = numbers.iter().all(|it| it.fract() == 0.0);
    let ranges: Vec<[f64; 2]> =
        if is_whole && most - least < NUMBER_BARS.min(3 * numbers.len()) as f64 {
            (0..=(most - least) as u32)
                .map(|at| [least + f64::from(at); 2])
                .collect()
        } else if numbers.len() <= NUMBER_BARS {
            numbers.iter().map(|&it| [it; 2]).collect()
        } else {
            let width = round_width((most - least) / 10.0);
            let slot = |number: f64| (number / width + 1e-9).floor();
            let range = |alike: &[f64]| match is_whole {
                true => [0.0, width - 1.0].map(|more| slot(alike[0]) * width + more),
                false => [alike[0], alike[alike.len() - 1]],
            };
            numbers
                .chunk_by(|&a, &b| slot(a) == slot(b))
                .map(range)
                .collect()
        };
    let bar = |[from, to]: [f64; 2]| {
        let count = |spread: &&Spread| {
            let inside = spread
                .values
                .iter()
                .filter(|it| (from..=to).contains(&number(it)));
            inside.map(|it| it.cards).sum()
        };
        Bar {
            label: match from == to {
                true => value(from).to_string(),
                false => format!("{} to {}", value(from), value(to)),
            },
            values: Some([value(from), value(to)]),
            cards: spreads.iter().map(count).collect(),
        }
    };
    ranges.into_iter().map(bar).collect()
}

/// The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is not less.
fn round_width(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let mut widths = [1.0, 2.0, 5.0].into_iter().map(|times| times * power);
    widths.find(|&width| width >= least).unwrap_or(10.0 * power)
}

/// The most common words, and one bar for the rest.
fn word_bars(spreads: &[&Spread]) -> Vec<Bar> {
    let (mut bars, mut places) = (Vec::<Bar>::new(), FxHashMap::default());
    for (at, spread) in spreads.iter().enumerate() {
        for Tally { value, cards, .. } in &spread.values {
            let label = value.to_string();
            let place = *places.entry(name_key(&label)).or_insert(bars.len());
            if place == bars.len() {
                bars.push(Bar {
                    label,
                    values: Some([value.clone(), value.clone()]),
                    cards: vec![0; spreads.len()],
                });
            }
            bars[place].cards[at] += cards;
        }
    }
    bars.sort_by_key(|bar| Reverse(bar.cards.iter().sum::<u64>()));
    // Costs of 1, 2, 3 and X are best read in that order.
    let number = |bar: &Bar| number_in(&bar.values.as_ref()?[0]);
    if bars.len() <= NUMBER_BARS && 2 * bars.iter().filter_map(number).count() > bars.len() {
        let rank = |bar: &Bar| number(bar).unwrap_or(f64::INFINITY);
        bars.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    } else if bars.len() > WORD_BARS {
        let rest = bars.split_off(WORD_BARS - 1);
        let count = |at: usize| rest.iter().map(|bar| bar.cards[at]).sum();
        bars.push(Bar {
            label: format!("{} others", rest.len()),
            values: None,
            cards: (0..spreads.len()).map(count).collect(),
        });
    }
    bars
}
