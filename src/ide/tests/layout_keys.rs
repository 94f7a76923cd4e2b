//! Every key of every layout element, with several values: each must change the drawing or be
//! reported, and each key must work somewhere.
//!
//! The keys come from the schema, and their values from their types. So a new key is tried by
//! itself. If it fails here although it works, the cards below cannot show it, or it needs a
//! companion.

use xxhash_rust::xxh3::xxh3_64;

use crate::MemoryFiles;
use crate::diagnostic::Code;
use crate::export::png::Painter;
use crate::game::schema::*;
use crate::ide::{Analysis, Caches, MAIN, Workspace};
use crate::project::Goal;
use crate::scene::geometry::Rect;

/// Texts of three lengths, and pictures that are wider and taller than their box.
const CARDS: &str = r#"
define game g { kind card { text: text, note: text, sign: text } }
icon "wide" { file: "wide.svg" }
icon "tall" { file: "tall.svg" }
keyword "Flying" { reminder: "Up." }
part "pair" {
  rect { at: -3mm, -3mm  size: 20mm, 20mm  fill: teal }
  rect { at: 25mm, 20mm  size: 20mm, 20mm  fill: gold }
  ellipse { }
}
card "A" { art: "wide.svg", sign: "wide", note: "Dash :mine: dashes", text: "It's Flying" }
card "B" { art: "tall.svg", sign: "tall", note: "b", text: "A line that is a little too long" }
card "C" { art: "tall.svg", sign: "tall", note: "c", text: "Extraordinary circumstances notwithstanding, the considerable responsibilities of international organizations remain fundamentally unchanged throughout these particularly complicated and uncomfortable negotiations." }
"#;

/// For the keys of a layout itself: cards of three formats.
const FORMATS: &str = r#"
define game g {
  kind card { }
  kind place { card-size: 88mm, 50mm }
  kind coin { card-size: 30mm, 30mm  shape: circle }
}
card "A" { }
place "B" { }
coin "C" { }
"#;

/// Keys that others need. They are added, where an element takes them, for a key's second try.
const COMPANIONS: [(&str, &str); 8] = [
    ("stroke", "navy"),
    ("fill", "gradient(white, lime)"),
    ("text", "\"A\""),
    ("outline", "orange"),
    ("shadow", "grey"),
    ("from", "1mm, 2mm"),
    ("to", "30mm, 20mm"),
    ("each", "fields"),
];

/// A block, its key, and what that key alone needs in order to show.
const NEEDS: [(&str, &str, (&str, &str)); 2] = [
    ("a text", "fit", ("lines", "2")),
    ("a layout", "stretch", ("size", "63mm, 88mm")),
];

/// Values to try. No two of one type may draw the same.
fn samples(of: KeyType) -> Vec<&'static str> {
    match of {
        KeyType::Choice(words) | KeyType::Size(words) => words.into(),
        KeyType::Flag => vec!["yes", "no"],
        KeyType::Condition => vec!["name = \"A\""],
        KeyType::Length(_) => vec!["2.2mm", "6mm", "-1mm", "-2mm"],
        KeyType::Pair => vec!["12mm, 9mm", "20mm, 9mm", "12mm, 15mm"],
        KeyType::Padding => vec!["2mm", "2mm, 1mm"],
        KeyType::Number => vec!["0.7", "3", "40", "50"],
        KeyType::WholeNumber => vec!["1", "5"],
        KeyType::Percent => vec!["30%", "70%", "400%"],
        KeyType::Color | KeyType::Paint => vec![
            "red",
            "fade(red, 50%)",
            "gradient(red, blue)",
            "gradient(none, blue)",
            "darker(gradient(red, blue), 50%)",
            "glow(red, blue)",
        ],
        KeyType::Text | KeyType::Expression => vec!["\"Hi\"", "\"Ho\""],
        KeyType::Texts => vec!["\"dashes\""],
        KeyType::Picture => vec!["\"tall.svg\""],
        KeyType::Outline => vec!["\"M0 0 L9 0 L0 9 Z\""],
        KeyType::Clip => [&["yes", "no", "\"M0 0 L30 0 L0 30 Z\""], &CLIP_SHAPES[..]].concat(),
        KeyType::Weight => WEIGHTS.map(|(name, _)| name).into(),
        KeyType::Name(Named::Font) => vec!["sans", "serif", "condensed"],
        KeyType::Name(Named::Icon) => vec!["\"wide\"", "\"heart\""],
        KeyType::Name(Named::Group) => vec!["fields", "powers"],
        KeyType::Names(Named::Field) => vec!["note"],
        other => panic!("add some values to try for {other:?}"),
    }
}

