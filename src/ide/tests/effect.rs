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
    for (head, count) in [
        ("ability \"P\" {", 19),
        ("automatic ability \"P\" {", 9),
        ("automatic ability \"P\" { when: defeated,", 16),
    ] {
        let card = |name: usize, line: &str| {
            format!(
                "card \"{name}\" {{ hearts: 4, attack: 3, defense: 3\n{head} effect: {line} }} }}\n"
            )
        };
        let mut workspace = project(&card(0, "enemy cannot switch"));
        let power = workspace.card("0").powers[0].id.clone();
        let (forms, mut lines) = (workspace.effects(Some(power)), Vec::new());
        assert_eq!(forms.len(), count, "{head}");
        for form in &forms {
            let example = read_effect(&form.example).unwrap();
            assert_eq!(write_effect(&example).unwrap(), form.example);
            for slot in slots(form) {
                let values = match &slot.control {
                    Control::Choice { choices, .. } => {
                        choices.iter().map(|it| it.value.clone()).collect()
                    }
                    _ => vec!["2".to_owned()],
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
