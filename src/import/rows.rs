//! The rows of a table as the blocks that a card file would hold.

use super::key_columns::KeyColumns;
use super::plan::{Meaning, Plan, needed};
use super::profile::Shape;
use super::read::{Cell, Row};
use super::table::{Column, Table};
use super::{Choice, cells, label, markup, number};
use crate::diagnostic::words::{capitalized, listed, quoted, shortened, with_article};
use crate::diagnostic::{Code, Diagnostic, Wording, nearest, suggestion};
use crate::game::{FieldType, Game, Kind, Role, title_case};
use crate::source::Span;
use crate::syntax::{Block, Entry, Name, Value, ValueKind, Word, canonical};

/// The field that holds the name of a card's sheet, unless a column gives it.
pub const SHEET_FIELD: &str = "sheet";

/// The name that a cell gives its card. A picture's path stands for its file's name.
pub fn card_name(table: &Table, keys: &KeyColumns<'_>, cell: &Cell) -> String {
    let text = table.text(cell);
    let is_own = keys.name.is_some_and(|it| it.number == cell.column);
    if keys.is_named_by_art() || !is_own && Shape::of(&table.sheet, cell) == Shape::Picture {
        let file = text.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        title_case(&stem.replace('_', " "))
    } else if is_own {
        text.to_owned()
    } else {
        capitalized(text)
    }
}

