//! Starting, opening, printing and exporting.

use std::path::Path;
use std::sync::Mutex;

use super::{KITCHEN, project};
use crate::game::schema;
use crate::ide::edit::PRINT;
use crate::ide::model::{Bytes, File, Project, Values};
use crate::ide::{MAIN, Workspace, cover, open, starter, starters};
use crate::source::unzip;

fn quiet(_: &str, _: usize, _: usize) {}

fn workspace(project: Project) -> Workspace {
    let mut workspace = Workspace::default();
    for file in project.files {
        workspace.set_file(&file.path, file.bytes.0);
    }
    workspace
}

fn dropped(files: &[(&str, &str)]) -> Result<Project, String> {
    let file = |(path, text): &(&str, &str)| File {
        path: (*path).to_owned(),
        bytes: Bytes(text.as_bytes().to_vec()),
    };
    open(files.iter().map(file).collect()).map_err(|refusal| refusal.to_string())
}

fn paths(project: &Project) -> Vec<&str> {
    project.files.iter().map(|file| &*file.path).collect()
}

#[test]
fn every_starter_has_a_cover_and_opens_without_a_problem() {
    for found in starters() {
        assert_eq!(cover(&found.id, 2).unwrap().len(), 2, "{}", found.id);
        let mut workspace = workspace(starter(&found.id).unwrap());
        assert_eq!(workspace.codes(), [""; 0], "{}", found.id);
        assert!(!workspace.view().cards.is_empty(), "{}", found.id);
    }
    assert!(starter("none").is_err() && cover("sample-none", 1).is_err());
    assert_eq!(paths(&starter("own").unwrap()), ["game.cards", MAIN]);
}

#[test]
fn what_is_dropped_becomes_a_project_with_a_main_file() {
    let sheet = "Name,Text\nEel,Slips away\n";
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>"#;
    let owl = "card \"Owl\" { hearts: 4, attack: 3, defense: 3, art: \"../art/owl.svg\" }";
    for (files, name, wanted) in [
        (
            &[("Kitchen.cards.txt", KITCHEN)][..],
            "Kitchen",
            &[MAIN][..],
        ),
        (&[("Pond.csv", sheet)], "Pond", &["Pond.csv", MAIN]),
        (
            &[
                ("Pond/a.csv", sheet),
                ("Pond/README.txt", "Hi"),
                ("Pond/._a.csv", ""),
            ],
            "Pond",
            &["README.txt", "a.csv", MAIN],
        ),
        (
            &[("v1.2/main.cards", KITCHEN), ("v1.2/old/a.cards", "")],
            "v1.2",
            &[MAIN, "old/a.cards"],
        ),
        (
            &[("a.cards", "use \"b.cards\""), ("b.cards", KITCHEN)],
            "a",
            &["b.cards", MAIN],
        ),
        (
            &[("g/cards/a.cards", owl), ("g/art/owl.svg", svg)],
            "g",
            &[MAIN, "shared/owl.svg"],
        ),
    ] {
        let project = dropped(files).unwrap();
        assert_eq!((&*project.name, &paths(&project)[..]), (name, wanted));
        let mut workspace = workspace(project);
        assert!(!workspace.sheets().pages.is_empty(), "{name}");
    }
    assert_eq!(
        dropped(&[("Pond.csv", sheet)]).unwrap().spreadsheets,
        ["Pond.csv"]
    );
    assert!(dropped(&[("a.cards", "card \"Half {")]).is_ok());
}

#[test]
fn what_is_no_project_is_refused_in_plain_words() {
    for (files, words) in [
        (&[("photo.png", "")][..], "is not a project"),
        (&[("a.zip", "PK")], "is damaged"),
        (&[("a.xlsx", "PK\x03\x04 and no more")], "a.xlsx"),
        (&[("a.cards", "\0\0\0")], "not a text file"),
        (
            &[("g/a.cards", KITCHEN), ("g/b.cards", KITCHEN)],
            "several sets",
        ),
        (&[], "no card file"),
    ] {
        let refusal = dropped(files).unwrap_err();
        assert!(
            refusal.contains(words) && !refusal.contains("--"),
            "{refusal}"
        );
    }
}

#[test]
fn a_packed_project_opens_as_it_was() {
    let before = starter("sample-towpath").unwrap();
    let zip = workspace(before.clone()).pack("Tow/path").unwrap();
    assert_eq!(zip.path, "Tow-path.zip");
    assert_eq!(open(vec![zip]).unwrap().files, before.files);
}

