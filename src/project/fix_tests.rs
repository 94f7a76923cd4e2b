//! Slips of every kind, each with the text that `--fix` must make of it.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Goal, Job, fix};
use crate::collection::Request;
use crate::diagnostic::Diagnostic;
use crate::source::MemoryFiles;
use crate::syntax::{TextEdit, apply};

/// A sound file. Each `«right|wrong|wrong»` is a place where a slip can be made.
const TEMPLATE: &str = r#"«game|game:|game =» «thingamabobers|thingamabobbers»

«//|#» Our cards
«card|crad|card:» «"Toast Golem"|'Toast Golem'|"Toast Golem|Toast Golem"|Toast Golem» {
  «hearts:|hearts =|hearts|haerts:|haerts =|hearts;» 7 // crunchy
  attack: «4|4;|"4"»
  «defense:|"defense":|defnse:|defense=» 5
  «art-fit|art fit»: «contain|contian»
  flavor: «"Lands butter side down."|"Lands butter side down.|Lands butter side down."|'Lands butter side down.'|"Lands butter side down.”|Lands butter side down.»

  «automatic ability|automtic ability|automatic abilty» "Sharp Crust" «{|»
    when: «attacked|atacked»
    «effect:|effect» «deal|dael» 1 damage to «attacker|attaker»
  }
  «sacrifice|sacrifice:» "Burnt" { cost: 2 «hearts|haerts», text: «"Swap seats."|"Swap seats.» }
}

«legend|legned» «"Sir Spoon"|"Sir Spoon» { hearts: 9, «attack:|attack|attack =» 6, defense: 4, artist: «"Ana!"|Ana!» }

«deck|dekc» "Breakfast" {
  «3 x "Toast Golem"|3 x Toast Golem|"Toast Golem" x 3|Toast Golem x3|- 3 x Toast Golem|3 x "Toast Golm"|3 x "Toast Golem»
  "Sir Spoon", "Pea"
«}|»

card "Pea" { hearts: 1, attack: 1, defense: 1 }
match "Friday" { mode: «double|doubel», decks: «"Breakfast"|"Brekfast"|"Breakfast», "Breakfast" }
"#;

/// The template with the choice that `choose` makes for each place, by its number.
fn typed(mut choose: impl FnMut(usize, &[&'static str]) -> &'static str) -> String {
    let parts = TEMPLATE.split(['«', '»']).enumerate();
    let part = |(index, part): (usize, &'static str)| match index % 2 {
        0 => part,
        _ => choose(index / 2, &part.split('|').collect::<Vec<_>>()),
    };
    parts.map(part).collect()
}

fn job() -> Job {
    Job::new(Request::new(vec!["a.cards".into()]), Goal::Plan)
}

fn problems(text: &str) -> Vec<Diagnostic> {
    job()
        .read(&MemoryFiles::default().with("a.cards", text))
        .diagnostics
}

fn fixed(text: &str) -> String {
    let all = fix(&job(), &MemoryFiles::default().with("a.cards", text), &());
    let bytes = all.into_values().next().map(|fixed| fixed.bytes);
    bytes.map_or(text.to_owned(), |bytes| String::from_utf8(bytes).unwrap())
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn one_slip_gives_one_message_whose_fix_removes_it() {
    let mut slips = Vec::new();
    let right = typed(|place, choices| {
        slips.extend(choices[1..].iter().map(|&wrong| (place, wrong)));
        choices[0]
    });
    assert_eq!(problems(&right), []);
    for (place, wrong) in slips {
        let text = typed(|at, choices| if at == place { wrong } else { choices[0] });
        let found = problems(&text);
        let [Diagnostic { fixes, message, .. }] = found.as_slice() else {
            panic!("{wrong}: {found:#?}");
        };
        assert!(fixes.len() == 1 && fixes[0].certain, "{wrong}: {found:#?}");
        let edits = fixes[0]
            .edits
            .iter()
            .map(|(span, text)| TextEdit::new(span.range(), text));
        let once = apply(&text, &edits.collect::<Vec<_>>());
        assert!(
            problems(&once).iter().all(|it| it.message != *message),
            "{wrong}"
        );
        assert_eq!(words(&fixed(&once)), words(&right), "{wrong}");
    }
}

#[test]
fn many_slips_at_once_are_mended_and_no_number_changes() {
    let (mut rng, right) = (ChaCha8Rng::seed_from_u64(3), typed(|_, choices| choices[0]));
    let mut mended = 0;
    for _ in 0..40 {
        let text = typed(|_, choices| match rng.random_ratio(1, 4) {
            true => choices[1..].choose(&mut rng).unwrap(),
            false => choices[0],
        });
        let result = fixed(&text);
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        assert_eq!(digits(&result), digits(&right), "{text}\n{result}");
        assert!(
            result.contains("// crunchy") && result.contains("Our cards"),
            "{result}"
        );
        // What is not mended must still be reported.
        let is_mended = words(&result) == words(&right);
        assert!(
            is_mended || !problems(&result).is_empty(),
            "{text}\n{result}"
        );
        mended += usize::from(is_mended);
    }
    assert!(mended >= 36, "{mended}");
}

#[test]
fn a_mistake_with_two_readings_is_left_alone() {
    let card = |more: &str| {
        format!("card \"Goblin 2\" {{\n  hearts: 4, attack: 3, defense: 3\n  {more}\n}}\n")
    };
    for text in [
        card("ability \"A\" {\n    deal 2 damage to enemy\n  }"),
        card("attacks: 2"),
        card("flavor: \"Choose one, then: run"),
        card("flavor: Choose one: run"),
        card("copies: 2.5"),
        card("art: \"missing.png\""),
        card("") + "deck \"D\" { \"Goblin 3\" }",
        card("").replace(" 2", " A") + "deck \"D\" { \"Goblin B\" }",
        card("") + "deck \"D\" { Goblin 2 }",
        card("").replace("hearts: 4", "hearts: 12"),
    ] {
        assert_eq!(fixed(&text), text);
    }
}
