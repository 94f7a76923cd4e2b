//! Cards as a spreadsheet that reads back as the same cards.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::collection::{Card, Power};
use crate::game::{
    FieldDef, FieldId, FieldType, Game, Kind, KindId, Record, Role, Value, title_case,
};
use crate::import::{self, guarded};
use crate::source::Span;

/// What one column holds.
enum Column<'g> {
    Name,
    Kind,
    Copies,
    Field(FieldId),
    /// The name or a field of the power at this position, if that is of this kind.
    Power(usize, KindId, Option<&'g FieldDef>),
}

/// Writes the path of a picture that was typed at a place as the spreadsheet must hold it.
pub type Relocate<'a> = &'a dyn Fn(&str, Span) -> String;

/// Writes a row for each card, with the copies to give it.
pub fn write(
    game: &Game,
    cards: &[(&Card, u64)],
    relocate: Relocate<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let cells = Cells { game, relocate };
    let columns = cells.columns(cards);
    let mut rows = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    rows.write_record(columns.iter().map(|(header, _)| header))?;
    for &(card, copies) in cards {
        let row: Vec<String> = columns
            .iter()
            .map(|(_, column)| cells.cell(card, copies, column))
            .collect();
        // A name that stands alone would be read as a heading.
        let is_alone = row.iter().skip(1).all(String::is_empty);
        let filled = |(cell, (_, column)): (String, &(String, Column<'_>))| match column {
            Column::Copies if is_alone => copies.to_string(),
            _ => cell,
        };
        rows.write_record(row.into_iter().zip(&columns).map(filled))?;
    }
    let bytes = rows.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without this mark, Excel misreads every letter beyond ASCII.
    out.write_all(if bytes.is_ascii() { "" } else { "\u{feff}" }.as_bytes())?;
    out.write_all(&bytes)
}

struct Cells<'a> {
    game: &'a Game,
    relocate: Relocate<'a>,
}

impl<'a> Cells<'a> {
    /// The headers and columns, without those that no card fills.
    fn columns(&self, cards: &[(&Card, u64)]) -> Vec<(String, Column<'a>)> {
        let kinds = self.game.kinds_of(Role::Card);
        let mut columns = vec![("Name".to_owned(), Column::Name)];
        if kinds.clone().count() > 1 {
            let header = if self.game.field_id("kind").is_some() {
                "Card Kind"
            } else {
                "Kind"
            };
            columns.push((header.to_owned(), Column::Kind));
        }
        let mut seen = vec![FieldId::COPIES];
        for def in kinds.flat_map(Kind::typed_fields) {
            if !seen.contains(&def.id) {
                seen.push(def.id);
                columns.push((title_case(&def.name), Column::Field(def.id)));
            }
        }
        let kinds: Vec<&Kind> = self.game.kinds_of(Role::Power).collect();
        let place = |(at, power): (usize, &Power)| {
            Some((
                at,
                kinds
                    .iter()
                    .position(|kind| Some(kind.id) == power.record.kind)?,
            ))
        };
        let places: BTreeSet<(usize, usize)> = cards
            .iter()
            .flat_map(|(card, _)| card.powers.iter().enumerate())
            .filter_map(place)
            .collect();
        for (at, kind) in places
            .iter()
            .filter_map(|&(at, kind)| Some((at, kinds.get(kind)?)))
        {
            let number = if places.iter().any(|&(at, _)| at > 0) {
                format!(" {}", at + 1)
            } else {
                String::new()
            };
            let header = title_case(&kind.name) + &number;
            columns.push((header.clone(), Column::Power(at, kind.id, None)));
            for def in kind.typed_fields() {
                columns.push((
                    format!("{header} {}", title_case(&def.name)),
                    Column::Power(at, kind.id, Some(def)),
                ));
            }
        }
        columns.push(("Copies".to_owned(), Column::Copies));
        let is_filled = |column: &Column<'_>| {
            cards
                .iter()
                .any(|&(card, copies)| !self.cell(card, copies, column).is_empty())
        };
        columns.retain(|(_, column)| matches!(column, Column::Name) || is_filled(column));
        columns
    }

    fn cell(&self, card: &Card, copies: u64, column: &Column<'_>) -> String {
        let kind = card.record.kind.and_then(|id| self.game.kind(id));
        match *column {
            Column::Name => guarded(&card.record.name),
            Column::Kind => kind.map_or(String::new(), |kind| guarded(&kind.label)),
            Column::Copies if card.own_copies().is_none() && copies == card.copies => String::new(),
            Column::Copies => copies.to_string(),
            Column::Field(id) => {
                let def = kind.and_then(|kind| kind.fields.iter().find(|def| def.id == id));
                def.map_or(String::new(), |def| self.value(&card.record, def))
            }
            Column::Power(at, kind, def) => {
                match (
                    card.powers
                        .get(at)
                        .filter(|power| power.record.kind == Some(kind)),
                    def,
                ) {
                    (None, _) => String::new(),
                    (Some(power), None) => guarded(&power.record.name),
                    (Some(power), Some(def)) if power.worded && def.name == "text" => String::new(),
                    (Some(power), Some(def)) => self.value(&power.record, def),
                }
            }
        }
    }

    fn value(&self, record: &Record, def: &FieldDef) -> String {
        match (&def.of, record.get(def.id)) {
            (FieldType::Cost(things), _) => {
                let part = |thing: &String| {
                    let amount = record
                        .get(self.game.field_id(&format!("{}-{thing}", def.name))?)
                        .number()?;
                    (amount > 0.0).then(|| format!("{amount} {thing}"))
                };
                let effects = self.game.field_id(&format!("{}-effects", def.name));
                let effects = effects.and_then(|id| record.get(id).as_str());
                things
                    .iter()
                    .filter_map(part)
                    .chain(effects.unwrap_or_default().lines().map(str::to_owned))
                    .collect::<Vec<String>>()
                    .join(", ")
            }
            (_, Value::Number(number)) => number.to_string(),
            (_, Value::Percent(number)) => format!("{number}%"),
            (_, Value::Picture(picture)) => guarded(&(self.relocate)(&picture.0, picture.1)),
            (FieldType::Text, Value::Text(text)) => guarded(&import::protected(text)),
            (_, value) => guarded(&value.to_string()),
        }
    }
}
