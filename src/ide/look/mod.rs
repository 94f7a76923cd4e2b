//! A card's side as a tree of elements, and the edits of it.

mod assets;
mod edit;
mod form;
mod geometry;
mod own;
mod paint;
mod terms;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::analysis::Node;
use super::model::{self, Element, Look};
use super::place::Place;
use super::{Analysis, Refusal, Workspace};
use crate::diagnostic::words::{capitalized, shortened};
use crate::game::Kind;
use crate::game::schema::LAYOUT;
use crate::image::ImageLoader;
use crate::layout::{self, CardMap, DrawnElement, RenderPass, Side, Templates};
use crate::limits;
use crate::syntax::Block;

/// The most elements that are listed. Parts inside parts can multiply them without end.
const MOST_ELEMENTS: usize = 2_000;

impl Workspace {
    /// One side of a card, with the elements that draw it. They are listed even if the layout has
    /// a mistake, so that it can be put right.
    pub fn look(&mut self, card: &str, side: model::Side) -> Result<Look, Refusal> {
        let analysis = self.analysis();
        let index = analysis.card_index(card)?;
        let side = match side {
            model::Side::Front => Side::Front,
            model::Side::Back => Side::Back,
        };
        let found = analysis.kind(Node::Card(index)).and_then(|kind| {
            let layout = analysis.layout_of(kind, side)?;
            Some((kind, layout, self.map(&analysis, index, side)?))
        });
        let (kind, layout, map) = found.ok_or_else(|| {
            Refusal::new("This card cannot be drawn until its mistakes are put right.")
        })?;
        let mut tree = Tree {
            analysis: &analysis,
            kind,
            drawn: FxHashMap::default(),
            around: Vec::new(),
            room: MOST_ELEMENTS,
        };
        for element in &map.elements {
            let place = analysis.place_at(element.span);
            tree.drawn.entry(place).or_default().push(element);
        }
        let format = analysis.format(Some(kind.id));
        Ok(Look {
            format: match format.width == map.face.size.width {
                true => format,
                false => format.turned(),
            },
            own: analysis.builtin_among(vec![layout.clone()]).is_empty(),
            layout: layout.id(),
            elements: tree.inside(&layout),
            addable: edit::addable(kind),
            face: self.faces.add(Arc::new(map.face)),
        })
    }

    /// Draws one side of the card at this index, and notes which element drew what.
    pub(super) fn map(&mut self, analysis: &Analysis, card: usize, side: Side) -> Option<CardMap> {
        let drawing = analysis.compiled.drawing.as_ref()?;
        let pictures = std::mem::take(&mut self.caches.pictures);
        let images = ImageLoader::new(&self.files, &analysis.compiled.sources, None, pictures);
        let pass = RenderPass {
            templates: &drawing.templates,
            collection: analysis.collection(),
            images: &images,
            look: layout::Look {
                size: drawing.plan.card_size(),
                bleed: 0.0,
                low_ink: false,
                art_fit: drawing.plan.art_fit,
                backs: true,
            },
        };
        let map = pass.map(card, side);
        self.caches.pictures = images.into_cache();
        map
    }
}

impl Analysis {
    fn templates(&self) -> Option<&Templates> {
        Some(&self.compiled.drawing.as_ref()?.templates)
    }

    fn layout_of(&self, kind: &Kind, side: Side) -> Option<Place> {
        self.place_at(self.templates()?.layout_span(side, kind.id)?)
    }

    /// The part that this block draws, if it is a `draw`.
    fn part_of(&self, block: &Block) -> Option<Place> {
        let name = block.name.as_ref().filter(|_| block.keyword() == "draw")?;
        self.place_at(self.templates()?.part_span(&name.text)?)
    }
}

/// Lists the elements of a layout, with those of each part inside its `draw`.
struct Tree<'a> {
    analysis: &'a Analysis,
    kind: &'a Kind,
    drawn: FxHashMap<Option<Place>, Vec<&'a DrawnElement>>,
    /// The blocks that are being listed, outermost first.
    around: Vec<Place>,
    /// How many more elements may be listed.
    room: usize,
}

impl Tree<'_> {
    fn inside(&mut self, parent: &Place) -> Vec<Element> {
        if self.around.contains(parent) || self.around.len() > limits::NESTING {
            return Vec::new();
        }
        self.around.push(parent.clone());
        let blocks = self.analysis.block(parent).into_iter();
        let blocks = blocks.flat_map(Block::blocks).enumerate();
        let elements = blocks.filter_map(|(index, block)| self.element(parent.child(index), block));
        let elements = elements.collect();
        self.around.pop();
        elements
    }

    fn element(&mut self, place: Place, block: &Block) -> Option<Element> {
        let schema = LAYOUT.block(block)?;
        self.room = self.room.checked_sub(1)?;
        let part = self.analysis.part_of(block);
        let children = self.inside(part.as_ref().unwrap_or(&place));
        let drawn = self.drawn.get(&Some(place.clone()));
        let drawn = drawn.map_or(&[][..], Vec::as_slice);
        Some(Element {
            id: place.id(),
            r#type: block.keyword().to_owned(),
            label: label(schema.label, block),
            frames: drawn.iter().map(|it| geometry::frame(block, it)).collect(),
            rotation: drawn.first().map_or(0.0, |it| it.rotation),
            free: self.analysis.freedom(&place, block),
            container: part.is_some() || !schema.blocks.is_empty(),
            form: self.analysis.element_form(&place, block, self.kind),
            children,
        })
    }
}

/// "Text: name", or "Box".
fn label(sort: &str, block: &Block) -> String {
    let field = ["value", "each", "times"].map(|key| block.field(key));
    let shows = match (block.keyword(), &block.name) {
        ("draw", Some(name)) => return capitalized(&shortened(&name.text)),
        ("path", _) => None,
        ("let", _) => block.fields().next().map(|it| it.key.text.clone()),
        (_, name) => (field.into_iter().flatten().next().map(|it| it.typed()))
            .or_else(|| Some(name.as_ref()?.text.clone())),
    };
    match shows {
        Some(shows) => format!("{sort}: {}", shortened(&form::one_line(&shows))),
        None => sort.to_owned(),
    }
}
