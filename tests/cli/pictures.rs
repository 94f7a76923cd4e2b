//! Picture files as people have them: what a viewer shows is printed, or a message says why not.

use image::RgbImage;

use crate::pdf::Pdf;
use crate::project::{Outcome, Project, picture, repository};

fn sample(path: &str) -> String {
    repository(&format!("tests/pictures/{path}"))
}

fn build(project: &Project, file: &str) -> Outcome {
    project.run(&[
        "build", file, "-o", "a.pdf", "--copies", "1", "--format", "json",
    ])
}

/// How many pictures each card in the PDF has.
fn pictures(project: &Project) -> Vec<usize> {
    let pdf = Pdf::read(&project.read("a.pdf"));
    pdf.cards().map(|card| card.pictures.len()).collect()
}

/// A sample drawn as a whole card of 800 by 560 pixels.
fn drawn(path: &str) -> RgbImage {
    let project = Project::new()
        .file("a.svg", std::fs::read(sample(path)).unwrap())
        .file("a.csv", "Image,Count\na.svg,1\n");
    let command = "export a.csv --to png --card-size 80x56mm --dpi 254 -o png";
    project
        .run(&command.split(' ').collect::<Vec<_>>())
        .exits(0);
    image::load_from_memory(&project.read("png/a.png"))
        .unwrap()
        .into_rgb8()
}

#[track_caller]
fn assert_color(picture: &RgbImage, (x, y): (u32, u32), wanted: [u8; 3]) {
    let found = picture.get_pixel(x, y).0;
    let is_near = found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 4);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

#[test]
fn pictures_with_harmless_oddities_print() {
    let (project, cards) = (Project::new(), sample("intact/m.cards"));
    assert!(build(&project, &cards).exits(0).codes().is_empty());
    assert_eq!(pictures(&project), [1; 6]);
    project.run(&["check", &cards]).exits(0);
}

#[test]
fn half_a_picture_is_bad_art() {
    for name in ["dmg-noeoi.jpg", "webcam-nodht.jpg", "dmg-noiend.png"] {
        let whole = std::fs::read(sample(&format!("intact/{name}"))).unwrap();
        let project = Project::new()
            .file(name, &whole[..whole.len() / 2])
            .file("a.csv", format!("Name,Art\nOwl,{name}\n"));
        assert_eq!(build(&project, "a.csv").exits(1).codes(), ["bad-art"]);
    }
}

#[test]
fn a_jfif_file_is_a_picture() {
    let project = Project::new();
    build(&project, &sample("art-column/jfif.csv")).exits(0);
    assert_eq!(pictures(&project), [1, 1]);
}

#[test]
fn a_heic_photo_is_refused_with_how_to_convert_it() {
    let outcome = build(&Project::new(), &sample("art-column/heic.csv")).exits(1);
    let diagnostic = &outcome.json()["diagnostics"][0];
    assert_eq!(diagnostic["code"], "bad-art");
    assert!(
        diagnostic["help"]
            .as_str()
            .unwrap()
            .starts_with("convert it to JPEG")
    );
}

#[test]
fn art_is_found_beside_the_data_folder() {
    let project = Project::new();
    build(&project, &sample("art-beside-data-folder/data/cards.csv")).exits(0);
    assert_eq!(pictures(&project), [1]);

    let project = Project::new()
        .file("data/a.csv", "Name,Art\nEel,eel.png\nOwl,owl.png\n")
        .file("Images/fish/Eel.png", picture(700, 0))
        .file("other game/owl.png", picture(700, 0));
    assert_eq!(build(&project, "data/a.csv").codes(), ["missing-file"]);
    assert_eq!(pictures(&project), [1, 0]);
}

/// The wanted colours are those of Chromium.
#[test]
fn svg_colours_are_those_of_a_browser() {
    for (name, at, wanted) in [
        ("figma-p3", (400, 280), [227, 0, 8]),
        ("figma-white", (400, 150), [255, 255, 255]),
        ("figma-white", (400, 280), [0, 161, 47]),
        ("css-var", (400, 280), [208, 32, 32]),
        ("css-rgb4", (200, 280), [217, 74, 67]),
        ("css-rgb4", (600, 280), [41, 154, 0]),
    ] {
        assert_color(&drawn(&format!("svg-colours/{name}.svg")), at, wanted);
    }
}

#[test]
fn what_an_svg_loses_is_a_warning() {
    let outcome = build(&Project::new(), &sample("svg-content/m.cards")).exits(0);
    assert_eq!(outcome.codes(), ["incomplete-art"; 3]);
}

#[test]
fn a_photo_inside_an_svg_is_upright() {
    let picture = drawn("svg-content/emb-exif.svg");
    assert_color(&picture, (80, 500), [208, 32, 32]);
    assert_color(&picture, (720, 500), [16, 16, 16]);
}

#[test]
fn painting_finds_damage_in_the_middle_of_a_photo() {
    let noise = |x: u32, y: u32| image::Rgb([(x * y % 251) as u8, (x * 7) as u8, (y * 13) as u8]);
    let mut file = std::io::Cursor::new(Vec::new());
    let photo = RgbImage::from_fn(600, 600, noise);
    photo.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    let whole = file.into_inner();
    let project = Project::new()
        .file("a.jpg", [&whole[..whole.len() / 2], b"\xff\xd9"].concat())
        .file("a.csv", "Name,Image\nEel,a.jpg\n");
    let outcome = project.run(&["export", "a.csv", "--to=png", "-o=png", "--format=json"]);
    assert_eq!(outcome.exits(1).codes(), ["bad-art"]);
    assert!(!project.path("png/eel.png").exists());
}
