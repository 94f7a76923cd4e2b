//! The zip file around an XLSX or ODS workbook, unpacked only as far as the limit.

use std::io::{BufReader, Cursor, Read};

use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::Error;
use super::xml::{self, Visit};
use crate::limits;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Where each part is, by its [`key`].
    parts: FxHashMap<String, usize>,
    /// How many more bytes may be unpacked, for an archive that lies about its sizes.
    left: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| Error::damaged("its table of contents is missing or broken"))?;
        let (mut parts, mut size) = (FxHashMap::default(), 0u64);
        for index in 0..zip.len() {
            size = size.saturating_add(zip.by_index_data(index).map_err(Error::damaged)?.size());
            if let Some(Ok(name)) = zip.name_for_index(index) {
                parts.insert(key(&name), index);
            }
        }
        if size > limits::SHEET_BYTES {
            return Err(Error::TooManyBytes);
        }
        Ok(Self {
            zip,
            parts,
            left: limits::SHEET_BYTES,
        })
    }

    pub fn has(&self, part: &str) -> bool {
        self.parts.contains_key(&key(part))
    }

    pub fn walk(&mut self, part: &str, visit: Visit<'_>) -> Result<(), Error> {
        let missing = || Error::damaged(format!("its part {part} is missing"));
        let index = *self.parts.get(&key(part)).ok_or_else(missing)?;
        let mut metered = self
            .zip
            .by_index(index)
            .map_err(Error::damaged)?
            .take(self.left + 1);
        let walked = xml::walk(BufReader::with_capacity(1 << 16, &mut metered), visit);
        self.left = metered.limit().checked_sub(1).ok_or(Error::TooManyBytes)?;
        walked
    }

    pub fn walk_if_there(&mut self, part: &str, visit: Visit<'_>) -> Result<(), Error> {
        if self.has(part) {
            self.walk(part, visit)
        } else {
            Ok(())
        }
    }
}

fn key(part: &str) -> String {
    part.replace('\\', "/")
        .trim_start_matches('/')
        .to_ascii_lowercase()
}
