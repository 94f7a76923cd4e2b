//! `deckpress play`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};

use clap::value_parser;

use super::console::{Console, Failed, Format, Tone};
use super::decks::{self, Decks};
use super::disk::Disk;
use super::input::Input;
use crate::diagnostic::words::{shortened, strip_controls};
use crate::diagnostic::{Code, Diagnostic};
use crate::play::{Players, Skill, Terminal};

/// The most of a line that is read at once.
const LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    decks: Decks,
    /// How many people take turns at the keyboard. They get the first decks, and bots the rest
    #[arg(long, alias = "players", alias = "humans", value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    people: u8,
    /// Who you play against. Give it once for all, or once for each bot
    #[arg(long, value_enum, default_value = "greedy", value_delimiter = ',')]
    bot: Vec<Skill>,
    /// The same seed and the same choices give the same game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let fixtures = args
        .decks
        .read(&args.input, &Disk::default(), Format::Text, console)?;
    let first = fixtures.pairings().next().ok_or(Failed)?;
    let pairing = first.map_err(|diagnostic| {
        console.report_all(&[diagnostic], &fixtures.run.sources);
        Failed
    })?;
    let (people, seats) = (usize::from(args.people), pairing.seats.len());
    let Some(bots) = seats.checked_sub(people) else {
        let diagnostic = Diagnostic::error(
            Code::Unplayable,
            format!("{people} people want to play, but this game has {seats} players"),
        );
        return Err(
            console.fail(diagnostic.help("ask for fewer with --people, or give a --deck for each"))
        );
    };
    let name = |seat: usize| match seat.checked_sub(people) {
        None => format!("Player {}", seat + 1),
        Some(_) if bots == 1 => "Bot".to_owned(),
        Some(bot) => format!("Bot {}", bot + 1),
    };
    let company = Players {
        names: (0..seats).map(name).collect(),
        seats: std::iter::repeat_n(None, people)
            .chain(decks::bots(&args.bot, bots, console)?.into_iter().map(Some))
            .collect(),
    };
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let mut opening = format!(
        "{}, seed {seed}\n",
        console.toned(
            &strip_controls(&fixtures.run.collection.game.title),
            Tone::Strong
        )
    );
    for ((name, bot), seat) in company.names.iter().zip(&company.seats).zip(&pairing.seats) {
        let skill = bot.map_or(String::new(), |skill| format!(" ({})", skill.name()));
        opening += &format!(
            "  {name}{skill}: {}\n",
            strip_controls(&shortened(&seat.name))
        );
    }
    opening += &console.notices(&fixtures.run);
    console.say(&opening);
    pairing.play(
        &company,
        seed,
        &mut Keyboard {
            console,
            opening,
            live: io::stdin().is_terminal(),
        },
    );
    Ok(())
}

struct Keyboard<'a> {
    console: &'a mut Console,
    /// The seed, the decks and the house rules, which a cleared screen shows again.
    opening: String,
    /// A person is typing; the input is not piped.
    live: bool,
}

impl Terminal for Keyboard<'_> {
    fn say(&mut self, line: &str) {
        let heading = !line.starts_with(' ') && !line.is_empty();
        let line = if heading {
            self.console.toned(line, Tone::Strong)
        } else {
            line.to_owned()
        };
        self.console.say(&(line + "\n"));
    }

    fn ask(&mut self, prompt: &str) -> Option<String> {
        self.console.say(prompt);
        let mut bytes = Vec::new();
        let ended = io::stdin()
            .lock()
            .take(LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .unwrap_or(0)
            == 0;
        let line = String::from_utf8_lossy(&bytes)
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned();
        if ended || !self.live {
            self.console
                .say(&format!("{}\n", strip_controls(&shortened(&line))));
        }
        (!ended && self.console.is_read()).then_some(line)
    }

    fn hand_over(&mut self, name: &str) -> Option<bool> {
        let screen = ::console::Term::stdout();
        if !self.live || !screen.is_term() {
            return Some(false);
        }
        if screen.features().colors_supported() {
            // The lines that have scrolled away go too.
            self.console.say("\x1b[H\x1b[2J\x1b[3J");
        } else {
            self.console.say(&"\n".repeat(usize::from(screen.size().0)));
        }
        self.console.say(&self.opening);
        self.ask(&format!(
            "{name}, take the keyboard and press Enter. Everyone else, look away! "
        ))
        .map(|_| true)
    }
}
