//! The size and shape of a kind of card, as a form.

use crate::game::schema::KIND;
use crate::game::{CardShape, CardSize, Kind};
use crate::ide::edit::Created;
use crate::ide::model::{Field, Form};
use crate::ide::{Analysis, Refusal, Workspace, form};

const SIZE: &str = "card-size";
const SHAPE: &str = "shape";

impl Analysis {
    fn format_fields(&self, kind: &Kind) -> Vec<Field> {
        let keys = [SHAPE, SIZE]
            .into_iter()
            .filter(|key| kind.field(key).is_none());
        keys.filter_map(|key| Some(self.key_field(KIND.key(key)?)))
            .collect()
    }

    pub(super) fn format_form(&self, kind: &Kind, id: &str) -> Form {
        let (game, fields) = (self.game(), self.format_fields(kind));
        let [own, _] = self.declarations(kind);
        let values = own.map(|(_, block)| form::values(&fields, block, |key| key));
        let (mut values, format) = (values.unwrap_or_default(), game.format(Some(kind.id)));
        // These may come from another kind or game.
        values.insert(SHAPE.to_owned(), format.shape.name().to_owned());
        if game.size_span(Some(kind.id)).is_some() {
            let CardSize { width, height } = format.size;
            values
                .entry(SIZE.to_owned())
                .or_insert(format!("{width}mm, {height}mm"));
        }
        Form {
            id: id.to_owned(),
            fields,
            values,
            formulas: Vec::new(),
        }
    }
}

impl Workspace {
    /// A shape that does not suit the kind's size makes that a square.
    pub(super) fn set_format(&mut self, id: &str, key: &str, value: &str) -> Created {
        let analysis = self.analysis();
        let (game, kind) = (analysis.game(), analysis.declared_kind(id)?);
        let fields = analysis.format_fields(kind);
        let field = fields.iter().find(|it| it.key == key);
        let field = field.ok_or_else(Refusal::unsuitable)?;
        let place = match analysis.declarations(kind) {
            [Some((place, _)), _] => place,
            _ => self.insert_kind(&analysis, &format!("kind {} {{\n}}", kind.label))?,
        };
        self.set(&place, field, value, false)?;
        let size = game.format(Some(kind.id)).size;
        if key == SHAPE
            && game.size_span(Some(kind.id)).is_some()
            && CardShape::named(value).is_some_and(|shape| !shape.suits(size))
        {
            let side = format!("{}mm", size.short());
            self.rewrite(&place.file, |it| it.set_field(&place.path, SIZE, &side))?;
        }
        let after = self.analysis();
        let hidden = after
            .game()
            .kind(kind.id)
            .map(|it| after.hidden_layouts(it));
        self.copy_look(&after, hidden.unwrap_or_default())?;
        Ok(None)
    }
}
