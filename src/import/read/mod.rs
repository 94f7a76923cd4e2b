//! The bytes of a spreadsheet file to sheets of cells, as a spreadsheet program shows them.
//!
//! The readers are the project's own because cells must stay sparse, keep their number formats and
//! be counted against the limits as they come.

mod archive;
mod area;
mod biff;
mod delimited;
mod error;
mod formats;
mod ods;
mod records;
mod sheet;
#[cfg(test)]
mod tests;
mod xls;
mod xlsx;
mod xml;

use std::path::Path;

use archive::Archive;
pub use area::{Area, place};
pub use delimited::{guarded, split_cells};
pub use error::Error;
use sheet::Budget;
pub use sheet::{Cell, Content, Row, Sheet, is_error};
pub use xlsx::xlsx_parts;

use super::ends_in;
use crate::source::decode_sheet;

/// Reads every sheet. The bytes tell a workbook's format, since a file's ending often lies.
pub fn sheets(bytes: Vec<u8>, path: &Path) -> Result<Vec<Sheet>, Error> {
    let budget = &mut Budget::default();
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return unpack(&mut Archive::open(&bytes)?, budget);
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return xls::read(&bytes, budget);
    }
    if bytes.starts_with(b"%PDF-") {
        return Err(Error::Foreign("a PDF"));
    }
    let decoded = decode_sheet(bytes);
    let start: String = decoded.text.trim_start().chars().take(2000).collect();
    let is_control = |letter: &char| matches!(*letter as u32, 0..=8 | 14..=25 | 28..=31);
    if start.chars().filter(is_control).count() * 25 > start.chars().count() {
        return Err(Error::NotText);
    }
    let opens = |tag: &str| {
        start
            .get(..tag.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(tag))
    };
    if ends_in(path, &[".json", ".yaml", ".yml"]) {
        let mut sheets = records::read(&decoded.text, ends_in(path, &[".json"]), budget)?;
        sheets[0].guessed = decoded.guessed_at.map(|_| (decoded.encoding, (2, 1)));
        Ok(sheets)
    } else if opens("<?xml") && start.contains("<office:document") {
        ods::read(|visit| xml::walk(decoded.text.as_bytes(), visit), budget)
    } else if ["<?xml", "<!doctype", "<html", "<table", "<meta"]
        .into_iter()
        .any(opens)
    {
        Err(Error::Foreign("a web page or an XML file"))
    } else {
        Ok(vec![delimited::read(&decoded, budget)?])
    }
}

fn unpack(archive: &mut Archive<'_>, budget: &mut Budget) -> Result<Vec<Sheet>, Error> {
    if archive.has("content.xml") {
        let mut locked = false;
        archive.walk_if_there("META-INF/manifest.xml", &mut |node| {
            locked |= matches!(node, xml::Node::Open("encryption-data", _));
            Ok(())
        })?;
        if locked {
            return Err(Error::Locked);
        }
        ods::read(|visit| archive.walk("content.xml", visit), budget)
    } else if archive.has("xl/workbook.bin") {
        Err(Error::Foreign("a binary Excel workbook (.xlsb)"))
    } else if archive.has("word/document.xml") {
        Err(Error::Foreign("a Word document"))
    } else if archive.has("Index/Document.iwa") {
        Err(Error::Foreign("an Apple Numbers file"))
    } else {
        xlsx::read(archive, budget)
    }
}
