//! Bytes to text and back, for card files and spreadsheets alike.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How a file's text was stored, so that it can be written back in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_mark: bool,
}

/// A file's text, without its byte-order mark.
#[derive(Debug)]
pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    /// Where in `text` the first letter stands that is damaged, or depends on a guessed encoding.
    pub guessed_at: Option<usize>,
}

/// Reads text as Firefox reads a file: by its byte-order mark, or else by what `chardetng` finds.
pub fn decode_sheet(bytes: Vec<u8>) -> Decoded {
    decode_from(bytes, None)
}

/// The same for a card file, where Windows-1252 wins over other old encodings of Latin letters.
pub fn decode(bytes: Vec<u8>) -> Decoded {
    decode_from(bytes, Some(b"fr"))
}

/// `country` is a top-level domain, whose usual encoding `chardetng` prefers.
fn decode_from(bytes: Vec<u8>, country: Option<&[u8]>) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, charset, damaged) = detector.guess(country, Utf8Detection::Allow).decode(&bytes);
    let encoding = Encoding {
        charset,
        has_mark: encoding_rs::Encoding::for_bom(&bytes).is_some(),
    };
    let guessed_at = match encoding.is_unicode() {
        true => damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)),
        false => Some(text.find(|letter: char| !letter.is_ascii())),
    };
    Decoded {
        text: text.into_owned(),
        encoding,
        guessed_at: guessed_at.flatten(),
    }
}

impl Encoding {
    pub fn is_unicode(self) -> bool {
        self.charset.output_encoding() == UTF_8
    }

    /// The message for the letter at [`Decoded::guessed_at`].
    pub fn doubt(self) -> String {
        match self.is_unicode() {
            true => "this letter is damaged".to_owned(),
            false => format!(
                "this file is not UTF-8, so I read letters like this one as {}",
                self.charset.name().replace("windows", "Windows")
            ),
        }
    }

    /// The bytes of `text` in this encoding. If an old encoding lacks one of the letters, they are
    /// UTF-8 with a byte-order mark instead, so that nothing is lost.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = [BYTE_ORDER_MARK, text].concat();
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.charset == UTF_16LE {
            return marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.charset == UTF_16BE {
            return marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.charset.encode(text) {
            (bytes, _, false) if !self.has_mark => bytes.into_owned(),
            _ => marked.into_bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn unicode_is_read_and_written_back_with_its_mark() {
        let (text, marked) = ("a “Crème” 🐉", "\u{feff}a “Crème” 🐉");
        for bytes in [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            let decoded = decode(bytes.clone());
            assert_eq!((decoded.text.as_str(), decoded.guessed_at), (text, None));
            assert_eq!(decoded.encoding.encode(text), bytes);
        }
    }

    #[test]
    fn old_encodings_are_found_and_written_back() {
        for (charset, text) in [
            (WINDOWS_1252, "card “Crème Brûlée” { hearts: 4 }"),
            (WINDOWS_1252, "Name;Text\nCrème Brûlée;“Très” bon – 5 €"),
            (WINDOWS_1252, "Name\nSmørrebrød"),
            (WINDOWS_1252, "card \"Señor Ñu\" { }"),
            (
                WINDOWS_1250,
                "Nazwa;Opis\nWęgorz;Omiń jednego strażnika i przesuń się\nŻółw;Śpi",
            ),
            (WINDOWS_1251, "Name;Text\nДракон;Летает и дышит огнём"),
            (WINDOWS_1250, "Name\nPříliš žluťoučký kůň úpěl ďábelské ódy"),
            (SHIFT_JIS, "Name,Text\nドラゴン,空を飛んで火を吹きます"),
        ] {
            let bytes = charset.encode(text).0.into_owned();
            let decoded = decode_sheet(bytes.clone());
            assert_eq!(decoded.text, text);
            assert_eq!(decoded.guessed_at, text.find(|c: char| !c.is_ascii()));
            assert_eq!(decoded.encoding.encode(text), bytes);
        }
    }

    #[test]
    fn a_few_western_letters_in_a_card_file_are_windows_1252() {
        for name in ["£5", "Œuf", "naïve", "Château"] {
            let text = format!("card \"{name}\" {{ hearts: 4 }}");
            assert_eq!(decode(WINDOWS_1252.encode(&text).0.into_owned()).text, text);
        }
    }

    #[test]
    fn a_letter_that_an_old_encoding_lacks_is_not_lost() {
        let encoding = decode(b"Cr\xe8me br\xfbl\xe9e".to_vec()).encoding;
        assert_eq!(decode(encoding.encode("Crème 🐉")).text, "Crème 🐉");
    }
}
