//! Paths to the `file:` addresses that editors use, and back.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::source::{portable, tidy};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

pub fn of(path: &Path) -> String {
    address(&portable(path))
}

pub fn path(address: &str) -> Option<PathBuf> {
    Some(tidy(decoded(address, cfg!(windows))?.as_ref()))
}

/// A text that is no file yet, such as `untitled:Untitled-1`, counts as one in the present folder.
pub fn document(address: &str) -> PathBuf {
    path(address).unwrap_or_else(|| {
        let name = format!("{}.cards", utf8_percent_encode(address, NON_ALPHANUMERIC));
        std::path::absolute(&name).unwrap_or(name.into())
    })
}

/// For a whole path with `/` between its folders.
fn address(path: &str) -> String {
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(path, ESCAPED))
}

fn decoded(address: &str, is_windows: bool) -> Option<String> {
    let (scheme, rest) = address.split_once(':')?;
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let local = (rest.strip_prefix("//localhost").or(rest.strip_prefix("//")))
        .filter(|it| it.starts_with('/') || it.get(1..2) == Some(":"));
    let path = local.unwrap_or(&rest);
    let path = match path.as_bytes() {
        [b'/', _, b':', ..] if is_windows => &path[1..],
        _ => path,
    };
    scheme.eq_ignore_ascii_case("file").then(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_come_back_from_their_addresses() {
        for (path, uri, is_windows) in [
            (
                "/a b/100%/é#?.cards",
                "file:///a%20b/100%25/%C3%A9%23%3F.cards",
                false,
            ),
            ("/c:/a.cards", "file:///c:/a.cards", false),
            ("C:/My cards/a.cards", "file:///C:/My%20cards/a.cards", true),
            (
                "//school/year 5/a.cards",
                "file://school/year%205/a.cards",
                true,
            ),
        ] {
            assert_eq!(address(path), uri);
            assert_eq!(decoded(uri, is_windows).as_deref(), Some(path));
        }
    }

    #[test]
    fn each_editor_spells_a_drive_in_its_own_way() {
        for uri in [
            "file:///c%3A/a",
            "file:///c:/a",
            "file:/c:/a",
            "file://c:/a",
            "FILE://localhost/c:/a",
        ] {
            assert_eq!(decoded(uri, true).as_deref(), Some("c:/a"), "{uri}");
        }
        assert_eq!(decoded("untitled:Untitled-1", true), None);
    }
}
