//! The sheets, backs and saved object of a deck for Tabletop Simulator.

use rustc_hash::FxHashMap;

use super::{Export, written};
use crate::diagnostic::Diagnostic;
use crate::export::names::FileNames;
use crate::export::tts::{self, PER_SHEET, Pile, Published, Sheet};
use crate::export::viewport::Viewport;
use crate::project::Output;
use crate::project::Progress;
use crate::scene::Face;

impl Export<'_> {
    pub(super) fn tabletop(&self) -> Result<Vec<Output>, Diagnostic> {
        let (plan, stem) = (&self.drawing.plan, FileNames::default().stem(self.stem));
        let viewport = Viewport::new(plan.setup.card, 0.0, self.args.dpi)?;
        let designs = plan.designs();
        let mut files = Vec::new();
        let mut publish = |name: String, sheet: Sheet, faces: &[&Face]| {
            let path = self.path.join(&name);
            self.outputs
                .stage(&path, |out| out.write_all(&sheet.paint(faces, &viewport)?))?;
            files.push(written(&path, faces.len()));
            Ok::<_, Diagnostic>(self.url(&name))
        };
        let (mut sheets, mut back_urls) = (Vec::new(), FxHashMap::<u128, String>::default());
        for (number, designs_here) in (1..).zip(designs.chunks(PER_SHEET)) {
            self.progress
                .stage("Writing", sheets.len() * PER_SHEET, designs.len());
            let sides = designs_here
                .iter()
                .filter_map(|&design| self.drawing.sides.get(design));
            let (fronts, backs): (Vec<&Face>, Vec<&Face>) =
                sides.map(|sides| (&*sides.front, &*sides.back)).unzip();
            let sheet = Sheet::holding(fronts.len(), &viewport);
            let face_url = publish(format!("{stem}-{number}.png"), sheet, &fronts)?;
            let Some(back) = backs.first().map(|back| back.fingerprint()) else {
                continue;
            };
            let unique_backs = backs.iter().any(|other| other.fingerprint() != back);
            let back_url = match back_urls.get(&back) {
                _ if unique_backs => publish(format!("{stem}-{number}-backs.png"), sheet, &backs)?,
                Some(url) => url.clone(),
                None => {
                    let name = if back_urls.is_empty() {
                        format!("{stem}-back.png")
                    } else {
                        format!("{stem}-{number}-back.png")
                    };
                    back_urls
                        .entry(back)
                        .or_insert(publish(name, Sheet::single(&viewport), &backs[..1])?)
                        .clone()
                }
            };
            sheets.push(Published {
                sheet,
                face_url,
                back_url,
                unique_backs,
            });
        }

        let places: FxHashMap<usize, usize> = designs.iter().copied().zip(0..).collect();
        let piles = plan.piles.iter().map(|pile| {
            let placed = pile.cards.iter().filter_map(|&(design, copies)| {
                Some(((*places.get(&design)?, self.name(design)), copies))
            });
            let cards = placed
                .flat_map(|(card, copies)| std::iter::repeat_n(card, copies as usize))
                .collect();
            Pile {
                name: pile.name.as_deref().unwrap_or(self.stem),
                cards,
            }
        });
        let piles: Vec<Pile<'_>> = piles.filter(|pile| !pile.cards.is_empty()).collect();
        let path = self.path.join(format!("{}.json", self.stem));
        self.outputs.stage(&path, |out| {
            tts::write_saved_object(self.stem, &sheets, &piles, out)
        })?;
        files.push(written(
            &path,
            piles.iter().map(|pile| pile.cards.len()).sum(),
        ));
        Ok(files)
    }

    /// Where the game finds the picture of this name.
    fn url(&self, name: &str) -> String {
        let Some(base) = &self.args.base_url else {
            let path = self.path.join(name);
            let path = std::path::absolute(&path).unwrap_or(path);
            return format!("file:///{}", path.to_string_lossy().trim_start_matches('/'));
        };
        let encoded = |byte: u8| {
            if byte.is_ascii() {
                char::from(byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        };
        format!(
            "{}/{}",
            base.trim_end_matches('/'),
            name.bytes().map(encoded).collect::<String>()
        )
    }
}
