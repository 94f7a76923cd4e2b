//! Following files: a run notes all that it asks of the disk, and the same is then asked again.
//!
//! Asking again sees what notices from the system miss or muddle: an editor that saves by renaming,
//! a missing picture that arrives in a folder that was not there either, a network drive.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::lock::locked;
use crate::source::{Files, FolderEntry, ReadError};

/// The time between two looks just after a change, and after a long time without one.
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(150);
/// With many files the pause is this many times as long as a look, to spare the processor. Card
/// files change most, and are few, so they have a shorter pause of their own.
const IDLENESS: u32 = 15;
/// How long a changed file must stay as it is, so that it is not read half written.
const QUIET: Duration = Duration::from_millis(6);
/// How long a file may be gone or empty in the middle of being saved.
const SAVING: Duration = Duration::from_millis(150);
/// A file that never comes to rest is read after this long anyway.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// What the disk answered. A missing file has no stamp.
#[derive(Default, Hash)]
struct Seen {
    stamps: BTreeMap<PathBuf, Option<u128>>,
    folders: BTreeMap<PathBuf, Vec<FolderEntry>>,
}

/// Files that note what they are asked.
pub struct Watched<'a> {
    disk: &'a dyn Files,
    seen: Mutex<Seen>,
}

impl<'a> Watched<'a> {
    pub fn new(disk: &'a dyn Files) -> Self {
        Self {
            disk,
            seen: Mutex::default(),
        }
    }

    /// A number for the state of all that was asked for.
    pub fn version(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        locked(&self.seen).hash(&mut hasher);
        hasher.finish()
    }

    /// Returns once the disk would answer differently, and has come to rest.
    pub fn wait_for_change(self) {
        let seen = locked(&self.seen);
        let (since, mut all_due) = (Instant::now(), Instant::now());
        let mut changed = loop {
            let start = Instant::now();
            let is_full = start >= all_due;
            let changed = seen.changed_files(self.disk, is_full);
            if !changed.is_empty() || (is_full && seen.has_changed_folder(self.disk)) {
                break changed;
            }
            let rest = start.elapsed() * IDLENESS;
            if is_full {
                all_due = start + rest;
            }
            let pause = pause_after(since.elapsed());
            sleep(if is_full { pause } else { pause.max(rest) });
        };
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT {
            sleep(QUIET);
            let mut at_rest = true;
            for (path, stamp) in &mut changed {
                let before = std::mem::replace(stamp, self.disk.stamp(path));
                let has_bytes = || self.disk.read(path, 0) == Err(ReadError::TooLarge);
                at_rest &= before == *stamp && (start.elapsed() > SAVING || has_bytes());
            }
            if at_rest {
                break;
            }
        }
    }
}

impl Seen {
    /// Among `all` files, or else among the card files.
    fn changed_files(&self, disk: &dyn Files, all: bool) -> Vec<(&Path, Option<u128>)> {
        let now = self
            .stamps
            .iter()
            .filter(|(path, _)| all || path.extension().is_some_and(|ending| ending == "cards"))
            .map(|(path, before)| (path.as_path(), disk.stamp(path), *before));
        now.filter(|(_, now, before)| now != before)
            .map(|(path, now, _)| (path, now))
            .collect()
    }

    fn has_changed_folder(&self, disk: &dyn Files) -> bool {
        self.folders
            .iter()
            .any(|(folder, before)| sorted_list(disk, folder) != *before)
    }
}

/// The time to wait between two looks when nothing has changed for `idle`.
fn pause_after(idle: Duration) -> Duration {
    (idle / 30).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
}

fn sorted_list(disk: &dyn Files, folder: &Path) -> Vec<FolderEntry> {
    let mut entries = disk.list(folder);
    entries.sort();
    entries
}

impl Files for Watched<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        // The stamp comes first, so that a change during the reading shows afterwards.
        self.stamp(path);
        self.disk.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        let entries = sorted_list(self.disk, folder);
        locked(&self.seen)
            .folders
            .entry(folder.to_owned())
            .or_insert_with(|| entries.clone());
        entries
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.stamp(path);
        self.disk.identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let stamp = self.disk.stamp(path);
        locked(&self.seen)
            .stamps
            .entry(path.to_owned())
            .or_insert(stamp);
        stamp
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_slows_down_while_nothing_changes() {
        let pauses = [0, 3, 3600].map(|seconds| pause_after(Duration::from_secs(seconds)));
        assert_eq!(pauses.map(|pause| pause.as_millis()), [10, 100, 150]);
    }
}
