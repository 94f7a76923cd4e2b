//! The flags that settle what would otherwise be guessed about a spreadsheet.

use crate::import::{Choice, Key};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Spreadsheets")]
pub struct SpreadsheetFlags {
    /// Reads only this sheet; repeat it for several
    #[arg(long, value_name = "NAME")]
    sheet: Vec<String>,
    /// Reads only these cells, as one table; repeat it for several
    #[arg(long, value_name = "A1:F20")]
    range: Vec<String>,
    /// The row of the header, or none
    #[arg(long, value_name = "ROW")]
    header: Vec<String>,
    /// The rows that are not cards, or none
    #[arg(long, value_name = "ROWS", value_delimiter = ',')]
    skip_rows: Vec<String>,
    /// The column of names, by header or by letter
    #[arg(long, value_name = "COLUMN")]
    name_column: Vec<String>,
    /// The column that says how many copies to print, or none
    #[arg(long, value_name = "COLUMN")]
    copies_column: Vec<String>,
    /// The column of pictures, or none
    #[arg(long, value_name = "COLUMN")]
    art_column: Vec<String>,
    /// The column of pictures or words for the back, or none
    #[arg(long, value_name = "COLUMN")]
    back_column: Vec<String>,
    /// The kind of card in rows that name none
    #[arg(long, value_name = "KIND")]
    kind: Vec<String>,
    /// Prints only these columns, by header or by letter
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    columns: Vec<String>,
}

impl SpreadsheetFlags {
    pub fn choice(&self) -> Choice {
        let flags = [
            (Key::Sheet, &self.sheet),
            (Key::Range, &self.range),
            (Key::Header, &self.header),
            (Key::SkipRows, &self.skip_rows),
            (Key::Name, &self.name_column),
            (Key::Copies, &self.copies_column),
            (Key::Art, &self.art_column),
            (Key::Back, &self.back_column),
            (Key::Kind, &self.kind),
            (Key::Columns, &self.columns),
        ];
        let add =
            |choice: Choice, (key, values): (Key, &Vec<String>)| choice.with(key, values.clone());
        flags.into_iter().fold(Choice::default(), add)
    }

    /// These flags as they are typed.
    pub fn arguments(&self) -> Vec<String> {
        let typed = |(key, value): (Key, &str)| [format!("--{}", key.setting()), value.to_owned()];
        self.choice().values().flat_map(typed).collect()
    }
}
