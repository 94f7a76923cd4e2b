//! Turns keys and fields into a form's controls, and values into text of the language and back.

use super::Analysis;
use super::model::{Choice, Control, Field, Values};
use crate::diagnostic::words::capitalized;
use crate::game::bounds::Bounds;
use crate::game::effect::{CHANCES, Trigger};
use crate::game::schema::{self, Key, KeyType, Named};
use crate::game::{Color, FieldDef, FieldType, Kind, Record, Role, Value};
use crate::language::BUILT_IN;
use crate::scene::geometry::POINT;
use crate::syntax::{self, Block, Unit, canonical, literal, quote};

/// The common fields that stand under "More".
const ADVANCED: [&str; 13] = [
    "art-fit",
    "art-style",
    "art-zoom",
    "art-focus",
    "art-turn",
    "artist",
    "back",
    "copies",
    "breaks",
    "if",
    "uses",
    "chance",
    "otherwise",
];

impl Choice {
    pub(super) fn new(value: &str, label: &str) -> Self {
        Self {
            value: value.to_owned(),
            label: label.to_owned(),
        }
    }

    /// A word of the language, such as `duplex-short`, labelled "Duplex short".
    pub(super) fn word(value: &str) -> Self {
        Self::new(value, &label(value))
    }
}

/// `max-hearts` as "Max hearts".
pub fn label(key: &str) -> String {
    capitalized(&key.replace(['-', '_'], " "))
}

impl Field {
    /// An optional field with no help.
    pub(super) fn new(key: &str, control: Control) -> Self {
        Self {
            key: key.to_owned(),
            label: label(key),
            help: String::new(),
            control,
            optional: true,
            default: None,
            advanced: false,
        }
    }
}

impl Analysis {
    /// The control for one of the language's own keys.
    pub(super) fn key_field(&self, key: &Key) -> Field {
        let choice = |choices: Vec<Choice>, open: bool| Control::Choice { choices, open };
        let words = |words: &[&str]| Vec::from_iter(words.iter().map(|word| Choice::word(word)));
        let control = match key.of {
            KeyType::Length(_) if key.name.ends_with("font-size") => Control::number(0.5, "pt"),
            KeyType::Length(_) => Control::number(0.5, "mm"),
            KeyType::WholeNumber => Control::number(1.0, "").at_least(0.0),
            KeyType::Text => Control::Text {
                long: matches!(key.name, "flavor" | "note"),
            },
            KeyType::Choice(all) => choice(words(all), false),
            KeyType::Size(all) => choice(words(all), true),
            KeyType::Paint => Control::Paint,
            KeyType::Name(named) => choice(self.names(named), named != Named::Language),
            KeyType::Names(named) => Control::List {
                choices: self.names(named),
            },
            KeyType::Effect => Control::Effect,
            KeyType::Trigger => {
                let all = Trigger::ALL.map(|it| Choice::new(it.name(), &it.label()));
                choice(all.into(), false)
            }
            KeyType::Chance => choice(
                CHANCES.map(|it| Choice::new(it.value, it.label)).into(),
                true,
            ),
            KeyType::Number => Control::of(&FieldType::Number),
            KeyType::Percent => Control::of(&FieldType::Percent),
            other => Control::of(&other.field_type()),
        };
        let unit = control.unit().to_owned();
        let default = |typed: &str| typed.strip_suffix(&unit).unwrap_or(typed).to_owned();
        Field {
            label: key.label.to_owned(),
            help: key.help.to_owned(),
            optional: key.example.is_none(),
            default: key.default.map(default),
            ..Field::new(key.name, control)
        }
    }

