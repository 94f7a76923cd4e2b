//! `deckpress explain`.

use super::console::{Console, Failed, Tone};
use crate::diagnostic::words::strip_controls;
use crate::project::explain::{codes, explain};

#[derive(clap::Args)]
pub struct Args {
    /// A code from a message, such as deck-size. Leave it out for a list of all
    code: Option<String>,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let Some(code) = &args.code else {
        console.say(&String::from_iter(codes().map(|code| format!("{code}\n"))));
        return Ok(());
    };
    let text = explain(code).map_err(|diagnostic| console.fail(diagnostic))?;
    let heading = console.toned(&strip_controls(&code.to_lowercase()), Tone::Strong);
    console.say(&format!("{heading}\n\n{text}"));
    Ok(())
}
