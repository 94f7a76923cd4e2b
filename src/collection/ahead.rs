//! Unpacks the built-in files that a card file is likely to need, while that file is parsed.

use rustc_hash::FxHashMap;

use super::choose::{BUILTIN, address};
use crate::prepared;
use crate::source::Address;
use crate::syntax::Parsed;

/// How far down a file its `game` line is looked for.
const LINES: usize = 30;

/// Built-in files that are ready. A wrong guess costs only time on an idle core.
#[derive(Default)]
pub struct Ahead(FxHashMap<Address, Parsed>);

impl Ahead {
    pub fn of(text: &str) -> Self {
        let named = (text.lines().take(LINES)).find_map(|line| line.strip_prefix("game "));
        let game = named.map_or(BUILTIN[0], str::trim);
        let mut open = vec![address("common", "common")];
        open.extend(BUILTIN.contains(&game).then(|| address(game, "game")));
        let mut ready = Self::default();
        while let Some(address) = open.pop() {
            if let Some(parsed) = ready.take(&address) {
                let uses = parsed.blocks.iter().filter(|it| it.keyword() == "use");
                open.extend(uses.filter_map(|it| address.follow(&it.name.as_ref()?.text)));
                ready.0.insert(address, parsed);
            }
        }
        ready
    }

    /// Any built-in card file, ready or not.
    pub fn take(&mut self, address: &Address) -> Option<Parsed> {
        (self.0.remove(address)).or_else(|| Parsed::unpack(prepared::cards(address)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_line_says_which_files_are_ready() {
        let ready = |text| {
            let mut paths = Vec::from_iter(Ahead::of(text).0.into_keys());
            paths.sort_by(|a, b| a.path().cmp(b.path()));
            paths
        };
        let common = address("common", "common");
        let [figures, game, layout] =
            ["figures", "game", "layout"].map(|file| address("battlemarch", file));
        assert_eq!(
            ready("// Mine\r\ngame battlemarch\r\n"),
            [figures, game, layout, common.clone()]
        );
        assert_eq!(ready("game my-own"), [common]);
    }
}
