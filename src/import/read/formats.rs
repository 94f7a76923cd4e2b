//! Excel's number formats, which turn 0.2 into `20%` and 7 into `007`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use ssfmt::ast::{DatePart, FormatPart, FractionDenom, Section};
use ssfmt::{DateSystem, FormatOptions, Locale, NumberFormat};

use super::Content;

/// Excel's own limits on a format's length, on the styles of a workbook, and on a date.
const LONGEST_CODE: usize = 255;
const STYLES: usize = 1 << 16;
const LAST_DAY: f64 = 2_958_465.0;
/// From here on a number has more digits than Excel keeps.
const PRECISE: f64 = 1e15;

/// Stands for `General` while `ssfmt` reads a format, since it drops the number from `"+"General`.
const GENERAL: &str = "\u{e000}";

/// The months, and the days from Sunday, in each language by its number in Windows. A name's short
/// form follows a slash, unless it is the first three letters.
#[rustfmt::skip]
const CALENDARS: [(u32, &str); 16] = [
    (0x05, "ledna února března dubna května června/čen července/čec srpna září října \
        listopadu prosince Neděle/Ne Pondělí/Po Úterý/Út Středa/St Čtvrtek/Čt Pátek/Pá Sobota/So"),
    (0x06, "januar februar marts april maj juni juli august september oktober \
        november december søndag mandag tirsdag onsdag torsdag fredag lørdag"),
    (0x07, "Januar Februar März April Mai Juni Juli August September Oktober \
        November Dezember Sonntag/So Montag/Mo Dienstag/Di Mittwoch/Mi Donnerstag/Do Freitag/Fr Samstag/Sa"),
    (0x0a, "enero febrero marzo abril mayo junio julio agosto septiembre octubre \
        noviembre diciembre domingo lunes martes miércoles jueves viernes sábado"),
    (0x0b, "tammikuu/tammi helmikuu/helmi maaliskuu/maalis huhtikuu/huhti toukokuu/touko kesäkuu/kesä heinäkuu/heinä elokuu syyskuu/syys lokakuu/loka \
        marraskuu/marras joulukuu/joulu sunnuntai/su maanantai/ma tiistai/ti keskiviikko/ke torstai/to perjantai/pe lauantai/la"),
    (0x0c, "janvier/janv. février/févr. mars/mars avril/avril mai juin/juin juillet/juil. août/août septembre/sept. octobre/oct. \
        novembre/nov. décembre/déc. dimanche/dim. lundi/lun. mardi/mar. mercredi/mer. jeudi/jeu. vendredi/ven. samedi/sam."),
    (0x0e, "január február/febr március/márc április május június július augusztus szeptember/szept október \
        november december vasárnap/v hétfő/h kedd/k szerda csütörtök/cs péntek/p szombat"),
    (0x10, "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre \
        novembre dicembre domenica lunedì martedì mercoledì giovedì venerdì sabato"),
    (0x13, "januari februari maart/mrt april mei juni juli augustus september oktober \
        november december zondag/zo maandag/ma dinsdag/di woensdag/wo donderdag/do vrijdag/vr zaterdag/za"),
    (0x14, "januar/jan. februar/feb. mars/mars april/april mai juni/juni juli/juli august/aug. september/sep. oktober/okt. \
        november/nov. desember/des. søndag/sø. mandag/ma. tirsdag/ti. onsdag/on. torsdag/to. fredag/fr. lørdag/lø."),
    (0x15, "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października \
        listopada grudnia niedziela poniedziałek wtorek środa czwartek piątek sobota"),
    (0x16, "janeiro fevereiro março abril maio junho julho agosto setembro outubro \
        novembro dezembro domingo segunda terça quarta quinta sexta sábado"),
    (0x19, "января февраля марта апреля мая июня июля августа сентября октября \
        ноября декабря Воскресенье/Вс Понедельник/Пн Вторник/Вт Среда/Ср Четверг/Чт Пятница/Пт Суббота/Сб"),
    (0x1d, "januari februari mars april maj juni juli augusti september oktober \
        november december söndag måndag tisdag onsdag torsdag fredag lördag"),
    (0x1f, "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim \
        Kasım Aralık Pazar Pazartesi/Pzt Salı Çarşamba/Çrş Perşembe/Prş Cuma Cumartesi/Cts"),
    (0x22, "січня лютого березня квітня травня червня липня серпня вересня жовтня \
        листопада грудня неділя/нд понеділок/пн вівторок/вт середа/ср четвер/чт п'ятниця/пт субота/сб"),
];

