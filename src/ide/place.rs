//! Where a block stands, and its id.

use super::model::Id;

/// A block of a card file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file's path in the project, or that of a built-in file.
    pub file: String,
    /// As a [`Document`](crate::syntax::Document) counts blocks.
    pub path: Vec<usize>,
}

impl Place {
    pub fn new(file: &str, path: &[usize]) -> Self {
        Self {
            file: file.to_owned(),
            path: path.to_vec(),
        }
    }

    /// Reads an id such as `main.cards#3.1`.
    pub fn parse(id: &str) -> Option<Self> {
        let (file, path) = id.rsplit_once('#')?;
        let path: Option<Vec<usize>> = path.split('.').map(|step| step.parse().ok()).collect();
        Some(Self::new(file, &path?))
    }

    pub fn id(&self) -> Id {
        let steps: Vec<String> = self.path.iter().map(usize::to_string).collect();
        format!("{}#{}", self.file, steps.join("."))
    }

    /// The block at this index inside this one.
    pub fn child(&self, index: usize) -> Self {
        Self::new(&self.file, &[&self.path[..], &[index]].concat())
    }

    /// The block around this one, or the file, and this one's index in it.
    pub fn parent(&self) -> Option<(Self, usize)> {
        let (&index, path) = self.path.split_last()?;
        Some((Self::new(&self.file, path), index))
    }

    /// The top-level item that holds this block.
    pub fn item(&self) -> Self {
        Self::new(&self.file, self.path.get(..1).unwrap_or_default())
    }
}
