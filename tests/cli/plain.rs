//! How the `plain` game shows a spreadsheet's columns and pictures.

use std::collections::BTreeSet;
use std::io::Cursor;

use image::{Rgb, RgbImage};

use crate::pdf::Pdf;
use crate::project::Project;

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const GREEN: Rgb<u8> = Rgb([0, 255, 0]);
const BLUE: Rgb<u8> = Rgb([0, 0, 255]);
const PAPER: Rgb<u8> = Rgb([0xff, 0xfb, 0xf1]);
/// Pixels in a millimetre of an exported card.
const SCALE: f32 = 5.0;

fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> Rgb<u8>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbImage::from_fn(width, height, color);
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn sheet(text: &str) -> Project {
    Project::new().file("a.csv", text)
}

/// The faces that `export` draws with these flags, in the order of the rows.
fn faces(project: &Project, flags: &str) -> Vec<RgbImage> {
    let command = format!("export a.csv --game=plain --to=png --dpi=127 --format=json {flags}");
    let args: Vec<&str> = command.split_whitespace().collect();
    let report = project.run(&args).exits(0).json();
    let outputs = report["outputs"].as_array().unwrap().iter();
    outputs
        .map(|output| project.path(output["path"].as_str().unwrap()))
        .map(|path| image::open(path).unwrap().into_rgb8())
        .collect()
}

/// The text of each face in the PDF, and the summary.
fn printed(project: &Project, args: &str) -> (Vec<String>, String) {
    let command = format!("build --game=plain --copies=1 -o a.pdf {args}");
    let outcome = project
        .run(&command.split(' ').collect::<Vec<_>>())
        .exits(0);
    let pdf = Pdf::read(&project.read("a.pdf"));
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let texts = pdf.cards().map(|card| words(&card.text)).collect();
    (texts, outcome.stdout + &outcome.stderr)
}

/// The left, top, width and height of all that has this colour, in millimetres.
fn extent(face: &RgbImage, color: Rgb<u8>) -> Option<[f32; 4]> {
    let places = face.enumerate_pixels().filter(|(.., it)| **it == color);
    let (xs, ys): (BTreeSet<u32>, BTreeSet<u32>) = places.map(|(x, y, _)| (x, y)).unzip();
    let (x, y) = (xs.first()?, ys.first()?);
    Some([*x, *y, xs.last()? + 1 - x, ys.last()? + 1 - y].map(|pixels| pixels as f32 / SCALE))
}

#[track_caller]
fn assert_near(found: Option<[f32; 4]>, wanted: [f32; 4]) {
    let is_near = |(a, b): (&f32, f32)| (a - b).abs() <= 0.7;
    assert!(found.unwrap().iter().zip(wanted).all(is_near), "{found:?}");
}

/// The widths in pixels of the tiles that a line across the card passes through.
fn tile_widths(face: &RgbImage, y: f32) -> Vec<usize> {
    let line: Vec<bool> = (20..295)
        .map(|x| *face.get_pixel(x, (y * SCALE) as u32) == PAPER)
        .collect();
    let runs = line.split(|&is_paper| is_paper).map(<[bool]>::len);
    runs.filter(|&run| run > 0).collect()
}

#[test]
fn tiles_have_one_width_and_fill_their_rows_evenly() {
    for (headers, last_row) in [("AA,BB,CC,DD,EE", 5), ("AA,Courage,CC,DD,EE,FF,GG", 3)] {
        let numbers = vec!["1"; headers.split(',').count()].join(",");
        let rows = format!("Name,{headers},Text\nEel,{numbers},Slip past one guard.\n");
        let face = &faces(&sheet(&rows), "")[0];
        let mut widths = tile_widths(face, 79.0);
        assert_eq!(widths.len(), last_row, "{headers}");
        if last_row == 3 {
            widths.extend(tile_widths(face, 70.0));
            assert_eq!(widths.len(), 7);
        }
        assert!(
            widths.iter().all(|it| it.abs_diff(widths[0]) <= 2),
            "{widths:?}"
        );
    }
}

#[test]
fn art_can_be_made_out_or_is_left_off_with_a_note() {
    let mut rows = "Name,Class,Life,Hit,Image,Text\n".to_owned();
    for times in 1..=13 {
        let text = "The bog troll wades forward and drags one neighbour under. ".repeat(times);
        rows += &format!("Troll {times},Wader,9,3,eel.png,{text}\n");
    }
    let project = sheet(&rows).file("eel.png", png(350, 450, |_, _| RED));
    let arts: Vec<_> = faces(&project, "")
        .iter()
        .map(|it| extent(it, RED))
        .collect();
    assert!(
        arts.iter()
            .flatten()
            .all(|art| art[2] > 10.0 && art[3] > 14.0),
        "{arts:?}"
    );
    let left_off = arts.iter().filter(|art| art.is_none()).count();
    assert!((1..=6).contains(&left_off), "{arts:?}");
    let report = project.run(&["check", "a.csv", "--format=json"]).exits(0);
    assert_eq!(report.codes(), vec!["squeezed-art"; left_off]);
}

