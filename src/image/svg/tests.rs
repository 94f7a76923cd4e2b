//! Tests of reading SVG files.

use super::*;
use crate::game::Color;
use crate::scene::{Item, Paint, Shape};

const BOX: &str = r#"width="10" height="10""#;

fn read(name: &str, bytes: &[u8]) -> Result<Arc<Symbol>, Diagnostic> {
    open(name, bytes).map(|drawing| drawing.symbol)
}

fn file(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 40 20">{body}</svg>"#)
}

fn symbol(body: &str) -> Arc<Symbol> {
    read("a.svg", file(body).as_bytes()).unwrap()
}

fn shape(body: &str) -> Shape {
    match &symbol(body).items[..] {
        [Item::Shape(shape)] => shape.clone(),
        items => panic!("{items:?}"),
    }
}

fn refusal(text: &str) -> Code {
    read("a.svg", text.as_bytes()).unwrap_err().code
}

/// Twelve levels, each of which repeats the one before it ten times.
fn levels(level: impl Fn(usize) -> String) -> String {
    (1..=12).map(level).collect()
}

#[test]
fn a_shape_is_measured_from_the_view_box_and_takes_the_tint() {
    let body = format!(
        r#"<g transform="scale(2)"><rect x="5" y="5" {BOX} fill="currentColor" stroke="red"/></g>"#
    );
    assert_eq!(symbol(&body).bounds, Rect::new(0.0, 0.0, 40.0, 20.0));
    let shape = shape(&body);
    assert_eq!(
        (shape.path.bounds().left(), shape.path.bounds().right()),
        (0.0, 20.0)
    );
    assert!(matches!(shape.fill, Some(Paint::Tint)));
    assert_eq!(shape.stroke.unwrap().width, 2.0);
}

#[test]
fn an_opaque_gradient_reaches_from_0_to_1() {
    let stops = r#"<stop offset="0.2" stop-color="red"/><stop offset="0.8" stop-color="blue"/>"#;
    let body = format!(
        r#"<linearGradient id="g">{stops}</linearGradient><rect x="10" {BOX} fill="url(#g)"/>"#
    );
    let Some(Paint::Gradient(gradient)) = shape(&body).fill else {
        panic!("no gradient")
    };
    assert_eq!(
        gradient.stops.iter().map(|stop| stop.0).collect::<Vec<_>>(),
        [0.0, 0.2, 0.8, 1.0]
    );
    assert_eq!((gradient.transform.tx, gradient.transform.sx), (0.0, 10.0));
}

