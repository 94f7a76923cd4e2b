//! The file itself: numbered objects, written as they come, and the index that finds them.

use std::io::{self, ErrorKind, IoSlice, Write};

use lopdf::{Dictionary, Object, Writer, dictionary};

use super::flate;

/// How many small objects are compressed together.
const PACKED_TOGETHER: usize = 200;

/// An object's number.
pub type Number = u32;

pub fn reference(number: Number) -> Object {
    Object::Reference((number, 0))
}

/// Where an object is.
#[derive(Clone, Copy)]
enum Entry {
    Unwritten,
    At(u64),
    Packed { stream: Number, index: u16 },
}

pub struct File<'a> {
    out: &'a mut dyn Write,
    length: u64,
    entries: Vec<Entry>,
    /// Small objects that wait for an object stream.
    waiting: Vec<(Number, Vec<u8>)>,
}

impl<'a> File<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut file = Self {
            out,
            length: 0,
            entries: vec![Entry::Unwritten],
            waiting: Vec::new(),
        };
        file.put([&b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"[..]])?;
        Ok(file)
    }

    /// A number for an object that is written later.
    pub fn reserve(&mut self) -> Number {
        self.entries.push(Entry::Unwritten);
        self.entries.len() as Number - 1
    }

    /// Writes an object whose spelling is in these pieces.
    pub fn write(&mut self, number: Number, pieces: &[&[u8]]) -> io::Result<()> {
        self.entries[number as usize] = Entry::At(self.length);
        let mut digits = itoa::Buffer::new();
        let head = [digits.format(number).as_bytes(), b" 0 obj\n"];
        let pieces = head.into_iter().chain(pieces.iter().copied());
        self.put(pieces.chain([&b"\nendobj\n"[..]]))
    }

    pub fn write_object(&mut self, number: Number, object: impl Into<Object>) -> io::Result<()> {
        self.write(number, &[&spelled(object)?])
    }

    /// Writes a stream straight from these pieces of its data.
    pub fn write_stream(
        &mut self,
        number: Number,
        mut entries: Dictionary,
        data: &[&[u8]],
    ) -> io::Result<()> {
        entries.set(
            "Length",
            data.iter().map(|piece| piece.len() as i64).sum::<i64>(),
        );
        let head = [&spelled(entries)?[..], b"stream\n"].concat();
        self.write(number, &[&[&head[..]], data, &[b"\nendstream"]].concat())
    }

    pub fn add(&mut self, object: impl Into<Object>) -> io::Result<Object> {
        let number = self.reserve();
        self.write_object(number, object)?;
        Ok(reference(number))
    }

    /// Adds a stream whose data is packed already.
    pub fn add_packed(&mut self, mut entries: Dictionary, data: &[u8]) -> io::Result<Object> {
        let number = self.reserve();
        entries.set("Filter", "FlateDecode");
        self.write_stream(number, entries, &[data])?;
        Ok(reference(number))
    }

    /// Adds a small object of which there may be many alike.
    pub fn add_small(&mut self, spelling: Vec<u8>) -> io::Result<Number> {
        let number = self.reserve();
        self.waiting.push((number, spelling));
        if self.waiting.len() == PACKED_TOGETHER {
            self.pack_waiting()?;
        }
        Ok(number)
    }

    /// Writes the index, with these entries of the trailer.
    pub fn finish(mut self, mut trailer: Dictionary) -> io::Result<()> {
        self.pack_waiting()?;
        let (number, start) = (self.reserve(), self.length);
        self.entries[number as usize] = Entry::At(start);
        let mut rows = Vec::with_capacity(self.entries.len() * 8);
        for entry in &self.entries {
            let (kind, place, index) = match *entry {
                Entry::Unwritten => (0, 0, u16::MAX),
                Entry::At(offset) => (1, offset, 0),
                Entry::Packed { stream, index } => (2, stream.into(), index),
            };
            rows.extend((kind << 56 | place << 16 | u64::from(index)).to_be_bytes());
        }
        trailer.extend(&dictionary! {
            "Type" => "XRef",
            "Size" => number + 1,
            "W" => vec![1.into(), 5.into(), 2.into()],
            "Filter" => "FlateDecode",
        });
        self.write_stream(number, trailer, &[&flate::pack(&rows)?])?;
        write!(self.out, "startxref\n{start}\n%%EOF\n")
    }

    fn pack_waiting(&mut self) -> io::Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        if waiting.is_empty() {
            return Ok(());
        }
        let stream = self.reserve();
        let (mut head, mut body) = (Vec::new(), Vec::new());
        for (index, (number, spelling)) in (0..).zip(&waiting) {
            self.entries[*number as usize] = Entry::Packed { stream, index };
            write!(head, "{number} {} ", body.len())?;
            body.extend(spelling);
            body.push(b'\n');
        }
        let entries = dictionary! {
            "Type" => "ObjStm",
            "N" => waiting.len() as i64,
            "First" => head.len() as i64,
            "Filter" => "FlateDecode",
        };
        self.write_stream(stream, entries, &[&flate::pack(&[head, body].concat())?])
    }

    /// All in one call, so that a picture in many pieces is not copied into a buffer first.
    fn put<'p>(&mut self, pieces: impl IntoIterator<Item = &'p [u8]>) -> io::Result<()> {
        let filled = pieces.into_iter().filter(|piece| !piece.is_empty());
        let mut slices: Vec<_> = filled.map(IoSlice::new).collect();
        let mut rest = &mut slices[..];
        while !rest.is_empty() {
            match self.out.write_vectored(rest) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(written) => {
                    self.length += written as u64;
                    IoSlice::advance_slices(&mut rest, written);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// An object as the file spells it.
pub fn spelled(object: impl Into<Object>) -> io::Result<Vec<u8>> {
    let mut spelling = Vec::with_capacity(256);
    Writer::write_object(&mut spelling, &object.into())?;
    Ok(spelling)
}
