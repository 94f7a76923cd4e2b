//! The rules in force, in plain words.

use crate::collection::Collection;
use crate::diagnostic::Severity;
use crate::diagnostic::words::{listed, quoted};
use crate::expr::{Evaluator, Expr};
use crate::game::{Game, Rule, Setting};

/// What `deckpress rules` shows, and `--rules` prints.
#[derive(Debug)]
pub struct RuleBook {
    pub title: String,
    /// Who made the game.
    pub by: Option<String>,
    /// Headings, each with at least one paragraph.
    pub sections: Vec<(String, Vec<Paragraph>)>,
}

#[derive(Debug)]
pub struct Paragraph {
    /// Plain text with no markup and no line ends.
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
        let game = &collection.game;
        let rules = game.rules.iter().map(|rule| state(rule, game)).collect();
        let mut sections = vec![("Cards and decks".to_owned(), rules)];
        for passage in &game.guide {
            let lines = passage.lines.iter().map(|(text, settings)| Paragraph {
                change: changed_settings(settings, game),
                ..Paragraph::plain(words(text, game))
            });
            sections.push((passage.heading.clone(), lines.collect()));
        }
        let settings = game.settings.iter().map(|setting| Paragraph {
            change: changed_settings(std::slice::from_ref(&setting.name), game),
            ..Paragraph::plain(format!("{}: {}", setting.name, setting.value))
        });
        // A game with a guide has said all this in words.
        sections.push((
            "Settings".to_owned(),
            settings.filter(|_| game.guide.is_empty()).collect(),
        ));
        sections.push((
            "House rules".to_owned(),
            house_rules(game).map(Paragraph::plain).collect(),
        ));
        sections.push((
            "Cards that break rules".to_owned(),
            waivers(collection).map(Paragraph::plain).collect(),
        ));
        sections.retain(|(_, paragraphs): &(String, Vec<Paragraph>)| !paragraphs.is_empty());
        Self {
            title: game.title.clone(),
            by: game.by.clone(),
            sections,
        }
    }
}

/// The house rules in force and the rules that cards break, a line each.
pub fn departures(collection: &Collection) -> (Vec<String>, Vec<String>) {
    (
        house_rules(&collection.game).collect(),
        waivers(collection).collect(),
    )
}

/// A rule in plain words.
pub fn says(rule: &Rule, game: &Game) -> String {
    words(&rule.says, game)
}

fn words(expr: &Expr, game: &Game) -> String {
    let text = Evaluator::constant(game.vocabulary(), expr)
        .unwrap_or_default()
        .to_string();
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

fn state(rule: &Rule, game: &Game) -> Paragraph {
    let change = match (rule.ignored, rule.house) {
        (true, _) => Some("house rule: switched off".to_owned()),
        (_, true) => Some("house rule: added".to_owned()),
        _ => changed_settings(&rule.settings, game),
    };
    let aside = match rule.severity {
        Severity::Error => "",
        Severity::Warning => " (Only a warning.)",
        Severity::Note => " (Only a note.)",
    };
    Paragraph {
        text: says(rule, game) + aside,
        code: Some(rule.code.to_string()),
        change,
    }
}

fn changed_settings(names: &[String], game: &Game) -> Option<String> {
    let changed = game
        .settings
        .iter()
        .filter(|setting| setting.is_changed() && names.contains(&setting.name));
    let changes = listed(changed.map(setting_in_words), "and");
    (!changes.is_empty()).then(|| format!("house rule, changed: {changes}"))
}

fn setting_in_words(setting: &Setting) -> String {
    let Setting {
        name, value, usual, ..
    } = setting;
    if setting.is_changed() {
        format!("{name} is {value}, not {usual}")
    } else {
        format!("{name} is {value}, as usual")
    }
}

fn house_rules(game: &Game) -> impl Iterator<Item = String> {
    let settings = game
        .settings
        .iter()
        .filter(|setting| setting.house.is_some())
        .map(setting_in_words);
    let rules = game
        .rules
        .iter()
        .filter_map(|rule| match (rule.ignored, rule.house) {
            (true, _) => Some(format!("the rule {} is switched off", rule.code)),
            (_, true) => Some(format!(
                "the rule {} is added. {}",
                rule.code,
                says(rule, game)
            )),
            _ => None,
        });
    settings
        .chain(rules)
        .chain(game.notes.iter().map(|note| note.replace('\n', " ")))
}

fn waivers(collection: &Collection) -> impl Iterator<Item = String> {
    collection.cards.iter().filter_map(|card| {
        let rules = card
            .powers
            .iter()
            .flat_map(|power| &power.breaks)
            .filter_map(|&rule| collection.game.rules.get(rule));
        let codes = listed(rules.map(|rule| &rule.code), "and");
        (!codes.is_empty()).then(|| format!("{} waives {codes}", quoted(&card.record.name)))
    })
}
