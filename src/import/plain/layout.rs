//! Writes the layouts of the front and the back. Lengths are in millimetres.

use super::colors::Coloring;
use super::contents::{Contents, Field, Names};
use super::details::{self, Details};
use super::roles::{Role, Roles};
use super::{emblem, landscape, literal};
use crate::source::builtin_text;

/// Words of the layout that a field of the same name would hide: the word, the keys that take it,
/// and what to write instead.
#[rustfmt::skip]
const RESPELLINGS: [(&str, &str, &str); 8] = [
    ("yes", "bold italic grow wrap clip fills", "true"), ("no", "fills", "false"),
    ("center", "align", "\"center\""), ("middle", "valign", "\"middle\""),
    ("cover", "fit", "\"cover\""), ("contain", "fit", "\"contain\""),
    ("serif", "font", "\"serif\""), ("condensed", "font", "\"condensed\""),
];
/// The room across a picture card, and across a text card.
const PANEL_WIDTH: f32 = 53.8;
const PLAQUE_WIDTH: f32 = 48.0;
/// The most height that is kept for a card's text, if it does not need more.
const MOST_TEXT_ROOM: f32 = 43.0;
/// The most lines of labelled gaps on a blank card.
const BLANK_ROWS: usize = 5;

pub fn write(contents: &Contents, coloring: &Coloring<'_>, roles: &Roles<'_>) -> String {
    let paint = coloring.expression(contents);
    let name = match contents.names {
        Names::Guessed => "markup(name)",
        _ => "name",
    };
    let (front, other_front) = if contents.is_all_pictures() {
        let picture = "image { value: art  fit: card }\n";
        (picture.to_owned(), format!("only: token\n{picture}"))
    } else {
        let card = match roles.is_text_card {
            true => text_card(contents, roles, name),
            false => picture_card(contents, coloring, roles, name),
        };
        let texts = roles.texts().map(|Field { key, .. }| format!("{{{key}}}"));
        let texts: String = texts.collect();
        // A field of this name hides the art's shape, which then counts as square.
        let shape = if contents.has("art-ratio") {
            "if art then 1 else 0"
        } else {
            "art-ratio"
        };
        let start = format!(
            "let {{
            card-paint: {paint}
            card-letters: length(\"{texts}\")
            card-shape: {shape}
            }}
            draw \"frame\" {{ paint: card-paint }}"
        );
        let wide = landscape::front(contents, coloring, roles, name);
        (
            format!("size: poker\n{start}\n{card}"),
            format!("{}\n{start}\n{wide}", landscape::HEAD),
        )
    };
    let mut back = format!(
        "let {{ game-title: {} }}\ndraw \"usual back\" {{ }}\n",
        literal(&contents.title)
    );
    let mut wide_back = format!("only: landscape\n{back}");
    if contents.has_text_backs {
        wide_back = landscape::text_back(&paint, name, &back);
        back = format!(
            "size: poker
            let {{\ncard-paint: {paint}\n}}
            draw \"text back\" {{ if: back  question: {name}  words: \"{{back}}\"  paint: card-paint }}
            group {{\nif: not back\n{back}}}\n"
        );
    }
    let layouts = format!(
        "// How the cards look. Lengths count from the card's top left corner.
        layout front {{\n{front}}}\n
        layout back {{\n{back}}}\n
        // These take their place on cards of another shape.
        layout front {{\n{other_front}}}\n
        layout back {{\n{wide_back}}}\n
        // What a card without art shows. Its symbol comes from the card's name.
        part \"emblem\" {{
        let {{\ncard-symbol: {}\n}}
        draw \"coat of arms\" {{ symbol: card-symbol }}
        }}\n\n",
        emblem::symbol_by("name", &contents.name_values)
    );
    let mut text = indented(&layouts) + builtin_text("plain/parts.cards").unwrap_or_default();
    if contents.has("art-fills") {
        // A field of this name hides the layout's own word.
        text = text.replace(" or art-fills or ", " or ");
    }
    for (word, keys, instead) in RESPELLINGS.iter().filter(|(word, ..)| contents.has(word)) {
        for key in keys.split(' ') {
            text = text.replace(&format!("{key}: {word}"), &format!("{key}: {instead}"));
        }
    }
    text
}

