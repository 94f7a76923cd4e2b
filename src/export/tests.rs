//! Draws one face that uses every kind of item, and compares the outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::{Rgb, RgbImage};
use resvg::tiny_skia::Pixmap;

use super::png::Painter;
use super::svg::Pictures;
use super::*;
use crate::diagnostic::{Code, Diagnostic};
use crate::font::Fonts;
use crate::game::Color;
use crate::imposition::{Backs, Document, Grid, Pen, Setup, Sides, impose};
use crate::raster::Raster;
use crate::scene::geometry::{Rect, Size};
use crate::scene::{Face, Gradient, Group, Image, Paint, Shape, Stamp};
use crate::text::Align;

const CARD: Size = Size::new(63.0, 88.0);
const RED: Color = Color {
    red: 200,
    green: 0,
    blue: 0,
    alpha: 255,
};
const BLUE: Color = Color {
    red: 0,
    green: 0,
    blue: 200,
    alpha: 255,
};

fn shape(rect: Rect, fill: Option<Paint>, stroke: Option<Stroke>) -> Item {
    Item::Shape(Shape {
        path: rect.rounded(1.0).unwrap(),
        fill,
        even_odd: false,
        stroke,
    })
}

/// A photo whose first stored corner is dark, with this EXIF orientation.
fn photo(orientation: u8, width: u16) -> Arc<Raster> {
    let shade = |x, y| {
        Rgb(if x < u32::from(width) / 2 && y < 16 {
            [0, 0, 0]
        } else {
            [250, 200, 0]
        })
    };
    let exif = [
        b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
        &[orientation][..],
        &[0; 6],
    ]
    .concat();
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 90);
    encoder.add_exif_metadata(&exif).unwrap();
    encoder
        .encode(
            &RgbImage::from_fn(width.into(), 64, shade),
            width,
            64,
            jpeg_encoder::ColorType::Rgb,
        )
        .unwrap();
    Arc::new(Raster::read("photo", file, Default::default()).unwrap())
}

fn sampler(title: &str) -> Face {
    let blend = |radial, transform| {
        Paint::Gradient(Arc::new(Gradient {
            radial,
            transform,
            stops: vec![
                (0.0, RED),
                (1.0, BLUE.faded(if radial { 1.0 } else { 0.2 })),
            ],
        }))
    };
    let square = |x, y| Rect::new(x, y, 8.0, 8.0);
    let icon = Symbol::new(
        Rect::new(0.0, 0.0, 10.0, 10.0),
        vec![
            shape(square(0.0, 0.0), Some(Paint::Solid(BLUE)), None),
            shape(square(4.0, 4.0), Some(Paint::Tint), None),
        ],
    );
    let stamp = |x, tint| {
        Item::Stamp(Stamp {
            symbol: icon.clone(),
            transform: Transform::from_translate(x, 20.0),
            tint,
        })
    };
    let dashed = Stroke {
        dashes: vec![2.0],
        ..Stroke::solid(BLUE.faded(0.5), 1.0)
    };
    let blended = Stroke {
        paint: blend(false, Transform::from_scale(60.0, 1.0)),
        ..Stroke::solid(RED, 2.0)
    };
    let veil = Arc::new(Raster::from_rgba(2, 2, &[0, 160, 0, 128].repeat(4)).unwrap());
    let mut items = vec![
        shape(
            square(4.0, 4.0),
            Some(blend(
                true,
                Transform::from_row(4.0, 0.0, 0.0, 4.0, 8.0, 8.0),
            )),
            None,
        ),
        shape(square(16.0, 4.0), Some(Paint::Solid(RED)), Some(dashed)),
        shape(square(28.0, 4.0), None, Some(blended)),
        stamp(4.0, Some(RED)),
        stamp(16.0, None),
        Item::Group(Group {
            opacity: 0.5,
            clip: Rect::new(28.0, 20.0, 10.0, 10.0).ellipse(),
            ..Group::new(vec![stamp(28.0, Some(RED))])
        }),
        Item::Image(Image {
            raster: veil,
            rect: square(44.0, 20.0),
            pale: false,
        }),
        Item::Image(Image {
            raster: photo(1, 64),
            rect: square(44.0, 4.0),
            pale: true,
        }),
    ];
    let turned = |n: u8| Image {
        raster: photo(n, 64),
        rect: Rect::new(f32::from(n) * 7.0 - 3.0, 34.0, 6.0, 6.0),
        pale: false,
    };
    items.extend((1..=8).map(turned).map(Item::Image));
    let fonts = Fonts::default();
    let mut pen = Pen::plain(&fonts);
    let text = format!(
        "{title}\\n**Wavy office** (Ωμέγα) q\u{323}\u{307} <Жук>\\nשלום עולם\\nالسلام عليكم\\nשָׁלוֹם 日"
    );
    pen.text(&text, 11.0, (4.0, 44.0), 55.0, Align::Start);
    items.extend(pen.take());
    Face::new(CARD, items)
}

