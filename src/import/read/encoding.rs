//! The encoding of a CSV file, which spreadsheet programs choose by the computer's language.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254};

use super::Error;
use crate::source;

/// How many bytes the guesses look at.
const SAMPLE: usize = 1 << 16;
/// With fewer letters beyond ASCII, one Latin encoding cannot be told from another.
const ENOUGH_LETTERS: usize = 12;

/// A text file's text.
pub struct Decoded {
    pub text: String,
    /// The encoding that had to be guessed, and where in `text` the guess first matters.
    pub guessed: Option<(&'static str, usize)>,
}

pub fn decode(bytes: Vec<u8>) -> Result<Decoded, Error> {
    let decoded = if let Some(wide) = unmarked_utf16(&bytes) {
        Decoded {
            text: wide.decode_without_bom_handling(&bytes).0.into_owned(),
            guessed: None,
        }
    } else if let Some(legacy) = legacy(&bytes) {
        let text = legacy.decode_without_bom_handling(&bytes).0.into_owned();
        let guessed = text
            .find(|c: char| !c.is_ascii())
            .map(|at| (legacy.name(), at));
        Decoded { text, guessed }
    } else {
        let source::Decoded {
            text,
            encoding,
            guessed_at,
        } = source::decode(bytes);
        let name = if encoding == source::Encoding::Windows1252 {
            "Windows-1252"
        } else {
            "UTF-16"
        };
        Decoded {
            text,
            guessed: guessed_at.map(|at| (name, at)),
        }
    };
    let sample = decoded.text.trim_end_matches('\u{1a}').bytes().take(SAMPLE);
    let controls = sample
        .clone()
        .filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31))
        .count();
    if controls * 25 > sample.count() {
        return Err(Error::damaged("it holds neither text nor a workbook"));
    }
    Ok(decoded)
}

/// Separators, digits and line ends put a zero in every second byte, whatever the language.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(bytes).is_some() {
        return None;
    }
    let units = bytes.as_chunks::<2>().0.iter().take(SAMPLE);
    let little = units
        .clone()
        .filter(|unit| matches!(unit, [9..=126, 0]))
        .count();
    let big = units
        .clone()
        .filter(|unit| matches!(unit, [0, 9..=126]))
        .count();
    let (most, least) = (little.max(big), little.min(big));
    (most * 20 > units.count() && most > least * 4).then_some(if little > big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// The old encoding of another part of the world, if the bytes speak clearly for one.
fn legacy(bytes: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let first = bytes
        .iter()
        .position(|byte| !byte.is_ascii())?
        .saturating_sub(64);
    let sample = bytes.get(first..bytes.len().min(first + SAMPLE))?;
    let high = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let not_utf8: usize = sample
        .utf8_chunks()
        .map(|chunk| chunk.invalid().len())
        .sum();
    if not_utf8 * 3 < high {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, first + sample.len() == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Deny);
    // Other scripts are whole words of such bytes, while Latin accents stand alone.
    let in_runs = sample
        .windows(3)
        .filter(|run| run.iter().all(|byte| !byte.is_ascii()))
        .count();
    let is_clear = match guess {
        _ if guess == WINDOWS_1252 => false,
        _ if guess == WINDOWS_1250 || guess == WINDOWS_1254 => high >= ENOUGH_LETTERS,
        _ => in_runs * 6 > high,
    };
    is_clear.then_some(guess)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

    use super::*;

    #[test]
    fn old_encodings_are_found_and_told() {
        for (encoding, text) in [
            (WINDOWS_1252, "Name;Text\nCrème Brûlée;“Très” bon – 5 €"),
            (WINDOWS_1252, "Name\nSmørrebrød"),
            (WINDOWS_1251, "Name;Text\nДракон;Летает и дышит огнём"),
            (
                WINDOWS_1250,
                "Name;Text\nŘeřicha;Příliš žluťoučký kůň úpěl ďábelské ódy",
            ),
            (SHIFT_JIS, "Name,Text\nドラゴン,空を飛んで火を吹きます"),
        ] {
            let decoded = decode(encoding.encode(text).0.into_owned()).unwrap();
            assert_eq!(decoded.text, text);
            assert!(decoded.guessed.is_some());
        }
    }

    #[test]
    fn utf16_needs_no_mark() {
        let text = "Имя\tСила\r\nДракон\t7\r\n";
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let decoded = decode(text.encode_utf16().flat_map(order).collect()).unwrap();
            assert_eq!((decoded.text.as_str(), decoded.guessed), (text, None));
        }
    }
}