    /// The names that the collection has of this sort.
    pub(super) fn names(&self, named: Named) -> Vec<Choice> {
        let (all, game) = (self.collection(), self.game());
        let name = |record: &Record| Choice::new(&record.name, &record.name);
        let mut choices: Vec<Choice> = match named {
            Named::Card => all.cards.iter().map(|card| name(&card.record)).collect(),
            Named::Deck => all.decks.iter().map(|deck| name(&deck.record)).collect(),
            Named::Rule => Vec::from_iter(game.rules.iter().map(|rule| Choice::word(&rule.code))),
            Named::Kind => {
                let kinds = game.kinds_of(Role::Card);
                Vec::from_iter(kinds.map(|kind| Choice::new(&kind.name, &capitalized(&kind.label))))
            }
            Named::Language => self.language_choices(),
            _ => Vec::new(),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        choices.retain(|choice| seen.insert(choice.value.clone()));
        choices
    }

    /// The built-in languages, and those that the project has words or cards in.
    fn language_choices(&self) -> Vec<Choice> {
        let built_in = BUILT_IN.map(|(code, name)| Choice::new(code, name));
        let own = self.collection().translations.iter();
        let own = own.map(|(code, name)| Choice::new(code, name));
        built_in.into_iter().chain(own).collect()
    }

    /// The form of a kind of card, power or match.
    pub(super) fn kind_fields(&self, kind: &Kind) -> Vec<Field> {
        let fields = kind.typed_fields();
        fields.map(|def| self.kind_field(kind, def)).collect()
    }

    fn kind_field(&self, kind: &Kind, def: &FieldDef) -> Field {
        let schemas = match kind.role {
            Role::Card => [&schema::CARD, &schema::EFFECT],
            Role::Power => [&schema::POWER, &schema::EFFECT],
            Role::Match => [&schema::MATCH, &schema::EFFECT],
        };
        // A game may give a field of its own the name of a common one.
        let is_same = |key: &&Key| key.of.field_type() == def.of || def.of == FieldType::Phrase;
        let mut keys = schemas.into_iter().filter_map(|it| it.key(&def.name));
        if let Some(key) = keys.find(is_same) {
            let field = self.key_field(key);
            return Field {
                advanced: ADVANCED.contains(&key.name),
                default: match key.name {
                    "copies" => Some(self.game().copies.to_string()),
                    _ => field.default,
                },
                ..field
            };
        }
        let mut control = Control::of(&def.of);
        match &mut control {
            Control::Number { min, max, .. } => {
                let bounds = Bounds::of_field(self.game(), kind, def);
                (*min, *max) = (bounds.min, bounds.max);
            }
            Control::Text { long } => *long = self.is_long(def),
            _ => {}
        }
        if def.of == FieldType::Phrase {
            return Field {
                optional: def.optional,
                help: "Words that powers can ask for, such as `fire, flying`.".to_owned(),
                ..Field::new(&def.name, control)
            };
        }
        Field {
            optional: def.optional || def.of == FieldType::Flag,
            ..Field::new(&def.name, control)
        }
    }

    /// Whether a text field holds sentences, or has a name that says it will.
    fn is_long(&self, def: &FieldDef) -> bool {
        let names = ["text", "rules", "description", "ability", "effect"];
        let cards = self.collection().cards.iter();
        let mut texts = cards.filter_map(|card| card.record.get(def.id).as_str());
        names.contains(&def.name.as_str()) || texts.any(|it| it.len() > 40 || it.contains('\n'))
    }
}

impl Control {
    pub(super) fn of(of: &FieldType) -> Self {
        match of {
            FieldType::WholeNumber => Self::number(1.0, ""),
            FieldType::Number => Self::number(0.5, ""),
            FieldType::Percent => Self::number(1.0, "%"),
            FieldType::Text => Self::Text { long: false },
            FieldType::Flag => Self::Flag,
            FieldType::Color => Self::Color,
            FieldType::Picture => Self::Picture,
            FieldType::OneOf(all) => Self::Choice {
                choices: all.iter().map(|word| Choice::word(word)).collect(),
                open: false,
            },
            FieldType::Cost(things) => Self::Cost {
                things: things.clone(),
            },
            FieldType::Effect => Self::Effect,
            FieldType::Phrase | FieldType::Unknown => Self::Code,
        }
    }

    pub(super) fn number(step: f64, unit: &str) -> Self {
        Self::Number {
            min: None,
            max: None,
            step,
            unit: unit.to_owned(),
        }
    }

