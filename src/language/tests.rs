//! The built-in languages against English, and the slots of a wording.

use std::collections::BTreeSet;

use super::template::Part;
use super::*;

fn others() -> impl Iterator<Item = Arc<Language>> {
    let codes = BUILT_IN.iter().skip(1);
    codes.map(|(code, _)| Language::built_in(code).unwrap())
}

/// The slots whose filling is printed, and not only asked about.
fn printed<'a>(template: &'a Template, found: &mut BTreeSet<&'a str>) {
    for part in template {
        match part {
            Part::Text(_) => {}
            Part::Slot(slot, _) => drop(found.insert(slot)),
            Part::Choice(_, branches) => branches.iter().for_each(|it| printed(&it.1, found)),
        }
    }
}

#[test]
fn each_built_in_file_reads_as_a_users_would() {
    for (code, name) in BUILT_IN {
        let text = builtin_text(&format!("languages/{code}.cards")).unwrap();
        let mut parsed = syntax::parse(text, Default::default(), 0);
        let mut language = Language::default();
        language.add(&parsed.blocks[0], false, &mut parsed.diagnostics);
        assert_eq!(parsed.diagnostics, [], "{code}");
        assert_eq!(language.name, name);
    }
}

#[test]
fn each_language_has_every_wording_with_every_slot() {
    let english = Language::english();
    for language in others() {
        assert_eq!(language.lacking(), [""; 0], "{}", language.code);
        for (key, wording) in &english.wordings {
            let slots = |wording: &Wording, form: &str| {
                let mut found = BTreeSet::new();
                let forms = wording.forms.iter().filter(|(name, _)| name == form);
                forms.for_each(|(_, template)| printed(template, &mut found));
                Vec::from_iter(found.into_iter().map(str::to_owned))
            };
            let own = &language.wordings[key];
            let place = format!("{key} in {}", language.code);
            assert_eq!(slots(own, "text"), slots(wording, "text"), "{place}");
            let inverted = slots(own, "inverted");
            assert!(
                inverted.is_empty() || inverted == slots(own, "text"),
                "{place}"
            );
            for form in ["term", "means"] {
                let has = |language: &Language| language.form(key, form).is_some();
                assert_eq!(has(&language), has(&english), "{form} of {place}");
            }
        }
    }
}

#[test]
fn a_form_that_is_asked_for_exists() {
    fn asked<'a>(template: &'a Template, found: &mut BTreeSet<&'a str>) {
        for part in template {
            match part {
                Part::Slot(_, Some(form)) => drop(found.insert(form)),
                Part::Choice(_, branches) => branches.iter().for_each(|it| asked(&it.1, found)),
                _ => {}
            }
        }
    }
    for language in others().chain([Language::english()]) {
        let forms = || language.wordings.values().flat_map(|it| &it.forms);
        let mut found = BTreeSet::new();
        forms().for_each(|(_, template)| asked(template, &mut found));
        found.retain(|form| *form != "grouped" && forms().all(|(name, _)| name != form));
        assert!(found.is_empty(), "{found:?} in {}", language.code);
    }
}

fn language(wordings: &str) -> Language {
    let text = format!("translation xx {{\n{wordings}\n}}");
    let mut parsed = syntax::parse(&text, Default::default(), 0);
    let mut language = Language::start("xx");
    language.add(&parsed.blocks[0], false, &mut parsed.diagnostics);
    assert_eq!(parsed.diagnostics, []);
    language
}

#[test]
fn a_language_can_have_three_plurals() {
    let polish = language(
        r#"numbers { one: 1, many: "*12", "*13", "*14", few: "*2", "*3", "*4" }
        wording { counted-turns: "{n} {n|one:turę|few:tury|tur}" }"#,
    );
    let words = [1, 2, 5, 12, 22].map(|n| polish.write(&say("counted-turns").with("n", n)));
    assert_eq!(words, ["1 turę", "2 tury", "5 tur", "12 tur", "22 tury"]);
}

#[test]
fn a_wording_that_repeats_its_slots_comes_to_an_end() {
    let greedy = language(r#"wording { then: "{first}{first}{first}{first}" }"#);
    let nest = |inner, _| say("then").with("first", inner);
    let words = greedy.write(&(0..40).fold(say("attack"), nest));
    assert!((6..2 << 20).contains(&words.len()));
}

#[test]
fn braces_that_do_not_pair_are_refused() {
    for text in [
        "{who",
        "who}",
        "{}",
        "{who.}",
        "{n|one:{x}",
        &"{a|".repeat(9999),
    ] {
        assert!(template::parse(text).is_none(), "{text}");
    }
}

#[test]
fn a_language_is_known_by_its_names() {
    let codes = [" ES", "Español", "french", "DEUTSCH", "pt_BR"].map(code);
    assert_eq!(codes, ["es", "es", "fr", "de", "pt-br"]);
}

/// Adds each text of a built-in file that is printed, and so needs a phrase.
fn printed_texts(block: &Block, is_standard: bool, found: &mut BTreeSet<String>) {
    let keyword = block.keyword();
    let is_named = is_standard || keyword == "guide";
    found.extend(
        block
            .name
            .iter()
            .filter(|_| is_named)
            .map(|it| it.text.clone()),
    );
    for field in block.fields() {
        let is_printed = matches!(keyword, "guide" | "labels")
            || matches!(field.key.text.as_str(), "says" | "by" | "flavor");
        for value in &field.values {
            let calls = value.text.split("translate(\"").skip(1);
            found.extend(calls.filter_map(|rest| Some(rest.split_once("\")")?.0.to_owned())));
            let is_text = is_printed && value.kind == syntax::ValueKind::Text;
            found.extend(is_text.then(|| value.text.clone()));
        }
    }
    (block.blocks()).for_each(|inner| printed_texts(inner, is_standard, found));
}

#[test]
fn each_language_has_a_phrase_for_every_text_of_the_built_in_games_and_no_other() {
    let mut texts = BTreeSet::new();
    for game in crate::collection::BUILTIN
        .into_iter()
        .chain(["common", "plain"])
    {
        for (name, bytes) in crate::source::builtin_files(game) {
            let parsed = syntax::parse(str::from_utf8(bytes).unwrap(), Default::default(), 0);
            for block in &parsed.blocks {
                printed_texts(block, name.ends_with("standard.cards"), &mut texts);
                let kinds = block
                    .blocks()
                    .filter(|it| matches!(it.keyword(), "kind" | "power"));
                let typed = |kind: &Block| Some(bytes[kind.words_from(1)?.span.range()].to_vec());
                texts.extend(kinds.filter_map(|kind| String::from_utf8(typed(kind)?).ok()));
            }
        }
    }
    assert!(texts.len() > 200);
    for language in others() {
        let phrases = BTreeSet::from_iter(language.phrases.keys().cloned());
        let odd = Vec::from_iter(texts.symmetric_difference(&phrases));
        assert!(odd.is_empty(), "in {}: {odd:#?}", language.code);
    }
}
