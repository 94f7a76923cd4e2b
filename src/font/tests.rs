//! Tests of finding and checking fonts.

use super::*;

const BOLD_ITALIC: Variant = Variant {
    bold: true,
    italic: true,
};

fn first(fonts: &Fonts, family: &str, variant: Variant, letter: char) -> String {
    let mut faces = fonts.candidates(fonts.family(family).unwrap(), variant, letter > '\u{58f}');
    faces
        .find(|face| face.has(letter))
        .unwrap()
        .font
        .name
        .clone()
}

fn refusal(data: Vec<u8>, index: u32) -> String {
    Fonts::default()
        .add("Mine", false, false, data.into(), index)
        .unwrap_err()
}

#[test]
fn built_in_families_answer_to_both_names_in_any_case() {
    let fonts = Fonts::default();
    assert_eq!(fonts.family("noto SANS"), Some(FamilyId::default()));
    assert_eq!(
        fonts.family("Serif"),
        fonts.family("DejaVu Serif Condensed")
    );
    assert_eq!(fonts.family("Comic"), None);
    assert_eq!(
        first(&fonts, "condensed", BOLD_ITALIC, 'a'),
        "DejaVuSansCondensed-BoldOblique"
    );
}

#[test]
fn every_built_in_face_has_an_id_of_its_own() {
    let variants = [(false, false), (true, false), (false, true), (true, true)];
    let ids = (0..builtin::NAMES.len()).flat_map(|family| {
        variants.map(|(bold, italic)| {
            builtin::face(family, Variant { bold, italic })
                .unwrap()
                .font
                .id
        })
    });
    assert_eq!(ids.collect::<std::collections::HashSet<_>>().len(), 16);
}

#[test]
fn a_letter_that_italics_lack_is_found_upright() {
    assert_eq!(
        first(&Fonts::default(), "sans", BOLD_ITALIC, 'ب'),
        "DejaVuSans-Bold"
    );
}

#[test]
fn the_users_font_serves_other_scripts_before_a_built_in_one() {
    let mut fonts = Fonts::default();
    fonts
        .add("Mine", false, false, dejavu::sans_mono::regular().into(), 0)
        .unwrap();
    assert_eq!(
        first(&fonts, "condensed", Variant::default(), 'ب'),
        "DejaVuSansMono"
    );
    assert_eq!(
        first(&fonts, "condensed", Variant::default(), 'a'),
        "DejaVuSansCondensed"
    );
    assert_eq!(first(&fonts, "mine", BOLD_ITALIC, 'a'), "DejaVuSansMono");
}

#[test]
fn a_font_named_sans_replaces_the_default() {
    let mut fonts = Fonts::default();
    fonts
        .add("Sans", false, false, dejavu::sans_mono::regular().into(), 0)
        .unwrap();
    let face = fonts
        .candidates(FamilyId::default(), Variant::default(), false)
        .next();
    assert_eq!(face.unwrap().font.name, "DejaVuSansMono");
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let font = notosans::REGULAR_TTF;
    assert_eq!(
        refusal(b"hello".to_vec(), 0),
        "it is not a TTF, OTF, TTC, WOFF or WOFF2 font"
    );
    assert_eq!(
        refusal(font[..font.len() / 2].to_vec(), 0),
        "it is damaged or cut short"
    );
    assert_eq!(
        refusal(font.to_vec(), 2),
        "it has no font at index 2; its last index is 0"
    );
    assert!(refusal(b"wOF2....".to_vec(), 0).contains("damaged"));
}
