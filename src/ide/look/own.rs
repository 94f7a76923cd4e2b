//! Copies the built-in look into the project.

use crate::game::{CardSize, Kind, Role};
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::layout::Side;
use crate::source::Span;

const HEADING: &str =
    "// How the cards look. Elements are drawn in order, measured from the top left corner.";

impl Analysis {
    /// The layouts that draw the game's kinds of card.
    pub(in crate::ide) fn layouts_in_use(&self) -> Vec<Place> {
        let of_side = |side: Side| {
            let kinds = self.game().kinds_of(Role::Card);
            kinds.filter_map(move |kind| self.layout_of(kind, side))
        };
        of_side(Side::Front).chain(of_side(Side::Back)).collect()
    }

    /// The box that a layout's lengths are measured in.
    pub(super) fn layout_size(&self, layout: &Place) -> Option<CardSize> {
        let mut documents = self.documents();
        let (file, ..) = documents.find(|(_, path, _)| *path == layout.file)?;
        let span = Span::new(file, self.block(layout)?.span.range());
        self.templates()?.layout_size(span)
    }

    /// The built-in layouts for a landscape or token kind, where one of the user's that was made
    /// for the usual cards hides them.
    pub(in crate::ide) fn hidden_layouts(&self, kind: &Kind) -> Vec<Place> {
        let hides = |side: &Side| {
            let place = self
                .layout_of(kind, *side)
                .filter(|it| !self.is_builtin(it));
            let block = place.and_then(|it| self.block(&it));
            block.is_some_and(|it| {
                it.words.len() == 2 && it.name.is_none() && it.field("only").is_none()
            })
        };
        let hidden = |side| self.place_at(self.templates()?.special_span(side, kind.id)?);
        let sides = [Side::Front, Side::Back].into_iter();
        sides.filter(hides).filter_map(hidden).collect()
    }

    /// Those of these items, and of all the parts that they draw, that are built in. Each is
    /// given once.
    pub(super) fn builtin_among(&self, items: Vec<Place>) -> Vec<Place> {
        let (mut waiting, mut found) = (std::collections::VecDeque::from(items), Vec::new());
        while let Some(item) = waiting.pop_front() {
            if found.contains(&item) {
                continue;
            }
            let mut blocks = Vec::from_iter(self.block(&item));
            while let Some(block) = blocks.pop() {
                waiting.extend(self.part_of(block));
                blocks.extend(Vec::from_iter(block.blocks()).into_iter().rev());
            }
            found.push(item);
        }
        found.retain(|item| self.is_builtin(item));
        found
    }

    pub(in crate::ide) fn is_builtin(&self, place: &Place) -> bool {
        let mut files = self.documents();
        files.any(|(file, path, _)| path == place.file && self.compiled.sources.is_builtin(file))
    }

    /// A block's text, with the comments above it.
    pub(in crate::ide) fn text_of(&self, place: &Place) -> Option<&str> {
        let (.., document) = self.documents().find(|(_, path, _)| *path == place.file)?;
        document.commented_text(&place.path)
    }

    /// The part that stands in for a missing picture.
    pub(in crate::ide) fn emblem(&self) -> Option<Place> {
        self.place_at(self.templates()?.part_span("emblem")?)
    }
}

impl Workspace {
    /// Copies those of these layouts and parts that are built in, with the parts that they draw.
    pub(in crate::ide) fn copy_look(
        &mut self,
        analysis: &Analysis,
        items: Vec<Place>,
    ) -> Result<(), Refusal> {
        let items = analysis.builtin_among(items);
        if !items.is_empty() {
            let texts = items.iter().filter_map(|item| analysis.text_of(item));
            let text = Vec::from_iter([HEADING].into_iter().chain(texts)).join("\n\n");
            let path = self.free_path("look.cards");
            self.write(&path, &(text + "\n"));
            self.add_use(&path)?;
        }
        Ok(())
    }
}
