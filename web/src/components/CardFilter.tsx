import { type ReactElement, useMemo, useState } from "react";
import type { CardView } from "../../generated/types";
import { useView } from "../project";
import { SearchInput, Select } from "../ui";
import { searchCards } from "./search";

export interface Filter {
  query: string;
  /** Empty for every kind. */
  kind: string;
}

export const NO_FILTER: Filter = { query: "", kind: "" };

/** A search box and, in a game with several kinds of card, a menu of them. */
export function CardFilter({ value, onChange }: { value: Filter; onChange: (filter: Filter) => void }): ReactElement {
  const kinds = useView((view) => view.game.cardKinds);
  return (
    <>
      <SearchInput label="Search" value={value.query} onChange={(query) => onChange({ ...value, query })} />
      {kinds.length > 1 && (
        <Select
          aria-label="Show one kind"
          className="kind-filter"
          value={value.kind}
          onChange={(kind) => onChange({ ...value, kind })}
          options={[{ value: "", label: "All kinds" }, ...kinds.map(({ name, label }) => ({ value: name, label }))]}
        />
      )}
    </>
  );
}

/**
 * The cards as `arrange` picks and orders them. That is done anew only when `key` or the number of cards changes,
 * so a card does not move or vanish while it is being edited.
 */
export function useArranged(cards: CardView[], key: string, arrange: (cards: CardView[]) => CardView[]): CardView[] {
  const now = `${cards.length} ${key}`;
  const pick = (): { now: string; places: number[] } => {
    const places = new Map(cards.map((card, at) => [card, at]));
    return { now, places: arrange(cards).map((card) => places.get(card)!) };
  };
  const [held, setHeld] = useState(pick);
  if (held.now !== now) setHeld(pick());
  return useMemo(() => held.places.flatMap((at) => cards[at] ?? []), [held, cards]);
}

/** The cards that pass a filter, with the user's own before those that come with the game. */
export function useFiltered({ query, kind }: Filter): CardView[] {
  const cards = useView((view) => view.cards);
  return useArranged(cards, `${kind}\n${query}`, (all) =>
    searchCards(all, query, kind).sort((a, b) => Number(a.origin === "builtIn") - Number(b.origin === "builtIn")),
  );
}
