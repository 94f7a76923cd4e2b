//! Reads `icon` and `font` items.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Value;
use crate::game::schema::{FONT, ICON};
use crate::image::{Art, ImageLoader, svg};
use crate::limits;
use crate::scene::Symbol;
use crate::source::{Address, Files, Sources, Span};
use crate::syntax::{Block, canonical};
use crate::text::IconSet;
use crate::text::font::Fonts;

/// Asks for a character's emoji form; people type an emoji with and without it.
const EMOJI_FORM: char = '\u{fe0f}';

/// A collection's icons by name.
#[derive(Default)]
pub struct Icons {
    all: FxHashMap<String, Icon>,
    /// The names that are emoji, longest first.
    emoji: Vec<String>,
    names: OnceLock<Vec<String>>,
}

/// A built-in icon is read when it is first drawn; a user's at once, to find its mistakes.
struct Icon {
    /// A built-in file, and the path that it gives for the icon.
    builtin: Option<(Address, String)>,
    symbol: OnceLock<Option<Arc<Symbol>>>,
}

impl Icons {
    pub fn add(
        &mut self,
        name: &str,
        block: &Block,
        images: &ImageLoader,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        ICON.check(block, diagnostics);
        ICON.require(block, "file", diagnostics);
        let mut icon = Icon {
            builtin: None,
            symbol: OnceLock::new(),
        };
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

    pub fn has(&self, name: &str) -> bool {
        self.all.contains_key(name)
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
        let icon = self
            .all
            .get(name)
            .or_else(|| self.all.get(&Self::key(name)))?;
        let read = || {
            let (holder, typed) = icon.builtin.as_ref()?;
            builtin_icon(holder.follow(typed)?)
        };
        icon.symbol.get_or_init(read).clone()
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

/// Reads a built-in icon once, however often an editor compiles its layouts.
fn builtin_icon(address: Address) -> Option<Arc<Symbol>> {
    static READ: LazyLock<Mutex<FxHashMap<Address, Arc<Symbol>>>> = LazyLock::new(Mutex::default);
    let read = || READ.lock().unwrap_or_else(PoisonError::into_inner);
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
