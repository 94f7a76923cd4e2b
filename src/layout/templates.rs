//! A collection's layouts, icons and fonts, and which layout draws which kind.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assets::{Icons, add_font};
use super::compile::{Element, LayoutCompiler, Library};
use crate::collection::{Collection, Item};
use crate::diagnostic::words::{shortened, with_article};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{CardSize, Game, Kind, KindId, Role, keys};
use crate::image::{ImageLoader, PictureCache};
use crate::limits;
use crate::source::{Files, Sources, Span};
use crate::syntax::{Block, canonical};
use crate::text::font::Fonts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Front,
    Back,
}

/// What will be drawn beside the cards' fronts. Built-in layouts are compiled only where needed.
#[derive(Clone, Copy)]
pub struct Needs {
    pub backs: bool,
    pub blank: bool,
}

/// All that is needed to draw a collection's cards.
pub struct Templates {
    pub fonts: Fonts,
    pub(super) icons: Icons,
    layouts: Vec<Layout>,
    /// An index into `layouts`.
    chosen: FxHashMap<(Side, KindId), usize>,
    /// The `span` of each part that counts, by its canonical name.
    parts: FxHashMap<String, Span>,
}

pub(super) struct Layout {
    /// `None` if it has a mistake: drawing it would only find more.
    pub whole: Option<Element>,
    /// The size of card that it was drawn for.
    pub size: CardSize,
    pub is_builtin: bool,
    pub span: Span,
}

/// A `layout` item and what its head says.
struct Candidate<'a> {
    item: &'a Item,
    side: Side,
    kind: Option<KindId>,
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
        let (mut icons, mut fonts) = (Icons::default(), Fonts::default());
        let images = ImageLoader::new(files, sources, art_folder, PictureCache::default());
        for (name, block) in named(looks, "icon", sources, diagnostics) {
            icons.add(name, block, &images, sources, diagnostics);
        }
        let mut font_names = Vec::new();
        for (name, block) in named(looks, "font", sources, diagnostics) {
            add_font(&mut fonts, name, block, files, sources, diagnostics);
            font_names.push(name.to_owned());
        }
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
        let mut chosen = FxHashMap::default();
        let blank = game.kinds_of(Role::Card).next().filter(|_| needs.blank);
        let kinds = collection.cards.iter().filter_map(|card| card.record.kind);
        let in_use: FxHashSet<KindId> = kinds.chain(blank.map(|kind| kind.id)).collect();
        for (side, kind) in game
            .kinds_of(Role::Card)
            .flat_map(|kind| [(Side::Front, kind), (Side::Back, kind)])
        {
            chosen.extend(
                choose(&candidates, side, kind, game, sources)
                    .map(|index| ((side, kind.id), index)),
            );
        }
        let compile = |(index, Candidate { item, side, kind }): (usize, &Candidate)| {
            let is_builtin = sources.is_builtin(item.block.span.file);
            let serves = |other: &&Kind| {
                kind.is_none_or(|kind| lineage(other, game).any(|like| like == kind))
            };
            let kinds: Vec<KindId> = game
                .kinds_of(Role::Card)
                .filter(serves)
                .map(|kind| kind.id)
                .collect();
            // The user's own layouts are checked even if they draw nothing.
            let is_drawn = in_use
                .iter()
                .any(|&kind| chosen.get(&(*side, kind)) == Some(&index))
                && (*side == Side::Front || needs.backs);
            let wanted = !item.block.broken && (!is_builtin || is_drawn);
            let before = diagnostics.len();
            let size = CardSize::read(&item.block, diagnostics).unwrap_or(game.size);
            let whole = wanted
                .then(|| LayoutCompiler::compile(&library, &item.block, size, &kinds, diagnostics));
            Layout {
                whole: whole.filter(|_| !diagnostics[before..].iter().any(Diagnostic::is_error)),
                size,
                is_builtin,
                span: item.block.span,
            }
        };
        let layouts = candidates.iter().enumerate().map(compile).collect();
        let parts = library.parts.into_iter();
        let parts = parts.map(|(name, block)| (name, block.span)).collect();
        Self {
            parts,
            fonts,
            icons,
            layouts,
            chosen,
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

    pub fn icon_names(&self) -> &[String] {
        self.icons.names()
    }

    pub(super) fn layout(&self, side: Side, kind: Option<KindId>) -> Option<&Layout> {
        self.layouts.get(*self.chosen.get(&(side, kind?))?)
    }
}

