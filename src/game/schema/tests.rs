//! The schema against the manual, and against the checkers.

use super::*;
use crate::MemoryFiles;

/// Each block that has keys or blocks, and the page of the manual that describes it.
fn pages() -> Vec<(&'static BlockSchema, &'static str)> {
    let language = include_str!("../../../docs/language.md");
    let games = include_str!("../../../docs/games.md");
    let layouts = include_str!("../../../docs/layouts.md");
    let mut pages = vec![
        (&USE, include_str!("../../../docs/spreadsheets.md")),
        (&PRINT, include_str!("../../../docs/printing.md")),
        (&FONT, include_str!("../../../docs/text.md")),
        (&TRANSLATION, include_str!("../../../docs/translation.md")),
        (&KEYWORD, include_str!("../../../docs/text.md")),
        (&ICON, include_str!("../../../docs/text.md")),
        (&EFFECT, include_str!("../../../docs/effects.md")),
    ];
    pages.extend([&FILE, &CARD, &POWER, &MATCH, &HOUSE_RULES].map(|block| (block, language)));
    pages.extend([&DEFINE_GAME, &KIND, &RULE, &GUIDE].map(|block| (block, games)));
    pages.extend(
        ELEMENTS
            .iter()
            .chain(&[&LAYOUT])
            .map(|&block| (block, layouts)),
    );
    pages
}

#[test]
fn the_manual_names_every_key_and_block() {
    for (block, page) in pages() {
        // Between backticks stands code.
        let code: Vec<&str> = page.split('`').skip(1).step_by(2).collect();
        let words: Vec<&str> = code
            .iter()
            .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '-'))
            .map(|word| word.trim_start_matches("--"))
            .collect();
        let inner = block.blocks.iter().map(|inner| inner.keyword());
        for word in block.key_names().chain(inner) {
            assert!(words.contains(&word), "`{word}` of {}", block.what);
        }
    }
}

#[test]
fn labels_are_short_and_help_is_a_sentence() {
    for (block, _) in pages() {
        let inner = block.blocks.iter().map(|inner| (inner.label, inner.help));
        for (label, help) in block.keys().map(|key| (key.label, key.help)).chain(inner) {
            assert!((2..=20).contains(&label.len()), "{label}");
            assert!(help.ends_with('.'), "{help}");
        }
    }
}

#[test]
fn the_checkers_take_every_default_example_and_choice() {
    let mut places = vec![
        (&PRINT, "print { KEY }".to_owned()),
        (
            &DEFINE_GAME,
            "define game g { KEY\n kind card { hearts: number, attack: number, defense: number } }"
                .to_owned(),
        ),
        (
            &CARD,
            "card \"B\" { hearts: 4, attack: 3, defense: 3, KEY }".to_owned(),
        ),
    ];
    places.extend(ELEMENTS.map(|element| {
        let required = element
            .keys()
            .filter_map(|key| Some(format!("{}: {}", key.name, key.example?)));
        let (word, required): (_, String) = (element.words, required.collect());
        (
            element,
            format!("layout front {{\n {word} {{ KEY\n {required} }}\n}}"),
        )
    }));
    let mut tried = 0;
    for (block, place) in places.iter().filter(|(block, _)| block.words != "draw") {
        let values = block.keys().flat_map(|key| {
            let choices = match key.of {
                KeyType::Choice(choices) | KeyType::Size(choices) => choices,
                _ => &[],
            };
            choices
                .iter()
                .copied()
                .chain(key.default)
                .map(move |value| (key, value))
        });
        for (key, value) in values {
            let text = place.replace("KEY", &format!("{}: {value}", key.name))
                + "\ncard \"A\" { hearts: 4, attack: 3, defense: 3 }";
            let report = crate::check(
                &MemoryFiles::default().with("a.cards", text.clone()),
                "a.cards",
            );
            assert!(
                !report.contains(r#""severity":"error""#),
                "{text}: {report}"
            );
            tried += 1;
        }
    }
    assert!(tried > 150, "{tried}");
}
