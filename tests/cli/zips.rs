//! `pack` writes a zip, and a zip works wherever a file does.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::project::{Project, picture, repository};

fn card(name: &str, more: &str) -> String {
    format!("card \"{name}\" {{ hearts: 4, attack: 3, defense: 3\n{more} }}\n")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names(zip: &[u8]) -> Vec<String> {
    let zip = ZipArchive::new(Cursor::new(zip)).unwrap();
    zip.file_names()
        .map(|name| name.unwrap().into_owned())
        .collect()
}

fn main_text(zip: &[u8]) -> String {
    let (mut zip, mut text) = (ZipArchive::new(Cursor::new(zip)).unwrap(), String::new());
    zip.by_name("main.cards")
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

/// Packs a file, and asserts that the zip alone builds the same PDF.
#[track_caller]
fn pack(project: &Project, file: &str, flags: &[&str]) -> Vec<u8> {
    let build = ["--backs=duplex", "--copies=1", "-o", "a.pdf"];
    project
        .run(&[&["build", file], flags, &build].concat())
        .exits(0);
    project
        .run(&[&["pack", file, "-o", "a.zip"], flags].concat())
        .exits(0);
    let friend = Project::new().file("a.zip", project.read("a.zip"));
    friend
        .run(&[&["build", "a.zip"][..], &build].concat())
        .exits(0);
    assert!(friend.read("a.pdf") == project.read("a.pdf"));
    project.read("a.zip")
}

#[test]
fn a_sample_is_packed_with_what_it_uses_and_nothing_else() {
    let sample = repository("cards/towpath.cards");
    let zip = pack(&Project::new(), &sample, &[]);
    assert_eq!(main_text(&zip), std::fs::read_to_string(sample).unwrap());
    let names = names(&zip);
    assert!(names.contains(&"towpath/cards.csv".to_owned()));
    assert!(
        names
            .iter()
            .all(|it| it == "main.cards" || it.starts_with("towpath/"))
    );
}

#[test]
fn files_outside_the_folder_come_along() {
    let project = Project::new();
    let whole = project.path("far/cat.png").display().to_string();
    let main = format!(
        "// Ours\nuse \"../common/more.cards\" // theirs\nuse \"main.cards\"\nuse \"rows.csv\"\n\
         font \"Mine\" {{ file: \"../common/mine.ttf\" }}\n{}{}",
        card("Cat", &format!("art: \"{}\"", whole.replace('\\', "/"))),
        card("Owl", "art: \"../common/art/owl.png\""),
    );
    let project = project
        .file("game/a.cards", main)
        .file("game/main.cards", card("Twig", ""))
        .file(
            "game/rows.csv",
            "Name,Hearts,Attack,Defense,Art\nBee,4,3,3,../far/bee.png\n",
        )
        .file("game/own.png", picture(700, 4))
        .file("common/more.cards", card("Elk", "art: \"../game/own.png\""))
        .file("common/mine.ttf", notosans::REGULAR_TTF)
        .file("common/art/owl.png", picture(700, 1))
        .file("far/cat.png", picture(700, 2))
        .file("far/bee.png", picture(700, 3));
    let zip = pack(&project, "game/a.cards", &[]);
    assert_eq!(names(&zip).len(), 9);
    assert!(main_text(&zip).starts_with("// Ours\nuse \"shared/common/more.cards\" // theirs\n"));
}

#[test]
fn a_spreadsheet_is_packed_with_its_flags() {
    let project = Project::new()
        .file("data/a.csv", "Name,Cost,Secret,Art\nOwl,2,x,owl.png\n")
        .file("pictures/owl.png", picture(700, 1));
    let zip = pack(
        &project,
        "data/a.csv",
        &["--art", "pictures", "--columns", "Name,Cost,Art"],
    );
    assert_eq!(names(&zip), ["a.csv", "main.cards", "shared/owl.png"]);
}

#[test]
fn a_broken_rule_is_packed_but_a_missing_picture_is_not() {
    let project = Project::new()
        .file("a.cards", card("Giant", "").replace('4', "40"))
        .file("b.cards", card("Ghost", "art: \"none.png\""));
    project.run(&["pack", "a.cards"]).exits(0);
    project.run(&["check", "out/a.zip"]).exits(1);
    let refused = project.run(&["pack", "b.cards", "--format=json"]).exits(1);
    assert_eq!(refused.codes(), ["missing-file"]);
    assert!(!project.path("out/b.zip").exists());
}

#[test]
fn zips_of_windows_and_macos_work_in_every_command() {
    let main = card("Owl", "art: \"art/Hibou é.png\"") + &card("Elk", "");
    let (main, art) = (
        main + "deck \"D\" { 3 x \"Owl\", 2 x \"Elk\" }",
        picture(700, 1),
    );
    let mac = zipped(&[
        ("My game/main.cards", main.as_bytes()),
        ("My game/.DS_Store", b"\0"),
        ("My game/art/Hibou e\u{301}.png", &art),
        ("__MACOSX/My game/._main.cards", b"\0\x05"),
    ]);
    let windows = zipped(&[
        ("game\\", b""),
        ("game\\ours.cards", main.as_bytes()),
        ("game\\README.txt", b"Have fun"),
        ("game\\art\\Hibou é.png", &art),
    ]);
    let project = Project::new().file("mac.zip", mac).file("win.ZIP", windows);
    for command in [
        &["check", "mac.zip", "./win.ZIP"][..],
        &["build", "mac.zip", "win.ZIP"],
        &["export", "win.ZIP", "--to=csv"],
        &["rules", "mac.zip"],
        &[
            "simulate",
            "mac.zip",
            "--games=2",
            "--study=0",
            "--report=r.html",
        ],
        &["pack", "win.ZIP"],
    ] {
        project.run(command).exits(0);
    }
    assert!(project.read("out/mac.pdf") == project.read("out/win.pdf"));
    assert_eq!(
        names(&project.read("out/win.zip")),
        ["art/Hibou é.png", "main.cards"]
    );
    assert!(
        project
            .run(&["fmt", "mac.zip"])
            .exits(1)
            .stderr
            .contains("unpack it")
    );
}

#[test]
fn no_path_in_a_zip_reaches_outside_it() {
    let project = Project::new()
        .file("secret.cards", card("Secret", ""))
        .file("secret.png", picture(700, 1))
        .file("plain.cards", card("Plain", ""));
    let whole = project
        .path("secret")
        .display()
        .to_string()
        .replace('\\', "/");
    for stem in ["../secret", "secret", &whole] {
        for main in [
            format!("use \"{stem}.cards\""),
            card("A", &format!("art: \"{stem}.png\"")),
        ] {
            project.write("a.zip", zipped(&[("main.cards", main.as_bytes())]));
            for more in [
                &[][..],
                &["plain.cards", "--match"],
                &["--art", "elsewhere"],
            ] {
                let checked = project.run(&[&["check", "--format=json", "a.zip"], more].concat());
                assert!(
                    checked
                        .exits(1)
                        .codes()
                        .contains(&"missing-file".to_owned()),
                    "{main}"
                );
            }
        }
    }
    project.write(
        "a.zip",
        zipped(&[("main.cards", b""), ("../evil.cards", b"")]),
    );
    assert!(
        project
            .run(&["check", "a.zip"])
            .exits(1)
            .stderr
            .contains("leads out of it")
    );
}

#[test]
fn a_zip_that_is_no_project_says_why() {
    let sound = zipped(&[("main.cards", card("Owl", "").as_bytes())]);
    let with_size = |size: u32| {
        let mut zip = sound.clone();
        let entry = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    for (bytes, words) in [
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (with_size(3), "is damaged"),
        (with_size(1 << 30), "holds too much"),
        (zipped(&[("a.png", b"")]), "no card file"),
        (
            zipped(&[("a.cards", b""), ("b.cards", b"")]),
            "several sets",
        ),
    ] {
        let project = Project::new().file("a.zip", bytes);
        let report = project
            .run(&["build", "a.zip", "--format=json"])
            .exits(1)
            .json();
        let [found] = &report["diagnostics"].as_array().unwrap()[..] else {
            panic!("{report}");
        };
        assert!(
            found["message"].as_str().unwrap().contains(words),
            "{found}"
        );
        assert_eq!(found["file"], "a.zip");
    }
}
