//! What the page is told after each reading of the files. `page/types.js` has the same shapes.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Excerpt};
use crate::ide::Analysis;
use crate::ide::model::ProjectView;
use crate::project::{Compiled, Owner, owners};

/// Millimetres past the cut that the guides show.
pub const BLEED: f32 = 3.0;
/// How many problems the page lists with their lines.
const LISTED: usize = 300;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    /// Changes whenever a file does.
    pub version: String,
    file: String,
    bleed: f32,
    view: Arc<ProjectView>,
    /// While the files are broken, the last view in which they were not.
    pub last_good: Option<Arc<ProjectView>>,
    /// The text that each of the view's first diagnostics points to.
    lines: Vec<Option<Line>>,
    #[serde(skip)]
    is_good: bool,
    #[serde(skip)]
    pub analysis: Analysis,
}

#[derive(Serialize)]
struct Line {
    number: usize,
    before: String,
    marked: String,
    after: String,
}

impl State {
    pub fn new(analysis: Analysis, file: String, version: u64, before: Option<&Self>) -> Self {
        let run = &analysis.compiled;
        let is_good = is_good(run);
        let last_good = before.and_then(|before| match before.is_good {
            true => Some(before.view.clone()),
            false => before.last_good.clone(),
        });
        // The view's own order.
        let mut worst_first: Vec<&Diagnostic> = run.diagnostics.iter().collect();
        worst_first.sort_by_key(|diagnostic| Reverse(diagnostic.severity));
        let lines = worst_first.into_iter().take(LISTED);
        Self {
            version: format!("{version:x}"),
            file,
            bleed: BLEED,
            view: Arc::new(analysis.view()),
            last_good: last_good.filter(|_| !is_good),
            lines: lines.map(|diagnostic| line(diagnostic, run)).collect(),
            is_good,
            analysis,
        }
    }
}

fn line(diagnostic: &Diagnostic, run: &Compiled) -> Option<Line> {
    let excerpt = Excerpt::new(&run.sources, diagnostic.span?)?;
    let (rest, after) = excerpt.line.split_at_checked(excerpt.marked.end)?;
    let (before, marked) = rest.split_at_checked(excerpt.marked.start)?;
    Some(Line {
        number: excerpt.position.line,
        before: before.to_owned(),
        marked: marked.to_owned(),
        after: after.to_owned(),
    })
}

/// Whether the cards are drawn as they are meant. One that breaks a rule, overflows or lacks its
/// picture still counts, because seeing it helps to mend it.
fn is_good(run: &Compiled) -> bool {
    let owners = owners(&run.diagnostics, &run.collection, &run.sources);
    let mut owned = run.diagnostics.iter().zip(owners);
    run.drawing.is_some()
        && owned.all(|(diagnostic, owner)| match (&diagnostic.code, owner) {
            _ if !diagnostic.is_error() => true,
            (Code::Syntax, _) => false,
            (Code::Rule(_) | Code::TextOverflow | Code::NoFit | Code::UnknownDeck, _) => true,
            (_, Some(Owner::Deck(_) | Owner::Match)) => true,
            (Code::BadArt | Code::MissingFile, Some(Owner::Card(_))) => true,
            (Code::NoCards, _) => !run.collection.cards.is_empty(),
            _ => false,
        })
}
