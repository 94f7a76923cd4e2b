//! What each column of a table means in a game.

use rustc_hash::FxHashMap;

use super::key_columns::KeyColumns;
use super::lines::{self, Line};
use super::profile::Shape;
use super::read::{Cell, Row};
use super::table::{Column, Table};
use super::{Choice, Key, PLAIN, art, label};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{FieldDef, FieldType, Game, Kind, Role};

/// More headers of the cards' kinds, in every game that has no such field.
const KINDS: [&str; 3] = ["type", "cardtype", "cardkind"];
/// The headers of the cards' decks.
const DECKS: [&str; 3] = ["deck", "decks", "deckname"];

/// What the cells of a column give.
#[derive(Clone, Copy)]
pub enum Meaning<'g> {
    Name,
    Kind,
    /// The decks that hold the row's card.
    Deck,
    Field(&'g str),
    /// One of the plan's `powers`, and its field, or its name.
    Power(usize, Option<&'g FieldDef>),
    /// The game has no use for it.
    Unknown,
    /// It was not asked for, or its clash with another column is reported.
    LeftOut,
}

impl Meaning<'_> {
    pub fn is_used(self) -> bool {
        !matches!(self, Self::Unknown | Self::LeftOut)
    }
}

/// How one table is read in a game.
pub struct Plan<'t, 'g> {
    pub table: &'t Table,
    pub game: &'g Game,
    pub keys: KeyColumns<'t>,
    /// One for each of the table's columns.
    pub meanings: Vec<Meaning<'g>>,
    /// The kind and the number of each group of columns such as `Ability 2` and `Ability 2 Text`.
    pub powers: Vec<(&'g Kind, u32)>,
    /// An error for each second column that gives the same field.
    pub clashes: Vec<Diagnostic>,
    /// The columns such as `Text (es)`, which translate another.
    pub twins: Vec<&'t Column>,
    /// Empty until [`Self::with_lines`] reads the rows.
    pub lines: Vec<Line<'t>>,
}

impl<'t, 'g> Plan<'t, 'g> {
    pub fn new(table: &'t Table, choice: &Choice, game: &'g Game) -> Self {
        let vocabulary = Vocabulary::new(game);
        let keys = vocabulary.key_columns(table, choice);
        let (meanings, powers, clashes, lines) = Default::default();
        let mut plan = Self {
            table,
            game,
            keys,
            meanings,
            powers,
            clashes,
            lines,
            twins: Vec::new(),
        };
        let is_asked = table.chosen(choice);
        // The user has taken another column for this field, or none.
        let is_replaced = |name: &str| {
            let is_given = |key: &Key| !choice.on(&table.sheet, *key).is_empty();
            Key::COLUMNS
                .iter()
                .any(|key| key.schema().name == name && is_given(key))
                && !(name == "art" && game.guesses_columns)
        };
        for column in &table.columns {
            let key = Key::COLUMNS
                .into_iter()
                .rfind(|&key| column.is(keys.get(key)));
            let meaning = match (key, vocabulary.meaning(column), vocabulary.power(column)) {
                (Some(Key::Name), ..) => Meaning::Name,
                (Some(key), ..) => Meaning::Field(key.schema().name),
                (_, Some(Meaning::Field(name)), _) if vocabulary.is_needed(name) => {
                    Meaning::Field(name)
                }
                (_, Some(Meaning::Kind), _) if vocabulary.has_kinds() => Meaning::Kind,
                (_, None, _) if column.twin.is_some() => Meaning::Unknown,
                _ if !is_asked(column) && !art::is_setting(table, column) => Meaning::LeftOut,
                (_, Some(Meaning::Field(name)), _) if is_replaced(name) => Meaning::LeftOut,
                (_, Some(Meaning::Field(name)), _)
                    if game.field_id(name).is_none()
                        && column.profile.said() > 0
                        && !art::is_setting(table, column) =>
                {
                    // The header is that of a picture's setting, but the cells are not.
                    Meaning::Unknown
                }
                (_, Some(meaning), _) => meaning,
                (_, None, Some((kind, number, field))) => plan.power(kind, number, field),
                (_, None, None) if column.profile.filled == 0 => Meaning::LeftOut,
                (_, None, None) => Meaning::Unknown,
            };
            plan.meanings.push(meaning);
        }
        plan.settle_clashes();
        plan.settle_twins();
        plan
    }

    pub fn with_lines(mut self, choice: &Choice) -> Self {
        if self.keys.name.is_some() {
            self.lines = lines::read(self.table, &self.keys, choice, self.game.guesses_columns);
        }
        self
    }

