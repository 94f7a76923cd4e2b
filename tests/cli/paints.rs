//! See-through gradients, clips, turned elements at the edge, and single elements of an SVG file.

use std::process::Command;

use image::RgbImage;

use crate::layouts::{BLUE, CARD, RED, extent, front};
use crate::project::{Project, check};

const WHITE: [u8; 3] = [255; 3];

/// The colour at a place in millimetres.
fn at(picture: &RgbImage, x: u32, y: u32) -> [u8; 3] {
    picture.get_pixel(x * 10, y * 10).0
}

#[track_caller]
fn assert_near(found: [u8; 3], wanted: [u8; 3]) {
    let is_near = found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 6);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

#[test]
fn a_see_through_gradient_shows_what_lies_below() {
    for (fill, middle) in [
        ("gradient(fade(black, 0%), black)", [128, 0, 0]),
        ("gradient(none, blue)", [128, 0, 128]),
        ("fade(gradient(blue, blue), 50%)", [128, 0, 128]),
        ("glow(none, black)", RED),
    ] {
        let layout = format!("rect {{ fill: red }}\nrect {{ at: 0mm, 44mm  fill: {fill} }}");
        assert_near(at(&front(&layout, &[]), 31, 66), middle);
    }
}

#[test]
#[ignore = "needs poppler and MuPDF"]
fn pdf_readers_show_see_through_gradients_as_the_png_does() {
    let layout = "rect { fill: red }\n\
        rect { size: 63mm, 30mm  fill: gradient(none, black, fade(blue, 50%))  angle: 70 }\n\
        group { at: 0mm, 30mm  size: 63mm, 30mm  clip: star  opacity: 70%  fill: glow(white, none) }\n\
        ellipse { at: 9mm, 64mm  size: 45mm, 18mm  stroke: gradient(none, lime)  stroke-width: 6mm }";
    let project = Project::new().file("a.cards", format!("{CARD}layout front {{\n{layout}\n}}"));
    let flags = ["--paper=83x108mm", "--marks=none", "--copies=1"];
    project
        .run(&[&["build", "a.cards"], &flags[..]].concat())
        .exits(0);
    let wanted = front(layout, &[]);
    for command in [
        "pdftoppm -r 254 -png -singlefile out/a.pdf page",
        "mutool draw -q -r 254 -o page.png out/a.pdf 1",
    ] {
        let words = Vec::from_iter(command.split(' '));
        let mut reader = Command::new(words[0]);
        reader.args(&words[1..]).current_dir(project.path(""));
        assert!(reader.status().unwrap().success());
        let page = image::load_from_memory(&project.read("page.png"))
            .unwrap()
            .into_rgb8();
        for (x, y) in [
            (5, 5),
            (25, 15),
            (58, 25),
            (31, 40),
            (25, 48),
            (31, 66),
            (9, 73),
        ] {
            assert_near(at(&page, x + 10, y + 10), at(&wanted, x, y));
        }
    }
}

#[test]
fn a_group_is_cut_to_a_path_from_its_corner_and_its_fill_too() {
    let picture = front(
        "group { at: 10mm, 10mm  clip: \"M0 0 L40 40 L0 40 Z\"  fill: blue\n rect { at: 0mm, 20mm  fill: red } }",
        &[],
    );
    let colors =
        [(12, 20), (20, 45), (40, 20), (45, 35), (20, 55)].map(|(x, y)| at(&picture, x, y));
    assert_eq!(colors, [BLUE, RED, WHITE, WHITE, WHITE]);
}

#[test]
fn a_named_shape_fills_the_box() {
    let picture = front(
        "group { at: 10mm, 10mm  size: 40mm, 60mm  clip: Diamond\n rect { fill: red } }",
        &[],
    );
    let colors = [(30, 12), (12, 40), (14, 14), (46, 66)].map(|(x, y)| at(&picture, x, y));
    assert_eq!(colors, [RED, RED, WHITE, WHITE]);
}

