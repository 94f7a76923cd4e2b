// What the program sends, and what the page makes of it. The parts of `ProjectView` and `Sheets`
// that the page reads are listed here; `src/ide/model` explains them.

/**
 * @typedef {Record<string, string | undefined>} Values
 * @typedef {{key: string, label: string, default: string | null}} Field
 * @typedef {{name: string, label: string, fields: Field[]}} KindView
 * @typedef {{width: number, height: number, radius: number, corners: number[][]}} Format
 * @typedef {{id: string, name: string, kind: string | null, values: Values, copies: number, front: string,
 *   back: string | null, format: Format, words: string, file: string, place: string}} CardView
 * @typedef {{id: string, name: string, size: number, legal: boolean, entries: {card: string | null, count: number}[]}} DeckView
 * @typedef {{id: string, name: string, legal: boolean, values: Values}} MatchView
 */

/**
 * @typedef {object} DiagnosticView
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string | null} help
 * @property {string | null} place
 * @property {string | null} owner
 */

/**
 * @typedef {object} ProjectView
 * @property {{title: string, width: number, height: number, safeMargin: number, cardKinds: KindView[]}} game
 * @property {CardView[]} cards
 * @property {DeckView[]} decks
 * @property {MatchView[]} matches
 * @property {{changes: string[]}} houseRules
 * @property {DiagnosticView[]} diagnostics
 * @property {string[]} guesses
 */

/**
 * @typedef {object} Answer The answer to `/state`.
 * @property {string} version
 * @property {string} file
 * @property {number} bleed
 * @property {ProjectView} view
 * @property {ProjectView | null} lastGood Given while the files are broken.
 * @property {(Line | null)[]} lines One for each of the first diagnostics.
 * @typedef {{number: number, before: string, marked: string, after: string}} Line
 */

/**
 * @typedef {object} Sheets The answer to `/sheets`.
 * @property {{fields: Field[], values: Values}} form
 * @property {{face: string, width: number, height: number}[]} pages
 * @property {number} cards
 * @property {DiagnosticView[]} errors
 * @property {boolean} forcible
 * @property {boolean} skippable
 * @property {string} advice
 * @property {string} command
 */

/**
 * A `key` names a card, deck or match from save to save, also when others are added before it.
 * @typedef {DiagnosticView & {line?: Line | null, key?: string, subject?: string}} Problem
 * @typedef {CardView & {key: string, kindLabel: string, numbers: [string, number][], problems: Problem[]}} Card
 * @typedef {DeckView & {key: string, cards: {card: Card, count: number}[], problems: Problem[]}} Deck
 * @typedef {MatchView & {problems: Problem[]}} Match
 */

/**
 * @typedef {object} State
 * @property {string} version
 * @property {string} file
 * @property {boolean} old The files are broken, and all but the problems are the last good ones.
 * @property {ProjectView} view
 * @property {number} bleed
 * @property {Card[]} cards
 * @property {Deck[]} decks
 * @property {Match[]} matches
 * @property {Problem[]} problems
 * @property {{error: number, warning: number, note: number}} totals
 */

export {};