    fn at_least(mut self, least: f64) -> Self {
        if let Self::Number { min, .. } = &mut self {
            *min = Some(least);
        }
        self
    }

    fn unit(&self) -> &str {
        match self {
            Self::Number { unit, .. } => unit,
            _ => "",
        }
    }

    /// What follows `key:` for a form's value. An effect takes a field for each line, and an empty
    /// value takes none.
    pub(super) fn typed(&self, value: &str) -> Vec<String> {
        // Quotes that the user typed are part of the value, and must read back.
        let phrase = |text: &str| match text.trim().starts_with(['"', '“']) {
            true => quote(text),
            false => literal(text.trim()),
        };
        let lines = value.lines().filter(|line| !line.trim().is_empty());
        match self {
            Self::Text { .. } if !value.is_empty() => vec![quote(value)],
            _ if value.trim().is_empty() => Vec::new(),
            Self::Picture => vec![quote(value)],
            Self::Effect => lines.map(phrase).collect(),
            Self::List { .. } => vec![Vec::from_iter(lines.map(quote)).join(", ")],
            Self::Choice { .. } if value.contains(',') && self.has_choice(value) => {
                vec![quote(value)]
            }
            Self::Number { unit, .. } if is_decimal(value.trim()) => {
                vec![literal(&format!("{}{unit}", value.trim()))]
            }
            _ => vec![phrase(value)],
        }
    }

    fn has_choice(&self, value: &str) -> bool {
        matches!(self, Self::Choice { choices, .. } if choices.iter().any(|it| it.value == value))
    }

    /// The form's value for a field of a file. It undoes [`Self::typed`].
    pub(super) fn shown(&self, field: &syntax::Field) -> String {
        let value = match (self, &field.values[..]) {
            (Self::List { .. }, values) => {
                return Vec::from_iter(values.iter().map(|it| it.text.as_str())).join("\n");
            }
            (_, [value]) => value,
            _ => return field.typed(),
        };
        let in_unit = |unit: &str| {
            let quantity = value.quantity()?;
            if (quantity.unit, unit) == (Unit::Length, "pt") {
                return Some(
                    ((quantity.amount / f64::from(POINT) * 100.0).round() / 100.0).to_string(),
                );
            }
            let fits = matches!(
                (quantity.unit, unit),
                (Unit::Percent, "%") | (Unit::Length, "mm")
            );
            let typed = value.text.strip_suffix(unit).map(|it| it.trim().to_owned());
            fits.then(|| typed.unwrap_or_else(|| Value::Number(quantity.amount).to_string()))
        };
        let shown = match self {
            Self::Number { unit, .. } => in_unit(unit),
            Self::Flag => value.flag().map(|flag| Value::Flag(flag).to_string()),
            Self::Color => Color::parse(value.text.trim()).map(|color| color.to_string()),
            Self::Choice { choices, .. } => {
                let same = choices
                    .iter()
                    .find(|it| canonical(&it.value) == value.words());
                same.map(|choice| choice.value.clone())
            }
            _ => None,
        };
        shown.unwrap_or_else(|| value.text.clone())
    }
}

fn is_decimal(text: &str) -> bool {
    let is_part = |letter: char| letter.is_ascii_digit() || "+-.".contains(letter);
    text.chars().all(is_part) && text.ends_with(|last: char| last.is_ascii_digit())
}

/// What a block sets these fields to. `key_of` gives the field's key for a key as it is spelled.
pub fn values<'a>(
    fields: &[Field],
    block: &'a Block,
    key_of: impl Fn(&'a str) -> &'a str,
) -> Values {
    let mut values = Values::new();
    for given in block.fields() {
        let key = key_of(&given.key.text);
        let Some(Field { control, .. }) = fields.iter().find(|field| field.key == key) else {
            continue;
        };
        let shown = control.shown(given);
        match values.get_mut(key) {
            Some(lines) if matches!(control, Control::Effect | Control::List { .. }) => {
                *lines += &format!("\n{shown}");
            }
            Some(_) => {}
            None => drop(values.insert(key.to_owned(), shown)),
        }
    }
    values
}
