//! Making a game of one's own.

use super::look::started;
use super::project;
use crate::ide::Workspace;
use crate::ide::model::{Edit, FieldDefinition, FieldType, Id, Limit};

impl Workspace {
    pub(super) fn kind(&mut self, name: &str) -> Id {
        let mut kinds = self.definition().kinds.into_iter();
        kinds.find(|it| it.name == name).unwrap().id
    }

    /// The edit that adds a field or, with a key, changes it.
    pub(super) fn field(
        &mut self,
        kind: &str,
        key: &str,
        name: &str,
        r#type: FieldType,
        choices: &[&str],
    ) -> Edit {
        Edit::DefineField {
            kind: self.kind(kind),
            key: Some(key.to_owned()).filter(|it| !it.is_empty()),
            field: FieldDefinition {
                name: name.to_owned(),
                r#type,
                optional: false,
                choices: choices.iter().map(|&it| it.to_owned()).collect(),
            },
        }
    }

    fn define(&mut self, kind: &str, key: &str, name: &str, r#type: FieldType, choices: &[&str]) {
        let edit = self.field(kind, key, name, r#type, choices);
        self.change(edit);
    }

    fn drop_field(&mut self, kind: &str, key: &str) {
        let (kind, key) = (self.kind(kind), key.to_owned());
        self.change(Edit::RemoveField { kind, key });
    }

    fn limit(&mut self, kind: &str, field: &str, min: Option<f64>, max: Option<f64>) -> Limit {
        let [kind, field] = [kind, field].map(|it| Some(it.to_owned()).filter(|it| !it.is_empty()));
        let limit = Limit {
            kind,
            field,
            min,
            max,
        };
        self.change(Edit::SetLimit {
            limit: limit.clone(),
        });
        limit
    }

    fn says(&mut self) -> Vec<String> {
        self.definition()
            .rules
            .into_iter()
            .map(|it| it.says)
            .collect()
    }

    #[track_caller]
    fn assert_has(&self, path: &str, parts: &[&str]) {
        let text = self.text(path).unwrap();
        for part in parts {
            assert!(text.contains(part), "{part} in\n{text}");
        }
    }

    #[track_caller]
    fn assert_clean(&mut self) {
        let all = self.view().diagnostics.into_iter().map(|it| it.message);
        assert_eq!(Vec::from_iter(all), [""; 0]);
    }
}

#[test]
fn every_builtin_game_becomes_ones_own_and_looks_the_same() {
    for id in ["thingamabobers", "customizable", "battlemarch", "plain"] {
        let mut workspace = started(id);
        let before = (workspace.faces(), workspace.codes(), workspace.says());
        assert_eq!(workspace.definition().form, None);
        assert!(
            workspace
                .edit(Edit::AddKind { name: "Pet".into() })
                .is_err()
        );
        workspace.change(Edit::OwnGame);
        assert_eq!(
            (workspace.faces(), workspace.codes(), workspace.says()),
            before,
            "{id}"
        );
        let Some(form) = workspace.definition().form else {
            panic!("{id}")
        };
        assert_eq!(workspace.definition().kinds[0].inherited, id != "plain");

        workspace.put(&form.id, "size", "tarot");
        workspace.change(Edit::AddKind {
            name: "Giant  Pet".into(),
        });
        workspace.define("giant pet", "", "Top speed!", FieldType::WholeNumber, &[]);
        assert_eq!(workspace.view().game.height, 120.0);
        assert_eq!(workspace.codes(), before.1, "{id}");
    }
}

#[test]
fn cards_get_a_value_for_each_type_of_new_field() {
    let mut workspace = started("own");
    use FieldType::*;
    for (at, of) in [
        WholeNumber,
        Number,
        Percent,
        Text,
        Flag,
        Color,
        Picture,
        Choice,
    ]
    .into_iter()
    .enumerate()
    {
        workspace.define(
            "spell",
            "",
            &format!("Part {at}"),
            of,
            &["Ice cold", "fire"],
        );
        let kind = workspace.definition().kinds.remove(1);
        assert_eq!(kind.fields.last().unwrap().field.r#type, of);
    }
    workspace.assert_has(
        "main.cards",
        &[
            "part-0: 0, part-1: 0, part-2: 0%, part-3: \"\"",
            "part-7: Ice cold",
        ],
    );
    assert!(workspace.codes().iter().all(|it| it == "text-overflow"));
}

#[test]
fn cards_rules_and_layouts_follow_a_rename() {
    let mut workspace = started("own");
    workspace.limit("creature", "power", Some(1.0), Some(9.0));
    let fronts = workspace.faces();
    workspace.define(
        "creature",
        "cost",
        "Magic points",
        FieldType::WholeNumber,
        &[],
    );
    workspace.define("creature", "power", "Strength", FieldType::WholeNumber, &[]);
    assert_eq!(workspace.faces(), fronts);
    let target = workspace.kind("creature");
    workspace.change(Edit::Rename {
        target,
        name: "Wild Beast".into(),
    });
    workspace.assert_clean();
    workspace.assert_has(
        "main.cards",
        &[
            "Wild Beast \"Pond Newt\" { magic-points: 1, strength: 2",
            "+1 power",
        ],
    );
    workspace.assert_has(
        "layout.cards",
        &["if kind = Wild Beast then", ":attack: {strength}"],
    );
    workspace.assert_has(
        "game.cards",
        &[
            "magic-points between 0 and max-cost",
            "strong for its cost",
            "try a power of {magic-points * 2}",
        ],
    );
    assert_eq!(
        workspace.says()[3],
        "A Wild Beast's strength is from 1 to 9."
    );
}

#[test]
fn a_name_that_a_layout_gives_is_not_the_field() {
    let mut workspace = project(
        "define game g { kind card { size: number, big: flag } }\nbig card \"A\" { size: 2 }\n\
         layout front { let { size: size * 2 }  text { value: \"size {size}\" } }",
    );
    workspace.define("card", "size", "Bulk", FieldType::Number, &[]);
    workspace.define("card", "big", "Huge", FieldType::Flag, &[]);
    workspace.assert_has(
        "main.cards",
        &[
            "huge card \"A\" { bulk: 2 }",
            "size: bulk * 2",
            "size {size}",
        ],
    );
    workspace.drop_field("card", "huge");
    workspace.assert_has("main.cards", &["\ncard \"A\""]);
}

#[test]
fn a_spreadsheet_keeps_its_columns_through_renames_and_removals() {
    let mut workspace = project("game plain\nuse \"c.csv\"\n");
    let rows =
        "Name,Type,Cost,Hit Points\nImp,Fire,1,2\nOgre,Earth,4,6\nElf,Earth,2,3\nDrake,Fire,5,5\n";
    workspace.set_file("c.csv", rows.into());
    workspace.change(Edit::OwnGame);
    workspace.define("card", "hit-points", "Life", FieldType::WholeNumber, &[]);
    assert_eq!(workspace.card("Ogre").values["life"], "6");
    workspace.assert_clean();
    let needed = workspace.field("card", "", "Speed", FieldType::Number, &[]);
    assert!(workspace.edit(needed).is_err());
    for key in ["type", "cost", "life"] {
        workspace.drop_field("card", key);
    }
    assert!(
        workspace
            .outline()
            .compiled
            .diagnostics
            .iter()
            .all(|it| !it.is_error())
    );
    assert_eq!(workspace.text("c.csv").unwrap(), rows);
}

#[test]
fn a_new_type_keeps_the_values_or_is_refused() {
    let mut workspace = started("own");
    workspace.define("spell", "", "Element", FieldType::Number, &[]);
    workspace.define(
        "spell",
        "element",
        "Element",
        FieldType::Choice,
        &["fire", "ice"],
    );
    workspace.define(
        "spell",
        "element",
        "Element",
        FieldType::Choice,
        &["flame", "ice"],
    );
    workspace.define("spell", "element", "Element", FieldType::Text, &[]);
    workspace.assert_has("main.cards", &["element: \"flame\""]);
    let edit = workspace.field("spell", "element", "Element", FieldType::Number, &[]);
    assert!(
        workspace
            .edit(edit)
            .unwrap_err()
            .to_string()
            .contains("Sudden Rain")
    );
    workspace.assert_clean();
}

#[test]
fn what_reads_a_removed_field_or_kind_goes_with_it() {
    let mut workspace = started("own");
    workspace.drop_field("creature", "power");
    assert_eq!(workspace.says().len(), 2);
    assert!(
        !workspace.main().contains("power:")
            && !workspace.text("layout.cards").unwrap().contains("{power}")
    );
    let target = workspace.kind("creature");
    assert!(
        workspace
            .edit(Edit::Remove {
                target: target.clone()
            })
            .is_err()
    );
    for name in ["Pond Newt", "Moss Giant"] {
        let target = workspace.card(name).id;
        workspace.change(Edit::Remove { target });
    }
    workspace.change(Edit::Remove { target });
    workspace.assert_has("layout.cards", &["paint: given(color, #5b46a0)"]);
    assert_eq!(workspace.codes(), ["deck-size"]);
}

#[test]
fn a_limit_replaces_the_rule_about_the_same_thing() {
    let mut workspace = started("own");
    let deck = workspace.limit("", "", Some(7.0), None);
    let cost = workspace.limit("creature", "cost", None, Some(3.0));
    let spells = workspace.limit("spell", "", Some(2.0), Some(2.0));
    let rules = workspace.definition().rules;
    assert_eq!(
        Vec::from_iter(rules.iter().filter_map(|it| it.limit.clone())),
        [deck, cost, spells]
    );
    assert_eq!(workspace.codes().len(), 2);
    workspace.limit("", "", None, None);
    let target = workspace.definition().rules[2].id.clone().unwrap();
    workspace.change(Edit::Remove { target });
    workspace.assert_clean();

    let mut workspace = started("thingamabobers");
    workspace.change(Edit::OwnGame);
    let count = workspace.says().len();
    workspace.limit("", "", Some(40.0), Some(60.0));
    assert_eq!(workspace.says().len(), count);
    assert!(workspace.codes().contains(&"deck-size".to_owned()));
}

#[test]
fn a_setting_keeps_its_type() {
    let game = "define game g { settings { most: 6, whole number\n ties: one of replay, share }\n kind card { } }";
    let mut workspace = project(game);
    let form = workspace.definition().settings.unwrap();
    workspace.put(&form.id, "most", "8");
    workspace.put(&form.id, "ties", "share");
    workspace.assert_has(
        "main.cards",
        &["most: 8, whole number", "one of share, replay"],
    );
    assert_eq!(
        workspace.definition().settings.unwrap().values["ties"],
        "share"
    );
}

#[test]
fn names_that_the_language_needs_are_refused() {
    let mut workspace = started("own");
    for name in ["", "3rd", "deck", "fire and ice", "Spell", "a { b", "cards"] {
        assert!(
            workspace.edit(Edit::AddKind { name: name.into() }).is_err(),
            "{name}"
        );
    }
    for name in [
        "", "2nd", "Name", "Colour", "if", "Cost", "max cost", "like",
    ] {
        let edit = workspace.field("spell", "", name, FieldType::Number, &[]);
        assert!(workspace.edit(edit).is_err(), "{name}");
    }
}

#[test]
fn random_edits_are_made_whole_or_refused_and_leave_no_mistake() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    const STEPS: usize = 40;
    const NAMES: [&str; 8] = [
        "Cost",
        "Power",
        "top speed",
        "Größe",
        "paint",
        "value",
        "spell",
        "white",
    ];
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(12);
    let (mut workspace, mut made) = (started("own"), 0);
    let sound = workspace.outline();
    for _ in 0..STEPS {
        let kind = workspace
            .definition()
            .kinds
            .choose(&mut rng)
            .unwrap()
            .clone();
        let key = kind.fields.choose(&mut rng).map_or("", |it| &it.key);
        let name = *NAMES.choose(&mut rng).unwrap();
        let types = [
            FieldType::WholeNumber,
            FieldType::Text,
            FieldType::Choice,
            FieldType::Color,
        ];
        let of = *types.choose(&mut rng).unwrap();
        let edit = match rng.random_range(0..8) {
            0 => Edit::AddKind { name: name.into() },
            1 => Edit::Rename {
                target: kind.id,
                name: name.into(),
            },
            2 => Edit::Remove { target: kind.id },
            3 => Edit::RemoveField {
                kind: kind.id,
                key: key.into(),
            },
            4 => Edit::SetLimit {
                limit: Limit {
                    kind: Some(kind.name),
                    field: Some(key.into()),
                    min: Some(-1.0),
                    max: Some(20.5),
                },
            },
            5 => workspace.field(&kind.name, key, name, of, &["a", "b c"]),
            _ => workspace.field(&kind.name, "", name, of, &["a", "b c"]),
        };
        let before = workspace.files.clone();
        match workspace.edit(edit.clone()) {
            Ok(_) => made += 1,
            Err(_) => assert_eq!(workspace.files.differences(&before).count(), 0),
        }
        assert_eq!(
            workspace.outline().new_mistakes(&sound).next(),
            None,
            "{edit:?}"
        );
    }
    assert!(made > STEPS / 3, "{made}");
}

#[test]
fn a_field_is_not_mixed_up_with_a_colour_or_a_named_value() {
    let mut workspace = project(
        "define game g { kind card { gold: number, silver: number } }\n\
         card \"A\" { gold: 2, silver: 1 }\n\
         layout front { let { ink: red }\n rect { fill: gold  stroke: silver }\n\
         text { value: \"{gold}\" }\n text { value: silver } }",
    );
    let hidden = workspace.field("card", "gold", "Ink", FieldType::Number, &[]);
    assert!(workspace.edit(hidden).is_err());
    workspace.define("card", "gold", "Coins", FieldType::Number, &[]);
    workspace.drop_field("card", "silver");
    workspace.assert_has("main.cards", &["fill: gold  stroke: silver", "\"{coins}\""]);
    assert_eq!(workspace.main().matches("text {").count(), 1);
}

#[test]
fn a_field_that_goes_takes_its_translations_along() {
    let main = "game zoo\ndefine game zoo {\n  kind beast {\n    roar: optional text\n  }\n  \
        kind plant {\n  }\n}\nbeast \"Al\" {\n  roar: \"Grr\"\n  roar (es): \"Grrr\"\n}\n";
    let (mut removed, mut changed) = (project(main), project(main));
    removed.drop_field("beast", "roar");
    let (target, kind) = (changed.card("Al").id, "plant".to_owned());
    changed.change(Edit::SetKind { target, kind });
    for mut workspace in [removed, changed] {
        assert!(!workspace.main().contains("Grr"), "{}", workspace.main());
        assert_eq!(workspace.codes(), [""; 0]);
    }
}