#[test]
fn a_full_card_gives_up_its_style_before_it_overflows() {
    for (headers, values, times) in [
        (
            "Strength,Dexterity,Constitution,Intelligence,Wisdom,Charisma,AC",
            "1,2,3,1,2,3,12",
            16,
        ),
        ("A,B,C,D,Answer", "Venus,Mercury,Mars,Earth,B", 4),
        ("A,B,C,D,Answer", "Venus,Mercury,Mars,Earth,B", 9),
    ] {
        let text = "The bog troll wades forward and drags one neighbour under the reeds. ";
        let rows = format!(
            "Name,{headers},Text\nTroll,{values},{}\n",
            text.repeat(times)
        );
        let card = printed(&sheet(&rows), "a.csv").0.remove(0);
        assert_eq!(card.matches("reeds.").count(), times);
    }
}

#[test]
fn art_above_short_text_shows_whole() {
    for (width, height) in [(700, 500), (500, 700), (600, 600), (900, 300)] {
        // Its outermost twentieth is green.
        let is_inside = |at: u32, length: u32| (length / 20..length - length / 20).contains(&at);
        let color = |x, y| {
            if is_inside(x, width) && is_inside(y, height) {
                RED
            } else {
                GREEN
            }
        };
        let project = sheet("Name,Image,Text\nEel,eel.png,Slip past one guard.\n")
            .file("eel.png", png(width, height, color));
        let face = &faces(&project, "")[0];
        let (inner, outer) = (extent(face, RED).unwrap(), extent(face, GREEN).unwrap());
        assert!(
            outer[2] > inner[2] && outer[3] > inner[3],
            "{width} x {height}"
        );
        assert!(outer[2].max(outer[3]) > 45.0, "{outer:?}");
    }
}

#[test]
fn a_column_of_frames_is_left_off_with_a_word() {
    let rows = "Frame Image,Beast Image,Name,Text\nframe.png,eel.png,Eel,Slip past one guard.\n";
    let project = sheet(rows)
        .file("frame.png", png(372, 520, |_, _| GREEN))
        .file("eel.png", png(700, 500, |_, _| RED));
    let face = &faces(&project, "")[0];
    assert!(extent(face, RED).is_some() && extent(face, GREEN).is_none());
    assert!(
        printed(&project, "a.csv")
            .1
            .contains("frames: \"Frame Image\"")
    );
}

#[test]
fn notes_and_links_are_left_off_with_a_word_unless_they_are_asked_for() {
    let project = sheet(
        "Name,Text,Designer notes,Source\nEel,Slip past.,Too strong?,https://example.org/a\n",
    );
    let (cards, summary) = printed(&project, "a.csv");
    assert_eq!(cards, ["Eel Slip past."]);
    assert!(
        summary.contains("\"Designer notes\" and \"Source\"; --columns"),
        "{summary}"
    );
    let (cards, summary) = printed(&project, "a.csv --columns=B,C");
    assert!(cards[0].contains("Too strong?") && !summary.contains("Left off"));
    let (cards, _) = printed(&sheet("Name,Notes\nEel,Slip past.\n"), "a.csv");
    assert!(cards[0].contains("Slip past."));
}

#[test]
fn a_status_is_left_off_only_if_it_is_about_the_makers_progress() {
    for (status, card) in [
        ("Done", "Eel Slip past."),
        ("Wet", "Eel Status Wet Slip past."),
    ] {
        let rows = format!("Name,Status,Text\nEel,{status},Slip past.\n");
        assert_eq!(printed(&sheet(&rows), "a.csv").0, [card]);
    }
}

#[test]
fn no_label_says_nothing() {
    let rows = "Name,Type,Tier,Flying,Column 5,Ability,Text\n\
                Imp,Fire,B,TRUE,Sly,-,Burn.\nOrc,Earth,A,FALSE,Big,Stamp on it.,Hit.\n";
    assert_eq!(
        printed(&sheet(rows), "a.csv").0,
        [
            "Imp Fire Tier B Sly Flying Burn.",
            "Orc Earth Tier A Big Ability: Stamp on it. Hit."
        ]
    );
}

#[test]
fn lists_and_options_lose_their_repeated_headers() {
    let words = sheet("Name,Banned 1,Banned 2\nPancake,Flip,Syrup\n");
    assert_eq!(printed(&words, "a.csv").0, ["Pancake BANNED Flip Syrup"]);
    let quiz = sheet("Question,Option A,Option B,Answer\nWhat is ice?,Salt,Water,B\n");
    assert_eq!(
        printed(&quiz, "a.csv").0,
        ["What is ice? A Salt B Water Answer: B"]
    );
}

