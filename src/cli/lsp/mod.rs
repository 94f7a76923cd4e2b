//! `deckpress lsp`: the Language Server Protocol on standard input and output, over [`Editor`].

mod requests;
mod shapes;
mod uri;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use serde_json::{Value, json};

use super::console::{Console, Failed};
use super::disk::Disk;
use crate::ide::{Editor, Problem};

/// How often the disk is asked whether a picture, a spreadsheet or a closed file has changed.
const POLL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Some editors add this. It changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

type Outcome<T> = Result<T, Box<dyn Error>>;

pub fn run(console: &mut Console) -> Result<(), Failed> {
    let (connection, threads) = Connection::stdio();
    let served = serve(&connection);
    drop(connection);
    // After an error, the thread that reads may wait for ever.
    let ended = served.and_then(|was_shut_down| match threads.join() {
        Ok(()) if !was_shut_down => Err("the editor left without `shutdown`".into()),
        joined => Ok(joined?),
    });
    ended.map_err(|error| {
        console.tell(&format!(
            "the language server has stopped: {error}\n  help: this command is for a text editor to run\n"
        ));
        Failed
    })
}

struct Server<'a> {
    connection: &'a Connection,
    editor: Editor<'a>,
    /// The open files, each with its address as the editor spells it.
    open: BTreeMap<PathBuf, String>,
    /// The problems that the editor has been sent, by address.
    shown: BTreeMap<String, Vec<Problem>>,
    /// A text has changed since then.
    is_behind: bool,
}

/// Answers until the editor leaves. Tells whether it asked to shut down first, as it should.
fn serve(connection: &Connection) -> Outcome<bool> {
    let start = connection.initialize_start()?;
    connection.initialize_finish(start.0, shapes::capabilities())?;
    let listed = start.1["workspaceFolders"].as_array().into_iter().flatten();
    let folders = listed.map(|it| &it["uri"]).chain([&start.1["rootUri"]]);
    let mut folders = Vec::from_iter(folders.filter_map(|it| uri::path(it.as_str()?)));
    folders.dedup();
    let disk = Disk::default();
    let mut server = Server {
        connection,
        editor: Editor::new(&disk, folders),
        open: BTreeMap::new(),
        shown: BTreeMap::new(),
        is_behind: false,
    };
    let mut is_shut_down = false;
    loop {
        // Key presses that have piled up are all taken before the cards are checked.
        let wait = if server.is_behind {
            Duration::from_millis(5)
        } else {
            POLL
        };
        match connection.receiver.recv_timeout(wait) {
            Ok(Message::Request(request)) => {
                let response = match request.method.as_str() {
                    _ if is_shut_down => Err((
                        ErrorCode::InvalidRequest,
                        "The server has shut down.".into(),
                    )),
                    "shutdown" => Ok(Value::Null),
                    method => {
                        server.catch_up()?;
                        server.answer(method, &request.params)
                    }
                };
                is_shut_down |= request.method == "shutdown";
                connection.sender.send(Message::Response(match response {
                    Ok(result) => Response::new_ok(request.id, result),
                    Err((code, message)) => Response::new_err(request.id, code as i32, message),
                }))?;
            }
            Ok(Message::Notification(told)) if told.method == "exit" => return Ok(is_shut_down),
            Ok(Message::Notification(told)) => server.take(&told.method, &told.params),
            Ok(Message::Response(_)) => {}
            Err(error) if error.is_disconnected() => return Ok(is_shut_down),
            Err(_) if is_shut_down => {}
            Err(_) => {
                server.is_behind = server.is_behind || server.editor.is_stale();
                server.catch_up()?;
            }
        }
    }
}

impl Server<'_> {
    fn take(&mut self, method: &str, params: &Value) {
        let document = &params["textDocument"];
        let Some(address) = document["uri"].as_str() else {
            return;
        };
        let path = uri::document(address);
        let changes = params["contentChanges"].as_array();
        let text = changes.and_then(|all| all.last()).unwrap_or(document)["text"].as_str();
        match (method, text) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                self.editor.set_text(&path, text.to_owned());
                self.open.insert(path, address.to_owned());
            }
            ("textDocument/didClose", _) => {
                self.editor.close(&path);
                self.open.remove(&path);
            }
            ("textDocument/didSave", _) => self.editor.look_again(),
            _ => return,
        }
        self.is_behind = true;
    }

    /// Sends the problems of the open files, and of the others whose problems have changed.
    fn catch_up(&mut self) -> Outcome<()> {
        if !std::mem::take(&mut self.is_behind) {
            return Ok(());
        }
        let problems = self.editor.problems().into_iter();
        let mut now = BTreeMap::from_iter(problems.map(|(path, all)| (self.uri(&path), all)));
        for address in self.open.values() {
            now.entry(address.clone()).or_default();
        }
        let gone = self.shown.keys().filter(|it| !now.contains_key(*it));
        let is_news = |(address, all): &(&String, &Vec<Problem>)| {
            self.shown.get(*address) != Some(all) || self.open.values().any(|it| it == *address)
        };
        let none = Vec::new();
        for (address, all) in gone.map(|it| (it, &none)).chain(now.iter().filter(is_news)) {
            let diagnostics = Value::from_iter(all.iter().map(|it| self.diagnostic(it)));
            self.connection
                .sender
                .send(Message::Notification(Notification {
                    method: "textDocument/publishDiagnostics".to_owned(),
                    params: json!({ "uri": address, "diagnostics": diagnostics }),
                }))?;
        }
        self.shown = now;
        Ok(())
    }

    fn uri(&self, path: &Path) -> String {
        self.open
            .get(path)
            .cloned()
            .unwrap_or_else(|| uri::of(path))
    }
}
