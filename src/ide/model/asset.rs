//! The icons, fonts, keywords and cost symbols that a project can use.

use std::collections::BTreeMap;

use super::{File, Form};

model! {
    pub struct IconView {
        /// What a layout calls it, and a text between colons.
        pub name: String,
        pub svg: String,
    }

    /// An icon or a font to copy into the project.
    pub struct Asset {
        pub r#type: AssetType,
        pub name: String,
        /// By the key that names each: "file", and for a font also "bold", "italic" and "bold-italic".
        pub files: BTreeMap<String, File>,
        /// Its licence and credit.
        pub notices: Vec<File>,
    }

    #[derive(Copy)]
    pub enum AssetType {
        Icon,
        Font,
    }

    /// Something of the user's that the cards' texts can hold. `rename`, `set` and `remove` take
    /// its form's id.
    pub struct Term {
        pub r#type: TermType,
        /// As it is typed in a text: "Flying", "{R}".
        pub name: String,
        /// How a symbol looks.
        pub svg: Option<String>,
        pub form: Form,
    }

    #[derive(Copy)]
    pub enum TermType {
        Keyword,
        /// An icon that is typed in braces.
        Symbol,
        /// A symbol for any number: "{#}".
        Number,
    }
}
