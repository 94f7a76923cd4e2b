//! Works out what an SVG file would cost before its references are expanded.
//!
//! A small file can stand for billions of shapes: entities, `use`, markers, masks and patterns all
//! repeat other parts of it.

use roxmltree::{Attribute, Document, Node, NodeId};
use rustc_hash::FxHashMap;
use svgtypes::Length;

use super::Error;
use crate::diagnostic::words::grouped;
use crate::limits::{CARD_FILE_BYTES, NESTING, STEPS};
use crate::scene::has_vast_arcs;

/// Steps for an element, and for a byte of the text that it prints.
const ELEMENT_STEPS: u64 = 4;
const LETTER_STEPS: u64 = 64;
/// Bytes of attributes, and of an embedded picture, that count as one step.
const BYTES_A_STEP: usize = 32;
const PICTURE_BYTES_A_STEP: usize = 256;
/// Tries of a style rule on an element that count as one step.
const MATCHES_A_STEP: u64 = 100;
const ENTITIES: usize = 100;
const ATTRIBUTES: usize = 1000;
/// The work for each pixel of one filter effect, where filling a pixel is 1.
const EFFECT_WORK: u64 = 8;

/// What a file costs.
#[derive(Clone, Copy, Default)]
pub struct Complexity {
    pub steps: u64,
    /// The work for each pixel under its heaviest filter.
    pub filter_work: u64,
}

pub fn too_many_steps() -> Error {
    Error::TooLarge(format!(
        "drawing it takes more than {} steps, the limit",
        grouped(STEPS)
    ))
}

/// Refuses what would take too much memory or time in the XML reader itself.
pub fn check_text(text: &str) -> Result<(), Error> {
    let refuse = |why: &str| Err(Error::TooLarge(why.to_owned()));
    let mut longest = 0;
    for (number, (at, _)) in text.match_indices("<!ENTITY").enumerate() {
        let quoted = text[at..].trim_start_matches(|letter| letter != '"' && letter != '\'');
        let value = quoted
            .get(..1)
            .and_then(|quote| quoted.split(quote).nth(1))
            .unwrap_or_default();
        if number >= ENTITIES || entity_uses(value) > 0 {
            return refuse("its entities multiply each other");
        }
        longest = value.len().max(longest);
    }
    if longest > 0 && longest as u64 * entity_uses(text) > CARD_FILE_BYTES / 4 {
        return refuse("its entities unpack to too many megabytes");
    }
    let is_crowded =
        |tag: &str| tag.matches("=\"").count() + tag.matches("='").count() > ATTRIBUTES;
    if text
        .split('<')
        .any(|tag| tag.len() > ATTRIBUTES && is_crowded(tag))
    {
        return refuse("one of its tags has more than 1,000 attributes");
    }
    Ok(())
}

fn entity_uses(text: &str) -> u64 {
    let is_plain = |after: &&str| {
        ["#x", "amp;", "lt;", "gt;", "quot;", "apos;"]
            .iter()
            .any(|name| after.starts_with(name))
    };
    text.split('&')
        .skip(1)
        .filter(|after| !is_plain(after) && !after.starts_with('#'))
        .count() as u64
}

pub fn complexity(xml: &Document<'_>) -> Result<Complexity, Error> {
    let mut walk = Walk::default();
    for node in xml.descendants() {
        if let Some(id) = node.attribute("id") {
            walk.by_id.entry(id).or_default().push(node);
        }
        if node.is_text()
            && node
                .parent()
                .is_some_and(|parent| parent.has_tag_name("style"))
        {
            walk.read_styles(node.text().unwrap_or_default());
        }
    }
    let cost = walk.cost(xml.root_element(), 0)?;
    let tries: f64 = (0..)
        .zip(walk.rules)
        .map(|(above, rules)| rules as f64 * choices(cost.depth, above))
        .sum();
    let steps = cost
        .steps
        .saturating_add((tries * cost.elements as f64) as u64 / MATCHES_A_STEP);
    Ok(Complexity {
        steps,
        filter_work: walk.filter_work,
    })
}

