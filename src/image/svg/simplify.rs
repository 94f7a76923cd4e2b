//! Rewrites an SVG file in the part of the language that the renderer knows, and notes what is lost.
//!
//! Browsers know more CSS than the renderer, which draws an unknown colour black and skips other
//! things without a word. So styles are worked out here, and each element gets its own.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use roxmltree::{NS_XML_URI, Node};
use rustc_hash::{FxHashMap, FxHashSet};
use simplecss::DeclarationTokenizer;

use super::css::{self, Declaration, StyleSheet};
use super::fragment::{Fragment, references};
use super::value::{self, Variables};
use super::{Error, LeftOut, guard};
use crate::limits::{CARD_FILE_BYTES, STEPS};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// Elements whose position and size a style can set, and the properties that do it.
const SHAPES: [&str; 4] = ["rect", "circle", "ellipse", "image"];
const GEOMETRY: [&str; 9] = ["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"];

/// The new text of a file, or of one fragment with all that it refers to. Its [`guard::complexity`] must have been checked, which bounds the
/// recursion here.
pub fn simplified<'a, 'input>(
    root: Node<'a, 'input>,
    fragment: Option<Fragment<'a, 'input>>,
    left_out: &mut BTreeSet<LeftOut>,
) -> Result<String, Error> {
    let source = css::source(root);
    let mut ids = FxHashMap::default();
    for node in root.descendants().rev() {
        ids.extend(node.attribute("id").map(|id| (id, node)));
    }
    let mut writer = Writer {
        sheet: &StyleSheet::parse(&source, left_out),
        ids,
        fragment,
        written: FxHashSet::default(),
        left_out,
        out: String::new(),
        copies: String::new(),
        copied: 0,
        steps: 0,
    };
    writer.element(root, &Rc::default(), Id::Own)?;
    Ok(writer.out)
}

/// Which id an element is written with.
#[derive(Clone, Copy)]
enum Id<'a> {
    Own,
    /// It is a copy, with this id if it is the outermost element.
    Copy(Option<&'a str>),
}

struct Writer<'a, 'input> {
    sheet: &'a StyleSheet<'a>,
    ids: FxHashMap<&'a str, Node<'a, 'input>>,
    fragment: Option<Fragment<'a, 'input>>,
    /// The ids that are in the text for a fragment.
    written: FxHashSet<&'a str>,
    left_out: &'a mut BTreeSet<LeftOut>,
    out: String,
    /// Elements that a `<use>` gives other variables, and how many there are.
    copies: String,
    copied: usize,
    /// The work so far on declarations and variables.
    steps: usize,
}

