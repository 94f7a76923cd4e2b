//! One PNG or SVG file for each design.

use std::io;
use std::sync::Arc;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashSet;

use super::{Target, Writer};
use crate::diagnostic::Diagnostic;
use crate::export::cutout;
use crate::export::names::FileNames;
use crate::export::png::{self, Painter};
use crate::export::svg::{self, Pictures};
use crate::export::viewport::Viewport;
use crate::game::FieldId;
use crate::project::report::Output;
use crate::scene::Face;

impl Writer<'_> {
    pub(super) fn pictures(&self) -> Result<Vec<Output>, Diagnostic> {
        let (dpi, bleed) = (self.export.dpi, self.export.bleed(self.job));
        let mut faces = Vec::new();
        for (stem, design, face) in self.named_faces() {
            let viewport = match self.export.preset {
                _ if self.export.target == Target::Svg => None,
                Some(preset) => Some(preset.viewport(face.outline(), dpi)),
                None => Some(Viewport::new(face.size, bleed, dpi)),
            };
            let viewport = viewport
                .transpose()
                .map_err(|it| self.at_size(design, it))?;
            faces.push((stem, face, viewport));
        }
        let (painter, urls) = (&Painter::default(), &Default::default());
        let encode = |face: &Face, viewport: Option<Viewport>| match viewport {
            // With bleed, the picture is for paper, and so it is white around the card.
            Some(viewport) if bleed == 0.0 => cutout::png(painter, face, &viewport),
            Some(viewport) => {
                png::encode(painter.paint(face, viewport.view, viewport.pixels)?, dpi)
            }
            None => {
                let name = format!("c{:08x}", face.fingerprint() as u32);
                io::Result::Ok(
                    svg::face(face, bleed, &name, Pictures::Embedded { dpi, urls })?.into_bytes(),
                )
            }
        };
        let ending = if self.export.target == Target::Svg {
            "svg"
        } else {
            "png"
        };
        self.progress.stage("Writing", 0, faces.len());
        let at_once = faces.iter().filter_map(|it| Some(it.2?.at_once())).min();
        let each = faces.len().div_ceil(at_once.unwrap_or(usize::MAX));
        let files = faces
            .par_iter()
            .with_min_len(each)
            .map(|(stem, face, viewport)| {
                self.progress.check()?;
                let path = self.export.path.join(format!("{stem}.{ending}"));
                self.sink
                    .write(&path, &mut |out| out.write_all(&encode(face, *viewport)?))?;
                self.progress.step();
                Ok(Output::new(&path, 1))
            });
        files.collect()
    }

    /// Each chosen front, then each different back if they are wanted, with the design that has it.
    fn named_faces(&self) -> Vec<(String, usize, Arc<Face>)> {
        // All are named, so that a card's file is the same whichever others are chosen.
        let mut names = FileNames::default();
        let stems: Vec<String> = (0..self.drawing.sides.len())
            .map(|design| names.stem(self.name(design)))
            .collect();
        let (mut fronts, mut backs) = (Vec::new(), Vec::new());
        let (mut seen, mut has_usual) = (FxHashSet::default(), false);
        for design in self.drawing.plan.designs() {
            let (Some(stem), Some(mut sides)) = (stems.get(design), self.sides(design)) else {
                continue;
            };
            if self.export.preset.is_some() && sides.is_wide() {
                sides = sides.turned();
            }
            fronts.push((stem.clone(), design, sides.front));
            if self.export.backs && seen.insert(sides.back.fingerprint()) {
                let card = self.run.collection.cards.get(design);
                let has_own = card.is_some_and(|card| card.record.get(FieldId::BACK).holds());
                let name = match !has_own && !std::mem::replace(&mut has_usual, true) {
                    true => "back".to_owned(),
                    false => format!("back {stem}"),
                };
                backs.push((names.stem(&name), design, sides.back));
            }
        }
        fronts.append(&mut backs);
        fronts
    }
}
