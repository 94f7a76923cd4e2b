//! Finds the element that `icons.svg#sword` names, and says how it is drawn alone.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::Error;
use crate::syntax::name_key;

/// Beside its id, these hold the name that a drawing program shows for a layer or a shape.
const LABELS: [&str; 2] = ["label", "data-name"];
/// What sets up the space inside an `<svg>` or a `<symbol>`.
const VIEWPORT: [&str; 5] = ["x", "y", "width", "height", "viewBox"];

/// The one element of a file that is drawn.
#[derive(Clone, Copy)]
pub struct Fragment<'a, 'input>(Node<'a, 'input>);

impl<'a, 'input> Fragment<'a, 'input> {
    /// The element with this id, or else with such an id or label in any letter case.
    pub fn find(root: Node<'a, 'input>, name: &str) -> Result<Self, Error> {
        let key = name_key(name);
        let has_id = |node: &Node<'_, '_>| node.attribute("id") == Some(name);
        let is_named = |node: &Node<'_, '_>| names(*node).any(|own| name_key(own) == key);
        let found = root.descendants().find(has_id);
        let found = found.or_else(|| root.descendants().find(is_named));
        found.map(Self).ok_or_else(|| {
            let known = root.descendants().flat_map(names);
            Error::NoElement(known.map(str::to_owned).collect())
        })
    }

    /// Its own view box. Without one, the picture is as large as what the element covers.
    pub fn view_box(self) -> Option<&'a str> {
        let frames = matches!(self.0.tag_name().name(), "symbol" | "svg" | "view");
        self.0.attribute("viewBox").filter(|_| frames)
    }

    /// A `<view>` shows a part of the whole drawing, so nothing is left out for it.
    fn is_view(self) -> bool {
        self.0.has_tag_name("view")
    }

    /// Whether a node is the element or holds it.
    fn is_within(self, node: Node<'_, '_>) -> bool {
        !self.is_view()
            && self
                .0
                .ancestors()
                .any(|ancestor| ancestor.id() == node.id())
    }

    /// Whether a child of `parent` is left out, because it only stands beside the element.
    pub fn skips(self, parent: Node<'_, '_>, child: Node<'_, '_>) -> bool {
        parent.id() != self.0.id() && self.is_within(parent) && !self.is_within(child)
    }

    /// Changes the root, the element and those between so that the element shows, also from a
    /// hidden layer or from `<defs>`. Gives the tag to write.
    pub fn reveal<'t>(
        self,
        node: Node<'_, '_>,
        tag: &'t str,
        attributes: &mut BTreeMap<String, String>,
    ) -> &'t str {
        let is_root = node.parent_element().is_none();
        let is_holder = matches!(tag, "svg" | "symbol" | "defs" | "switch");
        if is_root || (is_holder && self.is_within(node)) {
            // A file of symbols often has a size of 0, to take no room in a web page.
            let keeps = is_root && self.view_box().is_none();
            attributes.retain(|name, value| {
                !VIEWPORT.contains(&name.as_str())
                    || (keeps && (name == "viewBox" || is_size(value)))
            });
        }
        if let Some(view_box) = self.view_box().filter(|_| is_root) {
            attributes.insert("viewBox".to_owned(), view_box.to_owned());
        }
        if !self.is_within(node) {
            return tag;
        }
        let placing: &[&str] = match self.view_box() {
            Some(_) => &["display", "visibility", "transform"],
            None => &["display", "visibility"],
        };
        attributes.retain(|name, _| !placing.contains(&name.as_str()));
        if let Some(style) = attributes.get_mut("style") {
            let places =
                |line: &&str| placing.contains(&line.split(':').next().unwrap_or_default());
            *style = style
                .split_inclusive(';')
                .filter(|line| !places(line))
                .collect();
        }
        if is_holder && !is_root { "g" } else { tag }
    }
}

fn names<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let is_name = |name: &str| name == "id" || LABELS.contains(&name);
    let attributes = node.attributes().filter(move |it| is_name(it.name()));
    attributes.map(|attribute| attribute.value())
}

fn is_size(value: &str) -> bool {
    value.starts_with(|digit| matches!(digit, '1'..='9'))
}

/// The ids that this SVG text may refer to, by `href="#id"` or `url(#id)`.
pub fn references(text: &str) -> impl Iterator<Item = &str> {
    let rests = text.split('#').skip(1);
    rests.filter_map(|rest| rest.split(['"', '&', ')']).next().map(str::trim))
}
