//! Files, and the projects that people start from.

model! {
    pub struct File {
        /// With `/` between folders.
        pub path: String,
        pub bytes: Bytes,
    }

    pub struct Bytes(
        #[serde(with = "serde_bytes")]
        #[cfg_attr(feature = "app", ts(type = "Uint8Array"))]
        pub Vec<u8>,
    );

    /// The files of a project, with `main.cards` at the top.
    pub struct Project {
        pub name: String,
        pub files: Vec<File>,
        /// The spreadsheets among them, whose guesses are worth showing first.
        pub spreadsheets: Vec<String>,
    }

    /// Something to start a project from. The call `cover` draws it.
    pub struct Starter {
        pub id: String,
        pub title: String,
        /// One line about it.
        pub about: String,
        /// Who made the game.
        pub by: Option<String>,
        /// A finished set of cards to look at, and not a few to start from.
        pub sample: bool,
    }
}
