//! Reads a block's fields by the types that its kind gives them.

use crate::diagnostic::words::{listed, quoted, with_article};
use crate::diagnostic::{Code, Diagnostic, Fix, nearest};
use crate::game::cost::Cost;
use crate::game::{
    FieldDef, FieldId, FieldType, Game, Kind, Record, Role, Twin, Value, cost, keys,
};
use crate::language;
use crate::source::Span;
use crate::syntax::{Block, Field, ValueKind, Word};

/// The most fields such as `text (es):` in one card or power.
const TWINS: usize = 1_000;

/// A kind's field, by any of its spellings.
pub fn field_named<'k>(kind: &'k Kind, key: &str, game: &Game) -> Option<&'k FieldDef> {
    kind.field(key).or_else(|| kind.field(game.respelled(key)?))
}

/// Fills one record.
pub struct FieldReader<'a> {
    game: &'a Game,
    kind: &'a Kind,
    block: &'a Block,
    record: Record,
    /// Fields that a reported mistake was probably meant to give.
    meant: Vec<FieldId>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> FieldReader<'a> {
    /// `flags` are the words before the kind, each the name of a flag that is set.
    pub fn read(
        block: &'a Block,
        flags: &[Word],
        kind: &'a Kind,
        game: &'a Game,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Record {
        let name = keys::name(block, diagnostics).map_or("", |name| &name.text);
        let record = Record::new(name, Some(kind.id), block.span);
        let mut reader = Self {
            game,
            kind,
            block,
            record,
            meant: Vec::new(),
            diagnostics,
        };
        if block.broken {
            reader.record.unreadable = true;
            return reader.record;
        }
        for (flag, def) in flags
            .iter()
            .filter_map(|flag| Some((flag, field_named(kind, &flag.text, game)?)))
        {
            reader.record.set(def.id, Value::Flag(true), flag.span);
        }
        block.fields().for_each(|field| reader.field(field));
        reader.fill_gaps();
        reader.record
    }

    fn definition(&self, key: &str) -> Option<&'a FieldDef> {
        field_named(self.kind, key, self.game)
    }

    fn field(&mut self, field: &Field) {
        if let Some((key, language)) = field.twin() {
            return self.twin(key, language::code(language), field);
        }
        let Some(def) = self.definition(&field.key.text) else {
            return self.unknown(field);
        };
        let span = field.span();
        match (&def.of, self.record.place(def.id)) {
            (FieldType::Effect, Some(first)) => self.append(def, field, "\n", first),
            (FieldType::Phrase, Some(first))
                if matches!(def.name.as_str(), "otherwise" | "breaks") =>
            {
                self.append(
                    def,
                    field,
                    if def.id == FieldId::BREAKS {
                        ", "
                    } else {
                        "\n"
                    },
                    first,
                );
            }
            (_, Some(_)) if field.is_broken() => {}
            (_, Some(first)) => {
                self.diagnostics
                    .push(keys::duplicate_field(field).related(first, "the first one"));
                self.record.set(def.id, Value::Broken, first);
            }
            (FieldType::Cost(things), None) => {
                let playable = self.cost_effects(def).is_some();
                let amounts =
                    (!field.is_broken()).then(|| cost::read(field, things, playable, self.game));
                let amounts = amounts.and_then(|read| {
                    read.map_err(|diagnostic| self.diagnostics.push(diagnostic))
                        .ok()
                });
                self.set_cost(def, things, amounts.as_ref(), span);
            }
            (of, None) => {
                let value = of.read(field).unwrap_or_else(|diagnostic| {
                    let is_bare = field.values.iter().all(|it| it.kind != ValueKind::Text);
                    let missing_colon =
                        self.missing_colon(field, is_bare && *of == FieldType::Text);
                    let mut diagnostic = missing_colon.unwrap_or(diagnostic);
                    if self.may_be_cut_short(field) {
                        diagnostic
                            .fixes
                            .iter_mut()
                            .for_each(|fix| fix.certain = false);
                    }
                    self.diagnostics.push(diagnostic);
                    Value::Broken
                });
                self.record.set(def.id, value, span);
            }
        }
    }

    /// Reads `text (es): "…"`.
    fn twin(&mut self, key: &str, language: String, field: &Field) {
        let (id, of) = match self.definition(key) {
            Some(def) => (Some(def.id), &def.of),
            None if key == "name" => (None, &FieldType::Text),
            None => {
                let mut plain = field.clone();
                (plain.key.text, plain.key.span) =
                    (key.to_owned(), field.key.span.part(0..key.len()));
                return self.unknown(&plain);
            }
        };
        let is_same = |it: &&Twin| it.field == id && it.language == language;
        let mistake = if !matches!(
            of,
            FieldType::Text | FieldType::Picture | FieldType::Unknown
        ) {
            let message = format!("`{key}` is the same in every language");
            let help = "take this line out; only names, texts and pictures can be translated";
            Diagnostic::error(Code::WrongType, message)
                .at(field.key.span)
                .help(help)
        } else if self.record.twins.len() >= TWINS {
            let message = format!("this has more than {TWINS} translated fields");
            Diagnostic::error(Code::TooLarge, message)
                .at(self.block.span)
                .help("take some out")
        } else if let Some(first) = self.record.twins.iter().find(is_same) {
            keys::duplicate_field(field).related(first.span, "the first one")
        } else {
            return self.record.twins.push(Twin {
                language,
                field: id,
                value: of.read_or_report(field, self.diagnostics),
                span: field.span(),
            });
        };
        self.diagnostics.push(mistake);
    }

    fn append(&mut self, def: &FieldDef, field: &Field, joint: &str, first: Span) {
        // The value only shows what was typed, so a flood of lines need not be copied over and over.
        if self
            .record
            .get(def.id)
            .as_str()
            .is_some_and(|text| text.len() < 1 << 14)
        {
            let all = format!(
                "{}{joint}{}",
                self.record.get(def.id),
                def.of.read(field).unwrap_or_default()
            );
            self.record.set(def.id, Value::text(&all), first);
        }
    }

    fn unknown(&mut self, field: &Field) {
        let names = self.kind.typed_fields().map(|def| def.name.as_str());
        let meant = nearest(&field.key.text, names.clone()).and_then(|name| self.kind.field(name));
        self.meant.extend(meant.map(|def| def.id));
        if self.kind.open {
            return;
        }
        let mut diagnostic = keys::unknown_field(field, &with_article(&self.kind.label), names);
        // If the nearest key is there already, this may be another word altogether.
        if let Some(slip) = &mut diagnostic.misspelling {
            slip.certain &= self.block.field(&slip.meant).is_none();
        }
        self.diagnostics
            .push(match self.game.kind_named(&field.key.text, Role::Power) {
                Some(Kind { label, .. }) => diagnostic.misspelt(None).help(format!(
                    "write a power like this: {label} \"Name\" {{ text: \"What it does.\" }}"
                )),
                None => diagnostic,
            });
    }

    /// In `text: Choose one: run`, the text seems to end where the field `one` starts.
    fn may_be_cut_short(&self, field: &Field) -> bool {
        let next = self.block.fields().find(|it| it.key.span > field.key.span);
        let is_beside = |next: &Field| next.key.span.range().start == field.span().range().end + 1;
        self.block.spoilt
            || next.is_some_and(|it| is_beside(it) && self.definition(&it.key.text).is_none())
    }

    /// The error for `hearts: 4, attack 3`, where the next field has been taken for more value.
    fn missing_colon(&mut self, field: &Field, is_text: bool) -> Option<Diagnostic> {
        let phrases = field
            .values
            .iter()
            .filter(|value| value.kind == ValueKind::Phrase);
        let words = phrases.flat_map(|value| {
            value.text.split([' ', '=']).scan(0, move |at, word| {
                let end = *at + word.len();
                *at = end + 1;
                Some((word, end, value))
            })
        });
        let skipped = usize::from(field.values.first()?.kind == ValueKind::Phrase);
        let mut first = None;
        for (word, end, value) in words.skip(skipped).take(100) {
            let def = self.definition(&crate::syntax::canonical(word));
            if let Some(def) = def.filter(|def| self.block.field(&def.name).is_none()) {
                self.meant.push(def.id);
                first = first.or(Some((def, end, value)));
            }
        }
        let (FieldDef { name, of, .. }, end, value) = first?;
        let rest = value.text.get(end..)?.trim_start_matches([' ', '=']);
        let gap = value.span.part(end..value.text.len() - rest.len());
        // `flavor: we attack at dawn` lacks quotes, and no colon.
        let is_clear =
            !rest.is_empty() && (!is_text || rest.starts_with(|c: char| c.is_ascii_digit()));
        let fix = Fix::new("Add the colon", gap, ": ").certain_if(is_clear);
        let diagnostic =
            Diagnostic::error(Code::Syntax, format!("a colon is missing after `{name}`"));
        Some(
            diagnostic
                .at(value.span)
                .help(format!("write it like this: `{name}: {}`", of.example()))
                .fix(fix),
        )
    }

    /// The field for the parts of a cost that are effects, if it can have any.
    fn cost_effects(&self, def: &FieldDef) -> Option<FieldId> {
        let mut derived = self.kind.fields.iter().filter(|it| it.derived);
        let field = derived.find(|it| it.name == "cost-effects" && def.name == "cost");
        field.map(|it| it.id)
    }

    /// Sets a cost's total, in which an effect counts as 1, and its parts. `None` has a mistake.
    fn set_cost(&mut self, def: &FieldDef, things: &[String], cost: Option<&Cost>, span: Span) {
        let effects = cost.map_or(&[][..], |cost| &cost.effects);
        if let Some(id) = self.cost_effects(def).filter(|_| !effects.is_empty()) {
            self.record.set(id, Value::text(&effects.join("\n")), span);
        }
        let value = |amount: &dyn Fn(&[u32]) -> f64| {
            cost.map_or(Value::Broken, |cost| Value::Number(amount(&cost.amounts)))
        };
        self.record.set(
            def.id,
            value(&|all| all.iter().copied().map(f64::from).sum::<f64>() + effects.len() as f64),
            span,
        );
        for (index, thing) in things.iter().enumerate() {
            if let Some(part) = self.game.field_id(&format!("{}-{thing}", def.name)) {
                self.record.set(
                    part,
                    value(&|all| all.get(index).copied().map_or(0.0, f64::from)),
                    span,
                );
            }
        }
    }

    fn fill_gaps(&mut self) {
        let (kind, span) = (self.kind, self.block.span);
        for def in kind.typed_fields() {
            let meant = self.meant.contains(&def.id);
            match &def.of {
                _ if self.record.place(def.id).is_some() => {}
                FieldType::Cost(things) => {
                    let is_free = !meant && !self.block.spoilt;
                    self.set_cost(def, things, is_free.then_some(&Cost::default()), span)
                }
                _ if meant => self.record.set(def.id, Value::Broken, span),
                // A flag that is left out is `no`.
                FieldType::Flag => {}
                _ if def.optional => {}
                _ if self.block.spoilt => self.record.set(def.id, Value::Broken, span),
                _ => {
                    self.lacks(&[def]);
                    self.record.set(def.id, Value::Broken, span);
                }
            }
        }
        let given =
            |&id: &FieldId| self.record.get(id).holds() || *self.record.get(id) == Value::Broken;
        if !kind.needs.is_empty() && !kind.needs.iter().any(given) && !self.block.may_hide_field() {
            self.lacks(
                &kind
                    .fields
                    .iter()
                    .filter(|def| kind.needs.contains(&def.id))
                    .collect::<Vec<&FieldDef>>(),
            );
        }
    }

    /// Reports that none of these fields is given.
    fn lacks(&mut self, defs: &[&FieldDef]) {
        let names = listed(defs.iter().map(|def| format!("`{}`", def.name)), "or");
        let examples = listed(
            defs.iter()
                .map(|def| format!("`{}: {}`", def.name, def.of.example())),
            "or",
        );
        let message = format!(
            "the {} {} has no {names}",
            self.kind.label,
            quoted(&self.record.name)
        );
        self.diagnostics.push(
            Diagnostic::error(Code::MissingField, message)
                .at(self.block.span)
                .help(format!("add {examples}")),
        );
    }
}
