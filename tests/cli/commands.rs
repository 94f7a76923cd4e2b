//! `check`, `rules`, `explain`, help and exit codes.

use std::process::Stdio;

use crate::project::Project;

fn deck(name: &str, size: usize) -> String {
    format!(
        "card \"Dragon\" {{ hearts: 4, attack: 3, defense: 3 }}\ndeck \"{name}\" {{ {size} x \"Dragon\" }}\n"
    )
}

#[test]
fn a_message_has_the_place_what_was_found_what_is_allowed_and_the_way_out() {
    let project = Project::new().file(
        "a.cards",
        "legend \"Sir Spoon\" {\n  hearts: 8\n  attack: 6, defense: 4\n}",
    );
    let expected = "\
error: legend-hearts

  × \"Sir Spoon\" has 8 hearts, but a legend has 9 to 10
   ╭─[a.cards:2:11]
 2 │   hearts: 8
   ·           ─
   ╰────
  help: set hearts to 9, or change `legend` to `card`

Found 1 error. To learn more: deckpress explain legend-hearts
";
    assert_eq!(project.run(&["check", "a.cards"]).exits(1).stderr, expected);
}

#[test]
fn check_ends_with_a_table_of_decks() {
    let project = Project::new().file("a.cards", deck("Reds", 5) + "deck \"Few\" { \"Dragon\" }");
    let table = "  Deck  Size  Legends  SUPER legends  Legal\n  Reds     5        0              0  yes\n  Few      1        0              0  no\n";
    assert!(
        project
            .run(&["check", "a.cards"])
            .exits(1)
            .stdout
            .contains(table)
    );
}

#[test]
fn friends_files_are_apart_unless_they_are_to_meet() {
    let project = Project::new()
        .file("club/a.cards", deck("Reds", 5))
        .file("club/b.cards", deck("Blues", 6))
        .file("c.cards", deck("Greens", 5));
    assert_eq!(
        project
            .run(&["check", "club", "--format", "json"])
            .exits(0)
            .json()["decks"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(
        project
            .run(&["check", "--match", "club", "--format", "json"])
            .exits(1)
            .codes(),
        ["match-deck-sizes"]
    );
    project
        .run(&["check", "--match", "club/a.cards", "c.cards"])
        .exits(0);
}

#[test]
fn strict_fails_on_a_warning() {
    let project = Project::new().file("a.cards", "card \"A\" { hearts: 4, attack: 9, defense: 9 }");
    project.run(&["check", "a.cards"]).exits(0);
    assert_eq!(
        project
            .run(&["check", "a.cards", "--strict", "--format", "json"])
            .exits(1)
            .json()["ok"],
        false
    );
}

#[test]
fn house_rules_are_always_named_and_can_be_left_out() {
    let project = Project::new().file(
        "a.cards",
        deck("Few", 3) + "house rules { min-deck: 3, ignore: stat-total, note: \"No snacks.\" }",
    );
    let summary = project.run(&["check", "a.cards"]).exits(0).stdout;
    for line in [
        "min-deck is 3, not 5",
        "stat-total is switched off",
        "No snacks.",
    ] {
        assert!(summary.contains(line), "{summary}");
    }
    assert_eq!(
        project
            .run(&["check", "a.cards", "--no-house-rules", "--format", "json"])
            .exits(1)
            .codes(),
        ["deck-size"]
    );

    let rules = project.run(&["rules", "a.cards"]).exits(0).stdout;
    assert!(rules.contains("  * A deck has 3 to 15 cards. [deck-size] (house rule, changed: min-deck is 3, not 5)\n"), "{rules}");
    assert!(rules.contains("  - A deck has 2 legends at most."));
    assert!(
        !project
            .run(&["rules", "a.cards", "--no-house-rules"])
            .exits(0)
            .stdout
            .contains("  * ")
    );
}

#[test]
fn a_missing_file_is_1_and_a_wrong_command_line_is_2() {
    let project = Project::new();
    let missing = project
        .run(&["check", "gone.cards", "--format", "json"])
        .exits(1);
    assert_eq!(
        (missing.codes(), &missing.json()["diagnostics"][0]["file"]),
        (vec!["missing-file".into()], &"gone.cards".into())
    );
    project.run(&["check", "--nonsense"]).exits(2);
    assert!(
        project
            .run(&["explain", "deck-sise"])
            .exits(1)
            .stderr
            .contains("did you mean `deck-size`?")
    );
}

#[test]
fn every_command_has_an_example_and_completions_know_it() {
    let project = Project::new();
    assert!(project.run(&[]).exits(0).stdout.contains("deckpress new"));
    let completions = project.run(&["completions", "bash"]).exits(0).stdout;
    for command in
        "check build export calibrate new fmt explain rules preview play simulate stats night balance lsp completions"
            .split(' ')
    {
        let help = project.run(&[command, "--help"]).exits(0).stdout;
        assert!(
            help.split_once("Example")
                .unwrap()
                .1
                .contains(&format!("deckpress {command}")),
            "{command}"
        );
        assert!(completions.contains(&format!("deckpress,{command})")));
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let project = Project::new().file("a.cards", deck("\u{1b}[2J", 1));
    let outcome = project.run(&["check", "a.cards"]).exits(1);
    assert!(!(outcome.stdout + &outcome.stderr).contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let project = Project::new().file("a.cards", deck("Reds", 5));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project
        .command(&["check", "a.cards"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_commands_help_starts_with_its_line_in_the_list() {
    let project = Project::new();
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let help = project.run(&["--help"]).exits(0).stdout;
    let list = help.split_once("Commands:\n").unwrap().1;
    let lines = list.lines().take_while(|line| !line.is_empty());
    let commands = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = Vec::from_iter(commands.filter(|name| !["", "help"].contains(name)));
    assert!(commands.contains(&"build"));
    for command in commands {
        let own = project.run(&[command, "--help"]).exits(0).stdout;
        let line = words(own.split_once("\n\n").unwrap().0);
        assert!(words(list).contains(&format!("{command} {line}")), "{line}");
    }
}
