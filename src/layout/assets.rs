//! Reads `icon` and `font` items.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::pip::{ANY_NUMBER, Pip, pattern_of};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::font::Fonts;
use crate::game::schema::{BlockSchema, FONT, ICON};
use crate::game::{FieldType, Value};
use crate::image::emoji::{self, EMOJI_FORM};
use crate::image::{Art, ImageLoader, svg};
use crate::limits;
use crate::lock::locked;
use crate::scene::Symbol;
use crate::source::{Address, Files, Sources, Span};
use crate::syntax::{Block, canonical};
use crate::text::{IconSet, Keywords};

/// The sizes that an icon can have in text, in percent.
const SIZES: RangeInclusive<f64> = 25.0..=300.0;

/// What a collection's texts can hold besides letters: its icons by name, and its keywords.
#[derive(Default)]
pub struct Icons {
    all: FxHashMap<String, Icon>,
    /// The names that are emoji, longest first.
    emoji: Vec<String>,
    names: OnceLock<Vec<String>>,
    /// For the icons' labels.
    fonts: Arc<Fonts>,
    /// The icons that have been put together, by name.
    pips: Mutex<FxHashMap<String, Option<Arc<Symbol>>>>,
    pub keywords: Keywords,
}

/// A built-in icon is read when it is first drawn; a user's at once, to find its mistakes.
struct Icon {
    /// A built-in file, and the path that it gives for the icon.
    builtin: Option<(Address, String)>,
    symbol: OnceLock<Option<Arc<Symbol>>>,
    pip: Pip,
    /// In text, as a multiple of the usual size.
    size: f32,
}

impl Icon {
    fn picture(&self) -> Option<Arc<Symbol>> {
        let read = || {
            let (holder, typed) = self.builtin.as_ref()?;
            builtin_icon(holder.follow(typed)?)
        };
        self.symbol.get_or_init(read).clone()
    }
}

/// The icons' pictures alone. A label can show these, and so cannot hold itself.
struct Pictures<'a>(&'a Icons);

impl IconSet for Pictures<'_> {
    fn named(&self, name: &str) -> Option<Arc<Symbol>> {
        self.0.all.get(&Icons::key(name))?.picture()
    }

    fn emoji(&self, _: &str) -> Option<(Arc<Symbol>, usize)> {
        None
    }
}

impl Icons {
    pub fn new(fonts: Arc<Fonts>) -> Self {
        Self {
            fonts,
            ..Self::default()
        }
    }

    pub fn add(
        &mut self,
        name: &str,
        block: &Block,
        images: &ImageLoader,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        ICON.check(block, diagnostics);
        let is_pattern = name.starts_with('{') && name.contains(ANY_NUMBER);
        if !is_pattern
            && ["fill", "stroke", "text"]
                .iter()
                .all(|key| block.field(key).is_none())
        {
            ICON.require(block, "file", diagnostics);
        }
        let mut icon = Icon {
            builtin: None,
            symbol: OnceLock::new(),
            pip: Pip::read(block, is_pattern, diagnostics),
            size: size_in_text(block, diagnostics),
        };
        diagnostics.extend(self.check_label(&icon.pip, block));
        if let Some((typed, span)) = path(ICON.value(block, "file", diagnostics)) {
            match sources.get(span.file).map(|source| &source.address) {
                Some(holder) if holder.is_builtin() => icon.builtin = Some((holder.clone(), typed)),
                _ => {
                    let (art, diagnostic) = images.open(&typed, span);
                    diagnostics.extend(diagnostic);
                    icon.symbol = art.map(Art::into_symbol).into();
                }
            }
        }
        let name = Self::key(name);
        if name.starts_with(|c: char| !c.is_ascii() && !c.is_alphanumeric()) {
            let place = self
                .emoji
                .partition_point(|known| known.len() >= name.len());
            self.emoji.insert(place, name.clone());
        }
        self.all.insert(name, icon);
    }

    /// The name under which an icon is kept, however it was typed.
    pub fn key(typed: &str) -> String {
        canonical(typed.trim_matches([':', EMOJI_FORM]))
    }

    /// Whether the `icon` element can draw it: that also takes an emoji.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some() || emoji::symbol(name).is_some()
    }

    /// The icon of this name or else of its pattern, and the number that the name has for that.
    fn find<'n>(&self, name: &'n str) -> Option<(&Icon, &'n str)> {
        let own = self
            .all
            .get(name)
            .or_else(|| self.all.get(&Self::key(name)));
        own.map(|icon| (icon, ANY_NUMBER)).or_else(|| {
            let (pattern, number) = pattern_of(name)?;
            Some((self.all.get(&Self::key(&pattern))?, number))
        })
    }

    fn check_label(&self, pip: &Pip, block: &Block) -> Option<Diagnostic> {
        if let Some(font) = pip
            .font
            .as_ref()
            .filter(|font| self.fonts.family(font).is_none())
        {
            let message = format!("there is no font called {}", quoted(font));
            let error =
                Diagnostic::error(Code::UnknownName, message).at(block.field("font")?.span());
            return Some(error.suggest(font, self.fonts.names()));
        }
        if let Some(font) = block.field("font").filter(|_| !pip.has_label()) {
            let error = Diagnostic::error(Code::NoEffect, "`font` has no effect without `text`");
            return Some(
                error
                    .at(font.key.span)
                    .help("add `text`, or take `font` out"),
            );
        }
        let label = pip.label(ANY_NUMBER, &self.fonts, &Pictures(self))?;
        let message = format!(
            "no font has {}, so this icon shows a box",
            label.missing.first()?
        );
        let warning = Diagnostic::warning(Code::MissingGlyph, message).at(block.span);
        Some(
            warning.help("add a font that has it, like this: font \"Mine\" { file: \"mine.ttf\" }"),
        )
    }

    /// Once all have been added.
    pub fn names(&self) -> &[String] {
        self.names.get_or_init(|| {
            let mut names: Vec<String> = self.all.keys().cloned().collect();
            names.sort_unstable();
            names.sort_by_cached_key(|name| name.contains('-'));
            names
        })
    }
}

