//! Edits: their exact text in each style, and what holds for any edit of any file.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::shape;
use crate::syntax::*;

#[track_caller]
fn edits<T>(before: &str, edit: impl Fn(&mut Document) -> Result<T, EditError>, after: &str) {
    for line_break in ["\n", "\r\n"] {
        let mut document = Document::new(format!("game x\n{before}").replace('\n', line_break));
        edit(&mut document).unwrap();
        assert_eq!(
            document.text(),
            format!("game x\n{after}").replace('\n', line_break)
        );
    }
}

#[test]
fn a_field_follows_the_style_of_its_neighbours() {
    let set = |document: &mut Document| document.set_field(&[1], "b", "2");
    edits("c { a: 1 }", set, "c { a: 1, b: 2 }");
    edits("c {}", set, "c { b: 2 }");
    edits("use \"a.csv\" // c", set, "use \"a.csv\" { b: 2 } // c");
    edits("c { x: 1, 2  a: 1 }", set, "c { x: 1, 2  a: 1  b: 2 }");
    edits(
        "c {\n\ta: 1, // c\n\n\tp { }\n}",
        set,
        "c {\n\ta: 1, // c\n\tb: 2,\n\n\tp { }\n}",
    );
    edits("c {\n    p { }\n}", set, "c {\n    b: 2\n    p { }\n}");
    edits("c { B :  9 } // c", set, "c { B :  2 } // c");
    edits("c {\n  b = nine!\n}", set, "c {\n  b: 2\n}");
    edits(
        "c {\n  b: \"x\", // c\n    \"y\"\n}",
        set,
        "c {\n  // c\n  b: 2\n}",
    );
    edits(
        "c {\n  a: 1\n}",
        |document| document.set_field(&[1], "a", &quote("x\n\n y")),
        "c {\n  a: \"\"\"\n    x\n\n     y\n  \"\"\"\n}",
    );
}

#[test]
fn a_removed_entry_takes_its_comma_or_its_line() {
    let remove = |document: &mut Document| document.remove_field(&[1], "b");
    edits("c { b: 1, a: 1, b: 2 }", remove, "c { a: 1 }");
    edits("c { b: 1 }", remove, "c { }");
    edits("c {\n  a: 1\n  b: 2\n}", remove, "c {\n  a: 1\n}");
    edits("c {\n  b: 2\n\n  a: 1\n}", remove, "c {\n  a: 1\n}");
    edits(
        "c {\n  a: 1\n  b: 2\n\n  p { }\n}",
        remove,
        "c {\n  a: 1\n\n  p { }\n}",
    );
    edits("c {\n  b: 2 // c\n}", remove, "c {\n  // c\n}");
    let remove = |document: &mut Document| document.remove_block(&[2]);
    edits("a { }\n\nb {\n}\n\nc { }\n", remove, "a { }\n\nc { }\n");
    edits("a { }\n\nb { }\n", remove, "a { }\n");
}

#[test]
fn a_block_gets_lines_of_its_own() {
    let power = "p {\n      t: 1\n    }";
    let insert = |document: &mut Document| document.insert_block(&[1], 9, power);
    edits("c { a: 1 }", insert, "c {\n  a: 1\n  p {\n    t: 1\n  }\n}");
    edits("c { }", insert, "c {\n  p {\n    t: 1\n  }\n}");
    edits(
        "c {\n  a: 1\n\n  q { } // c\n}",
        insert,
        "c {\n  a: 1\n\n  q { } // c\n\n  p {\n    t: 1\n  }\n}",
    );
    let append = |document: &mut Document| document.insert_block(&[], 9, "n { }");
    edits("", append, "\nn { }\n");
    edits("a { }\nb { }\n", append, "a { }\nb { }\nn { }\n");
    edits(
        "\n// about a\na { } // too\n\nb {\n}\n",
        |document| document.move_block(&[1], 2),
        "\nb {\n}\n\n// about a\na { } // too\n",
    );
}

