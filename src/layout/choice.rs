//! Which layout draws which kind of card, and at what size.

use super::templates::Side;
use crate::collection::Item;
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::schema::LAYOUT;
use crate::game::{CardFormat, CardSize, Game, Kind, KindId, Role, keys};
use crate::limits;
use crate::source::Sources;
use crate::syntax::{Block, canonical};

/// A card is landscape if it is at least this many times as wide as it is high.
const LANDSCAPE: f32 = 1.1;

/// A `layout` item and what it says about itself.
pub struct Candidate<'a> {
    pub item: &'a Item,
    pub side: Side,
    pub kind: Option<KindId>,
    pub is_builtin: bool,
    only: Option<Only>,
    size: Option<CardSize>,
    stretches: bool,
}

/// The cards that a layout's `only` limits it to.
#[derive(Clone, Copy, PartialEq)]
enum Only {
    Landscape,
    Token,
}

/// What a layout is compiled for.
#[derive(Clone, Copy, PartialEq)]
pub struct Canvas {
    /// The box that its lengths are measured in.
    pub size: CardSize,
    /// The card that it is printed on.
    pub card: CardFormat,
    /// It is drawn for the game's usual cards, and then turned.
    pub is_turned: bool,
}

impl Candidate<'_> {
    /// How it is drawn on a kind of card, when the game's cards are printed at `size`.
    pub fn canvas(&self, game: &Game, kind: Option<KindId>, size: CardSize) -> Canvas {
        // Shuffled among upright cards, a landscape one must not be known by its back.
        let is_shared = self.side == Side::Back && self.kind.is_none() && self.only.is_none();
        let is_turned = is_shared && game.is_turned(kind);
        let (own, card) = (game.format(kind).size, game.printed_format(kind, size));
        let (own, printed) = match is_turned {
            true => (own.turned(), card.size.turned()),
            false => (own, card.size),
        };
        let usual = if self.only.is_some() { printed } else { own };
        let mut size = self.size.unwrap_or(usual);
        if self.stretches {
            let scale = (printed.width / size.width).min(printed.height / size.height);
            size = CardSize::new(printed.width / scale, printed.height / scale);
        }
        Canvas {
            size,
            card,
            is_turned,
        }
    }

    /// Whether it is one of the program's own layouts for landscape cards or tokens.
    pub fn is_special(&self) -> bool {
        self.is_builtin && self.only.is_some()
    }

    /// Whether its `only` lets it draw this kind.
    fn suits(&self, game: &Game, kind: KindId, size: CardSize) -> bool {
        let (kind, is_token) = (Some(kind), game.format(Some(kind)).is_token());
        let printed = game.printed_format(kind, size).size;
        match self.only {
            None => true,
            Some(Only::Token) => is_token,
            Some(Only::Landscape) => {
                let keeps_back = self.is_builtin && self.side == Side::Back && game.is_turned(kind);
                printed.width >= LANDSCAPE * printed.height && !is_token && !keeps_back
            }
        }
    }
}

/// A kind, the kind that it is like, and so on.
pub fn lineage<'a>(kind: &'a Kind, game: &'a Game) -> impl Iterator<Item = KindId> {
    std::iter::successors(Some(kind), |kind| game.kind(kind.like?))
        .map(|kind| kind.id)
        .take(limits::NESTING)
}

/// A user's layout comes before a built-in one; then the most particular; then the nearest.
pub fn choose(
    candidates: &[Candidate],
    side: Side,
    kind: &Kind,
    game: &Game,
    size: CardSize,
    is_wanted: impl Fn(&Candidate) -> bool,
) -> Option<usize> {
    let ranked = candidates
        .iter()
        .enumerate()
        .filter(|(_, candidate)| candidate.side == side && candidate.suits(game, kind.id, size))
        .filter(|(_, candidate)| is_wanted(candidate))
        .filter_map(|(index, candidate)| {
            let distance = candidate.kind.map_or(Some(usize::MAX), |its| {
                lineage(kind, game).position(|like| like == its)
            })?;
            Some((
                candidate.is_builtin,
                distance,
                candidate.only.is_none(),
                candidate.item.depth,
                index,
            ))
        });
    ranked.min().map(|(.., index)| index)
}

pub fn candidates<'a>(
    looks: &'a [Item],
    game: &Game,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Candidate<'a>> {
    let mut found: Vec<Candidate> = Vec::new();
    for item in looks.iter().filter(|item| item.block.keyword() == "layout") {
        let block = &item.block;
        let read = head(block, game).and_then(|(side, kind)| {
            let only = LAYOUT.value(block, "only", diagnostics);
            let only = only.as_str().map(|word| match word {
                "token" => Only::Token,
                _ => Only::Landscape,
            });
            match found.iter().find(|other| {
                (other.side, other.kind, other.only, other.item.depth)
                    == (side, kind, only, item.depth)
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
                None => Ok(Candidate {
                    item,
                    side,
                    kind,
                    is_builtin: sources.is_builtin(block.span.file),
                    only,
                    size: CardSize::read(block, diagnostics),
                    stretches: LAYOUT.value(block, "stretch", diagnostics).holds(),
                }),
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
    let side = [
        ("front", Side::Front),
        ("back", Side::Back),
        ("box", Side::Box),
    ]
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
        (Some((_, Side::Box)), more, named)
            if more.is_some() || named.is_some() || block.field("only").is_some() =>
        {
            let diagnostic =
                Diagnostic::error(Code::UnknownKind, "one box holds every kind of card");
            Err(diagnostic
                .at(block.span)
                .help("write `layout box` alone, with no `for` and no `only`"))
        }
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
        .help("write `layout front`, `layout back`, `layout front for KIND` or `layout box`")),
    }
}
