//! Edits of whole files, and of pictures.

use std::path::Path;

use super::Created;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::names::FileNames;
use crate::ide::analysis::path_of;
use crate::ide::model::{Edit, File, FileKind, Id};
use crate::ide::place::Place;
use crate::ide::view::fix_id;
use crate::ide::{Analysis, MAIN, Refusal, Workspace, text};
use crate::source::tidy;
use crate::syntax::{self, Block, TextEdit, name_key, quote};

impl Workspace {
    pub(super) fn write_text(&mut self, path: &str, text: &str) -> Created {
        let path = inside_project(path)?;
        let old = self.decoded(&path).map(|old| old.text).unwrap_or_default();
        self.write(
            &path,
            &text::with_line_end(text, crate::syntax::line_break(&old)),
        );
        Ok(None)
    }

    pub(super) fn format(&mut self, path: &str) -> Created {
        let tidied = syntax::format(&self.decoded(path)?.text);
        let tidied = tidied.filter(|_| FileKind::of(path) == FileKind::Cards);
        let refusal = || Refusal::new("Only a card file with no typing mistakes can be tidied.");
        self.write(path, &tidied.ok_or_else(refusal)?);
        Ok(None)
    }

    pub(super) fn add_files(&mut self, files: Vec<File>) -> Created {
        for File { path, bytes } in files {
            let path = inside_project(&path)?;
            let known = Vec::from_iter(self.files.iter().map(|(known, _)| known));
            let same = |name: fn(&str) -> &str| {
                known
                    .iter()
                    .find(|known| name_key(name(known)) == name_key(name(&path)))
            };
            // A file that is dropped by itself has lost its folder.
            let by_name = || same(file_name).filter(|_| !path.contains('/'));
            if let Some(known) = same(|path| path).or_else(by_name) {
                self.set_file(known, bytes.0);
                continue;
            }
            self.set_file(&path, bytes.0);
            match FileKind::of(&path) {
                FileKind::Cards | FileKind::Csv | FileKind::Workbook => drop(self.add_use(&path)?),
                FileKind::Font => {
                    let name = quote(file_stem(&path));
                    let text = format!("font {name} {{ file: {} }}", quote(&path));
                    self.insert(&Place::new(MAIN, &[]), usize::MAX, &text)?;
                }
                FileKind::Picture | FileKind::Other => {}
            }
        }
        Ok(None)
    }

    /// Removes a file, and the `use` or `font` of the main file that names it.
    pub(super) fn remove_with_uses(&mut self, path: &str) -> Created {
        if path == MAIN {
            return Err(Refusal::new("Every project needs its main.cards."));
        }
        self.remove_file(path);
        let names_it = |block: &Block| {
            let named = match block.keyword() {
                "use" => block.name.as_ref().map(|name| &name.text),
                "font" => block
                    .field("file")
                    .and_then(|it| Some(&it.values.first()?.text)),
                _ => None,
            };
            named.is_some_and(|named| tidy(Path::new(named)) == Path::new(path))
        };
        self.rewrite(MAIN, |document| {
            let found = |document: &syntax::Document| document.root().blocks().position(names_it);
            while let Some(index) = found(document) {
                document.remove_block(&[index])?;
            }
            Ok(())
        })?;
        Ok(None)
    }

    pub(super) fn fix(&mut self, id: &str) -> Created {
        let analysis = self.analysis();
        let diagnostics = analysis.compiled.diagnostics.iter();
        let fix = diagnostics
            .flat_map(|it| &it.fixes)
            .find(|fix| fix_id(fix) == id);
        let fix = fix.ok_or_else(|| Refusal::new("That problem is gone already."))?;
        for (file, source) in analysis.compiled.sources.iter() {
            let edits = fix.edits.iter().filter(|(span, _)| span.file == file);
            let edits = Vec::from_iter(edits.map(|(span, text)| TextEdit {
                range: span.range(),
                text: text.clone(),
            }));
            match (
                edits.is_empty(),
                source.grid.is_none() && !source.address.is_builtin(),
            ) {
                (true, _) => {}
                (_, true) => self.write(&path_of(source), &syntax::apply(&source.text, &edits)),
                (_, false) => return Err(Refusal::unsuitable()),
            }
        }
        Ok(None)
    }

    /// Stores a picture beside the file that names it. The one that it replaces goes, unless
    /// something else may use it.
    pub(super) fn set_picture(
        &mut self,
        target: Id,
        key: String,
        name: &str,
        bytes: Vec<u8>,
    ) -> Created {
        let before = self.analysis();
        let holder = target.rsplit_once('#').map_or(MAIN, |(file, _)| file);
        let folder = holder
            .strip_suffix(file_name(holder))
            .unwrap_or_default()
            .to_owned();
        let is_same =
            |(path, known): &(String, &[u8])| path.starts_with(&folder) && **known == bytes;
        let same = self.files.iter().find(is_same).map(|(path, _)| path);
        let path = same.unwrap_or_else(|| {
            let ending = file_name(name)
                .strip_prefix(file_stem(name))
                .unwrap_or_default();
            let ending = ending.replace(|it: char| it != '.' && !it.is_ascii_alphanumeric(), "");
            let stem = FileNames::default().stem(file_stem(name));
            self.free_path(&format!("{folder}art/{stem}{}", ending.to_lowercase()))
        });
        let value = path.strip_prefix(&folder).map(str::to_owned);
        let set = Edit::Set {
            target,
            key,
            value,
            code: false,
        };
        self.apply(set)?;
        self.set_file(&path, bytes);

        let after = self.analysis();
        let is_new = |it: &&Diagnostic| bad_art(&before).all(|old| old.message != it.message);
        if let Some(diagnostic) = bad_art(&after).find(is_new) {
            return Err(diagnostic.clone().into());
        }
        let pictures = self.files.iter().map(|(path, _)| path);
        let is_dropped = |path: &String| mentions(&before, path) && !mentions(&after, path);
        let pictures = pictures.filter(|path| FileKind::of(path) == FileKind::Picture);
        for path in Vec::from_iter(pictures.filter(is_dropped)) {
            self.remove_file(&path);
        }
        Ok(None)
    }
}

fn bad_art(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    let errors = analysis
        .compiled
        .diagnostics
        .iter()
        .filter(|it| it.is_error());
    errors.filter(|it| matches!(it.code, Code::BadArt | Code::TooLarge))
}

/// Whether any card file or spreadsheet holds this file's name.
fn mentions(analysis: &Analysis, path: &str) -> bool {
    let mut sources = analysis.compiled.sources.iter();
    sources.any(|(_, source)| source.text.contains(file_name(path)))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The path in its plain spelling, unless it leads out of the project.
fn inside_project(path: &str) -> Result<String, Refusal> {
    let plain = tidy(Path::new(&path.trim().replace('\\', "/")));
    let is_name = |part| matches!(part, std::path::Component::Normal(_));
    match plain.components().all(is_name) && plain.file_name().is_some() {
        true => Ok(plain.to_string_lossy().replace('\\', "/")),
        false => Err(Refusal::new(format!(
            "A file cannot be called {}.",
            quoted(path)
        ))),
    }
}
