//! The items of a card file or a spreadsheet, before any word has a meaning.

use unicode_normalization::UnicodeNormalization;

use super::Quantity;
use crate::source::Span;

/// `words "Name" { entries }`.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub words: Vec<Word>,
    pub name: Option<Name>,
    /// What follows `on` in a rule's head; each may be several words.
    pub subjects: Vec<Word>,
    pub entries: Vec<Entry>,
    /// The words and the name.
    pub span: Span,
    /// From its first word to its `}`, or to its last entry if the `}` is missing.
    pub whole: Span,
    /// What stands between its braces. A line such as `game plain` has none.
    pub body: Option<Span>,
    /// Its head has a mistake that has been reported, so its entries mean nothing.
    pub broken: bool,
    /// It has a syntax error of its own, which has been reported and may hide an entry.
    pub spoilt: bool,
}

/// A word, spelled as [`canonical`] spells it.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// The text between a name's quotes, trimmed.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Field(Field),
    Block(Box<Block>),
    Listing(Listing),
}

/// `key: value, value`.
#[derive(Clone, Debug)]
pub struct Field {
    pub key: Word,
    /// At least one.
    pub values: Vec<Value>,
}

/// `3 x "Name"`.
#[derive(Clone, Debug)]
pub struct Listing {
    pub count: Option<(f64, Span)>,
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct Value {
    pub kind: ValueKind,
    /// What a string says, or a phrase as typed.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// One string.
    Text,
    /// Anything else: a number, a colour, words, an expression.
    Phrase,
    /// A value or a spreadsheet's cell whose mistake has been reported.
    Broken,
}

impl Block {
    /// The first word.
    pub fn keyword(&self) -> &str {
        self.words.first().map_or("", |word| &word.text)
    }

    /// The words from the one at `first` on, with spaces between them.
    pub fn words_from(&self, first: usize) -> Option<Word> {
        let words = self.words.get(first..)?;
        let span = words.first()?.span.to(words.last()?.span);
        let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
        Some(Word {
            text: texts.join(" "),
            span,
        })
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Field(field) => Some(field),
            _ => None,
        })
    }

    /// The first field with this key.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields().find(|field| field.key.text == key)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Block(block) => Some(block.as_ref()),
            _ => None,
        })
    }

    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Listing(listing) => Some(listing),
            _ => None,
        })
    }

    /// Whether it, or a block inside it, has a syntax error.
    pub fn has_mistake(&self) -> bool {
        self.broken || self.spoilt || self.blocks().any(Self::has_mistake)
    }

    /// Whether a field that it lacks may be hidden in a mistake that has been reported.
    pub fn may_hide_field(&self) -> bool {
        self.broken || self.spoilt || self.has_listing()
    }

    /// Whether a quoted text stands alone in it.
    pub fn has_listing(&self) -> bool {
        self.listings().next().is_some()
    }
}

impl Entry {
    /// The place of all of it.
    pub fn whole(&self) -> Span {
        match self {
            Self::Field(field) => field.whole(),
            Self::Block(block) => block.whole,
            Self::Listing(listing) => listing.whole(),
        }
    }
}

impl Listing {
    /// The place of its count and its name.
    pub fn whole(&self) -> Span {
        let name = self.name.span;
        self.count.map_or(name, |(_, count)| count.to(name))
    }
}

impl Field {
    /// For `text (es):`, the key that it translates and its language as typed.
    pub fn twin(&self) -> Option<(&str, &str)> {
        twin_key(&self.key.text)
    }

    /// The place of its key and its values.
    pub fn whole(&self) -> Span {
        self.key.span.to(self.span())
    }

    /// Whether its value has a mistake that has been reported.
    pub fn is_broken(&self) -> bool {
        self.values
            .iter()
            .any(|value| value.kind == ValueKind::Broken)
    }

    /// The place of all its values.
    pub fn span(&self) -> Span {
        match (self.values.first(), self.values.last()) {
            (Some(first), Some(last)) => first.span.to(last.span),
            _ => self.key.span,
        }
    }

    /// Its values as typed, with commas between them.
    pub fn typed(&self) -> String {
        self.values
            .iter()
            .map(Value::typed)
            .collect::<Vec<String>>()
            .join(", ")
    }
}

impl Value {
    pub fn new(kind: ValueKind, text: String, span: Span) -> Self {
        Self { kind, text, span }
    }

    /// As typed, a string with its quotes.
    pub fn typed(&self) -> String {
        match self.kind {
            ValueKind::Text => format!("\"{}\"", self.text),
            _ => self.text.clone(),
        }
    }

    pub fn quantity(&self) -> Option<Quantity> {
        Quantity::parse(&self.text).filter(|_| self.kind == ValueKind::Phrase)
    }

    /// `yes` or `no`.
    pub fn flag(&self) -> Option<bool> {
        match self.words().as_str() {
            "yes" | "true" => Some(true),
            "no" | "false" => Some(false),
            _ => None,
        }
    }

    /// A phrase or a string as canonical words.
    pub fn words(&self) -> String {
        canonical(&self.text)
    }
}

/// Splits a key such as `text (es)`.
pub fn twin_key(key: &str) -> Option<(&str, &str)> {
    key.strip_suffix(')')?.split_once(" (")
}

/// Words in lower case and US spelling, with one space between them.
pub fn canonical(words: &str) -> String {
    let mut text = name_key(words);
    if text.contains(|c: char| c.is_whitespace()) {
        text = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    }
    // Every word of every file comes through here, and few have either pair of letters.
    if !text
        .as_bytes()
        .array_windows()
        .any(|pair| matches!(pair, b"nc" | b"ou"))
    {
        return text;
    }
    for (british, us) in [
        ("defence", "defense"),
        ("colour", "color"),
        ("flavour", "flavor"),
    ] {
        if text.contains(british) {
            text = text.replace(british, us);
        }
    }
    text
}

/// What two names have in common if they are the same name.
pub fn name_key(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let plain = |c: char| if c.is_whitespace() { ' ' } else { c };
    name.to_lowercase().chars().map(plain).nfc().collect()
}

/// A name's key with no accents on its Latin, Greek or Cyrillic letters.
pub fn unaccented(name: &str) -> String {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    name_key(name).nfd().filter(|it| !is_accent(it)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spelling_and_composition_do_not_matter() {
        assert_eq!(canonical(" SUPER \u{a0}Defence "), "super defense");
        assert_eq!(name_key(" CRE\u{300}ME"), name_key("Crème"));
    }
}
