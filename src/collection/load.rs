//! Follows `use` from file to file.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::ownership::Ownership;
use super::repeat;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::game::schema::{USE, USE_CARDS};
use crate::import::{self, Choice, Workbook};
use crate::limits;
use crate::source::{
    Address, FileId, Files, FolderEntry, Source, Sources, Span, decode, is_card_file,
};
use crate::syntax::{self, Block};

/// A top-level block of some file.
#[derive(Clone, Debug)]
pub struct Item {
    pub block: Block,
    /// How many `use`s lie between its file and the one on the command line. Built-in files lie
    /// deeper than any of the user's.
    pub depth: usize,
}

/// What a file holds, in its order. Two of these have to wait until the game is known.
pub enum Slot {
    Item(Item),
    Workbook(Box<Workbook>),
    Standard(Span),
}

pub struct Loader<'a> {
    files: &'a dyn Files,
    pub documents: Option<syntax::DocumentCache>,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// A limit was passed, so what has been read is not the whole collection.
    pub cut_short: bool,
    /// In these files a `use` or a `repeat` failed, so a name that is missing may stand in it.
    pub lacking: BTreeSet<FileId>,
    pub ownership: Ownership,
    /// The names and values in which a `repeat` has filled something in.
    pub templates: BTreeSet<Span>,
    /// Each file that has been read, with the rows that were asked for, and its sources.
    seen: FxHashMap<(Address, Choice), Vec<FileId>>,
    user_files: usize,
    bytes: u64,
    pieces: usize,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            documents: None,
            sources: Sources::default(),
            diagnostics: Vec::new(),
            cut_short: false,
            lacking: BTreeSet::new(),
            ownership: Ownership::default(),
            templates: BTreeSet::new(),
            seen: FxHashMap::default(),
            user_files: 0,
            bytes: 0,
            pieces: 0,
        }
    }

    /// Reads a file that nothing uses: one on the command line, or a built-in one.
    pub fn root(&mut self, address: Address, choice: &Choice, depth: usize, slots: &mut Vec<Slot>) {
        let address = address.respelled(self.files);
        let whole = Span::whole(self.sources.add(Source::new(
            address.clone(),
            String::new(),
            None,
        )));
        let is_named = !address.is_builtin();
        self.ownership.roots.extend(is_named.then_some(whole.file));
        self.file(address, choice, whole, depth, slots);
    }

    /// Reads the file that a path typed at `asked` names.
    pub fn typed(
        &mut self,
        path: &str,
        choice: &Choice,
        asked: Span,
        depth: usize,
        slots: &mut Vec<Slot>,
    ) {
        match self
            .sources
            .get(asked.file)
            .and_then(|source| source.address.follow(path))
        {
            Some(address) => self.file(address.respelled(self.files), choice, asked, depth, slots),
            None => self
                .diagnostics
                .push(Diagnostic::not_fetched(path).at(asked)),
        }
    }

    /// Reads the text of a card file, and all that it uses.
    pub fn text(
        &mut self,
        address: Address,
        text: String,
        depth: usize,
        slots: &mut Vec<Slot>,
    ) -> FileId {
        let file = self.sources.next_id();
        let cache = self.documents.as_ref();
        let kept = cache.map(|cache| cache.get(&address.name(), &text, Some(file)).parsed());
        let mut parsed = kept
            .filter(|kept| self.pieces + kept.pieces <= limits::PIECES)
            .unwrap_or_else(|| syntax::parse(&text, file, self.pieces));
        self.sources.add(Source::new(address, text, None));
        self.pieces += parsed.pieces;
        self.cut_short |=
            parsed.blocks.is_empty() && parsed.diagnostics.iter().any(|p| p.code == Code::TooLarge);
        self.diagnostics.append(&mut parsed.diagnostics);
        let mut after_mistake = false;
        for block in parsed.blocks {
            // After a mistake, a `repeat` may be the rest of a layout.
            let is_stray = std::mem::replace(&mut after_mistake, block.has_mistake());
            let is_stray = is_stray && block.field("times").or(block.field("each")).is_some();
            after_mistake |= is_stray;
            match block.keyword() {
                _ if repeat::is_repeat(&block) && !is_stray => self.repeat(&block, depth, slots),
                "use" if block.broken => {}
                "use" => self.follow(&block, depth, slots),
                _ => slots.push(Slot::Item(Item { block, depth })),
            }
        }
        file
    }

    fn file(
        &mut self,
        address: Address,
        choice: &Choice,
        asked: Span,
        depth: usize,
        slots: &mut Vec<Slot>,
    ) {
        let key = (address.identity(self.files), choice.rows_only());
        if let Some(known) = self.seen.get(&key) {
            return self.ownership.add(asked.file, known);
        }
        if self.cut_short {
            return;
        }
        let is_sheet = import::is_spreadsheet(address.path());
        let limit = if is_sheet {
            limits::SHEET_BYTES
        } else {
            limits::CARD_FILE_BYTES
        };
        let bytes = match address.read(self.files, limit) {
            Ok(bytes) => bytes.into_owned(),
            Err(error) => {
                self.cut_short |= asked.is_whole();
                self.lacking.insert(asked.file);
                let diagnostic =
                    Diagnostic::unreadable(&address.to_string(), &error, limit).at(asked);
                return self.diagnostics.push(match self.nearest_file(&address) {
                    Some(name) => {
                        let typed = address.path().file_name().unwrap_or_default();
                        diagnostic.other_file(&typed.to_string_lossy(), name)
                    }
                    None => diagnostic,
                });
            }
        };
        let first = self.sources.next_id();
        self.user_files += usize::from(!address.is_builtin());
        self.bytes += bytes.len() as u64;
        if self.user_files > limits::FILES || self.bytes > limits::COLLECTION_BYTES {
            let message = format!(
                "this collection has more than {} files, or more than {} MB in all",
                grouped(limits::FILES as u64),
                limits::COLLECTION_BYTES >> 20
            );
            self.give_up(
                Diagnostic::error(Code::TooLarge, message)
                    .at(asked)
                    .help("use fewer or smaller files"),
            );
        } else if is_sheet && !import::is_misnamed(address.path(), &bytes) {
            let workbook = Workbook::open(
                &address,
                bytes,
                choice,
                asked,
                &mut self.sources,
                &mut self.diagnostics,
            );
            let sheets = self.sources.iter().map(|(file, _)| file);
            let sheets = Vec::from_iter(sheets.filter(|&file| file >= first));
            self.ownership.add(asked.file, &sheets);
            self.seen.insert(key, sheets);
            self.cut_short |= workbook.is_none() && asked.is_whole();
            slots.extend(workbook.map(|workbook| Slot::Workbook(Box::new(workbook))));
        } else {
            self.ownership.add(asked.file, &[first]);
            self.seen.insert(key, vec![first]);
            self.cards(address, bytes, asked, depth, slots);
        }
    }

    /// The file beside a missing one whose name differs by a slip, or by its ending.
    fn nearest_file(&self, missing: &Address) -> Option<String> {
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let entries = self.files.list(missing.folder()).into_iter();
        let mut names: Vec<String> = entries
            .filter_map(|entry| match entry {
                FolderEntry::File(path) if import::is_spreadsheet(&path) || is_card_file(&path) => {
                    name(&path)
                }
                _ => None,
            })
            .collect();
        names.sort();
        let typed = name(missing.path()).filter(|typed| !names.contains(typed))?;
        let longer = names
            .iter()
            .find(|name| name.starts_with(&format!("{typed}.")));
        let near = || nearest(&typed, names.iter().map(String::as_str));
        longer.cloned().or_else(|| near().map(str::to_owned))
    }

    fn cards(
        &mut self,
        address: Address,
        bytes: Vec<u8>,
        asked: Span,
        depth: usize,
        slots: &mut Vec<Slot>,
    ) {
        let decoded = decode(bytes);
        if decoded.text.contains('\0') {
            let message = format!("{} is not a text file", quoted(&address.to_string()));
            let help =
                "name a card file or a spreadsheet; if this is a card file, save it again as UTF-8";
            return self.give_up(
                Diagnostic::error(Code::Syntax, message)
                    .at(asked)
                    .help(help),
            );
        }
        let file = self.text(address, decoded.text, depth, slots);
        if let Some(at) = decoded.guessed_at {
            let message = decoded.encoding.doubt();
            let letter = self
                .sources
                .get(file)
                .map_or(at, |source| source.text.ceil_char_boundary(at + 1));
            self.diagnostics.push(
                Diagnostic::warning(Code::Encoding, message)
                    .at(Span::new(file, at..letter))
                    .help(
                        "check that the letter is right, and choose UTF-8 in your editor's Save As",
                    ),
            );
        }
    }

    fn follow(&mut self, block: &Block, depth: usize, slots: &mut Vec<Slot>) {
        match (block.words_from(1), &block.name) {
            (Some(word), None) if word.text == "standard" => {
                USE_CARDS.check(block, &mut self.diagnostics);
                slots.push(Slot::Standard(block.span));
            }
            (None, Some(path)) => {
                let is_sheet = import::is_spreadsheet(path.text.as_ref());
                (if is_sheet { &USE } else { &USE_CARDS }).check(block, &mut self.diagnostics);
                let choice = Choice::of(block);
                self.typed(&path.text, &choice, path.span, depth + 1, slots);
            }
            _ => self.diagnostics.push(
                Diagnostic::error(Code::Syntax, "`use` needs a file's name in quotes")
                    .at(block.span)
                    .help("write `use \"more.cards\"`, or `use standard` for the game's own cards"),
            ),
        }
    }

    fn repeat(&mut self, block: &Block, depth: usize, slots: &mut Vec<Slot>) {
        if self.cut_short {
            return;
        }
        let Some(repeated) = repeat::expand(block, &mut self.diagnostics) else {
            // Its steps are not known, and many such blocks must still come to an end.
            self.pieces += limits::REPEATED;
            self.cut_short |= self.pieces > limits::PIECES;
            self.lacking.insert(block.span.file);
            return;
        };
        self.pieces += repeated.pieces;
        if self.pieces > limits::PIECES {
            let error =
                Diagnostic::error(Code::TooLarge, "these `repeat` blocks make too many cards");
            return self.give_up(error.at(block.span).help("make their lists shorter"));
        }
        self.templates.extend(repeated.templates);
        let blocks = repeated.blocks.into_iter();
        slots.extend(blocks.map(|block| Slot::Item(Item { block, depth })));
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        self.cut_short = true;
        self.diagnostics.push(diagnostic);
    }
}
