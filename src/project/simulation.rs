//! Plays many games between bots, and writes their log and their report.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::matchups::Matchups;
use super::pipeline::{Goal, Job};
use super::sink::Sink;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::svg::{self, Pictures};
use crate::image::PictureCache;
use crate::play::{self, Figures, Findings, Options, Picture};
use crate::progress::Progress;
use crate::rules::departures;
use crate::source::Files;

/// The most cards whose pictures a report shows.
const GALLERY: usize = 300;

/// How to play, and what to write.
pub struct Simulation<'a> {
    /// The job that gave the matchups. It draws the cards for the report.
    pub job: &'a Job,
    pub options: Options,
    /// For every event of every game, one JSON object a line.
    pub log: Option<&'a Path>,
    /// For a web page with charts and the cards.
    pub report: Option<&'a Path>,
}

impl Simulation<'_> {
    /// The figures of each pairing.
    pub fn run(
        &self,
        matchups: &mut Matchups,
        files: &dyn Files,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Vec<Figures>, Diagnostic> {
        let place = |path: Option<&Path>| Some(files.identity(path?));
        if self.log.is_some() && place(self.log) == place(self.report) {
            let message = "the log and the report cannot be one file";
            let help = "give them different names";
            return Err(Diagnostic::error(Code::WriteFailed, message).help(help));
        }
        let (mut all, mut played) = (Vec::new(), BTreeSet::new());
        let mut play = |mut log: Option<&mut dyn Write>| -> io::Result<()> {
            for pairing in matchups.pairings().flatten() {
                progress.stage("Playing", 0, self.options.games as usize);
                let log = log.as_mut().map(|log| log as &mut dyn Write);
                all.push(play::simulate(&pairing, &self.options, log, progress)?);
                let designs = pairing.seats.iter().flat_map(|seat| &seat.designs);
                played.extend(designs.map(|&(card, _)| card));
            }
            Ok(())
        };
        match self.log {
            Some(path) => sink.write(path, &mut |log| play(Some(log)))?,
            None => play(None)
                .map_err(|error| Diagnostic::error(Code::WriteFailed, error.to_string()))?,
        }
        progress.check()?;
        if let Some(path) = self.report {
            let job = Job {
                goal: Goal::Cards { bleed: 0.0 },
                ..self.job.clone()
            };
            // A card that is drawn badly plays all the same.
            job.draw(
                &mut matchups.run,
                files,
                &mut PictureCache::quick(),
                progress,
            );
            matchups.run.diagnostics.clear();
            sink.write(path, &mut |out| {
                out.write_all(page(matchups, &all, &played)?.as_bytes())
            })?;
        }
        sink.commit()?;
        Ok(all)
    }
}

/// The report, with the fronts of the cards that played.
fn page(matchups: &Matchups, all: &[Figures], played: &BTreeSet<usize>) -> io::Result<String> {
    let (collection, drawing) = (&matchups.run.collection, matchups.run.drawing.as_ref());
    let mut pictures = BTreeMap::new();
    for &index in played.iter().take(GALLERY) {
        let sides = drawing.and_then(|drawing| drawing.sides.get(index));
        if let Some((card, sides)) = collection.cards.get(index).zip(sides) {
            let front = svg::face(&sides.front, 0.0, "card", Pictures::Embedded { dpi: 150.0 })?;
            let source = format!(
                "data:image/svg+xml;base64,{}",
                BASE64_STANDARD.encode(front)
            );
            let name = card.record.name.to_string();
            pictures.insert(index, Picture { name, source });
        }
    }
    let findings: Vec<Findings> = all.iter().map(Findings::new).collect();
    let (house_rules, _) = departures(collection);
    Ok(play::html(
        &collection.game.title,
        &house_rules,
        &findings,
        &pictures,
    ))
}
