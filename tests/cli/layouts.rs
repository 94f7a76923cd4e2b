//! Layouts, measured in the pictures and PDFs that they give.

use image::RgbImage;

use crate::pdf::Pdf;
use crate::project::{Project, check};

pub const CARD: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3\n ability \"Roll\" { text: \"Away.\" }\n ability \"Sit\" { text: \"Still.\" } }\n";
pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0, 0, 0];

/// The card's front at ten pixels a millimetre.
pub fn front(layout: &str, flags: &[&str]) -> RgbImage {
    let project = Project::new().file("a.cards", format!("{CARD}layout front {{\n{layout}\n}}"));
    project
        .run(
            &[
                &[
                    "export", "a.cards", "--to", "png", "--dpi", "254", "-o", "out",
                ],
                flags,
            ]
            .concat(),
        )
        .exits(0);
    image::load_from_memory(&project.read("out/pebble.png"))
        .unwrap()
        .into_rgb8()
}

/// Left, top, right and bottom of all that has this colour, in millimetres.
pub fn extent(picture: &RgbImage, color: [u8; 3]) -> [f32; 4] {
    let found = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == color);
    let sides = found.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (x, y, _)| {
        [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]
    });
    sides.map(|side| side as f32 / 10.0)
}

fn printed(cards: &str) -> crate::pdf::Drawing {
    let project = Project::new().file("a.cards", cards);
    project.run(&["build", "a.cards"]).exits(0);
    Pdf::read(&project.read("out/a.pdf"))
        .cards()
        .next()
        .unwrap()
        .clone()
}

#[test]
fn places_are_measured_from_the_card_or_the_group() {
    let picture = front(
        "rect { at: 10%, 1in  size: hearts * 2mm, 25%  fill: red }\ngroup { at: 30mm, 40mm  size: 20mm, 20mm\n rect { at: 5mm, box-height / 2  fill: blue } }",
        &[],
    );
    assert_eq!(extent(&picture, RED), [6.3, 25.4, 14.3, 47.4]);
    assert_eq!(extent(&picture, BLUE), [35.0, 50.0, 50.0, 60.0]);
}

#[test]
fn a_row_repeats_aligns_and_wraps() {
    let row = |keys: &str| {
        front(
            &format!(
                "row {{ at: 10mm, 10mm  gap: 1mm  {keys}\n repeat {{ times: hearts\n rect {{ size: 4mm, 4mm  fill: red }} }} }}"
            ),
            &[],
        )
    };
    assert_eq!(
        extent(&row("size: 40mm, 10mm  align: right  valign: bottom"), RED),
        [31.0, 16.0, 50.0, 20.0]
    );
    assert_eq!(
        extent(&row("size: 15mm, 20mm  wrap: yes"), RED),
        [10.0, 10.0, 24.0, 19.0]
    );
}

#[test]
fn what_grows_takes_the_room_that_is_left() {
    let picture = front(
        "column { at: 10mm, 10mm  size: 40mm, 50mm  gap: 2mm  padding: 1mm\n rect { fill: red }\n text { value: flavor }\n rect { height: 10mm  fill: blue } }",
        &[],
    );
    assert_eq!(
        (extent(&picture, RED), extent(&picture, BLUE)),
        ([11.0, 11.0, 49.0, 47.0], [11.0, 49.0, 49.0, 59.0])
    );
}

#[test]
fn on_another_size_the_layout_is_scaled_evenly_and_its_ground_reaches_the_edge() {
    let picture = front(
        "rect { fill: red }\nrect { at: 10mm, 10mm  size: 10mm, 10mm  fill: blue }",
        &["--card-size", "126x196mm"],
    );
    assert_eq!(
        (extent(&picture, RED), extent(&picture, BLUE)),
        ([0.0, 0.0, 126.0, 196.0], [20.0, 30.0, 40.0, 50.0])
    );
}

#[test]
fn text_keeps_3_mm_from_the_cut() {
    let picture = front(
        "text { value: \"HH\"  font-size: 30pt }\ntext { value: \"HH\"  font-size: 30pt  align: right  valign: bottom }",
        &[],
    );
    let [left, top, right, bottom] = extent(&picture, BLACK);
    assert!(
        [left, top, 63.0 - right, 88.0 - bottom]
            .iter()
            .all(|margin| (3.0..5.0).contains(margin)),
        "{left} {top} {right} {bottom}"
    );
}

#[test]
fn text_shrinks_to_6_pt_and_then_overflows() {
    let cards = |words: usize| {
        let text = "wordy ".repeat(words);
        format!(
            "card \"A\" {{ hearts: 1, attack: 1, defense: 1, flavor: \"{text}\" }}\nlayout front {{ column {{ at: 5mm, 5mm  size: 40mm, 20mm\n text {{ value: flavor }} }} }}"
        )
    };
    let (roomy, tight) = (printed(&cards(5)), printed(&cards(30)));
    assert!((roomy.smallest.unwrap() - 9.0).abs() < 0.05);
    assert!(
        (6.0..8.0).contains(&tight.smallest.unwrap()),
        "{:?}",
        tight.smallest
    );
    assert_eq!(tight.text.matches("wordy").count(), 30);
    assert_eq!(check(&cards(60)).codes(), ["text-overflow"]);
}

