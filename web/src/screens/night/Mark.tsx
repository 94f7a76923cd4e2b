import type { ReactElement } from "react";
import type { Party, PartyDeck } from "../../../generated/types";

export function deckCalled(party: Party, name: string): PartyDeck | undefined {
  return party.players.flatMap((player) => player.decks).find((deck) => deck.name === name);
}

/** The colour and sign that a deck's printed cards carry too. */
export function Mark({ deck }: { deck: PartyDeck | undefined }): ReactElement | null {
  if (!deck) return null;
  return (
    <svg className="night-mark" viewBox="-0.26 -0.26 1.52 1.52" aria-hidden>
      <circle cx={0.5} cy={0.5} r={0.76} fill={deck.color} />
      <polygon points={deck.sign.join(" ")} fill="white" />
    </svg>
  );
}

/** A deck's name after its mark. */
export function DeckName({ party, name }: { party: Party; name: string }): ReactElement {
  return (
    <span className="night-name" title={name}>
      <Mark deck={deckCalled(party, name)} />
      <span className="ellipsis">{name}</span>
    </span>
  );
}
