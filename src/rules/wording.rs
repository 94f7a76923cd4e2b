//! The rules in force, in plain words and in the collection's language.

use rustc_hash::FxHashSet;

use crate::collection::{Card, Collection};
use crate::diagnostic::Severity;
use crate::diagnostic::words::{listed, quoted};
use crate::expr::{Evaluator, Expr};
use crate::game::{Game, Rule, Setting};
use crate::language::{Language, Message, say};

/// What `deckpress rules` shows, and `--rules` prints.
#[derive(Debug)]
pub struct RuleBook {
    pub title: String,
    /// Who made the game, as a line under the title.
    pub by: Option<String>,
    /// Each has at least one paragraph.
    pub sections: Vec<Section>,
}

#[derive(Debug)]
pub struct Section {
    pub topic: Topic,
    pub heading: String,
    pub paragraphs: Vec<Paragraph>,
}

/// What a section is about, in the order of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// One of the game's guides. Its paragraphs have markup.
    Guide,
    /// The words that the cards use. Its paragraphs have markup.
    Glossary,
    /// Its paragraphs are plain text.
    Rules,
}

#[derive(Debug)]
pub struct Paragraph {
    /// With no line ends.
    pub text: String,
    /// The code of the rule that it states.
    pub code: Option<String>,
    /// How the house rules changed it, if they did.
    pub change: Option<String>,
}

impl Paragraph {
    fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            code: None,
            change: None,
        }
    }
}

impl RuleBook {
    pub fn new(collection: &Collection) -> Self {
        Self::for_cards(collection, &Vec::from_iter(&collection.cards), Vec::new())
    }

    /// Its glossary explains the effects of these cards, and has `more` terms and meanings, in markup.
    pub fn for_cards(
        collection: &Collection,
        cards: &[&Card],
        more: Vec<(String, String)>,
    ) -> Self {
        let (game, language) = (&collection.game, collection.game.language());
        let writer = Writer {
            game,
            language: &language,
        };
        let guides = game.guide.iter().map(|passage| {
            let lines = passage.lines.iter().map(|(text, settings)| Paragraph {
                change: writer.changed_settings(settings),
                ..Paragraph::plain(words(text, game))
            });
            Section {
                topic: Topic::Guide,
                heading: passage.heading.clone(),
                paragraphs: lines.collect(),
            }
        });
        let settings = game.settings.iter().map(|setting| Paragraph {
            change: writer.changed_settings(std::slice::from_ref(&setting.name)),
            ..Paragraph::plain(format!("{}: {}", setting.name, setting.value))
        });
        let plain = |lines: Vec<String>| Vec::from_iter(lines.into_iter().map(Paragraph::plain));
        let others = [
            (
                Topic::Glossary,
                "glossary",
                plain(writer.glossary(cards, more)),
            ),
            (
                Topic::Rules,
                "cards-and-decks",
                game.rules.iter().map(|it| writer.rule(it)).collect(),
            ),
            // A game with a guide has said all this in words.
            (
                Topic::Rules,
                "settings",
                settings.filter(|_| game.guide.is_empty()).collect(),
            ),
            (Topic::Rules, "house-rules", plain(writer.house_rules())),
            (Topic::Rules, "waivers", plain(writer.waivers(collection))),
        ];
        let others = others.map(|(topic, heading, paragraphs)| Section {
            topic,
            heading: language.write(&say(heading)),
            paragraphs,
        });
        let by = |by: &String| language.write(&say("by").with("who", language.translate(by)));
        Self {
            title: game.title.clone(),
            by: game.by.as_ref().map(by),
            sections: guides
                .chain(others)
                .filter(|it| !it.paragraphs.is_empty())
                .collect(),
        }
    }
}

/// The house rules in force and the rules that cards break, a line each and in English.
pub fn departures(collection: &Collection) -> (Vec<String>, Vec<String>) {
    let writer = Writer {
        game: &collection.game,
        language: &Language::english(),
    };
    (writer.house_rules(), writer.waivers(collection))
}

/// A rule in plain words.
pub fn says(rule: &Rule, game: &Game) -> String {
    words(&rule.says, game)
}

