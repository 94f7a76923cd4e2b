//! Tests of markup, shaping and line breaks.

mod typography;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::markup::Content;
use super::*;
use crate::font::Fonts;
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::{GlyphRun, Item};

struct Heart;

impl IconSet for Heart {
    fn named(&self, name: &str) -> Option<Arc<Symbol>> {
        (name == "heart").then(|| Symbol::new(Rect::new(0.0, 0.0, 10.0, 10.0), Vec::new()))
    }

    fn emoji(&self, text: &str) -> Option<(Arc<Symbol>, usize)> {
        self.named("heart")
            .zip(text.starts_with('💖').then_some('💖'.len_utf8()))
    }
}

/// The markup as read, with bold in `[]`, italic in `<>`, an icon as `@` and an emoji in `()`.
fn styled(typed: &str) -> String {
    styled_as(typed, Style::default(), &Heart)
}

/// Other formats are named before the text, in `⟨⟩`.
fn styled_as(typed: &str, style: Style, icons: &dyn IconSet) -> String {
    let styled = markup::read(typed, style, icons, &Fonts::default());
    let mut start = 0;
    let spans = styled.spans.iter().map(|span| {
        let (letters, format) = (&styled.text[start..span.end], span.format);
        start = span.end;
        let mut text = match &span.content {
            Content::Icon(..) => return "@".to_owned(),
            Content::Emoji(_, text) => return format!("({text})"),
            Content::Letters => letters.to_owned(),
        };
        let color = format.color.map(|color| format!("⟨{color} "));
        for (holds, open, close) in [
            (format.variant.italic, "<", ">"),
            (format.variant.bold, "[", "]"),
            (format.underline, "⟨u ", "⟩"),
            (format.strike, "⟨s ", "⟩"),
            (format.position == Position::Superscript, "⟨sup ", "⟩"),
            (format.position == Position::Subscript, "⟨sub ", "⟩"),
            (color.is_some(), color.as_deref().unwrap_or_default(), "⟩"),
        ] {
            if holds {
                text = [open, &text, close].concat();
            }
        }
        text
    });
    spans.collect()
}

fn shape(text: &str) -> Shaped {
    Typesetter::new(&Fonts::default(), &Heart).shape(text, Style::default())
}

/// An em of one millimetre.
fn measure(width: f32) -> Measure {
    Measure {
        size: 1.0,
        leading: 1.2,
        width,
    }
}

fn drawn(shaped: &Shaped, width: f32) -> Vec<Item> {
    let mut items = Vec::new();
    shaped.draw(
        measure(width),
        0.0,
        0.0,
        Align::Start,
        Color::BLACK,
        &mut items,
    );
    items
}

fn runs(text: &str, width: f32) -> Vec<GlyphRun> {
    fn inside(item: Item) -> Vec<GlyphRun> {
        match item {
            Item::Text(run) => vec![run],
            Item::Group(group) => group.items.into_iter().flat_map(inside).collect(),
            _ => Vec::new(),
        }
    }
    drawn(&shape(text), width)
        .into_iter()
        .flat_map(inside)
        .collect()
}

fn texts(text: &str, width: f32) -> Vec<String> {
    runs(text, width).into_iter().map(|run| run.text).collect()
}

fn right_edge(run: &GlyphRun) -> f32 {
    run.x
        + run
            .glyphs
            .iter()
            .map(|glyph| f32::from(glyph.advance))
            .sum::<f32>()
            / 1000.0
}

#[test]
fn markup_is_read() {
    for (typed, expected) in [
        ("a **b** *c* ***d***", "a [b] <c> [<d>]"),
        ("*a **b** c*", "<a >[<b>]< c>"),
        ("**Cost:** 2 :Heart:.", "[Cost:] 2 @."),
        ("**a****b**", "[ab]"),
        ("*deal 2*3 damage*", "<deal 2*3 damage>"),
        ("これは**太字**です", "これは[太字]です"),
        ("a\\nb\r\nc\rd", "a\nb\nc\nd"),
        ("at 10:30:heart: 💖\u{fe0f}!", "at 10:30@ @!"),
        ("**\u{fdd0}*a* :heart: \\n \u{fdd1}**", "[*a* :heart: \\n ]"),
    ] {
        assert_eq!(styled(typed), expected);
    }
}

#[test]
fn what_forms_no_markup_prints_as_typed() {
    let sums = [
        "2*3 {gold}",
        "2 * 3 * 4",
        "2*3*4",
        "x*2 and y*3",
        "2**3 or 4**5",
        "*/*",
    ];
    let others = [
        "**open",
        "a* and b*",
        "(*) or (*)",
        "*****",
        "**a*",
        ":nope: 1:2:3 ::",
        "a\\b",
    ];
    for typed in sums.into_iter().chain(others) {
        assert_eq!(styled(typed), typed);
    }
}