/// What a cell shows, and what lies behind it.
pub type Shown<'a> = (Cow<'a, str>, Content);

/// The formats of one workbook.
#[derive(Default)]
pub struct Formats {
    pub counts_from_1904: bool,
    codes: FxHashMap<u16, String>,
    /// The id of each style's format.
    styles: Vec<u16>,
    parsed: FxHashMap<u16, Option<NumberFormat>>,
}

impl Formats {
    pub fn define(&mut self, id: u16, code: &str) {
        if code.len() <= LONGEST_CODE {
            self.codes.insert(id, code.to_owned());
        }
    }

    pub fn add_style(&mut self, format: u16) {
        if self.styles.len() < STYLES {
            self.styles.push(format);
        }
    }

    fn format(&mut self, style: usize) -> Option<&NumberFormat> {
        let id = self.styles.get(style).copied().unwrap_or(0);
        let parse = || {
            let code = self.codes.get(&id).map(String::as_str).or(built_in(id))?;
            let is_plain = code.eq_ignore_ascii_case("general") || code == "@";
            let marked = |(index, part): (usize, &str)| match index % 2 {
                0 => part
                    .replace("GENERAL", "General")
                    .replace("General", &format!("\"{GENERAL}\"")),
                _ => part.to_owned(),
            };
            let code = Vec::from_iter(code.split('"').enumerate().map(marked)).join("\"");
            NumberFormat::parse(&code)
                .ok()
                .filter(|it| !is_plain && is_tame(it))
        };
        self.parsed.entry(id).or_insert_with(parse).as_ref()
    }

    /// What a cell of this style shows for a text: `@" (rare)"` adds to it, and `;;;` hides it.
    pub fn show_text<'a>(&mut self, style: usize, text: Cow<'a, str>) -> Shown<'a> {
        let sections = self.format(style).map_or(&[][..], NumberFormat::sections);
        let last = sections
            .last()
            .filter(|it| sections.len() > 3 || it.has_text_placeholder());
        let shown = match last.filter(|_| !text.is_empty()) {
            Some(section) => spelled(section, &text).into(),
            None => text,
        };
        (shown, Content::Text)
    }

    /// What a cell of this style shows for a number.
    pub fn show(&mut self, style: usize, number: f64) -> Shown<'static> {
        if !number.is_finite() {
            return ("#NUM!".into(), Content::Error);
        }
        let date_system = match self.counts_from_1904 {
            true => DateSystem::Date1904,
            false => DateSystem::Date1900,
        };
        let formatted = self.format(style).and_then(|format| {
            let (range, content) = match format.is_date_format() {
                true => (0.0..LAST_DAY, Content::Date),
                false => (-PRECISE..PRECISE, Content::Number(number)),
            };
            range.contains(&number).then_some(())?;
            let sections = format.sections();
            let own = sections.get(usize::from(number < 0.0) + 2 * usize::from(number == 0.0));
            if own.is_some_and(|it| it.parts.is_empty()) && !format.has_condition() {
                return Some((String::new(), content));
            }
            let options = FormatOptions {
                date_system,
                locale: locale(format),
            };
            let shown = format.try_format(number, &options).ok()?;
            let lacks_sign = number < 0.0 && sections.len() == 1 && shown.contains(GENERAL);
            let sign = if lacks_sign { "-" } else { "" };
            Some((
                sign.to_owned() + &shown.replace(GENERAL, &general(number.abs())),
                content,
            ))
        });
        let (shown, content) = formatted.unwrap_or((general(number), Content::Number(number)));
        (shown.into(), content)
    }
}

/// A text in the section of a format that is for texts. Only its first `@` counts.
fn spelled(section: &Section, mut text: &str) -> String {
    let part = |part: &FormatPart| match part {
        FormatPart::TextPlaceholder => std::mem::take(&mut text).to_owned(),
        FormatPart::Literal(words) | FormatPart::EscapedLiteral(words) => {
            words.replace(GENERAL, text)
        }
        _ => String::new(),
    };
    section.parts.iter().map(part).collect()
}

