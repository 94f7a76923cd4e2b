//! Which language each file's cards are in, and the twins such as `text (es):` that it chooses.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::load::{Item, Loader, Slot};
use super::{Card, Request};
use crate::diagnostic::words::{counted, listed, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::game::{FieldType, Game, Record, keys, schema};
use crate::language::{self, BUILT_IN, ENGLISH, Language, nearest_twin};
use crate::source::{FileId, Span};
use crate::syntax::{Block, Entry, Name, ValueKind};

/// The most languages that one collection can be in, and have translations for.
const LANGUAGES: usize = 64;
/// The blocks outside cards whose names are printed, so that `name (es):` translates them.
const NAMED: [&str; 2] = ["guide", "keyword"];

/// A language that is asked for, and where. A flag has no place.
type Asked = (String, Option<Span>);

/// The languages of a collection.
pub struct Languages {
    /// Those in use. The first is the collection's own: that of its rules and blank cards.
    pub all: Vec<Arc<Language>>,
    english: Arc<Language>,
    /// What an option asks for every card.
    chosen: Option<String>,
    /// What the files say about themselves.
    of_files: FxHashMap<FileId, String>,
    /// Those of `all` for which no words are built in or defined.
    wordless: Vec<Asked>,
    /// The languages that the user's files have twins or words in: each code with its name.
    pub found: BTreeMap<String, String>,
}

/// Whether this is the line `language es`, and no card of a kind called `language`.
pub fn is_statement(block: &Block) -> bool {
    block.keyword() == "language" && block.body.is_none()
}

/// Whether this is `translation es { … }`. A card would have a name.
fn is_definition(block: &Block) -> bool {
    block.keyword() == "translation" && block.words.len() == 2 && block.name.is_none()
}

/// The code that follows a block's first word.
fn code_of(block: &Block) -> Option<Asked> {
    let word = block.words_from(1).map(|word| (word.text, word.span));
    let (typed, span) = word.or_else(|| block.name.clone().map(|it| (it.text, it.span)))?;
    Some((language::code(&typed), Some(span)))
}

impl Languages {
    /// Takes the `language` lines and the `translation` blocks out of `slots`.
    pub fn read(slots: &mut Vec<Slot>, request: &Request, loader: &mut Loader) -> Self {
        let diagnostics = &mut loader.diagnostics;
        let is_ours = |slot: &mut Slot| matches!(slot, Slot::Item(it) if is_statement(&it.block) || is_definition(&it.block));
        let (mut lines, mut definitions) = (Vec::new(), Vec::new());
        for slot in slots.extract_if(.., is_ours) {
            match slot {
                Slot::Item(item) if item.block.broken => {}
                Slot::Item(item) if is_statement(&item.block) => lines.push(item),
                Slot::Item(item) => definitions.push(item),
                _ => {}
            }
        }
        let flagged = request.language.as_ref();
        let flagged = flagged.map(|it| (language::code(it), None));
        let chosen = flagged.or_else(|| printed(slots));
        let (mut of_files, mut stated) = (FxHashMap::default(), Vec::<Asked>::new());
        lines.sort_by_key(|item| item.depth);
        for Item { block, .. } in &lines {
            let error = |code, message| Diagnostic::error(code, message).at(block.span);
            match code_of(block) {
                None => diagnostics.push(
                    error(Code::Syntax, "`language` needs a language").help("write `language es`"),
                ),
                Some((code, _))
                    if *of_files.entry(block.span.file).or_insert(code.clone()) != code =>
                {
                    let error = error(Code::DuplicateField, "this file names two languages");
                    diagnostics.push(
                        error.help("keep one, and put the other cards in a file of their own"),
                    );
                }
                Some(asked) => stated.push(asked),
            }
        }
        let own = lines.first().filter(|item| item.depth == 0);
        let english = || (ENGLISH.to_owned(), None);
        let first = chosen.clone().or(own.and_then(|it| code_of(&it.block)));
        let mut languages = Self {
            all: Vec::new(),
            english: Language::english(),
            chosen: chosen.map(|(code, _)| code),
            of_files,
            wordless: Vec::new(),
            found: BTreeMap::new(),
        };
        // The nearest file's words are added last, so they win.
        definitions.sort_by_key(|item| std::cmp::Reverse(item.depth));
        for Item { block, .. } in &definitions {
            check(block, diagnostics);
            let name = block.field("name").and_then(|it| it.values.first());
            if let Some((code, _)) = code_of(block) {
                let name = name.map_or(code.clone(), |it| it.text.clone());
                languages.found.insert(code, name);
            }
        }
        let in_use = [first.unwrap_or_else(english)].into_iter();
        for asked in in_use.chain(stated).chain([english()]) {
            languages.add(asked, &definitions, diagnostics);
        }
        languages
    }

    fn add(&mut self, asked: Asked, definitions: &[Item], diagnostics: &mut Vec<Diagnostic>) {
        let (code, span) = (asked.0.as_str(), asked.1);
        if self.all.iter().any(|known| *known.code == *code) {
            return;
        } else if self.all.len() > LANGUAGES {
            let message = format!("these files are in more than {LANGUAGES} languages");
            let error = Diagnostic::error(Code::TooLarge, message).help("build them one by one");
            return diagnostics.push(Diagnostic { span, ..error });
        }
        let fits = |item: &&Item| {
            code_of(&item.block)
                .is_some_and(|(its, _)| its == code || its == language::primary(code))
        };
        let own = Vec::from_iter(definitions.iter().filter(fits));
        if let Some(language) = Language::built_in(code).filter(|_| own.is_empty()) {
            return self.all.push(language);
        }
        let mut language = Language::start(code);
        for Item { block, .. } in &own {
            language.add(block, false, &mut Vec::new());
        }
        let is_built_in = Language::built_in(language::primary(code)).is_some();
        match own.first() {
            None if !is_built_in => self.wordless.push(asked),
            Some(item) if item.block.blocks().any(|it| it.keyword() == "wording") => {
                diagnostics.extend(incomplete(&language).map(|it| it.at(item.block.span)));
            }
            _ => {}
        }
        self.all.push(Arc::new(language));
    }

    /// The language of the cards of this file.
    pub fn of(&self, file: FileId) -> &Language {
        let code = self.chosen.as_ref().or(self.of_files.get(&file));
        let code = code.map_or(ENGLISH, String::as_str);
        let found = self.all.iter().find(|language| *language.code == *code);
        found.unwrap_or(&self.english)
    }

    /// A file that is no card file of the user's is in the language of the file that uses it.
    pub fn inherit(&mut self, file: FileId, user: FileId) {
        if let Some(code) = self.of_files.get(&user).cloned() {
            self.of_files.entry(file).or_insert(code);
        }
    }

    /// Puts the twins of the collection's own language in place of their fields, in a block that is
    /// no card, and takes the other twins out.
    pub fn choose_twins(&mut self, block: &mut Block) {
        if let Some(language) = self.all.first() {
            choose_twins(block, &language.code, &mut self.found);
        }
    }

    /// Reports the languages that nothing is written in, and the texts that lack their twin.
    pub fn check(&mut self, cards: &[Card], game: &Game, diagnostics: &mut Vec<Diagnostic>) {
        for twin in cards.iter().flat_map(records).flat_map(|it| &it.twins) {
            note(&mut self.found, &twin.language);
        }
        let found = &self.found;
        for (code, span) in &self.wordless {
            let is_used = found.contains_key(code) || found.contains_key(language::primary(code));
            let help = format!(
                "add its words with `translation {} {{ … }}`",
                shortened(code)
            );
            let diagnostic = if is_used || span.is_some() && language::is_known(code) {
                let message = format!(
                    "deckpress has no words in the language `{}`, so its own stay in English",
                    shortened(code)
                );
                Diagnostic::note(Code::UnknownName, message).help(help)
            } else {
                let own = found.keys().map(String::as_str);
                let known = BTreeSet::from_iter(BUILT_IN.iter().map(|it| it.0).chain(own));
                let message = format!("I know no language called `{}`", shortened(code));
                Diagnostic::error(Code::UnknownName, message)
                    .help(format!("{}; or {help}", suggestion(code, known)))
            };
            let span = *span;
            diagnostics.push(Diagnostic { span, ..diagnostic });
        }
        if let Some(code) = self.chosen.as_ref().filter(|_| !found.is_empty()) {
            diagnostics.extend(untranslated(cards, game, code));
        }
    }
}

/// The language that a `print` block of the main file asks for.
fn printed(slots: &[Slot]) -> Option<Asked> {
    slots.iter().find_map(|slot| match slot {
        Slot::Item(Item { block, depth: 0 })
            if block.keyword() == "print" && block.name.is_none() =>
        {
            let field = block.field("language").filter(|it| !it.is_broken())?;
            Some((
                language::code(&field.values.first()?.text),
                Some(field.span()),
            ))
        }
        _ => None,
    })
}

/// Reports the mistakes in a `translation`, whether or not its language is in use.
fn check(block: &Block, diagnostics: &mut Vec<Diagnostic>) {
    schema::TRANSLATION.check(block, diagnostics);
    for phrase in block.blocks().filter(|inner| inner.keyword() == "phrase") {
        schema::PHRASE.check(phrase, diagnostics);
        schema::PHRASE.require(phrase, "text", diagnostics);
        keys::name(phrase, diagnostics);
    }
    Language::default().add(block, false, diagnostics);
}

fn incomplete(language: &Language) -> Option<Diagnostic> {
    let lacking = Some(language.lacking()).filter(|keys| !keys.is_empty())?;
    let message = format!(
        "this translation lacks {}, for which English is printed",
        counted(lacking.len() as u64, "wording")
    );
    let help = format!(
        "add {}",
        listed(lacking.iter().map(|key| format!("`{key}`")), "and")
    );
    Some(Diagnostic::note(Code::MissingField, message).help(help))
}

fn note(found: &mut BTreeMap<String, String>, code: &str) {
    if !found.contains_key(code) {
        found.insert(code.to_owned(), code.to_owned());
    }
}

fn choose_twins(block: &mut Block, wanted: &str, seen: &mut BTreeMap<String, String>) {
    let is_twin = |entry: &mut Entry| matches!(entry, Entry::Field(it) if it.twin().is_some());
    let taken = Vec::from_iter(block.entries.extract_if(.., is_twin));
    let mut twins: FxHashMap<&str, Vec<_>> = FxHashMap::default();
    for entry in &taken {
        if let Entry::Field(field) = entry
            && let Some((key, code)) = field.twin()
        {
            note(seen, &language::code(code));
            twins
                .entry(key)
                .or_default()
                .push((language::code(code), field));
        }
    }
    let mut chosen = Vec::from_iter(twins.iter().filter_map(|(key, all)| {
        let mut field = nearest_twin(all.iter().map(|(code, it)| (code, *it)), wanted)?.clone();
        (*key).clone_into(&mut field.key.text);
        Some(field)
    }));
    chosen.sort_by_key(|field| field.key.span);
    for field in chosen {
        let is_name = field.key.text == "name" && NAMED.contains(&block.keyword());
        let is_same =
            |it: &&mut Entry| matches!(it, Entry::Field(it) if it.key.text == field.key.text);
        match (
            field.values.as_slice(),
            block.entries.iter_mut().find(is_same),
        ) {
            ([only], _) if is_name && only.kind == ValueKind::Text => {
                let (text, span) = (only.text.trim().to_owned(), only.span);
                block.name = Some(Name { text, span });
            }
            (_, Some(entry)) => *entry = Entry::Field(field),
            (_, None) => block.entries.push(Entry::Field(field)),
        }
    }
    for entry in &mut block.entries {
        if let Entry::Block(inner) = entry {
            choose_twins(inner, wanted, seen);
        }
    }
}

/// A card, and then its powers.
pub fn records(card: &Card) -> impl Iterator<Item = &Record> {
    let powers = card.powers.iter().map(|power| &power.record);
    [&card.record].into_iter().chain(powers)
}

/// A note for each card that lacks the twin of a text which other cards of its file translate.
fn untranslated(cards: &[Card], game: &Game, code: &str) -> Vec<Diagnostic> {
    let all = cards.iter().flat_map(records);
    let translated = all.flat_map(|it| it.written_fields().map(|id| (it.span.file, id.0)));
    let translated = BTreeSet::from_iter(translated);
    let lacks = |record: &Record, is_worded: bool| {
        let mut fields = game.kind(record.kind?)?.typed_fields();
        let def = fields.find(|def| {
            def.of == FieldType::Text
                && translated.contains(&(record.span.file, def.id.0))
                && record.get(def.id).holds()
                && !(is_worded && def.name == "text")
                && record.written_fields().all(|id| id != def.id)
        })?;
        let (name, key, code) = (quoted(&record.name), &def.name, shortened(code));
        let message = format!("the `{key}` of {name} has no translation, so it prints as written");
        let help = format!("add `{key} ({code}): \"…\"`, or fill in its cell in that column");
        Some(
            Diagnostic::note(Code::MissingField, message)
                .at(record.place(def.id)?)
                .help(help),
        )
    };
    let first = |card: &Card| {
        let mut powers = card.powers.iter();
        lacks(&card.record, false).or_else(|| powers.find_map(|it| lacks(&it.record, it.worded)))
    };
    cards.iter().filter_map(first).collect()
}
