//! `deckpress new`.

use crate::project::Project;

#[test]
fn every_starter_builds_with_no_message_by_the_command_that_new_prints() {
    for game in [
        "thingamabobers",
        "customizable",
        "battlemarch",
        "plain",
        "own",
    ] {
        let project = Project::new();
        let made = project.run(&["new", "first", "--game", game]).exits(0);
        let next = made
            .stdout
            .lines()
            .find_map(|line| line.trim().strip_prefix("deckpress "))
            .unwrap();
        let args: Vec<&str> = next.split(' ').chain(["--format", "json"]).collect();
        let built = project.run(&args).exits(0);
        assert_eq!(built.codes(), [""; 0], "{game}");
        assert_eq!(
            built.json()["game"],
            if game == "own" { "first" } else { game }
        );
        assert!(project.read("out/main.pdf").starts_with(b"%PDF"));
        project.run(&["build", "first"]).exits(0);
    }
}

#[test]
fn nothing_is_overwritten_and_nothing_is_left_half_made() {
    let project = Project::new().file("mine/game.cards", "precious");
    let refused = project.run(&["new", "mine", "--game", "own"]).exits(1);
    assert!(refused.stderr.contains("never overwrites"));
    assert_eq!(project.read("mine/game.cards"), b"precious");
    assert_eq!(project.path("mine").read_dir().unwrap().count(), 1);
}

#[test]
fn a_wrong_game_or_sheet_makes_no_folder() {
    let project = Project::new()
        .file("empty.csv", "Name,Text\n")
        .file("broken.xlsx", "PK\x03\x04");
    for (flag, value, word) in [
        ("--game", "batlemarch", "did you mean `battlemarch`"),
        ("--from", "gone.csv", "missing-file"),
        ("--from", "empty.csv", "no-cards"),
        ("--from", "broken.xlsx", "bad-sheet"),
    ] {
        assert!(
            project
                .run(&["new", "a", flag, value])
                .exits(1)
                .stderr
                .contains(word),
            "{value}"
        );
        assert!(!project.path("a").exists());
    }
}

#[test]
fn a_game_made_from_a_sheet_prints_as_plain_did() {
    let sheet = "#,Nom,Type,Color,Cost ($),Center,Yes,If,\"2nd \"\"go\"\" {x}\",Image,Art,Qty\n\
                 1,Pear,Fruit,Green,2,1,a,b,Roll again.,dot.svg,a pear,2\n\
                 2,Plum,Fruit,Plaid,X,2,c,d,<b>Stop.</b>,gone.png,a plum,1\n\
                 3,Plum,Tool,,3,3,,,,,,1\n";
    let dot = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1" fill="red"/></svg>"#;
    let project = Project::new()
        .file("data/fruit.csv", sheet)
        .file("data/pics/dot.svg", dot);
    for columns in [&[][..], &["--columns", "Type,E"]] {
        let folder = format!("games/{}", columns.len());
        project
            .run(&[&["new", &folder, "--from", "data/fruit.csv"], columns].concat())
            .exits(0);
        let print = |file: &str, flags: &[&str]| {
            let args = [
                &[
                    "build", file, "--backs", "duplex", "--format", "json", "-o", "a.pdf",
                ],
                flags,
            ];
            assert_eq!(
                project.run(&args.concat()).exits(0).codes(),
                ["missing-file"]
            );
            project.read("a.pdf")
        };
        assert!(print("data/fruit.csv", columns) == print(&format!("{folder}/main.cards"), &[]));
    }
}

#[test]
fn every_command_takes_a_new_folder() {
    let project = Project::new();
    project.run(&["new", "mine"]).exits(0);
    for command in [
        "rules",
        "stats",
        "export --to=csv",
        "simulate --games=2 --study=0",
    ] {
        let output = |path: &str| {
            let args = Vec::from_iter(command.split(' ').chain([path]));
            let stdout = project.run(&args).exits(0).stdout;
            stdout.lines().next().unwrap().to_owned()
        };
        assert_eq!(output("mine"), output("mine/main.cards"), "{command}");
    }
}
