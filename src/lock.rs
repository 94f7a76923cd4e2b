//! Locking a mutex without a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Also locks a mutex whose last holder has panicked. None of ours is ever left half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
