//! Zips, in which a project is passed on.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::path::{is_side_file, portable};
use crate::limits;

/// The contents of files, by their paths.
pub type FileMap = BTreeMap<PathBuf, Vec<u8>>;

/// Why a zip or a set of files cannot be taken as a project's folder.
#[derive(Debug, PartialEq)]
pub enum FolderError {
    Damaged,
    /// It has a password, or is packed by a rare method.
    Unsupported,
    TooLarge,
    /// This path in it leads out of it.
    Outside(String),
}

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// The files in a zip, as [`gather`] gives them.
pub fn unzip(bytes: &[u8]) -> Result<FileMap, FolderError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    let sizes = (0..zip.len()).map(|index| Ok(zip.by_index_data(index)?.size()));
    check_sizes(sizes.collect::<Result<Vec<u64>, ZipError>>()?.into_iter())?;
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let (name, size) = (entry.name()?.into_owned(), entry.size());
        if entry.is_file() && !name.ends_with('\\') {
            // Reading one byte more finds an entry that is larger than it says, and the checksum.
            let mut bytes = Vec::new();
            let read = entry.by_ref().take(size + 1).read_to_end(&mut bytes);
            read.ok()
                .filter(|&read| read as u64 == size)
                .ok_or(FolderError::Damaged)?;
            files.push((name, bytes));
        }
    }
    gather(files)
}

/// Files by their paths below the innermost folder that holds them all. Side files, such as those
/// under `__MACOSX`, are left out.
pub fn gather(files: Vec<(String, Vec<u8>)>) -> Result<FileMap, FolderError> {
    check_sizes(files.iter().map(|(_, bytes)| bytes.len() as u64))?;
    let mut kept = FileMap::new();
    for (name, bytes) in files {
        let parts = name
            .split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "."));
        let is_whole_path = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        if is_whole_path || parts.clone().any(|part| part == "..") {
            return Err(FolderError::Outside(name));
        }
        if !parts.clone().any(|part| is_side_file(OsStr::new(part))) {
            kept.insert(parts.collect(), bytes);
        }
    }
    let top = common_folder(kept.keys().map(PathBuf::as_path));
    let below = |(path, bytes): (PathBuf, _)| Some((path.strip_prefix(&top).ok()?.into(), bytes));
    Ok(kept.into_iter().filter_map(below).collect())
}

/// The innermost folder that holds all these files.
pub fn common_folder<'a>(files: impl Iterator<Item = &'a Path>) -> PathBuf {
    let shared = |a: &'a Path, b: &'a Path| {
        a.ancestors()
            .find(|folder| b.starts_with(folder))
            .unwrap_or(Path::new(""))
    };
    let folder = files.filter_map(Path::parent).reduce(shared);
    folder.map(Path::to_owned).unwrap_or_default()
}

/// Whether files of these sizes are within the limits on one zip.
pub fn check_sizes(mut sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), FolderError> {
    let add = |sum: u64, size| (size <= limits::ASSET_BYTES).then(|| sum + size);
    let fits = sizes.len() <= limits::ZIP_FILES
        && sizes
            .try_fold(0, add)
            .is_some_and(|sum| sum <= limits::ZIP_BYTES);
    fits.then_some(()).ok_or(FolderError::TooLarge)
}

/// A zip of these files. It holds no dates, so the same files give the same bytes.
pub fn zip<'a>(files: impl Iterator<Item = (&'a Path, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let name = portable(path);
        let ends = |ending: &&str| name.to_lowercase().ends_with(ending);
        let method = match [".png", ".jpg", ".jpeg", ".webp", ".xlsx"].iter().any(ends) {
            true => CompressionMethod::Stored,
            false => CompressionMethod::Deflated,
        };
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl From<ZipError> for FolderError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                Self::Unsupported
            }
            _ => Self::Damaged,
        }
    }
}
