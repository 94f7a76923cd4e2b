//! Tests of the parser and its recovery.

use super::parse::Parsed;
use super::*;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::FileId;

fn read(text: &str) -> Parsed {
    parse(text, FileId::default(), 0)
}

fn fields(text: &str) -> Vec<String> {
    let parsed = read(text);
    assert_eq!(parsed.diagnostics, []);
    parsed.blocks[0]
        .fields()
        .map(|f| format!("{}={}", f.key.text, f.typed()))
        .collect()
}

/// Each problem as the text that it points at and its message.
fn diagnostics(text: &str) -> Vec<(&str, String)> {
    let shown = |p: Diagnostic| (&text[p.span.unwrap().range()], p.message);
    read(text).diagnostics.into_iter().map(shown).collect()
}

#[test]
fn an_entry_ends_where_the_next_key_starts() {
    assert_eq!(
        fields("x { At: 1mm, 2mm  size : a - b cost: 2 hearts, 1 defense, Colour: #fff // c\n}"),
        [
            "at=1mm, 2mm",
            "size=a - b",
            "cost=2 hearts, 1 defense",
            "color=#fff"
        ]
    );
    assert_eq!(
        fields("m { decks: \"A\",\n  “B”,\n}"),
        ["decks=\"A\", \"B\""]
    );
}

#[test]
fn strings_keep_backslashes_and_lose_their_indent() {
    assert_eq!(
        fields(r#"x { a: "art\new \"b\"" }"#),
        [r#"a="art\new "b"""#]
    );
    assert_eq!(
        fields("x { a: \"\"\"\r\n  b\r\n\r\n   c\r\n  \"\"\" }"),
        ["a=\"b\n\n c\""]
    );
}

#[test]
fn each_mistake_is_shown_where_it_is() {
    for (text, at, message) in [
        (
            "card \"A\" {\n  hearts four\n  attack: 3\n}",
            "hearts four",
            "a colon is missing after `hearts`",
        ),
        (
            "card \"A\" {\n  hearts:\n  attack: 3\n}",
            "hearts:",
            "`hearts` has no value",
        ),
        (
            "card \"A\" { hearts: 4; }",
            ";",
            "there are no semicolons here",
        ),
        (
            "card \"A\" { text: \"oh }\ncard \"B\" {}",
            "\"oh }",
            "this quote is never closed",
        ),
        (
            "deck \"A\" { \"B\" x 3 }",
            "x 3",
            "the number goes before the name",
        ),
        (
            "card \"A\" {}\n}\ncard \"B\" {}",
            "}",
            "this `}` closes nothing",
        ),
        (
            "card \"A\"\n  hearts: 4\n}",
            "card \"A\"",
            "a `{` is missing after this",
        ),
    ] {
        assert_eq!(diagnostics(text), [(at, message.to_owned())], "{text}");
    }
}

#[test]
fn the_indent_tells_which_brace_is_open() {
    let text = "card \"A\" {\n  ability \"B\" {\n    text: \"c\"\n}\n";
    assert_eq!(
        read(text).diagnostics[0].span.unwrap().range().start,
        text.rfind('{').unwrap()
    );
}

#[test]
fn a_missing_brace_and_a_spare_one_are_two_mistakes() {
    let parsed = read("card \"A\" {\n  a: 1\ncard \"B\" { a: 1 }\ncard \"C\" {\n}\n}");
    let broken: Vec<bool> = parsed.blocks.iter().map(|block| block.broken).collect();
    assert_eq!(
        (broken, parsed.diagnostics.len()),
        (vec![true, false, false], 2)
    );
}

#[test]
fn a_broken_item_keeps_its_name() {
    for text in [
        "card \"Big Cat {\n a: 1\n}",
        "card 'Big Cat' { }",
        "card \"Big Cat { a: \"b\" }",
    ] {
        let parsed = read(text);
        assert_eq!(parsed.diagnostics.len(), 1, "{text}");
        assert_eq!(parsed.blocks[0].name.as_ref().unwrap().text, "Big Cat");
    }
}

#[test]
fn deep_nesting_is_too_large() {
    for opening in ["a {", "("] {
        let text = format!("x {{ a: {} }}", opening.repeat(50_000));
        assert_eq!(read(&text).diagnostics[0].code, Code::TooLarge);
    }
}
