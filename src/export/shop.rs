//! The pictures that print shops ask for.

use super::INCH;
use super::viewport::Viewport;
use crate::diagnostic::words::listed;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{CardShape, CardSize};
use crate::scene::Outline;
use crate::scene::geometry::{Rect, Size};

/// The dots an inch for which print shops state their sizes.
pub const SHOP_DPI: f32 = 300.0;
/// How much smaller than a shop's card one of ours may be, in millimetres. Poker cards are
/// 63 × 88 mm, or 2.5 × 3.5 inches.
const SMALLER: f32 = 0.95;
/// How much larger.
const LARGER: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub enum Preset {
    GameCrafter,
    Mpc,
}

/// Something that a shop makes: its name, its shape, and its cut in inches. It stands upright.
type Product = (&'static str, CardShape, f32, f32);

const CARD: CardShape = CardShape::Rectangle;
#[rustfmt::skip]
const BOTH: [Product; 4] = [
    ("poker", CARD, 2.5, 3.5), ("bridge", CARD, 2.25, 3.5), ("mini", CARD, 1.75, 2.5), ("tarot", CARD, 2.75, 4.75),
];
#[rustfmt::skip]
const GAME_CRAFTER: [Product; 5] = [
    ("square", CARD, 2.75, 2.75), ("3.5x3.5in", CARD, 3.5, 3.5), ("1.25x1.75in", CARD, 1.25, 1.75), ("3.5x5.5in", CARD, 3.5, 5.5),
    ("0.75x0.75in", CardShape::Circle, 0.75, 0.75),
];
const MPC: [Product; 2] = [("2x3.5in", CARD, 2.0, 3.5), ("3.5x5.75in", CARD, 3.5, 5.75)];

impl Preset {
    /// A bleed that covers what either shop's picture shows, in millimetres.
    pub const BLEED: f32 = 3.9;

    /// An upright card, scaled evenly to the shop's cut, in the middle of the shop's picture.
    pub fn viewport(self, card: Outline, dpi: f32) -> Result<Viewport, Diagnostic> {
        let Outline { size, shape } = card;
        // The shops round the corners of every card.
        let shape = if shape == CardShape::Rounded {
            CARD
        } else {
            shape
        };
        let is_near =
            |ours: f32, inches: f32| (-SMALLER..=LARGER).contains(&(ours - inches * INCH));
        let fits = |&(_, its, width, height): &Product| {
            its == shape && is_near(size.width, width) && is_near(size.height, height)
        };
        let Some((.., width, height)) = self.products().find(fits) else {
            return Err(self.no_such_product(size, shape));
        };
        let cut = Size::new(width * SHOP_DPI, height * SHOP_DPI);
        // The pixels of bleed on both sides together.
        let bleed = match self {
            Self::GameCrafter => 75.0,
            Self::Mpc => 72.0,
        };
        let (across, down) = (cut.width + bleed, cut.height + bleed);
        let dots = (cut.width / size.width).min(cut.height / size.height);
        let view = Rect::of(size).inset(
            (size.width - across / dots) / 2.0,
            (size.height - down / dots) / 2.0,
        );
        Viewport::sized(view, across * dpi / SHOP_DPI, down * dpi / SHOP_DPI, dpi)
    }

    fn products(self) -> impl Iterator<Item = Product> {
        let own: &[Product] = match self {
            Self::GameCrafter => &GAME_CRAFTER,
            Self::Mpc => &MPC,
        };
        BOTH.into_iter().chain(own.iter().copied())
    }

    fn no_such_product(self, size: Size, shape: CardShape) -> Diagnostic {
        let things = match shape {
            CardShape::Circle => "round cards",
            CardShape::Hex => "six-sided cards",
            CardShape::Rectangle | CardShape::Rounded => "cards",
        };
        let size = CardSize::new(size.width, size.height);
        let message = format!("no size is known at this print shop for {things} of {size}");
        let sizes = self.products().filter(|it| it.1 == shape).map(|it| it.0);
        let sizes = listed(sizes, "or");
        Diagnostic::error(Code::NoFit, message).worded_help(|wording| {
            let [preset, card] = ["preset", "card"].map(|it| wording.name(it));
            let other = match sizes.is_empty() {
                true => String::new(),
                false => format!("in the game, give them the size {sizes}; or "),
            };
            let bleed = wording.set("bleed", "3mm");
            format!("{other}choose other cards with {card}, or leave out {preset} and give {bleed}")
        })
    }
}
