//! The readers on whole workbooks: sound, huge and damaged.

use std::io::{Cursor, Read, Write};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::*;

/// One workbook, as LibreOffice saves it in each format.
const XLSX: &[u8] = include_bytes!("../../../tests/sheets/toys.xlsx");
const XLS: &[u8] = include_bytes!("../../../tests/sheets/toys.xls");
const ODS: &[u8] = include_bytes!("../../../tests/sheets/toys.ods");

fn sheets(bytes: Vec<u8>) -> Result<Vec<Sheet>, Error> {
    super::sheets(bytes, Path::new("a.csv"))
}

type Parts = Vec<(String, Vec<u8>)>;

fn unzipped(bytes: &[u8]) -> Parts {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |index| {
        let mut content = Vec::new();
        zip.by_index(index)
            .unwrap()
            .read_to_end(&mut content)
            .unwrap();
        (
            zip.name_for_index(index).unwrap().unwrap().into_owned(),
            content,
        )
    };
    (0..ZipArchive::new(Cursor::new(bytes)).unwrap().len())
        .map(part)
        .collect()
}

fn zipped(parts: &Parts) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with_part(workbook: &[u8], part: &str, content: &str) -> Vec<u8> {
    let mut parts = unzipped(workbook);
    parts.iter_mut().find(|(name, _)| name == part).unwrap().1 = content.into();
    zipped(&parts)
}

fn ods_of(rows: &str) -> Vec<u8> {
    with_part(
        ODS,
        "content.xml",
        &format!("<spreadsheet><table name='a'>{rows}</table></spreadsheet>"),
    )
}

fn places(sheet: &Sheet) -> Vec<(u32, u32)> {
    sheet
        .cells()
        .iter()
        .map(|cell| (cell.row, cell.column))
        .collect()
}

#[test]
fn every_format_gives_the_cells_as_they_are_shown() {
    for workbook in [XLSX, XLS, ODS] {
        let sheets = sheets(workbook.to_vec()).unwrap();
        let tabs: Vec<_> = sheets
            .iter()
            .map(|it| (it.name.as_deref().unwrap(), it.hidden))
            .collect();
        assert_eq!(tabs, [("Toys", false), ("Old", true)]);
        let toys = &sheets[0];
        let texts = |row: Row<'_>| {
            row.0
                .iter()
                .map(|cell| toys.text(cell))
                .collect::<Vec<_>>()
                .join("|")
        };
        let rows: Vec<String> = toys.rows(Area::ALL.below(3)).map(texts).collect();
        assert_eq!(
            rows[0],
            "Kite|Top|20%|007|1 Mar 2024|FALSE|1,234.50|Flies.\nFalls."
        );
        assert_eq!(
            rows[1],
            "Ёлочка|Top|75%|012|31 Dec 1999|TRUE|#DIV/0!|Shines & glows."
        );
        assert_eq!(
            rows[2],
            format!("Drum|Low|100%|345|-2.50|{}End.", "Boom, бум. ".repeat(900))
        );
        assert_eq!(rows.len(), 3);
        assert!(toys.cells()[0].wide);
        let content = |place| toys.cell_from(place).unwrap().content;
        assert_eq!(
            [(4, 7), (5, 7)].map(content),
            [Content::Number(1234.5), Content::Error]
        );
    }
}

#[test]
fn a_formula_with_no_stored_value_is_marked() {
    let sheets =
        sheets(include_bytes!("../../../tests/sheets/unsaved-formulas.xlsx").into()).unwrap();
    assert_eq!(
        sheets[0].cell_from((4, 7)).unwrap().content,
        Content::Unsaved
    );
}

#[test]
fn empty_room_costs_nothing() {
    let corners = "<w><row><c><v>1</v></c></row><row><c r='XFD1048576'><v>2</v></c></row></w>";
    let xlsx = sheets(with_part(XLSX, "xl/worksheets/sheet1.xml", corners)).unwrap();
    assert_eq!(places(&xlsx[0]), [(1, 1), (1_048_576, 16_384)]);

    let gap = "<table-cell number-columns-repeated='1000000'/>";
    let rows = format!(
        "<table-row number-rows-repeated='1000000'>{gap}</table-row>\
         <table-row>{gap}<table-cell><p>a</p></table-cell></table-row>"
    );
    assert_eq!(
        places(&sheets(ods_of(&rows)).unwrap()[0]),
        [(1_000_001, 1_000_001)]
    );
}