#[test]
fn an_emoji_is_read_whole_and_a_sign_stays_a_letter() {
    for (typed, expected) in [
        ("a🐉👍🏽b", "a(🐉)(👍🏽)b"),
        ("🇩🇪🇫🇷", "(🇩🇪)(🇫🇷)"),
        (
            "1 1\u{fe0f}\u{20e3} *\u{20e3}",
            "1 (1\u{fe0f}\u{20e3}) (*\u{20e3})",
        ),
        ("🏃\u{200d}♀", "(🏃\u{200d}♀)"),
        ("🐉\u{200d}🔥", "(🐉)\u{200d}(🔥)"),
        ("♥ ★ ✓ © ™ ⚔ ⚡\u{fe0e}", "♥ ★ ✓ © ™ ⚔ ⚡\u{fe0e}"),
        ("♥\u{fe0f} ⚡ ☝🏿 🗡", "(♥\u{fe0f}) (⚡) (☝🏿) (🗡)"),
    ] {
        assert_eq!(styled(typed), expected);
    }
}

#[test]
fn every_emoji_is_one_drawing_of_vectors_with_its_text() {
    fn is_vector(item: &Item) -> bool {
        match item {
            Item::Group(group) => group.items.iter().all(is_vector),
            other => matches!(other, Item::Shape(_)),
        }
    }
    let all = include_str!("../../../tests/emoji.txt").split_whitespace();
    assert_eq!(all.clone().count(), 4009);
    let fonts = Fonts::default();
    for emoji in all.filter(|emoji| !emoji.starts_with('💖')) {
        let mut typesetter = Typesetter::new(&fonts, &Heart);
        let shaped = typesetter.shape(emoji, Style::default());
        let [Item::Stamp(stamp), Item::Text(run)] = &drawn(&shaped, 9.0)[..] else {
            panic!("{emoji}")
        };
        let items = &stamp.symbol.items;
        assert!(!items.is_empty() && items.iter().all(is_vector), "{emoji}");
        assert_eq!((run.text.as_str(), &shaped.missing[..]), (emoji, &[][..]));
        let bare = typesetter.shape(&emoji.replace('\u{fe0f}', ""), Style::default());
        assert!(bare.missing.is_empty(), "{emoji}");
    }
}

#[test]
fn a_line_is_one_run_with_a_glyph_for_each_letter_and_space() {
    let [run] = &runs("office fluff, Ωμέγα и жар", 100.0)[..] else {
        panic!("not one run")
    };
    assert_eq!(run.glyphs.len(), run.text.chars().count());
    assert_eq!(run.font.name, "NotoSans");
    assert!((run.y - (1.2 + 0.714) / 2.0).abs() < 1e-3);
}

#[test]
fn lines_break_between_words_and_at_line_ends() {
    assert_eq!(
        texts("one two three\\n\\nfour", 4.0),
        ["one two", "three", "four"]
    );
    assert_eq!(
        shape("one two three\\n\\nfour").extent(measure(4.0)).lines,
        4
    );
    assert_eq!(texts("aa b\u{a0}cc", 2.5), ["aa", "b cc"]);
    assert_eq!(shape("").extent(measure(4.0)).lines, 0);
}

#[test]
fn a_long_word_is_split_between_letters_and_keeps_its_accents() {
    let word = "q\u{303}".repeat(300);
    assert!(shape(&word).extent(measure(5.0)).split_word);
    let lines = texts(&word, 5.0);
    assert!(lines.iter().all(|line| line.starts_with('q')));
    assert_eq!(lines.concat(), word);
}

#[test]
fn an_icon_sits_on_the_baseline_and_wraps_with_its_word() {
    let items = drawn(&shape("gain +2:heart:."), 4.0);
    let [
        Item::Text(first),
        Item::Text(second),
        Item::Stamp(icon),
        Item::Text(stop),
    ] = &items[..]
    else {
        panic!("{items:?}")
    };
    assert!(first.y < second.y && second.y == stop.y);
    assert!((icon.transform.ty + 10.0 * icon.transform.sy - second.y).abs() < 0.1);
    let row = shape(&":heart:".repeat(15)).extent(measure(5.0));
    assert_eq!((row.lines, row.split_word), (3, false));
}

#[test]
fn hebrew_runs_from_the_right_with_its_brackets_mirrored() {
    let runs = runs("אב (גד) 12", 20.0);
    let spelled: Vec<&str> = runs.iter().map(|run| run.text.as_str()).collect();
    assert_eq!(spelled, ["12", ") ", "גד", "(", "אב "]);
    assert!((right_edge(&runs[4]) - 20.0).abs() < 1e-3);
    assert_eq!(runs[2].glyphs[0].text_start, 2);
    assert_eq!(runs[3].glyphs[0].id, self::runs(")", 9.0)[0].glyphs[0].id);
}

