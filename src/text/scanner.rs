//! Cuts typed text into tokens: words, icons, emoji, keywords, and the stars and tags around them.

use std::sync::Arc;

use skrifa::FontRef;
use skrifa::raw::TableProvider;

use super::keyword::{self, Keyword, KeywordUse, Keywords};
use super::tags::{self, TagEnd};
use super::{IconSet, VERBATIM_END, VERBATIM_START};
use crate::font::{FamilyId, Fonts, Typeface, Variant};
use crate::image::emoji::{self, EMOJI_FORM, TEXT_FORM};
use crate::scene::Symbol;

/// Bytes in the longest name that is looked for between two colons or braces.
const ICON_NAME_BYTES: usize = 80;
/// The most reminders in one text.
const REMINDERS: usize = 50;

pub enum Token<'a> {
    Text(&'a str),
    /// An icon, and its size as a multiple of the usual one.
    Icon(Arc<Symbol>, f32),
    /// The same for a symbol of a cost, which stays on one line with its neighbours.
    Pip(Arc<Symbol>, f32),
    Emoji(Arc<Symbol>, &'a str),
    Keyword(&'a Keyword, &'a str),
    Reminder(String),
    SoftHyphen,
    /// One star or two, which print as typed if they find no partner.
    Stars {
        bold: bool,
        role: Option<Role>,
    },
    /// A tag that has found its partner.
    Tag(TagEnd),
}

#[derive(Clone, Copy)]
pub enum Role {
    Opens,
    Closes,
}

/// Cuts text into tokens in one pass, and pairs its stars and tags.
pub struct Scanner<'a> {
    typed: &'a str,
    icons: &'a dyn IconSet,
    fonts: &'a Fonts,
    tokens: Vec<Token<'a>>,
    /// Where the text starts that is in no token yet.
    pending: usize,
    /// The tokens of one star, and of two, that wait for a partner.
    waiting: [Vec<usize>; 2],
    /// How many verbatim marks are open.
    verbatim: usize,
    /// For each sort of tag, the opening ones that wait for a partner, and their tokens.
    open_tags: [Vec<(TagEnd, usize)>; 5],
    keywords: Option<&'a Keywords>,
    explains: bool,
    /// The keywords that have been explained, and the reminders that wait for their place.
    explained: Vec<&'a Keyword>,
    reminders: Vec<(usize, String)>,
}

impl<'a> Scanner<'a> {
    pub fn new(
        typed: &'a str,
        icons: &'a dyn IconSet,
        fonts: &'a Fonts,
        keywords: KeywordUse,
    ) -> Self {
        let waiting = Default::default();
        Self {
            typed,
            icons,
            fonts,
            tokens: Vec::new(),
            pending: 0,
            waiting,
            verbatim: 0,
            open_tags: Default::default(),
            keywords: icons.keywords().filter(|_| keywords != KeywordUse::Plain),
            explains: keywords == KeywordUse::Explained,
            explained: Vec::new(),
            reminders: Vec::new(),
        }
    }

