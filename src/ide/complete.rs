//! What can be typed at a place in a card file.

use rustc_hash::FxHashSet;

use super::model::{Completion, Completions, FileKind};
use super::scope::Scope;
use super::{Analysis, Workspace};
use crate::collection::BUILTIN;
use crate::expr::{COLORS, function_names};
use crate::font::Fonts;
use crate::game::effect::{CHANCES, FORMS, Trigger};
use crate::game::schema::{self, Head, KeyType, Named};
use crate::game::{FieldType, Game, Kind, Role};
use crate::import::PLAIN;
use crate::syntax::{Cursor, canonical, quote};

impl Workspace {
    /// The options at `offset` in `text`, which may be newer than the project's file. Kinds and
    /// names come from the project as it was last set.
    pub fn complete(&mut self, text: &str, offset: usize) -> Completions {
        let mut units = 0;
        let at = text.char_indices().find_map(|(at, letter)| {
            units += letter.len_utf16();
            (units > offset).then_some(at)
        });
        let at = at.unwrap_or(text.len());
        let files = self.files.iter().map(|(path, _)| path);
        let files = files.filter(|path| path != super::MAIN).collect();
        let (from, options) = self.analysis().complete(text, at, files);
        Completions {
            from: text.get(..from).unwrap_or_default().encode_utf16().count(),
            options,
        }
    }
}

impl Analysis {
    /// The options at a byte of `text`. `files` are the paths that it could name.
    pub(super) fn complete(&self, text: &str, at: usize, files: Vec<String>) -> Options {
        let found = Cursor::new(text, at).and_then(|cursor| {
            let completer = Completer {
                analysis: self,
                files,
                before: text.get(..at)?,
                cursor: &cursor,
            };
            completer.options()
        });
        let (from, mut options) = found.unwrap_or((at, Vec::new()));
        let mut seen = FxHashSet::default();
        options.retain(|option| seen.insert(option.label.clone()));
        (from, options)
    }
}

/// Where the text starts that the options replace, and the options.
type Options = (usize, Vec<Completion>);

fn option(label: &str, help: &str) -> Completion {
    Completion {
        label: label.to_owned(),
        text: label.to_owned(),
        help: help.to_owned(),
    }
}

fn words<T: AsRef<str>>(all: impl IntoIterator<Item = T>) -> Vec<Completion> {
    all.into_iter()
        .map(|word| option(word.as_ref(), ""))
        .collect()
}

/// An option that is followed by more: a key by its colon, a block's words by a space.
fn start(label: &str, ending: &str, help: &str) -> Completion {
    Completion {
        text: [label, ending].concat(),
        ..option(label, help)
    }
}

struct Completer<'a> {
    analysis: &'a Analysis,
    files: Vec<String>,
    /// The text before the cursor.
    before: &'a str,
    cursor: &'a Cursor,
}

