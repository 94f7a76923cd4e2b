#![allow(clippy::disallowed_methods, clippy::print_stdout)]

use image::{RgbImage, imageops};

use super::clean::clean;
use super::photos::{Photo, photo};
use super::plane::{Pixel, Plane};
use super::strokes;

/// The millimetres around the paper that its maps also cover.
const MARGIN: f32 = 6.0;

/// What became of one photo.
#[derive(Debug)]
struct Score {
    /// The share of the result that should be white, and is not.
    dirt: f32,
    /// The largest share that any stroke has lost.
    loss: f32,
    /// The share of the coloured strokes that is still coloured.
    color: f32,
}

impl Score {
    fn is_good(&self) -> bool {
        self.dirt < 0.003 && self.loss < 0.1 && self.color > 0.8
    }
}

fn decoded(photo: &Photo) -> Plane<Pixel> {
    let pixels = image::load_from_memory(&photo.jpeg).unwrap().into_rgb8();
    Plane::new(photo.camera.size.0, photo.camera.size.1, |x, y| {
        pixels.get_pixel(x as u32, y as u32).0
    })
}

/// Cleans a photo, and compares the result with what was drawn, in squares of a millimetre.
fn scored(photo: &Photo) -> (Plane<Pixel>, Score) {
    let (result, warp) = clean(&decoded(photo));
    let camera = photo.camera;
    let (width, height) = (camera.paper.0 + 2.0 * MARGIN, camera.paper.1 + 2.0 * MARGIN);
    let blank = Plane::new(width as usize, height as usize, |_, _| false);
    let square = |(x, y): (f32, f32)| {
        let (x, y) = (x + MARGIN, y + MARGIN);
        (
            x.clamp(0.0, width - 1.0) as usize,
            y.clamp(0.0, height - 1.0) as usize,
        )
    };
    let grown = |map: &Plane<bool>, by: usize| map.filtered(by, |a, b, c| a | b | c);
    let [mut drawn, mut in_photo, mut inked, mut colored] = [0; 4].map(|_| blank.clone());
    for &point in photo.strokes.iter().flat_map(|stroke| &stroke.points) {
        drawn[square(point)] = true;
    }
    let drawn = grown(&drawn, 3);
    // The outermost fiftieth of the photo is given up with the table.
    let rim = camera.size.0.max(camera.size.1) / 50;
    for y in rim..camera.size.1 - rim {
        for x in rim..camera.size.0 - rim {
            in_photo[square(camera.to_paper((x as f32, y as f32)))] = true;
        }
    }
    let (mut bare, mut dirty) = (0, 0);
    for (at, pixel) in result.cells.iter().enumerate() {
        let place = (
            (at % result.width) as f32 + 0.5,
            (at / result.width) as f32 + 0.5,
        );
        let place = square(camera.to_paper(warp.to_photo(place)));
        let (least, most) = (
            pixel[0].min(pixel[1]).min(pixel[2]),
            pixel[0].max(pixel[1]).max(pixel[2]),
        );
        inked[place] |= least < 190;
        colored[place] |= most - least > 40;
        bare += u32::from(!drawn[place]);
        dirty += u32::from(!drawn[place] && least < 245);
    }
    let (inked, colored) = (grown(&inked, 1), grown(&colored, 1));
    let (mut loss, mut has_color, mut keeps_color) = (0.0_f32, 1, 1);
    for stroke in &photo.strokes {
        let shown = stroke
            .points
            .iter()
            .map(|&point| square(point))
            .filter(|&it| in_photo[it]);
        let lost = shown.clone().filter(|&it| !inked[it]).count();
        // Points are 0.3 mm apart, so this forgives a stroke of which under 2 mm is in the photo.
        loss = loss.max(lost as f32 / shown.clone().count().max(60) as f32);
        if stroke.color[0] != stroke.color[2] {
            has_color += shown.clone().count();
            keeps_color += shown.filter(|&it| colored[it]).count();
        }
    }
    let dirt = dirty as f32 / bare.max(1) as f32;
    (
        result,
        Score {
            dirt,
            loss,
            color: keeps_color as f32 / has_color as f32,
        },
    )
}

