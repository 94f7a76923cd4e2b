//! The file itself: numbered objects, written as they come, and the cross-reference table.

use std::io::{self, Write};

use lopdf::{Dictionary, Object, Writer, dictionary};

use super::compress::compress;

/// How many objects are compressed together in an object stream.
const OBJECTS_A_STREAM: usize = 200;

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
    Compressed { stream: Number, index: u16 },
}

pub struct File<'a> {
    out: &'a mut dyn Write,
    length: u64,
    entries: Vec<Entry>,
    /// Objects that wait for an object stream.
    waiting: Vec<(Number, Vec<u8>)>,
}

impl<'a> File<'a> {
    /// Starts a file in which the numbers up to `reserved` are taken.
    pub fn start(out: &'a mut dyn Write, reserved: Number) -> io::Result<Self> {
        let mut file = Self {
            out,
            length: 0,
            entries: vec![Entry::Unwritten; reserved as usize + 1],
            waiting: Vec::new(),
        };
        file.put(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")?;
        Ok(file)
    }

    /// A number for an object that is written later.
    pub fn reserve(&mut self) -> Number {
        self.entries.push(Entry::Unwritten);
        self.entries.len() as Number - 1
    }

    /// Writes an object other than a stream.
    pub fn write_object(&mut self, number: Number, object: impl Into<Object>) -> io::Result<()> {
        self.waiting.push((number, serialized(object)?));
        if self.waiting.len() == OBJECTS_A_STREAM {
            self.write_object_stream()?;
        }
        Ok(())
    }

    /// Writes a stream straight from these parts of its data.
    pub fn write_stream(
        &mut self,
        number: Number,
        mut entries: Dictionary,
        data: &[&[u8]],
    ) -> io::Result<()> {
        let length: usize = data.iter().map(|part| part.len()).sum();
        entries.set("Length", length as i64);
        self.entries[number as usize] = Entry::At(self.length);
        self.put(format!("{number} 0 obj\n").as_bytes())?;
        self.put(&serialized(entries)?)?;
        self.put(b"stream\n")?;
        data.iter().try_for_each(|part| self.put(part))?;
        self.put(b"\nendstream\nendobj\n")
    }

    /// Writes a stream whose data is compressed already.
    pub fn write_compressed(
        &mut self,
        number: Number,
        mut entries: Dictionary,
        data: &[u8],
    ) -> io::Result<()> {
        entries.set("Filter", "FlateDecode");
        self.write_stream(number, entries, &[data])
    }

    /// Writes an object under a new number, and returns a reference to it.
    pub fn add(&mut self, object: impl Into<Object>) -> io::Result<Object> {
        let number = self.reserve();
        self.write_object(number, object)?;
        Ok(reference(number))
    }

    /// The same for a stream whose data is compressed already.
    pub fn add_compressed(&mut self, entries: Dictionary, data: &[u8]) -> io::Result<Object> {
        let number = self.reserve();
        self.write_compressed(number, entries, data)?;
        Ok(reference(number))
    }

    /// Writes the cross-reference stream, with these entries of the trailer.
    pub fn finish(mut self, mut trailer: Dictionary) -> io::Result<()> {
        self.write_object_stream()?;
        let (number, start) = (self.reserve(), self.length);
        self.entries[number as usize] = Entry::At(start);
        let mut rows = Vec::with_capacity(self.entries.len() * 8);
        for entry in &self.entries {
            let (kind, place, index) = match *entry {
                Entry::Unwritten => (0, 0, u16::MAX),
                Entry::At(offset) => (1, offset, 0),
                Entry::Compressed { stream, index } => (2, stream.into(), index),
            };
            rows.extend((kind << 56 | place << 16 | u64::from(index)).to_be_bytes());
        }
        trailer.extend(&dictionary! {
            "Type" => "XRef",
            "Size" => number + 1,
            "W" => vec![1.into(), 5.into(), 2.into()],
        });
        self.write_compressed(number, trailer, &compress(&rows)?)?;
        write!(self.out, "startxref\n{start}\n%%EOF\n")
    }

    fn write_object_stream(&mut self) -> io::Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        if waiting.is_empty() {
            return Ok(());
        }
        let stream = self.reserve();
        let (mut head, mut body) = (Vec::new(), Vec::new());
        for (index, (number, bytes)) in (0..).zip(&waiting) {
            self.entries[*number as usize] = Entry::Compressed { stream, index };
            write!(head, "{number} {} ", body.len())?;
            body.extend(bytes);
            body.push(b'\n');
        }
        let entries = dictionary! {
            "Type" => "ObjStm",
            "N" => waiting.len() as i64,
            "First" => head.len() as i64,
        };
        self.write_compressed(stream, entries, &compress(&[head, body].concat())?)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}

/// An object in PDF syntax.
fn serialized(object: impl Into<Object>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(256);
    Writer::write_object(&mut bytes, &object.into())?;
    Ok(bytes)
}
