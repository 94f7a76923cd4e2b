//! Landscape cards, tokens and several sizes in one game, on paper, in a box and in every export.

use std::io::{Cursor, Read};

use serde_json::Value;

use crate::pdf::{Pdf, close};
use crate::project::{Project, check};

/// Each front shows `F` and the name in its middle, on gold.
const MIXED: &str = r#"
define game mixed {
  copies: 1
  kind card { cost: optional number, text: optional text }
  kind place { card-size: 88mm, 63mm }
  kind coin { card-size: 25mm  shape: Round }
  kind tile { card-size: 40mm, 40mm
    shape: hex }
}
layout front { rect { fill: gold }  text { value: "F{name}"  align: center } }
layout back { rect { fill: teal }  text { value: "B"  align: center } }
card "a" { cost: 2, text: "**Draw** a card.", copies: 2 }
coin "b" { copies: 3 }
place "c" { }
tile "d" { }
"#;
const GOLD: [u8; 4] = [255, 215, 0, 255];

fn mixed() -> Project {
    Project::new().file("a.cards", MIXED)
}

/// Runs a command on `a.cards`, and gives the paths that it wrote.
#[track_caller]
fn run(project: &Project, command: &str) -> Vec<String> {
    let words = command.split(' ').chain(["a.cards", "--format=json"]);
    let report = project.run(&Vec::from_iter(words)).exits(0).json();
    let outputs = report["outputs"].as_array().unwrap().iter();
    Vec::from_iter(outputs.map(|it| it["path"].as_str().unwrap().to_owned()))
}

#[track_caller]
fn pdf(project: &Project, command: &str) -> Pdf {
    Pdf::read(&project.read(&run(project, command)[0]))
}

/// The first word of each card that has any, with its width and height on the page.
fn measured(pdf: &Pdf) -> Vec<String> {
    let cards = pdf.cards().filter(|card| !card.text.is_empty());
    let line = |card: &crate::pdf::Drawing| {
        let [.., width, height] = card.place;
        format!("{} {width:.1}x{height:.1}", card.text.trim())
    };
    cards.map(line).collect()
}

fn picture(project: &Project, name: &str) -> image::RgbaImage {
    let path = project.path(format!("out/a/{name}.png"));
    image::open(path).unwrap().into_rgba8()
}

#[test]
fn each_size_has_its_sheets_and_a_landscape_card_lies_turned_among_the_upright() {
    let pdf = pdf(&mixed(), "build --blank 1");
    let (card, coin) = ("Fa 63.0x88.0", "Fb 25.0x25.0");
    let wanted = [
        card,
        card,
        "Fc 63.0x88.0",
        "F 63.0x88.0",
        coin,
        coin,
        coin,
        "Fd 40.0x40.0",
    ];
    assert_eq!(measured(&pdf), wanted);
    assert_eq!(pdf.pages.len(), 3);
}

#[test]
fn another_card_size_moves_only_the_cards_of_the_games_size() {
    let mut sizes = measured(&pdf(&mixed(), "build --card-size mini --copies 1"));
    sizes.sort();
    assert_eq!(
        sizes,
        [
            "Fa 44.0x63.0",
            "Fb 25.0x25.0",
            "Fc 44.0x63.0",
            "Fd 40.0x40.0"
        ]
    );
    let words = [
        "build",
        "a.cards",
        "--card=b",
        "--card-size=mini",
        "--format=json",
    ];
    assert_eq!(mixed().run(&words).exits(0).codes(), ["no-fit"]);
}

#[test]
fn a_new_shape_or_size_is_a_change() {
    let project = mixed();
    run(&project, "build");
    let changed = MIXED.replace("shape: hex", "shape: circle");
    project.write("a.cards", changed.replace("25mm", "30mm"));
    let mut sizes = measured(&pdf(&project, "build --changed"));
    sizes.dedup();
    assert_eq!(sizes, ["Fb 30.0x30.0", "Fd 40.0x40.0"]);
}

