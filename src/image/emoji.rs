//! The colour emoji that are built in. Each is read when it is first drawn.

use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;
use twemoji_assets::svg::SvgTwemojiAsset;
use unicode_properties::emoji::{is_regional_indicator, is_tag_character};
use unicode_properties::{EmojiStatus, UnicodeEmoji};

use super::svg;
use crate::lock::locked;
use crate::scene::Symbol;

/// After a sign such as ♥, these ask for the letter or for the emoji.
pub const TEXT_FORM: char = '\u{fe0e}';
pub const EMOJI_FORM: char = '\u{fe0f}';
const JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';
/// No emoji has more characters than this.
const LONGEST: usize = 10;

/// The drawing of one emoji, typed with or without [`EMOJI_FORM`].
pub fn symbol(emoji: &str) -> Option<Arc<Symbol>> {
    static READ: LazyLock<Mutex<FxHashMap<&str, Arc<Symbol>>>> = LazyLock::new(Mutex::default);
    let read = || locked(&READ);
    let bare = emoji.replace(EMOJI_FORM, "");
    let asset = file(&bare).or_else(|| file(&fully_qualified(&bare)))?;
    if let Some(symbol) = read().get(asset.emoji) {
        return Some(symbol.clone());
    }
    let symbol = svg::open(emoji, asset.as_bytes()).ok()?.symbol;
    read().insert(asset.emoji, symbol.clone());
    Some(symbol)
}

/// The only use of the table. It reads no more than the start of a long text.
fn file(emoji: &str) -> Option<&'static SvgTwemojiAsset> {
    SvgTwemojiAsset::from_emoji(emoji).filter(|_| emoji.chars().count() <= LONGEST)
}

/// The longest emoji that `text` starts with, as typed, and its drawing.
pub fn leading(text: &str) -> Option<(&str, Arc<Symbol>)> {
    let first = text
        .chars()
        .next()
        .filter(|first| !first.is_alphabetic() || first.is_emoji_char())?;
    let mut ends = vec![first.len_utf8()];
    let mut last = first;
    for (place, (at, next)) in text.char_indices().enumerate().take(LONGEST + 2).skip(1) {
        let is_flag = place == 1 && is_regional_indicator(first) && is_regional_indicator(next);
        let is_part = matches!(next, EMOJI_FORM | JOINER | KEYCAP) || is_tag_character(next);
        if !(is_flag || is_part || is_skin_tone(next) || last == JOINER) {
            break;
        }
        ends.push(at + next.len_utf8());
        last = next;
    }
    let mut starts = ends.into_iter().rev().map(|end| &text[..end]);
    starts.find_map(|emoji| Some((emoji, symbol(emoji)?)))
}

/// Whether Unicode shows this character as an emoji even without [`EMOJI_FORM`].
pub fn is_emoji_by_default(letter: char) -> bool {
    use EmojiStatus::*;
    matches!(
        letter.emoji_status(),
        EmojiPresentation
            | EmojiPresentationAndModifierBase
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierAndEmojiComponent
    )
}

fn is_skin_tone(letter: char) -> bool {
    ('\u{1f3fb}'..='\u{1f3ff}').contains(&letter)
}

/// With [`EMOJI_FORM`] wherever Unicode asks for it, as the table spells joined emoji.
fn fully_qualified(bare: &str) -> String {
    let mut spelled = String::new();
    let mut letters = bare.chars().peekable();
    while let Some(letter) = letters.next() {
        spelled.push(letter);
        let has_tone = letters.peek().copied().is_some_and(is_skin_tone);
        if letter != JOINER && !is_emoji_by_default(letter) && !has_tone {
            spelled.push(EMOJI_FORM);
        }
    }
    spelled
}
