//! The `print` block.

use super::KeyType::*;
use super::{Axis, BlockSchema, CARD_SIZES, Named, block, key};

const LENGTH: super::KeyType = Length(Axis::Across);

#[rustfmt::skip]
pub static PRINT: BlockSchema = BlockSchema {
    keys: &[&[
        key("deck", Names(Named::Deck), "Decks", "Prints only these decks, exactly as they are listed."),
        key("card", Names(Named::Card), "Cards", "Prints only these cards."),
        key("copies", WholeNumber, "Copies", "How many of every card to print."),
        key("paper", Size(&["a4", "letter", "legal", "a3", "a5"]), "Paper", "The size of the paper in your printer.").default("a4"),
        key("language", Name(Named::Language), "Language", "Prints every card in this language."),
        key("force", Flag, "Ignore the rules", "Prints even if a card breaks a rule of the game.").default("no"),
        key("skip-broken", Flag, "Skip broken cards", "Leaves out the cards that have a mistake, and prints the rest.").default("no"),
        key("blank", WholeNumber, "Blank cards", "Adds cards to fill in by hand.").default("0"),
        key("rules", Flag, "Rules", "Adds a page with the rules.").default("no"),
        key("box", Flag, "Box", "Adds a box for the cards, to cut out, fold and glue.").default("no"),
        key("thickness", Choice(&["paper", "card", "sleeved"]), "Cards in the box", "Plain paper, thick card, or cards in sleeves. It sets how deep the box is.").default("card"),
        key("backs", Choice(&["none", "duplex", "duplex-short", "fold", "separate"]), "Backs", "How the cards' backs are printed.").default("none"),
        key("back-offset", Pair, "Back offset", "Moves the backs right and down, to meet their fronts.").default("0mm, 0mm"),
        key("gap", LENGTH, "Gap", "Room between the cards.").default("0mm"),
        key("bleed", LENGTH, "Bleed", "How far the colours reach past the cut.").default("0mm"),
        key("margin", LENGTH, "Margin", "The edge of the paper that stays empty.").default("5mm"),
        key("marks", Choice(&["edge", "lines", "corners", "none"]), "Cut marks", "The marks that show where to cut.").default("edge"),
        key("card-size", CARD_SIZES, "Card size", "Prints the cards larger or smaller than the game's own size."),
        key("scale", Percent, "Scale", "Corrects a printer that prints too large or too small.").default("100%"),
        key("low-ink", Flag, "Low ink", "Prints outlines and pale pictures, to save ink.").default("no"),
        key("art-fit", Choice(&["cover", "contain"]), "Picture fit", "`cover` fills each frame, and `contain` shows all of each picture."),
        key("dpi", WholeNumber, "Dots per inch", "Sharper pictures than this are scaled down.").default("600"),
        key("changed", Flag, "Changed", "Prints only the cards that look different since the last print.").default("no"),
    ]],
    ..block("print", "a `print` block", "Printing", "The usual options for printing this file.")
};
