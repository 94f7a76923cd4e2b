//! `deckpress explain`, which reads from the manual's page of codes.

use super::Failed;
use super::console::{Console, Tone};
use crate::diagnostic::words::{quoted, strip_controls};
use crate::diagnostic::{Code, Diagnostic, nearest};

const PAGE: &str = include_str!("../../docs/codes.md");

#[derive(clap::Args)]
pub struct Args {
    /// A code from a message, such as deck-size. Leave it out for a list of all
    code: Option<String>,
}

/// Each code with the text under its heading.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    PAGE.split("\n### ")
        .skip(1)
        .filter_map(|entry| entry.split("\n## ").next()?.split_once('\n'))
}

pub fn find(code: &str) -> Option<&'static str> {
    entries()
        .find(|(known, _)| known.eq_ignore_ascii_case(code.trim()))
        .map(|(_, text)| text)
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let codes = entries().map(|(code, _)| code);
    let Some(code) = &args.code else {
        console.say(&codes.map(|code| format!("{code}\n")).collect::<String>());
        return Ok(());
    };
    let Some(entry) = find(code) else {
        let help = match nearest(code, codes) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                "`deckpress explain` lists the codes; `deckpress rules FILE` explains a game's own"
                    .to_owned()
            }
        };
        return Err(console.fail(
            Diagnostic::error(
                Code::UnknownRule,
                format!("I know no code {}", quoted(code)),
            )
            .help(help),
        ));
    };
    let mut text = format!(
        "{}\n\n",
        console.toned(&strip_controls(&code.to_lowercase()), Tone::Strong)
    );
    let mut in_example = false;
    for line in entry.trim().lines() {
        match line.starts_with("```") {
            true => in_example = !in_example,
            false => {
                text += &format!(
                    "{}{line}\n",
                    if in_example && !line.is_empty() {
                        "    "
                    } else {
                        ""
                    }
                )
            }
        }
    }
    console.say(&text);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_of_the_language_is_explained() {
        let missing: Vec<&&str> = Code::LANGUAGE
            .iter()
            .filter(|code| find(code).is_none())
            .collect();
        assert_eq!(missing, Vec::<&&str>::new());
    }
}
