//! Who brought which file and which deck.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::compiled::Compiled;
use super::folder::MAIN;
use crate::collection::{Card, Collection, Deck, DeckEntry};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Record, Role, title_case};
use crate::rules::check_rules;
use crate::source::{FileId, Span};
use crate::syntax::{name_key, quote};

/// The largest deck that is offered as an example.
const EXAMPLE: u64 = 60;

/// The owner of one file.
#[derive(Clone, Debug)]
pub struct Player {
    /// From the file's name. No two players have the same.
    pub name: String,
    /// As the job names it.
    pub file: PathBuf,
    /// Indices into the collection's decks.
    pub decks: Vec<usize>,
    /// The file and all that it uses.
    pub sources: BTreeSet<FileId>,
    /// The file as a whole.
    pub place: Span,
}

impl Player {
    /// Whether a card is written in one of this player's files.
    pub fn has_card(&self, card: &Card) -> bool {
        self.sources.contains(&card.record.span.file)
    }

    /// Whether a diagnostic points into one of them.
    pub fn has_diagnostic(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic
            .span
            .is_some_and(|it| self.sources.contains(&it.file))
    }
}

/// A name for the owner of each file: its own name, or its folder's where that says more.
pub fn names(files: &[PathBuf]) -> Vec<String> {
    let stem = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        title_case(&name.trim_end_matches(".cards").replace('_', " "))
    };
    let folder = |path: &Path| path.parent().map(stem).filter(|it| !it.is_empty());
    let name = |path: &PathBuf| {
        let is_twin = |other: &PathBuf| stem(other) == stem(path) && folder(other) != folder(path);
        let says_little = path.ends_with(MAIN) || files.iter().any(is_twin);
        let folder = folder(path).filter(|_| says_little);
        match folder {
            None if path.ends_with(MAIN) => "Host".to_owned(),
            folder => folder.unwrap_or_else(|| stem(path)),
        }
    };
    files.iter().map(name).collect()
}

/// The owners of the files that were read. A deck is theirs whose file holds it, or else the
/// first's who uses it.
pub fn players(run: &Compiled, files: &[(PathBuf, String)]) -> Vec<Player> {
    let ownership = &run.ownership;
    let player = |((file, name), &root): (&(PathBuf, String), &FileId)| Player {
        name: name.clone(),
        file: file.clone(),
        decks: Vec::new(),
        sources: ownership.reach(root),
        place: Span::whole(root),
    };
    let mut players = Vec::from_iter(files.iter().zip(&ownership.roots).map(player));
    let own = |player: &Player| ownership.used_by(player.place.file);
    for (index, deck) in run.collection.decks.iter().enumerate() {
        let file = deck.record.span.file;
        let is_sheet = run.sources.get(file).is_some_and(|it| it.grid.is_some());
        let users = players.iter_mut().filter(|it| it.sources.contains(&file));
        // A spreadsheet that a card file uses is that file's, also if it is named by itself.
        if let Some(owner) = users.min_by_key(|it| own(it).contains(&file) == is_sheet) {
            owner.decks.push(index);
        }
    }
    // A file that is named twice, or that another uses, brings no player of its own.
    let mut at = players.len();
    while let Some(last) = at.checked_sub(1) {
        let player = players.remove(last);
        let files = own(&player);
        let is_part = |other: &Player| files.iter().any(|it| other.sources.contains(it));
        if !player.decks.is_empty() || !players.iter().any(is_part) {
            players.insert(last, player);
        }
        at = last;
    }
    players
}

/// Numbers the names that would be the same.
pub fn number_twins<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut taken = BTreeSet::new();
    for name in names {
        let (plain, mut number) = (name.clone(), 1);
        while !taken.insert(name_key(name)) {
            number += 1;
            *name = format!("{plain} {number}");
        }
    }
}

/// Puts the owner before the name of each deck that another player's deck has too.
pub fn tell_decks_apart(collection: &mut Collection, players: &[Player]) {
    let decks = &mut collection.decks;
    let keys = Vec::from_iter(decks.iter().map(|deck| name_key(&deck.record.name)));
    let mut names = Vec::from_iter(decks.iter().map(|deck| deck.record.name.to_string()));
    for (at, player) in players.iter().enumerate() {
        let others = players.iter().enumerate().filter(|(other, _)| *other != at);
        let theirs = others.flat_map(|(_, other)| &other.decks);
        let theirs = BTreeSet::from_iter(theirs.map(|&deck| &keys[deck]));
        for &deck in player
            .decks
            .iter()
            .filter(|&&it| theirs.contains(&keys[it]))
        {
            names[deck] = format!("{}'s {}", player.name, names[deck]);
        }
    }
    number_twins(names.iter_mut());
    for (deck, name) in decks.iter_mut().zip(names) {
        deck.record.name = name.into();
    }
}

