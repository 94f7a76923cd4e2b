// Decks: whether each is legal, what it holds, and charts of its numbers.

import { openDetail } from "./detail.js";
import { byId, counted, emptyView, face, grouped, make, refill, withMarkup } from "./dom.js";
import { problemBox } from "./problems.js";

/** @import { Card, Deck, Match, State } from "./types.js" */
/** @typedef {{card: Card, count: number}} Entry */
/** @typedef {{name: string, bars: {from: number, label: string}[]}} Axis */

/** The most bars in a chart, charts in a deck, and pictures of a deck's cards. */
const BARS = 20;
const CHARTS = 8;
const PICTURES = 60;
/** The most problems that are shown with a deck. */
const REASONS = 30;
/** How many ranges stand for the values of a field that has too many for a bar each. */
const RANGES = 6;
/** How many colours the style sheet has for kinds and charts. */
const HUES = 6;

/** @type {State | null} */
let current = null;

/**
 * One axis for each number field, shared by all decks so that they can be compared.
 * @param {Card[]} cards
 * @returns {Axis[]}
 */
function axes(cards) {
  const fields = grouped(cards.flatMap((card) => card.numbers), ([name]) => name);
  return [...fields].map(([name, pairs]) => {
    const values = [...new Set(pairs.map(([, value]) => value))].sort((a, b) => a - b);
    const least = Math.floor(values[0]);
    const span = Math.floor(values[values.length - 1]) - least + 1;
    const whole = values.every(Number.isInteger);
    /** @type {(count: number, step: number) => number[]} */
    const steps = (count, step) => Array.from({ length: count }, (_, at) => least + at * step);
    const exact = whole && span <= BARS ? steps(span, 1) : values;
    if (exact.length <= BARS) return { name, bars: exact.map((from) => ({ from, label: String(from) })) };
    const step = Math.ceil(span / RANGES);
    const bars = steps(Math.ceil(span / step), step).map((from) => ({ from, label: `${from}–${from + step - (whole ? 1 : 0)}` }));
    return { name, bars };
  });
}

/**
 * @param {Entry[]} entries
 * @returns {number}
 */
function sizeOf(entries) {
  return entries.reduce((size, { count }) => size + count, 0);
}

/**
 * How many cards have each value of one field.
 * @param {Axis} axis
 * @param {Entry[]} entries
 * @param {number} place
 * @returns {HTMLElement | null}
 */
function chart({ name, bars }, entries, place) {
  /** @type {number[]} */
  const counts = Array(bars.length).fill(0);
  let [cards, sum] = [0, 0];
  for (const { card, count } of entries) {
    const value = card.numbers.find(([field]) => field === name)?.[1];
    if (value === undefined) continue;
    counts[bars.filter(({ from }) => from <= value).length - 1] += count;
    cards += count;
    sum += value * count;
  }
  if (cards === 0) return null;
  const columns = counts.map((count, at) => {
    const { label } = bars[at];
    const bar = make("span", "bar", make("span", "", count > 0 && String(count)));
    bar.style.setProperty("--share", String(count / Math.max(...counts)));
    const isLabelled = bars.map((it) => it.label).join("").length <= 2 * BARS || at % 3 === 0;
    const column = make("div", "", bar, make("span", "tick", isLabelled && label));
    column.title = `${counted(count, "card")} with ${name.toLowerCase()} ${label}`;
    return column;
  });
  const plot = make("div", "plot", ...columns);
  const told = columns.filter((_, at) => counts[at] > 0).map((column) => column.title);
  Object.assign(plot, { role: "img", ariaLabel: told.join(", ") });
  const average = (sum / cards).toLocaleString("en", { maximumFractionDigits: 1 });
  const caption = make("figcaption", "", make("strong", "", name), make("span", "faint", `average ${average}`));
  return make("figure", `chart hue-${place % HUES}`, caption, plot);
}

/**
 * @param {Entry[]} entries
 * @param {string[]} kinds Those of all cards, so that a kind has one colour in every deck.
 * @returns {HTMLElement}
 */
