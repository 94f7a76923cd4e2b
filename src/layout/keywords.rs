//! Reads `keyword` items.

use super::assets::short_text;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Value;
use crate::game::schema::KEYWORD;
use crate::syntax::Block;
use crate::text::{Keyword, Keywords};

const REMINDER_LETTERS: usize = 999;
/// The most keywords, with their other forms.
const FORMS: usize = 999;

/// The keywords of these items, each of which has its name with it.
pub fn read(items: &[(&str, &Block)], diagnostics: &mut Vec<Diagnostic>) -> Keywords {
    let (mut keywords, mut forms) = (Keywords::default(), 0);
    for (name, block) in items {
        let keyword = keyword(name, block, diagnostics);
        forms += 1 + keyword.also.len();
        if forms > FORMS {
            let message = format!("there are more than {FORMS} keywords and forms of them");
            let error = Diagnostic::error(Code::TooLarge, message).at(block.span);
            diagnostics.push(error.help("take some out"));
            break;
        }
        keywords.add(keyword);
    }
    keywords
}

fn keyword(name: &str, block: &Block, diagnostics: &mut Vec<Diagnostic>) -> Keyword {
    KEYWORD.check(block, diagnostics);
    let reminder = short_text(&KEYWORD, block, "reminder", REMINDER_LETTERS, diagnostics);
    let mut value = |key| KEYWORD.value(block, key, diagnostics);
    let reminder = reminder.as_deref().unwrap_or_default().trim();
    let in_brackets = reminder
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'));
    let also = block.field("also").into_iter().flat_map(|it| &it.values);
    Keyword {
        name: name.trim().to_owned(),
        also: also.map(|form| form.text.trim().to_owned()).collect(),
        color: value("color").color(),
        bold: value("bold") != Value::Flag(false),
        italic: value("italic") == Value::Flag(true),
        reminder: in_brackets
            .filter(|it| !it.contains('('))
            .unwrap_or(reminder)
            .to_owned(),
    }
}