pub struct RowReader<'a> {
    table: &'a Table,
    plan: &'a Plan<'a, 'a>,
    game: &'a Game,
    /// The kind of a row that names none.
    usual_kind: Option<&'a Kind>,
    /// The needed fields whose lack of a column has been reported.
    lacking: Vec<&'a str>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> RowReader<'a> {
    pub fn new(
        plan: &'a Plan<'a, 'a>,
        choice: &Choice,
        asked: Span,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let (table, game) = (plan.table, plan.game);
        let mut reader = Self {
            table,
            plan,
            game,
            usual_kind: None,
            lacking: Vec::new(),
            diagnostics,
        };
        reader.usual_kind = match plan.chosen_kind(choice) {
            Some(typed) => reader.kind(typed, asked),
            None => plan.guessed_kind(),
        };
        reader
    }

    pub fn card(&mut self, row: Row<'_>, name: &Cell) -> Block {
        let (table, plan) = (self.table, self.plan);
        let meaning = |cell| Some((cell, *plan.meanings.get(table.index_of(cell)?)?));
        let cells: Vec<(&Cell, Meaning<'_>)> = row.sound().filter_map(meaning).collect();
        let typed = cells.iter().find(|it| matches!(it.1, Meaning::Kind));
        let kind = match typed.filter(|it| !number::is_dash(table.text(it.0))) {
            Some((cell, _)) => self.kind(table.text(cell), table.span(cell)),
            None => self.usual_kind,
        };
        let Some(kind) = kind else {
            let first = self.game.kinds_of(Role::Card).next();
            return self.block(first.map_or("card", |it| &it.name), name, true);
        };
        let mut card = self.block(&kind.name, name, false);
        if let Some(Name { text, .. }) = &mut card.name {
            *text = match card_name(table, &plan.keys, name) {
                // Words that stand in for a name may have markup.
                words if plan.keys.name_is_guessed && self.game.guesses_columns => {
                    markup::translated(&words).replace('\n', "\\n")
                }
                name => name.replace('\n', " "),
            };
        }
        card.entries.reserve_exact(cells.len() - 1);
        for &(cell, meaning) in &cells {
            let Meaning::Field(field) = meaning else {
                continue;
            };
            match kind.field(field) {
                Some(def) => cells::read(table, cell, def, &mut card.entries, self.diagnostics),
                None if kind.open || cells::is_off(table.text(cell)) => {}
                None => self.misplaced(cell, kind, field),
            }
        }
        if let Some(name) = &table.sheet.name
            && kind
                .field(SHEET_FIELD)
                .is_some_and(|def| def.of == FieldType::Text)
            && plan.column_of(SHEET_FIELD).is_none()
        {
            let value = Value::new(ValueKind::Text, name.clone(), card.span);
            card.entries
                .push(cells::entry(SHEET_FIELD, vec![value], card.span));
        }
        self.fill_gaps(kind, &mut card);
        card.entries.extend(plan.twins(row, kind, None));
        let powers = (0..plan.powers.len()).filter_map(|index| {
            let mut power = self.power(index, &cells)?;
            power.entries.extend(plan.twins(row, kind, Some(index)));
            Some(power)
        });
        card.entries
            .extend(powers.map(|it| Entry::Block(Box::new(it))));
        card
    }

    fn block(&self, kind: &str, name: &Cell, broken: bool) -> Block {
        let (text, span) = (
            self.table.text(name).replace('\n', " "),
            self.table.span(name),
        );
        let word = |word: &str| Word {
            text: word.to_owned(),
            span,
        };
        let (words, name) = (
            kind.split(' ').map(word).collect(),
            Some(Name { text, span }),
        );
        Block {
            words,
            name,
            span,
            broken,
            ..Block::default()
        }
    }

    fn missing(&mut self, message: String, span: Span, help: String) {
        let error = Diagnostic::error(Code::MissingField, message);
        self.diagnostics.push(error.at(span).help(help));
    }

    fn kind(&mut self, text: &str, span: Span) -> Option<&'a Kind> {
        let (kinds, wanted) = (self.game.kinds_of(Role::Card), label::squeezed(text));
        let kind = self.game.kind_named(&canonical(text), Role::Card);
        let kind = kind.or_else(|| kinds.clone().find(|it| label::squeezed(&it.name) == wanted));
        if kind.is_none() {
            let (game, typed) = (&self.game.title, shortened(text));
            let message = format!("{game} has no kind of card called `{typed}`");
            let labels = kinds.map(|kind| kind.label.as_ref());
            let (near, help) = (nearest(text, labels.clone()), suggestion(text, labels));
            let help = |wording: Wording| match near {
                Some(_) => help.clone(),
                None => format!(
                    "{help}; if these cards are for another game, {}",
                    wording.pick("add `--game plain`", "choose the game `plain`")
                ),
            };
            let error = Diagnostic::error(Code::UnknownKind, message);
            self.diagnostics.push(error.at(span).worded_help(help));
        }
        kind
    }

    fn misplaced(&mut self, cell: &Cell, kind: &Kind, field: &str) {
        let kinds = self.game.kinds_of(Role::Card);
        let owners = kinds.filter(|other| other.field(field).is_some());
        let owners = listed(owners.map(|other| format!("`{}`", other.label)), "or");
        let message = format!("{} has no `{field}`", with_article(&kind.label));
        let help = format!("empty this cell, or write {owners} in a column called Kind");
        let error = Diagnostic::error(Code::UnknownField, message);
        self.diagnostics
            .push(error.at(self.table.span(cell)).help(help));
    }

    /// Reports each needed cell that is empty, and once each needed column that is not there.
    fn fill_gaps(&mut self, kind: &'a Kind, card: &mut Block) {
        for def in needed(kind) {
            let (field, label) = (def.name.as_str(), &kind.label);
            if card.field(field).is_some() {
                continue;
            }
            card.entries.push(cells::broken(field, card.span));
            if let Some(column) = self.plan.column_of(field).map(Column::described) {
                let name = quoted(card.name.as_ref().map_or("", |name| &name.text));
                let example = def.of.example().replace('"', "");
                let help = format!("fill in its cell under {column}, for example with `{example}`");
                self.missing(
                    format!("the {label} {name} has no `{field}`"),
                    card.span,
                    help,
                );
            } else if !self.lacking.contains(&field) {
                self.lacking.push(field);
                let (sheet, kind) = (self.table.described(), with_article(label));
                let message = format!("{sheet} has no column for `{field}`, which {kind} needs");
                let help = format!("add a column with the header {}", quoted(field));
                self.missing(message, card.span, help);
            }
        }
    }

    /// The power that a row's cells give in one group of columns, unless they all say "none".
    fn power(&mut self, index: usize, cells: &[(&Cell, Meaning<'_>)]) -> Option<Block> {
        let (table, (kind, _)) = (self.table, self.plan.powers.get(index)?);
        let parts = cells.iter().filter_map(|&(cell, meaning)| match meaning {
            Meaning::Power(at, def) if at == index => Some((cell, def)),
            _ => None,
        });
        let name = parts.clone().find(|it| it.1.is_none()).map(|it| it.0);
        let mut said = parts
            .clone()
            .map(|it| it.0)
            .filter(|it| !cells::is_off(table.text(it)));
        let first = said
            .next()
            .or(name.filter(|it| table.text(it).contains(char::is_alphabetic)))?;
        let label = &kind.label;
        let names = self
            .plan
            .column(|it| matches!(it, Meaning::Power(at, None) if at == index));
        let Some(name) = name else {
            let new = format!("a new column with the header {}", quoted(label));
            let help = format!(
                "write its name under {}",
                names.map_or(new, Column::described)
            );
            self.missing(format!("this {label} has no name"), table.span(first), help);
            return Some(self.block(&kind.name, first, true));
        };
        let mut power = self.block(&kind.name, name, false);
        for (cell, def) in parts.filter_map(|(cell, def)| Some((cell, def?))) {
            cells::read(table, cell, def, &mut power.entries, self.diagnostics);
        }
        let needs = kind.fields.iter().filter(|it| kind.needs.contains(&it.id));
        if let Some(first) = needs.clone().next()
            && needs.clone().all(|def| power.field(&def.name).is_none())
        {
            let fields = listed(needs.map(|def| format!("`{}`", def.name)), "or");
            let message = format!("the {label} {} has no {fields}", quoted(table.text(name)));
            let header = format!("{} {}", names?.header, first.name);
            let help = format!("fill in its cell under the header {}", quoted(&header));
            self.missing(message, power.span, help);
            power.entries.push(cells::broken(&first.name, power.span));
        }
        Some(power)
    }
}
