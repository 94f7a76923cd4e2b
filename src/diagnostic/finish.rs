//! The last step for a run's diagnostics, which needs all of them and their sources.

use std::collections::BTreeMap;

use super::words::shortened;
use super::{Code, Diagnostic, Fix, Misspelling};
use crate::source::{Sources, Span};

/// Turns misspellings into fixes, and drops the problems that only follow from a syntax error.
/// Only the user's own card files keep their fixes. A second call changes nothing.
pub fn finish(diagnostics: &mut Vec<Diagnostic>, sources: &Sources) {
    let editable = |span: Span| {
        let source = sources.get(span.file)?;
        let is_card_file = source.grid.is_none() && !source.address.is_builtin();
        source.text.get(span.range()).filter(|_| is_card_file)
    };
    for diagnostic in diagnostics.iter_mut() {
        if let Some((misspelling, span)) = diagnostic.misspelling.take().zip(diagnostic.span) {
            let fix = editable(span).and_then(|text| respell(&misspelling, span, text));
            diagnostic.fixes.extend(fix);
        }
        let can_apply = |fix: &Fix| fix.edits.iter().all(|(span, _)| editable(*span).is_some());
        diagnostic.fixes.retain(can_apply);
    }
    drop_follow_ons(diagnostics);
}

/// The fix for a misspelling somewhere in `text`, which stands at `span`.
fn respell(misspelling: &Misspelling, span: Span, text: &str) -> Option<Fix> {
    let Misspelling { typed, meant, .. } = misspelling;
    let (wanted, letters) = (typed.to_lowercase(), typed.chars().count());
    let in_word = |c: char| c.is_alphanumeric() || c == '-';
    let bytes = text.char_indices().find_map(|(start, _)| {
        let (before, rest) = text.split_at(start);
        let length = rest.chars().take(letters).map(char::len_utf8).sum();
        let (found, after) = rest.split_at(length);
        let stands_apart = !before.ends_with(in_word) && !after.starts_with(in_word);
        (stands_apart && found.to_lowercase() == wanted).then_some(start..start + length)
    })?;
    // Such a name would need other quotes around it.
    if meant.contains(['"', '”', '\n']) || meant.ends_with('\\') {
        return None;
    }
    let title = format!("Change it to “{}”", shortened(meant));
    Some(Fix::new(title, span.part(bytes), meant).certain_if(misspelling.certain))
}

fn drop_follow_ons(diagnostics: &mut Vec<Diagnostic>) {
    let mut spoilt: Vec<Span> = diagnostics.iter().filter_map(|it| it.spoils).collect();
    spoilt.sort();
    let mut misread = BTreeMap::new();
    diagnostics.retain(|diagnostic| {
        let holder = diagnostic.span.and_then(|span| {
            let start = |it: &Span| (it.file, it.range().start);
            let after = spoilt.partition_point(|it| start(it) <= start(&span));
            let holder = spoilt.get(after.checked_sub(1)?)?;
            (holder.file == span.file && span.range().end <= holder.range().end).then_some(*holder)
        });
        let is_cause = diagnostic.spoils.is_some() || diagnostic.code == Code::Encoding;
        let Some(holder) = holder.filter(|_| !is_cause) else {
            return true;
        };
        // `deal 2 damage` lacks no colon after `deal`, since there is no such key.
        if matches!(diagnostic.code, Code::UnknownField | Code::UnknownKind)
            && !diagnostic.fixes.iter().any(|fix| fix.certain)
        {
            misread.insert(holder, diagnostic.clone());
        }
        false
    });
    for diagnostic in diagnostics {
        if let Some(cause) = diagnostic.spoils.and_then(|span| misread.remove(&span)) {
            diagnostic.message += &format!(", and {}", cause.message);
            diagnostic.help = cause.help;
            diagnostic.fixes.clear();
        }
    }
}
