//! The `plain` game: a definition and a layout, written to suit what the cards hold.
//!
//! [`Contents`] sums up the cards. `roles` decides from it how each field is shown, and `layout`
//! writes that down with the parts in `templates/plain/parts.cards`.

mod colors;
mod contents;
mod details;
mod emblem;
mod landscape;
mod layout;
mod roles;

pub use contents::{Contents, Names};

use crate::diagnostic::Wording;
use crate::diagnostic::words::{listed, quoted};
use colors::Coloring;
use contents::Field;
use roles::{Role, Roles};

pub const PLAIN: &str = "plain";

/// A game written for some cards, as the texts of two card files.
pub struct WrittenGame {
    pub definition: String,
    pub layout: String,
    /// The headers of the columns that the layout does not print.
    left_off: Vec<String>,
    has_text_backs: bool,
}

impl WrittenGame {
    pub fn new(name: &str, contents: &Contents) -> Self {
        let coloring = Coloring::choose(contents);
        let roles = Roles::new(contents, &coloring);
        let left_off = roles.with(Role::LeftOff);
        Self {
            definition: definition(name, contents, &coloring),
            layout: layout::write(contents, &coloring, &roles),
            left_off: left_off.map(|field| quoted(&field.header)).collect(),
            has_text_backs: contents.has_text_backs,
        }
    }

    /// Sentences for the summary, about what the fronts do not show.
    pub fn notes(&self, wording: Wording) -> Vec<String> {
        let left_off = (!self.left_off.is_empty()).then(|| {
            format!(
                "Left off the cards as notes, links or frames: {}; {} picks the columns to print.",
                listed(&self.left_off, "and"),
                wording.name("columns")
            )
        });
        let backs = self.has_text_backs.then(|| {
            let duplex = wording.set("backs", "duplex");
            format!("These cards have text on their backs; {duplex} prints both sides.")
        });
        left_off.into_iter().chain(backs).collect()
    }
}

fn definition(name: &str, contents: &Contents, coloring: &Coloring<'_>) -> String {
    let line = |field: &Field| {
        let of = match field.of {
            Some(of) => of,
            None if coloring.needs_color_type(field) => "color",
            None if field.is_numbers() => "number",
            None => "text",
        };
        format!("    {}: optional {of}\n", field.key)
    };
    let fields: String = contents.fields.iter().map(line).collect();
    format!(
        "define game {name} {{
  title: {}
  size: poker
  same-names: yes // two cards may have one name
  guess-columns: yes // names, copies and art are found by what the cells hold
  missing-art: warning // a card whose picture is missing gets an emblem

  // One field for each column. Take out `optional` to be told of a card that lacks it.
  kind card {{
{fields}  }}
}}
",
        string(&contents.title)
    )
}

/// A text as a string of the card language.
pub fn string(text: &str) -> String {
    let one_line = text.split(['\r', '\n']).collect::<Vec<&str>>().join(" ");
    let pad = if one_line.ends_with('\\') { " " } else { "" };
    format!("\"{}{pad}\"", one_line.replace('"', "\\\""))
}

/// A text as a string in a layout, where a brace would start an expression.
fn literal(text: &str) -> String {
    string(&without_expressions(text))
}

fn without_expressions(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
