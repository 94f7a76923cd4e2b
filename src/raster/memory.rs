//! Keeps the pictures that all threads decode at one time within the memory limit.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::lock::locked;

/// The most bytes that decoding one picture may take.
pub const ONE_PICTURE: u64 = 860 << 20;
/// The bytes that pictures may take side by side. A larger one is decoded alone.
const SHARED: u64 = 400 << 20;

static IN_USE: Mutex<u64> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

/// Memory that is reserved until this is dropped.
pub struct Reservation(u64);

/// Waits until there is room for `bytes` more.
pub fn reserve(bytes: u64) -> Reservation {
    let in_use = locked(&IN_USE);
    let crowded = |in_use: &mut u64| *in_use > 0 && *in_use + bytes > SHARED;
    *FREED
        .wait_while(in_use, crowded)
        .unwrap_or_else(PoisonError::into_inner) += bytes;
    Reservation(bytes)
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *locked(&IN_USE) -= self.0;
        FREED.notify_all();
    }
}
