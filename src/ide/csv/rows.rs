//! Turns an edit of a card or power into changes of cells.

use super::At;
use super::reading::{Reading, TableReading};
use crate::diagnostic::words::quoted;
use crate::game::{FieldDef, FieldType, Kind, Record, Role, title_case};
use crate::ide::analysis::Node;
use crate::ide::edit::{legal_values, twin_of};
use crate::ide::model::Edit;
use crate::ide::{Analysis, Refusal};
use crate::import::{self, Area, Choice, Column, CsvText, Key, Meaning, Plan};

type Done = Result<(), Refusal>;

pub struct RowEditor<'a> {
    analysis: &'a Analysis,
    pub(super) plan: &'a Plan<'a, 'a>,
    choice: &'a Choice,
    pub csv: CsvText,
    /// How the file must be read after the edit.
    pub reading: Reading,
    /// The columns that the edit adds, or fills though they were left out.
    pub shown: Vec<String>,
    table: usize,
    pub(super) row: u32,
}

impl<'a> RowEditor<'a> {
    pub fn new(
        analysis: &'a Analysis,
        plan: &'a Plan<'a, 'a>,
        choice: &'a Choice,
        csv: CsvText,
        reading: Reading,
        table: usize,
        row: u32,
    ) -> Self {
        Self {
            analysis,
            plan,
            choice,
            csv,
            reading,
            shown: Vec::new(),
            table,
            row,
        }
    }

    /// `column` holds the node's name. Gives the cell with the name of what is added or moved.
    pub fn apply(&mut self, node: Node, column: u32, edit: Edit) -> Result<Option<At>, Refusal> {
        let (analysis, plan) = (self.analysis, self.plan);
        let (record, kind) = (analysis.record(node), analysis.kind(node));
        let power = plan
            .table
            .columns
            .iter()
            .zip(&plan.meanings)
            .find_map(|(it, meaning)| match meaning {
                Meaning::Power(index, None) if it.number == column => Some(*index),
                _ => None,
            });
        let created = match (edit, power) {
            (Edit::Set { key, value, .. }, _)
                if let Some((def, language)) = kind.and_then(|it| twin_of(it, &key)) =>
            {
                self.set_twin(power, def, &language, &value.unwrap_or_default())?;
                None
            }
            (Edit::Set { key, value, .. }, _) => {
                let def = kind
                    .and_then(|it| it.field(&key))
                    .ok_or_else(Refusal::unsuitable)?;
                self.set(
                    power.map(|it| plan.powers[it]),
                    def,
                    &value.unwrap_or_default(),
                )?;
                None
            }
            (Edit::Rename { name, .. }, None) => self.name(&name).map(|_| None)?,
            (Edit::Rename { name, .. }, Some(_)) => {
                self.csv.set(self.row, column, &import::guarded(&name));
                None
            }
            (Edit::Remove { .. }, None) => self.remove_row().map(|()| None)?,
            (Edit::Remove { .. }, Some(power)) => {
                self.clear_power(power);
                None
            }
            (Edit::Duplicate { .. }, None) => {
                let (above, area) = (self.row, self.own().area);
                self.add_row();
                for column in area.left..=area.right {
                    self.csv
                        .set_raw(self.row, column, self.csv.raw(above, column));
                }
                Some(self.name(&analysis.free_name(node, &record.name))?)
            }
            (Edit::Duplicate { .. }, Some(power)) => {
                let group = self.free_group(plan.powers[power].0);
                self.copy_power(power, group)?;
                Some(self.name_power(group, &analysis.free_name(node, &record.name))?)
            }
            (Edit::AddCard { kind }, None) => {
                let kind = analysis.kind_named(&kind, Role::Card)?;
                self.add_row();
                let column =
                    self.name(&analysis.free_name(node, &format!("New {}", kind.label)))?;
                if let Some(copies) = plan.keys.copies {
                    self.csv
                        .set(self.row, copies.number, &plan.game.copies.to_string());
                }
                self.set_kind(kind, &Record::new("", Some(kind.id), Default::default()))?;
                Some(column)
            }
            (Edit::SetKind { kind, .. }, None) => {
                let kind = analysis.kind_named(&kind, Role::Card)?;
                let mut record = record.clone();
                record.kind = Some(kind.id);
                self.set_kind(kind, &record).map(|()| None)?
            }
            (Edit::AddPower { kind, .. }, None) => {
                let kind = analysis.kind_named(&kind, Role::Power)?;
                let Node::Card(card) = node else {
                    return Err(Refusal::unsuitable());
                };
                let name = analysis.free_name(Node::Power(card, 0), &format!("New {}", kind.label));
                Some(self.add_power(kind, &name)?)
            }
            (Edit::SetKind { kind, .. }, Some(power)) => {
                let kind = analysis.kind_named(&kind, Role::Power)?;
                let (column, group) = (self.add_power(kind, &record.name)?, self.free_group(kind));
                self.copy_power(power, group)?;
                self.clear_power(power);
                Some(column)
            }
            (Edit::Move { .. }, Some(_)) => {
                return Err(Refusal::new(
                    "In a spreadsheet, powers come in the order of their columns.",
                ));
            }
            _ => return Err(Refusal::unsuitable()),
        };
        Ok(created.map(|column| (self.row, column)))
    }

