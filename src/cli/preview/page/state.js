// Joins the parts of the program's answer: each card, deck and match gets its problems.

import { grouped } from "./dom.js";

/** @import { Answer, CardView, KindView, Problem, ProjectView, State } from "./types.js" */

/**
 * The key and the name of each card, deck and match, by its id.
 * @param {ProjectView} view
 * @returns {Map<string | null, {key: string, subject: string}>}
 */
function owners({ cards, decks, matches }) {
  const all = Object.entries({ cards, decks, matches }).flatMap(([list, members]) =>
    members.map(({ id, name }) => ({ id, name, stem: `${list} ${name}` })),
  );
  const namesakes = [...grouped(all, ({ stem }) => stem).values()];
  return new Map(namesakes.flatMap((group) => group.map(({ id, name, stem }, at) => [id, { key: `${at} ${stem}`, subject: name }])));
}

/**
 * A card's numbers, also those that a spreadsheet keeps as text.
 * @param {CardView} card
 * @param {KindView | undefined} kind
 * @returns {[string, number][]}
 */
function numbers(card, kind) {
  const fields = kind?.fields.filter(({ key }) => key !== "copies" && key !== "flavor") ?? [];
  return fields.flatMap((field) => {
    const number = Number((card.values[field.key] ?? field.default)?.replace(/(%|mm|pt)$/, "") || NaN);
    return Math.abs(number) < 1e15 ? [[field.label, number]] : [];
  });
}

/**
 * @param {Answer} answer
 * @returns {State}
 */
export function joined({ version, file, bleed, view: newest, lastGood, lines }) {
  const view = lastGood ?? newest;
  const [known, shown] = [owners(newest), owners(view)];
  /** @type {Problem[]} */
  const problems = newest.diagnostics.map((it, at) => ({ ...it, ...known.get(it.owner), line: lines[at] }));
  const byKey = grouped(problems, ({ key }) => key);
  /** @type {<T extends {id: string}>(member: T) => T & {key: string, problems: Problem[]}} */
  const keyed = (member) => {
    const key = shown.get(member.id)?.key ?? member.id;
    return { ...member, key, problems: byKey.get(key) ?? [] };
  };
  const cards = view.cards.map((card) => {
    const kind = view.game.cardKinds.find(({ name }) => name === card.kind);
    return { ...keyed(card), kindLabel: kind?.label ?? "Unknown", numbers: numbers(card, kind) };
  });
  const byId = new Map(cards.map((card) => [card.id, card]));
  const decks = view.decks.map((deck) => ({
    ...keyed(deck),
    cards: deck.entries.flatMap(({ card: id, count }) => {
      const card = byId.get(id ?? "");
      return card ? [{ card, count }] : [];
    }),
  }));
  const totals = { error: 0, warning: 0, note: 0 };
  for (const { severity } of problems) totals[severity] += 1;
  return { version, file, bleed, old: lastGood !== null, view, cards, decks, matches: view.matches.map(keyed), problems, totals };
}
