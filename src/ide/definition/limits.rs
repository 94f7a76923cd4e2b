//! Rules that only keep one number between two bounds, which an editor writes with no typing.

use crate::diagnostic::words::{capitalized, with_article};
use crate::expr::{Expr, Level, Summary};
use crate::game::{Game, Kind, Role, Rule};
use crate::ide::edit::Created;
use crate::ide::form::label;
use crate::ide::model::Limit;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::syntax::{Operator, TextEdit, quote};

/// What a rule limits, if that is all that it does.
pub(super) fn read(rule: &Rule, game: &Game) -> Option<Limit> {
    let [test] = &rule.tests[..] else {
        return None;
    };
    let number = |expr: &Expr| match expr {
        Expr::Constant(value) => value.number(),
        _ => None,
    };
    let (term, min, max) = match &test.require {
        Expr::Between(three) => (
            &three[0],
            Some(number(&three[1])?),
            Some(number(&three[2])?),
        ),
        Expr::Chain(term, rest) => match &rest[..] {
            [(Operator::AtLeast, min)] => (&**term, Some(number(min)?), None),
            [(Operator::AtMost, max)] => (&**term, None, Some(number(max)?)),
            [(Operator::Equal, both)] => (&**term, Some(number(both)?), number(both)),
            _ => return None,
        },
        _ => return None,
    };
    let (kind, field) = match (test.subject.level, &test.subject.kinds[..], term) {
        (Level::Card, &[kind], Expr::Field { up: 0, field }) => {
            let kind = game.kind(kind)?;
            (
                Some(kind),
                Some(kind.typed_fields().find(|it| it.id == *field)?),
            )
        }
        (Level::Deck, _, Expr::Over(Summary::Count, group, _))
            if (group.up, group.down) == (0, 1) && group.filter.is_none() =>
        {
            (group.kind.and_then(|id| game.kind(id)), None)
        }
        _ => return None,
    };
    Some(Limit {
        kind: kind.map(|it| it.name.clone()),
        field: field.map(|it| it.name.clone()),
        min,
        max,
    })
}

/// The text of a rule with this code, unless the limit has no bound or names nothing.
fn write(limit: &Limit, code: &str, game: &Game) -> Option<String> {
    let kind: Option<&Kind> = match &limit.kind {
        Some(name) => Some(game.kind_named(name, Role::Card)?),
        None => None,
    };
    let (test, range) = match (limit.min, limit.max) {
        (Some(min), Some(max)) if min == max => (format!("= {min}"), format!("exactly {min}")),
        (Some(min), Some(max)) => (
            format!("between {min} and {max}"),
            format!("from {min} to {max}"),
        ),
        (Some(min), None) => (format!(">= {min}"), format!("at least {min}")),
        (None, max) => (format!("<= {}", max?), format!("at most {}", max?)),
    };
    let (subject, term, says, message, help) = match (kind, &limit.field) {
        (Some(kind), Some(key)) => {
            let (key, field) = (&kind.field(key)?.name, label(key).to_lowercase());
            let holder = capitalized(&with_article(&kind.label));
            (
                &*kind.label,
                key.clone(),
                format!("{holder}'s {field} is {range}."),
                format!("\"{{name}}\" has {field} {{{key}}}, but it must be {range}"),
                format!("make its {field} {range}"),
            )
        }
        (kind, None) => {
            let term = format!("count({})", kind.map_or("cards", |it| &it.label));
            let cards = match kind {
                Some(kind) => format!("{} cards", kind.label),
                None => "cards".to_owned(),
            };
            let message = format!(
                "the number of {cards} in \"{{name}}\" is {{{term}}}, but it must be {range}"
            );
            let says = format!("The number of {cards} in a deck is {range}.");
            (
                "deck",
                term,
                says,
                message,
                format!("add or take out {cards}"),
            )
        }
        (None, Some(_)) => return None,
    };
    let [code, says, message, help] = [code, &says, &message, &help].map(quote);
    Some(format!(
        "rule {code} on {subject} {{\n  says: {says}\n  require: {term} {test}\n  message: {message}\n  help: {help}\n}}"
    ))
}

impl Workspace {
    /// A rule that it replaces passes on its code, which `ignore` and `breaks` may name. So a rule
    /// of the game that this one extends is replaced too.
    pub(super) fn set_limit(&mut self, analysis: &Analysis, limit: &Limit) -> Created {
        let ((own, _), game) = (analysis.require_own()?, analysis.game());
        let bounds = [limit.min, limit.max];
        if limit.min.zip(limit.max).is_some_and(|(min, max)| min > max)
            || bounds.iter().flatten().any(|it| !it.is_finite())
        {
            return Err(Refusal::new(
                "The smallest number cannot be more than the largest.",
            ));
        }
        let is_same = |it: Limit| (&it.kind, &it.field) == (&limit.kind, &limit.field);
        let same = game
            .rules
            .iter()
            .find(|it| read(it, game).is_some_and(is_same));
        let place = same.and_then(|it| analysis.place_at(it.span));
        let place = place.filter(|it| it.item() == own || same.is_some_and(|it| it.house));
        if bounds == [None; 2] {
            return match place {
                Some(place) => self.remove_rule(&place),
                None if same.is_some() => Err(Refusal::new(
                    "This rule comes from another game. You can switch it off in the house rules.",
                )),
                None => Ok(None),
            };
        }
        let is_free = |code: &String| game.rules.iter().all(|it| *it.code != **code);
        let free = || {
            (1..usize::MAX)
                .map(|it| format!("limit-{it}"))
                .find(is_free)
        };
        let code = same.map(|it| it.code.to_string()).or_else(free);
        let text = code.and_then(|code| write(limit, &code, game));
        let text = text.ok_or_else(Refusal::gone)?;
        let (parent, index) = match place.as_ref().and_then(|it| it.parent()) {
            Some(old) => old,
            None => (own, usize::MAX),
        };
        let new = self.insert(&parent, index.saturating_add(1), &text)?;
        match place {
            Some(old) => self
                .rewrite(&old.file, |it| it.remove_block(&old.path))
                .map(|()| Some(old.id())),
            None => Ok(Some(new.id())),
        }
    }

    /// After a rename, brings up to date the words of the limits that nobody has reworded.
    pub(super) fn reword_limits(&mut self, before: &Analysis) -> Created {
        let (after, mut edits) = (self.outline(), Vec::new());
        let written = |rule: &Rule, game: &Game| write(&read(rule, game)?, &rule.code, game);
        let edit = |old: &Rule| {
            let new = after.game().rules.iter().find(|it| it.code == old.code)?;
            let (place, typed) = (after.place_at(new.span)?, before.place_at(old.span)?);
            let source = &before.source(old.span)?.text;
            let typed = source.get(before.block(&typed)?.whole.range())?;
            let is_as_written = written(old, before.game())?
                .split_whitespace()
                .eq(typed.split_whitespace());
            // The new words take the place of the old, line by line, so the indent stays.
            let indents = typed
                .split_inclusive('\n')
                .map(|it| it.split_at(it.len() - it.trim_start().len()));
            let text = written(new, after.game())
                .filter(|it| is_as_written && it.lines().count() == typed.lines().count())?;
            let lines = indents.zip(text.lines()).map(|((indent, old), new)| {
                [indent, new.trim_start(), &old[old.trim_end().len()..]].concat()
            });
            let range = after.block(&place)?.whole.range();
            Some((place.file, TextEdit::new(range, String::from_iter(lines))))
        };
        edits.extend(before.game().rules.iter().filter_map(edit));
        self.replace_all(edits).map(|()| None)
    }
}
