//! Lists every change that could be made to the decks, each with its edit of the text.
//!
//! Whether the rules allow a change is not decided here: the referee reads the edited text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::change::{Change, Patch, Printed, SWAP};
use super::spots::{self, Texts};
use crate::collection::{Card, Power};
use crate::game::bounds::Bounds;
use crate::game::{FieldType, Game, Kind, Play, Record, Role};
use crate::play::balance::{Candidate, Sort, Stats};
use crate::project::Compiled;
use crate::source::FileId;
use crate::syntax::{TextEdit, quote};

/// The most steps by which a stat is turned, and an amount turned up.
const STAT_STEPS: i32 = 8;
const POWER_STEPS: i32 = 3;

/// Why a card, or a power of it, cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fixed {
    Kept,
    /// It is built in, or a `repeat` makes it.
    NotWritten,
    /// A hand-written text would no longer agree with the effect.
    OwnText,
}

pub struct Candidates<'a> {
    run: &'a Compiled,
    game: &'a Game,
    texts: Texts<'a>,
    /// Those of one knob stand together, each way from the smallest turn to the largest.
    pub all: Vec<(Candidate, Change)>,
    /// Each with its card.
    pub fixed: Vec<(Fixed, usize)>,
    knobs: usize,
}

/// What the candidates of one knob have in common.
struct Knob<'a> {
    card: usize,
    decks: &'a [String],
    power: Option<&'a str>,
    field: &'a str,
    from: Option<Printed>,
    file: FileId,
}

/// One setting of a knob.
struct Setting {
    steps: i32,
    sort: Sort,
    to: Printed,
    patch: Option<Patch>,
}

impl<'a> Candidates<'a> {
    /// For these of the collection's decks, but not for the `kept` cards.
    pub fn list(run: &'a Compiled, decks: &[usize], kept: &[usize]) -> Self {
        let collection = &run.collection;
        let mut list = Self {
            run,
            game: &collection.game,
            texts: Texts::new(&run.sources),
            all: Vec::new(),
            fixed: Vec::new(),
            knobs: 0,
        };
        let mut holders: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for deck in decks.iter().map(|&deck| &collection.decks[deck]) {
            for (card, _) in deck.designs() {
                let names = holders.entry(card).or_default();
                names.push(deck.record.name.to_string());
            }
        }
        let is_march = list.game.play == Some(Play::March);
        for (&index, decks) in &holders {
            let card = &collection.cards[index];
            if kept.contains(&index) {
                list.fixed.push((Fixed::Kept, index));
            } else if list.texts.is_written(&card.record) {
                list.add_stats(index, decks);
                for power in card.powers.iter().filter(|_| !is_march) {
                    list.add_power(index, decks, power);
                }
            } else if !is_march {
                list.fixed.push((Fixed::NotWritten, index));
            }
        }
        for (at, &deck) in decks.iter().enumerate().filter(|_| is_march) {
            list.add_swaps((at, deck), kept);
        }
        list
    }

    /// For each of the collection's cards.
    pub fn stats(&self) -> Vec<Stats> {
        let cards = self.run.collection.cards.iter();
        cards.map(|card| self.stats_of(card)).collect()
    }

    fn stats_of(&self, card: &Card) -> Stats {
        let number = |field: &str| self.game.value(&card.record, field).number();
        let hero = self
            .game
            .setting("hero-value")
            .and_then(|it| it.value.number());
        let numbers = match self.game.play {
            Some(Play::March) if number("tier").is_some() => [hero, None, None],
            Some(Play::March) => [number("value"), None, None],
            _ => ["hearts", "attack", "defense"].map(number),
        };
        numbers.map(|number| number.unwrap_or(0.0).clamp(0.0, 1e6) as f32)
    }

