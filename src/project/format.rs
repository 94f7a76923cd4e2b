//! Tidies a card file, unless that could lose something.

use std::path::Path;

use super::compiled::Problems;
use super::pipeline::{Goal, Job};
use crate::collection::Request;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Address, Files, decode, is_zip};
use crate::{import, limits, syntax};

/// The file's new bytes, in its own encoding, or `None` if it is tidy already.
pub fn format(files: &dyn Files, path: &Path) -> Result<Option<Vec<u8>>, Problems> {
    let (name, limit) = (path.to_string_lossy(), limits::CARD_FILE_BYTES);
    let bytes = files.read(path, limit);
    let bytes = bytes.map_err(|error| Diagnostic::unreadable(&name, &error, limit))?;
    if is_zip(path) {
        let message = format!("{} is a zip, whose files cannot be changed", quoted(&name));
        let help = "unpack it, and name its folder";
        return Err(Diagnostic::error(Code::WrongType, message)
            .help(help)
            .into());
    }
    if import::is_spreadsheet(path) && !import::is_misnamed(path, &bytes) {
        let message = format!("{} is a spreadsheet, not a card file", quoted(&name));
        let help = "name a file that ends in .cards";
        return Err(Diagnostic::error(Code::WrongType, message)
            .help(help)
            .into());
    }
    refuse_syntax_errors(files, path)?;
    let decoded = decode(bytes.clone());
    let is_lossless = decoded.encoding.encode(&decoded.text) == bytes;
    let Some(text) = syntax::format(&decoded.text).filter(|_| is_lossless) else {
        let message = format!("{} has letters in more than one encoding", quoted(&name));
        let help = "open it in your editor, and save it as UTF-8";
        return Err(Diagnostic::error(Code::Encoding, message).help(help).into());
    };
    Ok(Some(decoded.encoding.encode(&text)).filter(|formatted| *formatted != bytes))
}

/// Some syntax errors, such as those in expressions, only show once the game is known.
fn refuse_syntax_errors(files: &dyn Files, path: &Path) -> Result<(), Problems> {
    let job = Job::new(Request::new(vec![path.to_owned()]), Goal::Plan);
    let mut run = job.run(files, &mut Default::default(), &());
    let own = Address::User(path.to_owned());
    run.diagnostics.retain(|diagnostic| {
        let source = diagnostic.span.and_then(|span| run.sources.get(span.file));
        matches!(diagnostic.code, Code::Syntax | Code::TooLarge)
            && source.is_some_and(|source| source.address == own)
    });
    match run.diagnostics.is_empty() {
        true => Ok(()),
        false => Err(run.into()),
    }
}
