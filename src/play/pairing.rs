//! From a collection's cards and settings to what an engine needs.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use super::lineup::{Lineup, unplayable};
use super::simulate::deal;
use super::table::{self, Players, Table};
use super::{bouts, duel, march};
use crate::collection::{Card, Collection};
use crate::diagnostic::words::{counted, grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::effect::{Blueprint, Object, Script, Stats, Timing};
use crate::game::{Game, Play, Value};
use crate::limits;
use crate::syntax::canonical;

/// No setting or value counts for more than this, so that no sum of them overflows.
const LARGEST: f64 = 1e12;

#[derive(Clone, Debug)]
pub enum Setup {
    Duel(duel::Setup),
    Bouts(bouts::Setup),
    March(march::Setup),
}

/// One player's deck.
#[derive(Clone, Debug)]
pub struct Seat {
    pub name: String,
    /// Its index among the collection's decks.
    pub deck: Option<usize>,
    /// Each design in it once, as an index into the collection's cards, with its copies.
    pub designs: Vec<(usize, u64)>,
    /// The name of each design.
    names: Vec<String>,
    /// For each card as listed, its position in `designs`.
    cards: Vec<usize>,
}

/// Decks that are ready to meet.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub seats: Vec<Seat>,
    pub setup: Setup,
}

impl Pairing {
    pub fn new(collection: &Collection, play: Play, lineup: &Lineup) -> Result<Self, Diagnostic> {
        let seats: Vec<Seat> = match lineup.decks.as_slice() {
            [] => vec![Seat::new(collection, None)?; 2],
            decks => decks
                .iter()
                .take(limits::PLAYERS + 1)
                .map(|&deck| Seat::new(collection, Some(deck)))
                .collect::<Result<_, _>>()?,
        };
        let most = play.most_players();
        if !(2..=most).contains(&seats.len()) {
            let allowed = if most == 2 {
                "2".to_owned()
            } else {
                format!("2 to {most}")
            };
            let message = format!(
                "this match has {}, but deckpress plays it with {allowed}",
                counted(lineup.decks.len() as u64, "deck")
            );
            return Err(unplayable(message, "").worded_help(super::lineup::pick_decks));
        }
        let reader = Reader {
            collection,
            game: &collection.game,
        };
        let setup = match play {
            Play::Duel => Setup::Duel(duel::Setup {
                mode: lineup.mode,
                decks: seats
                    .iter()
                    .map(|seat| reader.deck(seat))
                    .collect::<Result<_, _>>()?,
                people: 0,
            }),
            Play::Bouts => Setup::Bouts(reader.bouts(&seats[0])?),
            Play::March => {
                Setup::March(reader.march([reader.army(&seats[0])?, reader.army(&seats[1])?])?)
            }
        };
        Ok(Self { seats, setup })
    }

    /// Starts one game, in which the people have the first seats.
    pub fn table(&mut self, players: &Players, seed: u64) -> Box<dyn Table + '_> {
        let deal = deal(seed, 0, self.seats.len(), true);
        match &mut self.setup {
            Setup::Duel(setup) => {
                setup.people = players.seats.iter().take_while(|bot| bot.is_none()).count();
                table::open(setup.start(deal), players, seed)
            }
            Setup::Bouts(setup) => table::open(setup.start(deal), players, seed),
            Setup::March(setup) => table::open(setup.start(deal), players, seed),
        }
    }
}

impl Seat {
    /// With no deck, it holds every printed copy of every card.
    fn new(collection: &Collection, deck: Option<usize>) -> Result<Self, Diagnostic> {
        let record = deck.and_then(|deck| collection.decks.get(deck));
        let name = record
            .map_or("All cards", |deck| &deck.record.name)
            .to_owned();
        let listed: Vec<(usize, u64)> = match record {
            Some(deck) => deck
                .entries
                .iter()
                .filter_map(|entry| Some((entry.card?, entry.count)))
                .collect(),
            None => collection
                .cards
                .iter()
                .map(|card| card.copies)
                .enumerate()
                .collect(),
        };
        let size: u64 = listed.iter().map(|&(_, count)| count).sum();
        let diagnostic = match size {
            0 => unplayable(
                format!("{} has no cards to play with", quoted(&name)),
                "put some cards in",
            ),
            1..=limits::PLAYED_CARDS => {
                let mut seat = Self {
                    name,
                    deck,
                    designs: Vec::new(),
                    names: Vec::new(),
                    cards: Vec::new(),
                };
                listed
                    .into_iter()
                    .filter(|&(_, count)| count > 0)
                    .for_each(|(card, count)| seat.add(card, count));
                let cards = seat.designs.iter().map(|it| &collection.cards[it.0]);
                seat.names = cards.map(|card| card.record.name.to_string()).collect();
                return Ok(seat);
            }
            _ => {
                let (size, most) = (grouped(size), grouped(limits::PLAYED_CARDS));
                let message = format!(
                    "{} has {size} cards, but deckpress plays with {most} at most",
                    quoted(&name)
                );
                Diagnostic::error(Code::TooLarge, message).help("play with a smaller deck")
            }
        };
        Err(Diagnostic {
            span: record.map(|deck| deck.record.span),
            ..diagnostic
        })
    }

