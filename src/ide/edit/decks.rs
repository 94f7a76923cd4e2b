//! New decks and matches, and the lists that name cards and decks.

use super::Created;
use crate::diagnostic::words::quoted;
use crate::ide::analysis::Node;
use crate::ide::model::Origin;
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::syntax::{Block, name_key, quote};

impl Workspace {
    pub(super) fn add_deck(&mut self) -> Created {
        let (analysis, any) = (self.analysis(), Node::Deck(0));
        let (file, index) = analysis.place_for(any);
        let text = format!(
            "deck {} {{\n}}",
            quote(&analysis.free_name(any, "New deck"))
        );
        Ok(Some(self.insert(&file, index, &text)?.id()))
    }

    /// The first two decks meet, or the only deck meets itself.
    pub(super) fn add_match(&mut self) -> Created {
        let (analysis, any) = (self.analysis(), Node::Match(0));
        let decks = analysis.collection().decks.iter().cycle().take(2);
        let decks = Vec::from_iter(decks.map(|deck| quote(&deck.record.name))).join(", ");
        if decks.is_empty() {
            return Err(Refusal::new("A match needs decks. Make a deck first."));
        }
        let (file, index) = analysis.place_for(any);
        let name = quote(&analysis.free_name(any, "New match"));
        let place = self.insert(&file, index, &format!("match {name} {{ decks: {decks} }}"))?;
        Ok(Some(place.id()))
    }

    /// Refuses a name that is empty or taken. Otherwise all that refers to the node gets the name.
    pub(super) fn rename_references(
        &mut self,
        analysis: &Analysis,
        node: Node,
        name: &str,
    ) -> Result<(), Refusal> {
        let name = name.trim();
        if name.is_empty() {
            return Err(Refusal::new("A name cannot be empty."));
        }
        let may_repeat = match node {
            Node::Card(_) => analysis.game().same_names,
            _ => matches!(node, Node::Power(..)),
        };
        if !may_repeat && analysis.namesake(node, name).is_some() {
            return Err(Refusal::new(format!("The name {} is taken.", quoted(name))));
        }
        self.replace_references(analysis, node, Some(name))
    }

    pub(super) fn remove_references(
        &mut self,
        analysis: &Analysis,
        node: Node,
    ) -> Result<(), Refusal> {
        self.replace_references(analysis, node, None)
    }

    /// Renames a card or deck wherever it is listed or, with no name, takes it out there.
    fn replace_references(
        &mut self,
        analysis: &Analysis,
        node: Node,
        new: Option<&str>,
    ) -> Result<(), Refusal> {
        let old = &*analysis.record(node).name;
        // The name then still means that other one.
        if analysis.namesake(node, old).is_some() {
            return Ok(());
        }
        let own_blocks = |like: Node| {
            let nodes = analysis.siblings(like).into_iter();
            let own = nodes.filter(|&node| analysis.origin(node) == Origin::CardFile);
            own.filter_map(|node| analysis.place(node).zip(analysis.block_of(node)))
        };
        let print_key = match node {
            Node::Card(_) => {
                for deck in analysis.siblings(Node::Deck(0)) {
                    let is_own = analysis.origin(deck) == Origin::CardFile;
                    let lists = is_own && self.respell(analysis, deck, old)?;
                    let Some(Place { file, path }) = analysis.place(deck).filter(|_| lists) else {
                        continue;
                    };
                    self.rewrite(&file, |document| match new {
                        Some(new) => document.rename_listing(&path, old, new),
                        None => document.set_listing(&path, old, 0),
                    })?;
                }
                "card"
            }
            Node::Deck(_) => {
                for (place, block) in own_blocks(Node::Match(0)) {
                    self.replace_in_list(&place, block, "decks", old, new)?;
                }
                "deck"
            }
            _ => return Ok(()),
        };
        for (place, block) in analysis.items("print") {
            self.replace_in_list(&place, block, print_key, old, new)?;
        }
        Ok(())
    }

    /// Gives a card its exact name wherever a deck lists it without its emoji or accents. Tells
    /// whether the deck lists it at all.
    pub(super) fn respell(
        &mut self,
        analysis: &Analysis,
        deck: Node,
        card: &str,
    ) -> Result<bool, Refusal> {
        let (Node::Deck(index), Some(place)) = (deck, analysis.place(deck)) else {
            return Ok(false);
        };
        let is_card = |at: usize| name_key(&analysis.record(Node::Card(at)).name) == name_key(card);
        let entries = analysis
            .collection()
            .decks
            .get(index)
            .into_iter()
            .flat_map(|it| &it.entries);
        let spellings = entries
            .filter(|it| it.card.is_some_and(is_card))
            .map(|it| name_key(&it.listed));
        let spellings = std::collections::BTreeSet::from_iter(spellings);
        for other in spellings.iter().filter(|it| **it != name_key(card)) {
            self.rewrite(&place.file, |it| {
                it.rename_listing(&place.path, other, card)
            })?;
        }
        Ok(!spellings.is_empty())
    }

    /// Renames one of the names that a key lists or, with no new name, takes it out.
    pub(in crate::ide) fn replace_in_list(
        &mut self,
        place: &Place,
        block: &Block,
        key: &str,
        old: &str,
        new: Option<&str>,
    ) -> Result<(), Refusal> {
        let fields = block.fields().filter(|field| field.key.text == key);
        let values = Vec::from_iter(fields.flat_map(|field| &field.values));
        let is_old = |text: &str| name_key(text) == name_key(old);
        if !values.iter().any(|value| is_old(&value.text)) {
            return Ok(());
        }
        let names = values.iter().filter_map(|value| match is_old(&value.text) {
            true => new,
            false => Some(value.text.as_str()),
        });
        let list = Vec::from_iter(names.map(quote)).join(", ");
        self.rewrite(&place.file, |document| match list.is_empty() {
            true => document.remove_field(&place.path, key),
            false => document.set_fields(&place.path, key, std::slice::from_ref(&list)),
        })
    }
}

impl Analysis {
    /// Another card, deck or match that has this name.
    fn namesake(&self, node: Node, name: &str) -> Option<Node> {
        let (name, siblings) = (name_key(name), self.siblings(node));
        let mut others = siblings.into_iter().filter(|&other| other != node);
        others.find(|&other| name_key(&self.record(other).name) == name)
    }
}
