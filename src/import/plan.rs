//! What each column of a table means in a game.

use super::leads::{Leads, guess_name};
use super::table::{Column, Table};
use super::{Choice, Key, label};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Wording, nearest};
use crate::game::{FieldDef, FieldType, Game, Kind, Role};

/// More headers of the cards' kinds, in every game that has no such field.
const KINDS: [&str; 3] = ["type", "cardtype", "cardkind"];

/// What the cells of a column give.
#[derive(Clone, Copy)]
pub enum Meaning<'g> {
    Name,
    Kind,
    Field(&'g str),
    /// One of the plan's `powers`, and its field, or its name.
    Power(usize, Option<&'g FieldDef>),
    /// The game has no use for it.
    Unknown,
    /// It was not asked for, or its clash with another column is reported.
    LeftOut,
}

pub struct Plan<'t, 'g> {
    pub leads: Leads<'t>,
    /// One for each of the table's columns.
    pub meanings: Vec<Meaning<'g>>,
    /// The kind and the number of each group of columns such as `Ability 2` and `Ability 2 Text`.
    pub powers: Vec<(&'g Kind, u32)>,
}

impl<'t, 'g> Plan<'t, 'g> {
    pub fn new(
        table: &'t Table,
        choice: &Choice,
        game: &'g Game,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut plan = Self {
            leads: Leads::find(table, choice),
            meanings: Vec::new(),
            powers: Vec::new(),
        };
        let vocabulary = Vocabulary::new(game);
        plan.settle_leads(table, choice, &vocabulary);
        let is_asked = table.chosen(choice.get(Key::Columns));
        for column in &table.columns {
            let is = |lead: Option<&Column>| lead.is_some_and(|lead| lead.number == column.number);
            let meaning = match () {
                () if is(plan.leads.name) && !is(plan.leads.art) => Meaning::Name,
                () if is(plan.leads.copies) => Meaning::Field("copies"),
                () if is(plan.leads.art) => Meaning::Field("art"),
                () if column.profile.filled == 0
                    && vocabulary.meaning(column).is_none()
                    && vocabulary.power(column).is_none() =>
                {
                    Meaning::LeftOut
                }
                () => match (vocabulary.meaning(column), vocabulary.power(column)) {
                    (Some(Meaning::Field(name)), _) if vocabulary.is_needed(name) => {
                        Meaning::Field(name)
                    }
                    (Some(Meaning::Kind), _) if vocabulary.has_kinds() => Meaning::Kind,
                    _ if !is_asked(column) => Meaning::LeftOut,
                    (Some(Meaning::Field("copies")), _) if !choice.get(Key::Copies).is_empty() => {
                        Meaning::LeftOut
                    }
                    (Some(Meaning::Field("art")), _)
                        if !choice.get(Key::Art).is_empty() && !game.guesses_columns =>
                    {
                        Meaning::LeftOut
                    }
                    (Some(meaning), _) => meaning,
                    (None, Some((kind, number, field))) => plan.power(kind, number, field),
                    (None, None) => Meaning::Unknown,
                },
            };
            plan.meanings.push(meaning);
        }
        plan.settle_clashes(table, diagnostics);
        plan
    }

    /// What the game says about a header comes before a guess from the cells.
    fn settle_leads(&mut self, table: &'t Table, choice: &Choice, vocabulary: &Vocabulary<'g>) {
        let leads = &mut self.leads;
        let is_free = |column: &&Column| {
            vocabulary.meaning(column).is_none() && vocabulary.power(column).is_none()
        };
        let is_own = |column: &Column, common: &str| match vocabulary.meaning(column) {
            Some(Meaning::Field(name)) => name != common && !vocabulary.game.guesses_columns,
            _ => false,
        };
        leads.copies = leads
            .copies
            .filter(|column| !choice.get(Key::Copies).is_empty() || !is_own(column, "copies"));
        leads.art = leads
            .art
            .filter(|column| !choice.get(Key::Art).is_empty() || !is_own(column, "art"));
        if leads.name_is_guessed && !vocabulary.game.guesses_columns {
            let respelled = |column: &&Column| {
                vocabulary.proper(&label::squeezed(&column.header)) == Some("name")
            };
            let free = || guess_name(table.columns.iter().filter(is_free));
            leads.name = table.columns.iter().find(respelled).or_else(free);
        }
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
    fn settle_clashes(&mut self, table: &Table, diagnostics: &mut Vec<Diagnostic>) {
        let mut taken: Vec<(&str, &Column)> = Vec::new();
        let mut columns: Vec<_> = table.columns.iter().zip(&mut self.meanings).collect();
        columns.sort_by_key(|(column, _)| {
            (
                column.profile.filled == 0,
                !self.leads.holds(column),
                column.key != "kind",
            )
        });
        for (column, meaning) in columns {
            let name = match *meaning {
                Meaning::Field(name) => name,
                Meaning::Kind => "kind",
                _ => continue,
            };
            let Some((_, first)) = taken.iter().find(|(known, _)| *known == name) else {
                taken.push((name, column));
                continue;
            };
            let yields = matches!(meaning, Meaning::Kind) || self.leads.holds(first);
            *meaning = if yields && column.profile.filled > 0 {
                Meaning::Unknown
            } else {
                Meaning::LeftOut
            };
            if !yields && column.profile.filled > 0 {
                let message = format!(
                    "both {} and {} give `{name}`",
                    first.described(),
                    column.described()
                );
                let help = "delete one of the two columns, or give it another header";
                diagnostics.push(
                    Diagnostic::error(Code::DuplicateField, message)
                        .at(column.span)
                        .help(help),
                );
            }
        }
    }

    /// The column that gives a card's field.
    pub fn column_of(&self, table: &'t Table, field: &str) -> Option<&'t Column> {
        let gives =
            |meaning: &Meaning<'_>| matches!(meaning, Meaning::Field(name) if *name == field);
        table.columns.get(self.meanings.iter().position(gives)?)
    }

    /// Warns of each filled column that the game has no use for.
    pub fn report_unknown(&self, table: &Table, game: &Game, diagnostics: &mut Vec<Diagnostic>) {
        let fields = game
            .kinds_of(Role::Card)
            .flat_map(Kind::typed_fields)
            .map(|def| def.name.clone());
        let parts = game.kinds_of(Role::Power).flat_map(|kind| {
            kind.typed_fields()
                .map(|def| format!("{} {}", kind.name, def.name))
                .chain([kind.name.clone()])
        });
        let known: Vec<String> = fields
            .filter(|name| self.column_of(table, name).is_none())
            .chain(parts)
            .collect();
        for (column, meaning) in table.columns.iter().zip(&self.meanings) {
            if matches!(meaning, Meaning::Unknown) && column.profile.filled > 0 {
                let near = nearest(&column.header, known.iter().map(String::as_str));
                let help = |wording: Wording| match near {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => format!(
                        "that is fine for your own notes; {} prints every column",
                        wording.pick("`--game plain`", "the game `plain`")
                    ),
                };
                let message = format!(
                    "{} has no use for {}, so it is not printed",
                    game.title,
                    column.described()
                );
                diagnostics.push(
                    Diagnostic::warning(Code::UnusedColumn, message)
                        .at(column.span)
                        .worded_help(help),
                );
            }
        }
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
    fields: Vec<(String, &'g str)>,
    spellings: Vec<(String, &'g str)>,
}

impl<'g> Vocabulary<'g> {
    fn new(game: &'g Game) -> Self {
        let mut names: Vec<&str> = game
            .kinds_of(Role::Card)
            .flat_map(Kind::typed_fields)
            .map(|def| def.name.as_str())
            .collect();
        names.sort_unstable();
        names.dedup();
        let fields = names
            .into_iter()
            .map(|name| (label::squeezed(name), name))
            .collect();
        let spellings = game
            .spellings
            .iter()
            .map(|(other, name)| (label::squeezed(other), name.as_str()));
        Self {
            game,
            fields,
            spellings: spellings.collect(),
        }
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
        let named = |wanted: &str| {
            self.fields
                .iter()
                .map(|&(_, name)| name)
                .find(|name| *name == wanted)
        };
        let proper = self.proper(&header);
        let field = named(&format!("{}-text", column.key))
            .filter(|_| column.key == "art")
            .or_else(|| named(&column.key))
            .or_else(|| {
                self.fields
                    .iter()
                    .find(|(squeezed, _)| *squeezed == header)
                    .map(|&(_, name)| name)
            })
            .or_else(|| named(proper?))
            .or_else(|| (header == "flavortext").then_some("flavor"))
            .or_else(|| label::BACKS.contains(&header.as_str()).then_some("back"));
        let is_kind = header == "kind"
            || proper == Some("kind")
            || (self.has_kinds() && KINDS.contains(&header.as_str()));
        field
            .map(Meaning::Field)
            .or(is_kind.then_some(Meaning::Kind))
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
