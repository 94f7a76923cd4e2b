//! Spreadsheets as people save them, and as `export` writes them.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::pdf::Pdf;
use crate::project::{Outcome, Project, picture, repository};

type Rows = Vec<Vec<String>>;

const CARDS: &str = r#"
card "Crème Brûlée" {
  hearts: 4, attack: 3, defense: 2, flavor: "Say \"crack\", twice."
  automatic ability "Crust" { when: attacked, effect: deal 1 damage to attacker }
}
SUPER legend "Big Cheese" {
  hearts: 12, attack: 7, defense: 5, copies: 1
  sacrifice "Melt" { cost: 2 hearts, 1 defense, text: "**Covers** the table." }
}"#;
const SHEET: &str = r#"Name,Kind,Hearts,Attack,Defense,Flavor,Ability,Ability Automatic,Ability When,Ability Effect,Sacrifice,Sacrifice Cost,Sacrifice Text,Copies
Crème Brûlée,,4,3,2,"Say ""crack"", twice.",Crust,TRUE,attacked,deal 1 damage to attacker,,,,
Big Cheese,SUPER legend,12,7,5,,,,,,Melt,"2 hearts, 1 defense",<b>Covers</b> the table.,1
"#;

pub fn rows(text: &str) -> Rows {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

fn delimited(rows: &Rows, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(Vec::new());
    rows.iter()
        .for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

pub fn xlsx(sheets: &[(&str, &Rows)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: String| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    };
    let cell = |text: &String| match text.parse::<f64>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!(
            "<c t='inlineStr'><is><t>{}</t></is></c>",
            quick_xml::escape::escape(text)
        ),
    };
    let (mut tabs, mut links) = (String::new(), String::new());
    for (name, rows) in sheets {
        let rows: String = rows
            .iter()
            .map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>()))
            .collect();
        add(
            &format!("xl/{name}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
        tabs += &format!("<sheet name='{name}' r:id='{name}'/>");
        links += &format!("<Relationship Id='{name}' Type='worksheet' Target='{name}.xml'/>");
    }
    add(
        "xl/workbook.xml",
        format!("<workbook><sheets>{tabs}</sheets></workbook>"),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        format!("<Relationships>{links}</Relationships>"),
    );
    zip.finish().unwrap().into_inner()
}

fn check(name: &str, bytes: impl AsRef<[u8]>, flags: &[&str]) -> Outcome {
    Project::new()
        .file(name, bytes)
        .run(&[&["check", name, "--format", "json"], flags].concat())
}

fn cards(outcome: Outcome) -> Value {
    outcome.exits(0).json()["cards"].take()
}

/// The code, row and column of each diagnostic.
fn places(outcome: &Outcome) -> Value {
    let report = outcome.json();
    let found = report["diagnostics"].as_array().unwrap().iter();
    found
        .map(|it| json!([it["code"], it["line"], it["column"]]))
        .collect()
}

#[test]
fn a_card_file_a_csv_and_an_xlsx_give_the_same_cards() {
    let typed = cards(check("a.cards", CARDS, &[]));
    assert_eq!(typed[1]["powers"][0]["name"], "Melt");
    assert_eq!(cards(check("a.csv", SHEET, &[])), typed);
    assert_eq!(
        cards(check("a.xlsx", xlsx(&[("Cards", &rows(SHEET))]), &[])),
        typed
    );
}

/// The same table as other programs and people would save it.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let table = rows(text);
    let empty = vec![String::new(); table[0].len()];
    let mut untidy: Rows = table
        .iter()
        .flat_map(|row| [row.clone(), empty.clone()])
        .collect();
    untidy[0]
        .iter_mut()
        .for_each(|header| *header = format!(" {} ", header.to_uppercase().replace(' ', "_")));
    untidy.splice(0..0, [empty.clone(), empty]);
    untidy[0][0] = "My cards, third draft".into();
    untidy
        .iter_mut()
        .for_each(|row| row.insert(0, String::new()));
    let tabs = delimited(&table, b'\t').replace('\n', "\r\n");
    vec![
        format!("\u{feff}{}", delimited(&table, b';')).into(),
        format!("sep=|\n{}", delimited(&table, b'|')).into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{tabs}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        format!("\u{feff}{tabs}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect(),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
        delimited(&untidy, b';').into(),
        xlsx(&[("Cards", &untidy)]),
    ]
}

#[test]
fn a_sheet_saved_in_another_way_gives_the_same_cards() {
    let sample = |path: &str| fs::read_to_string(repository(path)).unwrap();
    let game = sample("cards/towpath/game.cards") + "use \"a.csv\"";
    let towpath = sample("cards/towpath/cards.csv");
    for (main, text) in [
        ("use \"a.csv\"", SHEET),
        (&game, &towpath),
        (
            "game plain\nuse \"a.csv\"",
            &sample("templates/starters/plain/cards.csv"),
        ),
    ] {
        let read = |bytes: &[u8]| {
            let project = Project::new().file("a.csv", bytes).file("a.cards", main);
            let outcome = project.run(&["check", "a.cards", "--format", "json"]);
            assert!(
                outcome.codes().iter().all(|code| code == "encoding"),
                "{}",
                outcome.stdout
            );
            cards(outcome)
        };
        let original = read(text.as_bytes());
        assert_eq!(original.as_array().unwrap().len(), text.lines().count() - 1);
        for (index, bytes) in resaved(text).iter().enumerate() {
            assert_eq!(read(bytes), original, "way {index}");
        }
    }
}

#[test]
fn each_mistake_is_told_once_at_its_cell() {
    let sheet = "Name;Type;HP;ATK;DEF;Ability;Ability Text;Ability Automatic;Flavr;Qty\n\
                 A;legnd;4;3;2;;;;x;1\n\
                 B;;4,5;1,200;;;;FALSE;;two\n\
                 C;;4;3;#REF!;;Nameless.;;;1\n\
                 D;;4;3;2;Hop;\"Up.;maybe;;1\n\
                 Total;;;;;;;;;3\n";
    let expected = json!([
        ["unused-column", 1, 9],
        ["unknown-kind", 2, 2],
        ["missing-field", 3, 1],
        ["wrong-type", 3, 3],
        ["wrong-type", 3, 4],
        ["wrong-type", 3, 10],
        ["missing-field", 4, 1],
        ["error-cell", 4, 5],
        ["missing-field", 4, 7],
        ["bad-sheet", 5, 7],
        ["wrong-type", 5, 8],
        ["skipped-row", 6, 1],
    ]);
    assert_eq!(places(&check("a.csv", sheet, &[]).exits(1)), expected);
    let lacking = check(
        "a.csv",
        "Name,HP,ATK\nA,1,1\nB,2,2\n",
        &["--game", "thingamabobers"],
    );
    assert_eq!(lacking.exits(1).codes(), ["missing-field"]);
    assert_eq!(
        check("a.csv", "Fox,3\nOwl,5\n", &[]).exits(0).codes(),
        ["unsure-guess"; 2],
        "it may have a header, and the numbers may be copies"
    );
}

#[test]
fn every_sheet_of_cards_is_read_and_the_summary_tells_each_guess() {
    let (heroes, items) = (
        rows("Name,Qty,Text\nAyla,2,Heals.\n"),
        rows("Item,Price\nRope,2\nLamp,3\n"),
    );
    let book = xlsx(&[
        ("Heroes", &heroes),
        ("Items", &items),
        ("Notes", &rows("To do\nFix Ayla.\n")),
    ]);
    let project = Project::new().file("a.xlsx", &book);
    let summary = project.run(&["check", "a.xlsx"]).exits(0).stdout;
    for guess in [
        "`plain`",
        "\"Heroes\": 1 card",
        "copies from \"Qty\"",
        "names from \"Item\"",
        "\"Notes\": passed over",
    ] {
        assert!(summary.contains(guess), "{guess}: {summary}");
    }
    assert_eq!(
        cards(check("a.xlsx", &book, &["--sheet", "items"]))[1]["fields"],
        json!({"price": 3})
    );
    assert!(
        check("a.xlsx", &book, &["--sheet", "Heros"])
            .exits(1)
            .stdout
            .contains("did you mean `Heroes`")
    );

    project.write("a.cards", "game plain\nuse \"a.xlsx\" { sheet: \"Items\", name: \"B\", copies: none }\ncard \"Own\" { weight: 4 }");
    let picked = cards(project.run(&["check", "a.cards", "--format", "json"]));
    assert_eq!(
        [
            &picked[0]["name"],
            &picked[0]["fields"]["item"],
            &picked[2]["fields"]["weight"]
        ],
        [&json!("2"), &json!("Rope"), &json!(4)]
    );
}

#[test]
fn plain_prints_every_value_with_two_columns_or_twenty_five() {
    for (width, long) in [(2, 0), (2, 1), (7, 0), (9, 2), (25, 3)] {
        let value = |column: usize| {
            if column <= long {
                format!("Sentence{column}x goes on for quite a while.")
            } else {
                format!("{column}D6")
            }
        };
        let header: Vec<String> = (1..width).map(|column| format!("Col{column}x")).collect();
        let row: Vec<String> = (1..width).map(value).collect();
        let project = Project::new().file(
            "a.csv",
            format!("Name,{}\nOgre,{}\n", header.join(","), row.join(",")),
        );
        project.run(&["build", "a.csv", "--copies", "1"]).exits(0);
        let pdf = Pdf::read(&project.read("out/a.pdf"));
        let text = &pdf.cards().next().unwrap().text;
        for cell in header.iter().chain(&row) {
            assert!(
                cell.split(' ').all(|word| text.contains(word)),
                "{cell} in {text}"
            );
        }
    }
}

#[test]
fn a_count_of_uses_may_have_a_point() {
    let sheet = "Name,Hearts,Attack,Defense,Ability,Ability Uses,Ability Effect\n\
                 Moss,4.0,3.0,2.0,Grow,2.0,heal self by 1\n";
    let project = Project::new().file("a.csv", sheet);
    let report = project
        .run(&["check", "a.csv", "--format=json"])
        .exits(0)
        .json();
    assert_eq!(
        report["cards"][0]["powers"][0]["text"],
        "Heal this card by 1 heart. Twice a game."
    );
}

#[test]
fn a_card_that_is_too_full_is_offered_the_way_out() {
    let sheet = format!("Name,Cost,Story\nBard,2,{}\n", "On and on. ".repeat(400));
    let full = check("a.csv", &sheet, &[]).exits(1);
    assert_eq!(full.codes(), ["text-overflow"]);
    assert!(full.stdout.contains("--columns") && !full.stdout.contains("--card-size"));
    assert_eq!(
        cards(check("a.csv", &sheet, &["--columns", "Cost"]))[0]["fields"],
        json!({"cost": 2})
    );
}

/// Exports a file's cards, reads them back after `head`, and gives the spreadsheet's text.
fn round_trip(project: &Project, file: &str, head: &str) -> String {
    let without_paths = |mut cards: Value| {
        for card in cards.as_array_mut().unwrap() {
            let name = |path: &str| json!(path.rsplit('/').next());
            card["fields"]["art"] = card["fields"]["art"].as_str().map_or(Value::Null, name);
        }
        cards
    };
    project
        .run(&["export", file, "--to", "csv", "-o", "out/a.csv"])
        .exits(0);
    project.write("back.cards", format!("{head}\nuse \"out/a.csv\""));
    let (first, again) = (
        project.run(&["check", file, "--format", "json"]),
        project.run(&["check", "back.cards", "--format", "json"]),
    );
    assert_eq!(again.codes(), [""; 0], "{file}");
    assert_eq!(
        without_paths(cards(again)),
        without_paths(cards(first)),
        "{file}"
    );
    String::from_utf8(project.read("out/a.csv")).unwrap()
}

#[test]
fn every_sample_reads_back_from_its_export() {
    let towpath = format!("use \"{}\"", repository("cards/towpath/game.cards"));
    for (sample, head) in [
        ("thingamabobers", "game thingamabobers"),
        ("customizable", "game customizable"),
        ("battlemarch", "game battlemarch\nprint { copies: 2 }"),
        ("towpath", &towpath),
    ] {
        round_trip(
            &Project::new(),
            &repository(&format!("cards/{sample}.cards")),
            head,
        );
    }
}

#[test]
fn an_export_holds_no_formula_and_loses_nothing() {
    let awkward = r##"
card "=1+1" {
  hearts: 4, attack: 3, defense: 2, flavor: "+1 <b>not bold</b> 5%n &amp;", artist: "#REF!", color: teal
  sacrifice "@home" { cost: 1 attack, 2 hearts, text: """
    -1, then
    "more"
  """ }
  ability "'=x" { effect: deal 1 damage to an enemy
    effect: heal self by 1
    if: hearts < 4, chance: 1 in 2, otherwise: stun self for 1 turn, uses: 1 }
}
card "Total" { hearts: 4, attack: 3, defense: 2, copies: 0
  ability "No" { text: "-", automatic: no }
}"##;
    let project = Project::new()
        .file("a.cards", awkward)
        .file("b.csv", "Name,Qty,Note,Odds\n-A,2,=SUM(A1),007\nB,3,,\n");
    for (file, head) in [("a.cards", ""), ("b.csv", "game plain")] {
        let cells = rows(&round_trip(&project, file, head)).concat();
        assert!(
            !cells
                .iter()
                .any(|cell| cell.starts_with(['=', '+', '-', '@'])),
            "{cells:?}"
        );
    }
}

#[test]
fn allowing_the_same_names_does_not_change_how_columns_are_read() {
    let cards = "define game g { same-names: yes, kind card { count: number } }\nuse \"a.csv\"";
    let project = Project::new()
        .file("a.cards", cards)
        .file("a.csv", "Name,Count\nDracula,7\n");
    let card = project
        .run(&["check", "a.cards", "--format=json"])
        .exits(0)
        .json()["cards"][0]
        .take();
    assert_eq!([&card["fields"]["count"], &card["copies"]], [7, 3]);
}

/// The text of the first card that a sheet gives with no set-up.
fn first_text(project: &Project) -> String {
    project.run(&["build", "a.csv"]).exits(0);
    Pdf::read(&project.read("out/a.pdf")).pages[0].cards[0]
        .text
        .clone()
}

#[test]
fn a_sheet_of_finished_pictures_prints_them_alone() {
    let project = Project::new()
        .file(
            "a.csv",
            "Front,Back,Count\nimg/cave_troll.png,img/back.png,1\n",
        )
        .file("img/cave_troll.png", picture(700, 1))
        .file("img/back.png", picture(700, 2));
    assert_eq!(first_text(&project), "");
    let card = project.run(&["check", "a.csv", "--format=json"]).json()["cards"][0].take();
    assert_eq!(card["name"], "Cave Troll");
    assert_eq!(card["fields"]["art"], "img/cave_troll.png");
    assert_eq!(card["fields"]["back"], "img/back.png");
}

#[test]
fn words_that_stand_in_for_a_name_keep_their_markup() {
    let sheet =
        "ID,Text\n1,Everyone <b>wearing</b> red<br>sings a *long* song for all the others\n";
    let text = first_text(&Project::new().file("a.csv", sheet));
    assert!(
        text.contains("wearing") && !text.contains(['<', '*', '\\']),
        "{text}"
    );
}

#[test]
fn a_row_can_have_tags_and_a_cost_that_is_an_effect() {
    let sheet = "Name,Hearts,Attack,Defense,Tags,Sacrifice,Sacrifice Cost,Sacrifice Effect\n\
                 Imp,5,3,2,\"fire, flying\",Boom,\"1 heart, Stun self for 1 turn\",do 4 to fire cards\n";
    let project = Project::new().file("a.csv", sheet);
    let report = project.run(&["check", "a.csv", "--format=json"]).json();
    let (card, power) = (&report["cards"][0], &report["cards"][0]["powers"][0]);
    assert_eq!(card["fields"]["tags"], "fire, flying");
    assert_eq!(power["cost"]["hearts"], 1);
    assert_eq!(power["cost"]["effects"][0], "Stun self for 1 turn");
    assert_eq!(power["text"], "Deal 4 damage to all fire cards.");
}
