//! Sets a cell in a column such as `Text (es)`.

use super::rows::RowEditor;
use crate::game::FieldDef;
use crate::ide::Refusal;
use crate::import::{self, Meaning};

impl RowEditor<'_> {
    /// Translates a field, or with none the name, of the card or of one of its powers.
    pub(super) fn set_twin(
        &mut self,
        power: Option<usize>,
        def: Option<&FieldDef>,
        language: &str,
        value: &str,
    ) -> Result<(), Refusal> {
        let (plan, id) = (self.plan, def.map(|it| it.id));
        let written = plan.column(|meaning| match (meaning, power) {
            (Meaning::Name, None) => def.is_none(),
            (Meaning::Field(name), None) => def.is_some_and(|it| it.name == name),
            (Meaning::Power(at, its), Some(power)) => at == power && its.map(|it| it.id) == id,
            _ => false,
        });
        let written = written.filter(|it| !it.header.is_empty());
        let written = written.ok_or_else(|| Refusal::new("Write the text itself first."))?;
        let known = plan.twins.iter().copied().find(|column| {
            let twin = column.twin.as_ref();
            twin.is_some_and(|it| it.of == written.number && it.language == language)
        });
        if known.is_none() && value.trim().is_empty() {
            return Ok(());
        }
        let shown = self.shown.len();
        let header = format!("{} ({language})", written.header);
        let column = self.column(known, &header, |_| String::new())?;
        // A twin is read with the column that it translates, so it need not be asked for.
        self.shown.truncate(shown);
        let text = def.map_or(value.to_owned(), |_| import::protected(value).into());
        self.csv.set(self.row, column, &import::guarded(&text));
        Ok(())
    }
}
