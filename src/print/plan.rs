//! All that is decided about a print before any card is drawn.

use rustc_hash::FxHashSet;

use super::selection::{Pile, copies, select};
use super::{BoxPlan, Options, Thickness, box_plan, sizes};
use crate::collection::{Card, Collection};
use crate::diagnostic::words::{counted, grouped};
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::game::CardSize;
use crate::game::art::ArtFit;
use crate::imposition::{Backs, Grid, Setup};
use crate::limits;
use crate::scene::geometry::Size;
use crate::source::Span;
use crate::syntax::Block;

/// The dots an inch to which larger pictures are scaled down, unless an option says otherwise.
const DPI: f32 = 600.0;

#[derive(Debug)]
pub struct PrintPlan {
    pub setup: Setup,
    /// One for each size of card. There are none once `no-fit` is reported, or if there is no paper.
    pub grids: Vec<Grid>,
    pub piles: Vec<Pile>,
    /// An option names the decks or cards to print.
    pub is_chosen: bool,
    /// The copies of every card outside decks, if an option gives them.
    pub copies: Option<u64>,
    /// Cards to fill in by hand.
    pub blanks: u64,
    pub rules: bool,
    /// A tuck box for each pile, if they are wanted.
    pub boxes: Vec<BoxPlan>,
    /// Of a card in a box, if an option gives it.
    pub thickness: Option<Thickness>,
    pub low_ink: bool,
    pub art_fit: Option<ArtFit>,
    pub dpi: f32,
    pub force: bool,
    pub skip_broken: bool,
    /// How many designs have been taken out of the piles for their mistakes.
    pub skipped: usize,
    pub changed: bool,
}

impl PrintPlan {
    /// Joins the flags and the `print` blocks, and reports what is wrong with them. `file` is the
    /// whole of the main file, and `earlier` holds the problems found in reading it.
    pub fn new(
        collection: &Collection,
        blocks: &[Block],
        flags: &Options,
        file: Option<Span>,
        earlier: &[Diagnostic],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut defaults = Options::read(blocks, diagnostics);
        if flags.no_paper {
            defaults = Options {
                art_fit: defaults.art_fit,
                card_size: defaults.card_size,
                ..Options::default()
            };
        }
        if flags.changed.or(defaults.changed) == Some(true) {
            // These were in the first print. Only a flag asks for them again.
            (defaults.blank, defaults.rules, defaults.tuck_box) = (None, None, None);
        }
        let options = flags.clone().or(defaults);
        let card = options.card_size.unwrap_or(collection.game.size);
        let usual = Setup::new(card.into());
        let setup = Setup {
            paper: options.paper.unwrap_or(usual.paper),
            scale: options.scale.unwrap_or(usual.scale),
            gap: options.gap.unwrap_or(usual.gap),
            bleed: options.bleed.unwrap_or(usual.bleed),
            margin: options.margin.unwrap_or(usual.margin),
            marks: options.marks.unwrap_or(usual.marks),
            backs: options.backs.unwrap_or(usual.backs),
            back_offset: options.back_offset.unwrap_or(usual.back_offset),
            ..usual
        };
        let place = blocks.first().map(|block| block.span).or(file);
        let mut plan = Self {
            setup,
            grids: Vec::new(),
            piles: select(collection, &options, file, diagnostics),
            is_chosen: options.is_chosen(),
            copies: options.copies,
            blanks: options.blank.unwrap_or(0),
            rules: options.rules.unwrap_or(false),
            boxes: Vec::new(),
            thickness: options.thickness,
            low_ink: options.low_ink.unwrap_or(false),
            art_fit: options.art_fit,
            dpi: options.dpi.unwrap_or(DPI),
            force: options.force.unwrap_or(false),
            skip_broken: options.skip_broken.unwrap_or(false),
            skipped: 0,
            changed: options.changed.unwrap_or(false),
        };
        if !flags.no_paper {
            plan.grids = sizes::grids(&plan, collection, place, diagnostics);
        }
        diagnostics.extend(sizes::unused_size(&plan, collection, place));
        let count = plan
            .cards()
            .fold(plan.blanks, |sum, (_, copies)| sum.saturating_add(copies));
        if count > limits::PRINTED_CARDS {
            diagnostics.push(Diagnostic {
                span: place,
                ..too_many(count)
            });
        } else if count == 0 && !plan.rules && !earlier.iter().chain(&*diagnostics).any(hides_cards)
        {
            diagnostics.push(Diagnostic {
                span: file,
                ..no_cards(collection, &options)
            });
        } else if options.tuck_box == Some(true) && !plan.grids.is_empty() {
            match box_plan::boxes(&plan, collection) {
                Ok(boxes) => plan.boxes = boxes,
                Err(diagnostic) => diagnostics.push(Diagnostic {
                    span: place,
                    ..diagnostic
                }),
            }
        }
        plan
    }

