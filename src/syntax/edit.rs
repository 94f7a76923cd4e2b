//! Edits of a [`Document`]. Each changes as little text as it can, or fails and changes nothing.

use super::grammar::Rule;
use super::lines::{indent_before, is_line_break, slice};
use super::reader::{is_values, sound_entry};
use super::splice::{self, Splicer};
use super::{
    Block, Document, EditError, Entry, Field, Listing, TextEdit, canonical, is_word, name_key,
    quote,
};
use crate::source::Span;

type Edited<T = ()> = Result<T, EditError>;

fn fields_with<'b>(block: &'b Block, key: &str) -> Vec<&'b Field> {
    let key = canonical(key);
    block.fields().filter(|it| it.key.text == key).collect()
}

fn listings_of<'b>(deck: &'b Block, name: &str) -> Vec<&'b Listing> {
    let key = name_key(name);
    (deck.listings().filter(|it| name_key(&it.name.text) == key)).collect()
}

impl Document {
    /// Sets the first field with this key to `typed`, which is in the language: see
    /// [`literal`](super::literal) and [`quote`]. A new field goes after the others.
    pub fn set_field(&mut self, path: &[usize], key: &str, typed: &str) -> Edited {
        self.set_nth_field(path, key, 0, typed)
    }

    /// Leaves one field with this key for each of `values`.
    pub fn set_fields(&mut self, path: &[usize], key: &str, values: &[impl AsRef<str>]) -> Edited {
        self.all_or_nothing(|draft| {
            for (index, typed) in values.iter().enumerate() {
                draft.set_nth_field(path, key, index, typed.as_ref())?;
            }
            draft.remove_each(path, |block| {
                Some(fields_with(block, key).get(values.len())?.whole())
            })
        })
    }

    /// Removes every field with this key.
    pub fn remove_field(&mut self, path: &[usize], key: &str) -> Edited {
        self.set_fields(path, key, &[] as &[&str])
    }

    /// Inserts one block, which may have comments around it, so that it has this index among the
    /// blocks of `parent`, or else comes last. Gives its path.
    pub fn insert_block(
        &mut self,
        parent: &[usize],
        index: usize,
        text: &str,
    ) -> Edited<Vec<usize>> {
        let text = splice::outdented(text);
        let piece = Self::new(text.clone());
        if piece.root().entries.len() != 1 {
            return Err(EditError::BadBlock);
        }
        let outer = self.block(parent).ok_or(EditError::NoSuchBlock)?;
        let count = outer.blocks().count();
        let index = index.min(count);
        let edits = Splicer(self).insert_block(outer, index, &text);
        let new = self.edited(&edits, piece.mistakes())?;
        if new.block(parent).map(|it| it.blocks().count()) != Some(count + 1) {
            return Err(EditError::Unsound);
        }
        *self = new;
        Ok([parent, &[index]].concat())
    }

    /// Removes a block with all that is inside it. The comments around it stay.
    pub fn remove_block(&mut self, path: &[usize]) -> Edited {
        let edit = Splicer(self).remove(self.inner_block(path)?.whole.range());
        self.commit(&[edit])
    }

    /// Moves a block, with the comments above and beside it, so that its index becomes `to_index`.
    pub fn move_block(&mut self, path: &[usize], to_index: usize) -> Edited {
        let bytes = Splicer(self).with_comments(self.inner_block(path)?);
        let (&index, parent) = path.split_last().ok_or(EditError::NoSuchBlock)?;
        let count = self.block(parent).map_or(0, |it| it.blocks().count());
        if index == to_index.min(count.saturating_sub(1)) {
            return Ok(());
        }
        let indent = indent_before(self.text(), bytes.start).unwrap_or_default();
        let text = [indent, slice(self.text(), bytes.clone())].concat();
        let mistakes = self.mistakes();
        self.all_or_nothing(|draft| {
            draft.commit(&[Splicer(draft).remove(bytes)])?;
            draft.insert_block(parent, to_index, &text)?;
            // A mistake may hide where the block ends, so that only a part of it would move.
            (draft.mistakes() <= mistakes)
                .then_some(())
                .ok_or(EditError::Unsound)
        })
    }

    pub fn set_name(&mut self, path: &[usize], name: &str) -> Edited {
        let block = self.inner_block(path)?;
        let literal = Splicer(self).indented(&quote(name), block.span.range().start);
        let edit = match (&block.name, block.words.last()) {
            (Some(old), _) => TextEdit::new(old.span.range(), literal),
            (None, Some(word)) => TextEdit::new(word.span.end().range(), format!(" {literal}")),
            (None, None) => return Err(EditError::Unsound),
        };
        self.commit(&[edit])
    }

    /// Sets the words before a block's name, such as `SUPER legend`.
    pub fn set_words(&mut self, path: &[usize], words: &str) -> Edited {
        let words = words.trim();
        let is_head = sound_entry(&format!("{words} {{")) == Some(Rule::opening);
        if !is_head || words.contains(['"', '“']) {
            return Err(EditError::BadWords);
        }
        let old = self.inner_block(path)?.words_from(0);
        self.commit(&[TextEdit::new(
            old.ok_or(EditError::Unsound)?.span.range(),
            words,
        )])
    }

