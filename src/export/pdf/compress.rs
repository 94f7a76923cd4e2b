//! Flate compression for PDF streams.

use std::io;

use flate2::{Compress, Compression, FlushCompress, Status};

/// A stream of up to this many bytes gains little from any but the fastest level.
const SHORT_STREAM: usize = 512;

/// Compresses one stream after another. Setting one up costs more than compressing a card.
pub struct Compressor {
    state: Compress,
    /// Always uses the fastest level, at which a card takes under half the time and a fifth more
    /// room. Otherwise the next level is used; higher ones gain little.
    pub hurries: bool,
}

impl Default for Compressor {
    fn default() -> Self {
        Self {
            state: Compress::new(Compression::fast(), true),
            hurries: false,
        }
    }
}

impl Compressor {
    /// The bytes as a zlib stream.
    pub fn compress(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let level = if self.hurries || bytes.len() <= SHORT_STREAM {
            1
        } else {
            2
        };
        self.state.reset();
        self.state.set_level(Compression::new(level))?;
        let mut out = Vec::new();
        loop {
            out.reserve(bytes.len() / 2 + 64);
            let rest = &bytes[self.state.total_in() as usize..];
            if self
                .state
                .compress_vec(rest, &mut out, FlushCompress::Finish)?
                == Status::StreamEnd
            {
                return Ok(out);
            }
        }
    }
}

/// The bytes as a zlib stream.
pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    Compressor::default().compress(bytes)
}
