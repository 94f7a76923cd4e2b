//! Draws a tuck box: its walls in the colour of the cards' back, and its cut and fold lines.

use std::sync::Arc;

use resvg::tiny_skia::PathBuilder;

use super::BoxPlan;
use crate::export::png;
use crate::font::Fonts;
use crate::game::{CardShape, Color};
use crate::imposition::{BOX_BLEED, NetPage, Panel, Part, Pen};
use crate::language::{Language, Message, say};
use crate::scene::geometry::{self, POINT, Rect, Size};
use crate::scene::{
    Face, Gradient, Group, Item, LineCap, Outline, Paint, Path, Shape, Stroke, Transform,
};
use crate::text::{Align, Measure, NoIcons, Style, Typesetter, VERBATIM_END, VERBATIM_START};

const GILT: Color = Color {
    red: 243,
    green: 205,
    blue: 107,
    alpha: 255,
};
const SMALLEST_TEXT: f32 = 5.0 * POINT;
/// The room that the instructions need above the net.
const INSTRUCTIONS_HEIGHT: f32 = 17.0;
/// The pixels across and down of the picture from which the box's colour is taken.
const SAMPLE: u32 = 48;

/// All that a box shows.
pub struct BoxArt<'a> {
    pub plan: &'a BoxPlan,
    pub title: &'a str,
    pub by: Option<&'a str>,
    pub language: &'a Language,
    /// What the game's `layout box` drew.
    pub front: Option<&'a Face>,
    /// The back of the cards.
    pub back: Option<&'a Face>,
    /// The cards that the usual front shows.
    pub shown: Vec<&'a Face>,
    pub low_ink: bool,
}

struct BoxPainter<'a> {
    art: &'a BoxArt<'a>,
    fonts: &'a Fonts,
    typesetter: Typesetter<'a>,
    ground: Color,
    /// For letters and lines on the ground.
    ink: Color,
    items: Vec<Item>,
}

impl BoxArt<'_> {
    fn count(&self) -> Message {
        say("box-cards").with("n", self.plan.cards)
    }

    /// A page for each piece of the box. `margin` is that of the paper.
    pub fn pages(&self, fonts: &Fonts, margin: f32) -> Vec<Face> {
        let ground = self.front.or(self.back).and_then(edge_color);
        let ground = ground.filter(|_| !self.low_ink).unwrap_or(Color::WHITE);
        let ink = match ground.lightness() {
            ..0.4 => GILT,
            ..0.62 => Color::WHITE,
            _ => ground.mix(Color::BLACK, 0.85),
        };
        let mut painter = BoxPainter {
            art: self,
            fonts,
            typesetter: Typesetter::new(fonts, &NoIcons),
            ground,
            ink,
            items: Vec::new(),
        };
        let pages = self.plan.pages.iter().enumerate();
        Vec::from_iter(pages.map(|(index, page)| painter.page(page, index, margin)))
    }
}

