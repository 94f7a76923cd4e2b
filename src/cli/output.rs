//! Output files, written whole or not at all, and never in place of an input.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use tempfile::TempPath;

use super::disk::Disk;
use crate::diagnostic::words::strip_controls;
use crate::diagnostic::{Code, Diagnostic};

use crate::limits;
use crate::project::{Fill, Sink};
use crate::source::{Files, ReadError};

const BUFFER_BYTES: usize = 256 << 10;

/// Files that wait beside their places until all are whole. Dropping this removes them.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// The same with links followed, once an output would replace something.
    real_inputs: OnceLock<HashSet<PathBuf>>,
    staged: Mutex<Vec<(TempPath, PathBuf)>>,
    /// What to do if a place cannot be written.
    elsewhere: &'static str,
}

impl Outputs {
    /// `inputs` are the files that this run has read.
    pub fn new(inputs: Vec<PathBuf>) -> Self {
        Self {
            inputs,
            real_inputs: OnceLock::new(),
            staged: Mutex::default(),
            elsewhere: "name another place with -o",
        }
    }

    /// For a command that has no `-o`.
    pub fn or_else(self, elsewhere: &'static str) -> Self {
        Self { elsewhere, ..self }
    }

    /// Writes a file under another name, and makes its folder if need be. A device or a pipe is
    /// written to at once.
    pub fn stage(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let failed = |error| write_failed(path, &error, self.elsewhere);
        let target = match fs::metadata(path) {
            Err(_) => path.to_owned(),
            Ok(found) if found.is_dir() => return Err(failed(ErrorKind::IsADirectory.into())),
            Ok(found) if found.is_file() => self.replaceable(path)?,
            Ok(_) => {
                return File::options()
                    .write(true)
                    .open(path)
                    .and_then(|device| fill(&device, write))
                    .map_err(failed);
            }
        };
        let folder = target
            .parent()
            .filter(|folder| folder != &Path::new(""))
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(failed)?;
        // Made this way, the file gets the usual permissions, not a temporary file's.
        let draft = tempfile::Builder::new()
            .prefix(".deckpress-")
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path));
        let (file, draft) = draft.map_err(failed)?.into_parts();
        fill(&file, write).map_err(failed)?;
        self.staged
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push((draft, target));
        Ok(())
    }

    pub fn stage_bytes(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.stage(path, |out| out.write_all(bytes))
    }

    /// Moves every staged file to its place.
    pub fn commit(&self) -> Result<(), Diagnostic> {
        let staged =
            std::mem::take(&mut *self.staged.lock().unwrap_or_else(PoisonError::into_inner));
        staged.into_iter().try_for_each(|(draft, path)| {
            draft
                .persist(&path)
                .map_err(|error| write_failed(&path, &error.error, self.elsewhere))
        })
    }

    /// The file that `path` leads to, unless it is an input.
    fn replaceable(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let real =
            fs::canonicalize(path).map_err(|error| write_failed(path, &error, self.elsewhere))?;
        if self
            .real_inputs
            .get_or_init(|| self.inputs.iter().flat_map(fs::canonicalize).collect())
            .contains(&real)
        {
            let message = format!(
                "{} is one of the files that the cards are made from, so it is not replaced",
                shown(path)
            );
            return Err(Diagnostic::error(Code::WriteFailed, message).help(self.elsewhere));
        }
        Ok(real)
    }
}

impl Sink for Outputs {
    fn write(&self, path: &Path, fill: Fill<'_>) -> Result<(), Diagnostic> {
        self.stage(path, fill)
    }

    fn commit(&self) -> Result<(), Diagnostic> {
        Outputs::commit(self)
    }

    fn earlier(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        Disk::default().read(path, limits::ASSET_BYTES)
    }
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

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
    write(&mut out)?;
    out.flush()
}

pub fn shown(path: &Path) -> String {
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
        let outputs = Outputs::new(Vec::new());
        outputs.stage_bytes(&first, b"new").unwrap();
        let full = outputs.stage(&second, |out| {
            out.write_all(b"half")
                .and(Err(ErrorKind::StorageFull.into()))
        });
        assert!(full.unwrap_err().message.ends_with("the disk is full"));
        drop(outputs);
        assert_eq!(fs::read(&first).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