    fn own(&mut self) -> &mut TableReading {
        &mut self.reading.tables[self.table]
    }

    /// A known column, or else a new one with this header, in which other cards get `fill`.
    pub(super) fn column(
        &mut self,
        known: Option<&Column>,
        header: &str,
        fill: impl Fn(u32) -> String,
    ) -> Result<u32, Refusal> {
        let table = self.plan.table;
        if let Some(known) = known {
            return Ok(known.number);
        }
        let is_left_out =
            |it: &&Column| it.header.eq_ignore_ascii_case(header) && !table.chosen(self.choice)(it);
        self.shown.push(header.to_owned());
        if let Some(column) = table.columns.iter().find(is_left_out) {
            return Ok(column.number);
        }
        let TableReading {
            area,
            header: row,
            cards,
            ..
        } = self.own().clone();
        let no_room = || {
            Refusal::new(format!(
                "The spreadsheet has no room for a column {}.",
                quoted(header)
            ))
        };
        let row = row.ok_or_else(|| Refusal::new("Give the spreadsheet a header row first."))?;
        if let Some(added) = (area.left..=area.right).find(|&it| {
            self.csv.raw(row, it).trim_matches('"') == header && it > table.area().right
        }) {
            self.shown.pop();
            return Ok(added);
        }
        let cells = |at: u32| table.sheet.rows(area.columns(at, at).below(row - 1));
        let column = (area.right + 1..).find(|&it| cells(it).next().is_none());
        let column = column.ok_or_else(no_room)?;
        let wider = area.columns(area.left, column);
        if self
            .reading
            .tables
            .iter()
            .filter(|it| it.area.overlaps(wider))
            .count()
            > 1
        {
            return Err(no_room());
        }
        self.own().area = wider;
        self.csv.set(row, column, header);
        cards
            .iter()
            .for_each(|&card| self.csv.set(card, column, &fill(card)));
        Ok(column)
    }

    /// Gives the column of names. Cards that were named after their pictures get one.
    fn name(&mut self, name: &str) -> Result<u32, Refusal> {
        let (plan, keys) = (self.plan, self.plan.keys);
        let old = |row: u32| {
            let cell = plan.cards().find(|it| it.0.number() == row);
            cell.map_or(String::new(), |it| {
                import::guarded(&import::card_name(plan.table, &keys, it.1))
            })
        };
        let column = self.column(keys.name.filter(|_| !keys.is_named_by_art()), "Name", old)?;
        let has_markup =
            keys.name_is_guessed && plan.game.guesses_columns && !keys.is_named_by_art();
        let name = if has_markup {
            import::protected(name)
        } else {
            name.into()
        };
        self.csv.set(self.row, column, &import::guarded(&name));
        self.own().columns[Key::Name.column_index()] = Some(column);
        Ok(column)
    }

