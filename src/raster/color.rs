//! Turns a picture's own colours into sRGB, which every output uses.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// How far a profile may move a level and still count as sRGB, of which there are many versions.
const SRGB_TOLERANCE: u8 = 2;

/// How each mix of full inks looks on coated paper. From the lowest, the bits of an index stand
/// for cyan, magenta, yellow and black.
const OVERPRINTS: [[u8; 3]; 16] = [
    [255, 255, 255],
    [0, 174, 239],
    [236, 0, 140],
    [46, 48, 146],
    [255, 242, 0],
    [0, 166, 80],
    [237, 28, 36],
    [54, 54, 57],
    [35, 31, 32],
    [0, 14, 35],
    [35, 0, 0],
    [0, 0, 0],
    [27, 26, 0],
    [0, 18, 0],
    [34, 0, 0],
    [0, 0, 0],
];

/// What the bytes of one pixel mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    Grey,
    GreyAlpha,
    Rgb,
    Rgba,
    /// Amounts of ink, where 0 is none.
    Cmyk,
}

impl Channels {
    /// Grey or colour, with or without alpha, by the number of channels.
    pub fn with_count(count: usize) -> Self {
        match count {
            1 => Self::Grey,
            2 => Self::GreyAlpha,
            3 => Self::Rgb,
            _ => Self::Rgba,
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::GreyAlpha => 2,
            Self::Rgb => 3,
            Self::Rgba | Self::Cmyk => 4,
        }
    }

    fn layout(self) -> Layout {
        match self {
            Self::Grey => Layout::Gray,
            Self::GreyAlpha => Layout::GrayAlpha,
            Self::Rgb => Layout::Rgb,
            // moxcms takes four inks in the layout of four channels.
            Self::Rgba | Self::Cmyk => Layout::Rgba,
        }
    }
}

/// An ICC profile. One that cannot be read is ignored, as viewers ignore it.
pub fn profile(icc: &[u8]) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(icc).ok()
}

/// Whether a picture with this profile can be used without converting it.
pub fn is_srgb(profile: &ColorProfile) -> bool {
    let levels = [0, 20, 64, 128, 192, 255];
    let (channels, samples) = match profile.color_space {
        DataColorSpace::Gray => (Channels::Grey, levels.to_vec()),
        DataColorSpace::Rgb => {
            let mixes = |level| [level, 64, 128, 192, level, 64, 64, 128, level];
            (Channels::Rgb, levels.into_iter().flat_map(mixes).collect())
        }
        _ => return false,
    };
    let mut converter = Converter::new(Some(profile), channels);
    let is_near = |(a, b): (&u8, &u8)| a.abs_diff(*b) <= SRGB_TOLERANCE;
    converter
        .convert(&samples)
        .iter()
        .zip(&samples)
        .all(is_near)
}

/// Converts rows of pixels to sRGB.
pub struct Converter {
    from: Channels,
    /// The channels of the converted rows.
    pub to: Channels,
    transform: Option<Arc<Transform8BitExecutor>>,
    converted: Vec<u8>,
}

impl Converter {
    pub fn new(profile: Option<&ColorProfile>, from: Channels) -> Self {
        let (space, to) = match from {
            Channels::Grey | Channels::GreyAlpha => (DataColorSpace::Gray, from),
            Channels::Rgb | Channels::Rgba => (DataColorSpace::Rgb, from),
            Channels::Cmyk => (DataColorSpace::Cmyk, Channels::Rgb),
        };
        let transform = |profile: &ColorProfile| {
            let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
            let transform =
                profile.create_transform_8bit(from.layout(), &srgb, to.layout(), options);
            transform.ok()
        };
        let profile = profile.filter(|profile| profile.color_space == space);
        Self {
            from,
            to,
            transform: profile.and_then(transform),
            converted: Vec::new(),
        }
    }

    pub fn convert<'a>(&'a mut self, rows: &'a [u8]) -> &'a [u8] {
        if let Some(transform) = &self.transform {
            let pixels = rows.len() / self.from.count();
            self.converted.resize(pixels * self.to.count(), 0);
            if transform.transform(rows, &mut self.converted).is_ok() {
                return &self.converted;
            }
        }
        if self.from != Channels::Cmyk {
            return rows;
        }
        self.converted.clear();
        self.converted
            .extend(rows.as_chunks().0.iter().flat_map(printed));
        &self.converted
    }
}

/// The colour of inks that have no profile: the [`OVERPRINTS`], each by the area that it covers.
fn printed(inks: &[u8; 4]) -> [u8; 3] {
    let mut mixes = OVERPRINTS.map(|color| color.map(f32::from));
    for (half, ink) in [1, 2, 4, 8].into_iter().zip(inks).rev() {
        let share = f32::from(*ink) / 255.0;
        let (without, with) = mixes.split_at_mut(half);
        for (level, inked) in without
            .as_flattened_mut()
            .iter_mut()
            .zip(with.as_flattened())
        {
            *level += (inked - *level) * share;
        }
    }
    mixes[0].map(|level| (level + 0.5) as u8)
}
