//! Each call that the page can make, listed once for Rust and TypeScript alike.

use deckpress::ide::model::*;
use deckpress::ide::{self, Workspace};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::{JsError, JsValue};

use crate::typescript::Declarations;

/// Maps become plain objects, and what is missing becomes `null`, as the types say.
const TO_JS: Serializer = Serializer::json_compatible().serialize_bytes_as_arrays(false);

macro_rules! calls {
    ($workspace:ident, $progress:ident; $(
        $(#[doc = $doc:literal])*
        $name:literal ($($argument:ident: $type:ty),*) -> $result:ty = $work:expr;
    )*) => {
        pub fn call(
            $workspace: &mut Workspace,
            name: &str,
            arguments: JsValue,
            $progress: ide::Listener<'_>,
        ) -> Result<JsValue, JsError> {
            match name {
                $($name => {
                    #[derive(Deserialize)]
                    struct Arguments { $($argument: $type),* }
                    let Arguments { $($argument),* } = from_value(arguments)?;
                    let result: Result<$result, ide::Refusal> = $work;
                    Ok(result?.serialize(&TO_JS)?)
                })*
                _ => Err(JsError::new(&format!("there is no call {name}"))),
            }
        }

        /// `Calls`, and every type that it names.
        pub fn typescript() -> String {
            let mut declarations = Declarations::default();
            $(
                let arguments = vec![$((stringify!($argument), declarations.name::<$type>())),*];
                let result = declarations.name::<$result>();
                declarations.call($name, concat!($($doc),*), &arguments, &result);
            )*
            declarations.finish()
        }
    };
}

calls! {
    workspace, progress;

    /// The whole project.
    "view" () -> ProjectView = Ok(workspace.view());
    /// A card's side or a page as SVG, by an id that `view`, `look` or `sheets` gave lately.
    "face" (id: String) -> String = workspace.face(&id);
    /// One side of a card, which is ready sooner than the whole view.
    "side" (card: Id, side: Side) -> Drawn = workspace.side(&card, side);
    "edit" (edit: Edit) -> Edited = workspace.edit(edit);

    /// With a power, only those that its timing allows.
    "effects" (power: Option<Id>) -> Vec<EffectForm> = Ok(workspace.effects(power));
    /// Null for a line that no menu gives.
    "readEffect" (line: String) -> Option<Effect> = Ok(ide::read_effect(&line));
    "writeEffect" (effect: Effect) -> String = ide::write_effect(&effect);

    "definition" () -> Definition = Ok(workspace.definition());
    "look" (card: Id, side: Side) -> Look = workspace.look(&card, side);
    "icons" () -> Vec<IconView> = Ok(workspace.icons());
    /// The project's own keywords and cost symbols.
    "terms" () -> Vec<Term> = Ok(workspace.terms());
    /// How a card's picture sits in its frame.
    "picture" (card: Id) -> Picture = workspace.picture(&card);
    /// A card's photo before and after it is cleaned up as a drawing.
    "cleanUp" (card: Id) -> CleanUp = workspace.clean_up(&card);
    /// Each of these emoji as it prints, as SVG.
    "emoji" (all: Vec<String>) -> Vec<Option<String>> = Ok(all.iter().map(|it| ide::emoji(it)).collect());
    "spreadsheet" (path: String) -> Spreadsheet = workspace.spreadsheet(&path);

    /// The text of a file, with `\n` between its lines. The edit `write` takes it back.
    "text" (path: String) -> String = workspace.text(&path);
    "highlight" (text: String) -> Vec<Highlight> = Ok(ide::highlight(&text));
    /// What can be typed at this offset of a card file's text.
    "complete" (text: String, offset: usize) -> Completions = Ok(workspace.complete(&text, offset));

    /// How the fields are spread in a deck, or with none in all the cards.
    "stats" (deck: Option<Id>) -> StatsView = workspace.stats(deck.as_deref());
    /// The odds that `draw` cards of it have at least `need` that are wanted.
    "odds" (deck: Option<Id>, wanted: Wanted, draw: u32, need: u32) -> OddsView =
        workspace.odds(deck.as_deref(), wanted, draw, need);

    /// Null for a game that deckpress cannot play.
    "playOptions" () -> Option<PlayOptions> = Ok(workspace.play_options());
    /// A game as the person in the seat `holder` may see it.
    "table" (game: Playthrough, holder: Option<usize>) -> TableView = workspace.table(&game, holder);
    "botMove" (game: Playthrough) -> TableAction = workspace.bot_move(&game);

    "sheets" () -> Sheets = Ok(workspace.sheets());
    "pdf" (name: String) -> Printed = workspace.pdf(&name, progress);
    /// The two-sided test sheet, on the paper of the print.
    "calibration" () -> File = workspace.calibration();
    "exports" () -> Vec<ExportKind> = Ok(workspace.exports());
    /// One file, or a zip of several.
    "export" (name: String, kind: String, values: Values) -> File =
        workspace.export(&name, &kind, &values, progress);
    /// The project as a zip.
    "pack" (name: String) -> File = workspace.pack(&name);

    /// Where the dropped files of other players go in a project.
    "playerFiles" (files: Vec<File>) -> Vec<File> = ide::player_files(files);
    /// Who comes to the game night, and whose decks are legal.
    "party" (choice: NightChoice) -> Party = Ok(workspace.party(&choice));
    "night" (choice: NightChoice) -> NightVerdict = workspace.night(&choice, progress);
    "nightPdf" (name: String, choice: NightChoice) -> NightPdf = workspace.night_pdf(&name, &choice, progress);
    /// The changes that would make the decks fair, but for the cards named in `keep`. It changes nothing.
    "balance" (choice: NightChoice, keep: Vec<String>) -> Advice = workspace.balance(&choice, keep, progress);

    "starters" () -> Vec<Starter> = Ok(ide::starters());
    /// The fronts of a starter's first cards, as SVG.
    "cover" (id: String, count: usize) -> Vec<String> = ide::cover(&id, count);
    "starter" (id: String) -> Project = ide::starter(&id);
    /// Makes a project of a dropped card file, spreadsheet, zip or folder.
    "open" (files: Vec<File>) -> Project = ide::open(files);
}
