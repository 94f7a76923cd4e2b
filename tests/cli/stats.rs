//! `deckpress stats`. The odds are worked out by hand, by counting hands.

use serde_json::{Value, json};

use crate::project::{Project, repository};

const GAME: &str = r#"game embers
define game embers {
  copies: 1
  kind beast { cost: whole number, element: one of fire, water, rare: flag, text: optional text }
  kind land { element: one of fire, water }
}
beast "Spark" { cost: 1, element: fire, text: "Small." }
beast "Imp" { cost: 2, element: fire, rare: yes, text: "Sly." }
beast "Ogre" { cost: 5, element: water, copies: 6 }
land "Lake" { element: water, copies: 2 }
deck "Red" { 3 x "Spark", 2 x "Imp", 14 x "Ogre", 1 x "Spark" }
deck "Blue" { 1 x "Imp", 4 x "Lake" }
"#;

fn game() -> Project {
    Project::new().file("a.cards", GAME)
}

fn report(project: &Project, file: &str, flags: &[&str]) -> Value {
    let args = [&["stats", file, "--format", "json"], flags].concat();
    project.run(&args).exits(0).json()
}

#[track_caller]
fn assert_odds(odds: &Value, hits: u32, hands: u32) {
    let error = odds.as_f64().unwrap() - f64::from(hits) / f64::from(hands);
    assert!(error.abs() < 1e-12, "{odds} is not {hits} in {hands}");
}

#[test]
fn the_odds_count_every_copy() {
    let project = game();
    let odds = |flags: &[&str]| {
        let flags = [&["--deck", "red", "--want", "cost <= 2"], flags].concat();
        report(&project, "a.cards", &flags)["odds"].clone()
    };
    // Of the C(20,7) = 77,520 hands, C(14,7) = 3,432 have none of the 6, and 6 × C(14,6) = 18,018 one.
    assert_odds(&odds(&["--draw", "7"]), 77_520 - 3_432, 77_520);
    assert_odds(&odds(&["--at-least", "2"]), 77_520 - 3_432 - 18_018, 77_520);
    assert_odds(&odds(&["--at-most", "1"]), 3_432 + 18_018, 77_520);
    assert_odds(
        &odds(&["--at-least", "1", "--at-most", "1"]),
        18_018,
        77_520,
    );
    assert_odds(&odds(&["--draw", "1"]), 6, 20);
    assert_eq!(odds(&["--draw", "15"]), 1.0);
    assert_eq!(odds(&["--draw", "0"]), 0.0);
    assert_eq!(odds(&["--at-least", "7"]), 0.0);
}

#[test]
fn each_deck_has_its_odds_and_a_card_without_the_field_is_not_wanted() {
    let project = game();
    let each = report(&project, "a.cards", &["--want", "cost <= 2", "--draw", "2"]);
    assert_eq!(each["odds"], Value::Null);
    assert_odds(&each["decks"][0]["odds"], 190 - 91, 190);
    assert_odds(&each["decks"][1]["odds"], 4, 10);
    for (want, wanted) in [
        ("kind = land or rare", 3),
        ("element = water and not (cost > 4)", 2),
        (" name = \"ogre\" ", 6),
        ("contains(text, \"s\")", 2),
    ] {
        let all = report(
            &project,
            "a.cards",
            &["--all-cards", "--draw", "1", "--want", want],
        );
        assert_odds(&all["odds"], wanted, 10);
    }
}

#[test]
fn the_json_has_every_value_of_every_field() {
    let blue = &report(&game(), "a.cards", &["--deck", "Blue"])["decks"][0];
    assert_eq!((&blue["cards"], &blue["designs"]), (&json!(5), &json!(2)));
    let cost = json!({"field": "cost", "type": "number", "values": [{"value": 2, "cards": 1}], "missing": 4, "mean": 2.0});
    assert_eq!(blue["fields"][1], cost);
    let rare = json!([{"value": false, "cards": 4}, {"value": true, "cards": 1}]);
    assert_eq!(blue["fields"][3]["values"], rare);
}

#[test]
fn the_manual_shows_what_the_program_prints() {
    let page = std::fs::read_to_string(repository("docs/stats.md")).unwrap();
    let cards = page.split("```cards\n").nth(1).unwrap();
    let project = Project::new().file("embers.cards", cards.split_once("```").unwrap().0);
    for flags in [
        &[][..],
        &["--deck", "Red", "--draw", "7", "--want", "cost <= 2"],
    ] {
        let printed = project.run(&[&["stats", "embers.cards"], flags].concat());
        let printed = printed.exits(0).stdout;
        assert!(page.contains(&format!("\n{printed}```")), "{printed}");
    }
}

