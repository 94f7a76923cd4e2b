//! Finds out which game a collection plays, and builds that game.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::load::{Item, Loader, Slot};
use super::request::Request;
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};

use crate::game::{Draft, Game, keys, name_of, schema};
use crate::import::{self, Choice, PLAIN, Workbook};
use crate::language::Language;
use crate::limits;
use crate::source::{Address, FileId, MemoryFiles, Span};
use crate::syntax::{Block, canonical};

/// The games under `templates/`. The first is played if no file names one.
pub const BUILTIN: [&str; 3] = ["thingamabobers", "customizable", "battlemarch"];
/// The depths of the built-in game's files, and of those that every game starts with.
const GAME_DEPTH: usize = 10 * limits::FILES;
const COMMON_DEPTH: usize = 20 * limits::FILES;

/// The game of a collection.
pub struct Chosen {
    pub name: String,
    /// `None` after a mistake that leaves the game unknown.
    pub game: Option<Game>,
    /// The files that name another game.
    pub mismatched: FxHashSet<FileId>,
}

fn blocks<'a>(slots: &'a [Slot], keyword: &'a str) -> impl Iterator<Item = &'a Item> + Clone {
    slots.iter().filter_map(move |slot| match slot {
        Slot::Item(item) if item.block.keyword() == keyword => Some(item),
        _ => None,
    })
}

fn definitions(slots: &[Slot]) -> impl Iterator<Item = (String, &Block)> + Clone {
    let is_game = |item: &&Item| {
        item.block
            .words
            .get(1)
            .is_some_and(|word| word.text == "game")
    };
    blocks(slots, "define")
        .filter(is_game)
        .filter_map(|item| Some((name_of(&item.block, 2)?, &item.block)))
}

fn workbooks(slots: &[Slot]) -> Vec<&Workbook> {
    let found = slots.iter().filter_map(|slot| match slot {
        Slot::Workbook(workbook) => Some(workbook.as_ref()),
        _ => None,
    });
    found.collect()
}

/// Builds the game, and adds its built-in files to `slots`.
pub fn choose(
    loader: &mut Loader,
    request: &Request,
    languages: &[Arc<Language>],
    slots: &mut Vec<Slot>,
    guesses: &mut Vec<String>,
) -> Chosen {
    let mut mismatched = FxHashSet::default();
    let (name, asked) = named(loader, request, slots, &mut mismatched)
        .unwrap_or_else(|| (unnamed(request, slots, guesses), None));
    let unreadable = blocks(slots, "game").any(|item| item.block.broken) && asked.is_none();
    let game = if unreadable {
        None
    } else {
        build(loader, request, languages, slots, &name, asked, guesses)
    };
    Chosen {
        name,
        game,
        mismatched,
    }
}

/// The game that `--game` or a `game` line names, and where.
fn named(
    loader: &mut Loader,
    request: &Request,
    slots: &[Slot],
    mismatched: &mut FxHashSet<FileId>,
) -> Option<(String, Option<Span>)> {
    let defined: FxHashSet<(String, FileId)> = definitions(slots)
        .map(|(name, block)| (name, block.span.file))
        .collect();
    let mut lines: Vec<(bool, bool, String, Span)> = Vec::new();
    for Item { block, depth } in blocks(slots, "game").filter(|item| !item.block.broken) {
        schema::GAME.check(block, &mut loader.diagnostics);
        let span = block.words_from(1).map_or(block.span, |words| words.span);
        match name_of(block, 1) {
            // A used file may name the game that it defines, and still be extended.
            Some(name) => lines.push((
                *depth > 0 && defined.contains(&(name.clone(), span.file)),
                *depth > 0,
                name,
                span,
            )),
            None => loader.diagnostics.push(
                Diagnostic::error(Code::Syntax, "`game` needs a name")
                    .at(span)
                    .help(format!("write `game {}`", BUILTIN[0])),
            ),
        }
    }
    lines.sort_by_key(|&(yields, used, ..)| (yields, used));
    let flagged = request.game.as_deref().map(|name| (canonical(name), None));
    let (name, asked) = flagged.or_else(|| {
        lines
            .first()
            .map(|(.., name, span)| (name.clone(), Some(*span)))
    })?;
    for (.., other, span) in lines
        .iter()
        .filter(|(yields, _, other, _)| !yields && *other != name)
    {
        let place = asked.map_or(request.wording.name("game"), |asked| {
            loader.sources.describe(asked, *span)
        });
        let message = format!(
            "this names the game `{}`, but {place} names `{}`",
            shortened(other),
            shortened(&name)
        );
        let help = "files that are read together play one game: change one of the two";
        loader.diagnostics.push(
            Diagnostic::error(Code::GameMismatch, message)
                .at(*span)
                .help(help),
        );
        mismatched
            .extend(Some(span.file).filter(|&file| asked.is_none_or(|asked| asked.file != file)));
    }
    Some((name, asked))
}

/// The game of a collection that names none.
fn unnamed(request: &Request, slots: &[Slot], guesses: &mut Vec<String>) -> String {
    let usual = BUILTIN[0];
    if workbooks(slots).is_empty()
        || !request
            .files
            .iter()
            .all(|path| import::is_spreadsheet(path))
    {
        let parents: FxHashSet<String> = definitions(slots)
            .filter_map(|(_, block)| parent(block))
            .map(|(name, _)| name)
            .collect();
        let own = definitions(slots)
            .map(|(name, _)| name)
            .find(|name| !parents.contains(name));
        return own.unwrap_or_else(|| usual.to_owned());
    }
    let game = bare(usual);
    let (name, why) = match workbooks(slots).iter().all(|workbook| workbook.fits(&game)) {
        true => (usual, "its columns are those of that game".to_owned()),
        false => (
            PLAIN,
            format!("its columns are not those of {}", game.title),
        ),
    };
    guesses.push(format!(
        "Read as the game `{name}`, since {why}; {} picks another.",
        request.wording.name("game")
    ));
    name.to_owned()
}