    /// Sets a field of the card, or of the power in a group of columns.
    fn set(&mut self, group: Option<(&Kind, u32)>, def: &FieldDef, value: &str) -> Done {
        let plan = self.plan;
        let (known, header) = match group {
            Some(group) => self.power_column(group, Some(def)),
            None => (plan.column_of(&def.name), title_case(&def.name)),
        };
        let key = Key::COLUMNS
            .into_iter()
            .find(|it| it.schema().name == def.name && group.is_none());
        let is_empty = value.trim().is_empty();
        if known.is_none() && is_empty {
            return Ok(());
        }
        // An empty count in `plain` gives a warning.
        let usual = plan.game.copies.to_string();
        let fill = if key == Some(Key::Copies) && plan.game.guesses_columns {
            &usual
        } else {
            ""
        };
        if key == Some(Key::Art) && plan.keys.is_named_by_art() {
            let own = plan
                .cards()
                .find(|it| it.0.number() == self.row)
                .ok_or_else(Refusal::gone)?;
            self.name(&import::card_name(plan.table, &plan.keys, own.1))?;
        }
        let column = self.column(known, &header, |_| fill.to_owned())?;
        let is_number = value.trim().parse::<f64>().is_ok();
        let text = match def.of {
            _ if is_empty => fill.to_owned(),
            FieldType::Percent if is_number => format!("{}%", value.trim()),
            _ if is_number => value.trim().to_owned(),
            FieldType::Text => import::guarded(&import::protected(value)),
            _ => import::guarded(value),
        };
        self.csv.set(self.row, column, &text);
        if let Some(key) = key {
            let cards = self.own().cards.clone();
            let is_used = cards
                .iter()
                .any(|&row| !self.csv.raw(row, column).is_empty());
            self.own().columns[key.column_index()] =
                (is_used || !self.choice.get(key).is_empty()).then_some(column);
        }
        Ok(())
    }

    /// Drops the fields that the kind lacks, and brings the others within its rules.
    fn set_kind(&mut self, kind: &Kind, record: &Record) -> Done {
        let (plan, game) = (self.plan, self.plan.game);
        let chosen = plan
            .chosen_kind(self.choice)
            .and_then(|it| self.analysis.kind_named(it, Role::Card).ok());
        let usual = chosen
            .or(plan.guessed_kind())
            .ok_or_else(Refusal::unsuitable)?;
        let known = plan.column(|it| matches!(it, Meaning::Kind));
        if known.is_some() || usual.id != kind.id {
            let header = if game.field_id("kind").is_some() {
                "Card Kind"
            } else {
                "Kind"
            };
            let column = self.column(known, header, |_| usual.label.to_string())?;
            self.csv.set(self.row, column, &kind.label);
        }
        for (column, meaning) in plan.table.columns.iter().zip(&plan.meanings) {
            if matches!(meaning, Meaning::Field(name) if kind.field(name).is_none()) {
                self.csv.set(self.row, column.number, "");
            }
        }
        self.set_legal(None, kind, record)
    }

    fn set_legal(&mut self, group: Option<(&Kind, u32)>, kind: &Kind, record: &Record) -> Done {
        for (key, value) in legal_values(self.analysis.collection(), kind, record) {
            let def = kind.field(&key).ok_or_else(Refusal::unsuitable)?;
            // An empty cell cannot hold a text that the card needs.
            self.set(group, def, if value.is_empty() { "…" } else { &value })?;
        }
        Ok(())
    }

    fn add_row(&mut self) {
        self.csv.insert_row(self.row);
        self.reading.shift(self.row, 1);
        self.row += 1;
        let row = self.row;
        self.own().cards.push(row);
        self.own().cards.sort_unstable();
    }

