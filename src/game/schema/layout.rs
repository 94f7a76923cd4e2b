//! Layouts, their elements, icons and fonts.

use super::KeyType::*;
use super::{Axis, BlockSchema, CARD_SIZES, Head, Key, KeyType, Named, block, key};
use Property as P;

/// One value of a layout element. Several keys may set it: both `size` and `width` set `Width`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    If,
    X,
    Y,
    Width,
    Height,
    Grow,
    Opacity,
    Rotate,
    KeepInk,
    Fill,
    Stroke,
    StrokeWidth,
    Dash,
    Angle,
    Radius,
    FromX,
    FromY,
    ToX,
    ToY,
    Value,
    Font,
    FontSize,
    MaxFontSize,
    WrapBelow,
    Bold,
    Weight,
    Italic,
    Color,
    Align,
    Valign,
    LineHeight,
    LetterSpacing,
    Lines,
    Outline,
    OutlineWidth,
    Shadow,
    ShadowX,
    ShadowY,
    Hyphenate,
    SmartQuotes,
    Keywords,
    Avoid,
    Fit,
    Mirror,
    Clip,
    Gap,
    PaddingX,
    PaddingY,
    Wrap,
}

/// The shapes that `clip` knows by name.
pub const CLIP_SHAPES: [&str; 7] = [
    "circle", "arch", "diamond", "hexagon", "shield", "star", "heart",
];

/// The usual names of a font's weights.
pub const WEIGHTS: [(&str, u16); 9] = [
    ("thin", 100),
    ("extra-light", 200),
    ("light", 300),
    ("regular", 400),
    ("medium", 500),
    ("semi-bold", 600),
    ("bold", 700),
    ("extra-bold", 800),
    ("black", 900),
];

const ACROSS: KeyType = Length(Axis::Across);
const DOWN: KeyType = Length(Axis::Down);