type Keys = Vec<(&'static str, &'static str)>;

/// The keys with which a block shows something.
fn base(block: &BlockSchema) -> Keys {
    let own: &[_] = match block.what {
        _ if std::ptr::eq(block, &ICON) => return vec![("file", "\"wide.svg\"")],
        "a layout" | "a keyword" => return Vec::new(),
        "`repeat`" => return vec![("times", "2")],
        "a path" => return vec![("at", "8mm, 8mm"), ("value", "\"M0 0 L30 5 L9 25 Z\"")],
        "a text" => &[("value", "text"), ("color", "maroon")],
        "an icon" => &[("value", "sign")],
        _ => &[],
    };
    [
        &[("at", "8mm, 8mm"), ("width", "40mm"), ("height", "30mm")],
        own,
    ]
    .concat()
}

/// A file whose first line holds the block, and no other.
fn file(block: &BlockSchema, keys: &Keys, in_row: bool) -> String {
    let keys = Vec::from_iter(keys.iter().map(|(key, value)| format!("{key}: {value}"))).join("  ");
    let note = "layout front { text { at: 8mm, 8mm  font-size: 20pt  value: note } }";
    let inside = match block.words {
        "layout" => {
            return format!("layout front {{ {keys}\n rect {{ size: 50%, 50% }} }}{FORMATS}");
        }
        "keyword" => return format!("keyword \"Dash\" {{ {keys} }}\n{note}{CARDS}"),
        _ if std::ptr::eq(block, &ICON) => {
            return format!("icon \"mine\" {{ {keys} }}\n{note}{CARDS}");
        }
        "group" => "draw \"pair\" { }",
        "repeat" => "rect { at: index * 3mm, 9mm  size: 2mm, 9mm  fill: fade(red, 30%) }",
        "row" | "column" => "rect { size: 9mm, 4mm }\n text { value: name }\n text { value: text }",
        _ => "",
    };
    let head = if block.words == "draw" {
        "draw \"pair\""
    } else {
        block.words
    };
    let holder = if in_row {
        "row { valign: middle,"
    } else {
        "group {"
    };
    let sibling = "rect { size: 4mm, 4mm  fill: pink }";
    let badge = "ellipse { at: 42mm, 6mm  size: 9mm, 9mm  fill: purple }";
    format!(
        "layout front {{ {holder} size: 54mm, 70mm, {head} {{ {keys}\n {inside} }}\n {sibling} }}\n{badge} }}{CARDS}"
    )
}

#[derive(PartialEq)]
enum Outcome {
    /// A hash of each card's pixels.
    Drawn(Vec<u64>),
    Reported,
}

struct Bench {
    files: MemoryFiles,
    caches: Caches,
    painter: Painter,
}

