//! A deck's entries that are not written as `3 x "Name"`.

use super::{Hint, certain, syntax};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Diagnostic, Fix};
use crate::syntax::lines::is_space;
use crate::syntax::mistake::QUOTES;
use crate::syntax::quote;

const LISTING: &str = "a deck lists its cards in quotes, like this: 3 x \"Name\"";

impl Hint<'_> {
    /// In a deck: `"Ninja" x 2`, `Ninja x2`, `2 Ninja`, or two names with no comma between them.
    pub(super) fn listing(&self) -> Diagnostic {
        let span = self.mistake.span;
        let typed = self.at(span);
        if let Some((second, _)) = typed.match_indices(['"', '”']).nth(1)
            && let Some(rest) = typed.get(second + 1..).filter(|rest| rest.contains('"'))
        {
            let fix = certain("Add the comma", span.part(second + 1..second + 1), ",");
            let start = typed.len() - rest.trim_start().len();
            let at = span.part(start..typed.len());
            let is_listing = rest
                .trim_start()
                .starts_with(|c: char| c == '"' || c.is_ascii_digit());
            return syntax(
                at,
                "a comma is missing before this",
                "add one, or start a new line",
            )
            .fix(is_listing.then_some(fix));
        }
        let bullets = ["- ", "* ", "• "].into_iter();
        let unbulleted = bullets.fold(typed, |rest, bullet| {
            rest.strip_prefix(bullet).unwrap_or(rest)
        });
        let (count, name, is_clear) = count_and_name(unbulleted);
        let name = name.trim_matches(|c| is_space(c) || QUOTES.contains(&c));
        if !name.contains(char::is_alphabetic) || name.contains('"') {
            return self.say("I cannot read this", LISTING);
        }
        let fixed = match count {
            "" => quote(name),
            _ => format!("{count} x {}", quote(name)),
        };
        let message = match !count.is_empty() && typed.starts_with(QUOTES) {
            true => "the number goes before the name",
            false => "a card's name needs double quotes",
        };
        let fix = Fix::new(format!("Write {}", shortened(&fixed)), span, &fixed);
        self.say(
            message,
            format!("write it like this: {}", shortened(&fixed)),
        )
        .fix(fix.certain_if(is_clear))
    }
}

/// Splits `2 x Ninja` or `Ninja x2` into its count, which may be empty, and its name. The flag says
/// whether the digits cannot be a part of the name, as they can in `Agent 7`.
fn count_and_name(typed: &str) -> (&str, &str, bool) {
    const TIMES: [char; 4] = ['x', 'X', '×', '*'];
    let is_digit = |c: char| c.is_ascii_digit();
    let (count, rest) = typed.split_at(typed.len() - typed.trim_start_matches(is_digit).len());
    if !count.is_empty() {
        let name = rest
            .trim_start()
            .strip_prefix(TIMES)
            .filter(|it| it.starts_with(is_space));
        return (
            count,
            name.unwrap_or(rest),
            name.is_some() || rest.starts_with(is_space),
        );
    }
    let (rest, count) = typed.split_at(typed.trim_end_matches(is_digit).len());
    let is_apart = |name: &&str| name.ends_with(is_space) || name.ends_with(QUOTES);
    let rest = rest.trim_end();
    match rest
        .strip_suffix(TIMES)
        .filter(is_apart)
        .or_else(|| rest.strip_suffix([':', '=']))
    {
        _ if count.is_empty() => ("", typed, !typed.contains(is_digit)),
        Some(name) => (count, name, true),
        None if rest.ends_with(QUOTES) => (count, rest, true),
        None => ("", typed, false),
    }
}