#[rustfmt::skip]
const PLACE: &[Key] = &[
    key("at", Pair, "Position", "How far from the left, and from the top.").default("0mm, 0mm").sets(&[P::X, P::Y]),
    key("size", Pair, "Size", "Its width and height. Without them it reaches to the far corner.").sets(&[P::Width, P::Height]),
    key("width", ACROSS, "Width", "Its width alone.").sets(&[P::Width]),
    key("height", DOWN, "Height", "Its height alone.").sets(&[P::Height]),
    key("if", Condition, "Only if", "It is drawn only on cards for which this is true.").sets(&[P::If]),
    key("grow", Flag, "Grow", "In a row or column, it takes the room that is left.").default("no").sets(&[P::Grow]),
    key("opacity", Percent, "Opacity", "100% is solid, and 0% cannot be seen.").default("100%").sets(&[P::Opacity]),
    key("rotate", Number, "Turn", "Degrees clockwise, about its middle.").default("0").sets(&[P::Rotate]),
    key("keep-ink", Flag, "Keep ink", "It keeps its colours in a print with low ink.").default("no").sets(&[P::KeepInk]),
];
#[rustfmt::skip]
const STROKE: &[Key] = &[
    key("stroke", Paint, "Line colour", "The colour of its line or border.").sets(&[P::Stroke]),
    key("stroke-width", ACROSS, "Line width", "How thick its line or border is.").default("0.25mm").sets(&[P::StrokeWidth]).needs(&[P::Stroke]),
    key("dash", ACROSS, "Dashes", "Makes the line dashed, with dashes this long.").sets(&[P::Dash]).needs(&[P::Stroke]),
];
#[rustfmt::skip]
const ANGLE: Key = key("angle", Number, "Gradient angle", "Turns a gradient clockwise by so many degrees.").default("0").sets(&[P::Angle]);
#[rustfmt::skip]
const FILL: &[Key] = &[
    key("fill", Paint, "Fill", "The colour inside it.").sets(&[P::Fill]),
    ANGLE,
];
#[rustfmt::skip]
const RADIUS: Key = key("radius", ACROSS, "Round corners", "How round its corners are.").default("0mm").sets(&[P::Radius]);
/// The corners of a box that is seen only if something is drawn on it.
const CORNERS: &[Key] = &[RADIUS.needs(&[P::Fill, P::Stroke, P::Clip])];
#[rustfmt::skip]
const ALIGN: &[Key] = &[
    key("align", Choice(&["left", "center", "right"]), "Left or right", "Where its content stands from side to side.").sets(&[P::Align]),
    VALIGN,
];
#[rustfmt::skip]
const VALIGN: Key = key("valign", Choice(&["top", "middle", "bottom"]), "Top or bottom", "Where its content stands from top to bottom.").sets(&[P::Valign]);
#[rustfmt::skip]
const ENDS: &[Key] = &[
    key("from", Pair, "From", "Where the line starts. Without it, the line runs across its box.").sets(&[P::FromX, P::FromY]),
    key("to", Pair, "To", "Where the line ends.").sets(&[P::ToX, P::ToY]),
    key("color", Paint, "Colour", "The same as `stroke`.").alias().sets(&[P::Stroke]),
];
#[rustfmt::skip]
const OUTLINE: &[Key] = &[
    key("value", Outline, "Outline", "An SVG path, in millimetres from its position.").required("\"M0 0 L5 0 L0 5 Z\"").sets(&[P::Value]),
];
#[rustfmt::skip]
const LETTERS: &[Key] = &[
    key("value", Expression, "Words", "A field of the card, or your own words in quotes.").required("name").sets(&[P::Value]),
    key("font", Name(Named::Font), "Font", "The style of the letters.").default("sans").sets(&[P::Font]),
    key("font-size", DOWN, "Text size", "How large the letters are, if the text fits.").default("9pt").sets(&[P::FontSize]),
    key("max-font-size", DOWN, "Grow up to", "A short text grows until it fills its box, or has this size.").sets(&[P::MaxFontSize]),
    key("wrap-below", DOWN, "Wrap below", "The text shrinks to this size before it takes a second line.").sets(&[P::WrapBelow]),
    key("bold", Flag, "Bold", "Thick letters.").default("no").sets(&[P::Bold]),
    key("weight", Weight, "Thickness", "How thick the letters of a variable font are.").default("regular").sets(&[P::Weight]),
    key("italic", Flag, "Italic", "Slanted letters.").default("no").sets(&[P::Italic]),
    key("color", Paint, "Text colour", "The colour of the letters.").default("black").sets(&[P::Color]),
    key("outline", Paint, "Letter outline", "The colour of a line around each letter.").sets(&[P::Outline]),
    key("outline-width", ACROSS, "Outline width", "How thick the line around the letters is. Without it, it suits their size.").sets(&[P::OutlineWidth]).needs(&[P::Outline]),
    key("shadow", Color, "Shadow", "The colour of a shadow behind the letters.").sets(&[P::Shadow]),
    key("shadow-offset", Padding, "Shadow distance", "How far to the right and down the shadow falls.").sets(&[P::ShadowX, P::ShadowY]).needs(&[P::Shadow]),
    key("line-height", Number, "Line spacing", "From one line to the next, in text sizes.").default("1.2").sets(&[P::LineHeight]),
    key("letter-spacing", Number, "Letter spacing", "More room between letters, in text sizes.").default("0").sets(&[P::LetterSpacing]),
    key("lines", WholeNumber, "Most lines", "The text shrinks until it takes no more lines than this.").sets(&[P::Lines]),
    key("fit", Choice(&["shrink", "none", "hide"]), "Long text", "`shrink` makes a long text smaller until it fits. `hide` also leaves it out if it never does.").default("shrink").sets(&[P::Fit]),
    key("hyphenate", Flag, "Hyphenate", "Splits long words at the end of a line, by the rules of the card's language.").default("no").sets(&[P::Hyphenate]),
    key("smart-quotes", Flag, "Curly quotes", "Prints straight quotes and apostrophes as curly ones.").default("no").sets(&[P::SmartQuotes]),
    key("keywords", Choice(&["reminders", "style", "none"]), "Keywords", "`style` marks the game's keywords, and `reminders` also explains them.").sets(&[P::Keywords]),
    key("avoid", Flag, "Flow round", "The words keep clear of whatever is drawn over them, such as a badge.").default("no").sets(&[P::Avoid]),
    key("align", Choice(&["left", "center", "right", "justify"]), "Left or right", "Where its lines stand. `justify` makes them reach both sides.").sets(&[P::Align]),
    VALIGN,
];
#[rustfmt::skip]
const FIT: Key = key("fit", Choice(&["cover", "contain", "stretch"]), "Fit", "`cover` fills the box, and `contain` shows all of it.").sets(&[P::Fit]);
#[rustfmt::skip]
const PICTURE: &[Key] = &[
    key("value", Picture, "Picture", "A picture field of the card, or a file's name in quotes.").default("art").sets(&[P::Value]),
    key("fit", Choice(&["cover", "contain", "stretch", "card"]), "Fit", "`cover` fills the box, `contain` shows all of it, and `card` is for a picture of a whole card.").default("cover").sets(&[P::Fit]),
    CUT.default("yes"),
];
#[rustfmt::skip]
const SYMBOL: &[Key] = &[
    key("value", Name(Named::Icon), "Icon", "Which icon to draw.").required("\"heart\"").sets(&[P::Value]),
    key("name", Name(Named::Icon), "Icon", "The same as `value`.").alias().sets(&[P::Value]),
    key("color", Paint, "Colour", "The colour of an icon that has none of its own.").sets(&[P::Color]),
    key("fill", Paint, "Colour", "The same as `color`.").alias().sets(&[P::Color]),
    ANGLE,
    key("mirror", Flag, "Mirror", "Flips it from left to right.").default("no").sets(&[P::Mirror]),
    FIT.default("contain"),
];
#[rustfmt::skip]
const CUT: Key = key("clip", Clip, "Cut to", "Cuts off whatever sticks out of its box, a shape or an SVG path.").sets(&[P::Clip]);
const CLIP: &[Key] = &[CUT.default("no")];
#[rustfmt::skip]
const PADDING: &[Key] = &[
    key("padding", Padding, "Padding", "Room between its edge and its content.").default("0mm").sets(&[P::PaddingX, P::PaddingY]),
];
#[rustfmt::skip]
const SIDEWAYS: &[Key] = &[
    key("gap", ACROSS, "Gap", "Room between its elements.").default("0mm").sets(&[P::Gap]),
    key("wrap", Flag, "Wrap", "Starts a new line when the row is full.").default("no").sets(&[P::Wrap]),
];
#[rustfmt::skip]
const DOWNWARD: &[Key] = &[
    key("gap", DOWN, "Gap", "Room between its elements.").default("0mm").sets(&[P::Gap]),
];
#[rustfmt::skip]
const ROUNDS: &[Key] = &[
    key("times", WholeNumber, "Times", "How often to draw its elements."),
    key("each", Name(Named::Group), "For each", "Draws its elements for each of the card's `powers` or `fields`."),
    key("except", Names(Named::Field), "Except", "The fields that `each: fields` leaves out."),
    key("if", Condition, "Only if", "It is drawn only on cards for which this is true."),
];

