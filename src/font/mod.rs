//! Fonts: those built into the program, and the user's own.

mod builtin;
mod typeface;
mod variable;
mod woff;

use std::borrow::Cow;
use std::ops::RangeInclusive;

pub use typeface::Typeface;

/// The lightest weight that counts as bold.
pub const BOLD_WEIGHT: u16 = 600;

/// The weights of a family's regular and bold faces.
pub const USUAL_WEIGHTS: [u16; 2] = [400, 700];
/// The highest weight that there is.
pub const HEAVIEST: u16 = 1000;

/// Names one family among the [`Fonts`], and perhaps a weight of it. The default is `sans`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FamilyId(usize, Option<u16>);

impl FamilyId {
    /// The family with this weight in place of its regular one or, if it is heavy, of its bold one.
    pub fn with_weight(self, weight: Option<u16>) -> Self {
        Self(self.0, weight)
    }

    /// The weight that was asked for, if it is the one for this variant.
    fn weight_for(self, variant: Variant) -> Option<u16> {
        self.1
            .filter(|&weight| (weight >= BOLD_WEIGHT) == variant.bold)
    }
}

/// One of a family's four faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    pub bold: bool,
    pub italic: bool,
}

impl Variant {
    /// Its place among regular, bold, italic and bold italic.
    fn slot(self) -> usize {
        usize::from(self.bold) + 2 * usize::from(self.italic)
    }

    /// The styles that this variant has and `other` lacks.
    pub fn beyond(self, other: Self) -> Self {
        Self {
            bold: self.bold && !other.bold,
            italic: self.italic && !other.italic,
        }
    }

    fn upright(self) -> Self {
        Self {
            italic: false,
            ..self
        }
    }
}

/// The families that a collection can use. Making one reads no font.
#[derive(Debug, Default)]
pub struct Fonts {
    own: Vec<Family>,
}

/// A family of the user's, which has at least one face.
#[derive(Debug)]
struct Family {
    name: String,
    faces: [Option<Typeface>; 4],
}

impl Family {
    /// The face for a variant. A variable font gives it its weight.
    fn face(&self, variant: Variant, weight: Option<u16>) -> Option<&Typeface> {
        let not_bold = Variant {
            bold: false,
            ..variant
        };
        // A file for bold letters wins, unless a weight is asked for or it would lose the italics.
        let wins = |face: &&Typeface| {
            let has_own_file = self.faces[variant.slot()].is_some();
            face.weights().is_some() && (weight.is_some() || (face.variant.italic && !has_own_file))
        };
        let face = self
            .nearest(not_bold)
            .filter(wins)
            .or_else(|| self.nearest(variant))?;
        let usual = USUAL_WEIGHTS[usize::from(variant.bold)];
        Some(face.at(weight.unwrap_or(usual), variant.italic))
    }

    /// The face that comes nearest to `variant`.
    fn nearest(&self, variant: Variant) -> Option<&Typeface> {
        let order = [
            variant,
            variant.upright(),
            Variant {
                bold: false,
                ..variant
            },
        ];
        let mut near = order
            .iter()
            .filter_map(|variant| self.faces[variant.slot()].as_ref());
        near.next().or_else(|| self.faces.iter().flatten().next())
    }
}

impl Fonts {
    /// Adds one face to the user's family of that name. The error says in plain words why the
    /// file cannot be used.
    pub fn add(
        &mut self,
        family: &str,
        bold: bool,
        italic: bool,
        data: Cow<'static, [u8]>,
        index: u32,
    ) -> Result<(), String> {
        let mut face = Typeface::check(data, index)?;
        face.variant.bold |= bold;
        face.variant.italic |= italic;
        let place = self.own_named(family).unwrap_or_else(|| {
            self.own.push(Family {
                name: family.trim().to_owned(),
                faces: Default::default(),
            });
            self.own.len() - 1
        });
        self.own[place].faces[Variant { bold, italic }.slot()] = Some(face);
        Ok(())
    }

    /// The family of that name, in any letter case.
    pub fn family(&self, name: &str) -> Option<FamilyId> {
        let own = self
            .own_named(name)
            .map(|place| builtin::NAMES.len() + place);
        let is_named = |names: &&[&str]| names.iter().any(|known| same_name(known, name));
        own.or_else(|| builtin::NAMES.iter().position(is_named))
            .map(|place| FamilyId(place, None))
    }

    /// The weights that a family has, if it is a variable font.
    pub fn weights(&self, family: FamilyId) -> Option<RangeInclusive<u16>> {
        self.chosen(family)?.nearest(Variant::default())?.weights()
    }

    /// The user's family that has this id, or that replaces the built-in one.
    fn chosen(&self, family: FamilyId) -> Option<&Family> {
        let place = match builtin::NAMES.get(family.0) {
            Some(names) => names.iter().find_map(|name| self.own_named(name))?,
            None => family.0 - builtin::NAMES.len(),
        };
        self.own.get(place)
    }

    /// The name of every family, for suggestions.
    pub fn names(&self) -> Vec<&str> {
        let built_in = builtin::NAMES
            .iter()
            .flat_map(|names| names.iter().copied());
        self.own
            .iter()
            .map(|family| family.name.as_str())
            .chain(built_in)
            .collect()
    }

    /// The faces to try for a letter, best first. Each is read only when its turn comes.
    ///
    /// For a `foreign` letter, one that is not Latin, Greek or Cyrillic, the user's fonts come
    /// before a built-in family: they were added for such letters.
    pub fn candidates(
        &self,
        family: FamilyId,
        variant: Variant,
        foreign: bool,
    ) -> impl Iterator<Item = &Typeface> {
        let (chosen, weight) = (self.chosen(family), family.weight_for(variant));
        let built_in = move |family: usize| {
            let variants = [variant, variant.upright()].into_iter();
            variants.filter_map(move |variant| builtin::face(family, variant))
        };
        let own = move |family| Family::face(family, variant, weight);
        (chosen.and_then(own).into_iter())
            .chain(
                (!foreign)
                    .then_some(family.0)
                    .into_iter()
                    .flat_map(built_in),
            )
            .chain(self.own.iter().filter_map(own))
            .chain(
                [family.0, builtin::SANS, builtin::SYMBOLS]
                    .into_iter()
                    .flat_map(built_in),
            )
            .chain(
                std::iter::once(Variant::default())
                    .flat_map(|v| builtin::face(builtin::SYMBOLS, v)),
            )
    }

    /// Every face that the user has added.
    pub fn own_faces(&self) -> impl Iterator<Item = &Typeface> {
        self.own
            .iter()
            .flat_map(|family| family.faces.iter().flatten())
    }

    fn own_named(&self, name: &str) -> Option<usize> {
        self.own
            .iter()
            .position(|family| same_name(&family.name, name))
    }
}

fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::chars(name).flat_map(char::to_lowercase);
    letters(a.trim()).eq(letters(b.trim()))
}

#[cfg(test)]
mod tests;
