//! Plays many games between bots, and writes their log and their report.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::matchups::Matchups;
use super::pipeline::{Goal, Job};
use super::sink::Sink;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::svg::{self, Pictures};
use crate::image::PictureCache;
use crate::play::{self, Options, Pairing, Picture, Verdict};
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
    /// `pairings` are all those of `matchups`.
    pub fn run(
        &self,
        matchups: &mut Matchups,
        pairings: &[Pairing],
        files: &dyn Files,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Verdict, Diagnostic> {
        let place = |path: Option<&Path>| Some(files.identity(path?));
        if self.log.is_some() && place(self.log) == place(self.report) {
            let message = "the log and the report cannot be one file";
            let help = "give them different names";
            return Err(Diagnostic::error(Code::WriteFailed, message).help(help));
        }

        let mut logged = None;
        if let Some(path) = self.log {
            sink.write(path, &mut |log| {
                logged = Some(Verdict::reach(
                    pairings,
                    &self.options,
                    Some(log),
                    progress,
                )?);
                Ok(())
            })?;
        }
        progress.check()?;
        let verdict = match logged {
            Some(verdict) => verdict,
            None => unlogged(pairings, &self.options, progress)?,
        };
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
            matchups.write_report(&verdict, path, sink)?;
        }
        sink.commit()?;
        Ok(verdict)
    }
}

fn unlogged(
    pairings: &[Pairing],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Verdict, Diagnostic> {
    let verdict = Verdict::reach(pairings, options, None, progress)
        .map_err(|error| Diagnostic::error(Code::WriteFailed, error.to_string()))?;
    progress.check()?;
    Ok(verdict)
}

impl Matchups {
    /// The ranking of the decks, the strength of their cards, and what else the games show.
    pub fn verdict(
        &self,
        options: &Options,
        progress: &dyn Progress,
    ) -> Result<Verdict, Diagnostic> {
        let pairings: Vec<Pairing> = self.pairings().collect::<Result<_, _>>()?;
        unlogged(&pairings, options, progress)
    }

    /// Writes the report. It shows the fronts of the cards that played, if they are drawn.
    pub fn write_report(
        &self,
        verdict: &Verdict,
        path: &Path,
        sink: &dyn Sink,
    ) -> Result<(), Diagnostic> {
        sink.write(path, &mut |out| {
            out.write_all(self.page(verdict)?.as_bytes())
        })
    }

    /// The report as one web page.
    fn page(&self, verdict: &Verdict) -> io::Result<String> {
        let (collection, drawing) = (&self.run.collection, self.run.drawing.as_ref());

        let (mut pictures, urls) = (BTreeMap::new(), &Default::default());
        for &index in verdict.cards.iter().take(GALLERY) {
            let sides = drawing.and_then(|drawing| drawing.sides.get(index));
            if let Some((card, sides)) = collection.cards.get(index).zip(sides) {
                let embedded = Pictures::Embedded { dpi: 150.0, urls };
                let front = BASE64_STANDARD.encode(svg::face(&sides.front, 0.0, "card", embedded)?);
                let source = format!("data:image/svg+xml;base64,{front}");
                let name = card.record.name.to_string();
                pictures.insert(index, Picture { name, source });
            }
        }
        let (house_rules, _) = departures(collection);
        let title = &collection.game.title;
        Ok(play::html(title, &house_rules, verdict, &pictures))
    }
}
