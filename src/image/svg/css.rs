//! An SVG file's style sheets, and which of their declarations apply to an element.

use std::collections::BTreeSet;

use roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::LeftOut;

/// The selector library has no `:root`, so that becomes a test for an attribute of this name.
const ROOT: &str = "_root";

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    important: bool,
}

/// The rules of a file, from the weakest selector to the strongest.
pub struct StyleSheet<'a>(Vec<(Selector<'a>, Vec<Declaration<'a>>)>);

/// The text of all of a file's `<style>` elements, ready for [`StyleSheet::parse`].
pub fn source(root: Node<'_, '_>) -> String {
    let styles = root.descendants().filter(|node| node.has_tag_name("style"));
    let texts = styles.flat_map(|style| style.children().filter(Node::is_text));
    let text: String = texts.filter_map(|node| node.text()).collect();
    without_comments(&text).replace(":root", &format!("[{ROOT}]"))
}

pub fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("/*") {
        kept.push_str(before);
        rest = after.split_once("*/").map_or("", |(_, rest)| rest);
    }
    kept + rest
}

impl<'a> StyleSheet<'a> {
    pub fn parse(text: &'a str, left_out: &mut BTreeSet<LeftOut>) -> Self {
        let mut sheet = Self(Vec::new());
        sheet.read(text, 0, left_out);
        sheet.0.sort_by_key(|(selector, _)| selector.specificity());
        sheet
    }

    fn read(&mut self, text: &'a str, depth: usize, left_out: &mut BTreeSet<LeftOut>) {
        for rule in split(text, '}') {
            let (head, body) = rule.split_once('{').unwrap_or((rule, ""));
            // Rules with no body, such as `@import`, may come first.
            let mut statements = split(head, ';');
            let head = statements.pop().unwrap_or_default();
            if head == "@font-face" || statements.iter().any(|rule| rule.starts_with("@import")) {
                left_out.insert(LeftOut::Feature("its own fonts or style sheets"));
            }
            if head.starts_with("@keyframes") {
                left_out.insert(LeftOut::ANIMATION);
            } else if head.starts_with('@') {
                if depth < 4 && holds_on_paper(head) {
                    self.read(body, depth + 1, left_out);
                }
            } else if !body.trim().is_empty() {
                let declarations = declarations(body);
                for typed in split(head, ',') {
                    match Selector::parse(typed) {
                        Some(selector) => self.0.push((selector, declarations.clone())),
                        // Pseudo-elements and the pointer have no part in a still picture.
                        None if typed.contains("::") || typed.contains(":focus") => {}
                        None => drop(left_out.insert(LeftOut::Style(typed.to_owned()))),
                    }
                }
            }
        }
    }

    /// All that applies to an element with this `style` attribute. The last of each name wins.
    pub fn cascade<'b>(&'b self, element: Node<'_, '_>, style: &'b str) -> Vec<Declaration<'b>> {
        let element = Element(element);
        let rules = self.0.iter().filter(|rule| rule.0.matches(&element));
        let mut all: Vec<_> = rules.flat_map(|rule| &rule.1).copied().collect();
        all.extend(declarations(style));
        all.sort_by_key(|declaration| declaration.important);
        all
    }
}

/// Whether the rules inside an at-rule apply, on a light ground and at any size.
fn holds_on_paper(head: &str) -> bool {
    match head.split_once(|letter: char| letter.is_whitespace() || letter == '(') {
        Some(("@media", query)) => split(query, ',').into_iter().any(|query| {
            matches!(query, "all" | "screen" | "only screen") || query.ends_with("light)")
        }),
        Some(("@supports", test)) => !test.trim_start().starts_with("not"),
        _ => head.starts_with("@layer"),
    }
}

fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let pairs = split(text, ';')
        .into_iter()
        .filter_map(|text| text.split_once(':'));
    pairs
        .map(|(name, value)| Declaration {
            name: name.trim(),
            value: value.trim_end_matches("!important").trim(),
            important: value.ends_with("!important"),
        })
        .collect()
}

/// The trimmed parts of `text` between the separators that are not in brackets or quotes.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    for (at, letter) in text.char_indices() {
        match (letter, quote) {
            (_, Some(open)) => quote = quote.filter(|_| letter != open),
            ('"' | '\'', _) => quote = Some(letter),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if letter == separator && depth == 0 && quote.is_none() {
            parts.push(text[start..at].trim());
            start = at + 1;
        }
    }
    parts.push(text[start..].trim());
    parts
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        match name {
            ROOT => self.0.parent_element().is_none(),
            _ => self
                .0
                .attribute(name)
                .is_some_and(|value| operator.matches(value)),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
