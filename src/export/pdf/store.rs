//! Gives every resource one object, however many forms need it.

use std::io::{self, Write};
use std::sync::Arc;

use lopdf::dictionary;
use printpdf::{GradientStop, Shading, ShadingGeometry};
use rayon::prelude::{
    IndexedParallelIterator, IntoParallelIterator, IntoParallelRefIterator, ParallelIterator,
    ParallelSlice,
};
use rustc_hash::FxHashMap;

use super::book::{self, Numbered};
use super::file::{File, Number, spelled};
use super::flate::Effort;
use super::font::Subset;
use super::form::{self, Encoder, Form, Key, Resource};
use super::image::Embedded;
use super::text::Letters;
use crate::export::INCH;
use crate::image::Raster;
use crate::scene::{Gradient, Symbol};
use crate::text::font::Font;

/// The most forms that a thread makes in one go.
const BATCH: usize = 32;
/// With more forms than this to make, packing them tightly would be felt as a wait.
const MANY_FORMS: usize = 200;
/// How many pictures wait in memory to be written.
const PICTURES_AT_ONCE: usize = 8;

pub struct Store<'a> {
    pub file: File<'a>,
    numbers: FxHashMap<Key, Number>,
    /// Resource dictionaries, by their spelling.
    dictionaries: FxHashMap<Vec<u8>, Number>,
    letters: Letters,
    /// What has a number and is not yet written.
    symbols: Vec<(Number, Arc<Symbol>, bool)>,
    fonts: Vec<(Number, Arc<Font>)>,
    pictures: Vec<(Number, Arc<Raster>, bool)>,
    /// For each form, the symbols and pictures in it and their scale.
    inside: FxHashMap<Number, Vec<(Number, f32)>>,
}

impl<'a> Store<'a> {
    pub fn new(file: File<'a>) -> Self {
        let (numbers, dictionaries, letters, symbols, fonts, pictures, inside) = Default::default();
        Self {
            file,
            numbers,
            dictionaries,
            letters,
            symbols,
            fonts,
            pictures,
            inside,
        }
    }

    /// Writes the symbols in the forms so far, and those in them.
    pub fn write_symbols(&mut self) -> io::Result<()> {
        while !self.symbols.is_empty() {
            let symbols = std::mem::take(&mut self.symbols);
            self.write_forms(&symbols, |encoder, (number, symbol, is_layer)| {
                Ok((*number, encoder.symbol(symbol, *is_layer)?))
            })?;
        }
        Ok(())
    }

    /// Makes a numbered form of each thing on all threads, and writes them.
    pub fn write_forms<T: Sync>(
        &mut self,
        things: &[T],
        encode: impl Fn(&mut Encoder, &T) -> io::Result<(Number, Form)> + Sync,
    ) -> io::Result<()> {
        let effort = if things.len() > MANY_FORMS {
            Effort::Quick
        } else {
            Effort::Usual
        };
        let encoded = things
            .par_chunks(things.len().div_ceil(8).clamp(1, BATCH))
            .with_max_len(1)
            .map(|batch| {
                let mut encoder = Encoder::new(effort);
                let forms: io::Result<Vec<_>> = batch
                    .iter()
                    .map(|thing| encode(&mut encoder, thing))
                    .collect();
                Ok((forms?, encoder.letters))
            });
        let mut batches = Vec::new();
        for (forms, letters) in encoded.collect::<io::Result<Vec<_>>>()? {
            self.letters.merge(letters);
            let forms = forms.into_iter().map(|(number, form)| {
                Ok(Numbered {
                    resources: self.resources(number, &form)?,
                    form,
                    number,
                })
            });
            batches.push(forms.collect::<io::Result<Vec<_>>>()?);
        }
        self.write_finished(
            batches
                .into_par_iter()
                .map(book::forms)
                .collect::<io::Result<_>>()?,
        )
    }

    pub fn write_finished(&mut self, batches: Vec<Vec<book::Finished>>) -> io::Result<()> {
        batches
            .iter()
            .flatten()
            .try_for_each(|(number, spelling)| self.file.write(*number, &[spelling]))
    }

    /// The number of the dictionary that names a form's resources.
    fn resources(&mut self, owner: Number, form: &Form) -> io::Result<Number> {
        let mut spelling = b"<<".to_vec();
        let mut inside = Vec::new();
        for section in ["Font", "XObject", "Shading", "ExtGState"] {
            let mut members = form
                .needs
                .iter()
                .enumerate()
                .filter(|(_, (need, _))| need.section() == section)
                .peekable();
            if members.peek().is_none() {
                continue;
            }
            write!(spelling, "/{section}<<")?;
            for (index, (resource, scale)) in members {
                let number = self.number(resource)?;
                spelling.push(b'/');
                spelling.extend(form::name(index).chain([b' ']));
                spelling.extend(itoa::Buffer::new().format(number).bytes().chain(*b" 0 R"));
                inside.extend((section == "XObject").then_some((number, *scale)));
            }
            spelling.extend(b">>");
        }
        spelling.extend(b">>");
        self.inside.insert(owner, inside);
        if let Some(&number) = self.dictionaries.get(&spelling) {
            return Ok(number);
        }
        let number = self.file.add_small(spelling.clone())?;
        self.dictionaries.insert(spelling, number);
        Ok(number)
    }

