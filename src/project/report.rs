//! The result of a check as JSON.

use std::path::Path;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Number, Value as Json};

use super::compiled::Compiled;
use crate::collection::{Card, Power};
use crate::diagnostic::{Diagnostic, Fix, Related};
use crate::game::{FieldDef, FieldId, FieldType, Game, Record, Value};
use crate::rules::departures;
use crate::source::{Sources, Span};
use crate::syntax::canonical;

/// One object for any number of collections.
#[derive(Serialize)]
pub struct Report<'a> {
    ok: bool,
    game: Option<&'a str>,
    diagnostics: Vec<Problem<'a>>,
    cards: Vec<CardEntry<'a>>,
    decks: Vec<DeckEntry<'a>>,
    house_rules: Vec<String>,
    waived: Vec<String>,
    guesses: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Vec<Output>>,
}

/// A file that a job wrote.
#[derive(Clone, Serialize)]
pub struct Output {
    pub path: String,
    pub pages: usize,
    pub cards: u64,
}

impl Output {
    /// A file of one page.
    pub fn new(path: &Path, cards: u64) -> Self {
        Self {
            path: crate::source::portable(path),
            pages: 1,
            cards,
        }
    }
}

#[derive(Serialize)]
pub struct Problem<'a> {
    severity: &'static str,
    code: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    fixes: Vec<FixEntry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<RelatedEntry>,
}

#[derive(Serialize)]
struct FixEntry<'a> {
    title: &'a str,
    certain: bool,
    edits: Vec<EditEntry<'a>>,
}

/// Its offsets count the bytes of the file's text as UTF-8, without a byte-order mark.
#[derive(Serialize)]
struct EditEntry<'a> {
    file: Option<String>,
    start: usize,
    end: usize,
    text: &'a str,
}

#[derive(Serialize)]
struct RelatedEntry {
    label: &'static str,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
struct CardEntry<'a> {
    name: &'a str,
    kind: Option<&'a str>,
    copies: u64,
    fields: Fields<'a>,
    powers: Vec<PowerEntry<'a>>,
}

#[derive(Serialize)]
struct PowerEntry<'a> {
    kind: Option<&'a str>,
    name: &'a str,
    #[serde(flatten)]
    fields: Fields<'a>,
}

#[derive(Serialize)]
struct DeckEntry<'a> {
    name: &'a str,
    size: u64,
    legal: bool,
}

struct Fields<'a>(&'a Record, &'a Game);

impl<'a> Report<'a> {
    pub fn new(runs: &'a [Compiled], ok: bool) -> Self {
        let mut report = Self {
            ok,
            game: runs.first().map(|run| run.collection.game.name.as_str()),
            diagnostics: Vec::new(),
            cards: Vec::new(),
            decks: Vec::new(),
            house_rules: Vec::new(),
            waived: Vec::new(),
            guesses: Vec::new(),
            outputs: None,
        };
        for Compiled {
            sources,
            diagnostics,
            collection,
            guesses,
            ..
        } in runs
        {
            report.diagnostics.extend(
                diagnostics
                    .iter()
                    .map(|diagnostic| Problem::new(diagnostic, sources)),
            );
            report.cards.extend(
                collection
                    .cards
                    .iter()
                    .map(|card| CardEntry::new(card, &collection.game)),
            );
            report
                .decks
                .extend(collection.decks.iter().map(|deck| DeckEntry {
                    name: &deck.record.name,
                    size: deck.size(),
                    legal: collection.is_legal(deck),
                }));
            let (house_rules, waived) = departures(collection);
            report.house_rules.extend(house_rules);
            report.waived.extend(waived);
            report.guesses.extend(guesses.iter().map(String::as_str));
        }
        report
    }
}

