//! Exports as forms, and the project as a zip.

use std::path::{Path, PathBuf};

use super::listener::Reporter;
use super::model::{Control, ExportKind, Field, File, Values};
use super::print::{RECORD, file_stem};
use super::{Listener, Refusal, Workspace};
use crate::export::shop::Preset;
use crate::game::schema;
use crate::print::values;
use crate::project::{Export, Goal, MemorySink, Target, folder};
use crate::source;

/// One entry of the list of exports.
struct Kind {
    id: &'static str,
    label: &'static str,
    help: &'static str,
    target: Target,
    preset: Option<Preset>,
    /// The keys of its form. All but the first two are advanced.
    keys: &'static [&'static str],
}

/// The bleed of a print shop's PDF, unless its form says otherwise.
const SHOP_BLEED: f32 = 3.0;
const SHOP_KEYS: &[&str] = &["deck", "card", "card-size", "force", "skip-broken"];

#[rustfmt::skip]
const KINDS: [Kind; 8] = [
    Kind { id: "png", label: "Pictures", help: "A PNG picture of each card, to send or to put on a page.",
        target: Target::Png, preset: None,
        keys: &["deck", "backs", "card", "dpi", "bleed", "card-size", "low-ink", "force", "skip-broken"] },
    Kind { id: "svg", label: "Drawings", help: "An SVG drawing of each card, which stays sharp at any size.",
        target: Target::Svg, preset: None,
        keys: &["deck", "backs", "card", "dpi", "bleed", "card-size", "low-ink", "force", "skip-broken"] },
    Kind { id: "vtt", label: "Play online",
        help: "A table with your cards on it. Open a room at virtualtabletop.io, add this file as a game, and send your friends the room's address.",
        target: Target::Vtt, preset: None,
        keys: &["deck", "copies", "card", "dpi", "card-size", "force", "skip-broken"] },
    Kind { id: "tts", label: "Tabletop Simulator",
        help: "Put the pictures in the place that you name here, and the file that ends in `.json` in the game's folder `Saves/Saved Objects`.",
        target: Target::Tts, preset: None,
        keys: &["base-url", "deck", "card", "copies", "dpi", "card-size", "low-ink", "force", "skip-broken"] },
    Kind { id: "csv", label: "Spreadsheet", help: "The cards as the rows of a CSV file, without their decks.",
        target: Target::Csv, preset: None, keys: &["deck", "card", "force", "skip-broken"] },
    Kind { id: "pdf", label: "Print shop PDF", help: "One card on each page, with the extra colour around it that a print shop cuts off.",
        target: Target::Pdf, preset: None,
        keys: &["deck", "backs", "card", "copies", "bleed", "dpi", "card-size", "force", "skip-broken"] },
    Kind { id: "gamecrafter", label: "The Game Crafter", help: "Fronts and backs, in the size that this print shop asks for.",
        target: Target::Png, preset: Some(Preset::GameCrafter), keys: SHOP_KEYS },
    Kind { id: "mpc", label: "MakePlayingCards", help: "Fronts and backs, in the size that this print shop asks for.",
        target: Target::Png, preset: Some(Preset::Mpc), keys: SHOP_KEYS },
];

impl Workspace {
    pub fn exports(&mut self) -> Vec<ExportKind> {
        let analysis = self.analysis();
        let field = |kind: &Kind, at: usize, key: &str| {
            let printed = || Some(analysis.key_field(schema::PRINT.key(key)?));
            let field = own_field(key).or_else(printed)?;
            Some(Field {
                help: field
                    .help
                    .replace("Prints ", "Takes ")
                    .replace("prints", "takes"),
                advanced: at >= 2,
                default: match (key, kind.target) {
                    ("dpi", target) => Some(target.usual_dpi().to_string()),
                    ("bleed", Target::Pdf) => Some(SHOP_BLEED.to_string()),
                    ("backs", Target::Pdf) => Some("yes".to_owned()),
                    ("copies", Target::Pdf) => Some("1".to_owned()),
                    _ => field.default.clone(),
                },
                ..field
            })
        };
        let kind = |kind: &Kind| ExportKind {
            id: kind.id.to_owned(),
            label: kind.label.to_owned(),
            help: kind.help.to_owned(),
            fields: kind
                .keys
                .iter()
                .enumerate()
                .filter_map(|(at, key)| field(kind, at, key))
                .collect(),
        };
        KINDS.iter().map(kind).collect()
    }