/// Each face three times, as a PDF.
fn printed(faces: impl Iterator<Item = Face>, dpi: f32) -> Vec<u8> {
    let mut document = Document::default();
    let cards: Vec<_> = faces
        .flat_map(|face| {
            [Sides {
                front: document.add_face(face),
                back: 0,
            }; 3]
        })
        .collect();
    impose(
        &[Grid::new(&Setup::new(CARD)).unwrap()],
        &cards,
        &mut Pen::plain(&Fonts::default()),
        &mut document,
    );
    let mut bytes = Vec::new();
    pdf::write(
        &document,
        &pdf::Settings {
            title: "Test",
            dpi,
            backs: Backs::None,
        },
        &mut bytes,
        &|_, _, _| {},
    )
    .unwrap();
    bytes
}

/// The entries of every stream of this subtype.
fn streams(pdf: &[u8], subtype: &str) -> Vec<lopdf::Dictionary> {
    let objects = lopdf::Document::load_mem(pdf)
        .unwrap()
        .objects
        .into_values();
    let entries = objects.filter_map(|object| Some(object.as_stream().ok()?.dict.clone()));
    entries
        .filter(|entries| {
            entries
                .get(b"Subtype")
                .is_ok_and(|name| *name == subtype.into())
        })
        .collect()
}

fn painted(face: &Face) -> Pixmap {
    Painter::default()
        .paint(face, Rect::of(CARD), (630, 880))
        .unwrap()
}

#[test]
fn pixels_show_tints_opacity_and_turned_photos() {
    let pixmap = painted(&sampler("A"));
    let at = |x, y| {
        pixmap
            .pixel(x, y)
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
            .unwrap()
    };
    assert_eq!(
        [at(60, 220), at(120, 280), at(240, 280)],
        [[0, 0, 200], [200, 0, 0], [0, 0, 0]]
    );
    assert_eq!(at(150, 280), [255; 3], "a symbol is cut to its bounds");
    assert!(
        matches!(at(340, 260), [227..=228, 127..=128, 127..=128]),
        "a group fades as a whole"
    );
    let dark_corner = |n: u32| {
        [(5, 5), (55, 5), (55, 55), (5, 55)]
            .iter()
            .position(|(x, y)| at(n * 70 - 30 + x, 340 + y)[0] < 60)
    };
    assert_eq!(
        (1..=8).flat_map(dark_corner).collect::<Vec<_>>(),
        [0, 1, 2, 3, 0, 1, 2, 3]
    );
}

#[test]
fn pixels_do_not_depend_on_what_was_painted_before() {
    let (painter, face) = (Painter::default(), sampler("A"));
    for (title, by) in [("B", 0.0), ("A", 0.013), ("A", 0.05), ("A", 20.0)] {
        let view = Rect::new(by, by, CARD.width, CARD.height);
        painter.paint(&sampler(title), view, (630, 880)).unwrap();
    }
    assert!(painter.paint(&face, Rect::of(CARD), (630, 880)).unwrap() == painted(&face));
}

