//! What `ide` says, in the protocol's shapes. The numbers are the protocol's own.

use serde_json::{Map, Value, json};

use super::Server;
use crate::diagnostic::Severity;
use crate::ide::model::{Completion, Style};
use crate::ide::{FileEdits, Heading, Location, Position, Problem, Range, Sort};

const TOKEN_TYPES: [(Style, &str); 5] = [
    (Style::Comment, "comment"),
    (Style::Keyword, "keyword"),
    (Style::Key, "property"),
    (Style::String, "string"),
    (Style::Number, "number"),
];

pub fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    let legend = json!({ "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] });
    json!({
        "serverInfo": { "name": "deckpress", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["\"", ":", " "] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": { "legend": legend, "full": true },
        },
    })
}

impl Server<'_> {
    pub(super) fn location(&self, location: &Location) -> Value {
        json!({ "uri": self.uri(&location.path), "range": location.range })
    }

    pub(super) fn diagnostic(&self, problem: &Problem) -> Value {
        let related = problem.related.iter();
        let related =
            related.map(|(at, label)| json!({ "location": self.location(at), "message": label }));
        json!({
            "range": problem.range,
            "severity": match problem.severity {
                Severity::Error => 1,
                Severity::Warning => 2,
                Severity::Note => 3,
            },
            "code": problem.code,
            "source": "deckpress",
            "message": problem.message,
            "relatedInformation": Value::from_iter(related),
        })
    }

    pub(super) fn workspace_edit(&self, edits: &FileEdits) -> Value {
        let changes = edits
            .iter()
            .map(|(path, edits)| (self.uri(path), json!(edits)));
        json!({ "changes": Map::from_iter(changes) })
    }
}

pub fn completion(option: &Completion, range: Range) -> Value {
    const PROPERTY: u8 = 10;
    const VALUE: u8 = 12;
    const KEYWORD: u8 = 14;
    let kind = match option.text.strip_prefix(&option.label) {
        Some(": ") => PROPERTY,
        Some(" ") => KEYWORD,
        _ => VALUE,
    };
    json!({
        "label": option.label,
        "kind": kind,
        "detail": option.help,
        "textEdit": { "range": range, "newText": option.text },
    })
}

pub fn symbols(headings: &[Heading]) -> Value {
    const NAMESPACE: u8 = 3;
    const METHOD: u8 = 6;
    const ARRAY: u8 = 18;
    const STRUCT: u8 = 23;
    Value::from_iter(headings.iter().map(|heading| {
        json!({
            "name": heading.name,
            "detail": heading.detail,
            "kind": match heading.sort {
                Sort::Card => STRUCT,
                Sort::Power => METHOD,
                Sort::Deck => ARRAY,
                Sort::Other => NAMESPACE,
            },
            "range": heading.whole,
            "selectionRange": heading.head,
            "children": symbols(&heading.children),
        })
    }))
}

/// Five numbers for each token. Its place is counted from that of the one before.
pub fn tokens(colors: &[(Range, Style)]) -> Value {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for &(Range { start, end }, style) in colors {
        if let Some(kind) = TOKEN_TYPES.iter().position(|&(it, _)| it == style) {
            let down = start.line - last.line;
            let across = start.character - if down == 0 { last.character } else { 0 };
            data.extend([down, across, end.character - start.character, kind, 0]);
            last = start;
        }
    }
    json!({ "data": data })
}
