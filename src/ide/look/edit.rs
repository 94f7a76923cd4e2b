//! Adds, copies, reorders and removes the elements of a layout.

use super::form::{decimal, printable};
use crate::game::Kind;
use crate::game::schema::{ELEMENTS, LAYOUT};
use crate::ide::edit::Created;
use crate::ide::model::{Choice, Edit};
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::syntax::is_word;

/// What can be added: its word, its width and height in millimetres, and the keys that make it seen.
#[rustfmt::skip]
const NEW: [(&str, f32, f32, &str); 9] = [
    ("text", 36.0, 9.0, "align: center  bold: yes  font-size: 12pt"),
    ("rect", 24.0, 14.0, "fill: #ffd964  radius: 2mm"),
    ("ellipse", 14.0, 14.0, "fill: #ffd964"),
    ("line", 36.0, 2.0, "stroke: black  stroke-width: 0.5mm"),
    ("image", 30.0, 24.0, "value: art"),
    ("icon", 10.0, 10.0, "value: \"star\""),
    ("group", 36.0, 24.0, ""),
    ("row", 36.0, 12.0, "gap: 1mm"),
    ("column", 36.0, 24.0, "gap: 1mm"),
];

/// Each sort of element, then a text for each field, such as `text:cost`.
pub(super) fn addable(kind: &Kind) -> Vec<Choice> {
    let is_new = |word: &str| NEW.iter().any(|(new, ..)| *new == word);
    let sorts = ELEMENTS.iter().filter(|it| is_new(it.words));
    let sorts = sorts.map(|it| Choice::new(it.words, it.label));
    let text = |it: Choice| {
        Choice::new(
            &format!("text:{}", it.value),
            &format!("Text: {}", it.label),
        )
    };
    sorts
        .chain(printable(&[kind], false).into_iter().map(text))
        .collect()
}

impl Workspace {
    pub(in crate::ide) fn edit_look(&mut self, edit: Edit) -> Created {
        let analysis = self.analysis();
        let Some(target) = edit.target() else {
            self.copy_look(&analysis, analysis.layouts_in_use())?;
            return Ok(None);
        };
        let place = Place::parse(target).ok_or_else(Refusal::gone)?;
        let block = analysis.block(&place).ok_or_else(Refusal::gone)?;
        let place = match edit {
            Edit::AddElement { .. } => analysis.part_of(block).unwrap_or(place),
            _ if place.path.len() < 2 => return Err(Refusal::unsuitable()),
            _ => place,
        };
        if analysis.is_builtin(&place) {
            return Err(Refusal::new(
                "Take a copy of the look first. Then you can change it.",
            ));
        }
        let (parent, index) = place.parent().ok_or_else(Refusal::gone)?;
        let Place { file, path } = &place;
        match edit {
            Edit::Set {
                key, value, code, ..
            } => {
                self.set_in_element(&analysis, &place, &key, &value.unwrap_or_default(), code)?;
                Ok(None)
            }
            Edit::Place { from, to, .. } => self
                .place_element(&analysis, &place, from, to)
                .map(|()| None),
            Edit::AddElement { element, .. } => self.add_element(&analysis, &place, &element),
            Edit::Duplicate { .. } => {
                let document = self.document(file)?;
                let text = document.block_text(path).ok_or_else(Refusal::gone)?;
                Ok(Some(self.insert(&parent, index + 1, text)?.id()))
            }
            // Later elements may read what a `let` names.
            Edit::Remove { .. } => self.without_new_mistakes(|this, _| {
                this.rewrite(file, |it| it.remove_block(path))
                    .map(|()| None)
            }),
            Edit::Move { by, .. } => self.without_new_mistakes(|this, _| {
                let last = analysis
                    .block(&parent)
                    .map_or(0, |it| it.blocks().count() - 1);
                let to = index.saturating_add_signed(by as isize).min(last);
                this.rewrite(file, |it| it.move_block(path, to))?;
                Ok(Some(parent.child(to).id()))
            }),
            _ => Err(Refusal::unsuitable()),
        }
    }

    /// In a layout it goes in the middle of the card, and elsewhere in the corner or in the flow.
    fn add_element(&mut self, analysis: &Analysis, parent: &Place, element: &str) -> Created {
        let holder = analysis.block(parent).ok_or_else(Refusal::gone)?;
        let holds =
            parent.path.len() == 1 || LAYOUT.block(holder).is_some_and(|it| !it.blocks.is_empty());
        let (word, value) = match element.split_once(':') {
            Some(("text", field)) if is_word(field) => ("text", format!("value: {field}")),
            _ if element == "text" => (element, "value: \"Your words\"".to_owned()),
            _ => (element, String::new()),
        };
        let new = NEW.iter().find(|(new, ..)| *new == word && holds);
        let &(_, width, height, keys) = new.ok_or_else(Refusal::unsuitable)?;
        let layout = analysis
            .layouts_in_use()
            .into_iter()
            .find(|it| *it == parent.item());
        let card = layout.and_then(|it| analysis.layout_size(&it));
        let card = card.unwrap_or(analysis.game().size);
        // On a token, it starts smaller.
        let shrink = (card.short() * 0.6 / width).min(1.0);
        let shrunk = |length: f32| (length * shrink).round().max(length.min(1.0));
        let (width, height) = (shrunk(width), shrunk(height));
        let pair = |x: f32, y: f32| format!("{}mm, {}mm", decimal(x.into()), decimal(y.into()));
        let middle = |side: f32, length: f32| ((side - length) / 2.0).round();
        let size = format!("size: {}", pair(width, height));
        let frame = match (holder.keyword(), word) {
            ("layout", _) => {
                let at = pair(middle(card.width, width), middle(card.height, height));
                format!("at: {at}  {size}")
            }
            ("row" | "column", "text") => String::new(),
            _ => size,
        };
        let parts = [frame.as_str(), &value, keys].into_iter();
        let keys = Vec::from_iter(parts.filter(|it| !it.is_empty())).join("  ");
        let place = self.insert(parent, usize::MAX, &format!("{word} {{ {keys} }}"))?;
        Ok(Some(place.id()))
    }
}
