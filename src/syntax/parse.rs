//! A file's text to its tree: pairs the braces around the entries, and finds those that are missing.

use super::grammar::Rule;
use super::hint::{self, Place};
use super::mistake::Mistake;
use super::reader::{Entries, Event, EventKind, Reader};
use super::{Block, Entry, Name};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{FileId, Span};

/// Words that start only top-level items.
const TOP_LEVEL: [&str; 7] = ["deck", "match", "layout", "define", "house", "use", "game"];
/// How many of [`limits::PIECES`] a mistake takes, with its message and its fix.
const MISTAKE_PIECES: usize = 10;

/// All that could be read of a file.
#[derive(Debug, Default)]
pub struct Parsed {
    pub blocks: Vec<Block>,
    /// In the order of the file, each from its `//` to the end of its line.
    pub comments: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
    /// How much of [`limits::PIECES`] the file took.
    pub pieces: usize,
}

/// Parses a file, of a collection whose other files have taken `pieces_taken` pieces.
pub fn parse(text: &str, file: FileId, pieces_taken: usize) -> Parsed {
    let too_large = |at: usize, message: String, help: &str| {
        let diagnostic = Diagnostic::error(Code::TooLarge, message);
        Parsed {
            diagnostics: vec![diagnostic.at(Span::new(file, at..at)).help(help)],
            ..Parsed::default()
        }
    };
    let too_many = |limit: usize, what: &str| {
        let message = format!("there are more than {} {what}", grouped(limit as u64));
        let help = "split the cards into several collections, and build each by itself";
        too_large(0, message, help)
    };
    let (mut entries, mut comments) = (Entries::new(text), Vec::new());
    let mut events = (entries.by_ref())
        .filter_map(|(origin, pair)| Reader { text, file, origin }.event(pair, &mut comments))
        .peekable();
    let mut builder = Builder {
        text,
        margin: events.peek().and_then(|first| first.indent).unwrap_or(0),
        ..Builder::default()
    };
    while let Some(event) = events.next() {
        builder.push(event, events.peek());
        if pieces_taken + builder.parsed.pieces > limits::PIECES {
            return too_many(limits::PIECES, "entries in this collection");
        }
        if builder.parsed.blocks.len() > limits::ITEMS {
            return too_many(limits::ITEMS, "items in this file");
        }
    }
    if let Some(at) = entries.too_long {
        let message = format!("this entry is longer than {} MB", limits::ENTRY_BYTES >> 20);
        return too_large(at, message, "make it shorter");
    }
    builder.finish_item();
    Parsed {
        comments,
        ..builder.parsed
    }
}

/// Collects the events of one top-level item, and builds it once it is known whether all its
/// braces are closed. If they are, they alone give its shape. If not, the indents help.
#[derive(Default)]
struct Builder<'a> {
    text: &'a str,
    parsed: Parsed,
    /// The indent of the file's first item.
    margin: usize,
    item: Vec<Event>,
    /// The blocks in `item` that are open, and the first that lies too deep.
    depth: usize,
    too_deep: Option<Span>,
    /// The blocks that are being built, the outermost first.
    open: Vec<OpenBlock>,
    /// The last thing outside every block was a mistake, so what follows may be the rest of it.
    after_mistake: bool,
}

struct OpenBlock {
    block: Block,
    indent: Option<usize>,
    /// Its `{`, unless that is missing.
    brace: Option<Span>,
    /// The last thing that has been read of it.
    last: Span,
    /// Whether all its entries so far are indented more than its head.
    is_indented: bool,
}

impl Event {
    fn head(&self) -> Option<&Block> {
        match &self.kind {
            EventKind::Head(head) => Some(head),
            EventKind::Mistake(mistake) if mistake.opens => Some(&mistake.head),
            _ => None,
        }
    }

    fn opens(&self) -> bool {
        self.head()
            .is_some_and(|head| head.body.is_some() || head.spoilt)
    }
}

