//! The `no-fit` errors: what is missing, and settings that are known to help.

use super::grid::SLACK;
use super::{Backs, Grid, PAPERS, Setup};
use crate::diagnostic::words::listed;
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::scene::geometry::Size;

pub fn paper_too_small(setup: &Setup) -> Diagnostic {
    let (piece, paper) = (setup.piece(), setup.paper);
    let rim = 2.0 * (setup.margin + setup.bleed);
    let needed = Size::new(piece.width + rim, piece.height + rim);
    let lack = |width: f32, height: f32| {
        (
            (needed.width - width).max(0.0),
            (needed.height - height).max(0.0),
        )
    };
    let (given, turned) = (
        lack(paper.width, paper.height),
        lack(paper.height, paper.width),
    );
    let (across, down) = if turned.0.max(turned.1) < given.0.max(given.1) {
        turned
    } else {
        given
    };
    let missing = [(across, "across"), (down, "down")]
        .into_iter()
        .filter(|(length, _)| *length > 0.0);
    let message = format!(
        "not one card fits: {} needs {} with its margin{}, and the paper is {}, which is too small by {}",
        if setup.backs == Backs::Fold {
            "a card beside its back"
        } else {
            "a card"
        },
        measures(needed),
        if setup.bleed > 0.0 { " and bleed" } else { "" },
        measures(paper),
        listed(
            missing.map(|(length, way)| format!("{} mm {way}", rounded_up(length))),
            "and"
        ),
    );
    let remedies = remedies(setup, needed, across.max(down) / 2.0);
    Diagnostic::error(Code::NoFit, message).worded_help(|wording| {
        let settings = remedies.iter().map(|(key, value)| wording.set(key, value));
        format!("try {}", listed(settings, "or"))
    })
}

/// Settings that each make a card fit, if every side of the paper lacks `short`.
fn remedies(setup: &Setup, needed: Size, short: f32) -> Vec<(&'static str, String)> {
    let fits = |changed: Setup| Grid::best(&changed).is_some();
    let mut settings = Vec::new();
    for (key, length) in [("margin", setup.margin), ("bleed", setup.bleed)] {
        if length + SLACK / 2.0 >= short {
            let shorter = rounded_down((length - short).max(0.0));
            settings.push((key, format!("{shorter}mm")));
        }
    }
    let backs = Backs::Separate;
    if setup.backs == Backs::Fold && fits(Setup { backs, ..*setup }) {
        settings.push(("backs", "separate".into()));
    }
    let mut papers = PAPERS.into_iter();
    let paper = match papers.find(|&(_, paper)| fits(Setup { paper, ..*setup })) {
        Some((name, _)) => name.to_owned(),
        None => format!("{}x{}mm", needed.width.ceil(), needed.height.ceil()),
    };
    settings.push(("paper", paper));
    settings
}

pub fn backs_off_the_paper(grid: &Grid) -> Diagnostic {
    let (x, y) = (
        grid.setup.back_offset.0.abs(),
        grid.setup.back_offset.1.abs(),
    );
    let over = (x - grid.across.start).max(y - grid.down.start);
    let margin = x.max(y).ceil();
    let setup = grid.setup;
    let has_room = Grid::best(&Setup { margin, ..setup }).is_some();
    let help = |wording: Wording| {
        let mut help = format!(
            "keep {} within {}mm,{}mm",
            wording.name("back-offset"),
            rounded_down(grid.across.start),
            rounded_down(grid.down.start)
        );
        if has_room {
            help += ", or make room with ";
            help += &wording.set("margin", format!("{margin}mm"));
        }
        help
    };
    let message = format!(
        "the back offset moves the backs {} mm off the paper",
        rounded_up(over)
    );
    Diagnostic::error(Code::NoFit, message).worded_help(help)
}

fn measures(size: Size) -> String {
    format!(
        "{} × {} mm",
        rounded_up(size.width),
        rounded_up(size.height)
    )
}

fn rounded_up(length: f32) -> f32 {
    ((length - SLACK / 2.0) * 10.0).ceil().max(1.0) / 10.0
}

fn rounded_down(length: f32) -> f32 {
    ((length + SLACK / 4.0) * 10.0).floor() / 10.0
}
