//! One rule of a game or a house.

use std::sync::Arc;

use super::schema::RULE;
use super::{FieldId, Game, Kind, KindId, Role, keys};
use crate::diagnostic::words::{listed, shortened};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::expr::{Compiler, Expr, Level, Type, Want};
use crate::source::Span;
use crate::syntax::{Block, Field, Word, canonical};

const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

#[derive(Clone, Debug)]
pub struct Rule {
    pub code: Arc<str>,
    pub severity: Severity,
    /// The rule once for each level of subject that it names.
    pub tests: Vec<Test>,
    /// The rule in plain words, from the settings alone.
    pub says: Expr,
    /// The settings that it reads.
    pub settings: Vec<String>,
    /// It stands in the house rules.
    pub house: bool,
    /// The house rules have switched it off.
    pub ignored: bool,
    pub span: Span,
}

/// What a rule asks of cards, of powers, of decks or of matches.
#[derive(Clone, Debug)]
pub struct Test {
    pub subject: RuleSubject,
    pub require: Expr,
    pub message: Expr,
    pub help: Expr,
    /// The subject's only field that `require` reads: a problem is shown there.
    pub field: Option<FieldId>,
}

#[derive(Clone, Debug)]
pub struct RuleSubject {
    pub level: Level,
    /// For cards and powers, which kinds.
    pub kinds: Vec<KindId>,
}

impl Rule {
    pub(super) fn read(
        block: &Block,
        house: bool,
        game: &Game,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        RULE.check(block, diagnostics);
        let name = keys::name(block, diagnostics)?;
        let code = canonical(&name.text);
        if Code::LANGUAGE.contains(&code.as_str()) {
            let message = format!("deckpress itself already uses the code `{code}`");
            diagnostics.push(
                Diagnostic::error(Code::DuplicateName, message)
                    .at(name.span)
                    .help("give the rule another code"),
            );
            return None;
        }
        let severity = RULE.value(block, "severity", diagnostics);
        let severity = SEVERITIES
            .into_iter()
            .find(|known| severity.as_str() == Some(known.as_str()));
        let require = RULE.require(block, "require", diagnostics);
        let typed = require.map(Field::typed).unwrap_or_default();
        let typed = typed.split_whitespace().collect::<Vec<&str>>().join(" ");
        let subjects = subjects(block, game, diagnostics);

        let mut plain = Compiler::new(game.vocabulary(), Level::Deck, &[]);
        let says = block.field("says").map(|field| {
            let says = keys::single(field).and_then(|it| plain.phrase(it));
            says.map_err(|it| diagnostics.push(it))
                .unwrap_or(Expr::BROKEN)
        });
        let mut settings = Vec::new();
        let tests = subjects.into_iter().filter_map(|subject| {
            let mut compiler = Compiler::new(game.vocabulary(), subject.level, &subject.kinds);
            let require = compiler
                .field(require?, Want::Type(Type::Flag), diagnostics)
                .expr;
            settings.append(&mut compiler.settings_read);
            let field = require.only_field();
            let mut words = |key: &str| {
                block
                    .field(key)
                    .map(|field| compiler.words(field, diagnostics))
            };
            let message = words("message")
                .unwrap_or_else(|| Expr::about_name(&format!(" breaks the rule `{code}`")));
            let help =
                words("help").unwrap_or_else(|| Expr::text(&format!("the rule asks for: {typed}")));
            Some(Test {
                subject,
                require,
                message,
                help,
                field,
            })
        });
        let tests = tests.collect();
        let says = says.unwrap_or_else(|| {
            let subjects = listed(block.subjects.iter().map(|word| &word.text), "and");
            let read = game
                .settings
                .iter()
                .filter(|it| settings.contains(&it.name));
            let values = listed(read.map(|it| format!("{} is {}", it.name, it.value)), "and");
            let joint = if values.is_empty() { "" } else { ", where " };
            Expr::text(&format!("For {subjects}: {typed}{joint}{values}"))
        });
        let severity = severity.unwrap_or(Severity::Error);
        Some(Self {
            code: code.into(),
            severity,
            tests,
            says,
            settings,
            house,
            ignored: false,
            span: block.span,
        })
    }
}

/// What follows `on`, gathered by level.
fn subjects(block: &Block, game: &Game, diagnostics: &mut Vec<Diagnostic>) -> Vec<RuleSubject> {
    if block.subjects.is_empty() {
        diagnostics.push(
            Diagnostic::error(
                Code::MissingField,
                "this rule does not say what it is about",
            )
            .at(block.span)
            .help("add `on cards`, `on deck`, `on match` or `on` and a kind before its `{`"),
        );
    }
    let mut subjects: Vec<RuleSubject> = Vec::new();
    for word in &block.subjects {
        match subject(word, game) {
            Ok(new) => match subjects.iter_mut().find(|known| known.level == new.level) {
                Some(known) => known.kinds.extend(new.kinds),
                None => subjects.push(new),
            },
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    subjects
}

fn subject(word: &Word, game: &Game) -> Result<RuleSubject, Diagnostic> {
    let all = |role: Role| game.kinds_of(role).map(|kind| kind.id).collect();
    let one = |role: Role| {
        game.kind_named(&word.text, role)
            .map(|kind: &Kind| vec![kind.id])
    };
    let (level, kinds) = match (word.text.as_str(), one(Role::Card), one(Role::Power)) {
        ("deck" | "decks", ..) => (Level::Deck, Vec::new()),
        ("match" | "matches", ..) => (Level::Match, all(Role::Match)),
        (_, Some(kinds), _) => (Level::Card, kinds),
        (_, _, Some(kinds)) => (Level::Power, kinds),
        ("cards", ..) => (Level::Card, all(Role::Card)),
        ("powers", ..) => (Level::Power, all(Role::Power)),
        (words, ..) => {
            let known = game
                .kinds
                .iter()
                .map(|kind| kind.name.as_str())
                .chain(["cards", "powers", "deck"]);
            return Err(Diagnostic::error(
                Code::UnknownKind,
                format!("{} has no kind `{}`", game.title, shortened(words)),
            )
            .at(word.span)
            .suggest(words, known));
        }
    };
    Ok(RuleSubject { level, kinds })
}
