//! Sums up workbooks and card files for the `plain` game.

use super::art;
use super::key_columns::KeyColumns;
use super::plain::{Contents, Names, WrittenGame};
use super::profile::Shape;
use super::rows::{SHEET_FIELD, card_name};
use super::table::{Column, Table};
use super::{Choice, Key, Workbook, lines, markup};
use crate::syntax::Block;

/// The game that prints these workbooks, and these cards from card files, as `plain` does.
pub fn write_game(name: &str, workbooks: &[&Workbook], cards: &[&Block]) -> WrittenGame {
    let stem = workbooks
        .first()
        .and_then(|book| book.address.path().file_stem());
    let mut contents = Contents::new(&stem.map_or("Cards".into(), |it| it.to_string_lossy()));
    let keys = |table, book: &Workbook| KeyColumns::find(table, &book.choice, |_, _| true);
    let has_art = workbooks
        .iter()
        .any(|book| book.cards().any(|it| keys(it, book).art.is_some()));
    let tells_sheets = workbooks.iter().any(|book| {
        let mut pairs = book.cards().zip(book.cards().skip(1));
        pairs.any(|(a, b)| a.file != b.file) && book.choice.get(Key::Columns).is_empty()
    });
    for book in workbooks {
        for table in book.cards() {
            let cards = add_table(
                &mut contents,
                table,
                &keys(table, book),
                &book.choice,
                has_art,
            );
            if let Some(name) = table.sheet.name.as_ref().filter(|_| tells_sheets) {
                let field = contents.field(SHEET_FIELD, "", false);
                (0..cards).for_each(|_| contents.value(field, name));
            }
        }
    }
    cards.iter().for_each(|card| contents.block(card));
    WrittenGame::new(name, &contents)
}

/// Gives the number of the table's cards.
fn add_table(
    contents: &mut Contents,
    table: &Table,
    keys: &KeyColumns<'_>,
    choice: &Choice,
    has_art: bool,
) -> usize {
    let Some(names) = keys.name else { return 0 };
    contents.names = contents.names.max(match keys.name_is_guessed {
        _ if keys.is_named_by_art() => Names::FromPictures,
        true => Names::Guessed,
        false => Names::Typed,
    });
    contents.name_header.clone_from(&names.header);
    contents.columns_were_chosen |= !choice.get(Key::Columns).is_empty();
    let is_asked = table.chosen(choice);
    let field = |column: &Column| {
        let is_pictures = column.profile.is(Shape::Picture);
        let key = match column.key.as_str() {
            _ if column.is(keys.back) => "back",
            _ if column.twin.is_some() => return None,
            _ if column.profile.filled == 0 || keys.holds(column) || !is_asked(column) => {
                return None;
            }
            _ if has_art && art::is_setting(table, column) => return None,
            "art" if has_art => "art-text",
            "back" => "back-text",
            key => key,
        };
        contents.has_text_backs |= key == "back" && !is_pictures;
        let is_drawn = is_pictures && (key == "back" || !column.profile.is_links());
        Some(contents.field(key, &column.header, is_drawn))
    };
    let fields: Vec<Option<usize>> = table.columns.iter().map(field).collect();
    let mut cards = 0;
    for line in lines::read(table, keys, choice, true) {
        let Some(name) = line.name else { continue };
        cards += 1;
        contents.card(&card_name(table, keys, name));
        for cell in line.row.sound() {
            if let Some(field) = table.index_of(cell).and_then(|index| fields[index]) {
                contents.value(field, &markup::of_cell(table, cell));
            }
        }
    }
    cards
}
