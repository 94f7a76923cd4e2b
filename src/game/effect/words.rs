//! Cuts a phrase into words, and steps through them.

use crate::syntax::canonical;

/// The largest number in an effect.
pub const MOST: i64 = 1_000_000;

/// How deep targets, amounts and conditions may stand inside each other.
const DEPTH: usize = 5;

const NUMBERS: [&str; 11] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// Words that are written out before a phrase is read.
const SHORT: [(&str, &str); 19] = [
    ("can't", "cannot"),
    ("cant", "cannot"),
    ("don't", "do not"),
    ("doesn't", "does not"),
    ("isn't", "is not"),
    ("aren't", "are not"),
    ("i'm", "i am"),
    ("i've", "i have"),
    ("it's", "it is"),
    ("hp", "hearts"),
    ("health", "hearts"),
    ("atk", "attack"),
    ("def", "defense"),
    ("dmg", "damage"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
];

#[derive(Clone, Debug, Default)]
pub struct Word {
    /// In canonical letters. It is empty for words in quotes.
    pub text: String,
    pub typed: String,
    pub quoted: bool,
    /// A comma, a colon or a full stop stands before it.
    pub after_comma: bool,
}

/// The words and signs of a phrase. `'s` is a word, and so is all that stands in quotes.
pub fn words(phrase: &str) -> Vec<Word> {
    let mut all: Vec<Word> = Vec::new();
    let phrase = phrase.replace('’', "'");
    let (mut rest, mut after_comma) = (phrase.trim(), false);
    while let Some(first) = rest.chars().next() {
        let is_sign = |it: char| "+-−–*×/%≤≥≠".contains(it);
        let is_relation = |it: char| "<>=!".contains(it);
        let is_mark = |it: char| it.is_whitespace() || ",:;()".contains(it);
        let quoted = matches!(first, '"' | '“');
        let end = |is_end: &dyn Fn(char) -> bool| {
            let after = first.len_utf8();
            rest[after..]
                .find(is_end)
                .map_or(rest.len(), |at| at + after)
        };
        let length = match first {
            _ if quoted => end(&|it| matches!(it, '"' | '”')),
            _ if is_sign(first) || is_mark(first) => first.len_utf8(),
            _ if is_relation(first) => end(&|it| it != '='),
            _ => end(&|it| is_sign(it) || is_mark(it) || is_relation(it) || "\"“".contains(it)),
        };
        let (piece, after) = rest.split_at(length);
        rest = after;
        if quoted {
            rest = rest.strip_prefix(['"', '”']).unwrap_or(rest);
            all.push(Word {
                typed: piece[first.len_utf8()..].to_owned(),
                quoted,
                after_comma: std::mem::take(&mut after_comma),
                ..Word::default()
            });
            continue;
        }
        let typed = piece.trim_end_matches(['.', '!']);
        if !is_mark(first) && !typed.is_empty() {
            push(&mut all, typed, std::mem::take(&mut after_comma));
        }
        after_comma |= typed.len() < piece.len() || ",:;".contains(first);
    }
    all
}

fn push(all: &mut Vec<Word>, typed: &str, mut after_comma: bool) {
    let text = canonical(typed);
    if let Some(can) = all
        .last_mut()
        .filter(|it| it.text == "can" && text == "not")
    {
        can.text = "cannot".to_owned();
        return can.typed.push_str("not");
    }
    let mut add = |text: &str, typed: &str| {
        all.push(Word {
            text: text.to_owned(),
            typed: typed.to_owned(),
            quoted: false,
            after_comma: std::mem::take(&mut after_comma),
        })
    };
    let owner = text.strip_suffix("'s").or(text.strip_suffix('\''));
    match (SHORT.iter().find(|(short, _)| *short == text), owner) {
        (Some((_, long)), _) => long.split(' ').for_each(|word| add(word, word)),
        (None, Some(owner)) => {
            if !owner.is_empty() {
                add(owner, typed.rsplit_once('\'').map_or(typed, |it| it.0));
            }
            add("'s", "'s");
        }
        (None, None) => add(&text, typed),
    }
}

/// The words as they were typed.
pub fn joined(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        let is_tight = text.is_empty() || matches!(word.text.as_str(), "'s" | "%");
        text += if is_tight { "" } else { " " };
        match word.quoted {
            true => text += &format!("\"{}\"", word.typed),
            false => text += &word.typed,
        }
    }
    text
}

/// Whether a word is one of those parted by `|`. A final s counts only in the shortest words.
pub fn fits(word: &str, wanted: &str) -> bool {
    let is_plural_of = |long: &str, short| long.len() > 3 && long.strip_suffix('s') == Some(short);
    let is_same = |it| word == it || is_plural_of(word, it) || is_plural_of(it, word);
    wanted.split('|').any(is_same)
}

/// A place in a phrase. Whatever fails to read something leaves it where it was.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rest: &'a [Word],
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(rest: &'a [Word]) -> Self {
        Self { rest, depth: 0 }
    }

    /// What `read` makes of all of a phrase.
    pub fn whole<T>(phrase: &str, read: impl Fn(&mut Reader) -> Option<T>) -> Option<T> {
        let words = words(phrase);
        let mut reader = Reader::new(&words);
        read(&mut reader).filter(|_| reader.rest.is_empty())
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        read(&mut trial).inspect(|_| *self = trial)
    }

    /// The same for something that may hold its like.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = Some(self.depth + 1).filter(|&depth| depth <= DEPTH)?;
        let mut trial = Self { depth, ..*self };
        read(&mut trial).inspect(|_| self.rest = trial.rest)
    }

    pub fn word<T>(&mut self, read: impl FnOnce(&'a Word) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        read(first).inspect(|_| self.rest = rest)
    }

    /// Takes all of these words or none. One that ends in `?` may be missing.
    pub fn take(&mut self, wanted: &str) -> bool {
        let mut rest = self.rest;
        for part in wanted.split(' ') {
            match rest.split_first() {
                Some((word, after)) if fits(&word.text, part.trim_end_matches('?')) => rest = after,
                _ if part.ends_with('?') => {}
                _ => return false,
            }
        }
        self.rest = rest;
        true
    }

    pub fn need(&mut self, wanted: &str) -> Option<()> {
        self.take(wanted).then_some(())
    }

    pub fn sees(mut self, wanted: &str) -> bool {
        self.take(wanted)
    }

    /// The value of the first of these whose words come next.
    pub fn one_of<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let (_, value) = table.iter().find(|(words, _)| self.take(words))?;
        Some(value.clone())
    }

    pub fn number(&mut self) -> Option<i64> {
        self.word(|word| {
            let spelled = (0..).zip(NUMBERS).find(|(_, it)| *it == word.text);
            let number = spelled.map(|(number, _)| number);
            number.or(word.text.parse().ok()).filter(|it| *it <= MOST)
        })
    }
}
