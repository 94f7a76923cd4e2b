//! Makes up workbooks, tidy or messy, and knows which cards they hold.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::words::{LANGUAGES, Language};

type Grid = Vec<Vec<String>>;

/// A name, a count if the table has any, and the other cells, each with its header.
pub type Card = (String, Option<String>, Vec<(String, String)>);

pub struct Generator {
    rng: ChaCha8Rng,
    language: &'static Language,
    is_messy: bool,
    /// The names that no card has yet.
    names: Vec<String>,
    pub cards: Vec<Card>,
    pub sheets: Vec<(String, Grid)>,
}

impl Generator {
    pub fn new(seed: u64, is_messy: bool) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let language = LANGUAGES.choose(&mut rng).unwrap();
        let pair = |noun| {
            language
                .adjectives
                .split('|')
                .map(move |it| format!("{it} {noun}"))
        };
        let mut names = list(language.nouns);
        names.extend(language.nouns.split('|').flat_map(pair));
        names.shuffle(&mut rng);
        let (cards, sheets) = Default::default();
        let mut this = Self {
            rng,
            language,
            is_messy,
            names,
            cards,
            sheets,
        };
        let mut headers = this.headers();
        for name in this.some(language.card_sheets, &[1, 1, 1, 2, 3]) {
            let grid = this.card_sheet(&headers);
            this.sheets.push((name, grid));
            if this.rng.random_bool(0.5) {
                headers = this.changed(&headers);
            }
        }
        for name in this.some(
            language.other_sheets,
            if is_messy { &[0, 1, 1, 2] } else { &[0] },
        ) {
            let (grid, at) = (
                this.no_cards(),
                this.rng.random_range(0..=this.sheets.len()),
            );
            this.sheets.insert(at, (name, grid));
        }
        this
    }

    fn messy(&mut self, chance: f64) -> bool {
        self.is_messy && self.rng.random_bool(chance)
    }

    fn one(&mut self, members: &str) -> String {
        self.some(members, &[1]).remove(0)
    }

    fn some(&mut self, members: &str, counts: &[usize]) -> Vec<String> {
        let mut all = list(members);
        all.shuffle(&mut self.rng);
        all.truncate(*counts.choose(&mut self.rng).unwrap());
        all
    }

    /// Each header has a letter for what its column holds.
    fn headers(&mut self) -> Vec<(char, String)> {
        let language = self.language;
        let mut headers = vec![('N', self.one(language.name))];
        let numbers = self.some(language.numbers, &[1, 1, 2, 3]);
        // Two columns under rare words could as well be a list of settings.
        let text = if self.is_messy || numbers.len() > 1 {
            0.85
        } else {
            1.0
        };
        headers.extend(numbers.into_iter().map(|it| ('n', it)));
        for (role, words, chance) in [('t', language.text, text), ('p', language.picture, 0.25)] {
            if self.rng.random_bool(chance) {
                headers.push((role, self.one(words)));
            }
        }
        for (role, words, chance) in [
            ('g', language.group, 0.5),
            ('C', language.count, 0.55),
            ('i', "ID|#|Nr", 0.2),
        ] {
            let at = if role == 'i' {
                0
            } else {
                self.rng.random_range(0..=headers.len())
            };
            if self.rng.random_bool(chance) {
                headers.insert(at, (role, self.one(words)));
            }
        }
        headers
    }

    /// The headers of another table by the same author, who keeps their word for the count.
    fn changed(&mut self, old: &[(char, String)]) -> Vec<(char, String)> {
        let mut new = self.headers();
        for header in &mut new {
            let same = old.iter().find(|it| it.0 == header.0 && it.0 != 'n');
            if let Some(same) = same.filter(|it| it.0 == 'C' || self.rng.random_bool(0.7)) {
                header.clone_from(same);
            }
        }
        new
    }

    fn card_sheet(&mut self, headers: &[(char, String)]) -> Grid {
        let has_header = !self.messy(0.03);
        let mut grid = self.table(headers, has_header);
        let others = self.changed(headers);
        match self.rng.random_range(0..10) {
            _ if !self.is_messy || !has_header => {}
            0 | 1 => {
                grid.extend(vec![Vec::new(); self.rng.random_range(0..3)]);
                if grid.last().unwrap().is_empty() && self.messy(0.5) {
                    grid.push(vec![self.one(self.language.card_sheets)]);
                }
                grid.extend(self.table(&others, true));
            }
            2 => grid = beside(grid, self.table(&others, true), self.rng.random_range(1..3)),
            3 => grid = beside(grid, self.totals(), 1),
            4 if self.messy(0.5) => grid.extend([Vec::new()].into_iter().chain(self.totals())),
            4 => grid.extend([Vec::new(), vec![self.one(self.language.sentences)]]),
            _ => {}
        }
        if self.messy(0.3) {
            let title = [vec![self.one(self.language.nouns) + " v2"], Vec::new()];
            grid.splice(0..0, title.into_iter().take(self.rng.random_range(1..3)));
        }
        match self.messy(0.15) {
            true => beside(Vec::new(), grid, 1),
            false => grid,
        }
    }

    fn table(&mut self, headers: &[(char, String)], has_header: bool) -> Grid {
        let mut grid =
            Vec::from_iter(has_header.then(|| headers.iter().map(|it| it.1.clone()).collect()));
        let (has_holes, has_headings, mut sum) = (self.messy(0.3), self.messy(0.1), 0);
        for index in 0..self.rng.random_range(3..12) {
            if has_headings && index % 4 == 0 {
                let mut heading =
                    vec![String::new(); headers.iter().position(|it| it.0 == 'N').unwrap()];
                heading.push(self.one(self.language.groups).to_uppercase());
                grid.extend(
                    [Vec::new(), heading]
                        .into_iter()
                        .skip(usize::from(index == 0)),
                );
            }
            let (mut card, mut row) = (Card::default(), Vec::new());
            for (role, header) in headers {
                let cell = match role {
                    'N' => self.names.pop().unwrap(),
                    'C' => self.one("1|1|2|2|3|4|6|12"),
                    'i' => (index + 1).to_string(),
                    'g' => self.one(self.language.groups),
                    'p' => format!("img/{}.png", self.names.len()),
                    't' if has_holes && self.messy(0.2) => String::new(),
                    't' => self.one(self.language.sentences),
                    _ if has_holes && self.messy(0.1) => self.one("X|-|1d6"),
                    _ => self.rng.random_range(0..9).to_string(),
                };
                match role {
                    'N' => card.0.clone_from(&cell),
                    'C' => card.1 = Some(cell.clone()),
                    _ if cell.is_empty() => {}
                    _ => card
                        .2
                        .push((if has_header { header } else { "" }.into(), cell.clone())),
                }
                row.push(cell);
            }
            sum += card.1.as_ref().map_or(0, |it| it.parse().unwrap());
            self.cards.push(card);
            grid.push(row);
        }
        if sum > 0 && self.messy(0.25) {
            let label = self.one(self.language.total);
            let cell = |header: &(char, String)| match header.0 {
                'N' => label.clone(),
                'C' => sum.to_string(),
                _ => String::new(),
            };
            grid.extend(vec![Vec::new(); self.rng.random_range(0..2)]);
            grid.push(headers.iter().map(cell).collect());
        }
        grid
    }

    /// How many cards each group has.
    fn totals(&mut self) -> Grid {
        let language = self.language;
        let header = vec![self.one(language.group), self.one(language.count)];
        let rows = list(language.groups)
            .into_iter()
            .chain(self.some(language.total, &[0, 1]));
        [header]
            .into_iter()
            .chain(rows.map(|it| vec![it, self.one("4|7|9|15")]))
            .collect()
    }

    fn no_cards(&mut self) -> Grid {
        let (language, sort) = (self.language, self.rng.random_range(0..7));
        let mut grid = match sort {
            0 => return self.totals(),
            1 => vec![list(language.log)],
            2 => vec![list(language.settings)],
            3 => vec![list(language.people)],
            4 => vec![vec![self.one(language.name), self.one(language.count)]],
            _ => Vec::new(),
        };
        for index in 0..self.rng.random_range(2..9) {
            let (person, words) = (
                self.one("Ana|Ben|Chloé|Dima|Ewa"),
                self.one(language.sentences),
            );
            grid.push(match sort {
                1 => vec![format!("2024-03-1{index}"), person, words],
                2 => vec![
                    self.one("dpi|mm|min|max|font|seed|hand"),
                    self.one("300|63|A4|7|2"),
                ],
                3 => vec![
                    person,
                    self.one("QA|DTP|PR"),
                    format!("p{index}@example.org"),
                ],
                4 => vec![
                    self.cards[index % self.cards.len()].0.clone(),
                    self.one("1|2|3"),
                ],
                5 => vec![person, format!("https://example.org/{index}")],
                _ => vec![words],
            });
        }
        grid
    }

    /// The workbook as a flat OpenDocument file.
    pub fn bytes(&self) -> Vec<u8> {
        let cell = |text: &String| {
            format!(
                "<table-cell><p>{}</p></table-cell>",
                quick_xml::escape::escape(text)
            )
        };
        let row = |row: &Vec<String>| {
            format!(
                "<table-row>{}</table-row>",
                String::from_iter(row.iter().map(cell))
            )
        };
        let sheet = |(name, grid): &(String, Grid)| {
            format!(
                "<table name='{name}'>{}</table>",
                String::from_iter(grid.iter().map(row))
            )
        };
        let sheets = String::from_iter(self.sheets.iter().map(sheet));
        format!("<?xml version='1.0'?><office:document><spreadsheet>{sheets}</spreadsheet></office:document>").into()
    }
}

fn list(members: &str) -> Vec<String> {
    members.split('|').map(str::to_owned).collect()
}

fn beside(mut left: Grid, right: Grid, gap: usize) -> Grid {
    let width = left.iter().map(Vec::len).max().unwrap_or(0) + gap;
    left.resize(left.len().max(right.len()), Vec::new());
    for (row, more) in left.iter_mut().zip(right) {
        row.resize(width, String::new());
        row.extend(more);
    }
    left
}
