//! What is to be said, in no language yet, and how a language writes it.

use super::template::{Part, Template};
use super::{Language, Wording};
use crate::diagnostic::words::{capitalized, grouped};

/// The form that every wording has.
pub(super) const TEXT: &str = "text";
/// The most parts and bytes of one message. A wording that repeats its slots could have no end.
const STEPS: usize = 200_000;
const BYTES: usize = 1 << 20;

/// The key of a wording, and what fills its slots. A slot that is not filled prints nothing.
#[derive(Clone, Debug)]
pub struct Message {
    key: &'static str,
    slots: Vec<(&'static str, Filling)>,
}

#[derive(Clone, Debug)]
pub enum Filling {
    Message(Message),
    /// A number, or words that no language changes.
    Text(String),
}

pub fn say(key: &'static str) -> Message {
    Message {
        key,
        slots: Vec::new(),
    }
}

impl From<Message> for Filling {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl<T: std::fmt::Display> From<T> for Filling {
    fn from(value: T) -> Self {
        Self::Text(value.to_string())
    }
}

impl Message {
    pub fn with(mut self, slot: &'static str, filling: impl Into<Filling>) -> Self {
        self.slots.push((slot, filling.into()));
        self
    }

    pub fn with_some(self, slot: &'static str, filling: Option<Self>) -> Self {
        filling.into_iter().fold(self, |it, one| it.with(slot, one))
    }

    /// Joins each to the next by the wording `joint`, and the last by `last_joint`. Both have the
    /// slots `first` and `last`.
    pub fn list(mut all: Vec<Self>, joint: &'static str, last_joint: &'static str) -> Option<Self> {
        let last = all.pop()?;
        // Halves keep a long list shallow.
        let second = all.split_off(all.len().div_ceil(2));
        let join = |key, first: Option<Self>, last: Option<Self>| match (first, last) {
            (Some(first), Some(last)) => Some(say(key).with("first", first).with("last", last)),
            (first, last) => first.or(last),
        };
        let [first, second] = [all, second].map(|half| Self::list(half, joint, joint));
        join(last_joint, join(joint, first, second), Some(last))
    }

    /// Visits its key, and those of all that fills it.
    pub fn keys(&self, visit: &mut impl FnMut(&'static str)) {
        visit(self.key);
        for (_, filling) in &self.slots {
            if let Filling::Message(inner) = filling {
                inner.keys(visit);
            }
        }
    }

    fn slot(&self, name: &str) -> Option<&Filling> {
        let (_, filling) = self.slots.iter().find(|(slot, _)| *slot == name)?;
        Some(filling)
    }
}

impl Language {
    /// A wording that this language lacks is written in English.
    pub fn write(&self, message: &Message) -> String {
        let mut writer = Writer {
            language: self,
            english: &Self::english(),
            steps: 0,
            out: String::new(),
        };
        writer.message(message, TEXT);
        writer.out
    }

    /// The message with a capital letter and a full stop.
    pub fn sentence(&self, message: Message) -> String {
        capitalized(&self.write(&say("sentence").with("words", message)))
    }

    /// One form of a wording that has no slots, if this language gives that form.
    pub fn form(&self, key: &str, form: &str) -> Option<&str> {
        match self.wordings.get(key)?.form(form)?.as_slice() {
            [Part::Text(text)] => Some(text),
            _ => None,
        }
    }

    /// The first class whose pattern these digits fit. A `*` stands for any digits at its end.
    fn number_class(&self, digits: &str) -> Option<&str> {
        let fits = |pattern: &str| match pattern.split_once('*') {
            Some((start, end)) => digits.starts_with(start) && digits.ends_with(end),
            None => pattern == digits,
        };
        let (class, _) = self.numbers.iter().find(|(_, pattern)| fits(pattern))?;
        Some(class)
    }
}

impl Wording {
    fn form(&self, name: &str) -> Option<&Template> {
        let (_, template) = self.forms.iter().find(|(form, _)| form == name)?;
        Some(template)
    }
}

struct Writer<'a> {
    language: &'a Language,
    english: &'a Language,
    steps: usize,
    out: String,
}

impl<'a> Writer<'a> {
    fn wording(&self, key: &str) -> Option<&'a Wording> {
        let own = self.language.wordings.get(key);
        own.or_else(|| self.english.wordings.get(key))
    }

    /// A wording that lacks the form passes the request on to what fills its slots.
    fn message(&mut self, message: &Message, form: &str) {
        let Some(wording) = self.wording(message.key) else {
            debug_assert!(false, "English has no wording `{}`", message.key);
            return;
        };
        match (wording.form(form), wording.form(TEXT)) {
            (Some(template), _) => self.template(template, message, TEXT),
            (None, Some(template)) => self.template(template, message, form),
            (None, None) => {}
        }
    }

    /// A slot that prints nothing takes one space with it: the one before it, or else the next.
    fn template(&mut self, template: &Template, message: &Message, form: &str) {
        let (start, mut skips_space) = (self.out.len(), false);
        for part in template {
            self.steps += 1;
            if self.steps > STEPS || self.out.len() > BYTES {
                return;
            }
            let before = self.out.len();
            match part {
                Part::Text(text) => {
                    let rest = text.strip_prefix(' ').filter(|_| skips_space);
                    self.out += rest.unwrap_or(text);
                }
                Part::Slot(slot, own) => match (message.slot(slot), own.as_deref()) {
                    (Some(Filling::Message(inner)), own) => {
                        self.message(inner, own.unwrap_or(form))
                    }
                    (Some(Filling::Text(text)), Some("grouped")) => {
                        self.out += &text.parse().map_or(text.clone(), grouped);
                    }
                    (Some(Filling::Text(text)), _) => self.out += text,
                    (None, _) => {}
                },
                Part::Choice(slot, branches) => {
                    let filling = message.slot(slot);
                    let fits = |tag: &String| filling.is_some_and(|it| self.has_tag(it, tag));
                    let mut branches = branches.iter();
                    if let Some((_, branch)) =
                        branches.find(|(tag, _)| tag.as_ref().is_none_or(fits))
                    {
                        self.template(branch, message, form);
                    }
                }
            }
            let is_empty = self.out.len() == before && matches!(part, Part::Slot(..));
            let follows_space = before > start && self.out.ends_with(' ');
            if is_empty && follows_space {
                self.out.pop();
            }
            skips_space = is_empty && self.out.len() == start;
        }
    }

    /// A wording has its key and its tags, and the tags of what fills its slot `head`. A number has its digits and its class.
    fn has_tag(&self, filling: &Filling, tag: &str) -> bool {
        match filling {
            Filling::Text(digits) => {
                let classes = [self.language, self.english];
                let known = classes.into_iter().find(|it| !it.numbers.is_empty());
                digits == tag || known.and_then(|it| it.number_class(digits)) == Some(tag)
            }
            Filling::Message(inner) => {
                let tags = self.wording(inner.key).into_iter().flat_map(|it| &it.tags);
                let head = inner.slot("head").into_iter();
                let mut inherited =
                    head.filter(|it| matches!(it, Filling::Message(it) if it.key != tag));
                inner.key == tag
                    || tags.into_iter().any(|it| it == tag)
                    || inherited.any(|it| self.has_tag(it, tag))
            }
        }
    }
}