impl Bench {
    fn new() -> Self {
        let svg = |width: u32, height: u32| {
            let shapes = r#"<circle r="14" fill="currentColor"/><path d="M0 0L30 30M30 0L0 30" stroke="green"/>"#;
            format!(r#"<svg viewBox="0 0 {width} {height}">{shapes}</svg>"#)
        };
        Self {
            files: MemoryFiles::default()
                .with("wide.svg", svg(30, 10))
                .with("tall.svg", svg(10, 30)),
            caches: Caches::default(),
            painter: Painter::default(),
        }
    }

    fn draw(&mut self, text: &str, low_ink: bool) -> Outcome {
        self.files.insert(MAIN, text.into());
        let mut job = Workspace::job(Goal::Cards { bleed: 0.0 });
        job.options.low_ink = Some(low_ink);
        let analysis = Analysis::new(&job, &self.files, None, &mut self.caches);
        let first_line = text.find('\n').unwrap();
        for diagnostic in &analysis.compiled.diagnostics {
            // These are about a card that no longer fits, which shows in its drawing.
            if diagnostic.code == Code::TextOverflow {
                continue;
            }
            assert_ne!(diagnostic.code, Code::Syntax, "{text}");
            if diagnostic
                .span
                .is_some_and(|span| span.range().start < first_line)
                && diagnostic.code != Code::HiddenText
            {
                return Outcome::Reported;
            }
        }
        assert_eq!(
            analysis.faces.len(),
            3,
            "{:?}",
            analysis.compiled.diagnostics
        );
        let pixels = analysis.faces.iter().map(|faces| {
            let face = &faces.sides.front;
            xxh3_64(
                self.painter
                    .paint(face, Rect::of(face.size), (126, 176))
                    .unwrap()
                    .data(),
            )
        });
        Outcome::Drawn(pixels.collect())
    }

    /// What is wrong with a key of a block.
    fn faults(&mut self, block: &BlockSchema, key: &'static Key) -> Vec<String> {
        let low_ink = key.sets == [Property::KeepInk];
        // The size of a box shows only if the box does.
        let is_size = matches!(key.sets, [Property::Width | Property::Height, ..]);
        let is_rival = |name: &str| {
            let sets = block.key(name).map_or(&[][..], |other| other.sets);
            name == key.name || sets.iter().any(|it| key.sets.contains(it))
        };
        let (mut faults, mut works) = (Vec::new(), false);
        for is_second_try in [false, true] {
            let mut keys = base(block);
            let needs = NEEDS
                .iter()
                .filter(|it| (it.0, it.1) == (block.what, key.name));
            keys.extend(needs.map(|it| it.2));
            if is_second_try {
                // In a row, what has no width grows by itself.
                keys.extend((block.what == "a path").then_some(("width", "40mm")));
                let helps = |(name, value): &(&str, &str)| {
                    let takes = |it: &Key| it.of == KeyType::Paint || !value.contains("gradient");
                    block.key(name).is_some_and(takes)
                };
                keys.extend(COMPANIONS.into_iter().filter(helps));
                keys.retain(|(name, _)| *name != "times");
            } else if is_size && block.key("stroke").is_some() {
                keys.push(("stroke", "navy"));
            }
            let without = self.draw(&file(block, &keys, is_second_try), low_ink);
            assert!(
                without != Outcome::Reported,
                "{}",
                file(block, &keys, is_second_try)
            );
            let replaces = keys.iter().any(|(name, _)| is_rival(name));
            keys.retain(|(name, _)| !is_rival(name));
            let mut seen: Vec<(&str, Outcome)> = Vec::new();
            for value in samples(key.of) {
                let given = [&keys[..], &[(key.name, value)]].concat();
                let outcome = self.draw(&file(block, &given, is_second_try), low_ink);
                if outcome == Outcome::Reported {
                    continue;
                }
                works |= outcome != without;
                let is_default = match (key.default, key.of) {
                    (Some(default), _) => default == value,
                    // One word of a choice does what is done without it.
                    (None, of) => matches!(of, KeyType::Choice(_) | KeyType::Size(_)),
                };
                let twin = seen.iter().find(|(_, known)| *known == outcome);
                let fault = match twin {
                    Some((twin, _)) => Some(format!("draws the same as `{twin}`")),
                    None if outcome == without && !is_default && !replaces => {
                        Some("changes nothing".into())
                    }
                    None => None,
                };
                faults.extend(fault.map(|fault| format!("`{}: {value}` {fault}", key.name)));
                seen.push((value, outcome));
            }
            if works {
                return faults;
            }
        }
        [faults, vec![format!("`{}` never has an effect", key.name)]].concat()
    }
}

/// Tries one of `SHARES` even shares of all keys, so that several threads can work.
fn try_share(share: usize) {
    const SHARES: usize = 6;
    let blocks = ELEMENTS.into_iter().chain([&LAYOUT, &ICON, &KEYWORD]);
    let keys = blocks.flat_map(|block| block.keys().map(move |key| (block, key)));
    let (mut bench, mut faults) = (Bench::new(), Vec::new());
    for (block, key) in keys.skip(share).step_by(SHARES) {
        let found = bench.faults(block, key).into_iter();
        faults.extend(found.map(|fault| format!("in {}, {fault}", block.what)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! shares {
    ($($test:ident = $share:literal),*) => {$(
        #[test]
        fn $test() {
            try_share($share);
        }
    )*};
}

shares!(
    first = 0,
    second = 1,
    third = 2,
    fourth = 3,
    fifth = 4,
    sixth = 5
);
