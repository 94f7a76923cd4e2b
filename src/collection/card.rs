//! Reads one card and its powers.

use rustc_hash::FxHashSet;

use super::fields::{FieldReader, field_named};
use super::{Card, Power};
use crate::diagnostic::words::{grouped, quoted, shortened, with_article};
use crate::diagnostic::{Code, Diagnostic, Fix, Misspelling};
use crate::game::effect;
use crate::game::{FieldId, FieldType, Game, Kind, Record, Role, Twin, Value, art, keys, schema};
use crate::language::Language;
use crate::limits;
use crate::source::{Sources, Span};
use crate::syntax::{Block, Entry, Name, Word, quote};

/// The most flags that are looked for before a kind.
const FLAGS: usize = 8;

/// The kind that a block's words name, and the flags that stand before it.
pub fn kind_of<'b, 'g>(
    block: &'b Block,
    role: Role,
    game: &'g Game,
) -> Option<(&'b [Word], &'g Kind)> {
    (0..block.words.len().min(FLAGS)).find_map(|first| {
        let kind = game.kind_named(&block.words_from(first)?.text, role)?;
        let flags = block.words.get(..first)?;
        let is_flag = |word: &Word| {
            field_named(kind, &word.text, game).is_some_and(|def| def.of == FieldType::Flag)
        };
        flags.iter().all(is_flag).then_some((flags, kind))
    })
}

/// For `card Bob { }`: its head with the last words as its name, and the error for their lack of
/// quotes. `is_head` knows the words that may stand before a name.
pub fn with_bare_name(
    block: &Block,
    sources: &Sources,
    is_head: impl Fn(&Block) -> bool,
) -> Option<(Block, Diagnostic)> {
    if block.name.is_some() {
        return None;
    }
    let head_of = |length: usize| Block {
        words: block.words.iter().take(length).cloned().collect(),
        span: block.span,
        ..Block::default()
    };
    let mut lengths = 1..block.words.len().min(FLAGS);
    let mut head = lengths.find_map(|length| Some(head_of(length)).filter(&is_head))?;
    let Word { text, span } = block.words_from(head.words.len())?;
    let typed = sources
        .get(span.file)
        .and_then(|it| it.text.get(span.range()));
    let name = typed.map_or(text, str::to_owned);
    let fix = Fix::new("Put the name in quotes", span, quote(&name)).certain_if(true);
    let diagnostic = Diagnostic::error(Code::Syntax, "a name needs double quotes")
        .at(span)
        .help(format!(
            "write: {} {} {{",
            head.words_from(0)?.text,
            quoted(&name)
        ))
        .fix(fix);
    head.name = Some(Name { text: name, span });
    Some((head, diagnostic))
}

/// The error for a block whose words name no kind. `others` may also start a block there.
pub fn unknown_kind(block: &Block, role: Role, game: &Game, others: &[&str]) -> Diagnostic {
    let words = block
        .words_from(0)
        .map(|words| words.text)
        .unwrap_or_default();
    let kinds = game.kinds_of(role).map(|kind| kind.label.as_ref());
    let flagged: Vec<String> = game
        .kinds_of(role)
        .flat_map(|kind| {
            let flags = kind.fields.iter().filter(|def| def.of == FieldType::Flag);
            flags.map(|def| format!("{} {}", def.name, kind.label))
        })
        .collect();
    let sort = if role == Role::Power { "power" } else { "card" };
    let message = format!(
        "{} has no kind of {sort} called `{}`",
        game.title,
        shortened(&words)
    );
    let diagnostic = Diagnostic::error(Code::UnknownKind, message).at(block.span);
    if role == Role::Power && kind_of(block, Role::Card, game).is_some() {
        return diagnostic.help("a card cannot stand inside another: close the first with a `}`");
    }
    let all =
        (kinds.clone().chain(flagged.iter().map(String::as_str))).chain(others.iter().copied());
    let slip = Misspelling::of_word(&words, all.clone())
        .or_else(|| Misspelling::of_word(block.keyword(), all));
    // A kind that is spelled rightly, with other words after it, is no slip.
    match slip.filter(|slip| !slip.meant.eq_ignore_ascii_case(&slip.typed)) {
        Some(slip) => {
            (diagnostic.help(format!("did you mean `{}`?", slip.meant))).misspelt(Some(slip))
        }
        None => diagnostic.suggest(&words, kinds),
    }
}

