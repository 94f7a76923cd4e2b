//! The flags of `build` that the page's controls set, as they come in an address.

use crate::print::Options;

/// In the order of the command that the page shows.
const VALUES: [&str; 5] = ["paper", "copies", "backs", "deck", "marks"];
const SWITCHES: [&str; 5] = ["low-ink", "rules", "box", "force", "skip-broken"];

pub struct Flags {
    pub options: Options,
    /// As they are typed on a command line.
    pub words: Vec<String>,
}

impl Flags {
    /// The error says what is wrong with the query.
    pub fn read(query: &str) -> Result<Self, String> {
        let mut pairs = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let place = VALUES.iter().chain(&SWITCHES).position(|it| *it == name);
            pairs.push((place.ok_or("the preview has no such control")?, name, value));
        }
        pairs.sort_by_key(|(place, ..)| *place);
        let (mut options, mut words) = (Options::default(), Vec::new());
        for (_, name, value) in pairs {
            options.set(&name, &value)?;
            match SWITCHES.contains(&&*name) {
                true if value == "yes" => words.push(format!("--{name}")),
                false if !value.starts_with('-') => {
                    words.extend([format!("--{name}"), value.into()])
                }
                _ => words.push(format!("--{name}={value}")),
            }
        }
        Ok(Self { options, words })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::words::for_shell;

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