#[test]
fn what_reaches_past_an_edge_is_cut_there() {
    let face = sampler("A");
    // Each side of this part cuts through a symbol, a picture or a letter.
    let part = Painter::default().paint(&face, Rect::new(8.0, 24.0, 16.0, 26.0), (160, 260));
    let area = tiny_skia::IntRect::from_xywh(80, 240, 160, 260).unwrap();
    let whole = painted(&face).clone_rect(area).unwrap();
    let pairs = part.unwrap().take().into_iter().zip(whole.take());
    assert_eq!(pairs.filter(|(a, b)| a.abs_diff(*b) > 80).count(), 0);
}

#[test]
fn a_shape_too_vast_for_the_renderer_is_an_error() {
    let paint = |side: f32| {
        let square = Rect::new(-side, -side, 2.0 * side, 2.0 * side);
        let face = Face::new(CARD, vec![shape(square, Some(Paint::Solid(RED)), None)]);
        Painter::default().paint(&face, Rect::of(CARD), (630, 880))
    };
    assert_eq!(paint(1e6).unwrap().pixel(9, 9).unwrap().red(), RED.red);
    let error: Diagnostic = paint(1e12).unwrap_err().downcast().unwrap();
    assert_eq!(error.code, Code::TooLarge);
}

#[test]
fn an_svg_looks_like_the_pixels_with_no_font() {
    let face = sampler("A");
    let text = svg::face(
        &face,
        0.0,
        "a",
        Pictures::Embedded {
            dpi: 300.0,
            urls: &Default::default(),
        },
    )
    .unwrap();
    let tree =
        resvg::usvg::Tree::from_str(&text, &Default::default(), &Default::default()).unwrap();
    let (mut rendered, scale) = (Pixmap::new(630, 880).unwrap(), 630.0 / tree.size().width());
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut rendered.as_mut(),
    );
    // Our pixels have each baseline on a whole row, so an edge may lie half a pixel away.
    let differing = |face: &Face| {
        let pairs = rendered.data().iter().zip(painted(face).take());
        pairs.filter(|(a, b)| a.abs_diff(*b) > 140).count()
    };
    let (same, other) = (differing(&face), differing(&sampler("B")));
    assert!(
        same < 200 && other > 800,
        "{same} and {other} levels differ"
    );
}

