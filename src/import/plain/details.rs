//! Writes the elements that show a card's fields. Lengths are in millimetres.

use super::colors::SHEET;
use super::contents::{Contents, Field, Series, is_placeholder};
use super::roles::{Role, Roles, lead_of, least_height};
use super::{literal, string, without_expressions};
use crate::import::label::Topic;
use crate::import::profile::is_wide;
use crate::import::{label, number};

/// Icons for tiles, each with the headers that ask for it.
#[rustfmt::skip]
const ICONS: [(&str, &str); 12] = [
    ("heart", "hearts health hp life hitpoints leben vie vida"),
    ("attack", "attack atk hit damage dmg strength angriff attaque ataque"),
    ("defense", "defense def guard armor armour block shield toughness verteidigung défense defensa"),
    ("coin", "cost price gold coins money"),
    ("star", "points vp victorypoints score xp stars"),
    ("bolt", "power energy"),
    ("move", "speed move movement"),
    ("magic", "mana magic"),
    ("target", "range accuracy"),
    ("clock", "time duration cooldown"),
    ("die", "dice roll odds luck"),
    ("person", "players crew workers"),
];
/// The most short values that get a line each, and that stay pills.
const MOST_ENTRIES: f32 = 8.0;
const MOST_PILLS: usize = 3;
/// The height that short values and running text share, when the picture has given up its room.
const HEIGHT: f32 = 58.0;

/// The elements below the picture, in three runs.
#[derive(Default)]
pub struct Details {
    pub above: String,
    /// The running text, which stands in the middle of the room that is left.
    pub middle: String,
    pub below: String,
    /// About how high they are on a usual card.
    pub height: f32,
}

impl Details {
    /// `width` is the room that they have.
    pub fn new(contents: &Contents, roles: &Roles<'_>, width: f32) -> Self {
        let mut details = Self::default();
        let texts = roles.texts();
        for field in texts.clone() {
            let usual = field.values.longest.min(field.values.mean() * 3 / 2);
            details.height += contents.share(field) * (usual as f32 / 9.0 + 4.0);
        }
        details.height = details.height.max(14.0) + 3.0;
        let spare = HEIGHT - texts.map(|it| least_height(&it.values)).sum::<f32>();
        details.short_values(contents, roles, width, spare);
        for Field { key, .. } in roles.with(Role::Rank) {
            details.middle +=
                &format!("draw \"rank\" {{ words: \"{{{key}}}\"  paint: card-paint }}\n");
        }
        details.middle += &list(roles);
        details.middle += &paragraphs(contents, roles);
        let picture = |Field { key, .. }: &Field| {
            format!("image {{ if: {key}  value: {key}  size: 10mm, 10mm  fit: contain }}\n")
        };
        let pictures = row("1mm", roles.with(Role::Picture).map(picture));
        details.below.insert_str(0, &pictures);
        for field in roles.with(Role::Answer) {
            details.below += &draw("answer", field, &field.header, "");
        }
        for field in roles.with(Role::Footnote) {
            let is_code = field.is(Topic::Id) && !field.is_numbers();
            let keys = keys(field, if is_code { "" } else { &field.header });
            details.below += &format!("draw \"footnote\" {{ {keys} }}\n");
        }
        if !contents.has("artist") {
            details.below += "draw \"footnote\" { if: artist  label: \"Art:\"  amount: artist }\n";
        }
        details
    }

