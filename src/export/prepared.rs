//! Pictures that have been scaled or packed, so that cards which share one share that work too.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::raster::Raster;

/// A picture's id, whether it is pale, and its size in pixels.
type Key = (u128, bool, (u32, u32));

struct Entry<T> {
    /// A thread that wants a picture which another is making waits here.
    made: Arc<Mutex<Option<Arc<T>>>>,
    bytes: usize,
    is_shared: bool,
}

/// What has been made of pictures, on any thread, up to about `BYTES` in all.
pub struct Prepared<T, const BYTES: usize>(Mutex<FxHashMap<Key, Entry<T>>>);

impl<T, const BYTES: usize> Default for Prepared<T, BYTES> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T, const BYTES: usize> Prepared<T, BYTES> {
    /// `make` gives the thing and its size in bytes.
    pub fn get(
        &self,
        raster: &Raster,
        pale: bool,
        size: (u32, u32),
        make: impl FnOnce() -> io::Result<(T, usize)>,
    ) -> io::Result<Arc<T>> {
        let key = (raster.id, pale, size);
        let new = || Entry {
            made: Arc::default(),
            bytes: 0,
            is_shared: false,
        };
        let slot = {
            let mut entries = lock(&self.0);
            let entry = entries.entry(key).and_modify(|it| it.is_shared = true);
            entry.or_insert_with(new).made.clone()
        };
        let mut made = lock(&slot);
        if let Some(made) = &*made {
            return Ok(made.clone());
        }
        let (thing, bytes) = make()?;
        self.make_room(key, bytes);
        Ok(made.insert(Arc::new(thing)).clone())
    }

    /// Pictures that only one card has used go first.
    fn make_room(&self, key: Key, bytes: usize) {
        let mut entries = lock(&self.0);
        for keeps_shared in [true, false] {
            if entries.values().map(|entry| entry.bytes).sum::<usize>() > BYTES {
                entries.retain(|_, entry| entry.bytes == 0 || keeps_shared && entry.is_shared);
            }
        }
        entries.entry(key).and_modify(|entry| entry.bytes = bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_picture_is_made_once_among_many_others() {
        let picture = |level: u8| Raster::from_rgba(1, 1, &[level, 0, 0, 255]).unwrap();
        let (prepared, mut made) = (Prepared::<u8, 30>::default(), Vec::new());
        for level in [0, 0, 1, 2, 3, 4, 5, 6, 0, 1] {
            let make = || {
                made.push(level);
                Ok((level, 10))
            };
            assert_eq!(
                *prepared.get(&picture(level), false, (1, 1), make).unwrap(),
                level
            );
        }
        assert_eq!(made, [0, 1, 2, 3, 4, 5, 6, 1]);
    }
}
