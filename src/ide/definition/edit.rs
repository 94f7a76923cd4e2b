//! Hands out the edits of a definition, and makes a built-in game the project's own.

use super::inner;
use crate::game::{FieldType, name_of};
use crate::ide::edit::{Created, free_name};
use crate::ide::model::Edit;
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::import::PLAIN;
use crate::syntax::{Block, Document, TextEdit, quote};

const HEADING: &str =
    "// The kinds of card in your game, and the rules that deckpress checks for you.";

impl Workspace {
    pub(in crate::ide) fn edit_definition(&mut self, edit: Edit) -> Created {
        if let Edit::Set {
            target, key, value, ..
        } = &edit
        {
            return self.set_in_definition(target, key, value.as_deref().unwrap_or_default());
        }
        self.without_new_mistakes(|this, analysis| match edit {
            Edit::OwnGame => this.own_game(analysis),
            Edit::AddKind { name } => this.add_kind(analysis, &name),
            Edit::SetLimit { limit } => this.set_limit(analysis, &limit),
            Edit::Rename { target, name } => this.rename_kind(analysis, &target, &name),
            Edit::DefineField { kind, key, field } => {
                this.define_field(analysis, &kind, key.as_deref(), &field)
            }
            Edit::RemoveField { kind, key } => this.remove_field(analysis, &kind, &key),
            Edit::Remove { target } => {
                let place = Place::parse(&target).ok_or_else(Refusal::gone)?;
                match analysis.block(&place).map(Block::keyword) {
                    Some("rule") if !analysis.is_builtin(&place) => this.remove_rule(&place),
                    _ => this.remove_kind(analysis, &target),
                }
            }
            _ => Err(Refusal::unsuitable()),
        })
    }

    fn set_in_definition(&mut self, target: &str, key: &str, value: &str) -> Created {
        let analysis = self.analysis();
        let (place, block) = analysis.require_own()?;
        if place.id() == target {
            let field = analysis.game_fields().into_iter().find(|it| it.key == key);
            self.set(
                &place,
                &field.ok_or_else(Refusal::unsuitable)?,
                value,
                false,
            )?;
            return Ok(None);
        }
        if analysis.declared_kind(target).is_ok() {
            return self.set_format(target, key, value);
        }
        let found = || {
            let form = analysis.settings_form().filter(|it| it.id == target)?;
            let (place, settings) = inner(place, block, "settings").next()?;
            let field = form.fields.into_iter().find(|it| it.key == key)?;
            Some((
                place,
                settings.field(key)?,
                field,
                analysis.game().setting(key)?,
            ))
        };
        let (place, given, field, setting) = found().ok_or_else(Refusal::unsuitable)?;
        let typed = field.control.typed(value).pop();
        let typed = typed.ok_or_else(|| Refusal::new(format!("{} needs a value.", field.label)))?;
        let edit = match (&setting.of, given.values.first()) {
            // Of a choice, the first is the usual one.
            (FieldType::OneOf(choices), _) => {
                let mut choices = choices.clone();
                choices.sort_by_key(|it| it != value);
                TextEdit::new(given.span().range(), super::fields::one_of(&choices)?)
            }
            // A type may follow the value.
            (_, first) => TextEdit::new(first.ok_or_else(Refusal::gone)?.span.range(), typed),
        };
        self.rewrite(&place.file, |it| it.replace(&[edit]))?;
        Ok(None)
    }

    /// A built-in game is extended. One that was written for a spreadsheet is copied, with its
    /// look, so that all its fields can be changed.
    fn own_game(&mut self, analysis: &Analysis) -> Created {
        if analysis.own_definition().is_some() {
            return Ok(None);
        }
        let game = analysis.game();
        let mut all = analysis.definitions();
        let base = all.find(|(_, block)| name_of(block, 2).as_ref() == Some(&game.name));
        let (base, _) = base.ok_or_else(Refusal::unsuitable)?;
        let taken = Vec::from_iter(analysis.definitions().filter_map(|(_, it)| name_of(it, 2)));
        let name = free_name("my-game", taken.iter().map(String::as_str));
        let text = match analysis.text_of(&base).filter(|_| game.name == PLAIN) {
            Some(text) => {
                let mut copy = Document::new(text.to_owned());
                copy.set_words(&[0], &format!("define game {name}"))?;
                copy.into_text()
            }
            None => {
                let (title, base) = (quote(&game.title), &game.name);
                format!("define game {name} {{\n  title: {title}\n  extends: {base}\n}}")
            }
        };
        for (line, block) in analysis.items("game") {
            let head = TextEdit::new(block.span.range(), format!("game {name}"));
            self.rewrite(&line.file, |it| it.replace(&[head]))?;
        }
        let path = self.free_path("game.cards");
        self.write(&path, &format!("{HEADING}\n\n{text}\n"));
        self.add_use(&path)?;
        if game.name == PLAIN {
            let mut items = analysis.layouts_in_use();
            items.extend(analysis.emblem().filter(|it| it.file.contains(PLAIN)));
            self.copy_look(analysis, items)?;
        }
        Ok(None)
    }

    /// Takes out a rule, and its code from `ignore`.
    pub(super) fn remove_rule(&mut self, place: &Place) -> Created {
        let document = self.document(&place.file)?;
        let code = document.block(&place.path).and_then(|it| it.name.as_ref());
        self.rewrite(&place.file, |it| it.remove_block(&place.path))?;
        let after = self.outline();
        let code = code.map_or("", |it| &it.text);
        // A rule of the game that this one extends may have taken its place.
        if after.game().rules.iter().all(|it| *it.code != *code) {
            for (place, block) in after.items("house") {
                self.replace_in_list(&place, block, "ignore", code, None)?;
            }
        }
        Ok(None)
    }

    /// Changes many top-level items, each as a document that holds it alone, so that a file is
    /// not read anew for each of its cards.
    pub(super) fn rewrite_items<T>(
        &mut self,
        items: Vec<(Place, T)>,
        change: impl Fn(&mut Document, T) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut files = std::collections::BTreeMap::<String, Vec<(Vec<usize>, T)>>::new();
        for (Place { file, path }, item) in items {
            files.entry(file).or_default().push((path, item));
        }
        for (file, items) in files {
            let (document, mut edits) = (self.document(&file)?, Vec::new());
            for (path, item) in items {
                let block = document.block(&path).zip(document.block_text(&path));
                let (block, text) = block.ok_or_else(Refusal::gone)?;
                let mut alone = Document::new(text.to_owned());
                change(&mut alone, item)?;
                edits.push(TextEdit::new(block.whole.range(), alone.into_text()));
            }
            self.rewrite(&file, |it| it.replace(&edits))?;
        }
        Ok(())
    }
}

impl Analysis {
    pub(super) fn require_own(&self) -> Result<(Place, &Block), Refusal> {
        self.own_definition()
            .ok_or_else(|| Refusal::new("Make the game your own first. Then you can change it."))
    }
}
