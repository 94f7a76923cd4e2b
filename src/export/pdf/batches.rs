//! Writing is done on one thread, so it goes on while the other threads make what comes next.

use std::io;

/// Makes something of each batch, and writes those things in order. At most two are in memory.
pub fn make_and_write<B: Send, T: Send>(
    batches: impl Iterator<Item = B>,
    make: impl Fn(B) -> io::Result<T> + Sync,
    mut write: impl FnMut(T) -> io::Result<()>,
) -> io::Result<()> {
    let mut made = None;
    for batch in batches {
        let mut next = None;
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = Some(make(batch)));
            made.take().map_or(Ok(()), &mut write)
        })?;
        made = next.transpose()?;
    }
    made.map_or(Ok(()), write)
}
