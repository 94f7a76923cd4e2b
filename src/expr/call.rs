//! Compiles calls: questions about groups, and functions of values.

use super::function::{Function, SIGNATURES, Signature};
use super::names::Scope;
use super::tree::Summary;
use super::{Compiler, Expr, Group, Level, Type, Typed, Want};
use super::{KindId, Role};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Argument, FormulaKind, Word};

/// Each with the fewest and the most values that follow the group, and an example.
const SUMMARIES: [(&str, Summary, usize, usize, &str); 5] = [
    ("count", Summary::Count, 0, 0, "cards where attack > 0"),
    ("sum", Summary::Sum, 1, 1, "cards, attack"),
    ("min", Summary::Min, 1, 1, "cards, attack"),
    ("max", Summary::Max, 1, 1, "cards, attack"),
    ("repeats", Summary::Repeats, 1, usize::MAX, "cards, name"),
];

/// The names of all functions.
pub fn function_names() -> impl Iterator<Item = &'static str> + Clone {
    let summaries = SUMMARIES.iter().map(|(name, ..)| *name);
    summaries.chain(SIGNATURES.iter().map(|signature| signature.name))
}

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        name: &Word,
        arguments: &[Argument],
        want: Want,
    ) -> Result<Typed, Diagnostic> {
        let summary = SUMMARIES.iter().find(|(known, ..)| *known == name.text);
        let signature = SIGNATURES
            .iter()
            .find(|signature| signature.name == name.text);
        // `min` and `max` are both, and take a group unless their first argument is a value.
        let of_group = arguments
            .first()
            .is_some_and(|first| match &first.value.kind {
                FormulaKind::Name(word) => {
                    self.group_named(word).is_some() || self.lookup(word).is_none()
                }
                _ => false,
            });
        match (summary, signature, arguments.split_first()) {
            (Some(&(_, summary, least, most, example)), _, Some((first, rest)))
                if of_group || signature.is_none() =>
            {
                if !(least..=most).contains(&rest.len())
                    || rest.iter().any(|rest| rest.filter.is_some())
                {
                    return Err(misused(name, example));
                }
                self.over(summary, first, rest)
            }
            (_, Some(signature), _) => self.function(name, signature, arguments, want),
            _ => Err(Diagnostic::error(
                Code::UnknownName,
                format!("there is no `{}(…)`", shortened(&name.text)),
            )
            .at(name.span)
            .suggest(&name.text, function_names())),
        }
    }

    /// Compiles a group, and brings its members' fields into reach until [`leave`](Self::leave).
    pub fn enter(&mut self, argument: &Argument) -> Result<Group, Diagnostic> {
        let span = argument.value.span;
        let word = match &argument.value.kind {
            FormulaKind::Name(word) => word.as_str(),
            _ => "",
        };
        let Some((level, kind)) = self.group_named(word) else {
            let kinds = self
                .game
                .kinds
                .iter()
                .filter(|kind| kind.role != Role::Match)
                .map(|kind| kind.name.as_str());
            return Err(Diagnostic::error(
                Code::UnknownName,
                "this is not a group of cards, powers or decks",
            )
            .at(span)
            .suggest(word, ["cards", "powers", "decks"].into_iter().chain(kinds)));
        };
        let holder = self
            .scopes
            .iter()
            .rev()
            .enumerate()
            .find(|(_, scope)| scope.level < level);
        let Some((up, holder)) = holder else {
            return Err(
                Diagnostic::error(Code::UnknownName, "only a match has `decks`")
                    .at(span)
                    .help("make this a rule `on match`"),
            );
        };
        let down = level as usize - holder.level as usize;
        self.reads_all_cards |= up + 1 == self.scopes.len();
        let role = if level == Level::Power {
            Role::Power
        } else {
            Role::Card
        };
        let all = self
            .game
            .kinds_of(role)
            .map(|kind| kind.id)
            .filter(|_| level != Level::Deck);
        self.scopes.push(Scope {
            level,
            kinds: kind.map_or_else(|| all.collect(), |kind| vec![kind]),
        });
        let filter = argument
            .filter
            .as_ref()
            .map(|filter| self.checked(filter, Want::Type(Type::Flag)));
        let filter = filter.transpose().inspect_err(|_| self.leave())?;
        Ok(Group {
            up,
            down,
            kind,
            filter: filter.map(|filter| filter.expr),
        })
    }

    pub fn leave(&mut self) {
        self.scopes.pop();
    }

    fn group_named(&self, word: &str) -> Option<(Level, Option<KindId>)> {
        let kind = |role: Role, level: Level| {
            self.game
                .kind_named(word, role)
                .map(|kind| (level, Some(kind.id)))
        };
        kind(Role::Card, Level::Card)
            .or_else(|| kind(Role::Power, Level::Power))
            .or(match word {
                "cards" => Some((Level::Card, None)),
                "powers" => Some((Level::Power, None)),
                "decks" => Some((Level::Deck, None)),
                _ => None,
            })
    }

    fn over(
        &mut self,
        summary: Summary,
        group: &Argument,
        values: &[Argument],
    ) -> Result<Typed, Diagnostic> {
        let group = self.enter(group)?;
        let value = |argument: &Argument| match summary {
            Summary::Repeats => Ok(self.compile(&argument.value, Want::ANY)?.expr),
            _ => Ok(self.numeric(&argument.value, Want::ANY)?.expr),
        };
        let values = values
            .iter()
            .map(value)
            .collect::<Result<Vec<Expr>, Diagnostic>>();
        self.leave();
        Ok(Typed::new(
            Expr::Over(summary, Box::new(group), values?),
            Type::Number,
        ))
    }

    fn function(
        &mut self,
        name: &Word,
        signature: &Signature,
        arguments: &[Argument],
        want: Want,
    ) -> Result<Typed, Diagnostic> {
        let Signature {
            function,
            takes,
            more,
            last_is_optional,
            gives,
            example,
            ..
        } = *signature;
        let most = if more { usize::MAX } else { takes.len() };
        let enough =
            (takes.len() - usize::from(last_is_optional)..=most).contains(&arguments.len());
        if !enough || arguments.iter().any(|argument| argument.filter.is_some()) {
            return Err(misused(name, example));
        }
        if let (Function::Translate, [only]) = (function, arguments) {
            return self.translate(only);
        }
        let (mut exprs, mut passed) = (Vec::new(), None);
        for (index, argument) in arguments.iter().enumerate() {
            let taken = takes
                .get(index)
                .or(takes.last())
                .copied()
                .unwrap_or(Type::Any);
            let passes_through = gives.is_none() && !(function == Function::Pick && index == 0);
            let typed = match function {
                _ if !passes_through => self.checked(&argument.value, Want::Type(taken))?,
                Function::Pick | Function::Given => self.compile(&argument.value, want)?,
                _ => self.numeric(&argument.value, want)?,
            };
            if passes_through {
                passed = Some(passed.map_or(typed.of, |of: Type| of.or(typed.of)));
            }
            exprs.push(typed.expr);
        }
        Ok(Typed::new(
            Expr::Call(function, exprs),
            gives.or(passed).unwrap_or(Type::Any),
        ))
    }
}

fn misused(name: &Word, example: &str) -> Diagnostic {
    Diagnostic::error(
        Code::WrongType,
        format!("`{}` has the wrong things between its brackets", name.text),
    )
    .at(name.span)
    .help(format!("write it like this: {}({example})", name.text))
}