#[test]
fn text_becomes_outlines_whatever_font_it_names() {
    let outlines = shape(r#"<text x="10" y="25" font-family="Comic Sans MS">Hi</text>"#);
    assert!(outlines.path.bounds().width() > 8.0);
}

#[test]
fn a_simple_clip_stays_a_vector_and_a_filter_becomes_pixels() {
    let clipped = symbol(&format!(
        r#"<clipPath id="c"><circle r="15"/></clipPath><rect {BOX} clip-path="url(#c)"/>"#
    ));
    assert!(matches!(&clipped.items[..], [Item::Group(group)] if group.clip.is_some()));
    let blurred = symbol(&format!(
        r#"<rect x="15" y="15" {BOX} filter="blur(1px)"/>"#
    ));
    assert!(matches!(&blurred.items[..], [Item::Image(image)] if image.raster.width == 2079));
}

#[test]
fn another_file_is_left_out_with_a_warning() {
    let secret = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let drawing = open(
        "a.svg",
        file(&format!(r#"<image {BOX} href="{secret}"/>"#)).as_bytes(),
    )
    .unwrap();
    assert!(drawing.symbol.items.is_empty());
    assert_eq!(drawing.warning.unwrap().code, Code::MissingFile);
    let entity = format!(
        r#"<!DOCTYPE svg [<!ENTITY e SYSTEM "{secret}">]>{}"#,
        file("<text>&e;</text>")
    );
    assert_eq!(refusal(&entity), Code::BadArt);
}

#[test]
fn files_are_read_as_drawing_programs_save_them() {
    let start = r#"<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY paint "red">]>"#;
    let text = format!(
        "\n{start}{}",
        file(&format!(r#"<rect {BOX} fill="&paint;"/>"#))
    );
    let marked = format!("\u{feff}{text}");
    let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(is_svg(&bytes) && !is_svg(b"\x89PNG"));
    assert_eq!(read("a.svg", &bytes).unwrap().items.len(), 1);
}

#[test]
fn what_is_no_picture_is_bad_art() {
    let looped = file(r##"<g id="a"><use href="#a"/></g>"##);
    for text in ["<svg", "<html/>", r#"<svg width="0" height="0"/>"#, &looped] {
        assert_eq!(refusal(text), Code::BadArt, "{text}");
    }
}

#[test]
fn files_that_multiply_are_too_large() {
    let entities =
        levels(|n| format!(r#"<!ENTITY e{n} "{}">"#, format!("&e{};", n - 1).repeat(10)));
    let wide = format!(r#"<!DOCTYPE svg [<!ENTITY e "{}">]>"#, "x".repeat(10_000));
    let uses = levels(|n| {
        format!(
            r#"<g id="u{n}">{}</g>"#,
            format!(r##"<use href="#u{}"/>"##, n - 1).repeat(10)
        )
    });
    let markers = levels(|n| {
        format!(
            r#"<marker id="m{n}"><path d="M0 0{}" marker-mid="url(#m{})"/></marker>"#,
            "h1".repeat(11),
            n - 1
        )
    });
    let masks = levels(|n| {
        let rects = format!(r#"<rect class="k{n}" {BOX}/>"#).repeat(10);
        format!(
            r#"<style>.k{n} {{ mask: url(#k{}) }}</style><mask id="k{n}">{rects}</mask>"#,
            n - 1
        )
    });
    let noise = r#"<filter id="f"><feTurbulence numOctaves="1000000000"/></filter>"#;
    for text in [
        format!(
            r#"<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>{}"#,
            file("<text>&e12;</text>")
        ),
        wide + &file(&"&e;".repeat(10_000)),
        file(&uses),
        file(&markers),
        file(&masks),
        file(&format!(
            "<style>a {} {{ fill: red }}</style>{}{}",
            "g ".repeat(20),
            "<g>".repeat(60),
            "</g>".repeat(60)
        )),
        file(&("<g>".repeat(50_000) + &"</g>".repeat(50_000))),
        file(&format!(
            r#"{noise}<rect x="10" y="10" {BOX} filter="url(#f)"/>"#
        )),
    ] {
        assert_eq!(refusal(&text), Code::TooLarge, "{text:.200}");
    }
}

#[test]
fn a_huge_size_is_only_a_number() {
    let huge = read(
        "a.svg",
        br#"<svg width="2e9" height="1e9"><rect width="9" height="9"/></svg>"#,
    );
    assert_eq!(huge.unwrap().bounds.height.round(), 500.0);
}

#[test]
fn a_pale_drawing_is_light_grey() {
    let pale = pale(&symbol(&format!("<rect {BOX}/>")));
    let [
        Item::Shape(Shape {
            fill: Some(Paint::Solid(color)),
            ..
        }),
    ] = pale.items[..]
    else {
        panic!()
    };
    assert_eq!(color, Color::grey(204));
}
#[test]
fn vectors_look_as_the_svg_renderer_draws_them() {
    use resvg::tiny_skia::{self, Pixmap};
    let stops = r#"<stop offset="0.1" stop-color="red"/><stop offset="1" stop-color="blue"/>"#;
    let definitions = format!(
        r#"<linearGradient id="l" gradientTransform="rotate(30)">{stops}</linearGradient>
        <radialGradient id="r">{stops}</radialGradient>
        <clipPath id="c" transform="translate(2)"><circle cx="16" cy="18" r="6"/><circle cx="30" cy="18" r="5"/></clipPath>"#
    );
    for style in [
        r#"fill="url(#l)" fill-opacity="0.5" stroke="url(#r)""#,
        r#"fill="url(#r)" fill-rule="evenodd" transform="skewX(10)" stroke="green""#,
        r#"fill="gold" stroke="navy" stroke-width="3" stroke-opacity="0.5" stroke-miterlimit="10""#,
        r#"fill="gold" stroke="navy" stroke-width="3" paint-order="stroke" opacity="0.6""#,
        r#"fill="none" stroke="red" stroke-dasharray="2 1" transform="rotate(5) scale(0.9)""#,
        r#"clip-path="url(#c)" transform="translate(3 1)""#,
    ] {
        let body = format!(r#"{definitions}<path d="M12 12l30 4-28 10zM16 15h9v5h-9z" {style}/>"#);
        let symbol = symbol(&body);
        assert!(!matches!(symbol.items[..], [Item::Image(_)]), "{style}");
        let face = crate::scene::Face {
            size: symbol.bounds.size(),
            items: symbol.items.clone(),
        };
        let ours = crate::export::png::Painter::default().paint(&face, symbol.bounds, (200, 100));
        let mut theirs = Pixmap::new(200, 100).unwrap();
        theirs.fill(tiny_skia::Color::WHITE);
        let tree = parse::parse(file(&body).as_bytes()).unwrap().tree;
        resvg::render(&tree, Transform::from_scale(5.0, 5.0), &mut theirs.as_mut());
        let pairs = ours.unwrap().take().into_iter().zip(theirs.take());
        assert!(
            pairs.filter(|(a, b)| a.abs_diff(*b) > 40).count() < 80,
            "{style}"
        );
    }
}
