//! A few lines of plain text about what the pointer is on.

use std::path::Path;

use super::checked::{Checked, touches};
use super::mentions::Symbol;
use super::{Editor, Position};
use crate::diagnostic::words::{counted, listed, quoted};
use crate::game::schema::Named;
use crate::game::{FieldDef, FieldType, Role, Value};
use crate::ide::Analysis;
use crate::ide::analysis::Node;
use crate::ide::scope::Scope;
use crate::source::{Files, Span};
use crate::text::without_markup;

impl Editor<'_> {
    pub fn hover(&mut self, path: &Path, at: Position) -> Option<String> {
        let identity = self.buffers.identity(path);
        let checked = self.collection_of(path)?;
        let mention = checked.mention_at(&identity, at);
        let named = mention.and_then(|it| checked.analysis.about(&it.symbol));
        let text = named.or_else(|| checked.about_place(checked.span_at(&identity, at)?));
        text.filter(|text| !text.is_empty())
    }
}

impl Checked {
    /// The help of a key or of a block's words. In a power, its wording comes first.
    fn about_place(&self, place: Span) -> Option<String> {
        let (analysis, game) = (&self.analysis, self.analysis.game());
        let (.., document) = analysis.documents().find(|it| it.0 == place.file)?;
        let scope = Scope::at(document, &document.path_at(place.range().start), game)?;
        let field = scope.block.fields().find(|it| touches(it.key.span, place));
        let help = match field {
            Some(field) => {
                let typed = field.twin().map_or(&*field.key.text, |(key, _)| key);
                scope.help(
                    scope.kind.map_or(typed, |it| analysis.key_of(it, typed)),
                    game,
                )
            }
            None => {
                let is_head = scope.block.words.iter().any(|it| touches(it.span, place));
                is_head.then(|| scope.schema.help.to_owned())
            }
        };
        let power = analysis
            .node_at(place)
            .filter(|it| matches!(it, Node::Power(..)));
        let parts = power
            .map(|it| analysis.about_node(it))
            .into_iter()
            .chain(help);
        Some(Vec::from_iter(parts).join("\n\n"))
    }
}

impl Analysis {
    fn about(&self, symbol: &Symbol) -> Option<String> {
        let game = self.game();
        match symbol {
            Symbol::Node(node) => Some(self.about_node(*node)),
            Symbol::Named(Named::Rule, code) => {
                let rule = game.rules.iter().find(|it| *it.code == **code)?;
                Some(crate::rules::says(rule, game))
            }
            Symbol::Named(Named::Kind, name) => {
                let kind = game.kind_named(name, Role::Card)?;
                let own = Vec::from_iter(kind.typed_fields().filter(|it| !it.id.is_common()));
                Some(match own.is_empty() {
                    true => "A kind of card.".to_owned(),
                    false => {
                        let names = listed(own.iter().map(|it| &it.name), "and");
                        format!("A kind of card, with {names}.")
                    }
                })
            }
            _ => None,
        }
    }

    fn about_node(&self, node: Node) -> String {
        let (record, kind) = (self.record(node), self.kind(node));
        let name = quoted(&record.name);
        let mut lines = vec![format!("{} {name}", kind.map_or("deck", |it| &it.label))];
        match node {
            Node::Power(..) => lines = vec![self.wording(node)],
            Node::Deck(at) => {
                let size = self.collection().decks.get(at).map_or(0, |it| it.size());
                let verdict = match self.legal.get(at) {
                    Some(true) => "It keeps the rules.",
                    _ => "It has a mistake, or a card in it has.",
                };
                lines.push(format!("{}. {verdict}", counted(size, "card")));
            }
            Node::Card(_) | Node::Match(_) => {
                let shown = |def: &FieldDef| {
                    let value = record.get(def.id);
                    let text = without_markup(&value.to_string());
                    let is_off = def.of == FieldType::Flag && !value.holds();
                    let is_shown = !(def.id.is_common() || is_off || *value == Value::Broken);
                    (is_shown && !text.is_empty()).then(|| format!("{}: {text}", def.name))
                };
                let fields = kind.into_iter().flat_map(|kind| kind.typed_fields());
                lines.push(Vec::from_iter(fields.filter_map(shown)).join(", "));
            }
        }
        if let Node::Card(card) = node {
            let powers = self.siblings(Node::Power(card, 0)).into_iter();
            lines.extend(powers.map(|power| format!("\n{}", self.wording(power))));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    /// A power's name, and what is printed for it.
    fn wording(&self, power: Node) -> String {
        let record = self.record(power);
        let text = self.kind(power).and_then(|kind| kind.field("text"));
        let text = text.map(|it| record.get(it.id)).and_then(Value::as_str);
        match text.filter(|text| !text.is_empty()) {
            Some(text) => format!("{}: {}", record.name, without_markup(text)),
            None => record.name.to_string(),
        }
    }
}
