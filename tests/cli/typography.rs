//! Text in layouts: emoji, growing, cost symbols, keywords, effects, obstacles and limits.

use image::RgbImage;

use crate::pdf::{Drawing, Pdf};
use crate::project::{Project, check};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0, 0, 0];
const LONG: &str = "When this enters, deal two damage to each other creature. Then draw a card for each \
    creature that was hurt in this way, and then discard that many cards at random unless you pay four gold.";
const BADGE: &str =
    "text { at: 44mm, 70mm  size: 15mm, 14mm  value: \"4/3\"  fill: gold  align: center }";

/// A game with these further keys, a layout, and one card with this text.
fn game(keys: &str, layout: &str, text: &str) -> String {
    format!(
        "game g\ndefine game g {{ copies: 1  {keys}\n kind card {{ text: text }} }}\n\
         layout front {{\n{layout}\n}}\ncard \"Ash\" {{ text: \"{text}\" }}\n"
    )
}

fn printed(cards: &str) -> Drawing {
    let project = Project::new().file("a.cards", cards);
    project.run(&["build", "a.cards"]).exits(0);
    let pdf = Pdf::read(&project.read("out/a.pdf"));
    pdf.cards().next().unwrap().clone()
}

/// At ten pixels a millimetre.
fn picture(cards: &str, flags: &[&str]) -> RgbImage {
    let project = Project::new().file("a.cards", cards);
    let export = ["export", "a.cards", "--to=png", "--dpi=254", "-o", "out"];
    project.run(&[&export, flags].concat()).exits(0);
    let picture = image::load_from_memory(&project.read("out/ash.png"));
    picture.unwrap().into_rgb8()
}

