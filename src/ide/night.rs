//! A game night of the project's decks and of other players' files, which are kept in one folder.

use std::path::{Path, PathBuf};

use super::listener::Reporter;
use super::model::{
    Bytes, File, FileKind, NightChoice, NightPdf, NightVerdict, Party, PartyCard, PartyDeck,
    PlayerProblem, PlayerView, Severity,
};
use super::{Listener, MAIN, Refusal, Workspace};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Color, Play};
use crate::play::{MatchRequest, Mode};
use crate::project::{Evening, Goal, Job, MemorySink, Player, folder};
use crate::rules::departures;
use crate::source::{self, is_zip, portable};

/// The folder of the project that holds the other players' files.
const FOLDER: &str = "game-night";
/// The cards that stand for a deck or a player.
const HAND: usize = 3;

/// Where dropped files go in a project. A zip is unpacked into a folder of its own.
pub fn player_files(dropped: Vec<File>) -> Result<Vec<File>, Refusal> {
    let top = source::common_folder(dropped.iter().map(|it| Path::new(&it.path)));
    let (zips, loose): (Vec<File>, Vec<File>) =
        dropped.into_iter().partition(|it| is_zip(it.path.as_ref()));
    let mut placed = Vec::new();
    let mut place = |folder: &str, path: &str, bytes| {
        let path = format!("{FOLDER}/{folder}{path}");
        placed.push(File { path, bytes });
    };
    for zip in zips {
        let name = zip.path.rsplit('/').next().unwrap_or_default().to_owned();
        let file = File { path: name, ..zip };
        // One that cannot be opened stays as it is, and the party says what is wrong with it.
        let Ok(project) = super::open(vec![file.clone()]) else {
            place("", &super::print::file_stem(&file.path), file.bytes);
            continue;
        };
        let folder = super::print::file_stem(&project.name) + "/";
        for file in project.files {
            place(&folder, &file.path, file.bytes);
        }
    }
    let loose = source::gather(loose.into_iter().map(|it| (it.path, it.bytes.0)).collect());
    let loose = loose.map_err(|error| folder::refusal("What you dropped", &error))?;
    let folder = match top
        .file_name()
        .filter(|_| loose.contains_key(Path::new(MAIN)))
    {
        Some(name) => super::print::file_stem(&name.to_string_lossy()) + "/",
        None if loose.contains_key(Path::new(MAIN)) => "Guest/".to_owned(),
        None => String::new(),
    };
    for (path, bytes) in loose {
        place(&folder, &portable(&path), Bytes(bytes));
    }
    let is_useless =
        |it: &File| FileKind::of(&it.path) == FileKind::Other && !is_zip(it.path.as_ref());
    match placed.iter().all(is_useless) {
        true => Err(Refusal::new(
            "Choose a player's card file, spreadsheet or zip.",
        )),
        false => Ok(placed),
    }
}

/// Whether a player's cards start at this path.
fn is_players(path: &str) -> bool {
    let inner = Path::new(path).strip_prefix(FOLDER);
    inner.is_ok_and(|inner| match inner.iter().count() {
        1 if is_zip(inner) => true,
        1 => FileKind::of(path).holds_cards(),
        2 => inner.ends_with(MAIN),
        _ => false,
    })
}

impl Workspace {
    /// The job on the main file and every player's.
    pub(super) fn night_job(&self) -> Job {
        let mut job = Self::job(Goal::Rules);
        let paths = self.files.iter().map(|(path, _)| path);
        let paths = paths.filter(|path| is_players(path));
        job.request.files.extend(paths.map(PathBuf::from));
        job
    }

    /// The request for the decks that do not sit out.
    pub(super) fn night_request(&self, choice: &NightChoice) -> MatchRequest {
        MatchRequest {
            sitting_out: choice.out.clone(),
            mode: choice.double.then_some(Mode::Double),
            ..MatchRequest::default()
        }
    }

    fn evening(&self, choice: &NightChoice) -> Evening {
        self.night_job()
            .evening(&self.files, &self.night_request(choice))
    }

    /// The id of the front of each of an evening's cards.
    pub(super) fn fronts(&mut self, evening: &mut Evening) -> Vec<String> {
        let mut job = self.night_job();
        job.options.low_ink = Some(false);
        evening.draw((&job, 0.0), &self.files, &mut self.caches.pictures, &());
        let sides = evening.run().drawing.iter().flat_map(|it| &it.sides);
        sides.map(|it| self.faces.add(it.front.clone())).collect()
    }