/// A built-in game's kinds and spellings alone.
fn bare(name: &str) -> Game {
    let files = MemoryFiles::default();
    let (mut loader, mut slots) = (Loader::new(&files), Vec::new());
    loader.root(
        address(name, "game"),
        &Choice::default(),
        GAME_DEPTH,
        &mut slots,
    );
    let mut draft = Draft::new(&loader.sources);
    for (_, block) in definitions(&slots) {
        draft.define(block, &mut Vec::new());
    }
    draft.finish(&[], &mut Vec::new())
}

/// The built-in file `game/file.cards`.
pub fn address(game: &str, file: &str) -> Address {
    Address::Builtin(format!("{game}/{file}.cards").into())
}

fn parent(definition: &Block) -> Option<(String, Span)> {
    let value = definition.field("extends")?.values.first()?;
    Some((value.words(), value.span))
}

fn build(
    loader: &mut Loader,
    request: &Request,
    languages: &[Arc<Language>],
    slots: &mut Vec<Slot>,
    name: &str,
    asked: Option<Span>,
    guesses: &mut Vec<String>,
) -> Option<Game> {
    let (own, base) = ancestry(loader, slots, name, asked)?;
    let mut builtin = Vec::new();
    match base.as_deref() {
        Some(PLAIN) => {
            let cards: Vec<&Block> = blocks(slots, "card").map(|item| &item.block).collect();
            let written = import::write_game(PLAIN, &workbooks(slots), &cards);
            guesses.extend(written.notes(request.wording));
            loader.text(
                address(PLAIN, "game"),
                written.definition + &written.layout,
                GAME_DEPTH,
                &mut builtin,
            );
        }
        Some(name) => loader.root(
            address(name, "game"),
            &Choice::default(),
            GAME_DEPTH,
            &mut builtin,
        ),
        None => loader.root(
            address("common", "general"),
            &Choice::default(),
            GAME_DEPTH,
            &mut builtin,
        ),
    }
    loader.root(
        address("common", "common"),
        &Choice::default(),
        COMMON_DEPTH,
        &mut builtin,
    );

    let mut draft = Draft::new(&loader.sources);
    draft.set_languages(languages);
    for block in definitions(&builtin)
        .map(|(_, block)| block)
        .chain(own.into_iter().rev())
    {
        draft.define(block, &mut loader.diagnostics);
    }
    let is_house = |block: &&Block| {
        request.house_rules
            && block
                .words_from(0)
                .is_some_and(|words| words.text == "house rules")
    };
    let house: Vec<&Block> = blocks(slots, "house")
        .map(|item| &item.block)
        .filter(is_house)
        .collect();
    let game = draft.finish(&house, &mut loader.diagnostics);
    slots.append(&mut builtin);
    (!game.name.is_empty()).then_some(game)
}

/// The user's definitions of a game and of those that it extends, and the built-in game at the end.
fn ancestry<'a>(
    loader: &mut Loader,
    slots: &'a [Slot],
    name: &str,
    asked: Option<Span>,
) -> Option<(Vec<&'a Block>, Option<String>)> {
    let mut line: Vec<&Block> = Vec::new();
    let mut wanted = Some((name.to_owned(), asked));
    while let Some((name, asked)) = wanted {
        let mut same = definitions(slots)
            .filter(|(known, _)| *known == name)
            .map(|(_, block)| block);
        let first = same.next();
        let fresh = first.filter(|block| !line.iter().any(|known| known.span == block.span));
        let Some(block) = fresh.filter(|_| line.len() < limits::NESTING) else {
            if name == PLAIN || BUILTIN.contains(&name.as_str()) {
                return Some((line, Some(name)));
            }
            let own: Vec<String> = definitions(slots).map(|(name, _)| name).collect();
            let known = BUILTIN
                .into_iter()
                .chain([PLAIN])
                .chain(own.iter().map(String::as_str));
            let diagnostic = match (first, fresh) {
                (None, _) => Diagnostic::error(
                    Code::UnknownGame,
                    format!("I know no game called `{}`", shortened(&name)),
                )
                .suggest(&name, known),
                (_, None) => Diagnostic::error(
                    Code::UnknownGame,
                    format!("`{}` extends itself", shortened(&name)),
                )
                .help("make one of these games start from nothing, or from a built-in game"),
                _ => Diagnostic::error(
                    Code::TooLarge,
                    format!("more than {} games extend each other", limits::NESTING),
                )
                .help("join some of them into one"),
            };
            loader.diagnostics.push(Diagnostic {
                span: asked,
                ..diagnostic
            });
            return None;
        };
        for twin in same {
            let place = loader.sources.describe(block.span, twin.span);
            loader
                .diagnostics
                .push(keys::duplicate_name("a game", &name, twin.span, &place));
        }
        if block.broken {
            return None;
        }
        line.push(block);
        wanted = parent(block).map(|(name, span)| (name, Some(span)));
    }
    Some((line, None))
}
