//! `deckpress export`.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::console::{Console, Failed, Format};
use super::disk::Disk;
use super::input::Input;
use super::output::{self, Outputs};
use super::print_flags::CardFlags;
use super::progress::Bar;
use crate::collection::Collection;
use crate::diagnostic::words::{counted, strip_controls};
use crate::export::names::allowed_on_windows;
use crate::export::shop::Preset;
use crate::image::PictureCache;
use crate::print::{Options, values};
use crate::project::{Export, Goal, Target};

#[derive(clap::Args)]
pub struct Args {
    /// A card file, a spreadsheet or a zip
    file: PathBuf,
    /// What to make
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    to: Target,
    /// The folder to write into, or for csv, pdf and vtt the file [default: out/NAME]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Dots an inch [default: 300; 600 for pdf, 150 for vtt]
    #[arg(long, value_name = "N", value_parser = values::dpi)]
    dpi: Option<f32>,
    /// A print shop's size with bleed, for png
    #[arg(
        long,
        value_enum,
        value_name = "SHOP",
        ignore_case = true,
        conflicts_with = "bleed"
    )]
    preset: Option<Preset>,
    /// Also writes each different back, for png and svg; for pdf, each card's back after its front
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

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Png,
            Self::Svg,
            Self::Pdf,
            Self::Tts,
            Self::Vtt,
            Self::Csv,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Png => ("png", "One picture for each design"),
            Self::Svg => ("svg", "One drawing for each design, which needs no fonts"),
            Self::Tts => ("tts", "A deck for Tabletop Simulator"),
            Self::Pdf => ("pdf", "A PDF for a print shop, with one card on each page"),
            Self::Vtt => ("vtt", "A room for virtualtabletop.io"),
            Self::Csv => ("csv", "A spreadsheet that reads back as the same cards"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl ValueEnum for Preset {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::GameCrafter, Self::Mpc]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::GameCrafter => (
                "gamecrafter",
                "The Game Crafter: 825 × 1125 pixels for a poker card",
            ),
            Self::Mpc => (
                "mpc",
                "MakePlayingCards: 822 × 1122 pixels for a poker card",
            ),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let mut job = args.input.job(vec![args.file.clone()], Goal::Check);
    job.options = args.cards.options();
    let output = args.output.as_deref();
    output::claim(output, args.format, console)?;
    if let Some(reason) = args.misplaced(&job.options, console.is_piping) {
        return Err(console.refuse(reason));
    }
    let first = job.request.files.first().unwrap_or(&args.file);
    let name = allowed_on_windows(&first.file_stem().unwrap_or_default().to_string_lossy());
    let (path, ending) = match args.to.ending() {
        Some(ending) => (
            output::file_at(output, &format!("{name}{ending}")),
            ending.rsplit('.').next().unwrap_or_default(),
        ),
        None => (
            output.map_or_else(|| output::file_at(None, &name), PathBuf::from),
            if args.to == Target::Svg { "svg" } else { "png" },
        ),
    };
    let export = Export {
        target: args.to,
        path,
        name,
        dpi: args.dpi.unwrap_or(args.to.usual_dpi()),
        preset: args.preset,
        backs: args.backs,
        base_url: args.base_url.clone(),
    };
    let disk = Disk::default();
    // Painting decodes each picture, and so finds its damage.
    let mut pictures = match args.to {
        Target::Png => PictureCache::quick(),
        _ => PictureCache::default(),
    };
    let outputs = Outputs::new(&disk, ending);
    let (run, written) = export.run(job, &disk, &mut pictures, &outputs, &Bar::start("Reading"));
    let ok = written.is_some();
    if args.format == Format::Json {
        console.outputs(&[run], ok, written.unwrap_or_default());
        return ok.then_some(()).ok_or(Failed);
    }
    console.report(&run);
    console.say(&console.notices(&run));
    let count = match written.as_deref() {
        Some([only]) if args.to == Target::Pdf => {
            format!(
                "{} on {}",
                counted(only.cards, "card"),
                counted(only.pages as u64, "page")
            )
        }
        Some([only]) if args.to.ending().is_some() => counted(only.cards, "card"),
        Some(files) => counted(files.len() as u64, "file"),
        None => {
            console.offer_way_on(&run);
            return Err(Failed);
        }
    };
    let wrote = console.wrote(&export.path.to_string_lossy());
    let advice = args.advice(&export.name, &run.collection);
    console.say(&format!("{wrote}: {count}.\n{advice}"));
    Ok(())
}

impl Args {
    /// What is wrong with a flag that this kind of export has no use for.
    fn misplaced(&self, options: &Options, is_piping: bool) -> Option<&'static str> {
        let (is_tts, is_png) = (self.to == Target::Tts, self.to == Target::Png);
        let is_picture = matches!(self.to, Target::Png | Target::Svg | Target::Pdf);
        let has_copies = matches!(self.to, Target::Tts | Target::Vtt | Target::Pdf);
        let flags = [
            (
                self.preset.is_some() && !is_png,
                "--preset goes with --to png",
            ),
            (
                self.base_url.is_some() && !is_tts,
                "--base-url goes with --to tts",
            ),
            (
                options.copies.is_some() && !has_copies,
                "--copies goes with --to tts, vtt or pdf",
            ),
            (
                options.bleed.is_some() && !is_picture,
                "--bleed goes with --to png, svg or pdf",
            ),
            (
                is_piping && self.to.ending().is_none(),
                "this export has several files, so -o must name a folder",
            ),
        ];
        flags
            .into_iter()
            .find_map(|(is_wrong, reason)| is_wrong.then_some(reason))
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
            (Target::Vtt, _) => "To play, open a room at virtualtabletop.io and add this file as a game.\n".into(),
            (Target::Pdf, _) => {
                let lacking = [
                    self.cards.options().bleed.is_none().then_some("--bleed 3mm"),
                    (!self.backs).then_some("--backs"),
                ];
                match Vec::from_iter(lacking.into_iter().flatten()).join(" and ") {
                    flags if flags.is_empty() => flags,
                    flags => format!("Most print shops also need {flags}.\n"),
                }
            }
            _ if self.preset.is_some() && !self.backs => "The shop also needs the backs: add --backs.\n".into(),
            _ => String::new(),
        }
    }
}
