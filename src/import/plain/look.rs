//! Writes the layout for a survey, from the parts in `templates/plain/parts.cards`.

use super::paint::Paint;
use super::place::{Lead, Paragraph, Places, tile_width};
use super::survey::{Field, Survey};
use super::{literal, string};
use crate::import::label;
use crate::source::builtin_text;

/// Headers that suggest one of the shared icons.
const ICONS: [(&str, &[&str]); 12] = [
    (
        "heart",
        &[
            "hearts",
            "health",
            "hp",
            "life",
            "hitpoints",
            "leben",
            "vie",
            "vida",
        ],
    ),
    (
        "attack",
        &[
            "attack", "atk", "damage", "dmg", "strength", "angriff", "attaque", "ataque",
        ],
    ),
    (
        "defense",
        &[
            "defense",
            "def",
            "armor",
            "armour",
            "block",
            "shield",
            "toughness",
            "défense",
            "defensa",
        ],
    ),
    ("coin", &["cost", "price", "gold", "coins", "money"]),
    (
        "star",
        &["points", "vp", "victorypoints", "score", "xp", "stars"],
    ),
    ("bolt", &["power", "energy"]),
    ("move", &["speed", "move", "movement"]),
    ("magic", &["mana", "magic"]),
    ("target", &["range", "accuracy"]),
    ("clock", &["time", "duration", "cooldown"]),
    ("die", &["dice", "roll", "odds", "luck"]),
    ("person", &["players", "crew", "workers"]),
];

/// Words of the layout that a field of the same name would hide, and how to say them then.
const RESPELLINGS: [(&str, &[&str], &str); 7] = [
    (
        "yes",
        &["bold", "italic", "grow", "wrap", "clip", "fills"],
        "true",
    ),
    ("center", &["align"], "\"center\""),
    ("middle", &["valign"], "\"middle\""),
    ("cover", &["fit"], "\"cover\""),
    ("contain", &["fit"], "\"contain\""),
    ("serif", &["font"], "\"serif\""),
    ("condensed", &["font"], "\"condensed\""),
];

/// Names that are longer than this on average are the cards' text.
const LONG_NAMES: usize = 36;

/// More short values than this stand in a grid.
const FEW_CHIPS: usize = 3;
/// More paragraphs than this stand close together.
const FEW_PARAGRAPHS: usize = 5;
/// The most lines of labelled gaps on a blank card.
const BLANK_ROWS: usize = 5;

pub fn write(survey: &Survey) -> String {
    let paint = Paint::choose(survey);
    let places = Places::new(survey, &paint);
    let is_long = survey.names.mean() > LONG_NAMES || survey.names.longest > 4 * LONG_NAMES;
    let is_prompt = is_long && survey.has_typed_names;
    let mut out = Writer::default();
    out.line("// How the cards look. Lengths count from the card's top left corner.");
    out.block("layout front", "", |out| {
        if survey.is_all_pictures() {
            return out.line("image { value: art }");
        }
        out.block("let", &format!("card-paint: {}", paint.expression(survey)), |_| {});
        out.line("draw \"frame\" { paint: card-paint }");
        out.block("column", "if: not blank  at: 3mm, 3mm  size: 57mm, 82mm  gap: 0.8mm", |out| {
            head(out, survey, &places, is_prompt);
            let panel = "grow: yes  padding: 1.6mm  gap: 1.2mm  radius: 2.2mm\nfill: #fffbf1  stroke: darker(card-paint, 55%)  stroke-width: 0.3mm";
            out.block("column", panel, |out| panel_content(out, survey, &places, is_prompt));
        });
        blank(out, &places);
    });
    out.line("");
    out.block("layout back", "", |out| {
        out.line(&format!("let {{ game-title: {} }}", literal(&survey.title)));
        out.line("draw \"usual back\" { }");
    });
    let mut text = out.text + "\n" + builtin_text("plain/parts.cards").unwrap_or_default();
    for (word, keys, instead) in RESPELLINGS.iter().filter(|(word, ..)| survey.has(word)) {
        for key in *keys {
            text = text.replace(&format!("{key}: {word}"), &format!("{key}: {instead}"));
        }
    }
    text
}