    fn kind(&self, record: &Record) -> Option<&'a Kind> {
        self.game.kind(record.kind?)
    }

    fn add(&mut self, knob: &Knob<'_>, settings: Vec<Setting>) {
        let card = &self.run.collection.cards[knob.card].record.name;
        let file = self.run.sources.get(knob.file);
        for Setting {
            steps,
            sort,
            to,
            patch,
        } in settings
        {
            let Some(patch) = patch else { continue };
            let text = match (&knob.from, knob.field) {
                (_, SWAP) => format!("swap it for {to}"),
                (Some(from), "effect" | "otherwise") => format!("{from} -> {to}"),
                (Some(from), field) => format!("{field} {from} -> {to}"),
                (None, field) => format!("add {field}: {to}"),
            };
            let change = Change {
                card: card.to_string(),
                power: knob.power.map(str::to_owned),
                field: knob.field.to_owned(),
                from: knob.from.clone(),
                to,
                decks: knob.decks.to_vec(),
                file: file.map(|it| it.address.name()).unwrap_or_default(),
                text: knob.power.map_or(String::new(), |it| format!("{it}: ")) + &text,
                index: knob.card,
                replacement: match sort {
                    Sort::Swap { with, .. } => Some(with),
                    _ => None,
                },
                patch,
            };
            let candidate = Candidate {
                card: knob.card,
                knob: self.knobs,
                steps,
                sort,
            };
            self.all.push((candidate, change));
        }
        self.knobs += 1;
    }

    fn add_stats(&mut self, index: usize, decks: &[String]) {
        let record = &self.run.collection.cards[index].record;
        let fields = match self.game.play {
            Some(Play::March) => &["value"][..],
            _ => &["hearts", "attack", "defense"],
        };
        for (stat, &field) in fields.iter().enumerate() {
            let kind = self.kind(record);
            let def = kind.and_then(|kind| kind.field(field));
            let number = self
                .game
                .value(record, field)
                .number()
                .filter(|it| it.abs() < 1e6);
            let place = self.texts.value(record, self.game, field);
            let (Some(kind), Some(def), Some(number), Some(place)) = (kind, def, number, place)
            else {
                continue;
            };
            let from = number as i32;
            // A soldier called "Magi 7" stays a 7.
            if field == "value" && spots::numbers(&record.name).any(|(_, it)| it == from) {
                continue;
            }
            let bounds = Bounds::of_field(self.game, kind, def);
            // A card that could attack still can.
            let least = i32::from(field != "defense" && from > 0);
            let setting = |steps: i32| {
                let to = from + steps * (from / 10).max(1);
                let is_allowed = to >= least && bounds.clamp(to.into()) == f64::from(to);
                is_allowed.then(|| Setting {
                    steps,
                    sort: Sort::Stat(stat, to as f32),
                    to: Printed::Number(to),
                    patch: Some(replacing(record.span.file, place.clone(), to.to_string())),
                })
            };
            let steps = (1..=STAT_STEPS).chain((1..=STAT_STEPS).map(|it| -it));
            let knob = Knob {
                card: index,
                decks,
                power: None,
                field,
                from: Some(Printed::Number(from)),
                file: record.span.file,
            };
            self.add(&knob, steps.filter_map(setting).collect());
        }
    }

    fn add_power(&mut self, card: usize, decks: &[String], power: &Power) {
        let record = &power.record;
        // A power with no effect is not played, so the games say nothing about it.
        if !self.game.value(record, "effect").holds() {
            return;
        }
        let (file, name) = (record.span.file, Some(&*record.name));
        let knob = |field, from| Knob {
            card,
            decks,
            power: name,
            field,
            from,
            file,
        };
        let own = Some(self.game.value(record, "text")).filter(|_| !power.worded);
        let twins = record.twins.iter().filter(|twin| twin.field.is_some());
        let texts = own.into_iter().chain(twins.map(|twin| &twin.value));
        let texts = Vec::from_iter(texts.map(|text| text.to_string().to_lowercase()));

        let cost = self.texts.value(record, self.game, "cost");
        if let Some(place) = cost.filter(|_| self.game.value(record, "cost").holds()) {
            let typed = self.texts.slice(file, &place);
            // A text that names what is paid may say how much, in figures or in words.
            let things = typed
                .split(|it: char| !it.is_alphabetic())
                .filter(|it| it.len() > 3);
            let mut things = things.map(|it| it.trim_end_matches('s').to_lowercase());
            if !things.any(|thing| texts.iter().any(|text| text.contains(&thing))) {
                let from = Some(Printed::Words(typed.to_owned()));
                self.add(&knob("cost", from), turns(file, place, typed, Some(false)));
            }
        } else if let Some(settings) = self.new_costs(record) {
            self.add(&knob("cost", None), settings);
        }
        if !texts.is_empty() {
            return self.fixed.push((Fixed::OwnText, card));
        }
        for field in ["effect", "otherwise"] {
            for place in self.texts.lines(record, self.game, field) {
                let typed = self.texts.slice(file, &place);
                let from = Some(Printed::Words(typed.to_owned()));
                self.add(&knob(field, from), turns(file, place, typed, None));
            }
        }
        match self.texts.value(record, self.game, "uses") {
            Some(place) => {
                let typed = self.texts.slice(file, &place);
                let number =
                    |text: &str| spots::numbers(text).next().map(|it| Printed::Number(it.1));
                let mut settings = turns(file, place, typed, Some(true));
                for setting in &mut settings {
                    setting.to = number(&setting.to.to_string()).unwrap_or(setting.to.clone());
                }
                self.add(&knob("uses", number(typed)), settings);
            }
            None => {
                let setting = |uses: i32| Setting {
                    steps: uses - POWER_STEPS - 1,
                    sort: Sort::Power { helps: Some(false) },
                    to: Printed::Number(uses),
                    patch: self
                        .texts
                        .new_field(record, self.game, "uses", &uses.to_string()),
                };
                let settings = (1..=POWER_STEPS).rev().map(setting).collect();
                self.add(&knob("uses", None), settings);
            }
        }
    }

    /// Makes a power cost the first thing that can be paid. An ability becomes a sacrifice.
    fn new_costs(&self, record: &Record) -> Option<Vec<Setting>> {
        let payable = |kind: &'a Kind| match &kind.field("cost")?.of {
            FieldType::Cost(things) => Some((kind, things.first()?)),
            _ => None,
        };
        let own = self
            .kind(record)
            .filter(|_| !self.game.value(record, "automatic").holds())?;
        let mut kinds = [own].into_iter().chain(self.game.kinds_of(Role::Power));
        let (kind, thing) = kinds.find_map(payable)?;
        let setting = |amount: i32| {
            let cost = spots::agreed(&format!("{amount} {thing}"));
            let patch = || {
                let mut patch = self.texts.new_field(record, self.game, "cost", &cost)?;
                if kind.id != own.id {
                    let words = self.texts.words(record)?;
                    patch.edits.push(TextEdit::new(words, &*kind.label));
                }
                Some(patch)
            };
            Setting {
                steps: amount,
                sort: Sort::Power { helps: Some(false) },
                patch: patch(),
                to: Printed::Words(cost),
            }
        };
        Some((1..=POWER_STEPS).map(setting).collect())
    }

    /// An army is picked from a set, so it is balanced by picking otherwise. Its skills stay.
    fn add_swaps(&mut self, (at, deck): (usize, usize), kept: &[usize]) {
        let collection = &self.run.collection;
        let deck = &collection.decks[deck];

        let is_free = |&index: &usize| {
            let card = &collection.cards[index];
            let is_skill = self.game.value(&card.record, "action").holds();
            !kept.contains(&index) && !card.faulty && !is_skill
        };
        let listed = Vec::from_iter(deck.entries.iter().filter_map(|entry| entry.card));
        let file_of = |card: usize| collection.cards[card].record.span.file;
        let is_spare = |&card: &usize| {
            !listed.contains(&card) && listed.iter().any(|&it| file_of(it) == file_of(card))
        };
        let all = (0..collection.cards.len()).filter(is_spare).filter(is_free);
        let spare = Vec::from_iter(all.take(crate::limits::BALANCED_CARDS / 5));
        let (file, decks) = (deck.record.span.file, [deck.record.name.to_string()]);
        let value = |list: &Self, card: usize| list.stats_of(&collection.cards[card])[0] as i32;
        for entry in deck.entries.iter().filter(|entry| entry.count == 1) {
            let place = self.texts.listing(&deck.record, &entry.listed);
            let Some((card, place)) = entry.card.filter(is_free).zip(place) else {
                continue;
            };
            let name = |card: usize| collection.cards[card].record.name.to_string();
            let setting = |&with: &usize| Setting {
                steps: value(self, with) - value(self, card),
                sort: Sort::Swap { deck: at, with },
                to: Printed::Words(name(with)),
                patch: Some(replacing(file, place.clone(), quote(&name(with)))),
            };
            let settings = spare.iter().map(setting).filter(|it| it.steps != 0);
            let knob = Knob {
                card,
                decks: &decks,
                power: None,
                field: SWAP,
                from: Some(Printed::Words(name(card))),
                file,
            };
            self.add(&knob, settings.collect());
        }
    }
}

