//! Which file names are those of pictures.

/// The endings of picture files, the commonest first. HEIC and AVIF are among them although they
/// cannot be printed, so that they get an error that says how to convert them.
pub const PICTURE_ENDINGS: [&str; 15] = [
    "png", "jpg", "jpeg", "webp", "gif", "svg", "jfif", "jpe", "apng", "bmp", "tif", "tiff",
    "heic", "heif", "avif",
];

/// Whether a file name or path ends as a picture's does, in any letter case.
pub fn is_picture_name(name: &str) -> bool {
    let (name, _) = split_fragment(name);
    name.trim_end().rsplit_once('.').is_some_and(|(_, ending)| {
        let is_it = |known: &&str| ending.eq_ignore_ascii_case(known);
        PICTURE_ENDINGS.iter().any(is_it)
    })
}

/// `icons.svg#sword` as the file and the fragment `#sword`. Any other path has an empty fragment.
pub fn split_fragment(path: &str) -> (&str, &str) {
    let is_svg = |file: &str| {
        let ending = file.rsplit_once('.').map(|(_, ending)| ending);
        ending.is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
    };
    match path.rfind('#').map(|at| path.split_at(at)) {
        Some((file, fragment)) if is_svg(file) && !fragment.contains(['/', '\\']) => {
            (file, fragment)
        }
        _ => (path, ""),
    }
}
