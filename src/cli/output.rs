//! Output files, written whole or not at all, and never in place of an input.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock};

use super::console::{Console, Failed, Format};
use super::disk::Disk;
use crate::diagnostic::words::strip_controls;
use crate::diagnostic::{Code, Diagnostic};
use crate::lock::locked;
use crate::project::{Fill, Sink};
use crate::raster::is_picture_name;
use crate::source::{Files, ReadError, is_card_file};
use crate::{import, limits};

const BUFFER_BYTES: usize = 256 << 10;
/// The exit status of a program that Ctrl+C has stopped.
const INTERRUPTED: i32 = 130;

/// The temporary files of this process, which Ctrl+C removes.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Output goes to temporary files, which take their places once all are whole. Dropping this
/// removes them.
pub struct Outputs<'a> {
    /// It knows which files the run has read.
    disk: &'a Disk,
    /// Those files with links followed, once an output would replace something.
    inputs: OnceLock<HashSet<PathBuf>>,
    /// The ending that files of this kind have, or nothing if any will do.
    ending: &'static str,
    /// Each temporary file, and its place.
    staged: Mutex<Vec<(PathBuf, PathBuf)>>,
    /// What to do if a place cannot be written.
    elsewhere: &'static str,
}

impl<'a> Outputs<'a> {
    pub fn new(disk: &'a Disk, ending: &'static str) -> Self {
        Self {
            disk,
            inputs: OnceLock::new(),
            ending,
            staged: Mutex::default(),
            elsewhere: "name another place with -o",
        }
    }

    /// For a command that has no `-o`.
    pub fn or_else(mut self, elsewhere: &'static str) -> Self {
        self.elsewhere = elsewhere;
        self
    }

    /// The file that `path` leads to, unless it is an input, or someone's work of another kind.
    fn replaceable(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let real = self.disk.identity(path);
        let inputs = || {
            self.disk
                .inputs()
                .iter()
                .flat_map(fs::canonicalize)
                .collect()
        };
        let name = real.to_string_lossy().to_lowercase();
        let what = match self.ending {
            _ if self.inputs.get_or_init(inputs).contains(&real) => {
                "one of the files that the cards are made from"
            }
            "cards" => return Ok(real),
            _ if is_card_file(&real) => "a card file",
            ending if !ending.is_empty() && name.ends_with(ending) => return Ok(real),
            _ if is_picture_name(&name) => "a picture",
            _ if [".ttf", ".otf", ".ttc", ".woff", ".woff2"]
                .iter()
                .any(|it| name.ends_with(it)) =>
            {
                "a font"
            }
            "pdf" | "zip" | "csv" if import::is_spreadsheet(&real) && !name.ends_with(".txt") => {
                "a spreadsheet"
            }
            _ => return Ok(real),
        };
        let message = format!("{} is {what}, so it is not replaced", shown(path));
        Err(Diagnostic::error(Code::WriteFailed, message).help(self.elsewhere))
    }

    /// Makes the temporary file for a place, and its folder if need be.
    fn draft(&self, place: PathBuf) -> io::Result<File> {
        static HANDLER: Once = Once::new();
        // This fails where Ctrl+C is ignored, as it should stay.
        HANDLER.call_once(|| drop(ctrlc::try_set_handler(remove_drafts_and_exit)));
        let folder = Path::new(".").join(place.parent().unwrap_or(&place));
        fs::create_dir_all(&folder)?;
        let mut drafts = locked(&DRAFTS);
        // Made this way, the file gets the usual permissions, not a temporary file's.
        let (file, draft) = tempfile::Builder::new()
            .prefix(".deckpress-")
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path))?
            .keep()?;
        drafts.insert(draft.clone());
        locked(&self.staged).push((draft, place));
        Ok(file)
    }
}

