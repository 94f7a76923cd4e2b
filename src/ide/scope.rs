//! What a block may hold, going by the schema and the game.

use crate::collection::kind_of;
use crate::game::schema::{self, BlockSchema};
use crate::game::{FieldDef, FieldType, Game, Kind, Role};
use crate::syntax::{Block, Document};

/// A block, and what sort of block it is.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub block: &'a Block,
    pub schema: &'static BlockSchema,
    /// For a card, a power or a match.
    pub kind: Option<&'a Kind>,
}

impl<'a> Scope<'a> {
    pub fn root(document: &'a Document) -> Self {
        Self {
            block: document.root(),
            schema: &schema::FILE,
            kind: None,
        }
    }

    /// The scope of the block at this path, unless one on the way may not stand where it does.
    pub fn at(document: &'a Document, path: &[usize], game: &'a Game) -> Option<Self> {
        let step =
            |scope: Self, &index: &usize| scope.inner(scope.block.blocks().nth(index)?, game);
        path.iter().try_fold(Self::root(document), step)
    }

    /// The scope of a block inside this one, if it may stand there.
    pub fn inner(self, block: &'a Block, game: &'a Game) -> Option<Self> {
        let (schema, kind) = match self.inner_role().and_then(|it| kind_of(block, it, game)) {
            Some((_, kind)) if kind.role == Role::Card => (&schema::CARD, Some(kind)),
            Some((_, kind)) => (&schema::POWER, Some(kind)),
            None => {
                let is_match = self.is(&schema::FILE) && block.keyword() == "match";
                let kind = game.kinds_of(Role::Match).find(|_| is_match);
                (self.schema.block(block)?, kind)
            }
        };
        Some(Self {
            block,
            schema,
            kind,
        })
    }

    /// The role of the game's kinds that may stand here.
    pub fn inner_role(self) -> Option<Role> {
        match self.is(&schema::FILE) || self.is(&schema::REPEATED) {
            true => Some(Role::Card),
            false => self.is(&schema::CARD).then_some(Role::Power),
        }
    }

    pub fn is(self, schema: &'static BlockSchema) -> bool {
        std::ptr::eq(self.schema, schema)
    }

    /// The language's own key of this name, unless the game has given the name another type.
    pub fn key(self, name: &str) -> Option<&'static schema::Key> {
        let own = self.kind.and_then(|kind| kind.field(name));
        let key = (self.schema.key(name)).or_else(|| own.and(schema::EFFECT.key(name)))?;
        let is_same = |def: &FieldDef| def.of == key.of.field_type() || def.of == FieldType::Phrase;
        own.is_none_or(is_same).then_some(key)
    }

    /// A line about a key: the language's own help, or an example for a field or a setting.
    pub fn help(self, name: &str, game: &Game) -> Option<String> {
        let example = || {
            let field = self.kind.and_then(|kind| kind.field(name));
            let setting = game.setting(name).filter(|_| self.is(&schema::HOUSE_RULES));
            let of = field.map(|it| &it.of).or(setting.map(|it| &it.of))?;
            Some(format!("For example `{name}: {}`.", of.example()))
        };
        self.key(name)
            .map(|key| key.help.to_owned())
            .or_else(example)
    }
}
