//! What `build` puts on paper. The tests follow the troubles that people have with card tools.

use lopdf::Object;

use crate::pdf::{Pdf, close};
use crate::project::{Project, picture, repository};

/// A game whose fronts show `F` and the name, and whose backs show `B` and the name.
const LABELLED: &str = r#"
define game labelled { kind card { note: optional text } }
layout front {
  rect { fill: gold }
  text { at: 5mm, 5mm  size: 30mm, 10mm  value: "F{name}" }
  image { if: art  at: 5mm, 20mm  size: 25.4mm, 25.4mm  value: art }
}
layout back {
  rect { fill: teal }
  text { at: 5mm, 5mm  size: 30mm, 10mm  value: "B{name}" }
}
"#;

fn labelled(designs: usize) -> Project {
    let cards: String = (0..designs)
        .map(|n| format!("card \"{n}\" {{ }}\n"))
        .collect();
    Project::new().file("a.cards", LABELLED.to_owned() + &cards)
}

#[track_caller]
fn build(project: &Project, flags: &str) -> Pdf {
    let words = ["build", "a.cards"]
        .into_iter()
        .chain(flags.split_whitespace());
    project.run(&words.collect::<Vec<_>>()).exits(0);
    Pdf::read(&project.read("out/a.pdf"))
}

fn one_card(entries: &str) -> Project {
    let card = format!("card \"Pebble\" {{ hearts: 4, attack: 3, defense: 3\n{entries}\n}}");
    Project::new().file("a.cards", card)
}

#[test]
fn the_sample_prints_three_of_each_card_at_its_size() {
    let project = Project::new();
    let sample = repository("cards/thingamabobers.cards");
    let report = project
        .run(&["build", &sample, "--format=json"])
        .exits(0)
        .json();
    let pdf = Pdf::read(&project.read("out/thingamabobers.pdf"));
    let names = report["cards"].as_array().unwrap();
    assert!(names.len() >= 18);
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 0);
    assert_eq!(report["outputs"][0]["cards"], 3 * names.len());
    assert_eq!(report["outputs"][0]["pages"], pdf.pages.len());
    assert_eq!(pdf.cards().count(), 3 * names.len());
    for (index, card) in pdf.cards().enumerate() {
        let (column, row) = ((index % 3) as f32, (index % 9 / 3) as f32);
        let place = [10.5 + 63.0 * column, 16.5 + 88.0 * row, 63.0, 88.0];
        assert!(close(&card.place, &place), "{:?}", card.place);
        let name = names[index / 3]["name"].as_str().unwrap();
        assert!(card.text.contains(name), "{name}: {}", card.text);
        assert!(card.smallest.unwrap() >= 5.99);
    }
}

#[test]
fn cards_have_their_true_size_and_viewers_are_asked_to_keep_it() {
    let project = labelled(1);
    for (flags, paper, card) in [
        ("", [210.0, 297.0], [63.0, 88.0]),
        ("--paper letter", [215.9, 279.4], [63.0, 88.0]),
        ("--card-size tarot", [210.0, 297.0], [70.0, 120.0]),
        (
            "--paper 100x150mm --card-size 2x3in",
            [150.0, 100.0],
            [50.8, 76.2],
        ),
        ("--scale 100%,101%", [210.0, 297.0], [63.0, 88.88]),
    ] {
        let pdf = build(&project, flags);
        let page = &pdf.pages[0];
        let sorted = |mut sides: [f32; 2]| {
            sides.sort_by(f32::total_cmp);
            sides
        };
        assert!(close(&sorted(page.size.into()), &sorted(paper)), "{flags}");
        assert!(close(&page.cards[0].place[2..], &card), "{flags}");
        let wishes = pdf.file.catalog().unwrap().get(b"ViewerPreferences");
        let scaling = wishes.unwrap().as_dict().unwrap().get(b"PrintScaling");
        assert_eq!(scaling.unwrap(), &Object::from("None"));
    }
    assert!(build(&project, "").pages[0].rest.text.contains("50 mm"));
}

