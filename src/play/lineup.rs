//! Which decks meet, and whether the rules let them.

use super::duel::Mode;
use crate::collection::{Collection, Match};
use crate::diagnostic::words::{counted, grouped, quoted};
use crate::diagnostic::{Code, Diagnostic, Severity, Wording, choice, nearest};
use crate::game::{Game, Play, Record};
use crate::syntax::name_key;
use crate::{limits, rules};

/// What the command line asks for.
#[derive(Clone, Debug, Default)]
pub struct MatchRequest {
    pub decks: Vec<String>,
    /// The decks that take no part in an evening. A name that no deck has is passed over.
    pub sitting_out: Vec<String>,
    pub meeting: Option<String>,
    pub mode: Option<Mode>,
    /// Plays although a rule of the game is broken.
    pub force: bool,
}

/// Decks that meet.
#[derive(Clone, Debug)]
pub struct Lineup {
    /// Indices into the collection's decks. None for a shared pile of all the cards.
    pub decks: Vec<usize>,
    pub mode: Mode,
}

/// All that is to be played.
#[derive(Debug)]
pub struct Lineups {
    pub play: Play,
    pub all: Vec<Lineup>,
    /// How many pairs of decks are left out because the rules do not let them meet.
    pub skipped: usize,
}

/// The error for what the program cannot play.
pub fn unplayable(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Unplayable, message).help(help)
}

pub fn pick_decks(wording: Wording) -> &'static str {
    wording.pick("pick the decks: --deck A --deck B", "pick the decks")
}

impl Lineups {
    /// Picks the decks from a collection with no error of the language, and tries the game's rules
    /// on them. A broken rule is added to `diagnostics` only if it concerns these decks.
    pub fn choose(
        collection: &mut Collection,
        request: &MatchRequest,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (play, meetings) = meetings(collection, request)
            .map_err(|diagnostic| diagnostics.push(diagnostic))
            .ok()?;
        collection.matches = meetings;
        let mut broken = Vec::new();
        rules::check_rules(collection, &mut broken);
        let decks_are_legal = match collection.matches.as_slice() {
            [] => collection
                .cards
                .iter()
                .all(|card| !card.faulty || card.copies == 0),
            meetings => meetings
                .iter()
                .flat_map(|meeting| collection.decks_in(meeting))
                .all(|deck| collection.is_legal(deck)),
        };
        let skipped = collection
            .matches
            .iter()
            .filter(|meeting| meeting.faulty)
            .count();
        let refused = !decks_are_legal || skipped > 0 && skipped == collection.matches.len();
        if refused || request.force && skipped > 0 {
            let severity = if request.force {
                Severity::Warning
            } else {
                Severity::Error
            };
            let errors = broken.into_iter().filter(Diagnostic::is_error);
            diagnostics.extend(errors.map(|diagnostic| Diagnostic {
                severity,
                ..diagnostic
            }));
        }
        if refused && !request.force {
            return None;
        }
        let typed_mode = |meeting: &Match| {
            let mode = collection.game.value(&meeting.record, "mode").as_str()?;
            mode.eq_ignore_ascii_case("double").then_some(Mode::Double)
        };
        let lineup = |meeting: &Match| Lineup {
            decks: meeting.decks.iter().copied().flatten().collect(),
            mode: request
                .mode
                .or_else(|| typed_mode(meeting))
                .unwrap_or_default(),
        };
        let mut all: Vec<Lineup> = collection
            .matches
            .iter()
            .filter(|meeting| request.force || !meeting.faulty)
            .map(lineup)
            .collect();
        if collection.matches.is_empty() {
            all.push(Lineup {
                decks: Vec::new(),
                mode: Mode::Single,
            });
        }
        Some(Self {
            play,
            all,
            skipped: if request.force { 0 } else { skipped },
        })
    }
}