#[test]
fn a_clip_that_is_no_shape_is_reported() {
    for (clip, code, status) in [
        ("\"M0 0 L4\"", "wrong-type", 0),
        ("\"blob\"", "wrong-type", 0),
        ("blob", "unknown-name", 1),
    ] {
        let layout = format!("layout front {{ group {{ clip: {clip}\n rect {{ fill: red }} }} }}");
        assert_eq!(
            check(&format!("{CARD}{layout}")).exits(status).codes(),
            [code]
        );
    }
}

#[test]
fn what_touches_the_edge_fills_the_bleed_when_it_is_turned_or_clipped() {
    let turned = |degrees, inside: &str| {
        format!("group {{ at: -12.5mm, 12.5mm  size: 88mm, 63mm  rotate: {degrees}\n {inside} }}")
    };
    for layout in [
        turned(90, "rect { fill: red }"),
        turned(-90, "group { clip: yes  rotate: 180\n rect { fill: red } }"),
        turned(270, "path { value: \"M0 0 H88 V63 H0 Z\"  fill: red }"),
        "group { clip: \"M0 0 V88 H63 V0 Z\"\n rect { fill: red } }".to_owned(),
    ] {
        let picture = front(&layout, &["--bleed", "3mm"]);
        assert!(picture.pixels().all(|pixel| pixel.0[1] < 80), "{layout}");
    }
    let banner = front(
        &turned(90, "rect { height: 10mm  fill: red }"),
        &["--bleed", "3mm"],
    );
    assert_eq!(extent(&banner, RED), [56.0, 0.0, 69.0, 94.0]);
}

#[test]
fn one_element_of_an_svg_is_a_picture_or_an_icon_and_survives_packing() {
    let sheet = r#"<svg xmlns="http://www.w3.org/2000/svg">
        <symbol id="sword" viewBox="0 0 9 9"><rect width="9" height="9" fill="red"/></symbol>
        <rect id="shield" x="50" width="9" height="9" fill="blue"/></svg>"#;
    let layout = r#"icon "sword" { file: "../icons.svg#sword" }
        layout front {
          icon { at: 5mm, 5mm  size: 10mm, 10mm  value: "sword" }
          image { at: 5mm, 25mm  size: 20mm, 20mm  value: "../icons.svg#shield" }
        }"#;
    let project = Project::new()
        .file("icons.svg", sheet)
        .file("game/a.cards", format!("{CARD}{layout}"));
    project
        .run(&["pack", "game/a.cards", "-o", "a.zip"])
        .exits(0);
    for input in ["game/a.cards", "a.zip"] {
        project
            .run(&["export", input, "--to=png", "--dpi=254", "-o", "out"])
            .exits(0);
        let picture = image::load_from_memory(&project.read("out/pebble.png"))
            .unwrap()
            .into_rgb8();
        assert_eq!(extent(&picture, RED), [5.0, 5.0, 15.0, 15.0]);
        assert_eq!(extent(&picture, BLUE), [5.0, 25.0, 25.0, 45.0]);
    }
}

#[test]
fn an_idle_key_is_an_error_unless_the_first_release_took_it() {
    for (element, status) in [
        ("rect { grow: yes }", 0),
        ("path { value: \"M0 0 H9 V9 Z\"  width: 5mm }", 0),
        ("rect { opacity: 150% }", 0),
        ("rect { fill: glow(red, blue)  angle: 90 }", 0),
        ("icon { value: \"heart\"  color: blue }", 0),
        ("repeat { times: 2  except: hearts }", 0),
        ("text { value: name  outline-width: 1mm }", 1),
        ("text { value: name  max-font-size: 8pt }", 1),
    ] {
        let outcome = check(&format!("{CARD}layout front {{ {element} }}"));
        assert_eq!(outcome.exits(status).codes(), ["no-effect"], "{element}");
    }
    let picture = front("rect { size: 9mm, 9mm  fill: red  dash: 1mm }", &[]);
    assert_eq!(extent(&picture, RED), [0.0, 0.0, 9.0, 9.0]);
}
