//! `deckpress calibrate`.

use std::path::PathBuf;

use super::console::{Console, Failed};
use super::disk::Disk;
use super::output::{self, Outputs};
use crate::diagnostic::Wording;
use crate::imposition::Backs;
use crate::print::values;
use crate::project::calibration;
use crate::scene::geometry::Size;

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
    console.is_piping = output::is_standard_output(&path);
    let disk = Disk::default();
    let outputs = Outputs::new(&disk, "pdf");
    calibration(
        args.paper,
        args.backs,
        args.back_offset,
        Wording::Flags,
        &path,
        &outputs,
    )
    .map_err(|diagnostic| console.fail(diagnostic))?;
    console.say(&format!(
        "{}: 2 pages. Print them on both sides of one sheet, at actual size, and follow its steps.\n",
        console.wrote(&path.to_string_lossy()),
    ));
    Ok(())
}
