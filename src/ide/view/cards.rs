//! Cards and their powers.

use rustc_hash::FxHashMap;

use super::Viewer;
use super::diagnostics::place;
use crate::collection::Card;
use crate::game::{FieldType, Value};
use crate::ide::analysis::{CardFaces, Node, path_of};
use crate::ide::form;
use crate::ide::model::{CardView, DiagnosticView, Origin, PowerView, Severity, Values};
use crate::source::Span;

impl Viewer<'_> {
    pub(super) fn cards(&self, diagnostics: &[DiagnosticView]) -> Vec<CardView> {
        let mut worst: FxHashMap<&str, Severity> = FxHashMap::default();
        for diagnostic in diagnostics.iter().rev() {
            worst.extend(diagnostic.owner.as_deref().zip(Some(diagnostic.severity)));
        }
        let cards = self.analysis.collection().cards.iter();
        let cards = cards.zip(&self.analysis.faces).enumerate();
        let views = cards.map(|(at, (card, faces))| self.card(at, card, faces));
        let marked = |view: CardView| CardView {
            severity: worst.get(view.id.as_str()).copied(),
            ..view
        };
        views.map(marked).collect()
    }

    fn card(&self, at: usize, card: &Card, faces: &CardFaces) -> CardView {
        let (analysis, node, span) = (self.analysis, Node::Card(at), card.record.span);
        let whole = |block: &crate::syntax::Block| Span::new(span.file, block.whole.range());
        let powers = (0..card.powers.len()).map(|power| self.power(Node::Power(at, power)));
        CardView {
            id: analysis.id(node),
            name: card.record.name.to_string(),
            kind: analysis.kind(node).map(|kind| kind.name.clone()),
            values: self.values(node),
            powers: powers.collect(),
            copies: card.copies as u32,
            front: faces.front.clone(),
            back: (!faces.sides.back.items.is_empty()).then(|| faces.back.clone()),
            format: analysis.format(card.record.kind),
            words: faces.words.clone(),
            origin: analysis.origin(node),
            file: analysis.source(span).map(path_of).unwrap_or_default(),
            range: match analysis.origin(node) {
                Origin::Repeat => self.range(span),
                _ => analysis.block_of(node).and_then(|it| self.range(whole(it))),
            },
            place: place(span, &analysis.compiled.sources).unwrap_or_default(),
            severity: None,
        }
    }

    fn power(&self, node: Node) -> PowerView {
        let (record, kind) = (self.analysis.record(node), self.analysis.kind(node));
        let text = kind.and_then(|kind| kind.field("text"));
        let text = text.map(|text| record.get(text.id).to_string());
        PowerView {
            id: self.analysis.id(node),
            name: record.name.to_string(),
            kind: kind.map(|kind| kind.name.clone()),
            values: self.values(node),
            wording: text.unwrap_or_default(),
        }
    }

    /// The values as they are typed, so that a wrong one can be seen and mended.
    pub(super) fn values(&self, node: Node) -> Values {
        let mut values = self.written_values(node);
        values.append(&mut self.analysis.twin_values(node));
        values
    }

    fn written_values(&self, node: Node) -> Values {
        let Some(kind) = self.analysis.kind(node) else {
            return Values::new();
        };
        let Some(block) = self.analysis.block_of(node) else {
            return self.row_values(node);
        };
        let key_of = |key| self.analysis.key_of(kind, key);
        let mut values = form::values(self.fields_of(Some(kind)), block, key_of);
        for flag in self.analysis.flags(kind, block) {
            values.insert(flag.text.clone(), Value::Flag(true).to_string());
        }
        values
    }

    fn row_values(&self, node: Node) -> Values {
        let record = self.analysis.record(node);
        let is_worded = match node {
            Node::Power(card, at) => {
                let card = self.analysis.collection().cards.get(card);
                card.is_some_and(|card| card.powers.get(at).is_some_and(|power| power.worded))
            }
            _ => false,
        };
        let kind = self.analysis.kind(node);
        let fields = kind.into_iter().flat_map(|kind| kind.typed_fields());
        let fields = fields.filter(|def| !(is_worded && def.name == "text"));
        let values = fields.filter_map(|def| {
            // A field that is missing is placed at the card's head.
            let span = record.place(def.id).filter(|span| *span != record.span)?;
            let cell = || self.analysis.source(span)?.text.get(span.range());
            let value = match (record.written(def.id), &def.of) {
                (Value::Broken, _) | (_, FieldType::Cost(_)) => cell()?.to_owned(),
                (Value::Percent(number), _) => Value::Number(*number).to_string(),
                (value, _) => value.to_string(),
            };
            Some((def.name.clone(), value))
        });
        values.filter(|(_, value)| !value.is_empty()).collect()
    }
}
