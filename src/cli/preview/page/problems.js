// Problems, each beside its card and with its line of the file.

import { byId, counted, emptyView, face, grouped, make, refill, withCode } from "./dom.js";

/** @import { Card, Problem, State } from "./types.js" */

/** The most problems in a list. */
export const LISTED = 300;

/**
 * @param {Problem} problem
 * @returns {HTMLElement}
 */
export function problemBox({ severity, code, message, help, place, line }) {
  return make(
    "div",
    `problem ${severity}`,
    make("p", "origin", make("span", `tag ${severity}`, severity), make("code", "", code), make("span", "faint", place)),
    make("p", "message", ...withCode(message)),
    !!line && make(
      "pre",
      "source",
      make("span", "number", String(line.number)),
      make("span", "", line.before.trimStart(), make("mark", "", line.marked || " "), line.after),
    ),
    help && make("p", "help", ...withCode(help)),
  );
}

/**
 * The problems of one card, one deck, or the files as a whole.
 * @param {Problem[]} problems
 * @param {Card | undefined} card
 * @param {boolean} old
 * @returns {HTMLElement}
 */
function group(problems, card, old) {
  const title = make("h2", "", make("bdi", "", problems[0].subject || "In the files"));
  if (card && old) title.append(make("span", "tag warning", "old picture"));
  return make(
    "article",
    "panel troubled",
    card ? face(card.front, card.name, card.format) : null,
    make("div", "", title, ...problems.map(problemBox)),
  );
}

/**
 * @param {State} state
 * @returns {void}
 */
export function showProblems({ problems: all, cards, old }) {
  const problems = all.slice(0, LISTED);
  const byKey = new Map(cards.map((card) => [card.key, card]));
  const groups = [...grouped(problems, (problem) => problem.key).values()];
  const owners = groups.map(([first]) => byKey.get(first.key ?? ""));
  const unlisted = all.length - problems.length;
  refill(byId("problems", HTMLElement), [problems, owners.map((card) => card?.front), unlisted, old], () => [
    problems.length === 0 &&
      emptyView("No problems", make("p", "", "Every card and deck keeps the rules, and all text fits.")),
    ...groups.map((members, place) => group(members, owners[place], old)),
    unlisted > 0 && emptyView(`And ${counted(unlisted, "more problem")}`, make("code", "", "deckpress check"), " lists them all."),
  ]);
}
