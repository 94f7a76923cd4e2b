//! The choices that decide where cards go.

use crate::scene::geometry::Size;

/// The papers that have a name, upright, from the usual to the rare.
pub const PAPERS: [(&str, Size); 5] = [
    ("a4", Size::new(210.0, 297.0)),
    ("letter", Size::new(215.9, 279.4)),
    ("legal", Size::new(215.9, 355.6)),
    ("a3", Size::new(297.0, 420.0)),
    ("a5", Size::new(148.0, 210.0)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub paper: Size,
    /// Before `scale`.
    pub card: Size,
    /// What a card's width and height are multiplied by.
    pub scale: (f32, f32),
    pub gap: f32,
    pub bleed: f32,
    pub margin: f32,
    pub marks: CutMarks,
    pub backs: Backs,
    /// How far right and down pages of backs are moved.
    pub back_offset: (f32, f32),
}

/// What shows where to cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutMarks {
    /// Ticks outside the grid.
    Edge,
    /// Lines along every cut.
    Lines,
    /// A cross on every corner.
    Corners,
    None,
}

/// How backs are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backs {
    None,
    /// Behind the fronts, by a printer that flips the sheet on its long edge.
    Duplex,
    /// The same for a flip on the short edge.
    DuplexShort,
    /// Each beside its front.
    Fold,
    /// On pages of their own, after all the fronts.
    Separate,
}

impl Setup {
    /// The usual choices for cards of this size.
    pub fn new(card: Size) -> Self {
        Self {
            paper: PAPERS[0].1,
            card,
            scale: (1.0, 1.0),
            gap: 0.0,
            bleed: 0.0,
            margin: 5.0,
            marks: CutMarks::Edge,
            backs: Backs::None,
            back_offset: (0.0, 0.0),
        }
    }

    /// The bleed that faces must be laid out for, before `scale`.
    pub fn face_bleed(&self) -> f32 {
        self.bleed / self.scale.0.min(self.scale.1)
    }

    /// The piece that is cut out: a card, or a card beside its back.
    pub(super) fn piece(&self) -> Size {
        let across = if self.backs == Backs::Fold { 2.0 } else { 1.0 };
        Size::new(
            self.card.width * self.scale.0 * across,
            self.card.height * self.scale.1,
        )
    }
}

impl CutMarks {
    pub const NAMES: [(&str, Self); 4] = [
        ("edge", Self::Edge),
        ("lines", Self::Lines),
        ("corners", Self::Corners),
        ("none", Self::None),
    ];
}

impl Backs {
    pub const NAMES: [(&str, Self); 5] = [
        ("none", Self::None),
        ("duplex", Self::Duplex),
        ("duplex-short", Self::DuplexShort),
        ("fold", Self::Fold),
        ("separate", Self::Separate),
    ];
}
