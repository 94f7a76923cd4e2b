//! The markup of other card tools, written as this one's.

use std::borrow::Cow;

use super::read::{Cell, is_error};
use super::table::{Column, Table};

/// Tags that stand for one piece of text.
#[rustfmt::skip]
const SINGLE: [(&str, &str); 10] = [
    ("<br>", "\n"), ("<br/>", "\n"), ("<br />", "\n"), ("</br>", "\n"),
    ("<p>", ""), ("</p>", "\n"), ("<ul>", "\n"), ("</ul>", ""), ("<li>", "• "), ("</li>", "\n"),
];
#[rustfmt::skip]
const ENTITIES: [(&str, char); 11] = [
    ("mdash", '—'), ("ndash", '–'), ("hellip", '…'), ("times", '×'), ("bull", '•'), ("apos", '\''),
    ("nbsp", '\u{a0}'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("amp", '&'),
];
/// Tags that go around text, and the stars that do so here.
const PAIRED: [(&str, &str, &str); 4] = [
    ("<b>", "</b>", "**"),
    ("<strong>", "</strong>", "**"),
    ("<i>", "</i>", "*"),
    ("<em>", "</em>", "*"),
];

/// Bounds on what the placeholders of one cell can add to it.
const MOST_PLACEHOLDERS: usize = 16;
const LONGEST_PLACEHOLDER: usize = 200;

/// A cell as [`translated`] gives it, with `{{ name }}` replaced by the cell under that header.
pub fn of_cell<'t>(table: &'t Table, cell: &Cell) -> Cow<'t, str> {
    let mut parts = table.text(cell).splitn(MOST_PLACEHOLDERS, "{{");
    let mut text = Cow::from(parts.next().unwrap_or_default());
    for part in parts {
        let filled = part.split_once("}}").and_then(|(header, rest)| {
            let is_headed = |it: &&Column| !it.letters().eq_ignore_ascii_case(header.trim());
            let column = table.column(header).filter(is_headed)?;
            let row = table.sheet.row(cell.row)?;
            let value = row.get(column.number).map_or("", |it| table.text(it));
            (value.len() <= LONGEST_PLACEHOLDER).then(|| [value, rest].concat())
        });
        *text.to_mut() += &filled.unwrap_or_else(|| ["{{", part].concat());
    }
    match text {
        Cow::Borrowed(text) => translated(text),
        Cow::Owned(text) => translated(&text).into_owned().into(),
    }
}

/// A text with `<b>`, `<i>`, `_words_`, `<br>` and `%n` turned into stars and line breaks.
pub fn translated(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '%', '&', '_']) {
        return text.into();
    }
    let mut text = underlined(text).replace("%n", "\n");
    for (tag, meaning) in SINGLE {
        text = Vec::from_iter(split(&text, tag)).join(meaning);
    }
    for (open, close, stars) in PAIRED {
        text = paired(&text, open, close, stars);
    }
    let mut parts = text.split('&');
    let start = parts.next().unwrap_or_default().to_owned();
    let rest = parts.map(|part| entity(part).unwrap_or_else(|| format!("&{part}")));
    (start + &String::from_iter(rest)).trim().to_owned().into()
}

/// What follows an `&`, with the `amp;` or `#233;` at its start as the letter that it stands for.
fn entity(text: &str) -> Option<String> {
    let (name, rest) = text.split_once(';')?;
    let letter = match name.strip_prefix('#') {
        Some(code) => char::from_u32(code.parse().ok()?).filter(|it| !it.is_control())?,
        None => ENTITIES.iter().find(|it| it.0 == name)?.1,
    };
    Some(format!("{letter}{rest}"))
}

/// A cell that [`translated`] reads as this very text.
pub fn protected(text: &str) -> Cow<'_, str> {
    if translated(text) == text && !is_error(text) && !text.contains("{{") {
        return text.into();
    }
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let text = text.replace("%n", "&#37;n").replace('_', "&#95;");
    let text = text.replace("{{", "&#123;&#123;");
    let unlike_an_error = text.strip_prefix('#').map(|rest| format!("&#35;{rest}"));
    unlike_an_error.unwrap_or(text).into()
}

/// Turns `_words_` into `*words*`, but leaves `snake_case` and blanks such as `___` alone.
fn underlined(text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let mut open = None;
    for at in 0..letters.len() {
        let [before, after] =
            [at.wrapping_sub(1), at + 1].map(|it| *letters.get(it).unwrap_or(&' '));
        let is_edge = |outer: char, inner: char| !outer.is_alphanumeric() && !inner.is_whitespace();
        match (letters[at], open) {
            ('\n', _) => open = None,
            _ if before == '_' || after == '_' => {}
            ('_', Some(start)) if is_edge(after, before) => {
                (letters[start], letters[at], open) = ('*', '*', None)
            }
            ('_', _) if is_edge(before, after) && !".,!?;:".contains(after) => open = Some(at),
            _ => {}
        }
    }
    letters.into_iter().collect()
}

/// The parts of a text around a tag, in any letter case.
fn split<'a>(text: &'a str, tag: &str) -> impl Iterator<Item = &'a str> {
    let lengths = Vec::from_iter(text.to_ascii_lowercase().split(tag).map(str::len));
    lengths.into_iter().scan(0, move |start, length| {
        let from = std::mem::replace(start, *start + length + tag.len());
        text.get(from..from + length)
    })
}

/// Stars must touch their words, so spaces move outside. A tag that never closes holds to the next.
fn paired(text: &str, open: &str, close: &str, stars: &str) -> String {
    let starred = |line: &str| match line.trim() {
        "" => line.to_owned(),
        words => line.replacen(words, &format!("{stars}{words}{stars}"), 1),
    };
    let mut parts = split(text, open);
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let mut halves = split(part, close);
        let inside = halves.next().unwrap_or_default();
        out.extend(inside.split_inclusive('\n').map(starred));
        out.extend(halves);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_become_stars_and_the_rest_stays() {
        assert_eq!(
            translated("<B>Dusk: </B>hoot.%n<i>Twice<br/>more"),
            "**Dusk:** hoot.\n*Twice*\n*more*"
        );
        assert_eq!(translated("caf&#233; &amp;lt; &x;"), "café &lt; &x;");
        assert_eq!(translated("1 < 2, 50% <gold> R&D"), "1 < 2, 50% <gold> R&D");
        assert_eq!(
            translated("(_once_) a_b_c ___ or _ and _."),
            "(*once*) a_b_c ___ or _ and _."
        );
    }

    #[test]
    fn a_protected_text_reads_back_as_it_was() {
        for text in [
            "<b>a</b>",
            "5%n &lt; &amp;",
            "#REF!",
            "R&D < 5%",
            "_a_ {{b}}",
        ] {
            assert_eq!(translated(&protected(text)), text);
        }
    }
}
