//! What each code means, from the manual's page of codes.

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::game::effect;

const PAGE: &str = include_str!("../../docs/codes.md");

/// Each code with the text under its heading.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    PAGE.split("\n### ")
        .skip(1)
        .filter_map(|entry| entry.split("\n## ").next()?.split_once('\n'))
}

/// The codes of the language and of the built-in games.
pub fn codes() -> impl Iterator<Item = &'static str> + Clone {
    entries().map(|(code, _)| code)
}

/// The text about a code, with its examples indented.
pub fn explain(code: &str) -> Result<String, Diagnostic> {
    let found = entries().find(|(known, _)| known.eq_ignore_ascii_case(code.trim()));
    let (code, entry) = found.ok_or_else(|| unknown(code))?;
    let (mut text, mut in_example) = (String::new(), false);
    for line in entry.trim().lines() {
        match line {
            _ if line.starts_with("```") => in_example = !in_example,
            _ if in_example && !line.is_empty() => text += &format!("    {line}\n"),
            _ => text += &format!("{line}\n"),
        }
    }
    if code == Code::BadEffect.as_str() {
        let examples = text.find("Wrong:").unwrap_or(text.len());
        text.insert_str(examples, &(effect::catalog() + "\n"));
    }
    Ok(text)
}

fn unknown(code: &str) -> Diagnostic {
    let message = format!("I know no code {}", quoted(code));
    let diagnostic = Diagnostic::error(Code::UnknownRule, message);
    match nearest(code, codes()) {
        Some(near) => diagnostic.help(format!("did you mean `{near}`?")),
        None => diagnostic.worded_help(|wording| {
            wording.pick(
                "`deckpress explain` lists the codes; `deckpress rules FILE` explains a game's own",
                "a game's own codes are in the list of its rules",
            )
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_of_the_language_is_explained() {
        let missing = Code::LANGUAGE.iter().filter(|code| explain(code).is_err());
        assert_eq!(missing.collect::<Vec<_>>(), Vec::<&&str>::new());
    }
}
