//! Moves and resizes an element by changing its `at`, `size`, `width` and `height`.

use super::form::{decimal, typed_value};
use crate::ide::model::{Frame, Freedom};
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::layout::{DrawnElement, Side};
use crate::scene::geometry::{Size, sin_cos};
use crate::syntax::{Block, Unit, Value};

/// A change of fewer millimetres than this is none.
const STILL: f32 = 0.005;
/// The cards that are drawn, at most, in looking for one that shows an element.
const CARDS_TRIED: usize = 200;

/// The values that give an element's x, y, width and height.
fn values(block: &Block) -> [Option<&Value>; 4] {
    let nth = |key: &str, index: usize| block.field(key)?.values.get(index);
    [
        nth("at", 0),
        nth("at", 1),
        nth("size", 0).or(nth("width", 0)),
        nth("size", 1).or(nth("height", 0)),
    ]
}

/// Whether its own points give it its size, not its box.
fn has_points(block: &Block) -> bool {
    block.keyword() == "path" || block.field("from").is_some()
}

pub(super) fn frame(block: &Block, drawn: &DrawnElement) -> Frame {
    let rect = drawn
        .ink
        .filter(|_| has_points(block))
        .unwrap_or(drawn.rect);
    Frame {
        x: rect.x,
        y: rect.y,
        width: rect.width,
        height: rect.height,
    }
}

impl Analysis {
    pub(super) fn freedom(&self, place: &Place, block: &Block) -> Freedom {
        let draws = !matches!(block.keyword(), "let" | "repeat");
        let is_plain =
            |value: Option<&Value>| draws && value.is_none_or(|it| it.quantity().is_some());
        let [x, y, width, height] = values(block).map(is_plain);
        let parents = std::iter::successors(place.parent(), |(parent, _)| parent.parent());
        let mut holders = parents.filter_map(|(parent, _)| Some(self.block(&parent)?.keyword()));
        let holder = holders.find(|keyword| *keyword != "repeat");
        let grow = block.field("grow").and_then(|it| it.values.first());
        let grows_in = holder.filter(|_| grow.is_some_and(|it| it.flag() != Some(false)));
        Freedom {
            x,
            y,
            width: width && !has_points(block) && grows_in != Some("row"),
            height: height && !has_points(block) && grows_in != Some("column"),
        }
    }
}

impl Workspace {
    pub(super) fn place_element(
        &mut self,
        analysis: &Analysis,
        place: &Place,
        from: Frame,
        to: Frame,
    ) -> Result<(), Refusal> {
        let block = analysis.block(place).ok_or_else(Refusal::gone)?;
        let found = self.find_drawn(analysis, place, block, from);
        let (drawn, scale, card) = found.ok_or_else(Refusal::unsuitable)?;
        let free = analysis.freedom(place, block);
        let growth =
            |is_free: bool, from: f32, to: f32| if is_free { to.max(0.0) - from } else { 0.0 };
        let wider = growth(free.width, from.width, to.width);
        let taller = growth(free.height, from.height, to.height);
        // The way that its middle goes, as the element around it measures.
        let (right, down) = (to.x - from.x + wider / 2.0, to.y - from.y + taller / 2.0);
        let (sin, cos) = sin_cos(drawn.frame_rotation);
        let right_and_down = [
            (free.x, right * cos + down * sin - wider / 2.0),
            (free.y, down * cos - right * sin - taller / 2.0),
        ];
        let [right, down] = right_and_down.map(|(is_free, way)| if is_free { way } else { 0.0 });
        if !(right + down + wider + taller).is_finite() {
            return Err(Refusal::unsuitable());
        }

        let old = values(block);
        // With no size it reaches to the far corner, so moving it would stretch it.
        let stretches = |way: f32| way.abs() > STILL && !drawn.in_flow && !has_points(block);
        let change = |index: usize, usual: f32, by: f32, side: f32, is_needed: bool| {
            let is_changed = by.abs() > STILL || is_needed && old[index].is_none();
            is_changed.then(|| moved(old[index], usual / scale, by / scale, side))
        };
        let new = [
            change(0, 0.0, right, card.width, false),
            change(1, 0.0, down, card.height, false),
            change(2, from.width, wider, card.width, stretches(right)),
            change(3, from.height, taller, card.height, stretches(down)),
        ];
        let typed = |index: usize| new[index].clone().or(old[index].map(typed_value));
        let pair = |first: usize| {
            let both = [first, first + 1].map(|it| typed(it).unwrap_or_else(|| "0mm".to_owned()));
            (new[first].is_some() || new[first + 1].is_some()).then(|| both.join(", "))
        };
        let mut fields = vec![("at", pair(0))];
        let is_new_size = (2..4).all(|index| old[index].is_none() && new[index].is_some());
        match block.field("size").is_some() || is_new_size {
            true => fields.push(("size", pair(2))),
            false => fields.extend([("width", new[2].clone()), ("height", new[3].clone())]),
        }
        self.rewrite(&place.file, |document| {
            let mut fields = fields.into_iter().filter_map(|(key, it)| Some((key, it?)));
            fields.try_for_each(|(key, typed)| document.set_field(&place.path, key, &typed))
        })
    }

    /// The element as it is drawn nearest to `from` on the first card that shows it, and the
    /// scale and the size of that card's layout.
    fn find_drawn(
        &mut self,
        analysis: &Analysis,
        place: &Place,
        block: &Block,
        from: Frame,
    ) -> Option<(DrawnElement, f32, Size)> {
        let distance = |drawn: &DrawnElement| {
            let frame = frame(block, drawn);
            (frame.x - from.x).abs() + (frame.y - from.y).abs()
        };
        // The first card of each kind comes first, since most elements are on all of a kind.
        let cards = &analysis.collection().cards;
        let mut seen = rustc_hash::FxHashSet::default();
        let firsts = (0..cards.len()).filter(|&at| seen.insert(cards[at].record.kind));
        let tried = firsts.chain(0..cards.len().min(CARDS_TRIED));
        let mut sides = tried.flat_map(|card| [(card, Side::Front), (card, Side::Back)]);
        sides.find_map(|(card, side)| {
            let map = self.map(analysis, card, side)?;
            let all = map.elements.into_iter();
            let same = all.filter(|it| analysis.place_at(it.span).as_ref() == Some(place));
            let nearest = same.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            Some((nearest?, map.scale, map.layout))
        })
    }
}

/// A length that is `by` millimetres more. A percentage of the card's `side` stays a percentage.
fn moved(old: Option<&Value>, usual: f32, by: f32, side: f32) -> String {
    match old.and_then(Value::quantity) {
        Some(old) if old.unit == Unit::Percent => {
            decimal(old.amount + f64::from(by / side * 100.0)) + "%"
        }
        old => decimal(old.map_or(f64::from(usual), |it| it.amount) + f64::from(by)) + "mm",
    }
}
