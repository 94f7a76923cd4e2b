//! The tables of effects, targets and triggers against the manual, the menus and the languages.

use super::super::target::{TARGETS, reachable};
use super::super::trigger::TRIGGERS;
use super::super::*;
use crate::language::{BUILT_IN, Language};

#[test]
fn the_manual_has_each_table_as_it_is_here() {
    let manual = include_str!("../../../../docs/effects.md");
    let forms = FORMS
        .iter()
        .map(|it| format!("| `{}` | {} |\n", it.example, it.does));
    let targets = reachable().map(|it| format!("| `{}` | {} |\n", it.words, it.label));
    let triggers = TRIGGERS.iter().map(|it| {
        let mut gives = Vec::from_iter(it.gives.iter().map(|it| format!(" `{}`", it.row().words)));
        gives.extend(
            Timing::When(it.trigger)
                .gives_damage()
                .then(|| " `the damage`".to_owned()),
        );
        format!("| `{}` | {} |{} |\n", it.name, it.goes_off, gives.join(","))
    });
    for table in [
        String::from_iter(forms),
        String::from_iter(targets),
        String::from_iter(triggers),
    ] {
        assert!(
            manual.contains(&format!("--- |\n{table}\n")),
            "docs/effects.md needs this table:\n{table}"
        );
    }
}

#[test]
fn rows_are_in_the_order_of_their_kinds_and_read_back() {
    for (at, row) in TARGETS.iter().enumerate() {
        let read = words::Reader::whole(row.words, |it| it.who());
        assert_eq!((row.target as usize, read), (at, Some(row.target.into())));
    }
    for (at, row) in TRIGGERS.iter().enumerate() {
        assert_eq!(
            (row.trigger as usize, trigger(row.name)),
            (at, Ok(row.trigger))
        );
    }
    assert!(
        CHANCES
            .iter()
            .all(|it| companions::chance(it.value).is_ok())
    );
}

#[test]
fn every_form_writes_its_example_and_has_words_in_every_language() {
    for form in FORMS {
        assert_eq!(
            Form::read(form.example).map(|(form, _)| form.id),
            Some(form.id)
        );
        assert_eq!(form.write(&form.defaults()), form.example);
        let lines = phrase::effects(form.example).unwrap().into_iter();
        let script = Script {
            effects: lines.map(|(line, _)| line.effect).collect(),
            ..Script::default()
        };
        for (code, _) in BUILT_IN {
            let words = script.wording(&Language::built_in(code).unwrap());
            let digits = form.example.chars().filter(|it| *it == '3');
            assert!(
                words.len() > 8 && digits.into_iter().all(|it| words.contains(it)),
                "{words}"
            );
            assert!(!words.contains("  ") && !words.contains(" ."), "{words}");
        }
    }
}

#[test]
fn every_choice_of_every_slot_reads_back() {
    let timings = [Trigger::Attacked, Trigger::WouldBeDefeated].map(Timing::When);
    for form in FORMS {
        let menus = Menus::new(form, &timings).unwrap();
        let mut bare = menus.example.clone();
        bare.retain(|&slot, _| slot < Slot::Per);
        for slot in bare.keys().copied().chain(form.extras()) {
            let numbers = ["7"]
                .into_iter()
                .filter(|it| slot.takes_number() && menus.allows(slot, it));
            let choices = menus.choices(slot);
            // The long menus are the same for every form.
            let step = if form.id == "raise" { 1 } else { 5 };
            for value in choices
                .iter()
                .step_by(step)
                .map(|choice| choice.value)
                .chain(numbers)
            {
                let mut values = bare.clone();
                if slot >= Slot::Per && values.contains_key(&Slot::Stat) && form.id != "flip" {
                    values.insert(Slot::Stat, "attack".to_owned());
                }
                values.insert(slot, value.to_owned());
                let line = form.write(&values);
                let read = Form::read(&line).map(|(form, values)| (form.id, values));
                let is_twin = form.id == "immune" && value == "everyone"
                    || form.id == "stun" && slot == Slot::Until;
                assert!(
                    is_twin || read == Some((form.id, values)),
                    "{line}: {read:?}"
                );
            }
        }
    }
}

#[test]
fn lines_are_written_in_good_english() {
    for line in [
        "other allies get +1 heart",
        "enemies' hearts become 1",
        "enemies have no powers",
        "deal the damage to attacker each turn for 1 turn",
        "deal 2 damage to fire enemies if it is stunned",
    ] {
        let (form, values) = Form::read(line).unwrap();
        assert_eq!(form.write(&values), line);
    }
}

#[test]
fn menus_hold_only_what_the_timing_allows() {
    let damage = Form::named("damage").unwrap();
    let offers = |timing| {
        Menus::new(damage, &[timing])
            .unwrap()
            .allows(Slot::Target, "attacker")
    };
    assert!(offers(Timing::When(Trigger::Damaged)) && !offers(Timing::Action));
    let is_standing = |id| Menus::new(Form::named(id).unwrap(), &[Timing::Standing]).is_some();
    assert!(is_standing("lower") && !is_standing("damage"));
}
