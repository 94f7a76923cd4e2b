//! Decides which columns hold the cards' names, copies, art and backs.

use super::art;
use super::choice::{Choice, Key, is_none};
use super::label;
use super::label::Topic::*;
use super::profile::{Profile, Shape};
use super::table::{Column, Table};

/// A vague header such as `Amount` over larger numbers than this is more likely a price.
const USUAL_COPIES: f64 = 24.0;

/// The columns that mean the same in every game.
#[derive(Clone, Copy, Default)]
pub struct KeyColumns<'t> {
    pub name: Option<&'t Column>,
    /// Whether the name is neither under `Name` or `Title` nor chosen by the user.
    pub name_is_guessed: bool,
    pub copies: Option<&'t Column>,
    /// A column that may or may not hold the copies, whether or not it was taken.
    pub unsure_copies: Option<&'t Column>,
    pub art: Option<&'t Column>,
    pub back: Option<&'t Column>,
}

impl<'t> KeyColumns<'t> {
    /// `is_free` tells whether a column may be taken for a key, or means something else in the game.
    pub fn find(table: &'t Table, choice: &Choice, is_free: impl Fn(&Column, Key) -> bool) -> Self {
        let chosen = |key: Key| {
            let typed = choice.on(&table.sheet, key);
            let column = typed.iter().find_map(|it| table.column(it));
            (column.is_some() || typed.iter().any(|it| is_none(it))).then_some(column)
        };
        let taken = Key::COLUMNS.map(|key| chosen(key).flatten());
        let free = |key: Key| {
            let is_free = &is_free;
            let columns = table
                .columns
                .iter()
                .filter(|it| it.profile.filled > 0 && it.twin.is_none());
            columns.filter(move |it| is_free(it, key) && !taken.iter().any(|&other| it.is(other)))
        };
        let mut keys = Self::default();
        (keys.copies, keys.unsure_copies) = match chosen(Key::Copies) {
            Some(column) => (column, None),
            None if table.region.header.row.is_none() => (None, lone_counts(free(Key::Copies))),
            None => copies(free(Key::Copies)),
        };
        let backs = || free(Key::Back).filter(|it| Back.is(&it.header));
        keys.back = chosen(Key::Back).unwrap_or_else(|| backs().min_by_key(|it| it.key != "back"));
        keys.art = chosen(Key::Art).unwrap_or_else(|| art(table, free(Key::Art)));
        let headed = |word: &str| {
            let mut filled = table.columns.iter().filter(|it| it.profile.filled > 0);
            filled.find(|it| label::squeezed(&it.header) == word)
        };
        let named = chosen(Key::Name).flatten();
        let named = named.or_else(|| headed("name")).or_else(|| headed("title"));
        let others = free(Key::Name).filter(|it| !keys.holds(it) && !art::is_setting(table, it));
        let guessed = || guess_name(others.clone()).or(keys.art);
        let name = named.or_else(guessed).or_else(|| others.clone().next());
        (keys.name, keys.name_is_guessed) = (name, named.is_none());
        keys
    }

    pub fn get(&self, key: Key) -> Option<&'t Column> {
        match key {
            Key::Name => self.name,
            Key::Copies => self.copies,
            Key::Art => self.art,
            Key::Back => self.back,
            _ => None,
        }
    }

    /// Whether the cards have no names but those of their pictures.
    pub fn is_named_by_art(&self) -> bool {
        self.name.is_some_and(|name| name.is(self.art))
    }

    pub fn holds(&self, column: &Column) -> bool {
        Key::COLUMNS.iter().any(|&key| column.is(self.get(key)))
    }
}

/// The first text column whose values mostly differ, or failing that the nearest to one.
pub fn guess_name<'t>(columns: impl Iterator<Item = &'t Column> + Clone) -> Option<&'t Column> {
    let fullest = columns.clone().map(|column| column.profile.filled).max()?;
    let is_unique = |it: &Column| it.profile.is(Shape::Label) && it.profile.repeats == 0;
    let has_unique = columns.clone().any(is_unique);
    let rank = |column: &&Column| {
        let (header, profile) = (column.header.as_str(), &column.profile);
        let repeats = has_unique && profile.repeats * 4 >= profile.different.len();
        let is_other = header == "#" || Id.is(header) || Category.is(header) || repeats;
        let is_whole = Name.is(header) || Card.is(header);
        (
            profile.filled * 2 <= fullest,
            !(label::is_name(header) && (is_whole || profile.mostly_differs())),
            !profile.mostly_differs(),
            is_other || profile.filled * 10 < fullest * 9,
        )
    };
    columns.filter(|it| it.profile.is_text()).min_by_key(rank)
}

