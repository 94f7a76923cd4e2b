//! The importer's decisions on made-up workbooks whose cards are known.

mod generator;
mod words;

use generator::{Card, Generator};

use super::{Choice, Guess, PLAIN, Workbook};
use crate::game::Game;
use crate::source::{Address, Sources, Span};

/// The cards, sorted, and the guesses that are unsure.
fn read(bytes: Vec<u8>, choice: &Choice) -> (Vec<Card>, Vec<Guess>) {
    let mut game = Game::empty(PLAIN);
    game.guesses_columns = true;
    let (address, mut errors) = (Address::User("a.ods".into()), Vec::new());
    let book = Workbook::open(
        &address,
        bytes,
        choice,
        Span::default(),
        &mut Sources::default(),
        &mut errors,
    );
    let book = book.unwrap_or_else(|| panic!("{errors:?}"));
    let plans = book.plans(&game);
    let mut cards = Vec::new();
    for plan in &plans {
        let table = plan.table;
        for (row, name) in plan.cards() {
            let mut card = (table.text(name).to_owned(), None, Vec::new());
            for cell in row.0.iter().filter(|it| it.column != name.column) {
                let text = table.text(cell).to_owned();
                match table.column_of(cell) {
                    Some(column) if column.is(plan.keys.copies) => card.1 = Some(text),
                    column => card.2.extend(column.map(|it| (it.header.clone(), text))),
                }
            }
            cards.push(card);
        }
    }
    cards.sort();
    let guesses = book.guesses(&plans).into_iter();
    (cards, guesses.filter(|it| it.doubt.is_some()).collect())
}

/// How many of 1,000 workbooks give the right cards, and how many of those give no warning either.
#[allow(clippy::disallowed_methods, clippy::print_stdout)]
fn tally(is_messy: bool) -> (usize, usize) {
    let (mut right, mut quiet, mut silent) = (0, 0, Vec::new());
    let first = std::env::var("FIRST_SEED").map_or(0, |it| it.parse().unwrap());
    for seed in first..first + 1_000 {
        let mut made = Generator::new(seed, is_messy);
        made.cards.sort();
        let (cards, doubts) = read(made.bytes(), &Choice::default());
        right += usize::from(cards == made.cards);
        quiet += usize::from(cards == made.cards && doubts.is_empty());
        silent.extend((cards != made.cards && doubts.is_empty()).then_some(seed));
        if cards != made.cards || !doubts.is_empty() {
            let says = Vec::from_iter(doubts.iter().map(|it| &it.says));
            let odd = |a: &[Card], b: &[Card]| a.iter().find(|it| !b.contains(it)).cloned();
            let (lost, extra) = (odd(&made.cards, &cards), odd(&cards, &made.cards));
            println!(
                "seed {seed}: {says:?}\nlost {lost:?}\nextra {extra:?}\n{:?}",
                made.sheets
            );
        }
    }
    println!("{right} right, {quiet} of them with no warning");
    assert_eq!(
        silent, [0u64; 0],
        "these seeds give wrong cards with no warning"
    );
    (right, quiet)
}

#[test]
fn a_messy_workbook_gives_the_right_cards_or_a_warning() {
    assert!(tally(true).0 >= 900);
}

#[test]
fn a_tidy_workbook_gives_the_right_cards_and_no_warning() {
    assert_eq!(tally(false), (1_000, 1_000));
}

#[test]
fn confirming_each_unsure_guess_ends_the_warnings_and_keeps_the_cards() {
    for seed in 0..200 {
        let (bytes, mut choice) = (Generator::new(seed, true).bytes(), Choice::default());
        let (cards, mut doubts) = read(bytes.clone(), &choice);
        for _ in 0..doubts.len() {
            let Some(guess) = doubts.pop() else { break };
            choice = choice.with(guess.key, guess.values);
            let again = read(bytes.clone(), &choice);
            assert_eq!(again.0, cards, "seed {seed}: {choice:?}");
            doubts = again.1;
        }
        assert!(doubts.is_empty(), "seed {seed}: {choice:?}");
    }
}
