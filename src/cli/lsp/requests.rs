//! The answer to each request.

use std::path::Path;

use lsp_server::ErrorCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Server, shapes, uri};
use crate::ide::{Position, Range, Refusal};

type Answer = Result<Value, (ErrorCode, String)>;

impl Server<'_> {
    pub(super) fn answer(&mut self, method: &str, params: &Value) -> Answer {
        let lacks = |what: &str| {
            (
                ErrorCode::InvalidParams,
                format!("{method} needs `{what}`."),
            )
        };
        let refused = |refusal: Refusal| (ErrorCode::RequestFailed, refusal.to_string());
        let path = params["textDocument"]["uri"].as_str().map(uri::document);
        let path = || path.as_deref().ok_or_else(|| lacks("textDocument"));
        let at = || Position::deserialize(&params["position"]).map_err(|_| lacks("position"));
        Ok(
            match method.strip_prefix("textDocument/").unwrap_or_default() {
                "codeAction" => {
                    let range = Range::deserialize(&params["range"]).map_err(|_| lacks("range"))?;
                    self.fixes(path()?, range)
                }
                "completion" => {
                    let sign = params["context"]["triggerCharacter"].as_str();
                    let (range, options) = self
                        .editor
                        .complete(path()?, at()?, sign)
                        .unwrap_or_default();
                    Value::from_iter(options.iter().map(|it| shapes::completion(it, range)))
                }
                "hover" => {
                    let text = self.editor.hover(path()?, at()?);
                    Value::from(
                        text.map(|it| json!({ "contents": { "kind": "plaintext", "value": it } })),
                    )
                }
                "definition" => {
                    let places = self.editor.definitions(path()?, at()?);
                    Value::from_iter(places.iter().map(|it| self.location(it)))
                }
                "references" => {
                    let with_own = params["context"]["includeDeclaration"] == true;
                    let places = self.editor.references(path()?, at()?, with_own);
                    Value::from_iter(places.iter().map(|it| self.location(it)))
                }
                "prepareRename" => {
                    let (range, name) = self.editor.renamable(path()?, at()?).map_err(refused)?;
                    json!({ "range": range, "placeholder": name })
                }
                "rename" => {
                    let name = params["newName"].as_str().ok_or_else(|| lacks("newName"))?;
                    let edits = self.editor.rename(path()?, at()?, name).map_err(refused)?;
                    self.workspace_edit(&edits)
                }
                "documentSymbol" => {
                    shapes::symbols(&self.editor.outline(path()?).unwrap_or_default())
                }
                "formatting" => json!(self.editor.format(path()?)),
                "semanticTokens/full" => shapes::tokens(&self.editor.colors(path()?)),
                _ => return Err((ErrorCode::MethodNotFound, format!("There is no {method}."))),
            },
        )
    }

    /// The fixes for the problems on these lines.
    fn fixes(&self, path: &Path, lines: Range) -> Value {
        let mut actions = Vec::new();
        for problem in self.shown.get(&self.uri(path)).into_iter().flatten() {
            let Range { start, end } = problem.range;
            if start.line <= lines.end.line && lines.start.line <= end.line {
                actions.extend(problem.fixes.iter().map(|fix| {
                    json!({
                        "title": fix.title,
                        "kind": "quickfix",
                        "isPreferred": fix.certain,
                        "diagnostics": [self.diagnostic(problem)],
                        "edit": self.workspace_edit(&fix.edits),
                    })
                }));
            }
        }
        actions.into()
    }
}
