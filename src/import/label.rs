//! What the words of a header or a title say, in the languages that card lists are common in.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::diagnostic::column_letters;
use crate::syntax::{canonical, is_word};

/// What a word is about. One word may have several topics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Name,
    /// Words for a card or a deck.
    Card,
    /// Words that mean a count of cards, even among other words.
    Copies,
    /// Words that may mean a count of cards, or an amount of something else.
    Amount,
    Id,
    Art,
    Back,
    /// Headers that sort cards into groups, the likeliest first.
    Category,
    Color,
    Flavor,
    /// Headers above a card's words. The next three are kinds of these.
    Text,
    /// Those that tell a player nothing, such as `Description`.
    Body,
    /// Those above the point of a flash card.
    Prompt,
    Answer,
    /// Other common fields of cards.
    Stat,
    Price,
    /// Headers of logs, settings and lists of people.
    Bookkeeping,
    /// Titles of sheets and tables that hold no cards. No topic from here on makes a header common.
    Notes,
    Total,
    /// The small words in a header such as `Number of cards to print`.
    Filler,
    Credit,
    /// Headers above the maker's own notes.
    Remark,
    /// How far the maker has got with a card.
    Progress,
    /// Pictures that were meant to lie behind or around the card.
    Frame,
    /// The members of a list, as in `Option A`.
    Member,
    /// What programs call a file, a sheet or a column until somebody names it.
    Placeholder,
}

use Topic::*;

/// Words and their topics, as [`squeezed`] spells them. Accents do not matter.
#[rustfmt::skip]
const WORDS: &[(&[Topic], &str)] = &[
    (&[Name], "name title cardname cardtitle nom titre nombre título nome titolo titel kartenname \
        bezeichnung naam namn navn nimi nazwa tytuł název jméno név название имя назва όνομα 名前 名称 이름 שם"),
    (&[Card], "card cards deck karte karten carte cartes paquet carta cartas mazo baralho mazzo \
        kaart kaarten kort karta karty kart talia talii карта карты карт колода колоде カード"),
    (&[Copies], "copies count qty quantity quantité qté exemplaires cantidad copias ejemplares \
        quantidade qtd qtde quantità qtà copie kopien exemplare stückzahl exemplaren kopii копий копии экземпляров 枚数 张数"),
    (&[Amount], "amount amt num howmany frequency freq duplicates pcs anzahl anz menge stück nombre nb \
        cant unidades aantal antal antall määrä kpl lukumäärä ilość liczba sztuk szt ile штук шт počet darab adet количество \
        колво кількість 数量 수량"),
    (&[Id], "id no nr n nº number index key ref uuid slug cardid cardno cardnumber serial nummer numéro lp"),
    (&[Art], "art image picture illustration artwork img pic photo graphic bild imagen imagem \
        immagine afbeelding obraz obrazek foto картинка"),
    (&[Back], "back cardback backimage backart backpicture imageback backside backtext rückseite \
        verso dos reverso dorso retro achterkant rewers"),
    (&[Category], "type cardtype kind category suit faction class element family team group school \
        deck typ tipo kategorie catégorie categoría тип soort rarity set tier gruppe groupe grupo gruppo \
        klasse classe clase rodzaj seltenheit rareté rareza raridade rarità subtype topic theme subject tag tags \
        race tribe clan habitat sorte volk fraktion famille peuple familia facción frakcja rasa масть раса фракция"),
    (&[Color, Stat], "color farbe couleur cor colore kleur kolor цвет"),
    (&[Flavor], "flavor flavortext quote lore fluff motto"),
    (&[Text, Body], "text cardtext maintext rules rulestext ruletext description desc effect effects effecttext body \
        line info whatitdoes definition meaning texte effet effets texto descripción descrição efecto efeito testo descrizione \
        effetto tekst beschreibung effekt beschrijving omschrijving opis efekt popis текст описание эффект"),
    (&[Text, Prompt], "word words term phrase question questions prompt prompts clue front text wort begriff frage \
        mot palabra pregunta pergunta domanda vraag pytanie слово вопрос"),
    (&[Text, Answer], "answer answers correct correctanswer rightanswer solution antwort lösung réponse respuesta \
        resposta risposta antwoord odpowiedź ответ"),
    (&[Text], "ability fähigkeit capacité habilidad"),
    (&[Stat, Price], "cost manacost mana price value points coût prix coste costo precio custo kosten preis koszt cena \
        цена стоимость"),
    (&[Stat], "item token tokens marker resource vp level hearts health life hp attack atk defense def power strength speed damage notes wert \
        punkte stärke angriff leben valeur force attaque vie valor puntos poder fuerza ataque vida pontos \
        força valore punti forza attacco vita punten kracht aanval siła atak punkty сила"),
    (&[Bookkeeping], "date version change changes status task todo done owner assignee priority email \
        role player players winner setting option parameter variable source link url license term definition \
        datum änderung aufgabe spieler einstellung quelle tâche statut joueur paramètre réglage fecha tarea estado ajuste \
        jugador cambio data versão tarefa versione versie taak wersja ustawienie дата параметр"),
    (&[Notes], "note notes todo readme instructions help rules legend glossary ideas old backup archive \
        scratch log changelog changes history playtest playtests stats statistics summary overview totals balance \
        analysis calculations pivot settings config lookup lists sources links references credits budget notizen \
        regeln legende statistik übersicht auswertung einstellungen quellen ideen règles idées statistiques résumé bilan \
        àfaire paramètres notas reglas resumen recuento estadísticas ajustes fuentes regras resumo regole riepilogo appunti \
        notities regels overzicht notatki zasady podsumowanie pomysły заметки правила сводка идеи"),
    (&[Total], "total totals subtotal sum average avg mean summe gesamt insgesamt durchschnitt totale totaux \
        somme moyenne suma promedio soma somma totaal totalt summa razem łącznie celkem yhteensä итого всего сумма 合計"),
    (&[Filler], "of in per to the print printed needed total der im pro de du des del dans la en el \
        da do no di nel van w в"),
    (&[Credit], "artist illustrator credit credits copyright version"),
    (&[Remark], "notes comment comments todo remarks feedback changelog notiz notizen kommentar anmerkungen \
        bemerkungen remarques commentaires notas comentarios opmerkingen uwagi poznámka заметки комментарий lastedited \
        lastupdated lastmodified updated playtested"),
    (&[Progress], "done todo wip draft final approved tested inprogress created updated modified edited timestamp"),
    (&[Frame], "frame template background bg border overlay layout rahmen"),
    (&[Member], "option choice answer word item"),
    (&[Placeholder], "column col field unnamed untitled untitledspreadsheet spalte colonne sheet table tabelle \
        feuil feuille hoja foglio blad planilha arkusz лист mappe"),
];
/// Words that mean something else in every layout.
const RESERVED: &str = "card-paint true false if then else and or not between where name copies blank \
    low-ink card-name card-number card-total box-width box-height index";
