//! A power's `effect` lines with their companions, put together as the program plays them.

use super::block::BlockReader;
use super::condition::Condition;
use super::line::Line;
use super::mistakes::{self, bad};
use super::phrase;
use super::{
    Action, Amount, Area, Chance, Check, Effect, Gauge, Object, Pick, Piece, Side, Stat, Stats,
    Target, Test, Throw, Timing, Trigger, companions, warnings,
};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, Record, Value};
use crate::source::Span;
use crate::syntax::{Block, Field};

/// What a power does, in a form that the program can play.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub timing: Timing,
    pub condition: Option<Condition>,
    /// How often it can be used in a game.
    pub uses: Option<i64>,
    pub chance: Option<Chance>,
    /// The parts of its cost that are effects on its owner's cards.
    pub costs: Vec<Effect>,
    /// None in a power that only people can play.
    pub effects: Vec<Effect>,
    /// For when the chance fails, or else for when the condition does not hold.
    pub otherwise: Vec<Effect>,
    /// The targets that its owner chooses: one of their own cards, and one other.
    pub chooses: [Option<Target>; 2],
    /// How many things parted by `or` it has, and whether chance picks one in place of its owner.
    pub options: u8,
    pub at_random: bool,
    /// It was written as `when: damaged`, but is there to save a card that has no hearts left.
    pub is_last_gasp: bool,
}

impl Script {
    /// Its `effect` and `otherwise` lines.
    pub fn lines(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(&self.otherwise)
    }

    /// The same after its costs.
    pub fn costs_and_lines(&self) -> impl Iterator<Item = &Effect> {
        self.costs.iter().chain(self.lines())
    }

    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        (self.costs.iter_mut().chain(&mut self.effects)).chain(&mut self.otherwise)
    }

    /// The `if` without which it cannot be used. One with an `otherwise` only picks the lines.
    pub fn requirement(&self) -> Option<&Condition> {
        let picks = self.chance.is_none() && !self.otherwise.is_empty();
        self.condition.as_ref().filter(|_| !picks)
    }

    /// Visits each amount, test and target of its condition and its lines.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        let check = self.condition.iter().filter_map(Condition::check);
        check.for_each(|check| check.walk(visit));
        self.costs_and_lines().for_each(|line| line.walk(visit));
    }
}

/// A line, and where it was typed.
pub(super) type Placed = (Line, Span);

