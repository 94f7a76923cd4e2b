//! Compression, with compressors that each thread keeps: setting one up costs more than packing a card.

use std::cell::RefCell;
use std::io;

use flate2::{Compress, Compression, FlushCompress, Status};

/// How hard to pack.
#[derive(Clone, Copy)]
pub enum Effort {
    /// With fixed codes: a card takes under half the time, and a fifth more room.
    Quick = 1,
    /// Higher levels save under 3% on cards, and take twice as long.
    Usual = 2,
}

/// For this many bytes or fewer, codes of their own take most of the time, and save little.
const FEW_BYTES: usize = 512;

thread_local! {
    static KEPT: RefCell<Compress> = Compress::new(Effort::Usual.level(), true).into();
}

impl Effort {
    fn level(self) -> Compression {
        Compression::new(self as u32)
    }

    /// The bytes as a zlib stream.
    pub fn pack(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let effort = if bytes.len() <= FEW_BYTES {
            Self::Quick
        } else {
            self
        };
        KEPT.with_borrow_mut(|compressor| {
            compressor.reset();
            compressor.set_level(effort.level())?;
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

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_stream_does_not_depend_on_those_before_it() {
        let text =
            |count: u32| String::from_iter((0..count).map(|n| format!("{} m ", n * n % 977)));
        let jobs = [0, 40, 900, 30_000].map(text).into_iter();
        let jobs: Vec<_> = jobs
            .flat_map(|text| [(Effort::Quick, text.clone()), (Effort::Usual, text)])
            .collect();
        let pack = |(effort, text): &(Effort, String)| effort.pack(text.as_bytes()).unwrap();
        for job in &jobs {
            let alone = std::thread::scope(|scope| scope.spawn(|| pack(job)).join().unwrap());
            let mut text = String::new();
            let mut unpacker = flate2::read::ZlibDecoder::new(&alone[..]);
            unpacker.read_to_string(&mut text).unwrap();
            assert_eq!(text, job.1);
            for before in &jobs {
                pack(before);
                assert!(pack(job) == alone);
            }
        }
    }
}
