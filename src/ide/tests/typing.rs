//! Colours and completion in the text editor.

use super::project;
use crate::ide::highlight;

const CARDS: &str = "card \"Crème 🐉\" { hearts: 4, attack: 3, defense: 3 }\ndeck \"Mine\" { }\n";

#[test]
fn broken_text_has_colours_too() {
    let text = "card \"🐉\" { // hi\n  hearts = 4\n  if: a and #fff\n  text: \"oh\n}";
    let units: Vec<u16> = text.encode_utf16().collect();
    let shown = highlight(text).into_iter().map(|it| {
        let typed = String::from_utf16(&units[it.from..it.to]).unwrap();
        format!("{:?} {typed}", it.style)
    });
    assert_eq!(
        shown.collect::<Vec<_>>().join("|"),
        "Keyword card|String \"🐉\"|Punctuation {|Comment // hi|Key hearts|Number 4|Key if|\
         Keyword and|Number #fff|Key text|String \"oh|Punctuation }"
    );
}

/// The text after the option with this label is taken at the `|`.
fn completed(marked: &str, label: &str) -> Option<String> {
    let mut workspace = project(CARDS);
    workspace.set_file("art/owl.png", Vec::new());
    let (before, after) = marked.split_once('|').unwrap();
    let units: Vec<u16> = [CARDS, before].concat().encode_utf16().collect();
    let found = workspace.complete(&[CARDS, before, after].concat(), units.len());
    let option = found.options.into_iter().find(|it| it.label == label)?;
    let kept = String::from_utf16(&units[..found.from]).unwrap();
    Some([&kept[CARDS.len()..], &option.text, after].concat())
}

#[test]
fn each_place_offers_what_can_stand_there() {
    for (marked, label, result) in [
        ("|", "legend", "legend "),
        ("SUPER le|", "SUPER legend", "SUPER legend "),
        ("game b|", "battlemarch", "game battlemarch"),
        (
            "card \"A\" {\n  hea|\n}",
            "hearts",
            "card \"A\" {\n  hearts: \n}",
        ),
        (
            "card \"A\" {\n  |",
            "automatic ability",
            "card \"A\" {\n  automatic ability ",
        ),
        (
            "card \"A\" { hearts: 4, a| }",
            "attack",
            "card \"A\" { hearts: 4, attack:  }",
        ),
        (
            "card \"A\" { art: | }",
            "art/owl.png",
            "card \"A\" { art: \"art/owl.png\" }",
        ),
        (
            "card \"A\" { color: t| }",
            "teal",
            "card \"A\" { color: teal }",
        ),
        (
            "card \"A\" { flavor: \"1 :he|\" }",
            "heart",
            "card \"A\" { flavor: \"1 :heart:\" }",
        ),
        (
            "card \"A\" { ability \"B\" { effect: defeat e| } }",
            "defeat enemy",
            "card \"A\" { ability \"B\" { effect: defeat enemy } }",
        ),
        (
            "card \"A\" { ability \"B\" { when: | } }",
            "attacked",
            "card \"A\" { ability \"B\" { when: attacked } }",
        ),
        (
            "card \"A\" { sacrifice \"B\" { cost: 2 h| } }",
            "hearts",
            "card \"A\" { sacrifice \"B\" { cost: 2 hearts } }",
        ),
        (
            "deck \"D\" { 2 x \"Cr|\" }",
            "Crème 🐉",
            "deck \"D\" { 2 x \"Crème 🐉\" }",
        ),
        (
            "deck \"D\" {\n  2 x \"|\n}",
            "Crème 🐉",
            "deck \"D\" {\n  2 x \"Crème 🐉\"\n}",
        ),
        (
            "deck \"D\" { 2 x Cr| }",
            "Crème 🐉",
            "deck \"D\" { 2 x \"Crème 🐉\" }",
        ),
        (
            "match \"M\" { decks: \"Mine\", | }",
            "Mine",
            "match \"M\" { decks: \"Mine\", \"Mine\" }",
        ),
        (
            "match \"M\" { mode: | }",
            "double",
            "match \"M\" { mode: double }",
        ),
        (
            "house rules { max-l| }",
            "max-legends",
            "house rules { max-legends:  }",
        ),
        (
            "house rules { ignore: | }",
            "stat-total",
            "house rules { ignore: stat-total }",
        ),
        (
            "house rules { rule \"r\" on card { require: 1 + att| } }",
            "attack",
            "house rules { rule \"r\" on card { require: 1 + attack } }",
        ),
        (
            "layout front { row { te| } }",
            "text",
            "layout front { row { text  } }",
        ),
        (
            "layout front { text { align: | } }",
            "center",
            "layout front { text { align: center } }",
        ),
        (
            "define game g { kind k { a: optional w| } }",
            "whole number",
            "define game g { kind k { a: optional whole number } }",
        ),
    ] {
        assert_eq!(
            completed(marked, label).as_deref(),
            Some(result),
            "{marked}"
        );
    }
}

#[test]
fn nothing_is_offered_where_it_would_be_wrong() {
    for (marked, label) in [
        ("// car|", "card"),
        ("card \"ca|\" { }", "card"),
        ("card \"A\" { hearts: 4\n | }", "hearts"),
        ("card \"A\" { flavor: \"Note:|\" }", "heart"),
        ("card \"A\" { | }", "deck"),
    ] {
        assert_eq!(completed(marked, label), None, "{marked}");
    }
}
