//! Reads `define game`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::schema::{DEFINE_GAME, GUIDE, LABELS, SETTINGS, SPELLINGS};
use rustc_hash::FxHashSet;

use super::kind::spelled;
use super::model::Passage;
use super::{CardSize, FieldType, Game, Play, Role, Rule, Setting, Value, house, keys};
use crate::diagnostic::words::{capitalized, grouped, shortened};
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::expr::{Compiler, Expr, FieldId, Level};
use crate::language::Language;
use crate::limits;
use crate::source::Sources;
use crate::syntax::{Block, Field, canonical};

const ENGINES: [(&str, Play); 3] = [
    ("duel", Play::Duel),
    ("bouts", Play::Bouts),
    ("march", Play::March),
];

/// The game's name in `game NAME` (whose name starts at word 1) or `define game NAME` (at word 2).
pub fn name_of(block: &Block, first_word: usize) -> Option<String> {
    let quoted = || block.name.as_ref().map(|name| canonical(&name.text));
    block
        .words_from(first_word)
        .map(|words| words.text)
        .or_else(quoted)
}

/// A game whose rules wait for the house rules, which may change the settings that they read.
pub struct Draft<'a> {
    game: Game,
    rules: Vec<&'a Block>,
    guides: Vec<&'a Block>,
    labels: Vec<&'a Field>,
    sources: &'a Sources,
}

