//! What the words of a header say about its column.

use crate::diagnostic::column_letters;
use crate::syntax::{canonical, is_word};

/// Headers of the cards' names, beside `Name` and `Title`, as [`squeezed`] spells them.
pub const NAMES: [&str; 27] = [
    "cardname",
    "cardtitle",
    "card",
    "nom",
    "titre",
    "nombre",
    "título",
    "titulo",
    "nome",
    "titolo",
    "titel",
    "kartenname",
    "naam",
    "namn",
    "navn",
    "nimi",
    "nazwa",
    "název",
    "jméno",
    "név",
    "название",
    "имя",
    "назва",
    "όνομα",
    "名前",
    "名称",
    "שם",
];
/// Headers of pictures.
pub const ARTS: [&str; 12] = [
    "art",
    "image",
    "picture",
    "illustration",
    "artwork",
    "img",
    "pic",
    "photo",
    "graphic",
    "bild",
    "imagen",
    "imagem",
];
/// More headers of the pictures on the cards' backs.
pub const BACKS: [&str; 5] = [
    "cardback",
    "backimage",
    "backart",
    "backpicture",
    "imageback",
];
/// Headers that sort cards into groups, the likeliest first.
pub const CATEGORIES: [&str; 24] = [
    "type",
    "cardtype",
    "kind",
    "category",
    "suit",
    "faction",
    "class",
    "element",
    "family",
    "team",
    "group",
    "school",
    "deck",
    "typ",
    "tipo",
    "kategorie",
    "catégorie",
    "categoría",
    "categoria",
    "тип",
    "soort",
    "rarity",
    "set",
    "tier",
];
/// Headers of the words at the foot of a card that are there for fun.
pub const FLAVORS: [&str; 6] = ["flavor", "flavortext", "quote", "lore", "fluff", "motto"];
/// Headers of numbers and codes that tell cards apart.
pub const IDS: [&str; 14] = [
    "",
    "id",
    "no",
    "nr",
    "number",
    "index",
    "key",
    "ref",
    "uuid",
    "slug",
    "cardid",
    "cardno",
    "cardnumber",
    "serial",
];
const LONGEST_KEY: usize = 120;
const COUNTS: [&str; 4] = ["copies", "count", "qty", "quantity"];
/// Words that mean something else in every layout.
const RESERVED: [&str; 21] = [
    "card-paint",
    "true",
    "false",
    "if",
    "then",
    "else",
    "and",
    "or",
    "not",
    "between",
    "where",
    "name",
    "copies",
    "blank",
    "low-ink",
    "card-name",
    "card-number",
    "card-total",
    "box-width",
    "box-height",
    "index",
];
/// More words that are common in a header.
const OTHERS: [&str; 22] = [
    "item",
    "price",
    "name",
    "title",
    "text",
    "description",
    "effect",
    "rules",
    "ability",
    "cost",
    "value",
    "points",
    "level",
    "hearts",
    "health",
    "hp",
    "attack",
    "atk",
    "defense",
    "def",
    "color",
    "notes",
];

/// The words of a header in lower case, whatever stands between them.
pub fn words(header: &str) -> Vec<String> {
    let is_letter =
        |c: char| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c);
    canonical(header)
        .split(|c| !is_letter(c))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// What all spellings of a header have in common: `Ability_1 text` is `ability1text`.
pub fn squeezed(header: &str) -> String {
    words(header).concat()
}

/// A header as the name of a field: `What it does?` is `what-it-does`.
pub fn key(header: &str, column: u32) -> String {
    let joined: String = words(header).join("-").chars().take(LONGEST_KEY).collect();
    let joined = joined.trim_end_matches('-').to_owned();
    let prefixed = format!("column-{joined}");
    if header == "#" {
        "number".to_owned()
    } else if is_word(&joined) && !RESERVED.contains(&joined.as_str()) {
        joined
    } else if is_word(&prefixed) {
        prefixed
    } else {
        format!("column-{}", column_letters(column as usize).to_lowercase())
    }
}

/// Whether the header says how many copies to print, and if so whether it says nothing else.
pub fn counts_copies(header: &str) -> Option<bool> {
    let whole = squeezed(header);
    if whole == "num" || COUNTS.contains(&whole.as_str()) {
        return Some(true);
    }
    // `CardCount` holds the word, and `Discount` does not.
    let mut spaced = String::new();
    for letter in header.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    words(&spaced)
        .iter()
        .any(|word| COUNTS.contains(&word.as_str()))
        .then_some(false)
}

/// Whether many card makers' sheets have this header.
pub fn is_common(header: &str) -> bool {
    let whole = squeezed(header);
    let lists: [&[&str]; 7] = [&NAMES, &ARTS, &CATEGORIES, &FLAVORS, &IDS, &COUNTS, &OTHERS];
    !whole.is_empty() && lists.iter().any(|list| list.contains(&whole.as_str()))
}

/// Whether this header may stand over the cards' names.
pub fn is_name(header: &str) -> bool {
    let whole = squeezed(header);
    whole == "name" || whole == "title" || NAMES.contains(&whole.as_str())
}

/// Whether a lone column with this header is a list of cards.
pub fn is_cards(header: &str) -> bool {
    let whole = squeezed(header);
    is_name(header)
        || ["text", "question", "answer", "prompt", "word", "card"]
            .contains(&whole.trim_end_matches('s'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_some_headers_count_copies() {
        let counts = ["Num", " QTY ", "card-count", "CardCount", "# of copies"].map(counts_copies);
        assert_eq!(
            counts,
            [
                Some(true),
                Some(true),
                Some(false),
                Some(false),
                Some(false)
            ]
        );
        for header in ["ID", "#", "Number", "Discount", "Country", "Num players"] {
            assert_eq!(counts_copies(header), None, "{header}");
        }
    }
}
