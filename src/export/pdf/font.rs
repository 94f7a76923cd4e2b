//! Embeds the glyphs that were used of a font, and the text that they stand for.

use std::fmt::Write;
use std::io;

use lopdf::{Dictionary, Object, dictionary};
use skrifa::instance::Size;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::compress::compress;
use super::file::{File, Number};
use super::instance;
use super::text::{Used, UsedGlyph, utf16_hex};
use crate::scene::Font;

/// The most entries in one block of a CMap.
const CMAP_BLOCK: usize = 100;
/// The name of the CMap from codes to the glyphs of a CFF subset.
const SUBSET_CMAP: &str = "Subset-H";

/// A font that is ready to be written. Its streams are compressed.
pub struct Subset {
    name: String,
    /// Its outlines are PostScript's, not TrueType's.
    is_cff: bool,
    program: Vec<u8>,
    program_length: usize,
    /// From codes to the subset's glyphs: a CMap for CFF, else a table.
    glyph_map: Vec<u8>,
    to_unicode: Vec<u8>,
    widths: Vec<Object>,
    descriptor: Dictionary,
}

impl Subset {
    pub fn new(font: &Font, used: &Used) -> io::Result<Self> {
        let damaged = || io::Error::other(format!("the font {} is damaged", font.name));
        let mut used_glyphs: Vec<(u16, &UsedGlyph)> =
            used.iter().map(|(code, letter)| (*code, letter)).collect();
        used_glyphs.sort_unstable_by_key(|(code, _)| *code);
        let codes: Vec<u16> = used_glyphs.iter().map(|(code, _)| *code).collect();
        let glyphs = GlyphRemapper::new_from_glyphs(&codes);
        let glyph = |code: u16| glyphs.get(code).unwrap_or_default();

        let file = match font.is_instance() {
            true => instance::truetype(font, glyphs.remapped_gids()),
            false => subsetter::subset(&font.data, font.index, &glyphs).map_err(|_| damaged())?,
        };
        let cff = FontRef::new(&file)
            .map_err(|_| damaged())?
            .table_data(Tag::new(b"CFF "));
        let program = cff.map_or(&file[..], |table| table.as_bytes());
        let glyph_map = if cff.is_some() {
            cmap(
                SUBSET_CMAP,
                "Identity",
                "cidchar",
                codes.iter().map(|&code| (code, glyph(code).to_string())),
            )
        } else {
            (0..=codes.last().copied().unwrap_or_default())
                .flat_map(|code| glyph(code).to_be_bytes())
                .collect()
        };
        let texts = used_glyphs
            .iter()
            .filter(|(_, letter)| !letter.text.is_empty());
        let texts = texts.map(|(code, letter)| (*code, format!("<{}>", utf16_hex(&letter.text))));
        let cid = |code: u16| if cff.is_some() { glyph(code) } else { code };
        let widths = used_glyphs
            .chunk_by(|a, b| cid(a.0) + 1 == cid(b.0))
            .flat_map(|neighbours| {
                [
                    cid(neighbours[0].0).into(),
                    Object::Array(
                        neighbours
                            .iter()
                            .map(|(_, letter)| letter.width.into())
                            .collect(),
                    ),
                ]
            });

        let tag = xxh3_64(&file)
            .to_le_bytes()
            .map(|byte| char::from(b'A' + byte % 26));
        let name = format!("{}+{}", String::from_iter(&tag[..6]), font.name);
        Ok(Self {
            is_cff: cff.is_some(),
            program: compress(program)?,
            program_length: program.len(),
            glyph_map: compress(&glyph_map)?,
            to_unicode: compress(&cmap("Adobe-Identity-UCS", "UCS", "bfchar", texts))?,
            widths: widths.collect(),
            descriptor: descriptor(font, &name).ok_or_else(damaged)?,
            name,
        })
    }

    pub fn write(mut self, number: Number, file: &mut File<'_>) -> io::Result<()> {
        let text = Object::string_literal;
        let system = dictionary! { "Registry" => text("Adobe"), "Ordering" => text("Identity"), "Supplement" => 0 };
        let mut glyphs = dictionary! {
            "Type" => "Font",
            "BaseFont" => self.name.as_str(),
            "CIDSystemInfo" => system.clone(),
            "W" => self.widths,
        };
        let encoding = if self.is_cff {
            self.descriptor.set(
                "FontFile3",
                file.add_compressed(dictionary! { "Subtype" => "CIDFontType0C" }, &self.program)?,
            );
            glyphs.set("Subtype", "CIDFontType0");
            let entries = dictionary! { "Type" => "CMap", "CMapName" => SUBSET_CMAP, "CIDSystemInfo" => system };
            file.add_compressed(entries, &self.glyph_map)?
        } else {
            let entries = dictionary! { "Length1" => self.program_length as i64 };
            self.descriptor
                .set("FontFile2", file.add_compressed(entries, &self.program)?);
            glyphs.set("Subtype", "CIDFontType2");
            glyphs.set(
                "CIDToGIDMap",
                file.add_compressed(Dictionary::new(), &self.glyph_map)?,
            );
            "Identity-H".into()
        };
        glyphs.set("FontDescriptor", file.add(self.descriptor)?);
        let font = dictionary! {
            "Type" => "Font",
            "Subtype" => "Type0",
            "BaseFont" => self.name,
            "Encoding" => encoding,
            "DescendantFonts" => vec![file.add(glyphs)?],
            "ToUnicode" => file.add_compressed(Dictionary::new(), &self.to_unicode)?,
        };
        file.write_object(number, font)
    }
}

fn descriptor(font: &Font, name: &str) -> Option<Dictionary> {
    const SYMBOLIC: i32 = 4;
    let face = FontRef::from_index(&font.data, font.index).ok()?;
    let metrics = face.metrics(Size::new(1000.0), font.location());
    let whole = |length: f32| Object::from(length.round() as i32);
    let bounds = metrics.bounds?;
    Some(dictionary! {
        "Type" => "FontDescriptor",
        "FontName" => name,
        "Flags" => SYMBOLIC,
        "FontBBox" => [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(whole).to_vec(),
        "ItalicAngle" => whole(metrics.italic_angle),
        // Readers take these two for a line's box. A font's own include room between lines.
        "Ascent" => whole(metrics.ascent.min(800.0)),
        "Descent" => whole(metrics.descent.max(-200.0)),
        "CapHeight" => whole(metrics.cap_height.unwrap_or(700.0)),
        "StemV" => whole(face.attributes().weight.value() / 5.0),
    })
}

/// A CMap from two-byte codes, with blocks of this `kind`.
fn cmap(
    name: &str,
    ordering: &str,
    kind: &str,
    entries: impl Iterator<Item = (u16, String)>,
) -> Vec<u8> {
    let mut text = format!(
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 0 >> def\n\
         /CMapName /{name} def\n/CMapType {} def\n1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n",
        if name == SUBSET_CMAP { 1 } else { 2 },
    );
    for block in entries.collect::<Vec<_>>().chunks(CMAP_BLOCK) {
        let lines: String = block
            .iter()
            .map(|(code, meaning)| format!("<{code:04X}> {meaning}\n"))
            .collect();
        let _ = write!(text, "{} begin{kind}\n{lines}end{kind}\n", block.len());
    }
    (text + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n").into_bytes()
}
