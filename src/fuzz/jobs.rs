//! The jobs of `check`, `build`, `fmt` and `simulate`, and what must hold for their results.

use std::path::Path;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Random, pick};
use crate::collection::Request;
use crate::diagnostic::{Renderer, grouped};
use crate::play::{MatchRequest, Mode, Options, Skill};
use crate::project::{self, Compiled, Goal, Job, MemorySink, Report, Simulation};
use crate::source::MemoryFiles;
use crate::syntax::DocumentCache;

/// Larger jobs are slow with no fault, so they are only read.
pub const DESIGNS: usize = 16;
const PRINTED: u64 = 200;
const PAIRINGS: usize = 6;

pub fn job(path: &str) -> Job {
    // Parsing the built-in games again would take most of the time.
    static PARSED: LazyLock<DocumentCache> = LazyLock::new(DocumentCache::default);
    let request = Request {
        documents: Some(PARSED.clone()),
        ..Request::new(vec![path.into()])
    };
    Job::new(request, Goal::Check)
}

/// Checks the cards, or else builds their PDF with some option.
pub fn check_or_build(job: &Job, files: &MemoryFiles, random: &mut Random) -> Compiled {
    let mut job = job.clone();
    if random.random_ratio(1, 3) {
        let options = "copies=1 low-ink=yes backs=duplex bleed=2mm rules=yes box=yes blank=1 \
            skip-broken=yes language=de language=es language=fr";
        let (key, value) = pick(options, random).split_once('=').unwrap();
        job.options.set(key, value).unwrap();
        (job.goal, job.options.force) = (Goal::Print, Some(true));
    }
    let mut run = job.read(files);
    if run.collection.cards.len() <= DESIGNS {
        job.draw(&mut run, files, &mut Default::default(), &());
    }
    let is_small = run.drawing.as_ref().is_some_and(|it| {
        let cards = it.plan.cards().map(|(_, copies)| copies);
        cards.fold(it.plan.blanks, u64::saturating_add) <= PRINTED
    });
    if job.goal == Goal::Print && is_small {
        let sink = MemorySink::default();
        let built = run.build(Path::new("a.pdf"), &sink, &());
        assert_eq!(built.is_none(), run.is_stopped(false));
        if let Some(output) = built.and_then(|built| built.output) {
            assert!(sink.into_files()[Path::new(&output.path)].starts_with(b"%PDF"));
        }
    }
    report(&run);
    run
}

/// Every problem has a place and help, and can be shown as text and as JSON.
pub fn report(run: &Compiled) {
    for problem in &run.diagnostics {
        assert!(
            problem.span.is_some() && problem.help.is_some(),
            "{problem:?}"
        );
        for (span, _) in problem.fixes.iter().flat_map(|fix| &fix.edits) {
            let text = &run.sources.get(span.file).unwrap().text;
            assert!(text.get(span.range()).is_some(), "{problem:?}");
        }
    }
    let renderer = Renderer::new(false, Some(80));
    for group in grouped(&run.diagnostics).iter().take(4) {
        renderer.render_group(group, &run.sources);
    }
    serde_json::to_string(&Report::new(std::slice::from_ref(run), true)).unwrap();
}

/// A file that `fmt` has tidied needs no more tidying, and has the same cards.
pub fn format(path: &str, files: &MemoryFiles) {
    let Ok(Some(tidy)) = project::format(files, Path::new(path)) else {
        return;
    };
    let tidied = files.clone().with(path, tidy);
    let again = project::format(&tidied, Path::new(path));
    assert_eq!(again.map_err(|it| it.diagnostics), Ok(None));
    assert_eq!(cards(path, files), cards(path, &tidied));
}

/// The cards and decks, as `check --format json` gives them.
fn cards(path: &str, files: &MemoryFiles) -> [serde_json::Value; 2] {
    let mut report = serde_json::to_value(Report::new(&[job(path).read(files)], true)).unwrap();
    ["cards", "decks"].map(|key| report[key].take())
}

/// Plays a few games, and writes their log and their verdict.
pub fn simulate(job: &Job, files: &MemoryFiles, random: &mut Random) {
    let request = MatchRequest {
        mode: random.random_ratio(1, 3).then_some(Mode::Double),
        force: true,
        ..MatchRequest::default()
    };
    let mut matchups = match job.matchups(files, &request) {
        Ok(matchups) if matchups.lineups.all.len() <= PAIRINGS => matchups,
        Ok(_) => return,
        Err(run) => return assert!(run.is_stopped(false)),
    };
    let Ok(pairings) = matchups.pairings().collect::<Result<Vec<_>, _>>() else {
        return;
    };
    let seats = pairings.first().map_or(0, |it| it.seats.len());
    let bots = match random.random_ratio(1, 16) {
        true => [Skill::Planner, Skill::Greedy],
        false => [Skill::Random, Skill::Greedy],
    };
    let options = Options {
        games: 2,
        seed: random.random(),
        bots: Vec::from_iter((0..seats).map(|_| *bots.choose(random).unwrap())),
        study: 2 * u64::from(random.random_ratio(1, 32)),
        worth: false,
    };
    let simulation = Simulation {
        job,
        options,
        log: random.random_ratio(1, 2).then_some(Path::new("a.jsonl")),
        report: None,
    };
    let sink = MemorySink::default();
    let verdict = simulation.run(&mut matchups, &pairings, files, &sink, &());
    let verdict = verdict.unwrap();
    assert!(!verdict.text().is_empty());
    let report = matchups.write_report(&verdict, Path::new("a.html"), &sink);
    report.unwrap();
}

/// All the jobs. The slower ones run only now and then, or where they have something to work on.
pub fn all(job: &Job, files: &MemoryFiles, random: &mut Random) {
    let run = check_or_build(job, files, random);
    if run.collection.game.play.is_some() && !run.is_stopped(true) {
        simulate(job, files, random);
    }
    if random.random_ratio(1, 8) {
        format(&job.request.files[0].to_string_lossy(), files);
    }
}
