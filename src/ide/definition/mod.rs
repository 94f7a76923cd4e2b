//! A game's definition as forms, and the edits of it.

mod edit;
mod fields;
mod format;
mod kinds;
mod limits;
mod references;
mod rename;
mod repair;

pub(super) use references::formulas;

use super::form::{self, label};
use super::model::{self, DefinedField, Definition, Field, FieldDefinition, Form};
use super::model::{KindDefinition, RuleDefinition, Section};
use super::place::Place;
use super::{Analysis, Workspace};
use crate::game::schema::{DEFINE_GAME, Key};
use crate::game::{FieldDef, FieldType, Kind, Role, Rule, name_of};
use crate::rules::{RuleBook, Topic, says};
use crate::syntax::Block;
use crate::text::without_markup;

/// The keys of `define game` that its form has.
const KEYS: [&str; 4] = ["title", "by", "size", "copies"];
/// Those that it folds away.
const ADVANCED_KEYS: [&str; 2] = ["min-font-size", "safe-margin"];

/// Each type that a menu offers, and what it is in the language.
const TYPES: [(model::FieldType, FieldType); 7] = [
    (model::FieldType::WholeNumber, FieldType::WholeNumber),
    (model::FieldType::Number, FieldType::Number),
    (model::FieldType::Percent, FieldType::Percent),
    (model::FieldType::Text, FieldType::Text),
    (model::FieldType::Flag, FieldType::Flag),
    (model::FieldType::Color, FieldType::Color),
    (model::FieldType::Picture, FieldType::Picture),
];

impl Workspace {
    pub fn definition(&mut self) -> Definition {
        let analysis = self.analysis();
        let (game, own) = (analysis.game(), analysis.own_definition());
        let book = RuleBook::new(analysis.collection());
        let rule = |rule: &Rule| {
            let place = analysis.place_at(rule.span);
            RuleDefinition {
                id: place
                    .filter(|it| !analysis.is_builtin(it))
                    .map(|it| it.id()),
                says: says(rule, game),
                limit: limits::read(rule, game).filter(|_| own.is_some()),
            }
        };
        let guide = book.sections.iter();
        let guide = guide.filter(|section| section.topic == Topic::Guide);
        Definition {
            form: own
                .as_ref()
                .map(|(place, block)| analysis.game_form(place, block)),
            settings: analysis.settings_form(),
            kinds: Vec::from_iter(
                game.kinds_of(Role::Card)
                    .map(|kind| analysis.kind_definition(kind)),
            ),
            rules: game.rules.iter().map(rule).collect(),
            guide: Vec::from_iter(guide.map(|section| {
                Section {
                    heading: section.heading.clone(),
                    paragraphs: section
                        .paragraphs
                        .iter()
                        .map(|it| without_markup(&it.text))
                        .collect(),
                }
            })),
        }
    }
}

impl Analysis {
    /// The user's `define game` for the game that is played.
    fn own_definition(&self) -> Option<(Place, &Block)> {
        let mut all = self.items("define");
        all.find(|(_, block)| name_of(block, 2).as_ref() == Some(&self.game().name))
    }

    /// Every `define game`, built-in ones too.
    fn definitions(&self) -> impl Iterator<Item = (Place, &Block)> {
        self.documents().flat_map(|(_, file, document)| {
            inner(Place::new(&file, &[]), document.root(), "define")
        })
    }

    /// The blocks that declare this kind: the one in the user's own game, and one in any other.
    fn declarations(&self, kind: &Kind) -> [Option<(Place, &Block)>; 2] {
        let own = self.own_definition().map(|(place, _)| place);
        [true, false].map(|is_own| {
            let games = self.definitions();
            let games = games.filter(|(place, _)| (Some(place) == own.as_ref()) == is_own);
            let mut kinds = games.flat_map(|(place, block)| inner(place, block, "kind"));
            kinds.find(|(_, block)| name_of(block, 1).as_ref() == Some(&kind.name))
        })
    }

    fn game_fields(&self) -> Vec<Field> {
        let keys = KEYS
            .iter()
            .chain(&ADVANCED_KEYS)
            .filter_map(|key| DEFINE_GAME.key(key));
        let field = |key: &Key| Field {
            advanced: !KEYS.contains(&key.name),
            ..self.key_field(key)
        };
        keys.map(field).collect()
    }

    fn game_form(&self, place: &Place, block: &Block) -> Form {
        let fields = self.game_fields();
        Form {
            id: place.id(),
            values: form::values(&fields, block, |key| key),
            fields,
            formulas: Vec::new(),
        }
    }

    /// The settings that the user's own game declares, with their usual values.
    fn settings_form(&self) -> Option<Form> {
        let (place, game) = self.own_definition()?;
        let (place, block) = inner(place, game, "settings").next()?;
        let mut form = Form {
            id: place.id(),
            fields: Vec::new(),
            values: Default::default(),
            formulas: Vec::new(),
        };
        for mut field in self.house_fields() {
            if self.game().setting(&field.key).is_some() && block.field(&field.key).is_some() {
                form.values
                    .extend(field.default.take().map(|it| (field.key.clone(), it)));
                field.optional = false;
                form.fields.push(field);
            }
        }
        Some(form).filter(|form| !form.fields.is_empty())
    }

    fn kind_definition(&self, kind: &Kind) -> KindDefinition {
        let [own, other] = self.declarations(kind);
        let declares = |block: &Option<(Place, &Block)>, def: &FieldDef| {
            block
                .as_ref()
                .is_some_and(|(_, it)| it.field(&def.name).is_some())
        };
        let fields = kind.typed_fields();
        let fields = fields.filter(|def| !def.id.is_common() || declares(&own, def));
        let cards = self.collection().cards.iter();
        let id = other.as_ref().or(own.as_ref()).map(|(it, _)| it.id());
        let id = id.unwrap_or_default();
        KindDefinition {
            form: self.format_form(kind, &id),
            format: self.format(Some(kind.id)),
            id,
            name: kind.name.clone(),
            label: kind.label.to_string(),
            inherited: other.is_some(),
            cards: cards.filter(|it| it.record.kind == Some(kind.id)).count(),
            fields: Vec::from_iter(fields.map(|def| DefinedField {
                key: def.name.clone(),
                inherited: !declares(&own, def) || declares(&other, def),
                field: field_definition(def),
            })),
        }
    }
}

fn field_definition(def: &FieldDef) -> FieldDefinition {
    let (r#type, choices) = match (&def.of, TYPES.iter().find(|(_, of)| *of == def.of)) {
        (FieldType::OneOf(choices), _) => (model::FieldType::Choice, choices.clone()),
        (_, known) => (known.map_or(model::FieldType::Other, |it| it.0), Vec::new()),
    };
    FieldDefinition {
        name: label(&def.name),
        r#type,
        optional: def.optional,
        choices,
    }
}

/// The blocks inside one that start with this word.
fn inner<'a>(
    place: Place,
    block: &'a Block,
    keyword: &'a str,
) -> impl Iterator<Item = (Place, &'a Block)> {
    let blocks = block.blocks().enumerate();
    let blocks = blocks.filter(move |(_, it)| it.keyword() == keyword);
    blocks.map(move |(index, it)| (place.child(index), it))
}