impl<'a, 'input> Writer<'a, 'input> {
    fn element(
        &mut self,
        node: Node<'a, 'input>,
        inherited: &Rc<Variables>,
        id: Id<'_>,
    ) -> Result<(), Error> {
        let tag = node.tag_name().name();
        if !matches!(node.tag_name().namespace(), None | Some(SVG)) || !self.is_drawn(node) {
            return Ok(());
        }
        let style = css::without_comments(node.attribute("style").unwrap_or_default());
        let declarations = self.sheet.cascade(node, &style);
        let mut variables = Rc::clone(inherited);
        let own = declarations.iter().filter(|set| set.name.starts_with("--"));
        for set in own.clone() {
            Rc::make_mut(&mut variables).insert(set.name.to_owned(), set.value.to_owned());
        }
        // A variable is worked out where it is set, and its children inherit the result.
        for Declaration { name, .. } in own {
            let value = value::resolved(&format!("var({name})"), &variables);
            Rc::make_mut(&mut variables).extend(value.map(|value| ((*name).to_owned(), value)));
        }
        let steps = |set: &Declaration<'_>| 1 + set.value.len() / 16;
        self.steps += declarations.iter().map(steps).sum::<usize>();
        if !Rc::ptr_eq(&variables, inherited) {
            self.steps += variables
                .iter()
                .map(|(name, value)| 1 + (name.len() + value.len()) / 64)
                .sum::<usize>();
        }
        if self.steps as u64 > 10 * STEPS
            || (self.out.len() + self.copies.len()) as u64 > 2 * CARD_FILE_BYTES
        {
            return Err(guard::too_many_steps());
        }

        let mut attributes = self.attributes(node, &variables);
        let mut style = String::new();
        for declaration in declarations.iter().filter(|set| !set.name.starts_with('-')) {
            let name = match declaration.name.to_ascii_lowercase().as_str() {
                "background" => "background-color".to_owned(),
                name => name.to_owned(),
            };
            let Some(value) = self.value(&name, declaration.value, &variables) else {
                continue;
            };
            let line = format!("{name}:{value};");
            if SHAPES.contains(&tag) && GEOMETRY.contains(&name.as_str()) {
                attributes.insert(name, value);
            } else if name == "d" {
                let path = value
                    .trim_start_matches("path")
                    .trim_matches(['(', ')', '"', '\'']);
                attributes.insert(name, path.to_owned());
            } else if name == "white-space" && value == "pre" {
                attributes.insert("xml:space".to_owned(), "preserve".to_owned());
            } else if DeclarationTokenizer::from(line.as_str()).any(|read| read.value == value) {
                // One declaration that the renderer cannot read would hide all that follow it.
                style.push_str(&line);
            }
        }
        let is_moved = attributes.contains_key("transform") || style.contains("transform:");
        if is_moved && style.contains("transform-box:fill-box") {
            self.left_out
                .insert(LeftOut::Style("transform-box".to_owned()));
        }
        attributes.extend((!style.is_empty()).then(|| ("style".to_owned(), style)));
        if let Id::Copy(id) = id {
            attributes.remove("id");
            attributes.extend(id.map(|id| ("id".to_owned(), id.to_owned())));
        }
        if let Some(href) = attributes.get_mut("href").filter(|_| tag == "use") {
            self.follow(href, &variables)?;
        }

        let tag = match (self.fragment, id) {
            (Some(fragment), Id::Own) => fragment.reveal(node, tag, &mut attributes),
            _ => tag,
        };
        self.written.extend(
            node.attribute("id")
                .filter(|_| self.fragment.is_some() && matches!(id, Id::Own)),
        );

        self.out.extend(["<", tag]);
        for (name, value) in &attributes {
            self.out
                .extend([" ", name, "=\"", &quick_xml::escape::escape(value), "\""]);
        }
        self.out.push('>');
        let id = if let Id::Own = id { id } else { Id::Copy(None) };
        let fragment = self.fragment;
        for child in node.children() {
            if fragment.is_some_and(|fragment| fragment.skips(node, child)) {
                continue;
            }
            if child.is_element() {
                self.element(child, &variables, id)?;
            } else if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.out.push_str(&quick_xml::escape::escape(text));
            }
        }
        if node.parent_element().is_none() && fragment.is_some() {
            self.referred_to(&variables)?;
        }
        if node.parent_element().is_none() && self.copied > 0 {
            self.out.extend(["<defs>", &self.copies, "</defs>"]);
        }
        self.out.extend(["</", tag, ">"]);
        Ok(())
    }

    /// Writes the gradients, clips and other elements that a fragment refers to, and theirs.
    fn referred_to(&mut self, variables: &Rc<Variables>) -> Result<(), Error> {
        self.out.push_str("<defs>");
        let mut read = (0, 0);
        while read != (self.out.len(), self.copies.len()) {
            let ids = references(&self.out[read.0..]).chain(references(&self.copies[read.1..]));
            let wanted: Vec<_> = ids
                .filter_map(|id| self.ids.get_key_value(id))
                .map(|(id, node)| (*id, *node))
                .collect();
            read = (self.out.len(), self.copies.len());
            for (id, node) in wanted {
                if self.written.insert(id) {
                    self.element(node, variables, Id::Own)?;
                }
            }
        }
        self.out.push_str("</defs>");
        Ok(())
    }

    /// Whether an element is passed on. If that loses something to see, it is noted.
    fn is_drawn(&mut self, node: Node<'_, '_>) -> bool {
        let shows = |node: Node<'_, '_>| {
            let text = node.text().filter(|_| node.is_text()).unwrap_or_default();
            node.has_tag_name("img") || !text.trim().is_empty()
        };
        let has_fallback = || {
            node.parent()
                .is_some_and(|parent| parent.has_tag_name("switch"))
                && node.next_sibling_element().is_some()
        };
        self.left_out.extend(match node.tag_name().name() {
            "style" | "script" | "metadata" => None,
            "foreignObject" => (!has_fallback() && node.descendants().any(shows))
                .then_some(LeftOut::Feature("its HTML content (foreignObject)")),
            "flowRoot" => (node.descendants().any(shows))
                .then_some(LeftOut::Feature("its flowed text (flowRoot)")),
            "meshgradient" | "meshGradient" | "hatch" => {
                Some(LeftOut::Feature("its mesh gradients or hatching"))
            }
            "set" | "animate" | "animateTransform" | "animateMotion" => Some(LeftOut::ANIMATION),
            _ => return true,
        });
        false
    }

    fn attributes(
        &mut self,
        node: Node<'_, '_>,
        variables: &Variables,
    ) -> BTreeMap<String, String> {
        let mut attributes = BTreeMap::new();
        for attribute in node.attributes() {
            let (name, typed) = (attribute.name(), attribute.value());
            let (name, value) = match (attribute.namespace(), name) {
                (Some(NS_XML_URI), "space") => ("xml:space", Some(typed.to_owned())),
                (Some(XLINK), "href") if attributes.contains_key(name) => continue,
                (None | Some(XLINK), "href") => (name, Some(typed.to_owned())),
                // Browsers ignore `requiredFeatures`.
                (_, "style" | "class" | "requiredFeatures") => continue,
                (None | Some(SVG), "id" | "d" | "points" | "rotate" | "scale") => {
                    (name, Some(typed.to_owned()))
                }
                (None | Some(SVG), _) if !name.starts_with("data-") => {
                    (name, self.value(name, typed, variables))
                }
                _ => continue,
            };
            attributes.extend(value.map(|value| (name.to_owned(), value)));
        }
        attributes
    }

    /// A property's value for the renderer. Without one, the element keeps what it had before.
    fn value(&mut self, name: &str, typed: &str, variables: &Variables) -> Option<String> {
        let Some(value) = value::resolved(typed.trim(), variables) else {
            return Some("inherit".to_owned());
        };
        let value = value::readable(name, Some(value).filter(|value| !value.is_empty())?);
        if value.is_none() {
            self.left_out
                .insert(LeftOut::Style(format!("{name}: {typed}")));
        }
        value
    }

    /// What a `<use>` shows takes its variables, so it gets a copy of its own if there are any.
    fn follow(&mut self, href: &mut String, variables: &Rc<Variables>) -> Result<(), Error> {
        let Some(id) = href.trim().strip_prefix('#') else {
            self.left_out.insert(LeftOut::File(href.clone()));
            return Ok(());
        };
        if let Some(&target) = self.ids.get(id).filter(|_| !variables.is_empty()) {
            self.copied += 1;
            *href = format!("#deckpress-copy-{}", self.copied);
            let start = self.out.len();
            self.element(target, variables, Id::Copy(Some(&href[1..])))?;
            self.copies.push_str(&self.out.split_off(start));
        }
        Ok(())
    }
}
