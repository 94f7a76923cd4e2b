//! What only Windows has: wildcards left to the program, network paths, and a window that closes.

use std::env;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::project::Project;

const PEBBLE: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }\n";

#[test]
fn wildcards_are_expanded_but_brackets_are_letters() {
    let project = Project::new()
        .file("a1.cards", PEBBLE)
        .file("a[1].CARDS", PEBBLE.replace("Pebble", "Twig"))
        .file("~$a1.cards", b"\x03ana\0");
    let cards = |word: &str| project.run(&["check", word, "--format=json"]).json()["cards"].clone();
    project.run(&["check", "*.cards"]).exits(0);
    assert_eq!(cards("*.cards").as_array().unwrap().len(), 2);
    assert_eq!(cards("a?.cards")[0]["name"], "Pebble");
    assert_eq!(cards("a[1].cards")[0]["name"], "Twig");
    let none = project.run(&["check", "*.csv", "--format=json"]);
    assert_eq!(none.exits(1).codes(), ["missing-file"]);
}

#[test]
fn a_whole_path_works_in_each_of_its_spellings() {
    let project = Project::new()
        .file("a.cards", "use \"more/../more/b.cards\"")
        .file("more/b.cards", PEBBLE);
    let path = project.path("a.cards").display().to_string();
    for path in [path.replace('\\', "/"), format!(r"\\?\{path}"), path] {
        project.run(&["build", &path]).exits(0);
    }
}

#[test]
#[ignore = "stands in for the file manager in another test"]
fn explorer() {
    let Some(program) = env::var_os("EXPLORER_RUNS") else {
        return;
    };
    let ended = Command::new(program)
        .args(env::var_os("EXPLORER_DROPS"))
        .status();
    std::process::exit(ended.unwrap().code().unwrap());
}

/// Runs the program from a copy of these tests that has the file manager's name, until it says
/// `last`. It must then wait for Enter. Gives what it said, and how it ended.
fn from_explorer(project: &Project, file: Option<&str>, last: &str) -> (String, Option<i32>) {
    let shell = project.path("explorer.exe");
    std::fs::copy(env::current_exe().unwrap(), &shell).unwrap();
    let mut child = Command::new(shell)
        .args(["--ignored", "--exact", "windows::explorer"])
        .env("EXPLORER_RUNS", project.command(&[]).get_program())
        .envs(file.map(|file| ("EXPLORER_DROPS", project.path(file))))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut said, mut byte) = (Vec::new(), [0]);
    let stdout = child.stdout.as_mut().unwrap();
    while !said.ends_with(last.as_bytes()) {
        stdout.read_exact(&mut byte).expect(last);
        said.extend(byte);
    }
    assert_eq!(child.try_wait().unwrap(), None);
    child.stdin.as_mut().unwrap().write_all(b"\r\n").unwrap();
    let status = child.wait().unwrap().code();
    (String::from_utf8(said).unwrap(), status)
}

#[test]
fn the_window_stays_open_on_a_mistake_and_with_no_file() {
    let project = Project::new().file("a.cards", PEBBLE.replace('4', "40"));
    let last = "Press Enter to close this window.\n";
    assert_eq!(from_explorer(&project, Some("a.cards"), last).1, Some(1));
    let (said, status) = from_explorer(&project, None, last);
    assert!(said.contains("drag a card file") && said.contains("deckpress.html"));
    assert_eq!(status, Some(0));
}
