//! The two-sided test sheet from which a printer's back offset is read.
//!
//! Each bar on the back lies beside a line on the front, off by the number next to it. The bar that
//! the printer's drift puts on its line has the offset that undoes that drift. The front's lines are
//! the same however the sheet is flipped.

use super::pen::Line;
use super::{Document, Pen};
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::scene::geometry::Size;
use crate::scene::{Face, Group, Item, Transform};
use crate::text::Align;

/// The least paper that holds the sheet.
const NEEDED: Size = Size::new(200.0, 270.0);
/// The lines in each direction, and the room between them: more than any bar can be off.
const LINES: u8 = 12;
const PITCH: f32 = 14.0;
const BAR_WIDTH: f32 = 0.35;
/// Half the length of a line.
const REACH: f32 = 10.0;
/// Where the left and the right column of text start, and their width.
const LEFT: f32 = -92.0;
const RIGHT: f32 = 29.0;
const COLUMN: f32 = 63.0;

const PRINT: &str = "**1. Print both pages on one sheet**\\n\
    Use thin paper. Choose two-sided printing and *actual size*, never *fit to page*. \
    Flip on the same edge as you will for your cards.";
const LOOK: &str = "**3. Hold this side toward you, against a window or a lamp**\\n\
    Long lines shine through from the other side. Most of the short bars miss their line.";
const ACROSS: &str = "**4. Look along the row**\\n\
    Find the one upright bar that lies exactly on its line. Write its number here, with its \
    minus sign if it has one.\\n\\n**X =** _________ mm";
const DOWN: &str = "**5. Look down the column**\\n\
    Find the one flat bar that lies exactly on its line, and write its number here.\\n\\n**Y =** _________ mm";

fn measure(wording: Wording) -> String {
    format!(
        "**2. Measure the two rulers**\\n\
         Each must be 50 mm long. If one is not, work out 5000 ÷ its length, and {} with that \
         percentage for its direction, across first:\\n{}\\n\\nThen turn the sheet over.",
        wording.pick("build", "print"),
        wording.set("scale", "100%,101%"),
    )
}

fn build(wording: Wording) -> String {
    format!(
        "**6. {} with your two numbers**\\n\
         If X is 1.5 and Y is -2, {}:\\n\\n{}\\n\\n\
         Or keep it in your card file:\\n\\nprint {{ back-offset: 1.5mm, -2mm }}",
        wording.pick("Build", "Print"),
        wording.pick(
            "add this to deckpress build",
            "set this on the Print screen"
        ),
        wording.set("back-offset", "1.5mm,-2mm"),
    )
}

/// The sheet's two pages. With an `offset`, the bars lie around it instead of around zero.
pub fn calibration(
    paper: Size,
    offset: (f32, f32),
    wording: Wording,
    pen: &mut Pen<'_>,
) -> Result<Document, Diagnostic> {
    let size = Size::new(paper.width.min(paper.height), paper.width.max(paper.height));
    let missing = (NEEDED.width - size.width).max(NEEDED.height - size.height);
    if missing > 0.0 {
        let Size { width, height } = NEEDED;
        let message = format!(
            "the test sheet needs {width} × {height} mm, and the paper is too small by {} mm",
            missing.ceil()
        );
        let [a4, letter] = ["a4", "letter"].map(|name| wording.set("paper", name));
        return Err(Diagnostic::error(Code::NoFit, message).help(format!("try {a4} or {letter}")));
    }
    let mut document = Document::default();
    let centred = |items| {
        let transform = Transform::from_translate(size.width / 2.0, size.height / 2.0);
        let group = Group {
            transform,
            ..Group::new(items)
        };
        Face::new(size, vec![Item::Group(group)])
    };
    front(wording, pen);
    document.add_page(centred(pen.take()));
    back(offset, wording, pen);
    document.add_page(centred(pen.take()));
    Ok(document)
}

/// Where line `index` lies from the middle of the page. The flat ones leave room for the row.
fn place(index: u8, flat: bool) -> f32 {
    let even = (f32::from(index) - f32::from(LINES - 1) / 2.0) * PITCH;
    even + if flat { 22.0_f32.copysign(even) } else { 0.0 }
}

fn line(at: f32, from: f32, to: f32, flat: bool) -> Line {
    if flat {
        [(from, at), (to, at)]
    } else {
        [(at, from), (at, to)]
    }
}

fn front(wording: Wording, pen: &mut Pen<'_>) {
    pen.text(
        "**Printer test: front**",
        18.0,
        (LEFT, -128.0),
        -2.0 * LEFT,
        Align::Center,
    );
    pen.text(PRINT, 10.5, (LEFT, -104.0), COLUMN, Align::Left);
    pen.text(
        &measure(wording),
        10.5,
        (RIGHT, -104.0),
        COLUMN,
        Align::Left,
    );
    for flat in [false, true] {
        pen.lines(
            (0..LINES).map(|index| line(place(index, flat), -REACH, REACH, flat)),
            BAR_WIDTH,
        );
    }
    for (flat, start, edge) in [(false, LEFT + 7.0, 60.0), (true, 40.0, RIGHT + 25.0)] {
        let length = |mm: u8| {
            [10, 5, 1]
                .into_iter()
                .zip([5.0, 3.5, 2.0])
                .find(|(step, _)| mm.is_multiple_of(*step))
        };
        let ticks = (0..=50).filter_map(|mm| {
            Some(line(
                start + f32::from(mm),
                edge,
                edge + length(mm)?.1,
                flat,
            ))
        });
        pen.lines(ticks.chain([line(edge, start, start + 50.0, !flat)]), 0.15);
        for mm in (0..=50_u8).step_by(10) {
            let (along, label) = (
                start + f32::from(mm),
                format!("{mm}{}", if mm == 50 { " mm" } else { "" }),
            );
            match flat {
                true => pen.text(&label, 8.0, (edge + 6.0, along - 1.8), 20.0, Align::Left),
                false => pen.text(&label, 8.0, (along - 10.0, edge + 5.5), 20.0, Align::Center),
            };
        }
    }
}

fn back(offset: (f32, f32), wording: Wording, pen: &mut Pen<'_>) {
    pen.text(
        "**Printer test: back**",
        18.0,
        (LEFT, -128.0),
        -2.0 * LEFT,
        Align::Center,
    );
    for (text, corner) in [
        (LOOK, (LEFT, -104.0)),
        (ACROSS, (RIGHT, -104.0)),
        (DOWN, (LEFT, 40.0)),
        (&build(wording), (RIGHT, 40.0)),
    ] {
        pen.text(text, 10.5, corner, COLUMN, Align::Left);
    }
    for (flat, centre) in [(false, offset.0), (true, offset.1)] {
        // Each line has two bars: a half millimetre on one side, the next whole one on the other.
        for (index, side) in (0..LINES).flat_map(|index| [(index, -1.0_f32), (index, 1.0)]) {
            let value = (centre * 2.0).round() / 2.0 + f32::from(index) - 5.25 + side / 4.0;
            let at = place(index, flat) + value;
            pen.lines(
                [line(at, side * 2.0, side * (REACH - 2.0), flat)],
                BAR_WIDTH,
            );
            let (x, y) = if flat {
                (side * (REACH + 5.0), at)
            } else {
                (at, side * (REACH + 3.0))
            };
            pen.text(
                &format!("**{value}**"),
                10.0,
                (x - 10.0, y - 2.3),
                20.0,
                Align::Center,
            );
        }
    }
}
