//! Decks, matches and house rules.

use super::Viewer;
use crate::collection::Deck;
use crate::expr::Level;
use crate::game::Rule;
use crate::game::bounds::Bounds;
use crate::ide::analysis::Node;
use crate::ide::edit::HOUSE_RULES;
use crate::ide::form;
use crate::ide::model::{
    Check, DeckEntryView, DeckView, DiagnosticView, Form, HouseRules, MatchView, Origin, RuleView,
    Values,
};
use crate::rules::{departures, says};
use crate::syntax::{Entry, name_key};

impl Viewer<'_> {
    pub(super) fn decks(&self, diagnostics: &[DiagnosticView]) -> Vec<DeckView> {
        let game = self.analysis.game();
        let sizes = Bounds::of_members(game, Level::Deck, None);
        let is_about_decks = |rule: &&Rule| {
            let mut tests = rule.tests.iter();
            !rule.ignored && tests.any(|test| test.subject.level == Level::Deck)
        };
        let view = |(at, deck): (usize, &Deck)| {
            let id = self.analysis.id(Node::Deck(at));
            let check = |rule: &Rule| Check {
                says: says(rule, game),
                diagnostic: diagnostics
                    .iter()
                    .position(|it| it.code == *rule.code && it.owner.as_ref() == Some(&id)),
            };
            DeckView {
                name: deck.record.name.to_string(),
                size: deck.size() as u32,
                min_size: sizes.min,
                max_size: sizes.max,
                legal: self.analysis.legal.get(at) == Some(&true),
                entries: self.entries(Node::Deck(at), deck),
                checks: game
                    .rules
                    .iter()
                    .filter(is_about_decks)
                    .map(check)
                    .collect(),
                read_only: self.analysis.origin(Node::Deck(at)) != Origin::CardFile,
                id,
            }
        };
        let decks = self.analysis.collection().decks.iter();
        decks.enumerate().map(view).collect()
    }

    /// Each card once, with all its copies, and then the names that no card has.
    fn entries(&self, node: Node, deck: &Deck) -> Vec<DeckEntryView> {
        let known = deck.entries.iter().filter_map(|entry| {
            let card = Node::Card(entry.card?);
            Some(DeckEntryView {
                card: Some(self.analysis.id(card)),
                name: self.analysis.record(card).name.to_string(),
                count: entry.count as u32,
            })
        });
        let mut views: Vec<DeckEntryView> = Vec::new();
        let known: Vec<DeckEntryView> = known.collect();
        let found = deck.entries.iter().filter(|entry| entry.card.is_some());
        let names = rustc_hash::FxHashSet::from_iter(found.map(|it| name_key(&it.listed)));
        let listed = self.analysis.block_of(node).into_iter();
        let unknown = listed
            .flat_map(|it| &it.entries)
            .filter_map(|entry| match entry {
                Entry::Listing(it) if !names.contains(&name_key(&it.name.text)) => {
                    Some(DeckEntryView {
                        card: None,
                        name: it.name.text.clone(),
                        count: it.count.map_or(1, |(count, _)| count as u32),
                    })
                }
                _ => None,
            });
        let mut places = rustc_hash::FxHashMap::default();
        for entry in known.into_iter().chain(unknown) {
            let at = *places.entry(name_key(&entry.name)).or_insert(views.len());
            match views.get_mut(at) {
                Some(first) => first.count = first.count.saturating_add(entry.count),
                None => views.push(entry),
            }
        }
        views.retain(|entry| entry.count > 0);
        views
    }

    pub(super) fn matches(&self) -> Vec<MatchView> {
        let is_legal = |deck: &Option<usize>| {
            deck.is_some_and(|deck| self.analysis.legal.get(deck) == Some(&true))
        };
        let matches = self.analysis.collection().matches.iter().enumerate();
        let views = matches.map(|(at, meeting)| MatchView {
            id: self.analysis.id(Node::Match(at)),
            name: meeting.record.name.to_string(),
            values: self.values(Node::Match(at)),
            legal: !meeting.faulty && meeting.decks.iter().all(is_legal),
        });
        views.collect()
    }

    pub(super) fn house_rules(&self) -> HouseRules {
        let game = self.analysis.game();
        let fields = self.analysis.house_fields();
        let mut values = Values::new();
        for (_, block) in self.analysis.items("house") {
            for (key, value) in form::values(&fields, block, |key| key) {
                values.entry(key).or_insert(value);
            }
        }
        let rule = |rule: &Rule| RuleView {
            code: rule.code.to_string(),
            says: says(rule, game),
            ignored: rule.ignored,
        };
        let (changes, waivers) = departures(self.analysis.collection());
        HouseRules {
            form: Form {
                id: HOUSE_RULES.to_owned(),
                fields,
                values,
                formulas: Vec::new(),
            },
            rules: game.rules.iter().map(rule).collect(),
            changes: [changes, waivers].concat(),
        }
    }
}
