//! A room for virtualtabletop.io: a zip of `0.json`, which maps ids to widgets, and the pictures.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::scene::geometry::Size;
use crate::source;

/// The oldest version that the site's validator takes. Its loader brings that up to date.
const VERSION: u32 = 5;
/// The site refuses a picture of this many bytes, and a `0.json` of twice as many.
pub const ASSET_BYTES: usize = 10 << 20;
/// The table, in its own pixels.
const TABLE: Size = Size::new(1600.0, 1000.0);
/// The long side of the largest card, unless there are too many piles for that.
const CARD: f32 = 180.0;
/// The room between things, and that between a holder and its cards.
const GAP: f32 = 24.0;
const RIM: f32 = 4.0;
/// The name above a pile, and the button below it.
const LABEL: f32 = 24.0;
const BUTTON: Size = Size::new(130.0, 36.0);

/// The pictures, by their paths in the zip.
#[derive(Default)]
pub struct Assets(BTreeMap<String, Vec<u8>>);

/// One pile on the table.
pub struct Pile<'a> {
    pub name: String,
    /// In millimetres.
    pub size: Size,
    /// Tokens lie face up, and cards face down.
    pub is_face_up: bool,
    /// Each copy.
    pub cards: Vec<&'a Card>,
}

/// One design.
pub struct Card {
    /// It differs between designs.
    pub key: String,
    pub front: String,
    pub back: String,
    /// Its pictures lie on their side, so it is turned when it is face up.
    pub is_sideways: bool,
}

impl Assets {
    /// Takes a picture, and gives its address. The site names a file by its checksum and length.
    pub fn add(&mut self, picture: Vec<u8>) -> String {
        let path = format!(
            "assets/{}_{}",
            crc32fast::hash(&picture).cast_signed(),
            picture.len()
        );
        let address = format!("/{path}");
        self.0.insert(path, picture);
        address
    }
}

