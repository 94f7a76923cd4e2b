//! Tries every rule on every card, power, deck and match.

use crate::collection::{Card, Collection, DeckSubject, MatchSubject};
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Evaluator, Frame, Level, Stop};
use crate::game::{Record, Rule, Test};
use crate::limits;

/// All rules together may take this many steps, and `STEPS_A_CARD` more for each card, so that
/// rules which are each within their limit cannot multiply without end.
const STEPS_IN_ALL: u64 = 30 * limits::STEPS;
const STEPS_A_CARD: u64 = 1_000;
/// The bytes of a message that cost no steps.
const SHORT_MESSAGE: usize = 400;

fn steps_in_all(collection: &Collection) -> u64 {
    STEPS_IN_ALL + STEPS_A_CARD * collection.cards.len() as u64
}

/// Reports what breaks a rule, and marks it as faulty.
pub fn check_rules(collection: &mut Collection, diagnostics: &mut Vec<Diagnostic>) {
    let mut checker = Checker {
        collection,
        evaluator: Evaluator::new(collection.game.vocabulary()),
        steps_left: steps_in_all(collection),
        faulty: Vec::new(),
        diagnostics,
    };
    for (index, rule) in collection
        .game
        .rules
        .iter()
        .enumerate()
        .filter(|(_, rule)| !rule.ignored)
    {
        // A rule that runs out of steps says so once.
        let finished = rule
            .tests
            .iter()
            .try_for_each(|test| checker.all(&RuleTest { index, rule, test }));
        if finished.is_none() && checker.steps_left == 0 {
            break;
        }
    }
    for (level, index) in checker.faulty {
        let faulty = match level {
            Level::Card | Level::Power => {
                collection.cards.get_mut(index).map(|card| &mut card.faulty)
            }
            Level::Deck => collection.decks.get_mut(index).map(|deck| &mut deck.faulty),
            Level::Match => collection
                .matches
                .get_mut(index)
                .map(|meeting| &mut meeting.faulty),
        };
        if let Some(faulty) = faulty {
            *faulty = true;
        }
    }
}

struct Checker<'a> {
    collection: &'a Collection,
    evaluator: Evaluator<'a>,
    steps_left: u64,
    /// The cards, decks and matches that have an error, by level and index.
    faulty: Vec<(Level, usize)>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// One test of the game's rule at `index`.
struct RuleTest<'a> {
    index: usize,
    rule: &'a Rule,
    test: &'a Test,
}

impl<'a> Checker<'a> {
    /// Gives `None` if the steps ran out.
    fn all(&mut self, tried: &RuleTest) -> Option<()> {
        let collection = self.collection;
        let root = Frame::root(collection);
        let applies = |record: &Record| {
            record
                .kind
                .is_some_and(|kind| tried.test.subject.kinds.contains(&kind))
        };
        let cards_in = |deck| collection.cards_in(deck).map(|(card, _)| card);
        let mut cards = collection.cards.iter().enumerate();
        match tried.test.subject.level {
            Level::Card => cards
                .filter(|(_, card)| applies(&card.record))
                .try_for_each(|(at, card)| self.one(tried, at, &root.inner(card), [card])),
            Level::Power => cards.try_for_each(|(at, card)| {
                let holder = root.inner(card);
                let mut powers = card.powers.iter().filter(|power| applies(&power.record));
                powers
                    .try_for_each(|power| self.one(tried, at, &holder.inner(&power.record), [card]))
            }),
            Level::Deck => collection
                .decks
                .iter()
                .enumerate()
                .try_for_each(|(at, deck)| {
                    self.one(
                        tried,
                        at,
                        &root.inner(&DeckSubject(collection, deck)),
                        cards_in(deck),
                    )
                }),
            Level::Match => collection
                .matches
                .iter()
                .enumerate()
                .try_for_each(|(at, meeting)| {
                    let cards = collection.decks_in(meeting).flat_map(cards_in);
                    self.one(
                        tried,
                        at,
                        &root.inner(&MatchSubject(collection, meeting)),
                        cards,
                    )
                }),
        }
    }

