//! The menus from which an editor builds a power's effect.

use std::sync::OnceLock;

use super::model::{Choice, Control, Effect, EffectForm, EffectPart, Field, Id};
use super::{Refusal, Workspace};
use crate::game::effect::{self, FORMS, Form, MOST, Menus, Part, Slot, Timing, Trigger};

impl Workspace {
    /// The effects that this power can have at the time when it works, or else all of them.
    pub fn effects(&mut self, power: Option<Id>) -> Vec<EffectForm> {
        // The menus are asked for after every edit, and each of their entries is tried by the parser.
        const KINDS: usize = Trigger::ALL.len() + 3;
        static MENUS: [OnceLock<Vec<EffectForm>>; KINDS] = [const { OnceLock::new() }; KINDS];
        let timing = power.and_then(|power| self.timing(&power));
        let at = match timing {
            None => 0,
            Some(Timing::Action) => 1,
            Some(Timing::Standing) => 2,
            Some(Timing::When(trigger)) => 3 + trigger as usize,
        };
        // Between them, these allow all that any power can have.
        let any = [
            Trigger::WouldBeDefeated,
            Trigger::Attacking,
            Trigger::AllyAttacked,
        ]
        .map(Timing::When);
        let timings = if timing.is_some() {
            timing.as_slice()
        } else {
            &any
        };
        let make = || {
            FORMS
                .iter()
                .filter_map(|form| describe(form, timings))
                .collect()
        };
        MENUS[at].get_or_init(make).clone()
    }

    fn timing(&mut self, power: &str) -> Option<Timing> {
        let analysis = self.analysis();
        let record = analysis.record(analysis.node(power)?);
        let value = |key: &str| analysis.game().value(record, key);
        let trigger = value("when")
            .as_str()
            .and_then(|it| effect::trigger(it).ok());
        Some(Timing::new(trigger, value("automatic").holds()))
    }
}

/// The menus' values for a typed line, if it is an effect.
pub fn read_effect(line: &str) -> Option<Effect> {
    let (form, values) = Form::read(line)?;
    let slots = values.into_iter();
    Some(Effect {
        form: form.id.to_owned(),
        slots: slots
            .map(|(slot, it)| (slot.name().to_owned(), it))
            .collect(),
    })
}

/// The line for the menus' values.
pub fn write_effect(effect: &Effect) -> Result<String, Refusal> {
    let form = Form::named(&effect.form).ok_or_else(|| Refusal::new("There is no such effect."))?;
    let value = |slot: Slot| Some((slot, effect.slots.get(slot.name())?.trim().to_owned()));
    Ok(form.write(&Slot::ALL.into_iter().filter_map(value).collect()))
}

fn describe(form: &Form, timings: &[Timing]) -> Option<EffectForm> {
    let menus = Menus::new(form, timings)?;
    let slot = |slot: Slot, optional: bool| EffectPart::Slot {
        field: Field {
            optional,
            ..slot_field(slot, &menus)
        },
    };
    let mut parts = Vec::new();
    for &part in form.parts() {
        match (part, parts.last_mut()) {
            (Part::Slot(it, _), _) => parts.push(slot(it, false)),
            (Part::Word(word), Some(EffectPart::Words { text })) => *text += &format!(" {word}"),
            (Part::Word(word), _) => parts.push(EffectPart::Words { text: word.into() }),
        }
    }
    let extras = form.extras().into_iter();
    let extras = extras.filter(|&it| menus.allows(it, "2") || !menus.choices(it).is_empty());
    parts.extend(extras.map(|it| slot(it, true)));
    Some(EffectForm {
        id: form.id.to_owned(),
        label: form.label.to_owned(),
        example: form.write(&menus.example),
        parts,
    })
}

fn slot_field(slot: Slot, menus: &Menus) -> Field {
    let words = menus.choices(slot);
    let choices = Vec::from_iter(words.iter().map(|it| Choice::new(it.value, it.label)));
    let control = match (choices.is_empty(), slot.takes_number()) {
        (true, true) => Control::Number {
            min: Some(f64::from(!menus.allows(slot, "0"))),
            max: Some(MOST as f64),
            step: 1.0,
            unit: String::new(),
        },
        (true, false) => Control::Text { long: false },
        (false, open) => Control::Choice { choices, open },
    };
    // An extra that is added starts with this.
    let first = words.first().map_or("2", |it| it.value).to_owned();
    Field {
        label: slot.label().to_owned(),
        default: menus.example.get(&slot).cloned().or(Some(first)),
        ..Field::new(slot.name(), control)
    }
}
