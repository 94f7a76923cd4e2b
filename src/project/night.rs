//! What a game night needs besides its verdict: who can meet, the drawn cards, and the PDF.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::evening::Evening;
use super::owner::{Owner, owners};
use super::pipeline::{Goal, Job};
use super::players::Player;
use super::report::Output;
use super::sink::{Cancellable, Sink};
use crate::collection::Deck;
use crate::diagnostic::words::{counted, listed, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::game::Play;
use crate::image::PictureCache;
use crate::layout::Sides;
use crate::play::Options;
use crate::print::{self, Entrant, Mark, Named, Night};
use crate::progress::Progress;
use crate::source::{FileId, Files};
use crate::syntax::name_key;

impl Evening {
    fn deck(&self, index: usize) -> &Deck {
        &self.run().collection.decks[index]
    }

    /// Whether decks play against each other, and not from one pile.
    pub fn has_rivals(&self) -> bool {
        let matchups = self.matchups.as_ref();
        matchups.is_ok_and(|it| it.lineups.play != Play::Bouts)
    }

    /// How to play: so many games for each pair, or else enough for a verdict.
    pub fn options(&self, games: Option<u64>) -> Options {
        let pairs = self.matchups.as_ref().map_or(0, |it| it.lineups.all.len());
        let usual = Options::for_evening(pairs);
        Options {
            games: games.unwrap_or(usual.games),
            study: games.map_or(usual.study, |it| usual.study.min(it.saturating_mul(2))),
            ..usual
        }
    }

    /// Who can meet, in a sentence or two.
    pub fn who_meets(&self) -> String {
        let game = &self.run().collection.game;
        let name = |&deck: &usize| shortened(&self.deck(deck).record.name).into_owned();
        let mut sizes: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for &deck in &self.decks {
            sizes.entry(self.deck(deck).size()).or_default().push(deck);
        }
        let pairs = |count: usize| count * count.saturating_sub(1) / 2;
        let alike: usize = sizes.values().map(|it| pairs(it.len())).sum();
        let differ = |&[a, b]: &[usize; 2]| self.deck(a).size() != self.deck(b).size();
        let is_by_size = self.apart.len() + alike == pairs(self.decks.len())
            && self.apart.iter().all(|it| differ(&it.decks));
        let group = |(&size, decks): (&u64, &Vec<usize>)| {
            let alone = if decks.len() == 1 {
                ", so no opponent"
            } else {
                ""
            };
            let names = listed(decks.iter().map(name), "and");
            format!("{names} ({}{alone})", counted(size, "card"))
        };
        match (game.play, &self.decks[..]) {
            (Some(Play::Bouts), _) => {
                "Two players draw from one pile, so no deck has an edge.".into()
            }
            (None, []) => String::new(),
            (_, []) => "No deck is ready to play.".into(),
            (_, [only]) => format!("{} has no opponent yet.", name(only)),
            (_, [_, _]) if self.apart.is_empty() => "The two decks can meet.".into(),
            (_, all) if self.apart.is_empty() => format!("All {} decks can meet.", all.len()),
            _ if is_by_size => {
                let groups = Vec::from_iter(sizes.iter().map(group));
                format!("Only decks of one size can meet: {}.", groups.join("; "))
            }
            _ => {
                let pair = |decks: &[usize; 2]| decks.each_ref().map(name).join(" against ");
                let pairs = listed(self.apart.iter().map(|it| pair(&it.decks)), "and");
                let reason = self.apart.iter().find_map(|it| it.reason.as_ref());
                let reason = reason.map_or(String::new(), |it| format!(", since {}", it.message));
                format!("The rules do not allow {pairs}{reason}.")
            }
        }
    }

    /// A mark for each of the collection's decks, and then for each player. A deck's stays the same
    /// whoever sits out.
    pub fn marks(&self) -> Vec<Mark> {
        let decks = self.run().collection.decks.iter().enumerate();
        let label = |(index, deck): (usize, &Deck)| match self.owner(index) {
            Some(owner) if owner.decks.len() == 1 && self.players.len() > 1 => owner.name.clone(),
            _ => deck.record.name.to_string(),
        };
        let name = |it: &Player| {
            if it.decks.is_empty() {
                it.name.clone()
            } else {
                String::new()
            }
        };
        Mark::for_all(
            decks
                .map(label)
                .chain(self.players.iter().map(name))
                .collect(),
        )
    }

    /// The decks that take part and, where a game needs none, the cards of each player without one.
    fn night(&self) -> Night {
        let (collection, marks) = (&self.run().collection, self.marks());
        let deck = |&index: &usize| {
            let (deck, owner) = (self.deck(index), self.owner(index));
            let is_said = |name: &str| name_key(&deck.record.name).contains(&name_key(name));
            let owner = owner.filter(|it| self.players.len() > 1 && !is_said(&it.name));
            Entrant {
                name: deck.record.name.to_string(),
                owner: owner.map(|it| it.name.clone()),
                mark: marks[index].clone(),
                cards: deck.designs(),
            }
        };
        let mut entrants = Vec::from_iter(self.decks.iter().map(deck));
        let needs_decks = matches!(collection.game.play, Some(Play::Duel | Play::March));
        let mut taken = BTreeSet::new();
        for (player, mark) in self.players.iter().zip(&marks[collection.decks.len()..]) {
            let mut cards = Vec::new();
            for (index, card) in collection.cards.iter().enumerate() {
                let is_own = player.has_card(card) && taken.insert(index);
                cards.extend(
                    (is_own && !card.faulty && card.copies > 0).then_some((index, card.copies)),
                );
            }
            if !needs_decks && player.decks.is_empty() && !cards.is_empty() {
                entrants.push(Entrant {
                    name: player.name.clone(),
                    owner: None,
                    mark: mark.clone(),
                    cards,
                });
            }
        }
        let place = |deck: usize| self.decks.partition_point(|&it| it < deck);
        let apart = self.apart.iter().map(|it| it.decks.map(place)).collect();
        Night { entrants, apart }
    }

    /// For each way of drawing, the looks that count and the cards that they draw. A player's own
    /// look is for their own cards, unless it comes with the game. The first player's is the last.
    fn looks(&self) -> Vec<(Vec<usize>, Vec<usize>)> {
        let run = self.run();
        let has = |player: &Player, file: FileId| player.sources.contains(&file);
        let defines = |it: &&Player| !it.sources.is_disjoint(&run.ownership.definers);
        let author = self.players.iter().find(defines);
        let looks_of = |player: Option<&Player>| {
            let author = player.filter(defines).or(author);
            let counts = |file: FileId| {
                [player, author]
                    .into_iter()
                    .flatten()
                    .any(|it| has(it, file))
                    || !self.players.iter().any(|it| has(it, file))
            };
            let looks = run.looks.iter().zip(0..);
            Vec::from_iter(
                looks
                    .filter(|it| counts(it.0.block.span.file))
                    .map(|it| it.1),
            )
        };
        let all = Vec::from_iter(self.players.iter().map(Some).map(looks_of));
        let first = all.first().cloned().unwrap_or_else(|| looks_of(None));
        let mut ways = vec![(first, Vec::new())];
        let mut way_of = |looks: Vec<usize>| {
            let known = ways.iter().position(|way| way.0 == looks);
            ways.extend(known.is_none().then_some((looks, Vec::new())));
            known.unwrap_or(ways.len() - 1)
        };
        let places = Vec::from_iter(all.into_iter().map(&mut way_of));
        for (index, card) in run.collection.cards.iter().enumerate() {
            let owner = self.players.iter().position(|it| it.has_card(card));
            ways[owner.map_or(0, |at| places[at])].1.push(index);
        }
        ways.reverse();
        ways
    }

    /// Draws the cards, and gives the problems that this brings out. Who is legal stays as it was.
    /// Cards whose sides the run knows are passed over.
    pub fn draw(
        &mut self,
        (job, bleed): (&Job, f32),
        files: &dyn Files,
        pictures: &mut PictureCache,
        progress: &dyn Progress,
    ) -> Vec<Diagnostic> {
        let ways = self.looks();
        let run = self.run_mut();
        let cards = run.collection.cards.iter();
        let before = Vec::from_iter(cards.map(|card| (card.faulty, card.copies)));
        let read = std::mem::take(&mut run.diagnostics);
        let job = Job {
            goal: Goal::Cards { bleed },
            ..job.clone()
        };
        let (all, mut found) = (std::mem::take(&mut run.looks), Vec::new());
        let mut sides = vec![Sides::default(); before.len()];
        let known = std::mem::take(&mut run.known);
        for (looks, mut cards) in ways {
            cards.retain(|&card| known.get(card).is_none_or(Option::is_none));
            if cards.is_empty() && !known.is_empty() {
                continue;
            }
            run.looks = looks.iter().map(|&at| all[at].clone()).collect();
            run.known = sides.iter().cloned().map(Some).collect();
            cards.iter().for_each(|&card| run.known[card] = None);
            job.draw(run, files, pictures, progress);
            found.append(&mut run.diagnostics);
            if let Some(drawing) = &mut run.drawing {
                cards
                    .iter()
                    .for_each(|&it| sides[it] = drawing.sides[it].clone());
                drawing.sides.clone_from(&sides);
            }
        }
        (run.looks, run.known, run.diagnostics) = (all, Vec::new(), read);
        for (card, before) in run.collection.cards.iter_mut().zip(before) {
            (card.faulty, card.copies) = before;
        }
        found
    }

    /// Writes the evening's PDF. A card whose picture is missing prints without it, and one that
    /// cannot be drawn is left out with an error. Gives `None` once an error has stopped it all.
    pub fn print(
        &mut self,
        job: &Job,
        files: &dyn Files,
        (path, sink): (&Path, &dyn Sink),
        progress: &dyn Progress,
    ) -> Option<Output> {
        let night = self.night();
        if night.entrants.is_empty() {
            let error = Diagnostic::error(Code::NoCards, "there is no legal deck to print");
            self.run_mut()
                .add(error.help("mend the mistakes in the players' files"));
            return None;
        }
        let named = |it: &Entrant| Named {
            name: it.name.clone(),
            span: None,
        };
        let mut job = job.clone();
        if night.entrants.len() == self.decks.len() {
            job.options.decks = night.entrants.iter().map(named).collect();
        }
        job.options = print::Options {
            rules: job.options.rules.or(Some(true)),
            changed: Some(false),
            ..job.options
        };
        // How the paper is set up is for the first file to say.
        let run = self.run_mut();
        let host = run
            .ownership
            .roots
            .first()
            .map(|&root| run.ownership.reach(root));
        run.prints
            .retain(|it| host.as_ref().is_some_and(|own| own.contains(&it.span.file)));
        let bleed = run.plan(&job.options).setup.face_bleed();
        let mut found = self.draw((&job, bleed), files, &mut PictureCache::quick(), progress);

        let run = self.run_mut();
        let (mut broken, mut is_stopped) = (BTreeSet::new(), false);
        let owners = owners(&found, &run.collection, &run.sources);
        for (error, owner) in found.iter_mut().zip(owners).filter(|it| it.0.is_error()) {
            match (&error.code, owner) {
                (Code::BadArt | Code::MissingFile, _) => error.severity = Severity::Warning,
                (_, Some(Owner::Card(card))) => {
                    let name = quoted(&run.collection.cards[card].record.name);
                    error.message = format!("{name} is not printed: {}", error.message);
                    broken.insert(card);
                }
                _ => is_stopped = true,
            }
        }
        run.merge(found);
        let print_job = run
            .drawing
            .as_ref()
            .filter(|_| !is_stopped)?
            .print_job(&run.collection)?;
        let printout = print_job.night(&night, &|card| !broken.contains(&card));
        let tell = |things, done, total| progress.stage(&format!("Writing {things}"), done, total);
        let written = sink.write(path, &mut |out| {
            printout.write_pdf(&mut Cancellable { out, progress }, &tell)
        });
        let output = Output {
            pages: printout.document.pages.len(),
            ..Output::new(path, printout.cards)
        };
        let written = written.and_then(|()| sink.commit());
        written
            .map(|()| output)
            .map_err(|error| run.add(error))
            .ok()
    }
}