    pub fn party(&mut self, choice: &NightChoice) -> Party {
        let mut evening = self.evening(choice);
        let fronts = self.fronts(&mut evening);
        let (run, marks) = (evening.run(), evening.marks());
        let collection = &run.collection;
        let deck = |&index: &usize| {
            let (deck, mark) = (&collection.decks[index], &marks[index]);
            let Color {
                red, green, blue, ..
            } = mark.color;
            PartyDeck {
                name: deck.record.name.to_string(),
                size: deck.size() as u32,
                legal: collection.is_legal(deck),
                color: format!("#{red:02x}{green:02x}{blue:02x}"),
                sign: mark.corners(),
                hand: deck
                    .entries
                    .iter()
                    .filter_map(|it| it.card)
                    .take(HAND)
                    .collect(),
            }
        };
        let shown = run
            .diagnostics
            .iter()
            .filter(|it| !evening.is_about_a_pair(it));
        let shown = shown.filter(|it| it.severity > Severity::Note);

        let player = |player: &Player| {
            // The host need not play, and sees their own warnings on the other screens.
            let is_host = player.file == Path::new(MAIN);
            let counts = |it: &&Diagnostic| {
                !is_host
                    || it.is_error() && (it.code != Code::Unplayable || !player.decks.is_empty())
            };
            let own = shown
                .clone()
                .filter(|it| player.has_diagnostic(it))
                .filter(counts);
            let cards = collection.cards.iter().zip(0..);
            let cards = cards.filter(|(card, _)| player.has_card(card));
            PlayerView {
                name: player.name.clone(),
                files: self.brought_by(player, &evening),
                legal: evening.is_legal(player),
                decks: player.decks.iter().map(deck).collect(),
                problems: problems(own, &evening),
                hand: cards.map(|(_, index)| index).take(HAND).collect(),
            }
        };
        let card = |(card, face): (&crate::collection::Card, String)| PartyCard {
            name: card.record.name.to_string(),
            face,
        };
        let others = shown.clone().filter(|it| {
            !evening
                .players
                .iter()
                .any(|player| player.has_diagnostic(it))
        });
        Party {
            players: evening.players.iter().map(player).collect(),
            meeting: evening.who_meets(),
            problems: problems(others.filter(|it| it.is_error()), &evening),
            house_rules: departures(collection).0,
            playable: evening.matchups.is_ok(),
            rivals: evening.has_rivals(),
            has_double: collection.game.play == Some(Play::Duel),
            cards: collection.cards.iter().zip(fronts).map(card).collect(),
        }
    }

    /// A player's folder, or else their files that nobody else uses.
    fn brought_by(&self, player: &Player, evening: &Evening) -> Vec<String> {
        let paths = self.files.iter().map(|(path, _)| path);
        let paths = paths.filter(|path| Path::new(path).starts_with(FOLDER));
        let uses = |player: &Player, path: &str| {
            let mut sources = player
                .sources
                .iter()
                .filter_map(|&it| evening.run().sources.get(it));
            sources.any(|it| it.address.name() == path)
        };
        let others = || evening.players.iter().filter(|it| it.file != player.file);
        let is_theirs = |path: &String| match player.file.parent() {
            _ if !player.file.starts_with(FOLDER) => false,
            Some(folder) if folder != Path::new(FOLDER) => Path::new(path).starts_with(folder),
            _ => {
                Path::new(path) == player.file
                    || uses(player, path) && !others().any(|it| uses(it, path))
            }
        };
        paths.filter(is_theirs).collect()
    }

    /// Lets bots play every pair of decks.
    pub fn night(
        &self,
        choice: &NightChoice,
        listener: Listener<'_>,
    ) -> Result<NightVerdict, Refusal> {
        let evening = self.evening(choice);
        let options = evening.options(choice.games.map(|it| it.max(1).into()));
        let matchups = evening
            .matchups
            .as_ref()
            .map_err(|_| Refusal::new(evening.who_meets()))?;
        let verdict = matchups.verdict(&options, &Reporter::new(listener))?;
        Ok(NightVerdict {
            headline: verdict.headline(),
            scale: verdict.scale.to_owned(),
            verdict,
        })
    }

    /// The decks, their lists, counters, the rules and a score sheet.
    pub fn night_pdf(
        &self,
        name: &str,
        choice: &NightChoice,
        listener: Listener<'_>,
    ) -> Result<NightPdf, Refusal> {
        let (mut evening, sink, path) = (
            self.evening(choice),
            MemorySink::default(),
            Path::new("night.pdf"),
        );
        let (job, before) = (self.night_job(), evening.run().diagnostics.clone());
        let written = evening.print(&job, &self.files, (path, &sink), &Reporter::new(listener));
        let run = evening.run();
        let found = run.diagnostics.iter().filter(|it| !before.contains(it));
        if written.is_none() {
            let why = found.clone().find(|it| it.is_error()).cloned();
            let unknown = || Refusal::new(format!("{} cannot be printed.", quoted(name)));
            return Err(why.map_or_else(unknown, Refusal::from));
        }
        let bytes = sink.into_files().remove(path).unwrap_or_default();
        let advice = run
            .drawing
            .as_ref()
            .map(|it| it.plan.advice(job.request.wording));
        Ok(NightPdf {
            pdf: File::download(name, " game night.pdf", bytes),
            advice: advice.unwrap_or_default(),
            problems: problems(found.filter(|it| it.severity > Severity::Note), &evening),
        })
    }
}

fn problems<'a>(
    found: impl Iterator<Item = &'a Diagnostic>,
    evening: &Evening,
) -> Vec<PlayerProblem> {
    let (sources, folder) = (&evening.run().sources, format!("{FOLDER}/"));
    let problem = |it: &Diagnostic| PlayerProblem {
        severity: it.severity,
        message: it.message.replace(&format!("\"{folder}"), "\""),
        help: it.help.clone(),
        place: it
            .span
            .and_then(|span| super::view::place(span, sources))
            .map(|it| it.replacen(&folder, "", 1)),
        file: it
            .span
            .and_then(|span| Some(sources.get(span.file)?.address.name())),
    };
    let mut all = Vec::from_iter(found.map(problem));
    all.sort_by_key(|it| std::cmp::Reverse(it.severity));
    all
}
