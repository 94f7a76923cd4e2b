//! The GNU allocator grows a thread's heap a page at a time, with a system call that stalls every
//! other thread. Taking a large block and freeing it grows the heap in one step. The block is never
//! touched, so it takes no memory.

use std::cell::Cell;

/// Cards that a thread works on between two widenings. Their faces take about a megabyte.
const CARDS: u32 = 128;

/// For a new thread. The first block comes from outside the heap, and lets the next come from it.
pub fn prepare() {
    widen(31);
    widen(30);
}

/// For a thread that has parsed, read or drawn a card.
pub fn keep_ahead() {
    thread_local! {
        static DONE: Cell<u32> = const { Cell::new(0) };
    }
    DONE.set((DONE.get() + 1) % CARDS);
    if DONE.get() == 0 {
        widen(2);
    }
}

fn widen(megabytes: usize) {
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(
            megabytes << 20,
        )));
    }
}
