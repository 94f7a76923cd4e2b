//! Text to a string literal, and back.

use super::lines::is_space;
use super::reader::is_values;

/// Any text as a literal that reads back the same.
pub fn quote(text: &str) -> String {
    let escaped = text.replace('"', "\\\"");
    let literal = if text.contains('\n') {
        let indented = |line: &str| match line {
            "" => "\n".to_owned(),
            _ => format!("  {line}\n"),
        };
        let lines: String = escaped.split('\n').map(indented).collect();
        format!("\"\"\"\n{lines}\"\"\"")
    } else if text.ends_with('\\') {
        format!("\"\"\"{escaped}\"\"\"")
    } else {
        format!("\"{escaped}\"")
    };
    match unquote(&literal) == text && !text.contains(['\r', '\0']) {
        true => literal,
        false => format!("${}", serde_json::Value::from(text)),
    }
}

/// The text as typed if it is one line of values with commas between them, and else as a string.
pub fn literal(text: &str) -> String {
    match !text.contains(['\n', '\r', '\0']) && is_values(text.trim()) {
        true => text.trim().to_owned(),
        false => quote(text),
    }
}

/// What a string literal says.
pub(super) fn unquote(literal: &str) -> String {
    let between = |open: &str, close: &str| literal.strip_prefix(open)?.strip_suffix(close);
    if let Some(json) = literal.strip_prefix('$') {
        return serde_json::from_str(json).unwrap_or_else(|_| unquote(json));
    }
    match between("\"\"\"", "\"\"\"") {
        Some(inner) => dedent(inner).replace("\\\"", "\""),
        None => (between("\"", "\"").or_else(|| between("“", "”")))
            .unwrap_or_default()
            .replace("\\\"", "\""),
    }
}

/// Takes off the first and last line break, and the indent that all lines share.
pub(super) fn dedent(inner: &str) -> String {
    let inner = inner.replace("\r\n", "\n").replace('\r', "\n");
    let blank = |line: &&str| line.chars().all(is_space);
    let mut lines: Vec<&str> = inner.split('\n').collect();
    if lines.len() == 1 {
        return inner;
    }
    lines.pop_if(|last| blank(last));
    let mut lines = lines.into_iter();
    // Text right after the opening quotes has no indent of its own.
    let first = lines.next().filter(|first| !blank(first));
    let indent = |line: &str| line.chars().take_while(|&c| is_space(c)).count();
    let shared = lines
        .clone()
        .filter(|line| !blank(line))
        .map(indent)
        .min()
        .unwrap_or(0);
    let cut = |line: &str| {
        if blank(&line) {
            String::new()
        } else {
            line.chars().skip(shared).collect()
        }
    };
    first
        .map(str::to_owned)
        .into_iter()
        .chain(lines.map(cut))
        .collect::<Vec<String>>()
        .join("\n")
}