/// Reads the `effect` lines of a power's block, and their companions. The records hold the card's
/// and the power's other fields, already typed. Gives `None` for a power with a mistake, and for one
/// with neither an effect nor a text.
pub fn read(
    block: &Block,
    game: &Game,
    card: &Record,
    power: &Record,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Script> {
    let value = |name: &str| game.value(power, name);
    let place = |key: &str| block.field(key).map_or(block.span, Field::span);
    let mut reader = BlockReader {
        block,
        diagnostics,
        sound: true,
    };
    let (mut effects, mut otherwise) = (reader.effects("effect"), reader.effects("otherwise"));
    let costs = value("cost-effects").as_str().unwrap_or_default().lines();
    let costs = Vec::from_iter(costs.filter_map(|typed| {
        Some((
            reader.accept(companions::cost(typed), place("cost"))?,
            place("cost"),
        ))
    }));
    let typed_trigger = reader.companion("when", companions::trigger);
    let chance = reader.companion("chance", companions::chance);
    let uses = reader.companion("uses", companions::uses);
    let automatic = value("automatic").holds();
    let trigger = implied_trigger(&mut effects, typed_trigger, automatic);
    let timing = Timing::new(trigger, automatic);

    let printed = Stats::of(card, game);
    // A cost must be there in full. One that the card can never pay has a message of its own.
    let cost = Some(Stats::cost_of(power, game).hearts);
    let cost = cost.filter(|&cost| printed.is_some_and(|stats| cost <= stats.hearts));
    let most = printed.map_or(0, |stats| stats.hearts);
    let hearts = match trigger {
        Some(Trigger::Defeated | Trigger::WouldBeDefeated) => 0..=0,
        Some(Trigger::Damaged) => cost.unwrap_or(0)..=most,
        _ => cost.unwrap_or(0).max(1)..=most.max(1),
    };
    let condition = block
        .field("if")
        .and_then(|field| Condition::read(field, game, card, reader.diagnostics));
    let unread = ["automatic", "effect", "when", "chance"]
        .iter()
        .any(|key| *value(key) == Value::Broken);
    let never = |condition: &Condition| condition.never(printed?, hearts.clone());
    let is_required = chance.is_some() || otherwise.is_empty();
    let warning = condition.as_ref().filter(|_| is_required).and_then(never);
    reader
        .diagnostics
        .extend(warning.map(|it| it.at(place("if"))));
    if !reader.sound || unread || effects.is_empty() && !value("text").holds() {
        return None;
    }

    if chance == Some(None) {
        play_for_it(&mut effects, &mut otherwise, place("chance"));
    }
    for lines in [&mut effects, &mut otherwise] {
        follow_on(lines, timing);
    }
    let bare = |lines: &[Placed]| Vec::from_iter(lines.iter().map(|(line, _)| line.effect.clone()));
    let mut script = Script {
        timing,
        condition,
        uses: uses.or(effects.iter().find_map(|(line, _)| line.uses)),
        chance: chance.flatten(),
        costs: bare(&costs),
        effects: bare(&effects),
        otherwise: bare(&otherwise),
        options: effects
            .iter()
            .map(|(line, _)| line.effect.option)
            .max()
            .unwrap_or(0),
        at_random: effects.iter().any(|(line, _)| line.at_random),
        ..Script::default()
    };
    let typed = [costs.as_slice(), &effects, &otherwise];
    let mistake = mistakes::script_error(&script, automatic, typed, &place);
    if let Some(mistake) =
        mistake.or_else(|| script.note_choices().err().map(|it| it.at(place("effect"))))
    {
        diagnostics.push(mistake);
        return None;
    }
    if script.lift_condition() {
        let warning = script.condition.as_ref().and_then(never);
        diagnostics.extend(warning.map(|it| it.at(place("effect"))));
    }
    script.note_last_gasp(printed.unwrap_or_default());
    diagnostics.extend(warnings::script_warning(&script, printed, typed));
    Some(script)
}

/// The trigger of a power, which its effects may take for granted: `dodge`, `after 3 turns`.
fn implied_trigger(
    lines: &mut [Placed],
    typed: Option<Trigger>,
    automatic: bool,
) -> Option<Trigger> {
    let implied = lines.iter().find_map(|(line, _)| line.when);
    let all = |is: fn(&Line) -> bool| {
        automatic && !lines.is_empty() && lines.iter().all(|(line, _)| is(line))
    };
    match (typed, implied) {
        (Some(Trigger::Defeated), Some(Trigger::WouldBeDefeated)) => implied,
        (None, None) if all(is_timed) => Some(Trigger::TurnStarts),
        (None, None) if all(|line| line.effect.delay.is_some()) => Some(Trigger::Entering),
        (None, None)
            if all(|line| {
                line.says_each_turn
                    && line.effect.repeats == Some(Amount::All)
                    && line.effect.until.is_none()
            }) =>
        {
            lines
                .iter_mut()
                .for_each(|(line, _)| line.effect.repeats = None);
            Some(Trigger::TurnStarts)
        }
        _ => typed.or(implied),
    }
}

/// Whether a line happens at one moment, once its card has been in play for long enough.
fn is_timed(line: &Line) -> bool {
    let counts_turns = matches!(
        line.effect.condition,
        Some(Check::Every(_) | Check::Likewise | Check::Card(_, Test::Has(Gauge::Turns, ..)))
    );
    counts_turns && (!line.effect.action.can_last() || line.effect.lasts.is_some())
}

/// For `chance: rock paper scissors`: the effects are for a win, and the others for a loss.
fn play_for_it(effects: &mut Vec<Placed>, otherwise: &mut Vec<Placed>, span: Span) {
    for (lines, result) in [(&mut *effects, 3), (&mut *otherwise, 1)] {
        for (line, _) in lines {
            let thrown = Check::Thrown(Throw::RockPaperScissors, result, result);
            line.effect.condition = Some(match line.effect.condition.take() {
                Some(own) => Check::All(vec![thrown, own]),
                None => thrown,
            });
        }
    }
    let throw = phrase::effects("rock paper scissors").into_iter().flatten();
    effects.splice(..0, throw.map(|(line, _)| (line, span)));
    effects.append(otherwise);
}

/// Works out what each line takes from those before it: who `it` is, and how long to wait.
fn follow_on(lines: &mut [Placed], timing: Timing) {
    let (mut wait, mut last): (Option<(Amount, u8)>, Option<usize>) = (None, None);
    for at in 0..lines.len() {
        let (earlier, later) = lines.split_at_mut(at);
        let Some((line, _)) = later.first_mut() else {
            return;
        };
        let effect = &mut line.effect;
        if let Some((turns, _)) = wait
            .as_ref()
            .filter(|(_, option)| [0, effect.option].contains(option))
        {
            effect.delay.get_or_insert(turns.clone());
        }
        if line.form.id == "wait" {
            wait = Some((effect.amount.clone(), effect.option));
        }
        let before = last
            .and_then(|at| earlier.get_mut(at))
            .map(|(line, _)| &mut line.effect);
        let given = timing.gives().first().copied();
        let refers =
            effect.target == Target::It || effect.target == Target::That && given.is_none();
        match before {
            Some(before) if refers => {
                let is_open = !before.tests.is_empty() || before.target.row().pick == Pick::Random;
                before.remembers = is_open && !before.target.is_plural();
                (effect.target, effect.tests) = match before.remembers {
                    true => (Target::That, Vec::new()),
                    false => (before.target, before.tests.clone()),
                };
            }
            _ if effect.target == Target::It => effect.target = given.unwrap_or(Target::This),
            // With a trigger that gives one card, `that card` is that one.
            _ if effect.target == Target::That => effect.target = given.unwrap_or(Target::That),
            _ => {}
        }
        if effect.action.has_target() {
            last = Some(at);
        }
        // `defeat enemy if it is stunned` narrows the target.
        if let Some(Check::Card(who, test)) = &effect.condition
            && who.target == Target::It
            && effect.target.is_plural()
        {
            effect.tests.push(test.clone());
            effect.condition = None;
        }
    }
}

impl Script {
    /// Finds the targets that its owner has to choose.
    fn note_choices(&mut self) -> Result<(), Diagnostic> {
        let (mut chooses, mut clash) = ([None::<Target>; 2], None);
        let mut note = |piece: Piece| {
            let Piece::Target(target) = piece else { return };
            let row = target.row();
            let slot = &mut chooses[usize::from(row.side != Side::Ours)];
            match *slot {
                _ if row.pick != Pick::Chosen => {}
                None | Some(Target::Ally) if row.area == Area::Table => *slot = Some(target),
                None => *slot = Some(target),
                Some(Target::OtherAlly) if target == Target::Ally => {}
                Some(other) if other != target => clash = Some((other, target)),
                Some(_) => {}
            }
        };
        for effect in self.costs_and_lines() {
            note(Piece::Target(effect.target));
            effect.amounts().for_each(|amount| amount.walk(&mut note));
            effect.per.iter().for_each(|per| per.walk(&mut note));
            if let Object::Cards(who) = &effect.object {
                who.walk(&mut note);
            }
        }
        self.chooses = chooses;
        clash.map_or(Ok(()), |(one, other)| {
            let [one, other] = [one, other].map(|it| it.row().words);
            let message = format!("one power cannot choose both `{one}` and `{other}`");
            Err(bad(
                message,
                "use the same target in both lines, or make two powers",
            ))
        })
    }

    /// Makes the condition of its only line that of the whole power, so that no use is wasted.
    fn lift_condition(&mut self) -> bool {
        let ([effect], None, None) = (self.effects.as_mut_slice(), &self.condition, self.chance)
        else {
            return false;
        };
        let reads_target = effect.has(|piece| matches!(piece, Piece::Target(Target::It)));
        match effect.condition.take_if(|_| !reads_target) {
            Some(Check::Luck(chance)) => self.chance = Some(chance),
            Some(check) => self.condition = Some(Condition::from(check)),
            None => {}
        }
        self.condition.is_some()
    }

    /// An ability that gives a damaged card hearts only when it has none must come before its defeat.
    fn note_last_gasp(&mut self, printed: Stats) {
        let saves = |effect: &Effect| {
            let gives = [
                Action::Heal,
                Action::Raise(Stat::Hearts),
                Action::Set(Stat::Hearts),
            ];
            effect.target == Target::This && gives.contains(&effect.action)
        };
        let only_at_none = |it: &Condition| it.never(printed, 1..=printed.hearts.max(1)).is_some();
        if self.timing == Timing::When(Trigger::Damaged)
            && self.effects.iter().any(saves)
            && self.requirement().is_some_and(only_at_none)
        {
            (self.timing, self.is_last_gasp) = (Timing::When(Trigger::WouldBeDefeated), true);
        }
    }
}
