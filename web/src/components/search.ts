import type { CardView } from "../../generated/types";

/** The cards that print every word of the query, in any letter case, and are of the kind if one is given. */
export function searchCards(cards: readonly CardView[], query: string, kind = ""): CardView[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return cards.filter(
    (card) =>
      (kind === "" || card.kind === kind) &&
      words.every((word) => card.words.includes(word) || card.name.toLowerCase().includes(word)),
  );
}