#[test]
fn a_spreadsheet_is_counted_whole_and_many_numbers_are_put_in_ranges() {
    let rows = (1..=50).map(|it| {
        format!(
            "Card {it},{},{},2\n",
            2 * it,
            ["Red", "red ", "Blue"][it % 3]
        )
    });
    let sheet = format!("Name,Mana Cost,Team,Copies\n{}", String::from_iter(rows));
    let project = Project::new().file("a.csv", sheet);
    let printed = project.run(&["stats", "a.csv"]).exits(0).stdout;
    let has = |label: &str, count: &str| {
        let mut lines = printed.lines();
        assert!(
            lines.any(|it| it.trim_start().starts_with(label) && it.ends_with(count)),
            "{printed}"
        );
    };
    has("0 to 9 ", " 8");
    has("10 to 19 ", " 10");
    has("average ", " 51");
    has("red ", " 66");
    let odds = report(
        &project,
        "a.csv",
        &["--draw", "2", "--want", "mana-cost <= 4"],
    );
    assert_odds(&odds["odds"], 4_950 - 4_560, 4_950);
}

#[test]
fn a_column_of_numbers_with_an_x_in_it_can_be_compared() {
    let sheet = "Name,Cost,Copies\nAnt,1,1\nBee,X,2\nCat,10,3\nDog,2,4\n";
    let project = Project::new().file("a.csv", sheet);
    for (want, wanted) in [
        ("cost <= 2", 5),
        ("cost > 2 or cost = \"x\"", 5),
        ("cost = \"2\"", 4),
        ("cost = 2", 4),
    ] {
        let all = report(&project, "a.csv", &["--draw", "1", "--want", want]);
        assert_odds(&all["odds"], wanted, 10);
    }
}

#[test]
fn the_charts_of_every_sample_fit_a_terminal() {
    for sample in [
        "thingamabobers",
        "customizable",
        "battlemarch",
        "lanternwild",
        "towpath",
    ] {
        let file = repository(&format!("cards/{sample}.cards"));
        let printed = Project::new().run(&["stats", &file]).exits(0).stdout;
        let mut bars = printed.lines().filter(|line| line.contains('█')).peekable();
        assert!(
            bars.peek().is_some() && bars.all(|line| line.chars().count() <= 80),
            "{printed}"
        );
    }
}

#[test]
fn a_deck_that_breaks_a_rule_is_counted() {
    let cards = "card \"Egg\" { hearts: 3, attack: 7, defense: 1 }\ndeck \"Two\" { 2 x \"Egg\" }";
    let project = Project::new().file("a.cards", cards);
    let two = report(&project, "a.cards", &["--want", "count(powers) = 0"]);
    assert_eq!(
        (&two["odds"], &two["decks"][0]["draw"]),
        (&json!(1.0), &json!(2))
    );
}

#[test]
fn a_mistake_is_shown_where_it_is() {
    let project = game();
    let told = |flags: &[&str]| {
        project
            .run(&[&["stats", "a.cards"], flags].concat())
            .exits(1)
            .stderr
    };
    for (want, parts) in [
        (
            "rare and cots <= 2",
            &["--want:1:10", "did you mean `cost`?"][..],
        ),
        ("element = fyre", &["--want:1:11", "did you mean `fire`?"]),
        ("cost <=", &["--want:1:6", "write what to compare with"]),
        ("cost + 1", &["wrong-type", "--want:1:1"]),
        ("fire", &["element = \"fire\""]),
        ("1 / (cost - 2) > 0", &["for \"Imp\", this divides by zero"]),
        ("name = imp", &["text goes in quotes: name = \"Imp\""]),
        (" ", &["does not say which cards you want"]),
    ] {
        let told = told(&["--want", want]);
        assert!(parts.iter().all(|part| told.contains(part)), "{told}");
    }
    assert!(told(&["--deck", "Rad"]).contains("did you mean \"Red\"?"));
    assert!(told(&["--want", "rare", "--draw", "6"]).contains("\"Blue\" has only 5 cards"));
    let json = project.run(&["stats", "a.cards", "--want", "cots", "--format", "json"]);
    assert_eq!(json.exits(1).codes(), ["unknown-name"]);
    project.run(&["stats", "a.cards", "--draw", "7"]).exits(2);
}
