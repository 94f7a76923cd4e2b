//! Renames a thing in every collection that has it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::buffers::Buffers;
use super::checked::Checked;
use super::mentions::Symbol;
use super::position::{FileEdits, edits_between};
use super::{Editor, Position, Range};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Diagnostic, Severity};
use crate::game::schema::Named;
use crate::ide::model::Origin;
use crate::ide::{Refusal, Workspace};
use crate::limits;
use crate::source::{Files, decode};
use crate::syntax::{self, TextEdit, is_word, quote};

impl Editor<'_> {
    /// The name at a place, if it can be changed, and where it stands.
    pub fn renamable(&mut self, path: &Path, at: Position) -> Result<(Range, String), Refusal> {
        let identity = self.buffers.identity(path);
        let checked = self.collection_of(path).ok_or_else(nothing_here)?;
        let mention = checked.mention_at(&identity, at).ok_or_else(nothing_here)?;
        let name = checked.own_name(&mention.symbol)?;
        Ok((
            checked
                .location(mention.span)
                .ok_or_else(nothing_here)?
                .range,
            name,
        ))
    }

    /// Refuses a name that would give any collection a new problem, as one that is taken does.
    pub fn rename(&mut self, path: &Path, at: Position, name: &str) -> Result<FileEdits, Refusal> {
        let name = name.trim();
        if name.is_empty() {
            return Err(Refusal::new("A name cannot be empty."));
        }
        self.renamable(path, at)?;
        let before = self.buffers.clone();
        let found = self.everywhere(path, at);
        let mut changes: BTreeMap<PathBuf, BTreeSet<Change>> = BTreeMap::new();
        for (checked, symbol) in &found {
            checked.own_name(symbol)?;
            for (path, change) in checked.changes(symbol, name, &before)? {
                changes.entry(path).or_default().insert(change);
            }
        }
        let (mut after, mut edits) = (before.clone(), FileEdits::new());
        for (path, changes) in changes {
            let old = before.text(&path).ok_or_else(Refusal::gone)?;
            let mut changes = Vec::from_iter(changes);
            // Collections that share a file may each give it a whole new text. The longest has
            // the most, such as the old spelling that a spreadsheet needs.
            changes.sort_by_key(|(start, _, text)| (*start, std::cmp::Reverse(text.len())));
            changes.dedup_by_key(|(start, ..)| *start);
            let changes = changes
                .into_iter()
                .map(|(start, end, text)| TextEdit::new(start..end, text));
            let new = syntax::apply(&old, &Vec::from_iter(changes));
            edits.insert(path.clone(), edits_between(&old, &new));
            after.set(&path, new);
        }
        let mains = self.check(&Vec::from_iter(edits.keys().cloned()));
        for checked in mains.iter().filter_map(|main| self.checked.get(main)) {
            let renamed = Checked::new(&checked.main, &after, Default::default());
            if let Some(problem) = renamed.new_problem(checked) {
                let message = &problem.message;
                return Err(Refusal::new(format!(
                    "That would break something: {message}."
                )));
            }
        }
        Ok(edits)
    }
}

/// The bytes from one offset to another, and their new text.
type Change = (usize, usize, String);

impl Checked {
    /// A thing's name as the user wrote it, or why it cannot be changed.
    fn own_name(&self, symbol: &Symbol) -> Result<String, Refusal> {
        let why = match symbol {
            Symbol::Node(node) => {
                let name = &self.analysis.record(*node).name;
                let why = match self.analysis.origin(*node) {
                    Origin::CardFile => return Ok(name.to_string()),
                    Origin::Csv | Origin::Workbook => "is in a spreadsheet. Rename it there",
                    Origin::Repeat => "is made by a `repeat`. Change the pattern",
                    Origin::BuiltIn => "is built in, so it keeps its name",
                };
                format!("{} {why}.", quoted(name))
            }
            Symbol::Named(
                Named::Part | Named::Font | Named::Rule | Named::Kind | Named::Field | Named::Game,
                name,
            ) => match self.mentions_of(symbol).find(|it| it.defines) {
                Some(own) => return Ok(self.typed(own.span).trim_matches(['"', '“', '”']).into()),
                None => format!(
                    "{} is not defined in your files, so it keeps its name.",
                    quoted(name)
                ),
            },
            _ => return Err(nothing_here()),
        };
        Err(Refusal::new(why))
    }

