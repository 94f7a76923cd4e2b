//! How large an input may be. Past a limit, the answer is `too-large`.

/// Bytes in a card file.
pub const CARD_FILE_BYTES: u64 = 64 << 20;
/// Bytes in a spreadsheet, unpacked.
pub const SHEET_BYTES: u64 = 256 << 20;
/// Filled cells in a spreadsheet.
pub const SHEET_CELLS: u64 = 3_000_000;
/// Bytes of text that a spreadsheet's cells show.
pub const SHEET_TEXT_BYTES: u64 = 128 << 20;
/// Columns with a header in one sheet.
pub const SHEET_COLUMNS: usize = 1_000;
/// Bytes in a picture or font file.
pub const ASSET_BYTES: u64 = 256 << 20;
/// Bytes in a zip of a project, unpacked.
pub const ZIP_BYTES: u64 = 512 << 20;
/// Files and folders in such a zip.
pub const ZIP_FILES: usize = 20_000;
/// Files in a collection.
pub const FILES: usize = 1_000;
/// Designs in a collection.
pub const DESIGNS: usize = 100_000;
/// Cards that one `repeat` makes, with those that its `if` leaves out.
pub const REPEATED: usize = 10_000;
/// Cards in a deck.
pub const DECK_CARDS: u64 = 100_000;
/// Cards in one print.
pub const PRINTED_CARDS: u64 = 1_000_000;
/// Steps of one rule on one subject, or of one card face.
pub const STEPS: u64 = 1_000_000;
/// Depth of blocks, expressions and layout parts.
pub const NESTING: usize = 64;
/// Pixels in a picture.
pub const PIXELS: u64 = 120_000_000;
/// How many pixels a shape may reach past a picture. Further out, the renderer's numbers overflow.
pub const REACH: f32 = 2e8;
/// Bytes in one entry: a field with its values, or a block's head. With the next two, this bounds
/// the memory that reading takes, whatever the files hold.
pub const ENTRY_BYTES: usize = 2 << 20;
/// Entries, values and blocks in a collection's card files.
pub const PIECES: usize = 3_000_000;
/// Top-level items in a card file.
pub const ITEMS: usize = 300_000;
/// Bytes in one expression.
pub const EXPRESSION_BYTES: usize = 100_000;
/// Kinds, fields, settings and rules in a game, together.
pub const DEFINITIONS: usize = 2_000;
/// Bytes in all the card files and spreadsheets of a collection.
pub const COLLECTION_BYTES: u64 = 300 << 20;
/// Cards in a deck that the program plays.
pub const PLAYED_CARDS: u64 = 2_000;
/// Players in one game.
pub const PLAYERS: usize = 26;
/// Files of one game night.
pub const GUESTS: usize = 64;
/// Different cards in all the decks that are balanced together.
pub const BALANCED_CARDS: usize = 360;
/// Pairs of decks in one simulation.
pub const PAIRINGS: usize = 1_000;
/// Bytes of a thread's stack: enough for the deepest nesting that the limits allow, on every system.
pub const STACK_BYTES: usize = 32 << 20;