/// The blocks that may stand in a layout.
#[rustfmt::skip]
pub static ELEMENTS: [&BlockSchema; 13] =
    [&RECT, &ELLIPSE, &LINE, &PATH, &TEXT, &IMAGE, &ICON_ELEMENT, &GROUP, &ROW, &COLUMN, &DRAW, &LET, &REPEAT];

#[rustfmt::skip]
static RECT: BlockSchema = BlockSchema {
    keys: &[PLACE, FILL, STROKE, &[RADIUS]],
    ..block("rect", "a rect", "Box", "A rectangle, which can have round corners.")
};

#[rustfmt::skip]
static ELLIPSE: BlockSchema = BlockSchema {
    keys: &[PLACE, FILL, STROKE],
    ..block("ellipse", "an ellipse", "Circle", "A circle or an oval.")
};

#[rustfmt::skip]
static LINE: BlockSchema = BlockSchema {
    keys: &[ENDS, STROKE, PLACE],
    ..block("line", "a line", "Line", "A straight line.")
};

#[rustfmt::skip]
static PATH: BlockSchema = BlockSchema {
    keys: &[OUTLINE, PLACE, FILL, STROKE],
    ..block("path", "a path", "Shape", "A shape with any outline.")
};

#[rustfmt::skip]
static TEXT: BlockSchema = BlockSchema {
    keys: &[LETTERS, PLACE, FILL, STROKE, CORNERS],
    ..block("text", "a text", "Text", "Words or a number, which shrink to fit their box.")
};

#[rustfmt::skip]
static IMAGE: BlockSchema = BlockSchema {
    keys: &[PICTURE, ALIGN, PLACE, FILL, STROKE, &[RADIUS]],
    ..block("image", "an image", "Picture", "The card's picture, or any other.")
};

#[rustfmt::skip]
static ICON_ELEMENT: BlockSchema = BlockSchema {
    keys: &[SYMBOL, ALIGN, PLACE],
    ..block("icon", "an icon", "Icon", "A small drawing, such as a heart.")
};

#[rustfmt::skip]
static GROUP: BlockSchema = BlockSchema {
    keys: &[PLACE, CLIP, FILL, STROKE, CORNERS],
    blocks: &ELEMENTS,
    ..block("group", "a group", "Group", "Holds elements, so that they move together.")
};

