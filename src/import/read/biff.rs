//! The records of which an XLS workbook is made.

use encoding_rs::Encoding;

use super::Error;

/// The record that holds what did not fit into the one before it.
const CONTINUE: u16 = 0x3c;

pub fn cut_short() -> Error {
    Error::damaged("it stops in the middle")
}

/// Reads a stream one record at a time, and the present record one value at a time.
pub struct Records<'a> {
    stream: &'a [u8],
    /// Where the next record starts.
    next: usize,
    body: &'a [u8],
    /// Before Excel 97, text is in a code page instead of Unicode.
    pub code_page: Option<&'static Encoding>,
}

impl<'a> Records<'a> {
    pub fn new(stream: &'a [u8]) -> Self {
        Self {
            stream,
            next: 0,
            body: &[],
            code_page: None,
        }
    }

    /// Moves to the next record, and gives its type and where it starts.
    pub fn advance(&mut self) -> Option<(u16, usize)> {
        let start = self.next;
        let (&[a, b, c, d], rest) = self.stream.get(start..)?.split_first_chunk()?;
        self.body = rest.get(..u16::from_le_bytes([c, d]).into())?;
        self.next += 4 + self.body.len();
        Some((u16::from_le_bytes([a, b]), start))
    }

    /// How many bytes of the present record are unread.
    pub fn left(&self) -> usize {
        self.body.len()
    }

    /// Whether anything is unread, here or in a record that continues this one.
    pub fn has_more(&self) -> bool {
        let next = self.stream.get(self.next..).unwrap_or_default();
        !self.body.is_empty() || next.starts_with(&CONTINUE.to_le_bytes())
    }

    fn carry_on(&mut self) -> Result<(), Error> {
        self.advance()
            .filter(|&(kind, _)| kind == CONTINUE)
            .map(drop)
            .ok_or_else(cut_short)
    }

    pub fn u8(&mut self) -> Result<u8, Error> {
        while self.body.is_empty() {
            self.carry_on()?;
        }
        self.body.split_off_first().copied().ok_or_else(cut_short)
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            *byte = self.u8()?;
        }
        Ok(bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Error> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A text whose length stands in two bytes before it.
    pub fn long_text(&mut self) -> Result<String, Error> {
        let length = self.u16()?;
        self.text(length.into())
    }

    /// A text whose length stands in one byte before it.
    pub fn short_text(&mut self) -> Result<String, Error> {
        let length = self.u8()?;
        self.text(length.into())
    }

    fn text(&mut self, length: usize) -> Result<String, Error> {
        if let Some(encoding) = self.code_page {
            let bytes: Vec<u8> = (0..length).map(|_| self.u8()).collect::<Result<_, _>>()?;
            return Ok(encoding.decode_without_bom_handling(&bytes).0.into_owned());
        }
        if length == 0 && !self.has_more() {
            return Ok(String::new());
        }
        let mut flags = self.u8()?;
        let runs = if flags & 8 == 0 { 0 } else { self.u16()? };
        let aids = if flags & 4 == 0 { 0 } else { self.u32()? };
        let mut units = Vec::new();
        while units.len() < length {
            // Each further record says anew whether its letters take one byte or two.
            if self.body.is_empty() {
                flags = self.u8()?;
            }
            units.push(if flags & 1 == 0 {
                self.u8()?.into()
            } else {
                self.u16()?
            });
        }
        for _ in 0..u64::from(runs) * 4 + u64::from(aids) {
            self.u8()?;
        }
        Ok(String::from_utf16_lossy(&units))
    }
}
