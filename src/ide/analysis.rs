//! A project that has been read, checked and drawn, with the id and the place of all that it holds.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::Refusal;
use super::faces::face_id;
use super::model::{FileKind, Id, Origin};
use super::place::Place;
use crate::collection::{Card, Collection};
use crate::game::{Game, Kind, Record};
use crate::image::PictureCache;
use crate::layout::Sides;
use crate::project::{Compiled, Job};
use crate::scene::Item;
use crate::source::{FileId, Files, Source, Span};
use crate::syntax::{Block, Document, DocumentCache};

/// What one analysis leaves for the next, so that a key press redraws only the card it changes.
pub struct Caches {
    pub pictures: PictureCache,
    pub documents: DocumentCache,
    /// Cards that were drawn without a diagnostic, by a hash of all that their look depends on.
    faces: FxHashMap<u64, Arc<CardFaces>>,
}

impl Default for Caches {
    fn default() -> Self {
        Self {
            pictures: PictureCache::quick(),
            documents: DocumentCache::default(),
            faces: FxHashMap::default(),
        }
    }
}

/// The sides of one card, with their ids.
pub struct CardFaces {
    pub sides: Sides,
    pub front: String,
    pub back: String,
    /// What is printed on the front, in lower case.
    pub words: String,
}

/// Something in the collection, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Card(usize),
    /// A card, and one of its powers.
    Power(usize, usize),
    Deck(usize),
    Match(usize),
}

pub struct Analysis {
    pub compiled: Compiled,
    /// One for each card.
    pub faces: Vec<Arc<CardFaces>>,
    /// For each deck, whether the rules allow it. A missing picture does not count.
    pub(super) legal: Vec<bool>,
    documents: FxHashMap<FileId, Arc<Document>>,
    ids: FxHashMap<Node, Id>,
    nodes: FxHashMap<Id, Node>,
    /// Cards, decks and matches by their heads, in the order of the files.
    heads: Vec<(Span, Node)>,
}

impl Analysis {
    /// Runs a job that draws cards. `assets` must change whenever a picture or font does; without
    /// it every card is drawn anew.
    pub fn new(job: &Job, files: &dyn Files, assets: Option<u64>, caches: &mut Caches) -> Self {
        let mut job = job.clone();
        job.request.documents = Some(caches.documents.clone());
        let compiled = job.read(files);
        let Collection { decks, .. } = &compiled.collection;
        let texts = compiled.sources.iter();
        let texts = texts.filter(|(_, source)| source.grid.is_none() && !source.text.is_empty());
        let documents =
            texts.map(|(id, it)| (id, caches.documents.get(&path_of(it), &it.text, Some(id))));
        let mut analysis = Self {
            legal: Vec::from_iter(decks.iter().map(|it| compiled.collection.is_legal(it))),
            documents: documents.collect(),
            compiled,
            faces: Vec::new(),
            ids: FxHashMap::default(),
            nodes: FxHashMap::default(),
            heads: Vec::new(),
        };
        analysis.name_nodes();
        analysis.draw(&job, files, assets, caches);
        analysis
    }

    fn name_nodes(&mut self) {
        let Collection {
            cards,
            decks,
            matches,
            ..
        } = &self.compiled.collection;
        let items = (0..cards.len()).map(Node::Card);
        let items = items.chain((0..decks.len()).map(Node::Deck));
        for node in items.chain((0..matches.len()).map(Node::Match)) {
            let span = self.record(node).span;
            let id = match (self.place_at(span), self.source(span)) {
                (Some(place), _) if place.path.len() == 1 => place.id(),
                // A row has no block, and a repeated card none of its own. Such a card is known by
                // its rank among all the cards.
                (_, source) => format!("{}#{node:?}", source.map(path_of).unwrap_or_default()),
            };
            if let Node::Card(card) = node {
                let powers = 0..cards.get(card).map_or(0, |card| card.powers.len());
                let powers = powers.map(|at| (Node::Power(card, at), format!("{id}.{at}")));
                self.ids.extend(powers);
            }
            self.ids.insert(node, id);
            self.heads.push((span, node));
        }
        self.heads.sort_by_key(|&(span, _)| span);
        self.nodes = FxHashMap::from_iter(self.ids.iter().map(|(&node, id)| (id.clone(), node)));
    }

