//! Every place in a collection's card files that defines something, or names it.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::checked::Checked;
use crate::game::schema::{self, Head, KeyType, Named};
use crate::game::{Game, Role};
use crate::ide::Analysis;
use crate::ide::analysis::Node;
use crate::ide::definition::formulas;
use crate::ide::scope::Scope;
use crate::source::{FileId, Span, tidy};
use crate::syntax::{Field, FormulaKind, Value, ValueKind, canonical, name_key, unaccented};

/// Something that has a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Node(Node),
    /// Anything else, by its name in canonical words. A setting counts as a field.
    Named(Named, String),
    File(FileId),
}

pub struct Mention {
    /// The name, with its quotes if it has them.
    pub span: Span,
    pub symbol: Symbol,
    pub defines: bool,
}

pub fn find(checked: &Checked) -> Vec<Mention> {
    let analysis = &checked.analysis;
    let cards = analysis.siblings(Node::Card(0));
    let powers = (0..cards.len()).flat_map(|card| analysis.siblings(Node::Power(card, 0)));
    let others = [Node::Deck(0), Node::Match(0)].map(|it| analysis.siblings(it));
    let mut finder = Finder {
        analysis,
        game: analysis.game(),
        heads: FxHashMap::default(),
        names: FxHashMap::default(),
        found: Vec::new(),
    };
    for node in cards.into_iter().chain(powers).chain(others.concat()) {
        let record = analysis.record(node);
        finder.heads.entry(record.span).or_insert(node);
        let namesakes = finder.names.entry(unaccented(&record.name));
        namesakes.or_default().push(node);
    }
    for (file, _, document) in analysis.documents() {
        if checked.files.contains_key(&file) {
            finder.block(Scope::root(document));
        }
    }
    finder.found
}

struct Finder<'a> {
    analysis: &'a Analysis,
    game: &'a Game,
    heads: FxHashMap<Span, Node>,
    /// By their names without accents.
    names: FxHashMap<String, Vec<Node>>,
    found: Vec<Mention>,
}

impl<'a> Finder<'a> {
    fn block(&mut self, scope: Scope<'a>) {
        self.head(scope);
        for field in scope.block.fields() {
            self.field(scope, field);
        }
        for block in scope.block.blocks() {
            if let Some(inner) = scope.inner(block, self.game) {
                self.block(inner);
            }
        }
    }

    fn head(&mut self, scope: Scope<'a>) {
        let block = scope.block;
        let node = self.heads.get(&block.span).copied();
        if let Some((node, name)) = node.zip(block.name.as_ref()) {
            self.add(name.span, Symbol::Node(node), true);
        }
        if let Some(Node::Deck(deck)) = node {
            self.listings(scope, deck);
        }
        if let Some(kind) = scope.kind.filter(|kind| kind.role != Role::Match) {
            let flags = self.analysis.flags(kind, block);
            for flag in flags {
                self.name(Named::Field, &flag.text, flag.span, false);
            }
            if let Some(words) = block.words_from(flags.len()) {
                self.name(Named::Kind, &kind.name, words.span, false);
            }
        }
        for subject in &block.subjects {
            self.name(Named::Kind, &subject.text, subject.span, false);
        }
        let defined = [
            (&schema::PART, Named::Part),
            (&schema::ICON, Named::Icon),
            (&schema::FONT, Named::Font),
            (&schema::RULE, Named::Rule),
            (&schema::KIND, Named::Kind),
            (&schema::POWER_KIND, Named::Kind),
            (&schema::DEFINE_GAME, Named::Game),
        ];
        let own_words = scope.schema.words.split(' ').count();
        let (named, first, defines) = match scope.schema.head {
            Head::Reference(named) => (named, own_words, false),
            // `layout front for KIND`
            Head::Side => (Named::Kind, 3, false),
            _ => match defined.into_iter().find(|&(schema, _)| scope.is(schema)) {
                Some((_, named)) => (named, own_words, true),
                None => return,
            },
        };
        match (&block.name, block.words_from(first)) {
            (Some(name), _) => self.name(named, &name.text, name.span, defines),
            (None, Some(words)) => self.name(named, &words.text, words.span, defines),
            (None, None) => {}
        }
    }

