//! Edits of the cards, powers, decks and matches that stand in card files.

use super::language::keys_for;
use super::legal::legal_values;
use super::{Created, free_name};
use crate::diagnostic::words::quoted;
use crate::game::{FieldType, Kind, Record, Role};
use crate::ide::analysis::{Node, path_of};
use crate::ide::model::{Control, Edit, Field, Origin};
use crate::ide::place::Place;
use crate::ide::{Analysis, MAIN, Refusal, Workspace};
use crate::syntax::{Block, TextEdit, Word, quote, twin_key};

impl Analysis {
    /// The key of the field that `key` spells in a block of this kind: `hearts` for `HP`.
    pub(in crate::ide) fn key_of<'a>(&'a self, kind: &Kind, key: &'a str) -> &'a str {
        match kind.field(key) {
            Some(_) => key,
            None => self.game().respelled(key).unwrap_or(key),
        }
    }

    /// The words before a block's kind that set its flags, as in `automatic ability`.
    pub(in crate::ide) fn flags<'a>(&self, kind: &Kind, block: &'a Block) -> &'a [Word] {
        let head = crate::collection::kind_of(block, kind.role, self.game());
        head.map_or(&[], |(flags, _)| flags)
    }

    /// The cards, decks or matches, or the powers of one card: all among which this node stands.
    pub(in crate::ide) fn siblings(&self, node: Node) -> Vec<Node> {
        let all = self.collection();
        match node {
            Node::Card(_) => (0..all.cards.len()).map(Node::Card).collect(),
            Node::Deck(_) => (0..all.decks.len()).map(Node::Deck).collect(),
            Node::Match(_) => (0..all.matches.len()).map(Node::Match).collect(),
            Node::Power(card, _) => {
                let count = all.cards.get(card).map_or(0, |card| card.powers.len());
                (0..count).map(|at| Node::Power(card, at)).collect()
            }
        }
    }

    /// A name like this one that no sibling of `node` has.
    pub(in crate::ide) fn free_name(&self, node: Node, name: &str) -> String {
        let siblings = self.siblings(node).into_iter();
        free_name(name, siblings.map(|node| &*self.record(node).name))
    }

    pub(in crate::ide) fn kind_named(&self, name: &str, role: Role) -> Result<&Kind, Refusal> {
        let kind = self.game().kind_named(name, role);
        kind.ok_or_else(|| Refusal::new(format!("This game has no kind called {}.", quoted(name))))
    }

    /// Where a new sibling of `node` goes: after the last that the user wrote in a card file.
    pub(super) fn place_for(&self, node: Node) -> (Place, usize) {
        let own = |node: &Node| self.origin(*node) == Origin::CardFile;
        let last = self.siblings(node).into_iter().rfind(own);
        match last.and_then(|node| self.place(node)?.parent()) {
            Some((file, index)) => (file, index + 1),
            None => (Place::new(MAIN, &[]), usize::MAX),
        }
    }

    /// The text of a new card or power, with values that the rules allow.
    fn new_block(&self, kind: &Kind, name: &str) -> String {
        let record = Record::new(name, Some(kind.id), Default::default());
        let fields = self.kind_fields(kind);
        let line = |(key, value): (String, String)| {
            let control = &fields.iter().find(|field| field.key == key)?.control;
            let typed = control.typed(&value).pop().unwrap_or_else(|| quote(""));
            Some(format!("  {key}: {typed}\n"))
        };
        let values = legal_values(self.collection(), kind, &record);
        let lines = String::from_iter(values.into_iter().filter_map(line));
        format!("{} {} {{\n{lines}}}", kind.label, quote(name))
    }
}

impl Workspace {
    pub(super) fn add_card(&mut self, kind: &str) -> Created {
        let (analysis, any) = (self.analysis(), Node::Card(0));
        let cards = analysis.siblings(any);
        let is_own =
            |node: &&Node| matches!(analysis.origin(**node), Origin::CardFile | Origin::Csv);
        if let Some(&last) = cards.iter().rfind(is_own)
            && analysis.origin(last) == Origin::Csv
        {
            let kind = kind.to_owned();
            return self.edit_row(&analysis, last, Edit::AddCard { kind });
        }
        let kind = analysis.kind_named(kind, Role::Card)?;
        let name = analysis.free_name(any, &format!("New {}", kind.label));
        let (file, index) = analysis.place_for(any);
        let place = self.insert(&file, index, &analysis.new_block(kind, &name))?;
        Ok(Some(place.id()))
    }

    pub(super) fn edit_block(
        &mut self,
        analysis: &Analysis,
        node: Node,
        place: &Place,
        edit: Edit,
    ) -> Created {
        let (parent, index) = place.parent().ok_or_else(Refusal::gone)?;
        let Place { file, path } = place;
        match (edit, node) {
            (Edit::Set { key, value, .. }, _) => {
                self.set_value(analysis, node, &key, &value.unwrap_or_default())?;
            }
            (Edit::Rename { name, .. }, _) => {
                self.rewrite(file, |it| it.set_name(path, name.trim()))?
            }
            (Edit::Remove { .. }, _) => self.rewrite(file, |it| it.remove_block(path))?,
            (Edit::SetKind { kind, .. }, _) => self.set_kind(analysis, node, place, &kind)?,
            (Edit::SetCount { card, count, .. }, Node::Deck(_)) => {
                self.respell(analysis, node, &card)?;
                self.rewrite(file, |it| it.set_listing(path, &card, count.into()))?;
            }
            (Edit::Duplicate { .. }, _) => return self.duplicate(analysis, node, place),
            (Edit::Move { by, .. }, Node::Power(..)) => {
                let last = analysis.siblings(node).len() - 1;
                let to = index.saturating_add_signed(by as isize).min(last);
                self.rewrite(file, |it| it.move_block(path, to))?;
                return Ok(Some(parent.child(to).id()));
            }
            (Edit::AddPower { kind, .. }, Node::Card(card)) => {
                let kind = analysis.kind_named(&kind, Role::Power)?;
                let name = analysis.free_name(Node::Power(card, 0), &format!("New {}", kind.label));
                let power = self.insert(place, usize::MAX, &analysis.new_block(kind, &name))?;
                return Ok(Some(power.id()));
            }
            _ => return Err(Refusal::unsuitable()),
        }
        Ok(None)
    }

