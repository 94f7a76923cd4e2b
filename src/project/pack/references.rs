//! The paths that card files name, and what they must say once the files have moved.
//!
//! Spreadsheets are not rewritten. Their pictures are found again by name.

use std::path::{Path, PathBuf};

use super::places::Places;
use crate::image::{ImageLoader, PictureCache};
use crate::limits;
use crate::raster::{is_picture_name, split_fragment};
use crate::source::{Address, FileMap, Files, MemoryFiles, Sources, Span, decode, path_from, tidy};
use crate::syntax::{self, Block, ValueKind};

/// The keys that name a file which is not a picture.
const FILE_KEYS: [&str; 5] = ["file", "bold", "italic", "bold-italic", "standard"];

/// A path in a card file. `holder` and `target` are tidied.
pub struct Reference {
    holder: PathBuf,
    typed: String,
    span: Span,
    target: PathBuf,
}

/// Each path in the user's card files that leads to a file. Those files are read, since a layout
/// may name a picture that no card has shown yet.
pub fn find(sources: &Sources, files: &dyn Files, art_folder: Option<&Path>) -> Vec<Reference> {
    let images = ImageLoader::new(files, sources, art_folder, PictureCache::default());
    let mut references = Vec::new();
    for (file, source) in sources.iter() {
        if source.grid.is_some() || source.address.is_builtin() {
            continue;
        }
        let blocks = syntax::parse(&source.text, file, 0).blocks;
        let mut paths = Vec::new();
        blocks.iter().for_each(|block| add_paths(block, &mut paths));
        references.extend(paths.into_iter().filter_map(|(typed, span)| {
            let target = match source.address.follow(typed)? {
                Address::Builtin(_) => return None,
                _ if is_picture_name(typed) => images.locate(typed, span)?,
                address => address.respelled(files).path().to_owned(),
            };
            files.read(&target, limits::ASSET_BYTES).ok()?;
            Some(Reference {
                holder: tidy(source.address.path()),
                typed: typed.to_owned(),
                span,
                target: tidy(&target),
            })
        }));
    }
    references
}

fn add_paths<'a>(block: &'a Block, paths: &mut Vec<(&'a str, Span)>) {
    let used = block.name.as_ref().filter(|_| block.keyword() == "use");
    paths.extend(used.map(|name| (&*name.text, name.span)));
    let has_files = matches!(block.keyword(), "font" | "icon" | "define");
    for field in block.fields() {
        let is_file = has_files && FILE_KEYS.contains(&&*field.key.text);
        let texts = field.values.iter().filter(|it| it.kind == ValueKind::Text);
        let named = texts.filter(|it| is_file || is_picture_name(&it.text));
        paths.extend(named.map(|it| (&*it.text, it.span)));
    }
    block.blocks().for_each(|inner| add_paths(inner, paths));
}

/// Changes the paths that would no longer lead to their files, and nothing else.
pub fn rewrite(references: &[Reference], places: &Places, files: &mut FileMap) {
    for references in references.chunk_by(|a, b| a.holder == b.holder) {
        let mut edits = Vec::from_iter(references.iter().filter_map(|it| it.edit(places)));
        let bytes = references.first().and_then(|it| files.get_mut(&it.holder));
        let Some(bytes) = bytes.filter(|_| !edits.is_empty()) else {
            continue;
        };
        let mut decoded = decode(bytes.clone());
        edits.sort();
        for (span, path) in edits.into_iter().rev() {
            decoded
                .text
                .replace_range(span.range(), &syntax::quote(&path));
        }
        *bytes = decoded.encoding.encode(&decoded.text);
    }
}

impl Reference {
    fn edit(&self, places: &Places) -> Option<(Span, String)> {
        let (holder, target) = (places.of(&self.holder)?, places.of(&self.target)?);
        let (typed, fragment) = split_fragment(&self.typed);
        let leads_to = |from: &Path| {
            let address = Address::User(from.to_owned()).follow(typed)?;
            Some(tidy(address.path()))
        };
        // One that was found by its name alone will be found so again.
        let is_searched = leads_to(&self.holder).as_ref() != Some(&self.target);
        if leads_to(holder).as_deref() == Some(target)
            || (is_searched
                && !places.is_moved(&self.target)
                && holder.parent() == Some("".as_ref()))
        {
            return None;
        }
        Some((
            self.span,
            path_from(&MemoryFiles::default(), holder.parent()?, target) + fragment,
        ))
    }
}
