//! Works out an element's values for one card, and which elements there are to draw.

use std::borrow::Cow;

use crate::expr::{Evaluator, Expr, Frame, Stop};
use crate::game::{Color, Value};
use crate::layout::compile::{Element, ElementKind, Property, Slot};
use crate::scene::geometry::{Rect, Size};

/// Lengths are kept within this many millimetres, which every output can write.
const FAR: f64 = 10_000.0;
/// The steps that one drawn element counts for. This bounds the memory of a face.
const STEPS_AN_ELEMENT: usize = 8;

/// One element, for one card.
pub struct Instance<'a, 'g> {
    pub evaluator: &'a mut Evaluator<'g>,
    pub frame: &'a Frame<'a>,
    pub element: &'a Element,
}

/// Called with each element that is drawn.
pub type Visit<'v, 'g> = dyn FnMut(&mut Instance<'_, 'g>) -> Result<(), Stop> + 'v;

impl<'a, 'g> Instance<'a, 'g> {
    /// The value, or `Missing` if it reads something that the card lacks.
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Value, Stop> {
        match self.evaluator.value(expr, self.frame) {
            Err(Stop::Absent | Stop::Broken) => Ok(Value::Missing),
            value => value,
        }
    }

    pub fn value(&mut self, property: Property) -> Result<Value, Stop> {
        self.element
            .get(property)
            .map_or(Ok(Value::Missing), |expr| self.evaluate(expr))
    }

    /// The same without copying a constant, over whose count of owners threads would fight.
    pub fn borrowed(&mut self, property: Property) -> Result<Cow<'a, Value>, Stop> {
        match self.element.get(property) {
            None => Ok(Cow::Borrowed(&Value::Missing)),
            Some(Expr::Constant(value)) => Ok(Cow::Borrowed(value)),
            Some(expr) => self.evaluate(expr).map(Cow::Owned),
        }
    }

    pub fn number(&mut self, property: Property) -> Result<Option<f32>, Stop> {
        Ok(self
            .borrowed(property)?
            .number()
            .map(|number| number.clamp(-FAR, FAR) as f32))
    }

    /// A length that cannot be negative.
    pub fn length(&mut self, property: Property) -> Result<Option<f32>, Stop> {
        Ok(self.number(property)?.map(|length| length.max(0.0)))
    }

    pub fn flag(&mut self, property: Property) -> Result<bool, Stop> {
        Ok(self.borrowed(property)?.holds())
    }

    pub fn color(&mut self, property: Property) -> Result<Option<Color>, Stop> {
        Ok(match &*self.borrowed(property)? {
            Value::Blend(blend) => blend.colors.first().copied(),
            other => other.color(),
        })
    }

    /// Which of these words a property is.
    pub fn choice<T: Copy>(
        &mut self,
        property: Property,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Stop> {
        Ok(chosen(&*self.borrowed(property)?, choices))
    }

    /// `align` or `valign` as a share of the spare room: 0, a half or 1.
    pub fn alignment(&mut self, property: Property) -> Result<Option<f32>, Stop> {
        let words = [
            ("left", 0.0),
            ("top", 0.0),
            ("center", 0.5),
            ("middle", 0.5),
            ("centre", 0.5),
            ("right", 1.0),
            ("bottom", 1.0),
        ];
        self.choice(property, &words)
    }

    /// `at`, measured from the corner of `within`, with the size of `within`.
    pub fn moved(&mut self, within: Rect) -> Result<Rect, Stop> {
        let (x, y) = (
            self.number(Property::X)?.unwrap_or(0.0),
            self.number(Property::Y)?.unwrap_or(0.0),
        );
        Ok(Rect {
            x: within.x + x,
            y: within.y + y,
            ..within
        })
    }

    /// The element's box by its `at` and `size`.
    pub fn rect(&mut self, within: Rect) -> Result<Rect, Stop> {
        let Rect { x, y, .. } = self.moved(within)?;
        let width = self
            .length(Property::Width)?
            .unwrap_or((within.right() - x).max(0.0));
        let height = self
            .length(Property::Height)?
            .unwrap_or((within.bottom() - y).max(0.0));
        Ok(Rect::new(x, y, width, height))
    }

    /// Visits the children, with the values that the element names, and in a box of this size if
    /// it has one of its own.
    pub fn children(&mut self, size: Option<Size>, visit: &mut Visit<'_, 'g>) -> Result<(), Stop> {
        let (element, outer) = (self.element, self.evaluator.locals.len());
        let named = element
            .names
            .iter()
            .map(|expr| self.evaluate(expr))
            .collect::<Result<Vec<Value>, Stop>>()?;
        self.evaluator.locals.extend(named);
        let mut sides =
            size.map(|size| [size.width, size.height].map(|side| Value::Number(side.into())));
        self.swap_box(&mut sides);
        let done = walk(self.evaluator, self.frame, &element.children, visit);
        self.swap_box(&mut sides);
        self.evaluator.locals.truncate(outer);
        done
    }

    /// Like [`children`](Self::children), for a row or column: a part that can flow is opened.
    pub fn flowing_children(&mut self, visit: &mut Visit<'_, 'g>) -> Result<(), Stop> {
        self.children(None, &mut |child| match child.element.kind {
            ElementKind::FlowingPart => child.flowing_children(visit),
            _ => visit(child),
        })
    }

    fn swap_box(&mut self, sides: &mut Option<[Value; 2]>) {
        let slots = self
            .evaluator
            .locals
            .get_mut(Slot::BoxWidth as usize..=Slot::BoxHeight as usize);
        if let Some((slots, sides)) = slots.zip(sides.as_mut()) {
            slots.swap_with_slice(sides);
        }
    }
}

pub fn chosen<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Option<T> {
    let word = value.as_str()?.trim();
    choices
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word))
        .map(|&(_, choice)| choice)
}

/// Follows `if`, `let` and `repeat`. The caller forgets the values that `let` names.
fn walk<'g>(
    evaluator: &mut Evaluator<'g>,
    frame: &Frame,
    elements: &[Element],
    visit: &mut Visit<'_, 'g>,
) -> Result<(), Stop> {
    for element in elements {
        let mut instance = Instance {
            evaluator,
            frame,
            element,
        };
        if element.get(Property::If).is_some() && !instance.flag(Property::If)? {
            continue;
        }
        let mut index = 0.0;
        let mut round = |evaluator: &mut Evaluator<'g>, frame: &Frame| {
            let outer = evaluator.locals.len();
            index += 1.0;
            evaluator.step(1)?;
            evaluator.locals.push(Value::Number(index));
            let done = walk(evaluator, frame, &element.children, visit);
            evaluator.locals.truncate(outer);
            done
        };
        match &element.kind {
            ElementKind::Let => {
                for expr in &element.names {
                    let value = instance.evaluate(expr)?;
                    instance.evaluator.locals.push(value);
                }
            }
            ElementKind::Times(times) => {
                let times = instance.evaluate(times)?.number().unwrap_or(0.0) as u64;
                (0..times).try_for_each(|_| round(evaluator, frame))?;
            }
            ElementKind::Each(group) => {
                match evaluator.each(group, frame, &mut |evaluator, member, _| {
                    round(evaluator, member)
                }) {
                    Err(Stop::Absent | Stop::Broken) => {}
                    done => done?,
                }
            }
            _ => {
                instance.evaluator.step(STEPS_AN_ELEMENT)?;
                visit(&mut instance)?;
            }
        }
    }
    Ok(())
}
