//! Gives every resource one object, however many forms need it.

use std::io;
use std::sync::Arc;

use lopdf::{Dictionary, Object, dictionary};
use rayon::prelude::{
    IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator, ParallelSlice,
};
use rustc_hash::FxHashMap;

use super::batches::make_and_write;
use super::file::{File, Number, reference};
use super::font::Subset;
use super::form::{self, Encoder, Form, Key, Resource, share};
use super::gradient::shading;
use super::image::Embedded;
use super::text::UsedGlyphs;
use crate::export::INCH;
use crate::raster::Raster;
use crate::scene::{Font, Symbol};

/// The most forms that a thread makes in one go.
const BATCH: usize = 32;
/// How many forms are made while those before them are written.
const FORMS_AT_ONCE: usize = 8 * BATCH;
/// The same for pictures.
const PICTURES_AT_ONCE: usize = 8;
/// With more forms than this, compressing them takes long enough to matter more than their size.
const MANY_FORMS: usize = 200;

pub struct Store<'a> {
    pub file: File<'a>,
    numbers: FxHashMap<Key, Number>,
    /// The resource dictionary for each list of resources. Cards of one kind tend to share one.
    dictionaries: FxHashMap<Vec<Number>, Object>,
    glyphs: UsedGlyphs,
    /// What has a number and is not yet written.
    symbols: Vec<(Number, Arc<Symbol>, bool)>,
    fonts: Vec<(Number, Arc<Font>)>,
    pictures: Vec<(Number, Arc<Raster>, bool)>,
    /// For each form, the symbols and pictures in it and their scale.
    inside: FxHashMap<Number, Vec<(Number, f32)>>,
}

impl<'a> Store<'a> {
    pub fn new(file: File<'a>, glyphs: UsedGlyphs) -> Self {
        let (numbers, dictionaries, symbols, fonts, pictures, inside) = Default::default();
        Self {
            file,
            numbers,
            dictionaries,
            glyphs,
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
        sources: &[T],
        encode: impl Fn(&mut Encoder, &T) -> io::Result<(Number, Form)> + Sync,
    ) -> io::Result<()> {
        let encode_batch = |batch: &[T]| {
            let mut encoder = Encoder::default();
            encoder.compressor.hurries = sources.len() > MANY_FORMS;
            let forms = batch.iter().map(|source| encode(&mut encoder, source));
            Ok((forms.collect::<io::Result<Vec<_>>>()?, encoder.glyphs))
        };
        let size = sources.len().div_ceil(8).clamp(1, BATCH);
        let make = |some: &[T]| some.par_chunks(size).map(encode_batch).collect();
        make_and_write(sources.chunks(FORMS_AT_ONCE), make, |batches: Vec<_>| {
            for (forms, glyphs) in batches {
                self.glyphs.merge(glyphs);
                for (number, form) in forms {
                    let mut entries = form.entries();
                    entries.set("Resources", self.resources(number, &form)?);
                    self.file.write_compressed(number, entries, &form.content)?;
                }
            }
            Ok(())
        })
    }

    /// A reference to the dictionary that names a form's resources.
    fn resources(&mut self, owner: Number, form: &Form) -> io::Result<Object> {
        let (mut numbers, mut inside) = (Vec::new(), Vec::new());
        for (resource, scale) in &form.needs {
            let number = self.number(resource)?;
            numbers.push(number);
            inside.extend((resource.section() == "XObject").then_some((number, *scale)));
        }
        self.inside.insert(owner, inside);
        if let Some(known) = self.dictionaries.get(&numbers) {
            return Ok(known.clone());
        }
        let mut sections = Dictionary::new();
        for section in ["Font", "XObject", "Shading", "ExtGState"] {
            let all = form.needs.iter().map(|(resource, _)| resource).enumerate();
            let members = self.dictionary(all.filter(|(_, need)| need.section() == section))?;
            if !members.is_empty() {
                sections.set(section, members);
            }
        }
        let added = self.file.add(sections)?;
        self.dictionaries.insert(numbers, added.clone());
        Ok(added)
    }

    /// The resources under the names of their positions.
    pub fn dictionary<'r>(
        &mut self,
        resources: impl Iterator<Item = (usize, &'r Resource)>,
    ) -> io::Result<Dictionary> {
        let entry = |(index, resource)| Ok((form::name(index), reference(self.number(resource)?)));
        resources.map(entry).collect()
    }

    fn number(&mut self, resource: &Resource) -> io::Result<Number> {
        let key = resource.key();
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let number = self.file.reserve();
        match resource.clone() {
            Resource::Font(font) => self.fonts.push((number, font)),
            Resource::Symbol { symbol, is_layer } => self.symbols.push((number, symbol, is_layer)),
            Resource::Picture { raster, pale } => self.pictures.push((number, raster, pale)),
            Resource::Shading(gradient) => self.file.write_object(number, shading(&gradient))?,
            Resource::Mask(mask) => {
                let entries = mask.write(&mut self.file)?;
                self.file.write_object(number, entries)?;
            }
            Resource::Opacity(alpha) => {
                let entries = dictionary! { "ca" => share(alpha), "CA" => share(alpha) };
                self.file.write_object(number, entries)?;
            }
        }
        self.numbers.insert(key, number);
        Ok(number)
    }

    /// Writes each font with only the glyphs that were used.
    pub fn write_fonts(&mut self) -> io::Result<()> {
        let none = Default::default();
        let subset = |font| Subset::new(font, self.glyphs.of(font).unwrap_or(&none));
        let subsets: Vec<_> = self
            .fonts
            .par_iter()
            .map(|(_, font)| subset(font))
            .collect();
        for ((number, _), subset) in self.fonts.iter().zip(subsets) {
            subset?.write(*number, &mut self.file)?;
        }
        Ok(())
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
        let (all, file, mut done) = (&self.pictures, &mut self.file, 0);
        let make = |start: usize| {
            let pictures = all[start..].par_iter().take(PICTURES_AT_ONCE);
            let embedded = pictures.map(|(number, raster, pale)| {
                let dots = scales.get(number).copied().unwrap_or_default() * dpi / INCH;
                let size = raster.size_for(raster.width as f32 * dots, raster.height as f32 * dots);
                Ok((*number, Embedded::new(raster, size, *pale)?))
            });
            embedded.collect()
        };
        progress(0, all.len());
        let starts = (0..all.len()).step_by(PICTURES_AT_ONCE);
        make_and_write(starts, make, |pictures: Vec<(Number, Embedded<'_>)>| {
            done += pictures.len();
            progress(done, all.len());
            let mut pictures = pictures.into_iter();
            pictures.try_for_each(|(number, picture)| picture.write(number, file))
        })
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
