//! The options of a print, as flags or a `print` block give them.

use super::{Thickness, values};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Misspelling, suggestion};
use crate::game::CardSize;
use crate::game::art::ArtFit;
use crate::game::schema::{KeyType, PRINT};
use crate::imposition::{Backs, CutMarks};
use crate::scene::geometry::Size;
use crate::source::Span;
use crate::syntax::{Block, Entry, Field};

/// The name of a deck or card, and its place unless a flag gave it.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub span: Option<Span>,
}

/// Lists each option once: its field, its key, its type and what reads it.
macro_rules! options {
    ($($field:ident, $key:literal: $type:ty = $read:expr;)*) => {
        /// Whatever is not given is left to the `print` block, and then to the defaults.
        #[derive(Clone, Debug, Default)]
        pub struct Options {
            pub decks: Vec<Named>,
            pub cards: Vec<Named>,
            /// The cards are exported, so of the `print` block only the cards' look counts.
            pub no_paper: bool,
            /// Each design outside decks counts once, also one with no copies.
            pub every_design: bool,
            $(pub $field: Option<$type>,)*
        }

        impl Options {
            /// Whether decks or cards are named.
            pub fn is_chosen(&self) -> bool {
                !self.decks.is_empty() || !self.cards.is_empty()
            }

            /// Sets the option of this name. The error says what can be written.
            pub fn set(&mut self, key: &str, typed: &str) -> Result<(), String> {
                let named = || Named { name: typed.to_owned(), span: None };
                match key {
                    "deck" => self.decks.push(named()),
                    "card" => self.cards.push(named()),
                    $($key => self.$field = Some($read(typed)?),)*
                    _ => return Err(suggestion(key, PRINT.keys().map(|key| key.name))),
                }
                Ok(())
            }

            /// These options, with `defaults` wherever they give none.
            pub(super) fn or(self, defaults: Self) -> Self {
                let (decks, cards) = if self.is_chosen() { (self.decks, self.cards) } else { (defaults.decks, defaults.cards) };
                let Self { no_paper, every_design, .. } = self;
                Self { decks, cards, no_paper, every_design, $($field: self.$field.or(defaults.$field),)* }
            }
        }
    };
}

options! {
    copies, "copies": u64 = values::count;
    paper, "paper": Size = values::paper;
    language, "language": String = values::language;
    force, "force": bool = values::yes_or_no;
    skip_broken, "skip-broken": bool = values::yes_or_no;
    blank, "blank": u64 = values::count;
    rules, "rules": bool = values::yes_or_no;
    tuck_box, "box": bool = values::yes_or_no;
    thickness, "thickness": Thickness = values::thickness;
    backs, "backs": Backs = values::backs;
    back_offset, "back-offset": (f32, f32) = values::offset;
    gap, "gap": f32 = values::length;
    bleed, "bleed": f32 = values::length;
    margin, "margin": f32 = values::length;
    marks, "marks": CutMarks = values::marks;
    card_size, "card-size": CardSize = str::parse;
    scale, "scale": (f32, f32) = values::scale;
    low_ink, "low-ink": bool = values::yes_or_no;
    art_fit, "art-fit": ArtFit = values::art_fit;
    dpi, "dpi": f32 = values::dpi;
    changed, "changed": bool = values::yes_or_no;
}

impl Options {
    /// Reads a file's `print` blocks as one, and reports their mistakes.
    pub(super) fn read(blocks: &[Block], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut options = Self::default();
        let mut rest = Block::default();
        for entry in blocks.iter().flat_map(|block| &block.entries) {
            match entry {
                Entry::Field(field) if field.key.text == "deck" => {
                    options.decks.extend(names(field))
                }
                Entry::Field(field) if field.key.text == "card" => {
                    options.cards.extend(names(field))
                }
                _ => rest.entries.push(entry.clone()),
            }
        }
        PRINT.check(&rest, diagnostics);
        for field in rest
            .fields()
            .filter(|field| PRINT.key(&field.key.text).is_some())
        {
            let typed: Vec<&str> = field
                .values
                .iter()
                .map(|value| value.text.as_str())
                .collect();
            if let Err(help) = options.set(&field.key.text, &typed.join(",")) {
                let message = format!(
                    "`{}` cannot be `{}`",
                    field.key.text,
                    shortened(&field.typed())
                );
                let choices = match PRINT.key(&field.key.text).map(|key| key.of) {
                    Some(KeyType::Choice(choices) | KeyType::Size(choices)) => choices,
                    _ => &[],
                };
                diagnostics.push(
                    Diagnostic::error(Code::WrongType, message)
                        .at(field.span())
                        .help(help)
                        .misspelt(Misspelling::of_word(
                            &typed.join(","),
                            choices.iter().copied(),
                        )),
                );
            }
        }
        options
    }
}

fn names(field: &Field) -> impl Iterator<Item = Named> {
    field.values.iter().map(|value| Named {
        name: value.text.clone(),
        span: Some(value.span),
    })
}