    /// Numbers are tiles and words are pills. Without running text they all get a line each, and
    /// if there are many they share a grid. `spare` is the height that the longest text leaves.
    fn short_values(&mut self, contents: &Contents, roles: &Roles, width: f32, spare: f32) {
        let short = roles.fields.iter();
        let short = short.filter(|(_, role)| matches!(role, Role::Stat | Role::Tag));
        let short: Vec<&Field> = short.map(|&(field, _)| field).collect();
        let mut stats: Vec<&Field> = roles.with(Role::Stat).collect();
        let mut tags: Vec<&Field> = roles.with(Role::Tag).collect();
        let on_a_card = |fields: &[&Field]| fields.iter().map(|it| contents.share(it)).sum::<f32>();
        let widest = stats.iter().map(|it| tile_width(it)).fold(0.0, f32::max);
        let most_in_row = ((width + 1.0) / (widest + 1.0)).floor().max(1.0);
        let tiles = match stats.len() as f32 {
            all if all <= most_in_row => all,
            _ => on_a_card(&stats).ceil(),
        };
        let rows = (tiles / most_in_row).ceil();
        let has_text = roles.has(Role::Paragraph) || roles.has(Role::ListItem);
        let most_pills = if roles.is_text_card { 0 } else { 2 };
        // A value with no header has nothing to share a line with.
        let is_headed = |it: &&Field| !header(it).is_empty();
        let (short, bare): (Vec<&Field>, Vec<&Field>) = short.into_iter().partition(is_headed);
        tags.retain(is_headed);
        let has_entries =
            tags.iter().any(|tag| tag.has_digits()) || tags.len() > most_pills || rows > 1.0;
        let has_entries = has_entries && !short.is_empty();
        if has_entries && !has_text && on_a_card(&short) <= MOST_ENTRIES {
            let entries = short.iter().map(|it| draw("entry", it, header(it), ""));
            self.middle += &format!("column {{\ngap: 0.6mm\n{}}}\n", String::from_iter(entries));
            (stats, tags) = (Vec::new(), Vec::new());
        } else if rows > 2.0 || rows * 10.0 + tags.len() as f32 * 3.0 > spare {
            (stats, tags) = (Vec::new(), short);
        }

        let (cells, mut tags) = match tags.len() > MOST_PILLS {
            true => (tags, Vec::new()),
            false => (Vec::new(), tags),
        };
        let has_no_tile = |field: &&Field| stats.iter().all(|it| it.key != field.key);
        tags.extend(bare.into_iter().filter(has_no_tile));
        let group = roles.with(Role::Group);
        // A label that only repeats the group's says nothing.
        let repeats = group.clone().next().map(|it| &it.key);
        let pill = |it: &&Field| {
            let (label, key) = (tag_label(it), &it.key);
            let other = repeats.filter(|_| label.is_empty());
            let test = other.map(|it| format!("if: \"{{{it}}}\" != \"{{{key}}}\" and "));
            draw("chip", it, label, "").replacen("if: ", test.as_deref().unwrap_or("if: "), 1)
        };
        let pills = tags.iter().map(pill);
        let group = group.map(|it| draw("group", it, tag_label(it), ""));
        let ticks = roles.with(Role::Tick).map(|it| {
            let (condition, amount) = (condition(it, true), literal(&it.header));
            format!("draw \"chip\" {{ if: {condition}  amount: {amount}  paint: card-paint }}\n")
        });
        self.above = row("0.7mm", group.chain(pills).chain(ticks));
        self.height += if self.above.is_empty() { 0.0 } else { 5.5 };
        self.above += &grid(&cells, width, cells.len() as f32 * 3.0 <= spare);
        self.height += on_a_card(&cells) * 2.0;

        // Rows hold equal numbers of tiles, as far as possible, and every tile has one width.
        let in_row = (tiles / rows).ceil();
        let room = ((width + 1.0) / in_row - 1.05).min(widest.max(20.0));
        let tile = |field: &&Field| {
            let sign = icon(field).map_or(String::new(), |icon| format!("  sign: \"{icon}\""));
            let more = format!("{sign}  room: {room:.2}mm  fills: no");
            draw("tile", field, header(field), &more)
        };
        self.below = row("1mm", stats.iter().map(tile));
        self.height += if stats.is_empty() { 0.0 } else { rows * 10.0 };
    }
}

/// Cells in two or three columns. One that is too wide for a column takes a whole line.
/// Without `is_even` they are packed as tightly as they go.
fn grid(fields: &[&Field], width: f32, is_even: bool) -> String {
    let needs = |field: &Field| text_width(header(field)) + field.values.longest as f32 * 1.5 + 2.6;
    let column = |count: f32| (width + 0.5) / count - 0.55;
    let is_narrow = fields.iter().all(|field| needs(field) <= column(3.0));
    let has_three = is_narrow && fields.len() > 4;
    let column = column(if has_three { 3.0 } else { 2.0 });
    let mut fields = fields.to_vec();
    fields.sort_by_key(|field| is_even && needs(field) > column);
    let cell = |field: &&Field| {
        let is_wide = needs(field) > column;
        let room = format!(
            "  room: {:.2}mm",
            if is_wide { width - 0.05 } else { column }
        );
        let room = if is_even { &room } else { "" };
        draw("cell", field, header(field), room)
    };
    row("0.5mm", fields.iter().map(cell))
}

/// Columns such as `Taboo 1` and `Taboo 2`, under one heading. Options keep their letters, and
/// their numbers if an answer may refer to them.
fn list(roles: &Roles<'_>) -> String {
    let is_quiz = roles.has(Role::Answer);
    let (mut lines, mut last_stem) = (String::new(), None);
    for field in roles.with(Role::ListItem) {
        let Series { stem, mark, .. } = &field.series;
        let heading = field
            .header
            .trim_end_matches(|c: char| mark.contains(c.to_ascii_lowercase()));
        if last_stem != Some(stem) && !Topic::Member.is(stem) && !is_placeholder(stem) {
            let (key, heading) = (&field.key, literal(heading.trim_end_matches([' ', '#'])));
            lines +=
                &format!("draw \"heading\" {{ if: {key}  words: {heading}  paint: card-paint }}\n");
        }
        let is_marked = (is_quiz || mark.parse::<u32>().is_err()) && !is_placeholder(&field.header);
        lines += &match is_marked {
            true => draw("option", field, &mark.to_uppercase(), ""),
            false => draw("item", field, "", ""),
        };
        last_stem = Some(stem);
    }
    lines
}

