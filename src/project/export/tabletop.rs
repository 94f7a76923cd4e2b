//! The sheets, backs and saved object of a deck for Tabletop Simulator.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::Writer;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::names::FileNames;
use crate::export::tts::{self, PER_SHEET, Pile, Published, Sheet};
use crate::export::viewport::Viewport;
use crate::project::report::Output;
use crate::scene::Face;
use crate::source::portable;

impl Writer<'_> {
    pub(super) fn tabletop(&self) -> Result<Vec<Output>, Diagnostic> {
        let (plan, title) = (&self.drawing.plan, self.export.name.as_str());
        let stem = FileNames::default().stem(title);
        let viewport = Viewport::new(plan.setup.card, 0.0, self.export.dpi)?;
        let designs = plan.designs();
        let mut files = Vec::new();
        let mut publish = |name: String, sheet: Sheet, faces: &[&Face]| {
            self.progress.check()?;
            let picture = sheet.paint(faces, &viewport).map_err(|error| {
                Diagnostic::error(Code::WriteFailed, format!("cannot paint {name}: {error}"))
            })?;
            // The game keeps a picture for ever under its address, so a new one needs a new name.
            let name = format!("{name}-{:08x}.png", xxh3_64(&picture) as u32);
            let path = self.export.path.join(&name);
            self.sink.write_bytes(&path, &picture)?;
            files.push(Output::new(&path, faces.len() as u64));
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
            let face_url = publish(format!("{stem}-{number}"), sheet, &fronts)?;
            let Some(back) = backs.first().map(|back| back.fingerprint()) else {
                continue;
            };
            let unique_backs = backs.iter().any(|other| other.fingerprint() != back);
            let back_url = match back_urls.get(&back) {
                _ if unique_backs => publish(format!("{stem}-{number}-backs"), sheet, &backs)?,
                Some(url) => url.clone(),
                None => {
                    let name = if back_urls.is_empty() {
                        format!("{stem}-back")
                    } else {
                        format!("{stem}-{number}-back")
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
            let deck = pile
                .deck
                .and_then(|deck| self.run.collection.decks.get(deck));
            Pile {
                name: deck.map_or(title, |deck| &deck.record.name),
                cards,
            }
        });
        let piles: Vec<Pile<'_>> = piles.filter(|pile| !pile.cards.is_empty()).collect();
        let path = self.export.path.join(format!("{title}.json"));
        self.sink.write(&path, &mut |out| {
            tts::write_saved_object(title, &sheets, &piles, out)
        })?;
        let cards = piles.iter().map(|pile| pile.cards.len() as u64).sum();
        files.push(Output::new(&path, cards));
        Ok(files)
    }

    /// Where the game finds the picture of this name.
    fn url(&self, name: &str) -> String {
        let Some(base) = &self.export.base_url else {
            let path = portable(&self.files.identity(&self.export.path.join(name)));
            return format!("file:///{}", path.trim_start_matches('/'));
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
