//! Icons that are put together from a disc, a picture and a label, such as the symbols of a cost.

use std::sync::Arc;

use super::assets::short_text;
use crate::diagnostic::Diagnostic;
use crate::font::Fonts;
use crate::game::Color;
use crate::game::schema::ICON;
use crate::scene::geometry::Rect;
use crate::scene::{Item, Paint, Shape, Stamp, Stroke, Symbol, Transform};
use crate::syntax::Block;
use crate::text::{Align, IconSet, Measure, Shaped, Style, Typesetter};

/// In an icon's name and text, this stands for any number.
pub const ANY_NUMBER: &str = "#";
const LABEL_LETTERS: usize = 100;
const DISC: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);
/// The width of the line round a disc, and the room between its edge and a picture on it.
const RIM: f32 = 7.0;
const PICTURE_MARGIN: f32 = 16.0;
/// A label's size and its greatest width, as shares of the icon's height and width.
const LABEL_SIZE: f32 = 0.8;
const LABEL_WIDTH: f32 = 0.74;

/// What an `icon` item adds to its picture, if it has one.
#[derive(Default, PartialEq)]
pub struct Pip {
    fill: Option<Color>,
    stroke: Option<Color>,
    color: Option<Color>,
    text: Option<String>,
    pub font: Option<String>,
}

impl Pip {
    pub fn read(block: &Block, is_pattern: bool, diagnostics: &mut Vec<Diagnostic>) -> Self {
        if block.field("font").is_some() && !is_pattern {
            ICON.require(block, "text", diagnostics);
        }
        let text = short_text(&ICON, block, "text", LABEL_LETTERS, diagnostics);
        let mut value = |key| ICON.value(block, key, diagnostics);
        Self {
            fill: value("fill").color(),
            stroke: value("stroke").color(),
            color: value("color").color(),
            text: text.or(is_pattern.then(|| ANY_NUMBER.to_owned())),
            font: (block.field("font").and_then(|it| it.values.first())).map(|it| it.text.clone()),
        }
    }

    pub fn has_label(&self) -> bool {
        self.text.is_some()
    }

    /// Its label, for this number if its name is a pattern.
    pub fn label(&self, number: &str, fonts: &Fonts, icons: &dyn IconSet) -> Option<Shaped> {
        let family = self.font.as_deref().and_then(|name| fonts.family(name));
        let style = Style {
            family: family.unwrap_or_default(),
            bold: true,
            ..Style::default()
        };
        let text = self.text.as_ref()?.replace(ANY_NUMBER, number);
        Some(Typesetter::new(fonts, icons).shape(&text, style))
    }

    pub fn draw(&self, picture: Option<Arc<Symbol>>, label: Option<Shaped>) -> Option<Arc<Symbol>> {
        let has_disc = self.fill.or(self.stroke).is_some();
        let bounds = picture
            .as_ref()
            .filter(|_| !has_disc)
            .map_or(DISC, |it| it.bounds);
        let is_dark = |fill: Color| fill.lightness() < 0.5 && fill.alpha > 127;
        let contrast = |fill| {
            if is_dark(fill) {
                Color::WHITE
            } else {
                Color::BLACK
            }
        };
        let color = self.color.or(self.fill.map(contrast));
        let mut items = Vec::new();
        if has_disc {
            let inset = self.stroke.map_or(0.0, |_| RIM / 2.0);
            items.push(Item::Shape(Shape {
                path: DISC.inset(inset, inset).ellipse()?,
                fill: self.fill.map(Paint::Solid),
                even_odd: false,
                stroke: self.stroke.map(|color| Stroke::solid(color, RIM)),
            }));
        }
        if let Some(symbol) = picture {
            let margin = if has_disc { PICTURE_MARGIN } else { 0.0 };
            let (room, own) = (bounds.inset(margin, margin), symbol.bounds);
            let scale = (room.width / own.width).min(room.height / own.height);
            let ((x, y), (own_x, own_y)) = (room.center(), own.center());
            let transform =
                Transform::from_row(scale, 0.0, 0.0, scale, x - own_x * scale, y - own_y * scale);
            // With a label on it, `color` is the label's.
            let tint = color.filter(|_| label.is_none());
            let tint = tint.map(|tint| Color {
                alpha: u8::MAX,
                ..tint
            });
            items.push(Item::Stamp(Stamp {
                symbol,
                transform,
                tint,
            }));
        }
        if let Some(label) = label {
            let measure = |size| Measure {
                size,
                leading: 1.0,
                width: f32::INFINITY,
            };
            let unit = label.extent(measure(1.0));
            let size = (LABEL_SIZE * bounds.height / unit.height.max(1.0))
                .min(LABEL_WIDTH * bounds.width / unit.width);
            let (x, y) = bounds.center();
            let (x, y) = (x - unit.width * size / 2.0, y - unit.height * size / 2.0);
            label.draw(
                measure(size),
                x,
                y,
                Align::Center,
                color.unwrap_or(Color::BLACK),
                &mut items,
            );
        }
        Some(Symbol::new(bounds, items))
    }
}

/// The pattern that a name such as `{12}`, `{x}` or `{2/g}` fits, and the number in it.
pub fn pattern_of(name: &str) -> Option<(String, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    if name.eq_ignore_ascii_case("{x}") {
        return Some((format!("{{{ANY_NUMBER}}}"), "X"));
    }
    let start = name.find(is_digit).filter(|_| name.starts_with('{'))?;
    let rest = name[start..].trim_start_matches(is_digit);
    let number = &name[start..name.len() - rest.len()];
    (number.len() <= 3).then(|| ([&name[..start], ANY_NUMBER, rest].concat(), number))
}
