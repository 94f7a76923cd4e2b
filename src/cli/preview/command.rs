//! `deckpress preview`.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use crate::cli::console::{Console, Failed};
use crate::cli::disk::Disk;
use crate::cli::input::Input;
use crate::cli::preview::{self, Subject};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::project::{Compiled, Goal, folder};
use crate::source::{Files, ReadError};

/// Tried first, so that a page which is left open finds the next preview by itself.
const USUAL_PORT: u16 = 6388;

#[derive(clap::Args)]
pub struct Args {
    /// A card file or a spreadsheet
    file: PathBuf,
    /// The port on 127.0.0.1 [default: 6388, or any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Prints the address, but opens no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let disk = Disk::default();
    let file = only_file(&args.file, &disk).map_err(|diagnostic| console.fail(diagnostic))?;
    let mut arguments = vec![file.display().to_string()];
    arguments.extend(args.input.arguments());
    let subject = Subject {
        files: &disk,
        job: args.input.job(vec![file], Goal::Print),
        arguments,
    };
    serve(subject, args, console).map_err(|error| {
        console.tell(&format!(
            "cannot start the preview: {error}\n  help: choose another port with --port\n"
        ));
        Failed
    })
}

fn serve(subject: Subject<'_>, args: &Args, console: &mut Console) -> io::Result<()> {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = args
        .port
        .map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
    let mut url = Some(format!("http://{}/", listener.local_addr()?));
    preview::serve(subject, &listener, &mut |run: &Compiled| {
        if let Some(url) = url.take() {
            console.say(&format!("{url}\n"));
            if args.no_open || open::that_detached(&url).is_err() {
                console.tell("Open that address in your browser.\n");
            }
            console.tell("The page follows your files as you save them. To stop, press Ctrl+C.\n");
        }
        let count = |severity: Severity| counted(run.count(severity) as u64, severity.as_str());
        let cards = counted(run.collection.cards.len() as u64, "card");
        console.tell(&format!(
            "{cards}, {}, {}\n",
            count(Severity::Error),
            count(Severity::Warning)
        ));
    })
}

/// The file at this path. In a folder, that is its `main.cards` or its only card file.
fn only_file(path: &Path, disk: &Disk) -> Result<PathBuf, Diagnostic> {
    let file = folder::main_file(disk, path)?;
    match disk.read(&file, 0) {
        Ok(_) | Err(ReadError::TooLarge) => Ok(file),
        Err(error) => Err(Diagnostic::unreadable(
            &file.to_string_lossy(),
            &error,
            limits::CARD_FILE_BYTES,
        )),
    }
}
