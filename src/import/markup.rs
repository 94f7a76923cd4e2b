//! The markup of other card tools, written as this one's.

use std::borrow::Cow;

use super::read::is_error;

/// Tags that stand for one piece of text.
const SINGLE: [(&str, &str); 26] = [
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("</br>", "\n"),
    ("%n", "\n"),
    ("<p>", ""),
    ("</p>", "\n"),
    ("<ul>", "\n"),
    ("</ul>", ""),
    ("<li>", "• "),
    ("</li>", "\n"),
    ("&mdash;", "—"),
    ("&ndash;", "–"),
    ("&hellip;", "…"),
    ("&times;", "×"),
    ("&bull;", "•"),
    ("&#8226;", "•"),
    ("&apos;", "'"),
    ("&#39;", "'"),
    ("&nbsp;", "\u{a0}"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#37;", "%"),
    ("&#35;", "#"),
    ("&amp;", "&"),
];
/// Tags that go around text, and the stars that do so here.
const PAIRED: [(&str, &str, &str); 4] = [
    ("<b>", "</b>", "**"),
    ("<strong>", "</strong>", "**"),
    ("<i>", "</i>", "*"),
    ("<em>", "</em>", "*"),
];

/// A cell's text with `<b>`, `<i>`, `<br>` and `%n` turned into stars and line breaks.
pub fn translated(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '%', '&']) {
        return text.into();
    }
    let mut text = text.to_owned();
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
    if translated(text) == text && !is_error(text) {
        return text.into();
    }
    let swaps = [("&", "&amp;"), ("<", "&lt;"), ("%n", "&#37;n")];
    let text = swaps
        .iter()
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    text.strip_prefix('#')
        .map_or(text.clone(), |rest| format!("&#35;{rest}"))
        .into()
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
    }

    #[test]
    fn a_protected_text_reads_back_as_it_was() {
        for text in ["<b>a</b>", "5%n &lt; &amp;", "#REF!", "R&D < 5%"] {
            assert_eq!(translated(&protected(text)), text);
        }
    }
}
