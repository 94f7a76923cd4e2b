//! Reads `keyword` items.

use crate::diagnostic::Diagnostic;
use crate::game::Value;
use crate::game::schema::KEYWORD;
use crate::syntax::Block;
use crate::text::Keyword;

pub fn read(name: &str, block: &Block, diagnostics: &mut Vec<Diagnostic>) -> Keyword {
    KEYWORD.check(block, diagnostics);
    let mut value = |key| KEYWORD.value(block, key, diagnostics);
    let reminder = value("reminder");
    let reminder = reminder.as_str().unwrap_or_default().trim();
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
