//! Carries out an [`Edit`]: finds what it is about, and hands it to the part that knows that.

mod cards;
mod decks;
mod files;
mod language;
mod legal;
mod settings;

pub use language::{keys_for, twin_of};
pub use legal::legal_values;
pub use settings::{HOUSE_RULES, PRINT};

use super::analysis::Node;
use super::model::{Control, Edit, Field, Id, Origin};
use super::place::Place;
use super::{Analysis, Refusal, Workspace};
use crate::syntax::{literal, name_key};

/// The id of what an edit added or moved, if it did.
pub type Created = Result<Option<Id>, Refusal>;

impl Edit {
    /// The id of the thing that this edit changes, or adds to.
    pub(super) fn target(&self) -> Option<&str> {
        match self {
            Self::Set { target, .. }
            | Self::Rename { target, .. }
            | Self::Remove { target }
            | Self::Duplicate { target }
            | Self::Move { target, .. }
            | Self::SetKind { target, .. }
            | Self::SetPicture { target, .. }
            | Self::Place { target, .. }
            | Self::AddPower { card: target, .. }
            | Self::TakeCopy { card: target }
            | Self::SetCount { deck: target, .. }
            | Self::DefineField { kind: target, .. }
            | Self::RemoveField { kind: target, .. }
            | Self::AddElement { parent: target, .. } => Some(target),
            _ => None,
        }
    }
}

impl Workspace {
    /// Makes an edit. If it is refused, [`Self::edit`] puts the files back.
    pub(super) fn apply(&mut self, edit: Edit) -> Created {
        match edit {
            Edit::All { edits } => {
                let mut created = None;
                for edit in edits {
                    created = self.apply(edit)?.or(created);
                }
                Ok(created)
            }
            // These work even on a project that cannot be analysed.
            Edit::Write { path, text } => self.write_text(&path, &text),
            Edit::Format { path } => self.format(&path),
            Edit::AddFiles { files } => self.add_files(files),
            Edit::RemoveFile { path } => self.remove_with_uses(&path),

            Edit::Fix { id } => self.fix(&id),
            Edit::Adjust { changes } => self.adjust(&changes),
            Edit::SetPicture {
                target,
                key,
                name,
                bytes,
            } => self.set_picture(target, key, &name, bytes.0),
            Edit::AddAsset { asset } => self.add_asset(asset),
            Edit::AddTerm { sort } => self.add_term(sort),
            Edit::AddCard { kind } => self.add_card(&kind),
            Edit::AddDeck => self.add_deck(),
            Edit::AddMatch => self.add_match(),
            Edit::IgnoreRule { code, ignored } => self.ignore_rule(&code, ignored),
            Edit::Set {
                target, key, value, ..
            } if [HOUSE_RULES, PRINT].contains(&target.as_str()) => {
                self.set_setting(&target, &key, &value.unwrap_or_default())
            }
            Edit::Set { target, value, .. } if target == language::LANGUAGE => {
                self.set_language(&value.unwrap_or_default())
            }
            Edit::OwnLook => self.edit_look(edit),
            Edit::OwnGame | Edit::AddKind { .. } | Edit::SetLimit { .. } => {
                self.edit_definition(edit)
            }
            _ => self.apply_to_target(edit),
        }
    }

    fn apply_to_target(&mut self, edit: Edit) -> Created {
        let analysis = self.analysis();
        let target = edit.target().ok_or_else(Refusal::unsuitable)?;
        if let Some(node) = analysis.node(target) {
            return self.edit_node(&analysis, node, edit);
        }
        let item = Place::parse(target).and_then(|place| analysis.block(&place.item()));
        match item.ok_or_else(Refusal::gone)?.keyword() {
            "layout" | "part" => self.edit_look(edit),
            "define" | "house" => self.edit_definition(edit),
            "keyword" | "icon" => self.edit_term(edit),
            "use" => self.edit_use(edit),
            _ => Err(Refusal::gone()),
        }
    }

    /// Changes a card, power, deck or match, and what refers to it.
    fn edit_node(&mut self, analysis: &Analysis, node: Node, edit: Edit) -> Created {
        let origin = analysis.origin(node);
        match (&edit, origin) {
            (Edit::TakeCopy { .. }, Origin::BuiltIn) => return self.copy_standard(analysis, node),
            (Edit::TakeCopy { .. }, Origin::Workbook) => {}
            (Edit::Duplicate { .. }, Origin::BuiltIn) if matches!(node, Node::Card(_)) => {}
            (_, Origin::Repeat) => {
                return Err(Refusal::new(
                    "A `repeat` makes this card. Change it on the Text screen.",
                ));
            }
            (_, Origin::BuiltIn | Origin::Workbook) => {
                return Err(Refusal::new(
                    "Take a copy of these cards first. Then you can change them.",
                ));
            }
            (Edit::Rename { name, .. }, _) => self.rename_references(analysis, node, name)?,
            (Edit::Remove { .. }, _) => self.remove_references(analysis, node)?,
            _ => {}
        }
        match analysis.place(node) {
            Some(place) => self.edit_block(analysis, node, &place, edit),
            None => self.edit_row(analysis, node, edit),
        }
    }

    /// Sets one field of a form in its block. With `code`, the value is an expression.
    pub(super) fn set(
        &mut self,
        place: &Place,
        field: &Field,
        value: &str,
        code: bool,
    ) -> Result<(), Refusal> {
        let typed = match code && !value.trim().is_empty() {
            true => vec![literal(value.trim())],
            false => field.control.typed(value),
        };
        self.rewrite(&place.file, |document| match &typed[..] {
            [] => document.remove_field(&place.path, &field.key),
            [one] if !matches!(field.control, Control::Effect | Control::List { .. }) => {
                document.set_field(&place.path, &field.key, one)
            }
            all => document.set_fields(&place.path, &field.key, all),
        })
    }
}

/// `name`, or the like with a number, such that it is none of `taken`.
pub fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: rustc_hash::FxHashSet<String> = taken.map(name_key).collect();
    let stem = match name.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    };
    let numbered = (2..usize::MAX).map(|number| format!("{stem} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    let free = names.find(|name| !taken.contains(&name_key(name)));
    free.unwrap_or_default()
}
