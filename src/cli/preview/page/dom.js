// Small helpers for making and changing elements. Text is never read as HTML.

/** @typedef {Node | string | null | false} Child */
/** @typedef {HTMLInputElement & Partial<Pick<HTMLSelectElement, "options">>} Control An input or a menu. */

/**
 * The element with this id, which the page must have.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {Control}
 */
export function control(form, name) {
  return /** @type {Control} */ (form.elements.namedItem(name));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * Gives `parent` these children, and leaves alone those that are already in place, so that focus
 * and scroll position stay.
 * @param {Element} parent
 * @param {Element[]} children
 * @returns {void}
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills `parent` with what `build` makes, unless it already shows `data`.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Child[]} build
 * @returns {void}
 */
export function refill(parent, data, build) {
  const spelled = JSON.stringify(data);
  if (shown.get(parent) === spelled) return;
  shown.set(parent, spelled);
  parent.replaceChildren(...build().filter((child) => child !== null && child !== false));
}

/**
 * Sets a menu's choices, and keeps the chosen one if it is still there.
 * @param {Control} menu
 * @param {{value: string, label: string}[]} choices
 * @returns {void}
 */
export function offer(menu, choices) {
  const chosen = menu.value;
  refill(menu, choices, () => choices.map(({ label, value }) => new Option(label, value)));
  menu.value = choices.some(({ value }) => value === chosen) ? chosen : "";
}

/**
 * Makes a change to the page. If that replaces the element that has the keyboard's focus, the
 * focus goes to the one that now has the same `data-key`, or else the same `data-id`.
 * @param {() => void} change
 * @returns {void}
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (!(focused instanceof HTMLElement) || focused === document.activeElement) return;
  for (const name of ["key", "id"].filter((name) => focused.dataset[name])) {
    const successor = document.querySelector(`[data-${name}="${CSS.escape(focused.dataset[name] ?? "")}"]`);
    if (successor instanceof HTMLElement) return successor.focus({ preventScroll: true });
  }
}

/**
 * A link to the problems.
 * @param {string} words
 * @param {string} key
 * @returns {HTMLElement}
 */
export function problemsLink(words, key) {
  const link = Object.assign(make("a", "", words), { href: "#problems" });
  link.dataset.key = key;
  return link;
}

/**
 * A message in pieces, with what stands between backticks as code.
 * @param {string} words
 * @returns {(Node | string)[]}
 */
export function withCode(words) {
  return words.split(/`([^`]*)`/).map((piece, at) => (at % 2 === 1 ? make("code", "", piece) : piece));
}

/**
 * The same for a text that may have a card's markup: bold, italic, and icons, which become their names.
 * @param {string} words
 * @returns {(Node | string)[]}
 */
export function withMarkup(words) {
  const pieces = words.replace(/(?<!\w):([a-z][a-z-]*):/g, "$1").split(/(?<![\w*])(\*{1,3})([^*\s](?:[^*]*[^*\s])?)\1/);
  return pieces.flatMap((piece, at) => {
    if (at % 3 === 2) return [make(pieces[at - 1] === "*" ? "em" : "strong", "", piece)];
    return at % 3 === 0 ? withCode(piece) : [];
  });
}

/**
 * @param {HTMLImageElement} image
 * @param {string} id Of a face or a page.
 * @returns {void}
 */
export function setPicture(image, id) {
  const address = `/face/${id}.svg`;
  if (image.getAttribute("src") !== address) image.src = address;
}

/**
 * A card's face, which the style sheet crops to the cut or shows with its guides.
 * @param {string} id
 * @param {string} description
 * @param {import("./types.js").Format} format
 * @returns {HTMLElement}
 */
export function face(id, description, { width, height, radius, corners }) {
  const image = make("img", "");
  Object.assign(image, { loading: "lazy", alt: description });
  setPicture(image, id);
  const card = make("span", corners.length > 0 ? "face hexagon" : radius > 0 ? "face round" : "face", image);
  const outline = `polygon(${corners.map(([x, y]) => `${x}% ${y}%`).join()})`;
  for (const [name, value] of Object.entries({ width, height, radius: radius || 2.5, outline })) {
    card.style.setProperty(`--${name}`, String(value));
  }
  return card;
}

/**
 * @param {string} title
 * @param {...Child} advice
 * @returns {HTMLElement}
 */
export function emptyView(title, ...advice) {
  return make("div", "empty", make("h2", "", title), ...advice);
}

/**
 * "1 card" or "1,200 cards".
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @template T, K
 * @param {T[]} members
 * @param {(member: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
export function grouped(members, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key);
    if (group) group.push(member);
    else groups.set(key, [member]);
  }
  return groups;
}
