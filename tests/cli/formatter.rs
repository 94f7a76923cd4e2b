//! `deckpress fmt`.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::project::Project;

/// Writes card files in any spelling that the language allows, with numbered comments.
struct Typist {
    chance: ChaCha8Rng,
    comments: usize,
}

impl Typist {
    fn pick(&mut self, choices: &[&str]) -> String {
        let choice = choices.choose(&mut self.chance).unwrap();
        let number = |(index, piece): (usize, &str)| {
            self.comments += usize::from(index > 0);
            if index > 0 {
                format!("// note {} {{ \"{piece}", self.comments)
            } else {
                piece.to_owned()
            }
        };
        choice.split("//").enumerate().map(number).collect()
    }

    fn line_end(&mut self) -> String {
        self.pick(&["\n", "\n\t", "\n\n\n    ", " //\n", "\n//\n\n  //\n", ",\n"])
    }

    fn block(&mut self, head: &str, entries: &[String]) -> String {
        let mut text = head.to_owned()
            + &self.pick(&["{", " { ", "\n{\n", " //\n{", " { //\n\n", "\n//\n{ //\n"]);
        for (index, entry) in entries.iter().enumerate() {
            let is_block = entry.ends_with('}');
            if index > 0 {
                text += &if is_block || self.chance.random() {
                    self.line_end()
                } else {
                    self.pick(&[", ", " ,"])
                };
            }
            text += entry;
        }
        text + &self.pick(&["}", " }", ",}", "\n\n}", " //\n}", "\n//\n}"])
    }

    fn field(&mut self, key: &str, values: &[&str]) -> String {
        key.to_owned() + &self.pick(&[":", ": ", " :\u{a0}"]) + &self.pick(values)
    }

    fn text(&mut self, key: &str) -> String {
        let strings = [
            "\"a  b\"",
            "“it's \"so\"”",
            "“{ }”",
            "\"\"\"\n\t\tone\n\n\t\t  two\n \"\"\"",
            "\"\"\" x\n  y\"\"\"",
            "//\n \"below\"",
        ];
        self.field(key, &strings)
    }

    fn file(&mut self) -> String {
        let mut items = vec![self.pick(&["game thingamabobers", "GAME  thingamabobers //", "//"])];
        for name in ["A", "B"] {
            let power = [
                self.field("cost", &["1 heart,2 attack", "9  hearts", "2"]),
                self.text("text"),
            ];
            let entries = [
                self.field("hearts", &["4", "12", "lots"]),
                self.field("Attack", &["3", "-1"]),
                self.field("defence", &["3"]),
                self.block("sacrifice  “S”", &power),
                self.text("flavor"),
            ];
            let count = self.chance.random_range(0..=entries.len());
            items.push(self.block(&format!("card \"{name}\""), &entries[..count]));
        }
        let listed = [
            self.pick(&["3x\"A\"", "3 × “A”", "\"C\""]),
            self.pick(&["2 \"B\"", "\"b\""]),
        ];
        items.push(self.block("deck \"D\"", &listed));
        let decks = [
            self.field("decks", &["\"D\",\"D\"", "\"D\", //\n\n \"D\""]),
            self.field("mode", &["double"]),
        ];
        items.push(self.block("match \"M\"", &decks));
        let require = [self.field(
            "require",
            &["hearts<5", "(hearts > 1 //\n  and attack > 0)"],
        )];
        let rule = [self.block("rule \"r\" on  card ,legend", &require)];
        items.push(self.block("house  rules", &rule));
        items
            .iter()
            .map(|item| item.clone() + &self.pick(&["\n", "\n\n\n", " //\n", "\n\n//\n"]))
            .collect()
    }
}

/// The result of `check` without lines and columns.
fn meaning(text: &str) -> Value {
    let mut report: Value = serde_json::from_str(&deckpress::check(
        &deckpress::MemoryFiles::default().with("a.cards", text),
        "a.cards",
    ))
    .unwrap();
    for found in report["diagnostics"].as_array_mut().unwrap() {
        (found["line"], found["column"]) = (Value::Null, Value::Null);
    }
    report
}

#[test]
fn any_spelling_keeps_its_meaning_and_comments_and_is_settled_at_once() {
    let mut typist = Typist {
        chance: ChaCha8Rng::seed_from_u64(6),
        comments: 0,
    };
    let files: Vec<String> = (0..12).map(|_| typist.file()).collect();
    let project = files
        .iter()
        .enumerate()
        .fold(Project::new(), |project, (n, text)| {
            project.file(&format!("{n}.cards"), text)
        });
    project.run(&["fmt", "."]).exits(0);
    for (n, typed) in files.iter().enumerate() {
        let formatted = String::from_utf8(project.read(&format!("{n}.cards"))).unwrap();
        let comments = |text: &str| {
            text.lines()
                .filter_map(|line| Some(line.split_once("// note")?.1.trim_end().to_owned()))
                .collect::<Vec<_>>()
        };
        assert_eq!(comments(&formatted), comments(typed), "{typed}");
        assert_eq!(meaning(&formatted), meaning(typed), "{typed}\n{formatted}");
    }
    let again = project.run(&["fmt", "--check", "."]);
    assert_eq!(
        again.status,
        0,
        "{}",
        String::from_utf8_lossy(&project.read(again.stdout.split(' ').next().unwrap()))
    );
}

#[test]
fn encoding_and_line_ends_stay() {
    let wide = |text: &str| {
        "\u{feff}"
            .chars()
            .chain(text.chars())
            .flat_map(|c| (c as u16).to_le_bytes())
            .collect::<Vec<u8>>()
    };
    let project = Project::new()
        .file("wide.cards", wide("deck \"É\"{\r\n\"A\"}"))
        .file("ansi.cards", b"deck \"\xc9\"{}");
    project.run(&["fmt", "wide.cards", "ansi.cards"]).exits(0);
    assert_eq!(
        project.read("wide.cards"),
        wide("deck \"É\" {\r\n  \"A\"\r\n}\r\n")
    );
    assert_eq!(project.read("ansi.cards"), b"deck \"\xc9\" { }\n");
}

#[test]
fn a_syntax_error_or_check_leaves_the_file_alone() {
    let (broken, untidy) = (
        "card   \"A\" { hearts: 4, attack 3, defense: 3 }",
        "deck   \"A\" {}",
    );
    let project = Project::new()
        .file("broken.cards", broken)
        .file("untidy.cards", untidy);
    assert!(
        project
            .run(&["fmt", "broken.cards"])
            .exits(1)
            .stderr
            .contains("a colon is missing after `attack`")
    );
    assert_eq!(
        project
            .run(&["fmt", "--check", "untidy.cards"])
            .exits(1)
            .stdout,
        "untidy.cards is not formatted\n"
    );
    assert_eq!(
        (project.read("broken.cards"), project.read("untidy.cards")),
        (broken.into(), untidy.into())
    );
}
