//! A whole project as an editor shows it.

use super::{Field, Form, Id, Values};
pub use crate::diagnostic::Severity;

model! {
    pub struct ProjectView {
        /// False if the game is unknown or the main file cannot be read. There are then no cards.
        pub readable: bool,
        pub game: GameView,
        pub cards: Vec<CardView>,
        pub decks: Vec<DeckView>,
        pub matches: Vec<MatchView>,
        pub house_rules: HouseRules,
        /// The worst first.
        pub diagnostics: Vec<DiagnosticView>,
        pub files: Vec<FileView>,
        /// What was guessed about spreadsheets, a line each.
        pub guesses: Vec<String>,
    }

    pub struct GameView {
        pub name: String,
        pub title: String,
        /// Who made the game.
        pub by: Option<String>,
        /// Of a card, in millimetres.
        pub width: f32,
        pub height: f32,
        /// How far text keeps from the cut, in millimetres.
        pub safe_margin: f32,
        pub card_kinds: Vec<KindView>,
        pub power_kinds: Vec<KindView>,
        pub match_fields: Vec<Field>,
        /// deckpress knows how it is played.
        pub playable: bool,
        /// The most powers that the rules allow a card.
        pub max_powers: Option<f64>,
        /// One choice: the language that the cards are written in.
        pub language: Form,
        /// The language in which the options of printing put every card.
        pub print_language: Option<String>,
    }

    /// The size and shape of a card, in millimetres.
    pub struct Format {
        pub width: f32,
        pub height: f32,
        /// Of its round corners; half the width for a circle, and 0 for square corners.
        pub radius: f32,
        /// Those of a hexagon, each as a percentage of the width and of the height.
        pub corners: Vec<[f32; 2]>,
    }

    pub struct KindView {
        /// As `kind` of a card or power gives it.
        pub name: String,
        pub label: String,
        pub fields: Vec<Field>,
    }

    pub struct CardView {
        pub id: Id,
        pub name: String,
        /// The name of one of the game's `cardKinds`; null if the game has no such kind.
        pub kind: Option<String>,
        /// Also its translations, under keys such as `name (es)` and `text (es)`.
        pub values: Values,
        pub powers: Vec<PowerView>,
        /// How many are printed.
        pub copies: u32,
        /// For the call `face`. It changes only when the face looks different.
        pub front: String,
        pub back: Option<String>,
        pub format: Format,
        /// The words that are printed on its front, in lower case, for a search.
        pub words: String,
        pub origin: Origin,
        pub file: String,
        /// In a card file, where it stands.
        pub range: Option<TextRange>,
        /// Such as "main.cards, line 3".
        pub place: String,
        /// Of its worst diagnostic.
        pub severity: Option<Severity>,
    }

    /// Where a card comes from. Those of a `workbook` and those that are `builtIn` cannot be
    /// changed until the edit `takeCopy` has copied them.
    #[derive(Copy, Eq)]
    pub enum Origin {
        CardFile,
        /// A row of a CSV file. It has the powers that its columns give it, and no others.
        Csv,
        Workbook,
        BuiltIn,
        /// One of many that a `repeat` makes. Only its text can be changed.
        Repeat,
    }

    pub struct PowerView {
        pub id: Id,
        pub name: String,
        /// The name of one of the game's `powerKinds`.
        pub kind: Option<String>,
        pub values: Values,
        /// What is printed: its own text, or else the wording of its effect.
        pub wording: String,
    }

    pub struct DeckView {
        pub id: Id,
        pub name: String,
        pub size: u32,
        /// The sizes that the rules allow.
        pub min_size: Option<f64>,
        pub max_size: Option<f64>,
        /// Neither the deck nor a card in it breaks a rule or is mistyped.
        pub legal: bool,
        pub entries: Vec<DeckEntryView>,
        /// Each of the game's rules about decks.
        pub checks: Vec<Check>,
        pub read_only: bool,
    }

    pub struct DeckEntryView {
        /// Null if no card has this name.
        pub card: Option<Id>,
        pub name: String,
        pub count: u32,
    }

    pub struct Check {
        /// The rule in plain words.
        pub says: String,
        /// An index into the project's `diagnostics`; null if the rule is met.
        pub diagnostic: Option<usize>,
    }

    pub struct MatchView {
        pub id: Id,
        pub name: String,
        pub values: Values,
        pub legal: bool,
    }

    pub struct HouseRules {
        /// The game's settings, each with its usual value as the default, and `note`.
        pub form: Form,
        /// The edit `ignoreRule` switches one off and on.
        pub rules: Vec<RuleView>,
        /// How the rules in force differ from the game's own, a line each.
        pub changes: Vec<String>,
    }

    pub struct RuleView {
        pub code: String,
        pub says: String,
        pub ignored: bool,
    }

    pub struct DiagnosticView {
        pub severity: Severity,
        pub code: String,
        /// Like `help`, it may hold `code` in backticks.
        pub message: String,
        pub help: Option<String>,
        /// Diagnostics that say the same about different places have the same number here.
        pub group: usize,
        /// Such as "main.cards, line 3".
        pub place: Option<String>,
        pub file: Option<String>,
        /// In a card file, where it stands.
        pub range: Option<TextRange>,
        /// The card, power, deck, match, form or element in which it stands.
        pub target: Option<Id>,
        /// The card, deck or match that is the target or holds it.
        pub owner: Option<Id>,
        /// The key of the target's field that it is about.
        pub field: Option<String>,
        pub fixes: Vec<FixView>,
    }

    /// Counted in UTF-16 units, as JavaScript counts, in the text that the call `text` gives.
    #[derive(Copy)]
    pub struct TextRange {
        pub from: usize,
        pub to: usize,
    }

    pub struct FixView {
        /// For a button.
        pub title: String,
        /// For the edit `fix`.
        pub id: String,
    }

    pub struct FileView {
        pub path: String,
        pub kind: FileKind,
        pub bytes: usize,
    }

    #[derive(Copy, Eq)]
    pub enum FileKind {
        Cards,
        /// A spreadsheet that is also a text.
        Csv,
        Workbook,
        Picture,
        Font,
        Other,
    }
}
