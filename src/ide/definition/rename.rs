//! Renames a kind or a field that is known by its name, as it is in a text editor.

use crate::diagnostic::words::quoted;
use crate::game::Role;
use crate::ide::{Refusal, Workspace};

impl Workspace {
    pub(in crate::ide) fn rename_kind_called(
        &mut self,
        old: &str,
        new: &str,
    ) -> Result<(), Refusal> {
        let analysis = self.outline();
        let kind = analysis.game().kind_named(old, Role::Card);
        let place = analysis.own_kind(kind.ok_or_else(|| must_stay(old))?)?;
        self.rename_kind(&analysis, &place.id(), new).map(drop)
    }

    pub(in crate::ide) fn rename_field_called(
        &mut self,
        old: &str,
        new: &str,
    ) -> Result<(), Refusal> {
        let analysis = self.outline();
        let mut kinds = analysis.game().kinds_of(Role::Card);
        let kind = kinds.find(|kind| kind.field(old).is_some());
        let key = analysis.free_key(kind.ok_or_else(|| must_stay(old))?, new)?;
        self.rename_field(&analysis, old, &key)
    }
}

fn must_stay(name: &str) -> Refusal {
    let name = quoted(name);
    Refusal::new(format!(
        "{name} cannot be renamed here. Only the kinds and fields of cards can."
    ))
}
