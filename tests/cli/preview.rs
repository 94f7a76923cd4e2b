//! The preview's server, as a browser sees it. `.ci/preview` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::project::Project;

const CARD: &str = r#"card "Ant" { hearts: 4, attack: 3, defense: 3 }"#;

struct Preview {
    child: Child,
    host: String,
}

impl Preview {
    fn start(project: &Project) -> Self {
        let mut command = project.command(&["preview", "a.cards", "--no-open", "--port", "0"]);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let host = url
            .strip_prefix("http://")
            .unwrap()
            .trim_end_matches('/')
            .to_owned();
        Self { child, host }
    }

    /// Sends a request, and gives the status and the connection after the answer's head.
    fn send(&self, path: &str, headers: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(std::time::Duration::from_secs(60)))
            .unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        (head[0][9..12].parse().unwrap(), reader)
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        let (status, mut reader) = self.send(path, &format!("Host: {}", self.host));
        let mut body = Vec::new();
        reader.read_to_end(&mut body).unwrap();
        (status, body)
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.get(path).1).unwrap()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn a_save_by_renaming_is_announced() {
    let project = Project::new().file("a.cards", CARD);
    let preview = Preview::start(&project);
    let (status, mut socket) = preview.send(
        "/changes",
        &format!("Host: {}\r\nSec-WebSocket-Key: a", preview.host),
    );
    let mut next_version = || {
        let mut head = [0; 2];
        socket.read_exact(&mut head).unwrap();
        std::io::read_to_string(socket.by_ref().take(head[1].into())).unwrap()
    };
    assert_eq!(
        (status, next_version().into()),
        (101, preview.json("/state")["version"].clone())
    );

    project.write("new", CARD.replace("Ant", "Bee"));
    std::fs::rename(project.path("new"), project.path("a.cards")).unwrap();
    let (version, state) = (next_version(), preview.json("/state"));
    assert_eq!(
        (&state["version"], &state["cards"][0]["name"]),
        (&version.into(), &"Bee".into())
    );
    assert!(
        preview
            .get(state["cards"][0]["front"].as_str().unwrap())
            .1
            .starts_with(b"<svg")
    );
}

#[test]
fn it_serves_nothing_but_what_it_shows_and_only_to_its_own_host() {
    let project = Project::new()
        .file("a.cards", CARD)
        .file("secret.svg", "<svg/>");
    let preview = Preview::start(&project);
    assert_eq!(preview.get("/").0, 200);
    for path in [
        "/a.cards",
        "/secret.svg",
        "/face/../secret.svg",
        "/face/1.svg",
        "/page/1.svg",
    ] {
        assert_eq!(preview.get(path).0, 404, "{path}");
    }
    for path in [
        "/sheets?art=..",
        "/cards.pdf?paper=tiny",
        "/cards.pdf?changed=yes",
    ] {
        assert_eq!(preview.get(path).0, 400, "{path}");
    }
    assert_eq!(preview.send("/state", "Host: example.org").0, 403);
}

#[test]
fn the_pdf_is_that_of_the_command_shown() {
    let cards =
        format!("{CARD}\ndeck \"Ants\" {{ 5 x \"Ant\" }}\nprint {{ low-ink: yes, gap: 2mm }}");
    let project = Project::new().file("a.cards", cards);
    let preview = Preview::start(&project);
    let flags = "?backs=duplex&deck=Ants&low-ink=no&paper=a4&rules=yes";
    let (sheets, (_, pdf)) = (
        preview.json(&format!("/sheets{flags}")),
        preview.get(&format!("/cards.pdf{flags}")),
    );
    assert!(!project.path("out").exists());
    assert_eq!(
        preview
            .get(sheets["pages"][0]["picture"].as_str().unwrap())
            .0,
        200
    );
    let command: Vec<&str> = sheets["command"]
        .as_str()
        .unwrap()
        .split(' ')
        .skip(1)
        .collect();
    project.run(&command).exits(0);
    assert!(pdf == project.read("out/a.pdf"));
}

#[test]
fn a_missing_file_or_a_port_in_use_is_an_error() {
    let project = Project::new().file("a.cards", CARD);
    assert!(
        project
            .run(&["preview", "b.cards", "--no-open"])
            .exits(1)
            .stderr
            .contains("missing-file")
    );
    let first = Preview::start(&project);
    let port = first.host.rsplit(':').next().unwrap();
    assert!(
        project
            .run(&["preview", "a.cards", "--no-open", "--port", port])
            .exits(1)
            .stderr
            .contains("--port")
    );
}