    /// A row that also holds something else keeps that.
    fn remove_row(&mut self) -> Done {
        let (row, table) = (self.row, self.plan.table);
        let Area { left, right, .. } = table.region.area;
        self.own().cards.retain(|&it| it != row);
        let cells = table.sheet.row(row).ok_or_else(Refusal::gone)?.0;
        let (own, others): (Vec<&import::Cell>, Vec<_>) = cells
            .iter()
            .partition(|it| (left..=right).contains(&it.column));
        if others.is_empty() {
            self.csv.remove_row(row);
            self.reading.shift(row, -1);
        } else {
            own.iter().for_each(|it| self.csv.set(row, it.column, ""));
        }
        self.reading.tables.retain(|it| !it.cards.is_empty());
        Ok(())
    }

    /// The column of a power's name or field, and the header for it if there is none.
    fn power_column(
        &self,
        (kind, number): (&Kind, u32),
        def: Option<&FieldDef>,
    ) -> (Option<&'a Column>, String) {
        let plan = self.plan;
        let index = plan
            .powers
            .iter()
            .position(|it| it.0.id == kind.id && it.1 == number);
        let is_it = |it| matches!(it, Meaning::Power(at, of) if Some(at) == index && of.map(|it| it.id) == def.map(|it| it.id));
        let words = [
            Some(kind.name.clone()),
            (number > 1).then(|| number.to_string()),
            def.map(|it| it.name.clone()),
        ];
        (
            plan.column(is_it),
            title_case(&Vec::from_iter(words.into_iter().flatten()).join(" ")),
        )
    }

    /// The first group of columns for this kind of power that was empty in this row.
    fn free_group<'k>(&self, kind: &'k Kind) -> (&'k Kind, u32) {
        let row = self
            .plan
            .cards()
            .find(|it| it.0.number() == self.row)
            .map(|it| it.0);
        let is_free = |&number: &u32| {
            let column = self.power_column((kind, number), None).0;
            column
                .zip(row)
                .is_none_or(|(column, row)| row.get(column.number).is_none())
        };
        (kind, (1..).find(is_free).unwrap_or(1))
    }

    fn name_power(&mut self, group: (&Kind, u32), name: &str) -> Result<u32, Refusal> {
        let (known, header) = self.power_column(group, None);
        let column = self.column(known, &header, |_| String::new())?;
        self.csv.set(self.row, column, &import::guarded(name));
        Ok(column)
    }

    fn add_power(&mut self, kind: &Kind, name: &str) -> Result<u32, Refusal> {
        let group = self.free_group(kind);
        let column = self.name_power(group, name)?;
        self.set_legal(
            Some(group),
            kind,
            &Record::new(name, Some(kind.id), Default::default()),
        )?;
        Ok(column)
    }

    fn power_cells(&self, power: usize) -> Vec<(u32, Option<&'a FieldDef>)> {
        let columns = self.plan.table.columns.iter().zip(&self.plan.meanings);
        let own = columns.filter_map(|(column, meaning)| match *meaning {
            Meaning::Power(at, def) if at == power => Some((column.number, def)),
            _ => None,
        });
        own.collect()
    }

    /// Copies the filled cells of a power that the other group's kind has fields for.
    fn copy_power(&mut self, power: usize, group: (&Kind, u32)) -> Done {
        for (from, def) in self.power_cells(power) {
            let (def, raw) = (
                def.and_then(|it| group.0.field(&it.name)),
                self.csv.raw(self.row, from),
            );
            if def.is_some() && !raw.is_empty() {
                let (known, header) = self.power_column(group, def);
                let column = self.column(known, &header, |_| String::new())?;
                self.csv.set_raw(self.row, column, raw);
            }
        }
        Ok(())
    }

    fn clear_power(&mut self, power: usize) {
        for (column, _) in self.power_cells(power) {
            self.csv.set(self.row, column, "");
        }
    }
}
