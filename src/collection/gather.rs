//! From the files on the command line to one collection.

use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::choose::{Chosen, choose};
use super::deck::{drop_unwanted_sheet_decks, read_deck, read_match};
use super::load::{Item, Loader, Slot};
use super::model::{Card, Collection};
use super::names::Names;
use super::ownership::Ownership;
use super::request::Request;
use super::translate::{Languages, is_statement};
use super::{card, links};
use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Role};
use crate::import::Choice;
use crate::limits;
use crate::source::{Address, Files, Sources, Span};
use crate::syntax::Block;

/// Cards that one thread reads at a stretch.
const BATCH: usize = 64;
/// The words that start a top-level item which is not a card.
const ITEMS: [&str; 15] = [
    "deck",
    "match",
    "house rules",
    "print",
    "define game",
    "layout",
    "part",
    "icon",
    "font",
    "keyword",
    "game",
    "use",
    "language",
    "translation",
    "repeat",
];

/// All that the files hold.
#[derive(Debug)]
pub struct Gathered {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// It has no cards if `complete` is false.
    pub collection: Collection,
    /// The game is known, and no file on the command line failed to be read.
    pub complete: bool,
    /// Layouts, parts, icons, fonts and keywords.
    pub looks: Vec<Item>,
    /// The `print` blocks of the files on the command line.
    pub prints: Vec<Block>,
    /// What was guessed about spreadsheets, a line each.
    pub guesses: Vec<String>,
    pub ownership: Ownership,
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
    loader.documents = request.documents.clone();
    let (mut slots, mut guesses) = (Vec::new(), Vec::new());
    for path in &request.files {
        loader.root(Address::User(path.clone()), &request.choice, 0, &mut slots);
    }
    loader.ownership.drop_copies(&mut slots, &loader.sources);
    let mut languages = Languages::read(&mut slots, request, &mut loader);
    for slot in &mut slots {
        if let Slot::Item(Item { block, .. }) = slot
            && matches!(block.keyword(), "define" | "house")
            && (block.name.is_none() || block.words.get(1).is_some_and(|it| it.text == "game"))
        {
            languages.choose_twins(block);
        }
    }
    let Chosen {
        name,
        game,
        mismatched,
    } = choose(
        &mut loader,
        request,
        &languages.all,
        &mut slots,
        &mut guesses,
    );
    let mut sorted = Sorted::default();
    if let Some(game) = game.as_ref().filter(|_| !loader.cut_short) {
        for mut item in expand(slots, game, &mut loader, &mut languages, &mut guesses) {
            item.block.broken |= mismatched.contains(&item.block.span.file);
            sorted.add(item, game, &loader.sources, &mut loader.diagnostics);
        }
    }
    let Loader {
        sources,
        mut diagnostics,
        mut cut_short,
        lacking,
        ownership,
        templates,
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
        mut decks,
        matches,
        mut looks,
        prints,
        ..
    } = sorted;
    for Item { block, .. } in &mut looks {
        if !sources.is_builtin(block.span.file) {
            languages.choose_twins(block);
        }
    }
    drop_unwanted_sheet_decks(&mut decks, request, &sources, &ownership);
    let mut collection = resolve(
        game.unwrap_or_else(|| Game::empty(&name)),
        cards,
        &decks,
        &matches,
        &languages,
        (&sources, &ownership),
        &mut diagnostics,
    );
    if complete {
        languages.check(&collection.cards, &collection.game, &mut diagnostics);
    }
    collection.translations = languages.found;
    for diagnostic in &mut diagnostics {
        // A fix would write one card's value over the braces that all of them share.
        let holds_template = |span: Span| {
            let before = templates.range(..span.end()).next_back();
            before.is_some_and(|it| it.file == span.file && it.range().end > span.range().start)
        };
        if diagnostic.span.is_some_and(holds_template) {
            (diagnostic.fixes, diagnostic.misspelling) = (Vec::new(), None);
        }
    }
    let lacking = ownership.fellows(lacking);
    diagnostics.retain(|diagnostic| {
        !matches!(diagnostic.code, Code::UnknownCard | Code::UnknownDeck)
            || !diagnostic.span.is_some_and(|it| lacking.contains(&it.file))
    });
    if request.all_meet && complete {
        let all: Vec<usize> = (0..collection.decks.len()).collect();
        collection.matches.push(collection.match_of(&all));
    }
    Gathered {
        sources,
        diagnostics,
        collection,
        complete,
        looks,
        prints,
        guesses,
        ownership,
    }
}

