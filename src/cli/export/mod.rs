//! `deckpress export`.

mod pictures;
mod spreadsheet;
mod tabletop;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::args::{Format, refuse};
use super::console::{Console, Tone};
use super::disk::Disk;
use super::input::{self, Input};
use super::output::{self, Outputs};
use super::print_flags::CardFlags;
use super::progress::Bar;
use super::{Failed, build, check};
use crate::collection::Collection;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::{counted, strip_controls};
use crate::export::names::allowed_on_windows;
use crate::export::viewport::{Preset, SHOP_DPI};
use crate::print::values;
use crate::project::{Compiled, Drawing, Goal, Job};
use crate::project::{Output, Report};

#[derive(clap::Args)]
pub struct Args {
    /// A card file or a spreadsheet
    file: PathBuf,
    /// What to make
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    to: Target,
    /// The folder to write into, or for csv the file [default: out/NAME]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Dots an inch
    #[arg(long, value_name = "N", value_parser = values::dpi, default_value_t = SHOP_DPI)]
    dpi: f32,
    /// A print shop's size with bleed, for png
    #[arg(
        long,
        value_enum,
        value_name = "SHOP",
        ignore_case = true,
        conflicts_with = "bleed"
    )]
    preset: Option<Shop>,
    /// Also writes each different back, for png and svg
    #[arg(long)]
    backs: bool,
    /// Where you will put the pictures so that other players see them, for tts
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// How to give the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    cards: CardFlags,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    /// One picture for each design
    Png,
    /// One drawing for each design, which needs no fonts
    Svg,
    /// A deck for Tabletop Simulator
    Tts,
    /// A spreadsheet that reads back as the same cards
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shop {
    /// The Game Crafter: 825 × 1125 pixels
    Gamecrafter,
    /// MakePlayingCards: 822 × 1122 pixels
    Mpc,
}

/// One export under way.
struct Export<'a> {
    args: &'a Args,
    run: &'a Compiled,
    drawing: &'a Drawing,
    /// The stem of the input's name.
    stem: &'a str,
    /// The folder, or for a spreadsheet the file.
    path: PathBuf,
    bleed: f32,
    outputs: Outputs,
    progress: Bar,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let (disk, (job, bleed)) = (Disk::default(), args.job());
    let mut run = input::run(&job, &disk);
    run.apply_force();
    let stem = allowed_on_windows(&args.file.file_stem().unwrap_or_default().to_string_lossy());
    let path = match args.to {
        Target::Csv => output::file_at(args.output.as_deref(), &format!("{stem}.csv")),
        _ => args
            .output
            .clone()
            .unwrap_or_else(|| output::file_at(None, &stem)),
    };
    let written = run
        .drawing
        .as_ref()
        .filter(|_| !run.is_stopped(false))
        .map(|drawing| {
            let (outputs, progress) = (Outputs::new(disk.inputs()), Bar::start("Writing"));
            Export {
                args,
                run: &run,
                drawing,
                stem: &stem,
                path: path.clone(),
                bleed,
                outputs,
                progress,
            }
            .write(&disk)
        });
    let written = written.transpose().unwrap_or_else(|diagnostic| {
        run.diagnostics.push(diagnostic);
        None
    });
    let ok = written.is_some();
    if args.format == Format::Json {
        let mut report = Report::new(std::slice::from_ref(&run), ok);
        report.outputs = Some(written.unwrap_or_default());
        console.json(&report);
    } else {
        console.report(&run);
        console.say(&check::notices(&run, console));
        match written {
            Some(files) => console.say(&format!(
                "{} {}: {}.\n{}",
                console.toned("Wrote", Tone::Good),
                console.toned(&strip_controls(&path.to_string_lossy()), Tone::Strong),
                match &files[..] {
                    [only] if args.to == Target::Csv => counted(only.cards, "card"),
                    _ => counted(files.len() as u64, "file"),
                },
                args.advice(&stem, &run.collection),
            )),
            None => build::offer_force(&run, console),
        }
    }
    ok.then_some(()).ok_or(Failed)
}

impl Args {
    /// The job, and the bleed that it draws.
    fn job(&self) -> (Job, f32) {
        let mut flags = self.cards.options();
        let is_picture = matches!(self.to, Target::Png | Target::Svg);
        let misplaced = [
            (
                self.preset.is_some() && self.to != Target::Png,
                "--preset goes with --to png",
            ),
            (
                self.base_url.is_some() && self.to != Target::Tts,
                "--base-url goes with --to tts",
            ),
            (
                flags.copies.is_some() && self.to != Target::Tts,
                "--copies goes with --to tts",
            ),
            (
                flags.bleed.is_some() && !is_picture,
                "--bleed goes with --to png or svg",
            ),
        ];
        if let Some((_, reason)) = misplaced.iter().find(|(is_misplaced, _)| *is_misplaced) {
            refuse("export", reason);
        }
        let bleed = self
            .preset
            .map_or(flags.bleed.unwrap_or(0.0), |_| Preset::BLEED);
        flags.copies = flags.copies.or(is_picture.then_some(1));
        flags.no_paper = true;
        let goal = if self.to == Target::Csv {
            Goal::Check
        } else {
            Goal::Cards { bleed }
        };
        (
            Job {
                options: flags,
                ..self.input.job(vec![self.file.clone()], goal)
            },
            bleed,
        )
    }

    fn advice(&self, stem: &str, collection: &Collection) -> String {
        match (self.to, &self.base_url) {
            (Target::Tts, url) => format!(
                "Copy {}.json into Tabletop Simulator's folder \"Saves/Saved Objects\". {}\n",
                strip_controls(stem),
                match url {
                    Some(url) => format!("Put the pictures at {}.", strip_controls(url)),
                    None => "Only you will see the cards, unless you put the pictures online and give --base-url.".into(),
                },
            ),
            (Target::Csv, _) => format!(
                "It holds the cards alone{}. To read it back, `use` it in a card file of the game `{}`.\n",
                if collection.decks.is_empty() { "" } else { ", and no decks" },
                strip_controls(&collection.game.name),
            ),
            _ if self.preset.is_some() && !self.backs => "The shop also needs the backs: add --backs.\n".into(),
            _ => String::new(),
        }
    }
}

impl Export<'_> {
    fn write(self, disk: &Disk) -> Result<Vec<Output>, Diagnostic> {
        let written = match self.args.to {
            Target::Png | Target::Svg => self.pictures(),
            Target::Tts => self.tabletop(),
            Target::Csv => self.spreadsheet(disk),
        }?;
        self.outputs.commit()?;
        Ok(written)
    }

    fn name(&self, design: usize) -> &str {
        self.run
            .collection
            .cards
            .get(design)
            .map_or("", |card| &card.record.name)
    }
}

fn written(path: &Path, cards: usize) -> Output {
    Output {
        path: path.to_string_lossy().into_owned(),
        pages: 1,
        cards: cards as u64,
    }
}
