//! `deckpress pack`.

use std::path::PathBuf;

use super::console::{Console, Failed, Format};
use super::disk::Disk;
use super::input::Input;
use super::output::{self, Outputs};
use super::progress::Bar;
use crate::diagnostic::words::counted;
use crate::export::names::allowed_on_windows;
use crate::project::{Goal, folder};

#[derive(clap::Args)]
pub struct Args {
    /// A card file, a spreadsheet, or a folder with a main.cards
    file: PathBuf,
    /// The zip to write, a folder for it, or - for standard output [default: out/NAME.zip]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// How to give the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    output::claim(args.output.as_deref(), args.format, console)?;
    let disk = Disk::default();
    let file = folder::main_file(&disk, &args.file).map_err(|found| console.fail(found))?;
    let stem = allowed_on_windows(&file.file_stem().unwrap_or_default().to_string_lossy());
    let path = output::file_at(args.output.as_deref(), &format!("{stem}.zip"));
    let (job, outputs) = (
        args.input.job(vec![file], Goal::Check),
        Outputs::new(&disk, "zip"),
    );
    let (run, written) = job.pack(&disk, &path, &outputs, &Bar::start("Reading"));
    let ok = written.is_some();
    if args.format == Format::Json {
        console.outputs(&[run], ok, Vec::from_iter(written));
    } else {
        console.report(&run);
        if let Some(zip) = written {
            let (wrote, cards) = (console.wrote(&zip.path), counted(zip.cards, "card"));
            console.say(&format!(
                "{wrote}: {cards} and all the files they use. It opens in the app, and in every command.\n"
            ));
        }
    }
    ok.then_some(()).ok_or(Failed)
}
