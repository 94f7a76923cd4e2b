//! Reads several players' files together. One player's mistake never stops the others.

use std::path::PathBuf;

use super::compiled::Compiled;
use super::matchups::Matchups;
use super::pipeline::Job;
use super::players::{self, Player};
use crate::collection::DeckColumn;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Play;
use crate::import::PLAIN;
use crate::play::{Apart, Lineups, MatchRequest, named_decks};
use crate::source::{Address, FileId, Files, Source, Span};
use crate::{limits, syntax};

/// The players of a game night, their decks, and who can meet.
pub struct Evening {
    /// In the order of their files.
    pub players: Vec<Player>,
    /// The legal decks that take part, as indices into the collection's. No two have one name.
    pub decks: Vec<usize>,
    /// The pairs among them that the rules do not let meet.
    pub apart: Vec<Apart>,
    /// Every pair that may meet. The error is for an evening with nothing to play. Either way,
    /// the diagnostics are those of all the players.
    pub matchups: Result<Matchups, Box<Compiled>>,
}

/// A file that is left out, and why.
struct Absent {
    file: (PathBuf, String),
    reason: Diagnostic,
    /// The text that the reason points into.
    source: Option<Source>,
}

impl Job {
    /// Reads the job's files, one for each player. If `request` names decks, only they take part.
    pub fn evening(&self, files: &dyn Files, request: &MatchRequest) -> Evening {
        let paths = self.request.files.iter().take(limits::GUESTS);
        let paths = Vec::from_iter(paths.cloned());
        let mut present = Vec::from_iter(paths.iter().cloned().zip(players::names(&paths)));
        let mut job = self.clone();
        job.request.deck_column = DeckColumn::Binding;
        let mut absent = Vec::new();
        let mut run = job.read_sound(files, &mut present, &mut absent);
        if job.settle_game(files, &run, &mut present, &mut absent) {
            run = job.read_sound(files, &mut present, &mut absent);
        }

        let mut players = players::players(&run, &present);
        players.retain(|player| !brings_only_rules(&run, player));
        let here = players.len();
        players.extend(absent.into_iter().map(|it| it.into_player(&mut run)));
        players::number_twins(players.iter_mut().map(|player| &mut player.name));
        players::tell_decks_apart(&mut run.collection, &players);
        let mut found = Vec::from_iter(self.too_many());
        let has_errors = |run: &Compiled, it: &Player| errors_of(run, it).next().is_some();
        // Cards in one shared pile need no deck, and nor do those of a game that is only printed.
        if matches!(run.collection.game.play, Some(Play::Duel | Play::March)) {
            for player in players[..here].iter().filter(|it| it.decks.is_empty()) {
                if has_cards(&run, player) || !has_errors(&run, player) {
                    found.push(players::no_deck(&mut run, player));
                }
            }
        }
        players.sort_by_key(|player| paths.iter().position(|path| *path == player.file));

        let collection = &run.collection;
        let mut decks = named_decks(collection, &request.decks).unwrap_or_else(|diagnostic| {
            found.push(diagnostic);
            Vec::new()
        });
        if request.decks.is_empty() {
            decks.extend(0..collection.decks.len());
        }
        decks.sort_unstable();
        decks.dedup();
        decks.retain(|&deck| {
            let deck = &collection.decks[deck];
            let is_out = request
                .sitting_out
                .iter()
                .any(|it| *it == *deck.record.name);
            collection.is_legal(deck) && !is_out
        });
        if collection.decks.is_empty() && collection.game.play == Some(Play::Bouts) {
            run.count_printed_copies(&self.options);
        }
        let (lineups, apart) =
            Lineups::round_robin(&mut run.collection, &mut decks, request.mode, &mut found);
        run.merge(found);
        Evening {
            players,
            decks,
            apart,
            matchups: match lineups {
                Some(lineups) => Ok(Matchups { run, lineups }),
                None => Err(run.into()),
            },
        }
    }

    fn too_many(&self) -> Option<Diagnostic> {
        let (count, most) = (self.request.files.len(), limits::GUESTS);
        let message = format!("these are {count} files, and only the first {most} are read");
        let error = Diagnostic::error(Code::TooLarge, message);
        (count > most).then(|| error.help("split the players into groups"))
    }

    fn read_these(&self, files: &dyn Files, present: &[(PathBuf, String)]) -> Compiled {
        let mut job = self.clone();
        job.request.files = present.iter().map(|(path, _)| path.clone()).collect();
        job.read(files)
    }

    /// Reads the files, and leaves out each that keeps the others from being read.
    fn read_sound(
        &self,
        files: &dyn Files,
        present: &mut Vec<(PathBuf, String)>,
        absent: &mut Vec<Absent>,
    ) -> Compiled {
        loop {
            let run = self.read_these(files, present);
            let Some((at, reason)) = culprit(&run, present).filter(|_| !run.complete) else {
                return run;
            };
            let source = reason.span.and_then(|span| run.sources.get(span.file));
            let source = source.map(|it| Source::new(it.address.clone(), it.text.clone(), None));
            absent.push(Absent {
                file: present.remove(at),
                reason: reason.clone(),
                source,
            });
        }
    }

