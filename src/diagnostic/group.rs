//! Like messages, which people are shown as one.

use rustc_hash::FxHashMap;

use super::Diagnostic;
use super::words::{counted, listed, strip_controls};
use crate::source::{FileId, Sources};

/// Fewer like messages than this are each shown in full.
const FEWEST: usize = 4;
/// The most different messages that are named below the first of a group.
const MESSAGES: usize = 10;

/// For each diagnostic, the number of its group, counted in the order of their first members.
/// Diagnostics are alike if they have the same severity, code and help.
pub fn groups(diagnostics: &[Diagnostic]) -> Vec<usize> {
    let mut alike = FxHashMap::default();
    for it in diagnostics {
        let key = (it.severity, &it.code, &it.help);
        alike.entry(key).or_insert((0, None)).0 += 1;
    }
    let (mut numbers, mut count) = (Vec::with_capacity(diagnostics.len()), 0);
    for it in diagnostics {
        let (size, number) = alike.entry((it.severity, &it.code, &it.help)).or_default();
        if *size < FEWEST || number.is_none() {
            *number = Some(count);
            count += 1;
        }
        numbers.extend(*number);
    }
    numbers
}

/// The members of each group.
pub fn grouped(diagnostics: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    let mut all: Vec<Vec<&Diagnostic>> = Vec::new();
    for (diagnostic, number) in diagnostics.iter().zip(groups(diagnostics)) {
        match all.get_mut(number) {
            Some(group) => group.push(diagnostic),
            None => all.push(vec![diagnostic]),
        }
    }
    all
}

/// The lines that stand for the other members of a group, below its first.
pub(super) fn summary(first: &Diagnostic, others: &[&Diagnostic], sources: &Sources) -> String {
    let mut messages: Vec<(&str, Vec<&Diagnostic>)> = Vec::new();
    let mut rest = Vec::new();
    for &other in others {
        let has_room = messages.len() < MESSAGES;
        match messages.iter_mut().find(|(it, _)| *it == other.message) {
            Some((_, members)) => members.push(other),
            None if has_room => messages.push((&other.message, vec![other])),
            None => rest.push(other),
        }
    }
    let count = others.len() as u64;
    let places = |members: &[&Diagnostic]| places(first, members, sources);
    let line = |text: String| strip_controls(&text).into_owned() + "\n";
    if matches!(messages.as_slice(), [(only, _)] if *only == first.message) {
        let count = counted(count, "more place");
        return line(format!("  The same in {count}: {}", places(others)));
    }
    let mut text = line(format!("  {} like it:", counted(count, "more message")));
    for (message, members) in &messages {
        text += &line(format!("    {}: {message}", places(members)));
    }
    if !rest.is_empty() {
        text += &line(format!("    and others: {}", places(&rest)));
    }
    text
}

/// "rows 5 to 9 and 12", with the name of each file that is not the one of `first`.
fn places(first: &Diagnostic, members: &[&Diagnostic], sources: &Sources) -> String {
    let file = |it: &Diagnostic| it.span.map(|span| span.file);
    let in_file = |members: &[&Diagnostic]| {
        let id: FileId = file(members.first()?)?;
        let source = sources.get(id)?;
        let line = |it: &&Diagnostic| Some(sources.position(it.span?)?.line);
        let mut lines: Vec<usize> = members.iter().filter_map(line).collect();
        lines.dedup();
        let runs = lines
            .chunk_by(|a, b| a + 1 == *b)
            .flat_map(|run| match run {
                [first, _, .., last] => vec![format!("{first} to {last}")],
                _ => run.iter().map(usize::to_string).collect(),
            });
        let unit = if source.grid.is_some() { "row" } else { "line" };
        let plural = if lines.len() > 1 { "s" } else { "" };
        let numbers = format!("{unit}{plural} {}", listed(runs, "and"));
        Some(match file(first) == Some(id) {
            _ if lines.is_empty() => source.title(),
            true => numbers,
            false => format!("{numbers} of {}", source.title()),
        })
    };
    let files = members.chunk_by(|a, b| file(a) == file(b));
    let all: Vec<String> = files.filter_map(in_file).collect();
    if all.is_empty() {
        "no file".to_owned()
    } else {
        listed(all, "and")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;
    use crate::source::{Address, Source, Span};

    #[test]
    fn like_messages_are_one_group_that_names_their_lines() {
        let mut sources = Sources::default();
        let file = sources.add(Source::new(
            Address::User("a".into()),
            "\n".repeat(20),
            None,
        ));
        let on = |line: usize, message: &str, help: &str| {
            let diagnostic = Diagnostic::note(Code::SkippedRow, message).help(help);
            diagnostic.at(Span::new(file, line - 1..line - 1))
        };
        let mut all = vec![on(1, "rare", "x"), on(2, "rare", "x")];
        all.extend([3, 4, 5, 6, 9].map(|line| on(line, "common", "y")));
        assert_eq!(groups(&all), [0, 1, 2, 2, 2, 2, 2]);
        let shown = |all: &[Diagnostic]| summary(&all[2], &grouped(all)[2][1..], &sources);
        assert_eq!(
            shown(&all),
            "  The same in 4 more places: lines 4 to 6 and 9\n"
        );
        all.push(on(12, "other", "y"));
        assert_eq!(
            shown(&all),
            "  5 more messages like it:\n    lines 4 to 6 and 9: common\n    line 12: other\n"
        );
    }
}