#[test]
fn linked_pictures_and_ids_stay_apart() {
    let text = svg::face(
        &sampler("A"),
        3.0,
        "b",
        Pictures::Linked(&|_, pale| format!("/p?pale={pale}")),
    )
    .unwrap();
    assert!(
        text.contains(r#"viewBox="-3 -3 69 94""#)
            && text.contains("/p?pale=true")
            && !text.contains("base64")
    );
    assert_eq!(
        text.matches(" id=\"").count(),
        text.matches(" id=\"b_").count()
    );
}

#[test]
fn a_pdf_holds_each_design_symbol_and_picture_once() {
    let pdf = printed(["A", "B", "C", "D"].into_iter().map(sampler), 600.0);
    // Four designs, the icon, the faded group and a gradient's alpha; ten pictures and one mask.
    assert_eq!(
        (streams(&pdf, "Form").len(), streams(&pdf, "Image").len()),
        (7, 11)
    );
}

#[test]
fn a_picture_is_scaled_for_its_largest_use() {
    let image = Item::Image(Image {
        raster: photo(1, 640),
        rect: Rect::new(0.0, 0.0, 10.0, 1.0),
        pale: false,
    });
    let symbol = Symbol::new(Rect::new(0.0, 0.0, 10.0, 1.0), vec![image.clone()]);
    let large = Item::Stamp(Stamp {
        symbol,
        transform: Transform::from_scale(5.08, 5.08),
        tint: None,
    });
    let width = |dpi| {
        let pdf = printed(
            [Face::new(CARD, vec![image.clone(), large.clone()])].into_iter(),
            dpi,
        );
        streams(&pdf, "Image")
            .iter()
            .map(|entries| entries.get(b"Width").unwrap().as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!([width(100.0), width(600.0)], [[200], [640]]);
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let face = sampler("A");
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| printed(std::iter::repeat_n(face.clone(), 100), 100.0))
    };
    assert!(on(1) == on(5));
}

#[test]
fn svg_pictures_look_as_the_svg_renderer_draws_them() {
    let stops = r#"<stop offset="0.1" stop-color="red"/><stop offset="1" stop-color="blue"/>"#;
    let definitions = format!(
        r#"<linearGradient id="l" gradientTransform="rotate(30)">{stops}</linearGradient>
        <radialGradient id="r">{stops}</radialGradient>
        <linearGradient id="f"><stop stop-color="red" stop-opacity="0"/><stop offset="1"/></linearGradient>
        <clipPath id="c" transform="translate(2)"><circle cx="16" cy="18" r="6"/><circle cx="30" cy="18" r="5"/></clipPath>"#
    );
    for style in [
        r#"fill="url(#l)" fill-opacity="0.5" stroke="url(#r)""#,
        r#"fill="url(#r)" fill-rule="evenodd" transform="skewX(10)" stroke="green""#,
        r#"fill="gold" stroke="navy" stroke-width="3" stroke-opacity="0.5" stroke-miterlimit="10""#,
        r#"fill="gold" stroke="navy" stroke-width="3" paint-order="stroke" opacity="0.6""#,
        r#"fill="none" stroke="red" stroke-dasharray="2 1" transform="rotate(5) scale(0.9)""#,
        r#"fill="url(#f)" stroke="url(#f)""#,
        r#"clip-path="url(#c)" transform="translate(3 1)""#,
    ] {
        let body = format!(r#"{definitions}<path d="M12 12l30 4-28 10zM16 15h9v5h-9z" {style}/>"#);
        let file = format!(r#"<svg viewBox="10 10 40 20">{body}</svg>"#);
        let symbol = crate::image::svg::open("a.svg", file.as_bytes())
            .unwrap()
            .symbol;
        assert!(!matches!(symbol.items[..], [Item::Image(_)]), "{style}");
        let face = Face::new(symbol.bounds.size(), symbol.items.clone());
        let ours = Painter::default().paint(&face, symbol.bounds, (200, 100));
        let mut theirs = Pixmap::new(200, 100).unwrap();
        theirs.fill(tiny_skia::Color::WHITE);
        let tree =
            resvg::usvg::Tree::from_str(&file, &Default::default(), &Default::default()).unwrap();
        resvg::render(&tree, Transform::from_scale(5.0, 5.0), &mut theirs.as_mut());
        let pairs = ours.unwrap().take().into_iter().zip(theirs.take());
        assert!(
            pairs.filter(|(a, b)| a.abs_diff(*b) > 40).count() < 80,
            "{style}"
        );
    }
}

#[test]
fn a_picture_is_scaled_for_the_screen_once() {
    static READS: AtomicUsize = AtomicUsize::new(0);
    let mut file = std::io::Cursor::new(Vec::new());
    RgbImage::new(1500, 1500)
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    let mut raster = Raster::read("a", file.get_ref().clone(), Default::default()).unwrap();
    raster.unload(move || {
        READS.fetch_add(1, Ordering::Relaxed);
        Some(file.get_ref().clone())
    });
    let urls = picture::DataUrls::default();
    let url = urls.get(&raster, false);
    assert!(url.starts_with("data:image/png") && url == urls.get(&raster, false));
    assert_eq!(READS.load(Ordering::Relaxed), 1);
}
