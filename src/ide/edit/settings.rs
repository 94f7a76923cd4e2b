//! The house rules and the options of printing. Their blocks are there only while they hold something.

use super::Created;
use crate::game::schema;
use crate::game::{Setting, Value};
use crate::ide::model::{Control, Field};
use crate::ide::place::Place;
use crate::ide::{Analysis, MAIN, Refusal, Workspace};
use crate::syntax::canonical;

/// The id of the house rules' form, which is also the head of their block.
pub const HOUSE_RULES: &str = "house rules";
/// Likewise for the options of printing.
pub const PRINT: &str = "print";

impl Analysis {
    /// The game's settings, and `note`.
    pub(in crate::ide) fn house_fields(&self) -> Vec<Field> {
        let setting = |setting: &Setting| Field {
            default: Some(match &setting.usual {
                Value::Percent(number) => Value::Number(*number).to_string(),
                usual => usual.to_string(),
            }),
            ..Field::new(&setting.name, Control::of(&setting.of))
        };
        let note = schema::HOUSE_RULES
            .key("note")
            .map(|key| self.key_field(key));
        self.game()
            .settings
            .iter()
            .map(setting)
            .chain(note)
            .collect()
    }

    /// The blocks that the form with this id shows. Only the main file's `print` counts.
    fn setting_blocks<'a>(&'a self, id: &'a str) -> Vec<(Place, &'a crate::syntax::Block)> {
        let blocks = self.items(id.split(' ').next().unwrap_or(id));
        let counts = |place: &Place| id != PRINT || place.file == MAIN;
        let blocks = blocks.filter(|(place, _)| counts(place) && self.node(&place.id()).is_none());
        blocks.collect()
    }
}

impl Workspace {
    pub(super) fn set_setting(&mut self, id: &str, key: &str, value: &str) -> Created {
        let analysis = self.analysis();
        let field = match id {
            PRINT => schema::PRINT.key(key).map(|key| analysis.key_field(key)),
            _ => analysis.house_fields().into_iter().find(|it| it.key == key),
        };
        let field = field.ok_or_else(Refusal::unsuitable)?;
        let blocks = analysis.setting_blocks(id);
        let holder = blocks.iter().find(|(_, block)| block.field(key).is_some());
        let place = match holder.or(blocks.first()) {
            Some((place, _)) => place.clone(),
            None if value.is_empty() => return Ok(None),
            None => self.insert(&Place::new(MAIN, &[]), usize::MAX, &format!("{id} {{\n}}"))?,
        };
        self.set(&place, &field, value, false)?;
        self.remove_if_empty(&place)
    }

    pub(super) fn ignore_rule(&mut self, code: &str, ignored: bool) -> Created {
        let analysis = self.analysis();
        let mut rules = analysis.game().rules.iter();
        let rule = rules.find(|rule| *rule.code == canonical(code));
        if rule.ok_or_else(Refusal::gone)?.ignored == ignored {
            return Ok(None);
        }
        let blocks = analysis.setting_blocks(HOUSE_RULES);
        if !ignored {
            // From last to first, since a block that goes moves those after it.
            for (place, block) in blocks.iter().rev() {
                self.replace_in_list(place, block, "ignore", code, None)?;
                self.remove_if_empty(place)?;
            }
            return Ok(None);
        }
        let place = match blocks.first() {
            Some((place, _)) => place.clone(),
            None => self.insert(&Place::new(MAIN, &[]), usize::MAX, "house rules {\n}")?,
        };
        let fields = blocks.iter().take(1).flat_map(|(_, block)| block.fields());
        let given = fields
            .filter(|it| it.key.text == "ignore")
            .flat_map(|it| &it.values);
        let codes = Vec::from_iter(given.map(|value| value.text.as_str()).chain([code]));
        let list = Control::List {
            choices: Vec::new(),
        };
        self.set(
            &place,
            &Field::new("ignore", list),
            &codes.join("\n"),
            false,
        )?;
        Ok(None)
    }

    /// A block with a comment in it stays.
    fn remove_if_empty(&mut self, place: &Place) -> Created {
        self.rewrite(&place.file, |document| {
            let inside = document
                .block_text(&place.path)
                .and_then(|it| it.split_once('{'));
            match inside.is_some_and(|(_, inside)| inside.trim() == "}") {
                true => document.remove_block(&place.path),
                false => Ok(()),
            }
        })?;
        Ok(None)
    }
}