#[track_caller]
fn assert_clean(seed: u64) {
    let photo = photo(seed, 640);
    let score = scored(&photo).1;
    assert!(score.is_good(), "{}: {score:?}", photo.description);
}

#[test]
fn pencil_on_lined_paper_on_a_wooden_table() {
    assert_clean(9);
}

#[test]
fn felt_pen_on_paper_that_fills_the_frame() {
    assert_clean(10);
}

#[test]
fn crayon_on_paper_that_runs_off_the_frame() {
    assert_clean(11);
}

/// Runs only with `DRAWINGS` set to a number of photos. `DRAWINGS_SEED` is the first one's seed, and
/// `DRAWINGS_SHEETS` a folder for pictures of them, each beside its result.
#[test]
fn nearly_all_of_many_photos_come_out_clean() {
    let number = |name: &str| {
        std::env::var(name)
            .ok()
            .map(|it| it.parse::<u64>().unwrap())
    };
    let (count, first) = (
        number("DRAWINGS").unwrap_or(0),
        number("DRAWINGS_SEED").unwrap_or(0),
    );
    let (mut good, mut sheet) = (0, RgbImage::new(1920, 1500));
    for index in 0..count {
        let photo = photo(first + index, 1600);
        let (result, score) = scored(&photo);
        good += u64::from(score.is_good());
        if !score.is_good() {
            println!("{}: {}: {score:?}", first + index, photo.description);
        }
        let Ok(folder) = std::env::var("DRAWINGS_SHEETS") else {
            continue;
        };
        for (half, plane) in [decoded(&photo), result].iter().enumerate() {
            let pixels = plane.cells.as_flattened().to_vec();
            let whole =
                RgbImage::from_raw(plane.width as u32, plane.height as u32, pixels).unwrap();
            let small = image::DynamicImage::from(whole)
                .thumbnail(236, 296)
                .into_rgb8();
            let (x, y) = (index % 4 * 480 + half as u64 * 240, index % 20 / 4 * 300);
            imageops::replace(&mut sheet, &small, x as i64, y as i64);
        }
        if index % 20 == 19 || index + 1 == count {
            sheet
                .save(format!("{folder}/{}.png", first + index / 20 * 20))
                .unwrap();
            sheet.fill(0);
        }
    }
    println!("{good} of {count} came out clean");
    assert!(good * 100 >= count * 95);
}

#[test]
fn any_size_and_any_flat_colour_gives_a_picture() {
    for (width, height) in [(1, 1), (1, 300), (300, 2), (5, 7), (40, 30)] {
        for level in [0, 128, 255] {
            let flat = Plane::new(width, height, |_, _| [level; 3]);
            assert!(!strokes::lines(&clean(&flat).0).cells.is_empty());
        }
        let busy = Plane::new(width, height, |x, y| {
            [(x * 97 + y * y * 31) as u8, (x * y * 57) as u8, 0]
        });
        assert!(!strokes::lines(&clean(&busy).0).cells.is_empty());
    }
}

#[test]
fn low_ink_keeps_lines_dark_and_makes_areas_pale() {
    let drawing = Plane::new(200, 200, |x, y| match (x, y) {
        (20..22, _) => [30, 30, 30],
        (40..42, _) => [20, 60, 220],
        (80..160, 40..160) => [220, 30, 30],
        _ => [255; 3],
    });
    let lines = strokes::lines(&drawing);
    assert!(lines[(20, 100)] < 60 && lines[(40, 100)] < 110);
    assert!((200..245).contains(&lines[(120, 100)]));
    assert_eq!(lines[(60, 100)], 255);
}
