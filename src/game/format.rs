//! The size and shape of each kind of card.

use rustc_hash::FxHashSet;

use super::{CardSize, Game, KindId, Role};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;
use crate::syntax::{Field, canonical};

/// A card with no side this long is a token, whatever its shape.
const TOKEN_SIDE: f32 = 40.0;
/// How much longer than the other one side of a hexagon's box may be. An exact fit is 1.155.
const HEX_RATIO: f32 = 1.2;
/// The most formats in one game. A layout is compiled once for each.
const MOST_FORMATS: usize = 24;

/// The outline along which a card is cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CardShape {
    #[default]
    Rectangle,
    Rounded,
    Circle,
    /// The largest regular hexagon that fits. It stands on a corner if the card is taller than wide.
    Hex,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardFormat {
    pub size: CardSize,
    pub shape: CardShape,
}

/// What a kind or a game says about its format, and where.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Declared {
    size: Option<(KindSize, Span)>,
    shape: Option<(CardShape, Span)>,
}

#[derive(Clone, Copy, Debug)]
enum KindSize {
    /// The game's size, with its long side across.
    Landscape,
    Exactly(CardSize),
}

impl CardShape {
    pub const NAMES: [&str; 4] = ["rectangle", "rounded", "circle", "hex"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "rectangle" | "rect" | "square" => Self::Rectangle,
            "rounded" => Self::Rounded,
            "circle" | "round" => Self::Circle,
            "hex" | "hexagon" => Self::Hex,
            _ => return None,
        })
    }

    /// Whether a card of this size can have this shape.
    pub fn suits(self, size: CardSize) -> bool {
        match self {
            Self::Rectangle | Self::Rounded => true,
            Self::Circle => size.width == size.height,
            Self::Hex => size.long() <= HEX_RATIO * size.short(),
        }
    }
}

impl CardFormat {
    /// The largest card of this shape within this size.
    fn fitted(size: CardSize, shape: CardShape) -> Self {
        let square = CardSize::new(size.short(), size.short());
        let size = if shape.suits(size) { size } else { square };
        Self { size, shape }
    }

    /// Round, six-sided, or too small for a card's usual look.
    pub fn is_token(self) -> bool {
        matches!(self.shape, CardShape::Circle | CardShape::Hex) || self.size.long() < TOKEN_SIDE
    }
}

impl Declared {
    pub fn read_size(&mut self, field: &Field, diagnostics: &mut Vec<Diagnostic>) {
        let typed = canonical(&field.typed().replace('"', ""));
        // One length is a square, or the width of a circle.
        let square = || format!("{typed}, {typed}").parse().ok();
        let size = match typed.as_str() {
            "landscape" => Some(KindSize::Landscape),
            _ => square()
                .or_else(|| CardSize::of_field(field, diagnostics))
                .map(KindSize::Exactly),
        };
        self.size = size.map(|size| (size, field.span())).or(self.size);
    }

    pub fn read_shape(&mut self, field: &Field, diagnostics: &mut Vec<Diagnostic>) {
        let typed = canonical(&field.typed().replace('"', ""));
        match CardShape::named(&typed) {
            Some(shape) => self.shape = Some((shape, field.span())),
            None if field.is_broken() => {}
            None => {
                let message = format!("`{}` is not a shape", shortened(&field.typed()));
                let place = field.values.first().map_or(field.span(), |it| it.span);
                let diagnostic = Diagnostic::error(Code::WrongType, message).at(place);
                diagnostics.push(diagnostic.suggest(&typed, CardShape::NAMES));
            }
        }
    }
}

impl Game {
    /// The format that the definition gives a kind of card.
    pub fn format(&self, kind: Option<KindId>) -> CardFormat {
        let own = self.declared(kind);
        let size = own.size.map_or(self.size, |(size, _)| self.size_of(size));
        let shape = own.shape.or(self.usual_format.shape);
        CardFormat::fitted(size, shape.map(|(shape, _)| shape).unwrap_or_default())
    }

    /// The format of a kind when the game's cards are printed at `size`. Cards of the game's size
    /// follow, whichever way up they are. Others keep their own size.
    pub fn printed_format(&self, kind: Option<KindId>, size: CardSize) -> CardFormat {
        let own = self.format(kind);
        let size = match own.size {
            _ if own.size == self.size || self.size_span(kind).is_none() => size,
            _ if self.is_turned(kind) && own.size.is_wide() => size.upright().turned(),
            _ if self.is_turned(kind) => size.upright(),
            other => other,
        };
        CardFormat::fitted(size, own.shape)
    }

    /// Whether a kind's cards are the game's usual ones, lying the other way.
    pub fn is_turned(&self, kind: Option<KindId>) -> bool {
        let size = self.format(kind).size;
        size != self.size && size == self.size.turned()
    }

    /// Where a kind is given a size of its own.
    pub fn size_span(&self, kind: Option<KindId>) -> Option<Span> {
        self.declared(kind).size.map(|(_, span)| span)
    }

    fn size_of(&self, size: KindSize) -> CardSize {
        match size {
            KindSize::Exactly(size) => size,
            KindSize::Landscape => self.size.upright().turned(),
        }
    }

    pub(super) fn declared(&self, kind: Option<KindId>) -> Declared {
        let own = kind.and_then(|kind| self.formats.get(&kind));
        own.copied().unwrap_or_default()
    }

    /// Reports the kinds whose sizes do not suit their shapes, once every definition has been read.
    pub(super) fn check_formats(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let (mut seen, mut surplus) = (FxHashSet::default(), Vec::new());
        for kind in self.kinds_of(Role::Card) {
            let (own, format) = (self.declared(Some(kind.id)), self.format(Some(kind.id)));
            if let Some((size, span)) = own.size
                && let size = self.size_of(size)
                && size != format.size
            {
                diagnostics.push(unsuited(format.shape, size).at(span));
            }
            let CardSize { width, height } = format.size;
            let key = (width.to_bits(), height.to_bits(), format.shape);
            if seen.len() < MOST_FORMATS || seen.contains(&key) {
                seen.insert(key);
            } else {
                let span = own.size.map(|it| it.1).or(own.shape.map(|it| it.1));
                surplus.push((kind.id, span));
            }
        }
        if let Some(&(_, span)) = surplus.first() {
            let message = format!("this game has more than {MOST_FORMATS} sizes and shapes");
            let diagnostic =
                Diagnostic::error(Code::TooLarge, message).help("give more kinds the same size");
            diagnostics.push(Diagnostic { span, ..diagnostic });
        }
        for (kind, _) in surplus {
            self.formats.remove(&kind);
        }
    }
}

fn unsuited(shape: CardShape, size: CardSize) -> Diagnostic {
    let need = match shape {
        CardShape::Circle => "a circle is as wide as it is high",
        _ => "a hexagon is about as wide as it is high",
    };
    let (message, side) = (format!("{need}, but these cards are {size}"), size.short());
    Diagnostic::error(Code::WrongType, message).help(format!(
        "give them two equal sides, such as `card-size: {side}mm, {side}mm`"
    ))
}
