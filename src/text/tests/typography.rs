//! Tests of tags, keywords, quotes, hyphens, justified lines and obstacles.

use super::*;

struct Glossary(Keywords);

impl IconSet for Glossary {
    fn named(&self, name: &str) -> Option<Arc<Symbol>> {
        Heart
            .named("heart")
            .filter(|_| ["flying", "{r}"].contains(&name))
    }

    fn emoji(&self, _: &str) -> Option<(Arc<Symbol>, usize)> {
        None
    }

    fn keywords(&self) -> Option<&Keywords> {
        Some(&self.0)
    }
}

fn glossary() -> Glossary {
    let mut keywords = Keywords::default();
    for (name, reminder) in [
        ("Flying", "Hard to hit."),
        ("Armor", "Stops {n}, for {R}."),
        ("First strike", ""),
        ("First", "No."),
    ] {
        keywords.add(Keyword {
            name: name.to_owned(),
            also: Vec::from_iter((name == "Flying").then(|| "flies".to_owned())),
            bold: true,
            reminder: reminder.to_owned(),
            ..Keyword::default()
        });
    }
    Glossary(keywords)
}

fn set(text: &str, style: Style, width: f32, obstacles: &[Rect], align: Align) -> Vec<GlyphRun> {
    let shaped = Typesetter::new(&Fonts::default(), &glossary()).shape(text, style);
    let (placed, mut items) = (
        shaped.place(measure(width), obstacles, (0.0, 0.0), align, Color::BLACK),
        Vec::new(),
    );
    placed.draw(&Lettering::default(), &mut items);
    let runs = items.into_iter().filter_map(|item| match item {
        Item::Text(run) => Some(run),
        _ => None,
    });
    runs.collect()
}

fn end(run: &GlyphRun) -> f32 {
    run.x + (right_edge(run) - run.x) * run.size
}

#[test]
fn paired_tags_format_their_words() {
    for (typed, expected) in [
        (
            "<u>a</u> <S>b</S> x<sup>2</sup>H<sub>2</sub>",
            "⟨u a⟩ ⟨s b⟩ x⟨sup 2⟩H⟨sub 2⟩",
        ),
        (
            "<span color=\"red\">a **b**</span>",
            "⟨#ff0000 a ⟩⟨#ff0000 [b]⟩",
        ),
        (
            "<span colour='#00F'>a<span color=red>b</span>c</span>",
            "⟨#0000ff a⟩⟨#ff0000 b⟩⟨#0000ff c⟩",
        ),
        ("<span style=“color: Dark Green;”>a</span>", "⟨#006400 a⟩"),
    ] {
        assert_eq!(styled(typed), expected);
    }
    for typed in [
        "<u>open",
        "</s><s>",
        "1 < 2 > 0",
        "<gold>a</gold>",
        "<span color=rde>a</span>",
        "<u x>a</u>",
        "<é>",
    ] {
        assert_eq!(styled(typed), typed);
    }
    assert_eq!(styled("\u{fdd0}<u>a</u>\u{fdd1}"), "<u>a</u>");
}

#[test]
fn text_without_markup_keeps_its_emoji() {
    assert_eq!(without_markup("**a** <u>🐉</u> :heart:"), "a 🐉 :heart:");
}

#[test]
fn a_superscript_is_smaller_and_higher_and_leaves_no_gap() {
    let [base, raised, after] = &runs("x<sup>22</sup>y", 9.0)[..] else {
        panic!("not three runs")
    };
    assert!(raised.size < 0.8 && raised.y < base.y - 0.2 && after.y == base.y);
    assert!((end(raised) - after.x).abs() < 0.005);
}

#[test]
fn a_keyword_is_marked_and_explained_once_after_its_sentence() {
    let read = |typed, keywords| {
        styled_as(
            typed,
            Style {
                keywords,
                ..Style::default()
            },
            &glossary(),
        )
    };
    for (typed, expected) in [
        ("Flying", "[Flying]< (Hard to hit.)>"),
        (
            "It FLIES. So flying!",
            "It [FLIES].< (Hard to hit.)> So [flying]!",
        ),
        (
            "Flying, armor 2\\nGo",
            "[Flying], [armor] 2< (Hard to hit.) (Stops 2, for >@<.)>\nGo",
        ),
        ("a\\nFirst strike", "a\n[First strike]"),
        ("Flying (up high).", "[Flying] (up high)."),
        (
            "Armory :flying: {R}{G} \u{fdd0}Flying\u{fdd1}",
            "Armory @ @{G} Flying",
        ),
    ] {
        assert_eq!(read(typed, KeywordUse::Explained), expected);
    }
    assert_eq!(read("Flying", KeywordUse::Styled), "[Flying]");
    assert_eq!(read("Flying", KeywordUse::Plain), "Flying");
}

