//! The cards as a room for virtualtabletop.io.

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Writer;
use super::table::TablePile;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::cutout;
use crate::export::names::FileNames;
use crate::export::png::Painter;
use crate::export::viewport::Viewport;
use crate::export::vtt::{self, ASSET_BYTES, Assets, Card, Pile};
use crate::game::CardShape;
use crate::project::report::Output;
use crate::scene::Face;

impl Writer<'_> {
    pub(super) fn room(&self) -> Result<Vec<Output>, Diagnostic> {
        let (stacks, game) = (self.stacks(), &self.run.collection.game);
        let designs = stacks.iter().flat_map(|stack| &stack.designs);
        let (mut faces, mut seen) = (Vec::new(), FxHashSet::default());
        for design in designs.clone() {
            let viewport = Viewport::new(design.sides.front.size, 0.0, self.export.dpi);
            let viewport = viewport.map_err(|it| self.at_size(design.index, it))?;
            let sides = [&*design.sides.front, &*design.sides.back].into_iter();
            let sides = sides.filter(|face| seen.insert(face.fingerprint()));
            faces.extend(sides.map(|face| (face, viewport)));
        }
        let (mut assets, mut addresses) = (Assets::default(), FxHashMap::default());
        for ((face, _), picture) in faces.iter().zip(self.cutouts(&faces)?) {
            addresses.insert(face.fingerprint(), assets.add(picture));
        }

        let address = |face: &Face| addresses.get(&face.fingerprint()).cloned();
        let mut keys = FileNames::default();
        let cards = FxHashMap::from_iter(designs.map(|design| {
            let card = Card {
                key: keys.stem(self.name(design.index)),
                front: address(&design.sides.front).unwrap_or_default(),
                back: address(&design.sides.back).unwrap_or_default(),
                is_sideways: design.is_turned,
            };
            (design.index, card)
        }));
        let pile = |TablePile {
                        name,
                        stack,
                        copies,
                    }: TablePile| {
            let first = copies
                .first()
                .and_then(|&it: &usize| self.run.collection.cards.get(it));
            Pile {
                name,
                size: stacks[stack].outline.size,
                is_face_up: first.is_some_and(|it| game.format(it.record.kind).is_token()),
                cards: copies.iter().filter_map(|it| cards.get(it)).collect(),
            }
        };
        let piles = Vec::from_iter(self.table_piles(&stacks).into_iter().map(pile));
        let room = vtt::room(&game.title, &piles).map_err(failed)?;
        if room.len() >= 2 * ASSET_BYTES {
            return Err(
                too_large("these are more cards than").worded_help(|wording| {
                    format!(
                        "choose fewer with {} or {}",
                        wording.name("deck"),
                        wording.name("copies")
                    )
                }),
            );
        }
        let path = &self.export.path;
        self.sink
            .write_bytes(path, &vtt::zip(&room, &assets).map_err(failed)?)?;
        let cards = piles.iter().map(|pile| pile.cards.len() as u64).sum();
        Ok(vec![Output::new(path, cards)])
    }

    /// A PNG file of each face. Rectangles get the round corners of a bought card.
    fn cutouts(&self, faces: &[(&Face, Viewport)]) -> Result<Vec<Vec<u8>>, Diagnostic> {
        self.progress.stage("Writing", 0, faces.len());
        let at_once = faces.iter().map(|(_, viewport)| viewport.at_once()).min();
        let faces = faces
            .par_iter()
            .with_min_len(faces.len().div_ceil(at_once.unwrap_or(1)));
        let painter = &Painter::default();
        let paint = |(face, viewport): &(&Face, Viewport)| {
            self.progress.check()?;
            let mut face = Face::clone(face);
            if face.shape == CardShape::Rectangle {
                face.shape = CardShape::Rounded;
            }
            let picture = cutout::png(painter, &face, viewport).map_err(failed)?;
            self.progress.step();
            // Four bytes a pixel is the most that a picture can take.
            let pixels = viewport.pixels.0 as f32 * viewport.pixels.1 as f32;
            let dpi = (viewport.dpi * (ASSET_BYTES as f32 / 4.1 / pixels).sqrt()).floor();
            match picture.len() < ASSET_BYTES {
                true => Ok(picture),
                false => Err(too_large("a card's picture is larger than")
                    .worded_help(|wording| format!("ask for {}", wording.set("dpi", dpi)))),
            }
        };
        faces.map(paint).collect()
    }
}

fn too_large(what: &str) -> Diagnostic {
    Diagnostic::error(Code::TooLarge, format!("{what} virtualtabletop.io takes"))
}

fn failed(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(Code::WriteFailed, format!("cannot make the room: {error}"))
}
