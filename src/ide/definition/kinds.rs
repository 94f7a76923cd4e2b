//! Adds, renames and removes kinds of card.

use super::inner;
use super::references::{Name, is_name};
use crate::diagnostic::words::{counted, quoted};
use crate::game::schema::FILE;
use crate::game::{Kind, Role};
use crate::ide::analysis::Node;
use crate::ide::edit::Created;
use crate::ide::model::Origin;
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::syntax::{TextEdit, canonical, is_word, quote};

/// Words that mean something else where a kind can stand.
const RESERVED: [&str; 7] = [
    "cards", "powers", "decks", "matches", "fields", "name", "kind",
];

impl Analysis {
    /// The kind that the block with this id declares.
    pub(super) fn declared_kind(&self, id: &str) -> Result<&Kind, Refusal> {
        let block = Place::parse(id).and_then(|place| self.block(&place));
        let name = block
            .filter(|it| it.keyword() == "kind")
            .and_then(|it| crate::game::name_of(it, 1));
        let kind = name.and_then(|name| self.game().kind_named(&name, Role::Card));
        kind.ok_or_else(Refusal::unsuitable)
    }

    /// The block that declares a kind, unless the kind comes from another game.
    pub(super) fn own_kind(&self, kind: &Kind) -> Result<Place, Refusal> {
        match self.declarations(kind) {
            [Some((place, _)), None] => Ok(place),
            _ => Err(Refusal::new(
                "This kind comes from the game that yours is based on, so it must stay.",
            )),
        }
    }

    /// A name for a kind, as it is to be written. `old` is the kind that is to get it.
    fn kind_words(&self, name: &str, old: Option<&Kind>) -> Result<String, Refusal> {
        let words = Vec::from_iter(name.split_whitespace()).join(" ");
        let (key, game) = (canonical(&words), self.game());
        let first = key.split(' ').next().unwrap_or_default();
        let same = [Role::Card, Role::Power].map(|role| game.kind_named(&key, role));
        let problem = if same
            .into_iter()
            .flatten()
            .any(|it| Some(it.id) != old.map(|it| it.id))
        {
            format!("There is already a kind called {}.", quoted(&words))
        } else if !is_word(first)
            || !key
                .chars()
                .all(|it| it.is_alphanumeric() || " -'’_".contains(it))
        {
            "A kind's name starts with a letter, and has only letters, digits and spaces."
                .to_owned()
        } else if !is_name(&key)
            || RESERVED.contains(&key.as_str())
            || FILE.blocks.iter().any(|it| it.keyword() == first)
        {
            format!(
                "{} means something else in deckpress. Choose another name.",
                quoted(&words)
            )
        } else {
            return Ok(words);
        };
        Err(Refusal::new(problem))
    }

    /// The cards of the kinds for which `is_meant` holds.
    pub(super) fn cards_of(&self, is_meant: impl Fn(&Kind) -> bool) -> Vec<Node> {
        let cards = (0..self.collection().cards.len()).map(Node::Card);
        cards
            .filter(|&it| self.kind(it).is_some_and(&is_meant))
            .collect()
    }
}

impl Workspace {
    /// In a game that extends another, it is like the first kind, so that it is drawn and played.
    pub(super) fn add_kind(&mut self, analysis: &Analysis, name: &str) -> Created {
        let (_, game) = analysis.require_own()?;
        let words = analysis.kind_words(name, None)?;
        let first = analysis.game().kinds_of(Role::Card).next();
        let text = match first.filter(|_| game.field("extends").is_some()) {
            Some(first) => format!("kind {words} {{\n  like: {}\n}}", first.label),
            None => format!("kind {words} {{\n}}"),
        };
        Ok(Some(self.insert_kind(analysis, &text)?.id()))
    }

    /// Adds a block to the user's definition, after its kinds or else before its rules.
    pub(super) fn insert_kind(
        &mut self,
        analysis: &Analysis,
        text: &str,
    ) -> Result<Place, Refusal> {
        let (place, game) = analysis.require_own()?;
        let index = |keyword| {
            inner(place.clone(), game, keyword).filter_map(|(it, _)| it.path.last().copied())
        };
        let index = index("kind")
            .last()
            .map(|it| it + 1)
            .or(index("rule").next());
        self.insert(&place, index.unwrap_or(usize::MAX), text)
    }

    pub(super) fn rename_kind(&mut self, analysis: &Analysis, id: &str, name: &str) -> Created {
        let kind = analysis.declared_kind(id)?;
        analysis.own_kind(kind)?;
        let words = analysis.kind_words(name, Some(kind))?;
        let mut edits = analysis.renamed(Name::Kind, &kind.name, &words)?;
        let cards = analysis.cards_of(|it| it.id == kind.id);
        for &card in &cards {
            let head = analysis
                .block_of(card)
                .and_then(|block| block.words_from(analysis.flags(kind, block).len()));
            if let Some((place, head)) = analysis.place(card).zip(head) {
                edits.push((place.file, TextEdit::new(head.span.range(), &words)));
            }
        }
        self.replace_all(edits)?;
        if analysis.game().kinds_of(Role::Card).count() > 1 {
            self.keep_spelling(analysis, &cards, &kind.name, &canonical(&words))?;
        }
        self.reword_limits(analysis)
    }

    pub(super) fn remove_kind(&mut self, analysis: &Analysis, id: &str) -> Created {
        let (kind, game) = (analysis.declared_kind(id)?, analysis.game());
        let place = analysis.own_kind(kind)?;
        let cards = analysis.cards_of(|it| it.id == kind.id).len() as u64;
        let problem = match game.kinds.iter().find(|it| it.like == Some(kind.id)) {
            _ if cards > 0 => format!(
                "This kind has {}. Delete them or change their kind first.",
                counted(cards, "card")
            ),
            _ if game.kinds_of(Role::Card).count() == 1 => {
                "A game needs at least one kind of card.".to_owned()
            }
            Some(other) => format!("The kind {} is based on this one.", quoted(&other.label)),
            None => {
                self.rewrite(&place.file, |it| it.remove_block(&place.path))?;
                return self.repair(analysis);
            }
        };
        Err(Refusal::new(problem))
    }

    /// If some of these cards are rows of a spreadsheet, lets it go on using an old name.
    pub(super) fn keep_spelling(
        &mut self,
        before: &Analysis,
        cards: &[Node],
        old: &str,
        new: &str,
    ) -> Result<(), Refusal> {
        if old == new
            || cards
                .iter()
                .all(|&it| before.origin(it) == Origin::CardFile)
        {
            return Ok(());
        }
        let analysis = self.outline();
        let (place, game) = analysis.require_own()?;
        let (place, given) = match inner(place.clone(), game, "spellings").next() {
            Some((place, block)) => (place, block.field(new)),
            None => (self.insert(&place, usize::MAX, "spellings {\n}")?, None),
        };
        let others = given.into_iter().flat_map(|it| &it.values);
        let all = others
            .map(|it| it.text.as_str())
            .filter(|it| *it != new)
            .chain([old]);
        let all = Vec::from_iter(all.map(quote)).join(", ");
        self.rewrite(&place.file, |it| it.set_field(&place.path, new, &all))
    }
}
