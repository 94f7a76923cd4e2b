//! Edits of one text, and what holds for each of them.

use super::edits::{Step, nth};
use crate::syntax::{Block, Document, EditError, Entry, TextEdit, literal, quote, with_newlines};

pub const VERBS: &str = "field quoted unset name words listing relist insert delete shift type";

/// What the entries of a block say, a line each, with `>` for each level further in.
pub fn meaning(block: &Block) -> Vec<String> {
    let lines = |entry: &Entry| match entry {
        Entry::Field(field) => {
            let values = (field.values.iter()).map(|it| (it.kind, with_newlines(&it.text)));
            vec![format!("{}: {:?}", field.key.text, Vec::from_iter(values))]
        }
        Entry::Listing(it) => vec![format!("{:?} x {}", it.count.map(|it| it.0), it.name.text)],
        Entry::Block(inner) => {
            let words = inner.words.iter().chain(&inner.subjects);
            let words = Vec::from_iter(words.map(|word| &word.text));
            let head = format!("{words:?} {:?}", inner.name.as_ref().map(|it| &it.text));
            let below = meaning(inner).into_iter().map(|line| format!(">{line}"));
            [head].into_iter().chain(below).collect()
        }
    };
    block.entries.iter().flat_map(lines).collect()
}

/// Sorted, since an edit may move them.
pub fn comments(document: &Document) -> Vec<&str> {
    let spans = document.comments().iter();
    let mut all = Vec::from_iter(spans.map(|it| document.text()[it.range()].trim_end()));
    all.sort_unstable();
    all
}

fn paths(block: &Block, path: &[usize]) -> Vec<Vec<usize>> {
    let inner = block.blocks().enumerate();
    let inner = inner.flat_map(|(index, inner)| paths(inner, &[path, &[index]].concat()));
    [path.to_vec()].into_iter().chain(inner).collect()
}

pub fn edit(document: &mut Document, step: &Step) {
    let before = document.clone();
    let paths = paths(before.root(), &[]);
    let path = nth(&paths, step.target).unwrap();
    let Some(outcome) = apply(document, path, step) else {
        return;
    };
    let story = format!("{step:?}\n{}\n---\n{}", before.text(), document.text());
    if outcome.is_err() {
        return assert!(document.text() == before.text(), "{story}");
    }
    // Only the changed item was parsed again.
    let whole = Document::new(document.text().into());
    assert!(format!("{document:?}") == format!("{whole:?}"), "{story}");
    let verb = step.verb.as_str();
    if matches!(verb, "type" | "insert") {
        return;
    }
    assert!(document.mistakes() <= before.mistakes(), "{story}");
    if before.mistakes() > 0 {
        return;
    }
    if verb != "delete" && !step.text.contains("//") {
        assert!(comments(document) == comments(&before), "{story}");
    }
    let sorted = |block| {
        let mut lines = meaning(block);
        lines.sort();
        lines
    };
    match verb {
        "shift" => assert!(sorted(document.root()) == sorted(before.root()), "{story}"),
        "delete" => {
            let gone = meaning(before.block(path).unwrap()).len() + 1;
            let left = meaning(document.root()).len();
            assert!(left + gone == meaning(before.root()).len(), "{story}");
        }
        _ => {
            for other in paths.iter().filter(|other| !path.starts_with(other)) {
                let [old, new] = [&before, &*document].map(|it| it.block(other).map(meaning));
                assert!(old == new, "{story}");
            }
        }
    }
}

/// Gives `None` for another verb than these.
fn apply(document: &mut Document, path: &[usize], step: &Step) -> Option<Result<(), EditError>> {
    let Step { detail, text, .. } = step;
    let block = document.block(path)?;
    let keys = Vec::from_iter(block.fields().map(|it| &*it.key.text).chain(["new"]));
    let names = Vec::from_iter(block.listings().map(|it| &it.name.text).chain([text]));
    let (key, name) = (
        nth(&keys, *detail)?.to_string(),
        nth(&names, *detail)?.to_string(),
    );
    Some(match step.verb.as_str() {
        "field" => document.set_field(path, &key, &literal(text)),
        "quoted" => document.set_field(path, &key, &quote(text)).map(|()| {
            let values = &document.block(path).unwrap().field(&key).unwrap().values;
            let values = Vec::from_iter(values.iter().map(|it| &it.text));
            assert_eq!(values, [text], "{key} in {}", document.text());
        }),
        "unset" => document.remove_field(path, &key),
        "name" => document.set_name(path, text),
        "words" => document.set_words(path, text),
        "listing" => document.set_listing(path, &name, (detail / 3) as u64),
        "relist" => document.rename_listing(path, &name, text),
        "insert" => {
            (document.insert_block(path, *detail, &format!("new {{ a: {text} }}"))).map(drop)
        }
        "delete" => document.remove_block(path),
        "shift" => document.move_block(path, *detail),
        "type" => {
            let start = step.target.wrapping_mul(7) % (document.text().len() + 1);
            document.replace(&[TextEdit::new(start..start + detail % 8, text)])
        }
        _ => return None,
    })
}
