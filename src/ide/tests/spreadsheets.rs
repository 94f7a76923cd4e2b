//! Cards that live in spreadsheets.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::project;
use crate::ide::Workspace;
use crate::ide::model::{ColumnRole, Edit, Origin, Values};

static SHEETS: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/sheets");

fn with_csv(game: &str, csv: impl AsRef<[u8]>) -> Workspace {
    let mut workspace = project(&format!("game {game}\nuse \"a.csv\"\n"));
    workspace.set_file("a.csv", csv.as_ref().into());
    workspace
}

impl Workspace {
    fn csv(&self) -> String {
        self.decoded("a.csv").unwrap().text
    }

    fn put_in(&mut self, card: &str, key: &str, value: &str) {
        let id = self.card(card).id;
        self.put(&id, key, value);
    }

    fn contents(&mut self) -> Vec<(String, Option<String>, Values)> {
        let mut cards = self.view().cards;
        // A form shows the name of a card's sheet only once it has a column.
        cards
            .iter_mut()
            .for_each(|it| drop(it.values.remove("sheet")));
        cards
            .into_iter()
            .map(|it| (it.name, it.kind, it.values))
            .collect()
    }
}

#[test]
fn a_guess_is_shown_with_the_table_and_settled_in_the_use() {
    let mut workspace = with_csv(
        "plain",
        "2,Eel,Slip past one guard.\n1,Newt,Hide until dawn.\n",
    );
    let shown = workspace.spreadsheet("a.csv").unwrap();
    let guess = shown.guesses.iter().find(|it| !it.sure).unwrap();
    assert_eq!(shown.sheets[0].rows[1].cards, [workspace.card("Newt").id]);
    workspace.put(&shown.form.id, &guess.key, guess.value.as_ref().unwrap());
    workspace.put(&shown.form.id, "copies", "A");
    let shown = workspace.spreadsheet("a.csv").unwrap();
    let roles = Vec::from_iter(shown.sheets[0].columns.iter().map(|it| it.role));
    assert_eq!(
        roles,
        [ColumnRole::Copies, ColumnRole::Name, ColumnRole::Field]
    );
    assert_eq!(
        (&*shown.form.values["header"], workspace.codes()),
        ("none", vec![])
    );

    workspace.put(&shown.form.id, "header", "99");
    assert_eq!(
        workspace.spreadsheet("a.csv").unwrap().form.values["header"],
        "99"
    );
}

#[test]
fn an_edit_changes_one_cell_and_keeps_how_the_file_was_saved() {
    let encoded = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let before =
        "sep=;\r\nMy cards\r\nName;Cost;Text\r\n\"Crème brûlée\"; 1 ;Très bon.\r\nNewt;2;Hides.";
    let mut workspace = with_csv("plain", encoded(before));
    workspace.put_in("Newt", "text", "=1+1; \"or\" <b>");
    let after = before.replace("Hides.", "\"'=1+1; \"\"or\"\" &lt;b>\"");
    assert_eq!(workspace.files.get("a.csv").unwrap(), encoded(&after));
    assert_eq!(workspace.card("Newt").values["text"], "=1+1; \"or\" <b>");

    workspace.put_in("Newt", "copies", "5");
    let target = workspace.card("Newt").id;
    let copy = workspace.change(Edit::Duplicate {
        target: target.clone(),
    });
    assert_eq!(copy, workspace.card("Newt 2").id);
    workspace.put(&copy, "text", "");
    workspace.change(Edit::Remove { target });
    let rows = "Name;Cost;Text;Copies\r\n\"Crème brûlée\"; 1 ;Très bon.;3\r\nNewt 2;2;;5";
    assert_eq!(workspace.csv(), format!("sep=;\r\nMy cards\r\n{rows}"));
    assert_eq!(workspace.main(), "game plain\nuse \"a.csv\"\n");
}

