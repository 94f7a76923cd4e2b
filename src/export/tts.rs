//! Decks for Tabletop Simulator: sheets of cards, and the saved object that names them.

use std::io::{self, Write};

use rayon::prelude::{IndexedParallelIterator, ParallelIterator, ParallelSlice, ParallelSliceMut};
use resvg::tiny_skia::Color;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::png::{self, Painter};
use super::viewport::Viewport;
use crate::game::CardShape;
use crate::scene::Face;

/// The most columns, rows and pixels a side that the game takes. It needs two of each at least.
const COLUMNS: u32 = 10;
const ROWS: u32 = 7;
const SIDE: u32 = 4096;
/// The most cards on a sheet. No cell is reserved for the game's hidden face: the back is used.
pub const PER_SHEET: usize = (COLUMNS * ROWS) as usize;

/// How one sheet's cards are laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    columns: u32,
    rows: u32,
    /// The pixels of one card.
    cell: (u32, u32),
}

/// A sheet with the URLs of its pictures.
pub struct Published {
    pub sheet: Sheet,
    pub face_url: String,
    pub back_url: String,
    /// The back is a sheet too, not one picture for all.
    pub unique_backs: bool,
    pub shape: CardShape,
}

/// One pile on the table. Its cards have one size and shape.
pub struct Pile<'a> {
    pub name: String,
    /// How much larger its cards are than the game's usual ones.
    pub scale: f32,
    /// Each copy.
    pub cards: Vec<&'a Card<'a>>,
}

/// One design.
pub struct Card<'a> {
    /// Its sheet, and its place there. Both count from 0.
    pub place: (usize, usize),
    pub name: &'a str,
    /// The words on it, which the game shows and searches.
    pub description: String,
    /// It is a landscape card, and lies turned on its sheet.
    pub is_sideways: bool,
}

impl Sheet {
    /// The sheet that holds this many cards in the most detail, up to that of `viewport`.
    pub fn holding(count: usize, viewport: &Viewport) -> Self {
        let sheets = (2..=COLUMNS)
            .map(|columns| Self::of(columns, (count as u32).div_ceil(columns).max(2), viewport));
        let best = sheets
            .filter(|sheet| sheet.rows <= ROWS)
            .max_by_key(|sheet| (sheet.cell, u32::MAX - sheet.columns * sheet.rows));
        best.unwrap_or_else(|| Self::of(COLUMNS, ROWS, viewport))
    }

    /// A picture of one card alone.
    pub fn single(viewport: &Viewport) -> Self {
        Self::of(1, 1, viewport)
    }

    fn of(columns: u32, rows: u32, viewport: &Viewport) -> Self {
        let (width, height) = (viewport.pixels.0 as f32, viewport.pixels.1 as f32);
        let scale = ((SIDE / columns) as f32 / width)
            .min((SIDE / rows) as f32 / height)
            .min(1.0);
        let side = |length: f32| ((length * scale + 0.01) as u32).max(1);
        Self {
            columns,
            rows,
            cell: (side(width), side(height)),
        }
    }

    /// The sheet with these faces, as a PNG file.
    pub fn paint(&self, faces: &[&Face], viewport: &Viewport) -> io::Result<Vec<u8>> {
        let (width, height) = self.cell;
        let mut pixmap = png::blank(width * self.columns, height * self.rows)?;
        pixmap.fill(Color::WHITE);
        let (cell_bytes, columns) = (width as usize * 4, self.columns as usize);
        let rows = pixmap
            .data_mut()
            .par_chunks_mut(cell_bytes * columns * height as usize);
        let painter = Painter::default();
        rows.zip(faces.par_chunks(columns))
            .try_for_each(|(row, faces)| {
                for (column, face) in faces.iter().enumerate() {
                    let card = painter.paint(face, viewport.view, self.cell)?;
                    let lines = row
                        .chunks_exact_mut(cell_bytes)
                        .skip(column)
                        .step_by(columns);
                    lines
                        .zip(card.data().chunks_exact(cell_bytes))
                        .for_each(|(line, pixels)| line.copy_from_slice(pixels));
                }
                io::Result::Ok(())
            })?;
        png::encode(
            pixmap,
            viewport.dpi * width as f32 / viewport.pixels.0 as f32,
        )
    }
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Save<'a> {
    save_name: &'a str,
    object_states: Vec<SavedObject<'a>>,
}

