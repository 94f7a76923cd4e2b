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
    (cards, guesses.filter(|it| !it.sure).collect())
}

/// Reads 100 workbooks, or as many as `WORKBOOKS` says. Each must give the right cards or a warning.
/// Gives the share in percent that give the right cards and no warning.
#[allow(clippy::disallowed_methods, clippy::print_stdout)]
fn tally(is_messy: bool) -> u64 {
    let number = |name: &str, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (first, count) = (number("FIRST_SEED", 0), number("WORKBOOKS", 100));
    let (mut right, mut quiet, mut silent) = (0, 0, Vec::new());
    for seed in first..first + count {
        let mut made = Generator::new(seed, is_messy);
        made.cards.sort();
        let (cards, doubts) = read(made.bytes(), &Choice::default());
        right += u64::from(cards == made.cards);
        quiet += u64::from(cards == made.cards && doubts.is_empty());
        if cards != made.cards && doubts.is_empty() {
            silent.push(format!("seed {seed}: {:?}", made.sheets));
        }
    }
    println!("of {count}, {right} are right, and {quiet} of those have no warning");
    assert!(silent.is_empty(), "{}", silent.join("\n"));
    quiet * 100 / count
}

#[test]
fn a_messy_workbook_gives_the_right_cards_or_a_warning() {
    assert!(tally(true) >= 85);
}

#[test]
fn a_tidy_workbook_gives_the_right_cards_and_no_warning() {
    assert_eq!(tally(false), 100);
}

#[test]
fn confirming_each_unsure_guess_ends_the_warnings_and_keeps_the_cards() {
    for seed in 0..100 {
        let (bytes, mut choice) = (Generator::new(seed, true).bytes(), Choice::default());
        let (cards, mut doubts) = read(bytes.clone(), &choice);
        // One answer may bring up another question.
        for _ in 0..doubts.len() * 2 {
            let Some(guess) = doubts.pop() else { break };
            let other = choice.clone().with(guess.key, guess.other_values);
            assert_ne!(read(bytes.clone(), &other).0, cards, "{seed}: {other:?}");
            choice = choice.with(guess.key, guess.values);
            let again = read(bytes.clone(), &choice);
            assert_eq!(again.0, cards, "seed {seed}: {choice:?}");
            doubts = again.1;
        }
        assert!(doubts.is_empty(), "seed {seed}: {choice:?}");
    }
}
