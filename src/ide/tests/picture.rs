use super::super::Workspace;
use super::super::model::{Edit, PictureSource};

const PHOTO: &[u8] = include_bytes!("../../../tests/pictures/drawing/p.jpg");

/// A workspace with these files and a photo, and the id of its first card.
fn open(files: &[(&str, &str)]) -> (Workspace, String) {
    let mut workspace = Workspace::default();
    workspace.set_file("p.jpg", PHOTO.to_vec());
    for (path, text) in files {
        workspace.set_file(path, text.as_bytes().to_vec());
    }
    let card = workspace.view().cards[0].id.clone();
    (workspace, card)
}

#[test]
fn a_row_of_a_spreadsheet_is_framed_like_any_card() {
    let rows = "Name,Picture,Cost\nEel,p.jpg,2\nNewt,🦎,3\n";
    let (mut workspace, card) =
        open(&[("main.cards", "game plain\nuse \"a.csv\""), ("a.csv", rows)]);
    let settings = [
        ("art-zoom", "150"),
        ("art-focus", "50%, 20%"),
        ("art-turn", "-90"),
    ];
    let set = |(key, value): (&str, &str)| Edit::Set {
        target: card.clone(),
        key: key.into(),
        value: Some(value.into()),
        code: false,
    };
    let edits = settings.map(set).into();
    workspace.edit(Edit::All { edits }).unwrap();
    let picture = workspace.picture(&card).unwrap();
    let framing = picture.framing;
    assert_eq!(
        (framing.zoom, framing.focus, framing.turn),
        (1.5, Some((0.5, 0.2)), 270.0)
    );
    assert_eq!((picture.source, picture.ratio), (PictureSource::File, 0.75));
    assert_eq!(workspace.view().diagnostics, []);
}

#[test]
fn a_photo_is_cleaned_up_once_while_its_card_changes() {
    let text = |name: &str| {
        format!("game plain\ncard \"{name}\" {{ art: \"p.jpg\", art-style: drawing }}")
    };
    let (mut workspace, card) = open(&[("main.cards", &text("A"))]);
    let cleaned = |workspace: &mut Workspace| {
        let analysis = workspace.analysis();
        let drawn = workspace.map(&analysis, 0, crate::layout::Side::Front);
        match drawn.unwrap().art.unwrap().subject {
            crate::layout::Subject::Drawing {
                cleaned: crate::image::Art::Raster(raster),
                ..
            } => raster,
            other => panic!("{other:?}"),
        }
    };
    let first = cleaned(&mut workspace);
    workspace.set_file("main.cards", text("Ab").into());
    assert!(std::sync::Arc::ptr_eq(&first, &cleaned(&mut workspace)));
    let faces = workspace.clean_up(&card).unwrap();
    assert_eq!(faces.after, workspace.picture(&card).unwrap().face);
    assert!(workspace.face(&faces.before).unwrap().contains("<image"));
}