/// What an expression that reads no card prints, on one line.
pub fn words(expr: &Expr, game: &Game) -> String {
    let text = Evaluator::constant(game.vocabulary(), expr)
        .unwrap_or_default()
        .to_string();
    // A space that does not break stays what it is.
    let words = text.split(|it: char| it.is_whitespace() && it != '\u{a0}');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

struct Writer<'a> {
    game: &'a Game,
    language: &'a Language,
}

impl Writer<'_> {
    fn rule(&self, rule: &Rule) -> Paragraph {
        let change = match (rule.ignored, rule.house) {
            (true, _) => Some(self.language.write(&say("house-off"))),
            (_, true) => Some(self.language.write(&say("house-added"))),
            _ => self.changed_settings(&rule.settings),
        };
        let key = match rule.severity {
            Severity::Error => "as-typed",
            Severity::Warning => "only-a-warning",
            Severity::Note => "only-a-note",
        };
        Paragraph {
            text: self
                .language
                .write(&say(key).with("text", says(rule, self.game))),
            code: Some(rule.code.to_string()),
            change,
        }
    }

    fn changed_settings(&self, names: &[String]) -> Option<String> {
        let settings = self.game.settings.iter();
        let changed = settings.filter(|it| it.is_changed() && names.contains(&it.name));
        let changes = Message::list(changed.map(setting).collect(), "comma", "both")?;
        Some(
            self.language
                .write(&say("house-changed").with("changes", changes)),
        )
    }

    fn house_rules(&self) -> Vec<String> {
        let game = self.game;
        let settings = game.settings.iter().filter(|it| it.house.is_some());
        let rule = |rule: &Rule| {
            let words = match (rule.ignored, rule.house) {
                (true, _) => say("rule-off"),
                (_, true) => say("rule-added").with("text", says(rule, game)),
                _ => return None,
            };
            Some(words.with("code", &rule.code))
        };
        let changes = settings
            .map(setting)
            .chain(game.rules.iter().filter_map(rule));
        let notes = game.notes.iter().map(|note| note.replace('\n', " "));
        changes
            .map(|it| self.language.write(&it))
            .chain(notes)
            .collect()
    }

    fn waivers(&self, collection: &Collection) -> Vec<String> {
        let and = self.language.write(&say("both"));
        let waiver = |card: &Card| {
            let rules = card.powers.iter().flat_map(|power| &power.breaks);
            let rules = rules.filter_map(|&rule| self.game.rules.get(rule));
            let codes =
                Some(listed(rules.map(|rule| &rule.code), &and)).filter(|it| !it.is_empty())?;
            let words = say("waives").with("card", quoted(card.record.printed_name()));
            Some(self.language.write(&words.with("codes", codes)))
        };
        collection.cards.iter().filter_map(waiver).collect()
    }

    /// `more`, and then each term that the wording of an effect uses, in the order of the alphabet.
    fn glossary(&self, cards: &[&Card], more: Vec<(String, String)>) -> Vec<String> {
        let powers = cards.iter().flat_map(|card| &card.powers);
        let scripts = powers
            .filter(|it| it.worded)
            .filter_map(|it| it.script.as_ref());
        let mut keys = FxHashSet::default();
        for sentence in
            scripts.flat_map(|script| script.sentences().into_iter().chain(script.cost_wording()))
        {
            sentence.keys(&mut |key| _ = keys.insert(key));
        }
        let form = |key, form| self.language.form(key, form).map(str::to_owned);
        let mut entries = Vec::from_iter(
            keys.into_iter()
                .filter_map(|key| form(key, "term").zip(form(key, "means"))),
        );
        entries
            .sort_by_cached_key(|(term, means)| (crate::syntax::unaccented(term), means.clone()));
        entries.dedup();
        let line = |(term, means)| {
            self.language
                .write(&say("definition").with("term", term).with("means", means))
        };
        let entries = entries
            .into_iter()
            .map(|(term, means)| (format!("**{term}**"), means));
        more.into_iter().chain(entries).map(line).collect()
    }
}

fn setting(setting: &Setting) -> Message {
    let words = match setting.is_changed() {
        true => say("setting-changed").with("usual", &setting.usual),
        false => say("setting-kept"),
    };
    words
        .with("name", &setting.name)
        .with("value", &setting.value)
}
