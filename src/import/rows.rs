//! The rows of a table as the blocks that a card file would hold.

use super::plan::{Meaning, Plan, needed};
use super::read::{Cell, Row};
use super::table::{Column, Table};
use super::{cells, label, markup};
use crate::diagnostic::words::{listed, quoted, shortened, with_article};
use crate::diagnostic::{Code, Diagnostic, Wording, nearest, suggestion};
use crate::game::{FieldType, Game, Kind, Role, title_case};
use crate::source::Span;
use crate::syntax::{Block, Entry, Name, Value, ValueKind, Word, canonical};

/// The field that holds the name of a card's sheet, unless a column gives it.
pub const SHEET_FIELD: &str = "sheet";

pub struct RowReader<'a> {
    table: &'a Table,
    plan: &'a Plan<'a, 'a>,
    game: &'a Game,
    /// The needed fields whose lack of a column has been reported.
    lacking: Vec<&'a str>,
}

impl<'a> RowReader<'a> {
    pub fn new(table: &'a Table, plan: &'a Plan<'a, 'a>, game: &'a Game) -> Self {
        Self {
            table,
            plan,
            game,
            lacking: Vec::new(),
        }
    }

    pub fn card(&mut self, row: Row<'_>, name: &Cell, diagnostics: &mut Vec<Diagnostic>) -> Block {
        let table = self.table;
        let meaning = |cell: &Cell| self.plan.meanings.get(table.index_of(cell)?).copied();
        let cells: Vec<(&Cell, Meaning<'_>)> = row
            .sound()
            .filter_map(|cell| Some((cell, meaning(cell)?)))
            .collect();
        let typed = cells
            .iter()
            .find(|(_, meaning)| matches!(meaning, Meaning::Kind))
            .map(|&(cell, _)| cell);
        let Some(kind) = self.kind(typed, diagnostics) else {
            let first = self
                .game
                .kinds_of(Role::Card)
                .next()
                .map_or("card", |kind| &kind.name);
            return Block {
                broken: true,
                ..self.block(first, name)
            };
        };
        let mut card = self.block(&kind.name, name);
        if let Some(Name { text, .. }) = &mut card.name {
            self.mend_guessed_name(text);
        }
        card.entries.reserve_exact(cells.len() - 1);
        for &(cell, meaning) in &cells {
            let Meaning::Field(field) = meaning else {
                continue;
            };
            match kind.field(field) {
                Some(def) => cells::read(table, cell, def, &mut card.entries, diagnostics),
                None if kind.open || cells::is_off(table.text(cell)) => {}
                None => diagnostics.push(self.misplaced(cell, kind, field)),
            }
        }
        self.add_sheet(kind, &mut card);
        self.fill_gaps(kind, &mut card, diagnostics);
        let mut parts: Vec<_> = cells
            .iter()
            .filter(|(_, meaning)| matches!(meaning, Meaning::Power(..)))
            .copied()
            .collect();
        let index = |meaning: Meaning<'_>| {
            if let Meaning::Power(index, _) = meaning {
                index
            } else {
                0
            }
        };
        parts.sort_by_key(|&(_, meaning)| index(meaning));
        let powers = parts
            .chunk_by(|a, b| index(a.1) == index(b.1))
            .filter_map(|parts| self.power(parts, diagnostics));
        card.entries
            .extend(powers.map(|power| Entry::Block(Box::new(power))));
        card
    }

    /// A picture's path stands for its file's name, and a card's words may have markup.
    fn mend_guessed_name(&self, name: &mut String) {
        if self.plan.leads.is_named_by_art() {
            let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            *name = title_case(&stem.replace('_', " "));
        } else if self.plan.leads.name_is_guessed && self.game.guesses_columns {
            *name = markup::translated(name).replace('\n', "\\n");
        }
    }

    fn block(&self, kind: &str, name: &Cell) -> Block {
        let span = self.table.span(name);
        let words = kind
            .split(' ')
            .map(|word| Word {
                text: word.to_owned(),
                span,
            })
            .collect();
        let name = Some(Name {
            text: self.table.text(name).replace('\n', " "),
            span,
        });
        Block {
            words,
            name,
            span,
            ..Block::default()
        }
    }