#[test]
fn the_symbols_of_a_cost_go_to_the_next_line_together() {
    let shaped =
        Typesetter::new(&Fonts::default(), &glossary()).shape("pay {R}{R}{R}", Style::default());
    let tops = Vec::from_iter(drawn(&shaped, 4.0).iter().filter_map(|item| match item {
        Item::Stamp(stamp) => Some(stamp.transform.ty),
        _ => None,
    }));
    assert!(tops.len() == 3 && tops.iter().all(|&top| top == tops[0] && top > 1.2));
}

#[test]
fn quotes_are_curled_as_each_language_does() {
    for (code, typed, expected) in [
        (
            "en",
            "\"It's the '90s,\" she said, 'a 5\" cats' tale.",
            "“It’s the ’90s,” she said, ‘a 5\" cats’ tale.",
        ),
        (
            "en",
            "(\"'Hi' **you**\") \"*a 5*\"",
            "(“‘Hi’ [you]”) “<a 5>”",
        ),
        ("de", "\"Geht's 'gut'?\" \"Ja\"", "„Geht’s ‚gut‘?“ „Ja“"),
        ("fr", "\"l'eau\"", "«\u{a0}l’eau\u{a0}»"),
        ("es-mx", "¡\"Hola\"!", "¡«Hola»!"),
    ] {
        let style = Style {
            language: Language::of(code),
            smart_quotes: true,
            ..Style::default()
        };
        assert_eq!(styled_as(typed, style, &Heart), expected);
    }
}

#[test]
fn a_soft_hyphen_shows_only_at_the_end_of_a_line() {
    let text = "Die Ver\u{ad}tei\u{ad}di\u{ad}gungs\u{ad}an\u{ad}la\u{ad}ge bleibt.";
    assert_eq!(
        texts(text, 6.5),
        ["Die Verteidi-", "gungsanlage", "bleibt."]
    );
    assert_eq!(
        runs(text, 99.0)[0].glyphs,
        runs(&text.replace('\u{ad}', ""), 99.0)[0].glyphs
    );
}

#[test]
fn words_are_hyphenated_by_their_language() {
    for (code, text, width, expected) in [
        ("en", "an extensive", 4.9, "an exten-|sive"),
        ("de", "die Königin", 4.6, "die Köni-|gin"),
        ("es", "el caballero", 4.6, "el caba-|llero"),
        ("fr", "le château", 4.0, "le châ-|teau"),
        ("en", "an ex\u{ad}tensive", 4.9, "an ex-|tensive"),
        ("fi", "an extensive", 4.9, "an|extensive"),
    ] {
        let style = Style {
            language: Language::of(code),
            hyphenate: true,
            ..Style::default()
        };
        let lines = set(text, style, width, &[], Align::Start);
        assert_eq!(
            Vec::from_iter(lines.into_iter().map(|run| run.text)).join("|"),
            expected
        );
    }
}

#[test]
fn justified_lines_reach_both_sides_but_for_the_last() {
    let lines = set(
        "one two three four five six a b\\nend it",
        Style::default(),
        7.0,
        &[],
        Align::Justify,
    );
    let full = Vec::from_iter(
        lines
            .iter()
            .map(|run| (run.x, (end(run) - 7.0).abs() < 0.01)),
    );
    assert_eq!(full, [(0.0, true), (0.0, true), (0.0, false), (0.0, false)]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_letter_is_set_once_and_clear_of_the_obstacle(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "w", "wwww", "awkward", "Flying", " ", " ", ". ", "\n", "\u{ad}", "\u{200d}", "\u{a0}", "'", "\"", "**",
            "<sup>", "</sup>", "<u>", "</u>", "{R}", "🐉", "İ", "ש", "\u{301}",
        ]), 0..40),
        width in 3.0_f32..14.0,
        (x, y, across) in (-2.0_f32..12.0, -1.0_f32..5.0, 0.5_f32..9.0),
        align in prop::sample::select(vec![Align::Start, Align::Center, Align::Justify]),
    ) {
        let style = Style { hyphenate: true, smart_quotes: true, keywords: KeywordUse::Explained, ..Style::default() };
        let (typed, obstacle) = (pieces.concat(), Rect::new(x, y, across, 2.0));
        let runs = set(&typed, style, width, &[obstacle], align);
        let count = |text: &str| text.matches(['w', 'ẃ', '🐉', 'ש']).count();
        prop_assert_eq!(runs.iter().map(|run| count(&run.text)).sum::<usize>(), count(&typed));
        for run in &runs {
            prop_assert!(run.x > -0.02 && end(run) < width + 0.06);
            let letters = Rect::new(run.x, run.y - 0.5 * run.size, end(run) - run.x, 0.3).inset(0.06, 0.0);
            prop_assert!(crate::scene::walk::overlap(letters, obstacle).is_none());
        }
    }
}
