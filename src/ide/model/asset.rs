//! The icons and fonts that a project can use.

use std::collections::BTreeMap;

use super::File;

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
}
