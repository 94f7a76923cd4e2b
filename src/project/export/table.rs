//! The cards as a program for playing lays them on its table: a pile for each deck and size.

use rustc_hash::FxHashMap;

use super::{Target, Writer};
use crate::diagnostic::words::capitalized;
use crate::game::{CardShape, FieldDef, FieldType, Record, Value};
use crate::layout::Sides;
use crate::scene::Outline;
use crate::text::without_markup;

/// The designs that have one size and shape, and so can be shuffled together.
pub struct Stack {
    pub outline: Outline,
    pub designs: Vec<Design>,
}

pub struct Design {
    /// Into the collection's cards.
    pub index: usize,
    pub sides: Sides,
    /// It is a landscape card, and `sides` are turned upright.
    pub is_turned: bool,
}

pub struct TablePile {
    pub name: String,
    /// An index into the stacks.
    pub stack: usize,
    /// The design of each card.
    pub copies: Vec<usize>,
}

impl Writer<'_> {
    /// Landscape cards are turned, unless the program can show a deck in which all lie that way.
    pub(super) fn stacks(&self) -> Vec<Stack> {
        let designs = self.drawing.plan.designs().into_iter();
        let designs = Vec::from_iter(designs.filter_map(|it| Some((it, self.sides(it)?))));
        let mut sizes = Vec::new();
        for (_, sides) in &designs {
            if !sizes.contains(&sides.front.size) {
                sizes.push(sides.front.size);
            }
        }
        let mut stacks: Vec<Stack> = Vec::new();
        for (index, sides) in designs {
            let is_turned = sides.is_wide()
                && (self.export.target == Target::Tts
                    || sizes.contains(&sides.front.size.turned()));
            let sides = if is_turned { sides.turned() } else { sides };
            let outline = sides.front.outline();
            let design = Design {
                index,
                sides,
                is_turned,
            };
            match stacks
                .iter_mut()
                .find(|it| go_together(it.outline, outline))
            {
                Some(stack) => stack.designs.push(design),
                None => stacks.push(Stack {
                    outline,
                    designs: vec![design],
                }),
            }
        }
        stacks
    }

    /// Each pile of the plan, parted by stack. Each part but the first is named after its cards' kind.
    pub(super) fn table_piles(&self, stacks: &[Stack]) -> Vec<TablePile> {
        let collection = &self.run.collection;
        let members = stacks.iter().enumerate();
        let members =
            members.flat_map(|(at, stack)| stack.designs.iter().map(move |it| (it.index, at)));
        let stack_of = FxHashMap::from_iter(members);
        let mut piles = Vec::new();
        for pile in &self.drawing.plan.piles {
            let deck = pile.deck.and_then(|deck| collection.decks.get(deck));
            let usual = match self.export.target {
                // The game lists a saved object under the name of its file.
                Target::Tts => self.export.name.as_str(),
                _ => &collection.game.title,
            };
            let title = deck.map_or(usual, |deck| deck.record.printed_name());
            let mut parts = vec![Vec::new(); stacks.len()];
            for &(design, copies) in &pile.cards {
                if let Some(&stack) = stack_of.get(&design) {
                    parts[stack].extend(std::iter::repeat_n(design, copies as usize));
                }
            }
            let parts = parts.into_iter().enumerate().filter(|it| !it.1.is_empty());
            for (number, (stack, copies)) in parts.enumerate() {
                let card = collection.cards.get(copies[0]);
                let kind = card.and_then(|card| collection.game.kind(card.record.kind?));
                let name = match kind.filter(|_| number > 0) {
                    Some(kind) => format!("{title}: {}", kind.label),
                    None => title.to_owned(),
                };
                piles.push(TablePile {
                    name,
                    stack,
                    copies,
                });
            }
        }
        piles
    }

    /// A card's fields and powers as plain text, a line each.
    pub(super) fn description(&self, design: usize) -> String {
        let Some(card) = self.run.collection.cards.get(design) else {
            return String::new();
        };
        let mut lines = self.field_lines(&card.record);
        for power in card.powers.iter().map(|power| &power.record) {
            let fields = self.field_lines(power).join("; ");
            lines.push(format!("{}: {fields}", power.printed_name()));
        }
        lines.join("\n")
    }

    fn field_lines(&self, record: &Record) -> Vec<String> {
        let kind = record
            .kind
            .and_then(|kind| self.run.collection.game.kind(kind));
        let fields = kind.into_iter().flat_map(|kind| kind.typed_fields());
        let fields = fields.filter(|field| !field.id.is_common() || field.name == "flavor");
        // An effect is told by the text that is worded from it.
        let fields =
            fields.filter(|field| !matches!(field.of, FieldType::Effect | FieldType::Phrase));
        let line = |field: &FieldDef| {
            let label = capitalized(&field.name.replace('-', " "));
            match record.get(field.id) {
                Value::Flag(true) => Some(label),
                Value::Text(text) if ["text", "rules", "flavor"].contains(&&*field.name) => {
                    Some(without_markup(text))
                }
                Value::Text(text) => Some(format!("{label}: {}", without_markup(text))),
                value @ (Value::Number(_) | Value::Percent(_)) => Some(format!("{label}: {value}")),
                _ => None,
            }
        };
        fields
            .filter_map(line)
            .filter(|it| !it.is_empty())
            .collect()
    }
}

fn go_together(a: Outline, b: Outline) -> bool {
    let is_card = |it: Outline| matches!(it.shape, CardShape::Rectangle | CardShape::Rounded);
    a.size == b.size && (a.shape == b.shape || is_card(a) && is_card(b))
}