/// A kind, the kind that it is like, and so on.
fn lineage<'a>(kind: &'a Kind, game: &'a Game) -> impl Iterator<Item = KindId> {
    std::iter::successors(Some(kind), |kind| game.kind(kind.like?))
        .map(|kind| kind.id)
        .take(limits::NESTING)
}

/// A user's layout comes before a built-in one; then the most particular; then the nearest.
fn choose(
    candidates: &[Candidate],
    side: Side,
    kind: &Kind,
    game: &Game,
    sources: &Sources,
) -> Option<usize> {
    let ranked = candidates
        .iter()
        .enumerate()
        .filter(|(_, candidate)| candidate.side == side)
        .filter_map(|(index, candidate)| {
            let distance = candidate.kind.map_or(Some(usize::MAX), |its| {
                lineage(kind, game).position(|like| like == its)
            })?;
            Some((
                sources.is_builtin(candidate.item.block.span.file),
                distance,
                candidate.item.depth,
                index,
            ))
        });
    ranked.min().map(|(.., index)| index)
}

fn candidates<'a>(
    looks: &'a [Item],
    game: &Game,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Candidate<'a>> {
    let mut found: Vec<Candidate> = Vec::new();
    for item in looks.iter().filter(|item| item.block.keyword() == "layout") {
        let block = &item.block;
        let read = head(block, game).and_then(|(side, kind)| {
            match found.iter().find(|other| {
                (other.side, other.kind, other.item.depth) == (side, kind, item.depth)
            }) {
                Some(first) => {
                    let words = block
                        .words_from(1)
                        .map(|words| words.text)
                        .unwrap_or_default();
                    let place = sources.describe(first.item.block.span, block.span);
                    Err(keys::duplicate_name("a layout", &words, block.span, &place)
                        .help("keep one of the two"))
                }
                None => Ok(Candidate { item, side, kind }),
            }
        });
        match read {
            Ok(candidate) => found.push(candidate),
            Err(diagnostic) => diagnostics.extend((!block.broken).then_some(diagnostic)),
        }
    }
    found
}

/// Reads `layout front for KIND`.
fn head(block: &Block, game: &Game) -> Result<(Side, Option<KindId>), Diagnostic> {
    let word = |index: usize| block.words.get(index).map(|word| word.text.as_str());
    let side = [("front", Side::Front), ("back", Side::Back)]
        .into_iter()
        .find(|(name, _)| word(1) == Some(name));
    let named = block
        .name
        .as_ref()
        .map(|name| (canonical(&name.text), name.span));
    match (
        side,
        word(2),
        block
            .words_from(3)
            .map(|words| (words.text, words.span))
            .or(named),
    ) {
        (Some((_, side)), None, None) => Ok((side, None)),
        (Some((_, side)), Some("for"), Some((words, span))) => {
            match game.kind_named(&words, Role::Card) {
                Some(kind) => Ok((side, Some(kind.id))),
                None => Err(Diagnostic::error(
                    Code::UnknownKind,
                    format!(
                        "{} has no kind of card called `{}`",
                        game.title,
                        shortened(&words)
                    ),
                )
                .at(span)
                .suggest(
                    &words,
                    game.kinds_of(Role::Card).map(|kind| kind.label.as_ref()),
                )),
            }
        }
        _ => Err(Diagnostic::error(
            Code::UnknownKind,
            "a layout is for the front or for the back",
        )
        .at(block.span)
        .help("write `layout front`, `layout back` or `layout front for KIND`")),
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
