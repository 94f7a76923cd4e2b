//! Variable fonts: one file that gives a face for each weight, and often for italics.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use skrifa::{FontRef, MetadataProvider, Tag};
use xxhash_rust::xxh3::xxh3_128;

use super::{BOLD_WEIGHT, HEAVIEST, Typeface, Variant};
use crate::scene::Font;

const WEIGHT: Tag = Tag::new(b"wght");
/// The axes that make letters lean, each with the value that it is set to for italics.
const LEANING: [(Tag, f32); 2] = [(Tag::new(b"ital"), 1.0), (Tag::new(b"slnt"), -12.0)];

/// The faces that a variable font can give. Each is made when it is first asked for.
pub struct Instances {
    pub weights: Option<RangeInclusive<u16>>,
    leaning: Option<(Tag, f32)>,
    /// By weight: the upright face, and the italic one.
    faces: Vec<[OnceLock<Box<Typeface>>; 2]>,
}

impl Instances {
    /// `None` unless the font's weight or slant can be set.
    pub fn of(font: &Font) -> Option<Self> {
        let axes = FontRef::from_index(&font.data, font.index).ok()?.axes();
        let whole = |weight: f32| (weight as u16).min(HEAVIEST);
        let weights = axes.get_by_tag(WEIGHT);
        // Fonts from before OpenType 1.8 measure their weight on a scale of their own, around 1.
        let weights = weights
            .map(|axis| whole(axis.min_value())..=whole(axis.max_value()))
            .filter(|weights| weights.start() < weights.end() && *weights.end() >= 100);
        let leaning = LEANING.into_iter().find(|&(tag, value)| {
            let axis = axes.get_by_tag(tag);
            axis.is_some_and(|axis| axis.normalize(value).to_bits() != 0)
        });
        (weights.is_some() || leaning.is_some()).then(|| Self {
            weights,
            leaning,
            faces: (0..=HEAVIEST).map(|_| Default::default()).collect(),
        })
    }

    /// The face that comes nearest to this weight and slant. `base` is the file's default face.
    pub fn get<'a>(&'a self, base: &'a Typeface, weight: u16, italic: bool) -> &'a Typeface {
        let weights = self.weights.as_ref();
        let weight = weights.map(|weights| weight.clamp(*weights.start(), *weights.end()));
        let leaning = self.leaning.filter(|_| italic);
        let slot = &self.faces[usize::from(weight.unwrap_or(0))][usize::from(leaning.is_some())];
        slot.get_or_init(|| {
            let settings = weight.map(|weight| (WEIGHT, f32::from(weight)));
            let variant = Variant {
                bold: weight.map_or(base.variant.bold, |weight| weight >= BOLD_WEIGHT),
                italic: base.variant.italic || leaning.is_some(),
            };
            let family = base.font.name.split('-').next().unwrap_or_default();
            let style = if variant.italic { "Italic" } else { "" };
            let name = format!("{family}-{}{style}", weight.unwrap_or(0));
            let font = instance(&base.font, name, settings.into_iter().chain(leaning));
            Box::new(Typeface::fixed(font, variant))
        })
    }
}

/// At the file's default settings this is the font itself, whose id print records may hold.
fn instance(
    font: &Arc<Font>,
    name: String,
    settings: impl Iterator<Item = (Tag, f32)>,
) -> Arc<Font> {
    let tables = font.tables.instance_builder().variations(settings).build();
    let coordinates = tables.normalized_coords().iter().map(|it| it.to_bits());
    if coordinates.clone().all(|coordinate| coordinate == 0) {
        return font.clone();
    }
    let bytes = coordinates
        .flat_map(i16::to_le_bytes)
        .chain(font.id.to_le_bytes());
    Arc::new(Font {
        id: xxh3_128(&Vec::from_iter(bytes)),
        name,
        data: font.data.clone(),
        index: font.index,
        tables,
    })
}
