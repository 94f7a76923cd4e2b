import type { CardView, DeckView } from "../../../generated/types";
import { count } from "../../ui";

export function countIn(deck: DeckView, card: CardView): number {
  return deck.entries.reduce((sum, entry) => sum + (entry.card === card.id ? entry.count : 0), 0);
}

/** Whether what is in a box can be a number of copies. While it cannot, the deck stays as it is. */
export function isCount(typed: string): boolean {
  return /^\s*\d{1,6}\s*$/.test(typed);
}

/** In a few words, whether a deck can be played, or what it lacks. */
export function verdict({ legal, size, minSize, maxSize }: DeckView): string {
  if (legal && size > 0) return "Ready to play";
  if (minSize !== null && size < minSize) return `Needs ${count(minSize - size, "more card")}`;
  if (maxSize !== null && size > maxSize) return `${count(size - maxSize, "card")} too many`;
  return legal ? "Empty" : "Breaks a rule";
}
