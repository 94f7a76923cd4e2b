//! Adds, changes and removes the fields of a kind, and keeps its cards in step.

use super::references::{Name, is_name};
use super::{TYPES, limits};
use crate::diagnostic::words::quoted;
use crate::game::schema::{FIELD_TYPES, POWER_KIND};
use crate::game::{FieldDef, FieldType, Kind, Role, Value};
use crate::ide::analysis::Node;
use crate::ide::edit::{Created, keys_for};
use crate::ide::form::label;
use crate::ide::model::{self, Control, FieldDefinition, Origin};
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::syntax::{Document, TextEdit, canonical, is_word, quote};

/// Names that rules and layouts read, and that a field would hide.
#[rustfmt::skip]
const RESERVED: [&str; 15] = [
    "name", "kind", "cards", "powers", "decks", "yes", "no", "true", "false", "blank", "low-ink",
    "card-number", "card-total", "box-width", "box-height",
];

/// "Hit points!" as `hit-points`.
pub(super) fn key_for(name: &str) -> String {
    let words = canonical(name).replace(['\'', '’'], "");
    let words =
        words.split(|it: char| it.is_whitespace() || it != '_' && it.is_ascii_punctuation());
    Vec::from_iter(words.filter(|it| !it.is_empty())).join("-")
}

/// The type `one of a, b`.
pub(super) fn one_of(choices: &[String]) -> Result<String, Refusal> {
    let mut typed: Vec<String> = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    for choice in choices {
        let choice = Vec::from_iter(choice.split_whitespace()).join(" ");
        if choice.contains(['"', '“', '”', '\\']) {
            return Err(Refusal::new(
                "A choice cannot have quotation marks or backslashes in it.",
            ));
        }
        if !choice.is_empty() && seen.insert(canonical(&choice)) {
            typed.push(if is_word(&choice) {
                choice
            } else {
                quote(&choice)
            });
        }
    }
    match typed.is_empty() {
        true => Err(Refusal::new("Give at least one choice.")),
        false => Ok(format!("one of {}", typed.join(", "))),
    }
}

