//! From the files on the command line to one collection.

use std::path::PathBuf;

use rayon::prelude::{
    IndexedParallelIterator, IntoParallelIterator, IntoParallelRefIterator, ParallelIterator,
};

use super::choose::{Chosen, choose};
use super::deck::{read_deck, read_match};
use super::load::{Item, Loader, Slot};
use super::names::Names;
use super::{Card, Collection, card};
use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic, Wording, nearest};
use crate::game::{Game, Role};
use crate::import::Choice;
use crate::limits;
use crate::source::{Address, Files, Sources};
use crate::syntax::Block;

/// Cards that one thread reads at a stretch.
const BATCH: usize = 64;
/// Entries whose blocks are freed together, and so leave one large gap. Freed one by one, they
/// would leave small gaps among the cards, which slow every later step the more cards there are.
const ROUND: usize = 32_000;

/// What to read.
#[derive(Clone, Debug)]
pub struct Request {
    /// Read as one collection. With none, the collection has only its game.
    pub files: Vec<PathBuf>,
    /// `--game`.
    pub game: Option<String>,
    /// For a spreadsheet among `files`.
    pub choice: Choice,
    pub house_rules: bool,
    /// Adds a match of all the decks.
    pub all_meet: bool,
    /// How messages name settings.
    pub wording: Wording,
}

impl Request {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self {
            files,
            game: None,
            choice: Choice::default(),
            house_rules: true,
            all_meet: false,
            wording: Wording::default(),
        }
    }
}

/// All that the files hold.
#[derive(Debug)]
pub struct Gathered {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// It has no cards if `complete` is false.
    pub collection: Collection,
    /// The game is known, and no file on the command line failed to be read.
    pub complete: bool,
    /// Layouts, parts, icons and fonts.
    pub looks: Vec<Item>,
    /// The `print` blocks of the files on the command line.
    pub prints: Vec<Block>,
    /// What was guessed about spreadsheets, a line each.
    pub guesses: Vec<String>,
}

/// The top-level items by what they are.
#[derive(Default)]
struct Sorted {
    cards: Vec<Block>,
    decks: Vec<Block>,
    matches: Vec<Block>,
    looks: Vec<Item>,
    prints: Vec<Block>,
    /// The last item of a known kind has a syntax error, so what follows may be the rest of it.
    after_mistake: bool,
}

pub fn gather(files: &dyn Files, request: &Request) -> Gathered {
    let mut loader = Loader::new(files);
    let (mut slots, mut guesses) = (Vec::new(), Vec::new());
    for path in &request.files {
        loader.root(Address::User(path.clone()), &request.choice, 0, &mut slots);
    }
    let Chosen {
        name,
        game,
        strangers,
    } = choose(&mut loader, request, &mut slots, &mut guesses);
    let mut sorted = Sorted::default();
    if let Some(game) = game.as_ref().filter(|_| !loader.cut_short) {
        for mut item in unfold(slots, game, &mut loader, &mut guesses) {
            item.block.broken |= strangers.contains(&item.block.span.file);
            sorted.add(item, game, &mut loader.diagnostics);
        }
    }
    let Loader {
        sources,
        mut diagnostics,
        mut cut_short,
        lacks_file,
        ..
    } = loader;
    if let Some(extra) = sorted.cards.get(limits::DESIGNS) {
        let message = format!(
            "there are more than {} different cards",
            grouped(limits::DESIGNS as u64)
        );
        let help = "split the cards into several collections, and build each by itself";
        diagnostics.push(
            Diagnostic::error(Code::TooLarge, message)
                .at(extra.span)
                .help(help),
        );
        (sorted, cut_short) = (Sorted::default(), true);
    }
    let complete = game.is_some() && !cut_short;
    let Sorted {
        cards,
        decks,
        matches,
        looks,
        prints,
        ..
    } = sorted;
    let mut collection = resolve(
        game.unwrap_or_else(|| Game::empty(&name)),
        cards,
        &decks,
        &matches,
        &sources,
        &mut diagnostics,
    );
    if lacks_file {
        diagnostics
            .retain(|diagnostic| !matches!(diagnostic.code, Code::UnknownCard | Code::UnknownDeck));
    }
    if request.all_meet && complete {
        let all: Vec<usize> = (0..collection.decks.len()).collect();
        collection.matches.push(collection.meeting_of(&all));
    }
    Gathered {
        sources,
        diagnostics,
        collection,
        complete,
        looks,
        prints,
        guesses,
    }
}

/// The items in order, with those that had to wait for the game.
fn unfold(
    slots: Vec<Slot>,
    game: &Game,
    loader: &mut Loader,
    guesses: &mut Vec<String>,
) -> Vec<Item> {
    let mut items = Vec::with_capacity(slots.len());
    for slot in slots {
        match (slot, &game.standard) {
            (Slot::Item(item), _) => items.push(item),
            (Slot::Workbook(workbook), _) => {
                let blocks = workbook.into_blocks(game, guesses, &mut loader.diagnostics);
                items.extend(blocks.into_iter().map(|block| Item { block, depth: 1 }));
            }
            (Slot::Standard(_), Some((path, span))) => {
                let mut standard = Vec::new();
                loader.typed(path, &Choice::default(), *span, 1, &mut standard);
                items.extend(unfold(standard, game, loader, guesses));
            }
            (Slot::Standard(span), None) => loader.diagnostics.push(
                Diagnostic::error(Code::MissingFile, format!("{} has no standard set of cards", game.title))
                    .at(span)
                    .help("take this line out, or add `standard: \"file.cards\"` to the game's definition"),
            ),
        }
    }
    items
}

