//! Guesses the columns that hold the cards' names, their copies and their art.

use super::table::{Column, Table};
use super::{Choice, Key, label};

/// The three columns that mean the same in every game.
#[derive(Clone, Copy)]
pub struct Leads<'t> {
    pub name: Option<&'t Column>,
    /// Whether `name` is a guess from the cells, and not from the header or the user.
    pub name_is_guessed: bool,
    pub copies: Option<&'t Column>,
    pub art: Option<&'t Column>,
}

impl<'t> Leads<'t> {
    pub fn find(table: &'t Table, choice: &Choice) -> Self {
        let chosen = |key: Key, guess: Option<&'t Column>| match choice.get(key).first() {
            Some(typed) if is_none(typed) => table.column(typed),
            Some(typed) => table.column(typed).or(guess),
            None => guess,
        };
        let headed = |wanted: &str| {
            let mut filled = table
                .columns
                .iter()
                .filter(|column| column.profile.filled > 0);
            filled.find(|column| label::squeezed(&column.header) == wanted)
        };
        let (copies, art) = (
            chosen(Key::Copies, copies(table)),
            chosen(Key::Art, art(table)),
        );
        let named = chosen(Key::Name, headed("name").or_else(|| headed("title")));
        let mut leads = Self {
            name: named,
            name_is_guessed: named.is_none(),
            copies,
            art,
        };
        let others = table.columns.iter().filter(|column| !leads.holds(column));
        leads.name = named
            .or_else(|| guess_name(others.clone()))
            .or(art)
            .or_else(|| others.clone().find(|column| column.profile.filled > 0));
        leads
    }

    /// Whether the cards have no names but those of their pictures.
    pub fn is_named_by_art(&self) -> bool {
        self.name
            .zip(self.art)
            .is_some_and(|(name, art)| name.number == art.number)
    }

    pub fn holds(&self, column: &Column) -> bool {
        [self.name, self.copies, self.art]
            .iter()
            .flatten()
            .any(|lead| lead.number == column.number)
    }
}

/// Whether the user asks for no column at all, as in `copies: none`.
pub fn is_none(typed: &str) -> bool {
    typed.trim().is_empty() || typed.eq_ignore_ascii_case("none")
}

/// The first text column whose values mostly differ, or failing that the nearest to one.
pub fn guess_name<'t>(columns: impl Iterator<Item = &'t Column> + Clone) -> Option<&'t Column> {
    let fullest = columns.clone().map(|column| column.profile.filled).max()?;
    let rank = |column: &&Column| {
        let is_full = column.profile.filled * 2 > fullest;
        let header = label::squeezed(&column.header);
        let is_other = label::IDS
            .iter()
            .chain(&label::CATEGORIES)
            .any(|word| *word == header);
        let differs = column.profile.mostly_differs();
        (
            !is_full,
            !label::is_name(&column.header),
            !differs,
            is_other || column.profile.filled * 10 < fullest * 9,
        )
    };
    columns
        .filter(|column| column.profile.is_text())
        .min_by_key(rank)
}

/// Under an exact header a few slips do not matter here: they are reported as mistakes.
fn copies(table: &Table) -> Option<&Column> {
    let rank = |column: &Column| {
        let (exact, profile) = (label::counts_copies(&column.header)?, &column.profile);
        let enough = if exact {
            profile.counts * 2 >= profile.said()
        } else {
            profile.counts == profile.said()
        };
        (enough && profile.counts > 0)
            .then_some((!exact, label::squeezed(&column.header) != "copies"))
    };
    let ranked = table
        .columns
        .iter()
        .filter_map(|column| Some((rank(column)?, column)));
    ranked
        .min_by_key(|&(rank, _)| rank)
        .map(|(_, column)| column)
}

fn art(table: &Table) -> Option<&Column> {
    let rank = |column: &Column| {
        let (words, profile) = (label::words(&column.header), &column.profile);
        let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
        let is_art = has(&label::ARTS);
        let is_pictures = profile.is_pictures() || (is_art && profile.pictures + profile.links > 0);
        let is_decor = has(&[
            "background",
            "frame",
            "border",
            "template",
            "icon",
            "symbol",
        ]);
        (is_pictures && !has(&["back"]) && !has(&label::BACKS)).then_some((
            column.key != "art",
            is_decor,
            !is_art,
            !profile.mostly_differs(),
        ))
    };
    let ranked = table
        .columns
        .iter()
        .filter_map(|column| Some((rank(column)?, column)));
    ranked
        .min_by_key(|&(rank, _)| rank)
        .map(|(_, column)| column)
}
