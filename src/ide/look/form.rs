//! An element's keys as a form. A value that is not a plain one is shown as its expression.

use super::paint::plain_paint;
use crate::diagnostic::Code;
use crate::expr::Color;
use crate::game::schema::{CLIP_SHAPES, Key, KeyType, LAYOUT, Named, WEIGHTS};
use crate::game::{FieldType, Kind, Role, Value};
use crate::ide::model::{Choice, Control, Field, Form};
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::image::svg;
use crate::layout::{Templates, weight_of};
use crate::scene::geometry::POINT;
use crate::syntax::{self, Block, Formula, FormulaKind, Piece, Unit, ValueKind};
use crate::syntax::{canonical, literal, quote};

/// The keys that a drag sets. The form shows one only if it is an expression.
const DRAGGED: [&str; 4] = ["at", "size", "width", "height"];
/// The keys that do not stand under "More".
#[rustfmt::skip]
const USUAL: &[&str] = &[
    "value", "font", "font-size", "bold", "italic", "color", "align", "valign", "fill", "stroke",
    "stroke-width", "radius", "gap", "padding", "times", "each", "weight", "angle", "clip",
    "outline", "shadow",
];

impl Analysis {
    pub(super) fn element_form(&self, place: &Place, block: &Block, kind: &Kind) -> Form {
        let mut form = Form {
            id: place.id(),
            fields: Vec::new(),
            values: Default::default(),
            formulas: Vec::new(),
        };
        for field in self.element_fields(block, &[kind]) {
            let given = block.field(&key_in(block, &field.key));
            let plain = given.and_then(|given| plain_value(&field, given, block));
            let is_dragged = DRAGGED.contains(&field.key.as_str());
            if is_dragged
                && given.is_none_or(|it| it.values.iter().all(|it| it.quantity().is_some()))
            {
                continue;
            }
            if given.is_none() && !self.is_offered(&field.key, block) {
                continue;
            }
            if given.is_some() && (plain.is_none() || is_dragged) {
                form.formulas.push(field.key.clone());
            }
            // `text "Hello" { }` has its value in its head.
            let name = block
                .name
                .as_ref()
                .filter(|_| field.key == "value" && block.keyword() != "draw");
            let value = plain
                .or(given.map(as_typed))
                .or(name.map(|it| it.text.clone()));
            form.values.extend(value.map(|it| (field.key.clone(), it)));
            form.fields.push(field);
        }
        form
    }

    /// Whether a key would have an effect, with the other keys that the element has.
    fn is_offered(&self, key: &str, block: &Block) -> bool {
        let turns = |paint: &syntax::Field| {
            let is_linear = |value| plain_paint(value).is_none_or(|it| it.starts_with("gradient"));
            paint.values.iter().any(is_linear)
        };
        let Some((schema, key)) = LAYOUT.block(block).and_then(|it| Some((it, it.key(key)?)))
        else {
            return true;
        };
        let is_paint = |it: &&syntax::Field| {
            schema
                .key(&it.key.text)
                .is_some_and(|it| it.of == KeyType::Paint)
        };
        let word = |key: &str| {
            let value = block.field(key).and_then(|field| field.values.first());
            value.map(syntax::Value::words).unwrap_or_default()
        };
        match key.name {
            _ if self
                .parameters(block)
                .is_some_and(|it| it.field(key.name).is_some()) =>
            {
                true
            }
            "radius" if CLIP_SHAPES.contains(&&*word("clip")) => false,
            "color" if schema.words == "icon" => {
                let icon = self.templates().and_then(|it| it.icon(&word("value")));
                icon.is_none_or(|icon| svg::takes_tint(&icon.items))
            }
            "weight" => !self.weights(block).is_empty(),
            "angle" => block.fields().filter(is_paint).any(turns),
            _ => schema.lacking(block, key).is_empty(),
        }
    }

    /// The `let` that a block is, or with which its part starts.
    fn parameters<'a>(&'a self, block: &'a Block) -> Option<&'a Block> {
        let part = self.part_of(block).and_then(|part| self.block(&part));
        let names = part.map_or(Some(block), |part| part.blocks().next());
        names.filter(|it| it.keyword() == "let")
    }

    /// The values that it names or passes to its part, then the keys of its sort.
    fn element_fields(&self, block: &Block, kinds: &[&Kind]) -> Vec<Field> {
        let part = self.part_of(block).and_then(|part| self.block(&part));
        let names = self.parameters(block).into_iter();
        let mut fields = Vec::from_iter(names.flat_map(Block::fields).map(|named| {
            let field = Field::new(&named.key.text, control_for(named));
            Field {
                optional: part.is_some(),
                default: part.and_then(|_| plain_value(&field, named, block)),
                ..field
            }
        }));
        let keys = LAYOUT.block(block).into_iter().flat_map(|it| it.keys());
        for key in keys.filter(|key| !key.alias) {
            if fields.iter().all(|field| field.key != key.name) {
                fields.push(self.element_field(key, block, kinds));
            }
        }
        fields
    }

