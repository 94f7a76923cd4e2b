//! Every built-in look, compared with its reference pictures under `tests/looks`.
//!
//! `cargo test` compares PNG exports. The tests of PDF pages need `pdftoppm`, so they are ignored
//! here and run by `.ci/render-samples`. `tests/README.md` says how to update the pictures.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage, imageops};

use crate::project::{Project, repository};

/// How far a picture may be from its reference. Levels run from 0 to 255.
struct Tolerance {
    /// A pixel is wrong if one of its channels is off by more than this.
    level: u8,
    wrong_pixels: usize,
    /// The mean difference of all channels, which catches a slight change over a large area.
    mean: f64,
}

/// Our own renderer gives the same pixels everywhere, but for rounding.
const EXPORT: Tolerance = Tolerance {
    level: 24,
    wrong_pixels: 2,
    mean: 0.1,
};
/// Versions of poppler smooth edges differently.
const PDF: Tolerance = Tolerance {
    level: 48,
    wrong_pixels: 8,
    mean: 0.8,
};
/// References keep 32 levels a channel, which halves their size.
const KEPT_BITS: u8 = 0b1111_1000;
/// PDF pages are drawn this many times larger and scaled down, to even out the smoothing.
const OVERSAMPLING: u32 = 4;

fn open(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

fn save(picture: &RgbImage, path: &Path) {
    let file = fs::File::create(path).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
    picture.write_with_encoder(encoder).unwrap();
}

/// Pictures side by side, with the levels that a reference keeps.
fn strip(pictures: &[RgbImage]) -> RgbImage {
    let width = pictures.iter().map(|picture| picture.width() + 2).sum();
    let height = pictures.iter().map(RgbImage::height).max().unwrap();
    let (mut strip, mut left) = (RgbImage::from_pixel(width, height, Rgb([128; 3])), 1);
    for picture in pictures {
        imageops::replace(&mut strip, picture, left, 0);
        left += i64::from(picture.width()) + 2;
    }
    strip.iter_mut().for_each(|level| *level |= !KEPT_BITS);
    strip
}

/// If two pictures differ too much: by how much, and a picture with the wrong pixels in red.
fn difference(want: &RgbImage, got: &RgbImage, limit: &Tolerance) -> Option<(String, RgbImage)> {
    let mut marked = got.clone();
    if want.dimensions() != got.dimensions() {
        return Some(("its size has changed".to_owned(), marked));
    }
    if want == got {
        return None;
    }
    let (mut wrong, mut sum) = (0, 0.0);
    for (pixel, wanted) in marked.pixels_mut().zip(want.pixels()) {
        let off = [0, 1, 2].map(|channel| pixel[channel].abs_diff(wanted[channel]));
        sum += off.map(f64::from).iter().sum::<f64>();
        let is_wrong = off.iter().any(|&off| off > limit.level);
        wrong += usize::from(is_wrong);
        *pixel = match (is_wrong, off) {
            (true, _) => Rgb([255, 0, 0]),
            (false, [0, 0, 0]) => Rgb([192 + pixel[1] / 4; 3]),
            (false, _) => Rgb([255, 200, 0]),
        };
    }
    let mean = sum / want.len() as f64;
    let summary = format!("{wrong} pixels are wrong, and the mean difference is {mean:.2}");
    (wrong > limit.wrong_pixels || mean > limit.mean).then_some((summary, marked))
}

fn assert_looks_like(name: &str, got: &RgbImage, limit: &Tolerance) {
    let reference = repository(&format!("tests/looks/{name}.png"));
    let want = image::open(&reference).unwrap_or_default().into_rgb8();
    let Some((summary, marked)) = difference(&want, got, limit) else {
        return;
    };
    if std::env::var_os("UPDATE_LOOKS").is_some() {
        return save(got, reference.as_ref());
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    let height = got.height().max(want.height());
    let mut report = RgbImage::new(got.width().max(want.width()), 3 * height);
    for (row, picture) in (0..).zip([&want, got, &marked]) {
        imageops::replace(&mut report, picture, 0, i64::from(row * height));
    }
    save(&report, &path);
    panic!(
        "{name} looks different: {summary}.\n{} shows the reference, the result and the \
         difference.\nIf the change is meant, run this test again with UPDATE_LOOKS=1.",
        path.display()
    );
}

/// The arguments that choose these cards of a file in the repository.
fn choose(file: &str, cards: &[&str]) -> Vec<String> {
    let cards = cards.iter().map(|card| format!("--card={card}"));
    [repository(file)].into_iter().chain(cards).collect()
}

/// Runs a command on the chosen cards, and gives the paths of its outputs.
fn outputs(project: &Project, command: &str, chosen: &[String]) -> Vec<std::path::PathBuf> {
    let chosen = chosen.iter().map(String::as_str);
    let args: Vec<&str> = command
        .split(' ')
        .chain(chosen)
        .chain(["--format=json"])
        .collect();
    let report = project.run(&args).exits(0).json();
    let outputs = report["outputs"].as_array().unwrap().iter();
    outputs
        .map(|output| project.path(output["path"].as_str().unwrap()))
        .collect()
}

fn exported(flags: &str, chosen: &[String]) -> Vec<RgbImage> {
    let project = Project::new();
    let command = format!("export --to=png --dpi=60 -o pictures {flags}");
    outputs(&project, &command, chosen)
        .iter()
        .map(|path| open(path))
        .collect()
}

/// The pages of a build, as poppler draws them.
fn printed(flags: &str, chosen: &[String], dpi: u32) -> Vec<RgbImage> {
    let project = Project::new();
    let pdf = &outputs(&project, &format!("build {flags}"), chosen)[0];
    fs::create_dir(project.path("pages")).unwrap();
    let status = Command::new("pdftoppm")
        .args(["-png", "-r", &(dpi * OVERSAMPLING).to_string()])
        .args([pdf, &project.path("pages/page")])
        .status();
    assert!(status.expect("pdftoppm is not installed").success());
    let pages = fs::read_dir(project.path("pages")).unwrap();
    let mut pages: Vec<_> = pages.map(|entry| entry.unwrap().path()).collect();
    pages.sort();
    let shrink = |page: RgbImage| {
        imageops::thumbnail(
            &page,
            page.width() / OVERSAMPLING,
            page.height() / OVERSAMPLING,
        )
    };
    pages.iter().map(|path| shrink(open(path))).collect()
}

macro_rules! looks {
    ($($look:ident: $file:literal, $cards:expr;)*) => {$(
        mod $look {
            use super::*;

            #[test]
            fn fronts_backs_and_low_ink() {
                let mut faces = exported("--backs", &choose($file, &$cards));
                faces.extend(exported("--backs --low-ink", &choose($file, &$cards[..1])));
                assert_looks_like(stringify!($look), &strip(&faces), &EXPORT);
            }

            #[test]
            #[ignore = "needs pdftoppm"]
            fn a_card_and_a_blank_in_a_pdf() {
                let flags = "--copies=1 --blank=1 --paper=152.4x101.6mm";
                let pages = printed(flags, &choose($file, &$cards[..1]), 50);
                assert_looks_like(concat!(stringify!($look), "-pdf"), &strip(&pages), &PDF);
            }
        }
    )*};
}

looks! {
    thingamabobers: "cards/thingamabobers.cards", ["Tantrum Teapot", "Sir Spoon", "Grandma Doom"];
    customizable: "cards/customizable.cards", ["Fireball", "Royal Decree"];
    battlemarch: "cards/battlemarch.cards", ["Swordsman 12", "Oriel the Seer", "Phalanx"];
    playing_cards: "cards/playing-cards.cards", ["Queen of Hearts", "10 of Clubs"];
    towpath: "cards/towpath.cards", ["Creaky Old Mill", "Borrowed Bees"];
    lanternwild: "cards/lanternwild.cards", ["Dawn Phoenix", "Gullwatch Light", "Spark"];
    general: "tests/looks/general.cards", ["Daisy", "Old Oak"];
    plain: "tests/looks/plain.csv", ["Paper Plane", "Banana Peel"];
    plain_words: "tests/looks/plain-words.csv", ["Juggling"];
}

#[test]
#[ignore = "needs pdftoppm"]
fn a_whole_sheet_with_marks_bleed_and_backs() {
    let chosen = choose("cards/thingamabobers.cards", &["Bad Egg", "Count Vacula"]);
    let pages = printed(
        "--copies=4 --backs=duplex --gap=2mm --bleed=1mm",
        &chosen,
        30,
    );
    assert_looks_like("sheet-pdf", &strip(&pages), &PDF);
}

#[test]
fn one_other_digit_or_a_slightly_other_colour_is_a_difference() {
    let source = fs::read_to_string(repository("tests/looks/general.cards")).unwrap();
    let draw = |source: &str| {
        let project = Project::new().file("a.cards", source);
        let file = project.path("a.cards").to_str().unwrap().to_owned();
        strip(&exported("--backs", &[file]))
    };
    let reference = draw(&source);
    for (old, new) in [("cost: 9", "cost: 8"), ("#27603f", "#27683f")] {
        let other = draw(&source.replace(old, new));
        assert!(difference(&reference, &other, &EXPORT).is_some(), "{new}");
    }
}
