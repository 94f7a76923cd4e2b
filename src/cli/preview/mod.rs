//! The live preview: a page on 127.0.0.1 that follows the files of a collection.
//!
//! One thread reads the files whenever one changes, and publishes the view that the app also uses.
//! Faces are named by their fingerprints, so the browser asks only for those that look different.

mod assets;
pub mod command;
mod flags;
mod http;
mod server;
mod state;
mod watch;

use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use flags::Flags;
use http::{Request, Response};
use serde_json::json;
use state::{BLEED, State};
use watch::Watched;

use crate::diagnostic::words::for_shell;
use crate::export::names::allowed_on_windows;
use crate::ide::{Analysis, Caches, Faces};
use crate::image::PictureCache;
use crate::limits::STACK_BYTES;
use crate::lock::locked;
use crate::project::{Compiled, Goal, Job};
use crate::source::Files;

/// What is previewed.
pub struct Subject<'a> {
    pub files: &'a dyn Files,
    /// Its goal and options are set for each run.
    pub job: Job,
    /// The arguments of `deckpress build` that read the same cards.
    pub arguments: Vec<String>,
}

/// All that the threads of a preview share.
struct Preview<'a> {
    subject: Subject<'a>,
    /// Held during a run, so that runs take turns. It is locked before `faces`.
    caches: Mutex<Caches>,
    faces: Mutex<Faces>,
    state: Mutex<Arc<State>>,
    published: Condvar,
}

/// Serves the page until the program is stopped. `on_run` hears of each reading of the files; after
/// the first, the page can be opened.
pub fn serve(
    subject: Subject<'_>,
    listener: &TcpListener,
    on_run: &mut dyn FnMut(&Compiled),
) -> std::io::Result<()> {
    let (mut caches, faces) = (Caches::default(), Mutex::default());
    // The preview finds all that `check` finds, so it decodes every picture.
    caches.pictures = PictureCache::default();
    let (state, mut watched) = subject.read(&mut caches, &faces, None);
    let preview = &Preview {
        subject,
        caches: Mutex::new(caches),
        faces,
        state: Mutex::new(Arc::new(state)),
        published: Condvar::new(),
    };
    thread::scope(|scope| {
        let server = thread::Builder::new().stack_size(STACK_BYTES);
        server.spawn_scoped(scope, || server::serve(preview, listener, scope))?;
        loop {
            let before = preview.state();
            on_run(&before.analysis.compiled);
            watched.wait_for_change();
            let (caches, faces) = (&mut locked(&preview.caches), &preview.faces);
            let (state, next) = preview.subject.read(caches, faces, Some(&before));
            (*locked(&preview.state), watched) = (Arc::new(state), next);
            preview.published.notify_all();
        }
    })
}

impl<'a> Subject<'a> {
    /// Reads and draws the cards. Also returns which files that took.
    fn read(
        &self,
        caches: &mut Caches,
        faces: &Mutex<Faces>,
        before: Option<&State>,
    ) -> (State, Watched<'a>) {
        let watched = Watched::new(self.files);
        let job = Job {
            goal: Goal::Cards { bleed: BLEED },
            ..self.job.clone()
        };
        let analysis = Analysis::new(&job, &watched, None, caches);
        let name = self.file().file_name().unwrap_or_default();
        let state = State::new(
            analysis,
            name.to_string_lossy().into(),
            watched.version(),
            before,
        );
        if state.last_good.is_none() {
            locked(faces).add_cards(&state.analysis);
        }
        (state, watched)
    }

    /// The job that `build` runs with these flags.
    fn print(&self, flags: &Flags) -> Job {
        Job {
            goal: Goal::Print,
            options: flags.options.clone(),
            ..self.job.clone()
        }
    }

    fn file(&self) -> &Path {
        let first = self.job.request.files.first();
        first.map_or(Path::new(""), |path| path)
    }
}

impl Preview<'_> {
    fn state(&self) -> Arc<State> {
        locked(&self.state).clone()
    }

    /// The present version, once it is not `known` or the time is up.
    fn version_after(&self, known: &str, most: Duration) -> String {
        let is_known = |state: &mut Arc<State>| state.version == known;
        let waited = self
            .published
            .wait_timeout_while(locked(&self.state), most, is_known);
        waited
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .version
            .clone()
    }

    /// The answer for an address that depends on the cards.
    fn answer(&self, request: &Request) -> Option<Response> {
        let flags = || Flags::read(&request.query);
        let answer = match request.path.as_str() {
            "/state" => Ok(Response::json(&self.state())),
            "/sheets" => flags().map(|flags| self.sheets(&flags)),
            "/cards.pdf" => flags().map(|flags| self.pdf(&flags)),
            path => {
                let id = path.strip_prefix("/face/")?.strip_suffix(".svg")?;
                let svg = locked(&self.faces).svg(id, BLEED).ok()?;
                Ok(Response::new("image/svg+xml", svg.into_bytes()).lasting())
            }
        };
        Some(answer.unwrap_or_else(|why| Response::refusal("400 Bad Request", &why)))
    }

    /// The app's sheets, and the command that prints the same.
    fn sheets(&self, flags: &Flags) -> Response {
        let (job, files) = (self.subject.print(flags), self.subject.files);
        let (caches, faces) = (&mut locked(&self.caches), &mut locked(&self.faces));
        let mut sheets = json!(
            self.state()
                .analysis
                .sheets(&job, files, None, caches, faces)
        );
        let words = self.subject.arguments.iter().chain(&flags.words);
        let words: Vec<_> = words.map(|word| for_shell(word)).collect();
        sheets["command"] = format!("deckpress build {}", words.join(" ")).into();
        Response::json(&sheets)
    }

    /// The bytes that `build` writes with these flags.
    fn pdf(&self, flags: &Flags) -> Response {
        let job = self.subject.print(flags);
        let run = job.run(self.subject.files, &mut locked(&self.caches).pictures, &());
        let Some(print_job) = run.print_job() else {
            let why = "the cards have an error, so they cannot print";
            return Response::refusal("409 Conflict", why);
        };
        let stem = self.subject.file().file_stem().unwrap_or_default();
        let name = allowed_on_windows(&stem.to_string_lossy()) + ".pdf";
        let mut bytes = Vec::new();
        match print_job.print(None).write_pdf(&mut bytes, &|_, _, _| {}) {
            Ok(()) => Response::new("application/pdf", bytes).saved_as(&name),
            Err(error) => Response::failure(error),
        }
    }
}
