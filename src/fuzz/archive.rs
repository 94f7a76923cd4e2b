//! A zip written as text, so that its files can be changed without breaking a checksum.
//!
//! A line such as `-- art/owl.svg` starts each file.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const HEAD: &str = "\n-- ";

pub fn as_text<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let file = |(name, bytes)| [format!("{HEAD}{name}\n").as_bytes(), bytes].concat();
    files.into_iter().flat_map(file).collect()
}

/// The parts of a workbook that hold its cells, with a line for each tag.
pub fn workbook_as_text(bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut text = Vec::new();
    for index in 0..zip.len() {
        let (mut part, mut xml) = (zip.by_index(index).unwrap(), String::new());
        let name = part.name().unwrap().into_owned();
        let is_read = name.starts_with("xl/") && !name.contains("theme")
            || ["_rels/.rels", "content.xml", "META-INF/manifest.xml"].contains(&name.as_str());
        if is_read && part.read_to_string(&mut xml).is_ok() {
            text.extend(as_text([(&*name, xml.replace("><", ">\n<").as_bytes())]));
        }
    }
    text
}

/// The zip that the input stands for, or else the input itself.
pub fn zipped(input: &[u8]) -> Vec<u8> {
    if !input.starts_with(HEAD.as_bytes()) {
        return input.to_vec();
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    for line in input[1..].split_inclusive(|&byte| byte == b'\n') {
        // The writer refuses a name that is taken. That file's lines then go to the one before.
        match line.strip_prefix(&HEAD.as_bytes()[1..]) {
            Some(name) => drop(zip.start_file(String::from_utf8_lossy(name).trim_end(), stored)),
            None => drop(zip.write_all(line)),
        }
    }
    zip.finish().map(Cursor::into_inner).unwrap_or_default()
}
