import { Dices } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { OddsView, StatsView, Wanted } from "../../../generated/types";
import { CardSlot, Refusal, Section } from "../../components";
import { useCall, useView } from "../../project";
import { Segmented, Stepper, TextInput, classes, count } from "../../ui";
import { isCount } from "../decks/counts";
import { Tests, usualTest } from "./Tests";

const WAYS = [
  { value: "menus", label: "Menus" },
  { value: "typed", label: "Type it" },
];

/** How many of the wanted cards are pictured. */
const PICTURED = 7;

interface OddsProps {
  deck: string | null;
  stats: StatsView;
  wanted: Wanted;
  onChange: (wanted: Wanted) => void;
}

/** "If I draw 7 cards, will I get one of these?" */
export function Odds({ deck, stats, wanted, onChange }: OddsProps): ReactElement {
  const [typedDraw, setDraw] = useState<string | null>(null);
  const [need, setNeed] = useState("1");
  // Seven cards of a small deck would be nearly all of it.
  const draw = typedDraw ?? String(stats.cards >= 20 ? 7 : Math.ceil(stats.cards / 4));
  const isWhole = [draw, need].every((typed) => isCount(typed) && Number(typed) < 2 ** 32);
  const { data, error } = useCall("odds", isWhole ? { deck, wanted, draw: Number(draw), need: Number(need) } : null);
  const refusal = isWhole ? error : "Write whole numbers for how many cards you draw and need.";

  function switchTo(way: string): void {
    onChange(
      way === "typed" ? { type: "typed", text: data?.want ?? "" } : { type: "menus", tests: [usualTest(stats.fields)] },
    );
  }
  return (
    <Section className="panel odds" title="Will I draw it?" icon={Dices}>
      <div className="odds-numbers">
        <span aria-hidden>I draw</span>
        <Stepper compact label="Cards drawn" min={1} max={stats.cards} value={draw} onChange={setDraw} />
        <span aria-hidden>I need at least</span>
        <Stepper compact label="Cards needed" min={1} max={Number(draw)} value={need} onChange={setNeed} />
      </div>
      <div className="stack tight">
        <div className="row">
          <h3 className="grow">Of the cards where</h3>
          <Segmented label="How to say which cards" options={WAYS} value={wanted.type} onChange={switchTo} />
        </div>
        {wanted.type === "menus" ? (
          <Tests fields={stats.fields} tests={wanted.tests} onChange={(tests) => onChange({ type: "menus", tests })} />
        ) : (
          <TextInput
            aria-label="The cards that I want"
            className="typed-test"
            autoCapitalize="off"
            spellCheck={false}
            data-own-undo
            value={wanted.text}
            onChange={(text) => onChange({ type: "typed", text })}
          />
        )}
      </div>
      {refusal !== null ? <Refusal reason={refusal} /> : data && <Answer odds={data} cards={stats.cards} />}
    </Section>
  );
}

function Answer({
  odds: { odds, percent, wanted, designs },
  cards: size,
}: {
  odds: OddsView;
  cards: number;
}): ReactElement {
  const cards = useView((view) => view.cards);
  const hits = odds === 0 || odds === 1 ? 100 * odds : Math.min(99, Math.max(1, Math.round(100 * odds)));
  const often =
    odds === 0
      ? "Never."
      : odds === 1
        ? "Every time!"
        : odds < 0.005
          ? "Hardly ever."
          : odds > 0.995
            ? "Nearly every time."
            : `About ${count(hits, "time")} in 100.`;
  return (
    <div className="odds-answer felt">
      <div className="hundred" aria-hidden>
        {Array.from({ length: 100 }, (_, at) => (
          <i key={at} className={classes(at < hits && "hit")} />
        ))}
      </div>
      <p role="status">
        <strong>{percent}</strong> {often}{" "}
        <small>
          You want {wanted.toLocaleString("en")} of the {count(size, "card")}.
        </small>
      </p>
      {designs.length > 0 && (
        <div className="odds-cards" aria-hidden>
          {designs.slice(0, PICTURED).map((id) => {
            const card = cards.find((card) => card.id === id);
            return card && <CardSlot key={id} face={card.front} format={card.format} />;
          })}
          {designs.length > PICTURED && <b>+{designs.length - PICTURED}</b>}
        </div>
      )}
    </div>
  );
}
