//! What the page shows of one run. `page/types.js` describes the same shapes.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use super::diagnostics::{LISTED, Problem, place, spoils_cards};
use crate::collection::{self, Collection};
use crate::diagnostic::Severity;
use crate::game::{Game, Record, Value};
use crate::layout::{SAFE_MARGIN, Sides};
use crate::project::Compiled;
use crate::project::{Owner, owners};
use crate::rules::departures;
use crate::scene::Face;

/// Millimetres past the cut that the guides show.
pub const BLEED: f32 = 3.0;

#[derive(Default)]
pub struct Snapshot {
    pub version: u64,
    /// The answer to `/state`.
    pub json: Vec<u8>,
    shown: Arc<Shown>,
}

/// The part of a snapshot that stays on show while the files are broken.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Shown {
    game: String,
    size: serde_json::Value,
    cards: Vec<Card>,
    decks: Vec<Deck>,
    house_rules: Vec<String>,
    #[serde(skip)]
    faces: FxHashMap<u128, Arc<Face>>,
    /// It came from files that were not broken.
    #[serde(skip)]
    is_good: bool,
}

#[derive(Serialize)]
struct State<'a> {
    version: String,
    file: String,
    old: bool,
    #[serde(flatten)]
    shown: &'a Shown,
    #[serde(rename = "problems")]
    diagnostics: Vec<Problem>,
    totals: serde_json::Value,
}

#[derive(Serialize)]
struct Card {
    key: String,
    name: String,
    kind: String,
    copies: u64,
    place: Option<String>,
    front: String,
    back: Option<String>,
    words: String,
    numbers: Vec<(String, f64)>,
}

#[derive(Serialize)]
struct Deck {
    name: String,
    size: u64,
    legal: bool,
    cards: Vec<(String, u64)>,
    #[serde(rename = "problems")]
    diagnostics: Vec<Problem>,
}

impl Snapshot {
    pub fn new(run: &Compiled, file: String, version: u64, before: &Self) -> Self {
        let (keys, owners) = (
            keys(run),
            owners(&run.diagnostics, &run.collection, &run.sources),
        );
        let owned = run
            .diagnostics
            .iter()
            .zip(owners.iter().map(|found| found.map(|(owner, _)| owner)));
        let is_good = run.drawing.is_some()
            && !owned
                .clone()
                .any(|(diagnostic, owner)| spoils_cards(diagnostic, owner, run));
        let diagnostic = |at: usize| {
            let mut diagnostic = Problem::new(&run.diagnostics[at], &run.sources);
            if let Some((owner, record)) = owners[at] {
                diagnostic.subject = Some(record.name.to_string()).filter(|name| !name.is_empty());
                if let Owner::Card(card) = owner {
                    diagnostic.card = keys.get(card).cloned();
                }
            }
            diagnostic
        };

        let old = !is_good && before.shown.is_good;
        let shown = if old {
            before.shown.clone()
        } else {
            let mut errors: FxHashMap<Owner, Vec<usize>> = FxHashMap::default();
            for (at, (found, owner)) in owned.enumerate() {
                if let Some(owner) =
                    owner.filter(|owner| found.is_error() || matches!(owner, Owner::Deck(_)))
                {
                    errors.entry(owner).or_default().push(at);
                }
            }
            let of = |owner: Owner| {
                errors
                    .get(&owner)
                    .into_iter()
                    .flatten()
                    .map(|&at| diagnostic(at))
            };
            let decks =
                (0..run.collection.decks.len()).map(|at| deck(&run.collection, at, &keys, of));
            Arc::new(Shown {
                decks: decks.collect(),
                is_good,
                ..Shown::cards(run, &keys)
            })
        };

        let mut worst_first: Vec<usize> = (0..run.diagnostics.len()).collect();
        worst_first.sort_by_key(|&at| std::cmp::Reverse(run.diagnostics[at].severity));
        let [error, warning, note] =
            [Severity::Error, Severity::Warning, Severity::Note].map(|it| run.count(it));
        let state = State {
            version: format!("{version:x}"),
            file,
            old,
            shown: &shown,
            diagnostics: worst_first
                .into_iter()
                .take(LISTED)
                .map(diagnostic)
                .collect(),
            totals: json!({ "error": error, "warning": warning, "note": note }),
        };
        Self {
            version,
            json: serde_json::to_vec(&state).unwrap_or_default(),
            shown,
        }
    }

    pub fn face(&self, fingerprint: u128) -> Option<&Arc<Face>> {
        self.shown.faces.get(&fingerprint)
    }
}

