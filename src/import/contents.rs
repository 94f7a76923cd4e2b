//! Sums up workbooks and card files for the `plain` game.

use super::leads::Leads;
use super::plain::{Contents, Names, WrittenGame};
use super::rows::SHEET_FIELD;
use super::table::{Column, Table};
use super::{Choice, Key, Workbook, label, markup};
use crate::syntax::Block;

/// The game that prints these workbooks, and these cards from card files, as `plain` does.
pub fn write_game(name: &str, workbooks: &[&Workbook], cards: &[&Block]) -> WrittenGame {
    let first = workbooks.first();
    let stem = first.and_then(|book| book.address.path().file_stem());
    let mut contents = Contents::new(&stem.map_or("Cards".into(), |it| it.to_string_lossy()));
    let tables = workbooks
        .iter()
        .flat_map(|book| book.tables.iter().map(|table| (table, &book.choice)));
    let has_art = tables
        .clone()
        .any(|(table, choice)| Leads::find(table, choice).art.is_some());
    let tells_sheets = workbooks
        .iter()
        .any(|book| book.tables.len() > 1 && book.choice.get(Key::Columns).is_empty());
    for (table, choice) in tables {
        let cards = add_table(&mut contents, table, choice, has_art);
        if let Some(name) = table.sheet.name.as_ref().filter(|_| tells_sheets) {
            let field = contents.field(SHEET_FIELD, "", false);
            (0..cards).for_each(|_| contents.value(field, name));
        }
    }
    cards.iter().for_each(|card| contents.block(card));
    WrittenGame::new(name, &contents)
}

/// Gives the number of the table's cards.
fn add_table(contents: &mut Contents, table: &Table, choice: &Choice, has_art: bool) -> usize {
    let leads = Leads::find(table, choice);
    let Some(names) = leads.name else { return 0 };
    contents.names = contents.names.max(match leads.name_is_guessed {
        _ if leads.is_named_by_art() => Names::FromPictures,
        true => Names::Guessed,
        false => Names::Typed,
    });
    contents.name_header.clone_from(&names.header);
    contents.columns_were_chosen |= !choice.get(Key::Columns).is_empty();
    let is_asked = table.chosen(choice.get(Key::Columns));
    let mut field = |column: &Column| {
        let is_pictures = column.profile.is_pictures();
        let is_back = label::BACKS.contains(&label::squeezed(&column.header).as_str());
        let key = match column.key.as_str() {
            "art" if has_art => "art-text",
            _ if is_pictures && is_back && table.column("back").is_none() => "back",
            key => key,
        };
        contents.has_text_backs |=
            key == "back" && !is_pictures && (column.profile.is_text() || leads.name_is_guessed);
        contents.field(key, &column.header, is_pictures)
    };
    let is_field =
        |column: &&Column| column.profile.filled > 0 && !leads.holds(column) && is_asked(column);
    let columns = table.columns.iter();
    let fields: Vec<Option<usize>> = columns
        .map(|it| Some(it).filter(is_field).map(&mut field))
        .collect();
    let mut cards = 0;
    for row in table.rows() {
        let Ok(name) = table.card(row, names.number, leads.copies.map(|it| it.number)) else {
            continue;
        };
        cards += 1;
        contents.card(table.text(name));
        for cell in row.sound() {
            if let Some(&Some(field)) = table.index_of(cell).and_then(|index| fields.get(index)) {
                contents.value(field, &markup::translated(table.text(cell)));
            }
        }
    }
    cards
}
