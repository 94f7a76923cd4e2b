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
 * Sets a menu's choices after its first, and keeps the chosen one if it is still there.
 * @param {Control} menu
 * @param {string} all The words for choosing none.
 * @param {string[]} choices
 * @returns {void}
 */
export function offer(menu, all, choices) {
  const chosen = menu.value;
  refill(menu, choices, () => [new Option(all, ""), ...choices.map((name) => new Option(name, name))]);
  menu.value = choices.includes(chosen) ? chosen : "";
}

/**
 * @param {HTMLImageElement} image
 * @param {string} address
 * @returns {void}
 */
export function setPicture(image, address) {
  if (image.getAttribute("src") !== address) image.src = address;
}

/**
 * A card's face, which the style sheet crops to the cut or shows with its guides.
 * @param {string} address
 * @param {string} description
 * @returns {HTMLElement}
 */
export function face(address, description) {
  const image = make("img", "");
  Object.assign(image, { loading: "lazy", alt: description, src: address });
  return make("span", "face", image);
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