/// The name at the top, then a picture or an emblem, then the fields.
fn picture_card(contents: &Contents, coloring: &Coloring, roles: &Roles, name: &str) -> String {
    let Details {
        above,
        mut middle,
        below,
        height,
    } = Details::new(contents, roles, PANEL_WIDTH);
    let heading = heading(contents, roles, name, &mut middle);
    let picture = picture(coloring, "");
    let usual = height.min(MOST_TEXT_ROOM).round();
    let least = (usual - 6.0).min(24.0);
    let gap = if roles.texts().count() > 5 { 0.3 } else { 1.0 };
    format!(
        "column {{
        if: not blank  at: 3mm, 3mm  size: 57mm, 82mm  gap: 0.8mm
        {heading}column {{
        grow: yes  padding: 1.6mm  gap: 1.2mm  radius: 2.2mm
        fill: #fffbf1  stroke: darker(card-paint, 55%)  stroke-width: 0.3mm
        {picture}row {{
        // The least room for the text. It keeps art to its own shape, and most emblems one size.
        group {{
        if: card-letters > 0  width: 0mm
        height: if card-shape = 0 then {usual}mm else max({least}mm, min(67.2mm - {PANEL_WIDTH}mm / card-shape, {MOST_TEXT_ROOM}mm))
        }}
        column {{
        grow: yes  gap: 1.2mm
        {above}column {{
        grow: yes  padding: 0.6mm, 0mm  gap: {gap}mm  valign: middle
        {middle}}}
        {below}}}\n}}\n}}\n}}
        {}",
        blank(roles)
    )
}

/// The row with the card's name and its badge. A long name goes to the start of `middle` instead.
pub(super) fn heading(
    contents: &Contents,
    roles: &Roles,
    name: &str,
    middle: &mut String,
) -> String {
    let mut heading = name.to_owned();
    if roles.has_long_names {
        let style = "font: serif  bold: yes  font-size: 11pt  color: #221d18  align: center";
        middle.insert_str(0, &format!("text {{ value: {name}  {style} }}\n"));
        heading = literal(&contents.title);
    }
    let badge = roles.with(Role::Badge).next();
    let align = badge.map_or("  align: center", |_| "");
    let badge = badge.map_or(String::new(), |field| {
        let keys = details::keys(field, &field.header);
        format!("draw \"badge\" {{ {keys}  size: 10.5mm, 9.6mm }}\n")
    });
    format!(
        "row {{
        padding: 0.6mm, 0mm  gap: 0.5mm  valign: middle
        group {{ size: 0mm, 9.6mm }} // keeps the row this high
        text {{
        value: {heading}  grow: yes  valign: middle{align}
        font: serif  bold: yes  wrap-below: 9pt  line-height: 1.05
        font-size: if length({heading}) > 32 then 10pt else 13pt
        color: if lightness(card-paint) > 62 then #221d18 else #fff
        }}
        {badge}}}\n"
    )
}

/// Draws the card's art or emblem, with these `keys`. In a set of one colour, each emblem has its own.
pub(super) fn picture(coloring: &Coloring, keys: &str) -> String {
    let draw = format!("draw \"picture\" {{ {keys}shape: card-shape  paint: card-paint }}\n");
    match coloring {
        Coloring::Same => draw,
        _ => format!(
            "repeat {{
            times: 1 // so that this `color` is the emblem's alone
            let {{ color: if lightness(card-paint) > 75 then darker(card-paint, 30%) else card-paint }}
            {draw}}}\n"
        ),
    }
}

/// The expression for the sign on a text card's seal.
pub(super) fn seal_symbol(contents: &Contents, roles: &Roles<'_>) -> String {
    match roles.with(Role::Group).next() {
        Some(group) => emblem::symbol_by(&group.key, &group.values),
        None => emblem::symbol_for(&contents.title),
    }
}