    fn number(&mut self, resource: &Resource) -> io::Result<Number> {
        let key = resource.key();
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let number = match resource {
            Resource::Shading(gradient) => {
                self.file.add_small(spelled(shading(gradient).to_dict())?)?
            }
            Resource::Opacity(alpha) => {
                let opacity = share(*alpha);
                self.file
                    .add_small(spelled(dictionary! { "ca" => opacity, "CA" => opacity })?)?
            }
            _ => self.file.reserve(),
        };
        match resource.clone() {
            Resource::Font(font) => self.fonts.push((number, font)),
            Resource::Symbol { symbol, is_layer } => self.symbols.push((number, symbol, is_layer)),
            Resource::Picture { raster, pale } => self.pictures.push((number, raster, pale)),
            Resource::Shading(_) | Resource::Opacity(_) => {}
        }
        self.numbers.insert(key, number);
        Ok(number)
    }

    /// Writes the last symbols, and then the fonts. Few symbols bring a new letter, so the fonts
    /// are cut down meanwhile, and again only if one did.
    pub fn write_symbols_and_fonts(&mut self) -> io::Result<()> {
        let (fonts, letters) = (self.fonts.clone(), self.letters.clone());
        let mut early = None;
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| early = Some(subsets(&fonts, &letters)));
            self.write_symbols()
        })?;
        let early = early.filter(|_| letters == self.letters);
        (early.unwrap_or_else(|| subsets(&self.fonts, &self.letters))?)
            .into_iter()
            .try_for_each(|(number, subset)| subset.write(number, &mut self.file))
    }

    /// Writes each picture with `dpi` where it prints largest, given each face's form and scale.
    pub fn write_pictures(
        &mut self,
        faces: impl Iterator<Item = (Number, f32)>,
        dpi: f32,
        progress: impl Fn(usize, usize),
    ) -> io::Result<()> {
        if self.pictures.is_empty() {
            return Ok(());
        }
        let scales = self.largest_scales(faces.collect());
        for (done, pictures) in (0..)
            .step_by(PICTURES_AT_ONCE)
            .zip(self.pictures.chunks(PICTURES_AT_ONCE))
        {
            progress(done, self.pictures.len());
            let size = |number: &Number, raster: &Raster| {
                let dots = scales.get(number).copied().unwrap_or_default() * dpi / INCH;
                raster.size_for(raster.width as f32 * dots, raster.height as f32 * dots)
            };
            let decoded = pictures.par_iter().map(|(number, raster, pale)| {
                let size = size(number, raster);
                (!raster.can_copy(size, *pale)).then(|| Embedded::decoded(raster, size, *pale))
            });
            let decoded: Vec<_> = decoded.collect();
            for (decoded, (number, raster, _)) in decoded.into_iter().zip(pictures) {
                let picture = decoded.unwrap_or_else(|| Embedded::copied(raster))?;
                picture.write(*number, &mut self.file)?;
            }
        }
        Ok(())
    }

    /// The most millimetres on paper that one unit or pixel of each form and picture covers.
    fn largest_scales(&self, mut open: Vec<(Number, f32)>) -> FxHashMap<Number, f32> {
        let mut largest = FxHashMap::default();
        while let Some((number, scale)) = open.pop() {
            let known: &mut f32 = largest.entry(number).or_default();
            if scale > *known * 1.001 {
                *known = scale;
                open.extend(
                    self.inside
                        .get(&number)
                        .into_iter()
                        .flatten()
                        .map(|(inner, times)| (*inner, scale * times)),
                );
            }
        }
        largest
    }
}

fn subsets(fonts: &[(Number, Arc<Font>)], letters: &Letters) -> io::Result<Vec<(Number, Subset)>> {
    let none = Default::default();
    let subset = |font| Subset::new(font, letters.of(font).unwrap_or(&none));
    (fonts.par_iter())
        .map(|(number, font)| Ok((*number, subset(font)?)))
        .collect()
}

fn shading(gradient: &Gradient) -> Shading {
    let geometry = match gradient.radial {
        true => ShadingGeometry::Radial {
            coords: [0.0, 0.0, 0.0, 0.0, 0.0, 1.0],
        },
        false => ShadingGeometry::Axial {
            coords: [0.0, 0.0, 1.0, 0.0],
        },
    };
    let stops = gradient.stops.iter().map(|&(offset, color)| GradientStop {
        offset,
        color: [color.red, color.green, color.blue].map(share),
    });
    Shading {
        geometry,
        stops: stops.collect(),
        extend: (true, true),
    }
}

/// A level as a share of 255, to three decimals.
fn share(level: u8) -> f32 {
    (f32::from(level) / 0.255).round() / 1000.0
}