#[test]
fn what_multiplies_stops_at_a_limit() {
    let repeated = "<table-row number-rows-repeated='1000000'>\
        <table-cell number-columns-repeated='1000000'><p>a</p></table-cell></table-row>";
    assert_eq!(sheets(ods_of(repeated)).err(), Some(Error::TooManyCells));

    let mut bomb = zipped(&vec![("xl/workbook.xml".into(), b"<a/>".to_vec())]);
    let entry = bomb
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(300u32 << 20).to_le_bytes());
    assert_eq!(sheets(bomb).err(), Some(Error::TooManyBytes));
}

#[test]
fn a_file_that_is_cut_short_or_is_something_else_is_refused() {
    for workbook in [XLSX, XLS, ODS] {
        let error = sheets(workbook[..workbook.len() / 2].to_vec()).unwrap_err();
        assert!(matches!(error, Error::Damaged(_)), "{error:?}");
    }
    assert!(matches!(
        sheets(b"<!DOCTYPE html><p>Sign in".into()),
        Err(Error::Foreign(_))
    ));
    assert!(matches!(sheets((0..=255).collect()), Err(Error::NotText)));
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    const SPICE: [&[u8]; 12] = [
        b"\"",
        b"\n",
        b",",
        b";",
        b"\0",
        b"\xff\xff\xff\xff",
        b"4294967295",
        b"-",
        b"<",
        b"1e308",
        b"0",
        "é".as_bytes(),
    ];
    for _ in 0..rng.random_range(1..6) {
        let at = rng.random_range(0..=bytes.len());
        let spice = SPICE[rng.random_range(0..SPICE.len())];
        let end = |length: usize| bytes.len().min(at + length);
        match rng.random_range(0..8) {
            0 => drop(bytes.drain(at..end(rng.random_range(1..20)))),
            1 => drop(bytes.splice(at..at, spice.iter().copied())),
            2..5 => drop(bytes.splice(at..end(spice.len()), spice.iter().copied())),
            _ => drop(bytes.splice(at..end(1), [rng.random()])),
        }
    }
}

/// How many damaged files to try. `FUZZ_ROUNDS` asks for a longer run.
#[allow(clippy::disallowed_methods)]
fn rounds() -> u64 {
    std::env::var("FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap())
}

#[test]
fn damaged_files_are_read_or_refused() {
    let csv = "sep=;\nTitle\n\nName;Qty;Text\r\nCrème;2;\"a;\"\"b\"\"\nc\"\nOwl;1,0;<b>x</b>\n";
    let archives = [unzipped(XLSX), unzipped(ODS)];
    let (mut read, mut refused) = (0, 0);
    for seed in 0..rounds() {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut files = [XLSX, XLS, csv.as_bytes(), &csv.as_bytes()[6..]]
            .map(<[u8]>::to_vec)
            .to_vec();
        files.iter_mut().for_each(|file| mutate(file, rng));
        for mut parts in archives.clone() {
            parts.retain(|(name, _)| !name.contains("theme") && !name.contains("Thumb"));
            let part = rng.random_range(0..parts.len());
            mutate(&mut parts[part].1, rng);
            files.push(zipped(&parts));
        }
        for file in files {
            let Ok(sheets) = sheets(file) else {
                refused += 1;
                continue;
            };
            read += 1;
            for sheet in &sheets {
                assert!(places(sheet).is_sorted(), "seed {seed}");
                assert!(
                    sheet
                        .cells()
                        .iter()
                        .all(|cell| !sheet.text(cell).is_empty()),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(read > 0 && refused > 0);
}

#[test]
fn any_number_format_shows_something() {
    let pieces = "0 # ? . , % / E+ e- ; \"é\" \\ _ * @ [h] [<5] [$€-1] [$-407] yyyy mmmmm d ss AM/PM B2 \
        000000000 99999999999 ????????? General é [ \"";
    let pieces: Vec<&str> = pieces.split(' ').chain([" "]).collect();
    let numbers = [
        0.0,
        -1.5,
        0.999_999_999,
        1e-300,
        45_000.7,
        9e14,
        -9e14,
        2_958_464.9,
        1e300,
    ];
    for seed in 0..rounds() * 10 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let length = rng.random_range(1..9);
        let code: String = (0..length)
            .map(|_| pieces[rng.random_range(0..pieces.len())])
            .collect();
        let mut formats = formats::Formats::default();
        formats.define(164, &code);
        formats.add_style(164);
        for number in numbers {
            assert!(formats.show(0, number).0.len() < 1000, "{code}");
        }
    }
}