    /// Each design that prints, in order, with its copies. One may come more than once.
    pub fn cards(&self) -> impl Iterator<Item = (usize, u64)> {
        self.piles
            .iter()
            .flat_map(|pile| &pile.cards)
            .copied()
            .filter(|(_, copies)| *copies > 0)
    }

    /// Each design that prints, once, in the order in which it first does.
    pub fn designs(&self) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        self.cards()
            .map(|(design, _)| design)
            .filter(|design| seen.insert(*design))
            .collect()
    }

    /// The copies of a card outside decks.
    pub fn copies_of(&self, card: &Card) -> u64 {
        copies(card, self.copies)
    }

    pub fn card_size(&self) -> CardSize {
        let Size { width, height } = self.setup.card;
        CardSize { width, height }
    }

    /// How to print the pages, and what is not on them.
    pub fn advice(&self, wording: Wording) -> String {
        let sides = match self.setup.backs {
            Backs::Duplex => ", on both sides, flipped on the long edge".into(),
            Backs::DuplexShort => ", on both sides, flipped on the short edge".into(),
            Backs::None if self.setup.back_offset != (0.0, 0.0) => {
                let backs = wording.set("backs", "duplex");
                format!(". It has no backs for the offset to move: {backs} adds them")
            }
            Backs::None | Backs::Fold | Backs::Separate => String::new(),
        };
        let skipped = match self.skipped as u64 {
            0 => String::new(),
            count => format!(" It leaves out {} with mistakes.", counted(count, "card")),
        };
        let boxes = match (&self.boxes[..], self.thickness) {
            ([], None) => String::new(),
            ([], Some(_)) => {
                let (thickness, flag) = (wording.name("thickness"), wording.name("box"));
                format!(" It has no box for {thickness} to change: {flag} adds one.")
            }
            (_, Some(_)) => " The box needs thick paper.".to_owned(),
            (_, None) => {
                let sleeved = wording.set("thickness", "sleeved");
                format!(
                    " The box needs thick paper. It fits bare cards; for cards in sleeves, use {sleeved}."
                )
            }
        };
        format!("Print it at actual size{sides}.{skipped}{boxes}")
    }

    pub fn has_backs(&self) -> bool {
        self.setup.backs != Backs::None
    }
}

/// Whether this problem may be why no cards were found.
fn hides_cards(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error() && !matches!(diagnostic.code, Code::Rule(_) | Code::NoFit)
}

fn too_many(count: u64) -> Diagnostic {
    let count = if count == u64::MAX {
        "too many".to_owned()
    } else {
        grouped(count)
    };
    let message = format!(
        "this would print {count} cards, and one print holds {} at most",
        grouped(limits::PRINTED_CARDS)
    );
    Diagnostic::error(Code::TooLarge, message).worded_help(|wording| {
        let (deck, card) = (wording.name("deck"), wording.name("card"));
        format!("ask for fewer copies, or print a part with {deck} or {card}")
    })
}

fn no_cards(collection: &Collection, options: &Options) -> Diagnostic {
    let error = |message: &str| Diagnostic::error(Code::NoCards, message);
    if collection.cards.is_empty() {
        error("there are no cards to print").worded_help(|wording| {
            let blanks = wording.set("blank", 9);
            format!("write a card or `use` a file that has some, or print empty ones with {blanks}")
        })
    } else if !options.decks.is_empty() {
        error("the chosen deck holds no cards").help("list its cards, like this: 3 x \"Name\"")
    } else {
        error("there is nothing to print: each card has 0 copies").worded_help(|wording| {
            let (card, copies) = (wording.name("card"), wording.set("copies", 1));
            match options.cards.is_empty() && options.copies != Some(0) {
                true => format!("give a card some copies, or pick one with {card} and {copies}"),
                false => format!("ask for some, such as with {copies}"),
            }
        })
    }
}