/// The months and days of the language that a format names, as `[$-407]` names German.
fn locale(format: &NumberFormat) -> Locale {
    let mut parts = format.sections().iter().flat_map(|it| &it.parts);
    let id = parts.find_map(|part| match part {
        FormatPart::Locale(code) => code.lcid,
        _ => None,
    });
    // The low bits of a Windows locale's number are its language.
    let language = id.unwrap_or(0) & 0x3ff;
    let Some((_, names)) = CALENDARS.iter().find(|it| it.0 == language) else {
        return Locale::default();
    };
    let forms = |name: &'static str| {
        let start = name.char_indices().nth(3).and_then(|it| name.get(..it.0));
        name.split_once('/')
            .unwrap_or((name, start.unwrap_or(name)))
    };
    let (full, short): (Vec<&str>, Vec<&str>) = names.split(' ').map(forms).unzip();
    Locale {
        month_names_full: std::array::from_fn(|at| full[at]),
        month_names_short: std::array::from_fn(|at| short[at]),
        day_names_full: std::array::from_fn(|at| full[12 + at]),
        day_names_short: std::array::from_fn(|at| short[12 + at]),
        ..Locale::default()
    }
}

/// Whether a format asks for no more digits than Excel allows. More would overflow in `ssfmt`.
fn is_tame(format: &NumberFormat) -> bool {
    format
        .sections()
        .iter()
        .flat_map(|section| &section.parts)
        .all(|part| match part {
            FormatPart::DatePart(DatePart::SubSecond(digits)) => *digits <= 3,
            FormatPart::Fraction {
                denominator: FractionDenom::UpToDigits(digits),
                ..
            } => *digits <= 7,
            _ => true,
        })
}

/// A number in a cell with no format: whole numbers in full, others to ten digits.
pub fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < PRECISE {
        return (number as i64).to_string();
    }
    let rounded: f64 = format!("{number:.9e}").parse().unwrap_or(number);
    if (1e-9..PRECISE).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:E}")
    }
}

/// The formats that a workbook need not spell out. Short dates follow the computer that shows
/// them, so they get the one order that nobody misreads.
fn built_in(id: u16) -> Option<&'static str> {
    match id {
        5 | 6 | 42 => Some("$#,##0"),
        7 | 8 | 44 => Some("$#,##0.00"),
        41 => Some("#,##0"),
        43 => Some("#,##0.00"),
        14 | 27..=31 | 36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd h:mm"),
        _ => ssfmt::format_code_from_id(id.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_twelve_months_and_seven_days() {
        assert!(CALENDARS.iter().all(|it| it.1.split(' ').count() == 19));
    }

    #[test]
    fn numbers_read_as_the_spreadsheet_shows_them() {
        for (code, number, shown) in [
            ("General", 0.1 + 0.2, "0.3"),
            ("General", 1_234_567_890_123.0, "1234567890123"),
            ("0%", 0.07, "7%"),
            ("000", 7.0, "007"),
            ("# ?/?", 0.25, "1/4"),
            ("+0;-0;0", 2.0, "+2"),
            ("0\" HP\"", 5.0, "5 HP"),
            ("0.0", 2.25, "2.3"),
            ("#,##0.00\\ [$€-407]", 1234.5, "1,234.50 €"),
            ("d mmm yyyy", 45_352.0, "1 Mar 2024"),
            ("d mmm yyyy", -1.0, "-1"),
            ("[$-40C]dddd d mmmm", 45_352.0, "vendredi 1 mars"),
            ("\"General \"General", 2.5, "General 2.5"),
            ("\\$General", -2.0, "-$2"),
            ("General;(General)", -2.0, "(2)"),
            ("[Red]General", 2.0, "2"),
            ("0;;", -2.0, ""),
        ] {
            let mut formats = Formats::default();
            formats.define(164, code);
            formats.add_style(164);
            assert_eq!(formats.show(0, number).0.trim(), shown, "{code}");
        }
    }
}
