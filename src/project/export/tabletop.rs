//! The sheets, backs and saved object of a deck for Tabletop Simulator.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::Writer;
use super::table::TablePile;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::names::FileNames;
use crate::export::tts::{self, Card, PER_SHEET, Pile, Published, Sheet};
use crate::export::viewport::Viewport;
use crate::project::report::Output;
use crate::scene::Face;
use crate::scene::geometry::Size;
use crate::source::portable;

impl Writer<'_> {
    pub(super) fn tabletop(&self) -> Result<Vec<Output>, Diagnostic> {
        let (plan, title) = (&self.drawing.plan, self.export.name.as_str());
        let stem = FileNames::default().stem(title);
        let stacks = self.stacks();
        let mut files = Vec::new();
        let mut publish = |name: String, sheet: Sheet, faces: &[&Face], viewport: &Viewport| {
            self.progress.check()?;
            let picture = sheet.paint(faces, viewport).map_err(|error| {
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
        let (mut cards, all) = (FxHashMap::default(), plan.designs().len());
        let chunks = stacks.iter().flat_map(|it| it.designs.chunks(PER_SHEET));
        for (number, designs) in (1..).zip(chunks) {
            self.progress.stage("Writing", cards.len(), all);
            let sides = designs.iter().map(|it| (&*it.sides.front, &*it.sides.back));
            let (fronts, backs): (Vec<&Face>, Vec<&Face>) = sides.unzip();
            let Some(first) = designs.first() else {
                continue;
            };
            let Face { size, shape, .. } = *first.sides.front;
            let viewport = Viewport::new(size, 0.0, self.export.dpi);
            let viewport = viewport.map_err(|it| self.at_size(first.index, it))?;
            for (cell, design) in designs.iter().enumerate() {
                let card = Card {
                    place: (sheets.len(), cell),
                    name: self.printed_name(design.index),
                    description: self.description(design.index),
                    is_sideways: design.is_turned,
                };
                cards.insert(design.index, card);
            }
            let sheet = Sheet::holding(fronts.len(), &viewport);
            let face_url = publish(format!("{stem}-{number}"), sheet, &fronts, &viewport)?;
            let back = first.sides.back.fingerprint();
            let unique_backs = backs.iter().any(|other| other.fingerprint() != back);
            let back_url = match back_urls.get(&back) {
                _ if unique_backs => {
                    publish(format!("{stem}-{number}-backs"), sheet, &backs, &viewport)?
                }
                Some(url) => url.clone(),
                None => {
                    let name = if back_urls.is_empty() {
                        format!("{stem}-back")
                    } else {
                        format!("{stem}-{number}-back")
                    };
                    back_urls
                        .entry(back)
                        .or_insert(publish(
                            name,
                            Sheet::single(&viewport),
                            &backs[..1],
                            &viewport,
                        )?)
                        .clone()
                }
            };
            sheets.push(Published {
                sheet,
                face_url,
                back_url,
                unique_backs,
                shape,
            });
        }

        // The game makes every card equally high, unless it is scaled.
        let usual = Size::from(plan.card_size().upright());
        let pile = |pile: TablePile| Pile {
            name: pile.name,
            scale: stacks[pile.stack].outline.size.height / usual.height,
            cards: pile.copies.iter().filter_map(|it| cards.get(it)).collect(),
        };
        let piles = Vec::from_iter(self.table_piles(&stacks).into_iter().map(pile));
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
            return match path.starts_with("//") {
                true => format!("file:{path}"),
                false => format!("file:///{}", path.trim_start_matches('/')),
            };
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
