import { Crown, Grid3x3, StickyNote, Trophy } from "lucide-react";
import type { ReactElement } from "react";
import type { NightVerdict, Party, Strength, Verdict } from "../../../generated/types";
import { CardFace, Section } from "../../components";
import { FieldIcon } from "../../components/FieldIcon";
import { Badge, Disclosure, Notice, Prose, classes } from "../../ui";
import { DeckName, Mark, deckCalled } from "./Mark";
import { Ranking, percent } from "./Ranking";

/** How many cards are shown as the strongest. */
const STRONGEST = 6;

export function Results({ result, party }: { result: NightVerdict; party: Party }): ReactElement {
  const { verdict, headline, scale } = result;
  const { ranking, strength, spoilers, notes } = verdict;
  return (
    <>
      {party.rivals && (
        <div className="night-charts">
          <Section className="panel" title="Who wins" icon={Trophy} about={headline}>
            <Ranking party={party} ranking={ranking} />
          </Section>
          {ranking.length > 2 && (
            <Section
              className="panel"
              title="Who beats whom"
              icon={Grid3x3}
              about="How often the deck at the left wins."
            >
              <Matches party={party} verdict={verdict} />
            </Section>
          )}
        </div>
      )}
      {strength.length > 0 && (
        <Section title="The strongest cards" icon={Crown} about={scale}>
          <ol className="night-cards felt">
            {strength.slice(0, STRONGEST).map((card, at) => (
              <Strong key={at} card={card} party={party} verdict={verdict} />
            ))}
          </ol>
        </Section>
      )}
      {spoilers.length + notes.length > 0 && (
        <Section title="Good to know" icon={StickyNote}>
          <div className="stack tight">
            {spoilers.map(({ card, deck, reason }, at) => (
              <Notice key={at} tone="warning">
                <strong>{card}</strong> ({deck}) {reason}.
              </Notice>
            ))}
            {notes.map((note) => (
              <Notice key={note}>
                <Prose text={note} />
              </Notice>
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

function Matches({ party, verdict: { ranking, matches } }: { party: Party; verdict: Verdict }): ReactElement {
  const names = ranking.map(({ deck }) => deck);
  function cell(one: string, other: string): ReactElement {
    const match = matches.find(({ decks }) => one !== other && decks.includes(one) && decks.includes(other));
    const rate = match?.win_rates[match.decks.indexOf(one)]?.value;
    if (!match || rate === undefined) {
      return (
        <td key={other} className="none">
          <span className="visually-hidden">They do not meet</span>
        </td>
      );
    }
    // Only a lead that the games support gets a colour.
    const lead = match.verdict === "stronger" || match.verdict === "much-stronger" ? match.verdict : "";
    return (
      <td key={other} className={classes(lead, rate > 0.5 ? "ahead" : "behind")} title={match.text}>
        {percent(rate)}
      </td>
    );
  }
  return (
    <>
      <div className="night-grid" role="group" aria-label="Every pair of decks" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              {names.map((name) => (
                <th key={name} scope="col" title={name}>
                  <Mark deck={deckCalled(party, name)} />
                  <span className="visually-hidden">Against {name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {names.map((one) => (
              <tr key={one}>
                <th scope="row">
                  <DeckName party={party} name={one} />
                </th>
                {names.map((other) => cell(one, other))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Disclosure title="Each pair in words">
        <ul className="stack tight">
          {matches.map(({ decks, text }, at) => (
            <li key={at}>
              <strong>{decks.join(" against ")}:</strong> {text}
            </li>
          ))}
        </ul>
      </Disclosure>
    </>
  );
}

const amount = (value: number): string => value.toFixed(Math.abs(value) < 20 ? 1 : 0);

function Strong({ card, party, verdict }: { card: Strength; party: Party; verdict: Verdict }): ReactElement {
  const known = party.cards[card.index];
  // Cards may have come or gone since the games.
  const face = (known?.name === card.card ? known : party.cards.find(({ name }) => name === card.card))?.face;
  const spoils = verdict.spoilers.some(({ index, deck }) => index === card.index && deck === card.deck);
  return (
    <li>
      <CardFace face={face ?? null} alt={card.card} />
      {spoils && <Badge tone="warning">Spoils the fun</Badge>}
      <p className="night-strength">
        <FieldIcon name={verdict.unit.toLowerCase()} />
        <strong>
          {card.unbeaten && "over "}
          {amount(card.value)}
        </strong>
        {verdict.unit}
      </p>
      <small>
        {amount(card.low)} to {amount(card.high)}
      </small>
      {party.rivals && <DeckName party={party} name={card.deck} />}
    </li>
  );
}
