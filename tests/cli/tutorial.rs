//! Follows the tutorial in an empty folder.

use std::fs;

use crate::pdf::Pdf;
use crate::project::{Project, repository};

#[test]
fn the_tutorial_leads_to_a_printed_game() {
    let page = fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let pieces: Vec<&str> = page.split("```").collect();
    let project = Project::new();
    for [before, fenced] in pieces.as_chunks().0 {
        let (language, text) = fenced.split_once('\n').unwrap();
        if language != "console" {
            let name = before
                .rsplit_once("Save this as `")
                .unwrap()
                .1
                .trim_end_matches("`:\n");
            project.write(name, text);
            continue;
        }
        for step in text.split("$ deckpress ").skip(1) {
            let (command, answer) = step.split_once('\n').unwrap();
            let outcome = project.run(&command.split(' ').collect::<Vec<&str>>());
            let outcome = outcome.exits(answer.contains("error").into());
            let said = outcome.stdout + &outcome.stderr;
            assert!(
                answer.lines().all(|line| said.contains(line)) && !said.contains("warning"),
                "{command}: {said}"
            );
        }
    }
    let pdf = Pdf::read(&project.read("out/snails.pdf"));
    assert_eq!(
        pdf.cards()
            .filter(|card| card.text.contains("Lettuce Corner"))
            .count(),
        6
    );
    assert_eq!(
        pdf.cards()
            .filter(|card| card.text.contains("Snail Trails"))
            .count(),
        20
    );
}
