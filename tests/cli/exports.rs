//! What `export` writes for screens and print shops.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::project::{Project, picture};

const TINY: &str = "define game tiny { kind card { } }\nlayout front { rect { fill: gold } }\n";

fn named(names: &[&str]) -> Project {
    let cards: String = names
        .iter()
        .map(|name| format!("card \"{name}\" {{ }}\n"))
        .collect();
    Project::new().file("a.cards", TINY.to_owned() + &cards)
}

/// The paths of the files that it writes into `to`.
#[track_caller]
fn export(project: &Project, flags: &str) -> Vec<String> {
    let words = ["export", "a.cards", "-o", "to", "--format=json"].into_iter();
    let report = project
        .run(&words.chain(flags.split(' ')).collect::<Vec<_>>())
        .exits(0)
        .json();
    let outputs = report["outputs"].as_array().unwrap().iter();
    outputs
        .map(|output| output["path"].as_str().unwrap().to_owned())
        .collect()
}

fn size(project: &Project, path: &str) -> (u32, u32) {
    image::image_dimensions(project.path(path)).unwrap()
}

#[test]
fn pictures_have_the_sizes_that_shops_ask_for() {
    let project = named(&["A"]);
    for (flags, pixels) in [
        ("--to png", (744, 1039)),
        ("--to png --dpi 127", (315, 440)),
        ("--to png --preset gamecrafter", (825, 1125)),
        ("--to png --preset mpc", (822, 1122)),
        ("--to png --preset mpc --card-size 88x63mm", (822, 1122)),
        ("--to png --preset mpc --card-size bridge", (747, 1122)),
        ("--to png --preset mpc --card-size mini", (597, 822)),
        ("--to png --preset mpc --card-size tarot", (897, 1497)),
        (
            "--to png --preset gamecrafter --card-size tarot",
            (900, 1500),
        ),
        (
            "--to png --preset gamecrafter --card-size square",
            (900, 900),
        ),
    ] {
        let path = &export(&project, flags)[0];
        assert_eq!(size(&project, path), pixels, "{flags}");
        let picture = image::open(project.path(path)).unwrap().into_rgb8();
        assert_eq!(picture.get_pixel(1, 1).0, [255, 215, 0], "{flags}");
    }
    let odd = [
        "export",
        "a.cards",
        "--to=png",
        "--preset=mpc",
        "--card-size=60x100mm",
        "--format=json",
    ];
    assert_eq!(project.run(&odd).exits(1).codes(), ["no-fit"]);
}

#[test]
fn every_card_gets_a_file_of_its_own_inside_the_folder() {
    let names = [
        "../../up", "/etc/x", "C:\\x", "CON", "a b", "a-b", "A  B 2", "...", "<&>", "Ёж",
    ];
    let project = named(&names);
    let paths = export(&project, "--to svg");
    let files: BTreeSet<_> = fs::read_dir(project.path("to"))
        .unwrap()
        .flatten()
        .map(|file| file.file_name().to_ascii_lowercase())
        .collect();
    assert_eq!(files.len(), names.len());
    assert!(!files.contains(std::ffi::OsStr::new("con.svg")));
    for path in paths {
        roxmltree::Document::parse(&String::from_utf8(project.read(&path)).unwrap()).unwrap();
    }
}

#[test]
fn a_tabletop_deck_numbers_each_copy_by_sheet_and_place() {
    let names: Vec<String> = (0..72).map(|n| format!("Card {n}")).collect();
    let project = named(&names.iter().map(String::as_str).collect::<Vec<_>>());
    export(
        &project,
        "--to tts --copies 2 --dpi 40 --base-url https://example.com/cards",
    );
    let saved: Value = serde_json::from_slice(&project.read("to/a.json")).unwrap();
    let deck = &saved["ObjectStates"][0];
    let ids = deck["DeckIDs"].as_array().unwrap();
    assert_eq!(ids.len(), 144);
    assert_eq!(
        [&ids[0], &ids[1], &ids[139], &ids[143]],
        [100, 100, 169, 201]
    );
    for sheet in deck["CustomDeck"].as_object().unwrap().values() {
        assert!(
            sheet["NumWidth"].as_u64().unwrap() <= 10 && sheet["NumHeight"].as_u64().unwrap() <= 7
        );
        assert_eq!(sheet["BackIsHidden"], true);
        for key in ["FaceURL", "BackURL"] {
            let file = sheet[key]
                .as_str()
                .unwrap()
                .replace("https://example.com/cards", "to");
            let (width, height) = size(&project, &file);
            assert!(
                width >= 99 && height >= 138,
                "{file} is smaller than one card"
            );
        }
    }
}

#[test]
fn a_spreadsheet_keeps_apart_two_pictures_of_one_name() {
    let card = |name| {
        format!("card \"{name}\" {{ hearts: 4, attack: 3, defense: 3, art: \"{name}/x.png\" }}\n")
    };
    let project = Project::new()
        .file("a.cards", card("red") + &card("blue"))
        .file("art/red/x.png", picture(700, 1))
        .file("art/blue/x.png", picture(700, 2));
    project.run(&["export", "a.cards", "--to=csv"]).exits(0);
    let sheet = String::from_utf8(project.read("out/a.csv")).unwrap();
    for (row, name) in sheet.lines().skip(1).zip(["red", "blue"]) {
        assert!(row.contains(&format!("../art/{name}/x.png")), "{row}");
    }
}

#[test]
fn a_drawing_holds_an_icon_sharp_enough_for_each_of_its_sizes() {
    let cards = "icon \"i\" { file: \"i.png\" }\ncard \"A\" { hearts: 4, attack: 3, defense: 3 }\n\
                 layout front {\n icon { value: \"i\"  size: 3mm, 3mm }\n icon { value: \"i\"  size: 50mm, 50mm }\n}";
    let project = Project::new()
        .file("a.cards", cards)
        .file("i.png", picture(1000, 1));
    project
        .run(&["export", "a.cards", "--to=svg", "-o", "to"])
        .exits(0);
    let drawing = String::from_utf8(project.read("to/a.svg")).unwrap();
    assert_eq!(drawing.matches("data:image/").count(), 2);
}

#[test]
fn a_tabletop_sheet_gets_a_new_name_only_when_it_changes() {
    let urls = |hearts: u32| {
        let card = format!("card \"Pebble\" {{ hearts: {hearts}, attack: 3, defense: 3 }}");
        let project = Project::new().file("a.cards", card);
        let export = [
            "export",
            "a.cards",
            "--to=tts",
            "--dpi=40",
            "--base-url=https://example.com",
        ];
        project.run(&export).exits(0);
        let saved: Value = serde_json::from_slice(&project.read("out/a/a.json")).unwrap();
        let sheet = &saved["ObjectStates"][0]["CustomDeck"]["1"];
        ["FaceURL", "BackURL"].map(|key| sheet[key].as_str().unwrap().to_owned())
    };
    let ([front, back], [new_front, new_back]) = (urls(4), urls(5));
    assert!(front != new_front && back == new_back);
    assert_eq!(urls(4)[0], front);
}
