//! A folder of files, and the program run in it.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Project(TempDir);

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A path in the repository, such as `cards/thingamabobers.cards`.
pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Tries a step a few times, for what the system may refuse for a moment.
pub fn retried<T>(mut step: impl FnMut() -> std::io::Result<T>) -> T {
    (0..3)
        .find_map(|_| step().ok())
        .unwrap_or_else(|| step().unwrap())
}

/// A square PNG file in one shade of grey.
pub fn picture(side: u32, shade: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(side, side, [shade].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// The outcome of `check --format json` on one card file.
pub fn check(cards: &str) -> Outcome {
    Project::new()
        .file("a.cards", cards)
        .run(&["check", "a.cards", "--format", "json"])
}

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of a folder of the repository.
    pub fn copy_of(folder: &str) -> Self {
        let (project, root) = (Self::new(), PathBuf::from(repository(folder)));
        let mut paths = vec![root.clone()];
        while let Some(path) = paths.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => {
                    let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
                    project.write(name, fs::read(&path).unwrap());
                }
            }
        }
        project
    }

    pub fn file(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// Runs the program that was built with the tests, or the one that `DECKPRESS_PROGRAM` names.
    pub fn command(&self, args: &[&str]) -> Command {
        let program = std::env::var_os("DECKPRESS_PROGRAM");
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_deckpress").into()));
        command.args(args).current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        self.typing(args, "")
    }

    /// Runs with `input` on standard input.
    pub fn typing(&self, args: &[&str], input: &str) -> Outcome {
        let mut command = self.command(args);
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        // A busy Wine now and then fails to start a process.
        let mut child = retried(|| command.spawn());
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        // The program may end before it has read everything.
        let typist = std::thread::spawn(move || drop(stdin.write_all(input.as_bytes())));
        let output = child.wait_with_output().unwrap();
        typist.join().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let outcome = Outcome {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
        outcome
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stderr, self.stdout);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}\n{}", self.stdout, self.stderr))
    }

    /// The codes of the diagnostics in the JSON, in order.
    #[track_caller]
    pub fn codes(&self) -> Vec<String> {
        let report = self.json();
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["code"].as_str().unwrap().to_owned())
            .collect()
    }
}