#[test]
fn a_size_or_shape_that_cannot_work_is_reported_at_its_place() {
    for (keys, code, says) in [
        (
            "card-size: 30mm, 40mm\nshape: circle",
            "wrong-type",
            "`card-size: 30mm, 30mm`",
        ),
        (
            "card-size: poker\nshape: hex",
            "wrong-type",
            "a hexagon is about as wide",
        ),
        ("shape: circel", "wrong-type", "`circle`"),
        ("card-size: 3mm, 3mm", "wrong-type", "from 10mm"),
        ("size: 88mm, 63mm", "wrong-type", "`card-size: 88mm, 63mm`"),
        ("card-size: 300mm, 400mm", "no-fit", "--paper"),
    ] {
        let text = format!("define game g {{ kind chip {{\n{keys}\n}} }}\nchip \"A\" {{ }}");
        let report = check(&text).exits(1).json();
        let [only] = &report["diagnostics"].as_array().unwrap()[..] else {
            panic!("{keys}: {report}")
        };
        assert_eq!(
            (&only["code"], &only["line"]),
            (&code.into(), &2.into()),
            "{only}"
        );
        assert!(only.to_string().contains(says), "{only}");
    }
}

#[test]
fn a_field_of_the_users_keeps_the_name_shape() {
    let kind = "kind gem { shape: one of circle, star\ncard-size: number }";
    let text = format!("define game g {{ {kind} }}\ngem \"A\" {{ shape: circle, card-size: 3 }}");
    let pdf = pdf(&Project::new().file("a.cards", text), "build --copies 1");
    let card = pdf.cards().next().unwrap();
    assert!(close(&card.place[2..], &[63.0, 88.0]) && card.text.contains("circle"));
}

#[test]
fn words_that_the_edge_would_cut_are_an_error() {
    let text = MIXED.replace("\"F{name}\"  align: center", "\"F{name}\"");
    let report = check(&text).exits(1).json();
    let messages = report["diagnostics"].to_string();
    assert!(
        messages.contains("the edge of") && messages.contains("Fb"),
        "{messages}"
    );
}

#[test]
fn pictures_have_each_cards_size_and_are_clear_around_a_token() {
    let project = mixed();
    run(&project, "export --to png --dpi 127");
    let sizes = ["a", "b", "c", "d"].map(|name| picture(&project, name).dimensions());
    assert_eq!(sizes, [(315, 440), (125, 125), (440, 315), (200, 200)]);
    let (coin, tile) = (picture(&project, "b"), picture(&project, "d"));
    assert_eq!(
        (coin.get_pixel(12, 12)[3], coin.get_pixel(62, 2).0),
        (0, GOLD)
    );
    // A regular hexagon of 40 mm is 34.6 mm high.
    assert_eq!(
        (tile.get_pixel(100, 11)[3], tile.get_pixel(100, 15).0),
        (0, GOLD)
    );
}