#[test]
fn a_deck_lists_a_card_once() {
    let set = |count| move |document: &mut Document| document.set_listing(&[1], "a", count);
    edits(
        "deck { \"A\", \"B\", 2x\"A\" }",
        set(3),
        "deck { 3 x \"A\", \"B\" }",
    );
    edits("deck {\n  2 × \"A\"\n}", set(10), "deck {\n  10 × \"A\"\n}");
    edits("deck {\n  \"B\"\n}", set(1), "deck {\n  \"B\"\n  \"a\"\n}");
    edits("deck { \"A\", \"B\" }", set(0), "deck { \"B\" }");
}

#[test]
fn a_refused_edit_changes_nothing() {
    let text = "c { a: 1 }";
    let mut document = Document::new(text.to_owned());
    assert_eq!(
        document.set_field(&[0], "a", "1 } d {"),
        Err(EditError::BadValue)
    );
    assert_eq!(
        document.set_fields(&[0], "a", &["2", "3 // c"]),
        Err(EditError::BadValue)
    );
    assert_eq!(document.set_field(&[0], "a b", "1"), Err(EditError::BadKey));
    assert_eq!(
        document.set_words(&[0], "c \"d\""),
        Err(EditError::BadWords)
    );
    assert_eq!(
        document.insert_block(&[], 0, "a { } b { }"),
        Err(EditError::BadBlock)
    );
    assert_eq!(document.remove_block(&[1]), Err(EditError::NoSuchBlock));
    assert_eq!(
        document.replace(&[TextEdit::new(5..99, "")]),
        Err(EditError::BadRange)
    );
    assert_eq!(document.text(), text);
    // A card after one whose brace is missing would become a part of it.
    let mut unclosed = Document::new("c {\n  a: 1".to_owned());
    assert_eq!(
        unclosed.insert_block(&[], 1, "d { }"),
        Err(EditError::Unsound)
    );
}

#[test]
fn a_move_does_not_tear_a_broken_block_apart() {
    let text = "a { }\nb \"B x: 1, y: 2 }\nc { }\n";
    let mut document = Document::new(text.to_owned());
    assert_eq!(document.move_block(&[1], 0), Err(EditError::Unsound));
    assert_eq!(document.text(), text);
}

#[test]
fn a_field_that_would_stay_broken_is_not_set() {
    let text = "a { x: 1\u{c} y: 2 }\n";
    let mut document = Document::new(text.to_owned());
    assert_eq!(document.set_field(&[0], "x", "3"), Err(EditError::Unsound));
    assert_eq!(document.text(), text);
}

/// Writes files and texts at random.
struct Writer {
    rng: ChaCha8Rng,
    comments: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&str]) -> String {
        let choice = *choices.choose(&mut self.rng).unwrap();
        self.comments += 1;
        choice.replace("//", &format!("// note {} }} \"", self.comments))
    }

    fn text(&mut self) -> String {
        let pieces = [
            "a", "B c", " ", "\n", "\r", "\t", "\"", "\"\"\"", "\\", "“", "”", "{", "}", "/", ",",
            ":", "$", "é🐉", "\0", "4",
        ];
        let length = self.rng.random_range(0..6);
        (0..length).map(|_| self.pick(&pieces)).collect()
    }

    fn block(&mut self, head: &str, entries: Vec<String>) -> String {
        let is_tall = self.rng.random();
        let gaps: &[&str] = if is_tall {
            &["\n  ", "\n\n\t", " //\n  ", "\n  //\n  ", ", "]
        } else {
            &[", "]
        };
        let mut text = format!("{head} {{");
        for (index, entry) in entries.iter().enumerate() {
            let gap = self.pick(gaps);
            text += if index == 0 {
                gap.trim_start_matches(',')
            } else {
                &gap
            };
            text += entry;
        }
        text + &self.pick(if is_tall {
            &["\n}", " //\n}", " }"]
        } else {
            &[" }", "}"]
        })
    }

    fn card(&mut self, head: &str, depth: usize) -> String {
        let values = [
            "4",
            "2 hearts, 1 attack",
            "\"x\"",
            "“y”, //\n \"z\"",
            "(1 + //\n 2)",
            "\"\"\"\n  a\n   b\n \"\"\"",
        ];
        let mut entries = Vec::new();
        for _ in 0..self.rng.random_range(0..4) {
            entries.push(self.pick(&["a: ", "b:", "c : "]) + &self.pick(&values));
        }
        for index in 0..self.rng.random_range(0..=depth) {
            entries.push(self.card(&format!("power \"P{index}\""), depth - 1));
        }
        self.block(head, entries)
    }

    fn file(&mut self) -> String {
        let listings =
            (0..self.rng.random_range(0..4)).map(|_| self.pick(&["\"A\"", "2 x \"B\"", "3“a”"]));
        let listings = listings.collect();
        let items = [
            self.block("deck \"D\"", listings),
            self.card("card \"A\"", 2),
            self.card("big card", 1),
        ];
        let text: String = items
            .map(|item| item + &self.pick(&["\n", "\n\n", " //\n", "\n\n//\n"]))
            .concat();
        text.replace('\n', &self.pick(&["\n", "\r\n"]))
    }
}

