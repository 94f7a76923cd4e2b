//! Chooses the symbols on emblems, so that they suit the cards' names and differ within a set.

use super::colors::lookup;
use crate::expr::{Value, roll};
use crate::import::label;
use crate::import::profile::Profile;

/// Icons, each with the words in a name that ask for it.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 34] = [
    ("emblem-star", "star comet wish space hero champion"),
    ("emblem-lily", "lily noble paladin saint"),
    ("emblem-crown", "crown king queen prince princess royal lord history"),
    ("emblem-tower", "tower castle wall fort keep guard city place"),
    ("emblem-moon", "moon night shadow dream sleep dark"),
    ("emblem-sun", "sun day dawn light summer desert"),
    ("emblem-tree", "tree oak forest wood nature"),
    ("emblem-key", "key lock door thief secret"),
    ("emblem-anchor", "anchor harbour harbor sailor port"),
    ("emblem-owl", "owl bird wise wisdom sage"),
    ("emblem-fish", "fish eel shark whale salmon pike"),
    ("emblem-peak", "peak mountain hill rock stone earth giant geography"),
    ("emblem-rose", "rose flower garden bloom"),
    ("emblem-fox", "fox wolf cat dog beast animal"),
    ("emblem-flame", "flame fire fireball ember burn dragon lava"),
    ("emblem-ship", "ship boat pirate sea travel"),
    ("heart", "heart love heal healing life"),
    ("attack", "sword blade knight warrior attack strike"),
    ("coin", "coin gold money merchant market tax"),
    ("bolt", "bolt lightning storm thunder spark action"),
    ("clock", "clock time"),
    ("leaf", "leaf moss herb plant grass"),
    ("drop", "drop water rain river wave flood"),
    ("gem", "gem crystal diamond jewel treasure"),
    ("magic", "magic spell wizard mage witch"),
    ("potion", "potion poison elixir science"),
    ("book", "book scroll library story word"),
    ("eye", "eye spy scout seer"),
    ("target", "target archer arrow hunter sport"),
    ("snow", "snow ice frost winter"),
    ("gear", "gear robot machine engine"),
    ("flag", "flag banner race army"),
    ("hourglass", "hourglass sand wait"),
    ("skull", "skull death skeleton bone ghost zombie"),
];
/// How many of them may go to a name that does not ask for them: all but the skull.
const NEUTRAL: usize = SYMBOLS.len() - 1;
const LONGEST_NAME: usize = 60;

/// An expression that gives a different icon for each value of a field, until the icons run out.
///
/// `pick` chooses by the value alone, so most cards keep their emblems when rows are added or
/// moved. A value that asks for an icon, or whose pick an earlier one took, is an exception.
pub fn symbol_by(key: &str, values: &Profile) -> String {
    let mut owners: [Option<&str>; SYMBOLS.len()] = [None; SYMBOLS.len()];
    let picked = |value: &str| roll(&Value::text(value), NEUTRAL as u64).unwrap_or(0) as usize;
    let any = |value: &str| (picked(value)..NEUTRAL).chain(0..NEUTRAL).collect();
    for only_asked in [true, false] {
        let wish = |value: &str| {
            if only_asked {
                asked_by(value)
            } else {
                any(value)
            }
        };
        let values = values.different.iter();
        for value in values.filter(|value| value.len() <= LONGEST_NAME) {
            let is_free = |&index: &usize| owners.get(index) == Some(&None);
            if !owners.contains(&Some(value))
                && let Some(index) = wish(value).into_iter().find(is_free)
                && let Some(owner) = owners.get_mut(index)
            {
                *owner = Some(value);
            }
        }
    }
    let icons = SYMBOLS.map(|(icon, _)| format!("\"{icon}\""));
    let exceptions = owners.iter().zip(&icons).enumerate();
    let exceptions = exceptions.filter_map(|(index, (owner, icon))| {
        Some((owner.filter(|owner| picked(owner) != index)?, icon.clone()))
    });
    let neutral = icons.get(..NEUTRAL).unwrap_or_default().chunks(7);
    let lines: Vec<String> = neutral.map(|line| line.join(", ")).collect();
    let pick = format!("pick(\"{{{key}}}\",\n{})", lines.join(",\n"));
    lookup(key, exceptions, &pick)
}

/// One icon for a whole set with this title.
pub fn symbol_for(title: &str) -> String {
    let asked = asked_by(title)
        .first()
        .and_then(|&index| SYMBOLS.get(index));
    format!("\"{}\"", asked.map_or("emblem-star", |(icon, _)| icon))
}

/// The indices of the icons that the words of a name ask for, the last word's first.
fn asked_by(name: &str) -> Vec<usize> {
    let icon = |word: &String| {
        let is_word = |known: &str| word == known || word.strip_suffix('s') == Some(known);
        let mut symbols = SYMBOLS.iter();
        symbols.position(|(_, words)| words.split(' ').any(is_word))
    };
    label::words(name).iter().rev().filter_map(icon).collect()
}