    /// Tries one subject. Any of `cards` may waive the rule for it.
    fn one(
        &mut self,
        tried: &RuleTest,
        at: usize,
        frame: &Frame,
        cards: impl IntoIterator<Item = &'a Card>,
    ) -> Option<()> {
        let record = frame.subject.record();
        if record.unreadable {
            return Some(());
        }
        self.evaluator.steps = 0;
        let verdict = self.verdict(tried, frame, cards);
        self.steps_left = self.steps_left.saturating_sub(self.evaluator.steps);
        if self.steps_left == 0 {
            let (limit, code) = (grouped(steps_in_all(self.collection)), &tried.rule.code);
            let message = format!("at the rule `{code}`, all rules together passed {limit} steps");
            let help =
                "a rule that compares each card with all others grows fast: put it `on deck`";
            self.diagnostics.push(
                Diagnostic::error(Code::TooLarge, message)
                    .at(record.span)
                    .help(help),
            );
            return None;
        }
        let ran_out = verdict == Err(Stop::TooManySteps);
        let diagnostic = verdict.unwrap_or_else(|stop| {
            stop.diagnostic(&format!(
                "for {}, the rule `{}`",
                quoted(&record.name),
                tried.rule.code
            ))
        });
        if let Some(diagnostic) = diagnostic {
            self.faulty.extend(
                diagnostic
                    .is_error()
                    .then_some((tried.test.subject.level, at)),
            );
            self.diagnostics.push(
                diagnostic.at(tried
                    .test
                    .field
                    .and_then(|field| record.place(field))
                    .unwrap_or(record.span)),
            );
        }
        (!ran_out).then_some(())
    }

    fn verdict(
        &mut self,
        RuleTest { index, rule, test }: &RuleTest,
        frame: &Frame,
        cards: impl IntoIterator<Item = &'a Card>,
    ) -> Result<Option<Diagnostic>, Stop> {
        // A card of unknown kind gets the benefit of the doubt, whichever way that lies.
        for unknown_kind_matches in [true, false] {
            self.evaluator.unknown_kind_matches = unknown_kind_matches;
            if self.evaluator.holds(&test.require, frame)? {
                return Ok(None);
            }
        }
        let name = &frame.subject.record().name;
        let mut words = |expr| match self.evaluator.value(expr, frame) {
            Err(Stop::Absent | Stop::Broken) => Ok(None),
            value => {
                // Each problem keeps its own copy, so a long one must count.
                let words = value?.to_string();
                self.evaluator
                    .step(words.len().saturating_sub(SHORT_MESSAGE))?;
                Ok(Some(words))
            }
        };
        let message = words(&test.message)?
            .unwrap_or_else(|| format!("{name} breaks the rule `{}`", rule.code));
        Ok(Some(
            match cards.into_iter().find(|card| card.breaks(*index)) {
                Some(card) => {
                    let message = format!(
                        "{} breaks the rule `{}`, so this is allowed: {message}",
                        quoted(&card.record.name),
                        rule.code
                    );
                    Diagnostic::note(Code::RuleWaived, message)
                        .help("make sure that everyone at the table agrees")
                }
                None => {
                    let broken =
                        Diagnostic::new(rule.severity, Code::Rule(rule.code.clone()), message);
                    match words(&test.help)? {
                        Some(help) => broken.help(help),
                        None => broken.worded_help(|wording| {
                            let rules =
                                wording.pick("`deckpress rules`", "the list of the game's rules");
                            format!("{rules} tells what this rule asks for")
                        }),
                    }
                }
            },
        ))
    }
}

#[cfg(test)]
mod tests {
    use crate::MemoryFiles;
    use crate::collection::{Request, gather};

    /// The messages for cards with these attacks.
    fn broken(on: &str, require: &str, attacks: impl IntoIterator<Item = usize>) -> Vec<String> {
        let mut text = format!(
            "define game g {{ kind card {{ attack: number }} power p {{ boost: number }}
               rule \"r\" on {on} {{ require: {require}\n message: card-name }} }}\n"
        );
        for (number, attack) in attacks.into_iter().enumerate() {
            text += &format!(
                "card \"{number}\" {{ attack: {attack}, p \"P\" {{ boost: {attack} }} }}\n"
            );
        }
        let files = MemoryFiles::default().with("a.cards", text);
        let mut read = gather(&files, &Request::new(vec!["a.cards".into()]));
        super::check_rules(&mut read.collection, &mut read.diagnostics);
        read.diagnostics.into_iter().map(|it| it.message).collect()
    }

    #[test]
    fn a_total_of_all_cards_is_worked_out_once() {
        let attacks = (0..6_000).map(|number| if number == 4_321 { 9 } else { 3 });
        let rule = "attack <= sum(cards, attack) / count(cards) + 5";
        assert_eq!(broken("card", rule, attacks), ["4321"]);
    }

    #[test]
    fn a_total_that_reads_the_card_is_worked_out_for_each() {
        let rule = "count(cards where attack > boost) > 0";
        assert_eq!(broken("p", rule, [1, 3, 2]), ["1"]);
    }
}