    /// The name of the design at this position.
    pub(super) fn card_name(&self, design: usize) -> &str {
        self.names.get(design).map_or("", String::as_str)
    }

    /// The position in the deck of a design's first copy.
    pub(super) fn first_copy(&self, design: usize) -> Option<usize> {
        self.cards.iter().position(|&card| card == design)
    }

    fn add(&mut self, card: usize, count: u64) {
        let design = self
            .designs
            .iter()
            .position(|&(known, _)| known == card)
            .unwrap_or_else(|| {
                self.designs.push((card, 0));
                self.designs.len() - 1
            });
        self.designs[design].1 += count;
        self.cards.extend((0..count).map(|_| design));
    }
}

/// The cards that a power makes, or turns cards into.
fn blueprints(power: &crate::collection::Power) -> impl Iterator<Item = &Blueprint> {
    let lines = power.script.iter().flat_map(Script::costs_and_lines);
    lines.filter_map(|line| match &line.object {
        Object::Card(blueprint) => Some(blueprint),
        _ => None,
    })
}

struct Reader<'a> {
    collection: &'a Collection,
    game: &'a Game,
}

impl<'a> Reader<'a> {
    fn designs(&self, seat: &'a Seat) -> impl Iterator<Item = (&'a Card, u64)> {
        seat.designs
            .iter()
            .filter_map(|&(card, copies)| Some((self.collection.cards.get(card)?, copies)))
    }

    fn lacks(&self, card: &Card, fields: &str) -> Diagnostic {
        let message = format!(
            "{} cannot be played without {fields}",
            quoted(&card.record.name)
        );
        unplayable(
            message,
            "give it what it lacks, or leave it out of the deck",
        )
        .at(card.record.span)
    }

    /// A setting in force, or the built-in game's value if this game has no such setting.
    fn setting(&self, name: &str, usual: f64, least: f64) -> Result<f64, Diagnostic> {
        let setting = self.game.setting(name);
        let value = setting
            .and_then(|setting| setting.value.number())
            .unwrap_or(usual);
        if value >= least {
            return Ok(value.min(LARGEST));
        }
        let diagnostic = unplayable(
            format!("no game can be played with `{name}: {value}`"),
            format!("write `{name}: {usual}`, as is usual"),
        );
        Err(Diagnostic {
            span: setting.and_then(|setting| setting.house),
            ..diagnostic
        })
    }

