//! Parsed files as bytes, which the build script makes of the built-in ones.
//!
//! The bytes never leave the program, so their format may change freely.

use super::{Block, Entry, Formula, FormulaKind, Parsed, Piece, Value};
use crate::source::FileId;

impl Parsed {
    /// The blocks, with each value's formula.
    #[allow(dead_code, reason = "the build script calls it")]
    pub fn pack(mut self) -> postcard::Result<Vec<u8>> {
        self.blocks.iter_mut().for_each(prepare);
        postcard::to_allocvec(&(self.pieces, self.blocks))
    }

    /// Its places are in no file until [`Self::moved_to`].
    pub fn unpack(bytes: &'static [u8]) -> Option<Self> {
        let (pieces, blocks) = postcard::from_bytes(bytes).ok()?;
        Some(Self {
            blocks,
            problems: Vec::new(),
            pieces,
        })
    }

    pub fn moved_to(mut self, file: FileId) -> Self {
        self.blocks.iter_mut().for_each(|block| block.move_to(file));
        self
    }
}

fn prepare(block: &mut Block) {
    for entry in &mut block.entries {
        match entry {
            Entry::Field(field) => {
                for value in &mut field.values {
                    let formula = Formula::parse(value).ok();
                    let bytes = formula.and_then(|formula| postcard::to_allocvec(&formula).ok());
                    value.prepared = bytes.unwrap_or_default().leak();
                }
            }
            Entry::Block(inner) => prepare(inner),
            Entry::Listing(_) => {}
        }
    }
}

impl Block {
    fn move_to(&mut self, file: FileId) {
        let words = self.words.iter_mut().chain(&mut self.subjects);
        words.for_each(|word| word.span.file = file);
        self.name.iter_mut().for_each(|name| name.span.file = file);
        self.span.file = file;
        for entry in &mut self.entries {
            match entry {
                Entry::Field(field) => {
                    field.key.span.file = file;
                    (field.values.iter_mut()).for_each(|value| value.span.file = file);
                }
                Entry::Block(inner) => inner.move_to(file),
                Entry::Listing(listing) => {
                    listing.name.span.file = file;
                    (listing.count.iter_mut()).for_each(|(_, span)| span.file = file);
                }
            }
        }
    }
}

impl Formula {
    /// What the build script read this value as, if it did.
    pub(super) fn unpack(value: &Value) -> Option<Self> {
        let mut formula: Self = postcard::from_bytes(value.prepared).ok()?;
        formula.move_to(value.span.file);
        Some(formula)
    }

    fn move_to(&mut self, file: FileId) {
        self.span.file = file;
        let moved = |inner: &mut Self| inner.move_to(file);
        match &mut self.kind {
            FormulaKind::Quantity(_) | FormulaKind::Hex(_) | FormulaKind::Name(_) => {}
            FormulaKind::Text(pieces) => {
                for piece in pieces {
                    if let Piece::Formula(inner) = piece {
                        moved(inner);
                    }
                }
            }
            FormulaKind::Negative(inner) | FormulaKind::Not(inner) => moved(inner),
            FormulaKind::Chain(first, rest) => {
                moved(first);
                rest.iter_mut().for_each(|(_, inner)| moved(inner));
            }
            FormulaKind::Between(three) | FormulaKind::If(three) => {
                three.iter_mut().for_each(moved);
            }
            FormulaKind::Call(name, arguments) => {
                name.span.file = file;
                for argument in arguments {
                    moved(&mut argument.value);
                    argument.filter.iter_mut().for_each(moved);
                }
            }
        }
    }
}
