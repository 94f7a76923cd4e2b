//! The project's language, and the twins such as `text (es):` that translate a card.

use std::collections::BTreeSet;

use super::Created;
use crate::game::schema::Named;
use crate::game::{FieldDef, FieldType, Kind};
use crate::ide::analysis::{Node, path_of};
use crate::ide::model::{Control, Field, Form, Origin, Values};
use crate::ide::place::Place;
use crate::ide::{Analysis, MAIN, Refusal, Workspace};
use crate::language::{self, ENGLISH};
use crate::syntax::{Block, is_word, twin_key};

/// The id of the form for the project's language, its only key, and the word that starts its line.
pub const LANGUAGE: &str = "language";

/// The `language` lines of a file, each with its index and its code.
fn lines(root: &Block) -> impl Iterator<Item = (usize, String)> {
    let blocks = root.blocks().enumerate();
    let lines = blocks.filter(|(_, block)| block.keyword() == LANGUAGE && block.body.is_none());
    lines.map(|(index, block)| {
        let name = || block.name.as_ref().map(|name| name.text.clone());
        let typed = block.words_from(1).map(|word| word.text).or_else(name);
        (index, language::code(&typed.unwrap_or_default()))
    })
}

impl Analysis {
    /// The language that a card file says it is in.
    fn language_of(&self, file: &str) -> String {
        let document = self.documents().find(|(_, path, _)| path == file);
        let line = document.and_then(|(.., document)| lines(document.root()).next());
        line.map_or_else(|| ENGLISH.to_owned(), |(_, code)| code)
    }

    pub(in crate::ide) fn language_form(&self) -> Form {
        let control = Control::Choice {
            choices: self.names(Named::Language),
            open: false,
        };
        let field = Field {
            label: "Language of the cards".to_owned(),
            default: Some(ENGLISH.to_owned()),
            ..Field::new(LANGUAGE, control)
        };
        Form {
            id: LANGUAGE.to_owned(),
            fields: vec![field],
            values: [(LANGUAGE.to_owned(), self.language_of(MAIN))].into(),
            formulas: Vec::new(),
        }
    }

    /// A card's or power's twins, by keys such as `text (es)`.
    pub(in crate::ide) fn twin_values(&self, node: Node) -> Values {
        let fields = || self.kind(node).into_iter().flat_map(Kind::typed_fields);
        let twins = self.record(node).twins.iter().filter_map(|twin| {
            let key = match twin.field {
                Some(id) => &fields().find(|def| def.id == id)?.name,
                None => "name",
            };
            Some((
                format!("{key} ({})", twin.language),
                twin.value.as_str()?.to_owned(),
            ))
        });
        twins.collect()
    }
}

/// For a key such as `text (es)`: the text field of this kind, or `None` for the name, and the code.
pub fn twin_of<'k>(kind: &'k Kind, key: &str) -> Option<(Option<&'k FieldDef>, String)> {
    let (key, typed) = twin_key(key)?;
    let code = Some(language::code(typed)).filter(|code| is_word(code))?;
    match kind.field(key) {
        Some(def) => (def.of == FieldType::Text).then_some((Some(def), code)),
        None => (key == "name").then_some((None, code)),
    }
}

/// The keys under which a block gives the `wanted` fields, and those of their twins.
pub fn keys_for(block: &Block, wanted: impl Fn(&str) -> bool) -> Vec<&str> {
    let keys = block.fields().map(|field| field.key.text.as_str());
    keys.filter(|&key| wanted(twin_key(key).map_or(key, |(plain, _)| plain)))
        .collect()
}

impl Workspace {
    /// Sets the language of the main file, and of the files of cards that were in its language.
    pub(super) fn set_language(&mut self, typed: &str) -> Created {
        let (analysis, code) = (self.analysis(), language::code(typed));
        if !code.is_empty() && !is_word(&code) {
            return Err(Refusal::unsuitable());
        }
        let old = analysis.language_of(MAIN);
        let cards = analysis.siblings(Node::Card(0)).into_iter();
        let own =
            cards.filter(|&it| matches!(analysis.origin(it), Origin::CardFile | Origin::Repeat));
        let files = own.filter_map(|it| analysis.source(analysis.record(it).span).map(path_of));
        let files = BTreeSet::from_iter(files.chain([MAIN.to_owned()]));
        for file in files
            .iter()
            .filter(|file| analysis.language_of(file) == old)
        {
            let document = self.document(file)?;
            let old_lines = Vec::from_iter(lines(document.root()).map(|(index, _)| index));
            let is_line = |block: &Block| block.keyword() == "game" && block.body.is_none();
            let after_game = document
                .root()
                .blocks()
                .position(is_line)
                .map_or(0, |at| at + 1);
            for index in old_lines.iter().rev() {
                self.rewrite(file, |it| it.remove_block(&[*index]))?;
            }
            if !code.is_empty() && code != ENGLISH {
                let index = old_lines.first().copied().unwrap_or(after_game);
                self.insert(&Place::new(file, &[]), index, &format!("{LANGUAGE} {code}"))?;
            }
        }
        Ok(None)
    }

    /// Sets a twin in a block, under the spelling that the block has for it.
    pub(super) fn set_twin(
        &mut self,
        place: &Place,
        (kind, block): (&Kind, &Block),
        key: &str,
        value: &str,
    ) -> Result<(), Refusal> {
        let meaning = |key: &str| twin_of(kind, key).map(|(def, code)| (def.map(|it| it.id), code));
        let wanted = meaning(key).ok_or_else(Refusal::unsuitable)?;
        let mut keys = block.fields().map(|field| field.key.text.as_str());
        let key = keys
            .find(|it| meaning(it).as_ref() == Some(&wanted))
            .unwrap_or(key);
        self.set(
            place,
            &Field::new(key, Control::Text { long: true }),
            value,
            false,
        )
    }
}
