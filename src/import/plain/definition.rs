//! Writes `define game` for a survey.

use super::paint::Paint;
use super::string;
use super::survey::{Field, Survey};

pub fn write(name: &str, survey: &Survey) -> String {
    let paint = Paint::choose(survey);
    let line = |field: &Field| {
        let of = match field.of {
            Some(of) => of,
            None if paint.is_typed_in(field) => "color",
            None if field.is_numbers() => "number",
            None => "text",
        };
        format!("    {}: optional {of}\n", field.key)
    };
    let fields: String = survey.fields.iter().map(line).collect();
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
        string(&survey.title)
    )
}
