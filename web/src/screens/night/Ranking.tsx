import type { ReactElement } from "react";
import type { Party, Rank } from "../../../generated/types";
import { DeckName, deckCalled } from "./Mark";

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

interface RankingProps {
  party: Party;
  ranking: Rank[];
  /** How the same decks did before some changes. */
  before?: Rank[];
}

/** Each deck's share of its games as a bar, with its interval, over the band in which a deck is fair. */
export function Ranking({ party, ranking, before }: RankingProps): ReactElement {
  return (
    <figure className="night-ranking">
      <ol>
        {ranking.map(({ deck, win_rate: { value, low, high } }) => {
          const was = before?.find((rank) => rank.deck === deck)?.win_rate.value;
          const style = { "--deck": deckCalled(party, deck)?.color, "--value": value, "--low": low, "--high": high };
          return (
            <li key={deck}>
              <DeckName party={party} name={deck} />
              <span className="night-track" style={style} aria-hidden>
                <span className="night-bar" />
                <span className="interval" />
                {was !== undefined && <span className="was" style={{ "--value": was }} />}
              </span>
              <span className="night-rate">
                <strong>{percent(value)}</strong>
                <small>
                  {was === undefined ? `${Math.round(low * 100)} to ${Math.round(high * 100)}` : `was ${percent(was)}`}
                </small>
              </span>
            </li>
          );
        })}
      </ol>
      <figcaption className="row wrap muted">
        <span className="night-key fair">Fair: 40% to 60%</span>
        <span className="night-key interval">Where the true share likely lies</span>
        {before && <span className="night-key was">Before</span>}
      </figcaption>
    </figure>
  );
}