    /// One file, or a zip of several.
    pub fn export(
        &mut self,
        name: &str,
        kind: &str,
        given: &Values,
        listener: Listener<'_>,
    ) -> Result<File, Refusal> {
        let kind = KINDS.iter().find(|it| it.id == kind);
        let kind = kind.ok_or_else(|| Refusal::new("There is no such format."))?;
        let (mut job, stem) = (Self::job(Goal::Check), file_stem(name));
        let mut export = Export {
            target: kind.target,
            path: kind
                .target
                .ending()
                .map_or_else(PathBuf::new, |it| format!("{stem}{it}").into()),
            name: stem,
            dpi: kind.target.usual_dpi(),
            preset: kind.preset,
            backs: kind.preset.is_some() || kind.target == Target::Pdf,
            base_url: None,
        };
        if kind.target == Target::Pdf {
            job.options.bleed = Some(SHOP_BLEED);
        }
        for &key in kind.keys {
            let lines = given.get(key).into_iter().flat_map(|value| value.lines());
            for value in lines.map(str::trim).filter(|line| !line.is_empty()) {
                let set = match key {
                    "dpi" => values::dpi(value).map(|dpi| export.dpi = dpi),
                    "backs" => values::yes_or_no(value).map(|backs| export.backs = backs),
                    "base-url" => {
                        export.base_url = Some(url(value));
                        Ok(())
                    }
                    "bleed" if value.parse::<f64>().is_ok() => {
                        job.options.set(key, &format!("{value}mm"))
                    }
                    _ => job.options.set(key, value),
                };
                let setting = job.request.wording.set(key, value);
                set.map_err(|help| Refusal::new(format!("{setting} will not work: {help}")))?;
            }
        }
        if kind.target == Target::Tts && export.base_url.is_none() {
            return Err(Refusal::new(
                "Say where you will put the pictures, so that Tabletop Simulator can find them.",
            ));
        }
        let (sink, progress) = (MemorySink::default(), Reporter::new(listener));
        let (run, written) = export.run(
            job,
            &self.files,
            &mut self.caches.pictures,
            &sink,
            &progress,
        );
        written.ok_or_else(|| Refusal::stopped(&run))?;
        let mut files = sink.into_files();
        if files.len() == 1
            && let Some((path, bytes)) = files.pop_first()
        {
            return Ok(File::download(&path.to_string_lossy(), "", bytes));
        }
        let zip = source::zip(files.iter().map(|(path, bytes)| (&**path, &**bytes)));
        let ending = format!("-{}.zip", kind.id);
        Ok(File::download(name, &ending, zip.map_err(Refusal::failed)?))
    }

    /// Every file of the project, whether it is used or not, and whatever mistakes it has. The
    /// record of the last print stays behind: the next reader has printed nothing yet.
    pub fn pack(&mut self, name: &str) -> Result<File, Refusal> {
        let files = Vec::from_iter(self.files.iter().filter(|(path, _)| path != RECORD));
        source::check_sizes(files.iter().map(|(_, bytes)| bytes.len() as u64))
            .map_err(|error| folder::refusal(name, &error))?;
        let zip = source::zip(files.iter().map(|(path, bytes)| (Path::new(path), *bytes)));
        Ok(File::download(name, ".zip", zip.map_err(Refusal::failed)?))
    }
}

/// The fields that a print does not have, or has with another meaning.
fn own_field(key: &str) -> Option<Field> {
    let (label, help, control, default) = match key {
        "backs" => (
            "Backs too",
            "Adds the backs of the cards.",
            Control::Flag,
            Some("no"),
        ),
        "dpi" => (
            "Dots per inch",
            "More dots give larger, sharper pictures.",
            Control::number(50.0, ""),
            Some("300"),
        ),
        "base-url" => (
            "Where the pictures will be",
            "A web address if you play with others, or a folder on your computer.",
            Control::Text { long: false },
            None,
        ),
        _ => return None,
    };
    Some(Field {
        label: label.to_owned(),
        help: help.to_owned(),
        optional: default.is_some(),
        default: default.map(str::to_owned),
        ..Field::new(key, control)
    })
}

/// A web address as it is, and a folder as a `file:` address.
fn url(place: &str) -> String {
    let place = place.trim_matches('"').replace('\\', "/");
    match place.split_once('/') {
        _ if place.contains("://") => place,
        Some((start, _)) if start.is_empty() || start.ends_with(':') => {
            format!("file:///{}", place.trim_start_matches('/'))
        }
        _ => format!("https://{place}"),
    }
}