    /// Lists a card in a deck once, with this count. A count of 0 removes it.
    pub fn set_listing(&mut self, deck: &[usize], name: &str, count: u64) -> Edited {
        self.all_or_nothing(|draft| {
            let kept = usize::from(count > 0);
            draft.remove_each(deck, |block| {
                Some(listings_of(block, name).get(kept)?.whole())
            })?;
            let block = draft.inner_block(deck)?;
            let prefix = if count == 1 {
                String::new()
            } else {
                format!("{count} x ")
            };
            let edits = match listings_of(block, name).first() {
                _ if count == 0 => return Ok(()),
                Some(Listing {
                    count: Some((_, span)),
                    ..
                }) => vec![TextEdit::new(span.range(), count.to_string())],
                Some(Listing { name, .. }) => {
                    vec![TextEdit::new(name.span.start().range(), prefix)]
                }
                None => {
                    let last = block.listings().last().map(Listing::whole);
                    Splicer(draft).insert_entry(block, last, &(prefix + &quote(name)))
                }
            };
            draft.commit(&edits)?;
            let listed = listings_of(draft.inner_block(deck)?, name).len();
            (listed == 1).then_some(()).ok_or(EditError::Unsound)
        })
    }

    pub fn rename_listing(&mut self, deck: &[usize], old: &str, new: &str) -> Edited {
        let rename = |listing: &&Listing| {
            let bytes = listing.name.span.range();
            TextEdit::new(
                bytes.clone(),
                Splicer(self).indented(&quote(new), bytes.start),
            )
        };
        let listings = listings_of(self.inner_block(deck)?, old);
        let edits: Vec<TextEdit> = listings.iter().map(rename).collect();
        self.commit(&edits)
    }

    fn set_nth_field(&mut self, path: &[usize], key: &str, nth: usize, typed: &str) -> Edited {
        let typed = typed.trim();
        let (word, language) = super::twin_key(key).unwrap_or((key, key));
        if !is_word(word) || !is_word(language) {
            return Err(EditError::BadKey);
        }
        if !is_values(typed) {
            return Err(EditError::BadValue);
        }
        let (block, splicer) = (self.inner_block(path)?, Splicer(self));
        let same = fields_with(block, key);
        let edits = match same.get(nth) {
            Some(field) => {
                let (whole, values) = (field.whole().range(), field.span().range());
                let typed = splicer.indented(typed, whole.start);
                let is_below =
                    slice(self.text(), whole.start..values.start).contains(is_line_break);
                vec![
                    match field.is_broken() || is_below || splicer.has_comment(whole.clone()) {
                        true => TextEdit::new(
                            whole.clone(),
                            format!("{}{key}: {typed}", splicer.comments_in(whole)),
                        ),
                        false => TextEdit::new(values, typed),
                    },
                ]
            }
            None => {
                let before_blocks = block
                    .entries
                    .iter()
                    .take_while(|it| !matches!(it, Entry::Block(_)));
                let last = (same.last().map(|field| field.whole()))
                    .or_else(|| before_blocks.last().map(Entry::whole));
                splicer.insert_entry(block, last, &format!("{key}: {typed}"))
            }
        };
        let new = self.edited(&edits, 0)?;
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        let written = fields_with(new.inner_block(path)?, key)
            .get(nth)
            .filter(|it| !it.is_broken())
            .map(|it| it.span());
        if written.is_none_or(|span| squeezed(slice(new.text(), span.range())) != squeezed(typed)) {
            return Err(EditError::Unsound);
        }
        *self = new;
        Ok(())
    }

    /// Removes fields or listings for as long as `next` finds one, and keeps their comments.
    fn remove_each(&mut self, path: &[usize], next: impl Fn(&Block) -> Option<Span>) -> Edited {
        while let Some(bytes) = next(self.inner_block(path)?).map(Span::range) {
            let edit = match Splicer(self).has_comment(bytes.clone()) {
                true => TextEdit::new(bytes.clone(), Splicer(self).comments_in(bytes)),
                false => Splicer(self).remove(bytes),
            };
            self.commit(&[edit])?;
        }
        Ok(())
    }

    /// A block that is not the file itself.
    fn inner_block(&self, path: &[usize]) -> Edited<&Block> {
        (self.block(path).filter(|_| !path.is_empty())).ok_or(EditError::NoSuchBlock)
    }

    fn commit(&mut self, edits: &[TextEdit]) -> Edited {
        *self = self.edited(edits, 0)?;
        Ok(())
    }

    fn all_or_nothing(&mut self, steps: impl FnOnce(&mut Self) -> Edited) -> Edited {
        let mut draft = self.clone();
        steps(&mut draft)?;
        *self = draft;
        Ok(())
    }
}
