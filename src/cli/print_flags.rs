//! The flags that a `print` block can give too.

use crate::game::CardSize;
use crate::game::art::ArtFit;
use crate::imposition::{Backs, CutMarks};
use crate::print::{Named, Options, Thickness, values};
use crate::scene::geometry::Size;

// Which cards, and how they look: for `build`, `check` and `export`.
#[derive(Default, clap::Args)]
#[command(next_help_heading = "Cards")]
pub struct CardFlags {
    /// Only this deck, exactly as listed; may be repeated
    #[arg(long = "deck", value_name = "NAME")]
    decks: Vec<String>,
    /// Only this card; may be repeated
    #[arg(long = "card", value_name = "NAME")]
    cards: Vec<String>,
    /// Copies of every card [default: the card's `copies`, else 3]
    #[arg(long, value_name = "N", value_parser = values::count)]
    copies: Option<u64>,
    /// poker, bridge, mini, tarot, square, or such as 60x90mm [default: the game's]
    #[arg(long, value_name = "SIZE")]
    card_size: Option<CardSize>,
    /// How far colours reach past the cut, such as 3mm [default: 0mm]
    #[arg(long, value_name = "LENGTH", value_parser = values::length)]
    bleed: Option<f32>,
    /// White grounds, outlines and pale grey art
    #[arg(long, value_name = "no", value_parser = values::yes_or_no)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    low_ink: Option<bool>,
    /// cover fills each frame with its picture; contain shows all of the picture
    #[arg(long, value_name = "FIT", value_parser = values::art_fit)]
    art_fit: Option<ArtFit>,
    /// Goes on although a rule of the game is broken
    #[arg(long, value_name = "no", value_parser = values::yes_or_no)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    force: Option<bool>,
    /// Leaves out the cards that have a mistake, and goes on with the rest
    #[arg(long, value_name = "no", value_parser = values::yes_or_no)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    skip_broken: Option<bool>,
}

// What goes on the paper, and where: for `build` and `check`.
#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Sheets")]
pub struct SheetFlags {
    /// a4, letter, a3, a5, legal, or such as 200x300mm [default: a4]
    #[arg(long, value_name = "SIZE", value_parser = values::paper)]
    paper: Option<Size>,
    /// none, duplex, duplex-short, fold or separate [default: none]
    #[arg(long, value_name = "HOW", value_parser = values::backs)]
    backs: Option<Backs>,
    /// Moves the backs right and down; see `deckpress calibrate` [default: 0mm,0mm]
    #[arg(long, value_name = "X,Y", value_parser = values::offset, allow_hyphen_values = true)]
    back_offset: Option<(f32, f32)>,
    /// Room between cards [default: 0mm]
    #[arg(long, value_name = "LENGTH", value_parser = values::length)]
    gap: Option<f32>,
    /// The rim of the paper that no card touches [default: 5mm]
    #[arg(long, value_name = "LENGTH", value_parser = values::length)]
    margin: Option<f32>,
    /// Cut marks: edge, lines, corners or none [default: edge]
    #[arg(long, value_name = "KIND", value_parser = values::marks)]
    marks: Option<CutMarks>,
    /// Corrects a printer's size; 100%,101% corrects the height alone [default: 100%]
    #[arg(long, value_name = "PERCENT", value_parser = values::scale)]
    scale: Option<(f32, f32)>,
    /// Scales larger pictures down to this many dots an inch [default: 600]
    #[arg(long, value_name = "N", value_parser = values::dpi)]
    dpi: Option<f32>,
    /// Adds cards to fill in by hand
    #[arg(long, value_name = "N", value_parser = values::count)]
    blank: Option<u64>,
    /// Adds the rules in force as a page
    #[arg(long, value_name = "no", value_parser = values::yes_or_no)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    rules: Option<bool>,
    /// Adds a tuck box for the cards, or one for each chosen deck
    #[arg(long = "box", value_name = "no", value_parser = values::yes_or_no)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    tuck_box: Option<bool>,
    /// Of a card in the box: paper, card, sleeved, or such as 0.3mm [default: card]
    #[arg(long, value_name = "LENGTH", value_parser = values::thickness)]
    thickness: Option<Thickness>,
    /// Only the cards that look different since the last build, as NAME-changed.pdf
    #[arg(long, value_name = "no", value_parser = values::yes_or_no)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    changed: Option<bool>,
}

impl CardFlags {
    pub fn options(&self) -> Options {
        let named = |names: &[String]| {
            names
                .iter()
                .map(|name| Named {
                    name: name.clone(),
                    span: None,
                })
                .collect()
        };
        Options {
            decks: named(&self.decks),
            cards: named(&self.cards),
            copies: self.copies,
            card_size: self.card_size,
            bleed: self.bleed,
            low_ink: self.low_ink,
            art_fit: self.art_fit,
            force: self.force,
            skip_broken: self.skip_broken,
            ..Options::default()
        }
    }
}

impl SheetFlags {
    pub fn options(&self, cards: &CardFlags) -> Options {
        Options {
            paper: self.paper,
            backs: self.backs,
            back_offset: self.back_offset,
            gap: self.gap,
            margin: self.margin,
            marks: self.marks,
            scale: self.scale,
            dpi: self.dpi,
            blank: self.blank,
            rules: self.rules,
            tuck_box: self.tuck_box,
            thickness: self.thickness,
            changed: self.changed,
            ..cards.options()
        }
    }
}
