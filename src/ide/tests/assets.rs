//! Icons and fonts that are copied in, keywords and cost symbols, and the forms of paints.

use super::project;
use crate::ide::model::{Asset, AssetType, Bytes, Edit, File, TermType};

const MAIN: &str = r#"define game g { kind card { text: text } }
layout front {
  rect { fill: gradient(fade(black, 0%), gold)  angle: 90 }
  text { value: text  at: 5mm, 5mm  size: 50mm, 50mm }
}
card "Owl" { text: "Flying, for {2}{R}." }
"#;

fn asset(r#type: AssetType, name: &str, path: &str, bytes: &[u8]) -> Edit {
    let file = File {
        path: path.into(),
        bytes: Bytes(bytes.into()),
    };
    let asset = Asset {
        r#type,
        name: name.into(),
        files: [("file".into(), file)].into(),
        notices: Vec::new(),
    };
    Edit::AddAsset { asset }
}

#[test]
fn an_asset_is_added_once_and_hides_no_other() {
    let mut workspace = project(MAIN);
    let svg = br#"<svg viewBox="0 0 9 9"><circle r="9"/></svg>"#;
    let heart = asset(AssetType::Icon, "Heart", "My Heart.SVG", svg);
    for _ in 0..2 {
        assert_eq!(workspace.change(heart.clone()), "heart-2");
    }
    assert_eq!(
        workspace
            .main()
            .matches(r#"icon "heart-2" { file: "icons/my-heart.svg" }"#)
            .count(),
        1
    );
    assert_eq!(workspace.icons()[0].name, "heart-2");
    let font = asset(
        AssetType::Font,
        "Serif",
        "a.ttf",
        dejavu::sans_mono::regular(),
    );
    assert_eq!(workspace.change(font), "Serif-2");
    assert_eq!(workspace.codes(), [""; 0]);

    let files = workspace.view().files;
    assert!(
        workspace
            .edit(asset(AssetType::Font, "Bad", "b.ttf", b"no"))
            .is_err()
    );
    assert_eq!(workspace.view().files, files);
}

#[test]
fn a_gradient_is_no_formula_and_its_angle_goes_with_it() {
    let mut workspace = project(MAIN);
    let form = workspace.element("Box").form;
    assert_eq!(form.values["fill"], "gradient(#00000000, #ffd700)");
    assert!(form.formulas.is_empty());
    workspace.put(&form.id, "fill", "glow(#ffffff80, #000000)");
    assert!(
        workspace
            .main()
            .contains("rect { fill: glow(#ffffff80, #000000) }")
    );
    let fields = workspace.element("Box").form.fields;
    assert!(
        fields
            .iter()
            .all(|it| it.key != "angle" && it.key != "stroke-width")
    );
}

#[test]
fn keywords_and_symbols_are_added_changed_and_removed() {
    let mut workspace = project(MAIN);
    let mut looks = vec![workspace.faces()];
    for sort in [TermType::Keyword, TermType::Symbol, TermType::Number] {
        workspace.change(Edit::AddTerm { sort });
        assert!(!looks.contains(&workspace.faces()), "{sort:?}");
        looks.push(workspace.faces());
    }
    let [keyword, symbol, number] = workspace.terms().try_into().unwrap();
    assert!(number.svg.is_some());
    workspace.put(&keyword.form.id, "also", "flies, flew ,");
    workspace.put(&keyword.form.id, "reminder", "Deals {n} \"more\".");
    let values = workspace.terms().remove(0).form.values;
    assert_eq!(
        [&values["also"], &values["reminder"]],
        ["flies, flew", "Deals {n} \"more\"."]
    );

    let rename = |name: &str| Edit::Rename {
        target: symbol.form.id.clone(),
        name: name.into(),
    };
    assert!(workspace.edit(rename("#")).is_err() && workspace.edit(rename("{}")).is_err());
    workspace.change(rename("F"));
    workspace.change(Edit::Remove {
        target: number.form.id,
    });
    let names = Vec::from_iter(workspace.terms().into_iter().map(|it| it.name));
    assert_eq!(names, ["Flying", "{F}"]);
    assert_eq!(workspace.codes(), [""; 0]);
}
