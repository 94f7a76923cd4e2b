//! Reads the kinds of card and of power that a game declares.

use super::{CardSize, FieldDef, FieldId, FieldType, Game, Kind, KindId, Role, keys, schema};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::source::Sources;
use crate::syntax::{Block, Entry, Field, canonical};

impl Game {
    /// Reads `kind`, `power` or `matches`. A kind that is there already gains the new fields.
    pub(super) fn declare(
        &mut self,
        block: &Block,
        role: Role,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let Some((name, label)) = spelled(block, role, sources) else {
            let diagnostic = Diagnostic::error(Code::MissingField, "this kind has no name");
            diagnostics.push(
                diagnostic
                    .at(block.span)
                    .help("write it like this: kind plant { cost: number }"),
            );
            return;
        };
        let known = self
            .kinds
            .iter()
            .find(|kind| kind.name == name && kind.role == role)
            .cloned();
        let mut kind = known.unwrap_or_else(|| self.new_kind(name, &label, role));
        let mut seen: Vec<&str> = Vec::new();
        // `like` comes first wherever it stands, so that the kind's own fields replace those taken over.
        let special = |key: &str| {
            block
                .field(key)
                .filter(|field| FieldType::declared(&field.values).is_err())
        };
        if let Some(field) = special("like") {
            self.take_over(&mut kind, field, diagnostics);
        }
        for entry in &block.entries {
            match entry {
                Entry::Field(field) if seen.contains(&field.key.text.as_str()) => {
                    diagnostics.push(keys::duplicate_field(field));
                }
                Entry::Field(field) => {
                    let key = field.key.text.as_str();
                    seen.push(key);
                    let is_special = matches!(key, "like" | "needs")
                        || role == Role::Card && matches!(key, "card-size" | "shape");
                    if !is_special || special(key).is_none() {
                        let (of, optional) =
                            FieldType::declared(&field.values).unwrap_or_else(|diagnostic| {
                                diagnostics.push(size_help(field, diagnostic));
                                (FieldType::Unknown, true)
                            });
                        self.add_field(&mut kind, key, of, optional);
                    }
                }
                Entry::Block(inner) => diagnostics.push(keys::unknown_block(inner, "a kind", [])),
                Entry::Listing(listing) => diagnostics.push(keys::stray_listing(listing, "a kind")),
            }
        }
        if let Some(field) = special("needs") {
            kind.needs = needs(&kind, field, diagnostics);
        }
        self.allow_cost_effects(&mut kind);
        if role == Role::Card {
            let model = special("like").and(kind.like).unwrap_or(kind.id);
            let mut format = self.declared(Some(model));
            if let Some(field) = special("card-size") {
                format.read_size(field, diagnostics);
            }
            if let Some(field) = special("shape") {
                format.read_shape(field, diagnostics);
            }
            self.formats.insert(kind.id, format);
        }
        match self.kinds.get_mut(kind.id.0) {
            Some(known) => *known = kind,
            None => self.kinds.push(kind),
        }
    }

    /// In a power that can be played, a cost may hold effects. They are kept as typed, and in words.
    fn allow_cost_effects(&mut self, kind: &mut Kind) {
        let names = ["cost-effects", "cost-text"];
        let has_cost = kind
            .field("cost")
            .is_some_and(|it| matches!(it.of, FieldType::Cost(_)));
        let is_playable = kind.fields.iter().any(|it| it.of == FieldType::Effect);
        if has_cost && is_playable && !kind.fields.iter().any(|it| names.contains(&&*it.name)) {
            kind.fields.extend(names.map(|name| FieldDef {
                id: self.intern(name),
                name: name.to_owned(),
                of: FieldType::Text,
                optional: true,
                derived: true,
            }));
        }
    }

    /// A kind with only the fields that all of its role have.
    pub(super) fn new_kind(&mut self, name: String, label: &str, role: Role) -> Kind {
        let id = KindId(self.kinds.len());
        let mut kind = Kind {
            id,
            name,
            label: label.into(),
            role,
            fields: Vec::new(),
            like: None,
            needs: Vec::new(),
            open: false,
        };
        let common = match role {
            Role::Card => &schema::CARD,
            Role::Power => &schema::POWER,
            Role::Match => &schema::MATCH,
        };
        for key in common.keys() {
            let mut settings = schema::ART_SETTINGS.iter().zip(FieldId::ART_SETTINGS);
            match settings.find(|(setting, _)| setting.name == key.name) {
                Some((_, id)) => kind.fields.push(FieldDef {
                    id,
                    name: key.name.to_owned(),
                    of: key.of.field_type(),
                    optional: true,
                    derived: false,
                }),
                None => self.add_field(&mut kind, key.name, key.of.field_type(), true),
            }
        }
        kind
    }