    fn element_field(&self, key: &Key, block: &Block, kinds: &[&Kind]) -> Field {
        let field = self.key_field(key);
        let open = |choices: Vec<Choice>| Control::Choice {
            choices,
            open: true,
        };
        let control = match (key.name, key.of) {
            ("wrap-below", _) => Control::number(0.5, "pt"),
            ("stroke-width" | "outline-width" | "shadow-offset", _) => Control::number(0.1, "mm"),
            ("line-height" | "letter-spacing", _) => Control::number(0.05, ""),
            ("rotate" | "angle", _) => Control::number(5.0, ""),
            (_, KeyType::Padding) => Control::number(0.5, "mm"),
            (_, KeyType::Outline) => Control::Text { long: true },
            (_, KeyType::Clip) => open(clips()),
            (_, KeyType::Expression) => open(printable(kinds, false)),
            (_, KeyType::Picture) => open(printable(kinds, true)),
            (_, KeyType::Name(Named::Font)) => open(self.fonts()),
            (_, KeyType::Name(Named::Icon)) => Control::Icon,
            (_, KeyType::Weight) => Control::Choice {
                choices: self.weights(block),
                open: false,
            },
            (_, KeyType::Name(_) | KeyType::Names(_)) => Control::Code,
            _ => field.control.clone(),
        };
        let default = field.default.as_deref();
        Field {
            control,
            default: default.map(|it| it.trim_end_matches("pt").trim_end_matches("mm").to_owned()),
            advanced: block.keyword() == "draw" || !USUAL.contains(&key.name),
            ..field
        }
    }

    pub(super) fn fonts(&self) -> Vec<Choice> {
        let names = self.templates().map(|it| it.fonts.names());
        names.into_iter().flatten().map(Choice::word).collect()
    }

    /// The weights that a text's font has, if it has more than regular and bold.
    fn weights(&self, block: &Block) -> Vec<Choice> {
        let font = block.field("font").and_then(|it| it.values.first());
        let range = self.templates().and_then(|Templates { fonts, .. }| {
            fonts.weights(fonts.family(font.map_or("sans", |it| &it.text))?)
        });
        let has = |(_, weight): &&(&str, u16)| range.as_ref().is_some_and(|it| it.contains(weight));
        Vec::from_iter(
            WEIGHTS
                .iter()
                .filter(has)
                .map(|(name, _)| Choice::word(name)),
        )
    }

    /// The keys of an element that are reported to have no effect.
    fn idle_keys(&self, place: &Place) -> Vec<String> {
        let fields = self.block(place).into_iter().flat_map(Block::fields);
        let is_idle = |field: &&syntax::Field| {
            let mut diagnostics = self.compiled.diagnostics.iter();
            diagnostics.any(|it| it.code == Code::NoEffect && it.span == Some(field.key.span))
        };
        fields
            .filter(is_idle)
            .map(|it| it.key.text.clone())
            .collect()
    }
}

impl Workspace {
    pub(super) fn set_in_element(
        &mut self,
        analysis: &Analysis,
        place: &Place,
        key: &str,
        value: &str,
        code: bool,
    ) -> Result<(), Refusal> {
        let block = analysis.block(place).ok_or_else(Refusal::gone)?;
        let kinds = Vec::from_iter(analysis.game().kinds_of(Role::Card));
        let mut fields = analysis.element_fields(block, &kinds).into_iter();
        let field = fields.find(|it| it.key == key);
        let field = field.ok_or_else(Refusal::unsuitable)?;
        let is_empty = value.trim().is_empty();
        let typed = match &field.control {
            _ if is_empty && field.optional => None,
            Control::Text { .. } | Control::Choice { open: true, .. } if is_empty => {
                Some(quote(""))
            }
            _ if is_empty => return Err(Refusal::new(format!("{} needs a value.", field.label))),
            _ if code => Some(literal(&one_line(value))),
            _ if names_a_field(&field, value, block) => Some(value.to_owned()),
            _ if key == "clip" && matches!(value, "yes" | "no") => Some(value.to_owned()),
            // A brace would start an expression.
            Control::Text { .. } | Control::Icon | Control::Choice { open: true, .. } => {
                Some(quote(&value.replace('{', "{{").replace('}', "}}")))
            }
            control => control.typed(&one_line(value)).pop(),
        };
        let (key, Place { file, path }) = (key_in(block, key), place);
        self.rewrite(file, |document| match typed {
            Some(typed) => document.set_field(path, &key, &typed),
            None => document.remove_field(path, &key),
        })?;
        // Keys that this has left with no effect go, such as the width of a line that has gone.
        let (before, mut idle) = (analysis.idle_keys(place), self.analysis().idle_keys(place));
        idle.retain(|it| *it != key && !before.contains(it));
        self.rewrite(file, |document| {
            idle.iter()
                .try_for_each(|it| document.remove_field(path, it))
        })
    }
}

fn clips() -> Vec<Choice> {
    let plain = [Choice::new("no", "Nothing"), Choice::new("yes", "Its box")];
    plain
        .into_iter()
        .chain(CLIP_SHAPES.map(Choice::word))
        .collect()
}

