//! The public Rust API gives what the command line gives.

use deckpress::{MemoryFiles, Severity};

use crate::project::Project;

const PEBBLE: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3, flavor: \"Still.\" }\n";

#[test]
fn the_pdf_and_the_json_are_those_of_the_commands() {
    let files = MemoryFiles::default().with("a.cards", PEBBLE);
    let library = deckpress::Project::new(&files, "a.cards");
    let program = Project::new().file("a.cards", PEBBLE);
    let checked = program.run(&["check", "a.cards", "--format=json"]).exits(0);
    assert_eq!(library.check().json(), checked.stdout.trim());
    program.run(&["build", "a.cards", "--backs=fold"]).exits(0);
    assert!(library.option("backs", "fold").unwrap().pdf().unwrap() == program.read("out/a.pdf"));
}

#[test]
fn cards_and_problems_are_typed() {
    let cards = format!(
        "{PEBBLE}card \"Ghost\" {{\n  hearts: 4, attack: 3, defense: 3\n  art: \"x.png\"\n}}"
    );
    let files = MemoryFiles::default().with("a.cards", cards);
    let project = deckpress::Project::new(&files, "a.cards");
    let checked = project.check();
    let pebble = &checked.cards()[0];
    assert_eq!(
        (pebble.name(), pebble.kind(), pebble.copies()),
        ("Pebble", Some("card"), 3)
    );
    assert_eq!(
        (pebble.text("flavor"), pebble.number("flavor")),
        (Some("Still."), None)
    );
    assert_eq!(checked.diagnostics()[0].severity(), Severity::Error);
    assert_eq!(
        project.pdf().unwrap_err().to_string(),
        "a.cards:4:8: cannot find the picture \"x.png\""
    );
    assert!(project.option("skip-broken", "yes").unwrap().pdf().is_ok());
}

#[test]
fn the_deepest_nesting_works_from_a_small_stack() {
    let sum = format!("{}hearts{}", "(1 + ".repeat(30), ")".repeat(30));
    let (open, close) = ("row { column { ".repeat(30), "}".repeat(60));
    let cards = format!("{PEBBLE}layout front {{ {open}text {{ value: {sum} }}{close} }}");
    let print = move || {
        let files = MemoryFiles::default().with("a.cards", cards);
        let project = deckpress::Project::new(&files, "a.cards");
        project.check().is_ok() && project.pdf().is_ok()
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    assert!(thread.spawn(print).unwrap().join().unwrap());
}
