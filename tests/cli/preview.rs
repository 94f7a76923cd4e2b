//! The preview's server, as a browser sees it. `.ci/preview` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::project::{Project, retried};

const CARD: &str = r#"card "Ant" { hearts: 4, attack: 3, defense: 3 }"#;

struct Preview {
    child: Child,
    host: String,
}

impl Preview {
    fn start(project: &Project) -> Self {
        Self::of(project, "a.cards")
    }

    fn of(project: &Project, file: &str) -> Self {
        let mut command = project.command(&["preview", file, "--no-open", "--port", "0"]);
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

    fn draws(&self, face: &Value) -> bool {
        let address = format!("/face/{}.svg", face.as_str().unwrap());
        self.get(&address).1.starts_with(b"<svg")
    }

    /// The state once the preview has seen this text in `a.cards`.
    fn after_saving(&self, project: &Project, text: &str) -> Value {
        let mut versions = self.versions();
        versions();
        project.write("new", text);
        // Windows may refuse in the moment in which the preview looks at the file.
        retried(|| std::fs::rename(project.path("new"), project.path("a.cards")));
        let (version, state) = (versions(), self.json("/state"));
        assert_eq!(state["version"], version);
        state
    }

    /// Gives each version that is announced, starting with the present one.
    fn versions(&self) -> impl FnMut() -> String {
        let headers = format!("Host: {}\r\nSec-WebSocket-Key: a", self.host);
        let (status, mut socket) = self.send("/changes", &headers);
        assert_eq!(status, 101);
        move || {
            let mut head = [0; 2];
            socket.read_exact(&mut head).unwrap();
            std::io::read_to_string(socket.by_ref().take(head[1].into())).unwrap()
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn a_save_redraws_only_the_card_that_changed() {
    let cards = format!("{CARD}\n{}", CARD.replace("Ant", "Bee"));
    let project = Project::new().file("a.cards", &cards);
    let preview = Preview::start(&project);
    let before = &preview.json("/state")["view"]["cards"];
    let after = &preview.after_saving(&project, &cards.replace("Bee", "Cat"))["view"]["cards"];
    assert_eq!(before[0]["front"], after[0]["front"]);
    assert_ne!(before[1]["front"], after[1]["front"]);
    assert!(preview.draws(&after[1]["front"]));
}

#[test]
fn the_last_good_cards_stay_while_the_file_is_broken() {
    let project = Project::new().file("a.cards", CARD);
    let preview = Preview::start(&project);
    let good = preview.json("/state")["view"].take();
    let broken = preview.after_saving(&project, &format!("\n{}", CARD.replace("attack", "atack")));
    assert_eq!(broken["lastGood"], good);
    let diagnostics = broken["view"]["diagnostics"].as_array().unwrap();
    let unknown = diagnostics
        .iter()
        .position(|it| it["code"] == "unknown-field");
    let line = &broken["lines"][unknown.unwrap()];
    assert_eq!(
        (&line["number"], &line["marked"]),
        (&2.into(), &"atack".into())
    );
    assert_eq!(preview.after_saving(&project, "")["lastGood"], good);
    assert!(preview.draws(&good["cards"][0]["front"]));
    // Breaking a rule does not keep a card from being drawn.
    let illegal = preview.after_saving(&project, &CARD.replace("hearts: 4", "hearts: 40"));
    assert!(illegal["lastGood"].is_null());
}

#[test]
fn cards_that_do_not_fit_the_paper_are_an_error() {
    let project = Project::new().file("a.cards", format!("{CARD}\nprint {{ paper: 50x50mm }}"));
    let view = &Preview::start(&project).json("/state")["view"];
    assert_eq!(view["diagnostics"][0]["code"], "no-fit");
    assert_eq!(view["cards"][0]["name"], "Ant");
}

#[test]
fn a_spreadsheet_has_its_guesses_and_each_problem_its_card() {
    let rows = "Hearts,Name,Attack,Defense\n4,Ant,3,3\nmany,Bee,3,3\n4,Cat,3,3\n";
    let project = Project::new().file("a.csv", rows);
    let view = &Preview::of(&project, "a.csv").json("/state")["view"];
    assert_eq!(view["diagnostics"][0]["owner"], view["cards"][1]["id"]);
    assert_ne!(view["guesses"], Value::Array(Vec::new()));
}

#[test]
fn a_deck_prints_although_another_has_a_mistake() {
    let decks = r#"deck "Ants" { 5 x "Ant" } deck "Few" { "Ant" } deck "Lost" { 5 x "Nobody" }"#;
    let project = Project::new().file("a.cards", format!("{CARD}\n{}", decks.replace("} ", "}\n")));
    let preview = Preview::start(&project);
    assert_eq!(preview.json("/sheets?deck=Ants")["cards"], 5);
    let message = &preview.json("/sheets?deck=Few")["errors"][0]["message"];
    assert!(
        message.as_str().unwrap().contains("has 1 card,"),
        "{message}"
    );
}

#[test]
fn copies_may_be_typed_with_a_decimal_point() {
    let project = Project::new().file("a.cards", CARD);
    assert_eq!(
        Preview::start(&project).json("/sheets?copies=2.0")["cards"],
        2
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
    assert!(preview.draws(&sheets["pages"][0]["face"]));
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
