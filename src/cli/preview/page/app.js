// Follows the program's state, and switches between the views.

import { showCards } from "./cards.js";
import { showDecks } from "./decks.js";
import { showDetail } from "./detail.js";
import { byId, counted, keepingFocus, make, problemsLink, refill } from "./dom.js";
import { problemBox, showProblems } from "./problems.js";
import { setRunning, showSheets } from "./sheets.js";
import { joined } from "./state.js";

/** @import { State } from "./types.js" */

/** @type {Record<string, (state: State) => void>} */
const VIEWS = { cards: showCards, problems: showProblems, decks: showDecks, sheets: showSheets };
const NAMES = Object.keys(VIEWS);
const RETRY_MS = 1000;

/** @type {State | null} */
let state = null;
let view = "cards";
let connected = true;
/** The number of the newest request for the state, so that a slow old answer cannot win. */
let newest = 0;
/** @type {Record<string, number>} */
const scrolls = JSON.parse(sessionStorage.getItem("scrolls") ?? "{}");

/**
 * @param {string} name
 * @returns {HTMLButtonElement}
 */
function tab(name) {
  return byId(`tab-${name}`, HTMLButtonElement);
}

/**
 * @param {string} name
 * @param {number} count
 * @param {string} tone
 * @returns {void}
 */
function setCount(name, count, tone) {
  const text = count > 0 ? count.toLocaleString("en") : "";
  Object.assign(tab(name).children[0], { textContent: text, className: `count ${tone}` });
}

/**
 * @param {State} state
 * @returns {[tone: string, words: string]}
 */
function verdict({ totals }) {
  if (!connected) return ["stopped", "Stopped: run deckpress preview again"];
  if (totals.error > 0) return ["error", `${counted(totals.error, "error")} to fix`];
  if (totals.warning > 0) return ["warning", `Ready, with ${counted(totals.warning, "warning")}`];
  return ["good", "Ready to print"];
}

/**
 * @param {State} state
 * @returns {void}
 */
function showFrame(state) {
  const { error, warning, note } = state.totals;
  const [tone, words] = verdict(state);
  document.title = `${error > 0 ? `(${error}) ` : ""}${state.file} · deckpress`;
  byId("file", HTMLElement).textContent = state.file;
  byId("game", HTMLElement).textContent = state.view.game.title;
  const status = byId("status", HTMLElement);
  status.className = `status ${tone}`;
  refill(status, words, () => [words]);
  setCount("cards", state.cards.length, "");
  setCount("problems", error + warning + note, error > 0 ? "error" : warning > 0 ? "warning" : "");
  const illegal = [...state.decks, ...state.matches].filter(({ legal }) => !legal).length;
  setCount("decks", illegal || state.decks.length, illegal > 0 ? "error" : "");
  const { safeMargin: safe } = state.view.game;
  for (const [name, value] of Object.entries({ safe, bleed: state.bleed })) {
    document.body.style.setProperty(`--${name}`, String(value));
  }
  document.body.classList.toggle("old", state.old);

  const first = state.old ? state.problems.find((problem) => problem.severity === "error") : undefined;
  const broken = byId("broken", HTMLElement);
  broken.hidden = !first || view === "problems" || view === "sheets";
  refill(broken, [first, error], () => {
    if (!first) return [];
    const link = problemsLink(error > 1 ? `See all ${error} errors` : "See the problem", "broken");
    const title = make("strong", "", "These cards are old. They catch up when this is fixed.");
    return [make("header", "", title, link), problemBox(first)];
  });
}

/** @returns {void} */
function show() {
  keepingFocus(() => {
    if (!state) return;
    showFrame(state);
    VIEWS[view](state);
    showDetail(state);
  });
}

/** @returns {void} */
function followAddress() {
  view = NAMES.find((name) => `#${name}` === location.hash) ?? "cards";
  for (const name of NAMES) {
    byId(name, HTMLElement).hidden = name !== view;
    Object.assign(tab(name), { ariaSelected: String(name === view), tabIndex: name === view ? 0 : -1 });
  }
  show();
  if (state) scrollTo(0, scrolls[view] ?? 0);
}

/** @returns {void} */
function rememberScroll() {
  if (state) scrolls[view] = scrollY;
  sessionStorage.setItem("scrolls", JSON.stringify(scrolls));
}

/**
 * @param {string} name
 * @returns {void}
 */
function go(name) {
  rememberScroll();
  history.pushState(null, "", `#${name}`);
  followAddress();
  tab(name).focus({ preventScroll: true });
}

/** @returns {Promise<void>} */
async function refresh() {
  const number = ++newest;
  const fresh = joined(await (await fetch("/state")).json());
  if (number !== newest) return;
  const isFirst = !state;
  state = fresh;
  if (isFirst) followAddress();
  else show();
}

/**
 * The program sends the version of its state whenever that changes.
 * @returns {void}
 */
function listen() {
  const socket = new WebSocket(`ws://${location.host}/changes`);
  socket.onmessage = (event) => {
    const isNews = !connected || event.data !== state?.version;
    connected = true;
    setRunning(true);
    if (isNews) void refresh();
  };
  socket.onclose = () => {
    connected = false;
    setRunning(false);
    if (state) showFrame(state);
    setTimeout(listen, RETRY_MS);
  };
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("select, input[type=search], input[type=number], dialog *");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = target.role === "tab" && { ArrowRight: 1, ArrowLeft: NAMES.length - 1 }[event.key];
  const name = step ? NAMES[(NAMES.indexOf(view) + step) % NAMES.length] : NAMES[Number(event.key) - 1];
  if (name) {
    go(name);
  } else if (event.key === "/") {
    event.preventDefault();
    go("cards");
    byId("filters", HTMLFormElement).querySelector("input")?.focus();
  }
}

history.scrollRestoration = "manual";
for (const name of NAMES) tab(name).addEventListener("click", () => go(name));
addEventListener("popstate", () => {
  rememberScroll();
  followAddress();
});
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  go(link.hash.slice(1));
});
addEventListener("pagehide", rememberScroll);
addEventListener("keydown", onKey);
followAddress();
void refresh().finally(listen);
