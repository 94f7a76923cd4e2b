//! A collection's layouts, icons and fonts, and which layout draws which kind.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assets::{Icons, add_font};
use super::choice::{Canvas, candidates, choose, lineage};
use super::compile::{Element, LayoutCompiler, Library};
use crate::collection::{Collection, Item};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::with_article;
use crate::font::Fonts;
use crate::game::{CardFormat, CardSize, Kind, KindId, Role, keys};
use crate::image::{ImageLoader, PictureCache};
use crate::scene::Symbol;
use crate::source::{Files, Sources, Span};
use crate::syntax::{Block, canonical};
use crate::text::IconSet;
use crate::text::Keyword;
use crate::text::Typesetter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Front,
    Back,
    /// The front of the tuck box.
    Box,
}

/// What will be drawn beside the cards' fronts. Built-in layouts are compiled only where needed.
#[derive(Clone, Copy)]
pub struct Needs {
    pub backs: bool,
    pub blank: bool,
    /// The size at which the game's usual cards are printed.
    pub size: CardSize,
}

/// All that is needed to draw a collection's cards.
pub struct Templates {
    pub fonts: Arc<Fonts>,
    pub(super) icons: Icons,
    layouts: Vec<Layout>,
    /// An index into `layouts`.
    chosen: FxHashMap<(Side, KindId), usize>,
    /// For a front that the chosen layout has too little room for.
    fallbacks: FxHashMap<KindId, usize>,
    /// The built-in layout for a landscape or token kind, whether it is chosen or not.
    specials: FxHashMap<(Side, KindId), Span>,
    box_layout: Option<usize>,
    /// The `span` of each part that counts, by its canonical name.
    parts: FxHashMap<String, Span>,
}

pub(super) struct Layout {
    /// `None` if it has a mistake: drawing it would only find more.
    pub whole: Option<Element>,
    /// The size of card that it was drawn for.
    pub size: CardSize,
    /// It draws the card the other way up; see [`Canvas`].
    pub is_turned: bool,
    pub is_builtin: bool,
    pub span: Span,
}

impl Templates {
    pub fn new(
        looks: &[Item],
        collection: &Collection,
        needs: Needs,
        files: &dyn Files,
        sources: &Sources,
        art_folder: Option<&Path>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let game = &collection.game;
        let mut fonts = Fonts::default();
        let images = ImageLoader::new(files, sources, art_folder, PictureCache::default());
        let mut font_names = Vec::new();
        for (name, block) in named(looks, "font", sources, diagnostics) {
            add_font(&mut fonts, name, block, files, sources, diagnostics);
            font_names.push(name.to_owned());
        }
        let fonts = Arc::new(fonts);
        let mut icons = Icons::new(fonts.clone());
        for (name, block) in named(looks, "icon", sources, diagnostics) {
            icons.add(name, block, &images, sources, diagnostics);
        }
        let keywords = named(looks, "keyword", sources, diagnostics);
        icons.keywords = super::keywords::read(&keywords, diagnostics);
        let parts = named(looks, "part", sources, diagnostics)
            .into_iter()
            .map(|(name, block)| (canonical(name), block));
        let library = Library {
            game,
            parts: parts.collect(),
            icons: &icons,
            fonts: &fonts,
            font_names,
        };

        let candidates = candidates(looks, game, sources, diagnostics);
        let (mut chosen, mut fallbacks) = (FxHashMap::default(), FxHashMap::default());
        let mut specials = FxHashMap::default();
        let blank = game.kinds_of(Role::Card).next().filter(|_| needs.blank);
        let kinds = collection.cards.iter().filter_map(|card| card.record.kind);
        let in_use: FxHashSet<KindId> = kinds.chain(blank.map(|kind| kind.id)).collect();
        // Each candidate, once for each canvas that it is drawn on, and whether any card needs that.
        let mut uses: Vec<(usize, Canvas, bool)> = Vec::new();
        for (side, kind) in game
            .kinds_of(Role::Card)
            .flat_map(|kind| [(Side::Front, kind), (Side::Back, kind)])
        {
            let mut take = |index: usize| {
                let canvas = candidates[index].canvas(game, Some(kind.id), needs.size);
                let known = uses.iter().position(|it| (it.0, it.1) == (index, canvas));
                let at = known.unwrap_or_else(|| {
                    uses.push((index, canvas, false));
                    uses.len() - 1
                });
                uses[at].2 |= in_use.contains(&kind.id) && (side == Side::Front || needs.backs);
                at
            };
            let Some(index) = choose(&candidates, side, kind, game, needs.size, |_| true) else {
                continue;
            };
            chosen.insert((side, kind.id), take(index));
            let special = choose(&candidates, side, kind, game, needs.size, |it| {
                it.is_special()
            });
            specials.extend(special.map(|it| ((side, kind.id), candidates[it].item.block.span)));
            if side == Side::Front && candidates[index].is_special() {
                let usual = choose(&candidates, side, kind, game, needs.size, |it| {
                    !it.is_special()
                });
                fallbacks.extend(usual.map(|index| (kind.id, take(index))));
            }
        }
        let boxes = candidates
            .iter()
            .enumerate()
            .filter(|(_, it)| it.side == Side::Box);
        let box_layout = boxes
            .min_by_key(|(_, it)| it.item.depth)
            .map(|(index, it)| {
                uses.push((index, it.canvas(game, None, needs.size), true));
                uses.len() - 1
            });
        // The user's own layouts are checked even if they draw nothing.
        let taken = FxHashSet::from_iter(uses.iter().map(|it| it.0));
        let idle = candidates.iter().enumerate();
        let idle = idle.filter(|(index, it)| !it.is_builtin && !taken.contains(index));
        uses.extend(idle.map(|(index, it)| (index, it.canvas(game, it.kind, needs.size), false)));

        let compile = |(index, canvas, is_drawn): (usize, Canvas, bool)| {
            let candidate = &candidates[index];
            let (block, is_builtin) = (&candidate.item.block, candidate.is_builtin);
            let serves = |other: &&Kind| {
                let is_like = |kind| lineage(other, game).any(|like| like == kind);
                candidate.kind.is_none_or(is_like)
            };
            let kinds: Vec<KindId> = game
                .kinds_of(Role::Card)
                .filter(serves)
                .map(|kind| kind.id)
                .collect();
            let wanted = !block.broken && (!is_builtin || is_drawn);
            let before = diagnostics.len();
            let format = CardFormat {
                size: canvas.size,
                shape: canvas.card.shape,
            };
            let whole = wanted
                .then(|| LayoutCompiler::compile(&library, block, format, &kinds, diagnostics));
            Layout {
                whole: whole.filter(|_| !diagnostics[before..].iter().any(Diagnostic::is_error)),
                size: canvas.size,
                is_turned: canvas.is_turned,
                is_builtin,
                span: block.span,
            }
        };
        let layouts = uses.into_iter().map(compile).collect();
        let parts = library.parts.into_iter();
        let parts = parts.map(|(name, block)| (name, block.span)).collect();
        Self {
            parts,
            fonts,
            icons,
            layouts,
            chosen,
            fallbacks,
            specials,
            box_layout,
        }
    }

