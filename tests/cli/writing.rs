//! An output is written whole or not at all.

use std::fs;
use std::process::Stdio;

use crate::pdf::Pdf;
use crate::project::{Project, picture};

fn cards(count: usize) -> String {
    let card = |n| format!("card \"Pebble {n}\" {{ hearts: 4, attack: 3, defense: 3 }}\n");
    (0..count).map(card).collect()
}

/// A project with a PDF of one card, whose file now holds `count` cards.
fn built_before(count: usize) -> (Project, Vec<u8>) {
    let project = Project::new().file("a.cards", cards(1));
    project.run(&["build", "a.cards"]).exits(0);
    project.write("a.cards", cards(count));
    let old = project.read("out/a.pdf");
    (project, old)
}

fn names_in_out(project: &Project) -> Vec<String> {
    let entries = fs::read_dir(project.path("out")).unwrap().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn an_input_is_never_replaced() {
    let project = Project::new().file("a.cards", cards(1));
    project
        .run(&["build", "a.cards", "-o", "./a.cards"])
        .exits(1);
    project
        .run(&["export", "a.cards", "--to=csv", "-o", "a.cards"])
        .exits(1);
    assert_eq!(project.read("a.cards"), cards(1).as_bytes());
}

#[test]
fn damage_deep_in_a_picture_leaves_the_old_file() {
    let (project, old) = built_before(1);
    let mut art = picture(700, 9);
    let middle = art.len() / 2;
    art[middle] ^= 0x55;
    project.write("art.png", art);
    project.write("a.cards", cards(1).replace('}', ", art: \"art.png\" }"));
    let checked = project.run(&["check", "a.cards", "--format=json"]).exits(1);
    let built = project.run(&["build", "a.cards", "--format=json"]).exits(1);
    assert_eq!(built.codes(), ["bad-art"]);
    assert_eq!(built.json()["diagnostics"], checked.json()["diagnostics"]);
    assert_eq!(project.read("out/a.pdf"), old);
    assert_eq!(names_in_out(&project), ["a.pdf", "a.printed"]);
    if cfg!(unix) {
        let piped = project
            .run(&["build", "a.cards", "-o", "/dev/stdout"])
            .exits(1);
        assert!(!piped.stdout.contains("%PDF"));
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let project = Project::new().file("a.cards", cards(150));
    let with = |threads: &str| {
        let mut command = project.command(&["build", "a.cards", "--backs=duplex"]);
        assert!(
            command
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        project.read("out/a.pdf")
    };
    let one = with("1");
    assert!(one == with("2") && one == with("7"));
}

#[test]
fn two_builds_at_once_leave_one_whole_file() {
    let (project, _) = built_before(60);
    let start = |copies| {
        let mut command = project.command(&["build", "a.cards", "--copies", copies]);
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    for mut build in [start("1"), start("2")] {
        assert!(build.wait().unwrap().success());
    }
    let printed = Pdf::read(&project.read("out/a.pdf")).cards().count();
    assert!(printed == 60 || printed == 120);
    assert_eq!(names_in_out(&project), ["a.pdf", "a.printed"]);
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file() {
    let (project, old) = built_before(10);
    let mut build = project
        .command(&["build", "a.cards", "--copies=100000"])
        .spawn()
        .unwrap();
    while names_in_out(&project).len() < 3 {
        assert!(build.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::yield_now();
    }
    build.kill().unwrap();
    build.wait().unwrap();
    assert_eq!(project.read("out/a.pdf"), old);
}

/// A limit on the size of files fails a write in the middle, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file() {
    let (project, old) = built_before(10);
    let output = std::process::Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" build a.cards"])
        .arg(env!("CARGO_BIN_EXE_deckpress"))
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("write-failed"));
    assert_eq!(project.read("out/a.pdf"), old);
    assert_eq!(names_in_out(&project), ["a.pdf", "a.printed"]);
}

#[test]
fn someones_work_of_another_kind_is_never_replaced() {
    let project = Project::new().file("a.cards", cards(1));
    for name in ["b.cards", "b.cards.txt", "b.xlsx", "b.JPG"] {
        project.write(name, "mine");
        for command in [
            &["build", "a.cards"][..],
            &["export", "a.cards", "--to=csv"],
            &["pack", "a.cards"],
            &["calibrate"],
        ] {
            let refused = project.run(&[command, &["-o", name]].concat()).exits(1);
            assert!(refused.stderr.contains("is not replaced"));
            assert_eq!(project.read(name), b"mine");
        }
    }
    project.write("b.csv", "old");
    project
        .run(&["export", "a.cards", "--to=csv", "-o", "b.csv"])
        .exits(0);
}

#[test]
fn a_hyphen_means_standard_output() {
    let (project, pdf) = built_before(1);
    let piped = project
        .command(&["build", "a.cards", "-o", "-"])
        .output()
        .unwrap();
    assert!(piped.status.success() && piped.stdout == pdf);
    assert!(!project.path("-").exists() && !project.path("-.printed").exists());
    let sheet = project
        .run(&["export", "a.cards", "--to=csv", "-o", "-"])
        .exits(0);
    assert_eq!(sheet.stdout.lines().count(), 2);
    project
        .run(&["build", "a.cards", "-o", "-", "--format=json"])
        .exits(2);
    project
        .run(&["export", "a.cards", "--to=png", "-o", "-"])
        .exits(2);
}

#[cfg(unix)]
#[test]
fn the_file_behind_standard_output_is_written_to_and_not_replaced() {
    let (project, pdf) = built_before(1);
    project.write("log", "before\n");
    let log = fs::File::options().append(true).open(project.path("log"));
    let mut build = project.command(&["build", "a.cards", "-o", "/dev/stdout"]);
    assert!(
        build
            .stdout(log.unwrap())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(project.read("log") == [b"before\n", &pdf[..]].concat());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let (project, old) = built_before(10);
    let mut build = project.command(&["build", "a.cards", "--copies=100000"]);
    let mut build = build.spawn().unwrap();
    while names_in_out(&project).len() < 3 {
        assert!(build.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::yield_now();
    }
    let interrupt = format!("kill -INT {}", build.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(build.wait().unwrap().code(), Some(130));
    assert_eq!(names_in_out(&project), ["a.pdf", "a.printed"]);
    assert!(project.read("out/a.pdf") == old);
}