/// In how many ways a selector can try that many of an element's ancestors.
fn choices(ancestors: usize, chosen: usize) -> f64 {
    (0..chosen.min(ancestors / 2))
        .map(|n| (ancestors - n) as f64 / (n + 1) as f64)
        .product()
}

/// What an element costs with all that it holds and refers to.
#[derive(Clone, Copy, Default)]
struct Cost {
    steps: u64,
    elements: u64,
    /// At least the number of its corners, at each of which a marker may stand.
    corners: u64,
    depth: usize,
}

impl Cost {
    fn add(&mut self, inner: Self, times: u64) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(inner.steps.saturating_mul(times));
        self.depth = self.depth.max(inner.depth + 1);
        if self.steps > STEPS {
            Err(too_many_steps())
        } else {
            Ok(())
        }
    }
}

#[derive(Default)]
struct Walk<'a> {
    by_id: FxHashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The ids that style rules refer to, by the class, id or tag that they select, or by `""`.
    styled: FxHashMap<&'a str, Vec<&'a str>>,
    /// How many style rules name no ancestor, one, two, and so on.
    rules: [u64; NESTING / 2],
    /// `None` while the element's cost is being worked out.
    known: FxHashMap<NodeId, Option<Cost>>,
    filter_work: u64,
}

impl<'a> Walk<'a> {
    /// Notes what a style sheet refers to, and counts its rules.
    fn read_styles(&mut self, css: &'a str) {
        for (selectors, body) in css.split('}').filter_map(|rule| rule.rsplit_once('{')) {
            let ids: Vec<&str> = urls(body).take(NESTING).collect();
            for selector in selectors.split(',') {
                let above = selector
                    .split_whitespace()
                    .skip(1)
                    .take(self.rules.len() - 1)
                    .count();
                self.rules[above] += 1 + body.len() as u64 / 100;
                let last = selector
                    .trim()
                    .rsplit([' ', '\t', '\n', '>', '+', '.', '#', '/'])
                    .next();
                let is_name = |name: &&str| {
                    name.chars()
                        .all(|c| c.is_alphanumeric() || "-_".contains(c))
                };
                self.styled
                    .entry(last.filter(is_name).unwrap_or_default())
                    .or_default()
                    .extend(&ids);
            }
        }
    }