/// The items in order, with those that had to wait for the game.
fn expand(
    slots: Vec<Slot>,
    game: &Game,
    loader: &mut Loader,
    languages: &mut Languages,
    guesses: &mut Vec<String>,
) -> Vec<Item> {
    let mut items = Vec::with_capacity(slots.len());
    for slot in slots {
        match (slot, &game.standard) {
            (Slot::Item(item), _) => items.push(item),
            (Slot::Workbook(workbook), _) => {
                for table in &workbook.tables {
                    languages.inherit(table.file, workbook.asked.file);
                }
                let blocks = workbook.into_blocks(game, guesses, &mut loader.diagnostics);
                items.extend(blocks.into_iter().map(|block| Item { block, depth: 1 }));
            }
            (Slot::Standard(asked), Some((path, span))) => {
                let first = loader.sources.next_id();
                let mut standard = Vec::new();
                loader.typed(path, &Choice::default(), *span, 1, &mut standard);
                let set = loader.ownership.used_by(span.file).last().copied();
                loader.ownership.add(asked.file, set.as_slice());
                languages.inherit(first, asked.file);
                // The standard set is in the language of the file that asks for it.
                standard.retain(|it| !matches!(it, Slot::Item(it) if is_statement(&it.block)));
                items.extend(expand(standard, game, loader, languages, guesses));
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
    fn add(
        &mut self,
        item: Item,
        game: &Game,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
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
            // Outside its card, a power of the game's own is a mistake.
            ("keyword", _) if card::kind_of(block, Role::Power, game).is_some() => {
                self.add_unknown(item.block, &words, game, sources, diagnostics)
            }
            ("part" | "icon" | "font" | "keyword", _) | (_, "layout") => self.looks.push(item),
            // The rest of the item before it, whose syntax error has been reported.
            _ if after_mistake && is_inner(block, game) => self.after_mistake = true,
            _ => self.add_unknown(item.block, &words, game, sources, diagnostics),
        }
    }

    /// Keeps the item's name, so that nothing else reports it as missing.
    fn add_unknown(
        &mut self,
        mut block: Block,
        words: &str,
        game: &Game,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let is_power = card::kind_of(&block, Role::Power, game).is_some();
        let is_head = |head: &Block| {
            matches!(head.keyword(), "deck" | "match")
                || card::kind_of(head, Role::Card, game).is_some()
        };
        if let Some((named, diagnostic)) = card::with_bare_name(&block, sources, is_head) {
            diagnostics.extend((!block.broken).then_some(diagnostic));
            let item = Item {
                block: Block {
                    broken: true,
                    ..named
                },
                depth: 0,
            };
            return self.add(item, game, sources, diagnostics);
        }
        let unknown = card::unknown_kind(&block, Role::Card, game, &ITEMS);
        let guess = unknown.misspelling.as_ref().map(|slip| slip.meant.clone());
        let other = |message: String, help: &str| {
            Diagnostic::error(Code::UnknownKind, message)
                .at(block.span)
                .help(help)
        };
        diagnostics.extend((!block.broken).then(|| match words {
            _ if is_power => other(
                format!("this {} stands outside every card", shortened(words)),
                "move it between a card's `{` and `}`",
            ),
            "define game" => other(
                "this game has no name".to_owned(),
                "write `define game NAME {`",
            ),
            _ => unknown,
        }));
        block.broken = true;
        match guess.as_deref() {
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

fn read_cards(
    blocks: Vec<Block>,
    game: &Game,
    languages: &Languages,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Card> {
    let read = |block: Block| {
        let mut found = Vec::new();
        (
            card::read(
                &block,
                game,
                languages.of(block.span.file),
                sources,
                &mut found,
            ),
            found,
        )
    };
    let (cards, found): (Vec<Card>, Vec<Vec<Diagnostic>>) =
        blocks.into_par_iter().with_min_len(BATCH).map(read).unzip();
    diagnostics.extend(found.into_iter().flatten());
    cards
}

fn resolve(
    game: Game,
    blocks: Vec<Block>,
    decks: &[Block],
    matches: &[Block],
    languages: &Languages,
    (sources, ownership): (&Sources, &Ownership),
    diagnostics: &mut Vec<Diagnostic>,
) -> Collection {
    let mut cards = read_cards(blocks, &game, languages, sources, diagnostics);
    card::mark_faulty_rows(&mut cards, sources, diagnostics);
    let mut names = Names::new("card", Code::UnknownCard, sources, ownership);
    for card in &mut cards {
        let clash = names.add(&card.record).filter(|_| !game.same_names);
        card.faulty |= clash.is_some();
        diagnostics.extend(clash);
    }
    links::link(&mut cards, &mut names, &game, languages, diagnostics);
    let mut deck_names = Names::new("deck", Code::UnknownDeck, sources, ownership);
    let decks = decks
        .iter()
        .map(|block| read_deck(block, &mut names, &mut deck_names, diagnostics))
        .collect();
    let mut match_names = Names::new("match", Code::UnknownName, sources, ownership);
    let matches = matches
        .iter()
        .map(|block| read_match(block, &game, &mut deck_names, &mut match_names, diagnostics))
        .collect();
    let collection = Collection {
        game,
        cards,
        decks,
        matches,
        translations: Default::default(),
    };
    links::warn_of_idle_powers(&collection, sources, diagnostics);
    collection
}