/// A field's type as it is declared.
fn declaration(field: &FieldDefinition, old: Option<&FieldDef>) -> Result<String, Refusal> {
    let of = TYPES.iter().find(|(it, _)| *it == field.r#type);
    let of = of.map(|(_, of)| of).or(old.map(|old| &old.of));
    let typed = match (field.r#type, of) {
        (model::FieldType::Choice, _) => one_of(&field.choices)?,
        (_, Some(FieldType::Cost(things))) => format!("cost of {}", things.join(", ")),
        _ => {
            let known = FIELD_TYPES.iter().find(|(_, it, _)| Some(it) == of);
            known.ok_or_else(Refusal::unsuitable)?.0.to_owned()
        }
    };
    // No picture can be made up for the cards that are already there.
    let optional = field.optional || field.r#type == model::FieldType::Picture;
    Ok(if optional {
        format!("optional {typed}")
    } else {
        typed
    })
}

/// The value that a card gets for a new field, as a form shows it.
fn first_value(of: &FieldType) -> String {
    match of {
        FieldType::WholeNumber | FieldType::Number | FieldType::Percent => "0".to_owned(),
        FieldType::Text | FieldType::Picture | FieldType::Flag | FieldType::Cost(_) => {
            String::new()
        }
        _ => of.example(),
    }
}

impl Analysis {
    /// The key for a field's new name, if the game can take it.
    pub(super) fn free_key(&self, kind: &Kind, name: &str) -> Result<String, Refusal> {
        let (key, game) = (key_for(name), self.game());
        let is_taken = RESERVED.contains(&key.as_str())
            || POWER_KIND.key(&key).is_some()
            || self
                .declarations(kind)
                .iter()
                .flatten()
                .any(|(_, it)| it.field(&key).is_some())
            || game.setting(&key).is_some();
        let problem = match kind.fields.iter().find(|it| it.name == key) {
            Some(def) if def.id.is_common() => {
                format!("Every card has {} already.", quoted(name.trim()))
            }
            Some(_) => format!("This kind has {} already.", quoted(name.trim())),
            None if !is_word(&key) => {
                "A field's name starts with a letter, and has only letters, digits and spaces."
                    .to_owned()
            }
            None if is_taken || !is_name(&key) => {
                format!(
                    "{} means something else in this game. Choose another name.",
                    quoted(name.trim())
                )
            }
            None => return Ok(key),
        };
        Err(Refusal::new(problem))
    }

    /// The user's own block for this kind, if the field is declared there and nowhere else.
    fn own_field(&self, kind: &Kind, key: &str) -> Result<Place, Refusal> {
        let declares = self
            .declarations(kind)
            .map(|it| it.filter(|(_, it)| it.field(key).is_some()));
        match declares {
            [Some((place, _)), None] => Ok(place),
            _ => Err(Refusal::new(
                "This field comes from another kind or game, so it cannot be changed here.",
            )),
        }
    }

    /// A card's place, its kind, and the key under which it gives this field.
    fn field_on(
        &self,
        card: Node,
        key: &str,
    ) -> Option<(Place, &Kind, Option<&crate::syntax::Field>)> {
        let (kind, block) = (self.kind(card)?, self.block_of(card)?);
        let given = block
            .fields()
            .find(|it| self.key_of(kind, &it.key.text) == key);
        let place = self
            .place(card)
            .filter(|_| self.origin(card) == Origin::CardFile)?;
        Some((place, kind, given))
    }
}

impl Workspace {
    pub(super) fn define_field(
        &mut self,
        analysis: &Analysis,
        id: &str,
        key: Option<&str>,
        field: &FieldDefinition,
    ) -> Created {
        analysis.require_own()?;
        let kind = analysis.declared_kind(id)?;
        let old = key
            .map(|key| kind.field(key).ok_or_else(Refusal::gone))
            .transpose()?;
        let new = match key {
            Some(key) if key_for(key) == key_for(&field.name) => key.to_owned(),
            _ => analysis.free_key(kind, &field.name)?,
        };
        let place = match (key, analysis.declarations(kind)) {
            (Some(key), _) => analysis.own_field(kind, key)?,
            (None, [Some((place, _)), _]) => place,
            (None, _) => self.insert_kind(analysis, &format!("kind {} {{\n}}", kind.label))?,
        };
        if let Some(key) = key.filter(|key| *key != new) {
            self.rename_field(analysis, key, &new)?;
        }
        let typed = declaration(field, old)?;
        self.rewrite(&place.file, |it| it.set_field(&place.path, &new, &typed))?;
        let is_number = matches!(
            field.r#type,
            model::FieldType::WholeNumber | model::FieldType::Number | model::FieldType::Percent
        );
        let rules = analysis.game().rules.iter().rev().filter(|_| !is_number);
        for rule in rules {
            let limit = limits::read(rule, analysis.game());
            if limit.is_some_and(|it| {
                it.kind.as_ref() == Some(&kind.name) && it.field.as_deref() == key && key.is_some()
            }) {
                self.remove_rule(&analysis.place_at(rule.span).ok_or_else(Refusal::gone)?)?;
            }
        }
        self.fill_cards(analysis, key.unwrap_or(&new), &new)?;
        self.reword_limits(analysis)
    }

    /// Fields of one name are one field to rules and layouts, so every kind's is renamed.
    pub(super) fn rename_field(
        &mut self,
        analysis: &Analysis,
        old: &str,
        new: &str,
    ) -> Result<(), Refusal> {
        for kind in analysis
            .game()
            .kinds
            .iter()
            .filter(|it| it.field(old).is_some())
        {
            analysis.free_key(kind, new)?;
            if kind.role != Role::Card
                || analysis.declarations(kind)[1]
                    .as_ref()
                    .is_some_and(|(_, it)| it.field(old).is_some())
            {
                let (old, kind) = (quoted(&label(old)), quoted(&kind.label));
                return Err(Refusal::new(format!(
                    "{old} must keep its name, because {kind} has it too."
                )));
            }
        }
        let mut edits = analysis.renamed(Name::Field, old, new)?;
        let cards = analysis.cards_of(|kind| kind.field(old).is_some());
        for &card in &cards {
            let Some(((place, kind, given), block)) =
                analysis.field_on(card, old).zip(analysis.block_of(card))
            else {
                continue;
            };
            let words = analysis
                .flags(kind, block)
                .iter()
                .chain(given.map(|it| &it.key));
            let words = words.filter(|it| it.text == old);
            edits.extend(words.map(|it| (place.file.clone(), TextEdit::new(it.span.range(), new))));
            for field in block.fields() {
                if let Some((_, language)) = field.twin().filter(|(key, _)| *key == old) {
                    let edit = TextEdit::new(field.key.span.range(), format!("{new} ({language})"));
                    edits.push((place.file.clone(), edit));
                }
            }
        }
        self.replace_all(edits)?;
        self.keep_spelling(analysis, &cards, old, new)
    }

    /// Gives a value to each card that now needs one, and converts those of another type.
    fn fill_cards(&mut self, before: &Analysis, old: &str, new: &str) -> Result<(), Refusal> {
        let (after, mut changes) = (self.outline(), Vec::new());
        for card in after.cards_of(|kind| kind.field(new).is_some()) {
            let Some(def) = after.kind(card).and_then(|kind| kind.field(new)) else {
                continue;
            };
            let was = before.kind(card).and_then(|kind| kind.field(old));
            let (name, value) = (&after.record(card).name, after.record(card).get(def.id));
            let is_same = was.is_some_and(|it| (&it.of, it.optional) == (&def.of, def.optional));
            let given = after.field_on(card, new);
            let is_lacking = !def.optional
                && def.of != FieldType::Flag
                && !value.holds()
                && value.number().is_none();
            if is_same || !(is_lacking || *value == Value::Broken) {
                continue;
            }
            let Some((place, _, given)) = given else {
                return Err(Refusal::new(format!(
                    "{} has no such value, and it is in a spreadsheet or a built-in set. Let cards leave this field out.",
                    quoted(name)
                )));
            };
            let typed = match was.zip(given) {
                Some((was, given)) => {
                    let shown = Control::of(&was.of).shown(given);
                    converted(&shown, &was.of, def).ok_or_else(|| {
                        let (name, shown) = (quoted(name), quoted(&shown));
                        Refusal::new(format!(
                            "{name} has {shown} there, which would not fit. Change that card first."
                        ))
                    })?
                }
                None => first_value(&def.of),
            };
            let typed = Control::of(&def.of).typed(&typed).pop();
            let typed = typed.or((def.of == FieldType::Text && !def.optional).then(|| quote("")));
            changes.push((place, (given.map_or(new, |it| &it.key.text), typed)));
        }
        self.rewrite_items(changes, |card, (key, typed)| match typed {
            Some(typed) => Ok(card.set_field(&[0], key, &typed)?),
            None => Ok(card.remove_field(&[0], key)?),
        })
    }

    pub(super) fn remove_field(&mut self, analysis: &Analysis, id: &str, key: &str) -> Created {
        let kind = analysis.declared_kind(id)?;
        let place = analysis.own_field(kind, key)?;
        self.rewrite(&place.file, |it| it.remove_field(&place.path, key))?;
        let after = self.outline();
        // What still reads it would read the colour of that name, and so would not be found.
        if analysis.is_also_color(key) && after.game().field_id(key).is_none() {
            self.replace_all(after.renamed(Name::Field, key, "removed-field")?)?;
        }
        let has_lost = |kind: &Kind| {
            let now = after.game().kind_named(&kind.name, Role::Card);
            kind.field(key).is_some() && now.is_some_and(|it| it.field(key).is_none())
        };
        let cards = analysis.cards_of(has_lost).into_iter().filter_map(|card| {
            let (place, kind, _) = analysis.field_on(card, key)?;
            let block = analysis.block_of(card)?;
            let flag = analysis
                .flags(kind, block)
                .iter()
                .position(|it| it.text == key);
            let keys = keys_for(block, |it| analysis.key_of(kind, it) == key);
            Some((place, (keys, flag)))
        });
        self.rewrite_items(cards.collect(), |card, (keys, flag)| {
            for key in keys {
                card.remove_field(&[0], key)?;
            }
            flag.map_or(Ok(()), |flag| remove_word(card, flag))
        })?;
        self.repair(analysis)
    }
}

/// Takes one of the words before its kind from a card's head.
fn remove_word(card: &mut Document, index: usize) -> Result<(), Refusal> {
    let start = |index: usize| Some(card.block(&[0])?.words.get(index)?.span.range().start);
    let (from, to) = start(index)
        .zip(start(index + 1))
        .ok_or_else(Refusal::gone)?;
    Ok(card.replace(&[TextEdit::new(from..to, "")])?)
}

/// A value for a field whose type has changed, unless something that the user gave would be lost.
fn converted(shown: &str, was: &FieldType, def: &FieldDef) -> Option<String> {
    let number = shown.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let kept = match (was, &def.of) {
        (_, FieldType::Text) => Some(shown.to_owned()),
        (_, FieldType::WholeNumber) => number.map(|it| it.round().to_string()),
        (_, FieldType::Number | FieldType::Percent) => number.map(|it| it.to_string()),
        // A choice that has another in its very place has been renamed.
        (FieldType::OneOf(old), FieldType::OneOf(new)) if old.len() == new.len() => {
            let index = old.iter().position(|it| it == shown);
            index
                .and_then(|it| new.get(it))
                .filter(|it| !old.contains(it))
                .cloned()
        }
        _ => None,
    };
    let is_untouched = shown == first_value(was);
    kept.or_else(|| is_untouched.then(|| first_value(&def.of)))
}
