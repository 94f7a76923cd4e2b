import { CircleCheck, CircleX } from "lucide-react";
import type { ReactElement } from "react";
import type { DeckView } from "../../../generated/types";
import { Problems } from "../../components";
import { useView } from "../../project";
import { Badge, Prose, capitalize, classes, count } from "../../ui";
import { verdict } from "./counts";

export function Verdict({ deck }: { deck: DeckView }): ReactElement {
  const unfinished = deck.size < (deck.minSize ?? 1);
  return <Badge tone={unfinished ? "warning" : deck.legal ? "good" : "error"}>{verdict(deck)}</Badge>;
}

/** How full a deck is, with a mark at the least that it may hold. */
export function Meter({ deck }: { deck: DeckView }): ReactElement {
  const { size, minSize, maxSize, legal } = deck;
  const end = Math.max(size, maxSize ?? minSize ?? 0, 1);
  const share = (cards: number): string => `${(100 * cards) / end}%`;
  return (
    <div className="stack tight deck-meter">
      <p className="row" role="status">
        <strong className="grow">{count(size, "card")}</strong>
        <Verdict deck={deck} />
      </p>
      {(minSize ?? maxSize) !== null && (
        <div className={classes("meter", legal ? "good" : size >= (minSize ?? 0) && "bad")} aria-hidden>
          <span style={{ width: share(size) }} />
          {[minSize, maxSize].map(
            (mark, at) => mark !== null && mark < end && <i key={at} style={{ left: share(mark) }} />,
          )}
        </div>
      )}
    </div>
  );
}

/** Each rule about decks, met or not, and then whatever else is wrong with the deck. */
export function Checks({ deck }: { deck: DeckView }): ReactElement {
  const diagnostics = useView((view) => view.diagnostics);
  const others = diagnostics.filter(
    (problem, at) => problem.owner === deck.id && !deck.checks.some((check) => check.diagnostic === at),
  );
  return (
    <>
      {deck.checks.length > 0 && (
        <ul className="checks" aria-label="Rules for decks">
          {deck.checks.map(({ says, diagnostic }, at) => {
            const problem = diagnostic === null ? undefined : diagnostics[diagnostic];
            const Icon = problem ? CircleX : CircleCheck;
            const advice = problem?.help ?? problem?.message;
            return (
              <li key={at} className={`tone-${problem?.severity ?? "good"}`}>
                <Icon size={19} role="img" aria-label={problem ? "Not met" : "Met"} />
                <p>
                  <Prose text={says} />{" "}
                  {advice && (
                    <strong>
                      <Prose text={`${capitalize(advice)}.`} />
                    </strong>
                  )}
                </p>
              </li>
            );
          })}
        </ul>
      )}
      <Problems problems={others} />
    </>
  );
}
