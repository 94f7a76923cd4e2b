//! Tests of the parser and its recovery.

use super::shape_of;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::FileId;
use crate::syntax::parse::Parsed;
use crate::syntax::*;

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
            "\"oh",
            "this quote is never closed",
        ),
        (
            "deck \"A\" { \"B\" x 3 }",
            "\"B\" x 3",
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
fn a_mistake_spoils_only_its_own_entry() {
    for (text, shape, mistakes) in [
        ("c { a = 1, b: 2, c: 3! }", "c[a=? b=2 c=?]", 2),
        (
            "c {\n a: \"oh\n b: 2; # hi\n @\n p { d: (1\n }\n}",
            "c[a=? b=2 p[d=?]]",
            5,
        ),
        ("c { a: \"oh, b: \"x\" }", "c[a=? b=\"x\"]", 1),
        ("c { a: \"one\n two\"\n b: 2 }", "c[a=? b=2]", 1),
        ("c { a: \"\"\"one\n two\n b: 2 }", "c[a=? b=2]", 1),
        ("c { a: C:\\x {heart}, y!, b: 2 }", "c[a=? b=2]", 1),
        ("c { a: 1 p \"x\" { b: 2 }\n d: 3 }", "c[?a[b=2] d=3]", 1),
        (
            "deck { A x2, \"B\", \"C, 2 x \"D\" }",
            "deck[1*\"B\" 2*\"D\"]",
            2,
        ),
        ("c \"Big Cat { a: \"b\" }", "c<Big Cat>[a=\"b\"]", 1),
        ("c 'Big Cat' { }", "c<Big Cat>[]", 1),
        (
            "c \"A\"\n  a: 1\n  p \"B\"\n    b: 2\n  }\n}",
            "c<A>[a=1 p<B>[b=2]]",
            2,
        ),
        (
            "c {\n  p {\n    a: 1\n  q { }\n  b: 2\n}",
            "c[p[a=1] q[] b=2]",
            1,
        ),
        (
            "c \"A\" {\n  a: 1\nd \"B\" { }\nc \"C\" { }",
            "c<A>[a=1] d<B>[] c<C>[]",
            1,
        ),
        ("c {\n  a: 1\nc { }\nc {\n}\n}", "c[a=1] c[] c[]", 2),
        ("c { } a: 1, b: 2 }\nc { }", "c[] c[]", 1),
    ] {
        let found = (shape_of(text), read(text).diagnostics.len());
        assert_eq!(
            found,
            (shape.to_owned(), mistakes),
            "{text}\n{:?}",
            diagnostics(text)
        );
    }
}

#[test]
fn indents_do_not_matter_where_the_braces_pair_up() {
    let text = "c {\np \"A\" {\n    a: 1\n}\n  q \"B\" {\nb: 2\n      }\n }";
    assert_eq!(shape_of(text), "c[p<A>[a=1] q<B>[b=2]]");
}

#[test]
fn spans_are_whole_and_comments_are_listed() {
    let text = "// a\nc \"//\" // b\n{ k: (1 // c\n) } // d";
    let parsed = read(text);
    let comments = parsed.comments.iter().map(|it| &text[it.range()]);
    assert_eq!(
        comments.collect::<Vec<_>>(),
        ["// a", "// b", "// c", "// d"]
    );
    assert_eq!(
        &text[parsed.blocks[0].whole.range()],
        &text[5..text.len() - 5]
    );
}

#[test]
fn deep_nesting_fits_an_ordinary_stack() {
    let read_all = || {
        let blocks = format!("x {{ {} }}", "a {".repeat(5_000));
        assert_eq!(read(&blocks).diagnostics[0].code, Code::TooLarge);
        for (open, close) in [
            ("(", ")"),
            ("abs(", ")"),
            ("not (", ")"),
            ("if a then b else ", ""),
        ] {
            for (depth, fits) in [(64, true), (65, false), (5_000, false)] {
                let text = format!("x {{ a: {}1{} }}", open.repeat(depth), close.repeat(depth));
                let value = &read(&text).blocks[0].field("a").unwrap().values[0].clone();
                let code = Formula::parse(value).err().map(|it| it.code);
                assert_eq!(code, (!fits).then_some(Code::TooLarge), "{open} {depth}");
            }
        }
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(read_all).unwrap().join().unwrap();
}

#[test]
fn any_jumble_is_read_to_its_end() {
    use rand::seq::IndexedRandom;
    let mut rng = <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(4);
    let pieces = [
        "deck", "game", "use", "a", "É", "3", "x", " ", "  ", "\n", "\r", "{", "}", "(", ")", ":",
        "=", ",", ";", "\"", "\"b\"", "\"\"\"", "“", "”", "'", "\\", "#", "//", "$", " on ",
    ];
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        for diagnostic in read(&text).diagnostics {
            let edits = diagnostic.fixes.iter().flat_map(|fix| &fix.edits);
            for span in edits.map(|it| it.0).chain(diagnostic.span) {
                assert!(text.get(span.range()).is_some(), "{text:?}");
            }
        }
        assert!(
            tokens(&text).is_sorted_by(|a, b| a.0.end <= b.0.start),
            "{text:?}"
        );
        let mut entries = crate::syntax::reader::Entries::new(&text);
        let end = entries
            .by_ref()
            .last()
            .map_or(0, |(origin, it)| origin + it.as_span().end());
        assert_eq!(
            (
                text[end..].trim_matches([' ', '\n', '\r', ',']),
                entries.too_long
            ),
            ("", None),
            "{text:?}"
        );
    }
}
