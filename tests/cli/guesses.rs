//! What the importer decides about real-life spreadsheets, and how the user settles it.

use serde_json::{Value, json};

use crate::project::{Outcome, Project, picture};
use crate::sheets::{rows, xlsx};

fn check(project: &Project, args: &[&str]) -> Outcome {
    project.run(&[&["check", "--format=json"], args].concat())
}

/// Each card as `2 x Name`, with the values of its fields.
fn cards(outcome: &Outcome) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let card = |card: &Value| {
        let fields = card["fields"].as_object().unwrap().values();
        let fields = String::from_iter(fields.map(|it| format!("|{}", text(it))));
        format!("{} x {}{fields}", card["copies"], text(&card["name"]))
    };
    outcome.json()["cards"]
        .as_array()
        .unwrap()
        .iter()
        .map(card)
        .collect()
}

#[track_caller]
fn gives(project: &Project, args: &[&str], expected: &[&str], codes: &[&str]) {
    let outcome = check(project, args).exits(0);
    assert_eq!(cards(&outcome), expected, "{args:?}");
    assert_eq!(outcome.codes(), codes, "{args:?}");
}

fn samples() -> Project {
    Project::copy_of("tests/sheets")
}

#[test]
#[rustfmt::skip]
fn each_sample_gives_its_cards() {
    let project = samples();
    let all: [(&str, &[&str], &[&str]); 17] = [
        ("notes-sheet.xlsx", &["3 x Eel|Slip past one guard.", "3 x Newt|Hide until dawn."], &[]),
        ("count-header-not-english.csv", &["12 x Anguille|Passe un garde.", "1 x Triton|Se cache."], &[]),
        ("blank-count-prints-three.csv", &["3 x Eel|Slip past one guard.", "3 x Newt|Hide until dawn.", "2 x Toad|Sit still."], &["unsure-guess"]),
        ("nameless-row-with-count.csv", &["1 x Eel|beast", "1 x Newt|beast", "6 x Marker|marker"], &[]),
        ("side-by-side-tables.csv", &["3 x Peck|Deal one damage.", "3 x Glide|Move two spaces.", "3 x Splash|Push one rival.", "3 x Dive|Dodge an attack."], &["unsure-guess"]),
        ("headerless-refused.csv", &["3 x Eel|2|1|Slip past one guard.", "3 x Newt|1|3|Hide until dawn.", "3 x Toad|4|2|Sit still."], &["unsure-guess"]),
        ("records.json", &["2 x Eel"], &[]),
        ("records.yml", &["2 x Eel"], &[]),
        ("foreign-markup.csv", &["1 x Eel|When Eel moves, draw a card (*once a turn*)."], &[]),
        ("sheet-kind.cards", &["3 x Ylva|5", "3 x Storm|Lose a turn."], &[]),
        ("general-prefix.xlsx", &["3 x Sword|+3|Cost: 5", "3 x Curse|-2|Cost: 1", "3 x Axe|+4|$7"], &[]),
        ("hidden-zero.xlsx", &["3 x Ant|Elf (rare)", "3 x Bee|2|Orc (rare)"], &[]),
        ("inline-with-v.xlsx", &["3 x Ant|1.", "3 x Bee|two words"], &[]),
        ("surrogates.xlsx", &["3 x Ant|smile 😀", "3 x Bee|two words"], &[]),
        ("month-locale.xlsx", &["3 x Ant|1. März 2024", "3 x Bee|1 mars"], &[]),
        ("formula-str-unsaved.xlsx", &["3 x Ant", "3 x Bee|two words"], &["error-cell"]),
        ("polish-flag.cards", &["3 x Ant|false", "3 x Bee|true"], &[]),
    ];
    for (file, expected, codes) in all {
        gives(&project, &[file], expected, codes);
    }
}

