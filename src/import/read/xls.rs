//! Excel's workbooks from 1993 to 2003.

use std::io::{Cursor, Read};

use encoding_rs::WINDOWS_1252;
use rustc_hash::FxHashMap;

use super::biff::{Records, cut_short};
use super::formats::{Formats, Shown};
use super::sheet::{Budget, Draft};
use super::{Area, Content, Error, Sheet};
use crate::limits;

const FORMULA: u16 = 0x06;
const END: u16 = 0x0a;
const DATE_MODE: u16 = 0x22;
const PASSWORD: u16 = 0x2f;
const CODE_PAGE: u16 = 0x42;
const TAB: u16 = 0x85;
const SHORT_NUMBERS: u16 = 0xbd;
const RICH_LABEL: u16 = 0xd6;
const STYLE: u16 = 0xe0;
const MERGES: u16 = 0xe5;
const SHARED_TEXTS: u16 = 0xfc;
const SHARED_LABEL: u16 = 0xfd;
const NUMBER: u16 = 0x203;
const LABEL: u16 = 0x204;
const FLAG_OR_ERROR: u16 = 0x205;
const FORMULA_TEXT: u16 = 0x207;
const SHORT_NUMBER: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const BEGIN: u16 = 0x809;

/// The version that [`BEGIN`] gives since Excel 97.
const UNICODE_VERSION: u16 = 0x600;

pub fn read(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Error> {
    let stream = workbook_stream(bytes)?;
    let mut book = Book {
        records: Records::new(&stream),
        formats: Formats::default(),
        texts: Vec::new(),
    };
    let mut tabs = book.read_tabs(budget)?;
    let mut sheets = Vec::new();
    while let Some((kind, start)) = book.records.advance().filter(|_| !tabs.is_empty()) {
        if kind == BEGIN
            && let Some((position, mut draft)) = tabs.remove(&start)
        {
            book.read_sheet(&mut draft, budget)?;
            sheets.push((position, draft.finish(budget)?));
        }
    }
    sheets.sort_by_key(|&(position, _)| position);
    if tabs.is_empty() {
        Ok(sheets.into_iter().map(|(_, sheet)| sheet).collect())
    } else {
        Err(cut_short())
    }
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(Error::damaged)?;
    if file.is_stream("EncryptedPackage") {
        return Err(Error::Locked);
    }
    let name = ["Workbook", "Book"]
        .into_iter()
        .find(|name| file.is_stream(name));
    let name = name.ok_or(Error::Foreign("an Office file with no workbook in it"))?;
    let mut stream = Vec::new();
    let opened = file.open_stream(name).map_err(Error::damaged)?;
    opened
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)
        .map_err(Error::damaged)?;
    Ok(stream)
}

struct Book<'a> {
    records: Records<'a>,
    formats: Formats,
    texts: Vec<String>,
}

