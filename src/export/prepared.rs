//! Pictures that have been painted, scaled or packed, so that cards which share one share that
//! work too.

use std::hash::Hash;
use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::lock::locked;

/// About what an entry takes besides the thing in it.
const ENTRY_BYTES: usize = 200;

struct Entry<T> {
    /// A thread that wants a picture which another is making waits here.
    made: Arc<Mutex<Option<Arc<T>>>>,
    /// Nothing until it is made.
    bytes: usize,
    is_shared: bool,
}

struct Entries<K, T> {
    by_key: FxHashMap<K, Entry<T>>,
    bytes: usize,
}

/// What has been made, on any thread, up to about `BYTES` in all.
pub struct Prepared<K, T, const BYTES: usize>(Mutex<Entries<K, T>>);

impl<K, T, const BYTES: usize> Default for Prepared<K, T, BYTES> {
    fn default() -> Self {
        let (by_key, bytes) = Default::default();
        Self(Mutex::new(Entries { by_key, bytes }))
    }
}

impl<K: Copy + Eq + Hash, T, const BYTES: usize> Prepared<K, T, BYTES> {
    /// `make` gives the thing and its size in bytes.
    pub fn get(&self, key: K, make: impl FnOnce() -> io::Result<(T, usize)>) -> io::Result<Arc<T>> {
        let new = || Entry {
            made: Arc::default(),
            bytes: 0,
            is_shared: false,
        };
        let slot = {
            let mut entries = locked(&self.0);
            let entry = entries.by_key.entry(key);
            let entry = entry.and_modify(|it| it.is_shared = true);
            entry.or_insert_with(new).made.clone()
        };
        let mut made = locked(&slot);
        if let Some(made) = &*made {
            return Ok(made.clone());
        }
        let (thing, bytes) = make()?;
        self.make_room(key, ENTRY_BYTES + bytes);
        Ok(made.insert(Arc::new(thing)).clone())
    }

    /// What has been used only once goes first, and the rest if that leaves little room.
    fn make_room(&self, key: K, needed: usize) {
        let Entries { by_key, bytes } = &mut *locked(&self.0);
        if *bytes > BYTES {
            let shared = by_key.values().filter(|entry| entry.is_shared);
            let shared: usize = shared.map(|entry| entry.bytes).sum();
            let keeps_shared = shared <= BYTES / 8 * 7;
            by_key.retain(|_, entry| entry.bytes == 0 || keeps_shared && entry.is_shared);
            *bytes = if keeps_shared { shared } else { 0 };
        }
        by_key.entry(key).and_modify(|entry| entry.bytes = needed);
        *bytes += needed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_picture_is_made_once_among_many_others() {
        let (prepared, mut made) = (Prepared::<u8, u8, 30_000>::default(), Vec::new());
        for level in [0, 0, 1, 2, 3, 4, 5, 6, 0, 1] {
            let make = || {
                made.push(level);
                Ok((level, 10_000))
            };
            assert_eq!(*prepared.get(level, make).unwrap(), level);
        }
        assert_eq!(made, [0, 1, 2, 3, 4, 5, 6, 1]);
    }
}