impl<'a> Completer<'a> {
    fn game(&self) -> &'a Game {
        self.analysis.game()
    }

    fn options(&self) -> Option<Options> {
        let cursor = self.cursor;
        let scope = Scope::at(&cursor.document, &cursor.path, self.game())?;
        if let Some(key) = &cursor.key {
            return self.icon_in_text().or_else(|| self.values(scope, key));
        }
        if scope.is(&schema::DECK) {
            return Some(self.quoted(self.name_start(), self.names(Named::Card)));
        }
        let typed = self.before.get(cursor.entry..)?;
        let (keyword, rest) = typed.split_once(' ').unwrap_or(("", typed));
        let named = scope
            .schema
            .blocks
            .iter()
            .find(|it| it.keyword() == canonical(keyword));
        let from = self.before.len() - rest.trim_start().len();
        match named.map(|schema| schema.head) {
            Some(Head::Reference(named @ (Named::Game | Named::Language))) => {
                Some((from, words(self.names(named))))
            }
            Some(Head::Reference(named)) => {
                let (from, mut options) = self.quoted(from, self.names(named));
                if named == Named::File && cursor.string.is_none() {
                    options.push(option("standard", "The game's own cards."));
                }
                Some((from, options))
            }
            Some(Head::Side) => Some((from, words(["front", "back", "box"]))),
            _ => (cursor.string.is_none()).then(|| (cursor.entry, self.entries(scope))),
        }
    }

    /// The keys that the block lacks, and the blocks that may stand in it.
    fn entries(&self, scope: Scope) -> Vec<Completion> {
        let game = self.game();
        let fields = scope.kind.into_iter().flat_map(Kind::typed_fields);
        let settings = game
            .settings
            .iter()
            .filter(|_| scope.is(&schema::HOUSE_RULES));
        let keys = (fields.map(|def| (def.name.as_str(), Some(&def.of))))
            .chain(settings.map(|setting| (setting.name.as_str(), Some(&setting.of))))
            .chain((scope.schema.keys().filter(|key| !key.alias)).map(|key| (key.name, None)));
        let mut options = Vec::new();
        for (name, of) in keys {
            if scope.block.field(name).is_none() || of == Some(&FieldType::Effect) {
                options.push(start(
                    name,
                    ": ",
                    &scope.help(name, game).unwrap_or_default(),
                ));
            }
        }
        for kind in scope
            .inner_role()
            .into_iter()
            .flat_map(|role| game.kinds_of(role))
        {
            let help = if kind.role == Role::Card {
                "A kind of card."
            } else {
                "A kind of power."
            };
            options.push(start(&kind.label, " ", help));
            let flags = kind.typed_fields().filter(|def| def.of == FieldType::Flag);
            options
                .extend(flags.map(|def| start(&format!("{} {}", def.name, kind.label), " ", help)));
        }
        options.extend(
            (scope.schema.blocks.iter()).map(|schema| start(schema.words, " ", schema.help)),
        );
        options
    }

    fn values(&self, scope: Scope, key: &str) -> Option<Options> {
        let (game, cursor) = (self.game(), self.cursor);
        let key = game
            .respelled(key)
            .filter(|_| scope.kind.is_some())
            .unwrap_or(key);
        let setting = game.setting(key).filter(|_| scope.is(&schema::HOUSE_RULES));
        let own = scope
            .kind
            .and_then(|kind| kind.field(key))
            .map(|def| &def.of);
        let of = match (scope.key(key), own.or(setting.map(|it| &it.of))) {
            (Some(key), _) => key.of,
            (None, Some(FieldType::Cost(things))) if !self.is_new_entry() => {
                return Some((self.word_start(), words(things)));
            }
            _ if cursor.follows_comma => KeyType::Text,
            (None, Some(FieldType::OneOf(choices))) => return Some((cursor.value, words(choices))),
            (None, Some(FieldType::Flag)) => KeyType::Flag,
            (None, Some(FieldType::Color)) => KeyType::Color,
            (None, Some(FieldType::Picture)) => KeyType::Picture,
            (None, Some(FieldType::Effect)) => KeyType::Effect,
            (None, None) if scope.is(&schema::LET) => KeyType::Expression,
            (None, None)
                if [&schema::KIND, &schema::POWER_KIND, &schema::MATCHES]
                    .iter()
                    .any(|it| scope.is(it)) =>
            {
                return Some(self.types());
            }
            _ => return None,
        };
        let from = cursor.value;
        let options = match of {
            KeyType::Name(
                named @ (Named::Card | Named::Deck | Named::Icon | Named::Font | Named::Part),
            )
            | KeyType::Names(named @ (Named::Card | Named::Deck))
                if !cursor.follows_comma || matches!(of, KeyType::Names(_)) =>
            {
                return Some(self.quoted(from, self.names(named)));
            }
            KeyType::Picture | KeyType::File
                if !cursor.follows_comma || cursor.string.is_some() =>
            {
                let kind = if of == KeyType::File {
                    None
                } else {
                    Some(FileKind::Picture)
                };
                let files = self
                    .files
                    .iter()
                    .filter(|it| kind.is_none_or(|kind| FileKind::of(it) == kind));
                return Some(self.quoted(from, files.cloned().collect()));
            }
            _ if cursor.string.is_some() => return None,
            KeyType::Names(named) => words(self.names(named)),
            KeyType::Condition | KeyType::Expression if !self.is_new_entry() => {
                return Some((self.word_start(), self.expression_words()));
            }
            _ if cursor.follows_comma => self.entries(scope),
            KeyType::Name(named) => words(self.names(named)),
            KeyType::Choice(choices) | KeyType::Size(choices) => words(choices),
            KeyType::Flag => words(["yes", "no"]),
            KeyType::Color | KeyType::Paint => words(COLORS),
            KeyType::Effect => Vec::from_iter(
                FORMS
                    .iter()
                    .map(|form| option(&form.write(&form.defaults()), form.label)),
            ),
            KeyType::Trigger => Trigger::ALL.map(|it| option(it.name(), &it.label())).into(),
            KeyType::Chance => CHANCES.map(|it| option(it.value, it.label)).into(),
            _ => return None,
        };
        Some((from, options))
    }

    /// Whether the cursor is in the first word after a comma, which starts the next key.
    fn is_new_entry(&self) -> bool {
        self.cursor.follows_comma && self.word_start() == self.cursor.value
    }

    /// The types that a kind can give a field.
    fn types(&self) -> Options {
        let typed = self.before.get(self.cursor.value..).unwrap_or_default();
        let rest = typed.strip_prefix("optional ").unwrap_or(typed);
        let mut options =
            Vec::from(schema::FIELD_TYPES.map(|(name, _, label)| option(name, label)));
        options.push(start(
            "one of",
            " ",
            "One of a list, such as `one of red, green`.",
        ));
        options.push(start(
            "cost of",
            " ",
            "A price, such as `cost of gold, wood`.",
        ));
        options.push(start("optional", " ", "A card may leave this field out."));
        (self.before.len() - rest.len(), options)
    }

    fn expression_words(&self) -> Vec<Completion> {
        let game = self.game();
        let fields = game.kinds.iter().flat_map(|kind| &kind.fields);
        let mut options = words(["name", "kind", "cards", "powers"]);
        options.extend(fields.map(|def| option(&def.name, "A field.")));
        options.extend(
            game.settings
                .iter()
                .map(|it| option(&it.name, "A setting.")),
        );
        options.extend(function_names().map(|name| start(name, "(", "A function.")));
        options
    }

    /// After the colon that starts `:heart:` in a text.
    fn icon_in_text(&self) -> Option<Options> {
        let (start_of_text, from) = (self.cursor.string?.0, self.word_start());
        let text = self.before.get(start_of_text..from)?.strip_suffix(':')?;
        let names = self.names(Named::Icon);
        let options = names.iter().map(|name| start(name, ":", "An icon."));
        (!text.ends_with(char::is_alphanumeric)).then(|| (from, options.collect()))
    }

    fn word_start(&self) -> usize {
        let in_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        self.before.trim_end_matches(in_word).len()
    }

    /// Where a card's name starts in a deck: after the count, if there is one.
    fn name_start(&self) -> usize {
        let typed = self.before.get(self.cursor.entry..).unwrap_or_default();
        let rest = typed.trim_start_matches(|c: char| c.is_ascii_digit());
        let name = match rest.len() == typed.len() {
            true => typed,
            false => (rest.trim_start().strip_prefix("x ")).unwrap_or(rest),
        };
        self.before.len() - name.trim_start().len()
    }

    /// Names with the quotes that are not there yet. Outside a string, they start at `from`.
    fn quoted(&self, from: usize, names: Vec<String>) -> Options {
        let complete = |name: &String| {
            let literal = quote(name);
            let text = match self.cursor.string {
                None => Some(literal.as_str()),
                Some((_, false)) => literal.strip_prefix('"'),
                Some((_, true)) => literal
                    .strip_prefix('"')
                    .and_then(|it| it.strip_suffix('"')),
            };
            Some(Completion {
                text: text?.to_owned(),
                ..option(name, "")
            })
        };
        let from = self.cursor.string.map_or(from, |(start, _)| start);
        (from, names.iter().filter_map(complete).collect())
    }

    fn names(&self, named: Named) -> Vec<String> {
        let defined = |keyword: &str| -> Vec<String> {
            let documents = self.analysis.documents().map(|(.., document)| document);
            let blocks = documents
                .chain([&self.cursor.document])
                .flat_map(|it| it.root().blocks());
            let blocks = blocks.filter(|block| block.keyword() == keyword);
            blocks
                .filter_map(|it| Some(it.name.as_ref()?.text.clone()))
                .collect()
        };
        let owned = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| name.to_owned()));
        let game = self.game();
        match named {
            Named::Icon => defined("icon"),
            Named::Part => defined("part"),
            Named::Font => [owned(&Fonts::default().names()), defined("font")].concat(),
            Named::Game => [owned(&BUILTIN), owned(&[PLAIN, &game.name])].concat(),
            Named::Group => owned(&["powers", "fields", "blanks"]),
            Named::Field => Vec::from_iter(
                (game.kinds.iter().flat_map(Kind::typed_fields)).map(|def| def.name.clone()),
            ),
            Named::File => {
                let can_use = |path: &&String| FileKind::of(path).holds_cards();
                self.files.iter().filter(can_use).cloned().collect()
            }
            _ => Vec::from_iter(self.analysis.names(named).into_iter().map(|it| it.value)),
        }
    }
}
