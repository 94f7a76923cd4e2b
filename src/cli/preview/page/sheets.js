// The pages as they will print, the controls for them, and the PDF.

import { arrange, byId, control, counted, make, offer, refill, setPicture, withCode } from "./dom.js";
import { LISTED, problemBox } from "./problems.js";

/** @import { Sheets, State } from "./types.js" */

const COPIED_MS = 1500;
const SHOWN_PAGES = 200;
/** The controls that show the file's own setting until they are changed. */
const SETTINGS = ["paper", "backs", "marks", "low-ink", "rules", "box", "force", "skip-broken"];

const form = byId("printing", HTMLFormElement);
const list = byId("pages", HTMLElement);
const download = byId("download", HTMLButtonElement);
const command = byId("command", HTMLElement);

/** The flags that the controls have set. The others are left to the file's `print` block. */
let flags = new URLSearchParams();
/** The id of the chosen deck, by which it is found again when it is renamed. */
let deckId = "";
/** The version and flags of the newest request. */
let asked = "";
/** @type {State | null} */
let current = null;

/**
 * Nothing can be printed once the program has stopped.
 * @param {boolean} running
 * @returns {void}
 */
export function setRunning(running) {
  byId("controls", HTMLFieldSetElement).disabled = !running;
  if (!running) asked = "";
}

/**
 * Takes up the choices that were made for this file before the page was reloaded.
 * @param {string} file
 * @returns {void}
 */
function restore(file) {
  const [query, id] = JSON.parse(sessionStorage.getItem(`print ${file}`) ?? '["", ""]');
  [flags, deckId] = [new URLSearchParams(query), id];
  control(form, "copies").value = flags.get("copies") ?? "";
}

/**
 * Offers the decks. One that is gone stays chosen, so that all cards never print in its place.
 * @param {State} state
 * @returns {void}
 */
function followDeck({ decks }) {
  const chosen = decks.find(({ name }) => name === flags.get("deck")) ?? decks.find(({ id }) => id === deckId);
  if (chosen && flags.has("deck")) {
    flags.set("deck", chosen.name);
    deckId = chosen.id;
  }
  const names = new Set([...decks.map(({ name }) => name), ...flags.getAll("deck")]);
  const menu = control(form, "deck");
  offer(menu, [{ value: "", label: "All cards" }, ...[...names].map((name) => ({ value: name, label: name }))]);
  menu.value = flags.get("deck") ?? "";
}

/**
 * @param {Sheets["form"]} file The file's `print` block.
 * @returns {void}
 */
function showSettings({ fields, values }) {
  for (const name of SETTINGS) {
    const input = control(form, name);
    const value = (flags.get(name) ?? values[name] ?? fields.find(({ key }) => key === name)?.default ?? "").toLowerCase();
    if (input.options && ![...input.options].some((option) => option.value === value)) input.append(new Option(value, value));
    if (input.options) input.value = value;
    else input.checked = value === "yes";
  }
  const unchosen = control(form, "deck").options?.[0];
  if (unchosen) unchosen.text = values.deck || values.card ? "As the file says" : "All cards";

  // A deck prints exactly as it is listed.
  const copies = control(form, "copies");
  copies.disabled = flags.has("deck") || Boolean(values.deck && !values.card);
  const usual = values.copies ? `${values.copies}, as the file says` : "As on each card";
  copies.placeholder = copies.disabled ? "As in the deck" : usual;
  if (copies.disabled) {
    copies.value = "";
    flags.delete("copies");
  }
}

/**
 * @param {Sheets["pages"]} pages
 * @returns {void}
 */
function showPages(pages) {
  const items = pages.slice(0, SHOWN_PAGES).map(({ face, width, height }, place) => {
    const item = list.children[place] ?? make("li", "", make("img", ""), make("span", "faint", `Page ${place + 1}`));
    const image = /** @type {HTMLImageElement} */ (item.firstElementChild);
    Object.assign(image, { loading: "lazy", alt: `Page ${place + 1}` });
    image.style.aspectRatio = `${width} / ${height}`;
    setPicture(image, face);
    return item;
  });
  arrange(list, items);
  const unshown = pages.length - items.length;
  byId("unshown", HTMLElement).textContent = unshown > 0 ? `The PDF has ${counted(unshown, "more page")}.` : "";
}

/**
 * @param {Sheets} sheets
 * @returns {void}
 */
function showAnswer({ command: typed, form: file, pages, cards, errors, forcible, skippable, advice }) {
  showSettings(file);
  command.textContent = typed;
  download.disabled = pages.length === 0;
  for (const [name, helps] of Object.entries({ force: forcible, "skip-broken": skippable })) {
    byId(name, HTMLElement).hidden = !helps && !flags.has(name) && !control(form, name).checked;
  }
  byId("amount", HTMLElement).textContent = download.disabled ? "" : `${counted(cards, "card")} on ${counted(pages.length, "page")}`;
  byId("advice", HTMLElement).replaceChildren(...withCode(advice));
  refill(byId("refusal", HTMLElement), errors, () => [
    errors.length > 0 && make("article", "panel", make("h2", "", "This cannot print yet"), ...errors.slice(0, LISTED).map(problemBox)),
  ]);
  list.classList.toggle("stale", errors.length > 0);
  if (errors.length === 0) showPages(pages);
}

/**
 * @param {State} state
 * @returns {Promise<void>}
 */
export async function showSheets(state) {
  if (current?.file !== state.file) restore(state.file);
  current = state;
  followDeck(state);
  sessionStorage.setItem(`print ${state.file}`, JSON.stringify([String(flags), deckId]));
  const question = `${state.version} ${flags}`;
  if (question === asked) return;
  asked = question;
  list.ariaBusy = "true";
  /** @type {Sheets | null} */
  const sheets = await fetch(`/sheets?${flags}`).then((answer) => answer.json()).catch(() => null);
  if (question !== asked) return;
  list.ariaBusy = "false";
  if (!sheets) {
    asked = "";
    return;
  }
  showAnswer(sheets);
  // The answer may have shown that a flag has no effect, and dropped it.
  await showSheets(current);
}

form.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  // A number may be typed as 2.0 or 2e1. A wrong one is pointed out when the form is sent.
  const typed = input.type === "number" && input.value ? String(input.valueAsNumber) : input.value;
  const value = input.type === "checkbox" ? (input.checked ? "yes" : "no") : typed;
  const isUndone = input.type === "checkbox" && flags.has(input.name);
  if (value && input.validity.valid && !isUndone) flags.set(input.name, value);
  else flags.delete(input.name);
  if (current) void showSheets(current);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  Object.assign(make("a", ""), { href: `/cards.pdf?${flags}`, download: "" }).click();
});

const copy = byId("copy", HTMLButtonElement);
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(command.textContent ?? "");
  copy.textContent = "Copied";
  setTimeout(() => (copy.textContent = "Copy"), COPIED_MS);
});