    /// Each row that is a card, with the cell that names it.
    pub fn cards(&self) -> impl Iterator<Item = (Row<'t>, &'t Cell)> {
        self.lines.iter().filter_map(|it| Some((it.row, it.name?)))
    }

    /// A header that comes again with no number starts the next power of its kind.
    fn power(
        &mut self,
        kind: &'g Kind,
        mut number: u32,
        field: Option<&'g FieldDef>,
    ) -> Meaning<'g> {
        let id = |field: Option<&FieldDef>| field.map(|field| field.id);
        loop {
            let Some(index) = self
                .powers
                .iter()
                .position(|it| it.0.id == kind.id && it.1 == number)
            else {
                self.powers.push((kind, number));
                return Meaning::Power(self.powers.len() - 1, field);
            };
            let is_same = |it: &Meaning<'_>| matches!(*it, Meaning::Power(at, of) if at == index && id(of) == id(field));
            if !self.meanings.iter().any(is_same) {
                return Meaning::Power(index, field);
            }
            number = number.wrapping_add(1);
        }
    }

    /// Of two columns for one field, an empty one gives way.
    fn settle_clashes(&mut self) {
        let mut taken: Vec<(&str, &Column)> = Vec::new();
        let mut columns: Vec<_> = self.table.columns.iter().zip(&mut self.meanings).collect();
        columns.sort_by_key(|(it, _)| {
            (
                it.profile.filled == 0,
                !self.keys.holds(it),
                it.key != "kind",
            )
        });
        for (column, meaning) in columns {
            let name = match *meaning {
                Meaning::Field(name) => name,
                Meaning::Kind => "kind",
                Meaning::Deck => "deck",
                _ => continue,
            };
            match taken.iter().find(|(known, _)| *known == name) {
                None => taken.push((name, column)),
                Some(_) if column.profile.filled == 0 => *meaning = Meaning::LeftOut,
                Some((_, first))
                    if matches!(meaning, Meaning::Kind | Meaning::Deck)
                        || self.keys.holds(first) =>
                {
                    *meaning = Meaning::Unknown
                }
                Some((_, first)) => {
                    *meaning = Meaning::LeftOut;
                    let (first, second) = (first.described(), column.described());
                    let message = format!("both {first} and {second} give `{name}`");
                    let help = "delete one of the two columns, or give it another header";
                    let error = Diagnostic::error(Code::DuplicateField, message);
                    self.clashes.push(error.at(column.span).help(help));
                }
            }
        }
    }

    /// What the user says is the kind of a row that names none.
    pub fn chosen_kind<'c>(&self, choice: &'c Choice) -> Option<&'c str> {
        let mut typed = choice.on(&self.table.sheet, Key::Kind).into_iter();
        typed.find(|it| !it.contains('!'))
    }

    /// With no column of kinds, the kind that the table is called after. Else the game's first.
    pub fn guessed_kind(&self) -> Option<&'g Kind> {
        let mut kinds = self.game.kinds_of(Role::Card);
        let called = |name: &str| {
            let name = label::squeezed(name);
            let name = name.strip_suffix("cards").unwrap_or(&name);
            kinds.clone().find(|kind| {
                let own = label::squeezed(&kind.name);
                let endings = [
                    name.strip_prefix(&own),
                    name.strip_prefix(own.trim_end_matches('y')),
                ];
                matches!(endings, [Some("" | "s" | "es"), _] | [_, Some("ies")])
            })
        };
        let has_column = self.column(|it| matches!(it, Meaning::Kind)).is_some();
        self.table
            .names()
            .filter(|_| !has_column)
            .find_map(called)
            .or_else(|| kinds.next())
    }

    /// The first column with such a meaning.
    pub fn column(&self, fits: impl Fn(Meaning<'g>) -> bool) -> Option<&'t Column> {
        self.table
            .columns
            .get(self.meanings.iter().position(|&it| fits(it))?)
    }

    /// The column that gives a card's field.
    pub fn column_of(&self, field: &str) -> Option<&'t Column> {
        self.column(|meaning| matches!(meaning, Meaning::Field(name) if name == field))
    }
}

/// The fields that a card of this kind cannot do without.
pub fn needed(kind: &Kind) -> impl Iterator<Item = &FieldDef> {
    kind.typed_fields()
        .filter(|def| !def.optional && !matches!(def.of, FieldType::Flag | FieldType::Cost(_)))
}

/// A game's words, as [`label::squeezed`] spells them.
struct Vocabulary<'g> {
    game: &'g Game,
    /// The name of each field of a card, by itself and by its squeezed form.
    fields: FxHashMap<String, &'g str>,
    spellings: Vec<(String, &'g str)>,
}