    fn set_value(
        &mut self,
        analysis: &Analysis,
        node: Node,
        key: &str,
        value: &str,
    ) -> Result<(), Refusal> {
        let found = || {
            Some((
                analysis.kind(node)?,
                analysis.place(node)?,
                analysis.block_of(node)?,
            ))
        };
        let (kind, place, block) = found().ok_or_else(Refusal::unsuitable)?;
        if twin_key(key).is_some() {
            return self.set_twin(&place, (kind, block), key, value);
        }
        let field = analysis
            .kind_fields(kind)
            .into_iter()
            .find(|it| it.key == key);
        let field = field.ok_or_else(Refusal::unsuitable)?;
        let flags = analysis.flags(kind, block);
        if flags.iter().any(|flag| flag.text == key) {
            if field.control == Control::Flag && value == "yes" {
                return Ok(());
            }
            let words = head(flags.iter().filter(|flag| flag.text != key), kind);
            self.rewrite(&place.file, |it| it.set_words(&place.path, &words))?;
        }
        let mut spellings = block.fields().map(|given| &given.key.text);
        let spelled = spellings.find(|spelled| analysis.key_of(kind, spelled) == key);
        let key = spelled.cloned().unwrap_or(field.key);
        self.set(&place, &Field { key, ..field }, value, false)
    }

    /// Drops the fields that the new kind lacks, and brings the others within its rules.
    fn set_kind(
        &mut self,
        analysis: &Analysis,
        node: Node,
        place: &Place,
        kind: &str,
    ) -> Result<(), Refusal> {
        let role = match node {
            Node::Card(_) => Role::Card,
            Node::Power(..) => Role::Power,
            _ => return Err(Refusal::unsuitable()),
        };
        let (old, new) = (analysis.kind(node), analysis.kind_named(kind, role)?);
        let block = analysis.block_of(node).ok_or_else(Refusal::gone)?;
        let flags = old.map_or(&[][..], |old| analysis.flags(old, block)).iter();
        let is_flag = |flag: &&Word| {
            new.field(&flag.text)
                .is_some_and(|it| it.of == FieldType::Flag)
        };
        let words = head(flags.filter(is_flag), new);
        let has = |kind: &Kind, key: &str| kind.field(analysis.key_of(kind, key)).is_some();
        let dropped = keys_for(block, |key| {
            old.is_some_and(|old| has(old, key)) && !has(new, key)
        });
        self.rewrite(&place.file, |document| {
            document.set_words(&place.path, &words)?;
            dropped
                .iter()
                .try_for_each(|key| document.remove_field(&place.path, key))
        })?;
        let analysis = self.analysis();
        let kind = analysis.kind_named(kind, role)?;
        for (key, value) in legal_values(analysis.collection(), kind, analysis.record(node)) {
            self.set_value(&analysis, node, &key, &value)?;
        }
        Ok(())
    }

    /// The copy of a built-in card goes among the user's own.
    fn duplicate(&mut self, analysis: &Analysis, node: Node, place: &Place) -> Created {
        let (record, block) = (analysis.record(node), analysis.block_of(node));
        let source = analysis.source(record.span).zip(block);
        let text = source.and_then(|(source, block)| source.text.get(block.whole.range()));
        let (parent, index) = match (analysis.origin(node), place.parent()) {
            (Origin::CardFile, Some((parent, index))) => (parent, index + 1),
            _ => analysis.place_for(node),
        };
        let copy = self.insert(&parent, index, text.ok_or_else(Refusal::gone)?)?;
        let name = analysis.free_name(node, &record.name);
        self.rewrite(&copy.file, |it| it.set_name(&copy.path, &name))?;
        Ok(Some(copy.id()))
    }

    /// Replaces `use standard` with a file of the same cards.
    pub(super) fn copy_standard(&mut self, analysis: &Analysis, node: Node) -> Created {
        let source = analysis.source(analysis.record(node).span);
        let source = source.ok_or_else(Refusal::gone)?;
        let is_standard =
            |block: &Block| block.words.get(1).is_some_and(|it| it.text == "standard");
        let uses = analysis.items("use").find(|(_, block)| is_standard(block));
        let (place, block) = uses.ok_or_else(Refusal::unsuitable)?;
        let folder = place
            .file
            .get(..place.file.rfind('/').map_or(0, |at| at + 1));
        let folder = folder.unwrap_or_default();
        let name = path_of(source)
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .to_owned();
        let path = self.free_path(&format!("{folder}{name}"));
        self.write(&path, &source.text);
        let name = path.strip_prefix(folder).unwrap_or(&path);
        let edit = TextEdit::new(block.span.range(), format!("use {}", quote(name)));
        self.rewrite(&place.file, |document| document.replace(&[edit]))?;
        Ok(Some(self.analysis().id(node)))
    }
}

/// The words that start a block: its flags, then its kind.
fn head<'a>(flags: impl Iterator<Item = &'a Word>, kind: &Kind) -> String {
    String::from_iter(flags.map(|flag| format!("{} ", flag.text))) + &kind.label
}
