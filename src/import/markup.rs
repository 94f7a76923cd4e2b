//! The markup of other card tools, written as this one's.

use std::borrow::Cow;

use super::read::{Area, Cell, is_error};
use super::table::Table;

/// Tags that stand for one piece of text.
#[rustfmt::skip]
const SINGLE: [(&str, &str); 28] = [
    ("<br>", "\n"), ("<br/>", "\n"), ("<br />", "\n"), ("</br>", "\n"), ("%n", "\n"),
    ("<p>", ""), ("</p>", "\n"), ("<ul>", "\n"), ("</ul>", ""), ("<li>", "• "), ("</li>", "\n"),
    ("&mdash;", "—"), ("&ndash;", "–"), ("&hellip;", "…"), ("&times;", "×"), ("&bull;", "•"),
    ("&#8226;", "•"), ("&apos;", "'"), ("&#39;", "'"), ("&nbsp;", "\u{a0}"), ("&lt;", "<"),
    ("&gt;", ">"), ("&quot;", "\""), ("&#37;", "%"), ("&#35;", "#"), ("&#95;", "_"),
    ("&#123;", "{"), ("&amp;", "&"),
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
            let column = table
                .column(header)
                .filter(|it| !it.letters().eq_ignore_ascii_case(header.trim()))?;
            let row = table.sheet.rows(Area::ALL.below(cell.row - 1)).next()?;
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
    let mut text = underlined(text);
    for (open, close, stars) in PAIRED {
        text = paired(&text, open, close, stars);
    }
    for (tag, meaning) in SINGLE {
        text = single(&text, tag, meaning);
    }
    text.trim().to_owned().into()
}

/// A cell that [`translated`] reads as this very text.
pub fn protected(text: &str) -> Cow<'_, str> {
    if translated(text) == text && !is_error(text) && !text.contains("{{") {
        return text.into();
    }
    let swaps = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        ("%n", "&#37;n"),
        ("_", "&#95;"),
        ("{{", "&#123;&#123;"),
    ];
    let text = swaps
        .iter()
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    text.strip_prefix('#')
        .map_or(text.clone(), |rest| format!("&#35;{rest}"))
        .into()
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

fn single(text: &str, tag: &str, meaning: &str) -> String {
    let lower = if tag.starts_with('<') {
        text.to_ascii_lowercase()
    } else {
        text.to_owned()
    };
    let (mut out, mut done) = (String::new(), 0);
    for (at, _) in lower.match_indices(tag) {
        out += text.get(done..at).unwrap_or_default();
        out += meaning;
        done = at + tag.len();
    }
    out + text.get(done..).unwrap_or_default()
}

/// Stars must touch their words, so spaces move outside. A tag that never closes holds to the end.
fn paired(text: &str, open: &str, close: &str, stars: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let find = |tag: &str, from: usize| Some(from + lower.get(from..)?.find(tag)?);
    let (mut out, mut done) = (String::new(), 0);
    while let Some(start) = find(open, done) {
        let end = find(close, start).unwrap_or(text.len());
        out += text.get(done..start).unwrap_or_default();
        let inside = text.get(start + open.len()..end).unwrap_or_default();
        let inside = SINGLE
            .iter()
            .filter(|(_, it)| *it == "\n")
            .fold(inside.to_owned(), |inside, (tag, it)| {
                single(&inside, tag, it)
            });
        for line in inside.split_inclusive('\n') {
            let words = line.trim();
            out += &if words.is_empty() {
                line.to_owned()
            } else {
                line.replacen(words, &format!("{stars}{words}{stars}"), 1)
            };
        }
        done = end + close.len();
    }
    out + text.get(done..).unwrap_or_default()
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
