//! Looks names up: in their own file first, then in those that it uses, then among its owner's
//! files, and then in the rest of the collection.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{LooseNames, Ownership};
use crate::diagnostic::words::{quoted, with_article};
use crate::diagnostic::{Code, Diagnostic, Misspelling};
use crate::game::{Record, keys};
use crate::source::{FileId, Sources, Span};
use crate::syntax::name_key;

/// Names that are compared to find suggestions. Past this, an unknown name gets none, so that a
/// great many mistakes in a great many cards stay quick.
const COMPARISONS: usize = 1_000_000;

/// The names of one sort of thing, which are numbered as they are added.
pub struct Names<'a> {
    noun: &'static str,
    unknown: Code,
    sources: &'a Sources,
    ownership: &'a Ownership,
    /// For the file whose names were last looked up, those that it uses and those of its owner.
    near: Option<(FileId, Rc<[BTreeSet<FileId>; 2]>)>,
    all: Vec<(Arc<str>, Span)>,
    /// For each name, its first holder in each file.
    holders: FxHashMap<String, Vec<(FileId, usize)>>,
    /// The names that things have in other languages, each with its holder.
    twins: Vec<(String, usize)>,
    /// Made when a name is first not found as it is spelled.
    loose: Option<LooseNames>,
    compared: usize,
}

impl<'a> Names<'a> {
    pub fn new(
        noun: &'static str,
        unknown: Code,
        sources: &'a Sources,
        ownership: &'a Ownership,
    ) -> Self {
        Self {
            noun,
            unknown,
            sources,
            ownership,
            near: None,
            all: Vec::new(),
            holders: FxHashMap::default(),
            twins: Vec::new(),
            loose: None,
            compared: 0,
        }
    }

    /// Adds the next thing, and gives the error if its file has that name already.
    pub fn add(&mut self, record: &Record) -> Option<Diagnostic> {
        let (index, span) = (self.all.len(), record.span);
        self.all.push((record.name.clone(), span));
        self.twins
            .extend(record.twin_names().map(|name| (name.to_owned(), index)));
        if record.name.is_empty() {
            return None;
        }
        let holders = self.holders.entry(name_key(&record.name)).or_default();
        let Some(&(_, first)) = holders.iter().find(|(file, _)| *file == span.file) else {
            holders.push((span.file, index));
            return None;
        };
        let place = self.place(first, span);
        let diagnostic = keys::duplicate_name(&with_article(self.noun), &record.name, span, &place);
        Some(diagnostic.related(self.all.get(first)?.1, "the first one"))
    }

    /// The thing that a name typed at `span` means.
    pub fn find(&mut self, name: &str, span: Span) -> Result<usize, Diagnostic> {
        let exact = self.holders.get(&name_key(name));
        let mut holders = exact.cloned().unwrap_or_default();
        let near = self.near(span.file);
        let [used, owned] = &*near;
        if !holders.iter().any(|(file, _)| owned.contains(file)) {
            let own = self.find_loosely(name, span, &|file| owned.contains(&file));
            match own {
                Ok(own) if !own.is_empty() => holders = own,
                _ if holders.is_empty() => holders = self.find_loosely(name, span, &|_| true)?,
                _ => {}
            }
        }
        for files in [owned, used, &BTreeSet::from([span.file])] {
            if holders.iter().any(|(file, _)| files.contains(file)) {
                holders.retain(|(file, _)| files.contains(file));
            }
        }
        match holders[..] {
            [(file, index), ..] if file == span.file => Ok(index),
            [(_, index)] => Ok(index),
            [(_, first), (_, second), ..] => {
                let (first, second) = (self.place(first, span), self.place(second, span));
                let message = format!(
                    "{} could be the {} on {first} or the one on {second}",
                    quoted(name),
                    self.noun
                );
                Err(Diagnostic::error(Code::DuplicateName, message)
                    .at(span)
                    .help("give one of the two another name"))
            }
            [] => Err(self.not_found(name, span)),
        }
    }

    fn near(&mut self, file: FileId) -> Rc<[BTreeSet<FileId>; 2]> {
        let known = self.near.take().filter(|(known, _)| *known == file);
        let find = || Rc::new([self.ownership.reach(file), self.ownership.fellows([file])]);
        let near = known.map_or_else(find, |(_, near)| near);
        self.near = Some((file, near.clone()));
        near
    }

    /// The holders, in files that count, of a name that differs only in its emoji, its accents or
    /// its language.
    fn find_loosely(
        &mut self,
        name: &str,
        span: Span,
        counts: &dyn Fn(FileId) -> bool,
    ) -> Result<Vec<(FileId, usize)>, Diagnostic> {
        let names = self.all.iter().map(|(name, _)| &**name).zip(0..);
        let twins = self
            .twins
            .iter()
            .map(|(name, index)| (name.as_str(), *index));
        let loose = self
            .loose
            .get_or_insert_with(|| LooseNames::new(names.chain(twins)));
        let holder = |index: usize| {
            let (name, at) = self.all.get(index)?;
            counts(at.file).then_some((&**name, at.file))
        };
        let found = loose.find(name, span.file, holder);
        let found = found.map_err(|it| it.diagnostic(self.unknown.clone(), name).at(span))?;
        Ok(Vec::from_iter(
            found
                .into_iter()
                .filter_map(|index| Some((holder(index)?.1, index))),
        ))
    }

    fn not_found(&mut self, name: &str, span: Span) -> Diagnostic {
        self.compared += self.all.len();
        let known = self.all.iter().map(|(name, _)| name.as_ref());
        let slip = (self.compared <= COMPARISONS).then(|| Misspelling::of_name(name, known));
        let slip = slip.flatten();
        let help = match &slip {
            Some(slip) => format!("did you mean {}?", quoted(&slip.meant)),
            None => format!(
                "write that {}, or add a `use` for the file that has it",
                self.noun
            ),
        };
        Diagnostic::none_called(self.unknown.clone(), self.noun, name)
            .at(span)
            .help(help)
            .misspelt(slip)
    }

    fn place(&self, index: usize, from: Span) -> String {
        self.all
            .get(index)
            .map(|&(_, span)| self.sources.describe(span, from))
            .unwrap_or_default()
    }
}
