//! `deckpress lsp`, over standard input and output.

use serde_json::{Value, json};

use crate::lsp_client::Client;
use crate::project::{Project, picture};

const MAIN: &str = "main.cards";
const TOAST: &str = "more cards/crème #1.cards";

/// A main file with a deck, whose first card is in a file that it uses.
fn breakfast() -> Client {
    let main = "use \"more cards/crème #1.cards\"\r\n\
        house rules { max-hearts: 9 }\r\n\
        card \"Egg 🥚\" { hearts: 4, attack: 3, defense: 3 }\r\n\
        deck \"Mine\" { 2 x \"Egg\", 3 x \"Toast\" }\r\n\
        match \"Friday\" { decks: \"Mine\", \"Mine\" }\r\n\
        print { card: \"Toast\" }\r\n";
    let toast = "card \"Toast\" {\n  hearts: 9, attack: 4, defense: 3\n  \
        ability \"Crust\" { effect: deal 2 damage to enemy }\n}\n";
    Client::new(Project::new().file(MAIN, main).file(TOAST, toast))
}

/// A game of one's own, with cards in a card file and in a spreadsheet.
fn pond() -> Client {
    let game = "define game pond {\n  kind frog { leap: whole number, text: optional text }\n  \
        rule \"too-far\" on frog { require: leap <= 5, message: \"{name} leaps {leap}\" }\n}\n";
    let layout = "icon \"fly\" { text: \"F\" }\n\
        part \"badge\" { text { at: 5mm, 20mm  size: 50mm, 10mm  value: leap } }\n\
        layout front for frog { draw \"badge\" { } }\n";
    let main = "use \"game.cards\"\nuse \"layout.cards\"\nuse \"frogs.csv\"\n\
        frog \"Hop\" { leap: 3, text: \"Eat a :fly:.\", text (es): \"Come.\" }\ndeck \"Pond\" { \"Hop\", \"Skip\" }\n";
    let project = Project::new().file(MAIN, main).file("game.cards", game);
    let project = project.file("layout.cards", layout);
    Client::new(project.file("frogs.csv", "Name,Leap\nJump,1\nSkip,2\n"))
}

fn rename(client: &mut Client, file: &str, around: &str, name: &str) -> Result<(), String> {
    let edit = client.ask("rename", file, around, json!({ "newName": name }))?;
    client.edit_all(&edit);
    Ok(())
}

/// Types a text in the main file, and chooses an option at its `|`.
fn completed(client: &mut Client, typed: &str, label: &str) -> String {
    client.write(MAIN, &typed.replace('|', ""));
    let options = client.at("completion", MAIN, typed);
    let mut all = options.as_array().unwrap().iter();
    let option = all.find(|it| it["label"].as_str().unwrap().starts_with(label));
    let option = option.unwrap_or_else(|| panic!("{typed}: {options}"));
    client.edit(MAIN, &json!([option["textEdit"]]));
    client.text(MAIN)
}

#[test]
fn a_problem_shows_as_it_is_typed_and_its_fix_mends_it() {
    let mut client = breakfast();
    client.open(MAIN);
    assert_eq!(client.marks(MAIN), [""; 0]);
    let good = client.text(MAIN);
    client.write(MAIN, &good.replace("attack", "atack"));
    assert_eq!(client.marks(MAIN), ["unknown-field: atack"]);
    let problem = &client.problems(MAIN)[0];
    assert_eq!(problem["severity"], 1);
    assert!(
        problem["message"]
            .as_str()
            .unwrap()
            .contains("\nhelp: did you mean `attack`?")
    );

    assert_eq!(client.at("codeAction", MAIN, "|deck"), json!([]));
    let fixes = client.at("codeAction", MAIN, "ata|ck");
    assert_eq!(fixes[0]["isPreferred"], true);
    client.edit_all(&fixes[0]["edit"]);
    assert_eq!((client.marks(MAIN), client.text(MAIN)), (vec![], good));
}

