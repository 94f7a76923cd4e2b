//! What made-up workbooks say, in six languages. The importer knows some of these words, not all.

/// Each list has a bar between its members.
pub struct Language {
    pub name: &'static str,
    pub count: &'static str,
    pub group: &'static str,
    pub numbers: &'static str,
    pub text: &'static str,
    pub picture: &'static str,
    pub card_sheets: &'static str,
    pub other_sheets: &'static str,
    pub total: &'static str,
    /// The headers of a log, of settings and of a list of people.
    pub log: &'static str,
    pub settings: &'static str,
    pub people: &'static str,
    pub nouns: &'static str,
    pub adjectives: &'static str,
    pub groups: &'static str,
    pub sentences: &'static str,
}

#[rustfmt::skip]
pub const LANGUAGES: [Language; 6] = [
    Language {
        name: "Name|Title|Card name|Creature|Spell|Hero", count: "Qty|Copies|Count|Amount|No. of cards|# in deck|How many",
        group: "Type|Tribe|Habitat|Rarity", numbers: "Cost|Might|Armour|Range|Gold|Attack|Luck", text: "Text|Effect|What it does|When played",
        picture: "Art|File|Image", card_sheets: "Cards|Sheet1|Monsters|Loot|Base set|Events", other_sheets: "Notes|Sheet3|Misc|Stats|To do|Scribbles|Changelog",
        total: "Total|Sum|All cards", log: "When|Who|What happened", settings: "Setting|Value", people: "Name|Job|Mail",
        nouns: "Eel|Newt|Heron|Otter|Toad|Reed|Lantern|Raft|Storm|Attack|Shield|Witch", adjectives: "Old|Swift|Giant|Tiny|Cursed|Golden|Lost",
        groups: "Beast|Tool|Event|Place", sentences: "Draw two cards.|Slip past one guard|Every rival loses a coin at dawn.|Hide.|Move up to three spaces, then rest",
    },
    Language {
        name: "Name|Titel|Kartenname|Wesen|Zauber", count: "Anzahl|Menge|Stück|Kopien|Anzahl Karten",
        group: "Typ|Volk|Sorte", numbers: "Kosten|Stärke|Rüstung|Reichweite|Mut|Siegpunkte", text: "Text|Wirkung|Beschreibung|Regeltext",
        picture: "Bild|Datei|Grafik", card_sheets: "Karten|Tabelle1|Helden|Beute|Ereignisse", other_sheets: "Notizen|Tabelle3|Sonstiges|Auswertung|Ideen",
        total: "Summe|Gesamt|Zusammen", log: "Datum|Wer|Ergebnis", settings: "Einstellung|Wert", people: "Name|Rolle|Kontakt",
        nouns: "Aal|Molch|Reiher|Kröte|Schilf|Laterne|Floß|Sturm|Angriff|Hexe", adjectives: "Alter|Flinker|Großer|Kleiner|Böser|Goldener|Müder",
        groups: "Tier|Werkzeug|Ereignis|Ort", sentences: "Ziehe zwei Karten.|Schleiche an einer Wache vorbei|Alle anderen verlieren eine Münze.|Versteck dich!|Gehe bis zu drei Felder weit",
    },
    Language {
        name: "Nom|Titre|Nom de la carte|Créature|Intitulé", count: "Quantité|Nombre|Qté|Exemplaires|Nb de cartes",
        group: "Type|Famille|Peuple", numbers: "Coût|Force|Armure|Portée|Or|Ruse", text: "Texte|Effet|Pouvoir|Consigne",
        picture: "Image|Fichier|Visuel", card_sheets: "Cartes|Feuil1|Héros|Trésors|Lieux", other_sheets: "Notes|Feuil3|Divers|Bilan|À faire",
        total: "Total|Somme|En tout", log: "Date|Qui|Remarque", settings: "Réglage|Valeur", people: "Nom|Rôle|Courriel",
        nouns: "Anguille|Triton|Héron|Loutre|Crapaud|Roseau|Lanterne|Radeau|Attaque|Sorcière", adjectives: "Vieux|Petit|Grand|Beau|Faux|Jeune|Gros",
        groups: "Bête|Outil|Événement|Lieu", sentences: "Piochez deux cartes.|Passe un garde|Chaque adversaire perd une pièce à l'aube.|Se cache.|Avancez de trois cases, puis passez",
    },
    Language {
        name: "Nombre|Título|Nombre de la carta|Criatura|Hechizo", count: "Cantidad|Copias|Cant.|Unidades|Nº de cartas",
        group: "Tipo|Clan|Grupo", numbers: "Coste|Fuerza|Armadura|Alcance|Oro|Suerte", text: "Texto|Efecto|Habilidad|Qué hace",
        picture: "Imagen|Archivo|Dibujo", card_sheets: "Cartas|Hoja1|Héroes|Tesoros|Eventos", other_sheets: "Notas|Hoja3|Varios|Recuento|Pendiente",
        total: "Total|Suma|En total", log: "Fecha|Quién|Comentario", settings: "Ajuste|Valor", people: "Nombre|Papel|Correo",
        nouns: "Anguila|Tritón|Garza|Nutria|Sapo|Junco|Farol|Balsa|Ataque|Bruja", adjectives: "Viejo|Gran|Pequeño|Falso|Buen|Mal|Nuevo",
        groups: "Bestia|Útil|Evento|Lugar", sentences: "Roba dos cartas.|Esquiva a un guardia|Cada rival pierde una moneda al alba.|¡Escóndete!|Avanza hasta tres casillas y descansa",
    },
    Language {
        name: "Nazwa|Tytuł|Nazwa karty|Stwór|Postać", count: "Ilość|Liczba|Sztuk|Liczba kart|Ile",
        group: "Typ|Rodzaj|Frakcja", numbers: "Koszt|Siła|Pancerz|Zasięg|Złoto|Życie", text: "Opis|Efekt|Działanie|Treść",
        picture: "Obrazek|Plik|Grafika", card_sheets: "Karty|Arkusz1|Potwory|Skarby|Zdarzenia", other_sheets: "Notatki|Arkusz3|Różne|Podsumowanie|Pomysły",
        total: "Razem|Suma|Łącznie", log: "Data|Kto|Uwagi", settings: "Ustawienie|Wartość", people: "Imię|Rola|Adres",
        nouns: "Węgorz|Traszka|Czapla|Wydra|Ropucha|Trzcina|Latarnia|Tratwa|Atak|Wiedźma", adjectives: "Stary|Szybki|Wielki|Mały|Zły|Złoty|Dziki",
        groups: "Zwierzę|Narzędzie|Zdarzenie|Miejsce", sentences: "Dobierz dwie karty.|Omiń jednego strażnika|Każdy rywal traci monetę o świcie.|Schowaj się!|Przesuń się o trzy pola i odpocznij",
    },
    Language {
        name: "Название|Имя|Карта|Существо|Заголовок", count: "Количество|Кол-во|Копий|Штук",
        group: "Тип|Раса|Масть", numbers: "Цена|Сила|Броня|Дальность|Золото|Удача", text: "Текст|Описание|Свойство|Действие",
        picture: "Картинка|Файл|Рисунок", card_sheets: "Карты|Лист1|Герои|Сокровища|События", other_sheets: "Заметки|Лист3|Разное|Сводка|Идеи",
        total: "Итого|Всего|Сумма", log: "Дата|Кто|Итог", settings: "Параметр|Значение", people: "Имя|Роль|Почта",
        nouns: "Угорь|Тритон|Цапля|Выдра|Жаба|Камыш|Фонарь|Плот|Атака|Ведьма", adjectives: "Старый|Быстрый|Большой|Малый|Злой|Золотой|Дикий",
        groups: "Зверь|Орудие|Событие|Место", sentences: "Возьмите две карты.|Обойдите одного стража|Каждый соперник теряет монету на рассвете.|Спрячьтесь!|Пройдите до трёх клеток и отдохните",
    },
];
