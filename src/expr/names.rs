//! What a bare word means in an expression.

use rustc_hash::FxHashSet;

use super::{Color, FieldDef, FieldType, Kind, KindId, Role, Value};
use super::{Compiler, Expr, Level, Type, Typed, Want};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Misspelling, suggestion};
use crate::source::Span;
use crate::syntax::canonical;

/// The colours that are suggested.
pub const COLORS: [&str; 24] = [
    "black",
    "white",
    "grey",
    "silver",
    "red",
    "darkred",
    "crimson",
    "pink",
    "orange",
    "gold",
    "yellow",
    "brown",
    "green",
    "darkgreen",
    "lightgreen",
    "teal",
    "turquoise",
    "blue",
    "darkblue",
    "lightblue",
    "navy",
    "purple",
    "violet",
    "beige",
];

/// A subject whose fields are in reach.
pub(super) struct Scope {
    pub level: Level,
    pub kinds: Vec<KindId>,
}

impl Compiler<'_> {
    /// A bare word is a field, else a setting, else a choice or a colour that fits.
    pub(super) fn name(&mut self, name: &str, want: Want, span: Span) -> Result<Typed, Diagnostic> {
        let choice = |choices: &[String]| {
            let found = choices.iter().find(|choice| canonical(choice) == name);
            found.map(|choice| Typed::constant(Value::text(choice), Type::Text))
        };
        let color =
            || Color::parse(name).map(|color| Typed::constant(Value::Color(color), Type::Color));
        let fitting = || match want {
            Want::Choice(choices) => {
                choice(choices).or_else(|| choice_respelled(self, name, choices))
            }
            Want::Type(Type::Color) => color(),
            _ => None,
        };
        if let Some(found) = self
            .lookup(name)
            .filter(|found| found.fits(want.of()) || fitting().is_none())
        {
            if matches!(found.expr, Expr::Constant(_)) && self.game.setting(name).is_some() {
                self.settings_read.push(name.to_owned());
            }
            return Ok(found);
        }
        let anywhere = || match want {
            Want::Choice(_) => None,
            _ => color().or_else(|| choice(&self.all_choices())),
        };
        let flag = || {
            matches!(name, "yes" | "no" | "true" | "false").then(|| matches!(name, "yes" | "true"))
        };
        let unsure = || {
            self.scopes
                .iter()
                .flat_map(|scope| self.kinds(scope))
                .any(|kind| kind.open)
        };
        fitting()
            .or_else(|| flag().map(|flag| Typed::constant(Value::Flag(flag), Type::Flag)))
            .or_else(anywhere)
            .or_else(|| (name == "language").then(|| Typed::new(self.language(), Type::Text)))
            .or_else(|| unsure().then(|| Typed::new(Expr::BROKEN, Type::Any)))
            .ok_or_else(|| self.unknown(name, want, span))
    }

    /// A named value, a field or a setting.
    pub fn lookup(&self, name: &str) -> Option<Typed> {
        let local = self
            .locals
            .iter()
            .rev()
            .find(|(known, _)| known == name)
            .map(|(_, typed)| typed.clone());
        local.or_else(|| self.of_subject(name)).or_else(|| {
            let Some(setting) = self.game.setting(name) else {
                return matches!(name, "title" | "game-title")
                    .then(|| Typed::constant(Value::text(self.game.title), Type::Text));
            };
            Some(typed_as(
                Expr::Constant(setting.value.clone()),
                [&setting.of],
            ))
        })
    }

    /// The fields that the game gives the innermost subject, beyond those of every card.
    pub fn own_fields(&self) -> Vec<FieldDef> {
        let mut own: Vec<FieldDef> = Vec::new();
        for field in self
            .scopes
            .last()
            .into_iter()
            .flat_map(|scope| self.fields(scope))
        {
            let is_redefined = matches!(field.name.as_str(), "color" | "back")
                && !matches!(field.of, FieldType::Color | FieldType::Picture);
            if (is_redefined || !field.id.is_common())
                && !field.derived
                && own.iter().all(|known| known.id != field.id)
            {
                own.push(field.clone());
            }
        }
        own
    }

    /// Whether this is a field that every subject of a rule must give. A layout also draws blank cards.
    pub(super) fn is_required(&self, expr: &Expr) -> bool {
        let Expr::Field { up, field } = expr else {
            return false;
        };
        let mut kinds = self
            .scopes
            .iter()
            .rev()
            .nth(*up)
            .into_iter()
            .flat_map(|scope| self.kinds(scope));
        self.locals.is_empty()
            && kinds.all(|kind| {
                kind.fields
                    .iter()
                    .any(|def| def.id == *field && !def.optional)
            })
    }

    fn of_subject(&self, name: &str) -> Option<Typed> {
        let scopes = || self.scopes.iter().rev().enumerate();
        let field = scopes().find_map(|(up, scope)| {
            let fields: Vec<&FieldDef> = self
                .fields(scope)
                .filter(|field| field.name == name)
                .collect();
            let field = fields.first()?.id;
            Some(typed_as(
                Expr::Field { up, field },
                fields.iter().map(|field| &field.of),
            ))
        });
        let (up, scope) = match name {
            _ if field.is_some() => return field,
            _ if self.any_kind
                && let Some(def) = self
                    .game
                    .kinds_of(Role::Card)
                    .find_map(|kind| kind.field(name).filter(|it| !it.id.is_art_setting())) =>
            {
                let (up, _) = scopes().find(|(_, scope)| scope.level == Level::Card)?;
                let field = def.id;
                return Some(Typed::new(Expr::Field { up, field }, Type::Any));
            }
            "name" | "kind" => scopes().next()?,
            "card-name" | "card-kind" => scopes().find(|(_, scope)| scope.level == Level::Card)?,
            _ => return None,
        };
        if name.ends_with("name") {
            return Some(Typed::new(Expr::Name { up }, Type::Text));
        }
        let role = if scope.level == Level::Power {
            Role::Power
        } else {
            Role::Card
        };
        let choices = self
            .game
            .kinds_of(role)
            .map(|kind| kind.label.to_string())
            .collect();
        Some(Typed {
            expr: Expr::Kind { up },
            of: Type::Text,
            choices: Some(choices),
        })
    }

    fn kinds<'s>(&'s self, scope: &'s Scope) -> impl Iterator<Item = &'s Kind> + Clone {
        scope.kinds.iter().filter_map(|&id| self.game.kind(id))
    }

    fn fields<'s>(&'s self, scope: &'s Scope) -> impl Iterator<Item = &'s FieldDef> + Clone {
        let all = self.kinds(scope).flat_map(|kind| &kind.fields);
        all.filter(|field| !field.id.is_art_setting())
    }

    fn all_choices(&self) -> Vec<String> {
        let fields = self
            .game
            .kinds
            .iter()
            .flat_map(|kind| &kind.fields)
            .map(|field| &field.of);
        let types = fields.chain(self.game.settings.iter().map(|setting| &setting.of));
        let kinds = self.game.kinds.iter().map(|kind| kind.label.to_string());
        types.flat_map(choices_of).cloned().chain(kinds).collect()
    }

    fn unknown(&self, name: &str, want: Want, span: Span) -> Diagnostic {
        let fields = self
            .scopes
            .iter()
            .rev()
            .flat_map(|scope| self.fields(scope))
            .map(|field| field.name.as_str());
        let settings = self
            .game
            .settings
            .iter()
            .map(|setting| setting.name.as_str());
        let locals = self.locals.iter().map(|(name, _)| name.as_str());
        let mut seen = FxHashSet::default();
        let all = ["name", "kind"]
            .into_iter()
            .chain(fields)
            .chain(settings)
            .chain(locals);
        let known: Vec<&str> = all.filter(|&word| seen.insert(word)).collect();
        let is_operand = |word: &str| seen.contains(word) || word.parse::<f64>().is_ok();
        let subtraction = name
            .match_indices('-')
            .map(|(at, _)| name.split_at(at))
            .find(|(left, right)| is_operand(left) && is_operand(right.trim_start_matches('-')));
        let elsewhere = self
            .game
            .kinds_of(Role::Card)
            .find(|kind| kind.field(name).is_some());
        let slip = match (subtraction, want, elsewhere) {
            (Some(_), ..) => None,
            (_, Want::Choice(choices), _) => {
                Misspelling::of_word(name, choices.iter().map(String::as_str))
            }
            (_, _, Some(_)) => None,
            (_, Want::Type(Type::Color), _) => {
                Misspelling::of_word(name, known.iter().copied().chain(COLORS))
            }
            _ => Misspelling::of_word(name, known.iter().copied()),
        };
        let help = match (subtraction, want, elsewhere) {
            _ if let Some(slip) = &slip => format!("did you mean `{}`?", slip.meant),
            (Some((left, right)), ..) => {
                format!(
                    "to subtract, put spaces around the minus: `{left} - {}`",
                    right.trim_start_matches('-')
                )
            }
            (_, Want::Choice(choices), _) => suggestion(name, choices.iter().map(String::as_str)),
            (_, _, Some(_)) if self.scopes.iter().all(|scope| scope.level < Level::Card) => {
                format!(
                    "a card has `{name}`, so ask about the cards: `sum(cards, {name})` or `count(cards where …)`"
                )
            }
            (_, _, Some(kind)) => format!("`{name}` is a field of another kind, `{}`", kind.label),
            (_, Want::Type(Type::Color), _) => {
                "write a colour's name such as `teal`, or digits such as #c0392b".to_owned()
            }
            _ if name.contains(' ') => {
                format!("if this is text, put it in quotes: \"{}\"", shortened(name))
            }
            _ => suggestion(name, known.iter().copied()),
        };
        Diagnostic::error(
            Code::UnknownName,
            format!("I do not know what `{}` means here", shortened(name)),
        )
        .at(span)
        .help(help)
        .misspelt(slip)
    }
}

/// The choice for which `name` is another spelling, as `spell` may be for a kind.
fn choice_respelled(compiler: &Compiler, name: &str, choices: &[String]) -> Option<Typed> {
    let proper = compiler.game.respelled(name)?;
    let found = choices.iter().find(|choice| canonical(choice) == proper)?;
    Some(Typed::constant(Value::text(found), Type::Text))
}

fn choices_of(of: &FieldType) -> &[String] {
    match of {
        FieldType::OneOf(choices) => choices,
        _ => &[],
    }
}

/// An expression that has one of these types, depending on the subject's kind.
fn typed_as<'a, I>(expr: Expr, types: I) -> Typed
where
    I: IntoIterator<Item = &'a FieldType> + Clone,
{
    let of = types
        .clone()
        .into_iter()
        .map(Type::of_field)
        .reduce(Type::or)
        .unwrap_or(Type::Any);
    let closed = types
        .clone()
        .into_iter()
        .all(|of| matches!(of, FieldType::OneOf(_)));
    let choices = closed.then(|| {
        let mut seen = FxHashSet::default();
        let all = types.into_iter().flat_map(choices_of);
        all.filter(|&choice| seen.insert(choice)).cloned().collect()
    });
    Typed { expr, of, choices }
}
