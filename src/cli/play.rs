//! `deckpress play`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};

use clap::value_parser;

use super::console::{Console, Failed, Format, Tone};
use super::decks::{self, Decks};
use super::disk::Disk;
use super::input::Input;
use crate::diagnostic::words::{counted, listed, shortened, strip_controls};
use crate::diagnostic::{Code, Diagnostic};
use crate::play::{Area, Pile, Players, Scene, SeenCard, Skill, Table, Turn};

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
    #[arg(long, value_enum, default_value = "planner", value_delimiter = ',')]
    bot: Vec<Skill>,
    /// The same seed and the same choices give the same game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let matchups = args
        .decks
        .read(&args.input, &Disk::default(), Format::Text, console)?;
    let first = matchups.pairings().next().ok_or(Failed)?;
    let mut pairing = first.map_err(|diagnostic| {
        console.report_all(&[diagnostic], &matchups.run.sources);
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
    let players = Players {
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
            &strip_controls(&matchups.run.collection.game.title),
            Tone::Strong
        )
    );
    for ((name, bot), seat) in players.names.iter().zip(&players.seats).zip(&pairing.seats) {
        let skill = bot.map_or(String::new(), |skill| format!(" ({})", skill.name()));
        opening += &format!(
            "  {name}{skill}: {}\n",
            strip_controls(&shortened(&seat.name))
        );
    }
    opening += &console.notices(&matchups.run);
    console.say(&opening);
    let mut terminal = Terminal {
        table: pairing.table(&players, seed),
        names: &players.names,
        console,
        opening,
        live: io::stdin().is_terminal(),
        shared: people > 1,
        holder: None,
        unseen: vec![Vec::new(); seats],
    };
    if terminal.play().is_none() {
        terminal.say("The game was left unfinished.");
    }
    Ok(())
}

/// Shows a table on the screen, and takes moves from the keyboard. Whatever waits for a line
/// gives `None` once the input has ended.
struct Terminal<'a> {
    table: Box<dyn Table + 'a>,
    names: &'a [String],
    console: &'a mut Console,
    /// The seed, the decks and the house rules, which a cleared screen shows again.
    opening: String,
    /// A person is typing; the input is not piped.
    live: bool,
    /// Several people take turns at the keyboard.
    shared: bool,
    /// The person who last had it.
    holder: Option<usize>,
    /// For each player, what has happened since they last chose.
    unseen: Vec<Vec<String>>,
}

