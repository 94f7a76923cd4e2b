//! `deckpress FILE`, typed or started by a file manager.

use crate::project::Project;

const PEBBLE: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }\n";

#[test]
fn a_file_or_a_folder_of_cards_alone_is_built() {
    let project = Project::new()
        .file("game/a.cards", PEBBLE)
        .file("b.csv", "Name,Text\nTwig,Snap\n")
        .file("bad.cards", PEBBLE.replace('4', "40"));
    for args in [
        &["game/a.cards"][..],
        &["game"],
        &["b.csv", "game", "-o", "pdf"],
        &["bad.cards"],
        &["gone.cards"],
    ] {
        let [short, long] = [args, &[&["build"], args].concat()].map(|it| project.run(it));
        assert_eq!(
            (short.status, short.stdout, short.stderr),
            (long.status, long.stdout, long.stderr)
        );
    }
    assert!(project.read("pdf/b.pdf").starts_with(b"%PDF"));
    let both = project.run(&["b.csv", "game", "-o", "x.pdf"]).exits(2);
    assert!(both.stderr.contains("-o must name a folder"));
}

#[test]
fn a_command_or_a_slip_for_one_is_never_taken_for_a_file() {
    let project = Project::new()
        .file("check/a.cards", PEBBLE)
        .file("exports/a.png", "")
        .file("biuld", PEBBLE);
    for (typed, meant) in [("biuld", "'build'"), ("exports", "'export'")] {
        assert!(project.run(&[typed]).exits(2).stderr.contains(meant));
    }
    project.run(&["check", "check"]).exits(0);
    assert!(!project.path("out").exists());
}

#[cfg(target_os = "linux")]
mod from_a_file_manager {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    /// Runs the program from a shell that has a file manager's name. Gives the files that it opened.
    fn dropped(project: &Project, files: &[&str], status: i32) -> Vec<Vec<u8>> {
        let (bin, program) = (project.path("bin"), project.command(&[]));
        std::fs::create_dir_all(&bin).unwrap();
        symlink("/bin/sh", bin.join("nautilus")).unwrap();
        let script =
            "printf '#!/bin/sh\\necho \"$1\" >>\"$TMPDIR/opened\"' >xdg-open; chmod +x xdg-open
            cp \"$0\" deckpress; PATH=$PWD ./deckpress \"$@\"; exit $?";
        let ended = Command::new(bin.join("nautilus"))
            .args(["-c", script])
            .arg(program.get_program())
            .args(files.iter().map(|file| project.path(file)))
            .current_dir(&bin)
            .env("TMPDIR", project.path(""))
            .output();
        assert_eq!(ended.unwrap().status.code(), Some(status));
        let opened = String::from_utf8(project.read("opened")).unwrap();
        opened.lines().map(|path| project.read(path)).collect()
    }

    #[test]
    fn the_pdf_is_written_beside_the_cards_and_opened() {
        let project = Project::new().file("my game/a.cards", PEBBLE);
        let opened = dropped(&project, &["my game/a.cards"], 0);
        assert_eq!(opened, [project.read("my game/out/a.pdf")]);
    }

    #[test]
    fn mistakes_are_opened_as_a_text() {
        let project = Project::new().file("a.cards", PEBBLE.replace('4', "40"));
        let opened = dropped(&project, &["a.cards"], 1);
        assert_eq!(opened, [project.run(&["a.cards"]).stderr.into_bytes()]);
    }

    #[test]
    fn with_no_file_it_says_how_to_start_and_opens_the_app() {
        let project = Project::new().file("bin/deckpress.html", "the app");
        let opened = dropped(&project, &[], 0);
        assert_eq!(opened[1], b"the app");
        assert!(String::from_utf8_lossy(&opened[0]).contains("drag a card file"));
    }
}