    /// The collection has worked out already which card each line of a deck means.
    fn listings(&mut self, scope: Scope, deck: usize) {
        let deck = self.analysis.collection().decks.get(deck);
        let entries = deck.into_iter().flat_map(|deck| &deck.entries);
        let cards = FxHashMap::from_iter(entries.filter_map(|it| Some((&it.listed, it.card?))));
        for listing in scope.block.listings() {
            if let Some(&card) = cards.get(&listing.name.text) {
                self.add(listing.name.span, Symbol::Node(Node::Card(card)), false);
            }
        }
    }

    fn field(&mut self, scope: Scope, field: &Field) {
        let typed = field.twin().map_or(&*field.key.text, |(key, _)| key);
        let name = scope
            .kind
            .map_or(typed, |it| self.analysis.key_of(it, typed));
        let key = scope.key(name);
        let declares = [
            &schema::KIND,
            &schema::POWER_KIND,
            &schema::MATCHES,
            &schema::SETTINGS,
        ];
        let declares = declares.into_iter().any(|it| scope.is(it));
        if key.is_none() && (declares || scope.kind.is_some() || scope.is(&schema::HOUSE_RULES)) {
            self.name(Named::Field, name, field.key.span, declares);
        }
        let of = key.map(|key| key.of);
        let is_code = match of {
            Some(KeyType::Condition | KeyType::Expression) => true,
            _ => scope.kind.is_none() && !declares && !scope.is(&schema::PRINT),
        };
        for value in &field.values {
            if let Some(KeyType::Name(named) | KeyType::Names(named)) = of {
                self.name(named, &value.text, value.span, false);
            }
            if is_code {
                self.expression(value);
            }
            self.icons(value);
        }
    }

    /// The fields and settings that an expression reads.
    fn expression(&mut self, value: &Value) {
        for formula in formulas(value) {
            if let FormulaKind::Name(name) = &formula.kind
                && (self.game.field_id(name).is_some() || self.game.setting(name).is_some())
            {
                self.name(Named::Field, name, formula.span, false);
            }
        }
    }

    /// What may be an icon in a text: `:heart:` or `{R}`.
    fn icons(&mut self, value: &Value) {
        let source = self.analysis.source(value.span);
        let typed = source.and_then(|it| it.text.get(value.span.range()));
        let Some(typed) = typed.filter(|_| value.kind == ValueKind::Text) else {
            return;
        };
        let marks = Vec::from_iter(typed.match_indices([':', '{', '}']));
        for &[(start, open), (end, close)] in marks.array_windows() {
            let Range { start, end } = match (open, close) {
                (":", ":") => start + 1..end,
                ("{", "}") => start..end + 1,
                _ => continue,
            };
            let name = typed.get(start..end).unwrap_or_default();
            if !name.is_empty() && !name.contains(' ') {
                self.name(Named::Icon, name, value.span.part(start..end), false);
            }
        }
    }

    fn name(&mut self, named: Named, name: &str, span: Span, defines: bool) {
        let symbol = match named {
            Named::Card | Named::Deck => self.node_called(named, name, span).map(Symbol::Node),
            Named::File => self.file_called(name, span).map(Symbol::File),
            _ => Some(Symbol::Named(named, canonical(name))),
        };
        if let Some(symbol) = symbol {
            self.add(span, symbol, defines);
        }
    }

    /// The exact name wins, and then the one in the same file.
    fn node_called(&self, named: Named, name: &str, at: Span) -> Option<Node> {
        let namesakes = self.names.get(&unaccented(name))?.iter().copied();
        let fitting = namesakes.filter(|node| {
            matches!(
                (node, named),
                (Node::Card(_), Named::Card) | (Node::Deck(_), Named::Deck)
            )
        });
        fitting.min_by_key(|&node| {
            let record = self.analysis.record(node);
            (
                name_key(&record.name) != name_key(name),
                record.span.file != at.file,
            )
        })
    }

    fn file_called(&self, typed: &str, at: Span) -> Option<FileId> {
        let key = |path: &Path| name_key(&tidy(path).to_string_lossy());
        let address = self.analysis.source(at)?.address.follow(typed)?;
        let wanted = key(address.path());
        let mut sources = self.analysis.compiled.sources.iter();
        let found = sources.find(|(_, it)| {
            it.address.is_builtin() == address.is_builtin() && key(it.address.path()) == wanted
        });
        Some(found?.0)
    }

    fn add(&mut self, span: Span, symbol: Symbol, defines: bool) {
        self.found.push(Mention {
            span,
            symbol,
            defines,
        });
    }
}
