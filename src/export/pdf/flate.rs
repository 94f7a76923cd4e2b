//! Compression, with one compressor a thread: setting one up costs more than packing a card.

use std::cell::RefCell;
use std::io;

use flate2::{Compress, Compression, FlushCompress, Status};

/// Higher levels save under 3% on cards, and take twice as long.
const LEVEL: u32 = 2;

thread_local! {
    static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(LEVEL), true));
}

/// The bytes as a zlib stream.
pub fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut packed = Vec::new();
        loop {
            packed.reserve(bytes.len() / 2 + 64);
            let rest = &bytes[compressor.total_in() as usize..];
            if compressor.compress_vec(rest, &mut packed, FlushCompress::Finish)?
                == Status::StreamEnd
            {
                return Ok(packed);
            }
        }
    })
}
