//! One card with a number at each of its fields, for the page of rules.

use crate::diagnostic::words::capitalized;
use crate::game::{Color, FieldId, Game};
use crate::imposition::Pen;
use crate::language::say;
use crate::layout::{CardMap, Look, RenderPass, Side};
use crate::rules::words;
use crate::scene::geometry::{Rect, Size};
use crate::scene::{Face, Group, Item, Paint, Shape, Stroke, Transform};
use crate::text::{Align, VERBATIM_END, VERBATIM_START};

/// How many designs are tried, to find the one with the most to explain.
const TRIED: usize = 24;
/// The most numbers on one card.
const LABELS: usize = 9;
/// The width of a number's disc, and the room that a row of them takes beside the card.
const DISC: f32 = 4.6;
const SIDE: f32 = DISC + 2.5;
/// The most millimetres that the card takes, down the page.
const HEIGHT: f32 = 58.0;

pub struct LabelledCard {
    pub heading: String,
    face: Face,
    /// From top to bottom: a box on the card, and what is said about it, with markup.
    pub labels: Vec<(Rect, String)>,
}

impl LabelledCard {
    /// Of the first of these designs, the one that shows the most fields. `None` if none shows any.
    pub fn choose(pass: &RenderPass<'_>, designs: &[usize]) -> Option<Self> {
        let look = Look {
            bleed: 0.0,
            ..pass.look
        };
        let (pass, game) = (RenderPass { look, ..*pass }, &pass.collection.game);
        let is_sound = |design: &&usize| {
            pass.collection
                .cards
                .get(**design)
                .is_some_and(|it| !it.faulty)
        };
        let maps = designs.iter().filter(is_sound).take(TRIED);
        let cards =
            maps.filter_map(|&design| Some(Self::new(pass.map(design, Side::Front)?, game)));
        let best = cards.min_by_key(|card| std::cmp::Reverse(card.labels.len()));
        best.filter(|card| !card.labels.is_empty())
    }

    fn new(map: CardMap, game: &Game) -> Self {
        let (mut seen, mut labels) = (Vec::new(), Vec::new());
        for element in &map.elements {
            if let Some(field) = element.field.filter(|it| !seen.contains(it)) {
                seen.push(field);
                labels.extend(label(field, game).map(|words| (element.rect, words)));
            }
        }
        labels.truncate(LABELS);
        let place = |rect: &Rect| ((rect.center().1 / DISC) as i32, rect.x as i32);
        labels.sort_by_key(|(rect, _)| place(rect));
        Self {
            heading: game.language().write(&say("labelled-card")),
            face: map.face,
            labels,
        }
    }

    /// The size of the card in a column of this width and height.
    pub fn size(&self, column: Size) -> Size {
        let Size { width, height } = self.face.size;
        let scale =
            ((column.width - 2.0 * SIDE) / width).min(HEIGHT.min(column.height / 2.0) / height);
        let scale = scale.clamp(0.01, 1.0);
        Size::new(width * scale, height * scale)
    }

    /// Draws the card into a box of its shape. Each number stands on the nearer side of it.
    pub fn draw(&self, card: Rect, pen: &mut Pen<'_>) {
        let scale = card.width / self.face.size.width;
        let picture = Group {
            transform: Transform::from_scale(scale, scale).post_translate(card.x, card.y),
            ..Group::new(self.face.items.clone())
        };
        let outline = card.rounded(3.0 * scale);
        pen.items.push(Item::Group(Group {
            clip: outline.clone(),
            ..Group::new(vec![Item::Group(picture)])
        }));
        pen.items
            .extend(outline.map(|path| shape(path, None, Some(0.2))));
        // How far down each side has been used.
        let mut used = [f32::MIN; 2];
        for (number, (rect, _)) in (1..).zip(&self.labels) {
            let is_right = rect.center().0 > self.face.size.width * 0.55;
            let (x, edge) = match is_right {
                true => (card.right() + SIDE - DISC / 2.0, rect.right()),
                false => (card.x - SIDE + DISC / 2.0, rect.x),
            };
            let to = (card.x + edge * scale, card.y + rect.center().1 * scale);
            let used = &mut used[usize::from(is_right)];
            *used = to.1.max(*used + DISC + 0.6);
            pen.stroke([[(x, *used), to]], Stroke::solid(Color::WHITE, 0.8));
            pen.lines([[(x, *used), to]], 0.3);
            disc(number, (x, *used), pen);
        }
    }
}

/// What the game says about a field. A field of its own that it says nothing about gets its name.
fn label(field: FieldId, game: &Game) -> Option<String> {
    if let Some((_, said)) = game.labels.iter().find(|(id, _)| *id == field) {
        return Some(words(said, game)).filter(|it| !it.is_empty());
    }
    let mut fields = game.kinds.iter().flat_map(|kind| kind.typed_fields());
    let def = fields.find(|def| def.id == field && !field.is_common())?;
    let name = capitalized(game.language().translate(&def.name.replace('-', " ")));
    Some(format!("**{VERBATIM_START}{name}{VERBATIM_END}**"))
}

fn shape(path: crate::scene::Path, fill: Option<Color>, line: Option<f32>) -> Item {
    Item::Shape(Shape {
        path,
        fill: fill.map(Paint::Solid),
        even_odd: false,
        stroke: line.map(|width| Stroke::solid(Color::BLACK, width)),
    })
}

/// A white number on a black disc around this point.
pub fn disc(number: usize, (x, y): (f32, f32), pen: &mut Pen<'_>) {
    let rect = Rect::new(x - DISC / 2.0, y - DISC / 2.0, DISC, DISC);
    pen.items.extend(
        rect.ellipse()
            .map(|path| shape(path, Some(Color::BLACK), None)),
    );
    let (shaped, measure) = (pen.shape(&format!("**{number}**")), Pen::measure(8.5, DISC));
    let top = y - shaped.extent(measure).height / 2.0;
    shaped.draw(
        measure,
        rect.x,
        top,
        Align::Center,
        Color::WHITE,
        &mut pen.items,
    );
}
