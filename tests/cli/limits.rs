//! Past a limit, the answer is `too-large`.

use crate::project::{Project, check};

const PEBBLE: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }\n";

#[track_caller]
fn is_too_large(cards: &str) {
    assert_eq!(
        check(&format!("{PEBBLE}{cards}")).exits(1).codes(),
        ["too-large"]
    );
}

fn rule(require: &str) -> String {
    format!("house rules {{ rule \"r\" on cards {{ require: {require} }} }}")
}

#[test]
fn deep_nesting() {
    is_too_large(&format!(
        "layout front {{ {}{} }}",
        "group { ".repeat(64),
        "}".repeat(64)
    ));
    for (opening, closing) in [
        ("(", ")"),
        ("not ", ""),
        ("- ", ""),
        ("-", ""),
        ("if yes then yes else ", ""),
        ("abs(", ")"),
    ] {
        is_too_large(&rule(&format!(
            "{}hearts > 0{}",
            opening.repeat(2000),
            closing.repeat(2000)
        )));
    }
    is_too_large(&format!(
        "layout front {{ text {{ value: \"{{{}1}}\" }} }}",
        "(".repeat(2000)
    ));
}

#[test]
fn nesting_within_the_limit_works() {
    check(&format!(
        "{PEBBLE}{}",
        rule(&format!("{}hearts > 0{}", "(".repeat(60), ")".repeat(60)))
    ))
    .exits(0);
    check(&format!(
        "{PEBBLE}layout front {{ {}text {{ value: name }}{} }}",
        "row { column { ".repeat(30),
        "}".repeat(60)
    ))
    .exits(0);
}

#[test]
fn huge_counts() {
    is_too_large("deck \"D\" { 99999999999999999999999 x \"Pebble\" }");
    is_too_large("deck \"D\" { 60000 x \"Pebble\", 60000 x \"Pebble\" }");
    is_too_large("print { copies: 1000001 }");
}

#[test]
fn rules_and_layouts_that_multiply() {
    let cards: String = (0..12)
        .map(|n| PEBBLE.replace("Pebble", &n.to_string()))
        .collect();
    // The innermost count reads the power, so none can be worked out once for all.
    let (open, close) = ("count(cards where ".repeat(7), ") > 0".repeat(7));
    is_too_large(&format!(
        "{cards}card \"A\" {{ hearts: 4, attack: 3, defense: 3, ability \"B\" {{ text: \"C\" }} }}
        house rules {{ rule \"r\" on ability {{ require: {open}not automatic{close} }} }}"
    ));
    is_too_large("layout front { repeat { times: 9999\n repeat { times: 9999 } } }");
    is_too_large("part \"a\" { draw \"a\" { } }\nlayout front { draw \"a\" { } }");
    let doubling: String = (0..40).map(|_| "let { t: \"{t}{t}\" }\n").collect();
    is_too_large(&format!("layout front {{ let {{ t: name }}\n{doubling} }}"));
    is_too_large(&format!(
        "layout front {{ let {{ t: \"ab\" }}\n{doubling} }}"
    ));
}

#[test]
fn a_long_chain_of_use() {
    let project = (0..1001).fold(Project::new(), |project, n| {
        project.file(&format!("{n}.cards"), format!("use \"{}.cards\"", n + 1))
    });
    project.write("1000.cards", PEBBLE);
    project.run(&["check", "1.cards"]).exits(0);
    assert_eq!(
        project
            .run(&["check", "0.cards", "--format", "json"])
            .codes(),
        ["too-large"]
    );
}

#[test]
fn a_huge_file() {
    let project = Project::new();
    std::fs::File::create(project.path("a.cards"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    assert_eq!(
        project
            .run(&["check", "a.cards", "--format", "json"])
            .codes(),
        ["too-large"]
    );
}

#[cfg(unix)]
#[test]
fn a_device_or_a_pipe_is_never_opened() {
    let project = Project::new().file(
        "a.cards",
        PEBBLE.replace('}', ", art: \"/dev/zero\", back: \"pipe.png\" }"),
    );
    assert!(
        std::process::Command::new("mkfifo")
            .arg(project.path("pipe.png"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        project
            .run(&["check", "a.cards", "--format", "json"])
            .codes(),
        ["missing-file"; 2]
    );
}