#[test]
fn cards_and_powers_of_a_game_are_added_within_its_rules() {
    let mut workspace = with_csv("thingamabobers", "Name,HP,ATK,DEF\nEgg,3,3,1\n");
    let card = workspace.change(Edit::AddCard {
        kind: "legend".into(),
    });
    let power = workspace.change(Edit::AddPower {
        card: card.clone(),
        kind: "ability".into(),
    });
    workspace.put(&power, "text", "Rolls away.");
    workspace.change(Edit::Duplicate {
        target: power.clone(),
    });
    workspace.change(Edit::Remove { target: power });
    let legend = workspace.card("New legend");
    assert_eq!((legend.id, &*legend.kind.unwrap()), (card, "legend"));
    assert_eq!(
        (legend.powers.len(), &*legend.powers[0].values["text"]),
        (1, "Rolls away.")
    );
    let target = workspace.card("Egg").id;
    workspace.change(Edit::SetKind {
        target,
        kind: "legend".into(),
    });
    assert_eq!(workspace.card("Egg").kind.unwrap(), "legend");
    assert!(
        !workspace
            .codes()
            .iter()
            .any(|it| it.contains("hearts") || it.contains("field"))
    );
}

#[test]
fn no_edit_changes_how_the_other_cards_are_read() {
    let files = [
        "Kind,Who,Says\nfish,Eel,Slips.\nbird,Owl,Hoots.\nfish,Pike,Bites.\n",
        "Name,Qty,Text\nFISH,,\nEel,1,Slips.\nPike,2,Bites.\nTotal,3,\n\nItem,Price,Text\nRope,2,Holds.\nLamp,3,Shines.",
        "Name\tText\t\tName\tText\nEel\tSlips.\t\tOwl\tHoots.\nPike\tBites.\t\tJay\tScolds.\n",
        "Dare\nSing, loudly\nHop\n",
    ];
    let texts = [
        "Total",
        "Name",
        "Text",
        "7",
        "a, b; c",
        "x.png",
        "",
        "NOTES:",
        "=A1",
        "Two\nlines",
    ];
    for (seed, csv) in files.iter().enumerate() {
        let (rng, mut workspace) = (
            &mut ChaCha8Rng::seed_from_u64(seed as u64),
            with_csv("plain", csv),
        );
        for step in 0..10 {
            let mut names = Vec::from_iter(workspace.view().cards.into_iter().map(|it| it.name));
            let (at, text) = (
                rng.random_range(0..names.len()),
                *texts.choose(rng).unwrap(),
            );
            let card = workspace.view().cards.remove(at);
            let (target, name) = (card.id, text.replace('\n', " "));
            match rng.random_range(0..4) {
                0 if !name.is_empty() && !names.contains(&name) => {
                    names[at].clone_from(&name);
                    workspace.change(Edit::Rename { target, name });
                }
                1 if names.len() > 2 => {
                    names.remove(at);
                    workspace.change(Edit::Remove { target });
                }
                2 => {
                    let id = workspace.change(Edit::Duplicate { target });
                    names.insert(
                        at + 1,
                        workspace
                            .view()
                            .cards
                            .into_iter()
                            .find(|it| it.id == id)
                            .unwrap()
                            .name,
                    );
                }
                _ => workspace.put(
                    &target,
                    card.values.keys().last().map_or("flavor", |it| it),
                    text,
                ),
            }
            let now = Vec::from_iter(workspace.view().cards.into_iter().map(|it| it.name));
            assert_eq!(
                now,
                names,
                "file {seed}, step {step}:\n{}\n{}",
                workspace.csv(),
                workspace.main()
            );
        }
    }
}

#[test]
fn a_copy_of_a_workbook_gives_the_same_cards() {
    let read = |name: &str| SHEETS.get_file(name).unwrap().contents().to_vec();
    for (file, main) in [
        ("toys.xlsx", None),
        ("general-prefix.xlsx", None),
        ("records.yml", None),
        ("sheet-kind.xlsx", None),
        ("sheet-kind.xlsx", Some("sheet-kind.cards")),
        ("polish-flag.ods", Some("polish-flag.cards")),
    ] {
        let main = main.map_or(format!("game plain\nuse \"{file}\""), |it| {
            String::from_utf8(read(it)).unwrap()
        });
        let mut workspace = project(&main);
        workspace.set_file(file, read(file));
        let (before, card) = (workspace.contents(), workspace.view().cards.remove(0).id);
        let copy = workspace.change(Edit::TakeCopy { card });
        assert_eq!(workspace.contents(), before, "{file}");
        let cards = workspace.view().cards;
        assert!(cards[0].id == copy && cards.iter().all(|it| it.origin == Origin::Csv));
    }
}
