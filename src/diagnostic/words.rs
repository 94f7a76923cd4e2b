//! Small pieces of English for messages.

use std::borrow::Cow;
use std::fmt::Display;

/// The most letters of the user's own text that a message repeats.
const QUOTED_LETTERS: usize = 80;
/// The most members that a list in a message names.
const LISTED: usize = 24;

/// `"Name"`, shortened if it is long.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// The text, or its start and an ellipsis if it is long.
pub fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(QUOTED_LETTERS) {
        Some((end, _)) => format!("{}…", text.get(..end).unwrap_or_default()).into(),
        None => text.into(),
    }
}

/// "1 card" or "1,200 cards".
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// "100,000".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A word as a shell needs it. A deck's name, which a friend may have written, never runs as code.
pub fn for_shell(word: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "-_./:=".contains(letter) || letter == std::path::MAIN_SEPARATOR
    };
    if word.chars().all(is_plain) && !word.is_empty() {
        word.into()
    } else if word
        .chars()
        .all(|letter| is_plain(letter) || " ',()&+#?".contains(letter))
    {
        format!("\"{word}\"").into()
    } else if cfg!(windows) {
        // For PowerShell, which also takes typographic quotes as quotes.
        let doubled =
            |letter: char| std::iter::repeat_n(letter, 1 + usize::from("'‘’‚‛".contains(letter)));
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>()).into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

/// The text with a capital as its first letter.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// "a legend" or "an ability".
pub fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// "a, b or c", with `last_joint` before the last.
pub fn listed<T: Display>(members: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    joined(
        &mut members.into_iter().map(|it| it.to_string()),
        last_joint,
    )
}

/// It takes `dyn`, since a copy for each of its many callers would slow the build.
fn joined(words: &mut dyn Iterator<Item = String>, last_joint: &str) -> String {
    let mut words: Vec<String> = words.take(LISTED + 1).collect();
    if let Some(extra) = words.get_mut(LISTED) {
        "others".clone_into(extra);
    }
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {last_joint} {last}", rest.join(", ")),
    }
}

/// The text with every character replaced that could steer a terminal, line ends included.
pub fn strip_controls(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if steers(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1, "card"), "1 card");
        assert_eq!(counted(1_000_020, "card"), "1,000,020 cards");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert!(listed(0..100, "and").ends_with("23 and others"));
    }

    #[test]
    fn a_name_cannot_steer_the_terminal() {
        assert_eq!(strip_controls("a\u{1b}[2J\nb"), "a\u{fffd}[2J b");
    }
}
