//! Connects a target of `deckpress::fuzz` to libFuzzer.

#![allow(clippy::disallowed_methods)]

use std::path::Path;
use std::{env, fs, io, panic, process};

use deckpress::fuzz::Target;

/// Defines the functions that libFuzzer calls.
#[macro_export]
macro_rules! target {
    ($target:path) => {
        // libFuzzer's own macro can write a file.
        #[allow(clippy::disallowed_methods)]
        mod entry {
            libfuzzer_sys::fuzz_target!(init: $crate::start(&$target), |input: &[u8]| $target.run(input));
            libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
                $crate::mutate(&$target, buffer, size, most, seed)
            });
        }
    };
}

/// Sets up a run. If `FUZZ_SEEDS` names a folder, it only writes the seeds there.
pub fn start(target: &Target) {
    if let Some(folder) = env::var_os("FUZZ_SEEDS") {
        let written = write_seeds(target, Path::new(&folder));
        assert!(written.is_ok(), "{written:?}");
        process::exit(0);
    }
    // libFuzzer's hook ends the process at any panic, also at one of the SVG renderer's, which is
    // caught and reported as a bad picture. Those of a library count only if they get out.
    let stop = panic::take_hook();
    let show = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.location() {
        Some(place) if Path::new(place.file()).is_absolute() => show(info),
        _ => stop(info),
    }));
}

fn write_seeds(target: &Target, folder: &Path) -> io::Result<()> {
    let mut seeds = target.seeds().iter().enumerate();
    seeds.try_for_each(|(number, seed)| fs::write(folder.join(format!("seed-{number}")), seed))
}

/// Changes words and lines two times in three, and else leaves it to libFuzzer to change bytes.
pub fn mutate(target: &Target, buffer: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    if seed.is_multiple_of(3) {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, most);
    }
    let mut input = target.mutate(&buffer[..size], seed.into());
    input.truncate(most);
    buffer[..input.len()].copy_from_slice(&input);
    input.len()
}