#[test]
fn a_used_file_is_checked_as_part_of_its_collection() {
    let mut client = breakfast();
    // Its 9 hearts are allowed only by the main file's house rules.
    client.open(TOAST);
    assert_eq!(client.marks(TOAST), [""; 0]);
    client.write(TOAST, &client.text(TOAST).replace("Toast", "Bagel"));
    assert!(
        client
            .marks(MAIN)
            .contains(&"unknown-card: \"Toast\"".into())
    );
    client.close(TOAST);
    assert_eq!(client.marks(MAIN), [""; 0]);

    client.open(TOAST);
    client.write(MAIN, "");
    assert_eq!(client.marks(TOAST), ["card-hearts: 9"]);
}

#[test]
fn a_file_is_in_a_collection_that_lies_in_another_folder_or_uses_it_back() {
    let project = Project::new()
        .file("shared/a.cards", "deck \"A\" { 5 x \"Pea\" }")
        .file("game/b.cards", "use \"../shared/a.cards\"\nuse \"c.cards\"")
        .file(
            "game/c.cards",
            "use \"b.cards\"\ncard \"Pea\" { hearts: 99, attack: 3, defense: 3 }",
        );
    let mut client = Client::new(project);
    client.open("shared/a.cards");
    assert_eq!(client.marks("shared/a.cards"), [""; 0]);
    assert_eq!(client.marks("game/c.cards"), ["card-hearts: 99"]);
}

#[test]
fn a_spreadsheets_problem_shows_at_its_use_and_changes_on_the_disk_are_noticed() {
    let mut client = pond();
    client
        .project
        .write("frogs.csv", "Name,Leap\nSkip,2\nBound,70\n");
    client.open(MAIN);
    assert_eq!(client.marks(MAIN), ["too-far: \"frogs.csv\""]);
    let message = client.problems(MAIN)[0]["message"].to_string();
    assert!(message.starts_with("\"frogs.csv, row 3"), "{message}");
    client.project.write("frogs.csv", "Name,Leap\nSkip,2\n");
    client.wait_until_clear(MAIN);

    client.write(
        MAIN,
        "card \"A\" { hearts: 4, attack: 3, defense: 3, art: \"art/a.png\" }",
    );
    assert_eq!(client.marks(MAIN), ["missing-file: \"art/a.png\""]);
    client.project.write("art/a.png", picture(700, 0));
    client.wait_until_clear(MAIN);
}

