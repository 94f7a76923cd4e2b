//! A card's picture, for choosing the part that shows.

use super::Frame;

model! {
    pub struct Picture {
        /// The whole picture by itself, for the call `face`.
        pub face: String,
        /// Its width divided by its height.
        pub ratio: f32,
        pub source: PictureSource,
        /// The box that it is cut to, and the box that it is fitted into.
        pub frame: Frame,
        pub room: Frame,
        /// "cover", "contain" or "stretch".
        pub fit: String,
        /// With no focus: the shares of the spare room that lie to its left and above it.
        pub align: (f32, f32),
        pub framing: Framing,
    }

    #[derive(Copy)]
    pub enum PictureSource {
        File,
        /// A cleaned-up drawing, which has white paper around it.
        Drawing,
        /// An emoji or an icon.
        Sign,
    }

    /// The card's `art-zoom` and `art-focus` as shares, and its `art-turn` in degrees.
    #[derive(Copy)]
    pub struct Framing {
        pub zoom: f32,
        pub focus: Option<(f32, f32)>,
        pub turn: f32,
    }

    /// A photo, and the drawing that is found in it. Both are for the call `face`.
    pub struct CleanUp {
        pub before: String,
        pub after: String,
    }
}
