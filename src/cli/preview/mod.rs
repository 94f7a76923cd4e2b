//! The live preview: a page on 127.0.0.1 that follows the files of a collection.
//!
//! One thread runs the pipeline whenever a file changes, and publishes a [`Snapshot`]. Pictures are
//! named by their fingerprints, so the browser asks only for those that look different.

mod assets;
pub mod command;
mod diagnostics;
mod drawings;
mod http;
mod server;
mod sheets;
mod snapshot;
mod watch;

use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use drawings::Drawings;
use http::{Request, Response};
use sheets::{Flags, Sheets};
use snapshot::{BLEED, Snapshot};
use watch::Watched;

use crate::image::PictureCache;
use crate::limits::STACK_BYTES;
use crate::project::{Compiled, Goal, Job};
use crate::source::Files;

/// What is previewed.
pub struct Subject<'a> {
    pub files: &'a dyn Files,
    /// Its goal and flags are set for each run.
    pub job: Job,
    /// The arguments of `deckpress build` that read the same cards.
    pub arguments: Vec<String>,
}

/// All that the threads of a preview share.
struct Preview<'a> {
    subject: Subject<'a>,
    /// Held during a run, so that runs take turns.
    pictures: Mutex<PictureCache>,
    /// The newest last. A page may still ask for a picture of the one before.
    snapshots: Mutex<[Arc<Snapshot>; 2]>,
    published: Condvar,
    drawings: Drawings,
    /// The last print that a page asked for.
    sheets: Mutex<Option<Arc<Sheets>>>,
}

/// Serves the page until the program is stopped. `on_run` hears of each reading of the files; after
/// the first, the page can be opened.
pub fn serve(
    subject: Subject<'_>,
    listener: &TcpListener,
    on_run: &mut dyn FnMut(&Compiled),
) -> std::io::Result<()> {
    let preview = &Preview {
        subject,
        pictures: Mutex::default(),
        snapshots: Mutex::default(),
        published: Condvar::new(),
        drawings: Drawings::default(),
        sheets: Mutex::default(),
    };
    let mut watched = preview.refresh(on_run);
    thread::scope(|scope| {
        let server = thread::Builder::new().stack_size(STACK_BYTES);
        server.spawn_scoped(scope, || server::serve(preview, listener, scope))?;
        loop {
            watched.wait_for_change();
            watched = preview.refresh(on_run);
        }
    })
}

impl<'a> Preview<'a> {
    fn refresh(&self, on_run: &mut dyn FnMut(&Compiled)) -> Watched<'a> {
        let watched = Watched::new(self.subject.files);
        let job = Job {
            goal: Goal::Cards { bleed: BLEED },
            ..self.subject.job.clone()
        };
        let run = job.run(&watched, &mut locked(&self.pictures), &());
        let before = self.snapshot();
        let name = self
            .subject
            .file()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let snapshot = Snapshot::new(&run, name.into_owned(), watched.version(), &before);
        *locked(&self.snapshots) = [before, Arc::new(snapshot)];
        self.published.notify_all();
        on_run(&run);
        watched
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        locked(&self.snapshots)[1].clone()
    }

    /// The present version, once it is not `known` or the time is up.
    fn version_after(&self, known: Option<u64>, most: Duration) -> u64 {
        let is_known = |snapshots: &mut [Arc<Snapshot>; 2]| Some(snapshots[1].version) == known;
        let waited = self
            .published
            .wait_timeout_while(locked(&self.snapshots), most, is_known);
        waited.unwrap_or_else(PoisonError::into_inner).0[1].version
    }

    /// The answer for an address that depends on the cards.
    fn answer(&self, request: &Request) -> Option<Response> {
        let picture = |folder: &str| {
            let name = request.path.strip_prefix(folder)?.strip_suffix(".svg")?;
            u128::from_str_radix(name, 16).ok()
        };
        let flags = || Flags::read(&request.query);
        let answer = match request.path.as_str() {
            "/state" => Ok(Response::new(
                "application/json",
                self.snapshot().json.clone(),
            )),
            "/sheets" => flags().map(|flags| Response::json(&self.sheets(&flags).summary)),
            "/cards.pdf" => flags().map(|flags| sheets::pdf(&self.print(&flags), &self.subject)),
            _ if let Some(id) = picture("/page/") => flags()
                .map(|flags| self.sheets(&flags).page(id, &self.drawings))
                .transpose()?,
            _ => {
                let (id, snapshots) = (picture("/face/")?, locked(&self.snapshots).clone());
                let face = snapshots.iter().find_map(|snapshot| snapshot.face(id))?;
                Ok(self.drawings.face(face, BLEED))
            }
        };
        Some(answer.unwrap_or_else(|why| Response::refusal("400 Bad Request", &why)))
    }

    fn print(&self, flags: &Flags) -> Compiled {
        flags.run(&self.subject, &mut locked(&self.pictures))
    }

    fn sheets(&self, flags: &Flags) -> Arc<Sheets> {
        let (version, mut last) = (self.snapshot().version, locked(&self.sheets));
        let known = last.take().filter(|last| last.answers(version, flags));
        let new = || {
            Arc::new(Sheets::new(
                &self.print(flags),
                &self.subject,
                flags,
                version,
            ))
        };
        last.insert(known.unwrap_or_else(new)).clone()
    }
}

impl Subject<'_> {
    fn file(&self) -> &Path {
        self.job
            .request
            .files
            .first()
            .map_or(Path::new(""), |path| path)
    }
}

/// A thread that has failed leaves nothing here half changed, so the others go on.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
