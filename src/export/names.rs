//! File names made from card names: inside their folder, different, and allowed on every system.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The most bytes of a name that a file's name keeps.
const LONGEST: usize = 80;

/// Makes file names without an ending, and never the same one twice.
#[derive(Default)]
pub struct FileNames {
    /// In the form by which a file system that ignores letter case compares them.
    taken: FxHashSet<String>,
    /// How often each stem was asked for.
    asked: FxHashMap<String, usize>,
}

impl FileNames {
    /// `toast-golem` for "Toast Golem", and `toast-golem-2` for the next of that name.
    pub fn stem(&mut self, name: &str) -> String {
        let plain = plain(name);
        let count = self.asked.entry(plain.to_uppercase()).or_default();
        loop {
            *count += 1;
            let stem = if *count == 1 {
                plain.clone()
            } else {
                format!("{plain}-{count}")
            };
            if self.taken.insert(stem.to_uppercase()) {
                return stem;
            }
        }
    }
}

/// The letters and digits of a name, with hyphens between its words.
fn plain(name: &str) -> String {
    let lower: String = name
        .nfkc()
        .flat_map(char::to_lowercase)
        .filter(|letter| !matches!(letter, '\'' | '’'))
        .collect();
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
        .filter(|word| !word.is_empty())
        .collect();
    let stem = words.join("-");
    match stem[..stem.floor_char_boundary(LONGEST)].trim_end_matches('-') {
        "" => "card".to_owned(),
        stem => allowed_on_windows(stem),
    }
}

/// The stem itself, unless Windows keeps it for a device or forbids one of its characters.
pub fn allowed_on_windows(stem: &str) -> String {
    let stem = stem.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "-");
    let first = stem
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .nfkc()
        .collect::<String>()
        .to_ascii_lowercase();
    let is_device = matches!(
        first.as_str(),
        "con" | "prn" | "aux" | "nul" | "conin$" | "conout$"
    ) || matches!(
        first.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    if is_device { format!("_{stem}") } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_never_shared() {
        let mut names = FileNames::default();
        let long = "é".repeat(200);
        let typed = [
            "../../Ana's Cat",
            "A/B",
            "a b 2",
            "A?B",
            "CON",
            "com¹",
            "***",
            "",
            "Straße",
            "STRASSE",
            "Жук",
            &long,
        ];
        let stems = typed.map(|name| names.stem(name));
        let wanted = [
            "anas-cat",
            "a-b",
            "a-b-2",
            "a-b-3",
            "_con",
            "_com1",
            "card",
            "card-2",
            "straße",
            "strasse-2",
            "жук",
            &long[..80],
        ];
        assert_eq!(stems, wanted);
        assert_eq!(
            [
                allowed_on_windows("nul.old"),
                allowed_on_windows("My: Deck")
            ],
            ["_nul.old", "My- Deck"]
        );
    }
}