#[test]
fn each_column_of_a_real_list_is_shown_for_what_it_is() {
    for (rows, card) in [
        ("Name,Color,Cost\nEel,blue,1\nOwl,red,2", "Eel 1 Cost blue"),
        ("Name,Color,Type,HP\nEel,fish,Fish,1", "Eel fish 1 HP"),
        (
            "Name,Type,HP\nEel,FALSE,1\nOwl,Bird,2\nJay,Bird,3",
            "Eel 1 HP",
        ),
        (
            "Name,HP,createdAt\nEel,1,2026-07-19T00:00:00.000Z",
            "Eel 1 HP",
        ),
        (
            "Name,Line 1,Line 2\nEel,Slip past,the nearest guard or two today.",
            "Eel Slip past the nearest guard or two today.",
        ),
        (
            "Name,Task 1 id,Task 1 name,Task 1 cost\nEel,t1,Slip past one guard.,2",
            "Eel Task 1: Slip past one guard. cost 2",
        ),
    ] {
        assert_eq!(printed(&sheet(rows), "a.csv").0[0], card);
    }
}

#[test]
fn a_column_of_text_for_the_back_prints_there() {
    let rows = "Front,Back\nWhat do herons eat?,Mostly fish and frogs.\n\
                Where do otters sleep?,In a holt beside the river.\n";
    let (faces, _) = printed(&sheet(rows), "a.csv --backs=duplex");
    assert_eq!(
        faces[..2],
        ["What do herons eat?", "Where do otters sleep?"]
    );
    assert!(faces[2..].contains(&"What do herons eat? Mostly fish and frogs.".to_owned()));
    assert!(printed(&sheet(rows), "a.csv").1.contains("--backs duplex"));
}

#[test]
fn emblems_differ_within_a_set_and_stay_when_a_row_is_added() {
    let names = (1..=30).map(|number| format!("Thing {number}"));
    let names: Vec<String> = names.chain(["Old Owl".to_owned()]).collect();
    // Prints the name of each card's symbol.
    let cards = "use \"a.csv\"\nlayout front { draw \"emblem\" { } }\n\
                 part \"coat of arms\" { let { symbol: \"\" }, text { value: symbol } }";
    let symbols = |more: &str| {
        let rows: String = names.iter().map(|name| format!("{name},Wait.\n")).collect();
        let project = sheet(&format!("Name,Text\n{rows}{more}")).file("a.cards", cards);
        printed(&project, "a.cards").0
    };
    let before = symbols("");
    assert_eq!(before.iter().collect::<BTreeSet<_>>().len(), names.len());
    assert_eq!(before[30], "emblem-owl");
    assert_eq!(symbols("Thing 31,Wait.\n")[..names.len()], before);
}

#[test]
fn a_column_may_be_named_like_a_word_of_the_layout() {
    let headers =
        "Yes,No,Center,Middle,Cover,Serif,Left,Shape,Paint,Label,Words,Side,Art ratio,Max";
    for text in ["", ",Text"] {
        for headers in headers.split(',').collect::<Vec<_>>().chunks(7) {
            let values = vec!["Oak"; headers.len() + usize::from(!text.is_empty())].join(",");
            let rows = format!("Name,{}{text}\nEel,{values}\n", headers.join(","));
            let card = printed(&sheet(&rows), "a.csv").0.remove(0);
            assert_eq!(
                card.matches("Oak").count(),
                values.split(',').count(),
                "{card}"
            );
        }
    }
}

#[test]
fn a_wide_picture_of_a_whole_card_is_turned_and_its_back_the_other_way() {
    // Its top quarter is red.
    let wide = png(520, 372, |_, y| if y < 93 { RED } else { BLUE });
    let project = sheet("Image,Back,Count\nwide.png,wide.png,1\n").file("wide.png", wide);
    let faces = faces(&project, "--backs");
    assert_near(extent(&faces[0], RED), [47.25, 0.0, 15.75, 88.0]);
    assert_near(extent(&faces[1], RED), [0.0, 0.0, 15.75, 88.0]);
}

#[test]
fn a_pictures_own_bleed_lies_outside_the_cut() {
    // As two print shops ask for it, and with 3 mm and 2 mm around 63 x 88 mm.
    for (width, height, bleed) in [
        (822, 1122, 36),
        (825, 1125, 37),
        (690, 940, 30),
        (670, 920, 20),
    ] {
        let is_inside = |at: u32, length: u32| (bleed..length - bleed).contains(&at);
        let color = |x, y| {
            if is_inside(x, width) && is_inside(y, height) {
                BLUE
            } else {
                RED
            }
        };
        let project =
            sheet("Image,Count\ncard.png,1\n").file("card.png", png(width, height, color));
        assert_eq!(extent(&faces(&project, "")[0], RED), None, "{width}");
        let bled = &faces(&project, "--bleed=2mm")[0];
        assert_near(extent(bled, BLUE), [2.0, 2.0, 63.0, 88.0]);
    }
}

#[test]
fn a_picture_with_no_bleed_of_its_own_keeps_its_edge() {
    let color = |x, _| if x < 8 { RED } else { BLUE };
    let project = sheet("Image,Count\ncard.png,1\n").file("card.png", png(750, 1050, color));
    assert_near(extent(&faces(&project, "")[0], RED), [0.0, 0.0, 0.6, 88.0]);
}
