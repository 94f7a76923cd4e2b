import { Download, RefreshCw, Swords } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { NightChoice, NightPdf, Party } from "../../../generated/types";
import { Waiting } from "../../components";
import { navigate, useCall, useFiles, useRoute } from "../../project";
import { useSession } from "../../project/context";
import { download } from "../../storage/download";
import { Button, Notice, Segmented, count } from "../../ui";
import { JobDialog, useJob } from "../print/Job";
import { NextSteps } from "../print/NextSteps";
import { Fairness } from "./Fairness";
import { useKept } from "./kept";
import { Players, ProblemNotices } from "./Players";
import { Results } from "./Results";
import { useGuests } from "./useGuests";
import "./night.css";

const MODES = [
  { value: "single", label: "One card in play" },
  { value: "double", label: "Two cards" },
] as const;

/** The choice is kept in the address, so that it survives a reload. */
function useChoice(): [NightChoice, (changed: Partial<NightChoice>) => void] {
  const { params } = useRoute();
  const choice = {
    out: params.out?.split("\n") ?? [],
    double: params.mode === "double",
    games: /^[1-9]\d{0,5}$/.test(params.games ?? "") ? Number(params.games) : null,
  };
  function change(changed: Partial<NightChoice>): void {
    const { out, double, games } = { ...choice, ...changed };
    const all = { out: out.join("\n"), mode: double ? "double" : "", games: String(games ?? "") };
    navigate({ params: Object.fromEntries(Object.entries(all).filter(([, value]) => value)) }, { replace: true });
  }
  return [choice, change];
}

export function NightScreen(): ReactElement {
  const [choice, change] = useChoice();
  const { data: party, error } = useCall("party", { choice });
  return party ? <Night party={party} choice={choice} onChoice={change} /> : <Waiting error={error} />;
}

interface NightProps {
  party: Party;
  choice: NightChoice;
  onChoice: (changed: Partial<NightChoice>) => void;
}

function Night({ party, choice, onChoice }: NightProps): ReactElement {
  const session = useSession();
  const files = useFiles();
  const { job, run } = useJob();
  const { add, hovering, dropProps } = useGuests();
  const [printed, setPrinted] = useState<NightPdf | null>(null);
  const [leftOut, setLeftOut] = useState<NightPdf["problems"]>([]);
  const decks = party.players.flatMap((player) => player.decks);
  const playing = decks.filter(({ name, legal }) => legal && !choice.out.includes(name));
  const lineup = JSON.stringify([playing.map(({ name }) => name), choice.double]);
  const [kept, keep] = useKept(lineup);

  // A keyboard and a screen reader are taken to a result once its dialog has closed.
  const page = useRef<HTMLDivElement>(null);
  const [fresh, setFresh] = useState<{ part: string } | null>(null);
  useEffect(() => {
    const part = fresh && page.current?.querySelector<HTMLElement>(fresh.part);
    part?.focus({ preventScroll: true });
    part?.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  }, [fresh]);

  async function test(): Promise<void> {
    const result = await run("Bots are playing your decks", "night", { choice });
    if (!result) return;
    keep({ played: { result, files: session.store.state.files } });
    setFresh({ part: ".night-results" });
  }

  async function findChanges(): Promise<void> {
    const advice = await run("Looking for fair changes", "balance", { choice, keep: [] });
    if (!advice) return;
    keep({ played: kept.played, fair: { advice, taken: new WeakMap([[session.store.state.files, []]]) } });
    setFresh({ part: ".night-fair" });
  }

  async function print(): Promise<void> {
    const made = await run("Making your PDF", "nightPdf", { name: session.name, choice });
    if (!made) return;
    download(made.pdf);
    setPrinted(made);
    setLeftOut(made.problems);
  }

  const { played } = kept;
  const again = (
    <Button size="small" icon={RefreshCw} onClick={() => void test()}>
      Test them again
    </Button>
  );
  return (
    <div ref={page} className="page night" {...dropProps}>
      <header className="night-head felt">
        <div className="grow">
          <h2>Will tonight be fun?</h2>
          <p role="status">{party.meeting || `${count(party.players.length, "player")} so far.`}</p>
        </div>
        <div className="row wrap">
          {party.playable && (
            <Button variant="accent" size="large" icon={Swords} onClick={() => void test()}>
              {party.rivals ? "Test the decks" : "Test the cards"}
            </Button>
          )}
          <Button size="large" icon={Download} disabled={party.cards.length === 0} onClick={() => void print()}>
            Print the evening
          </Button>
        </div>
      </header>
      <ProblemNotices problems={[...party.problems, ...leftOut]} />

      <Players party={party} out={choice.out} hovering={hovering} onOut={(out) => onChoice({ out })} onFiles={add}>
        {party.hasDouble && party.rivals && (
          <Segmented
            label="Cards in play"
            value={choice.double ? "double" : "single"}
            options={MODES}
            onChange={(mode) => onChoice({ double: mode === "double" })}
          />
        )}
      </Players>

      {played && (
        <div className="night-results" tabIndex={-1}>
          {played.files !== files && <Notice actions={again}>The cards have changed since these games.</Notice>}
          <Results result={played.result} party={party} />
        </div>
      )}
      {played && party.rivals && (
        <div className="night-fair" tabIndex={-1}>
          <Fairness fair={kept.fair} party={party} onFind={() => void findChanges()} />
        </div>
      )}

      {printed && <NextSteps path={printed.pdf.path} advice={printed.advice} onClose={() => setPrinted(null)} />}
      {job && <JobDialog job={job} />}
    </div>
  );
}
