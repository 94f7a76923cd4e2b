//! Reads the words that may stand before or after any effect: `if …`, `for 2 turns`, `twice`.

use super::companions::trigger_in;
use super::line::Line;
use super::pattern::Slot;
use super::words::Reader;
use super::{Amount, Check, Target, Throw, Trigger, Until};

/// The most times that one effect happens in a row.
const TIMES: i64 = 20;

impl Line {
    /// Reads the value of a slot after the form, and notes where it stands.
    fn note<T>(
        &mut self,
        slot: Slot,
        reader: &mut Reader,
        read: impl FnOnce(&mut Reader) -> Option<T>,
    ) -> Option<T> {
        let start = reader.rest.len();
        let value = read(reader)?;
        self.filled.push((slot, start, reader.rest.len()));
        Some(value)
    }

    fn turns(&mut self, slot: Slot, reader: &mut Reader) -> Option<Amount> {
        let turns = self.note(slot, reader, |it| {
            it.quantity().filter(|it| *it != Amount::All)
        })?;
        reader.need("turns|rounds").map(|()| turns)
    }

    fn condition(&mut self, check: Check) -> Option<()> {
        self.effect.condition.replace(check).is_none().then_some(())
    }

    /// Reads words that may stand before the form.
    pub fn opening(&mut self, reader: &mut Reader) -> Option<()> {
        let luck = |it: &mut Reader| it.chance().filter(|_| it.take("chance? to|of"));
        if let Some(chance) = reader.attempt(luck) {
            self.condition(Check::Luck(chance))
                .filter(|()| (1..=chance.of).contains(&chance.hits))?;
        } else if reader.take("otherwise|else") {
            self.condition(Check::Otherwise)?;
        } else if reader.take("on") {
            let faces = reader
                .faces()
                .map(|(least, most)| Check::Thrown(Throw::Die, least, most));
            self.condition(faces.or_else(|| reader.check())?)?;
        } else if reader.take("my next attack") {
            self.effect.until = Some(Until::Event(Trigger::Attacking));
            return Some(());
        } else if ["either", "choose|pick one?", "i also?", "make|let"]
            .iter()
            .any(|it| reader.take(it))
        {
            return Some(());
        } else {
            self.either_side(reader)?;
            reader.take("then");
        }
        self.has_opening = true;
        Some(())
    }

    /// Reads words that may stand after the form.
    pub fn closing(&mut self, reader: &mut Reader) -> Option<()> {
        let times = |it: &mut Reader| {
            it.number()
                .filter(|times| (1..=TIMES).contains(times) && it.sees("times"))
        };
        let luck = |it: &mut Reader| {
            it.chance()
                .filter(|it| (1..=it.of).contains(&it.hits))
                .filter(|_| it.take("of the time"))
        };
        if [
            "forever|permanently",
            "for ever|good",
            "that|which never ends",
            "for the rest of the game",
        ]
        .iter()
        .any(|words| reader.take(words))
        {
            self.effect.permanent = true;
        } else if reader.take("for each|every") || reader.take("per") {
            let per = self.note(Slot::Per, reader, |it| it.counted())?;
            self.effect.per.replace(per).is_none().then_some(())?;
        } else if reader.take("for") {
            let repeats = self.effect.repeats == Some(Amount::All);
            let turns = self.turns(if repeats { Slot::Repeats } else { Slot::Lasts }, reader)?;
            match repeats {
                true => self.effect.repeats = Some(turns),
                false => self.effect.lasts.replace(turns).is_none().then_some(())?,
            }
        } else if reader.take("until") {
            let until = self.note(Slot::Until, reader, |it| it.until())?;
            self.effect.until.replace(until).is_none().then_some(())?;
        } else if reader.take("except|but for? me|self|myself") {
            let others = [
                (Target::Everyone, Target::Others),
                (Target::Allies, Target::OtherAllies),
            ];
            self.effect.target = others.iter().find(|(all, _)| *all == self.effect.target)?.1;
        } else if reader.take("twice") {
            self.effect.times = 2;
        } else if let Some(times) = self.note(Slot::Times, reader, |it| it.attempt(times)) {
            self.effect.times = times;
            reader.take("times");
        } else if let Some(chance) = reader.attempt(luck) {
            self.condition(Check::Luck(chance))?;
        } else if let Some(test) = reader.attempt(|it| it.need("at").and_then(|()| it.having())) {
            self.condition(Check::Card(Target::This.into(), test))?;
        } else if let Some(check) = reader.attempt(|it| it.need("on").and_then(|()| it.check())) {
            self.condition(check)?;
        } else {
            self.either_side(reader)?;
        }
        Some(())
    }

    /// Reads words that may stand before the form or after it.
    fn either_side(&mut self, reader: &mut Reader) -> Option<()> {
        let names_trigger = |it: &mut Reader| {
            it.need("when|whenever|after|at")?;
            let mut lengths = (1..=it.rest.len().min(10)).rev();
            let (length, trigger) = lengths.find_map(|length| {
                let is_whole = it.rest.get(length).is_none_or(|next| next.after_comma);
                Some((
                    length,
                    trigger_in(it.rest.get(..length).filter(|_| is_whole)?)?,
                ))
            })?;
            it.rest = it.rest.get(length..)?;
            Some(trigger)
        };
        if let Some(trigger) = reader.attempt(names_trigger) {
            (self.when, self.names_trigger) = (Some(trigger), true);
        } else if let Some(check) = reader.every() {
            self.condition(check)?;
        } else if reader.take("each|every turn") {
            self.effect.repeats.get_or_insert(Amount::All);
            self.says_each_turn = true;
        } else if reader.take("on? my|your? next turn") {
            self.effect.delay = Some(Amount::Number(1));
        } else if reader.take("in|after") {
            self.effect.delay = Some(self.turns(Slot::Delay, reader)?);
        } else if reader.take("only? once") {
            reader.take("a|per game");
            self.uses = Some(1);
        } else if reader.take("at random") || reader.take("randomly") {
            self.at_random = true;
        } else if reader.take("unless") {
            self.condition(reader.check()?.denied()?)?;
        } else {
            (reader.take("only? if|while|when") || reader.take("as long as")).then_some(())?;
            let check = self.note(Slot::Condition, reader, |it| it.check())?;
            self.condition(check)?;
        }
        Some(())
    }
}