/// The fields that a text can print, or that an image can show.
pub(super) fn printable(kinds: &[&Kind], pictures: bool) -> Vec<Choice> {
    let fields = kinds.iter().flat_map(|kind| kind.typed_fields());
    let fields = fields.filter(|def| match def.of {
        _ if def.id.is_art_setting() => false,
        FieldType::Picture => pictures,
        FieldType::Color | FieldType::Flag => false,
        _ => !pictures && !matches!(def.name.as_str(), "art-fit" | "copies"),
    });
    let words = |all: &'static [&'static str]| all.iter().copied().filter(|_| !pictures);
    let names = words(&["name"]).chain(fields.map(|def| def.name.as_str()));
    let names = names.chain(words(&["kind", "card-number", "game-title"]));
    names.map(Choice::word).collect()
}

/// Whether this value of a text or an image is one of the card's fields, not the user's own words.
fn names_a_field(field: &Field, value: &str, block: &Block) -> bool {
    let Control::Choice { choices, .. } = &field.control else {
        return false;
    };
    field.key == "value" && block.keyword() != "icon" && choices.iter().any(|it| it.value == value)
}

/// The key under which a block gives this one: a line's `stroke` may be written `color`.
fn key_in(block: &Block, key: &str) -> String {
    let keys = LAYOUT.block(block).into_iter().flat_map(|it| it.keys());
    let sets = keys.clone().find(|it| it.name == key).map(|it| it.sets);
    let mut aliases = keys.filter(|it| it.alias && Some(it.sets) == sets);
    let given = aliases.find(|it| block.field(it.name).is_some());
    given.map_or(key, |it| it.name).to_owned()
}

/// The control that suits a value in a `let`.
fn control_for(named: &syntax::Field) -> Control {
    let [value] = &named.values[..] else {
        return Control::Code;
    };
    match value.quantity().map(|it| it.unit) {
        Some(Unit::Length) => Control::number(0.5, "mm"),
        Some(Unit::Percent) => Control::number(1.0, "%"),
        Some(Unit::None) => Control::number(1.0, ""),
        None if value.kind == ValueKind::Text => Control::Text { long: false },
        None if value.flag().is_some() => Control::Flag,
        None if value.text.contains('#') || Color::parse(&value.text).is_some() => Control::Color,
        None => Control::Code,
    }
}

/// What a control shows for a value, unless that is an expression.
fn plain_value(field: &Field, given: &syntax::Field, block: &Block) -> Option<String> {
    let value = match (&field.control, &given.values[..]) {
        (Control::Code, _) => return Some(as_typed(given)),
        (_, [value]) => value,
        _ => return None,
    };
    let is_text = value.kind == ValueKind::Text;
    match &field.control {
        Control::Number { unit, .. } => {
            let quantity = value.quantity()?;
            let amount = match (unit.as_str(), quantity.unit) {
                ("mm", _) => quantity.length()?,
                ("pt", _) => quantity.length()? / f64::from(POINT),
                ("%", Unit::Percent) | ("", Unit::None) => quantity.amount,
                _ => return None,
            };
            Some(decimal(amount))
        }
        Control::Flag => value.flag().map(|_| field.control.shown(given)),
        Control::Color => Color::parse(value.text.trim()).map(|it| it.to_string()),
        Control::Paint => plain_paint(value),
        Control::Choice { .. } if field.key == "weight" => {
            let weight = weight_of(&Value::text(&value.text))?;
            let named = WEIGHTS.iter().find(|(_, known)| *known == weight);
            Some(named.map_or(weight.to_string(), |(name, _)| (*name).to_owned()))
        }
        Control::Choice { choices, open } => {
            let words = match value.words().as_str() {
                "center" | "centre" | "middle" if field.key == "align" => "center".to_owned(),
                "center" | "centre" if field.key == "valign" => "middle".to_owned(),
                words => words.to_owned(),
            };
            let choice = choices.iter().find(|it| canonical(&it.value) == words);
            match choice.map(|it| it.value.clone()) {
                Some(choice) if !is_text || !names_a_field(field, &choice, block) => Some(choice),
                _ => own_words(value).filter(|it| *open && !names_a_field(field, it, block)),
            }
        }
        _ => own_words(value),
    }
}

/// What a string says, if it holds no expression.
fn own_words(value: &syntax::Value) -> Option<String> {
    let FormulaKind::Text(pieces) = Formula::parse(value).ok()?.kind else {
        return None;
    };
    let words = pieces.into_iter().map(|piece| match piece {
        Piece::Text(text) => Some(text),
        Piece::Formula(_) => None,
    });
    words.collect()
}

fn as_typed(field: &syntax::Field) -> String {
    let values = Vec::from_iter(field.values.iter().map(typed_value));
    values.join(", ")
}

pub(super) fn typed_value(value: &syntax::Value) -> String {
    match value.kind {
        ValueKind::Text => quote(&value.text),
        _ => one_line(&value.text),
    }
}

pub(super) fn one_line(text: &str) -> String {
    Vec::from_iter(text.lines().map(str::trim)).join(" ")
}

/// A number with two decimals at most.
pub(super) fn decimal(number: f64) -> String {
    // Adding 0 turns -0 into 0.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}
