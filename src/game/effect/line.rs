//! Reads one effect: a form of the table, and the words that may stand before and after it.

use super::companions::trigger_in;
use super::pattern::{Part, SPELLINGS, Slot, Spelling};
use super::words::{Reader, Word, fits};
use super::{Action, Amount, Effect, Form, Gauge, Modifier, Object, Stat, Target, Trigger};

/// One effect as it was typed.
#[derive(Clone, Debug)]
pub struct Line {
    pub form: &'static Form,
    pub effect: Effect,
    /// The trigger that its words name or take for granted.
    pub when: Option<Trigger>,
    /// The trigger is named, after the word `when`.
    pub names_trigger: bool,
    pub uses: Option<i64>,
    /// It names no target, and has the form's usual one.
    pub is_implied: bool,
    /// It starts with its condition or its delay, which then hold for what follows too.
    pub has_opening: bool,
    /// It says `each turn`.
    pub says_each_turn: bool,
    /// It says that one of several effects is picked `at random`.
    pub at_random: bool,
    /// For each slot that it fills, how many words are left at its start and at its end.
    pub filled: Vec<(Slot, usize, usize)>,
}

/// Of the spelling that fits longest: how many parts fit, its form, and the slot that failed.
pub type Furthest = Option<(usize, &'static Form, Option<Slot>)>;

/// What has been read of a line so far.
#[derive(Clone)]
struct Draft {
    line: Line,
    stat: Option<Stat>,
}

/// Reads all of `words` as one line of any form, or of only one.
pub fn read(words: &[Word], only: Option<&Form>) -> Result<Line, Furthest> {
    let mut draft = Draft {
        line: Line {
            form: Form::of(Action::Deal),
            effect: Effect::new(Action::Deal, Target::This),
            when: None,
            names_trigger: false,
            uses: None,
            is_implied: true,
            has_opening: false,
            says_each_turn: false,
            at_random: false,
            filled: Vec::new(),
        },
        stat: None,
    };
    let (mut reader, mut furthest) = (Reader::new(words), None);
    loop {
        let has = |part: &Part| match part {
            Part::Word(wanted) => reader.rest.iter().any(|word| fits(&word.text, wanted)),
            Part::Slot(..) => true,
        };
        for spelling in SPELLINGS.iter() {
            let is_wanted = only.is_none_or(|form| form.id == spelling.form.id);
            let key = spelling.parts.iter().find(|it| matches!(it, Part::Word(_)));
            if is_wanted
                && key.is_none_or(has)
                && let Some(line) = draft.clone().fit(spelling, 0, reader, &mut furthest)
            {
                return Ok(line);
            }
        }
        draft.line.opening(&mut reader).ok_or(furthest)?;
    }
}

impl Draft {
    /// Reads the parts of a spelling from `at` on, and then what may follow any effect.
    fn fit(
        mut self,
        spelling: &'static Spelling,
        at: usize,
        mut reader: Reader,
        furthest: &mut Furthest,
    ) -> Option<Line> {
        let mut fail = |slot: Option<Slot>| {
            // A target alone starts too many forms to tell which one was meant.
            let fitting = at - usize::from(at > 0 && matches!(spelling.parts[0], Part::Slot(..)));
            if furthest.is_none_or(|(best, ..)| fitting > best) {
                *furthest = Some((fitting, spelling.form, slot));
            }
            None
        };
        match spelling.parts.get(at) {
            None => self.finish(spelling, reader).or_else(|| fail(None)),
            Some(Part::Word(word)) if reader.take(word) => {
                self.fit(spelling, at + 1, reader, furthest)
            }
            Some(Part::Word(_)) => fail(None),
            Some(&Part::Slot(slot, letter)) => {
                let (mut plain, start) = (reader, reader.rest.len());
                if self.fill(letter, &mut reader).is_none() {
                    return fail(Some(slot));
                }
                // In `2 times the damage`, the amount may be the 2 alone.
                let number = plain
                    .number()
                    .filter(|_| letter == 'N' && plain.rest.len() > reader.rest.len());
                if let Some(number) = number {
                    let mut other = self.clone();
                    other.line.effect.amount = Amount::Number(number);
                    other.line.filled.push((slot, start, plain.rest.len()));
                    if let Some(line) = other.fit(spelling, at + 1, plain, furthest) {
                        return Some(line);
                    }
                }
                self.line.filled.push((slot, start, reader.rest.len()));
                self.fit(spelling, at + 1, reader, furthest)
            }
        }
    }

    fn fill(&mut self, letter: char, reader: &mut Reader) -> Option<()> {
        let effect = &mut self.line.effect;
        let is_quoted = reader.rest.first().is_some_and(|word| word.quoted);
        match letter {
            'T' => {
                if reader.sees("whoever") {
                    let is_last = reader.sees("whoever defeats|kills|defeated|killed");
                    let trigger = if is_last {
                        Trigger::Defeated
                    } else {
                        Trigger::Attacked
                    };
                    self.line.when.get_or_insert(trigger);
                }
                let who = reader.owner()?;
                (effect.target, effect.tests) = (who.target, who.tests);
                self.line.is_implied = false;
            }
            'N' => {
                let deeds = [
                    ("the damage i do|deal", Trigger::DealsDamage),
                    ("the damage i take", Trigger::Damaged),
                ];
                self.line.when = self.line.when.or(reader.clone().one_of(&deeds));
                effect.amount = reader.quantity()?;
            }
            'S' => self.stat = Some(reader.stat()?),
            'Z' => effect.object = Object::Stat(reader.stat()?),
            'O' | 'X' => effect.object = reader.source(letter == 'X')?,
            'W' => effect.object = Object::Word(reader.own_word()?),
            'Q' if !is_quoted => return None,
            'K' if !is_quoted && !reader.sees("a|an") => return None,
            _ => effect.object = reader.new_card()?,
        }
        Some(())
    }

    fn finish(mut self, spelling: &Spelling, mut reader: Reader) -> Option<Line> {
        let has = |wanted: char| {
            let is_it = |part: &Part| matches!(part, Part::Slot(_, letter) if *letter == wanted);
            spelling.parts.iter().any(is_it)
        };
        let names_stat =
            (spelling.form.action)(Stat::Attack) != (spelling.form.action)(Stat::Hearts);
        // `loses half its attack` names the stat in its amount.
        let stat = match (
            self.stat,
            self.line.effect.amount.measure().map(|it| &it.gauge),
        ) {
            (Some(stat), _) | (None, Some(&Gauge::Stat(stat))) => stat,
            (None, Some(_)) if names_stat => return None,
            (None, None) if spelling.form.id == "set" => return None,
            (None, _) => Stat::Hearts,
        };
        for preset in &spelling.presets {
            let (key, value) = preset.split_once(['=', '!'])?;
            let value = value.replace('_', " ").replace('*', stat.name());
            let words = super::words::words(&value);
            match key.chars().next() {
                None => _ = self.line.when.get_or_insert(trigger_in(&words)?),
                Some('U') => self.line.uses = Some(1),
                Some('R') => _ = self.line.effect.repeats.get_or_insert(Amount::All),
                Some(letter) if has(letter) => {}
                Some(letter) => {
                    let is_implied = self.line.is_implied;
                    self.fill(letter, &mut Reader::new(&words))?;
                    self.line.is_implied = is_implied;
                }
            }
        }
        (self.line.form, self.line.effect.action) = (spelling.form, (spelling.form.action)(stat));
        while !reader.rest.is_empty() {
            let start = reader.rest.len();
            self.line.closing(&mut reader)?;
            debug_assert!(reader.rest.len() < start);
        }
        let effect = &mut self.line.effect;
        let is_open = effect.until.is_some() || effect.permanent;
        if effect.action == Action::Stun && is_open && effect.repeats.is_none() {
            effect.action = Action::Grant(Modifier::CannotAct);
        }
        if matches!(effect.object, Object::None)
            && effect.action == Action::Takes(super::Scale::Nothing)
        {
            effect.action = Action::Grant(Modifier::CannotBeHarmed);
        }
        // All else that an effect does is for good anyway.
        effect.permanent &= effect.action.can_last() || effect.repeats.is_some();
        Some(self.line)
    }
}