impl BoxPainter<'_> {
    fn page(&mut self, page: &NetPage, index: usize, margin: f32) -> Face {
        let (net, cuts) = (&page.net, page.net.cuts());
        for cut in &cuts {
            let bleed = Stroke {
                cap: LineCap::Round,
                ..Stroke::solid(self.ground, 2.0 * BOX_BLEED)
            };
            self.shape(Some(cut.clone()), None, Some(bleed));
        }
        for panel in &net.panels {
            // Neighbours overlap by a hair, so that no white line shows between them.
            let outline = panel.flap().or(panel.rect.inset(-0.1, -0.1).rounded(0.0));
            // Glue holds better on bare paper.
            let color = if panel.part == Part::Tab {
                Color::WHITE
            } else {
                self.ground
            };
            self.shape(outline, Some(Paint::Solid(color)), None);
        }
        net.panels.iter().for_each(|panel| self.panel(panel));
        let mut folds = PathBuilder::new();
        for [from, to] in net.folds() {
            folds.move_to(from.0, from.1);
            folds.line_to(to.0, to.1);
        }
        let dashed = Stroke {
            dashes: vec![1.2, 1.2],
            ..Stroke::solid(self.ground.mix(self.ink, 0.6), 0.2)
        };
        self.shape(folds.finish(), None, Some(dashed));
        for (color, width) in [(Color::WHITE, 0.45), (Color::BLACK, 0.2)] {
            for cut in &cuts {
                self.shape(Some(cut.clone()), None, Some(Stroke::solid(color, width)));
            }
        }
        let mut items = vec![Item::Group(Group {
            transform: page.transform,
            ..Group::new(std::mem::take(&mut self.items))
        })];
        items.extend(self.instructions(page, index, margin));
        Face::new(page.page, items)
    }

    /// What to do with the page, if there is room above the net.
    fn instructions(&self, page: &NetPage, index: usize, margin: f32) -> Vec<Item> {
        let (plan, rim) = (self.art.plan, margin.max(10.0));
        let (top, width) = (
            page.covered.y - INSTRUCTIONS_HEIGHT,
            page.page.width - 2.0 * rim,
        );
        if top < margin.max(4.0) || width < 120.0 {
            return Vec::new();
        }
        let (heading, steps) = match plan.pages.len() {
            1 => (say("box-whole"), say("box-steps")),
            _ => (
                say("box-piece").with("piece", index + 1),
                say("box-steps-in-pieces"),
            ),
        };
        let heading = heading.with("cards", self.art.count());
        let [heading, steps] = [heading, steps].map(|it| self.art.language.write(&it));
        let text = format!("**{heading}** {steps}");
        let mut pen = Pen::plain(self.fonts);
        pen.text(&text, 8.5, (rim, top), width, Align::Center);
        pen.take()
    }

    fn panel(&mut self, panel: &Panel) {
        let (rect, art) = (panel.rect, self.art);
        let name = &art.plan.name;
        match (panel.part, art.front, art.back) {
            (Part::Front, Some(face), _) | (Part::Back, _, Some(face)) => self.wall(face, rect),
            (Part::Front | Part::Back, ..) => self.usual_front(rect),
            (Part::Side, ..) => self.label(art.title, rect, 90.0),
            // The lid is read from the front, which is its far edge.
            (Part::Lid, ..) => self.label(name, rect, 180.0),
            (Part::Bottom, ..) => self.label(art.by.unwrap_or(name), rect, 0.0),
            (Part::Tab, ..) => {
                let angle = if rect.height > rect.width { 90.0 } else { 0.0 };
                self.turned(rect, angle, |this, rect| {
                    this.text(
                        &art.language.write(&say("box-glue")),
                        rect.inset(1.0, 1.0),
                        8.0 * POINT,
                        Color::grey(130),
                        false,
                    );
                });
            }
            (Part::Tuck | Part::DustFlap, ..) => {}
        }
    }

    /// A face as large as a wall. It covers the wall if that cuts off next to nothing.
    fn wall(&mut self, face: &Face, rect: Rect) {
        let scales = [rect.width / face.size.width, rect.height / face.size.height];
        let (least, most) = (scales[0].min(scales[1]), scales[0].max(scales[1]));
        let is_card = matches!(face.shape, CardShape::Rectangle | CardShape::Rounded);
        let scale = if is_card && most < 1.05 * least {
            most
        } else {
            least * 0.94
        };
        let start = self.items.len();
        self.card(
            face,
            face.outline(),
            centred(face.size, rect.center(), scale),
        );
        let group = Group {
            clip: rect.rounded(0.0),
            ..Group::new(self.items.split_off(start))
        };
        self.items.push(Item::Group(group));
    }

    /// The title above a hand of the deck's cards.
    fn usual_front(&mut self, rect: Rect) {
        let (art, unit) = (self.art, rect.width.min(rect.height) / 64.0);
        let (x, y) = rect.center();
        let glow = Gradient {
            radial: true,
            transform: Transform::from_row(rect.width * 0.55, 0.0, 0.0, rect.height * 0.52, x, y),
            stops: vec![
                (0.0, self.ground.mix(Color::WHITE, 0.3)),
                (1.0, self.ground),
            ],
        };
        self.shape(
            rect.rounded(0.0),
            Some(Paint::Gradient(Arc::new(glow))),
            None,
        );
        // The frame starts below the notch for the thumb.
        let frame = Rect::new(
            rect.x,
            rect.y + 4.5 * unit,
            rect.width,
            rect.height - 4.5 * unit,
        );
        let frame = frame.inset(3.2 * unit, 3.2 * unit);
        for (inset, width) in [(0.0, 0.55), (1.1 * unit, 0.2)] {
            let line = frame.inset(inset, inset).rounded(2.5 * unit - inset);
            self.shape(line, None, Some(Stroke::solid(self.ink, width * unit)));
        }
        let room = frame.inset(3.0 * unit, 2.5 * unit);
        let band = |from: f32, to: f32| {
            Rect::new(
                room.x,
                room.y + room.height * from,
                room.width,
                room.height * (to - from),
            )
        };
        let title = if art.shown.is_empty() {
            band(0.0, 0.9)
        } else {
            band(0.0, 0.28)
        };
        self.text(art.title, title, 8.5 * unit, self.ink, true);
        self.hand(band(0.3, 0.9));
        let foot = match art.plan.name == art.title {
            true => art.language.write(&art.count()),
            false => art.plan.name.clone(),
        };
        self.text(&foot, band(0.91, 1.0), 3.4 * unit, self.ink, true);
    }

    /// Fans out the cards, with the first on top in the middle.
    fn hand(&mut self, room: Rect) {
        let ((x, y), shown) = (room.center(), &self.art.shown);
        let places: &[f32] = match shown.len() {
            1 => &[0.0],
            2 => &[0.6, -0.6],
            _ => &[0.0, 1.0, -1.0],
        };
        for (face, place) in shown.iter().zip(places).rev() {
            let Size { width, height } = face.size;
            let scale = (room.height * 0.9 / height).min(room.width * 0.52 / width);
            let middle = (
                x + place * width * scale * 0.33,
                y + (place.abs() - 0.5) * height * scale * 0.06,
            );
            let transform = geometry::rotation(place * 12.0, middle.0, middle.1);
            let transform = transform.pre_concat(centred(face.size, middle, scale));
            let mut outline = face.outline();
            if outline.shape == CardShape::Rectangle {
                outline.shape = CardShape::Rounded;
            }
            let edge = |grow| outline.path(grow).and_then(|it| it.transform(transform));
            if !self.art.low_ink {
                let shadow =
                    edge(1.2).and_then(|it| it.transform(Transform::from_translate(0.2, 0.6)));
                self.shape(shadow, Some(Paint::Solid(Color::BLACK.faded(0.3))), None);
            }
            let line = Stroke::solid(Color::grey(70), 0.15);
            self.shape(
                edge(0.9),
                Some(Paint::Solid(Color::WHITE)),
                self.art.low_ink.then_some(line),
            );
            self.card(face, outline, transform);
        }
    }

    /// A face on white, cut to an outline.
    fn card(&mut self, face: &Face, outline: Outline, transform: Transform) {
        let start = self.items.len();
        let paper = outline.path(-0.15);
        self.shape(paper, Some(Paint::Solid(Color::WHITE)), None);
        self.items.extend(face.items.iter().cloned());
        let group = Group {
            transform,
            clip: outline.path(0.0),
            ..Group::new(self.items.split_off(start))
        };
        self.items.push(Item::Group(group));
    }

    /// Words on a narrow wall, in a frame if there is room for one.
    fn label(&mut self, words: &str, rect: Rect, angle: f32) {
        self.turned(rect, angle, |this, rect| {
            let mut room = rect.inset(3.0, 1.0);
            if rect.height >= 12.0 {
                let frame = rect.inset(3.0, (rect.height * 0.14).min(3.0));
                this.shape(frame.rounded(1.5), None, Some(Stroke::solid(this.ink, 0.3)));
                room = frame.inset(2.5, 1.0);
            }
            let size = (rect.height * 0.38).clamp(2.8, if words.len() > 40 { 4.0 } else { 8.0 });
            this.text(words, room, size, this.ink, true);
        });
    }

    /// Draws in a box that, once it is turned by so many degrees, is `rect`.
    fn turned(&mut self, rect: Rect, angle: f32, draw: impl FnOnce(&mut Self, Rect)) {
        let (start, (x, y)) = (self.items.len(), rect.center());
        let half = if angle == 90.0 {
            (rect.width - rect.height) / 2.0
        } else {
            0.0
        };
        draw(self, rect.inset(half, -half));
        let group = Group {
            transform: geometry::rotation(angle, x, y),
            ..Group::new(self.items.split_off(start))
        };
        self.items.push(Item::Group(group));
    }

    /// Words in the middle of a box, as large as fits up to `size`. A wall that is too small for
    /// them stays bare.
    fn text(&mut self, words: &str, room: Rect, size: f32, color: Color, is_title: bool) {
        let family = self.fonts.family(if is_title { "serif" } else { "sans" });
        let style = Style {
            family: family.unwrap_or_default(),
            bold: true,
            ..Style::default()
        };
        let words = &words[..words.floor_char_boundary(500)];
        let shaped = self
            .typesetter
            .shape(&format!("{VERBATIM_START}{words}{VERBATIM_END}"), style);
        let sizes = std::iter::successors(Some(size), |size| Some(size * 0.95));
        let mut measures = sizes
            .take_while(|size| *size >= SMALLEST_TEXT)
            .map(|size| Measure {
                leading: 1.1,
                ..Pen::measure(size / POINT, room.width)
            });
        let fits = |measure: &Measure| {
            let extent = shaped.extent(*measure);
            extent.height <= room.height && !extent.split_word
        };
        if let Some(measure) = measures.find(fits) {
            let y = room.y + (room.height - shaped.extent(measure).height) / 2.0;
            shaped.draw(measure, room.x, y, Align::Center, color, &mut self.items);
        }
    }

    fn shape(&mut self, path: Option<Path>, fill: Option<Paint>, stroke: Option<Stroke>) {
        self.items.extend(path.map(|path| {
            Item::Shape(Shape {
                path,
                fill,
                even_odd: false,
                stroke,
            })
        }));
    }
}

