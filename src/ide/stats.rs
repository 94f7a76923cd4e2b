//! The charts of a deck, and the odds of drawing the cards that its menus describe.

use super::analysis::Node;
use super::model::{BarView, CardTest, Compare, FieldStats, OddsView, StatsView, Wanted};
use super::{Analysis, Refusal, Workspace};
use crate::game::Value;
use crate::print::Options;
use crate::project::stats::{Bar, Chart, Group, Question, Sort, Spread, percent};
use crate::source::Span;
use crate::syntax::quote;

/// A menu of a field's values holds the most common, up to this many.
const MENU: usize = 2_000;

impl Workspace {
    /// Of a deck, or of all the cards.
    pub fn stats(&mut self, deck: Option<&str>) -> Result<StatsView, Refusal> {
        let analysis = self.analysis();
        let (collection, group) = (analysis.collection(), analysis.group(deck)?);
        let stats = group.stats(collection);
        let given = stats.fields.iter().filter(|it| !it.values.is_empty());
        let cards = group
            .cards
            .iter()
            .filter_map(|it| collection.cards.get(it.0));
        let mut names = Vec::from_iter(cards.take(MENU).map(|it| it.record.name.to_string()));
        names.sort();
        names.dedup();
        let names = FieldStats {
            field: "name".to_owned(),
            label: "Name".to_owned(),
            numeric: false,
            values: names,
            bars: Vec::new(),
            missing: 0,
            mean: None,
        };
        Ok(StatsView {
            cards: small(stats.cards),
            fields: given.map(field_stats).chain([names]).collect(),
        })
    }

    /// The odds that `draw` cards of a deck, or of all the cards, have so many that are wanted.
    pub fn odds(
        &mut self,
        deck: Option<&str>,
        wanted: Wanted,
        draw: u32,
        at_least: u32,
    ) -> Result<OddsView, Refusal> {
        let analysis = self.analysis();
        let (collection, group) = (analysis.collection(), analysis.group(deck)?);
        let want = match wanted {
            Wanted::Typed { text } => text,
            Wanted::Menus { tests } => {
                let fields = group.stats(collection).fields;
                Vec::from_iter(tests.iter().map(|test| write(test, &fields))).join(" and ")
            }
        };
        let span = Span::new(Default::default(), 0..want.len());
        let question = Question {
            want,
            draw: Some(draw.into()),
            at_least: at_least.into(),
            at_most: None,
        };
        let odds = question.answer(collection, &[group], span)?.pop();
        let odds = odds.ok_or_else(Refusal::gone)?;
        Ok(OddsView {
            want: question.want,
            odds: odds.odds,
            percent: percent(odds.odds),
            wanted: small(odds.wanted),
            designs: (odds.cards.iter().map(|it| analysis.id(Node::Card(it.0)))).collect(),
        })
    }
}

impl Analysis {
    fn group(&self, deck: Option<&str>) -> Result<Group, Refusal> {
        let collection = self.collection();
        match deck.map(|id| self.node(id)) {
            None => Ok(Group::all(
                collection,
                &self.compiled.plan(&Options::default()),
            )),
            Some(Some(Node::Deck(deck))) => Ok(Group::deck(collection, deck)),
            Some(_) => Err(Refusal::gone()),
        }
    }
}

fn small(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

/// A value as a menu holds it. A number keeps all its digits, so that a test finds it again.
fn exact(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Percent(number) => format!("{number}%"),
        _ => value.to_string(),
    }
}

fn field_stats(spread: &Spread) -> FieldStats {
    let test = |compare: Compare, value: &Value| CardTest {
        field: spread.field.clone(),
        compare,
        value: exact(value),
    };
    let bar = |bar: Bar| BarView {
        label: bar.label,
        cards: small(bar.cards.iter().sum()),
        tests: match &bar.values {
            None => Vec::new(),
            Some([from, to]) if from == to => vec![test(Compare::Is, from)],
            Some([from, to]) => vec![test(Compare::AtLeast, from), test(Compare::AtMost, to)],
        },
    };
    let bars = Chart::new(&[spread]).into_iter().flat_map(|it| it.bars);
    FieldStats {
        field: spread.field.clone(),
        label: super::form::label(&spread.field),
        numeric: spread.sort == Sort::Number,
        values: (spread.values.iter().take(MENU).map(|it| exact(&it.value))).collect(),
        bars: bars.map(bar).collect(),
        missing: small(spread.missing),
        mean: spread.mean,
    }
}

/// A line of the menus as an expression.
fn write(test: &CardTest, fields: &[Spread]) -> String {
    let field = fields.iter().find(|it| it.field == test.field);
    let (term, sort) = field.map_or(("name", Sort::Text), |it| (&it.term, it.sort));
    let operator = match test.compare {
        Compare::Is => "=",
        Compare::IsNot => "!=",
        Compare::AtLeast => ">=",
        Compare::AtMost => "<=",
    };
    let value = match sort {
        Sort::Flag if (test.value == "yes") == (test.compare == Compare::Is) => return term.into(),
        Sort::Flag => return format!("not {term}"),
        Sort::Number => test.value.clone(),
        Sort::Choice | Sort::Text => quote(&test.value.replace('{', "{{").replace('}', "}}")),
    };
    format!("{term} {operator} {value}")
}