impl Book<'_> {
    /// Reads what all sheets share. Gives each worksheet and its position, by where it starts.
    fn read_tabs(
        &mut self,
        budget: &mut Budget,
    ) -> Result<FxHashMap<usize, (usize, Draft)>, Error> {
        let Self {
            records,
            formats,
            texts,
        } = self;
        let mut tabs = FxHashMap::default();
        loop {
            match records.advance().ok_or_else(cut_short)?.0 {
                BEGIN => {
                    records.code_page = (records.u16()? < UNICODE_VERSION).then_some(WINDOWS_1252)
                }
                CODE_PAGE if records.code_page.is_some() => {
                    records.code_page = codepage::to_encoding(records.u16()?).or(records.code_page);
                }
                PASSWORD => return Err(Error::Locked),
                DATE_MODE => formats.counts_from_1904 = records.u16()? == 1,
                FORMAT => {
                    let id = records.u16()?;
                    let code = match records.code_page {
                        Some(_) => records.short_text()?,
                        None => records.long_text()?,
                    };
                    formats.define(id, &code);
                }
                STYLE => formats.add_style((records.u32()? >> 16) as u16),
                TAB => {
                    let (start, [state, kind]) = (records.u32()?, records.bytes()?);
                    let draft = Draft::new(Some(records.short_text()?), state & 3 != 0, budget)?;
                    if kind == 0 {
                        tabs.insert(start as usize, (tabs.len(), draft));
                    }
                }
                SHARED_TEXTS => {
                    records.bytes::<8>()?;
                    while records.has_more() {
                        if texts.len() as u64 == limits::SHEET_CELLS {
                            return Err(Error::TooManyCells);
                        }
                        texts.push(records.long_text()?);
                    }
                }
                END => return Ok(tabs),
                _ => {}
            }
        }
    }

    fn read_sheet(&mut self, draft: &mut Draft, budget: &mut Budget) -> Result<(), Error> {
        // A chart has a beginning and an end of its own.
        let mut charts = 0;
        let mut formula = None;
        loop {
            match self.records.advance().ok_or_else(cut_short)?.0 {
                BEGIN => charts += 1,
                END if charts == 0 => return Ok(()),
                END => charts -= 1,
                _ if charts > 0 => {}
                MERGES => {
                    for _ in 0..self.records.u16()? {
                        let [top, bottom, left, right] = [(); 4].map(|()| self.ordinal());
                        draft.merge(Area::new((top?, left?), (bottom?, right?)), budget)?;
                    }
                }
                FORMULA_TEXT => {
                    if let Some(place) = formula.take() {
                        draft.push(place, &self.records.long_text()?, Content::Text, budget)?;
                    }
                }
                kind @ (SHORT_NUMBER | SHORT_NUMBERS) => {
                    let (row, mut column) = (self.ordinal()?, self.ordinal()?);
                    while self.records.left() >= 6 {
                        let (style, number) =
                            (self.records.u16()?, short_number(self.records.u32()?));
                        let (shown, content) = self.formats.show(style.into(), number);
                        draft.push((row, column), &shown, content, budget)?;
                        column += u32::from(kind == SHORT_NUMBERS);
                    }
                }
                kind @ (FORMULA | NUMBER | LABEL | RICH_LABEL | SHARED_LABEL | FLAG_OR_ERROR) => {
                    let place = (self.ordinal()?, self.ordinal()?);
                    let (shown, content) = self.cell(kind)?;
                    draft.push(place, &shown, content, budget)?;
                    formula = (kind == FORMULA).then_some(place);
                }
                _ => {}
            }
        }
    }

    /// A row or column, which the file counts from 0.
    fn ordinal(&mut self) -> Result<u32, Error> {
        Ok(u32::from(self.records.u16()?) + 1)
    }

    fn cell(&mut self, kind: u16) -> Result<Shown<'static>, Error> {
        let style = self.records.u16()?.into();
        Ok(match kind {
            LABEL | RICH_LABEL => self
                .formats
                .show_text(style, self.records.long_text()?.into()),
            SHARED_LABEL => {
                let text = self.texts.get(self.records.u32()? as usize);
                let text = text.ok_or_else(|| Error::damaged("the text of a cell is missing"))?;
                self.formats.show_text(style, text.clone().into())
            }
            FLAG_OR_ERROR => match self.records.bytes()? {
                [value, 0] => flag(value),
                [code, _] => error(code),
            },
            _ => match self.records.bytes::<8>()? {
                [1, _, value, .., 0xff, 0xff] => flag(value),
                [2, _, code, .., 0xff, 0xff] => error(code),
                // The formula's text follows in a record of its own, unless it is empty.
                [.., 0xff, 0xff] => ("".into(), Content::Text),
                bytes => self.formats.show(style, f64::from_le_bytes(bytes)),
            },
        })
    }
}

/// Thirty bits of a whole number or of a float, and a bit for hundredths.
fn short_number(bits: u32) -> f64 {
    let number = match bits & 2 {
        0 => f64::from_bits(u64::from(bits & !3) << 32),
        _ => f64::from(bits.cast_signed() >> 2),
    };
    if bits & 1 == 0 {
        number
    } else {
        number / 100.0
    }
}

fn flag(value: u8) -> Shown<'static> {
    let shown = if value == 0 { "FALSE" } else { "TRUE" };
    (shown.into(), Content::Flag(value != 0))
}

fn error(code: u8) -> Shown<'static> {
    let shown = match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x17 => "#REF!",
        0x1d => "#NAME?",
        0x24 => "#NUM!",
        0x2a => "#N/A",
        _ => "#VALUE!",
    };
    (shown.into(), Content::Error)
}
