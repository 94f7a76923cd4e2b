//! A spreadsheet as it was read, with each guess and the way to settle it.

use super::{Form, Id};

model! {
    pub struct Spreadsheet {
        pub path: String,
        /// The keys of its `use`: which sheets, the header row, and the columns of the name, the
        /// count, the picture and the back. A key that is not given is guessed.
        pub form: Form,
        pub guesses: Vec<Guess>,
        pub sheets: Vec<Sheet>,
    }

    pub struct Guess {
        /// The field of the form that settles it.
        pub key: String,
        /// The value of that field which confirms it.
        pub value: Option<String>,
        /// What was decided and why, in plain words.
        pub says: String,
        pub sure: bool,
        /// What else may be true, such as "it is a card". With no `other_value`, what to do then.
        pub otherwise: String,
        /// The value of that field for that case.
        pub other_value: Option<String>,
    }

    pub struct Sheet {
        /// Null in a CSV file.
        pub name: Option<String>,
        /// Why it gives no cards, if it gives none.
        pub passed_over: Option<String>,
        pub columns: Vec<SheetColumn>,
        /// The first rows that hold anything.
        pub rows: Vec<SheetRow>,
        /// How many more there are.
        pub more_rows: usize,
    }

    pub struct SheetColumn {
        pub letter: String,
        pub role: ColumnRole,
    }

    #[derive(Copy)]
    pub enum ColumnRole {
        Name,
        Copies,
        Art,
        Back,
        Field,
        Unused,
    }

    pub struct SheetRow {
        /// Counted from 1, as a spreadsheet program does.
        pub number: u32,
        /// One for each column.
        pub cells: Vec<String>,
        pub header: bool,
        /// The cards that it gives.
        pub cards: Vec<Id>,
    }
}