    fn draw(&mut self, job: &Job, files: &dyn Files, assets: Option<u64>, caches: &mut Caches) {
        let shared = assets.map(|assets| self.hash_of_shared(assets));
        let cards = self.collection().cards.iter().enumerate();
        let keys = Vec::from_iter(cards.map(|(at, card)| Some(hash_of_card(shared?, at, card))));
        let cached = std::mem::take(&mut caches.faces);
        let known = |key: &Option<u64>| cached.get(key.as_ref()?);
        let sides = keys.iter().map(|key| Some(known(key)?.sides.clone()));
        self.compiled.known = sides.collect();
        job.draw(&mut self.compiled, files, &mut caches.pictures, &());

        let Some(drawing) = &self.compiled.drawing else {
            return;
        };
        let faulted = FxHashSet::from_iter(&drawing.with_diagnostics);
        for (at, (key, sides)) in keys.iter().zip(&drawing.sides).enumerate() {
            let same = known(key).filter(|old| Arc::ptr_eq(&old.sides.front, &sides.front));
            let faces = same.cloned().unwrap_or_else(|| CardFaces::new(sides));
            let is_sound = !faulted.contains(&at) && !sides.front.items.is_empty();
            if let Some(key) = key.filter(|_| is_sound) {
                caches.faces.insert(key, faces.clone());
            }
            self.faces.push(faces);
        }
    }

    /// A hash of all that any card's look may depend on, beside the card itself.
    fn hash_of_shared(&self, assets: u64) -> u64 {
        let mut hasher = Xxh3::new();
        (assets, self.collection().cards.len()).hash(&mut hasher);
        let is_node = |file: FileId, block: &Block| {
            let head = Span::new(file, block.span.range());
            let heads = self.heads.binary_search_by_key(&head, |&(span, _)| span);
            heads.is_ok()
        };
        for (file, source) in self.compiled.sources.iter() {
            let blocks = self.documents.get(&file).map(|it| it.root().blocks());
            for block in blocks.into_iter().flatten() {
                if !is_node(file, block) {
                    source.text.get(block.whole.range()).hash(&mut hasher);
                }
            }
        }
        hasher.finish()
    }

    pub fn collection(&self) -> &Collection {
        &self.compiled.collection
    }

    pub fn game(&self) -> &Game {
        &self.collection().game
    }

    pub fn source(&self, span: Span) -> Option<&Source> {
        self.compiled.sources.get(span.file)
    }

    pub fn id(&self, node: Node) -> Id {
        self.ids.get(&node).cloned().unwrap_or_default()
    }

    pub fn node(&self, id: &str) -> Option<Node> {
        self.nodes.get(id).copied()
    }

    /// The index of the card with this id.
    pub(super) fn card_index(&self, id: &str) -> Result<usize, Refusal> {
        match self.node(id) {
            Some(Node::Card(index)) => Ok(index),
            _ => Err(Refusal::gone()),
        }
    }

    pub fn record(&self, node: Node) -> &Record {
        let all = self.collection();
        let record = match node {
            Node::Card(at) => all.cards.get(at).map(|card| &card.record),
            Node::Power(card, at) => {
                let power = all.cards.get(card).and_then(|card| card.powers.get(at));
                power.map(|power| &power.record)
            }
            Node::Deck(at) => all.decks.get(at).map(|deck| &deck.record),
            Node::Match(at) => all.matches.get(at).map(|meeting| &meeting.record),
        };
        record.unwrap_or(Record::unknown())
    }

    pub fn kind(&self, node: Node) -> Option<&Kind> {
        self.game().kind(self.record(node).kind?)
    }

    pub fn origin(&self, node: Node) -> Origin {
        match self.source(self.record(node).span) {
            Some(source) if source.grid.is_some() => match FileKind::of(&path_of(source)) {
                FileKind::Csv => Origin::Csv,
                _ => Origin::Workbook,
            },
            Some(source) if !source.address.is_builtin() => match self.place(node) {
                Some(_) => Origin::CardFile,
                None => Origin::Repeat,
            },
            _ => Origin::BuiltIn,
        }
    }

    /// The block that a card, power, deck or match is written in. A spreadsheet's row has none.
    pub fn place(&self, node: Node) -> Option<Place> {
        Place::parse(self.ids.get(&node)?)
    }