/// The name in large letters in the middle, under a seal or the card's art.
fn text_card(contents: &Contents, roles: &Roles<'_>, name: &str) -> String {
    let Details {
        above,
        middle,
        below,
        ..
    } = Details::new(contents, roles, PLAQUE_WIDTH);
    let symbol = seal_symbol(contents, roles);
    let rule = "draw \"rule\" { height: 2.4mm  paint: card-paint }\n";
    let more = [Role::Paragraph, Role::ListItem, Role::Tag, Role::Rank];
    let has_more = more.into_iter().any(|role| roles.has(role));
    let (top_rule, scale) = match has_more {
        true => (String::new(), 0.85),
        false => (rule.replace('{', "{ if: card-shape = 0 "), 1.0),
    };
    format!(
        "let {{\ncard-symbol: {symbol}\n}}
        draw \"plaque\" {{ paint: card-paint }}
        draw \"seal\" {{ if: card-shape = 0  at: 24.5mm, 3mm  size: 14mm, 14mm  symbol: card-symbol  paint: card-paint }}
        column {{
        if: not blank  at: 7.5mm, (if card-shape > 0 then 7.5mm else 18.5mm)
        size: {PLAQUE_WIDTH}mm, (if card-shape > 0 then 73mm else 62mm)  gap: 1.4mm
        draw \"picture\" {{ if: card-shape > 0  shape: card-shape  paint: card-paint }}
        {above}row {{
        grow: card-shape = 0
        // Keeps art to its own shape.
        group {{ if: card-shape > 0  size: 0mm, min(71.6mm - {PLAQUE_WIDTH}mm / card-shape, 34mm) }}
        column {{
        grow: yes  padding: 0mm, 1mm  gap: {gap}mm  valign: middle
        {top_rule}draw \"headline\" {{ words: {name}  scale: if card-shape > 0 then 0.85 else {scale}  paint: card-paint }}
        {rule}{middle}}}\n}}
        {below}}}
        // What --blank prints.
        draw \"writing lines\" {{ if: blank  at: 9mm, 24mm  size: 45mm, 54mm }}\n",
        gap = if has_more { 1.2 } else { 2.6 }
    )
}

/// A card to fill in by hand, with a line for each short value.
fn blank(roles: &Roles<'_>) -> String {
    let rows = blank_rows(roles);
    let panel = "radius: 2.2mm  fill: #fffbf1  stroke: #221d18  stroke-width: 0.3mm";
    format!(
        "// What --blank prints.
        column {{
        if: blank  at: 3mm, 3mm  size: 57mm, 82mm  gap: 1.2mm
        rect {{ height: 9.2mm  {panel} }}
        column {{
        grow: yes  padding: 2mm  gap: 1mm  {panel}
        rect {{ grow: yes  radius: 1.2mm  stroke: #9a91ab  stroke-width: 0.2mm }}
        {rows}repeat {{ times: 4, line {{ height: 4.5mm  stroke: #9a91ab  stroke-width: 0.15mm }} }}
        }}\n}}\n"
    )
}

/// A labelled gap for each short value, two in a row.
pub(super) fn blank_rows(roles: &Roles<'_>) -> String {
    let short = [Role::Badge, Role::Group, Role::Stat, Role::Tag];
    let fields = short.into_iter().flat_map(|role| roles.with(role));
    let labels = fields.map(details::header);
    let gaps: Vec<String> = labels
        .filter(|label| (1..=24).contains(&label.len()))
        .map(|label| format!("draw \"gap\" {{ label: {} }}\n", literal(label)))
        .collect();
    let row = |pair: &[String]| format!("row {{\nheight: 5.5mm  gap: 2mm\n{}}}\n", pair.concat());
    gaps.chunks(2).take(BLANK_ROWS).map(row).collect()
}

/// Indents the lines inside each block and bracket.
fn indented(text: &str) -> String {
    let mut depth = 0;
    let indent = |line: &str| {
        let line = line.trim_start();
        depth -= usize::from(line.starts_with(['}', ')']) && depth > 0);
        let indent = "  ".repeat(if line.is_empty() { 0 } else { depth });
        depth += usize::from(line.ends_with(['{', '(']));
        format!("{indent}{line}\n")
    };
    text.lines().map(indent).collect()
}