impl Sorted {
    fn add(&mut self, item: Item, game: &Game, diagnostics: &mut Vec<Diagnostic>) {
        let block = &item.block;
        let words = block
            .words_from(0)
            .map(|words| words.text)
            .unwrap_or_default();
        let after_mistake = std::mem::replace(&mut self.after_mistake, block.has_mistake());
        match (words.as_str(), block.keyword()) {
            ("deck", _) => self.decks.push(item.block),
            ("match", _) => self.matches.push(item.block),
            ("house rules", _) | (_, "game") => {}
            _ if words.starts_with("define game")
                && (block.words.len() > 2 || block.name.is_some()) => {}
            // A game may have cards of a kind called `part`, `icon` or `font`, beside such items.
            ("part", _) if is_drawing(block, game) => self.looks.push(item),
            ("icon" | "font", _) if block.field("file").is_some() => self.looks.push(item),
            _ if card::kind_of(block, Role::Card, game).is_some() => self.cards.push(item.block),
            ("print", _) => self.prints.extend((item.depth == 0).then_some(item.block)),
            ("part" | "icon" | "font", _) | (_, "layout") => self.looks.push(item),
            // The rest of the item before it, whose syntax error has been reported.
            _ if after_mistake && is_inner(block, game) => self.after_mistake = true,
            _ => self.add_unknown(item.block, &words, game, diagnostics),
        }
    }

    /// Keeps the item's name, so that nothing else reports it as missing.
    fn add_unknown(
        &mut self,
        mut block: Block,
        words: &str,
        game: &Game,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let is_power = card::kind_of(&block, Role::Power, game).is_some();
        let is_head = |head: &Block| {
            matches!(head.keyword(), "deck" | "match")
                || card::kind_of(head, Role::Card, game).is_some()
        };
        if let Some((named, diagnostic)) = card::with_bare_name(&block, is_head) {
            diagnostics.extend((!block.broken).then_some(diagnostic));
            let item = Item {
                block: Block {
                    broken: true,
                    ..named
                },
                depth: 0,
            };
            return self.add(item, game, diagnostics);
        }
        let others = [
            "deck",
            "match",
            "house rules",
            "print",
            "define game",
            "layout",
            "part",
            "icon",
            "font",
            "game",
            "use",
        ];
        let guess = nearest(words, others).or_else(|| nearest(block.keyword(), others));
        if !block.broken {
            let (message, help) = match (card::unknown_kind(&block, Role::Card, game), guess) {
                _ if is_power => (
                    format!("this {} stands outside every card", shortened(words)),
                    "move it between a card's `{` and `}`".to_owned(),
                ),
                _ if words == "define game" => (
                    "this game has no name".to_owned(),
                    "write `define game NAME {`".to_owned(),
                ),
                ((message, help), Some(guess)) if !help.starts_with("did you") => {
                    (message, format!("did you mean `{guess}`?"))
                }
                (words, _) => words,
            };
            diagnostics.push(
                Diagnostic::error(Code::UnknownKind, message)
                    .at(block.span)
                    .help(help),
            );
        }
        block.broken = true;
        match guess {
            _ if is_power || block.name.is_none() => {}
            Some("deck") => self.decks.push(block),
            Some("match") => self.matches.push(block),
            _ => self.cards.push(block),
        }
    }
}

/// Whether a block looks like a power or an element of a layout.
fn is_inner(block: &Block, game: &Game) -> bool {
    card::kind_of(block, Role::Power, game).is_some()
        || (block.name.is_none() && block.words.len() == 1)
}

/// Whether a block holds elements, and nothing that a card would.
fn is_drawing(block: &Block, game: &Game) -> bool {
    let is_element = |inner: &Block| card::kind_of(inner, Role::Power, game).is_none();
    block.fields().next().is_none() && block.blocks().any(is_element)
}

fn read_cards(blocks: Vec<Block>, game: &Game, diagnostics: &mut Vec<Diagnostic>) -> Vec<Card> {
    let read = |block: &Block| {
        let mut found = Vec::new();
        (card::read(block, game, &mut found), found)
    };
    let (mut cards, mut blocks) = (Vec::with_capacity(blocks.len()), blocks.into_iter());
    while !blocks.as_slice().is_empty() {
        let (mut round, mut entries) = (Vec::new(), 0);
        while entries < ROUND
            && let Some(block) = blocks.next()
        {
            let inner: usize = block.blocks().map(|inner| inner.entries.len()).sum();
            entries += 1 + block.entries.len() + inner;
            round.push(block);
        }
        let batches = round.par_iter().with_min_len(BATCH).with_max_len(BATCH);
        let (mut read, found): (Vec<_>, Vec<_>) = batches.map(read).unzip();
        cards.append(&mut read);
        diagnostics.extend(found.into_iter().flatten());
        round.into_par_iter().with_min_len(BATCH).for_each(drop);
    }
    cards
}

fn resolve(
    game: Game,
    blocks: Vec<Block>,
    decks: &[Block],
    matches: &[Block],
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Collection {
    let mut cards = read_cards(blocks, &game, diagnostics);
    let mut names = Names::new("card", Code::UnknownCard, sources);
    for card in &mut cards {
        let clash = names.add(&card.record).filter(|_| !game.same_names);
        card.faulty |= clash.is_some();
        diagnostics.extend(clash);
    }
    let mut deck_names = Names::new("deck", Code::UnknownDeck, sources);
    let decks = decks
        .iter()
        .map(|block| read_deck(block, &mut names, &mut deck_names, diagnostics))
        .collect();
    let mut match_names = Names::new("match", Code::UnknownName, sources);
    let matches = matches
        .iter()
        .map(|block| read_match(block, &game, &mut deck_names, &mut match_names, diagnostics))
        .collect();
    Collection {
        game,
        cards,
        decks,
        matches,
    }
}