impl Terminal<'_> {
    fn play(&mut self) -> Option<()> {
        loop {
            for line in self.table.take_news() {
                self.say(&line);
                self.unseen.iter_mut().for_each(|it| it.push(line.clone()));
            }
            match self.table.turn() {
                Turn::Person(player) => self.consult(player)?,
                Turn::Bot(_) => self.table.step().then_some(())?,
                Turn::Over(result) => {
                    self.say("");
                    self.say(&result);
                    return Some(());
                }
            }
        }
    }

    /// Lets a person do one thing: choose a move, change a card by hand, or undo.
    fn consult(&mut self, player: usize) -> Option<()> {
        let name = strip_controls(self.names.get(player)?).into_owned();
        let unseen = std::mem::take(self.unseen.get_mut(player)?);
        if self.shared && self.holder.replace(player) != Some(player) && self.hand_over(&name)? {
            unseen.iter().for_each(|line| self.say(line));
        }
        self.show(player);
        let extra = if self.table.own_cards(player).is_empty() {
            ""
        } else {
            "cards, "
        };
        let prompt = format!("{name}, type a number, {extra}undo, help or quit> ");
        loop {
            let typed = self.ask(&prompt)?.to_lowercase();
            match typed.as_str() {
                "q" | "quit" | "exit" => return None,
                "u" | "undo" if self.table.undo() => {
                    self.unseen.iter_mut().for_each(Vec::clear);
                    self.say("The last choice is undone.");
                    return Some(());
                }
                "u" | "undo" => self.say("There is nothing to undo."),
                "h" | "help" | "?" => self.help(),
                "c" | "cards" => {
                    let cards = self.table.own_cards(player);
                    if !cards.is_empty() {
                        self.say("Your deck");
                    }
                    let lines = cards.iter().flat_map(|card| card_lines(card, ' '));
                    lines.for_each(|line| self.say(&line));
                    self.show(player);
                }
                "" | "l" | "look" => self.show(player),
                _ => match self.obey(&typed) {
                    Ok(()) => return Some(()),
                    Err(Some(reason)) => self.say(&format!("That did not work: {reason}.")),
                    Err(None) => self.say(&format!(
                        "`{}` is not a choice. Type a number from 1 to {}, or help.",
                        shortened(&typed),
                        self.table.moves().len()
                    )),
                },
            }
        }
    }

    fn obey(&mut self, typed: &str) -> Result<(), Option<String>> {
        match typed.trim_end_matches('.').parse::<usize>() {
            Ok(number) if number > 0 && self.table.choose(number - 1) => Ok(()),
            Ok(_) => Err(None),
            Err(_) => self.table.adjust(typed),
        }
    }

    fn show(&mut self, player: usize) {
        self.say("");
        let mut scene = self.table.scene(player);
        if let Some(how) = scene.by_hand.as_ref().and(self.table.how_to_adjust()) {
            scene.question += &format!(" For each card that it changes, {how}.");
        }
        for line in scene_lines(scene, self.names) {
            self.say(&line);
        }
        for (choice, number) in self.table.moves().iter().zip(1..) {
            self.say(&format!("{number:>3}. {}", choice.label));
        }
    }

    fn help(&mut self) {
        self.say("Type the number of a choice and press Enter.");
        self.say("`undo` takes back the last choice, `look` shows the table again, `cards` shows yours too, and `quit` stops the game.");
        if let Some(how) = self.table.how_to_adjust() {
            self.say(&format!("To apply a power that has only a text, {how}."));
        }
    }

    fn say(&mut self, line: &str) {
        let line = strip_controls(line);
        let heading = !line.starts_with(' ') && !line.is_empty();
        let line = if heading {
            self.console.toned(&line, Tone::Strong)
        } else {
            line.into_owned()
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

    /// Hides what is on the screen, and waits until `name` has the keyboard. Says whether
    /// anything was hidden.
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

fn scene_lines(scene: Scene, names: &[String]) -> Vec<String> {
    let mut lines = Vec::from_iter(scene.title);
    let own = scene.sides.last().map(|side| side.player);
    for side in &scene.sides {
        let name = names.get(side.player).map_or("", String::as_str);
        lines.push(format!("{name}: {}", side.status));
        // The status and the question say all that there is to say of the rest.
        let shown = side.piles.iter().filter(|pile| match pile.area {
            Area::Hand => Some(side.player) == own,
            area => area != Area::Battle,
        });
        lines.extend(shown.flat_map(pile_lines));
    }
    lines.push(scene.question);
    lines
}

fn pile_lines(pile: &Pile) -> Vec<String> {
    let mut texts: Vec<String> = pile.cards.iter().map(|card| card.text.clone()).collect();
    texts.extend((pile.free > 0).then(|| format!("{} free", pile.free)));
    let each = |label: &str| Vec::from_iter(texts.iter().map(|it| format!("    {label}: {it}")));
    let mut lines = match pile.area {
        Area::InPlay => Vec::from_iter(pile.cards.iter().flat_map(|card| card_lines(card, '>'))),
        Area::FaceDown | Area::Battle => each("face down"),
        Area::Deck => each("in the deck"),
        Area::Defeated if texts.is_empty() => Vec::new(),
        Area::Defeated => vec![format!("    defeated: {}", listed(texts, "and"))],
        Area::FrontRow => vec![format!("  front: {}", texts.join(" | "))],
        Area::BackRow => vec![format!("   back: {}", texts.join(" | "))],
        Area::Hand if texts.is_empty() => vec!["Your hand: empty".to_owned()],
        Area::Hand => vec![format!("Your hand: {}", texts.join(", "))],
    };
    if pile.hidden > 0 {
        lines.push(format!(
            "    {}",
            counted(pile.hidden as u64, "hidden card")
        ));
    }
    lines
}

fn card_lines(card: &SeenCard, mark: char) -> impl Iterator<Item = String> {
    let powers = card.powers.iter().map(|power| format!("      {power}"));
    std::iter::once(format!("  {mark} {}", card.text)).chain(powers)
}
