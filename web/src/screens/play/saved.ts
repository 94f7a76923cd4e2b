/** The game at the table outlasts a visit to another screen, and a reload. It goes when the tab is closed. */
import type { Playthrough, ProjectView } from "../../../generated/types";

export interface Saved {
  game: Playthrough;
  /** What `rulesOf` gave when it started. Its actions mean nothing with other cards. */
  rules: string;
}

const keyOf = (project: string): string => `deckpress-table-1/${project}`;

/** All of a project that bears on play. A new picture or look changes nothing here. */
export function rulesOf({ game, cards, decks, houseRules }: ProjectView): string {
  const played = (values: object): unknown => Object.entries(values).filter(([key]) => !/^(art|flavor)/.test(key));
  return JSON.stringify([
    game.name,
    cards.map((card) => [card.name, card.copies, played(card.values), card.powers.map((power) => power.values)]),
    decks.map((deck) => [deck.name, deck.entries.map(({ name, count }) => [name, count])]),
    houseRules.form.values,
  ]);
}

export function load(project: string): Saved | null {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(project)) ?? "null") as Saved | null;
  } catch {
    return null;
  }
}

export function save(project: string, saved: Saved | null): void {
  try {
    if (saved) sessionStorage.setItem(keyOf(project), JSON.stringify(saved));
    else sessionStorage.removeItem(keyOf(project));
  } catch {
    // The browser keeps nothing for this page, so the game lasts only while its screen is open.
  }
}
