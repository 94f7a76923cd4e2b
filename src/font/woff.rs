//! Unpacks web fonts, WOFF and WOFF2, to the TTF or OTF file inside them.

use std::error::Error;
use std::io::Read;

use brotli_decompressor::Decompressor;
use flate2::read::ZlibDecoder;

use crate::limits;

pub fn is_woff(file: &[u8]) -> bool {
    file.starts_with(b"wOFF") || file.starts_with(b"wOF2")
}

/// `None` if the file is damaged, or would be larger than a font may be.
pub fn unpack(file: &[u8]) -> Option<Vec<u8>> {
    let mut room = limits::ASSET_BYTES;
    let mut read = |packed: &mut dyn Read, size: usize| -> Result<Vec<u8>, Box<dyn Error>> {
        room = room.checked_sub(size as u64).ok_or("too large")?;
        let mut bytes = Vec::new();
        packed.take(size as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    if file.starts_with(b"wOF2") {
        let mut brotli = |packed: &[u8], size| read(&mut Decompressor::new(packed, 4096), size);
        wuff::decompress_woff2_with_custom_brotli(file, &mut brotli).ok()
    } else if has_sound_tables(file) {
        let mut zlib = |packed: &[u8], size| read(&mut ZlibDecoder::new(packed), size);
        wuff::decompress_woff1_with_custom_z(file, &mut zlib).ok()
    } else {
        None
    }
}

/// Whether the tables of a WOFF file together fit in it. Tables that overlap could fill the memory.
fn has_sound_tables(file: &[u8]) -> bool {
    const HEADER: usize = 44;
    let Some(&[high, low]) = file.get(12..14) else {
        return false;
    };
    let (entries, _) = file.get(HEADER..).unwrap_or_default().as_chunks::<20>();
    let entries = entries.iter().take(u16::from_be_bytes([high, low]).into());
    let lengths = entries.map(|it| u64::from(u32::from_be_bytes([it[8], it[9], it[10], it[11]])));
    lengths.sum::<u64>() <= file.len() as u64
}