function kindShares(entries, kinds) {
  const shares = [...grouped(entries, ({ card }) => card.kindLabel)].map(([kind, members]) => {
    const hue = `hue-${kinds.indexOf(kind) % HUES}`;
    const strip = make("span", hue);
    strip.style.flexGrow = String(sizeOf(members));
    return { strip, label: make("li", hue, make("strong", "", String(sizeOf(members))), ` × ${kind}`) };
  });
  const strips = make("div", "strips", ...shares.map(({ strip }) => strip));
  return make("div", "kinds", strips, make("ul", "", ...shares.map(({ label }) => label)));
}

/**
 * @param {Deck} deck
 * @returns {HTMLElement}
 */
function hand({ cards: entries, key, id }) {
  const buttons = entries.slice(0, PICTURES).map(({ card, count }) => {
    const button = make("button", "sides", face(card.front, card.name, card.format), count > 1 && make("span", "times", `×${count}`));
    button.title = card.name;
    Object.assign(button.dataset, { key: `${key} ${card.key}`, id: `${id} ${card.id}` });
    button.addEventListener("click", () => current && openDetail(current, entries.map(({ card }) => card), card.key));
    return button;
  });
  const left = entries.length - PICTURES;
  return make("div", "hand", ...buttons, left > 0 && make("span", "faint", `and ${left} more`));
}

/**
 * @param {boolean} legal
 * @returns {HTMLElement}
 */
function verdict(legal) {
  return make("span", `tag ${legal ? "good" : "error"}`, legal ? "legal" : "not legal");
}

/**
 * @param {Match} match
 * @returns {HTMLElement}
 */
function matchPanel({ name, legal, values, problems }) {
  const decks = make("span", "faint", values.decks?.split("\n").join(" against ") ?? "");
  const header = make("header", "", make("h2", "", "Match", name ? ": " : "", make("bdi", "", name)), verdict(legal), decks);
  const reason = !legal && problems.length === 0 && make("p", "problem", "One of its decks is not legal.");
  return make("article", "panel deck", header, reason, ...problems.map(problemBox));
}

/**
 * @param {State} state
 * @returns {(HTMLElement | false)[]}
 */
function panels({ cards, decks, matches, view, old }) {
  const kinds = [...new Set(cards.map((card) => card.kindLabel))];
  const shared = axes(cards);
  /** @type {(title: string, entries: Entry[], deck?: Deck) => HTMLElement} */
  const panel = (title, entries, deck) => {
    const charts = shared.flatMap((axis, place) => chart(axis, entries, place) ?? []).slice(0, CHARTS);
    const header = make(
      "header",
      "",
      make("h2", "", make("bdi", "", title)),
      deck ? verdict(deck.legal) : null,
      old && make("span", "tag warning", "old"),
      make("span", "faint", deck ? counted(deck.size, "card") : counted(entries.length, "design")),
    );
    const errors = entries.flatMap(({ card }) => card.problems).filter(({ severity }) => severity === "error");
    const reasons = deck ? [...deck.problems, ...errors].slice(0, REASONS).map(problemBox) : [];
    const pictures = deck ? hand(deck) : null;
    return make("article", "panel deck", header, ...reasons, pictures, kindShares(entries, kinds), make("div", "charts", ...charts));
  };
  const example = `deck "My Deck" {\n  3 x ${JSON.stringify(cards[0]?.name ?? "A Card")}\n}`;
  const rules = view.houseRules.changes.map((rule) => make("li", "", ...withMarkup(rule)));
  return [
    rules.length > 0 && make("article", "panel house", make("h2", "", "House rules"), make("ul", "", ...rules)),
    ...matches.map(matchPanel),
    ...decks.map((deck) => panel(deck.name, deck.cards, deck)),
    cards.length > 0 && panel("All cards", cards.map((card) => ({ card, count: 1 }))),
    decks.length === 0 && emptyView("No decks yet", make("p", "", "Write one in a card file to have it checked:"), make("pre", "", example)),
  ];
}

/**
 * @param {State} state
 * @returns {void}
 */
export function showDecks(state) {
  current = state;
  refill(byId("decks", HTMLElement), state.version, () => panels(state));
}