#[test]
fn any_text_reads_back_from_its_quotes() {
    let mut writer = Writer {
        rng: ChaCha8Rng::seed_from_u64(1),
        comments: 0,
    };
    for _ in 0..2000 {
        let text = writer.text();
        let mut document = Document::new("c {\r\n  a: 1\r\n}".to_owned());
        document.set_field(&[0], "a", &quote(&text)).unwrap();
        document.set_field(&[0], "b", &literal(&text)).unwrap();
        let formatted = Document::new(format(document.text()).unwrap());
        for document in [document, formatted] {
            let values = &document.block(&[0]).unwrap().field("a").unwrap().values;
            assert_eq!(
                (values.len(), values[0].kind, &values[0].text),
                (1, ValueKind::Text, &text)
            );
        }
    }
}

fn block_mut<'b>(block: &'b mut Block, path: &[usize]) -> &'b mut Block {
    let Some((&first, rest)) = path.split_first() else {
        return block;
    };
    let at = position(block, first);
    match &mut block.entries[at] {
        Entry::Block(inner) => block_mut(inner, rest),
        _ => unreachable!(),
    }
}

/// Where among all its entries a block has its inner block of this index.
fn position(block: &Block, index: usize) -> usize {
    let mut places =
        (0..block.entries.len()).filter(|&at| matches!(block.entries[at], Entry::Block(_)));
    places.nth(index).unwrap_or(block.entries.len())
}

fn entry(text: &str) -> Entry {
    Document::new(format!("x {{ {text} }}"))
        .block(&[0])
        .unwrap()
        .entries[0]
        .clone()
}

fn comments(document: &Document) -> Vec<String> {
    let mut all: Vec<String> = (document.comments().iter())
        .map(|it| document.text()[it.range()].to_owned())
        .collect();
    all.sort();
    all
}

