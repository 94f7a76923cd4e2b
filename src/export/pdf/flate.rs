//! Compression, with compressors that each thread keeps: setting one up costs more than packing a card.

use std::cell::RefCell;
use std::io;
use std::sync::Mutex;

use flate2::{Compress, Compression, FlushCompress, Status};

/// How hard to pack.
#[derive(Clone, Copy)]
pub enum Effort {
    /// With fixed codes: a card takes under half the time, and a fifth more room.
    Quick = 1,
    /// Higher levels save under 3% on cards, and take twice as long.
    Usual = 2,
}

/// Usual compressors that are set up, and that no thread has taken yet.
static SPARE: Mutex<Vec<RefCell<Compress>>> = Mutex::new(Vec::new());

thread_local! {
    static QUICK: RefCell<Compress> = Effort::Quick.compressor();
    static USUAL: RefCell<Compress> = (SPARE.lock().ok().and_then(|mut spare| spare.pop()))
        .unwrap_or_else(|| Effort::Usual.compressor());
}

/// Sets up compressors for two threads ahead of time.
pub fn warm_up() {
    let fresh = [(); 2].map(|()| Effort::Usual.compressor());
    if let Ok(mut spare) = SPARE.lock() {
        *spare = fresh.into();
    }
}

impl Effort {
    fn compressor(self) -> RefCell<Compress> {
        RefCell::new(Compress::new(Compression::new(self as u32), true))
    }

    /// The bytes as a zlib stream.
    pub fn pack(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let kept = match self {
            Self::Quick => &QUICK,
            Self::Usual => &USUAL,
        };
        kept.with_borrow_mut(|compressor| {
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
}

pub fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    Effort::Usual.pack(bytes)
}
