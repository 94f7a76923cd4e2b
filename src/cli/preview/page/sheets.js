// The pages as they will print, the controls for them, and the PDF.

import { arrange, byId, control, counted, make, offer, refill, setPicture } from "./dom.js";
import { problemBox } from "./problems.js";

/** @import { Sheets, State } from "./types.js" */

const COPIED_MS = 1500;
const form = byId("printing", HTMLFormElement);
const list = byId("pages", HTMLElement);
const download = byId("download", HTMLButtonElement);
const command = byId("command", HTMLElement);

/** The flags that the controls have set. The others are left to the file's `print` block. */
const flags = new URLSearchParams();
/** The version and flags of the newest request. */
let asked = "";
/** @type {State | null} */
let current = null;

/**
 * @param {Record<string, string>} settings
 * @returns {void}
 */
function showSettings(settings) {
  for (const [name, value] of Object.entries(settings)) {
    const input = control(form, name);
    if (flags.has(name)) continue;
    if (input.type === "checkbox") {
      input.checked = value === "yes";
      continue;
    }
    if (input.options && ![...input.options].some((option) => option.value === value)) input.append(new Option(value, value));
    input.value = value;
  }
}

/**
 * @param {Sheets["pages"]} pages
 * @returns {void}
 */
function showPages(pages) {
  const items = pages.map(({ picture, width, height }, place) => {
    const item = list.children[place] ?? make("li", "", make("img", ""), make("span", "faint", `Page ${place + 1}`));
    const image = /** @type {HTMLImageElement} */ (item.firstElementChild);
    Object.assign(image, { loading: "lazy", alt: `Page ${place + 1}` });
    image.style.aspectRatio = `${width} / ${height}`;
    setPicture(image, picture);
    return item;
  });
  arrange(list, items);
}

/**
 * @param {Sheets} sheets
 * @returns {void}
 */
function showAnswer({ command: typed, settings, copies, isChosen, pages, pageCount, cards, problems, forcible }) {
  const isRefused = problems.length > 0;
  command.textContent = typed;
  download.disabled = isRefused;
  byId("force", HTMLElement).hidden = !forcible && !flags.has("force") && settings.force !== "yes";
  byId("amount", HTMLElement).textContent = isRefused ? "" : `${counted(cards, "card")} on ${counted(pageCount, "page")}`;
  byId("unshown", HTMLElement).textContent = pageCount > pages.length ? `The PDF has ${counted(pageCount - pages.length, "more page")}.` : "";
  showSettings(settings);
  if (!flags.has("copies")) control(form, "copies").placeholder = copies === null ? "As on each card" : `${copies}, as the file says`;
  const unchosen = control(form, "deck").options?.[0];
  if (unchosen && !flags.has("deck")) unchosen.text = isChosen ? "As the file says" : "All cards";
  refill(byId("refusal", HTMLElement), problems, () => [
    isRefused && make("article", "panel", make("h2", "", "This cannot print yet"), ...problems.map(problemBox)),
  ]);
  list.classList.toggle("stale", isRefused);
  if (!isRefused) showPages(pages);
}

/**
 * @param {State} state
 * @returns {Promise<void>}
 */
export async function showSheets(state) {
  current = state;
  const decks = control(form, "deck");
  offer(decks, "All cards", state.decks.map((deck) => deck.name));
  if (!decks.value) flags.delete("deck");
  // A deck prints exactly as listed.
  const copies = Object.assign(control(form, "copies"), { disabled: flags.has("deck") });
  if (copies.disabled) {
    copies.value = "";
    flags.delete("copies");
  }
  const question = `${state.version} ${flags}`;
  if (question === asked) return;
  asked = question;
  list.ariaBusy = "true";
  /** @type {Sheets | null} */
  const sheets = await fetch(`/sheets?${flags}`).then((answer) => answer.json()).catch(() => null);
  if (question !== asked) return;
  list.ariaBusy = "false";
  if (sheets) showAnswer(sheets);
  else asked = "";
}

form.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const value = input.type === "checkbox" ? (input.checked ? "yes" : "no") : input.value;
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
