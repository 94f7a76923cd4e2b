//! Describes a whole project for an editor.

mod cards;
mod decks;
mod diagnostics;
mod format;

pub use diagnostics::{fix_id, place};

use rustc_hash::FxHashMap;

use super::Analysis;
use super::model::{DiagnosticView, Field, GameView, KindView, ProjectView, TextRange};
use super::text::Offsets;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::capitalized;
use crate::expr::Level;
use crate::game::bounds::Bounds;
use crate::game::{Kind, KindId, Role};
use crate::layout::SAFE_MARGIN;
use crate::source::{FileId, Span};

/// What the parts of one view share.
struct Viewer<'a> {
    analysis: &'a Analysis,
    fields: FxHashMap<KindId, Vec<Field>>,
    /// For the user's card files.
    offsets: FxHashMap<FileId, Offsets<'a>>,
}

impl Analysis {
    /// All but the list of files.
    pub fn view(&self) -> ProjectView {
        let viewer = Viewer::new(self);
        let diagnostics = viewer.diagnostics(&self.compiled.diagnostics);
        ProjectView {
            readable: self.compiled.drawing.is_some(),
            game: viewer.game(),
            cards: viewer.cards(&diagnostics),
            decks: viewer.decks(&diagnostics),
            matches: viewer.matches(),
            house_rules: viewer.house_rules(),
            diagnostics,
            files: Vec::new(),
            guesses: self.compiled.guesses.clone(),
        }
    }

    /// Describes the diagnostics of any job that read the same files, the worst first.
    pub fn diagnostic_views(&self, diagnostics: &[Diagnostic]) -> Vec<DiagnosticView> {
        Viewer::new(self).diagnostics(diagnostics)
    }
}

impl<'a> Viewer<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let kinds = analysis.game().kinds.iter();
        let sources = analysis.compiled.sources.iter();
        let own = sources.filter(|(_, it)| it.grid.is_none() && !it.address.is_builtin());
        Self {
            analysis,
            fields: kinds.map(|it| (it.id, analysis.kind_fields(it))).collect(),
            offsets: own.map(|(file, it)| (file, Offsets::new(it))).collect(),
        }
    }

    fn fields_of(&self, kind: Option<&Kind>) -> &[Field] {
        let fields = kind.and_then(|kind| self.fields.get(&kind.id));
        fields.map_or(&[], Vec::as_slice)
    }

    fn range(&self, span: Span) -> Option<TextRange> {
        let offsets = self.offsets.get(&span.file).filter(|_| !span.is_whole());
        Some(offsets?.range(span))
    }

    fn game(&self) -> GameView {
        let game = self.analysis.game();
        let drawing = self.analysis.compiled.drawing.as_ref();
        let size = drawing.map_or(game.size, |drawing| drawing.plan.card_size());
        let kind = |kind: &Kind| KindView {
            name: kind.name.clone(),
            label: capitalized(&kind.label),
            fields: self.fields_of(Some(kind)).to_vec(),
        };
        let most_powers = |kind: &Kind| Bounds::of_members(game, Level::Card, Some(kind.id)).max;
        let most_powers: Option<Vec<f64>> = game.kinds_of(Role::Card).map(most_powers).collect();
        let mut prints = self.analysis.compiled.prints.iter();
        let printed = prints.find_map(|it| it.field("language")?.values.first());
        GameView {
            name: game.name.clone(),
            title: game.title.clone(),
            by: game.by.clone(),
            width: size.width,
            height: size.height,
            safe_margin: game.text_limits.safe_margin.unwrap_or(SAFE_MARGIN),
            card_kinds: game.kinds_of(Role::Card).map(kind).collect(),
            power_kinds: game.kinds_of(Role::Power).map(kind).collect(),
            match_fields: self.fields_of(game.kinds_of(Role::Match).next()).to_vec(),
            playable: game.play.is_some(),
            language: self.analysis.language_form(),
            print_language: printed.map(|it| crate::language::code(&it.text)),
            max_powers: most_powers.into_iter().flatten().reduce(f64::max),
        }
    }
}
