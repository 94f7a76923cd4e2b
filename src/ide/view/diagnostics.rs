//! Diagnostics, each with the thing and the field that it is about.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Viewer;
use crate::diagnostic::{Code, Diagnostic, Excerpt, Fix};
use crate::game::{FieldDef, Value};
use crate::ide::analysis::{Node, path_of};
use crate::ide::edit::{HOUSE_RULES, PRINT};
use crate::ide::model::{DiagnosticView, FixView, Id};
use crate::source::{Sources, Span};

impl Viewer<'_> {
    /// The worst first.
    pub(super) fn diagnostics(&self, diagnostics: &[Diagnostic]) -> Vec<DiagnosticView> {
        let groups = crate::diagnostic::groups(diagnostics);
        let mut missing = FxHashMap::default();
        let mut views = Vec::with_capacity(diagnostics.len());
        for (diagnostic, group) in diagnostics.iter().zip(groups) {
            let span = diagnostic.span;
            let node = span.and_then(|span| self.analysis.node_at(span));
            let field = match node {
                // These come in the order of the kind's fields.
                Some(node) if diagnostic.code == Code::MissingField => {
                    let earlier: &mut usize = missing.entry(node).or_default();
                    *earlier += 1;
                    self.missing_fields(node).nth(*earlier - 1)
                }
                _ => span.and_then(|span| self.field_at(span, node)),
            };
            views.push(DiagnosticView {
                field,
                group,
                ..self.diagnostic(diagnostic, node)
            });
        }
        views.sort_by_key(|view| Reverse(view.severity));
        views
    }

    fn diagnostic(&self, diagnostic: &Diagnostic, node: Option<Node>) -> DiagnosticView {
        let (analysis, span) = (self.analysis, diagnostic.span);
        let owner = node.map(|node| match node {
            Node::Power(card, _) => Node::Card(card),
            other => other,
        });
        let fix = |fix: &Fix| FixView {
            title: fix.title.clone(),
            id: fix_id(fix),
        };
        let source = span.and_then(|span| analysis.source(span));
        let target = node.map(|node| analysis.id(node));
        DiagnosticView {
            severity: diagnostic.severity,
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            group: 0,
            place: span.and_then(|span| place(span, &analysis.compiled.sources)),
            file: source.filter(|it| !it.address.is_builtin()).map(path_of),
            range: span.and_then(|span| self.range(span)),
            target: target.or_else(|| self.form_at(span?)),
            owner: owner.map(|node| analysis.id(node)),
            field: None,
            fixes: diagnostic.fixes.iter().map(fix).collect(),
        }
    }

    /// The id of the form for the block in which a span starts.
    fn form_at(&self, span: Span) -> Option<Id> {
        let place = self.analysis.place_at(span)?;
        Some(
            match (self.analysis.block(&place)?.keyword(), place.path.len()) {
                ("house", 1) => HOUSE_RULES.to_owned(),
                ("print", 1) => PRINT.to_owned(),
                _ => place.id(),
            },
        )
    }

    fn field_at(&self, span: Span, node: Option<Node>) -> Option<String> {
        let (analysis, at) = (self.analysis, span.range().start);
        let kind = node.and_then(|node| analysis.kind(node));
        if let Some(place) = analysis.place_at(span) {
            let mut fields = analysis.block(&place)?.fields();
            let holds = |range: Span| range.range().start <= at && at <= range.range().end;
            let key = &fields.find(|it| holds(it.key.span.to(it.span())))?.key.text;
            return Some(
                kind.map_or(&key[..], |kind| analysis.key_of(kind, key))
                    .to_owned(),
            );
        }
        let record = analysis.record(node?);
        let is_there = |def: &&FieldDef| {
            let place = record.place(def.id).filter(|place| *place != record.span);
            place.is_some_and(|place| place.range().contains(&at))
        };
        Some(kind?.typed_fields().find(is_there)?.name.clone())
    }

    /// The keys of the fields that a record needs and lacks.
    fn missing_fields(&self, node: Node) -> impl Iterator<Item = String> {
        let (record, kind) = (self.analysis.record(node), self.analysis.kind(node));
        let lacks = move |def: &&FieldDef| {
            *record.get(def.id) == Value::Broken && record.place(def.id) == Some(record.span)
        };
        let fields = kind.into_iter().flat_map(|kind| kind.typed_fields());
        fields.filter(lacks).map(|def| def.name.clone())
    }
}

/// Names a fix by what it does, so that a fix for an older text is not applied to a newer one.
pub fn fix_id(fix: &Fix) -> String {
    format!("{:x}", FxBuildHasher.hash_one(fix))
}

/// "a.cards, line 3", or the like for a spreadsheet.
pub fn place(span: Span, sources: &Sources) -> Option<String> {
    Some(match Excerpt::new(sources, span) {
        Some(Excerpt {
            title,
            cell: Some(cell),
            ..
        }) => format!("{title}, {cell}"),
        Some(excerpt) => format!("{}, line {}", excerpt.title, excerpt.position.line),
        None => sources.get(span.file)?.address.to_string(),
    })
}