impl<'g> Vocabulary<'g> {
    fn new(game: &'g Game) -> Self {
        let defs = game.kinds_of(Role::Card).flat_map(Kind::typed_fields);
        let names = Vec::from_iter(defs.map(|def| def.name.as_str()));
        // Of two entries the later wins: an exact name, or else the first field.
        let squeezed = names.iter().rev().map(|&it| (label::squeezed(it), it));
        let exact = names.iter().map(|&it| (it.to_owned(), it));
        let spellings = game.spellings.iter();
        let spellings = spellings.map(|it| (label::squeezed(&it.0), it.1.as_str()));
        Self {
            game,
            fields: squeezed.chain(exact).collect(),
            spellings: spellings.collect(),
        }
    }

    /// What the game says about a header comes before a guess. `plain` only repeats the guesses.
    fn key_columns<'t>(&self, table: &'t Table, choice: &Choice) -> KeyColumns<'t> {
        let guesses = self.game.guesses_columns;
        let is_known = |it: &Column| self.meaning(it).is_some() || self.power(it).is_some();
        let has_unknown = table
            .columns
            .iter()
            .any(|it| it.profile.is_text() && !is_known(it));
        let is_free = |column: &Column, key: Key| match (key, self.meaning(column)) {
            _ if guesses && (self.game.name == PLAIN || key == Key::Art) => true,
            (Key::Name, _) if guesses => !is_known(column) || !has_unknown,
            (Key::Name, _) => !is_known(column) && column.profile.is_text(),
            (_, Some(Meaning::Field(name))) => name == key.schema().name,
            (Key::Back, _) => guesses || column.profile.is(Shape::Picture),
            _ => true,
        };
        let mut keys = KeyColumns::find(table, choice, is_free);
        if keys.name_is_guessed && !guesses {
            let is_name = |it: &&Column| self.proper(&label::squeezed(&it.header)) == Some("name");
            let guessed = keys.name.filter(|_| !keys.is_named_by_art());
            keys.name = table.columns.iter().find(is_name).or(guessed);
        }
        keys
    }

    fn proper(&self, squeezed: &str) -> Option<&'g str> {
        self.spellings
            .iter()
            .find(|(other, _)| other == squeezed)
            .map(|&(_, name)| name)
    }

    /// Whether there is a choice of kinds.
    fn has_kinds(&self) -> bool {
        self.game.kinds_of(Role::Card).nth(1).is_some()
    }

    fn is_needed(&self, name: &str) -> bool {
        self.game
            .kinds_of(Role::Card)
            .flat_map(needed)
            .any(|def| def.name == name)
    }

    fn meaning(&self, column: &Column) -> Option<Meaning<'g>> {
        let header = label::squeezed(&column.header);
        let (proper, find) = (self.proper(&header), |it: &str| {
            self.fields.get(it).copied()
        });
        // `plain` renames a column that is called like a key column, but is not one.
        let renamed = Some(&column.key).filter(|&it| it == "art" || it == "back");
        let field = renamed
            .and_then(|key| find(&format!("{key}-text")))
            .or_else(|| find(&column.key))
            .or_else(|| find(&header))
            .or_else(|| proper.filter(|&it| find(it) == Some(it)))
            .or((header == "flavortext").then_some("flavor"));
        let is_kind = header == "kind"
            || proper == Some("kind")
            || (self.has_kinds() && KINDS.contains(&header.as_str()));
        let is_deck = !self.game.guesses_columns && DECKS.contains(&header.as_str());
        field
            .map(Meaning::Field)
            .or(is_kind.then_some(Meaning::Kind))
            .or(is_deck.then_some(Meaning::Deck))
    }

    /// Reads `Ability`, `Ability 2 Text` or `Ability Text 2`.
    fn power(&self, column: &Column) -> Option<(&'g Kind, u32, Option<&'g FieldDef>)> {
        let header = label::squeezed(&column.header);
        self.game.kinds_of(Role::Power).find_map(|kind| {
            let others = self
                .spellings
                .iter()
                .filter(|(_, name)| *name == kind.name)
                .map(|(other, _)| other.clone());
            let rest = others
                .chain([label::squeezed(&kind.name)])
                .find_map(|name| header.strip_prefix(&name))?;
            let part = rest.trim_matches(|c: char| c.is_ascii_digit());
            let number = rest.replacen(part, "", 1).parse().unwrap_or(1);
            let is_part = |def: &&FieldDef| {
                label::squeezed(&def.name) == part || self.proper(part) == Some(&def.name)
            };
            match kind.typed_fields().find(is_part) {
                None if part == "description" => Some((kind, number, Some(kind.field("text")?))),
                None => matches!(part, "" | "name" | "title").then_some((kind, number, None)),
                field => Some((kind, number, field)),
            }
        })
    }
}