    /// If files that are sound by themselves are not so together, takes the game that most of them
    /// play, and leaves out those of other games. Gives whether anything has changed.
    fn settle_game(
        &mut self,
        files: &dyn Files,
        together: &Compiled,
        present: &mut Vec<(PathBuf, String)>,
        absent: &mut Vec<Absent>,
    ) -> bool {
        let is_sound = |run: &Compiled| !run.is_stopped(true) && run.collection.game.name != PLAIN;
        if is_sound(together) || present.len() < 2 || self.request.game.is_some() {
            return false;
        }
        let current = &together.collection.game.name;
        // The game of each file, unless it can go along with the others or names none of its own.
        let game = |(file, player): (&(PathBuf, String), &FileId)| {
            let alone = self.read_these(files, std::slice::from_ref(file));
            let (game, own) = (&alone.collection.game, together.ownership.reach(*player));
            let is_own = |it: &Diagnostic| it.span.is_some_and(|span| own.contains(&span.file));
            let mut errors = together.diagnostics.iter().filter(|it| it.is_error());
            let suffers = errors.any(|it| is_own(it) && !matches!(it.code, Code::Rule(_)));
            let counts = suffers || current == PLAIN || game.name == *current;
            (is_sound(&alone) && counts).then(|| (game.name.clone(), game.title.clone()))
        };
        let games = Vec::from_iter(present.iter().zip(&together.ownership.roots).map(game));
        let votes =
            |game: &&(String, String)| games.iter().flatten().filter(|it| it == game).count();
        let Some((name, title)) = games.iter().flatten().rev().max_by_key(votes) else {
            return false;
        };
        for (at, game) in games.iter().enumerate().rev() {
            if let Some((_, other)) = game.as_ref().filter(|(other, _)| other != name) {
                let file = present.remove(at);
                let path = quoted(&file.0.to_string_lossy());
                let message = format!("{path} is for {other}, but tonight's game is {title}");
                let reason = Diagnostic::error(Code::GameMismatch, message)
                    .help(format!("bring a deck for {title}"));
                absent.push(Absent {
                    file,
                    reason,
                    source: None,
                });
            }
        }
        self.request.game = (current == PLAIN).then(|| name.clone());
        true
    }
}

/// The file that is likeliest to be why the collection could not be read, and its error.
fn culprit<'a>(
    run: &'a Compiled,
    present: &[(PathBuf, String)],
) -> Option<(usize, &'a Diagnostic)> {
    let roots = run.ownership.roots.iter();
    let owned = Vec::from_iter(roots.map(|&root| run.ownership.reach(root)));
    let owner = |diagnostic: &'a Diagnostic| {
        let file = diagnostic.span?.file;
        // A zip that cannot be opened is never read.
        let path = run.sources.get(file)?.address.path();
        let by_path = || present.iter().position(|(it, _)| it == path);
        let at = owned.iter().position(|it| it.contains(&file));
        Some((at.or_else(by_path)?, diagnostic))
    };
    let errors = run.diagnostics.iter().filter(|it| it.is_error());
    errors.filter_map(owner).min_by_key(|(_, it)| {
        let stops_all = matches!(it.code, Code::UnknownGame | Code::TooLarge);
        (!it.span.is_some_and(Span::is_whole), !stops_all)
    })
}

fn has_cards(run: &Compiled, player: &Player) -> bool {
    let mut cards = run.collection.cards.iter();
    cards.any(|card| player.has_card(card))
}

/// Whether the file is sound and holds something, but no card and no deck: the host's house rules.
fn brings_only_rules(run: &Compiled, player: &Player) -> bool {
    let mut sources = player.sources.iter().filter_map(|&it| run.sources.get(it));
    player.decks.is_empty()
        && !has_cards(run, player)
        && errors_of(run, player).next().is_none()
        && sources.any(|it| it.grid.is_none() && !syntax::items(&it.text).is_empty())
}

fn errors_of<'a>(run: &'a Compiled, player: &'a Player) -> impl Iterator<Item = &'a Diagnostic> {
    let diagnostics = run.diagnostics.iter();
    diagnostics.filter(move |it| it.is_error() && player.has_diagnostic(it))
}

impl Absent {
    /// Moves the reason into the evening's own diagnostics.
    fn into_player(self, run: &mut Compiled) -> Player {
        let (file, name) = self.file;
        let whole = Source::new(Address::User(file.clone()), String::new(), None);
        let place = Span::whole(run.sources.add(whole));
        let mut span = place;
        if let Some((old, source)) = self.reason.span.zip(self.source) {
            span = old;
            span.file = run.sources.add(source);
        }
        run.diagnostics.push(Diagnostic {
            span: Some(span),
            fixes: Vec::new(),
            related: Vec::new(),
            spoils: None,
            ..self.reason
        });
        Player {
            name,
            file,
            decks: Vec::new(),
            sources: [place.file, span.file].into(),
            place,
        }
    }
}

impl Evening {
    pub fn run(&self) -> &Compiled {
        match &self.matchups {
            Ok(matchups) => &matchups.run,
            Err(run) => run,
        }
    }

    pub fn run_mut(&mut self) -> &mut Compiled {
        match &mut self.matchups {
            Ok(matchups) => &mut matchups.run,
            Err(run) => run,
        }
    }

    /// The errors in a player's files.
    pub fn errors<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Diagnostic> {
        errors_of(self.run(), player)
    }

    /// Whether a player's files have no error. If they have, a legal deck in them still takes part.
    pub fn is_legal(&self, player: &Player) -> bool {
        let collection = &self.run().collection;
        let mut decks = player.decks.iter().map(|&deck| &collection.decks[deck]);
        self.errors(player).all(|it| self.is_about_a_pair(it))
            && decks.all(|deck| collection.is_legal(deck))
    }

    /// Whether a diagnostic only says that two decks may not meet.
    pub fn is_about_a_pair(&self, diagnostic: &Diagnostic) -> bool {
        let mut reasons = self.apart.iter().filter_map(|it| it.reason.as_ref());
        reasons.any(|it| (it.span, &it.code) == (diagnostic.span, &diagnostic.code))
    }

    /// The player who brought a deck.
    pub fn owner(&self, deck: usize) -> Option<&Player> {
        self.players.iter().find(|it| it.decks.contains(&deck))
    }
}
