//! Columns about a card's picture: emoji in place of files, and settings such as `Art Zoom`.

use super::label::{self, Topic};
use super::number;
use super::table::{Column, Table};
use crate::game::art::{self, ArtFit};
use crate::game::{FieldId, schema};

/// Whether the column sets how the pictures are shown. It takes the right header and mostly the
/// right values: an `Art Style` of `watercolour` is the user's own column.
pub fn is_setting(table: &Table, column: &Column) -> bool {
    let header = label::squeezed(&column.header);
    if header == "artfit" {
        let is_fit = |text: &str| {
            ArtFit::NAMES
                .iter()
                .any(|it| it.0.eq_ignore_ascii_case(text))
        };
        return texts(table, column).all(is_fit);
    }
    let mut settings = schema::ART_SETTINGS.iter().zip(FieldId::ART_SETTINGS);
    let setting = settings.find(|(key, _)| label::squeezed(key.name) == header);
    setting.is_some_and(|(_, id)| mostly(table, column, |text| art::read(id, text).is_ok()))
}

/// Whether the column is headed as pictures, and gives emoji, `:icons:` or empty frames.
pub fn holds_signs(table: &Table, column: &Column) -> bool {
    let is_sign = |text: &str| {
        let is_emoji = !text.is_ascii() && !text.contains(char::is_alphabetic);
        let is_icon = text.len() > 2 && text.starts_with(':') && text.ends_with(':');
        // A column of ticks says which pictures are done.
        let is_tick = number::flag(text).is_some() || text == "❌";
        is_emoji && !is_tick || is_icon || art::is_empty_frame(text)
    };
    let header = column.header.as_str();
    (Topic::Art.is(header) || label::squeezed(header) == "emoji") && mostly(table, column, is_sign)
}

fn mostly(table: &Table, column: &Column, test: impl Fn(&str) -> bool) -> bool {
    texts(table, column).filter(|text| test(text)).count() * 2 > column.profile.said()
}

fn texts<'t>(table: &'t Table, column: &Column) -> impl Iterator<Item = &'t str> {
    let number = column.number;
    let cells = table.rows().filter_map(move |row| row.get(number));
    let texts = cells.map(|cell| table.text(cell));
    texts.filter(|text| !number::is_dash(text))
}