impl<'a> Problem<'a> {
    pub fn new(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Self {
        let source = diagnostic.span.and_then(|span| sources.get(span.file));
        let position = diagnostic.span.and_then(|span| sources.position(span));
        let file = |span: Span| Some(sources.get(span.file)?.address.to_string());
        let edit = |(span, text): &'a (Span, String)| EditEntry {
            file: file(*span),
            start: span.range().start,
            end: span.range().end,
            text,
        };
        let fix = |fix: &'a Fix| FixEntry {
            title: &fix.title,
            certain: fix.certain,
            edits: fix.edits.iter().map(edit).collect(),
        };
        let related = |related: &Related| RelatedEntry {
            label: related.label,
            file: file(related.span),
            line: sources.position(related.span).map(|at| at.line),
            column: sources.position(related.span).map(|at| at.column),
        };
        Self {
            severity: diagnostic.severity.as_str(),
            code: diagnostic.code.as_str(),
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            file: source.map(|source| source.address.to_string()),
            sheet: source.and_then(|source| source.grid.as_ref()?.sheet.as_deref()),
            line: position.map(|at| at.line),
            column: position.map(|at| at.column),
            fixes: diagnostic.fixes.iter().map(fix).collect(),
            related: diagnostic.related.iter().map(related).collect(),
        }
    }
}

fn kind_name<'a>(record: &Record, game: &'a Game) -> Option<&'a str> {
    Some(&game.kind(record.kind?)?.name)
}

impl<'a> CardEntry<'a> {
    fn new(card: &'a Card, game: &'a Game) -> Self {
        let power = |Power { record, .. }: &'a Power| PowerEntry {
            kind: kind_name(record, game),
            name: &record.name,
            fields: Fields(record, game),
        };
        Self {
            name: &card.record.name,
            kind: kind_name(&card.record, game),
            copies: card.copies,
            fields: Fields(&card.record, game),
            powers: card.powers.iter().map(power).collect(),
        }
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(record, game) = self;
        let kind = record.kind.and_then(|id| game.kind(id));
        let mut map = serializer.serialize_map(None)?;
        for def in kind
            .into_iter()
            .flat_map(|kind| kind.typed_fields())
            .filter(|def| def.id != FieldId::COPIES)
        {
            if let Some(value) = self.value(def) {
                map.serialize_entry(&def.name, &value)?;
            }
        }
        map.end()
    }
}

impl Fields<'_> {
    fn value(&self, def: &FieldDef) -> Option<Json> {
        let Self(record, game) = self;
        Some(match (record.get(def.id), &def.of) {
            (Value::Missing, FieldType::Flag) => Json::Bool(false),
            (Value::Missing | Value::Broken, _) => return None,
            (_, FieldType::Cost(things)) => {
                let amount = |thing: &String| {
                    let amount = game.value(record, &format!("{}-{thing}", def.name));
                    Some((thing.clone(), number(amount.number()?)))
                };
                let effects = game
                    .value(record, &format!("{}-effects", def.name))
                    .as_str();
                let effects = effects.map(|it| ("effects".to_owned(), it.lines().collect()));
                Json::Object(things.iter().filter_map(amount).chain(effects).collect())
            }
            (Value::Number(amount) | Value::Percent(amount), _) => number(*amount),
            (Value::Flag(flag), _) => Json::Bool(*flag),
            (Value::Text(choice), FieldType::OneOf(_)) => Json::String(canonical(choice)),
            (Value::Text(text), _) if game.guesses_columns => {
                bare_number(text).unwrap_or_else(|| Json::String(text.to_string()))
            }
            (other, _) => Json::String(other.to_string()),
        })
    }
}

fn number(amount: f64) -> Json {
    match amount.fract() == 0.0 {
        true => Json::from(amount as i64),
        false => Number::from_f64(amount).map_or(Json::Null, Json::Number),
    }
}

/// The number that a text is, if writing that number gives the text again: `7` but not `007`.
fn bare_number(text: &str) -> Option<Json> {
    let amount: f64 = text.parse().ok()?;
    (amount.abs() < 1e15 && Value::Number(amount).to_string() == text).then(|| number(amount))
}
