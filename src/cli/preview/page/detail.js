// One card, large, with its back and all that is known about it.

import { byId, face, make, refill } from "./dom.js";
import { problemBox } from "./problems.js";

/** @import { Card, State } from "./types.js" */

const dialog = byId("detail", HTMLDialogElement);

/** @type {State | null} */
let current = null;
/** @type {string[]} The keys of the cards that the arrows step through. */
let keys = [];
let key = "";

/**
 * @param {State} state
 * @param {Card[]} among
 * @param {string} chosen
 * @returns {void}
 */
export function openDetail(state, among, chosen) {
  keys = among.map((card) => card.key);
  key = chosen;
  // With an entry of its own in the history, Back closes the card and stays in the view.
  history.pushState("detail", "");
  dialog.showModal();
  showDetail(state);
}

/**
 * @param {State} state
 * @param {Card} card
 * @returns {[string, string][]}
 */
function facts(state, card) {
  const decks = state.decks.filter((deck) => deck.cards.some((entry) => entry.card === card));
  return [
    ["kind", card.kindLabel],
    ...card.numbers.map(([name, value]) => /** @type {[string, string]} */ ([name, String(value)])),
    ["copies", String(card.copies)],
    ["decks", decks.map((deck) => deck.name).join(", ") || "none"],
    ["written in", card.place],
  ];
}

/**
 * @param {State} state
 * @returns {void}
 */
export function showDetail(state) {
  current = state;
  if (!dialog.open) return;
  const card = state.cards.find((card) => card.key === key);
  if (!card) return dialog.close();
  const { problems } = card;
  const rows = facts(state, card);
  refill(byId("detail-name", HTMLElement), [card.name, state.old], () => [
    card.name,
    state.old && make("span", "tag warning", "old"),
  ]);
  refill(byId("detail-faces", HTMLElement), [card.front, card.back], () => [
    face(card.front, "The front", card.format),
    card.back && face(card.back, "The back", card.format),
  ]);
  refill(byId("detail-facts", HTMLElement), [rows, problems], () => [
    make("dl", "", ...rows.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)])),
    ...problems.map(problemBox),
  ]);
}

/**
 * @param {number} by
 * @returns {void}
 */
function step(by) {
  const present = new Set(current?.cards.map((card) => card.key));
  keys = keys.filter((key) => present.has(key));
  key = keys[(keys.indexOf(key) + by + keys.length) % keys.length];
  if (current) showDetail(current);
}

byId("previous", HTMLElement).addEventListener("click", () => step(-1));
byId("next", HTMLElement).addEventListener("click", () => step(1));
byId("close", HTMLElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => history.state === "detail" && !dialog.open && history.back());
addEventListener("popstate", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by) step(by);
});
