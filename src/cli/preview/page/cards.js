// The gallery, with its search and filters.

import { openDetail } from "./detail.js";
import { arrange, byId, control, counted, emptyView, face, make, offer, problemsLink, refill, setPicture, withCode } from "./dom.js";

/** @import { Card, Deck, State } from "./types.js" */
/** @typedef {{item: HTMLElement, button: HTMLElement, caption: HTMLElement}} Tile */

/** Cards that the gallery shows at first, and adds at each request for more. */
const BATCH = 600;
const form = byId("filters", HTMLFormElement);
const gallery = byId("gallery", HTMLElement);

/** @type {State | null} */
let current = null;
/** @type {Card[]} */
let found = [];
/** @type {Map<string, Tile>} */
let tiles = new Map();
let limit = BATCH;

/**
 * Text as a search compares it: without accents, in lower case.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {State} state
 * @returns {Card[]}
 */
function filtered(state) {
  const words = plain(control(form, "search").value).split(/\s+/).filter(Boolean);
  const kind = control(form, "kind").value;
  const deck = state.decks.find(({ key }) => key === control(form, "deck").value);
  const inDeck = new Set(deck?.cards.map(({ card }) => card));
  return state.cards.filter((card) => {
    const text = words.length > 0 ? plain(`${card.name} ${card.kindLabel} ${card.words}`) : "";
    return (!kind || card.kindLabel === kind) && (!deck || inDeck.has(card)) && words.every((word) => text.includes(word));
  });
}

/**
 * @param {string} key
 * @returns {Tile}
 */
function newTile(key) {
  const button = make("button", "sides");
  button.addEventListener("click", () => current && openDetail(current, found, key));
  const caption = make("div", "caption");
  return { item: make("li", "", button, caption), button, caption };
}

/**
 * @param {Tile} tile
 * @param {Card} card
 * @param {boolean} old
 * @returns {void}
 */
function updateTile({ item, button, caption }, card, old) {
  const { problems } = card;
  Object.assign(button.dataset, { key: `gallery ${card.key}`, id: `gallery ${card.id}` });
  const sides = card.back && control(form, "backs").checked ? [card.front, card.back] : [card.front];
  refill(button, [sides.length, card.format], () => sides.map((id) => face(id, "", card.format)));
  button.querySelectorAll("img").forEach((image, side) => {
    setPicture(image, sides[side]);
    image.alt = side === 0 ? card.name : "and its back";
  });
  const worst = problems.at(0);
  item.className = worst?.severity ?? "";
  refill(caption, [card.name, card.kindLabel, worst?.message, problems.length, old], () => [
    make("bdi", "name", card.name),
    old ? make("span", "tag warning", "old") : make("span", "faint", card.kindLabel),
    worst ? make("p", "remark", ...withCode(worst.message), problems.length > 1 && ` (and ${problems.length - 1} more)`) : null,
  ]);
}

/**
 * @param {State} state
 * @returns {HTMLElement | null}
 */
function galleryEnd(state) {
  if (state.cards.length === 0 && state.totals.error > 0) {
    return emptyView("No cards to show yet", problemsLink("See what is wrong", "empty"));
  }
  if (found.length === 0) return emptyView("No card matches", make("p", "", "Try other words, or all kinds and decks."));
  if (found.length <= limit) return null;
  const more = make("button", "primary", `Show more (${counted(found.length - limit, "card")} left)`);
  more.dataset.key = "more";
  more.addEventListener("click", () => {
    limit += BATCH;
    if (current) showCards(current);
  });
  return make("div", "empty", more);
}

/**
 * A deck's name, with a number if others have the same.
 * @param {Deck} deck
 * @param {State} state
 * @returns {string}
 */
function deckLabel(deck, { decks }) {
  const namesakes = decks.filter(({ name }) => name === deck.name);
  return namesakes.length > 1 ? `${deck.name} (${namesakes.indexOf(deck) + 1})` : deck.name;
}

/**
 * @param {State} state
 * @returns {void}
 */
export function showCards(state) {
  current = state;
  const [kinds, decks] = [control(form, "kind"), control(form, "deck")];
  const labels = [...new Set(state.cards.map((card) => card.kindLabel))];
  offer(kinds, [{ value: "", label: "All kinds" }, ...labels.map((label) => ({ value: label, label }))]);
  offer(decks, [{ value: "", label: "All decks" }, ...state.decks.map((deck) => ({ value: deck.key, label: deckLabel(deck, state) }))]);
  kinds.hidden = kinds.childElementCount <= 2 && !kinds.value;
  decks.hidden = decks.childElementCount <= 1;
  found = filtered(state);
  const isFiltered = found.length < state.cards.length;
  byId("found", HTMLElement).textContent = isFiltered ? `${found.length} of ${state.cards.length}` : "";

  const guides = control(form, "guides").checked;
  byId("legend", HTMLElement).hidden = !guides;
  document.body.classList.toggle("guides", guides);
  gallery.style.setProperty("--zoom", `${control(form, "zoom").value}px`);
  gallery.style.setProperty("--sides", control(form, "backs").checked ? "2" : "1");

  const { guesses } = state.view;
  refill(byId("guesses", HTMLElement), guesses, () => guesses.map((guess) => make("li", "", ...withCode(guess))));

  const before = tiles;
  tiles = new Map();
  for (const card of found.slice(0, limit)) {
    const tile = before.get(card.key) ?? newTile(card.key);
    updateTile(tile, card, state.old);
    tiles.set(card.key, tile);
  }
  arrange(gallery, [...tiles.values()].map((tile) => tile.item));
  const end = byId("gallery-end", HTMLElement);
  refill(end, [found.length, limit, state.cards.length], () => [galleryEnd(state)]);
}

/**
 * Moves the focus from card to card.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onArrow(event) {
  const buttons = [...tiles.values()].map((tile) => tile.button);
  const across = getComputedStyle(gallery).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  const next = step && !event.altKey && buttons[buttons.findIndex((button) => button === event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

const zoom = control(form, "zoom");
zoom.value = sessionStorage.getItem("zoom") ?? (innerWidth < 560 ? "150" : zoom.value);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  sessionStorage.setItem("zoom", zoom.value);
  if (current) showCards(current);
});
gallery.addEventListener("keydown", onArrow);
