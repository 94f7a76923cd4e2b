use std::io::{Cursor, Write};

use image::{GenericImageView, Rgb, RgbImage, Rgba, RgbaImage};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::diagnostic::Code;

/// Red at the left and blue at the right, with grain.
fn photo(width: u32, height: u32) -> RgbImage {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    RgbImage::from_fn(width, height, |x, _| {
        let grain = chance.random_range(0..40);
        Rgb(if x < width / 2 {
            [200 + grain, grain, grain]
        } else {
            [grain, grain, 200 + grain]
        })
    })
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn jpeg(set_up: impl Fn(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 85);
    set_up(&mut encoder);
    encoder
        .encode(&photo(101, 67), 101, 67, ColorType::Rgb)
        .unwrap();
    file
}

fn every_format() -> Vec<Vec<u8>> {
    let deep = DynamicImage::from(photo(101, 67)).into_rgb16();
    vec![
        jpeg(|_| {}),
        jpeg(|encoder| encoder.set_progressive(true)),
        jpeg(|encoder| encoder.set_restart_interval(3)),
        jpeg(|encoder| encoder.set_optimized_huffman_tables(true)),
        jpeg(|encoder| encoder.set_sampling_factor(SamplingFactor::F_4_1)),
        // No encoder among the dependencies refines coefficients, or interlaces.
        include_bytes!("samples/refined.jpg").to_vec(),
        include_bytes!("samples/interlaced.png").to_vec(),
        saved(photo(101, 67), ImageFormat::Png),
        saved(deep, ImageFormat::Png),
        saved(photo(101, 67), ImageFormat::WebP),
        saved(photo(101, 67), ImageFormat::Gif),
        saved(photo(101, 67), ImageFormat::Bmp),
        saved(photo(101, 67), ImageFormat::Tiff),
    ]
}

fn pixel(raster: &Raster, size: (u32, u32), pale: bool, x: u32) -> [u8; 4] {
    raster
        .with_pixels(size, pale, |pixels| Ok(pixels.get_pixel(x, 0).0))
        .unwrap()
}

fn read(file: Vec<u8>) -> Result<Raster, Diagnostic> {
    Raster::read("a", file, Validation::Full)
}

fn read_quickly(file: Vec<u8>) -> Result<Raster, Diagnostic> {
    Raster::read("a", file, Validation::Quick)
}

fn refusal(file: Vec<u8>) -> (Code, String) {
    let diagnostic = read(file).unwrap_err();
    (diagnostic.code, diagnostic.message)
}

#[test]
fn every_format_gives_the_same_picture() {
    for (number, file) in every_format().into_iter().enumerate() {
        let raster = read(file).unwrap();
        assert_eq!((raster.width, raster.height), (101, 67));
        let (left, right) = (
            pixel(&raster, (4, 3), false, 0),
            pixel(&raster, (4, 3), false, 3),
        );
        let near = |a: [u8; 4], b: [u8; 4]| a.iter().zip(b).all(|(a, b)| a.abs_diff(b) < 8);
        assert!(
            near(left, [220, 20, 20, 255]) && near(right, [20, 20, 220, 255]),
            "{number}: {left:?} {right:?}"
        );
    }
}

#[test]
fn a_file_cut_anywhere_is_bad_art() {
    for (number, file) in every_format().into_iter().enumerate() {
        for length in (0..file.len() - 24).step_by(file.len() / 23) {
            let mut cut = file[..length].to_vec();
            let code = read_quickly(cut.clone()).err().map(|error| error.code);
            assert_eq!(
                code,
                Some(Code::BadArt),
                "{number}: {length} of {}",
                file.len()
            );
            // As a stopped download leaves it.
            cut.resize(file.len(), 0);
            if !matches!(
                image::guess_format(&file),
                Ok(ImageFormat::WebP | ImageFormat::Gif | ImageFormat::Bmp | ImageFormat::Tiff)
            ) {
                assert!(read_quickly(cut).is_err(), "{length} of {}", file.len());
            }
        }
    }
}

#[test]
fn a_full_check_finds_data_missing_from_the_middle() {
    for (number, file) in every_format()[..9].iter().enumerate() {
        let mut shortened = file.clone();
        shortened.drain(file.len() * 2 / 3..file.len() - 12);
        assert!(read(shortened).is_err(), "{number}");
    }
}

#[test]
fn whatever_passes_the_check_can_be_decoded() {
    let mut chance = ChaCha8Rng::seed_from_u64(2);
    for file in every_format() {
        for _ in 0..60 {
            let mut file = file.clone();
            let reach = if chance.random() { 700 } else { file.len() };
            file[chance.random_range(0..reach)] = chance.random();
            if let Ok(raster) = read(file) {
                assert!(raster.with_pixels((1, 1), false, |_| Ok(())).is_ok());
            }
        }
    }
}

/// A grey PNG with right checksums, whatever its rows hold.
fn grey_png(width: u32, height: u32, rows: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut data = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    data.write_all(rows).unwrap();
    let mut writer = ::png::Encoder::new(&mut file, width, height)
        .write_header()
        .unwrap();
    writer
        .write_chunk(::png::chunk::IDAT, &data.finish().unwrap())
        .unwrap();
    drop(writer);
    file
}

#[test]
fn png_rows_are_checked_behind_right_checksums() {
    assert!(read(grey_png(2, 2, &[0, 7, 7, 1, 7, 7])).is_ok());
    assert_eq!(refusal(grey_png(2, 2, &[0, 7, 7])).0, Code::BadArt);
    assert!(
        refusal(grey_png(2, 2, &[0, 7, 7, 9, 7, 7]))
            .1
            .contains("damaged")
    );
}

#[test]
fn the_pixel_limit_comes_from_the_header() {
    let (code, message) = refusal(grey_png(12_000, 10_001, &[0]));
    assert_eq!(code, Code::TooLarge);
    assert_eq!(
        message,
        "\"a\" is 12,000 × 10,001 pixels, and the limit is 120 megapixels"
    );
}

#[test]
fn a_photo_is_turned_and_loses_its_notes() {
    for value in 1..=8 {
        let exif = [
            b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[value][..],
            &[0; 6],
        ]
        .concat();
        let raster = read(jpeg(|encoder| encoder.add_exif_metadata(&exif).unwrap())).unwrap();
        assert_eq!(raster.orientation().to_exif(), value);
        assert_eq!(raster.width, if value < 5 { 101 } else { 67 });
        assert!(
            matches!(raster.encoded((101, 67), false), Ok(Some(Encoded::Jpeg { file, channels: 3 })) if file == jpeg(|_| {}))
        );
    }
}

#[test]
fn a_file_that_changes_after_its_check_is_not_used() {
    let mut raster = read_quickly(jpeg(|_| {})).unwrap();
    raster.unload(|| Some(jpeg(|_| {})));
    assert!(raster.encoded((101, 67), false).unwrap().is_some());
    raster.unload(|| Some(jpeg(|encoder| encoder.set_progressive(true))));
    let error = raster.encoded((101, 67), false).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the picture \"a\" has changed since it was read"
    );
}