    /// A card for a duel. Its powers that make cards share `stock`.
    fn design(
        &self,
        card: &'a Card,
        stock: Option<&Arc<duel::Stock>>,
    ) -> Result<duel::Design, Diagnostic> {
        let power = |power: &'a crate::collection::Power| duel::Power {
            name: power.record.name.to_string(),
            text: self.game.value(&power.record, "text").to_string(),
            cost: Stats::cost_of(&power.record, self.game),
            cost_text: self.game.value(&power.record, "cost-text").to_string(),
            stock: stock
                .filter(|_| blueprints(power).next().is_some())
                .cloned(),
            script: power.script.clone().unwrap_or_else(|| Script {
                timing: Timing::new(None, self.game.value(&power.record, "automatic").holds()),
                ..Script::default()
            }),
        };
        let mut stats = Stats::of(&card.record, self.game)
            .ok_or_else(|| self.lacks(card, "`hearts`, `attack` and `defense`"))?;
        if stats.hearts < 1 {
            return Err(self.lacks(card, "at least 1 heart"));
        }
        (stats.attack, stats.defense) = (stats.attack.max(0), stats.defense.max(0));
        let powers = card.powers.iter().map(power).collect();
        let design = duel::Design::new(card.record.name.to_string(), stats, powers);
        Ok(design.with_tags(&card.tags(self.game)))
    }

    /// All that the powers of a deck can make, and all that those cards can make in turn.
    fn stock(&self, seat: &'a Seat) -> Result<Arc<duel::Stock>, Diagnostic> {
        let made_by = |card: &'a Card| card.powers.iter().flat_map(blueprints);
        let mut open = Vec::from_iter(self.designs(seat).flat_map(|(card, _)| made_by(card)));
        let mut stock = BTreeMap::new();
        while let Some(blueprint) = open.pop() {
            let Entry::Vacant(entry) = stock.entry(blueprint.id()) else {
                continue;
            };
            let design = entry.insert(
                match blueprint.card.and_then(|it| self.collection.cards.get(it)) {
                    Some(card) => {
                        open.extend(made_by(card));
                        self.design(card, None)?
                    }
                    None => duel::Design::new(
                        blueprint.name.text.to_string(),
                        Blueprint::USUAL,
                        Vec::new(),
                    ),
                },
            );
            design.stats = blueprint.stats.unwrap_or(design.stats);
        }
        Ok(stock.into_iter().collect())
    }

    fn deck(&self, seat: &'a Seat) -> Result<duel::Deck, Diagnostic> {
        let stock = self.stock(seat)?;
        let design = |(card, _): (&'a Card, u64)| self.design(card, Some(&stock));
        Ok(duel::Deck {
            designs: self.designs(seat).map(design).collect::<Result<_, _>>()?,
            cards: seat.cards.clone(),
        })
    }

    fn bouts(&self, seat: &'a Seat) -> Result<bouts::Setup, Diagnostic> {
        if seat.cards.len() < 2 {
            return Err(unplayable(
                "the pile has only 1 card, but each player needs one",
                "put more cards in",
            ));
        }
        let design = |(card, copies): (&'a Card, u64)| {
            let level = self
                .game
                .value(&card.record, "level")
                .number()
                .ok_or_else(|| self.lacks(card, "a `level`"))?;
            Ok(bouts::Design {
                name: card.record.name.to_string(),
                level: bouts::Level::new(level),
                copies: copies as u32,
            })
        };
        let mut pile = self
            .designs(seat)
            .map(design)
            .collect::<Result<Vec<bouts::Design>, Diagnostic>>()?;
        pile.sort_by_key(|design| design.level);
        let value = |name: &str| self.game.setting(name).map(|setting| &setting.value);
        Ok(bouts::Setup {
            pile,
            start_hp: bouts::Level::new(self.setting("start-hp", 100.0, 1e-6)?),
            hand_size: self.setting("hand-size", 4.0, 1.0)? as usize,
            reflect: match value("reflect")
                .and_then(Value::as_str)
                .map(canonical)
                .as_deref()
            {
                Some("difference") => bouts::Reflect::Difference,
                Some("none") => bouts::Reflect::None,
                _ => bouts::Reflect::Full,
            },
            sudden_death: value("sudden-death").is_none_or(Value::holds),
            wins_needed: self.setting("wins-needed", 2.0, 1.0)? as u64,
        })
    }

    /// A card's part is told by its fields, so that a kind which is `like` another plays like it.
    fn army(&self, seat: &'a Seat) -> Result<Vec<march::Design>, Diagnostic> {
        let design = |(card, _): (&'a Card, u64)| {
            let whole = |name: &str| {
                self.game
                    .value(&card.record, name)
                    .number()
                    .map(|number| number.clamp(-LARGEST, LARGEST) as i64)
            };
            let action = self
                .game
                .value(&card.record, "action")
                .as_str()
                .map(canonical);
            let role = match (action.as_deref(), whole("tier"), whole("value")) {
                (Some("phalanx"), ..) => march::Role::Skill(march::Action::Phalanx),
                (Some("sabotage"), ..) => march::Role::Skill(march::Action::Sabotage),
                (Some("demolish"), ..) => march::Role::Skill(march::Action::Demolish),
                (Some("refresh"), ..) => march::Role::Skill(march::Action::Refresh),
                (_, Some(tier), _) => march::Role::Hero { tier },
                (_, _, Some(value)) => march::Role::Soldier { value },
                _ => return Err(self.lacks(card, "a `value`, a `tier` or one of the four actions")),
            };
            Ok(march::Design {
                name: card.record.name.to_string(),
                role,
            })
        };
        let designs = self
            .designs(seat)
            .map(design)
            .collect::<Result<Vec<march::Design>, Diagnostic>>()?;
        Ok(seat
            .cards
            .iter()
            .filter_map(|&design| designs.get(design).cloned())
            .collect())
    }

    fn march(&self, armies: [Vec<march::Design>; 2]) -> Result<march::Setup, Diagnostic> {
        let count = |name: &str, usual: f64, least: f64| {
            self.setting(name, usual, least)
                .map(|count| count.min(1e6) as usize)
        };
        let amount = |name: &str, usual: f64| {
            self.setting(name, usual, f64::MIN)
                .map(|amount| amount.max(-LARGEST) as i64)
        };
        Ok(march::Setup {
            armies,
            squad_size: count("squad-size", 7.0, 1.0)?,
            wins_needed: count("wins-needed", 2.0, 1.0)? as u64,
            front_slots: count("front-slots", 3.0, 0.0)?,
            back_slots: count("back-slots", 2.0, 0.0)?,
            hero_value: amount("hero-value", 15.0)?,
            phalanx_bonus: amount("phalanx-bonus", 3.0)?,
            sabotage_penalty: amount("sabotage-penalty", 2.0)?,
            refresh_size: count("refresh-size", 6.0, 0.0)?,
        })
    }
}