/// Scales a face, and puts its middle at a point.
fn centred(size: Size, (x, y): (f32, f32), scale: f32) -> Transform {
    let transform = Transform::from_translate(x, y).pre_scale(scale, scale);
    transform.pre_translate(-size.width / 2.0, -size.height / 2.0)
}

/// The usual colour just inside a face's edge.
fn edge_color(face: &Face) -> Option<Color> {
    let Size { width, height } = face.size;
    let picture = png::Painter::default().paint(face, Rect::of(face.size), (SAMPLE, SAMPLE));
    let (picture, step) = (picture.ok()?, width.max(height) / SAMPLE as f32);
    let at = |index: u32, side: f32| (index as f32 + 0.5) * side / SAMPLE as f32;
    let is_at_edge = |index: u32| {
        let inside = -face
            .outline()
            .distance(at(index % SAMPLE, width), at(index / SAMPLE, height));
        (0.3 * step..1.3 * step).contains(&inside)
    };
    let pixels = (0..)
        .zip(picture.pixels())
        .filter(|(index, _)| is_at_edge(*index));
    let mut colors = Vec::from_iter(pixels.map(|(_, it)| [it.red(), it.green(), it.blue()]));
    colors.sort_by_key(|color| color.map(u16::from).iter().sum::<u16>());
    let &[red, green, blue] = colors.get(colors.len() / 2)?;
    let alpha = u8::MAX;
    Some(Color {
        red,
        green,
        blue,
        alpha,
    })
}