#[test]
fn what_is_passed_over_is_named() {
    let project = samples();
    let says = |file: &str, words: &str| {
        let outcome = project.run(&["check", file]).exits(0);
        let said = outcome.stdout + &outcome.stderr;
        assert!(said.contains(words), "{said}");
    };
    says("notes-sheet.xlsx", "\"Sources\": passed over");
    says("power-column.csv", "\"Ability\"");
    says("message-flood.csv", " | B");
    assert_eq!(
        check(&project, &["message-flood.csv"]).codes(),
        ["skipped-row"; 30]
    );
    project.write("a.csv", "Name,Kind,HP,ATK,DEF\nEgg,,,lots,1\n");
    assert!(
        project
            .run(&["check", "a.csv"])
            .stderr
            .contains("Egg |  |  | lots | 1")
    );
}

#[test]
fn a_second_table_has_its_own_labels() {
    let report = check(&samples(), &["second-table-header.csv"])
        .exits(0)
        .json();
    assert_eq!(report["cards"].as_array().unwrap().len(), 4);
    assert_eq!(report["cards"][1]["fields"]["dieta"], "Cangrejos");
    let fields = json!({"grupo": "Lugar", "clima": "Seco", "poder": "Oculta una carta"});
    assert_eq!(report["cards"][3]["fields"], fields);
}

#[test]
fn both_ways_that_the_help_offers_end_the_warning() {
    let project = samples().file(
        "rows.csv",
        "Name,Cost,Text\nEel,1,Slips.\nTools,,\nRope,2,Holds.\n",
    );
    let ideas = rows("Name,Cost,Text\nOwl,1,Hoots.\n");
    project.write(
        "a.xlsx",
        xlsx(&[
            ("Cards", &rows("Name,Cost,Text\nEel,1,Slips.\n")),
            ("Ideas", &ideas),
        ]),
    );
    project.write(
        "lone.csv",
        "Name,Qty,Text\nEel,1,Slips.\nWild,,\nOwl,2,Hoots.\n",
    );
    let lone = ["1 x Eel|Slips.", "2 x Owl|Hoots."];
    gives(&project, &["lone.csv"], &lone, &["unsure-guess"]);
    project.write("count.csv", "Name,Player count\nEel,2\n");
    for (file, counts) in [
        ("headerless-first-card-lost.csv", [2, 3]),
        ("headerless-refused.csv", [3, 2]),
        ("side-by-side-tables.csv", [4, 2]),
        ("rows.csv", [3, 2]),
        ("a.xlsx", [2, 1]),
        ("count.csv", [1, 1]),
    ] {
        let report = check(&project, &[file]).exits(0).json();
        assert_eq!(report["diagnostics"][0]["code"], "unsure-guess", "{file}");
        let help = report["diagnostics"][0]["help"].as_str().unwrap();
        let ways = Vec::from_iter(help.split('`').skip(1).step_by(2));
        assert_eq!(ways.len(), 2, "{help}");
        for (flags, count) in ways.into_iter().zip(counts) {
            let flags = flags.replace("\"Player count\"", "B");
            let settled = check(&project, &Vec::from_iter(flags.split(' ').chain([file]))).exits(0);
            assert_eq!(
                (cards(&settled).len(), settled.codes()),
                (count, vec![]),
                "{file} {flags}"
            );
        }
    }
}

#[test]
fn every_guess_can_be_settled_in_a_use() {
    let game = "define game g { kind hero { life: optional number }, kind event { life: optional number } }";
    let keys = "header: 2, skip-rows: 4, name: \"Who\", copies: \"C\", art: none, kind: event";
    let project = Project::new()
        .file(
            "a.csv",
            "Name,Cost,Text\nWho,Life,Stock\nEel,1,4\nOld,1,1\nTotal,1,5\n",
        )
        .file("a.cards", format!("{game}\nuse \"a.csv\" {{ {keys} }}"));
    gives(
        &project,
        &["a.cards"],
        &["4 x Eel|1", "5 x Total|1"],
        &["skipped-row"],
    );
    assert_eq!(
        check(&project, &["a.cards"]).json()["cards"][0]["kind"],
        "event"
    );
    for wrong in [
        "--header=9",
        "--range=Z1:Z2",
        "--skip-rows=x",
        "--back-column=Rear",
        "--sheet=A",
    ] {
        assert_eq!(
            check(&project, &["a.csv", wrong]).exits(1).codes(),
            ["bad-sheet"]
        );
    }
}

