//! Flate compression for PDF streams.

use std::io;

use flate2::{Compress, Compression, FlushCompress, Status};

/// Up to this many bytes, which is a typical card, the fastest level takes under half the time of
/// the next and only a fifth more room. Levels above that next one gain little.
const SHORT_STREAM: usize = 4096;

/// Compresses one stream after another. Setting one up costs more than compressing a card.
pub struct Compressor(Compress);

impl Default for Compressor {
    fn default() -> Self {
        Self(Compress::new(Compression::fast(), true))
    }
}

impl Compressor {
    /// The bytes as a zlib stream.
    pub fn compress(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let level = if bytes.len() <= SHORT_STREAM { 1 } else { 2 };
        self.0.reset();
        self.0.set_level(Compression::new(level))?;
        let mut out = Vec::new();
        loop {
            out.reserve(bytes.len() / 2 + 64);
            let rest = &bytes[self.0.total_in() as usize..];
            if self.0.compress_vec(rest, &mut out, FlushCompress::Finish)? == Status::StreamEnd {
                return Ok(out);
            }
        }
    }
}

/// The bytes as a zlib stream.
pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    Compressor::default().compress(bytes)
}