/// The matches to play: none where all the cards form one pile.
fn meetings(
    collection: &Collection,
    request: &MatchRequest,
) -> Result<(Play, Vec<Match>), Diagnostic> {
    let game = &collection.game;
    let play = game.play.ok_or_else(|| {
        unplayable(
            format!("deckpress can print {}, but does not know how it is played", quoted(&game.title)),
            "it plays thingamabobers, customizable, battlemarch, and any game that `extends` one of them",
        )
    })?;
    check_mode(game, request.mode)?;
    let decks = named_decks(collection, &request.decks)?;
    let named = request.meeting.as_ref().map(|name| {
        find(
            name,
            collection.matches.iter().map(|meeting| &meeting.record),
            "match",
        )
    });
    let written = collection
        .matches
        .get(named.transpose()?.unwrap_or(0))
        .map(|meeting| Match {
            record: meeting.record.clone(),
            decks: meeting.decks.clone(),
            faulty: false,
        });
    let count = collection.decks.len();
    let meetings = match (decks.as_slice(), written) {
        (&[deck], _) => vec![collection.match_of(&[deck, deck])],
        ([_, _, ..], _) => vec![collection.match_of(&decks)],
        ([], _) if play == Play::Bouts && request.meeting.is_none() => Vec::new(),
        ([], Some(written)) => vec![written],
        ([], None) if count == 0 => {
            return Err(unplayable(
                "there is no deck to play with",
                "add one, like this: deck \"Mine\" { 3 x \"A Card\", 2 x \"Another\" }",
            ));
        }
        ([], None) if count == 1 => vec![collection.match_of(&[0, 0])],
        ([], None) => pairs(collection, &Vec::from_iter(0..count))?,
    };
    if play == Play::Bouts
        && (decks.len() > 1
            || meetings
                .iter()
                .any(|meeting| meeting.decks.windows(2).any(|pair| pair[0] != pair[1])))
    {
        return Err(Diagnostic::error(
            Code::Unplayable,
            format!("in {} both players draw from one pile", game.title),
        )
        .worded_help(|wording| {
            let one = wording.pick("name one deck with `--deck`", "choose one deck");
            format!("{one}, or none to play with all the cards")
        }));
    }
    Ok((play, meetings))
}

pub(super) fn check_mode(game: &Game, mode: Option<Mode>) -> Result<(), Diagnostic> {
    if mode == Some(Mode::Double) && game.play != Some(Play::Duel) {
        return Err(Diagnostic::error(
            Code::Unplayable,
            format!("{} has no double game", game.title),
        )
        .worded_help(|wording| wording.pick("leave `--mode` out", "play a single game")));
    }
    Ok(())
}

/// A match for each pair of these decks.
pub(super) fn pairs(collection: &Collection, decks: &[usize]) -> Result<Vec<Match>, Diagnostic> {
    let count = decks.len();
    if count * count.saturating_sub(1) / 2 > limits::PAIRINGS {
        let message = format!(
            "{} make more than {} pairs",
            counted(count as u64, "deck"),
            grouped(limits::PAIRINGS as u64)
        );
        return Err(Diagnostic::error(Code::TooLarge, message).worded_help(pick_decks));
    }
    let pairs = (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other]));
    let meeting = |pair: [usize; 2]| collection.match_of(&pair.map(|at| decks[at]));
    Ok(pairs.map(meeting).collect())
}

/// The index of each deck with one of these names.
pub fn named_decks(collection: &Collection, names: &[String]) -> Result<Vec<usize>, Diagnostic> {
    let records = collection.decks.iter().map(|deck| &deck.record);
    let deck = |name: &String| find(name, records.clone(), "deck");
    names.iter().map(deck).collect()
}

/// The position of the record with this name. The file that was read first has the first say.
fn find<'a>(
    name: &str,
    records: impl Iterator<Item = &'a Record> + Clone,
    noun: &str,
) -> Result<usize, Diagnostic> {
    let key = name_key(name);
    let holders = records
        .clone()
        .enumerate()
        .filter(|(_, record)| name_key(&record.name) == key);
    let first_file = holders.clone().map(|(_, record)| record.span.file).min();
    let mut holders = holders.filter(|(_, record)| Some(record.span.file) == first_file);
    let names = records.map(|record| &*record.name);
    match (holders.next(), holders.next()) {
        (Some((position, _)), None) => Ok(position),
        (_, Some((_, later))) => {
            let diagnostic = Diagnostic::error(
                Code::DuplicateName,
                format!("more than one {noun} is called {}", quoted(name)),
            );
            Err(diagnostic
                .at(later.span)
                .help("give one of them another name"))
        }
        (None, None) => {
            let help = choice(noun, nearest(name, names.clone()), names);
            Err(Diagnostic::none_called(Code::UnknownDeck, noun, name).help(help))
        }
    }
}
