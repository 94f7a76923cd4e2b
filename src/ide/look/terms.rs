//! The user's keywords and cost symbols as forms, and the edits of them.

use super::assets::with_number;
use crate::game::schema::{ICON, KEYWORD, Key, KeyType, Named};
use crate::ide::edit::{Created, free_name};
use crate::ide::form::values;
use crate::ide::model::{Control, Edit, Field, Form, Term, TermType};
use crate::ide::place::Place;
use crate::ide::{Analysis, MAIN, Refusal, Workspace};
use crate::syntax::{Block, canonical, quote};

/// The keys that do not stand under "More".
const USUAL: [&str; 5] = ["reminder", "text", "fill", "color", "bold"];
/// The letters and colours of new symbols, in the order in which they are added.
#[rustfmt::skip]
const SYMBOLS: [(char, &str); 6] = [
    ('R', "#e42a45"), ('G', "#4cb860"), ('B', "#2f86e0"), ('Y', "#ffc933"), ('P', "#8257e0"), ('O', "#ff8a3d"),
];

fn sort_of(block: &Block) -> Option<TermType> {
    let name = &block.name.as_ref()?.text;
    match block.keyword() {
        "keyword" => Some(TermType::Keyword),
        _ if !name.starts_with('{') => None,
        _ if name.contains('#') => Some(TermType::Number),
        _ => Some(TermType::Symbol),
    }
}

impl Analysis {
    fn terms(&self) -> impl Iterator<Item = (Place, &Block, TermType, &str)> {
        let items = self.items("keyword").chain(self.items("icon"));
        items.filter_map(|(place, block)| {
            Some((place, block, sort_of(block)?, &*block.name.as_ref()?.text))
        })
    }

    fn term_fields(&self, block: &Block) -> Vec<Field> {
        let schema = if block.keyword() == "keyword" {
            &KEYWORD
        } else {
            &ICON
        };
        let field = |key: &Key| {
            let field = self.key_field(key);
            let control = match key.of {
                KeyType::Text | KeyType::Texts => Control::Text {
                    long: key.name == "reminder",
                },
                KeyType::Name(Named::Font) => Control::Choice {
                    choices: self.fonts(),
                    open: false,
                },
                _ => field.control.clone(),
            };
            Field {
                control,
                optional: true,
                advanced: !USUAL.contains(&key.name),
                ..field
            }
        };
        schema.keys().map(field).collect()
    }
}

impl Workspace {
    pub fn terms(&mut self) -> Vec<Term> {
        let analysis = self.analysis();
        let term = |(place, block, sort, name): (Place, &Block, TermType, &str)| {
            let fields = analysis.term_fields(block);
            let mut values = values(&fields, block, |key| key);
            if let Some(also) = block.field("also") {
                let forms = Vec::from_iter(also.values.iter().map(|form| form.text.as_str()));
                values.insert("also".to_owned(), forms.join(", "));
            }
            Term {
                r#type: sort,
                name: name.to_owned(),
                svg: (sort != TermType::Keyword)
                    .then(|| analysis.icon_svg(&with_number(name)))
                    .flatten(),
                form: Form {
                    id: place.id(),
                    fields,
                    values,
                    formulas: Vec::new(),
                },
            }
        };
        analysis.terms().map(term).collect()
    }

    pub(in crate::ide) fn add_term(&mut self, sort: TermType) -> Created {
        let analysis = self.analysis();
        let taken = || analysis.terms().map(|(.., name)| name);
        let is_free = |name: &str| taken().all(|known| canonical(known) != canonical(name));
        let text = match sort {
            TermType::Keyword => {
                let name = quote(&free_name("Flying", taken()));
                format!("keyword {name} {{ color: #2f86e0 }}")
            }
            TermType::Number if is_free("{#}") => "icon \"{#}\" { fill: #d9d4cc }".to_owned(),
            TermType::Number => return Err(Refusal::new("There is a symbol for numbers already.")),
            TermType::Symbol => {
                let mut all = SYMBOLS
                    .into_iter()
                    .chain(('A'..='Z').map(|letter| (letter, "#8a5a36")));
                let free = all.find(|(letter, _)| is_free(&format!("{{{letter}}}")));
                let (letter, fill) =
                    free.ok_or_else(|| Refusal::new("Every letter has its symbol already."))?;
                format!("icon \"{{{letter}}}\" {{ fill: {fill}, text: \"{letter}\" }}")
            }
        };
        Ok(Some(
            self.insert(&Place::new(MAIN, &[]), usize::MAX, &text)?.id(),
        ))
    }

    pub(in crate::ide) fn edit_term(&mut self, edit: Edit) -> Created {
        let analysis = self.analysis();
        let is_target = |(place, ..): &(Place, _, _, _)| Some(place.id().as_str()) == edit.target();
        let (place, block, sort, _) = analysis.terms().find(is_target).ok_or_else(Refusal::gone)?;
        let Place { file, path } = &place;
        match edit {
            Edit::Set { key, value, .. } => {
                let value = value.unwrap_or_default();
                let mut fields = analysis.term_fields(block).into_iter();
                let field = fields
                    .find(|it| it.key == key)
                    .ok_or_else(Refusal::unsuitable)?;
                if key == "also" {
                    let forms = value.split(',').map(str::trim).filter(|it| !it.is_empty());
                    self.set(
                        &place,
                        &field,
                        &Vec::from_iter(forms.map(quote)).join(", "),
                        true,
                    )?;
                } else {
                    self.set(&place, &field, &value, false)?;
                }
                Ok(None)
            }
            Edit::Rename { name, .. } => {
                let name = match (sort, name.trim().trim_matches(['{', '}']).trim()) {
                    (_, "") => return Err(Refusal::new("It needs a name.")),
                    (TermType::Keyword, name) => name.to_owned(),
                    (_, name) => format!("{{{name}}}"),
                };
                self.without_new_mistakes(|this, _| {
                    this.rewrite(file, |it| it.set_name(path, &name))
                        .map(|()| None)
                })
            }
            Edit::Remove { .. } => self.without_new_mistakes(|this, _| {
                this.rewrite(file, |it| it.remove_block(path))
                    .map(|()| None)
            }),
            _ => Err(Refusal::unsuitable()),
        }
    }
}
