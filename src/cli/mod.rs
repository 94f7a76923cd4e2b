//! The command line: the only place that knows a disk or a terminal.
#![allow(clippy::disallowed_methods)]

mod args;
mod balance;
mod build;
mod calibrate;
mod check;
mod command_line;
mod console;
mod decks;
mod disk;
mod explain;
mod export;
mod fmt;
mod input;
mod launch;
mod lsp;
mod new;
mod night;
mod output;
mod pack;
mod play;
mod preview;
mod print_flags;
mod progress;
mod rules;
mod simulate;
mod spreadsheet_flags;
mod stats;

use std::process::ExitCode;
use std::thread;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use rayon::ThreadPoolBuilder;

use args::{Arguments, Command};
use command_line::CommandLine;
use console::{Console, Failed};

use crate::limits::STACK_BYTES;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let line = CommandLine::read();
    let Some(command) = Arguments::parse_from(&line.words).command else {
        return finish(launch::welcome);
    };
    // If a host has set up the threads already, they serve as they are.
    let _ = ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build_global();
    let work = move || {
        finish(|console| match command {
            Command::Build(args) if line.is_short => launch::build(args, console),
            command => run(command, console),
        })
    };
    let work = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    work.ok()
        .and_then(|work| work.join().ok())
        .unwrap_or(ExitCode::FAILURE)
}

fn finish(work: impl FnOnce(&mut Console) -> Result<(), Failed>) -> ExitCode {
    let mut console = Console::new();
    let outcome = work(&mut console);
    if let Some(reason) = &console.refusal {
        refuse(reason);
    }
    match outcome.and(console.close()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failed) => ExitCode::FAILURE,
    }
}

/// Ends the program as for any wrong command line, with the usage of the command that was given.
fn refuse(reason: &str) -> ! {
    let given = Arguments::command().get_matches_from(CommandLine::read().words);
    let mut program = Arguments::command();
    program.build();
    let command = program.find_subcommand(given.subcommand_name().unwrap_or_default());
    let mut command = command.unwrap_or(&program).clone();
    command.error(ErrorKind::ArgumentConflict, reason).exit()
}

fn run(command: Command, console: &mut Console) -> Result<(), Failed> {
    match command {
        Command::Check(args) => check::run(&args, console),
        Command::New(args) => new::run(&args, console),
        Command::Build(args) => build::run(&args, console),
        Command::Export(args) => export::run(&args, console),
        Command::Pack(args) => pack::run(&args, console),
        Command::Calibrate(args) => calibrate::run(&args, console),
        Command::Preview(args) => preview::command::run(&args, console),
        Command::Explain(args) => explain::run(&args, console),
        Command::Fmt(args) => fmt::run(&args, console),
        Command::Rules(args) => rules::run(&args, console),
        Command::Stats(args) => stats::run(&args, console),
        Command::Simulate(args) => simulate::run(&args, console),
        Command::Night(args) => night::run(&args, console),
        Command::Balance(args) => balance::run(&args, console),
        Command::Play(args) => play::run(&args, console),
        Command::Lsp(_) => lsp::run(console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "deckpress", &mut script);
            console.say(&String::from_utf8_lossy(&script));
            Ok(())
        }
    }
}
