//! Bytes to text and back, in the encodings that editors and spreadsheets save.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

const MARK: &str = "\u{feff}";

/// How a file's text was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// A file's text, without its byte-order mark.
#[derive(Debug)]
pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    /// Where in `text` the first character stands that had to be guessed.
    pub guessed_at: Option<usize>,
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. Other bytes are taken as Windows-1252.
pub fn decode(mut bytes: Vec<u8>) -> Decoded {
    let wide = |codec: &'static encoding_rs::Encoding, encoding: Encoding, bytes: &[u8]| {
        let (text, damaged) = codec.decode_without_bom_handling(bytes);
        let guessed_at = text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged);
        Decoded {
            text: text.into_owned(),
            encoding,
            guessed_at,
        }
    };
    let encoding = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => return wide(UTF_16LE, Encoding::Utf16Le, rest),
        [0xfe, 0xff, rest @ ..] => return wide(UTF_16BE, Encoding::Utf16Be, rest),
        [0xef, 0xbb, 0xbf, ..] => {
            bytes.drain(..MARK.len());
            Encoding::Utf8WithMark
        }
        _ => Encoding::Utf8,
    };
    match String::from_utf8(bytes) {
        Ok(text) => Decoded {
            text,
            encoding,
            guessed_at: None,
        },
        Err(error) => Decoded {
            text: mixed(error.as_bytes()),
            encoding: Encoding::Windows1252,
            guessed_at: Some(error.utf8_error().valid_up_to()),
        },
    }
}

/// Keeps what is UTF-8, since a file that two editors have saved holds both encodings.
fn mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

impl Encoding {
    /// The bytes of `text` in this encoding, with its byte-order mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || MARK.encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf8WithMark => [MARK, text].concat().into_bytes(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => WINDOWS_1252.encode(text).0.into_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_back() {
        use Encoding::{Utf8, Utf8WithMark, Utf16Be, Utf16Le, Windows1252};
        for encoding in [Utf8, Utf8WithMark, Utf16Le, Utf16Be, Windows1252] {
            let decoded = decode(encoding.encode("a “Crème”"));
            assert_eq!(decoded.text, "a “Crème”");
            assert_eq!(decoded.encoding, encoding);
            assert_eq!(decoded.guessed_at, (encoding == Windows1252).then_some(2));
        }
    }

    #[test]
    fn one_stray_byte_leaves_the_rest_alone() {
        let decoded = decode(["Жар ".as_bytes(), b"caf\xe9"].concat());
        assert_eq!(decoded.text, "Жар café");
    }
}
