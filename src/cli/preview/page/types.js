// What the program sends. `snapshot/mod.rs`, `problems.rs` and `sheets.rs` write these shapes.

/**
 * @typedef {object} Card
 * @property {string} key The same for one card from save to save.
 * @property {string} name
 * @property {string} kind
 * @property {number} copies
 * @property {string} place The file and line.
 * @property {string} front The address of a picture, bleed included.
 * @property {string | null} back
 * @property {string} words All that it prints.
 * @property {[string, number][]} numbers
 */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string | null} help
 * @property {string | null} place
 * @property {{number: number, before: string, marked: string, after: string} | null} line
 * @property {string | null} card The key of the card that has it.
 * @property {string | null} subject The name of the card, deck or match that has it.
 */

/**
 * @typedef {object} Deck
 * @property {string} name
 * @property {number} size
 * @property {boolean} legal
 * @property {[string, number][]} cards Keys and counts.
 * @property {Problem[]} problems Its own, and the errors of its cards.
 */

/**
 * @typedef {object} State
 * @property {string} version
 * @property {string} file
 * @property {string} game
 * @property {boolean} old The files are broken, and the cards and decks are the last good ones.
 * @property {{width: number, height: number, bleed: number, safe: number}} size In millimetres.
 * @property {Card[]} cards
 * @property {Deck[]} decks
 * @property {string[]} houseRules
 * @property {Problem[]} problems
 * @property {{error: number, warning: number, note: number}} totals Also of those not listed.
 */

/**
 * @typedef {object} Sheets
 * @property {string} command
 * @property {Record<string, string>} settings The value in force for each control.
 * @property {number | null} copies Of every card, if a flag or the `print` block gives them.
 * @property {boolean} isChosen A flag or the `print` block names the decks or cards.
 * @property {{picture: string, width: number, height: number}[]} pages
 * @property {number} pageCount Also of those not shown.
 * @property {number} cards
 * @property {Problem[]} problems What stops the print.
 * @property {boolean} forcible A rule of the game is among them.
 */

export {};