impl<'a> Draft<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self {
            game: Game::empty(""),
            rules: Vec::new(),
            guides: Vec::new(),
            labels: Vec::new(),
            sources,
        }
    }

    /// Says which languages the cards are in. The first is that of the rules.
    pub fn set_languages(&mut self, languages: &[Arc<Language>]) {
        self.game.languages = languages.to_vec();
    }

    /// Adds one definition. A game that extends another is added after that one.
    pub fn define(&mut self, block: &'a Block, diagnostics: &mut Vec<Diagnostic>) {
        let entries: usize = block.blocks().map(|inner| inner.entries.len().max(1)).sum();
        if entries > limits::DEFINITIONS {
            let message = format!(
                "this game has more than {} entries",
                grouped(limits::DEFINITIONS as u64)
            );
            diagnostics.push(
                Diagnostic::error(Code::TooLarge, message)
                    .at(block.span)
                    .help("make the game smaller"),
            );
            return;
        }
        DEFINE_GAME.check(block, diagnostics);
        self.read_fields(block, diagnostics);
        self.read_kinds(block, diagnostics);
        let inherited = self.rules.len();
        for inner in block.blocks() {
            match inner.keyword() {
                "settings" => {
                    SETTINGS.check(inner, diagnostics);
                    first_fields(inner).for_each(|field| self.read_setting(field, diagnostics));
                }
                "spellings" => {
                    SPELLINGS.check(inner, diagnostics);
                    first_fields(inner).for_each(|field| self.read_spelling(field, diagnostics));
                }
                "labels" => {
                    LABELS.check(inner, diagnostics);
                    self.labels.extend(first_fields(inner));
                }
                "rule" => add_named(&mut self.rules, inherited, inner),
                "guide" => add_named(&mut self.guides, usize::MAX, inner),
                _ => {}
            }
        }
    }

    /// Applies the house rules, and reads the rules.
    pub fn finish(mut self, house_rules: &[&Block], diagnostics: &mut Vec<Diagnostic>) -> Game {
        let game = &mut self.game;
        game.check_formats(diagnostics);
        house::apply_settings(game, house_rules, self.sources, diagnostics);
        let of_house = house_rules
            .iter()
            .flat_map(|block| block.blocks())
            .filter(|b| b.keyword() == "rule");
        let blocks = self
            .rules
            .iter()
            .map(|&block| (block, false))
            .chain(of_house.map(|block| (block, true)));
        for (block, house) in blocks {
            if game.rules.len() >= limits::DEFINITIONS {
                let message = format!(
                    "there are more than {} rules",
                    grouped(limits::DEFINITIONS as u64)
                );
                diagnostics.push(
                    Diagnostic::error(Code::TooLarge, message)
                        .at(block.span)
                        .help("take some out"),
                );
                break;
            }
            let Some(rule) = Rule::read(block, house, game, diagnostics) else {
                continue;
            };
            match game.rules.iter().find(|known| known.code == rule.code) {
                Some(known) => {
                    let place = self.sources.describe(known.span, rule.span);
                    diagnostics.push(keys::duplicate_name(
                        "a rule", &rule.code, rule.span, &place,
                    ));
                }
                None => game.rules.push(rule),
            }
        }
        house::apply_ignores(game, house_rules, diagnostics);
        for block in self.guides {
            GUIDE.check(block, diagnostics);
            let heading = keys::name(block, diagnostics);
            let field = GUIDE.require(block, "text", diagnostics);
            let lines = field
                .iter()
                .flat_map(|field| &field.values)
                .filter_map(|value| {
                    let mut compiler = Compiler::new(game.vocabulary(), Level::Deck, &[]);
                    let line = compiler
                        .phrase(value)
                        .map_err(|diagnostic| diagnostics.push(diagnostic))
                        .ok()?;
                    Some((line, compiler.settings_read))
                });
            let lines = lines.collect();
            let passage = heading.map(|name| Passage {
                heading: game.language().translate(&name.text).to_owned(),
                lines,
            });
            game.guide.extend(passage);
        }
        for field in self.labels {
            match read_label(field, game) {
                Ok(label) => game.labels.insert(0, label),
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        self.game
    }

    /// A key has no spaces, so `super-legend` stands for the kind `super legend`.
    fn read_spelling(&mut self, field: &Field, diagnostics: &mut Vec<Diagnostic>) {
        let mut known = vec!["name".to_owned(), "kind".to_owned()];
        for kind in &self.game.kinds {
            known.extend(kind.fields.iter().map(|def| def.name.clone()));
            known.push(kind.name.clone());
            for def in &kind.fields {
                if let FieldType::OneOf(choices) = &def.of {
                    known.extend(choices.iter().map(|choice| canonical(choice)));
                }
            }
        }
        let mut keys: Vec<String> = known.iter().map(|name| name.replace(' ', "-")).collect();
        let key = &field.key.text;
        let name = known
            .iter()
            .zip(&keys)
            .find(|(_, it)| *it == key)
            .map(|(name, _)| name);
        let others =
            (field.values.iter()).map(|value| (value.words(), name.unwrap_or(key).clone()));
        self.game.spellings.extend(others);
        if name.is_none() {
            keys.sort();
            keys.dedup();
            let message = format!(
                "`{}` is not a field or a kind of this game, so other words for it do nothing",
                shortened(key)
            );
            let diagnostic = Diagnostic::warning(Code::UnknownName, message).at(field.key.span);
            // It may be a word of the language, such as `deck`, and no slip. So there is no fix.
            diagnostics.push(diagnostic.help(suggestion(key, keys.iter().map(String::as_str))));
        }
    }

    fn read_fields(&mut self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let game = &mut self.game;
        game.name = name_of(block, 2).unwrap_or_default();
        let mut text = |key: &str| {
            DEFINE_GAME
                .value(block, key, diagnostics)
                .as_str()
                .map(str::to_owned)
        };
        game.title = text("title").unwrap_or_else(|| title_case(&game.name));
        game.by = text("by").or(game.by.take());
        if let Some(copies) = DEFINE_GAME.value(block, "copies", diagnostics).number() {
            game.copies = if copies < 0.0 {
                game.copies
            } else {
                copies as u64
            };
            let negative = block.field("copies").filter(|_| copies < 0.0);
            diagnostics.extend(negative.map(|field| {
                Diagnostic::error(Code::WrongType, "the fewest copies of a card are 0")
                    .at(field.span())
                    .help("write `copies: 3`")
            }));
        }
        if let Value::Picture(path) = DEFINE_GAME.value(block, "standard", diagnostics) {
            game.standard = Some((*path).clone());
        }
        if let Value::Flag(allowed) = DEFINE_GAME.value(block, "same-names", diagnostics) {
            game.same_names = allowed;
        }
        if let Value::Flag(guesses) = DEFINE_GAME.value(block, "guess-columns", diagnostics) {
            game.guesses_columns = guesses;
        }

        if let Some(severity) = DEFINE_GAME
            .value(block, "missing-art", diagnostics)
            .as_str()
        {
            game.spare_art = severity == "warning";
        }

        game.text_limits.read(block, diagnostics);

        let engine = DEFINE_GAME.value(block, "play", diagnostics);
        let engine = ENGINES
            .iter()
            .find(|(name, _)| engine.as_str() == Some(name));
        game.play = engine.map(|&(_, play)| play).or(game.play);
        game.size = CardSize::read(block, diagnostics).unwrap_or(game.size);
        if let Some(field) = block.field("shape") {
            game.usual_format.read_shape(field, diagnostics);
        }
    }

    /// Declares the kinds. One that is `like` a later one waits for it.
    fn read_kinds(&mut self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let mut waiting: Vec<(&Block, Role, Option<String>)> = Vec::new();
        for inner in block.blocks() {
            let role = match inner.keyword() {
                "kind" => Role::Card,
                "power" => Role::Power,
                "matches" => Role::Match,
                _ => continue,
            };
            let name = spelled(inner, role, self.sources).map(|(name, _)| name);
            match (waiting.iter().find(|(.., known)| *known == name), &name) {
                (Some((first, ..)), Some(name)) => {
                    let place = self.sources.describe(first.span, inner.span);
                    diagnostics.push(keys::duplicate_name("a kind", name, inner.span, &place));
                }
                _ => waiting.push((inner, role, name)),
            }
        }
        while !waiting.is_empty() {
            let model_of = |index: usize| {
                let like = waiting.get(index)?.0.field("like")?.values.first()?.words();
                waiting
                    .iter()
                    .position(|(.., name)| name.as_ref() == Some(&like))
            };
            let chain = std::iter::successors(Some(0), |&index| model_of(index));
            let (inner, role, _) = waiting.remove(chain.take(limits::NESTING).last().unwrap_or(0));
            self.game.declare(inner, role, self.sources, diagnostics);
        }
    }

    /// Reads `name: value`, `name: value, TYPE` or `name: one of a, b`.
    fn read_setting(&mut self, field: &Field, diagnostics: &mut Vec<Diagnostic>) {
        let Some((first, rest)) = field.values.split_first() else {
            return;
        };
        let known = self
            .game
            .settings
            .iter()
            .position(|setting| setting.name == field.key.text);
        let usual = Field {
            key: field.key.clone(),
            values: vec![first.clone()],
        };
        let (of, value) = match FieldType::named(&field.values) {
            Some((FieldType::OneOf(choices), _)) => {
                let value = choices
                    .first()
                    .map(|choice| Value::text(choice))
                    .unwrap_or_default();
                (FieldType::OneOf(choices), value)
            }
            _ => {
                let of = match known.and_then(|index| self.game.settings.get(index)) {
                    Some(inherited) if rest.is_empty() => inherited.of.clone(),
                    _ if rest.is_empty() => FieldType::shown_by(first),
                    _ => FieldType::declared(rest)
                        .map(|(of, _)| of)
                        .unwrap_or_else(|diagnostic| {
                            diagnostics.push(diagnostic);
                            FieldType::Unknown
                        }),
                };
                let value = of.read_or_report(&usual, diagnostics);
                (of, value)
            }
        };
        let setting = Setting {
            name: usual.key.text,
            of,
            usual: value.clone(),
            value,
            house: None,
        };
        match known.and_then(|index| self.game.settings.get_mut(index)) {
            Some(inherited) => *inherited = setting,
            None => self.game.settings.push(setting),
        }
    }
}

fn read_label(field: &Field, game: &Game) -> Result<(FieldId, Expr), Diagnostic> {
    let key = &field.key.text;
    let id = game.field_id(key).ok_or_else(|| {
        let message = format!("`{}` is not a field of this game", shortened(key));
        let fields = game.kinds.iter().flat_map(|kind| kind.typed_fields());
        let error = Diagnostic::error(Code::UnknownField, message).at(field.key.span);
        error.suggest(
            key,
            BTreeSet::from_iter(fields.map(|def| def.name.as_str())),
        )
    })?;
    let mut compiler = Compiler::new(game.vocabulary(), Level::Deck, &[]);
    Ok((id, compiler.phrase(keys::single(field)?)?))
}

/// A block's fields, without those that repeat an earlier key.
fn first_fields(block: &Block) -> impl Iterator<Item = &Field> {
    let mut seen = FxHashSet::default();
    block
        .fields()
        .filter(move |field| seen.insert(&field.key.text))
}

/// Adds a block, in place of one of the same name among the first `replaceable`.
fn add_named<'a>(blocks: &mut Vec<&'a Block>, replaceable: usize, block: &'a Block) {
    let name = |block: &Block| block.name.as_ref().map(|name| canonical(&name.text));
    let wanted = name(block);
    match blocks
        .iter_mut()
        .take(replaceable)
        .find(|known| name(known) == wanted)
    {
        Some(known) => *known = block,
        None => blocks.push(block),
    }
}

/// "space-bobers" as "Space Bobers".
pub fn title_case(name: &str) -> String {
    name.split(['-', ' '])
        .map(capitalized)
        .collect::<Vec<String>>()
        .join(" ")
}
