//! One side of one card, with the elements that draw it.

use super::{Choice, Form, Format, Id};

model! {
    #[derive(Copy)]
    pub enum Side {
        Front,
        Back,
    }

    pub struct Drawn {
        /// The id of the face.
        pub face: String,
        pub svg: String,
    }

    pub struct Look {
        /// False while the look is built in. The edit `ownLook` copies it into the project.
        pub own: bool,
        /// The layout that draws this side, as a parent for `addElement`.
        pub layout: Id,
        /// For the call `face`.
        pub face: String,
        /// Of that face. A back that a landscape card shares with upright ones stands upright.
        pub format: Format,
        /// In the order of drawing, so the last is on top.
        pub elements: Vec<Element>,
        /// What `addElement` can add.
        pub addable: Vec<Choice>,
    }

    pub struct Element {
        /// An element of a part has the same id wherever that part is drawn.
        pub id: Id,
        /// Such as "text", "rect", "image", "group" or "repeat".
        pub r#type: String,
        /// For people: "Text: name".
        pub label: String,
        /// Where it is drawn on this card: nowhere if its `if` fails, and several times in a repeat.
        pub frames: Vec<Frame>,
        /// Degrees clockwise about the middle of its frame.
        pub rotation: f32,
        pub free: Freedom,
        /// It can hold elements.
        pub container: bool,
        pub form: Form,
        pub children: Vec<Element>,
    }

    /// In millimetres from the card's top left corner.
    #[derive(Copy)]
    pub struct Frame {
        pub x: f32,
        pub y: f32,
        pub width: f32,
        pub height: f32,
    }

    /// What a drag can change. The rest is an expression, or a size that a row or column shares out.
    #[derive(Copy)]
    pub struct Freedom {
        pub x: bool,
        pub y: bool,
        pub width: bool,
        pub height: bool,
    }
}