/// Left, top, right and bottom of all that has this colour, in pixels.
fn extent(picture: &RgbImage, color: [u8; 3]) -> Option<[u32; 4]> {
    let found = picture.enumerate_pixels().filter(|it| it.2.0 == color);
    let boxes = found.map(|(x, y, _)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

fn points(cards: &str) -> f32 {
    (printed(cards).smallest.unwrap() * 10.0).round() / 10.0
}

#[test]
fn emoji_are_in_colour_unless_the_user_has_an_icon_or_means_a_letter() {
    let layout = "text { value: text  font-size: 40pt }";
    let has_colour = |cards: &str| picture(cards, &[]).pixels().any(|it| it[0] != it[2]);
    assert!(has_colour(&game("", layout, "🔥")));
    assert!(has_colour(&game("", "icon { value: \"🐉\" }", "a")));
    assert!(!has_colour(&game("", layout, "♥★✓©1")));
    assert!(!has_colour(
        &(game("", layout, "🔥") + "icon \"🔥\" { fill: black }")
    ));
    let sheet = Project::new().file(
        "a.csv",
        "Name,Text\nDragon 🐉,Eats 👩🏽‍🚀 and 🇩🇪 1️⃣\nCat,Naps 😴\n",
    );
    assert_eq!(
        sheet.run(&["check", "a.csv", "--format=json"]).codes(),
        [""; 0]
    );
}

#[test]
fn short_text_grows_until_it_fills_its_box() {
    let text = "text { at: 5mm, 5mm  size: 53mm, 30mm  value: text  max-font-size: 20pt }";
    assert_eq!(points(&game("", text, "Roar.")), 20.0);
    assert!((9.5..13.0).contains(&points(&game("", text, LONG))));
    assert!(points(&game("", text, &LONG.repeat(2))) < 9.0);
    let column = |first: &str| {
        let grown = "text { value: text  max-font-size: 30pt }";
        let layout =
            format!("column {{ at: 5mm, 5mm  size: 53mm, 70mm\n{first}\n{grown}\n{grown} }}");
        points(&game("", &layout, &LONG[..60]))
    };
    let (alone, with_picture) = (column(""), column("image { value: art }"));
    assert!(9.0 < with_picture && with_picture < alone && alone < 30.0);
}

#[test]
fn braces_draw_cost_symbols_with_their_numbers() {
    let icons = "icon \"{R}\" { fill: red }\nicon \"{#}\" { fill: blue, size: 200% }\n";
    let cards = game(
        "",
        "text { at: 5mm, 20mm  value: text  font-size: 5mm }",
        "{12}{r} {G}",
    ) + icons;
    assert_eq!(
        printed(&cards).text.split_whitespace().collect::<Vec<_>>(),
        ["12", "{G}"]
    );
    let picture = picture(&cards, &[]);
    let [red, blue] = [RED, BLUE].map(|color| extent(&picture, color).unwrap());
    assert!(blue[2] < red[0] && (blue[3] - blue[1]).abs_diff(2 * (red[3] - red[1])) < 5);
    for (icon, code) in [
        ("size: 5mm, fill: red", "wrong-type"),
        ("size: 900%, fill: red", "wrong-type"),
        ("color: red", "missing-field"),
        ("text: \"竜\"", "missing-glyph"),
        ("text: \"a\", font: nope", "unknown-name"),
    ] {
        let cards = game("", "", "a") + &format!("icon \"x\" {{ {icon} }}");
        assert_eq!(check(&cards).codes(), [code], "{icon}");
    }
}

#[test]
fn keywords_are_explained_in_a_cards_own_words_only() {
    let keyword = "keyword \"Ash\" { color: blue, reminder: \"It is grey.\" }";
    let reminders = |keys: &str| {
        let cards = game("", &format!("text {{ {keys} }}"), "Ash.") + keyword;
        printed(&cards).text.matches("(It is grey.)").count()
    };
    assert_eq!(reminders("value: text"), 1);
    assert_eq!(reminders("value: \"Ash\"  keywords: reminders"), 1);
    for keys in [
        "value: name",
        "value: \"Ash\"",
        "value: text  lines: 1",
        "value: text  keywords: style",
    ] {
        assert_eq!(reminders(keys), 0, "{keys}");
    }
    let cards = game(
        "",
        "text { value: text  font-size: 30pt }",
        "Ash <span color=red>hot</span>",
    ) + keyword;
    let colours = |flags| [BLUE, RED].map(|color| extent(&picture(&cards, flags), color).is_some());
    assert_eq!(
        (colours(&[]), colours(&["--low-ink"])),
        ([true; 2], [false; 2])
    );
}

#[test]
fn keywords_and_labels_have_limits() {
    let long = "a".repeat(1000);
    for items in [
        format!("keyword \"A\" {{ reminder: \"{long}\" }}"),
        format!("keyword \"A\" {{ also: {}\"b\" }}", "\"a\", ".repeat(1000)),
        format!("icon \"a\" {{ text: \"{long}\" }}"),
    ] {
        assert_eq!(check(&(game("", "", "a") + &items)).codes(), ["too-large"]);
    }
}

#[test]
fn a_cards_language_decides_its_hyphens_and_quotes() {
    let layout = "text { at: 5mm, 5mm  width: 17mm  value: text  hyphenate: yes  smart-quotes: yes  font-size: 11pt }";
    let cards = format!("language de\n{}", game("", layout, "die 'Königin'"));
    assert_eq!(printed(&cards).text.trim(), "die ‚Köni- gin‘");
}

#[test]
fn a_kind_called_keyword_is_still_a_kind() {
    let cards = "game g\ndefine game g { kind keyword { reminder: text } }\nkeyword \"A\" { reminder: \"B\" }";
    assert_eq!(check(cards).exits(0).json()["cards"][0]["name"], "A");
}

#[test]
fn outlined_shadowed_and_gradient_letters_are_found_once() {
    let text = |keys: &str| {
        game(
            "",
            &format!(
                "text {{ at: 9mm, 9mm  width: 50mm  value: text  font-size: 20mm  bold: yes  {keys} }}"
            ),
            "HE",
        )
    };
    let effects = text("outline: red  outline-width: 1mm  shadow: blue  shadow-offset: 2mm, 3mm");
    let drawn = picture(&effects, &[]);
    let [letters, outline, shadow] = [BLACK, RED, BLUE].map(|color| extent(&drawn, color).unwrap());
    assert_eq!(extent(&picture(&text(""), &[]), BLACK), Some(letters));
    assert_eq!([letters[0] - outline[0], outline[3] - letters[3]], [10, 10]);
    assert_eq!([shadow[2] - outline[2], shadow[3] - outline[3]], [20, 30]);

    let gradient = text("color: gradient(red, blue)");
    let drawn = picture(&gradient, &[]);
    let [top, bottom] =
        [letters[1] + 3, letters[3] - 3].map(|y| drawn.get_pixel(letters[0] + 5, y).0);
    assert!(top[0] > 230 && top[2] < 25 && bottom[2] > 230 && bottom[0] < 25);
    for cards in [effects, gradient] {
        assert_eq!(printed(&cards).text.trim(), "HE");
        assert_eq!(check(&cards).codes(), [""; 0]);
        assert!(
            picture(&cards, &["--low-ink"])
                .pixels()
                .all(|it| it[0] == it[2])
        );
    }
}

#[test]
fn hidden_words_get_a_warning_and_can_flow_round_what_hides_them() {
    for layout in [
        "text { at: 5mm, 60mm  size: 53mm, 24mm  value: text  KEYS }",
        "text { at: 5mm, 55mm  size: 53mm, 29mm  value: text  valign: bottom  align: justify  KEYS }",
        "column { at: 5mm, 5mm  size: 53mm, 79mm\n image { value: art }\n text { value: text  KEYS } }",
        "column { at: 5mm, 54mm  size: 53mm, 30mm  valign: middle\n text { value: name }\n text { value: text  KEYS } }",
        "group { at: 5mm, 60mm  rotate: 2\n text { size: 53mm, 24mm  value: text  KEYS } }",
    ] {
        let cards = |keys| {
            game(
                "",
                &format!("{}\n{BADGE}", layout.replace("KEYS", keys)),
                LONG,
            )
        };
        assert_eq!(check(&cards("")).codes(), ["hidden-text"], "{layout}");
        assert_eq!(check(&cards("avoid: yes")).codes(), [""; 0], "{layout}");
        let words = printed(&cards("avoid: yes")).text;
        assert!(words.contains(LONG), "{words}");
    }
}

#[test]
fn what_leaves_words_readable_gets_no_warning() {
    let text = "text { at: 5mm, 5mm  size: 53mm, 40mm  value: text }";
    for over in [
        "rect { fill: fade(red, 30%) }",
        "rect { fill: red  opacity: 40% }",
        "rect { stroke: red }",
        "path { value: \"M0 0 H63 V88 H0 Z M4 4 V84 H59 V4 Z\"  fill: red }",
        "group { size: 63mm, 4mm  clip: yes\n rect { size: 63mm, 88mm  fill: red } }",
        "text { at: 4.8mm, 4.8mm  size: 53mm, 40mm  value: text  color: red }",
    ] {
        let cards = game("", &format!("{text}\n{over}"), LONG);
        assert_eq!(check(&cards).codes(), [""; 0], "{over}");
    }
}

#[test]
fn small_print_gets_notes_until_the_game_sets_its_limits() {
    let layout = "text { at: 4mm, 84mm  size: 55mm, 4mm  value: text  font-size: 4pt  valign: middle  color: red }";
    let (usual, own) = (
        game("", layout, "HHH"),
        game("min-font-size: 4pt  safe-margin: 1mm", layout, "HHH"),
    );
    let report = check(&usual).exits(0);
    assert_eq!(report.codes(), ["adjusted-text"; 2]);
    assert!(report.stdout.contains("min-font-size: 4pt") && report.stdout.contains("safe-margin"));
    assert_eq!(check(&own).codes(), [""; 0]);
    assert_eq!((points(&usual), points(&own)), (6.0, 4.0));
    let is_in_margin = |cards| {
        picture(cards, &[])
            .enumerate_pixels()
            .any(|(_, y, it)| y > 850 && it[1] < 200)
    };
    assert!(!is_in_margin(&usual) && is_in_margin(&own));
    for keys in [
        "min-font-size: 4",
        "min-font-size: 0pt",
        "safe-margin: -1mm",
        "safe-margin: wide",
    ] {
        assert_eq!(
            check(&game(keys, "", "a")).codes(),
            ["wrong-type"],
            "{keys}"
        );
    }
}
