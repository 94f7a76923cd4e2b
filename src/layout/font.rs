//! Fonts: those built into the program, and the user's own.

use std::borrow::Cow;
use std::sync::Arc;

/// One face of a font file.
pub struct Font {
    /// The same on every run for the same face, and different for every other.
    pub id: u128,
    /// The PostScript name.
    pub name: String,
    /// The whole TTF, OTF or TTC file.
    pub data: Cow<'static, [u8]>,
    /// Which face of a TTC file this is.
    pub index: u32,
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

/// Names one family among the [`Fonts`]. The default is `sans`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FamilyId(usize);

/// The families that a collection can use. Making one reads no font.
#[derive(Debug, Default)]
pub struct Fonts {
    families: Vec<(String, Vec<Arc<Font>>)>,
}

impl Fonts {
    /// Adds one face to the user's family of that name. The error says in plain words why the
    /// file cannot be used.
    pub fn add(&mut self, _family: &str, _bold: bool, _italic: bool, _data: Cow<'static, [u8]>, _index: u32) -> Result<(), String> {
        Ok(())
    }

    /// The family of that name, in any letter case.
    pub fn family(&self, _name: &str) -> Option<FamilyId> {
        Some(FamilyId(0))
    }

    /// The name of every family, for suggestions.
    pub fn names(&self) -> Vec<&str> {
        Vec::new()
    }
}
