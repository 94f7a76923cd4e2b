//! `deckpress calibrate`.

use std::path::PathBuf;

use super::Failed;
use super::console::{Console, Tone};
use super::output::{self, Outputs};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::strip_controls;
use crate::export::pdf;
use crate::imposition::{self, Backs, Pen};
use crate::print::values;
use crate::scene::geometry::Size;
use crate::text::font::Fonts;

#[derive(clap::Args)]
pub struct Args {
    /// The PDF to write, or a folder for it [default: out/calibration.pdf]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// a4, letter, a3, a5, legal, or such as 200x300mm
    #[arg(long, value_name = "SIZE", value_parser = values::paper, default_value = "a4")]
    paper: Size,
    /// duplex or duplex-short: the flip that the print dialog offers first
    #[arg(long, value_name = "HOW", value_parser = values::backs, default_value = "duplex")]
    backs: Backs,
    /// Measures around this offset, for a printer that is off by more than 5 mm
    #[arg(long, value_name = "X,Y", value_parser = values::offset, default_value = "0mm,0mm")]
    #[arg(allow_hyphen_values = true)]
    back_offset: (f32, f32),
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let path = output::file_at(args.output.as_deref(), "calibration.pdf");
    let write = || -> Result<(), Diagnostic> {
        let document = imposition::calibration(
            args.paper,
            args.back_offset,
            Default::default(),
            &mut Pen::plain(&Fonts::default()),
        )?;
        let settings = pdf::Settings {
            title: "Printer test",
            dpi: f32::INFINITY,
            backs: args.backs,
        };
        let outputs = Outputs::new(Vec::new());
        outputs.stage(&path, |out| {
            pdf::write(&document, &settings, out, &|_, _, _| {})
        })?;
        outputs.commit()
    };
    write().map_err(|diagnostic| console.fail(diagnostic))?;
    console.say(&format!(
        "{} {}: 2 pages. Print them on both sides of one sheet, at actual size, and follow its steps.\n",
        console.toned("Wrote", Tone::Good),
        console.toned(&strip_controls(&path.to_string_lossy()), Tone::Strong),
    ));
    Ok(())
}
