//! Newer ways to write a colour, which the SVG reader would take for black.

/// The most bytes between the brackets of one of them.
const LONGEST: usize = 200;

/// The text with `light-dark(a, b)` as `a`, and `var(--name, fallback)` as its fallback.
pub fn with_plain_colors(text: String) -> String {
    [("light-dark(", 0), ("var(--", 1)]
        .into_iter()
        .fold(text, |text, (opening, kept)| {
            if !text.contains(opening) {
                return text;
            }
            let (mut plain, mut rest) = (String::new(), text.as_str());
            while let Some((before, after)) = rest.split_once(opening) {
                let (replacement, left) = arguments(after)
                    .map_or((opening, after), |(both, left)| (both[kept].trim(), left));
                plain.extend([before, replacement]);
                rest = left;
            }
            plain + rest
        })
}

/// The two arguments that `text` starts with, and what follows their closing bracket.
fn arguments(text: &str) -> Option<([&str; 2], &str)> {
    let (mut depth, mut comma) = (0, None);
    for (at, byte) in text.bytes().enumerate().take(LONGEST) {
        match (byte, depth) {
            (b'(', _) => depth += 1,
            (b',', 0) => comma = comma.or(Some(at)),
            (b')', 0) => return Some(([&text[..comma?], &text[comma? + 1..at]], &text[at + 1..])),
            (b')', _) => depth -= 1,
            (b'<' | b'>' | b'"', _) => return None,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_light_colour_and_the_fallback_are_kept() {
        let typed = "light-dark(rgb(1, 2, 3), #000); var(--a, light-dark(red, blue)); var(--b)";
        assert_eq!(
            with_plain_colors(typed.to_owned()),
            "rgb(1, 2, 3); red; var(--b)"
        );
    }
}