    fn typed(&self, span: crate::source::Span) -> &str {
        let source = self.analysis.source(span);
        source
            .and_then(|it| it.text.get(span.range()))
            .unwrap_or_default()
    }

    fn changes(
        &self,
        symbol: &Symbol,
        name: &str,
        buffers: &Buffers,
    ) -> Result<Vec<(PathBuf, Change)>, Refusal> {
        if let Symbol::Named(named @ (Named::Kind | Named::Field), old) = symbol {
            return self.game_changes(buffers, &|workspace| match named {
                Named::Kind => workspace.rename_kind_called(old, name),
                _ => workspace.rename_field_called(old, name),
            });
        }
        let changes = self.mentions_of(symbol).filter_map(|mention| {
            let is_bare = !self.typed(mention.span).starts_with(['"', '“', '$']);
            let text = match is_bare && name.split(' ').all(is_word) {
                true => name.to_owned(),
                false => quote(name),
            };
            let (path, bytes) = (
                &self.files.get(&mention.span.file)?.path,
                mention.span.range(),
            );
            Some((path.clone(), (bytes.start, bytes.end, text)))
        });
        Ok(changes.collect())
    }

    /// Kinds and fields also stand in expressions and spreadsheets, which a workspace can follow.
    fn game_changes(
        &self,
        buffers: &Buffers,
        edit: &dyn Fn(&mut Workspace) -> Result<(), Refusal>,
    ) -> Result<Vec<(PathBuf, Change)>, Refusal> {
        let sources = self.analysis.compiled.sources.iter();
        let own = Vec::from_iter(
            sources.filter_map(|(id, it)| Some((it.address.path(), self.files.get(&id)?))),
        );
        let mut workspace = Workspace::default();
        workspace.main = self.main.file_name().map(PathBuf::from);
        for (name, file) in &own {
            let bytes = buffers.read(&file.path, limits::SHEET_BYTES);
            workspace.files.insert(name, bytes.unwrap_or_default());
        }
        edit(&mut workspace)?;
        let cards = own.iter().filter(|(_, file)| file.lines.is_some());
        let changes = cards.filter_map(|(name, file)| {
            let old = buffers.text(&file.path)?;
            let new = decode(workspace.files.get(name)?.to_vec()).text;
            (new != old).then(|| (file.path.clone(), (0, old.len(), new)))
        });
        Ok(changes.collect())
    }

    /// An error or a warning whose code is more common here than it was before.
    fn new_problem(&self, before: &Self) -> Option<&Diagnostic> {
        // A rule's code changes when the rule is renamed, so all rules count as one.
        let code = |it: &Diagnostic| match it.code {
            crate::diagnostic::Code::Rule(_) => String::new(),
            _ => it.code.to_string(),
        };
        let mut allowed: BTreeMap<String, usize> = BTreeMap::new();
        for old in &before.analysis.compiled.diagnostics {
            *allowed.entry(code(old)).or_default() += 1;
        }
        let mut found = self.analysis.compiled.diagnostics.iter();
        found.find(|it| match allowed.get_mut(&code(it)) {
            Some(left @ 1..) => {
                *left -= 1;
                false
            }
            _ => it.severity > Severity::Note,
        })
    }
}

fn nothing_here() -> Refusal {
    Refusal::new(
        "Put the cursor on the name of a card, power, deck, match, kind, field, rule, part or font.",
    )
}
