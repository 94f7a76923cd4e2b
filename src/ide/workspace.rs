//! An open project: its files, and what has been worked out from them.

use std::path::PathBuf;
use std::sync::Arc;

use super::analysis::{Analysis, Caches};
use super::model::{Bytes, Change, Drawn, Edit, Edited, FileKind, FileView, ProjectView, Side};
use super::place::Place;
use super::{Faces, MAIN, Refusal, text};
use crate::collection::Request;
use crate::diagnostic::Wording;
use crate::diagnostic::words::quoted;
use crate::project::{Goal, Job};
use crate::source::{Decoded, MemoryFiles, decode, decode_sheet};
use crate::syntax::{Document, EditError};

/// The files of one project, with `main.cards` at the top.
#[derive(Default)]
pub struct Workspace {
    pub(super) files: MemoryFiles,
    pub(super) caches: Caches,
    pub(super) faces: Faces,
    /// The file to start from, if that is not `main.cards`.
    pub(super) main: Option<PathBuf>,
    /// `None` once a file has changed.
    analysis: Option<Arc<Analysis>>,
}

impl Workspace {
    /// Adds a file, or replaces the one at this path.
    pub fn set_file(&mut self, path: &str, bytes: Vec<u8>) {
        if self.files.get(path) != Some(&bytes) {
            self.files.insert(path, bytes);
            self.analysis = None;
        }
    }

    pub fn remove_file(&mut self, path: &str) {
        self.files.remove(path);
        self.analysis = None;
    }

    pub fn view(&mut self) -> ProjectView {
        let analysis = self.analysis();
        self.faces.add_cards(&analysis);
        let file = |(path, bytes): (String, &[u8])| FileView {
            kind: FileKind::of(&path),
            bytes: bytes.len(),
            path,
        };
        ProjectView {
            files: self.files.iter().map(file).collect(),
            ..analysis.view()
        }
    }

    /// A card's side or a page as SVG, by an id that was given lately.
    pub fn face(&self, id: &str) -> Result<String, Refusal> {
        self.faces.svg(id, 0.0)
    }

    /// One side of a card, which is ready sooner than the whole view.
    pub fn side(&mut self, card: &str, side: Side) -> Result<Drawn, Refusal> {
        let analysis = self.analysis();
        let faces = analysis.faces.get(analysis.card_index(card)?);
        let sides = &faces.ok_or_else(Refusal::gone)?.sides;
        let face = self.faces.add(match side {
            Side::Front => sides.front.clone(),
            Side::Back => sides.back.clone(),
        });
        let svg = self.face(&face)?;
        Ok(Drawn { face, svg })
    }

    /// The text of a file, with `\n` between its lines.
    pub fn text(&self, path: &str) -> Result<String, Refusal> {
        Ok(text::with_line_end(&self.decoded(path)?.text, "\n"))
    }

    /// Makes an edit whole or not at all.
    pub fn edit(&mut self, edit: Edit) -> Result<Edited, Refusal> {
        let before = (self.files.clone(), self.analysis.clone());
        let created = match self.apply(edit) {
            Ok(created) => created,
            Err(refusal) => {
                (self.files, self.analysis) = before;
                return Err(refusal);
            }
        };
        let change = |path: String| Change {
            bytes: self.files.get(&path).map(|bytes| Bytes(bytes.to_vec())),
            path,
        };
        let changes = self.files.differences(&before.0).map(change).collect();
        Ok(Edited { changes, created })
    }

    /// A job on the main file, with messages worded for the app.
    pub(super) fn job(goal: Goal) -> Job {
        let request = Request {
            wording: Wording::Labels,
            deck_column: crate::collection::DeckColumn::Ignored,
            ..Request::new(vec![MAIN.into()])
        };
        Job::new(request, goal)
    }

    /// The present files, read, checked and drawn.
    pub(super) fn analysis(&mut self) -> Arc<Analysis> {
        let analyze = || {
            // Cards are shown as they are designed, however they will be printed.
            let mut job = Self::job(Goal::Cards { bleed: 0.0 });
            job.options.low_ink = Some(false);
            let assets = self.files.iter().filter(|(path, _)| {
                matches!(FileKind::of(path), FileKind::Picture | FileKind::Font)
            });
            let stamp = self.files.stamp_of(assets.map(|(path, _)| path));
            let analysis = Analysis::new(&job, &self.files, Some(stamp), &mut self.caches);
            Arc::new(analysis)
        };
        self.analysis.get_or_insert_with(analyze).clone()
    }

