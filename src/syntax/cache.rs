//! Parsed files that an editor keeps from one run to the next.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::Document;
use crate::lock::locked;
use crate::source::FileId;

/// The last document of each path. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct DocumentCache(Arc<Mutex<FxHashMap<String, Arc<Document>>>>);

impl DocumentCache {
    /// The document of a text, which is parsed only if it is new. With `file`, its spans name that.
    pub fn get(&self, path: &str, text: &str, file: Option<FileId>) -> Arc<Document> {
        let known = self.documents().get(path).cloned();
        let last = known.as_ref().map(|known| known.file());
        let file = file.or(last).unwrap_or_default();
        let known = known.filter(|known| known.file() == file && known.text() == text);
        known.unwrap_or_else(|| self.keep(path, Document::in_file(text.to_owned(), file)))
    }

    pub fn keep(&self, path: &str, document: Document) -> Arc<Document> {
        let document = Arc::new(document);
        self.documents().insert(path.to_owned(), document.clone());
        document
    }

    fn documents(&self) -> MutexGuard<'_, FxHashMap<String, Arc<Document>>> {
        locked(&self.0)
    }
}
