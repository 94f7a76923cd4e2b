//! Where a job's output files go.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use crate::diagnostic::{Code, Diagnostic};
use crate::lock::locked;
use crate::progress::Progress;
use crate::source::{FileMap, ReadError};

/// Writes the contents of one output file.
pub type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Takes the files that a job makes. Each is streamed, and several may be written at once.
pub trait Sink: Sync {
    /// Writes one file, with the bytes that `fill` gives.
    fn write(&self, path: &Path, fill: Fill<'_>) -> Result<(), Diagnostic>;

    /// Keeps the files written so far. Until then, a sink may hold them back.
    fn commit(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Whether this path is a device or a pipe, beside which no other file can be kept.
    fn is_stream(&self, _path: &Path) -> bool {
        false
    }

    /// The file that was last kept at this path, by this job or an earlier one.
    fn earlier(&self, path: &Path) -> Result<Vec<u8>, ReadError>;

    fn write_bytes(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.write(path, &mut |out| out.write_all(bytes))
    }
}

/// A writer that fails once its job is cancelled.
pub struct Cancellable<'a> {
    pub out: &'a mut dyn Write,
    pub progress: &'a dyn Progress,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let cancelled = |diagnostic: Diagnostic| io::Error::other(diagnostic.message);
        self.progress.check().map_err(cancelled)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Keeps output files in memory.
#[derive(Debug, Default)]
pub struct MemorySink(Mutex<FileMap>);

impl MemorySink {
    pub fn into_files(self) -> FileMap {
        std::mem::take(&mut locked(&self.0))
    }
}

impl Sink for MemorySink {
    fn write(&self, path: &Path, fill: Fill<'_>) -> Result<(), Diagnostic> {
        let mut bytes = Vec::new();
        fill(&mut bytes).map_err(|error| {
            error.downcast().unwrap_or_else(|error| {
                let message = format!("cannot make {}: {error}", path.display());
                Diagnostic::error(Code::WriteFailed, message)
            })
        })?;
        locked(&self.0).insert(path.to_owned(), bytes);
        Ok(())
    }

    fn earlier(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        locked(&self.0)
            .get(path)
            .cloned()
            .ok_or(ReadError::NotFound)
    }
}