impl Builder<'_> {
    fn push(&mut self, mut event: Event, next: Option<&Event>) {
        let at_margin = event.indent.is_some_and(|indent| indent <= self.margin);
        if let EventKind::Mistake(mistake) = &mut event.kind
            && mistake.rule == Rule::bare_head
        {
            let indents = event.indent.zip(next.and_then(|next| next.indent));
            let is_head =
                mistake.head.name.is_some() || TOP_LEVEL.contains(&mistake.head.keyword());
            mistake.opens =
                is_head && (self.depth == 0 || indents.is_some_and(|(own, next)| next > own));
        }
        // A missing brace here and a spare one further down must not swallow what lies between.
        let outer = self.item.first().and_then(Event::head).map(Block::keyword);
        let keyword = event.head().map(Block::keyword).filter(|_| at_margin);
        // Nor must a stray brace, or an inner block that a mistake has left outside its card.
        let is_inner = |first: &Event| first.indent.is_none_or(|indent| indent > self.margin);
        let is_stray =
            outer == Some("") || (self.after_mistake && self.item.first().is_some_and(is_inner));
        if keyword.is_some_and(|word| TOP_LEVEL.contains(&word) || Some(word) == outer || is_stray)
        {
            self.finish_item();
        }
        self.parsed.pieces += match &event.kind {
            EventKind::Entry(Entry::Field(field)) => field.values.len(),
            EventKind::Mistake(_) => MISTAKE_PIECES,
            EventKind::Close => 0,
            _ => 1,
        };
        match event.kind {
            EventKind::Close => self.depth = self.depth.saturating_sub(1),
            _ => self.depth += usize::from(event.opens()),
        }
        if self.depth > limits::NESTING {
            self.too_deep.get_or_insert(event.span);
        }
        self.item.push(event);
        if self.depth == 0 {
            self.finish_item();
        }
    }

    fn finish_item(&mut self) {
        let (item, mut missing) = (
            std::mem::take(&mut self.item),
            std::mem::take(&mut self.depth),
        );
        if let Some(span) = self.too_deep.take() {
            let message = format!("this is nested more than {} deep", limits::NESTING);
            let diagnostic = Diagnostic::error(Code::TooLarge, message).at(span);
            self.report(diagnostic.help("split it into smaller pieces"));
            let head = item
                .first()
                .and_then(Event::head)
                .cloned()
                .unwrap_or_default();
            return self.parsed.blocks.push(Block {
                whole: item
                    .last()
                    .map_or(head.span, |last| head.span.to(last.span)),
                body: None,
                broken: true,
                ..head
            });
        }
        for event in item {
            while missing > 0 && self.is_outside(&event) {
                self.close(None);
                missing -= 1;
            }
            self.add(event);
        }
        while !self.open.is_empty() {
            self.close(None);
        }
    }

    /// Whether the indent of an event says that the innermost block has ended before it.
    fn is_outside(&self, event: &Event) -> bool {
        let Some(inner) = self.open.last() else {
            return false;
        };
        let Some((indent, own)) = event.indent.zip(inner.indent) else {
            return false;
        };
        let outer = self.open.iter().nth_back(1);
        match (&event.kind, outer) {
            (EventKind::Close, _) => outer.is_some() && indent < own,
            (_, Some(outer)) => indent <= own && inner.is_indented && outer.indent < inner.indent,
            (_, None) => {
                let is_item = |head: &Block| head.name.is_some() || head.keyword() == "print";
                indent <= own && event.head().is_some_and(is_item)
            }
        }
    }

    fn add(&mut self, event: Event) {
        let Event { kind, span, indent } = event;
        if matches!(kind, EventKind::Close) && !self.open.is_empty() {
            return self.close(Some(span));
        }
        if let Some(inner) = self.open.last_mut() {
            inner.last = span;
            inner.is_indented &= indent.is_none() || indent > inner.indent;
        }
        match (kind, self.open.last_mut()) {
            (EventKind::Head(head), _) if head.body.is_some() => {
                let length = span.range().len();
                self.start(*head, indent, Some(span.part(length - 1..length)));
            }
            (EventKind::Head(head), None) => self.attach(*head),
            (EventKind::Head(head), Some(_)) => {
                self.add_mistake(Mistake::from_statement(self.text, *head), indent);
            }
            (EventKind::Mistake(mistake), _) => self.add_mistake(*mistake, indent),
            (EventKind::Entry(entry), Some(inner)) => inner.block.entries.push(entry),
            (EventKind::Entry(Entry::Field(field)), None) => {
                let is_statement = matches!(field.key.text.as_str(), "game" | "use");
                let name = field.values.first().map(|value| Name {
                    text: value.text.clone(),
                    span: value.span,
                });
                self.report_outside(hint::field_outside(self.text, &field));
                self.parsed.blocks.extend(is_statement.then(|| Block {
                    words: vec![field.key],
                    name,
                    span,
                    whole: span,
                    spoilt: true,
                    ..Block::default()
                }));
            }
            (EventKind::Entry(_), None) => self.report_outside(hint::listing_outside(span)),
            (EventKind::Close, _) => self.report_outside(hint::spare_brace(span)),
        }
    }

    fn add_mistake(&mut self, mistake: Mistake, indent: Option<usize>) {
        let place = match self.open.last() {
            None => Place::File,
            Some(inner) if inner.block.keyword() == "deck" => Place::Deck,
            Some(_) => Place::Block,
        };
        let diagnostic = hint::explain(self.text, &mistake, place);
        if let Some(inner) = self.open.last_mut() {
            inner.block.spoilt |= !mistake.opens || mistake.head.broken || mistake.assign.is_some();
            let is_field = place == Place::Block && !mistake.opens;
            let field = mistake.field(self.text).filter(|_| is_field);
            inner.block.entries.extend(field.map(Entry::Field));
        }
        if mistake.opens {
            self.report(diagnostic);
            self.start(mistake.head, indent, mistake.brace);
        } else if place == Place::File {
            let head = mistake.head;
            if head.name.is_some() || TOP_LEVEL.contains(&head.keyword()) {
                // `game = plain` still says which game it is.
                let broken = head.broken || head.keyword() != "game" || head.name.is_none();
                self.attach(Block { broken, ..head });
            }
            self.report_outside(diagnostic);
        } else {
            self.report(diagnostic);
        }
    }

    fn start(&mut self, mut block: Block, indent: Option<usize>, brace: Option<Span>) {
        let last = brace.unwrap_or(block.span);
        block.body = Some(last.end());
        self.open.push(OpenBlock {
            block,
            indent,
            brace,
            last,
            is_indented: true,
        });
    }

    /// Ends the innermost block at its `}`, or where that is missing.
    fn close(&mut self, brace: Option<Span>) {
        let Some(open) = self.open.pop() else {
            return;
        };
        let mut block = open.block;
        block.whole = block.span.to(brace.unwrap_or(open.last));
        block.body = (block.body).map(|body| body.to(brace.map_or(open.last, Span::start)));
        block.entries.shrink_to_fit();
        block.spoilt |= brace.is_none();
        let unclosed = open.brace.filter(|_| brace.is_none());
        let diagnostic = unclosed.map(|at| hint::unclosed(self.text, &block, at, open.is_indented));
        self.attach(block);
        if let Some(diagnostic) = diagnostic {
            self.report(diagnostic);
            self.after_mistake = true;
        }
    }

    fn attach(&mut self, block: Block) {
        self.after_mistake = block.body.is_some() && block.has_mistake();
        match self.open.last_mut() {
            Some(outer) => {
                outer.last = block.whole;
                outer.block.entries.push(Entry::Block(Box::new(block)));
            }
            None => self.parsed.blocks.push(block),
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.parsed.diagnostics.push(diagnostic);
    }

    /// Of a run of things that stand outside every block, only the first is reported.
    fn report_outside(&mut self, diagnostic: Diagnostic) {
        let follows = std::mem::replace(&mut self.after_mistake, true);
        if !follows || diagnostic.fixes.iter().any(|fix| fix.certain) {
            self.report(diagnostic);
        }
    }
}