#[test]
fn no_page_is_empty_and_no_card_is_lost_at_a_break() {
    for (designs, pages) in [(9, &[9][..]), (10, &[9, 1]), (18, &[9, 9])] {
        let pdf = build(&labelled(designs), "--copies 1");
        assert_eq!(pdf.cards_by_page(), pages);
        let names: Vec<_> = (0..designs).map(|n| format!("F{n}")).collect();
        assert_eq!(pdf.first_words(), names);
    }
}

#[test]
fn the_page_is_turned_if_more_fit_and_cards_are_never_shrunk() {
    let project = labelled(6);
    let pdf = build(&project, "--paper a3");
    assert_eq!(pdf.cards_by_page(), [18]);
    assert!(pdf.pages[0].size.0 > pdf.pages[0].size.1);
    let before = project.read("out/a.pdf");
    let small = project
        .run(&["build", "a.cards", "--paper=70x100mm"])
        .exits(1);
    assert!(small.stderr.contains("no-fit") && small.stderr.contains("3 mm"));
    assert!(small.stderr.contains("--margin"));
    assert_eq!(project.read("out/a.pdf"), before);
}

#[test]
fn each_back_lies_behind_its_own_front() {
    let project = labelled(11);
    for (flags, mirrors_columns) in [
        ("--backs duplex --rules", true),
        ("--backs duplex-short", false),
        ("--backs duplex --paper a3", false),
        (
            "--backs duplex-short --paper a3 --gap 2mm --bleed 1mm",
            true,
        ),
    ] {
        let pdf = build(&project, &format!("--copies 1 {flags}"));
        let mut matched = 0;
        for [fronts, backs] in pdf.pages.as_chunks().0 {
            for front in &fronts.cards {
                let name = front.text.replace('F', "B");
                let back = backs.cards.iter().find(|back| back.text == name).unwrap();
                let [x, y, width, height] = front.place;
                let behind = match mirrors_columns {
                    true => [fronts.size.0 - x - width, y, width, height],
                    false => [x, fronts.size.1 - y - height, width, height],
                };
                assert!(close(&back.place, &behind), "{flags}: {name}");
                assert_eq!(back.on_its_head, !mirrors_columns, "{flags}");
                matched += 1;
            }
        }
        assert_eq!(matched, 11, "{flags}");
    }
}

#[test]
fn the_offset_moves_the_backs_alone() {
    let project = labelled(1);
    let straight = build(&project, "--backs duplex");
    let moved = build(&project, "--backs duplex --back-offset -1.5mm,3mm");
    assert_eq!(
        straight.pages[0].cards[0].place,
        moved.pages[0].cards[0].place
    );
    let [x, y, width, height] = straight.pages[1].cards[0].place;
    assert!(close(
        &moved.pages[1].cards[0].place,
        &[x - 1.5, y + 3.0, width, height]
    ));
    project.run(&["calibrate", "-o", "test.pdf"]).exits(0);
    let sheet = Pdf::read(&project.read("test.pdf"));
    assert_eq!(sheet.pages.len(), 2);
    assert!(sheet.pages[1].rest.text.contains("--back-offset"));
}

#[test]
fn backs_can_be_folded_or_printed_apart() {
    let project = labelled(2);
    let apart = build(&project, "--copies 1 --backs separate");
    assert_eq!(apart.cards_by_page(), [2, 2]);
    assert_eq!(apart.first_words(), ["F0", "F1", "B0", "B1"]);
    let folded = build(&project, "--copies 1 --backs fold");
    assert_eq!(folded.first_words(), ["F0", "B0", "F1", "B1"]);
}

#[test]
fn cut_marks_can_be_seen_and_stay_off_the_cards() {
    let project = labelled(3);
    let lines = |flags| build(&project, flags).pages.remove(0).rest.lines;
    let (ruler, edge) = (lines("--marks none"), lines(""));
    let ticks: Vec<_> = edge.iter().filter(|line| !ruler.contains(line)).collect();
    assert!(ticks.len() >= 16);
    for ([x0, y0, x1, y1], width) in ticks {
        let on_a_card = |x: f32, y: f32| (10.6..199.4).contains(&x) && (16.6..280.4).contains(&y);
        assert!(*width >= 0.1 && !on_a_card(*x0, *y0) && !on_a_card(*x1, *y1));
    }
    let is_long = |([x0, y0, x1, y1], _): &([f32; 4], f32)| (x1 - x0).hypot(y1 - y0) > 180.0;
    assert!(!edge.iter().any(is_long) && lines("--marks lines").iter().any(is_long));
    assert!(lines("--marks corners").len() > ruler.len());
}

