//! Completion in a file on the disk.

use std::path::Path;

use super::position::{Lines, Position, Range};
use super::{Editor, users};
use crate::ide::model::Completion;
use crate::source::portable;
use crate::syntax::Cursor;

impl Editor<'_> {
    /// What can be typed at a place, and the text that it would replace. `sign` is the quote, colon
    /// or space that has just been typed, if the editor asks because of that alone.
    pub fn complete(
        &mut self,
        path: &Path,
        at: Position,
        sign: Option<&str>,
    ) -> Option<(Range, Vec<Completion>)> {
        let text = self.buffers.text(path)?;
        let lines = Lines::new(&text);
        let byte = lines.offset(&text, at);
        let cursor = Cursor::new(&text, byte)?;
        // A list that opens at the end of a line would catch the Enter key.
        let is_welcome = match sign {
            None => true,
            Some(" ") => cursor.key.is_some() && cursor.value == byte && !cursor.follows_comma,
            Some(_) => cursor.string.is_some(),
        };
        let folder = path.parent().filter(|_| is_welcome)?;
        let others = users::files_below(&self.buffers, folder).into_iter();
        let others = others.filter(|other| other != path);
        let others = others.filter_map(|it| Some(portable(it.strip_prefix(folder).ok()?)));
        let others = others.collect();
        let analysis = &self.collection_of(path)?.analysis;
        let (from, options) = analysis.complete(&text, byte, others);
        let range = lines.range(from..byte);
        (range.start.line == range.end.line).then_some((range, options))
    }
}
