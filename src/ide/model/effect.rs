//! The menus from which a power's effect is built.

use super::{Field, Values};

model! {
    pub struct EffectForm {
        pub id: String,
        /// For a menu: "Deal damage".
        pub label: String,
        /// The line that its defaults give.
        pub example: String,
        /// The sentence, in order.
        pub parts: Vec<EffectPart>,
    }

    #[serde(tag = "type")]
    pub enum EffectPart {
        Words { text: String },
        /// A menu or a number. An optional one may be left out of `slots`.
        Slot { field: Field },
    }

    /// One line of an effect, as the menus hold it.
    pub struct Effect {
        pub form: String,
        pub slots: Values,
    }
}