    /// The innermost block in which a span starts.
    pub fn place_at(&self, span: Span) -> Option<Place> {
        let document = self.documents.get(&span.file).filter(|_| !span.is_whole());
        let path = document?.path_at(span.range().start);
        let file = path_of(self.source(span)?);
        (!path.is_empty()).then_some(Place { file, path })
    }

    /// Every card file that was read, built-in ones too, with its path.
    pub fn documents(&self) -> impl Iterator<Item = (FileId, String, &Document)> {
        let sources = self.compiled.sources.iter();
        sources.filter_map(|(file, it)| Some((file, path_of(it), &**self.documents.get(&file)?)))
    }

    pub fn block(&self, place: &Place) -> Option<&Block> {
        let mut documents = self.documents();
        let (.., document) = documents.find(|(_, path, _)| *path == place.file)?;
        document.block(&place.path)
    }

    /// The block of a node, found more quickly than by its place.
    pub fn block_of(&self, node: Node) -> Option<&Block> {
        let document = self.documents.get(&self.record(node).span.file)?;
        document.block(&self.place(node)?.path)
    }

    /// The user's top-level blocks that start with this word.
    pub fn items<'a>(&'a self, keyword: &'a str) -> impl Iterator<Item = (Place, &'a Block)> {
        let documents = self.documents();
        let own = documents.filter(|(file, ..)| !self.compiled.sources.is_builtin(*file));
        own.flat_map(move |(_, path, document)| {
            let blocks = document.root().blocks().enumerate();
            let blocks = blocks.filter(move |(_, block)| block.keyword() == keyword);
            blocks.map(move |(at, block)| (Place::new(&path, &[at]), block))
        })
    }

    /// The card, power, deck or match in which a span starts.
    pub fn node_at(&self, span: Span) -> Option<Node> {
        if let Some(place) = self.place_at(span) {
            let inner = Place::new(&place.file, place.path.get(..2).unwrap_or(&place.path));
            return self.node(&inner.id()).or(self.node(&place.item().id()));
        }
        // In a row, that is the last card that starts before the span, or else the first.
        let source = self.source(span).filter(|_| !span.is_whole())?;
        let row = source
            .grid
            .as_ref()
            .map(|_| source.line(span.range().start).1)?;
        let start = |head: &Span| (head.file, head.range().start);
        let before = |offset: usize| {
            let heads = &self.heads;
            heads.partition_point(|(head, _)| start(head) < (span.file, offset))
        };
        let in_row = self.heads.get(before(row.start)..before(row.end + 1))?;
        let last = in_row.iter().rfind(|(head, _)| start(head) <= start(&span));
        last.or(in_row.first()).map(|&(_, node)| node)
    }
}

/// A source's path in the project, with `/` between folders.
pub fn path_of(source: &Source) -> String {
    source.address.name()
}

fn hash_of_card(shared: u64, index: usize, card: &Card) -> u64 {
    let mut hasher = Xxh3::new();
    (shared, index, card.record.span.file).hash(&mut hasher);
    let powers = card.powers.iter().map(|power| &power.record);
    for record in [&card.record].into_iter().chain(powers) {
        (
            &record.name,
            record.printed_name(),
            record.kind,
            record.unreadable,
        )
            .hash(&mut hasher);
        for (field, value) in record.fields() {
            let number = value.number().map(f64::to_bits);
            let sort = std::mem::discriminant(value);
            (field, sort, number, value.to_string()).hash(&mut hasher);
        }
    }
    hasher.finish()
}

impl CardFaces {
    fn new(sides: &Sides) -> Arc<Self> {
        let mut words = Vec::new();
        collect_words(&sides.front.items, &mut words);
        Arc::new(Self {
            sides: sides.clone(),
            front: face_id(&sides.front),
            back: face_id(&sides.back),
            words: words.join(" ").to_lowercase(),
        })
    }
}

fn collect_words<'a>(items: &'a [Item], words: &mut Vec<&'a str>) {
    for item in items {
        match item {
            Item::Text(run) => words.extend(run.text.split_whitespace()),
            Item::Group(group) => collect_words(&group.items, words),
            Item::Stamp(stamp) => collect_words(&stamp.symbol.items, words),
            Item::Shape(_) | Item::Image(_) => {}
        }
    }
}
