//! The bytes of a picture's file: held in memory, or read again for each use.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use xxhash_rust::xxh3::xxh3_128;

/// Reads a file as it is now.
pub type Fetch = Box<dyn Fn() -> Option<Vec<u8>> + Send + Sync>;

pub struct File {
    /// The fingerprint of all its bytes, as they were first read.
    pub id: u128,
    /// The parts that are the picture, if not all.
    kept: Option<Vec<Range<usize>>>,
    held: Vec<u8>,
    fetch: Option<Fetch>,
    has_changed: AtomicBool,
}

impl File {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            id: xxh3_128(&bytes),
            kept: None,
            held: bytes,
            fetch: None,
            has_changed: false.into(),
        }
    }

    /// The bytes, until [`Self::let_go`].
    pub fn held(&self) -> &[u8] {
        &self.held
    }

    /// Takes out all but these parts of it, which are in order.
    pub fn keep_only(&mut self, parts: Vec<Range<usize>>) {
        cut_to(&parts, &mut self.held);
        self.held.shrink_to_fit();
        self.kept = Some(parts);
    }

    pub fn let_go(&mut self, fetch: Fetch) {
        (self.held, self.fetch) = (Vec::new(), Some(fetch));
    }

    /// `None` if the file is no longer what it was.
    pub fn bytes(&self) -> Option<Cow<'_, [u8]>> {
        let Some(fetch) = &self.fetch else {
            return Some(self.held().into());
        };
        let Some(mut bytes) = fetch().filter(|bytes| xxh3_128(bytes) == self.id) else {
            self.has_changed.store(true, Relaxed);
            return None;
        };
        if let Some(parts) = &self.kept {
            cut_to(parts, &mut bytes);
        }
        Some(bytes.into())
    }

    /// Whether [`Self::bytes`] has ever failed.
    pub fn has_changed(&self) -> bool {
        self.has_changed.load(Relaxed)
    }
}

fn cut_to(parts: &[Range<usize>], bytes: &mut Vec<u8>) {
    let mut length = 0;
    for part in parts {
        if part.start != length {
            bytes.copy_within(part.clone(), length);
        }
        length += part.len();
    }
    bytes.truncate(length);
}