const LONGEST_KEY: usize = 120;

/// Each word without its accents, with one bit for each of its topics.
static TOPICS: LazyLock<FxHashMap<String, u32>> = LazyLock::new(|| {
    let mut known = FxHashMap::default();
    for (topics, words) in WORDS {
        let bits: u32 = topics.iter().map(|&topic| 1 << topic as u32).sum();
        for word in words.split_whitespace() {
            *known.entry(unaccented(word)).or_default() |= bits;
        }
    }
    known
});

impl Topic {
    /// Whether the whole text is one of its words.
    pub fn is(self, text: &str) -> bool {
        topics(text) & 1 << self as u32 != 0
    }

    /// Whether the text is one of its words, or has one among others.
    pub fn is_in(self, text: &str) -> bool {
        self.is(text) || parts(text).iter().any(|word| self.is(word))
    }

    /// Where the text stands among its words.
    pub fn position(self, text: &str) -> Option<usize> {
        let (_, words) = WORDS.iter().find(|it| it.0.contains(&self))?;
        let wanted = unaccented(text);
        words.split(' ').position(|word| unaccented(word) == wanted)
    }
}

fn topics(text: &str) -> u32 {
    TOPICS.get(&unaccented(text)).copied().unwrap_or(0)
}

fn unaccented(text: &str) -> String {
    match squeezed(text) {
        word if word.is_ascii() => word,
        word => word.nfkd().filter(|&c| !is_combining_mark(c)).collect(),
    }
}

/// Whether many lists have this header, perhaps with a number after it.
pub fn is_common(header: &str) -> bool {
    topics(header.trim_end_matches(char::is_numeric)).trailing_zeros() < Notes as u32
}

/// Whether a header is about names: `Title`, `Card` or `Name of the hero`.
pub fn is_name(header: &str) -> bool {
    Name.is_in(header) || Card.is(header) && !Category.is(header)
}

fn is_between_words(letter: char) -> bool {
    !letter.is_alphanumeric() && !is_combining_mark(letter)
}

/// The words of a header in lower case, whatever stands between them.
pub fn words(header: &str) -> Vec<String> {
    let header = canonical(header);
    let words = header.split(is_between_words).filter(|it| !it.is_empty());
    words.map(str::to_owned).collect()
}

/// Like [`words`], but `CardCount` is two words and `#` is the word `number`.
pub fn parts(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in header.replace('#', " number ").chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    words(&spaced)
}

/// What all spellings of a header have in common: `Ability_1 text` is `ability1text`.
pub fn squeezed(header: &str) -> String {
    canonical(header).replace(is_between_words, "")
}

/// A header as the name of a field: `What it does?` is `what-it-does`.
pub fn key(header: &str, column: u32) -> String {
    let joined: String = words(header).join("-").chars().take(LONGEST_KEY).collect();
    let joined = joined.trim_end_matches('-').to_owned();
    let prefixed = format!("column-{joined}");
    if header == "#" {
        "number".to_owned()
    } else if is_word(&joined) && !RESERVED.split_whitespace().any(|word| word == joined) {
        joined
    } else if is_word(&prefixed) {
        prefixed
    } else {
        format!("column-{}", column_letters(column as usize).to_lowercase())
    }
}
