//! Web fonts and variable fonts. The files are made here, from the built-in font.

use std::io::Write;

use flate2::write::ZlibEncoder;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::raw::tables::glyf::Glyph;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::layouts::{CARD, RED, extent};
use crate::project::Project;

type Tables = Vec<([u8; 4], Vec<u8>)>;

fn words(numbers: &[i32]) -> Vec<u8> {
    Vec::from_iter(numbers.iter().flat_map(|&it| (it as u16).to_be_bytes()))
}

fn longs(numbers: &[usize]) -> Vec<u8> {
    Vec::from_iter(numbers.iter().flat_map(|&it| (it as u32).to_be_bytes()))
}

/// Noto Sans with weights from 200, its default, to 900. Only `l` changes: its stem and its
/// advance grow by a thousandth of an em for each unit of weight.
fn variable_tables() -> Tables {
    let font = FontRef::new(notosans::REGULAR_TTF).unwrap();
    let id = font.charmap().map('l').unwrap();
    let glyph = font.loca(None).unwrap().get_glyf(id, &font.glyf().unwrap());
    let Ok(Some(Glyph::Simple(glyph))) = glyph else {
        panic!("`l` is one contour")
    };
    let growth = i32::from(font.head().unwrap().units_per_em()) * 7 / 10;
    let is_right = glyph.points().map(|point| point.x > glyph.x_min());
    // After the contour come four points that stand for the glyph's sides.
    let is_right = is_right.chain([false, true, false, false]);
    let across = Vec::from_iter(is_right.map(|is| i32::from(is) * growth));
    let last = across.len() as u8 - 1;
    let mut deltas = [vec![0, 0x40 | last], words(&across), vec![0x80 | last]].concat();
    deltas.resize(deltas.len().next_multiple_of(2), 0);
    let variation = [words(&[1, 10, deltas.len() as i32, 0xa000, 0x4000]), deltas].concat();
    let count = usize::from(font.maxp().unwrap().num_glyphs());
    let ends = (0..=count).map(|at| usize::from(at > id.to_u32() as usize) * variation.len());
    let start = 20 + 4 * (count + 1);
    let gvar = [
        words(&[1, 0, 1, 0]),
        longs(&[start]),
        words(&[count as i32, 1]),
        longs(&[start]),
        longs(&Vec::from_iter(ends)),
        variation.clone(),
    ];
    let axis = words(&[200, 0, 200, 0, 900, 0, 0, 256]);
    let fvar = [words(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".to_vec(), axis];
    let kept = [
        b"cmap", b"glyf", b"head", b"hhea", b"hmtx", b"loca", b"maxp", b"name",
    ];
    let table = |tag: &[u8; 4]| font.table_data(skrifa::Tag::new(tag)).unwrap();
    let mut tables = Vec::from_iter(kept.map(|tag| (*tag, table(tag).as_bytes().to_vec())));
    tables.extend([(*b"fvar", fvar.concat()), (*b"gvar", gvar.concat())]);
    tables.sort();
    tables
}

fn padded(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

pub fn variable_ttf() -> Vec<u8> {
    let tables = variable_tables();
    let (mut file, mut body) = (words(&[1, 0, tables.len() as i32, 128, 3, 32]), Vec::new());
    for (tag, table) in &tables {
        file.extend(tag);
        file.extend(longs(&[
            0,
            12 + 16 * tables.len() + body.len(),
            table.len(),
        ]));
        body.extend(padded(table.clone()));
    }
    [file, body].concat()
}

/// The start of a web font's header, which is `header` bytes long in all.
fn web_header(signature: &[u8; 4], header: usize, rest: usize, tables: usize) -> Vec<u8> {
    let sizes = longs(&[0x10000, header + rest, tables << 16, variable_ttf().len()]);
    [&signature[..], &sizes].concat()
}

fn woff() -> Vec<u8> {
    let tables = variable_tables();
    let (mut directory, mut body) = (Vec::new(), Vec::new());
    for (tag, table) in &tables {
        let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        zlib.write_all(table).unwrap();
        let packed = Some(zlib.finish().unwrap()).filter(|it| it.len() < table.len());
        let packed = packed.unwrap_or(table.clone());
        let offset = 44 + 20 * tables.len() + body.len();
        directory.extend(tag);
        directory.extend(longs(&[offset, packed.len(), table.len(), 0]));
        body.extend(padded(packed));
    }
    let header = web_header(b"wOFF", 44, directory.len() + body.len(), tables.len());
    [header, vec![0; 24], directory, body].concat()
}

fn woff2() -> Vec<u8> {
    let tables = variable_tables();
    let (mut directory, mut body) = (Vec::new(), Vec::<u8>::new());
    for (tag, table) in &tables {
        // The tag follows, and the table is stored as it is.
        directory.push(if tag == b"glyf" || tag == b"loca" {
            0xff
        } else {
            0x3f
        });
        directory.extend(tag);
        let digits = (0..=table.len().ilog(128)).rev();
        directory
            .extend(digits.map(|at| (table.len() >> (7 * at)) as u8 & 127 | u8::from(at > 0) << 7));
        body.extend(table);
    }
    // Brotli's blocks of bytes that are not compressed. The first bit of all is the window's size.
    let mut brotli = Vec::new();
    for block in body.chunks(1 << 16) {
        let head = ((block.len() as u32 - 1) << 3 | 1 << 19) << u32::from(brotli.is_empty());
        brotli.extend(&head.to_le_bytes()[..3]);
        brotli.extend(block);
    }
    brotli.push(3);
    let (size, rest) = (longs(&[brotli.len()]), padded([directory, brotli].concat()));
    let header = web_header(b"wOF2", 48, rest.len(), tables.len());
    [header, size, vec![0; 24], rest].concat()
}

fn project(font: Vec<u8>, keys: &str) -> Project {
    let text =
        format!("text {{ at: 5mm, 5mm  font: \"Mine\"  font-size: 50mm  color: red  {keys} }}");
    let cards = format!("{CARD}font \"Mine\" {{ file: \"mine.font\" }}\nlayout front {{ {text} }}");
    Project::new()
        .file("a.cards", cards)
        .file("mine.font", font)
}

/// How wide the text's ink is, in thousandths of an em.
fn width(font: Vec<u8>, keys: &str) -> f32 {
    let project = project(font, keys);
    project
        .run(&["export", "a.cards", "--to=png", "--dpi=254", "-o", "out"])
        .exits(0);
    let picture = image::load_from_memory(&project.read("out/pebble.png"));
    let [left, _, right, _] = extent(&picture.unwrap().into_rgb8(), RED);
    (right - left) * 20.0
}

#[test]
fn a_variable_font_has_a_real_bold_and_any_weight() {
    let regular = width(variable_ttf(), "value: \"l\"");
    for (keys, more) in [
        ("value: \"l\"  bold: yes", 300.0),
        ("value: \"**l**\"  weight: 250", 300.0),
        ("value: \"l\"  weight: 250", -150.0),
        ("value: \"l\"  weight: Extra Bold", 400.0),
        (
            "value: \"l\"  weight: if attack > 1 then black else light",
            500.0,
        ),
    ] {
        let found = width(variable_ttf(), keys) - regular;
        assert!((found - more).abs() < 5.0, "{keys}: {found}");
    }
}

#[test]
fn a_web_font_prints_as_the_font_inside_it() {
    let keys = "value: \"l\"  bold: yes";
    let wanted = width(variable_ttf(), keys);
    assert_eq!([width(woff(), keys), width(woff2(), keys)], [wanted; 2]);
}

#[test]
fn a_pdf_holds_the_outlines_and_the_advance_of_the_weight() {
    let project = project(woff2(), "value: \"l\"  weight: 900");
    project.run(&["build", "a.cards", "--marks=none"]).exits(0);
    let pdf = lopdf::Document::load_mem(&project.read("out/a.pdf")).unwrap();
    let streams = pdf.objects.values().filter_map(|it| it.as_stream().ok());
    let files = streams.filter(|stream| stream.dict.has(b"Length1"));
    let files = Vec::from_iter(files.map(|it| it.decompressed_content().unwrap()));
    let measure = |file: &[u8], id: GlyphId| {
        let font = FontRef::new(file).unwrap();
        let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
        [
            metrics.bounds(id).unwrap().x_max,
            metrics.advance_width(id).unwrap(),
        ]
    };
    let plain = notosans::REGULAR_TTF;
    let base = measure(
        plain,
        FontRef::new(plain).unwrap().charmap().map('l').unwrap(),
    );
    let is_black = |file: &Vec<u8>| {
        let found = measure(file, GlyphId::new(1));
        (0..2).all(|at| (found[at] - base[at] - 700.0).abs() < 2.0)
    };
    assert!(files.iter().any(is_black));
}

#[test]
fn a_damaged_web_font_is_an_error_at_its_name() {
    for whole in [woff(), woff2()] {
        let mut garbled = whole.clone();
        garbled[50..400].fill(0xf1);
        for file in [
            whole[..whole.len() / 2].to_vec(),
            whole[..30].to_vec(),
            garbled,
        ] {
            let outcome = project(file, "value: name")
                .run(&["check", "a.cards"])
                .exits(1);
            let said = outcome.stdout + &outcome.stderr;
            assert!(
                said.contains("bad-font") && said.contains("a.cards:4"),
                "{said}"
            );
        }
    }
}

#[test]
fn a_weight_that_the_font_lacks_is_an_error() {
    for (font, weight, has) in [
        (variable_ttf(), "thin", "200 to 900"),
        (notosans::REGULAR_TTF.to_vec(), "300", "400 and 700"),
    ] {
        let project = project(font, &format!("value: 1  weight: {weight}"));
        let outcome = project.run(&["check", "a.cards", "--format=json"]).exits(1);
        assert_eq!(outcome.codes(), ["no-effect"]);
        assert!(outcome.stdout.contains(has));
    }
}
