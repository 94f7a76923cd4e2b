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
fn shapes_too_vast_for_the_renderer_are_too_large() {
    for body in [
        r#"<path d="M1e38 43A21 21 0 1 0 61 43z"/>"#,
        r#"<path style="d: path('M1e30 0A2 2 0 1 1 9 9')"/>"#,
        r#"<circle r="1e38"/>"#,
        r#"<path d="M10 10L50 1e15L40 30L-1e15 9z"/>"#,
        r#"<path d="M0 0L9 1L2 9z" transform="scale(1e12)"/>"#,
        r#"<path d="M10 10L50 20" stroke="red" stroke-width="1e14"/>"#,
    ] {
        assert_eq!(refusal(&file(body)), Code::TooLarge, "{body}");
    }
    // Converters from PDF write such a box for "everywhere".
    let everywhere =
        r#"<svg viewBox="0 0 600 600"><path d="M-8388608-8388608h2e7v2e7h-2e7z"/></svg>"#;
    assert!(read("a.svg", everywhere.as_bytes()).is_ok());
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

/// The fill of each shape, as a hex colour.
fn fills(body: &str) -> Vec<String> {
    let drawing = open(
        "a.svg",
        file(&body.replace("<rect", &format!("<rect {BOX}"))).as_bytes(),
    )
    .unwrap();
    assert!(drawing.warning.is_none(), "{:?}", drawing.warning);
    let fill = |item: &Item| match item {
        Item::Shape(Shape {
            fill: Some(Paint::Solid(color)),
            ..
        }) => color.to_string(),
        other => panic!("{other:?}"),
    };
    drawing.symbol.items.iter().map(fill).collect()
}

#[test]
fn newer_colours_are_read() {
    for (typed, wanted) in [
        ("rgb(208 32 32 / 80%)", "#d02020cc"),
        ("hsl(120 100 25)", "#008000"),
        ("oklch(0.628 0.2577 29.23)", "#ff0000"),
        ("color(display-p3 0.5 0.5 0.5)", "#808080"),
        ("color-mix(in srgb, red 20%, blue)", "#3300cc"),
        ("light-dark(rgb(1, 2, 4), white)", "#010204"),
        ("rebeccapurple", "#663399"),
    ] {
        let body = format!(r#"<rect fill="{typed}"/><rect style="fill: pink; fill: {typed}"/>"#);
        assert_eq!(fills(&body), [wanted; 2], "{typed}");
    }
}

#[test]
fn variables_are_inherited_also_through_use() {
    let body = r##"<style>
          :root { --ink: red } /* } */ .cold { --ink: var(--ice, blue) } rect { fill: var(--ink) }
          @media (prefers-color-scheme: dark) { rect { fill: white } }
        </style>
        <rect id="a"/><g class="cold"><rect style="--ice: white"/></g>
        <use href="#a" style="--ink: lime"/>
        <g fill="black"><rect style="--loop: var(--loop); fill: var(--unset)"/></g>"##;
    assert_eq!(fills(body), ["#ff0000", "#0000ff", "#00ff00", "#000000"]);
}

#[test]
fn what_is_not_drawn_is_named() {
    let html = r#"<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject>"#;
    for (body, named) in [
        ("<text>火 Fire 🔥</text>", "the letter 火 and the letter 🔥"),
        (html, "its HTML content (foreignObject)"),
        (
            "<flowRoot><flowPara>Hi</flowPara></flowRoot>",
            "its flowed text (flowRoot)",
        ),
        (r#"<rect fill="bluish"/>"#, r#"the style "fill: bluish""#),
        (
            "<style>g:nth-child(2) { fill: red }</style>",
            r#"the style "g:nth-child(2)""#,
        ),
        ("<rect><set/></rect>", "its animation"),
    ] {
        let warning = open("a.svg", file(body).as_bytes())
            .unwrap()
            .warning
            .unwrap();
        assert_eq!(
            warning.message,
            format!(r#""a.svg" is drawn without {named}"#)
        );
    }
    let harmless =
        format!("<switch>{html}<text>Hi</text></switch><flowRoot><flowPara/></flowRoot>");
    assert!(
        open("a.svg", file(&harmless).as_bytes())
            .unwrap()
            .warning
            .is_none()
    );
}

const SHEET: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="urn:i" width="0" height="0" style="display:none">
    <style>.gold { fill: url(#shine) }</style>
    <linearGradient id="base"><stop stop-color="gold"/><stop offset="1"/></linearGradient>
    <linearGradient id="shine" href="#base"/>
    <defs><symbol id="sword" viewBox="10 0 24 48"><rect class="gold" x="12" width="4" height="40"/></symbol></defs>
    <g display="none" fill="red" transform="scale(2)">
      <g id="g7" i:label="Round Shield"><rect x="30" y="5" width="10" height="20"/></g>
      <rect id="blurred" x="50" width="10" height="10" filter="blur(1px)"/>
      <text>火</text>
    </g></svg>"##;

#[test]
fn a_symbol_keeps_its_view_box_and_what_it_refers_to() {
    let drawing = open("a.svg#sword", SHEET.as_bytes()).unwrap();
    assert!(drawing.warning.is_none(), "other elements do not matter");
    assert_eq!(drawing.symbol.bounds, Rect::new(0.0, 0.0, 24.0, 48.0));
    let [Item::Shape(blade)] = &drawing.symbol.items[..] else {
        panic!("{:?}", drawing.symbol.items)
    };
    assert_eq!(Rect::around(&blade.path), Rect::new(2.0, 0.0, 4.0, 40.0));
    assert!(matches!(blade.fill, Some(Paint::Gradient(_))));
}

#[test]
fn another_element_is_cropped_and_keeps_what_it_inherits() {
    for name in ["a.svg#g7", "a.SVG#round shield"] {
        let shield = read(name, SHEET.as_bytes()).unwrap();
        assert_eq!(shield.bounds, Rect::new(0.0, 0.0, 20.0, 40.0));
        let [Item::Shape(shape)] = &shield.items[..] else {
            panic!("{:?}", shield.items)
        };
        assert_eq!(Rect::around(&shape.path), shield.bounds);
        assert!(matches!(shape.fill, Some(Paint::Solid(color)) if color.red == 255));
    }
    let blurred = read("a.svg#blurred", SHEET.as_bytes()).unwrap();
    assert!(matches!(blurred.items[..], [Item::Image(_)]));
}

#[test]
fn a_view_shows_a_part_of_the_whole() {
    let body = format!(r#"<view id="v" viewBox="5 0 20 10"/><rect {BOX}/>"#);
    let view = read("a.svg#v", file(&body).as_bytes()).unwrap();
    assert_eq!((view.bounds.width, view.items.len()), (20.0, 1));
}

#[test]
fn a_wrong_or_missing_element_name_gets_help() {
    let error = |name| read(name, SHEET.as_bytes()).unwrap_err();
    assert_eq!(error("a.svg#swrod").help.unwrap(), "did you mean `sword`?");
    assert_eq!(error("a.svg#shine").code, Code::BadArt);
    let symbols = file(&format!(r#"<symbol id="axe"><rect {BOX}/></symbol>"#));
    let warning = open("a.svg", symbols.as_bytes()).unwrap().warning.unwrap();
    assert!(warning.help.unwrap().ends_with("#axe"));
}