#[test]
fn a_name_prints_as_typed_and_parts_get_their_values() {
    let cards = format!(
        "{}part \"tag\" {{ let {{ words: \"none\" }}\n text {{ value: \"*{{words}}*\" }} }}
layout front {{ column {{ at: 5mm, 5mm\n draw \"tag\" {{ words: name }}\n draw \"tag\" {{ }}
  repeat {{ each: powers where name != \"sit\"\n text {{ value: \"{{index}} {{name}} {{text}} {{card-number}}/{{card-total}}\" }} }} }} }}",
        CARD.replace("Pebble", "*Big* :heart:")
    );
    assert_eq!(
        printed(&cards)
            .text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
        "*Big* :heart: none 1 Roll Away. 1/1"
    );
}

#[test]
fn a_mistake_in_a_layout_is_reported_once_however_many_cards_there_are() {
    for (element, code) in [
        ("rectangle { }", "unknown-kind"),
        ("rect { fil: red }", "unknown-field"),
        ("rect { fill: redd }", "unknown-name"),
        ("rect { fill: 7 }", "wrong-type"),
        ("rect { at: 4mm }", "wrong-type"),
        ("rect { width: 4 }", "wrong-type"),
        ("rect { size: 1mm, 1mm  width: 4mm }", "duplicate-field"),
        ("text { }", "missing-field"),
        ("text { value: \"{harts}\" }", "unknown-name"),
        ("text { value: name  align: sideways }", "wrong-type"),
        ("text { value: name  font: \"Fancy\" }", "unknown-name"),
        (
            "text { size: 5mm, 3mm  value: \"The same long words on every card\" }",
            "text-overflow",
        ),
        ("icon { value: \"hart\" }", "unknown-name"),
        ("image { value: \"gone.png\" }", "missing-file"),
        ("path { value: \"round\" }", "wrong-type"),
        ("path { value: \"M0 0 H1e12 V9 Z\" }", "wrong-type"),
        ("path { value: \"M1e30 0 A2 2 0 1 1 9 9\" }", "wrong-type"),
        ("draw \"nothing\" { }", "unknown-name"),
    ] {
        let cards = format!(
            "{CARD}{}layout front {{\n {element}\n}}",
            CARD.replace("Pebble", "Stone")
        );
        assert_eq!(check(&cards).codes(), [code], "{element}");
    }
}

#[test]
fn a_card_with_no_colour_gets_a_coloured_frame_and_emblem() {
    let own = "define game g { kind beast { power: number } }\nbeast \"Fox\" { power: 3 }";
    let project = Project::new()
        .file("a.cards", own)
        .file("b.csv", "Name,Cost\nFox,3\n");
    for file in ["a.cards", "b.csv"] {
        project
            .run(&["export", file, "--to=png", "--dpi=254", "-o", "out"])
            .exits(0);
        let front = image::load_from_memory(&project.read("out/fox.png"))
            .unwrap()
            .into_rgb8();
        for (x, y) in [(10, 440), (80, 200)] {
            let [red, green, blue] = front.get_pixel(x, y).0;
            assert!(
                red.max(green).max(blue) - red.min(green).min(blue) > 25,
                "{file} {x}"
            );
        }
    }
}

#[test]
fn a_text_off_the_card_is_one_error_in_the_layout() {
    let layout = "layout front { text { at: 4mm, 120mm  value: name } }";
    let report = check(&format!(
        "{layout}\n{CARD}{}",
        CARD.replace("Pebble", "Rock")
    ))
    .json();
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1);
    assert_eq!(report["diagnostics"][0]["line"], 1);
}

#[test]
fn letters_that_only_a_faded_group_shows_are_in_the_font() {
    let layout = r#"layout front {
        text { at: 5mm, 5mm  size: 40mm, 10mm  value: "one" }
        group { opacity: 50%
            rect { at: 5mm, 20mm  size: 40mm, 10mm  fill: gold }
            text { at: 5mm, 20mm  size: 40mm, 10mm  value: "six" }
        }
    }"#;
    assert_eq!(printed(&format!("{CARD}{layout}")).text, "one six ");
}

#[test]
fn what_a_game_adds_is_printed() {
    let added = "define game mine { extends: thingamabobers\n kind card { speed: number }\n power curse { text: text } }\n\
                 card \"A\" { hearts: 4, attack: 3, defense: 3, speed: 77\n curse \"C\" { text: \"Boo.\" } }";
    let own = "define game g { kind card { price: cost of gold, wood, clay } }\n\
               card \"A\" { price: 2 gold, 1 wood }";
    for (cards, words) in [(added, ["77", "CURSE"]), (own, ["2 gold", "1 wood"])] {
        let text = printed(cards).text;
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
    }
}

#[test]
fn a_path_turns_about_its_own_middle() {
    let card = front(
        "path { at: 5mm, 5mm  value: \"M0 0 H10 V2 H0 Z\"  fill: red  rotate: 90 }",
        &[],
    );
    assert_eq!(card.get_pixel(100, 100).0, RED);
}

#[test]
fn a_gradient_runs_along_a_line() {
    let line =
        "line { from: 10mm, 20mm  to: 50mm, 20mm  stroke-width: 2mm  stroke: gradient(red, blue) }";
    let card = front(line, &[]);
    assert!(card.get_pixel(105, 200)[0] > 240 && card.get_pixel(495, 200)[2] > 240);
}