impl Shown {
    /// All but the decks.
    fn cards(run: &Compiled, keys: &[String]) -> Self {
        let Collection { game, cards, .. } = &run.collection;
        let mut faces = FxHashMap::default();
        let mut address = |face: &Arc<Face>| {
            let fingerprint = face.fingerprint();
            faces.entry(fingerprint).or_insert_with(|| face.clone());
            format!("/face/{fingerprint:x}.svg")
        };
        let sides = run.drawing.iter().flat_map(|drawing| &drawing.sides);
        let card =
            |((card, key), Sides { front, back }): ((&collection::Card, &String), &Sides)| Card {
                key: key.clone(),
                name: card.record.name.to_string(),
                kind: card
                    .record
                    .kind
                    .and_then(|id| game.kind(id))
                    .map_or("unknown", |kind| &kind.label)
                    .to_owned(),
                copies: card.copies,
                place: place(card.record.span, &run.sources),
                front: address(front),
                back: (!back.items.is_empty()).then(|| address(back)),
                words: words(card, game),
                numbers: fields(&card.record, game, false)
                    .filter_map(|(name, value)| Some((name.to_owned(), number(value)?)))
                    .collect(),
            };
        let cards = cards.iter().zip(keys).zip(sides).map(card).collect();
        let size = run
            .drawing
            .as_ref()
            .map_or(game.size, |drawing| drawing.plan.card_size());
        let (house_rules, waived) = departures(&run.collection);
        Self {
            game: game.title.clone(),
            size: json!({ "width": size.width, "height": size.height, "bleed": BLEED, "safe": SAFE_MARGIN }),
            cards,
            house_rules: [house_rules, waived].concat(),
            faces,
            ..Self::default()
        }
    }
}

/// For each card, its file, its name, and how many before it have both.
fn keys(run: &Compiled) -> Vec<String> {
    let mut seen = FxHashMap::default();
    let key = |card: &collection::Card| {
        let file = run
            .sources
            .get(card.record.span.file)
            .map(|source| &source.address);
        let count: &mut usize = seen.entry((file, card.record.name.clone())).or_default();
        *count += 1;
        format!(
            "{count} {} {}",
            file.map(ToString::to_string).unwrap_or_default(),
            card.record.name
        )
    };
    run.collection.cards.iter().map(key).collect()
}

fn deck<I: Iterator<Item = Problem>>(
    collection: &Collection,
    at: usize,
    keys: &[String],
    problems_of: impl Fn(Owner) -> I,
) -> Deck {
    let deck = &collection.decks[at];
    let mut counts = std::collections::BTreeMap::<usize, u64>::new();
    for (card, count) in deck
        .entries
        .iter()
        .filter_map(|entry| Some((entry.card?, entry.count)))
    {
        *counts.entry(card).or_default() += count;
    }
    counts.retain(|_, count| *count > 0);
    let owners = [Owner::Deck(at)]
        .into_iter()
        .chain(counts.keys().map(|&card| Owner::Card(card)));
    Deck {
        name: deck.record.name.to_string(),
        size: deck.size(),
        legal: collection.is_legal(deck),
        cards: counts
            .iter()
            .filter_map(|(&card, &count)| Some((keys.get(card)?.clone(), count)))
            .collect(),
        diagnostics: owners.flat_map(problems_of).take(LISTED / 10).collect(),
    }
}

/// The names and values of a record's fields, with or without those that every card may have.
fn fields<'a>(
    record: &'a Record,
    game: &'a Game,
    common: bool,
) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let fields = record
        .kind
        .and_then(|id| game.kind(id))
        .into_iter()
        .flat_map(|kind| kind.typed_fields());
    let wanted = fields.filter(move |field| common || !field.id.is_common());
    wanted.map(|field| (field.name.as_str(), record.get(field.id)))
}

/// A number, also where a spreadsheet keeps it as text.
fn number(value: &Value) -> Option<f64> {
    value
        .number()
        .or_else(|| value.as_str()?.parse().ok())
        .filter(|number| number.abs() < 1e15)
}

/// The texts of a card and its powers, for the search.
fn words(card: &collection::Card, game: &Game) -> String {
    let records = card.powers.iter().map(|power| &power.record);
    let names = records.clone().map(|power| &*power.name);
    let texts = records
        .chain([&card.record])
        .flat_map(|record| fields(record, game, true));
    let words: Vec<&str> = names
        .chain(texts.filter_map(|(_, value)| value.as_str()))
        .collect();
    words.join(" ").replace('*', "")
}

#[cfg(test)]
mod tests;