/// How surely a column holds the copies, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    Named,
    Sure,
    Likely,
    Unlikely,
}

/// The column of copies, and the column that leaves a doubt about it.
fn copies<'t>(
    columns: impl Iterator<Item = &'t Column>,
) -> (Option<&'t Column>, Option<&'t Column>) {
    let mut ranked: Vec<_> = columns
        .filter_map(|it| Some((likelihood(it)?, it)))
        .collect();
    ranked.sort_by_key(|it| (it.0, label::parts(&it.1.header).len()));
    match ranked[..] {
        [] => (None, None),
        // Among `Wood count` and `Clay count`, neither is likely to count cards.
        [(Likelihood::Unlikely, first), ..]
        | [(Likelihood::Likely, first), (Likelihood::Likely, _), ..] => (None, Some(first)),
        [(Likelihood::Likely, first), ..] => (Some(first), Some(first)),
        [(a, first), (b, second), ..] if a == b => (Some(first), Some(second)),
        [(_, first), ..] => (Some(first), None),
    }
}

/// With no header to tell, the only column of small whole numbers may hold the copies.
fn lone_counts<'t>(columns: impl Iterator<Item = &'t Column>) -> Option<&'t Column> {
    let fits =
        |it: &&Column| it.profile.counts >= it.profile.said().max(1) && is_usual(&it.profile);
    let mut columns = columns.filter(fits);
    columns.next().filter(|_| columns.next().is_none())
}

fn is_usual(profile: &Profile) -> bool {
    profile.sum <= USUAL_COPIES * profile.counts as f64 && !profile.is_serial()
}

fn likelihood(column: &Column) -> Option<Likelihood> {
    let (header, profile) = (column.header.as_str(), &column.profile);
    let words = label::parts(header);
    let is_plain = |word: &String| {
        [Copies, Amount, Id, Card, Filler]
            .iter()
            .any(|it| it.is(word))
    };
    // `Number of cards` says nothing else, unlike `Player count`.
    let is_bare = Amount.is(header) || words.iter().all(is_plain);
    let is_number_of = words.len() > 1 && words.first().is_some_and(|word| Id.is(word));
    let is_vague = Amount.is_in(header) || is_number_of;
    let is_usual = is_usual(profile);
    // Under a plain header a few slips do not matter here: they are reported as mistakes.
    let slips = if is_bare { profile.counts } else { 0 };
    match () {
        () if profile.counts == 0 || profile.counts + slips < profile.said() => None,
        () if label::squeezed(header) == "copies" => Some(Likelihood::Named),
        () if Copies.is_in(header) && is_bare => Some(Likelihood::Sure),
        () if Copies.is_in(header) => Some(Likelihood::Likely),
        () if !is_bare || words.is_empty() => None,
        () if is_vague && is_usual => Some(Likelihood::Sure),
        () if is_vague || is_usual && !profile.mostly_differs() => Some(Likelihood::Unlikely),
        () => None,
    }
}

fn art<'t>(table: &Table, columns: impl Iterator<Item = &'t Column>) -> Option<&'t Column> {
    let is_pictures = |column: &&Column| {
        let (header, profile) = (column.header.as_str(), &column.profile);
        let any = profile.count(Shape::Picture) + profile.count(Shape::Link) > 0;
        (profile.is(Shape::Picture) || any && Art.is_in(header)) && !Back.is_in(header)
            || art::holds_signs(table, column)
    };
    columns.filter(is_pictures).min_by_key(|column| {
        let is_sign = |word: &String| word == "icon" || word == "symbol";
        (
            // Files come before emoji.
            column.profile.count(Shape::Picture) + column.profile.count(Shape::Link) == 0,
            column.key != "art",
            Frame.is_in(&column.header) || label::words(&column.header).iter().any(is_sign),
            !Art.is_in(&column.header),
            !column.profile.mostly_differs(),
        )
    })
}