#[test]
fn keys_cards_icons_effects_and_files_are_completed() {
    let mut client = breakfast();
    let used = "use \"more cards/crème #1.cards\"\n";
    for (typed, label, expected) in [
        ("card \"🐉\" { hea| }", "hearts", "card \"🐉\" { hearts:  }"),
        (
            "repeat { n: 1 to 2\ncard \"{n}\" { hea| } }",
            "hearts",
            "{ hearts:  }",
        ),
        ("deck \"🐉\" { 2 x To| }", "Toast", "2 x \"Toast\" }"),
        (
            "card \"A\" { flavor: \"🐉 :he|\" }",
            "heart",
            "\"🐉 :heart:\"",
        ),
        (
            "card \"A\" { ability \"B\" { effect: de| } }",
            "deal",
            "effect: deal ",
        ),
        ("use \"mo|\"", "more", "\nuse \"more cards/crème #1.cards\""),
    ] {
        let text = completed(&mut client, &format!("{used}{typed}"), label);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_typed_sign_opens_the_list_only_where_a_name_or_a_value_starts() {
    let mut client = breakfast();
    client.open(MAIN);
    for (file, around, sign, opens) in [
        (MAIN, "3 x \"|Toast", "\"", true),
        (MAIN, "\"Toast\"| }", "\"", false),
        (TOAST, "effect: |deal", " ", true),
        (TOAST, "9, |attack", " ", false),
    ] {
        let context = json!({ "context": { "triggerKind": 2, "triggerCharacter": sign } });
        let options = client.ask("completion", file, around, context).unwrap();
        assert_eq!(options != json!([]), opens, "{around}");
    }
}

#[test]
fn hover_gives_a_powers_wording_a_card_and_a_keys_help() {
    let mut client = breakfast();
    client.open(TOAST);
    let report = client.project.run(&["check", MAIN, "--format=json"]).json();
    let wording = format!(
        "Crust: {}",
        report["cards"][0]["powers"][0]["text"].as_str().unwrap()
    );
    let mut hover = |file, around| client.at("hover", file, around)["contents"]["value"].clone();
    assert_eq!(hover(TOAST, "deal 2 dam|age"), wording);
    assert_eq!(hover(TOAST, "Cr|ust"), wording);
    let card = format!("card \"Toast\"\nhearts: 9, attack: 4, defense: 3\n\n{wording}");
    assert_eq!(hover(MAIN, "3 x \"To|ast"), card);
    assert_eq!(
        hover(MAIN, "decks: \"M|ine"),
        "deck \"Mine\"\n5 cards. It keeps the rules."
    );
    assert_eq!(hover(MAIN, "{ ca|rd:"), "Prints only these cards.");
    assert_eq!(hover(TOAST, "hearts: |9"), Value::Null);
}

#[test]
fn a_name_leads_to_where_it_is_defined() {
    let mut client = pond();
    for (file, around, expected) in [
        (MAIN, "{ \"H|op\"", "main.cards: \"Hop\""),
        (MAIN, "fr|og \"Hop", "game.cards: frog"),
        (MAIN, "le|ap: 3", "game.cards: leap"),
        (MAIN, ":fl|y:", "layout.cards: \"fly\""),
        (MAIN, "\"lay|out.cards", "layout.cards: "),
        ("layout.cards", "draw \"ba|dge", "layout.cards: \"badge\""),
        ("layout.cards", "value: le|ap", "game.cards: leap"),
        ("layout.cards", "for fr|og", "game.cards: frog"),
    ] {
        let found = client.at("definition", file, around);
        assert_eq!(client.places(&found), [expected], "{around}");
    }
    let row = client.at("definition", MAIN, "\"Sk|ip");
    assert_eq!(client.places(&row), ["frogs.csv: "]);
    assert_eq!(row[0]["range"]["start"]["line"], 2);
    let uses = client.at("references", "game.cards", "kind fr|og");
    assert_eq!(
        client.places(&uses),
        ["game.cards: frog", "layout.cards: frog", "main.cards: frog"]
    );
}

#[test]
fn a_rename_reaches_every_collection_and_leaves_namesakes_alone() {
    let mut client = breakfast();
    let shared = format!("use \"{TOAST}\"\nhouse rules {{ max-hearts: 9 }}\n");
    let own = format!("{shared}card \"Toast\" {{ hearts: 1, attack: 1, defense: 1 }}\n");
    let deck = "deck \"D\" { 5 x \"toast\" }";
    client
        .project
        .write("other.cards", format!("{shared}{deck}"));
    client.project.write("own.cards", format!("{own}{deck}"));
    client.open(MAIN);
    let before = [MAIN, TOAST].map(|file| client.text(file));
    let old = client.at("prepareRename", MAIN, "3 x \"To|ast");
    assert_eq!(old["placeholder"], "Toast");

    rename(&mut client, MAIN, "3 x \"To|ast", "Hot \"Bun\"").unwrap();
    let new = r#""Hot \"Bun\"""#;
    let after = [MAIN, TOAST].map(|file| client.text(file));
    assert_eq!(after, before.map(|text| text.replace("\"Toast\"", new)));
    assert!(client.text("other.cards").contains(new));
    assert!(client.text("own.cards").ends_with(deck));

    rename(&mut client, MAIN, "card \"Eg|g", "Yolk").unwrap();
    rename(&mut client, MAIN, "deck \"Mi|ne", "Ours").unwrap();
    let text = client.text(MAIN);
    assert!(text.contains("2 x \"Yolk\"") && text.contains("decks: \"Ours\", \"Ours\" }\r\n"));
    assert_eq!(client.marks(MAIN), [""; 0]);
}

#[test]
fn kinds_fields_and_parts_are_renamed_in_rules_layouts_and_cards() {
    let mut client = pond();
    client.open(MAIN);
    rename(&mut client, MAIN, "le|ap: 3", "Long jump").unwrap();
    rename(&mut client, "layout.cards", "for fr|og", "toad").unwrap();
    rename(&mut client, "layout.cards", "draw \"b|adge", "medal").unwrap();
    rename(&mut client, MAIN, "te|xt (es)", "words").unwrap();
    assert!(
        client
            .text(MAIN)
            .contains("words: \"Eat a :fly:.\", words (es): \"Come.\"")
    );
    assert!(client.text(MAIN).contains("toad \"Hop\" { long-jump: 3,"));
    assert!(
        client
            .text("game.cards")
            .contains("on toad { require: long-jump <= 5")
    );
    let layout = client.text("layout.cards");
    assert!(layout.contains("part \"medal\"") && layout.contains("value: long-jump"));
    // The spreadsheet still says `Leap`.
    assert_eq!(client.marks(MAIN), [""; 0]);
}

#[test]
fn a_rename_that_would_break_something_is_refused_with_the_reason() {
    let mut client = pond();
    client.write(MAIN, &(client.text(MAIN) + "frog \"Dive\" { leap: 1 }"));
    for (around, name, reason) in [
        ("frog \"H|op", "dive", "That would break something"),
        ("frog \"H|op", " ", "cannot be empty"),
        ("\"Sk|ip", "Slide", "is in a spreadsheet"),
        ("leap: |3", "x", "Put the cursor on"),
    ] {
        let refusal = rename(&mut client, MAIN, around, name).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let refusal = rename(&mut breakfast(), MAIN, "hea|rts: 4", "life").unwrap_err();
    assert!(
        refusal.contains("is not defined in your files"),
        "{refusal}"
    );
}

#[test]
fn the_outline_the_formatter_and_the_colours_work_on_a_text_that_is_no_file_yet() {
    let (mut client, file) = (breakfast(), "untitled:Untitled-1");
    client.write(
        file,
        "SUPER legend  \"🐉\"{\r\nability \"Roar\"{text:\"Hi\"}\r\n}\r\nprint{}\r\n",
    );
    assert!(client.marks(file)[0].starts_with("missing-field"));
    let outline = client.at("documentSymbol", file, "");
    let (card, power) = (&outline[0], &outline[0]["children"][0]);
    assert_eq!(
        [
            &card["detail"],
            &card["name"],
            &power["name"],
            &outline[1]["name"]
        ],
        ["SUPER legend", "🐉", "Roar", "print"]
    );
    assert_eq!(
        client.piece(file, &power["range"]),
        "ability \"Roar\"{text:\"Hi\"}"
    );
    let colors = client.at("semanticTokens/full", file, "");
    let first = [0, 0, 5, 1, 0, 0, 6, 6, 1, 0, 0, 8, 4, 3, 0, 1, 0, 7, 1, 0];
    assert_eq!(colors["data"].as_array().unwrap()[..20], first);

    client.project.write("same.cards", client.text(file));
    client.project.run(&["fmt", "same.cards"]).exits(0);
    let edits = client.at("formatting", file, "");
    client.edit(file, &edits);
    assert_eq!(client.text(file), client.text("same.cards"));
    client.write(file, "card \"A\" { hearts = 4 }");
    assert_eq!(client.at("formatting", file, ""), Value::Null);
}

#[test]
fn no_place_in_a_half_typed_text_stops_the_server() {
    let mut client = pond();
    let text = client.text(MAIN).replace("Hop", "Hö🐸");
    for (cut, _) in text.char_indices().step_by(19) {
        client.write(MAIN, &text[..cut]);
        for (line, character) in [(3, 9), (3, 999), (999, 0)] {
            let params = json!({
                "textDocument": { "uri": client.uri(MAIN) },
                "position": { "line": line, "character": character },
            });
            for method in ["hover", "completion", "definition", "documentSymbol"] {
                let answer = client.request(&format!("textDocument/{method}"), params.clone());
                assert!(answer.is_ok(), "{method} at {cut}");
            }
        }
    }
}

#[test]
fn the_server_refuses_bad_requests_and_ends_as_the_protocol_says() {
    let mut client = breakfast();
    let refusal = client.request("textDocument/hover", json!({})).unwrap_err();
    assert_eq!(refusal, "textDocument/hover needs `textDocument`.");
    assert_eq!(client.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(client.exit(), Some(0));
    assert_eq!(breakfast().exit(), Some(1));
    let typed = Project::new()
        .typing(&["lsp", "--stdio"], "hello\n")
        .exits(1);
    assert!(typed.stderr.contains("for a text editor to run"));
}
