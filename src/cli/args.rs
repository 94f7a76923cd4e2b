//! The commands. Each one's own flags stand in its file.

use clap::{Parser, Subcommand};

use super::{
    balance, build, calibrate, check, explain, export, fmt, lsp, new, night, pack, play, preview,
    rules, simulate, stats,
};

/// Checks your own game cards against the rules, and prints them at home.
#[derive(Parser)]
#[command(
    name = "deckpress",
    version,
    max_term_width = 100,
    after_help = "\
Example:
  deckpress new my-cards
  deckpress build my-cards/main.cards

`deckpress FILE` is short for `deckpress build FILE`.
Each command has its own help: deckpress build --help"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

// Only the command that is run gets its flags set up. A doc comment on a struct of flags would
// then replace the command's own line of help.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Makes a folder with a few cards to start from
    #[command(after_help = "\
Examples:
  deckpress new my-cards
  deckpress new my-game --game own
  deckpress new my-game --from cards.xlsx")]
    New(new::Args),

    /// Finds every mistake in cards and decks
    #[command(after_help = "\
Examples:
  deckpress check my.cards
  deckpress check --match mine.cards yours.cards")]
    Check(check::Args),

    /// Checks the cards, and makes a PDF to print and cut
    #[command(after_help = "\
Examples:
  deckpress build my.cards
  deckpress build my.cards --deck Breakfast --paper letter --backs duplex
  deckpress build --blank 9

A `print { }` block in the file gives defaults for these flags.")]
    Build(build::Args),

    /// Makes pictures, a print shop's PDF, a deck to play online, or a spreadsheet
    #[command(after_help = "\
Examples:
  deckpress export my.cards --to png -o pictures
  deckpress export my.cards --to png --preset mpc --backs -o shop
  deckpress export my.cards --to tts --deck Breakfast -o table")]
    Export(export::Args),

    /// Makes one zip of a file and all that it uses, to pass on or to open in the app
    #[command(after_help = "Example:\n  deckpress pack my.cards -o my-game.zip")]
    Pack(pack::Args),

    /// Makes a test sheet that shows how far your printer's backs miss their fronts
    #[command(after_help = "Example:\n  deckpress calibrate -o test.pdf")]
    Calibrate(calibrate::Args),

    /// Tidies card files, and keeps their comments and meaning
    #[command(after_help = "Example:\n  deckpress fmt my.cards")]
    Fmt(fmt::Args),

    /// Shows the cards in your browser, and each change as you save it
    #[command(after_help = "Example:\n  deckpress preview my.cards")]
    Preview(preview::command::Args),

    /// Says what a code means, with a wrong and a right example
    #[command(after_help = "Example:\n  deckpress explain legend-hearts")]
    Explain(explain::Args),

    /// Says the rules in force in plain words, with the house rules marked
    #[command(after_help = "Example:\n  deckpress rules my.cards")]
    Rules(rules::Args),

    /// Shows how the fields are spread in each deck, and the odds of drawing a card
    #[command(after_help = "\
Examples:
  deckpress stats my.cards
  deckpress stats my.cards --deck Mine --draw 7 --want \"cost <= 2\"")]
    Stats(stats::Args),

    /// Plays many games between bots, to find unfair decks and cards
    #[command(after_help = "\
Examples:
  deckpress simulate my.cards
  deckpress simulate my.cards --deck Mine --deck Yours --report out/report.html")]
    Simulate(simulate::Args),

    /// Checks and ranks several players' decks, and prints all that a game night needs
    #[command(after_help = "\
Examples:
  deckpress night red.cards blue.xlsx green.zip
  deckpress night red.cards blue.xlsx green.zip -o game-night.pdf --paper letter")]
    Night(night::Args),

    /// Finds a few small changes that make the decks fair, and writes changed copies
    #[command(after_help = "\
Examples:
  deckpress balance red.cards blue.zip green.xlsx -o fair
  deckpress balance all.cards -o fair --keep \"Sir Spoon\"")]
    Balance(balance::Args),

    /// Plays a game in the terminal, against a bot or between people
    #[command(after_help = "\
Examples:
  deckpress play my.cards
  deckpress play my.cards --people 2 --deck Mine --deck Yours")]
    Play(play::Args),

    /// Helps your text editor with card files, as a language server
    #[command(after_help = "\
Example:
  deckpress lsp

Your editor runs this by itself, and talks to it on standard input and output.")]
    Lsp(lsp::Args),

    /// Prints a script that lets your shell complete commands and flags
    #[command(after_help = "Example:\n  deckpress completions bash >> ~/.bash_completion")]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}
