//! All the ways in which an editor changes a project.

use super::{Asset, Bytes, FieldDefinition, File, Frame, Id, Limit, TermType};

model! {
    /// Each is done whole or not at all, by the smallest change to the files.
    #[serde(tag = "op")]
    pub enum Edit {
        /// Sets one field of a card, power, match, form or element. Null or "" takes it out. With
        /// `code`, the value is an expression.
        Set {
            target: Id,
            key: String,
            value: Option<String>,
            #[serde(default)]
            #[cfg_attr(feature = "app", ts(as = "Option<bool>", optional))]
            code: bool,
        },
        /// Renames a card, power, deck, match or kind. What refers to it follows. An empty name, or
        /// one that another already has, is refused.
        Rename { target: Id, name: String },
        /// Takes out a card, power, deck, match, kind, rule or element. A card also leaves its decks,
        /// and a deck its matches. A kind that cards still have is refused.
        Remove { target: Id },
        /// Adds a copy of a card, power, deck or element after it.
        Duplicate { target: Id },
        /// Moves a power or element so many places down among its siblings, or up if negative.
        Move { target: Id, by: i32 },
        /// Makes a card or power another kind, by the kind's name.
        SetKind { target: Id, kind: String },
        /// Adds a card of this kind, with a name and values that the rules allow.
        AddCard { kind: String },
        AddPower { card: Id, kind: String },
        AddDeck,
        AddMatch,
        /// Sets how many copies a deck holds of a card, by its name. 0 takes it out.
        SetCount { deck: Id, card: String, count: u32 },
        /// Stores a picture under a free name like `name`, and sets the field to it.
        SetPicture { target: Id, key: String, name: String, bytes: Bytes },
        IgnoreRule { code: String, ignored: bool },
        /// Applies one of a diagnostic's fixes.
        Fix { id: String },
        /// Copies the workbook or the built-in set that holds this card into files that can be
        /// changed, and uses those instead.
        TakeCopy { card: Id },
        /// Makes changes that the call `balance` has suggested.
        Adjust { changes: Vec<crate::project::Change> },

        /// Turns a built-in game, or one written from a spreadsheet, into one that can be changed.
        OwnGame,
        AddKind { name: String },
        /// Adds a field to a kind or, with `key`, changes that one. Cards, rules and layouts follow
        /// a new name, and cards get a value for a field that they need.
        DefineField { kind: Id, key: Option<String>, field: FieldDefinition },
        /// Takes a field from a kind, from its cards, and the rules that read it.
        RemoveField { kind: Id, key: String },
        /// Adds a rule, or replaces the one that limits the same thing.
        SetLimit { limit: Limit },

        /// Copies the built-in look into the project.
        OwnLook,
        /// Adds an element on top of what `parent`, a layout or an element, holds. `element` is
        /// the value of one of the look's `addable`.
        AddElement { parent: Id, element: String },
        /// Moves or resizes an element from one of its frames to another. What is not `free` stays.
        Place { target: Id, from: Frame, to: Frame },
        /// Copies an icon or a font into the project, unless it is there already. `created` is the
        /// name to use it by, which never hides another.
        AddAsset { asset: Asset },
        /// Adds a keyword or a cost symbol with a name of its own.
        AddTerm { sort: TermType },

        /// Replaces the text of a file, which keeps its encoding and line ends, or adds a file.
        Write { path: String, text: String },
        /// Tidies a card file.
        Format { path: String },
        /// Adds files to the project. One with a known name replaces the old; new card files,
        /// spreadsheets and fonts are put to use.
        AddFiles { files: Vec<File> },
        RemoveFile { path: String },
        /// Several edits as one. Ids are read anew for each, so remove from last to first.
        All { edits: Vec<Edit> },
    }

    pub struct Edited {
        /// The workspace has them already.
        pub changes: Vec<Change>,
        /// What was added, or where what was moved now is.
        pub created: Option<Id>,
    }

    pub struct Change {
        pub path: String,
        /// Null if the file is gone.
        pub bytes: Option<Bytes>,
    }
}
