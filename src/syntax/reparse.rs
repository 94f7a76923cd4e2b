//! Parses only the item that an edit has changed, so that typing in a long file stays quick.

use super::document::{TextEdit, apply};
use super::parse::Parsed;
use super::{Block, Document, Entry, parse};
use crate::limits;
use crate::source::Span;

/// What [`parse`] would give for the edited text, if the edits stay inside one item with braces.
/// How a mistake or an indented item is read depends on the text around it, so those give `None`.
pub fn reparse(old: &Document, edits: &[TextEdit]) -> Option<Parsed> {
    let index = *old.path_at(edits.first()?.range.start).first()?;
    let bytes = old.block(&[index])?.whole.range();
    let inside = |TextEdit { range, text }: &TextEdit| {
        let is_inside = bytes.start < range.start && range.end < bytes.end;
        is_inside.then(|| TextEdit::new(range.start - bytes.start..range.end - bytes.start, text))
    };
    let edits: Vec<TextEdit> = edits.iter().map(inside).collect::<Option<_>>()?;
    let starts_line = |index: usize| {
        let item = old.block(&[index]);
        let before = item.and_then(|it| old.text().get(..it.whole.range().start));
        before.is_some_and(|it| it.is_empty() || it.ends_with('\n'))
    };
    if old.mistakes() > 0 || !starts_line(0) || !starts_line(index) {
        return None;
    }
    let alone = |text: &str| {
        let parsed = parse(text, old.file(), 0);
        let is_whole = |it: &Block| it.body.is_some() && it.whole.range() == (0..text.len());
        let is_item = matches!(&parsed.blocks[..], [only] if is_whole(only));
        (is_item && parsed.diagnostics.is_empty()).then_some(parsed)
    };
    let old_text = old.text().get(bytes.clone())?;
    let new_text = apply(old_text, &edits);
    let (before, mut after) = (alone(old_text)?, alone(&new_text)?);
    shift(&mut after, &|offset| offset + bytes.start);

    let mut parsed = old.parsed();
    let comments = &mut parsed.comments;
    let first = comments.partition_point(|it| it.range().start < bytes.start);
    let mut rest = Parsed {
        comments: comments.split_off(comments.partition_point(|it| it.range().start < bytes.end)),
        blocks: parsed.blocks.split_off(index + 1),
        ..Parsed::default()
    };
    shift(&mut rest, &|at| at + new_text.len() - old_text.len());
    parsed.comments.truncate(first);
    parsed.blocks.truncate(index);
    for part in [&mut after, &mut rest] {
        parsed.comments.append(&mut part.comments);
        parsed.blocks.append(&mut part.blocks);
    }
    parsed.pieces = parsed.pieces + after.pieces - before.pieces;
    (parsed.pieces <= limits::PIECES).then_some(parsed)
}

fn shift(parsed: &mut Parsed, moved: &dyn Fn(usize) -> usize) {
    let shift = |span: &mut Span| {
        *span = Span::new(
            span.file,
            moved(span.range().start)..moved(span.range().end),
        );
    };
    parsed.comments.iter_mut().for_each(shift);
    for block in &mut parsed.blocks {
        each_span(block, &shift);
    }
}

fn each_span(block: &mut Block, visit: &dyn Fn(&mut Span)) {
    let words = block.words.iter_mut().chain(&mut block.subjects);
    words.for_each(|word| visit(&mut word.span));
    block.name.iter_mut().for_each(|it| visit(&mut it.span));
    block.body.iter_mut().for_each(visit);
    visit(&mut block.span);
    visit(&mut block.whole);
    for entry in &mut block.entries {
        match entry {
            Entry::Block(inner) => each_span(inner, visit),
            Entry::Field(field) => {
                visit(&mut field.key.span);
                field.values.iter_mut().for_each(|it| visit(&mut it.span));
            }
            Entry::Listing(listing) => {
                listing.count.iter_mut().for_each(|(_, span)| visit(span));
                visit(&mut listing.name.span);
            }
        }
    }
}
