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
    Flavor,
    Text,
    /// Other common fields of cards.
    Stat,
    /// Headers of logs, settings and lists of people.
    Bookkeeping,
    /// Titles of sheets and tables that hold no cards.
    Notes,
    Total,
    /// The small words in a header such as `Number of cards to print`.
    Filler,
}

/// The words of each topic, as [`squeezed`] spells them. Accents do not matter.
#[rustfmt::skip]
const WORDS: [(Topic, &str); 15] = [
    (Topic::Name, "name title cardname cardtitle nom titre nombre título nome titolo titel kartenname \
        bezeichnung naam namn navn nimi nazwa tytuł název jméno név название имя назва όνομα 名前 名称 이름 שם"),
    (Topic::Card, "card cards deck karte karten carte cartes paquet carta cartas mazo baralho mazzo \
        kaart kaarten kort karta karty kart talia карта карты карт колода カード"),
    (Topic::Copies, "copies count qty quantity quantité qté exemplaires cantidad copias ejemplares \
        quantidade qtd qtde quantità qtà copie kopien exemplare stückzahl exemplaren kopii копий копии экземпляров 枚数 张数"),
    (Topic::Amount, "amount amt num howmany frequency freq duplicates pcs anzahl anz menge stück nombre nb \
        cant unidades aantal antal antall määrä kpl lukumäärä ilość liczba sztuk szt ile штук шт počet darab adet количество \
        колво кількість 数量 수량"),
    (Topic::Id, "id no nr n nº number index key ref uuid slug cardid cardno cardnumber serial nummer numéro"),
    (Topic::Art, "art image picture illustration artwork img pic photo graphic bild imagen imagem \
        immagine afbeelding obraz obrazek foto картинка"),
    (Topic::Back, "back cardback backimage backart backpicture imageback backside backtext rückseite \
        verso dos reverso dorso retro achterkant rewers"),
    (Topic::Category, "type cardtype kind category suit faction class element family team group school \
        deck typ tipo kategorie catégorie categoría тип soort rarity set tier gruppe groupe grupo gruppo \
        klasse classe clase rodzaj seltenheit rareté rareza raridade rarità"),
    (Topic::Flavor, "flavor flavortext quote lore fluff motto"),
    (Topic::Text, "text description effect rules ability question answer prompt word front questions \
        answers prompts words texte texto testo tekst beschreibung descripción descrição descrizione \
        beschrijving omschrijving opis effekt effet efecto efeito effetto efekt fähigkeit capacité habilidad \
        frage antwort réponse pregunta respuesta текст описание эффект"),
    (Topic::Stat, "item price cost value points vp level hearts health life hp attack atk defense def power \
        strength speed damage mana color notes kosten preis wert punkte stärke angriff leben farbe coût prix \
        valeur force attaque vie couleur coste costo precio valor puntos poder fuerza ataque vida custo pontos \
        força valore punti forza attacco vita punten kracht aanval koszt siła atak punkty цена стоимость сила"),
    (Topic::Bookkeeping, "date version change changes status task todo done owner assignee priority email \
        role player players winner setting option parameter variable source link url license term definition \
        datum änderung aufgabe spieler einstellung quelle tâche statut joueur paramètre fecha tarea estado \
        jugador cambio data versão tarefa versione versie taak wersja дата"),
    (Topic::Notes, "note notes todo readme instructions help rules legend glossary ideas old backup archive \
        scratch log changelog changes history playtest playtests stats statistics summary overview totals balance \
        analysis calculations pivot settings config lookup lists sources links references credits budget notizen \
        regeln legende statistik übersicht einstellungen quellen ideen règles idées statistiques résumé paramètres \
        notas reglas resumen estadísticas ajustes fuentes regras resumo regole riepilogo appunti notities regels \
        overzicht notatki zasady заметки правила"),
    (Topic::Total, "total totals subtotal sum average avg mean summe gesamt insgesamt durchschnitt totale totaux \
        somme moyenne suma promedio soma somma totaal totalt summa razem celkem yhteensä итого всего 合計"),
    (Topic::Filler, "of in per to the print printed needed total der im pro de du des del dans la en el \
        da do no di nel van w"),
];
/// Words that mean something else in every layout.
const RESERVED: &str = "card-paint true false if then else and or not between where name copies blank \
    low-ink card-name card-number card-total box-width box-height index";
const LONGEST_KEY: usize = 120;

/// Each word without its accents, with one bit for each of its topics.
static TOPICS: LazyLock<FxHashMap<String, u32>> = LazyLock::new(|| {
    let mut topics = FxHashMap::default();
    for (topic, _) in WORDS {
        for word in topic.words() {
            *topics.entry(unaccented(word)).or_default() |= 1 << topic as u32;
        }
    }
    topics
});

impl Topic {
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        WORDS[self as usize].1.split_whitespace()
    }

    /// Whether the whole text is one of its words.
    pub fn is(self, text: &str) -> bool {
        topics(text) & 1 << self as u32 != 0
    }

    /// Whether the text is one of its words, or has one among others.
    pub fn is_in(self, text: &str) -> bool {
        self.is(text) || parts(text).iter().any(|word| self.is(word))
    }
}

fn topics(text: &str) -> u32 {
    let known = TOPICS.get(&unaccented(&squeezed(text)));
    known.copied().unwrap_or(0)
}

fn unaccented(word: &str) -> String {
    word.nfkd().filter(|&c| !is_combining_mark(c)).collect()
}

/// Whether many lists have this header, perhaps with a number after it.
pub fn is_common(header: &str) -> bool {
    let others = 1 << Topic::Notes as u32 | 1 << Topic::Total as u32 | 1 << Topic::Filler as u32;
    topics(header.trim_end_matches(char::is_numeric)) & !others != 0
}

/// Whether a header is about names: `Title`, `Card` or `Name of the hero`.
pub fn is_name(header: &str) -> bool {
    Topic::Name.is_in(header) || Topic::Card.is(header) && !Topic::Category.is(header)
}

/// The words of a header in lower case, whatever stands between them.
pub fn words(header: &str) -> Vec<String> {
    canonical(header)
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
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
    words(header).concat()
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
