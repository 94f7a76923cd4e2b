mod edits;
mod parsing;

use super::{Block, Document, Entry, ValueKind};

/// A block on one line, with `?` before each value or head that has a mistake.
fn shape(block: &Block) -> String {
    let entry = |entry: &Entry| match entry {
        Entry::Field(field) if field.is_broken() => format!("{}=?", field.key.text),
        Entry::Field(field) => {
            let values = field.values.iter().map(|value| match value.kind {
                ValueKind::Text => format!("{:?}", value.text),
                _ => value.text.split_whitespace().collect::<Vec<_>>().join(" "),
            });
            format!(
                "{}={}",
                field.key.text,
                values.collect::<Vec<_>>().join(",")
            )
        }
        Entry::Listing(it) => format!("{}*{:?}", it.count.map_or(1.0, |it| it.0), it.name.text),
        Entry::Block(inner) => shape(inner),
    };
    format!(
        "{}{}{}[{}]",
        if block.broken { "?" } else { "" },
        block.words_from(0).map(|it| it.text).unwrap_or_default(),
        block
            .name
            .as_ref()
            .map(|it| format!("<{}>", it.text))
            .unwrap_or_default(),
        block
            .entries
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(" ")
    )
}

fn shape_of(text: &str) -> String {
    let document = Document::new(text.to_owned());
    document
        .root()
        .blocks()
        .map(shape)
        .collect::<Vec<_>>()
        .join(" ")
}
