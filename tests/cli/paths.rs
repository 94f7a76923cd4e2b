//! Files are found as people and their programs really name them.

use crate::project::Project;

const PEBBLE: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }\n";

fn names(project: &Project, path: &str) -> Vec<String> {
    let report = project
        .run(&["check", path, "--format=json"])
        .exits(0)
        .json();
    let cards = report["cards"].as_array().unwrap().iter();
    cards
        .map(|card| card["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_folder_has_no_side_files_but_has_what_notepad_saved() {
    let project = Project::new()
        .file("game/a.cards", PEBBLE)
        .file("game/b.cards.txt", PEBBLE.replace("Pebble", "Twig"))
        .file("game/._a.cards", b"\0\x05\x16\x07")
        .file("game/.#a.cards", "ana@laptop.123")
        .file("game/~$a.cards", b"\x03ana");
    assert_eq!(names(&project, "game"), ["Pebble", "Twig"]);
    assert_eq!(names(&project, "game/b.cards"), ["Twig"]);
    project.run(&["fmt", "game", "--check"]).exits(0);
}

#[test]
fn use_and_font_find_another_letter_case_and_other_accents() {
    let main =
        "use \"More/Crème.cards\"\nuse \"twig.cards\"\nfont \"Mine\" { file: \"fonts/Été.ttf\" }";
    let project = Project::new()
        .file("a.cards", main)
        .file("more/cre\u{300}me.CARDS", PEBBLE)
        .file("twig.cards.txt", PEBBLE.replace("Pebble", "Twig"))
        .file("Fonts/e\u{301}te\u{301}.TTF", notosans::REGULAR_TTF);
    assert_eq!(names(&project, "a.cards"), ["Pebble", "Twig"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_exact_name_wins_and_two_near_ones_are_not_guessed_between() {
    let project = Project::new()
        .file("exact.cards", "use \"More.cards\"")
        .file("near.cards", "use \"MORE.cards\"")
        .file("More.cards", PEBBLE)
        .file("more.cards", PEBBLE.replace("Pebble", "Twig"));
    assert_eq!(names(&project, "exact.cards"), ["Pebble"]);
    let near = project.run(&["check", "near.cards", "--format=json"]);
    assert_eq!(near.exits(1).codes(), ["missing-file"]);
}
