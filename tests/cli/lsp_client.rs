//! A small editor that talks to `deckpress lsp`. Places are named by the text that stands there.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::project::Project;

pub struct Client {
    pub project: Project,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// The open files.
    texts: BTreeMap<String, String>,
    problems: BTreeMap<String, Value>,
}

impl Client {
    pub fn new(project: Project) -> Self {
        let mut command = project.command(&["lsp"]);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = piped.spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stdout) {
                drop(sender.send(message));
            }
        });
        let mut client = Self {
            project,
            input: server.stdin.take().unwrap(),
            server,
            output,
            texts: BTreeMap::new(),
            problems: BTreeMap::new(),
        };
        let start = json!({ "rootUri": client.uri(""), "capabilities": {} });
        client.request("initialize", start).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    /// As VS Code spells it, which escapes even the colon of a drive.
    pub fn uri(&self, file: &str) -> String {
        if file.starts_with("untitled:") {
            return file.to_owned();
        }
        let path = self.project.path(file).to_str().unwrap().replace('\\', "/");
        let parts = path.trim_start_matches('/').split('/');
        let parts = parts.map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC).to_string());
        format!("file:///{}", Vec::from_iter(parts).join("/"))
    }

    /// The file of the project that an address means.
    pub fn file(&self, uri: &str) -> String {
        let [uri, root] =
            [uri, &self.uri("")].map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned());
        uri.strip_prefix(&root).unwrap_or(&uri).to_owned()
    }

    pub fn text(&self, file: &str) -> String {
        let saved = || String::from_utf8(self.project.read(file)).unwrap();
        self.texts.get(file).cloned().unwrap_or_else(saved)
    }

    pub fn open(&mut self, file: &str) {
        self.write(file, &self.text(file));
    }

    /// Changes a file without saving it.
    pub fn write(&mut self, file: &str, text: &str) {
        let uri = self.uri(file);
        let (method, params) = match self.texts.insert(file.into(), text.into()) {
            None => (
                "didOpen",
                json!({ "textDocument": { "uri": uri, "text": text } }),
            ),
            Some(_) => (
                "didChange",
                json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": text }] }),
            ),
        };
        self.notify(&format!("textDocument/{method}"), params);
    }

    pub fn close(&mut self, file: &str) {
        self.texts.remove(file);
        self.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": self.uri(file) } }),
        );
    }

    /// Asks about the `|` in `around`, which is otherwise a piece of the file's text.
    pub fn ask(
        &mut self,
        method: &str,
        file: &str,
        around: &str,
        mut params: Value,
    ) -> Result<Value, String> {
        let text = self.text(file);
        let start = text.find(&around.replace('|', "")).expect(around);
        let before = &text[..start + around.find('|').unwrap_or(0)];
        let line = before.rsplit('\n').next().unwrap();
        let at = json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() });
        params["textDocument"] = json!({ "uri": self.uri(file) });
        params["range"] = json!({ "start": at, "end": at });
        params["position"] = at;
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn at(&mut self, method: &str, file: &str, around: &str) -> Value {
        self.ask(method, file, around, json!({})).unwrap()
    }

    /// Each of a file's problems as `code: the text that is marked`.
    pub fn marks(&mut self, file: &str) -> Vec<String> {
        let mark = |client: &Self, it: &Value| {
            format!(
                "{}: {}",
                it["code"].as_str().unwrap(),
                client.piece(file, &it["range"])
            )
        };
        Vec::from_iter(self.problems(file).iter().map(|it| mark(self, it)))
    }

    pub fn problems(&mut self, file: &str) -> Vec<Value> {
        // The server sends its problems before it answers any request.
        self.request("no/such", Value::Null).unwrap_err();
        let all = self.problems.get(file).and_then(Value::as_array);
        all.cloned().unwrap_or_default()
    }

    /// Waits until the server says by itself that a file has no problems.
    pub fn wait_until_clear(&mut self, file: &str) {
        while self.problems[file] != json!([]) {
            self.receive();
        }
    }

    pub fn piece(&self, file: &str, range: &Value) -> String {
        let text = self.text(file);
        text[bytes(&text, range)].to_owned()
    }

    /// Each of a list of places as `file: the text there`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |it: &Value| {
            let file = self.file(it["uri"].as_str().unwrap());
            format!("{file}: {}", self.piece(&file, &it["range"]))
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    pub fn edit(&mut self, file: &str, edits: &Value) {
        let mut text = self.text(file);
        let edits = edits.as_array().unwrap().iter();
        let mut edits = Vec::from_iter(
            edits.map(|it| (bytes(&text, &it["range"]), it["newText"].as_str().unwrap())),
        );
        edits.sort_by_key(|(range, _)| range.start);
        for (range, new) in edits.into_iter().rev() {
            text.replace_range(range, new);
        }
        self.write(file, &text);
    }

    pub fn edit_all(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            self.edit(&self.file(uri), edits);
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let request = Request::new(1.into(), method.into(), params);
        Message::from(request).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let told = Notification::new(method.into(), params);
        Message::from(told).write(&mut self.input).unwrap();
    }

    /// Gives the server's exit status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn receive(&mut self) -> Message {
        let message = self.output.recv_timeout(Duration::from_secs(120)).unwrap();
        if let Message::Notification(Notification { params, .. }) = &message {
            let file = self.file(params["uri"].as_str().unwrap());
            self.problems.insert(file, params["diagnostics"].clone());
        }
        message
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop((self.server.kill(), self.server.wait()));
    }
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |at: &Value| {
        let [line, character] = ["line", "character"].map(|key| at[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let units = Vec::from_iter(text[start..].encode_utf16().take(character));
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}