    /// An empty kind is the game's first.
    fn kind(&self, cell: Option<&Cell>, diagnostics: &mut Vec<Diagnostic>) -> Option<&'a Kind> {
        let kinds = self.game.kinds_of(Role::Card);
        let Some(cell) = cell.filter(|cell| !super::number::is_dash(self.table.text(cell))) else {
            return kinds.clone().next();
        };
        let text = self.table.text(cell);
        let kind = self
            .game
            .kind_named(&canonical(text), Role::Card)
            .or_else(|| {
                let wanted = label::squeezed(text);
                kinds
                    .clone()
                    .find(|kind| label::squeezed(&kind.name) == wanted)
            });
        if kind.is_none() {
            let message = format!(
                "{} has no kind of card called `{}`",
                self.game.title,
                shortened(text)
            );
            let labels = kinds.map(|kind| kind.label.as_ref());
            let (near, help) = (nearest(text, labels.clone()), suggestion(text, labels));
            let help = |wording: Wording| match near {
                Some(_) => help.clone(),
                None => format!(
                    "{help}; if these cards are for another game, {}",
                    wording.pick("add `--game plain`", "choose the game `plain`")
                ),
            };
            diagnostics.push(
                Diagnostic::error(Code::UnknownKind, message)
                    .at(self.table.span(cell))
                    .worded_help(help),
            );
        }
        kind
    }

    fn misplaced(&self, cell: &Cell, kind: &Kind, field: &str) -> Diagnostic {
        let owners = self
            .game
            .kinds_of(Role::Card)
            .filter(|other| other.field(field).is_some());
        let owners = listed(owners.map(|other| format!("`{}`", other.label)), "or");
        Diagnostic::error(
            Code::UnknownField,
            format!("{} has no `{field}`", with_article(&kind.label)),
        )
        .at(self.table.span(cell))
        .help(format!(
            "empty this cell, or write {owners} in a column called Kind"
        ))
    }

    fn add_sheet(&self, kind: &Kind, card: &mut Block) {
        if let Some(name) = &self.table.sheet.name
            && kind
                .field(SHEET_FIELD)
                .is_some_and(|def| def.of == FieldType::Text)
            && self.plan.column_of(self.table, SHEET_FIELD).is_none()
        {
            let value = Value::new(ValueKind::Text, name.clone(), card.span);
            card.entries
                .push(cells::entry(SHEET_FIELD, vec![value], card.span));
        }
    }

    /// Reports each needed cell that is empty, and once each needed column that is not there.
    fn fill_gaps(&mut self, kind: &'a Kind, card: &mut Block, diagnostics: &mut Vec<Diagnostic>) {
        for def in needed(kind) {
            if card.field(&def.name).is_some() {
                continue;
            }
            card.entries.push(cells::broken(&def.name, card.span));
            let name = quoted(card.name.as_ref().map_or("", |name| &name.text));
            let missing = |message: String, span: Span| {
                Diagnostic::error(Code::MissingField, message).at(span)
            };
            if let Some(column) = self.plan.column_of(self.table, &def.name) {
                let message = format!("the {} {name} has no `{}`", kind.label, def.name);
                let example = def.of.example().replace('"', "");
                let help = format!(
                    "fill in its cell under {}, for example with `{example}`",
                    column.described()
                );
                diagnostics.push(missing(message, card.span).help(help));
            } else if !self.lacking.contains(&def.name.as_str()) {
                self.lacking.push(&def.name);
                let message = format!(
                    "{} has no column for `{}`, which {} needs",
                    self.table.described(),
                    def.name,
                    with_article(&kind.label)
                );
                diagnostics.push(missing(message, card.span).help(format!(
                    "add a column with the header {}",
                    quoted(&def.name)
                )));
            }
        }
    }

    /// The power that these cells give, unless they all say "none".
    fn power(
        &self,
        parts: &[(&Cell, Meaning<'_>)],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Block> {
        let &(first, Meaning::Power(index, _)) = parts
            .iter()
            .find(|(cell, _)| !cells::is_off(self.table.text(cell)))
            .or_else(|| {
                parts.iter().find(|(cell, meaning)| {
                    matches!(meaning, Meaning::Power(_, None))
                        && self.table.text(cell).contains(char::is_alphabetic)
                })
            })?
        else {
            return None;
        };
        let (kind, _) = self.plan.powers.get(index)?;
        let is_name =
            |meaning: &Meaning<'_>| matches!(*meaning, Meaning::Power(at, None) if at == index);
        let Some(&(name, _)) = parts.iter().find(|(_, meaning)| is_name(meaning)) else {
            let column = self
                .plan
                .meanings
                .iter()
                .position(is_name)
                .and_then(|at| self.table.columns.get(at));
            let place = column.map_or(
                format!("a new column with the header {}", quoted(&kind.label)),
                Column::described,
            );
            let diagnostic = Diagnostic::error(
                Code::MissingField,
                format!("this {} has no name", kind.label),
            );
            diagnostics.push(
                diagnostic
                    .at(self.table.span(first))
                    .help(format!("write its name under {place}")),
            );
            return Some(Block {
                broken: true,
                ..self.block(&kind.name, first)
            });
        };
        let mut power = self.block(&kind.name, name);
        for &(cell, meaning) in parts {
            if let Meaning::Power(_, Some(def)) = meaning {
                cells::read(self.table, cell, def, &mut power.entries, diagnostics);
            }
        }
        let needs = || {
            kind.fields
                .iter()
                .filter(|def| kind.needs.contains(&def.id))
        };
        if let Some(first) = needs().next()
            && needs().all(|def| power.field(&def.name).is_none())
        {
            let names = listed(needs().map(|def| format!("`{}`", def.name)), "or");
            let message = format!(
                "the {} {} has no {names}",
                kind.label,
                quoted(self.table.text(name))
            );
            let header = self
                .table
                .index_of(name)
                .and_then(|at| self.table.columns.get(at));
            let header = header.map_or(kind.label.as_ref(), |column| &column.header);
            let help = format!(
                "fill in its cell under the header {}",
                quoted(&format!("{header} {}", first.name))
            );
            diagnostics.push(
                Diagnostic::error(Code::MissingField, message)
                    .at(power.span)
                    .help(help),
            );
            power.entries.push(cells::broken(&first.name, power.span));
        }
        Some(power)
    }
}
