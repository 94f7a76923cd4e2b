//! `deckpress` with only files, or with nothing, as a file manager starts it.
//!
//! Windows gives the program a window, and closes it when the program ends. The file managers of
//! Linux give it none. A Mac's opens the Terminal, where all is as if it had been typed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::build;
use super::console::{Console, Failed};

const WELCOME: &str = "\
deckpress checks your own game cards and prints them.

To start:
  deckpress new my-cards                  makes a folder with a few cards in it
  deckpress preview my-cards/main.cards   shows them while you write
  deckpress build my-cards/main.cards     makes a PDF to print

Already have a spreadsheet?
  deckpress build my-cards.xlsx

For everything else: deckpress --help
";

const WELCOME_WITHOUT_TERMINAL: &str = "\
deckpress checks your own game cards and prints them.

To make a PDF, drag a card file or a spreadsheet onto the program's icon.
For everything else, open a terminal in its folder and run deckpress --help
";

/// The single-file app, as the archives name it.
const APP: &str = "deckpress.html";
const FILE_MANAGERS: [&str; 8] = [
    "explorer.exe",
    "caja",
    "dolphin",
    "nautilus",
    "nemo",
    "pcmanfm",
    "pcmanfm-qt",
    "thunar",
];

/// Says how to start.
pub fn welcome(console: &mut Console) -> Result<(), Failed> {
    if !is_from_file_manager() {
        console.say(WELCOME);
        return Ok(());
    }
    let program = env::current_exe().unwrap_or_default();
    let app = Some(program.with_file_name(APP)).filter(|app| app.is_file());
    let offer = match app {
        Some(_) => "which opens in your browser.".to_owned(),
        // A program that is started inside a zip is unpacked without the files beside it.
        None => format!("{APP}.\nIf this program came in a zip, unpack all of it to find the app."),
    };
    let text = format!("{WELCOME_WITHOUT_TERMINAL}\nOr make your cards in the app, {offer}\n");
    if !cfg!(windows) {
        show_text(&text, console);
        if let Some(app) = app {
            show(&app, console);
        }
        return Ok(());
    }
    console.say(&text);
    match app {
        Some(app) => {
            console.say("\nPress Enter to open the app, or close this window.\n");
            if wait_for_enter() && !show(&app, console) {
                hold_window(console);
            }
        }
        None => hold_window(console),
    }
    Ok(())
}

/// Builds the files. If they were dropped on the program, it also shows what became of them.
pub fn build(mut args: build::Args, console: &mut Console) -> Result<(), Failed> {
    if !is_from_file_manager() {
        return build::run(&args, console);
    }
    if !cfg!(windows) {
        console.keep_messages();
    }
    move_to_folder(&mut args.files);
    let outcome = build::build(&args, console)?;
    let mut is_well = outcome.ok && !outcome.has_problems;
    for pdf in &outcome.written {
        is_well &= show(pdf.path.as_ref(), console);
    }
    match console.kept.take() {
        _ if is_well => {}
        Some(kept) => show_text(&kept.into_inner().unwrap_or_default(), console),
        None => hold_window(console),
    }
    outcome.ok.then_some(()).ok_or(Failed)
}

/// A file manager starts a program in any folder, but `out` belongs beside the cards.
fn move_to_folder(files: &mut [PathBuf]) {
    for file in files.iter_mut() {
        *file = std::path::absolute(&file).unwrap_or(file.clone());
    }
    let folder = files.first().and_then(|first| match first.is_dir() {
        true => Some(first.clone()),
        false => first.parent().map(Path::to_owned),
    });
    let Some(folder) = folder.filter(|it| env::set_current_dir(it).is_ok()) else {
        return;
    };
    for file in files {
        *file = match file.strip_prefix(&folder) {
            Ok(rest) if rest.as_os_str().is_empty() => ".".into(),
            Ok(rest) => rest.to_owned(),
            Err(_) => continue,
        };
    }
}

/// Opens a file in the program that the user has for it.
fn show(path: &Path, console: &Console) -> bool {
    let whole = std::path::absolute(path).unwrap_or(path.to_owned());
    let opened = open::that_detached(&whole);
    if opened.is_err() {
        console.tell(&format!("No program would open {}\n", whole.display()));
    }
    opened.is_ok()
}

/// Where there is no window, words are shown as a text file.
fn show_text(text: &str, console: &Console) {
    let write = || -> io::Result<PathBuf> {
        let file = tempfile::Builder::new()
            .prefix("deckpress-")
            .suffix(".txt")
            .tempfile()?;
        let (_, path) = file.keep()?;
        fs::write(&path, text).map(|()| path)
    };
    if !write().is_ok_and(|path| show(&path, console)) {
        console.tell(text);
    }
}

fn hold_window(console: &mut Console) {
    console.say("\nPress Enter to close this window.\n");
    wait_for_enter();
}

fn wait_for_enter() -> bool {
    let read = io::stdin().read_line(&mut String::new());
    read.is_ok_and(|bytes| bytes > 0)
}

/// Goes by the program that started this one, so that no terminal or script is ever kept waiting.
fn is_from_file_manager() -> bool {
    parent_name().is_some_and(|name| FILE_MANAGERS.contains(&name.trim().to_lowercase().as_str()))
}

#[cfg(windows)]
fn parent_name() -> Option<String> {
    use winsafe::{HPROCESSLIST, co::TH32CS};

    let mut list = HPROCESSLIST::CreateToolhelp32Snapshot(TH32CS::SNAPPROCESS, None).ok()?;
    let all = list.iter_processes().map_while(Result::ok);
    let all =
        Vec::from_iter(all.map(|it| (it.th32ProcessID, it.th32ParentProcessID, it.szExeFile())));
    let &(_, parent, _) = all.iter().find(|(id, ..)| *id == std::process::id())?;
    let (.., name) = all.into_iter().find(|(id, ..)| *id == parent)?;
    Some(name)
}

#[cfg(unix)]
fn parent_name() -> Option<String> {
    let parent = std::os::unix::process::parent_id();
    fs::read_to_string(format!("/proc/{parent}/comm")).ok()
}

#[cfg(not(any(windows, unix)))]
fn parent_name() -> Option<String> {
    None
}
