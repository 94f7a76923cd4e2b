//! Printing and exporting.

use super::{DiagnosticView, Field, File, Form};

model! {
    pub struct Sheets {
        /// Every option of a print. They are kept in the `print` block of `main.cards`, so the
        /// command line prints the same.
        pub form: Form,
        /// None while an error stops the print.
        pub pages: Vec<Page>,
        pub cards: u32,
        /// The errors that stop the print.
        pub errors: Vec<DiagnosticView>,
        /// The option `force` would print all the same.
        pub forcible: bool,
        /// The option `skip-broken` would print the cards that have no mistake.
        pub skippable: bool,
        /// How to print it, in a sentence or two. With no pages and no errors, why there are none.
        pub advice: String,
    }

    pub struct Page {
        /// For the call `face`.
        pub face: String,
        /// In millimetres.
        pub width: f32,
        pub height: f32,
    }

    pub struct Printed {
        pub pdf: File,
        /// How each card looked. Kept with the project, it lets the option `changed` work.
        pub record: Option<File>,
    }

    /// Something that the call `export` can make.
    pub struct ExportKind {
        pub id: String,
        pub label: String,
        pub help: String,
        pub fields: Vec<Field>,
    }
}