#[test]
fn a_deck_prints_as_listed_and_a_flag_beats_the_print_block() {
    let more = "card \"A\" { }\ncard \"B\" { copies: 1 }\ndeck \"D\" { \"B\", 2 x \"A\" }\n";
    let project = Project::new().file("a.cards", format!("{LABELLED}{more}"));
    assert_eq!(build(&project, "").first_words(), ["FA", "FA", "FA", "FB"]);
    assert_eq!(
        build(&project, "--deck d").first_words(),
        ["FB", "FA", "FA"]
    );
    assert_eq!(
        build(&project, "--card B --copies 2").first_words(),
        ["FB", "FB"]
    );
    assert_eq!(build(&project, "--card B --blank 2").cards().count(), 3);
    project.write(
        "a.cards",
        format!("{LABELLED}{more}print {{ paper: letter, copies: 2 }}"),
    );
    let pdf = build(&project, "--copies 1");
    assert!(close(&[pdf.pages[0].size.0], &[215.9]));
    assert_eq!(pdf.first_words(), ["FA", "FB"]);
}

#[test]
fn text_shrinks_to_six_points_and_is_never_clipped() {
    let words = |count: usize| {
        format!(
            "ability \"Talk\" {{ text: \"{}End.\" }}",
            "word ".repeat(count)
        )
    };
    let pdf = build(&one_card(&words(110)), "");
    let card = &pdf.pages[0].cards[0];
    assert_eq!(card.text.matches("word").count(), 110);
    assert!(card.text.contains("End.") && card.smallest.unwrap() >= 5.99);
    let long = one_card(&words(900));
    let outcome = long
        .run(&["build", "a.cards", "--force", "--format=json"])
        .exits(1);
    assert_eq!(outcome.codes(), ["text-overflow"]);
    assert!(!long.path("out/a.pdf").exists());
}

#[test]
fn letters_of_many_languages_are_searchable_text() {
    let words = ["Příliš", "mañana", "Жёлтый", "Δράκος", "שלום"];
    let project = one_card(&format!("flavor: \"{}\"", words.join(" ")));
    let codes = project.run(&["check", "a.cards", "--format=json"]).codes();
    assert_eq!(codes, [""; 0]);
    let pdf = build(&project, "");
    for word in &words[..4] {
        assert!(pdf.pages[0].cards[0].text.contains(word), "{word}");
    }
    // Glyphs stand from left to right.
    assert!(
        pdf.pages[0].cards[0]
            .text
            .contains(&String::from_iter(words[4].chars().rev()))
    );
    assert!(project.read("out/a.pdf").len() < 100_000);
    let unknown = one_card("flavor: \"竜\"")
        .run(&["check", "a.cards"])
        .exits(0);
    assert!(unknown.stderr.contains("missing-glyph") && unknown.stderr.contains("font \""));
}

#[test]
fn copies_and_large_pictures_do_not_swell_the_file() {
    let cards = "card \"A\" { art: \"a.png\" }\ncard \"B\" { art: \"a.png\" }";
    let project = Project::new()
        .file("a.cards", format!("{LABELLED}{cards}"))
        .file("a.png", picture(900, 0));
    let few = build(&project, "--copies 1").streams("Form").count();
    let pdf = build(&project, "--copies 90");
    assert_eq!(pdf.streams("Form").count(), few);
    assert_eq!(pdf.streams("Image").count(), 1);
    let pixels = |pdf: Pdf| pdf.pages[0].cards[0].pictures[0];
    assert!((595..=605).contains(&pixels(pdf)));
    assert!((195..=205).contains(&pixels(build(&project, "--dpi 200"))));
}