/// The JSON of a room with the piles in rows, a place for discards, and a hand for each player.
pub fn room(title: &str, piles: &[Pile<'_>]) -> io::Result<Vec<u8>> {
    let longest = |pile: &Pile<'_>| pile.size.width.max(pile.size.height);
    let Some(largest) = piles
        .iter()
        .max_by(|a, b| longest(a).total_cmp(&longest(b)))
    else {
        return Err(io::Error::other("there are no cards"));
    };
    let mut sizes = Vec::from_iter(piles.iter().map(|pile| pile.size));
    sizes.push(largest.size);
    let scales = std::iter::successors(Some(CARD / longest(largest)), |it| Some(it * 0.9));
    let mut holders = Vec::new();
    for scale in scales.take(12) {
        let bottom;
        (holders, bottom) = arrange(&sizes, scale);
        if bottom + CARD + 2.0 * GAP <= TABLE.height {
            break;
        }
    }

    let mut room = Room::default();
    for (number, (pile, &place)) in (1..).zip(piles.iter().zip(&holders)) {
        room.pile(&format!("pile{number}"), pile, place);
    }
    if let Some(&place) = holders.last() {
        room.holder("discard", "Discard", place, 1);
    }
    let height = holders.iter().map(|it| it.height).max().unwrap_or(0) + 2 * RIM as i32;
    room.add("hand", json!({
        "type": "holder", "x": GAP as i32, "y": (TABLE.height - GAP) as i32 - height,
        "width": (TABLE.width - 2.0 * GAP) as i32, "height": height,
        "childrenPerOwner": true, "stackOffsetX": 60, "onEnter": { "activeFace": 1 }, "text": "Your hand",
    }));
    let image = piles
        .iter()
        .flat_map(|pile| &pile.cards)
        .next()
        .map(|card| &card.back);
    let meta = json!({ "version": VERSION, "info": { "name": title, "image": image } });
    room.0.insert("_meta".to_owned(), meta);
    Ok(serde_json::to_vec(&room.0)?)
}

/// The whole file.
pub fn zip(room: &[u8], assets: &Assets) -> io::Result<Vec<u8>> {
    let pictures = assets
        .0
        .iter()
        .map(|(path, bytes)| (Path::new(path), &bytes[..]));
    source::zip([(Path::new("0.json"), room)].into_iter().chain(pictures))
}

/// Where a holder is, and how large its cards are, in pixels.
#[derive(Clone, Copy)]
struct Place {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

/// Puts cards of these sizes in rows, and says how far down the last row reaches.
fn arrange(sizes: &[Size], scale: f32) -> (Vec<Place>, f32) {
    let (mut x, mut y, mut bottom) = (GAP, GAP + LABEL, 0.0_f32);
    let place = |size: &Size| {
        let [width, height] = [size.width, size.height].map(|it| (it * scale).round().max(1.0));
        let column = (width + 2.0 * RIM).max(BUTTON.width);
        if x + column + GAP > TABLE.width {
            (x, y) = (GAP, bottom + GAP + LABEL);
        }
        let left = x + (column - width) / 2.0 - RIM;
        x += column + GAP;
        bottom = bottom.max(y + height + 3.0 * RIM + BUTTON.height);
        let [x, y, width, height] = [left, y, width, height].map(|it| it as i32);
        Place {
            x,
            y,
            width,
            height,
        }
    };
    (sizes.iter().map(place).collect(), bottom)
}

#[derive(Default)]
struct Room(Map<String, Value>);

impl Room {
    fn add(&mut self, id: &str, mut widget: Value) {
        widget["id"] = id.into();
        self.0.insert(id.to_owned(), widget);
    }

    /// A place for cards, under its name. `face` is the side that they show there: 0 is the back.
    fn holder(&mut self, id: &str, name: &str, place: Place, face: u8) {
        let Place {
            x,
            y,
            width,
            height,
        } = place;
        let rims = 2 * RIM as i32;
        self.add(
            id,
            json!({
                "type": "holder", "x": x, "y": y, "width": width + rims, "height": height + rims,
                "onEnter": { "activeFace": face },
            }),
        );
        let wide = (BUTTON.width + GAP) as i32;
        self.add(
            &format!("{id}-name"),
            json!({
                "type": "label", "x": x + (width + rims - wide) / 2, "y": y - LABEL as i32,
                "width": wide, "height": LABEL as i32 - 2, "text": name,
            }),
        );
    }

    fn pile(&mut self, id: &str, pile: &Pile<'_>, place: Place) {
        let Place {
            x,
            y,
            width,
            height,
        } = place;
        let (face, rim) = (u8::from(pile.is_face_up), RIM as i32);
        self.holder(id, &pile.name, place, face);
        self.add(&format!("{id}-shuffle"), json!({
            "type": "button", "x": x + rim + (width - BUTTON.width as i32) / 2, "y": y + height + 3 * rim,
            "width": BUTTON.width as i32, "height": BUTTON.height as i32, "text": "Recall & shuffle",
            "clickRoutine": [
                { "func": "RECALL", "holder": id },
                { "func": "FLIP", "holder": id, "face": face },
                { "func": "SHUFFLE", "holder": id },
            ],
        }));
        let deck_of =
            |is_sideways| format!("{id}-{}", if is_sideways { "sideways" } else { "deck" });
        for is_sideways in [false, true] {
            let cards = pile.cards.iter().filter(|it| it.is_sideways == is_sideways);
            let types = cards.map(|it| {
                (
                    it.key.clone(),
                    json!({ "front": it.front, "back": it.back }),
                )
            });
            let types = Map::from_iter(types);
            if types.is_empty() {
                continue;
            }
            let template = |side: &str| {
                json!({ "objects": [{
                "type": "image", "x": 0, "y": 0, "width": width, "height": height,
                "color": "transparent", "dynamicProperties": { "value": side },
            }] })
            };
            let mut front = template("front");
            if is_sideways {
                front["properties"] = json!({ "rotation": 90 });
            }
            self.add(
                &deck_of(is_sideways),
                json!({
                    "type": "deck", "parent": id, "cardTypes": types,
                    "cardDefaults": { "width": width, "height": height, "enlarge": 3 },
                    "faceTemplates": [template("back"), front],
                }),
            );
        }
        for (index, card) in pile.cards.iter().enumerate() {
            self.add(&format!("{id}-{}", index + 1), json!({
                "type": "card", "deck": deck_of(card.is_sideways), "cardType": card.key, "parent": id,
                "x": rim, "y": rim, "z": pile.cards.len() - index, "activeFace": face,
            }));
        }
    }
}