impl Sink for Outputs<'_> {
    fn write(&self, path: &Path, fill: Fill<'_>) -> Result<(), Diagnostic> {
        let file = match fs::metadata(path) {
            _ if is_standard_output(path) => Ok(Box::new(io::stdout()) as Box<dyn Write>),
            _ if self.is_stream(path) => File::options().append(true).open(path).map(boxed),
            Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(_) => self.draft(self.replaceable(path)?).map(boxed),
            Err(_) => self.draft(path.to_owned()).map(boxed),
        };
        let written = file.and_then(|file| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
            fill(&mut out).and_then(|()| out.flush())
        });
        let failed = |error| write_failed(path, &error, self.elsewhere);
        written.map_err(|error| error.downcast().unwrap_or_else(failed))
    }

    fn commit(&self) -> Result<(), Diagnostic> {
        let (mut drafts, mut staged) = (locked(&DRAFTS), locked(&self.staged));
        for (draft, place) in staged.iter() {
            fs::rename(draft, place)
                .map_err(|error| write_failed(place, &error, self.elsewhere))?;
            drafts.remove(draft);
        }
        staged.clear();
        Ok(())
    }

    fn is_stream(&self, path: &Path) -> bool {
        // These name what a descriptor is open on, which may well be an ordinary file.
        let descriptors = ["/dev/stderr", "/dev/fd", "/proc/self/fd"];
        is_standard_output(path)
            || descriptors.iter().any(|start| path.starts_with(start))
            || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn earlier(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        Disk::default().read(path, limits::ASSET_BYTES)
    }
}

impl Drop for Outputs<'_> {
    fn drop(&mut self) {
        let mut drafts = locked(&DRAFTS);
        for (draft, _) in locked(&self.staged).drain(..) {
            drafts.remove(&draft);
            // It has gone already if it took its place.
            let _ = fs::remove_file(draft);
        }
    }
}

fn remove_drafts_and_exit() {
    // The lock is held to the end, so that no other thread makes one more.
    let drafts = locked(&DRAFTS);
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    std::process::exit(INTERRUPTED)
}

/// Replaces a card file with a new text of it, and keeps its permissions.
pub fn rewrite(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let (disk, before) = (Disk::default(), fs::metadata(path));
    let outputs = Outputs::new(&disk, "cards").or_else("work on a copy in another folder");
    outputs.write_bytes(path, bytes)?;
    outputs.commit()?;
    // Some disks keep no permissions, and the file is whole without them.
    let _ = before.and_then(|before| fs::set_permissions(path, before.permissions()));
    Ok(())
}

pub fn is_standard_output(path: &Path) -> bool {
    let names = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
    names.iter().any(|name| path.as_os_str() == *name)
}

/// Keeps standard output free for the file, if `-o` sends it there.
pub fn claim(output: Option<&Path>, format: Format, console: &mut Console) -> Result<(), Failed> {
    console.is_piping = output.is_some_and(is_standard_output);
    if output == Some(Path::new("-")) && format == Format::Json {
        return Err(console.refuse("-o - and --format json cannot both use standard output"));
    }
    Ok(())
}

/// The file that `-o` means: itself, or the usual `name` in the folder that it names or in `out`.
pub fn file_at(output: Option<&Path>, name: &str) -> PathBuf {
    let is_folder = |path: &Path| {
        let ends_as_one = path.to_string_lossy().ends_with(std::path::is_separator);
        ends_as_one || (path.is_dir() && path.extension() != Path::new(name).extension())
    };
    match output {
        Some(file) if !is_folder(file) => file.to_owned(),
        folder => folder.unwrap_or(Path::new("out")).join(name),
    }
}

fn boxed(file: File) -> Box<dyn Write> {
    Box::new(file)
}

fn shown(path: &Path) -> String {
    format!("\"{}\"", strip_controls(&path.to_string_lossy()))
}

fn write_failed(path: &Path, error: &io::Error, elsewhere: &str) -> Diagnostic {
    let (reason, first_try) = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            ("the disk is full".into(), "make room, or ")
        }
        ErrorKind::IsADirectory => ("it is a folder".into(), ""),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            ("a file is where its folder should be".into(), "")
        }
        ErrorKind::ReadOnlyFilesystem => ("its disk is read-only".into(), ""),
        ErrorKind::PermissionDenied => (
            "that is not allowed".into(),
            "close any program that shows it, or ",
        ),
        _ => (error.to_string(), ""),
    };
    Diagnostic::error(
        Code::WriteFailed,
        format!("cannot write {}: {reason}", shown(path)),
    )
    .help(format!("{first_try}{elsewhere}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_files_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (folder.path().join("a"), folder.path().join("b"));
        fs::write(&first, "old").unwrap();
        let disk = Disk::default();
        let outputs = Outputs::new(&disk, "");
        outputs.write_bytes(&first, b"new").unwrap();
        let full = outputs.write(&second, &mut |out| {
            out.write_all(b"half")
                .and(Err(ErrorKind::StorageFull.into()))
        });
        assert!(full.unwrap_err().message.ends_with("the disk is full"));
        drop(outputs);
        assert_eq!(fs::read(&first).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