#[test]
fn only_what_looks_different_is_printed_again() {
    let cards = "card \"A\" { art: \"a.png\" }\ncard \"B\" { }\ncard \"C\" { }\n";
    let project = Project::new()
        .file("a.cards", format!("{LABELLED}{cards}"))
        .file("a.png", picture(200, 0));
    let changed = || {
        let _ = std::fs::remove_file(project.path("out/a-changed.pdf"));
        let outcome = project
            .run(&["build", "a.cards", "--copies=1", "--changed"])
            .exits(0);
        let pdf = std::fs::read(project.path("out/a-changed.pdf")).ok();
        let words = pdf.map(|bytes| Pdf::read(&bytes).first_words().join(" "));
        (words.unwrap_or_default(), outcome.stderr + &outcome.stdout)
    };
    let (words, said) = changed();
    assert!(words == "FA FB FC" && said.contains("is missing"));
    let (words, said) = changed();
    assert!(words.is_empty() && said.contains("No card has changed"));

    project.write("a.png", picture(200, 255));
    assert_eq!(changed().0, "FA");
    // The layout does not show a note.
    let noted = cards.replace("\"B\" { }", "\"B\" { note: \"new\" }");
    project.write("a.cards", format!("{LABELLED}{noted}card \"D\" {{ }}"));
    assert_eq!(changed().0, "FD");
    project.write("a.cards", LABELLED.replace("gold", "pink") + cards);
    assert_eq!(changed().0, "FA FB FC");

    project.write("out/a.printed", "{\"version\": 1, \"ca");
    let (words, said) = changed();
    assert!(words == "FA FB FC" && said.contains("is damaged"));
}

#[test]
fn a_record_is_written_only_when_it_says_something_new() {
    let project = labelled(2);
    let (record, long_ago) = (project.path("out/a.printed"), std::time::UNIX_EPOCH);
    let is_written = |flags| {
        let file = std::fs::File::options().write(true).open(&record).unwrap();
        file.set_modified(long_ago).unwrap();
        drop(file);
        build(&project, flags);
        record.metadata().unwrap().modified().unwrap() != long_ago
    };
    build(&project, "--copies 1");
    assert!(!is_written("--copies 1"));
    assert!(is_written("--copies 1 --low-ink"));
}

#[test]
fn force_passes_over_a_games_rules_and_nothing_else() {
    let broken = Project::new().file(
        "a.cards",
        "card \"Big\" { hearts: 30, attack: 1, defense: 1 }",
    );
    assert!(
        broken
            .run(&["build", "a.cards"])
            .exits(1)
            .stderr
            .contains("--force")
    );
    assert_eq!(build(&broken, "--force").cards().count(), 3);
    one_card("harts: 3")
        .run(&["build", "a.cards", "--force"])
        .exits(1);
}

#[test]
fn a_game_with_no_layout_prints_every_field_and_keeps_it_off_the_back() {
    let project = Project::new().file(
        "a.cards",
        r#"define game zoo {
          title: "Safari"
          kind animal { legs: whole number, color: one of red, spotted, title: text }
          power trick { text: text }
        }
        animal "Giraffe" { legs: 4, color: spotted, title: "Keeper of the high leaves"
          trick "Reach" { text: "Take the top card." }
        }"#,
    );
    let pdf = build(&project, "--backs duplex");
    let front = &pdf.pages[0].cards[0].text;
    for word in [
        "Giraffe",
        "ANIMAL",
        "legs 4",
        "spotted",
        "high leaves",
        "Reach",
        "top card",
    ] {
        assert!(front.contains(word), "{word}: {front}");
    }
    assert_eq!(pdf.pages[1].cards[0].text.trim(), "Safari");
}

#[test]
fn every_sample_prints_at_every_named_size() {
    let project = Project::new();
    for sample in ["thingamabobers", "customizable", "battlemarch", "towpath"] {
        let file = repository(&format!("cards/{sample}.cards"));
        for size in ["poker", "bridge", "mini", "tarot", "square"] {
            project
                .run(&[
                    "build",
                    &file,
                    "--card-size",
                    size,
                    "--backs=separate",
                    "--blank=1",
                ])
                .exits(0);
        }
    }
}