fn paragraphs(contents: &Contents, roles: &Roles<'_>) -> String {
    let text = |condition: &str, value: &str| {
        format!("draw \"paragraph\" {{ if: {condition}  words: {value}  letters: card-letters }}\n")
    };
    let (mut lines, mut attached) = (String::new(), Vec::from_iter(roles.with(Role::Attached)));
    for field in roles.with(Role::Paragraph) {
        let (key, shown) = (&field.key, condition(field, false));
        let Series { stem, part, .. } = &field.series;
        let is_main = Topic::Name.is(part) || Topic::Body.is(part);
        let header = header(field).trim_end_matches(|c: char| is_main && !c.is_ascii_digit());
        let header = without_expressions(header.trim_end_matches([':', '*']));
        if let Some(Field { key: lead, .. }) = lead_of(field, contents) {
            let both = format!("\"**{{{lead}}}:** {{{key}}}\"");
            let alone = format!("\"**{{{lead}}}**\"");
            lines += &text(&format!("{lead} and {key}"), &both);
            lines += &text(&format!("{lead} and not {key}"), &alone);
            lines += &text(&format!("{key} and not {lead}"), key);
        } else if header.is_empty() || Topic::Body.is(stem) && part.is_empty() {
            lines += &text(&shown, key);
        } else {
            let colon = [":", ""][usize::from(header.ends_with(['?', '.', '!']))];
            lines += &text(&shown, &string(&format!("**{header}{colon}** {{{key}}}")));
        }
        let own = attached.extract_if(.., |it| it.series.goes_with(&field.series));
        let cell = |it: &Field| {
            let label = it.header.split_once(&it.series.mark).unwrap_or_default().1;
            draw("cell", it, label.trim(), "")
        };
        lines += &row("0.5mm", own.map(cell));
    }
    let flavors = roles.with(Role::Flavor).map(|field| field.key.as_str());
    for key in flavors.chain((!contents.has("flavor")).then_some("flavor")) {
        lines += &format!("draw \"flavor\" {{ if: {key}  words: \"{{{key}}}\" }}\n");
    }
    lines
}

/// A centred row that wraps, or nothing if it would be empty.
fn row(gap: &str, elements: impl Iterator<Item = String>) -> String {
    match String::from_iter(elements) {
        inside if inside.is_empty() => inside,
        inside => format!("row {{\nwrap: yes  gap: {gap}  align: center\n{inside}}}\n"),
    }
}

fn draw(part: &str, field: &Field, label: &str, more: &str) -> String {
    let keys = keys(field, label);
    format!("draw \"{part}\" {{ {keys}{more}  paint: card-paint }}\n")
}

/// The keys that give a part a field's value and a label.
pub fn keys(field: &Field, label: &str) -> String {
    let (condition, label, key) = (condition(field, false), literal(label), &field.key);
    format!("if: {condition}  label: {label}  amount: \"{{{key}}}\"")
}

/// The test for a value that says something: no dash, no `Sheet1`, and for a tick no "no".
fn condition(field: &Field, is_tick: bool) -> String {
    let says_nothing = |value: &&String| {
        number::is_dash(value) && !field.has_digits()
            || is_tick && number::flag(value) == Some(false)
            || value.eq_ignore_ascii_case("false") && field.values.is_text()
            || field.key == SHEET && is_placeholder(value)
    };
    let key = &field.key;
    let values = field.values.different.iter().filter(says_nothing);
    let tests = values.map(|value| format!(" and \"{{{key}}}\" != {}", literal(value)));
    key.clone() + &String::from_iter(tests)
}

/// A field's header, unless it is one such as `Column 3`.
pub fn header(field: &Field) -> &str {
    let header = Some(field.header.as_str()).filter(|it| !is_placeholder(it));
    header.unwrap_or_default()
}

/// "Fire" needs no "Type" before it, but "2" or "B" does.
fn tag_label(field: &Field) -> &str {
    let is_word = |value: &str| value.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let is_sort = field.is(Topic::Category) || field.is(Topic::Color);
    if is_sort && field.values.all(is_word) {
        ""
    } else {
        header(field)
    }
}

fn icon(field: &Field) -> Option<&'static str> {
    let header = label::squeezed(&field.header);
    let mut icons = ICONS.iter();
    let found = icons.find(|(_, headers)| headers.split(' ').any(|known| known == header));
    found.map(|&(icon, _)| icon)
}

fn tile_width(field: &Field) -> f32 {
    let value = field.values.longest as f32 * 2.5 + icon(field).map_or(0.0, |_| 4.4);
    text_width(header(field)).max(value).max(7.0) + 1.2
}

/// About how wide a label is at 6 pt.
fn text_width(label: &str) -> f32 {
    let width = |letter: char| match letter {
        _ if is_wide(letter) => 2.2,
        'm' | 'w' | 'M' | 'W' => 1.9,
        _ if letter.is_uppercase() => 1.45,
        _ if letter.is_ascii() => 1.15,
        _ => 1.3,
    };
    label.chars().map(width).sum()
}