#[test]
fn every_option_is_kept_in_the_print_block_and_prints_as_its_flag_does() {
    #[rustfmt::skip]
    let options = [
        ("deck", "Breakfast", "Breakfast"), ("card", "Egg", "Egg"), ("copies", "2", "2"),
        ("paper", "200x300mm", "200x300mm"), ("force", "yes", "yes"), ("skip-broken", "yes", "yes"),
        ("blank", "1", "1"), ("rules", "yes", "yes"), ("backs", "duplex-short", "duplex-short"),
        ("back-offset", "1.5mm, -2mm", "1.5mm,-2mm"), ("gap", "2", "2mm"), ("bleed", "1", "1mm"),
        ("margin", "7.5", "7.5mm"), ("marks", "corners", "corners"), ("card-size", "tarot", "tarot"),
        ("scale", "100%, 101%", "100%,101%"), ("low-ink", "yes", "yes"), ("dpi", "300", "300"),
        ("changed", "no", "no"), ("language", "es", "es"), ("box", "yes", "yes"),
        ("thickness", "sleeved", "sleeved"), ("art-fit", "contain", "contain"),
    ];
    assert_eq!(options.len(), schema::PRINT.keys().count());
    let files = crate::MemoryFiles::default().with(MAIN, KITCHEN);
    let (mut workspace, mut flagged) = (project(KITCHEN), crate::Project::new(&files, MAIN));
    for (key, value, flag) in options {
        workspace.put(PRINT, key, value);
        flagged = flagged.option(key, flag).unwrap();
    }
    let shown = options.map(|(key, value, _)| (key.to_owned(), value.to_owned()));
    assert_eq!(workspace.sheets().form.values, Values::from(shown));
    assert!(workspace.pdf("a", &quiet).unwrap().pdf.bytes.0 == flagged.pdf().unwrap());
}

#[test]
fn sheets_say_what_stops_them_and_what_would_help() {
    let mut workspace = project(KITCHEN);
    let sheets = workspace.sheets();
    assert_eq!((sheets.pages.len(), sheets.cards), (1, 6));
    assert!(
        workspace
            .face(&sheets.pages[0].face)
            .unwrap()
            .contains("<svg")
    );

    let egg = workspace.card("Egg").id;
    workspace.put(&egg, "hearts", "40");
    let sheets = workspace.sheets();
    assert!(sheets.pages.is_empty() && !sheets.errors.is_empty());
    assert!(sheets.forcible && sheets.skippable);
    assert!(
        workspace
            .pdf("a", &quiet)
            .unwrap_err()
            .to_string()
            .contains("Egg")
    );
    workspace.put(PRINT, "skip-broken", "yes");
    assert_eq!(workspace.sheets().cards, 3);
    assert!(project("").sheets().errors.is_empty());
}

#[test]
fn a_kept_record_lets_only_the_changed_cards_print() {
    let (mut workspace, heard) = (project(KITCHEN), Mutex::new(Vec::new()));
    let listener = |doing: &str, _, _| heard.lock().unwrap().push(doing.to_owned());
    let printed = workspace.pdf("Kitchen", &listener).unwrap();
    assert_eq!(printed.pdf.path, "Kitchen.pdf");
    assert!(heard.lock().unwrap().contains(&"Drawing".to_owned()));
    let record = printed.record.unwrap();
    workspace.set_file(&record.path, record.bytes.0);
    workspace.put(PRINT, "changed", "yes");
    assert!(workspace.sheets().pages.is_empty() && workspace.pdf("Kitchen", &quiet).is_err());

    let egg = workspace.card("Egg").id;
    workspace.put(&egg, "hearts", "2");
    assert_eq!(workspace.sheets().cards, 3);
    assert_eq!(
        workspace.pdf("Kitchen", &quiet).unwrap().pdf.path,
        "Kitchen-changed.pdf"
    );
    assert!(
        workspace
            .calibration()
            .unwrap()
            .bytes
            .0
            .starts_with(b"%PDF")
    );
}

#[test]
fn each_export_gives_a_file_or_a_zip() {
    let mut workspace = project(KITCHEN);
    let given = [
        ("dpi", "20"),
        ("bleed", "2"),
        ("base-url", r"C:\My cards"),
        ("card", "Egg"),
    ];
    let values = Values::from(given.map(|(key, value)| (key.into(), value.into())));
    let mut export = |id: &str, values| workspace.export("K", id, values, &quiet);
    let ids = ["png", "svg", "csv", "mpc"];
    assert_eq!(
        ids.map(|id| export(id, &values).unwrap().path),
        ["egg.png", "egg.svg", "K.csv", "K-mpc.zip"]
    );
    let table = unzip(&export("tts", &values).unwrap().bytes.0).unwrap();
    assert!(
        String::from_utf8_lossy(&table[Path::new("K.json")]).contains("file:///C:/My cards/k-1-")
    );
    let (none, wrong) = (Values::new(), Values::from([("dpi".into(), "lots".into())]));
    assert!(export("tts", &none).is_err());
    assert!(
        export("png", &wrong)
            .unwrap_err()
            .to_string()
            .contains("Dots per inch")
    );
    assert_eq!(workspace.exports().len(), 8);
}
