//! Decides whether changes are legal, by reading the files again with them.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Balance;
use super::change::{Change, Printed, SWAP};
use super::draft::Draft;
use crate::collection::Card;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::image::PictureCache;
use crate::play::Pairing;
use crate::project::{Compiled, Matchups};
use crate::source::{Files, Span};
use crate::syntax::DocumentCache;

/// What stood in the way of a card's change: a diagnostic's code, or `None` for a file that could
/// not be written.
pub type Refusals = BTreeSet<(usize, Option<String>)>;

/// The messages of the errors and warnings, by their code and the card that they stand in.
type Findings = FxHashMap<(Code, Option<usize>), Vec<String>>;

pub struct Referee<'a> {
    balance: &'a Balance<'a>,
    unchanged: Draft<'a>,
    printed: &'a Matchups,
    changes: &'a [&'a Change],
    /// What was wrong before any change.
    known: Findings,
    /// The changes of one card with which it has been drawn without fault.
    drawn: FxHashSet<Vec<usize>>,
    pictures: PictureCache,
    pub refusals: Refusals,
}

impl<'a> Referee<'a> {
    pub fn new(
        balance: &'a Balance<'a>,
        files: &'a dyn Files,
        printed: &'a Matchups,
        changes: &'a [&'a Change],
    ) -> Self {
        let mut job = balance.job.clone();
        job.request.documents = Some(DocumentCache::default());
        (job.options.no_paper, job.options.every_design) = (true, true);
        let mut pictures = PictureCache::quick();
        let mut evening = job.evening(files, &balance.request);
        let drawn = evening.draw((&job, 0.0), files, &mut pictures, &());
        Self {
            balance,
            known: findings(evening.run(), &drawn),
            unchanged: Draft::new(files, &job),
            printed,
            changes,
            drawn: FxHashSet::default(),
            pictures,
            refusals: Refusals::new(),
        }
    }

    /// The pairings after the changes with these indices, if they bring no new error or warning.
    pub fn pairings(&mut self, proposal: &[usize]) -> Option<Vec<Pairing>> {
        let changes = Vec::from_iter(proposal.iter().map(|&at| self.changes[at]));
        let mut by_card: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (&at, change) in proposal.iter().zip(&changes) {
            by_card.entry(change.index).or_default().push(at);
        }
        by_card.retain(|_, own| !self.drawn.contains(own));
        let Some(draft) = self.unchanged.with(&self.printed.run, &changes) else {
            self.refusals
                .extend(by_card.keys().map(|&card| (card, None)));
            return None;
        };
        let mut evening = draft.job.evening(&draft, &self.balance.request);
        if !self.is_sound(findings(evening.run(), &[]), &changes) {
            return None;
        }
        let matchups = evening.matchups.as_ref().ok()?;
        let decks =
            |it: &Matchups| Vec::from_iter(it.lineups.all.iter().map(|it| it.decks.clone()));
        let is_made = |change: &&Change| is_made(change, &self.printed.run, &matchups.run);
        if decks(matchups) != decks(self.printed) || !changes.iter().all(is_made) {
            return None;
        }
        let pairings = matchups.pairings().collect::<Result<_, _>>().ok()?;
        if changes
            .iter()
            .any(|it| it.field != SWAP && by_card.contains_key(&it.index))
        {
            // More words or a larger number may not fit on the card.
            let run = evening.run_mut();
            let sides = |card| (!by_card.contains_key(&card)).then(Default::default);
            run.known = (0..run.collection.cards.len()).map(sides).collect();
            let drawn = evening.draw((&draft.job, 0.0), &draft, &mut self.pictures, &());
            self.is_sound(findings(evening.run(), &drawn), &changes)
                .then_some(())?;
        }
        self.drawn.extend(by_card.into_values());
        Some(pairings)
    }

    /// A card that already has a rule's warning may move towards that rule, but not further away.
    fn is_sound(&mut self, findings: Findings, changes: &[&Change]) -> bool {
        let rises = |card: usize| {
            changes.iter().any(|it| match (&it.from, &it.to) {
                (Some(Printed::Number(from)), Printed::Number(to)) => it.index == card && to > from,
                _ => it.index == card && it.field == "cost",
            })
        };
        let mut is_sound = true;
        for (key @ (code, card), messages) in &findings {
            let known = self.known.get(key).map_or(&[][..], Vec::as_slice);
            let may_be_worse = matches!(code, Code::Rule(_)) && card.is_none_or(rises);
            if messages.len() > known.len() || may_be_worse && messages != known {
                self.refusals
                    .extend(card.map(|card| (card, Some(code.to_string()))));
                is_sound = false;
            }
        }
        is_sound
    }
}

fn findings(run: &Compiled, drawn: &[Diagnostic]) -> Findings {
    let mut findings = Findings::default();
    let is_fault = |it: &&Diagnostic| it.severity > Severity::Note;
    for diagnostic in run.diagnostics.iter().chain(drawn).filter(is_fault) {
        let card = diagnostic.span.and_then(|span| card_at(run, span));
        let messages = findings.entry((diagnostic.code.clone(), card)).or_default();
        messages.push(diagnostic.message.clone());
    }
    findings
}

/// The last card that starts before a span ends, or in its row.
fn card_at(run: &Compiled, span: Span) -> Option<usize> {
    let source = run.sources.get(span.file).filter(|_| !span.is_whole())?;
    let end = match source.grid {
        Some(_) => source.line(span.range().start).1.end,
        None => span.range().end,
    };
    let is_before =
        |it: &Card| it.record.span.file == span.file && it.record.span.range().start < end;
    run.collection.cards.iter().rposition(is_before)
}

/// Whether the new text is read as it was meant. A spreadsheet may leave a new column out.
fn is_made(change: &Change, old: &Compiled, new: &Compiled) -> bool {
    let value = |run: &Compiled| {
        let card = run.collection.cards.get(change.index)?;
        let powers = card.powers.iter().map(|power| &power.record);
        let records = match &change.power {
            Some(name) => Vec::from_iter(powers.filter(|it| *it.name == **name)),
            None => vec![&card.record],
        };
        let field = run.collection.game.field_id(&change.field)?;
        Some(Vec::from_iter(
            records.iter().map(|it| it.get(field).to_string()),
        ))
    };
    old.collection.cards.len() == new.collection.cards.len()
        && (change.field == SWAP || value(old) != value(new))
}
