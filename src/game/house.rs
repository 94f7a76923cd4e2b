//! Applies `house rules` to a game.

use super::schema::HOUSE_RULES;
use super::{FieldType, Game, Value, keys};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Sources;
use crate::syntax::{Block, Entry, Field};

/// Takes the settings and the notes, and reports what does not belong.
pub fn apply_settings(
    game: &mut Game,
    blocks: &[&Block],
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for entry in blocks.iter().flat_map(|block| &block.entries) {
        match entry {
            Entry::Field(field) if field.key.text == "ignore" => {}
            Entry::Field(field) if field.key.text == "note" => {
                let note = FieldType::Text.read_or_report(field, diagnostics);
                game.notes.extend(note.as_str().map(str::to_owned));
            }
            Entry::Field(field) => set(game, field, sources, diagnostics),
            Entry::Block(inner) if inner.keyword() == "rule" => {}
            Entry::Block(inner) => {
                diagnostics.push(keys::unknown_block(inner, HOUSE_RULES.what, ["rule"]))
            }
            Entry::Listing(listing) => {
                diagnostics.push(keys::stray_listing(listing, HOUSE_RULES.what))
            }
        }
    }
}

/// Switches off the rules that `ignore:` names.
pub fn apply_ignores(game: &mut Game, blocks: &[&Block], diagnostics: &mut Vec<Diagnostic>) {
    let fields = blocks
        .iter()
        .flat_map(|block| block.fields())
        .filter(|field| field.key.text == "ignore");
    for value in fields.flat_map(|field| &field.values) {
        match game
            .rule_named(value)
            .map(|index| game.rules.get_mut(index))
        {
            Ok(Some(rule)) => rule.ignored = true,
            Ok(None) => {}
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
}

fn set(game: &mut Game, field: &Field, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    let name = field.key.text.as_str();
    let Some(setting) = game
        .settings
        .iter_mut()
        .find(|setting| setting.name == name)
    else {
        let known = game
            .settings
            .iter()
            .map(|setting| setting.name.as_str())
            .chain(HOUSE_RULES.keys().map(|key| key.name));
        let message = format!("{} has no setting `{}`", game.title, shortened(name));
        diagnostics.push(
            Diagnostic::error(Code::UnknownSetting, message)
                .at(field.key.span)
                .suggest(name, known),
        );
        return;
    };
    let value = setting.of.read_or_report(field, diagnostics);
    let Some(first) = setting.house else {
        (setting.value, setting.house) = (value, Some(field.span()));
        return;
    };
    if value != Value::Broken && setting.value != Value::Broken && !value.same(&setting.value) {
        let place = sources.describe(first, field.span());
        let message = format!("`{name}` is {value} here, but {} on {place}", setting.value);
        diagnostics.push(
            Diagnostic::error(Code::HouseConflict, message)
                .at(field.span())
                .help("agree on one value, and take the other out"),
        );
    }
}