    fn take_over(&self, kind: &mut Kind, like: &Field, diagnostics: &mut Vec<Diagnostic>) {
        let name = canonical(&like.typed().replace('"', ""));
        let others = self.kinds_of(kind.role).filter(|other| other.id != kind.id);
        if let Some(other) = others.clone().find(|other| other.name == name) {
            (kind.fields, kind.needs) = (other.fields.clone(), other.needs.clone());
            (kind.like, kind.open) = (Some(other.id), other.open);
        } else {
            kind.open = true;
            diagnostics.push(
                Diagnostic::error(
                    Code::UnknownKind,
                    format!("there is no other kind `{}` to be like", shortened(&name)),
                )
                .at(like.span())
                .suggest(&name, others.map(|other| other.name.as_str())),
            );
        }
    }

    fn add_field(&mut self, kind: &mut Kind, name: &str, of: FieldType, optional: bool) {
        let mut put = |name: &str, of: FieldType, optional: bool, derived: bool| {
            let id = self.intern(name);
            kind.fields
                .retain(|known| !known.id.is_art_setting() || known.name != name);
            let field = FieldDef {
                id,
                name: name.to_owned(),
                of,
                optional,
                derived,
            };
            // The game's own fields come before the common ones, in the order of the definition.
            let own = kind
                .fields
                .iter()
                .take_while(|known| !known.id.is_common())
                .count();
            match kind.fields.iter_mut().find(|known| known.id == id) {
                Some(known) => *known = field,
                None if !id.is_common() => kind.fields.insert(own, field),
                None => kind.fields.push(field),
            }
        };
        put(name, of.clone(), optional, false);
        match of {
            FieldType::Cost(things) => {
                for thing in things {
                    put(
                        &format!("{name}-{thing}"),
                        FieldType::WholeNumber,
                        true,
                        true,
                    );
                }
            }
            FieldType::Effect => {
                // They are kept as typed, for the reader of effects.
                for companion in schema::EFFECT.key_names() {
                    put(companion, FieldType::Phrase, true, false);
                }
            }
            _ => {}
        }
    }
}

/// In a kind, `size` is a field like any other. The size of its cards has another key.
fn size_help(field: &Field, diagnostic: Diagnostic) -> Diagnostic {
    let typed = field.typed();
    if field.key.text != "size" || typed.parse::<CardSize>().is_err() {
        return diagnostic;
    }
    let fix = Fix::new("Write `card-size`", field.key.span, "card-size".to_owned());
    Diagnostic::error(Code::WrongType, diagnostic.message)
        .at(field.span())
        .help(format!(
            "for the size of these cards, write `card-size: {typed}`"
        ))
        .fix(Some(fix))
}

/// A kind's name in canonical words, and as typed.
pub(super) fn spelled(block: &Block, role: Role, sources: &Sources) -> Option<(String, String)> {
    let (name, label) = match (role, block.words_from(1), &block.name) {
        (Role::Match, ..) => ("match".to_owned(), None),
        (_, Some(words), _) => {
            let typed = sources
                .get(words.span.file)
                .and_then(|source| source.text.get(words.span.range()));
            (words.text, typed)
        }
        (_, None, name) => (
            canonical(&name.as_ref()?.text),
            name.as_ref().map(|name| name.text.as_str()),
        ),
    };
    let label = label.unwrap_or(&name).to_owned();
    Some((name, label))
}

/// Reads `needs: text or effect`.
fn needs(kind: &Kind, field: &Field, diagnostics: &mut Vec<Diagnostic>) -> Vec<FieldId> {
    let names = canonical(&field.typed().replace(',', " "));
    let known = |name: &str| {
        let found = kind.field(name).map(|field| field.id);
        if found.is_none() {
            diagnostics.push(
                Diagnostic::error(
                    Code::UnknownName,
                    format!("this kind has no field `{}`", shortened(name)),
                )
                .at(field.span())
                .suggest(name, kind.typed_fields().map(|field| field.name.as_str())),
            );
        }
        found
    };
    names
        .split(' ')
        .filter(|word| *word != "or")
        .filter_map(known)
        .collect()
}
