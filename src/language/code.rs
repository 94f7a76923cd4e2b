//! How a language is named: by its code, such as `es`, or by a word for it.

use crate::syntax::unaccented;

pub const ENGLISH: &str = "en";

/// The languages under `templates/languages`, each with what its speakers call it.
pub const BUILT_IN: [(&str, &str); 4] = [
    (ENGLISH, "English"),
    ("es", "Español"),
    ("de", "Deutsch"),
    ("fr", "Français"),
];

/// Words for common languages, in lower case and with no accents.
#[rustfmt::skip]
const NAMES: [(&str, &str); 12] = [
    ("en", "english eng ingles englisch anglais"),
    ("es", "spanish spa espanol castellano spanisch espagnol"),
    ("de", "german ger deu deutsch aleman allemand"),
    ("fr", "french fra fre francais frances franzosisch"),
    ("it", "italian italiano"), ("pt", "portuguese portugues"), ("nl", "dutch nederlands"),
    ("pl", "polish polski"), ("sv", "swedish svenska"), ("ru", "russian"), ("ja", "japanese"),
    ("zh", "chinese"),
];

/// The codes of more languages that cards are often translated into.
const CODES: &str = "af ar bg bn ca cs cy da el eo et eu fa fi ga gl he hi hr hu hy id is ka ko la \
    lt lv mk ms nb nn no ro sk sl sq sr sw ta th tl tr uk ur vi";

/// The code for what was typed: `es` for `ES` and for `Español`, and `pt-br` for `pt_BR`.
pub fn code(typed: &str) -> String {
    let typed = unaccented(typed).replace('_', "-");
    let is_named = |(_, names): &&(&str, &str)| names.split(' ').any(|name| name == typed);
    let named = NAMES.iter().find(is_named);
    named.map_or(typed.clone(), |(code, _)| (*code).to_owned())
}

/// The code without its region: `pt` for `pt-br`.
pub fn primary(code: &str) -> &str {
    code.split('-').next().unwrap_or(code)
}

/// Whether this is the code of a common language, and so not a unit such as `mm`.
pub fn is_known(code: &str) -> bool {
    let mut all = NAMES.iter().map(|(code, _)| *code).chain(CODES.split(' '));
    code.len() <= "zh-hant".len() && all.any(|known| known == primary(code))
}

/// Of some things with a language's code, the one for `wanted`, or else for it without its region.
pub fn nearest_twin<T, C: AsRef<str>>(
    twins: impl Iterator<Item = (C, T)> + Clone,
    wanted: &str,
) -> Option<T> {
    let with = |code: &str| twins.clone().find(|(its, _)| its.as_ref() == code);
    let (_, twin) = with(wanted).or_else(|| with(primary(wanted)))?;
    Some(twin)
}