pub fn read(
    block: &Block,
    game: &Game,
    language: &Language,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Card {
    let before = diagnostics.len();
    let mut card = Card {
        record: record(block, Role::Card, game, sources, diagnostics),
        ..Card::default()
    };
    for inner in block.blocks().filter(|_| !block.broken) {
        card.powers.push(power(
            inner,
            &card.record,
            game,
            language,
            sources,
            diagnostics,
        ));
    }
    translate(&mut card.record, game, language, sources);
    check_copies(&mut card.record, diagnostics);
    read_art_settings(&mut card.record, diagnostics);
    card.copies = card.own_copies().unwrap_or(game.copies);
    card.faulty = block.has_mistake()
        || card.record.unreadable
        || diagnostics.iter().skip(before).any(Diagnostic::is_error);
    card
}

/// Marks the cards whose row has an error. The importer reports those before a row is a card, and a
/// missing column only once.
pub fn mark_faulty_rows(cards: &mut [Card], sources: &Sources, diagnostics: &[Diagnostic]) {
    let row = |span: Span| {
        let sheet = sources.get(span.file).filter(|it| it.grid.is_some())?;
        (!span.is_whole()).then(|| (span.file, sheet.line(span.range().start).0))
    };
    let errors = diagnostics.iter().filter(|it| it.is_error());
    let rows = FxHashSet::from_iter(errors.filter_map(|it| row(it.span?)));
    if rows.is_empty() {
        return;
    }
    for Card { record, faulty, .. } in cards {
        let is_broken = record.values().any(|it| *it == Value::Broken);
        *faulty |= row(record.span).is_some_and(|row| is_broken || rows.contains(&row));
    }
}

fn record(
    block: &Block,
    role: Role,
    game: &Game,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Record {
    let Some((flags, kind)) = kind_of(block, role, game) else {
        if !block.broken {
            let bare = with_bare_name(block, sources, |head| kind_of(head, role, game).is_some());
            diagnostics.push(
                bare.map(|(_, diagnostic)| diagnostic)
                    .unwrap_or_else(|| unknown_kind(block, role, game, &[])),
            );
        }
        let mut record = Record::new(
            block.name.as_ref().map_or("", |name| &name.text),
            None,
            block.span,
        );
        record.unreadable = true;
        return record;
    };
    let what = || with_article(&kind.label);
    for entry in block.entries.iter().filter(|_| !block.broken) {
        match entry {
            Entry::Listing(listing) => diagnostics.push(keys::stray_listing(listing, &what())),
            Entry::Block(inner) if role == Role::Power => {
                diagnostics.push(keys::unknown_block(inner, &what(), []))
            }
            _ => {}
        }
    }
    FieldReader::read(block, flags, kind, game, diagnostics)
}

fn power(
    block: &Block,
    card: &Record,
    game: &Game,
    language: &Language,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Power {
    let mut record = record(block, Role::Power, game, sources, diagnostics);
    translate(&mut record, game, language, sources);
    let Some(kind) = record.kind.and_then(|id| game.kind(id)) else {
        return Power {
            record,
            script: None,
            worded: false,
            breaks: Vec::new(),
        };
    };
    let codes = block
        .fields()
        .filter(|field| field.key.text == "breaks")
        .flat_map(|field| &field.values);
    let breaks = codes
        .filter_map(|code| {
            game.rule_named(code)
                .map_err(|diagnostic| diagnostics.push(diagnostic))
                .ok()
        })
        .collect();

    let playable = kind.fields.iter().any(|def| def.of == FieldType::Effect);
    let script = playable
        .then(|| effect::read(block, game, card, &record, diagnostics))
        .flatten();
    let unwritten = kind
        .field("text")
        .is_some_and(|def| !record.get(def.id).holds());
    let mut power = Power {
        worded: script.is_some() && unwritten,
        record,
        script,
        breaks,
    };
    word(&mut power, game, language);
    power
}

/// Writes a power's text from its effect, unless it has one of its own, and the words of its cost.
pub(super) fn word(power: &mut Power, game: &Game, language: &Language) {
    let Some(script) = &power.script else { return };
    let text = power.worded.then(|| script.wording(language));
    let cost = script.cost_wording().map(|words| language.write(&words));
    for (field, words) in [("text", text), ("cost-text", cost)] {
        if let Some((id, words)) = game.field_id(field).zip(words) {
            power.record.set(id, Value::text(&words), power.record.span);
        }
    }
}

/// A built-in card has its twins among the language's phrases.
fn translate(record: &mut Record, game: &Game, language: &Language, sources: &Sources) {
    if language.has_phrases() && sources.is_builtin(record.span.file) {
        let texts = game
            .field_id("flavor")
            .map(|id| (Some(id), record.get(id).as_str()));
        let twin = |(field, text): (Option<FieldId>, Option<&str>)| {
            Some(Twin {
                language: language.code.to_string(),
                field,
                value: Value::text(&language.phrase(text?)?.text.text),
                span: record.span,
            })
        };
        record.twins = texts
            .into_iter()
            .chain([(None, Some(&*record.name))])
            .filter_map(twin)
            .collect();
    }
    record.translate(&language.code);
}

/// Turns the picture's settings, which are kept as typed, into their values.
fn read_art_settings(record: &mut Record, diagnostics: &mut Vec<Diagnostic>) {
    for (key, id) in schema::ART_SETTINGS.iter().zip(FieldId::ART_SETTINGS) {
        let Some((typed, span)) = record.get(id).as_str().zip(record.place(id)) else {
            continue;
        };
        let value = art::read(id, typed).unwrap_or_else(|art::Mismatch { wanted, example }| {
            let (key, typed) = (key.name, shortened(typed));
            let message = format!("`{key}` must be {wanted}, but it is `{typed}`");
            let help = format!("write it like this: `{key}: {example}`");
            diagnostics.push(
                Diagnostic::error(Code::WrongType, message)
                    .at(span)
                    .help(help),
            );
            Value::Broken
        });
        record.set(id, value, span);
    }
}

fn check_copies(record: &mut Record, diagnostics: &mut Vec<Diagnostic>) {
    let Some((copies, span)) = record
        .get(FieldId::COPIES)
        .number()
        .zip(record.place(FieldId::COPIES))
    else {
        return;
    };
    let name = quoted(&record.name);
    let diagnostic = if copies < 0.0 {
        Diagnostic::error(
            Code::WrongType,
            format!("{name} asks for {copies} copies, and the fewest is 0"),
        )
        .help("write 0 to print none")
    } else if copies > limits::PRINTED_CARDS as f64 {
        let (copies, most) = (grouped(copies as u64), grouped(limits::PRINTED_CARDS));
        Diagnostic::error(Code::TooLarge, format!("{name} asks for {copies} copies, and one print holds {most} cards at most"))
            .help("write a smaller number; if this is the card's own number, give its column another header")
    } else {
        return;
    };
    diagnostics.push(diagnostic.at(span));
    record.set(FieldId::COPIES, Value::Broken, span);
}