/// Makes one edit of the text, and the same one of a copy of the tree.
fn edit_both(
    writer: &mut Writer,
    document: &mut Document,
    tree: &mut Block,
) -> Result<(), EditError> {
    let mut path = vec![writer.rng.random_range(1..tree.blocks().count())];
    while writer.rng.random() && document.block(&path).unwrap().blocks().count() > 0 {
        path.push(
            writer
                .rng
                .random_range(0..document.block(&path).unwrap().blocks().count()),
        );
    }
    let (key, name) = (
        writer.pick(&["a", "b", "c", "d"]),
        writer.pick(&["A", "B", "C \"c\""]),
    );
    let has_key = |entry: &Entry| matches!(entry, Entry::Field(field) if field.key.text == key);
    let number = writer.rng.random_range(0..3);
    let (index, parent) = (path[path.len() - 1], &path[..path.len() - 1]);
    match writer.rng.random_range(0..8) {
        0 | 1 => {
            let (typed, block) = (literal(&writer.text()), block_mut(tree, &path));
            let new = entry(&format!("{key}: {typed}"));
            match block.entries.iter().position(has_key) {
                Some(at) => block.entries[at] = new,
                None => block.entries.insert(position(block, 0), new),
            }
            document.set_field(&path, &key, &typed)
        }
        2 => {
            block_mut(tree, &path).entries.retain(|it| !has_key(it));
            document.remove_field(&path, &key)
        }
        3 => {
            let (text, block) = (writer.text(), block_mut(tree, &path));
            block.name = Some(Name {
                text: text.trim().to_owned(),
                span: block.span,
            });
            document.set_name(&path, &text)
        }
        4 => {
            let (text, block) = (
                "new \"N\" {\n  a: \"\"\"\n    t\n  \"\"\"\n}",
                block_mut(tree, &path),
            );
            block.entries.insert(position(block, number), entry(text));
            document.insert_block(&path, number, text).map(drop)
        }
        5 if !parent.is_empty() && !document.block_text(&path).unwrap().contains("//") => {
            let outer = block_mut(tree, parent);
            outer.entries.remove(position(outer, index));
            document.remove_block(&path)
        }
        6 => {
            let (outer, to) = (
                block_mut(tree, parent),
                number + usize::from(parent.is_empty()),
            );
            let moved = outer.entries.remove(position(outer, index));
            outer.entries.insert(position(outer, to), moved);
            document.move_block(&path, to)
        }
        _ => {
            let deck = block_mut(tree, &[0]);
            let is_it = |it: &Entry| matches!(it, Entry::Listing(it) if name_key(&it.name.text) == name_key(&name));
            let at = deck
                .entries
                .iter()
                .position(is_it)
                .unwrap_or(deck.entries.len());
            let spelled = match deck.entries.get(at) {
                Some(Entry::Listing(old)) => old.name.text.clone(),
                _ => name.clone(),
            };
            deck.entries.retain(|it| !is_it(it));
            if number > 0 {
                deck.entries
                    .insert(at, entry(&format!("{number} x {}", quote(&spelled))));
            }
            document.set_listing(&[0], &name, number as u64)
        }
    }
}

#[test]
fn any_edit_changes_only_its_target_and_keeps_every_comment() {
    let mut writer = Writer {
        rng: ChaCha8Rng::seed_from_u64(2),
        comments: 0,
    };
    for _ in 0..150 {
        let mut document = Document::new(writer.file());
        assert_eq!(document.mistakes(), 0, "{}", document.text());
        let mut tree = document.root().clone();
        for _ in 0..6 {
            let before = document.clone();
            let outcome = edit_both(&mut writer, &mut document, &mut tree);
            let story = format!(
                "{}\n---\n{}\n---\n{}",
                before.text(),
                document.text(),
                shape(&tree)
            );
            assert_eq!((outcome, document.mistakes()), (Ok(()), 0), "{story}");
            assert_eq!(shape(document.root()), shape(&tree), "{story}");
            assert_eq!(comments(&document), comments(&before), "{story}");
            let has_bare_newline = document.text().replace("\r\n", "").contains('\n');
            assert_eq!(has_bare_newline, !before.text().contains("\r\n"), "{story}");
        }
    }
}

#[test]
fn parsing_one_edited_item_gives_what_parsing_the_file_does() {
    const TEXT: &str = "game g // é\n// One\ncard \"A\" {\n  x: 1, y: \"b\" // two\n  \
        ability \"P\" { text: \"\"\"t\"\"\" }\n} // three\ndeck \"D\" { 2 x \"A\", \"B\" }\r\n\
        define game h { rule \"r\" on card { require: x < 2 } }\n// end";
    const TYPED: [&str; 14] = [
        "",
        "a",
        "7",
        " ",
        "\n",
        "\"",
        "\"\"\"",
        "{",
        "}",
        ":",
        ",",
        "//",
        "\ncard \"N\" { }\n",
        "(",
    ];
    let (mut random, mut partial) = (ChaCha8Rng::seed_from_u64(0), 0);
    let old = Document::new(TEXT.into());
    for _ in 0..3000 {
        let start = random.random_range(0..TEXT.len());
        let end = start + random.random_range(0..3);
        let edits = [TextEdit::new(
            start..end,
            *TYPED.choose(&mut random).unwrap(),
        )];
        let mut new = old.clone();
        if new.replace(&edits).is_ok() {
            let whole = Document::new(new.text().into());
            assert_eq!(format!("{new:?}"), format!("{whole:?}"), "{edits:?}");
            partial += usize::from(reparse::reparse(&old, &edits).is_some());
        }
    }
    assert!(partial > 300, "{partial}");
}