    pub(super) fn decoded(&self, path: &str) -> Result<Decoded, Refusal> {
        let bytes = self.files.get(path).ok_or_else(|| {
            Refusal::new(format!("The project has no file called {}.", quoted(path)))
        })?;
        Ok(match FileKind::of(path) {
            FileKind::Csv | FileKind::Workbook => decode_sheet(bytes.to_vec()),
            _ => decode(bytes.to_vec()),
        })
    }

    /// Replaces the text of a file in the encoding that it has, or adds the file.
    pub(super) fn write(&mut self, path: &str, text: &str) {
        let bytes = match self.decoded(path) {
            Ok(old) => old.encoding.encode(text),
            Err(_) => text.into(),
        };
        self.set_file(path, bytes);
    }

    /// A card file of the project as it is now. This reads no other file.
    pub(super) fn document(&mut self, path: &str) -> Result<Arc<Document>, Refusal> {
        let text = self.decoded(path)?.text;
        Ok(self.caches.documents.get(path, &text, None))
    }

    /// Changes the text of a card file.
    pub(super) fn rewrite<T>(
        &mut self,
        path: &str,
        change: impl FnOnce(&mut Document) -> Result<T, EditError>,
    ) -> Result<T, Refusal> {
        let mut document = Arc::unwrap_or_clone(self.document(path)?);
        let result = change(&mut document)?;
        self.write(path, document.text());
        self.caches.documents.keep(path, document);
        Ok(result)
    }

    /// Adds the text of a block inside `parent`, at this index or, if it is past the end, last.
    pub(super) fn insert(
        &mut self,
        parent: &Place,
        index: usize,
        text: &str,
    ) -> Result<Place, Refusal> {
        let insert = |document: &mut Document| document.insert_block(&parent.path, index, text);
        let path = self.rewrite(&parent.file, insert)?;
        Ok(Place::new(&parent.file, &path))
    }

    /// Adds a `use` of this file to the main file, after the `game` and `use` lines that it has.
    pub(super) fn add_use(&mut self, path: &str) -> Result<Place, Refusal> {
        let main = self.document(MAIN)?;
        let heads = main.root().blocks().enumerate();
        let heads = heads.filter(|(_, block)| matches!(block.keyword(), "game" | "use"));
        let index = heads.last().map_or(0, |(index, _)| index + 1);
        let text = format!("use {}", crate::syntax::quote(path));
        self.insert(&Place::new(MAIN, &[]), index, &text)
    }

    /// `path`, or the like with a number, such that no file has it in any letter case.
    pub(super) fn free_path(&self, path: &str) -> String {
        let (stem, ending) = path.split_at(path.rfind('.').unwrap_or(path.len()));
        let is_free = |path: &String| {
            let key = crate::syntax::name_key;
            !self.files.iter().any(|(known, _)| key(&known) == key(path))
        };
        let numbered = (2..usize::MAX).map(|number| format!("{stem}-{number}{ending}"));
        let mut paths = [path.to_owned()].into_iter().chain(numbered);
        paths.find(is_free).unwrap_or_default()
    }
}

impl FileKind {
    /// Whether a `use` can read such a file.
    pub(super) fn holds_cards(self) -> bool {
        matches!(self, Self::Cards | Self::Csv | Self::Workbook)
    }

    pub(super) fn of(path: &str) -> Self {
        let name = path.to_lowercase();
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match crate::import::is_spreadsheet(path.as_ref()) {
            true if ends(&[".csv", ".tsv", ".txt"]) => Self::Csv,
            true => Self::Workbook,
            _ if ends(&[".cards", ".cards.txt"]) => Self::Cards,
            _ if ends(&[".ttf", ".otf", ".ttc", ".woff", ".woff2"]) => Self::Font,
            _ if crate::raster::is_picture_name(path) => Self::Picture,
            _ => Self::Other,
        }
    }
}
