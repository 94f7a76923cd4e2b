//! The `plain` game: a definition and a layout, written from the columns of a spreadsheet.

mod definition;
mod look;
mod paint;
mod place;
mod survey;

use survey::Survey;

use super::Workbook;
use crate::syntax::Block;

pub const PLAIN: &str = "plain";

/// A game written for some cards, as the texts of two card files.
pub struct WrittenGame {
    pub definition: String,
    pub layout: String,
}

/// The game that prints these workbooks, and these cards from card files, as `plain` does.
pub fn write_game(name: &str, workbooks: &[&Workbook], cards: &[&Block]) -> WrittenGame {
    let survey = Survey::new(workbooks, cards);
    WrittenGame {
        definition: definition::write(name, &survey),
        layout: look::write(&survey),
    }
}

/// The text of the built-in file `plain/game.cards`.
pub fn plain(workbooks: &[&Workbook], cards: &[&Block]) -> String {
    let WrittenGame { definition, layout } = write_game(PLAIN, workbooks, cards);
    definition + &layout
}

/// A text as a string of the card language.
pub fn string(text: &str) -> String {
    let one_line = text.split(['\r', '\n']).collect::<Vec<&str>>().join(" ");
    let pad = if one_line.ends_with('\\') { " " } else { "" };
    format!("\"{}{pad}\"", one_line.replace('"', "\\\""))
}

/// A text as a string in a layout, where a brace would start an expression.
fn literal(text: &str) -> String {
    string(&text.replace('{', "{{").replace('}', "}}"))
}