impl IconSet for Icons {
    fn named(&self, name: &str) -> Option<Arc<Symbol>> {
        let (icon, number) = self.find(name)?;
        if icon.pip == Pip::default() {
            return icon.picture();
        }
        let mut pips = locked(&self.pips);
        let draw = || {
            let label = icon.pip.label(number, &self.fonts, &Pictures(self));
            icon.pip.draw(icon.picture(), label)
        };
        pips.entry(name.to_owned()).or_insert_with(draw).clone()
    }

    fn size(&self, name: &str) -> f32 {
        self.find(name).map_or(1.0, |(icon, _)| icon.size)
    }

    fn keywords(&self) -> Option<&Keywords> {
        Some(&self.keywords).filter(|keywords| !keywords.all().is_empty())
    }

    fn emoji(&self, text: &str) -> Option<(Arc<Symbol>, usize)> {
        let (name, rest) = self
            .emoji
            .iter()
            .find_map(|name| Some((name, text.strip_prefix(name.as_str())?)))?;
        Some((
            self.named(name)?,
            text.len() - rest.trim_start_matches(EMOJI_FORM).len(),
        ))
    }
}

/// The text of a key, unless it has more than `most` letters, which is an error.
pub fn short_text(
    schema: &BlockSchema,
    block: &Block,
    key: &str,
    most: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<String> {
    let value = schema.value(block, key, diagnostics);
    let text = value.as_str()?;
    if text.chars().count() > most {
        let error = Diagnostic::error(
            Code::TooLarge,
            format!("`{key}` has more than {most} letters"),
        );
        diagnostics.push(error.at(block.field(key)?.key.span).help("make it shorter"));
        return None;
    }
    Some(text.to_owned())
}

fn size_in_text(block: &Block, diagnostics: &mut Vec<Diagnostic>) -> f32 {
    let Some(field) = block.field("size").filter(|field| !field.is_broken()) else {
        return 1.0;
    };
    let percent = FieldType::Percent
        .read(field)
        .ok()
        .and_then(|it| it.number());
    let percent = percent.filter(|percent| SIZES.contains(percent));
    if percent.is_none() {
        let message = format!(
            "an icon's `size` must be from {}% to {}%",
            SIZES.start(),
            SIZES.end()
        );
        let error = Diagnostic::error(Code::WrongType, message).at(field.span());
        diagnostics.push(error.help("write `size: 120%`"));
    }
    percent.map_or(1.0, |percent| percent as f32 / 100.0)
}

/// Reads a built-in icon once, however often an editor compiles its layouts.
fn builtin_icon(address: Address) -> Option<Arc<Symbol>> {
    static READ: LazyLock<Mutex<FxHashMap<Address, Arc<Symbol>>>> = LazyLock::new(Mutex::default);
    let read = || locked(&READ);
    if let Some(symbol) = read().get(&address) {
        return Some(symbol.clone());
    }
    let symbol = svg::open(&address.name(), address.builtin_bytes()?)
        .ok()?
        .symbol;
    read().insert(address, symbol.clone());
    Some(symbol)
}

/// Adds the faces of a `font` item.
pub fn add_font(
    fonts: &mut Fonts,
    name: &str,
    block: &Block,
    files: &dyn Files,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    FONT.check(block, diagnostics);
    FONT.require(block, "file", diagnostics);
    let index = FONT
        .value(block, "index", diagnostics)
        .number()
        .unwrap_or(0.0) as u32;
    for (key, bold, italic) in [
        ("file", false, false),
        ("bold", true, false),
        ("italic", false, true),
        ("bold-italic", true, true),
    ] {
        let Some((typed, span)) = path(FONT.value(block, key, diagnostics)) else {
            continue;
        };
        let mut add = || {
            let address = sources
                .get(span.file)
                .and_then(|source| source.address.follow(&typed));
            let bytes = address
                .ok_or_else(|| Diagnostic::not_fetched(&typed))?
                .respelled(files)
                .read(files, limits::ASSET_BYTES);
            let bytes = bytes
                .map_err(|fault| Diagnostic::unreadable(&typed, &fault, limits::ASSET_BYTES))?;
            fonts.add(name, bold, italic, bytes, index).map_err(|why| {
                Diagnostic::error(
                    Code::BadFont,
                    format!("cannot use the font {}: {why}", quoted(&typed)),
                )
                .help("name a whole TTF, OTF, TTC, WOFF or WOFF2 file")
            })
        };
        diagnostics.extend(add().err().map(|diagnostic| diagnostic.at(span)));
    }
}

fn path(value: Value) -> Option<(String, Span)> {
    match value {
        Value::Picture(path) => Some(Arc::unwrap_or_clone(path)),
        _ => None,
    }
}