fn replacing(file: FileId, place: Range<usize>, text: String) -> Patch {
    Patch {
        file,
        edits: vec![TextEdit::new(place, text)],
        fill: None,
    }
}

/// The settings in which one number of a text is turned up or down, but never to 0. `more_helps`
/// says whether a larger number makes the card stronger, if that is known.
fn turns(file: FileId, place: Range<usize>, typed: &str, more_helps: Option<bool>) -> Vec<Setting> {
    let mut settings = Vec::new();
    for (digits, from) in spots::numbers(typed).take(4) {
        let up = (1..=POWER_STEPS).map(|steps| from + steps * (from / 8).max(1));
        // A huge number comes down in leaps.
        let less = |&it: &i32| {
            Some(if it > 40 {
                20
            } else {
                (it - 1).min(it * 4 / 5)
            })
        };
        let down = std::iter::successors(less(&from), less).take_while(|&it| it >= 1);
        for (to, steps) in up.zip(1..).chain(down.zip((1..20).map(|it| -it))) {
            let rest = spots::agreed(&format!("{to}{}", &typed[digits.end..]));
            let text = [&typed[..digits.start], &rest].concat();
            let helps = more_helps.map(|more_helps| more_helps == (steps > 0));
            settings.push(Setting {
                steps,
                sort: Sort::Power { helps },
                to: Printed::Words(text.clone()),
                patch: Some(replacing(file, place.clone(), text)),
            });
        }
    }
    settings
}