/// A card to fill in by hand, with a line for each short value.
fn blank(out: &mut Writer, places: &Places<'_>) {
    out.line("// What --blank prints.");
    out.block("column", "if: blank  at: 3mm, 3mm  size: 57mm, 82mm  gap: 1.2mm", |out| {
        out.line("rect { height: 9.2mm  radius: 2.2mm  fill: #fffbf1  stroke: #221d18  stroke-width: 0.3mm }");
        let panel = "grow: yes  padding: 2mm  gap: 1mm  radius: 2.2mm  fill: #fffbf1  stroke: #221d18  stroke-width: 0.3mm";
        out.block("column", panel, |out| {
            out.line("rect { grow: yes  radius: 1.2mm  stroke: #9a91ab  stroke-width: 0.2mm }");
            let short = places.badge.iter().chain(&places.group).chain(&places.tiles);
            let short = short.chain(&places.chips).chain(&places.entries);
            let labels: Vec<&str> = short.map(|field| field.label.as_str()).filter(|label| label.len() <= 24).collect();
            for pair in labels.chunks(2).take(BLANK_ROWS) {
                out.block("row", "height: 5.5mm  gap: 2mm", |out| {
                    for label in pair {
                        out.line(&format!("draw \"gap\" {{ label: {} }}", literal(label)));
                    }
                });
            }
            out.line("repeat { times: 4, line { height: 4.5mm  stroke: #9a91ab  stroke-width: 0.15mm } }");
        });
    });
}

fn name(survey: &Survey) -> &'static str {
    if survey.has_guessed_names {
        "markup(name)"
    } else {
        "name"
    }
}

/// The name, and the number beside it.
fn head(out: &mut Writer, survey: &Survey, places: &Places<'_>, is_prompt: bool) {
    out.block(
        "row",
        "padding: 0.6mm, 0mm  gap: 0.5mm  valign: middle",
        |out| {
            out.line("group { size: 0mm, 9.6mm } // keeps the row this high");
            let value = if is_prompt {
                literal(&survey.title)
            } else {
                name(survey).to_owned()
            };
            let align = if places.badge.is_some() {
                ""
            } else {
                "  align: center"
            };
            out.block(
                "text",
                &format!(
                    "value: {value}  grow: yes  valign: middle{align}\n\
                 font: serif  bold: yes  font-size: 13pt  wrap-below: 9pt  line-height: 1.05\n\
                 color: if lightness(card-paint) > 62 then #221d18 else #fff"
                ),
                |_| {},
            );
            if let Some(field) = places.badge {
                out.line(&format!(
                    "draw \"badge\" {{ {}  size: 10.5mm, 9.6mm }}",
                    labelled(field)
                ));
            }
        },
    );
}

fn panel_content(out: &mut Writer, survey: &Survey, places: &Places<'_>, is_prompt: bool) {
    if is_prompt {
        out.line(&format!("text {{ value: {}  font: serif  bold: yes  font-size: 13pt  color: #221d18  align: center }}", name(survey)));
    }
    picture(out, survey);
    short_values(out, places);
    out.block("row", "", |out| {
        let room = places.text_room(survey);
        if room > 0.0 {
            out.line(&format!(
                "group {{ size: 0mm, {room}mm }} // keeps most pictures one size"
            ));
        }
        let gap = if places.paragraphs.len() > FEW_PARAGRAPHS {
            0.3
        } else {
            1.0
        };
        let grow = if room > 0.0 { "grow: yes  " } else { "" };
        out.block(
            "column",
            &format!("{grow}padding: 0.6mm, 0mm  gap: {gap}mm  valign: middle"),
            |out| words(out, survey, places),
        );
    });
    if !places.pictures.is_empty() {
        out.block("row", "wrap: yes  gap: 1mm  align: center", |out| {
            for Field { key, .. } in &places.pictures {
                out.line(&format!(
                    "image {{ if: {key}  value: {key}  size: 8mm, 8mm  fit: contain }}"
                ));
            }
        });
    }
    if !places.tiles.is_empty() {
        out.block("row", "wrap: yes  gap: 1mm  align: center", |out| {
            places
                .tiles
                .iter()
                .for_each(|field| tile(out, field, places.tiles.len() > 2))
        });
    }
    for field in &places.footnotes {
        out.line(&footnote(&field.key, &field.label));
    }
    if !survey.has("artist") {
        out.line(&footnote("artist", "Art:"));
    }
}

fn short_values(out: &mut Writer, places: &Places<'_>) {
    let draw = |out: &mut Writer, part: &str, fields: &[&Field]| {
        for field in fields {
            out.line(&format!(
                "draw \"{part}\" {{ {}  paint: card-paint }}",
                labelled(field)
            ));
        }
    };
    let (chips, cells) = if places.chips.len() > FEW_CHIPS {
        (&[][..], &places.chips[..])
    } else {
        (&places.chips[..], &[][..])
    };
    if places.group.is_some() || !chips.is_empty() {
        out.block("row", "wrap: yes  gap: 0.7mm  align: center", |out| {
            draw(out, "group", places.group.as_slice());
            draw(out, "chip", chips);
        });
    }
    if !cells.is_empty() {
        out.block("row", "wrap: yes  gap: 0.5mm", |out| {
            draw(out, "cell", cells)
        });
    }
    if !places.entries.is_empty() {
        out.block("column", "gap: 0.6mm", |out| {
            draw(out, "entry", &places.entries)
        });
    }
}

