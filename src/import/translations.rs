//! Columns such as `Text (es)`, which translate another column.

use super::plan::{Meaning, Plan};
use super::profile::Shape;
use super::read::Row;
use super::table::{Column, Table};
use super::{Choice, Key, cells, label, markup};
use crate::game::{FieldType, Kind, Role};
use crate::language;
use crate::syntax::{Entry, Value, ValueKind};

/// What a column translates.
#[derive(Clone, Debug)]
pub struct Twin {
    /// The number of the column that it translates.
    pub of: u32,
    pub language: String,
}

/// `Text` and `es`, for `Text (es)` or `Text [Spanish]`.
fn split(header: &str) -> Option<(&str, String)> {
    let (stem, typed) = header.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let code = language::code(typed);
    language::is_known(&code).then_some((stem.trim_end(), code))
}

/// Marks each column that translates another. Of `Text (en)` and `Text (es)` with no `Text`, the
/// first stands for it. Beside numbers, `(pt)` is a unit and no language.
pub fn mark(table: &mut Table, choice: &Choice) {
    // A column that the user names is wanted as it is.
    let keys = Key::COLUMNS.into_iter().chain([Key::Columns]);
    let typed = keys.flat_map(|key| choice.on(&table.sheet, key));
    let named = Vec::from_iter(typed.filter_map(|it| Some(table.column(it)?.number)));
    let columns = &mut table.columns;
    let is_words = |column: &Column| !column.profile.is(Shape::Number);
    for index in 0..columns.len() {
        let Some((stem, language)) = split(&columns[index].header) else {
            continue;
        };
        if named.contains(&columns[index].number) {
            continue;
        }
        let wanted = label::squeezed(stem);
        let is_stem = |it: &Column| label::squeezed(&it.header) == wanted;
        let is_sibling =
            |it: &Column| split(&it.header).is_some_and(|it| label::squeezed(it.0) == wanted);
        // Of two columns with one header, such as `Ability Text`, it takes the nearest on its left.
        let before = columns[..index].iter().rposition(is_stem);
        let bare = before.or_else(|| columns.iter().position(is_stem));
        let Some(base) = bare.or_else(|| columns.iter().position(is_sibling)) else {
            continue;
        };
        if base == index
            || wanted.is_empty()
            || !is_words(&columns[base])
            || !is_words(&columns[index])
        {
            continue;
        }
        if bare.is_none() {
            let header = &mut columns[base].header;
            header.truncate(split(header).map_or(header.len(), |(stem, _)| stem.len()));
        }
        let of = columns[base].number;
        columns[index].twin = Some(Twin { of, language });
    }
}

impl<'t, 'g> Plan<'t, 'g> {
    /// Leaves out the columns that translate a name, a text or a picture: [`Self::twins`] reads them.
    pub(super) fn settle_twins(&mut self) {
        for (index, column) in self.table.columns.iter().enumerate() {
            let is_printed = |of: &FieldType| matches!(of, FieldType::Text | FieldType::Picture);
            let mut kinds = self.game.kinds_of(Role::Card);
            let is_twin = match self.translated(column) {
                Some((Meaning::Name | Meaning::Power(_, None), _)) => true,
                Some((Meaning::Power(_, Some(def)), _)) => is_printed(&def.of),
                Some((Meaning::Field(name), _)) => {
                    kinds.all(|kind| kind.field(name).is_none_or(|def| is_printed(&def.of)))
                }
                _ => false,
            };
            if is_twin && matches!(self.meanings[index], Meaning::Unknown) {
                self.meanings[index] = Meaning::LeftOut;
                self.twins.push(column);
            }
        }
    }

    /// The meaning of the column that this one translates, and the language.
    pub fn translated(&self, column: &'t Column) -> Option<(Meaning<'g>, &'t str)> {
        let twin = column.twin.as_ref()?;
        let index = self
            .table
            .columns
            .iter()
            .position(|it| it.number == twin.of)?;
        Some((*self.meanings.get(index)?, &twin.language))
    }

    /// The fields such as `text (es):` that a row gives its card, or one of its powers.
    pub(super) fn twins(&self, row: Row<'_>, kind: &Kind, power: Option<usize>) -> Vec<Entry> {
        let entry = |column: &&'t Column| {
            let cell = row.sound().find(|cell| cell.column == column.number)?;
            let (meaning, language) = self.translated(column)?;
            let def = match (meaning, power) {
                (Meaning::Name, None) => None,
                (Meaning::Field(name), None) => Some(kind.field(name)?),
                (Meaning::Power(at, def), Some(wanted)) if at == wanted => def,
                _ => return None,
            };
            let text = match def.map(|it| &it.of) {
                Some(FieldType::Text) => markup::of_cell(self.table, cell).into_owned(),
                _ => self.table.text(cell).replace('\n', " "),
            };
            let key = format!("{} ({language})", def.map_or("name", |it| &it.name));
            let span = self.table.span(cell);
            Some(cells::entry(
                &key,
                vec![Value::new(ValueKind::Text, text, span)],
                span,
            ))
        };
        self.twins.iter().filter_map(entry).collect()
    }
}