/// A deck or a card.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct SavedObject<'a> {
    name: &'static str,
    nickname: &'a str,
    description: &'a str,
    transform: &'a Value,
    sideways_card: bool,
    #[serde(rename = "CardID", skip_serializing_if = "Option::is_none")]
    card_id: Option<usize>,
    #[serde(rename = "DeckIDs", skip_serializing_if = "Vec::is_empty")]
    deck_ids: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    custom_deck: Option<&'a Map<String, Value>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    contained_objects: Vec<SavedObject<'a>>,
}

/// Writes the saved object, with the piles side by side and face down.
pub fn write_saved_object(
    title: &str,
    sheets: &[Published],
    piles: &[Pile<'_>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let sheets = (1..)
        .zip(sheets)
        .map(|(number, sheet)| (format!("{number}"), sheet.entry()))
        .collect();
    let mut right = 0.0_f32;
    let place = |pile: &Pile<'_>| {
        let (x, scale) = (right, pile.scale);
        right += 3.0 * scale.max(1.0);
        json!({
            "posX": x.round() as i64, "posY": 1, "posZ": 0,
            "rotX": 0, "rotY": 180, "rotZ": 180,
            "scaleX": number(scale), "scaleY": 1, "scaleZ": number(scale),
        })
    };
    let places: Vec<Value> = piles.iter().map(place).collect();
    let object_states = piles
        .iter()
        .zip(&places)
        .map(|(pile, place)| pile.saved_object(place, &sheets))
        .collect();
    Ok(serde_json::to_writer_pretty(
        out,
        &Save {
            save_name: title,
            object_states,
        },
    )?)
}

/// A scale to two decimals.
fn number(scale: f32) -> Value {
    match scale == 1.0 {
        true => json!(1),
        false => json!((f64::from(scale) * 100.0).round().max(1.0) / 100.0),
    }
}

impl Pile<'_> {
    fn saved_object<'a>(
        &'a self,
        transform: &'a Value,
        sheets: &'a Map<String, Value>,
    ) -> SavedObject<'a> {
        let id = |card: &&Card<'_>| (card.place.0 + 1) * 100 + card.place.1;
        let card = |card: &&'a Card<'a>| SavedObject {
            name: "Card",
            nickname: card.name,
            description: &card.description,
            transform,
            sideways_card: card.is_sideways,
            card_id: Some(id(card)),
            deck_ids: Vec::new(),
            custom_deck: None,
            contained_objects: Vec::new(),
        };
        match &self.cards[..] {
            // The game has no deck of one card.
            [only] => SavedObject {
                custom_deck: Some(sheets),
                ..card(only)
            },
            cards => SavedObject {
                name: "DeckCustom",
                nickname: &self.name,
                description: "",
                transform,
                sideways_card: cards.iter().all(|card| card.is_sideways),
                card_id: None,
                deck_ids: cards.iter().map(id).collect(),
                custom_deck: Some(sheets),
                contained_objects: cards.iter().map(card).collect(),
            },
        }
    }
}

impl Published {
    fn entry(&self) -> Value {
        json!({
            "FaceURL": self.face_url,
            "BackURL": self.back_url,
            "NumWidth": self.sheet.columns,
            "NumHeight": self.sheet.rows,
            "BackIsHidden": true,
            "UniqueBack": self.unique_backs,
            // The game's numbers for a rectangle with round corners, a hexagon and a circle.
            "Type": match self.shape {
                CardShape::Rectangle | CardShape::Rounded => 0,
                CardShape::Hex => 3,
                CardShape::Circle => 4,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::geometry::Size;

    #[test]
    fn every_sheet_holds_its_cards_within_the_games_limits() {
        for card in [
            Size::new(63.0, 88.0),
            Size::new(70.0, 120.0),
            Size::new(120.0, 40.0),
        ] {
            let viewport = Viewport::new(card, 0.0, 600.0).unwrap();
            for count in 1..=PER_SHEET {
                let Sheet {
                    columns,
                    rows,
                    cell,
                } = Sheet::holding(count, &viewport);
                assert!(
                    (2..=10).contains(&columns)
                        && (2..=7).contains(&rows)
                        && (columns * rows) as usize >= count
                );
                assert!(columns * cell.0 <= 4096 && rows * cell.1 <= 4096);
                assert!(
                    (cell.0 as f32 / cell.1 as f32 * card.height / card.width - 1.0).abs() < 0.01
                );
            }
        }
    }
}