#[test]
fn arabic_letters_join() {
    let alone = runs("ب", 9.0)[0].glyphs[0].id;
    let mut joined: Vec<u16> = runs("ببب", 9.0)[0]
        .glyphs
        .iter()
        .map(|glyph| glyph.id)
        .collect();
    joined.dedup();
    assert!(joined.len() == 3 && !joined.contains(&alone));
}

#[test]
fn japanese_wraps_anywhere_but_before_a_full_stop() {
    let each = shape("あ").extent(measure(9.0)).width;
    assert_eq!(texts("あいう。えお", 3.2 * each), ["あい", "う。え", "お"]);
}

#[test]
fn only_visible_letters_can_be_missing_and_they_show_as_boxes() {
    assert_eq!(
        shape("a\u{200d}\u{fe0f}\u{7}\u{2009}\u{3000}b ♞ 龍龍火").missing,
        ['龍', '火']
    );
    assert_eq!(
        runs("龍", 9.0)[0].glyphs[0].id,
        runs("□", 9.0)[0].glyphs[0].id
    );
    assert_eq!(texts("Cre\u{300}\u{200c}me", 9.0), ["Crème"]);
}

#[test]
fn text_too_long_to_shape_fits_nowhere() {
    let text = " ".repeat(300_000) + "lost?";
    assert!(shape(&text).extent(measure(f32::INFINITY)).height > 10_000.0);
}

#[test]
fn bold_and_italic_are_imitated_in_a_font_that_has_neither() {
    let mut fonts = Fonts::default();
    fonts
        .add("sans", false, false, dejavu::sans_mono::regular().into(), 0)
        .unwrap();
    let shaped = Typesetter::new(&fonts, &Heart).shape("a **bc** *d*", Style::default());
    let items = drawn(&shaped, 20.0);
    let [
        Item::Text(_),
        Item::Group(bold),
        Item::Text(_),
        Item::Group(italic),
    ] = &items[..]
    else {
        panic!("{items:?}")
    };
    assert!(matches!(
        bold.items[..],
        [Item::Stamp(_), Item::Stamp(_), Item::Text(_)]
    ));
    assert!(bold.transform.is_identity() && italic.transform.kx < 0.0);
}

#[test]
fn a_damaged_font_is_refused_or_shapes() {
    let mut chance = <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1);
    let mut shaped = 0;
    for round in 0..60 {
        let mut data = dejavu::sans_mono::regular().to_vec();
        let reach = if round % 2 == 0 { 20_000 } else { data.len() };
        for _ in 0..reach / 200 {
            let number = rand::Rng::next_u64(&mut chance);
            data[number as usize % reach] = (number >> 56) as u8;
        }
        let mut fonts = Fonts::default();
        if fonts.add("sans", false, false, data.into(), 0).is_ok() {
            let text =
                Typesetter::new(&fonts, &Heart).shape("**fi** q\u{303} مرحبا", Style::default());
            shaped += usize::from(!drawn(&text, 3.0).is_empty());
        }
    }
    assert!(shaped > 10);
}

fn any_text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "*", "**", ":", ":heart:", "\\", "\\n", "\n", " ", "a", "word", "2", "-", "(", "{", "ש",
        "لا", "龍", "💖", "\u{301}", "\u{200d}", "\u{202e}", "\u{2067}", "\u{1c}", "\u{fdd0}",
        "\u{fdd1}", "☐",
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn markup_takes_out_nothing_but_itself(typed in any_text()) {
        let letters = |text: &str| text.replace("heart", "").replace(|c| !"aword2-({שلا龍".contains(c), "");
        prop_assert_eq!(letters(&styled(&typed)), letters(&typed));
        let plain = typed.replace([VERBATIM_START, VERBATIM_END, '💖'], "");
        prop_assert_eq!(styled(&format!("{VERBATIM_START}{plain}{VERBATIM_END}")), plain);
    }

    #[test]
    fn every_letter_is_drawn_once_inside_its_box(typed in any_text(), width in 2.0_f32..12.0) {
        let runs = runs(&typed, width);
        let count = |text: &str| text.matches(['w', '2', 'ש', 'ل', '龍']).count();
        prop_assert_eq!(runs.iter().map(|run| count(&run.text)).sum::<usize>(), count(&typed));
        for run in &runs {
            prop_assert!(run.x > -0.01 && right_edge(run) < width + 0.01);
            let spelled: usize = run.glyphs.iter().map(|glyph| usize::from(glyph.text_len)).sum();
            prop_assert_eq!(spelled, run.text.len());
        }
        let shaped = shape(&typed);
        let extent = shaped.extent(measure(f32::INFINITY));
        prop_assert_eq!(shaped.extent(measure(extent.width)).lines, extent.lines);
    }
}