#[test]
fn only_some_headers_count_copies() {
    let project = Project::new();
    let counts = [
        "Num",
        " QTY ",
        "CardCount",
        "# of copies",
        "Amount",
        "No. of cards",
        "Anzahl",
        "Кол-во",
    ];
    let others = [
        "ID",
        "#",
        "Card number",
        "Discount",
        "Country",
        "Num players",
        "Damage amount",
    ];
    for header in counts.into_iter().chain(others) {
        project.write("a.csv", format!("Name,{header}\nEel,7\nOwl,9\n"));
        let expected = if counts.contains(&header) {
            ["7 x Eel", "9 x Owl"]
        } else {
            ["3 x Eel|7", "3 x Owl|9"]
        };
        gives(&project, &["a.csv"], &expected, &[]);
    }
    project.write("a.csv", "Name,Wood count,Clay count\nHut,0,2\n");
    gives(&project, &["a.csv"], &["3 x Hut|0|2"], &["unsure-guess"]);
}

#[test]
fn the_header_is_found_below_titles_and_in_two_rows() {
    let project = Project::new();
    let table = "Eläin,Koti,Voima\nKettu,metsä,3\nHauki,järvi,5\n";
    for title in [
        "",
        "Kortit\n",
        "Kortit,,v2\n\n",
        "Tekijä,Aino\nVersio,3\n",
        "Yhteensä,,54\n",
    ] {
        project.write("a.csv", format!("{title}{table}"));
        gives(
            &project,
            &["a.csv"],
            &["3 x Kettu|metsä|3", "3 x Hauki|järvi|5"],
            &[],
        );
    }
    for (text, keys) in [
        ("My dares\n\nName\nSing\nHop", ""),
        ("Kortti,Teksti\nAttack,Osuu.\nDefense,Torjuu.", "teksti"),
        (
            "English,Spanish\ndog,perro\nname,nombre\nbook,libro",
            "spanish",
        ),
        ("Name,1,2\nFox,3,4\nOwl,5,6", "column-1 column-2"),
        (
            "Name,Stats,,\n,HP,ATK,Luck\nFox,1,2,3\nOwl,4,5,6",
            "hp atk luck",
        ),
        (
            "Name,Cost,,Gain,\n,Wood,Clay,Wood,Clay\nHut,1,2,3,4\nBarn,4,5,6,7",
            "cost-wood cost-clay gain-wood gain-clay",
        ),
    ] {
        project.write("a.csv", text);
        let outcome = check(&project, &["a.csv"]).exits(0);
        let fields = outcome.json()["cards"][0]["fields"].take();
        let found = Vec::from_iter(fields.as_object().unwrap().keys().cloned());
        assert_eq!(
            (found.join(" "), outcome.codes()),
            (keys.to_owned(), vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_column_of_colours_is_never_the_name() {
    let csv = "rank,color,picture\n1,#228833,leaf.png\n2,#CC6600,leaf.png\n";
    let project = Project::new()
        .file("a.csv", csv)
        .file("leaf.png", picture(700, 1));
    assert_eq!(
        check(&project, &["a.csv"]).json()["cards"][1]["name"],
        "Leaf"
    );
}

#[test]
fn records_may_be_nested_named_or_merged() {
    let project = Project::new()
        .file(
            "a.json",
            r#"{"v": 1, "cards": [{"name": "Eel", "cost": {"wood": 2}, "tags": ["wet", "long"]}]}"#,
        )
        .file(
            "b.yaml",
            "Eel: &base\n  code: 007\n  qty: 2\nOwl:\n  <<: *base\n  qty: 1\n",
        )
        .file("f.yml", "- Eel:\n    cost: 1\n- Owl:\n    cost: 2\n")
        .file("g.yml", "- Sing a song\n- Choose: hop or skip\n- Hum\n")
        .file("h.yml", "- :title: Eel\n  :count: 2\n")
        .file("c.json", "[{\"name\": \"Eel\"")
        .file("d.yml", "version: 2");
    gives(&project, &["a.json"], &["3 x Eel|2|wet, long"], &[]);
    gives(&project, &["b.yaml"], &["2 x Eel|007", "1 x Owl|007"], &[]);
    gives(&project, &["f.yml"], &["3 x Eel|1", "3 x Owl|2"], &[]);
    for (file, text) in [
        (
            "i.json",
            "```json\n// Mine\n[{\"name\": \"Eel\", \"count\": 2,},]\n```",
        ),
        ("i.yml", "```\n- name:\u{a0}Eel\n\tcount: 2\n```"),
    ] {
        project.write(file, text);
        gives(&project, &[file], &["2 x Eel"], &[]);
    }
    let dares = ["3 x Sing a song", "3 x Choose: hop or skip", "3 x Hum"];
    gives(&project, &["g.yml"], &dares, &[]);
    gives(&project, &["h.yml"], &["2 x Eel"], &[]);
    for file in ["c.json", "d.yml"] {
        assert_eq!(check(&project, &[file]).exits(1).codes(), ["bad-sheet"]);
    }
    let level = |at: usize| format!("a{}: &a{0} [{}]\n", at + 1, format!("*a{at}, ").repeat(10));
    project.write(
        "e.yml",
        "a0: &a0 x\n".to_owned() + &String::from_iter((0..12).map(level)),
    );
    assert_eq!(check(&project, &["e.yml"]).exits(1).codes(), ["too-large"]);
}

#[test]
fn a_field_of_the_users_game_is_not_taken_for_the_count() {
    let game = "define game g { guess-columns: yes, kind card { amount: optional number } }";
    let project = Project::new()
        .file("a.cards", format!("{game}\nuse \"a.csv\""))
        .file("a.csv", "Name,Amount\nCoin,5\n");
    gives(&project, &["a.cards"], &["3 x Coin|5"], &[]);
}

#[test]
fn a_list_with_no_header_keeps_its_last_row_and_asks_about_its_counts() {
    let project = Project::new();
    project.write(
        "a.csv",
        "Sniper,4,attack,10\nTank,1,attack,100\nPlane,3,attack,50",
    );
    assert_eq!(cards(&check(&project, &["a.csv"]).exits(0)).len(), 3);
    project.write(
        "a.csv",
        "1;Volcanic;Arma;2\n2;Barril;Objeto;1\n3;Bang;Efecto;25\n4;Mira;Objeto;1",
    );
    assert_eq!(cards(&check(&project, &["a.csv"]).exits(0)).len(), 4);
    let outcome = check(&project, &["a.csv", "--header=none"]);
    let help = outcome.json()["diagnostics"][0]["help"].take();
    assert!(
        help.as_str().unwrap().ends_with("add `--copies-column D`"),
        "{help}"
    );
    let args = ["a.csv", "--header=none", "--copies-column=D"];
    let all = [
        "2 x Volcanic|1|Arma",
        "1 x Barril|2|Objeto",
        "25 x Bang|3|Efecto",
        "1 x Mira|4|Objeto",
    ];
    gives(&project, &args, &all, &[]);
}

#[test]
fn an_unsure_column_of_copies_also_names_its_empty_cells() {
    let rows = "Name,Text,Initial quantity\nEel,Swims.,2\nNewt,Crawls.,\nOwl,Flies.,1";
    let project = Project::new().file("a.csv", rows);
    let message = check(&project, &["a.csv"]).json()["diagnostics"][0]["message"].take();
    assert!(
        message.as_str().unwrap().ends_with("is empty in row 3"),
        "{message}"
    );
}

#[test]
fn links_that_are_not_the_art_are_not_looked_for() {
    let rows = "Name,Text,Image link\nBuy,Buy one.,https://example.invalid/a.svg";
    let project = Project::new().file("a.csv", rows);
    let codes = check(&project, &["a.csv", "--art-column=none"]).codes();
    assert!(
        !codes.iter().any(|code| code == "missing-file"),
        "{codes:?}"
    );
}

#[test]
fn a_column_that_is_chosen_for_the_names_is_not_suspected_of_holding_the_copies() {
    let rows = "Eel,2,Slips past.\nNewt,1,Hides well.\nToad,4,Sits still.\n";
    let project = Project::new().file("a.csv", rows);
    let codes = |flag| check(&project, &["a.csv", "--header=none", flag]).codes();
    assert_eq!(codes("--name-column=A"), ["unsure-guess"]);
    assert_eq!(codes("--name-column=B"), [""; 0]);
}
