//! The markup of printed text: bold, italic, line breaks and icons.

use std::sync::Arc;

use skrifa::FontRef;
use skrifa::raw::TableProvider;

use super::emoji::{self, TEXT_FORM};
use super::{IconSet, VERBATIM_END, VERBATIM_START};
use crate::scene::Symbol;
use crate::text::font::{FamilyId, Fonts, Typeface, Variant};

/// Stands for an icon in plain text: a sign that wraps like a letter and has no direction.
pub const ICON: char = '☐';
/// Bytes in the longest name that is looked for between two colons.
const ICON_NAME_BYTES: usize = 80;

/// Text with its markup taken out.
#[derive(Default)]
pub struct StyledText {
    /// Every line end is `\n` here.
    pub text: String,
    /// Where each stretch of the text ends, and how it looks.
    pub spans: Vec<(usize, SpanStyle)>,
}

pub enum SpanStyle {
    Letters(Variant),
    Icon(Arc<Symbol>),
    Emoji(Arc<Symbol>, String),
}

enum Token<'a> {
    Text(&'a str),
    Icon(Arc<Symbol>),
    Emoji(Arc<Symbol>, &'a str),
    /// One star or two, which print as typed if they find no partner.
    Stars {
        bold: bool,
        role: Option<Role>,
    },
}

#[derive(Clone, Copy)]
enum Role {
    Opens,
    Closes,
}

pub fn read(typed: &str, base: Variant, icons: &dyn IconSet, fonts: &Fonts) -> StyledText {
    let mut styled = StyledText {
        text: String::with_capacity(typed.len()),
        spans: Vec::new(),
    };
    // How many pairs of one star, and of two, stand around this place.
    let mut depth = [0_usize; 2];
    for token in Scanner::new(typed, icons, fonts).tokens() {
        let variant = Variant {
            italic: base.italic || depth[0] > 0,
            bold: base.bold || depth[1] > 0,
        };
        match token {
            Token::Text(text) => styled.push(text, variant),
            Token::Stars { bold, role: None } => {
                styled.push(if bold { "**" } else { "*" }, variant)
            }
            Token::Stars {
                bold,
                role: Some(Role::Opens),
            } => depth[usize::from(bold)] += 1,
            Token::Stars {
                bold,
                role: Some(Role::Closes),
            } => depth[usize::from(bold)] -= 1,
            Token::Icon(symbol) => {
                styled.text.push(ICON);
                styled
                    .spans
                    .push((styled.text.len(), SpanStyle::Icon(symbol)));
            }
            Token::Emoji(symbol, text) => {
                styled.text.push(ICON);
                let emoji = SpanStyle::Emoji(symbol, text.to_owned());
                styled.spans.push((styled.text.len(), emoji));
            }
        }
    }
    styled
}

impl StyledText {
    fn push(&mut self, text: &str, variant: Variant) {
        if text.is_empty() {
            return;
        }
        self.text.push_str(text);
        match self.spans.last_mut() {
            Some((end, SpanStyle::Letters(last))) if *last == variant => *end = self.text.len(),
            _ => self
                .spans
                .push((self.text.len(), SpanStyle::Letters(variant))),
        }
    }
}

/// Cuts text into tokens in one pass, and pairs its stars.
struct Scanner<'a> {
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
}

impl<'a> Scanner<'a> {
    fn new(typed: &'a str, icons: &'a dyn IconSet, fonts: &'a Fonts) -> Self {
        let waiting = Default::default();
        Self {
            typed,
            icons,
            fonts,
            tokens: Vec::new(),
            pending: 0,
            waiting,
            verbatim: 0,
        }
    }

    fn tokens(mut self) -> Vec<Token<'a>> {
        for (at, letter) in self.typed.char_indices() {
            if at >= self.pending && !letter.is_ascii_alphabetic() && letter != ' ' {
                self.step(at, letter);
            }
        }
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
            // A soft hyphen: words are not hyphenated.
            '\u{ad}' => (Token::Text(""), letter.len_utf8()),
            '\\' if is_markup && rest.starts_with("\\n") => (Token::Text("\n"), 2),
            _ => match self.emoji(rest, letter) {
                Some(icon) => icon,
                None if is_markup && letter == '*' => return self.stars(at),
                None if is_markup && letter == ':' => match self.named_icon(rest) {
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
            && typed.len() > own_bytes
            && !self.is_letter(first, typed, rest)
        {
            return Some((Token::Emoji(symbol, typed), typed.len()));
        }
        let (symbol, bytes) = own?;
        let after = rest
            .get(bytes..)?
            .trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
        Some((Token::Icon(symbol), rest.len() - after.len()))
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

    fn named_icon(&self, rest: &str) -> Option<(Token<'a>, usize)> {
        let length = rest
            .bytes()
            .skip(1)
            .take(ICON_NAME_BYTES + 1)
            .position(|byte| byte == b':')?;
        let name = &rest[1..=length];
        if name.is_empty() || name.trim() != name {
            return None;
        }
        Some((
            Token::Icon(self.icons.named(&name.to_lowercase())?),
            length + 2,
        ))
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
