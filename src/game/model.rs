//! A game, with the house rules in force.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::format::Declared;
use super::{
    CardSize, FieldId, Kind, KindId, Record, Role, Rule, Setting, TextLimits, Value, schema,
};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Expr, Vocabulary};
use crate::language::Language;
use crate::limits;
use crate::source::Span;
use crate::syntax::{self, canonical};

/// Copies of each card, unless the game, the card or a flag says otherwise.
const COPIES: u64 = 3;

#[derive(Clone, Debug)]
pub struct Game {
    /// As `game NAME` spells it, in canonical words.
    pub name: String,
    pub title: String,
    /// Who made it.
    pub by: Option<String>,
    /// Of the kinds that have no size of their own; see [`format`](Self::format).
    pub size: CardSize,
    pub(super) usual_format: Declared,
    pub(super) formats: FxHashMap<KindId, Declared>,
    pub text_limits: TextLimits,
    pub copies: u64,
    /// Several cards may have one name.
    pub same_names: bool,
    /// A picture that is not there is only a warning, and the card gets its emblem.
    pub spare_art: bool,
    /// It was written from a spreadsheet, so what its cells hold counts for more than its headers.
    pub guesses_columns: bool,
    pub play: Option<Play>,
    /// The file that `use standard` reads, as typed, and where.
    pub standard: Option<(String, Span)>,
    pub settings: Vec<Setting>,
    /// Of every role; see [`kinds_of`](Self::kinds_of).
    pub kinds: Vec<Kind>,
    /// Another spelling, and the field or kind that it stands for, both in canonical words.
    pub spellings: Vec<(String, String)>,
    /// The game's rules, then the house's.
    pub rules: Vec<Rule>,
    /// How to play.
    pub guide: Vec<Passage>,
    /// What the page of rules says about a field of a card. The first for a field counts.
    pub labels: Vec<(FieldId, Expr)>,
    /// The notes in the house rules.
    pub notes: Vec<String>,
    /// Those that the cards are in. The first is the collection's own.
    pub languages: Vec<Arc<Language>>,
    field_ids: FxHashMap<String, FieldId>,
}

/// A part of the guide to a game.
#[derive(Clone, Debug)]
pub struct Passage {
    pub heading: String,
    /// Each paragraph, with the settings that it reads.
    pub lines: Vec<(Expr, Vec<String>)>,
}

/// The engine that can play a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// As Thingamabobers is played.
    Duel,
    /// As the Customizable Rules Game is played.
    Bouts,
    /// As Battlemarch is played.
    March,
}

impl Play {
    pub fn most_players(self) -> usize {
        match self {
            Self::Duel => limits::PLAYERS,
            Self::Bouts | Self::March => 2,
        }
    }
}

impl Game {
    /// A game with no kinds and no rules.
    pub fn empty(name: &str) -> Self {
        let common = schema::CARD.key_names().chain(schema::POWER.key_names());
        let field_ids = common
            .filter(|name| schema::ART_SETTINGS.iter().all(|key| key.name != *name))
            .enumerate()
            .map(|(id, name)| (name.to_owned(), FieldId(id)));
        let mut game = Self {
            name: name.to_owned(),
            title: name.to_owned(),
            by: None,
            size: CardSize::POKER,
            usual_format: Declared::default(),
            formats: FxHashMap::default(),
            text_limits: TextLimits::default(),
            copies: COPIES,
            same_names: false,
            spare_art: false,
            guesses_columns: false,
            play: None,
            standard: None,
            settings: Vec::new(),
            kinds: Vec::new(),
            spellings: Vec::new(),
            rules: Vec::new(),
            guide: Vec::new(),
            labels: Vec::new(),
            notes: Vec::new(),
            languages: Vec::new(),
            field_ids: field_ids.collect(),
        };
        let matches = game.new_kind("match".to_owned(), "match", Role::Match);
        game.kinds.push(matches);
        game
    }

    /// What expressions can name.
    pub fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            title: &self.title,
            kinds: &self.kinds,
            settings: &self.settings,
            spellings: &self.spellings,
            languages: &self.languages,
        }
    }

    /// The language of the rules, and of blank cards.
    pub fn language(&self) -> Arc<Language> {
        let first = self.languages.first().cloned();
        first.unwrap_or_else(Language::english)
    }

    pub fn kind(&self, id: KindId) -> Option<&Kind> {
        self.vocabulary().kind(id)
    }

    /// The kinds of one role, in the order of the definition.
    pub fn kinds_of(&self, role: Role) -> impl Iterator<Item = &Kind> + Clone {
        self.vocabulary().kinds_of(role)
    }

    /// The kind that these canonical words name, in any of its spellings.
    pub fn kind_named(&self, words: &str, role: Role) -> Option<&Kind> {
        self.vocabulary().kind_named(words, role)
    }

    /// The field or kind for which these canonical words are another spelling.
    pub fn respelled(&self, words: &str) -> Option<&str> {
        self.vocabulary().respelled(words)
    }

    pub fn field_id(&self, name: &str) -> Option<FieldId> {
        self.field_ids.get(name).copied()
    }

    /// A record's field by its name. It is missing if the game has no such field.
    pub fn value<'r>(&self, record: &'r Record, name: &str) -> &'r Value {
        self.field_id(name)
            .map_or(&Value::Missing, |id| record.get(id))
    }

    pub fn setting(&self, name: &str) -> Option<&Setting> {
        self.vocabulary().setting(name)
    }

    /// The index of the rule that `ignore:` or `breaks:` names.
    pub fn rule_named(&self, value: &syntax::Value) -> Result<usize, Diagnostic> {
        let code = canonical(&value.text);
        self.rules
            .iter()
            .position(|rule| *rule.code == code)
            .ok_or_else(|| {
                let message = match Code::LANGUAGE.contains(&code.as_str()) {
                    true => {
                        format!("`{code}` is not a rule of the game, so it cannot be switched off")
                    }
                    false => format!("{} has no rule `{}`", self.title, shortened(&code)),
                };
                Diagnostic::error(Code::UnknownRule, message)
                    .at(value.span)
                    .suggest(&code, self.rules.iter().map(|rule| &*rule.code))
            })
    }

    pub(super) fn intern(&mut self, name: &str) -> FieldId {
        let next = FieldId(self.field_ids.len());
        *self.field_ids.entry(name.to_owned()).or_insert(next)
    }
}