/// The error for a player who has no deck. Its help is a legal deck of their own cards, if one is
/// found, and as large as most decks are.
pub fn no_deck(run: &mut Compiled, player: &Player) -> Diagnostic {
    let cards = run.collection.cards.iter().enumerate();
    let cards = cards.filter(|(_, card)| player.has_card(card));
    let cards = Vec::from_iter(cards.map(|(index, _)| index));
    let name = quoted(&player.name);
    let error = |what: &str| {
        let message = format!("{} has {what}", player.name);
        Diagnostic::error(Code::Unplayable, message).at(player.place)
    };
    if cards.is_empty() {
        return error("no cards and no deck").help("ask for the file that has their cards");
    }
    let example = example_deck(&mut run.collection, &cards);
    let source = run.ownership.used_by(player.place.file).first();
    let source = source.and_then(|&file| run.sources.get(file));
    let card = |index: usize| &run.collection.cards[index].record.name;
    let help = if source.is_some_and(|it| it.grid.is_some()) {
        let counts = example.iter().flatten();
        let counts = counts.map(|&(index, count)| format!("{count} for {}", quoted(card(index))));
        let counts = Vec::from_iter(counts).join(", ");
        let columns = format!(
            "add the columns \"Deck\" and \"Copies\", and beside each card of the deck write {name} and how many it holds"
        );
        match counts.is_empty() {
            true => columns,
            false => format!("{columns}, such as {counts}"),
        }
    } else {
        let listed = example.unwrap_or_else(|| cards.iter().take(3).map(|&it| (it, 1)).collect());
        let listing = |(index, count)| format!("{count} x {}", quote(card(index)));
        let listed = Vec::from_iter(listed.into_iter().map(listing)).join(", ");
        format!("add this line: deck {} {{ {listed} }}", quote(&player.name))
    };
    error("cards but no deck").help(help)
}

/// A legal deck of these cards: each once, and then more of the game's first kind.
fn example_deck(collection: &mut Collection, cards: &[usize]) -> Option<Vec<(usize, u64)>> {
    let first = collection.game.kinds_of(Role::Card).next()?.id;
    let mut cards = Vec::from(cards);
    cards.retain(|&card| !collection.cards[card].faulty);
    let mut usual = cards.clone();
    usual.retain(|&card| collection.cards[card].record.kind == Some(first));
    let legal = collection.decks.iter().filter(|it| collection.is_legal(it));
    let known = Vec::from_iter(legal.map(Deck::size));
    let mut sizes = Vec::from_iter(1..=EXAMPLE);
    sizes.sort_by_key(|size| std::cmp::Reverse(known.iter().filter(|it| *it == size).count()));
    let deck = |size: u64, start: &[usize], rest: &[usize]| {
        let mut entries: Vec<DeckEntry> = Vec::new();
        for &card in start.iter().chain(rest.iter().cycle()).take(size as usize) {
            match entries.iter_mut().find(|it| it.card == Some(card)) {
                Some(entry) => entry.count += 1,
                None => entries.push(DeckEntry {
                    card: Some(card),
                    count: 1,
                    listed: String::new(),
                }),
            }
        }
        Deck {
            record: Record::new("example", None, Span::default()),
            faulty: entries.is_empty(),
            entries,
        }
    };
    let ways = [(&cards, &usual), (&cards, &cards), (&usual, &usual)];
    let tries = sizes.iter();
    let tries = tries.flat_map(|&size| ways.map(|(start, rest)| deck(size, start, rest)));
    let decks = std::mem::replace(&mut collection.decks, tries.collect());
    let matches = std::mem::take(&mut collection.matches);
    check_rules(collection, &mut Vec::new());
    collection.matches = matches;
    let tries = std::mem::replace(&mut collection.decks, decks);
    let legal = tries.into_iter().find(|deck| !deck.faulty)?;
    legal
        .entries
        .iter()
        .map(|it| Some((it.card?, it.count)))
        .collect()
}