/// The card's art, or else its emblem.
fn picture(out: &mut Writer, survey: &Survey) {
    out.line("// The picture takes the room that the rest leaves, if that is enough to show it.");
    out.block("group", "", |out| {
        let lacks_art = if survey.has("art") { "" } else { "not art and " };
        out.line(&format!("draw \"band\" {{ if: {lacks_art}box-height between 4.5mm and 9mm  paint: card-paint }}"));
        if !survey.has("art") {
            out.line("image { if: art and box-height <= 9mm  value: art  fit: contain }");
        }
        out.block("group", "if: box-height > 9mm  clip: yes  radius: 1.2mm", |out| {
            if survey.has("color") || !matches!(Paint::choose(survey), Paint::Same) {
                out.line("let { color: if lightness(card-paint) > 75 then darker(card-paint, 30%) else card-paint }");
            }
            out.line(match survey.has("art") {
                true => "draw \"emblem\" { }",
                false => "image { value: art  fill: lighter(card-paint, 88%) }",
            });
            out.line("rect { radius: 1.2mm  stroke: darker(card-paint, 45%)  stroke-width: 0.4mm }");
        });
    });
}

fn words(out: &mut Writer, survey: &Survey, places: &Places<'_>) {
    let style = if places.is_terse() {
        "font-size: 9.5pt  align: center"
    } else {
        "font-size: 8.5pt"
    };
    for Paragraph {
        field: Field { key, label, .. },
        lead,
    } in &places.paragraphs
    {
        let mut text = |condition: &str, value: &str| {
            out.line(&format!("text {{ if: {condition}  value: {value}  {style}  line-height: 1.15  color: #221d18 }}"));
        };
        match lead {
            Lead::Nothing => text(key, key),
            Lead::Header => {
                let header = label
                    .trim_end_matches([':', '*'])
                    .replace('{', "{{")
                    .replace('}', "}}");
                let colon = if header.ends_with(['?', '.', '!']) {
                    ""
                } else {
                    ":"
                };
                text(key, &string(&format!("**{header}{colon}** {{{key}}}")));
            }
            Lead::Field(Field { key: lead, .. }) => {
                text(
                    &format!("{lead} and {key}"),
                    &format!("\"**{{{lead}}}:** {{{key}}}\""),
                );
                text(
                    &format!("{lead} and not {key}"),
                    &format!("\"**{{{lead}}}**\""),
                );
                text(&format!("{key} and not {lead}"), key);
            }
        }
    }
    let common = (!survey.has("flavor")).then_some("flavor");
    for key in places
        .flavors
        .iter()
        .map(|field| field.key.as_str())
        .chain(common)
    {
        out.line(&format!(
            "draw \"flavor\" {{ if: {key}  words: \"{{{key}}}\" }}"
        ));
    }
}

/// Many tiles fill their line, and one or two stand in its middle.
fn tile(out: &mut Writer, field: &Field, fills: bool) {
    let header = label::squeezed(&field.label);
    let icon = ICONS
        .iter()
        .find(|(_, headers)| headers.contains(&header.as_str()));
    let icon = icon.map_or(String::new(), |(icon, _)| format!("  sign: \"{icon}\""));
    let room = if fills {
        format!("{}mm", tile_width(field))
    } else {
        format!("{}mm  fills: false", tile_width(field).max(20.0))
    };
    out.line(&format!(
        "draw \"tile\" {{ {}{icon}  room: {room}  paint: card-paint }}",
        labelled(field)
    ));
}

fn footnote(key: &str, label: &str) -> String {
    format!(
        "draw \"footnote\" {{ if: {key}  label: {}  amount: \"{{{key}}}\" }}",
        literal(label)
    )
}

/// The keys that give a part a field and its header.
fn labelled(Field { key, label, .. }: &Field) -> String {
    format!(
        "if: {key}  label: {}  amount: \"{{{key}}}\"",
        literal(label)
    )
}

/// Writes blocks with their indents.
#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
    }

    fn block(&mut self, head: &str, keys: &str, inside: impl FnOnce(&mut Self)) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
        keys.lines().for_each(|line| self.line(line));
        inside(self);
        self.depth -= 1;
        self.line("}");
    }
}
