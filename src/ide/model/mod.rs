//! The data that an editor is given and gives back. The app's TypeScript types are made from these.

/// Makes each type serialisable in JavaScript's spelling, and gives it a TypeScript declaration.
macro_rules! model {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "app", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod asset;
mod balance;
mod definition;
mod edit;
mod effect;
mod file;
mod form;
mod look;
mod night;
mod picture;
mod play;
mod print;
mod stats;
mod table;
mod text;
mod view;

pub use {
    asset::*, balance::*, definition::*, edit::*, effect::*, file::*, form::*, look::*, night::*,
    picture::*, play::*, print::*, stats::*, table::*, text::*, view::*,
};

/// Names a card, power, deck, kind or element by its place in its file. Editors treat it as opaque.
///
/// It stays the same while values change. It may change when something before it is added or removed.
pub type Id = String;
