//! Drives a workspace as the app does.

mod assets;
mod balance;
mod cards;

mod decks;
mod definition;
mod effect;
mod files;
mod format;
mod jobs;
mod language;
mod layout_keys;
mod look;
mod night;
mod picture;
mod play;
mod spreadsheets;
mod stats;
mod typing;
mod view;

use super::model::{CardView, Edit, Id};
use super::{MAIN, Workspace};

pub(super) fn project(main: &str) -> Workspace {
    let mut workspace = Workspace::default();
    workspace.set_file(MAIN, main.into());
    workspace
}

impl Workspace {
    /// Makes an edit that must not be refused, and gives what it created.
    pub(super) fn change(&mut self, edit: Edit) -> Id {
        self.edit(edit).unwrap().created.unwrap_or_default()
    }

    pub(super) fn put(&mut self, target: &str, key: &str, value: &str) {
        self.change(Edit::Set {
            target: target.into(),
            key: key.into(),
            value: Some(value.into()),
            code: false,
        });
    }

    pub(super) fn main(&self) -> String {
        self.decoded(MAIN).unwrap().text
    }

    pub(super) fn card(&mut self, name: &str) -> CardView {
        let mut cards = self.view().cards.into_iter();
        cards.find(|card| card.name == name).unwrap()
    }

    pub(super) fn codes(&mut self) -> Vec<String> {
        let diagnostics = self.view().diagnostics.into_iter();
        diagnostics.map(|diagnostic| diagnostic.code).collect()
    }
}

const KITCHEN: &str = r#"// Our cards
card "Egg" { HP: 3, attack: 7, defense: 1 } // fragile

card "Toast" {
  hearts: 7 // tough
  attack: 4
  defense: 3

  automatic ability "Crust" {
    when: attacked
    effect: deal 1 damage to attacker
  }
}

deck "Breakfast" {
  3 x "Egg"
  2 x "toast"
}

match "Sunday" { decks: "Breakfast", "Breakfast" }
"#;
