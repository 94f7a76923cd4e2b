//! Where a file is: with the user, or built into the program.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::path::{respelled, tidy};
use super::zip::is_zip;
use super::{Files, ReadError};

static TEMPLATES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Starts the path of a built-in file, wherever it is shown or typed.
const BUILT_IN: &str = "<built in>/";

/// Looks only in the folders on its way, where `Dir::get_file` looks in all.
fn builtin_file(path: &Path) -> Option<&'static File<'static>> {
    let mut folder = &TEMPLATES;
    while let Some(inner) = folder.dirs().find(|it| path.starts_with(it.path())) {
        folder = inner;
    }
    folder.files().find(|file| file.path() == path)
}

/// The text of a built-in file, by its path below `templates/`.
pub fn builtin_text(path: &str) -> Option<&'static str> {
    builtin_file(Path::new(path))?.contents_utf8()
}

/// The names and bytes of the built-in files in a folder below `templates/`.
pub fn builtin_files(folder: &str) -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    let files = TEMPLATES.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((Path::new(file.path().file_name()?), file.contents())))
}

/// The path of a file, and the side of the program that it is on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// Read through [`Files`].
    User(PathBuf),
    /// Below `templates/`.
    Builtin(PathBuf),
}

impl Address {
    pub fn path(&self) -> &Path {
        let (Self::User(path) | Self::Builtin(path)) = self;
        path
    }

    /// The path in its plainest spelling, with `/` between folders.
    pub fn name(&self) -> String {
        let name = match self {
            Self::User(path) => tidy(path).display().to_string(),
            Self::Builtin(_) => self.to_string(),
        };
        name.replace('\\', "/")
    }

    pub fn is_builtin(&self) -> bool {
        matches!(self, Self::Builtin(_))
    }

    /// The folder that holds this file.
    pub fn folder(&self) -> &Path {
        self.path().parent().unwrap_or(Path::new(""))
    }

    /// Follows a path typed in this file. A link or a network path leads nowhere.
    pub fn follow(&self, typed: &str) -> Option<Self> {
        let typed = typed.trim().replace('\\', "/");
        if typed.starts_with("//") || typed.starts_with("/??/") || is_link(&typed) {
            return None;
        }
        if let Some(path) = typed.strip_prefix(BUILT_IN) {
            return Some(Self::Builtin(tidy(Path::new(path))));
        }
        let path = match self.folder().ancestors().find(|folder| is_zip(folder)) {
            // In a zip, even a path that names a drive or starts at the top stays inside it.
            Some(zip) if typed.starts_with('/') || typed.get(1..2) == Some(":") => {
                zip.join(typed.replace(':', "").trim_start_matches('/'))
            }
            _ => self.folder().join(typed),
        };
        Some(match self {
            Self::User(_) => Self::User(path),
            Self::Builtin(_) => Self::Builtin(tidy(&path)),
        })
    }

    /// This address as its file is really spelled, if there is none just as typed.
    pub fn respelled(self, files: &dyn Files) -> Self {
        match &self {
            Self::User(path) => respelled(files, path).map_or(self, Self::User),
            Self::Builtin(_) => self,
        }
    }

    /// The same address for every path that leads to this file.
    pub fn identity(&self, files: &dyn Files) -> Self {
        match self {
            Self::User(path) => Self::User(files.identity(path)),
            Self::Builtin(_) => self.clone(),
        }
    }

    /// The contents of a built-in file.
    pub fn builtin_bytes(&self) -> Option<&'static [u8]> {
        let file = builtin_file(self.path()).filter(|_| self.is_builtin());
        Some(file?.contents())
    }

    pub fn read(&self, files: &dyn Files, limit: u64) -> Result<Cow<'static, [u8]>, ReadError> {
        match self {
            Self::User(path) => files.read(path, limit).map(Cow::Owned),
            Self::Builtin(_) => self
                .builtin_bytes()
                .map(Cow::Borrowed)
                .ok_or(ReadError::NotFound),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::User(path) => path.display().fmt(f),
            Self::Builtin(path) => write!(f, "{BUILT_IN}{}", path.display()),
        }
    }
}

/// Whether the path starts with a scheme such as `https:`. One letter is a drive on Windows.
fn is_link(typed: &str) -> bool {
    let typed = typed.to_ascii_lowercase();
    let scheme = typed.split_once(":/").map(|(scheme, _)| scheme);
    scheme.is_some_and(|s| s.len() > 1 && s.bytes().all(|b| b.is_ascii_alphanumeric()))
        || typed.starts_with("data:")
        || typed.starts_with("www.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_works_everywhere() {
        let file = Address::User("game/main.cards".into());
        let art = file.follow(r"art\new.png");
        assert_eq!(art, Some(Address::User("game/art/new.png".into())));
    }

    #[test]
    fn links_and_network_paths_lead_nowhere() {
        let file = Address::User("main.cards".into());
        for typed in [
            "https://example.org/a.png",
            r"\\server\a.png",
            "//server/a.png",
        ] {
            assert_eq!(file.follow(typed), None, "{typed}");
        }
        assert!(file.follow(r"C:\art\a.png").is_some());
    }
}
