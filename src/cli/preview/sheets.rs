//! A print with the flags that the page's controls have set: its pages, its command and its PDF.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::Subject;
use super::diagnostics::{LISTED, Problem};
use super::drawings::Drawings;
use super::http::Response;
use crate::diagnostic::Code;
use crate::diagnostic::words::for_shell;
use crate::export::names::allowed_on_windows;
use crate::image::PictureCache;
use crate::imposition::{Backs, CutMarks, Document, PAPERS};
use crate::print::{Options, PrintPlan};
use crate::project::{Compiled, Goal, Job};
use crate::scene::geometry::Size;

/// The flags of `build` that the page has controls for, in the order of the command shown.
const CONTROLS: [&str; 8] = [
    "paper", "copies", "backs", "deck", "marks", "low-ink", "rules", "force",
];
/// Those that are on or off.
const SWITCHES: [&str; 3] = ["low-ink", "rules", "force"];
/// The most pages that the page shows.
const SHOWN_PAGES: usize = 200;

/// The flags in an address.
pub struct Flags {
    query: String,
    options: Options,
    /// As they are typed on a command line.
    words: Vec<String>,
}

impl Flags {
    /// The error says what is wrong with the query.
    pub fn read(query: &str) -> Result<Self, String> {
        let mut pairs = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let place = CONTROLS.iter().position(|known| *known == name);
            pairs.push((place.ok_or("the preview has no such control")?, value));
        }
        pairs.sort_by_key(|(place, _)| *place);
        let (mut options, mut words) = (Options::default(), Vec::new());
        for (place, value) in pairs {
            let name = CONTROLS[place];
            options.set(name, &value)?;
            match SWITCHES.contains(&name) {
                true if value == "yes" => words.push(format!("--{name}")),
                false if !value.starts_with('-') => {
                    words.extend([format!("--{name}"), value.into()])
                }
                _ => words.push(format!("--{name}={value}")),
            }
        }
        Ok(Self {
            query: query.to_owned(),
            options,
            words,
        })
    }

    /// The run that `build` makes with these flags.
    pub fn run(&self, subject: &Subject<'_>, pictures: &mut PictureCache) -> Compiled {
        let job = Job {
            goal: Goal::Print,
            options: self.options.clone(),
            ..subject.job.clone()
        };
        job.run(subject.files, pictures, &())
    }
}

/// The pages of one print.
pub struct Sheets {
    version: u64,
    query: String,
    /// The answer to `/sheets`.
    pub summary: Value,
    document: Document,
    /// Each page's place, by its fingerprint.
    pages: FxHashMap<u128, usize>,
}

impl Sheets {
    pub fn new(run: &Compiled, subject: &Subject<'_>, flags: &Flags, version: u64) -> Self {
        let printout = run.print_job().map(|print_job| print_job.print(None));
        let (document, cards) = printout
            .map(|it| (it.document, it.cards))
            .unwrap_or_default();
        let fingerprints = fingerprints(&document);
        let pages = fingerprints
            .iter()
            .zip(&document.pages)
            .map(|(fingerprint, page)| {
                let picture = format!("/page/{fingerprint:x}.svg?{}", flags.query);
                json!({ "picture": picture, "width": page.size.width, "height": page.size.height })
            });
        let errors = run
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_error());
        let listed = errors
            .clone()
            .take(LISTED)
            .map(|diagnostic| Problem::new(diagnostic, &run.sources));
        let words = subject
            .arguments
            .iter()
            .chain(&flags.words)
            .map(|word| for_shell(word));
        let summary = json!({
            "command": format!("deckpress build {}", words.collect::<Vec<_>>().join(" ")),
            "settings": run.drawing.as_ref().map_or(json!({}), |drawing| settings(&drawing.plan)),
            "copies": run.drawing.as_ref().and_then(|drawing| drawing.plan.copies),
            "isChosen": run.drawing.as_ref().is_some_and(|drawing| drawing.plan.is_chosen),
            "pages": pages.collect::<Vec<_>>(),
            "pageCount": document.pages.len(),
            "cards": cards,
            "problems": listed.collect::<Vec<_>>(),
            "forcible": errors.clone().any(|diagnostic| matches!(diagnostic.code, Code::Rule(_))),
        });
        let pages = fingerprints.into_iter().zip(0..).collect();
        Self {
            version,
            query: flags.query.clone(),
            summary,
            document,
            pages,
        }
    }

    /// Whether these are the pages for those flags and that version of the files.
    pub fn answers(&self, version: u64, flags: &Flags) -> bool {
        self.version == version && self.query == flags.query
    }

    pub fn page(&self, fingerprint: u128, drawings: &Drawings) -> Option<Response> {
        let page = self.document.pages.get(*self.pages.get(&fingerprint)?)?;
        Some(drawings.page(&self.document, page))
    }
}

/// The bytes that `build` writes for this run.
pub fn pdf(run: &Compiled, subject: &Subject<'_>) -> Response {
    let Some(print_job) = run.print_job() else {
        return Response::refusal(
            "409 Conflict",
            "the cards have an error, so they cannot print",
        );
    };
    let stem = subject
        .file()
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let mut bytes = Vec::new();
    match print_job.print(None).write_pdf(&mut bytes, &|_, _, _| {}) {
        Ok(()) => {
            Response::new("application/pdf", bytes).saved_as(&(allowed_on_windows(&stem) + ".pdf"))
        }
        Err(error) => Response::failure(error),
    }
}

/// A number for each shown page, which changes only when that page looks different.
fn fingerprints(document: &Document) -> Vec<u128> {
    let mut faces = FxHashMap::default();
    let pages = document.pages.iter().take(SHOWN_PAGES).map(|page| {
        let mut spelled = format!("{:?}", page.size);
        for place in &page.places {
            let face = || {
                document
                    .faces
                    .get(place.face)
                    .map(|face| face.fingerprint())
            };
            spelled += &format!(
                "{:?}",
                (
                    faces.entry(place.face).or_insert_with(face),
                    place.transform,
                    place.clip
                )
            );
        }
        xxh3_128(spelled.as_bytes())
    });
    pages.collect()
}

/// What the flags and the `print` block come to, as the controls spell it.
fn settings(plan: &PrintPlan) -> Value {
    fn name<T: PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
        names
            .iter()
            .find(|(_, known)| *known == value)
            .map(|(name, _)| *name)
    }
    let switch = |on: bool| if on { "yes" } else { "no" };
    let Size { width, height } = plan.setup.paper;
    json!({
        "paper": name(&PAPERS, plan.setup.paper).map_or(format!("{width}x{height}mm"), str::to_owned),
        "backs": name(&Backs::NAMES, plan.setup.backs),
        "marks": name(&CutMarks::NAMES, plan.setup.marks),
        "low-ink": switch(plan.low_ink),
        "rules": switch(plan.rules),
        "force": switch(plan.force),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_spelled_in_one_order_as_build_takes_them() {
        let flags = Flags::read("rules=no&low-ink=yes&deck=-A+b&paper=a3").unwrap();
        assert_eq!(
            flags.words,
            ["--paper", "a3", "--deck=-A b", "--low-ink", "--rules=no"]
        );
    }

    #[test]
    fn a_name_stays_text_in_a_shell() {
        assert_eq!(for_shell("cards/crème.cards"), "cards/crème.cards");
        assert_eq!(for_shell("Ana's Deck"), "\"Ana's Deck\"");
        assert_eq!(for_shell("$(date)!"), "'$(date)!'");
    }
}
