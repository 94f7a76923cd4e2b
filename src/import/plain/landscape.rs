//! Writes the layouts of cards that are wider than high. Lengths are in millimetres.

use super::colors::Coloring;
use super::contents::Contents;
use super::details::Details;
use super::layout::{self, blank_rows, heading, seal_symbol};
use super::roles::Roles;

/// The keys with which such a layout starts.
pub const HEAD: &str = "only: landscape  size: 88mm, 63mm  stretch: true";
/// The room across a picture card's panel, and across a text card's.
const PANEL_WIDTH: f32 = 78.8;
const PLAQUE_WIDTH: f32 = 73.0;
/// The widths of the picture, and the room between it and the words.
const NARROWEST_PICTURE: f32 = 15.0;
const WIDEST_PICTURE: f32 = 36.0;
const GUTTER: f32 = 1.8;
/// The height of the words beside the picture, less some to spare.
const TEXT_HEIGHT: f32 = 44.0;
/// The width at which [`Details::height`] is estimated.
const UPRIGHT_WIDTH: f32 = 53.8;

/// All that stands on the frame.
pub fn front(contents: &Contents, coloring: &Coloring, roles: &Roles, name: &str) -> String {
    match roles.is_text_card {
        true => text_card(contents, roles, name),
        false => picture_card(contents, coloring, roles, name),
    }
}

/// The name at the top, and below it the picture beside the fields.
fn picture_card(contents: &Contents, coloring: &Coloring, roles: &Roles, name: &str) -> String {
    let area = Details::new(contents, roles, UPRIGHT_WIDTH).height * UPRIGHT_WIDTH;
    let picture = (PANEL_WIDTH - GUTTER - area / TEXT_HEIGHT).round();
    let picture = picture.clamp(NARROWEST_PICTURE, WIDEST_PICTURE);
    let Details {
        above,
        mut middle,
        below,
        ..
    } = Details::new(contents, roles, PANEL_WIDTH - GUTTER - picture);
    let keys = format!(
        "if: card-shape > 0 or card-letters < 700
        width: if card-letters > 350 then {NARROWEST_PICTURE}mm else {picture}mm + (box-width - 88mm) / 2\n"
    );
    let picture = layout::picture(coloring, &keys);
    let heading = heading(contents, roles, name, &mut middle);
    let panel =
        "radius: 2.2mm  fill: #fffbf1  stroke: darker(card-paint, 55%)  stroke-width: 0.3mm";
    let whole = "at: 3mm, 3mm  size: box-width - 6mm, box-height - 6mm";
    format!(
        "column {{
        if: not blank  {whole}  gap: 0.8mm
        {heading}row {{
        grow: yes  padding: 1.6mm  gap: {GUTTER}mm  {panel}
        // A long text takes the picture's room.
        {picture}column {{
        grow: yes  gap: 1.2mm
        {above}column {{
        grow: yes  padding: 0.6mm, 0mm  gap: 0.8mm  valign: middle
        {middle}}}
        {below}}}\n}}\n}}
        // What --blank prints.
        column {{
        if: blank  {whole}  gap: 1.2mm
        rect {{ height: 9.2mm  {panel} }}
        row {{
        grow: yes  padding: 2mm  gap: 2mm  {panel}
        rect {{ width: 30mm  radius: 1.2mm  stroke: #9a91ab  stroke-width: 0.2mm }}
        column {{
        grow: yes  gap: 1mm
        {gaps}repeat {{ times: {lines}, line {{ grow: yes  stroke: #9a91ab  stroke-width: 0.15mm }} }}
        }}\n}}\n}}\n",
        gaps = blank_rows(roles),
        lines = 7 - blank_rows(roles).matches("row {").count().min(5),
    )
}

/// The name in large letters under a seal, or beside the card's art.
fn text_card(contents: &Contents, roles: &Roles<'_>, name: &str) -> String {
    let Details {
        above,
        middle,
        below,
        ..
    } = Details::new(contents, roles, PLAQUE_WIDTH - 26.0);
    format!(
        "let {{\ncard-symbol: {symbol}\n}}
        {plaque}draw \"seal\" {{ if: card-shape = 0  at: box-width / 2 - 5mm, 1.8mm  size: 10mm, 10mm  symbol: card-symbol  paint: card-paint }}
        row {{
        if: not blank  at: 7.5mm, (if card-shape > 0 then 7.5mm else 12.2mm)  gap: 2mm
        size: box-width - 15mm, box-height - (if card-shape > 0 then 15mm else 18.7mm)
        draw \"picture\" {{ if: card-shape > 0  width: 24mm  shape: card-shape  paint: card-paint }}
        column {{
        grow: yes  gap: 1mm
        {above}column {{
        grow: yes  gap: 1mm  valign: middle
        draw \"headline\" {{ words: {name}  scale: if card-shape > 0 then 0.8 else 0.95  paint: card-paint }}
        draw \"rule\" {{ height: 2.4mm  paint: card-paint }}
        {middle}}}
        {below}}}\n}}
        // What --blank prints.
        column {{
        if: blank  at: 9mm, 14mm  size: box-width - 18mm, 40mm
        repeat {{ times: 4, line {{ height: 10mm  stroke: #9a91ab  stroke-width: 0.15mm }} }}
        }}\n",
        symbol = seal_symbol(contents, roles),
        plaque = plaque("#fffbf1"),
    )
}

/// A back with the card's own words if it has any, and else the `usual` one.
pub fn text_back(paint: &str, name: &str, usual: &str) -> String {
    format!(
        "{HEAD}
        let {{\ncard-paint: {paint}\n}}
        group {{
        if: back
        draw \"frame\" {{ paint: card-paint }}
        {plaque}column {{
        at: 8mm, 7mm  size: box-width - 16mm, box-height - 14mm  gap: 1.6mm  valign: middle
        text {{
        if: length({name}) <= 120
        value: {name}  font: serif  italic: yes  font-size: 8.5pt  color: darker(card-paint, 55%)  align: center
        }}
        draw \"rule\" {{ height: 2.4mm  paint: card-paint }}
        draw \"headline\" {{ words: \"{{back}}\"  paint: card-paint }}
        }}\n}}
        group {{\nif: not back\n{usual}}}\n",
        plaque = plaque("lighter(darker(card-paint, 10%), 86%)"),
    )
}

fn plaque(paper: &str) -> String {
    format!(
        "rect {{
        at: 4mm, 4mm  size: box-width - 8mm, box-height - 8mm  radius: 3mm
        fill: {paper}  stroke: darker(card-paint, 55%)  stroke-width: 0.3mm
        }}
        rect {{
        at: 5.4mm, 5.4mm  size: box-width - 10.8mm, box-height - 10.8mm  radius: 1.8mm
        stroke: lighter(darker(card-paint, 20%), 35%)
        }}\n"
    )
}
