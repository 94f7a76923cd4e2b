//! One PNG or SVG file for each design.

use std::io;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashSet;

use super::{Target, Writer};
use crate::diagnostic::Diagnostic;
use crate::export::names::FileNames;
use crate::export::png::{self, Painter};
use crate::export::svg::{self, Pictures};
use crate::export::viewport::Viewport;
use crate::game::FieldId;
use crate::project::report::Output;
use crate::scene::Face;

impl Writer<'_> {
    pub(super) fn pictures(&self) -> Result<Vec<Output>, Diagnostic> {
        let (card, dpi) = (self.drawing.plan.setup.card, self.export.dpi);
        let bleed = self.export.bleed(self.job);
        let viewport = match self.export.preset {
            _ if self.export.target == Target::Svg => None,
            Some(preset) => Some(preset.viewport(card, dpi)?),
            None => Some(Viewport::new(card, bleed, dpi)?),
        };
        let encode = |painter: &mut Painter, face: &Face| match viewport {
            Some(viewport) => {
                png::encode(painter.paint(face, viewport.view, viewport.pixels)?, dpi)
            }
            None => {
                let name = format!("c{:08x}", face.fingerprint() as u32);
                io::Result::Ok(
                    svg::face(face, bleed, &name, Pictures::Embedded { dpi })?.into_bytes(),
                )
            }
        };
        let ending = if viewport.is_some() { "png" } else { "svg" };
        let faces = self.named_faces();
        self.progress.stage("Writing", 0, faces.len());
        let each = faces
            .len()
            .div_ceil(viewport.map_or(usize::MAX, |viewport| viewport.at_once()));
        let files = faces.par_iter().with_min_len(each).map_init(
            Painter::default,
            |painter, (stem, face)| {
                self.progress.check()?;
                let path = self.export.path.join(format!("{stem}.{ending}"));
                self.sink
                    .write(&path, &mut |out| out.write_all(&encode(painter, face)?))?;
                self.progress.step();
                Ok(Output::new(&path, 1))
            },
        );
        files.collect()
    }

    /// Each chosen front, then each different back if they are wanted.
    fn named_faces(&self) -> Vec<(String, &Face)> {
        // All are named, so that a card's file is the same whichever others are chosen.
        let mut names = FileNames::default();
        let stems: Vec<String> = (0..self.drawing.sides.len())
            .map(|design| names.stem(self.name(design)))
            .collect();
        let designs = self.drawing.plan.designs();
        let chosen = designs.iter().filter_map(|&design| {
            Some((
                stems.get(design)?,
                self.drawing.sides.get(design)?,
                self.run.collection.cards.get(design)?,
            ))
        });
        let mut faces: Vec<_> = chosen
            .clone()
            .map(|(stem, sides, _)| (stem.clone(), &*sides.front))
            .collect();
        let (mut seen, mut has_usual) = (FxHashSet::default(), false);
        for (stem, sides, card) in chosen
            .filter(|(_, sides, _)| self.export.backs && seen.insert(sides.back.fingerprint()))
        {
            let is_usual =
                !card.record.get(FieldId::BACK).holds() && !std::mem::replace(&mut has_usual, true);
            let name = if is_usual {
                "back".to_owned()
            } else {
                format!("back {stem}")
            };
            faces.push((names.stem(&name), &sides.back));
        }
        faces
    }
}
