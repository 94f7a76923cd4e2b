//! A phrase or a string read as an expression, before its names have a meaning.

use pest::Parser;
use pest::iterators::Pair;

use super::grammar::{Grammar, Rule};
use super::string::unquote;
use super::{Quantity, Value, ValueKind, Word, canonical};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Formula {
    pub kind: FormulaKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FormulaKind {
    Quantity(Quantity),
    /// `#c0392b`.
    Hex(String),
    /// A string, which may hold `{…}`.
    Text(Vec<Piece>),
    /// One or more canonical words.
    Name(String),
    Negative(Box<Formula>),
    Not(Box<Formula>),
    /// Operators of one precedence, applied from left to right.
    Chain(Box<Formula>, Vec<(Operator, Formula)>),
    /// The value, the least and the most.
    Between(Box<[Formula; 3]>),
    /// The condition and the two branches.
    If(Box<[Formula; 3]>),
    Call(Word, Vec<Argument>),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Formula(Formula),
}

/// `cards where attack > 0`.
#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Formula,
    pub filter: Option<Formula>,
    /// If the value is one string: what it says, with its `{…}` as typed.
    pub literal: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Formula {
    /// Reads a field's value as an expression.
    pub fn parse(value: &Value) -> Result<Self, Diagnostic> {
        let kind = match (value.kind, value.quantity()) {
            (_, Some(quantity)) => FormulaKind::Quantity(quantity),
            (ValueKind::Text, _) => FormulaKind::Text(pieces(&value.text, value.span, 0)?),
            _ => return phrase(&value.text, value.span, 0),
        };
        Ok(Self {
            kind,
            span: value.span,
        })
    }
}

impl Argument {
    /// Reads a field's value as a group, with an optional `where`.
    pub fn parse(value: &Value) -> Result<Self, Diagnostic> {
        let reader = Reader {
            span: value.span,
            depth: 0,
        };
        reader.argument(reader.whole(Rule::selection, &value.text)?)
    }
}

fn phrase(text: &str, span: Span, depth: usize) -> Result<Formula, Diagnostic> {
    // Most values in a layout are one word, and the parser takes long to find that out.
    let is_word = text.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_word && !text.is_empty() && Grammar::parse(Rule::name, text).is_ok() {
        let kind = FormulaKind::Name(canonical(text));
        return Ok(Formula { kind, span });
    }
    let reader = Reader { span, depth };
    reader.formula(reader.whole(Rule::formula, text)?)
}

/// Splits a string at its `{…}`. `span` holds the string with its quotes.
fn pieces(text: &str, span: Span, depth: usize) -> Result<Vec<Piece>, Diagnostic> {
    // Only in a plain string with no escapes is each letter where it seems to be.
    let exact = span.range().len() == text.len() + 2;
    let mut pieces = Vec::new();
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('{') {
        plain.push_str(&before.replace("}}", "}"));
        let closed = after.split_once('}').filter(|_| !after.starts_with('{'));
        let Some((inner, after_brace)) = closed else {
            plain.push('{');
            match after.strip_prefix('{') {
                Some(after) => rest = after,
                None => {
                    rest = after;
                    break;
                }
            }
            continue;
        };
        let start = text.len() - after.len() + 1;
        let place = if exact {
            span.part(start..start + inner.len())
        } else {
            span
        };
        pieces.push(Piece::Text(std::mem::take(&mut plain)));
        pieces.push(Piece::Formula(phrase(inner, place, depth + 1)?));
        rest = after_brace;
    }
    pieces.push(Piece::Text(plain + &rest.replace("}}", "}")));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Ok(pieces)
}

type Children<'a> = std::iter::Peekable<std::vec::IntoIter<Pair<'a, Rule>>>;

/// The parts of a pair, without its comments.
fn children(pair: Pair<'_, Rule>) -> Children<'_> {
    let parts = pair
        .into_inner()
        .filter(|part| part.as_rule() != Rule::comment);
    parts.collect::<Vec<Pair<Rule>>>().into_iter().peekable()
}

/// Passes over the levels of precedence that hold no operator, which keeps the recursion shallow.
fn innermost(mut pair: Pair<'_, Rule>) -> Pair<'_, Rule> {
    use Rule::{and_expr, not_expr, or_expr, product, sum};
    while [or_expr, and_expr, not_expr, sum, product].contains(&pair.as_rule()) {
        let mut parts = pair.clone().into_inner();
        match (parts.next(), parts.next()) {
            (Some(only), None) => pair = only,
            _ => break,
        }
    }
    pair
}

/// Builds the formula whose text is at a span.
#[derive(Clone, Copy)]
struct Reader {
    span: Span,
    depth: usize,
}

impl Reader {
    /// Parses all of `text`, after making sure that the parser's own stack will stay shallow.
    fn whole(self, rule: Rule, text: &str) -> Result<Pair<'_, Rule>, Diagnostic> {
        let too_deep = |depth: usize| self.depth + depth > limits::NESTING;
        // Each level takes at least one letter, so a short text needs no closer look.
        if text.len() > limits::EXPRESSION_BYTES
            || (too_deep(text.len()) && too_deep(nesting(text)))
        {
            let message = format!(
                "this expression is nested more than {} deep, or has more than {} letters",
                limits::NESTING,
                limits::EXPRESSION_BYTES
            );
            return Err(Diagnostic::error(Code::TooLarge, message)
                .at(self.span)
                .help("make it simpler"));
        }
        let all = Grammar::parse(rule, text)
            .ok()
            .and_then(|mut pairs| pairs.next());
        let mut parts = all
            .into_iter()
            .flat_map(children)
            .filter(|part| part.as_rule() != Rule::EOI);
        match (parts.next(), parts.next()) {
            (Some(read), None) if read.as_rule() != Rule::rest => Ok(read),
            (first, second) => Err(self.unreadable(second.or(first))),
        }
    }

    fn unreadable(self, unread: Option<Pair<Rule>>) -> Diagnostic {
        let Some(unread) = unread else {
            return Diagnostic::error(Code::Syntax, "an expression is missing here")
                .at(self.span)
                .help("write one, such as {name}; for a brace itself write {{");
        };
        let rest = unread.as_str();
        let help = match canonical(rest).split(' ').next() {
            Some("if") => "write it like this: if hearts > 5 then red else blue",
            Some("between") => "write it like this: hearts between 1 and 8",
            Some("where") => "`where` belongs in a group: count(cards where attack > 0)",
            _ if rest.trim_matches(['<', '>', '=', '!', ' ']).is_empty() => {
                "write what to compare with after it, like this: hearts <= 4"
            }
            _ if rest.starts_with(['<', '>']) => "compare two things at a time, or use `between`",
            _ => "an expression looks like this: attack + defense <= 10; text goes in quotes",
        };
        Diagnostic::error(
            Code::Syntax,
            format!("I cannot read `{}` in this expression", shortened(rest)),
        )
        .at(self.place(&unread))
        .help(help)
    }

    fn place(self, pair: &Pair<Rule>) -> Span {
        match pair.get_input().len() == self.span.range().len() {
            true => self.span.part(pair.as_span().start()..pair.as_span().end()),
            false => self.span,
        }
    }

    fn next(self, parts: &mut Children) -> Result<Formula, Diagnostic> {
        self.formula(parts.next().ok_or_else(|| self.unreadable(None))?)
    }

    fn formula(self, pair: Pair<Rule>) -> Result<Formula, Diagnostic> {
        let pair = innermost(pair);
        let (span, typed) = (self.place(&pair), pair.as_str());
        let mut parts = children(pair.clone());
        let kind = match pair.as_rule() {
            Rule::quantity => FormulaKind::Quantity(Quantity::parse(typed).ok_or_else(|| {
                Diagnostic::error(
                    Code::WrongType,
                    format!("`{}` is not a number that I know", shortened(typed)),
                )
                .at(span)
                .help("write a plain number, or one with mm, cm, in, pt or %")
            })?),
            Rule::hex => FormulaKind::Hex(typed.to_owned()),
            Rule::name => FormulaKind::Name(canonical(typed)),
            Rule::long | Rule::straight | Rule::curly | Rule::exact => {
                FormulaKind::Text(pieces(&unquote(typed), span, self.depth)?)
            }
            Rule::negative => FormulaKind::Negative(Box::new(self.next(&mut parts)?)),
            Rule::choice => {
                let mut next = || self.next(&mut parts);
                FormulaKind::If(Box::new([next()?, next()?, next()?]))
            }
            Rule::call => {
                let name = parts.next().ok_or_else(|| self.unreadable(None))?;
                let name = Word {
                    text: canonical(name.as_str()),
                    span: self.place(&name),
                };
                FormulaKind::Call(
                    name,
                    parts
                        .map(|part| self.argument(part))
                        .collect::<Result<_, _>>()?,
                )
            }
            Rule::not_expr => return self.not_expr(parts, span),
            rule => return self.chain(rule, parts, span),
        };
        Ok(Formula { kind, span })
    }

    fn argument(self, pair: Pair<Rule>) -> Result<Argument, Diagnostic> {
        let mut parts = children(pair);
        let first = parts.peek().cloned().map(innermost);
        let string = first.filter(|it| super::reader::is_string(it.as_rule()));
        let value = self.next(&mut parts)?;
        Ok(Argument {
            value,
            literal: string.map(|it| unquote(it.as_str())),
            filter: parts.next().map(|part| self.formula(part)).transpose()?,
        })
    }

    fn not_expr(self, mut parts: Children, span: Span) -> Result<Formula, Diagnostic> {
        let mut nots = 0;
        while parts.peek().is_some_and(|part| part.as_rule() == Rule::not) {
            parts.next();
            nots += 1;
        }
        let mut formula = self.chain(Rule::not_expr, parts, span)?;
        for _ in 0..nots {
            formula = Formula {
                kind: FormulaKind::Not(Box::new(formula)),
                span,
            };
        }
        Ok(formula)
    }

    fn chain(self, rule: Rule, mut parts: Children, span: Span) -> Result<Formula, Diagnostic> {
        let first = self.next(&mut parts)?;
        let mut rest = Vec::new();
        while let Some(part) = parts.peek().cloned() {
            let operator = match (rule, part.as_str()) {
                (Rule::or_expr, _) => Operator::Or,
                (Rule::and_expr, _) => Operator::And,
                (_, _) if part.as_rule() == Rule::within => {
                    parts.next();
                    let all = [first, self.next(&mut parts)?, self.next(&mut parts)?];
                    return Ok(Formula {
                        kind: FormulaKind::Between(Box::new(all)),
                        span,
                    });
                }
                (_, typed) => {
                    parts.next();
                    operator(typed)
                }
            };
            rest.push((operator, self.next(&mut parts)?));
        }
        Ok(match rest.is_empty() {
            true => first,
            false => Formula {
                kind: FormulaKind::Chain(Box::new(first), rest),
                span,
            },
        })
    }
}

fn operator(typed: &str) -> Operator {
    match typed {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" | "×" => Operator::Multiply,
        "/" => Operator::Divide,
        "<" => Operator::Less,
        ">" => Operator::More,
        "<=" | "≤" => Operator::AtMost,
        ">=" | "≥" => Operator::AtLeast,
        "!=" | "≠" => Operator::Unequal,
        _ => Operator::Equal,
    }
}

/// How deep an expression nests, at most: by parentheses, `if`, `not` and minus signs.
fn nesting(text: &str) -> usize {
    #[derive(Clone, Copy, Default)]
    struct Level {
        depth: usize,
        nots: usize,
        signs: usize,
    }
    let (mut level, mut outside, mut deepest) = (Level::default(), Vec::new(), 0);
    let lexemes = Grammar::parse(Rule::lexemes, text).into_iter().flatten();
    for lexeme in lexemes.filter(|lexeme| lexeme.as_rule() != Rule::comment) {
        let signs = std::mem::take(&mut level.signs);
        match lexeme.as_str().to_ascii_lowercase().as_str() {
            "(" => {
                outside.push(level);
                level.depth += (std::mem::take(&mut level.nots) + signs).max(1);
            }
            ")" => level = outside.pop().unwrap_or(level),
            "if" => level.depth += 1 + std::mem::take(&mut level.nots) + signs,
            "not" => level.nots += 1,
            "-" => level.signs = signs + 1,
            "and" | "or" | "," => level.nots = 0,
            _ => {}
        }
        deepest = deepest.max(level.depth + level.nots + level.signs);
    }
    deepest
}
