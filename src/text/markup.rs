//! The markup of printed text: bold, italic, tags, line breaks, icons and keywords.

use std::sync::Arc;

use super::language::Quotes;
use super::scanner::{Role, Scanner, Token};
use super::tags::{Tag, TagEnd};
use super::{Format, IconSet, KeywordUse, Position, Style};
use crate::font::{Fonts, Variant};
use crate::scene::Symbol;

/// Stands for an icon in plain text: a sign that wraps like a letter and has no direction.
pub const ICON: char = '☐';
/// The same for an icon beside which a row of icons does not wrap.
const PIP: char = '☒';

/// Text with its markup taken out.
#[derive(Default)]
pub struct StyledText {
    /// Every line end is `\n` here.
    pub text: String,
    pub spans: Vec<Span>,
    /// The bytes before which a word may be hyphenated, in order.
    pub hyphens: Vec<usize>,
    quotes: Option<Quotes>,
}

/// A stretch of the text, from the end of the one before.
pub struct Span {
    pub end: usize,
    pub content: Content,
    pub format: Format,
}

pub enum Content {
    Letters,
    /// An icon, and its size as a multiple of the usual one.
    Icon(Arc<Symbol>, f32),
    Emoji(Arc<Symbol>, String),
}

pub fn read(typed: &str, style: Style, icons: &dyn IconSet, fonts: &Fonts) -> StyledText {
    let mut styled = StyledText {
        text: String::with_capacity(typed.len()),
        quotes: style.smart_quotes.then(|| Quotes::new(style.language)),
        ..StyledText::default()
    };
    styled.read(typed, style, icons, fonts);
    if style.hyphenate {
        style.language.hyphenate(&styled.text, &mut styled.hyphens);
    }
    styled
}

/// The pairs of stars and tags that stand around a place.
#[derive(Default)]
struct Open {
    /// How many pairs of one star, and of two.
    stars: [usize; 2],
    /// For each sort of tag, the opening ones from the outside in.
    tags: [Vec<TagEnd>; 5],
}

impl Open {
    fn format(&self, style: Style) -> Format {
        let innermost = |tag: Tag| self.tags[tag as usize].last();
        Format {
            variant: Variant {
                italic: style.italic || self.stars[0] > 0,
                bold: style.bold || self.stars[1] > 0,
            },
            color: innermost(Tag::Span).and_then(|span| span.color),
            underline: innermost(Tag::Underline).is_some(),
            strike: innermost(Tag::Strike).is_some(),
            position: match (innermost(Tag::Superscript), innermost(Tag::Subscript)) {
                (Some(_), _) => Position::Superscript,
                (_, Some(_)) => Position::Subscript,
                _ => Position::Baseline,
            },
        }
    }
}

impl StyledText {
    fn read(&mut self, typed: &str, style: Style, icons: &dyn IconSet, fonts: &Fonts) {
        let mut open = Open::default();
        for token in Scanner::new(typed, icons, fonts, style.keywords).tokens() {
            let mut format = open.format(style);
            match token {
                Token::Text(text) => self.push(text, format),
                Token::Stars { bold, role } => match role {
                    None => self.push(if bold { "**" } else { "*" }, format),
                    Some(Role::Opens) => open.stars[usize::from(bold)] += 1,
                    Some(Role::Closes) => open.stars[usize::from(bold)] -= 1,
                },
                Token::Tag(end) if end.closes => drop(open.tags[end.tag as usize].pop()),
                Token::Tag(start) => open.tags[start.tag as usize].push(start),
                Token::Icon(symbol, size) => {
                    self.push_icon(ICON, Content::Icon(symbol, size), format)
                }
                Token::Pip(symbol, size) => {
                    self.push_icon(PIP, Content::Icon(symbol, size), format)
                }
                Token::Emoji(symbol, text) => {
                    self.push_icon(ICON, Content::Emoji(symbol, text.to_owned()), format)
                }
                Token::SoftHyphen => self.hyphens.push(self.text.len()),
                Token::Keyword(keyword, text) => {
                    format.variant.bold |= keyword.bold;
                    format.variant.italic |= keyword.italic;
                    format.color = format.color.or(keyword.color);
                    self.push(text, format);
                }
                Token::Reminder(reminder) => {
                    let (italic, keywords) = (true, KeywordUse::Plain);
                    let style = Style {
                        italic,
                        keywords,
                        ..style
                    };
                    self.read(&format!(" ({reminder})"), style, icons, fonts);
                }
            }
        }
    }

    fn push(&mut self, mut text: &str, format: Format) {
        if text.is_empty() {
            return;
        }
        while let Some(quotes) = &mut self.quotes
            && let Some(at) = text.find(['"', '\''])
        {
            self.text.push_str(&text[..at]);
            let is_single = text[at..].starts_with('\'');
            text = &text[at + 1..];
            let curled = quotes.curl(is_single, &self.text, text);
            self.text.push_str(curled);
        }
        self.text.push_str(text);
        let (end, content) = (self.text.len(), Content::Letters);
        match self.spans.last_mut() {
            Some(last) if matches!(last.content, Content::Letters) && last.format == format => {
                last.end = end
            }
            _ => self.spans.push(Span {
                end,
                content,
                format,
            }),
        }
    }

    fn push_icon(&mut self, sign: char, content: Content, format: Format) {
        self.text.push(sign);
        let end = self.text.len();
        self.spans.push(Span {
            end,
            content,
            format,
        });
    }
}