#[test]
fn bleed_follows_a_tokens_outline_whether_the_kind_or_the_layout_gives_that() {
    let drawn = "define game g { size: 25mm, 25mm
        kind coin { }
        kind tile { } }
        layout front for coin { ellipse { fill: gold } }
        layout front for tile { path { value: \"M6 1.7 H19 L25 12.5 L19 23.3 H6 L0 12.5 Z\"  fill: gold } }
        coin \"b\" { }\ntile \"d\" { }";
    for text in [MIXED, drawn] {
        let project = Project::new().file("a.cards", text);
        run(&project, "export --to png --dpi 127 --bleed 2mm");
        let (coin, tile) = (picture(&project, "b"), picture(&project, "d"));
        // Along the diagonal, the cut is at 28 pixels and the bleed ends at 21.
        let diagonal = [24, 18].map(|at| coin.get_pixel(at, at).0);
        assert_eq!(diagonal, [GOLD, [255; 4]]);
        assert_eq!(tile.get_pixel(3, tile.height() / 2).0, GOLD);
    }
}

#[test]
fn a_landscape_card_has_the_very_back_of_the_upright_ones() {
    let project = mixed();
    let paths = run(
        &project,
        "export --to png --preset mpc --backs --dpi 50 --card a --card c",
    );
    let names = Vec::from_iter(paths.iter().filter_map(|it| it.rsplit(['/', '\\']).next()));
    assert_eq!(names, ["a.png", "c.png", "back.png"]);
    assert_eq!(picture(&project, "c").dimensions(), (137, 187));
    let words = [
        "export",
        "a.cards",
        "--to=png",
        "--preset=mpc",
        "--format=json",
    ];
    assert_eq!(project.run(&words).exits(1).codes(), ["no-fit"]);
}

#[test]
fn the_built_in_looks_fill_a_landscape_card_and_print_all_of_a_token() {
    let game = "define game g { kind card { cost: number, text: text }
        kind coin { like: card  card-size: 40mm  shape: circle } }
        card \"Quay\" { cost: 2, text: \"Ships rest here.\" }
        coin \"Gold\" { cost: 7, text: \"Spend it well.\" }";
    let project = Project::new().file("a.cards", game);
    project.write("b.csv", "Name,Cost,Text\nQuay,2,Ships rest here.\n");
    for file in ["a.cards", "b.csv"] {
        let flags = ["--to=png", "--card-size=88x63mm", "--dpi=51", "-o", "out/a"];
        project
            .run(&[&["export", file][..], &flags].concat())
            .exits(0);
        // The pale panel reaches from side to side.
        let card = picture(&project, "quay");
        assert!(
            [7, 169].iter().all(|&x| card.get_pixel(x, 100)[0] > 230),
            "{file}"
        );
    }
    let pdf = pdf(&project, "build --card Gold --copies 1");
    let text = &pdf.cards().next().unwrap().text;
    assert!(
        ["Gold", "7", "Spend"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn a_text_too_long_for_the_landscape_look_gets_the_whole_width() {
    let text = "The tide comes in and lifts every ship. ".repeat(27);
    let game = "define game g { size: 88mm, 63mm\nkind card { text: text } }";
    check(&format!("{game}\ncard \"Tide\" {{ text: \"{text}\" }}")).exits(0);
}

#[test]
fn a_shops_pdf_has_one_face_on_each_page_and_says_where_to_trim() {
    let pdf = pdf(&mixed(), "export --to pdf --bleed 3mm --backs");
    let pages = Vec::from_iter(pdf.file.page_iter());
    let cuts = [(63.0, 88.0), (63.0, 88.0), (25.0, 25.0), (40.0, 40.0)];
    assert_eq!(pages.len(), 2 * cuts.len());
    for (index, id) in pages.into_iter().enumerate() {
        let corners = |key: &str| {
            let corners = pdf.file.get_dictionary(id).unwrap().get(key.as_bytes());
            let corners = corners.unwrap().as_array().unwrap().iter();
            Vec::from_iter(corners.map(|it| it.as_float().unwrap() * 25.4 / 72.0))
        };
        let (width, height) = cuts[index / 2];
        assert!(close(
            &corners("TrimBox"),
            &[3.0, 3.0, width + 3.0, height + 3.0]
        ));
        assert!(close(
            &corners("BleedBox"),
            &[0.0, 0.0, width + 6.0, height + 6.0]
        ));
        assert_eq!(corners("MediaBox"), corners("BleedBox"));
    }
    let words = Vec::from_iter(pdf.pages.iter().map(|page| page.rest.text.trim()));
    assert_eq!(words, ["Fa", "B", "Fc", "B", "Fb", "B", "Fd", "B"]);
}

#[test]
fn tabletop_simulator_gets_a_pile_for_each_size_with_descriptions_and_sideways_cards() {
    let project = mixed();
    let paths = run(&project, "export --to tts --dpi 20");
    let save: Value = serde_json::from_slice(&project.read(paths.last().unwrap())).unwrap();
    let [cards, coins, tile] = &save["ObjectStates"].as_array().unwrap()[..] else {
        panic!("{save}")
    };
    let cards = cards["ContainedObjects"].as_array().unwrap();
    let sideways = Vec::from_iter(cards.iter().map(|it| it["SidewaysCard"] == true));
    assert_eq!(sideways, [false, false, true]);
    assert_eq!(cards[0]["Description"], "Cost: 2\nDraw a card.");
    assert_eq!(coins["DeckIDs"], serde_json::json!([200, 200, 200]));
    assert_eq!(coins["CustomDeck"]["2"]["Type"], 4);
    assert_eq!(coins["Transform"]["scaleX"], 0.28);
    assert_eq!(
        (&tile["CardID"], &tile["CustomDeck"]["3"]["Type"]),
        (&300.into(), &3.into())
    );
}

#[test]
fn a_room_holds_every_card_and_names_each_picture_as_the_site_does() {
    let project = mixed();
    let file = project.read(&run(&project, "export --to vtt --dpi 30")[0]);
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut read = |name: &str| {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    let room: Value = serde_json::from_slice(&read("0.json")).unwrap();
    assert_eq!(room["_meta"]["version"], 5);
    let mut cards = Vec::new();
    for (id, widget) in room
        .as_object()
        .unwrap()
        .iter()
        .filter(|it| it.0 != "_meta")
    {
        assert_eq!(widget["id"], **id);
        let number = |key: &str| widget[key].as_i64().unwrap_or(0);
        assert!(
            number("x") >= 0 && number("x") + number("width") <= 1600,
            "{widget}"
        );
        assert!(
            number("y") >= 0 && number("y") + number("height") <= 1000,
            "{widget}"
        );
        if widget["type"] != "card" {
            continue;
        }
        let [deck, holder, key] =
            ["deck", "parent", "cardType"].map(|it| widget[it].as_str().unwrap());
        assert_eq!(
            (&room[holder]["type"], &room[deck]["parent"]),
            (&"holder".into(), &holder.into())
        );
        for (index, side) in ["back", "front"].into_iter().enumerate() {
            let image = &room[deck]["faceTemplates"][index]["objects"][0];
            assert_eq!(image["dynamicProperties"]["value"], side);
            let address = room[deck]["cardTypes"][key][side].as_str().unwrap();
            let bytes = read(&address[1..]);
            let checksum = crc32fast::hash(&bytes).cast_signed();
            assert_eq!(address, format!("/assets/{checksum}_{}", bytes.len()));
        }
        cards.push(format!("{key} in {holder}"));
    }
    let (card, coin) = ("a in pile1", "b in pile2");
    assert_eq!(
        cards,
        [card, card, "c in pile1", coin, coin, coin, "d in pile3"]
    );
}

#[test]
fn a_box_follows_the_cards_on_a_sheet_of_its_own() {
    let pdf = pdf(&mixed(), "build --box --backs duplex --language de");
    let [.., net, behind] = &pdf.pages[..] else {
        panic!()
    };
    assert_eq!(pdf.pages.len(), 8);
    assert!(net.rest.text.contains("7 Karten") && net.rest.text.contains("Mixed"));
    assert!(behind.cards.is_empty() && behind.rest.text.is_empty());
}

#[test]
fn each_deck_gets_a_box_whose_front_the_game_may_draw() {
    let more = "layout box { text { value: \"For {name}\"  align: center } }
        deck \"Ann\" { 3 x \"a\" }\ndeck \"Bo\" { 2 x \"c\" }";
    let project = Project::new().file("a.cards", MIXED.to_owned() + more);
    let pdf = pdf(&project, "build --box --deck Ann --deck Bo");
    let [_, ann, bo] = &pdf.pages[..] else {
        panic!()
    };
    assert!(ann.rest.text.contains("For Ann") && ann.rest.text.contains("3 cards"));
    assert!(bo.rest.text.contains("For Bo") && bo.rest.text.contains("2 cards"));
}

#[test]
fn the_front_of_a_box_is_in_the_language_of_the_print() {
    let more = "layout box { text { value: translate(\"Name\")  align: center } }";
    let project = Project::new().file("a.cards", MIXED.to_owned() + more);
    let pdf = pdf(&project, "build --box --language es");
    assert!(pdf.pages.last().unwrap().rest.text.contains("Nombre"));
}

#[test]
fn a_deep_box_comes_in_two_pieces_and_one_that_cannot_fit_is_an_error() {
    let project = mixed();
    let pdf = pdf(&project, "build --card a --copies 18 --box --thickness 4mm");
    assert!(pdf.pages[3].rest.text.contains("piece 2 of 2"));
    let words = "build a.cards --card a --copies 99 --box --thickness 4mm --format=json";
    let outcome = project.run(&Vec::from_iter(words.split(' '))).exits(1);
    assert_eq!(outcome.codes(), ["no-fit"]);
}
