use super::{KITCHEN, project};
use crate::ide::model::{Bytes, Edit, File};
use crate::ide::{MAIN, Workspace};

fn square(color: &str) -> Vec<u8> {
    let shape = format!(r#"<rect width="9" height="9" fill="{color}"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{shape}</svg>"#).into()
}

fn picture(target: &str, name: &str, bytes: Vec<u8>) -> Edit {
    Edit::SetPicture {
        target: target.into(),
        key: "art".into(),
        name: name.into(),
        bytes: Bytes(bytes),
    }
}

fn paths(workspace: &mut Workspace) -> Vec<String> {
    workspace
        .view()
        .files
        .into_iter()
        .map(|file| file.path)
        .collect()
}

#[test]
fn a_picture_is_stored_once_and_goes_when_nothing_shows_it() {
    let mut kitchen = project(KITCHEN);
    let (egg, toast) = (kitchen.card("Egg"), kitchen.card("Toast"));
    kitchen.change(picture(&egg.id, "../red.svg", square("red")));
    kitchen.change(picture(&toast.id, "again.svg", square("red")));
    assert_eq!(paths(&mut kitchen), ["art/red.svg", MAIN]);
    assert_ne!(kitchen.card("Egg").front, egg.front);

    kitchen.change(picture(&egg.id, "red.svg", square("blue")));
    assert_eq!(paths(&mut kitchen), ["art/red-2.svg", "art/red.svg", MAIN]);
    kitchen.change(picture(&toast.id, "x.svg", square("blue")));
    assert_eq!(paths(&mut kitchen), ["art/red-2.svg", MAIN]);
    assert_eq!(kitchen.codes(), [""; 0]);
}

#[test]
fn a_damaged_picture_is_refused() {
    let mut kitchen = project(KITCHEN);
    let egg = kitchen.card("Egg").id;
    let refusal = kitchen.edit(picture(&egg, "cut.png", b"\x89PNG\r\n\x1a\n\0\0".into()));
    assert!(refusal.unwrap_err().to_string().contains("cut.png"));
    assert_eq!(paths(&mut kitchen), [MAIN]);
    assert_eq!(kitchen.main(), KITCHEN);
}

#[test]
fn written_text_keeps_the_encoding_and_line_ends_of_its_file() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let mut workspace = project("");
    workspace.set_file(MAIN, utf16("\u{feff}// é\r\n"));
    let text = workspace.text(MAIN).unwrap() + "// ü\n";
    let edited = workspace
        .edit(Edit::Write {
            path: MAIN.into(),
            text,
        })
        .unwrap();
    assert_eq!(
        edited.changes[0].bytes,
        Some(Bytes(utf16("\u{feff}// é\r\n// ü\r\n")))
    );
}

#[test]
fn no_file_lies_outside_the_project() {
    for path in ["../a.cards", "/a.cards", "a/../../b.cards", ""] {
        let (path, text) = (path.to_owned(), String::new());
        assert!(project("").edit(Edit::Write { path, text }).is_err());
    }
}

#[test]
fn an_added_card_file_is_used_until_it_is_removed() {
    let mut kitchen = project(KITCHEN);
    let jam = r#"card "Jam" { hearts: 1, attack: 1, defense: 1 }"#;
    let (path, bytes) = ("jam.cards".to_owned(), Bytes(jam.into()));
    kitchen.change(Edit::AddFiles {
        files: vec![File {
            path: path.clone(),
            bytes,
        }],
    });
    assert_eq!(kitchen.card("Jam").file, path);
    kitchen.change(Edit::RemoveFile { path });
    assert_eq!((kitchen.view().cards.len(), kitchen.codes().len()), (2, 0));
}