#[rustfmt::skip]
static ROW: BlockSchema = BlockSchema {
    keys: &[PLACE, SIDEWAYS, PADDING, ALIGN, FILL, STROKE, CORNERS],
    blocks: &ELEMENTS,
    ..block("row", "a row", "Row", "Puts its elements side by side.")
};

#[rustfmt::skip]
static COLUMN: BlockSchema = BlockSchema {
    keys: &[PLACE, DOWNWARD, PADDING, ALIGN, FILL, STROKE, CORNERS],
    blocks: &ELEMENTS,
    ..block("column", "a column", "Column", "Puts its elements one below another.")
};

/// The names in the `let` with which the part starts are keys too.
#[rustfmt::skip]
static DRAW: BlockSchema = BlockSchema {
    head: Head::Reference(Named::Part),
    keys: &[PLACE, CLIP, FILL, STROKE, CORNERS],
    ..block("draw", "this part", "Part", "Draws a part.")
};

#[rustfmt::skip]
pub static LET: BlockSchema = BlockSchema {
    open: true,
    ..block("let", "`let`", "Named values", "Names values for the elements after it.")
};

#[rustfmt::skip]
pub static REPEAT: BlockSchema = BlockSchema {
    keys: &[ROUNDS],
    blocks: &ELEMENTS,
    ..block("repeat", "`repeat`", "Repeat", "Draws its elements several times.")
};

#[rustfmt::skip]
pub static LAYOUT: BlockSchema = BlockSchema {
    head: Head::Side,
    keys: &[&[
        key("size", CARD_SIZES, "Drawn for", "The size of card that its lengths are meant for. On other cards it is scaled."),
        key("stretch", Flag, "Stretch", "Once it is scaled, its box grows to fill a card of other proportions.").default("no"),
        key("only", Choice(&["landscape", "token"]), "Only for", "It draws only wide cards, or only round, six-sided and very small ones."),
    ]],
    blocks: &ELEMENTS,
    ..block("layout", "a layout", "Look", "Says how the front or the back of a card looks.")
};

#[rustfmt::skip]
pub static PART: BlockSchema = BlockSchema {
    head: Head::Name,
    blocks: &ELEMENTS,
    ..block("part", "a layout", "Part", "Elements that a layout can draw by name.")
};

#[rustfmt::skip]
pub static ICON: BlockSchema = BlockSchema {
    head: Head::Name,
    keys: &[&[
        key("file", Picture, "Picture", "The icon's picture, best as an SVG file.").required("\"icon.svg\""),
        key("size", Percent, "Size in text", "How large it is in a line of text.").default("100%"),
        key("fill", Color, "Disc colour", "Puts it on a disc of this colour."),
        key("stroke", Color, "Ring colour", "Draws a ring of this colour round it."),
        key("text", Text, "Label", "A letter, an emoji or another icon to show in its middle.").required("\"A\""),
        key("color", Color, "Colour", "The colour of its label, or of a picture that has none of its own."),
        key("font", Name(Named::Font), "Font", "The font of its label.").default("sans"),
    ]],
    ..block("icon", "an icon", "Icon", "Adds an icon for layouts, and for `:name:` in text.")
};

#[rustfmt::skip]
pub static FONT: BlockSchema = BlockSchema {
    head: Head::Name,
    keys: &[&[
        key("file", File, "Font file", "A TTF, OTF, TTC, WOFF or WOFF2 file.").required("\"font.ttf\""),
        key("bold", File, "Bold file", "Without it, letters are thickened, unless the font is variable."),
        key("italic", File, "Italic file", "Without it, italic letters are made by slanting."),
        key("bold-italic", File, "Bold italic file", "The file for letters that are both."),
        key("index", WholeNumber, "Font number", "Which font of a TTC file, counted from 0.").default("0"),
    ]],
    ..block("font", "a font", "Font", "Adds a font for layouts.")
};

#[rustfmt::skip]
pub static KEYWORD: BlockSchema = BlockSchema {
    head: Head::Name,
    keys: &[&[
        key("reminder", Text, "Reminder", "What it means. This is printed after it, and in the rules."),
        key("color", Color, "Colour", "The colour of the word."),
        key("bold", Flag, "Bold", "Thick letters.").default("yes"),
        key("italic", Flag, "Italic", "Slanted letters.").default("no"),
        key("also", Texts, "Other forms", "Other forms of the word, such as its plural."),
    ]],
    ..block("keyword", "a keyword", "Keyword", "A word that stands out in the cards' texts, and what it means.")
};