    /// The `span` of the `layout` block that draws this side of a kind of card.
    pub fn layout_span(&self, side: Side, kind: KindId) -> Option<Span> {
        self.layout(side, Some(kind)).map(|layout| layout.span)
    }

    /// Whether a layout reads more than the card that it draws, as `count(cards)` does.
    pub(super) fn read_all_cards(&self) -> bool {
        let mut wholes = self.layouts.iter().flat_map(|layout| &layout.whole);
        wholes.any(|whole| whole.reads_all_cards)
    }

    /// The `span` of the `part` block that a `draw` of this name draws.
    pub fn part_span(&self, name: &str) -> Option<Span> {
        self.parts.get(&canonical(name)).copied()
    }

    /// In the order of the files.
    pub fn keywords(&self) -> &[Keyword] {
        self.icons.keywords.all()
    }

    pub fn icon(&self, name: &str) -> Option<Arc<Symbol>> {
        self.icons.named(name)
    }

    /// Sets text outside any card, with the collection's fonts and icons.
    pub fn typesetter(&self) -> Typesetter<'_> {
        Typesetter::new(&self.fonts, &self.icons)
    }

    pub fn icon_names(&self) -> &[String] {
        self.icons.names()
    }

    /// The `span` of the built-in layout for this kind's shape, if it is landscape or a token.
    pub fn special_span(&self, side: Side, kind: KindId) -> Option<Span> {
        self.specials.get(&(side, kind)).copied()
    }

    /// The box that the lengths of the layout with this `span` are measured in.
    pub fn layout_size(&self, span: Span) -> Option<CardSize> {
        let mut layouts = self.layouts.iter();
        layouts.find(|it| it.span == span).map(|it| it.size)
    }

    pub(super) fn box_layout(&self) -> Option<&Layout> {
        self.layouts.get(self.box_layout?)
    }

    pub(super) fn fallback(&self, kind: Option<KindId>) -> Option<&Layout> {
        self.layouts.get(*self.fallbacks.get(&kind?)?)
    }

    pub(super) fn layout(&self, side: Side, kind: Option<KindId>) -> Option<&Layout> {
        self.layouts.get(*self.chosen.get(&(side, kind?))?)
    }
}

/// The items that start with `keyword`, in file order. Of two with one name, the nearer is taken.
fn named<'a>(
    looks: &'a [Item],
    keyword: &str,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(&'a str, &'a Block)> {
    let mut places: FxHashMap<String, usize> = FxHashMap::default();
    let mut found: Vec<(&str, &Item)> = Vec::new();
    for item in looks.iter().filter(|item| item.block.keyword() == keyword) {
        let Some(name) = keys::name(&item.block, diagnostics) else {
            continue;
        };
        let place = *places.entry(canonical(&name.text)).or_insert(found.len());
        match found.get_mut(place) {
            None => found.push((&name.text, item)),
            Some((_, first)) if first.depth == item.depth => {
                let place = sources.describe(first.block.span, item.block.span);
                diagnostics.push(keys::duplicate_name(
                    &with_article(keyword),
                    &name.text,
                    item.block.span,
                    &place,
                ));
            }
            Some((_, first)) if item.depth < first.depth => *first = item,
            Some(_) => {}
        }
    }
    found
        .into_iter()
        .map(|(name, item)| (name, &item.block))
        .collect()
}
