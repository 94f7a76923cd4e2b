//! The menus of effects.

use super::project;
use crate::ide::model::{Control, Effect, EffectForm, EffectPart, Field};
use crate::ide::{read_effect, write_effect};

fn slots(form: &EffectForm) -> impl Iterator<Item = &Field> {
    form.parts.iter().filter_map(|part| match part {
        EffectPart::Slot { field } => Some(field),
        EffectPart::Words { .. } => None,
    })
}

#[test]
fn every_choice_that_a_power_is_offered_can_be_played() {
    // A menu offers `if heads` whether or not a coin has been flipped yet.
    let throws = "effect: flip a coin, flip 2 coins, roll a die, play rock paper scissors,";
    for (head, lacking) in [
        (format!("ability \"P\" {{ {throws}"), "survive"),
        ("automatic ability \"P\" {".to_owned(), "damage"),
        (
            format!("automatic ability \"P\" {{ when: defeated, {throws}"),
            "attack",
        ),
    ] {
        let card = |name: usize, line: &str| {
            format!(
                "card \"{name}\" {{ hearts: 4, attack: 3, defense: 3\n{head} effect: {line} }} }}\n"
            )
        };
        let mut workspace = project(&card(0, "enemy cannot switch"));
        let power = workspace.card("0").powers[0].id.clone();
        let (forms, mut lines) = (workspace.effects(Some(power)), Vec::new());
        let has = |id: &str| forms.iter().any(|form| form.id == id);
        assert!(has("lower") && !has(lacking), "{head}");
        for form in &forms {
            let example = read_effect(&form.example).unwrap();
            assert_eq!(write_effect(&example).unwrap(), form.example);
            for slot in slots(form) {
                let values = match &slot.control {
                    Control::Choice { choices, .. } => {
                        // The long menus are the same for every form.
                        let step = if form.id == "lower" { 1 } else { 7 };
                        choices
                            .iter()
                            .step_by(step)
                            .map(|it| it.value.clone())
                            .collect()
                    }
                    _ => Vec::from_iter(slot.default.clone()),
                };
                for value in values {
                    let mut effect = example.clone();
                    effect.slots.insert(slot.key.clone(), value);
                    lines.push(write_effect(&effect).unwrap());
                }
            }
        }
        let text = String::from_iter(lines.iter().enumerate().map(|(at, it)| card(at, it)));
        let all = project(&text).outline().compiled.diagnostics;
        let errors = Vec::from_iter(all.iter().filter(|it| it.is_error()).map(|it| &it.message));
        assert_eq!(errors, [""; 0], "{head}");
    }
}

#[test]
fn a_line_becomes_the_menus_values() {
    let effect = read_effect("All enemies get -1 Defence for a turn").unwrap();
    let slots = Vec::from_iter(effect.slots.iter().map(|(key, it)| format!("{key}={it}")));
    assert_eq!(
        slots,
        ["amount=1", "lasts=1", "stat=defense", "target=enemies"]
    );
    assert_eq!(read_effect("dance"), None);
    let form = "dance".to_owned();
    assert!(write_effect(&Effect { form, ..effect }).is_err());
}
