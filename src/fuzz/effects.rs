//! The input is the powers of a card, which plays against itself and against plain cards.

use rand::RngExt;

use super::{Random, jobs, samples};
use crate::game::effect::{Form, trigger};
use crate::source::MemoryFiles;
use crate::syntax::Document;

pub const WORDS: &str = ", . ! 's ’ \" \"Toad\" \"Bob\" \"\" + - % / d6 x ( ) < >= ,then";

const OTHERS: &[u8] = br#"
}
card "Bob" { hearts: 3, attack: 3, defense: 1, tags: water }
deck "A" { 3 x "Toad", "Bob" }
deck "B" { "Toad", 2 x "Bob" }
"#;

/// The powers in the samples, and one for each effect, trigger and condition that the manual shows.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut powers = Vec::new();
    for file in samples::card_files() {
        let file = Document::new(String::from_utf8_lossy(&file).into());
        let inner = file.root().blocks().flat_map(|card| card.blocks());
        let playable = inner.filter(|power| power.field("effect").is_some());
        powers.extend(playable.map(|power| file.text()[power.whole.range()].to_owned()));
    }
    let page = samples::manual("docs/effects.md");
    let spans = page
        .lines()
        .flat_map(|line| line.split('`').skip(1).step_by(2));
    for (number, span) in spans.enumerate() {
        let hit = "effect: deal 2 damage to enemy";
        let (kind, lines) = match span {
            _ if Form::read(span).is_some() && number % 3 == 0 => (
                "automatic ability",
                format!("when: damaged\neffect: {span}"),
            ),
            _ if Form::read(span).is_some() => ("ability", format!("effect: {span}")),
            _ if trigger(span).is_ok() => ("automatic ability", format!("when: {span}\n{hit}")),
            _ if span.starts_with("cost:") => ("sacrifice", format!("{span}\n{hit}")),
            _ if span.contains(": ") => ("ability", format!("{span}\n{hit}")),
            _ if span.split(' ').count() > 2 => ("ability", format!("{hit} if {span}")),
            _ => ("ability", format!("{hit} {span}")),
        };
        powers.push(format!("{kind} \"P{number}\" {{\n{lines}\n}}"));
    }
    powers.into_iter().map(String::into_bytes).collect()
}

pub fn run(input: &[u8], random: &mut Random) {
    let powers = Document::new(String::from_utf8_lossy(input).into());
    let fields = powers.root().blocks().flat_map(|power| power.fields());
    // What the menus write for a line, they read again.
    for (form, values) in fields.filter_map(|field| Form::read(&field.typed())) {
        let line = form.write(&values);
        assert!(Form::read(&line).is_some(), "{line}");
    }
    if powers.mistakes() > 0 && !random.random_ratio(1, 16) {
        return;
    }
    let toad = b"card \"Toad\" {\nhearts: 6, attack: 4, defense: 2, tags: fire\n";
    let files = MemoryFiles::default().with("a.cards", [toad, input, OTHERS].concat());
    match random.random_ratio(1, 4) {
        true => jobs::all(&jobs::job("a.cards"), &files, random),
        false => jobs::simulate(&jobs::job("a.cards"), &files, random),
    }
}