#[track_caller]
fn assert_color(file: Vec<u8>, wanted: [u8; 3]) {
    let found = pixel(&read_quickly(file).unwrap(), (1, 1), false, 0);
    let is_near = found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

#[test]
fn inks_without_a_profile_look_as_on_paper() {
    for colors in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        for (inks, wanted) in [
            ([255, 0, 0, 0], [0, 174, 239]),
            ([0, 0, 0, 128], [145, 143, 143]),
        ] {
            let mut file = Vec::new();
            Encoder::new(&mut file, 100)
                .encode(&inks.repeat(256), 16, 16, colors)
                .unwrap();
            assert_color(file, wanted);
        }
    }
}

#[test]
fn a_colour_profile_is_applied() {
    let adobe = ColorProfile::new_adobe_rgb().encode().unwrap();
    let (stored, srgb) = (
        RgbImage::from_pixel(16, 16, Rgb([172, 44, 44])),
        [200, 40, 40],
    );
    let with_profile = |profile: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 100);
        encoder.add_icc_profile(profile).unwrap();
        encoder.encode(&stored, 16, 16, ColorType::Rgb).unwrap();
        file
    };
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_icc_profile(adobe.clone()).unwrap();
    stored.write_with_encoder(encoder).unwrap();
    assert_color(png, srgb);
    assert_color(with_profile(&adobe), srgb);

    let is_copied = |file| {
        read(file)
            .unwrap()
            .encoded((16, 16), false)
            .unwrap()
            .is_some()
    };
    assert!(!is_copied(with_profile(&adobe)));
    assert!(is_copied(with_profile(
        &ColorProfile::new_srgb().encode().unwrap()
    )));
    assert!(is_copied(with_profile(b"no profile")));
}

#[test]
fn tiff_files_of_each_kind_have_their_colours() {
    let sample = |file: &[u8]| file.to_vec();
    assert_color(sample(include_bytes!("samples/palette.tif")), [200, 40, 40]);
    assert_color(sample(include_bytes!("samples/jpeg.tif")), [200, 40, 40]);
    assert_color(sample(include_bytes!("samples/cyan.tif")), [0, 174, 239]);
}

#[test]
fn a_jpeg_may_lose_its_end_marker() {
    for (number, file) in every_format()[..6].iter().enumerate() {
        assert!(
            read_quickly(file[..file.len() - 2].to_vec()).is_ok(),
            "{number}"
        );
    }
}

#[test]
fn a_png_may_lose_its_end_but_no_pixel() {
    let file = saved(photo(101, 67), ImageFormat::Png);
    for lost in [1, 12, 16] {
        assert!(
            read_quickly(file[..file.len() - lost].to_vec()).is_ok(),
            "{lost}"
        );
    }
    assert!(read_quickly(file[..file.len() - 40].to_vec()).is_err());
}

#[test]
fn clear_pixels_do_not_tint_their_neighbours() {
    let picture = RgbaImage::from_fn(2, 2, |x, _| {
        Rgba(if x == 0 {
            [255, 0, 0, 255]
        } else {
            [0, 255, 0, 0]
        })
    });
    let raster = Raster::from_rgba(2, 2, &picture).unwrap();
    assert_eq!(pixel(&raster, (1, 1), false, 0), [255, 0, 0, 128]);
    assert_eq!(pixel(&raster, (2, 2), true, 0), [215, 215, 215, 255]);
    assert!(Raster::from_rgba(3, 2, &picture).is_none());
}

#[test]
fn other_files_are_named() {
    assert!(refusal(b"\0\0\0\x18ftypheic".to_vec()).1.contains("HEIC"));
    assert!(
        refusal(b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif".to_vec())
            .1
            .contains("AVIF")
    );
    assert!(refusal(Vec::new()).1.contains("empty"));
}