    fn cost(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Cost, Error> {
        let too_deep = || {
            Error::TooLarge(format!(
                "its parts are nested more than {NESTING} deep, the limit"
            ))
        };
        let cost = match self.known.get(&node.id()) {
            Some(Some(cost)) => *cost,
            Some(None) => return Err(Error::Broken("a part of it is made of itself".to_owned())),
            None if depth > NESTING => return Err(too_deep()),
            None => {
                self.known.insert(node.id(), None);
                let cost = self.compute_cost(node, depth)?;
                self.known.insert(node.id(), Some(cost));
                cost
            }
        };
        if depth + cost.depth > NESTING {
            Err(too_deep())
        } else {
            Ok(cost)
        }
    }

    fn compute_cost(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Cost, Error> {
        let tag = node.tag_name().name();
        if tag == "filter" {
            self.filter_work = self.filter_work.max(
                node.children()
                    .map(effect_work)
                    .fold(0, u64::saturating_add),
            );
        }
        let mut cost = own_cost(node);
        let href = node
            .attributes()
            .filter(|attribute| attribute.name() == "href" && tag != "a");
        let linked =
            self.named(href.filter_map(|attribute| attribute.value().trim().strip_prefix('#')));
        for inner in node.children().filter(Node::is_element).chain(linked) {
            let inner = self.cost(inner, depth + 1)?;
            cost.add(inner, 1)?;
            cost.elements += inner.elements;
            cost.corners += inner.corners;
        }
        for target in self.referred_to(node) {
            // Markers and paints are inherited by all the element's descendants.
            let times = match target.tag_name().name() {
                "marker" => cost.corners,
                "clipPath" | "mask" | "filter" => 1,
                "pattern" | "linearGradient" | "radialGradient" => cost.elements,
                _ => {
                    cost.add(
                        Cost {
                            steps: 1,
                            ..Cost::default()
                        },
                        1,
                    )?;
                    continue;
                }
            };
            cost.add(self.cost(target, depth + 1)?, times.max(1))?;
        }
        Ok(cost)
    }

    /// What the element's attributes and styles name with `url(#…)`.
    fn referred_to(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let classes = node
            .attribute("class")
            .unwrap_or_default()
            .split_whitespace();
        let keys = classes
            .chain(node.attribute("id"))
            .chain([node.tag_name().name(), ""]);
        let styled = keys
            .filter_map(|key| self.styled.get(key))
            .flatten()
            .copied();
        let own = node
            .attributes()
            .filter(|attribute| !["d", "href"].contains(&attribute.name()));
        self.named(
            own.flat_map(|attribute| urls(attribute.value()))
                .chain(styled),
        )
    }

    /// Readers differ on which of several elements with one id is meant: the first or the last.
    fn named(&self, ids: impl Iterator<Item = &'a str>) -> Vec<Node<'a, 'a>> {
        let ends = |all: &[Node<'a, 'a>]| {
            [
                all.first().copied(),
                all.iter().skip(1).next_back().copied(),
            ]
        };
        ids.filter_map(|id| self.by_id.get(id))
            .flat_map(|all| ends(all))
            .flatten()
            .collect()
    }
}

fn own_cost(node: Node<'_, '_>) -> Cost {
    let mut cost = Cost {
        steps: ELEMENT_STEPS,
        elements: 1,
        corners: 4,
        depth: 0,
    };
    for attribute in node.attributes() {
        let bytes = attribute.value().len();
        let is_picture = attribute.name() == "href";
        cost.steps += (bytes
            / if is_picture {
                PICTURE_BYTES_A_STEP
            } else {
                BYTES_A_STEP
            }) as u64;
        if ["d", "points"].contains(&attribute.name()) {
            cost.corners += bytes as u64 / 4;
        }
        cost.steps += curve_steps(attribute);
    }
    if ["text", "tspan", "textPath"].contains(&node.tag_name().name()) {
        let texts = node
            .children()
            .filter(Node::is_text)
            .filter_map(|text| text.text());
        cost.steps += texts
            .map(|text| text.len() as u64 * LETTER_STEPS)
            .sum::<u64>();
    }
    cost
}

/// The larger a circle or an arc is, the more curves it is cut into.
fn curve_steps(attribute: Attribute<'_, '_>) -> u64 {
    let value = attribute.value().trim();
    match attribute.name() {
        "d" if has_vast_arcs(value) => STEPS,
        "r" | "rx" | "ry" => match value.parse::<Length>() {
            Ok(Length { number, .. }) if number > 1e6 => STEPS.min(number.powf(1.0 / 6.0) as u64),
            _ => 0,
        },
        _ => 0,
    }
}

fn effect_work(effect: Node<'_, '_>) -> u64 {
    let octaves = effect
        .attribute("numOctaves")
        .and_then(|number| number.trim().parse::<f64>().ok());
    let kernel = effect
        .attribute("kernelMatrix")
        .map_or(0, |numbers| numbers.len() as u64);
    let passes =
        octaves.map_or(1, |octaves| (octaves as u64).max(1)) * u64::from(effect.is_element());
    passes.saturating_mul(EFFECT_WORK).saturating_add(kernel)
}

/// The ids in every `url(#id)` of a value.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let is_padding = |letter: char| letter.is_whitespace() || "\"'".contains(letter);
    let insides = value
        .split("url(")
        .skip(1)
        .filter_map(|rest| rest.split(')').next());
    insides.filter_map(move |inside| inside.trim_matches(is_padding).strip_prefix('#'))
}
