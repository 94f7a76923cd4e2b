import { ChartColumn } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import type { CardTest, StatsView, Wanted } from "../../../generated/types";
import { BackButton, Section, Waiting } from "../../components";
import { navigate, type Route, useCall, useView } from "../../project";
import { EmptyState, Select, count } from "../../ui";
import { Chart } from "./Chart";
import { Odds } from "./Odds";
import { usualTest } from "./Tests";
import "./stats.css";

/** Where the charts of a deck are, or with null those of all the cards. */
export const statsRoute = (deck: string | null): Partial<Route> => ({
  screen: "decks",
  id: deck,
  params: { show: "charts" },
});

/** What is in a deck, and the odds of drawing it. */
export function StatsScreen({ deck }: { deck: string | null }): ReactElement {
  const decks = useView((view) => view.decks);
  const { data, error } = useCall("stats", { deck });
  const options = [...decks.map(({ id, name }) => ({ value: id, label: name })), { value: "", label: "All the cards" }];
  return (
    <>
      <div className="editor-bar">
        <BackButton onClick={() => navigate({})}>All decks</BackButton>
        <span className="grow" />
        {decks.length > 0 && (
          <Select
            className="stats-deck"
            aria-label="Cards to count"
            options={options}
            value={deck ?? ""}
            onChange={(id) => navigate(statsRoute(id || null), { replace: true })}
          />
        )}
      </div>
      {!data ? (
        <Waiting error={error} />
      ) : data.cards === 0 ? (
        <EmptyState icon={ChartColumn} title="No cards to count">
          Add some cards, and their charts show here.
        </EmptyState>
      ) : (
        <Figures deck={deck} stats={data} />
      )}
    </>
  );
}

function Figures({ deck, stats }: { deck: string | null; stats: StatsView }): ReactElement {
  const [asked, setAsked] = useState<Wanted | null>(null);
  const odds = useRef<HTMLDivElement>(null);
  // Another deck may lack a field that was asked about.
  const isKnown = (test: CardTest): boolean => stats.fields.some(({ field }) => field === test.field);
  const fits = asked !== null && (asked.type === "typed" || asked.tests.every(isKnown));
  const wanted: Wanted = fits ? asked : { type: "menus", tests: [usualTest(stats.fields)] };
  const charted = stats.fields.filter(({ bars }) => bars.length > 0);

  function pick(tests: CardTest[]): void {
    setAsked({ type: "menus", tests });
    odds.current?.scrollIntoView({ block: "nearest" });
  }
  return (
    <div className="page stats">
      <div ref={odds} className="stats-odds">
        <Odds deck={deck} stats={stats} wanted={wanted} onChange={setAsked} />
      </div>
      <Section
        title="What is in it"
        icon={ChartColumn}
        about={`${count(stats.cards, "card")}, with every copy counted. ${charted.length > 0 ? "Tap a bar to see its odds." : "They share no numbers or words to make a chart of."}`}
      >
        <div className="charts">
          {charted.map((field) => (
            <Chart key={field.field} field={field} picked={wanted.type === "menus" ? wanted.tests : []} onPick={pick} />
          ))}
        </div>
      </Section>
    </div>
  );
}
