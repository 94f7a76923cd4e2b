//! A card's picture: which part of it shows, emoji and empty frames, and photos of drawings.

use image::{ImageFormat, Rgb, RgbImage};

use crate::pdf::Pdf;
use crate::project::{Project, repository};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];

/// A square card that is all one picture, on black.
const GAME: &str = "define game g { size: 40mm, 40mm
    kind card { } }
    layout front { image { value: art  fill: black } }\n";

/// A picture twice as high as wide: red and green above, blue and yellow below.
fn quarters() -> Vec<u8> {
    let color =
        |x: u32, y: u32| Rgb([[RED, GREEN], [BLUE, YELLOW]][y as usize / 480][x as usize / 240]);
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = RgbImage::from_fn(480, 960, color);
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn project(fields: &str) -> Project {
    let photo = std::fs::read(repository("tests/pictures/drawing/p.jpg")).unwrap();
    Project::new()
        .file("q.png", quarters())
        .file("p.jpg", photo)
        .file("a.cards", format!("{GAME}card \"A\" {{ {fields} }}"))
}

/// The card called A.
fn drawn(project: &Project, file: &str, flags: &str) -> RgbImage {
    let command = format!("export {file} --to png --dpi 127 -o png {flags}");
    let args = Vec::from_iter(command.split_whitespace());
    project.run(&args).exits(0);
    let png = project.read("png/a.png");
    image::load_from_memory(&png).unwrap().into_rgb8()
}

/// The colours near the corners: top left, top right, bottom left and bottom right.
fn corners(fields: &str, flags: &str) -> [[u8; 3]; 4] {
    let card = drawn(&project(fields), "a.cards", flags);
    let (near, far) = (4, card.width() - 5);
    [(near, near), (far, near), (near, far), (far, far)].map(|(x, y)| card.get_pixel(x, y).0)
}

fn codes(project: &Project, file: &str, flags: &[&str]) -> Vec<String> {
    let args = [&["check", file, "--format", "json"], flags].concat();
    project.run(&args).codes()
}

fn share(picture: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> f32 {
    let count = picture.pixels().filter(|pixel| test(pixel.0)).count();
    count as f32 / (picture.width() * picture.height()) as f32
}

#[test]
fn zoom_focus_and_turn_choose_the_part_that_shows() {
    for (settings, wanted) in [
        ("", [RED, GREEN, BLUE, YELLOW]),
        ("art-focus: 50%, 0%", [RED, GREEN, RED, GREEN]),
        ("art-zoom: 200%, art-focus: bottom right", [YELLOW; 4]),
        ("art-zoom: 50%", [BLACK; 4]),
        ("art-turn: 90", [BLUE, RED, YELLOW, GREEN]),
        ("art-turn: -90, art-focus: left", [GREEN, GREEN, RED, RED]),
    ] {
        let found = corners(&format!("art: \"q.png\", {settings}"), "");
        assert_eq!(found, wanted, "{settings}");
    }
}

#[test]
fn a_tilted_picture_fills_its_frame_and_the_bleed() {
    let project = project("art: \"q.png\", art-turn: 20, art-focus: 0%, 0%");
    let card = drawn(&project, "a.cards", "--bleed 3mm");
    assert_eq!(share(&card, |color| color.iter().all(|&it| it < 60)), 0.0);
}

#[test]
fn the_option_fits_every_picture_that_has_no_choice_of_its_own() {
    assert_eq!(corners("art: \"q.png\"", "--art-fit contain"), [BLACK; 4]);
    let own = corners("art: \"q.png\", art-focus: top", "--art-fit contain");
    assert_eq!(own, [RED, GREEN, RED, GREEN]);
}

#[test]
fn a_large_crop_is_noted_until_somebody_chooses() {
    let plain = project("art: \"q.png\"");
    assert_eq!(codes(&plain, "a.cards", &[]), ["cropped-art"]);
    assert_eq!(codes(&plain, "a.cards", &["--art-fit", "cover"]), [""; 0]);
    for choice in ["art-fit: cover", "art-zoom: 100%", "art-focus: top"] {
        let chosen = project(&format!("art: \"q.png\", {choice}"));
        assert_eq!(codes(&chosen, "a.cards", &[]), [""; 0], "{choice}");
    }
}

#[test]
fn a_setting_that_cannot_work_is_reported() {
    for (fields, code) in [
        ("art: \"q.png\", art-zoom: 0%", "wrong-type"),
        ("art: \"🐉\", art-focus: 50%", "wrong-type"),
        ("art: \"🐉\", art-turn: left", "wrong-type"),
        ("art: \"🐉\", art-style: drawing", "unused-art-setting"),
        ("art: none, art-turn: 90", "unused-art-setting"),
        ("art: \"🐉 and more\"", "missing-file"),
    ] {
        let found = codes(&project(fields), "a.cards", &[]);
        assert!(found.contains(&code.to_owned()), "{fields}: {found:?}");
    }
}

#[test]
fn an_empty_frame_is_white_and_a_sign_stands_on_a_ground() {
    assert_eq!(corners("art: None", ""), [WHITE; 4]);
    for sign in ["🐉", "👩🏽‍🚀 🔥", "heart", ":heart:"] {
        let [corner, ..] = corners(&format!("art: \"{sign}\""), "");
        assert!(corner != BLACK && corner != WHITE, "{sign}");
    }
}

#[test]
fn signs_and_empty_frames_print_in_every_built_in_game() {
    for (game, kind, fields) in [
        ("thingamabobers", "card", "hearts: 4, attack: 3, defense: 3"),
        ("customizable", "card", "level: 10%"),
        ("battlemarch", "soldier", "style: magi, value: 3"),
        ("plain", "card", "cost: 2"),
    ] {
        let look = |art: &str| {
            let cards = format!("game {game}\n{kind} \"A\" {{ {fields}, {art} }}");
            let project = Project::new().file("a.cards", cards);
            assert_eq!(codes(&project, "a.cards", &[]), [""; 0], "{game}");
            drawn(&project, "a.cards", "")
        };
        let dragon = |[red, green, blue]: [u8; 3]| [red, green, blue] == [0x77, 0xb2, 0x55];
        assert!(share(&look("art: \"🐉\""), dragon) > 0.004, "{game}");
        assert!(share(&look("art: none"), |it| it == WHITE) > 0.2, "{game}");
    }
}

#[test]
fn a_spreadsheet_has_columns_for_the_settings_and_emoji_for_pictures() {
    let rows = "Name,Picture,Art Zoom,Art focus,art-turn,Art Style,Cost
        A,q.png,200%,\"100%, 100%\",180,,1\nB,p.jpg,,,,Drawing,2\nC,🐉,,,,,3\nD,none,,,,,4\n";
    let project = project("").file("a.csv", rows);
    assert_eq!(codes(&project, "a.csv", &[]), [""; 0]);
    let card = drawn(&project, "a.csv", "--card A");
    assert!(share(&card, |it| it == RED) > 0.2 && share(&card, |it| it == YELLOW) == 0.0);

    project.write("b.csv", "Name,Image,Cost\nA,🐉,1\nB,🦄,2\n");
    let report = project.run(&["check", "b.csv", "--format", "json"]).json();
    assert_eq!(report["cards"][0]["fields"]["art"], "🐉");
}

#[test]
fn a_users_own_field_or_column_keeps_its_name() {
    let own = "define game g { settings { art-zoom: 3 }  kind card { art-style: text  art-turn: number } }
        layout front { text { at: 9mm, 9mm  value: \"{art-style} {art-turn} {art-zoom}\" } }
        card \"A\" { art-style: \"cubist\", art-turn: 900 }";
    let rows = "Name,Art,Art style\nA,q.png,cubist\n";
    let project = project("").file("own.cards", own).file("a.csv", rows);
    for (file, words) in [("own.cards", "cubist 900 3"), ("a.csv", "cubist")] {
        project.run(&["build", file, "-o", "a.pdf"]).exits(0);
        let pdf = Pdf::read(&project.read("a.pdf"));
        assert!(pdf.cards().next().unwrap().text.contains(words));
    }
}

#[test]
fn a_photo_of_a_drawing_prints_whole_on_white_paper() {
    let project = project("art: \"p.jpg\", art-style: drawing");
    assert_eq!(codes(&project, "a.cards", &[]), [""; 0]);
    let card = drawn(&project, "a.cards", "--low-ink");
    assert!(share(&card, |color| color[0] > 240) > 0.85);
    // The horns reach nearly to the top, and the feet to the bottom.
    for rows in [0..20, 180..200] {
        let band = image::imageops::crop_imm(&card, 0, rows.start, 200, 20).to_image();
        assert!(share(&band, |color| color[0] < 160) > 0.001);
    }
}
