//! `deckpress rules`.

use std::path::PathBuf;

use super::console::{Console, Failed, Tone};
use super::disk::Disk;
use super::input::Input;
use crate::diagnostic::words::strip_controls;
use crate::project::Goal;
use crate::rules::Topic;
use crate::text::without_markup;

/// The longest line.
const WIDTH: usize = 96;

#[derive(clap::Args)]
pub struct Args {
    /// A card file. Leave it out for the rules of --game
    #[arg(required_unless_present = "game")]
    file: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let job = args
        .input
        .job(Vec::from_iter(args.file.clone()), Goal::Rules);
    let book = job.read(&Disk::default()).rule_book().map_err(|problems| {
        console.report_all(&problems.diagnostics, &problems.sources);
        Failed
    })?;
    let mut text = format!(
        "{}\n",
        console.toned(&strip_controls(&book.title), Tone::Strong)
    );
    text.extend(book.by.map(|by| format!("{}\n", strip_controls(&by))));
    for section in &book.sections {
        text += &format!(
            "\n{}\n",
            console.toned(&strip_controls(&section.heading), Tone::Strong)
        );
        for paragraph in &section.paragraphs {
            let plain = match section.topic {
                Topic::Rules => paragraph.text.clone(),
                Topic::Guide | Topic::Glossary => without_markup(&paragraph.text),
            };
            let code = paragraph
                .code
                .as_ref()
                .map(|code| format!(" [{code}]"))
                .unwrap_or_default();
            let change = paragraph
                .change
                .as_ref()
                .map(|change| format!(" ({change})"))
                .unwrap_or_default();
            let words = strip_controls(&format!("{plain}{code}{change}")).into_owned();
            text += &match paragraph.change {
                // It stays on one line, so that the mark and the rule are found together.
                Some(_) => format!(
                    "{}\n",
                    console.toned(&format!("  * {words}"), Tone::Changed)
                ),
                None => wrapped(&words),
            };
        }
    }
    if book.sections.is_empty() {
        text += "\nThis game has no rules to check.\n";
    }
    console.say(&text);
    Ok(())
}

/// A paragraph as an item of a list.
fn wrapped(paragraph: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent("  - ")
        .subsequent_indent("    ");
    textwrap::fill(
        paragraph,
        options
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace),
    ) + "\n"
}