    pub fn tokens(mut self) -> Vec<Token<'a>> {
        for (at, letter) in self.typed.char_indices() {
            if at >= self.pending && self.keywords.is_some() {
                self.remind(at);
                self.keyword(at);
            }
            if at >= self.pending && !letter.is_ascii_alphabetic() && letter != ' ' {
                self.step(at, letter);
            }
        }
        self.remind(self.typed.len());
        self.take(self.typed.len(), 0);
        self.tokens
    }

    fn step(&mut self, at: usize, letter: char) {
        let rest = &self.typed[at..];
        let is_markup = self.verbatim == 0;
        let (token, bytes) = match letter {
            VERBATIM_START | VERBATIM_END => {
                let change = if letter == VERBATIM_START { 1 } else { -1 };
                self.verbatim = self.verbatim.saturating_add_signed(change);
                (Token::Text(""), letter.len_utf8())
            }
            '\r' if rest.starts_with("\r\n") => (Token::Text("\n"), 2),
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                (Token::Text("\n"), letter.len_utf8())
            }
            '\t' => (Token::Text(" "), 1),
            '\u{ad}' => (Token::SoftHyphen, letter.len_utf8()),
            '\\' if is_markup && rest.starts_with("\\n") => (Token::Text("\n"), 2),
            _ => match self.emoji(rest, letter) {
                Some(icon) => icon,
                None if is_markup && letter == '*' => return self.stars(at),
                None if is_markup && letter == '<' => return self.tag(at),
                None if is_markup && matches!(letter, ':' | '{') => match self.named_icon(rest) {
                    Some(icon) => icon,
                    None => return,
                },
                None => return,
            },
        };
        self.take(at, bytes);
        self.tokens.push(token);
    }

    /// Ends the plain text at `at`, and passes over that many bytes of markup.
    fn take(&mut self, at: usize, bytes: usize) {
        self.tokens.push(Token::Text(&self.typed[self.pending..at]));
        self.pending = at + bytes;
    }

    fn emoji(&self, rest: &'a str, first: char) -> Option<(Token<'a>, usize)> {
        // Only a keycap starts with ASCII.
        if first.is_ascii() && !rest[1..].starts_with(['\u{fe0f}', '\u{20e3}']) {
            return None;
        }
        let own = self.icons.emoji(rest).filter(|(_, bytes)| *bytes > 0);
        let own_bytes = own.as_ref().map_or(0, |(_, bytes)| *bytes);
        if let Some((typed, symbol)) = emoji::leading(rest)
            && typed.trim_end_matches(EMOJI_FORM).len() > own_bytes
            && !self.is_letter(first, typed, rest)
        {
            return Some((Token::Emoji(symbol, typed), typed.len()));
        }
        let (symbol, bytes) = own?;
        let after = rest
            .get(bytes..)?
            .trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
        let size = self.icons.size(&rest[..bytes]);
        Some((Token::Icon(symbol, size), rest.len() - after.len()))
    }

    /// Whether a font draws the emoji that `rest` starts with. One of the user's fonts may draw
    /// any. A built-in font draws only signs such as ♥ and ©, unless their emoji form is asked for.
    fn is_letter(&self, first: char, emoji: &str, rest: &str) -> bool {
        let asks_for_text = rest[emoji.len()..].starts_with(TEXT_FORM);
        if emoji::is_emoji_by_default(first) && !asks_for_text {
            // The outlines of a colour font are blank, or only a part of its drawings.
            let is_plain = |face: &Typeface| {
                FontRef::from_index(&face.font.data, face.font.index)
                    .is_ok_and(|it| it.colr().is_err())
            };
            return self
                .fonts
                .own_faces()
                .any(|face| face.has(first) && is_plain(face));
        }
        let mut faces = self
            .fonts
            .candidates(FamilyId::default(), Variant::default(), false);
        emoji.len() == first.len_utf8() && faces.any(|face| face.has(first))
    }

    /// `:heart:` is the icon `heart`, and `{R}` is the icon `{R}`.
    fn named_icon(&self, rest: &str) -> Option<(Token<'a>, usize)> {
        let is_braced = rest.starts_with('{');
        let length = rest
            .bytes()
            .skip(1)
            .take(ICON_NAME_BYTES + 1)
            .position(|byte| byte == if is_braced { b'}' } else { b':' })?;
        let name = if is_braced {
            &rest[..length + 2]
        } else {
            &rest[1..=length]
        };
        if name.is_empty() || name.trim() != name {
            return None;
        }
        let name = name.to_lowercase();
        let token = if is_braced { Token::Pip } else { Token::Icon };
        let icon = token(self.icons.named(&name)?, self.icons.size(&name));
        Some((icon, length + 2))
    }

    /// A tag is text until its partner is found.
    fn tag(&mut self, at: usize) {
        let Some((end, bytes)) = tags::leading(&self.typed[at..]) else {
            return;
        };
        self.take(at, bytes);
        let (open, place) = (&mut self.open_tags[end.tag as usize], self.tokens.len());
        self.tokens.push(Token::Text(&self.typed[at..at + bytes]));
        if !end.closes {
            open.push((end, place));
        } else if let Some((start, partner)) = open.pop() {
            self.tokens[partner] = Token::Tag(start);
            self.tokens[place] = Token::Tag(end);
        }
    }

    fn keyword(&mut self, at: usize) {
        let keywords = self.keywords.filter(|_| self.verbatim == 0);
        let Some((keyword, end)) = keywords.and_then(|all| all.at(self.typed, at)) else {
            return;
        };
        self.take(at, end - at);
        self.tokens
            .push(Token::Keyword(keyword, &self.typed[at..end]));
        if self.explains
            && !keyword.reminder.is_empty()
            && self.explained.len() < REMINDERS
            && !self.explained.iter().any(|it| std::ptr::eq(*it, keyword))
        {
            self.explained.push(keyword);
            let reminder = keyword.reminder_for(&self.typed[end..]);
            let place = keyword::reminder_place(self.typed, end);
            self.reminders.extend(place.map(|place| (place, reminder)));
        }
    }

    /// Adds the reminders whose place has been reached.
    fn remind(&mut self, at: usize) {
        while let Some(due) = self.reminders.iter().position(|(place, _)| *place <= at) {
            self.take(at, 0);
            let (_, reminder) = self.reminders.remove(due);
            self.tokens.push(Token::Reminder(reminder));
        }
    }

    fn stars(&mut self, at: usize) {
        let (before, rest) = self.typed.split_at(at);
        let after = rest.trim_start_matches('*');
        let count = rest.len() - after.len();
        self.take(at, count);
        let (opens, closes) = roles(before, count, after);
        match count {
            1 | 2 => self.pair(count == 2, opens, closes),
            3 => [true, false]
                .into_iter()
                .for_each(|bold| self.pair(bold, opens, closes)),
            // One bold stretch ends and the next starts.
            4 if opens && closes && !self.waiting[1].is_empty() => {
                self.pair(true, false, true);
                self.pair(true, true, false);
            }
            _ => self.tokens.push(Token::Text(&rest[..count])),
        }
    }

    fn pair(&mut self, bold: bool, opens: bool, closes: bool) {
        let waiting = &mut self.waiting[usize::from(bold)];
        let partner = waiting.pop_if(|_| closes);
        match partner {
            Some(partner) => {
                self.tokens[partner] = Token::Stars {
                    bold,
                    role: Some(Role::Opens),
                }
            }
            None if opens => waiting.push(self.tokens.len()),
            None => {}
        }
        self.tokens.push(Token::Stars {
            bold,
            role: partner.map(|_| Role::Closes),
        });
    }
}

/// Whether stars between these two texts can open a pair, and whether they can close one.
///
/// They must touch the words that they mark, and must not look like multiplication: `2*3`, `x*2`, `(*)`.
fn roles(before: &str, count: usize, after: &str) -> (bool, bool) {
    let last = before
        .chars()
        .next_back()
        .filter(|_| !before.ends_with("\\n"))
        .unwrap_or(' ');
    let next = after
        .chars()
        .next()
        .filter(|_| !after.starts_with("\\n"))
        .unwrap_or(' ');
    let digits = [last, next]
        .iter()
        .filter(|letter| letter.is_ascii_digit())
        .count();
    let inside_word = last.is_ascii_alphanumeric() && next.is_ascii_alphanumeric();
    let is_product = digits == 2 || (count == 1 && digits == 1 && inside_word);
    let opens = !next.is_whitespace() && !is_product && !")],;/".contains(next);
    (opens, !last.is_whitespace() && (digits < 2 || count > 1))
}
