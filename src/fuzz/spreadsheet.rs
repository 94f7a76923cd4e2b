//! The input is a spreadsheet in any format, or the parts of a workbook as [text](super::archive).

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Random, archive, jobs, pick, samples};
use crate::ide::Workspace;
use crate::import::{CellEdit, Choice, Rewritten, Workbook, rewrite};
use crate::source::{Address, MemoryFiles, Sources, Span};

pub const WORDS: &str = "\" , ; \t | sep=; Name Qty Image Kind Deck Back Hearts Attack Defense Ability Effect Cost (es) \
    #REF! =A1 1,5 1.000 20% <b> %n { } [ ] < > /> &a *a &#0; _xD800_ XFD1048576 A0 [h]:mm 0.0E+0 #/?";

pub fn seeds() -> Vec<Vec<u8>> {
    let folders = "cards templates tests/cases/sheets tests/frozen tests/looks tests/sheets";
    let workbooks = samples::files(folders, "xlsx ods", usize::MAX);
    let workbooks = workbooks.iter().map(|it| archive::workbook_as_text(it));
    let others = [
        samples::files(folders, "csv tsv xls yml", 32_000),
        samples::files("tests/sheets", "json", 1000),
        samples::examples("csv"),
    ];
    workbooks.chain(others.concat()).collect()
}

pub fn run(input: &[u8], random: &mut Random) {
    let path = match input {
        [b'[' | b'{', ..] => "a.json",
        [b'-', ..] => "a.yaml",
        // The bytes tell a workbook's format.
        _ => "a.csv",
    };
    let bytes = archive::zipped(input);
    // Reading the cells and finding the tables takes a small share of the time of a whole job.
    if let Some(book) = open(path, &bytes)
        && random.random_ratio(1, 8)
    {
        fill_a_cell(path, &bytes, &book, random);
    }
    if !random.random_ratio(1, 6) {
        return;
    }
    let (mut job, files) = (jobs::job(path), MemoryFiles::default().with(path, &*bytes));
    if random.random_ratio(1, 5) {
        let game = pick(
            "thingamabobers thingamabobers customizable battlemarch",
            random,
        );
        job.request.game = Some(game.into());
    }
    if random.random_ratio(1, 2) {
        jobs::all(&job, &files, random);
    } else if random.random_ratio(1, 4) {
        let mut workspace = Workspace::default();
        workspace.set_file("main.cards", format!("use \"{path}\"").into());
        workspace.set_file(path, bytes);
        drop(workspace.spreadsheet(path));
    } else {
        jobs::report(&job.read(&files));
    }
}

fn open(path: &str, bytes: &[u8]) -> Option<Workbook> {
    let (address, choice) = (Address::User(path.into()), Choice::default());
    let (sources, found) = (&mut Sources::default(), &mut Vec::new());
    Workbook::open(
        &address,
        bytes.into(),
        &choice,
        Span::default(),
        sources,
        found,
    )
}

/// A file in which `balance` has changed a cell still opens.
fn fill_a_cell(path: &str, bytes: &[u8], book: &Workbook, random: &mut Random) {
    let Some(sheet) = book.sheets.first().filter(|it| !it.cells().is_empty()) else {
        return;
    };
    let edit = CellEdit::Fill {
        row: sheet.cells().choose(random).unwrap().row,
        headers: sheet.cells()[0].row,
        header: "Copies".into(),
        text: "2".into(),
    };
    let edits = [(sheet.name.as_deref(), &edit)];
    if let Some(Rewritten::Same(new) | Rewritten::Converted(new)) =
        rewrite(bytes.into(), path.as_ref(), &edits)
    {
        assert!(open(path, &new).is_some());
    }
}
