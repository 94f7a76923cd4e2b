import { ArrowRight, Check, CheckCheck, Scale, WandSparkles } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Party, Suggestion } from "../../../generated/types";
import { CardFace, Section } from "../../components";
import { useActions, useFiles } from "../../project";
import { useStore } from "../../project/context";
import { Button, Notice, Prose, capitalize, count, toast } from "../../ui";
import type { Fair } from "./kept";
import { DeckName } from "./Mark";
import { Ranking } from "./Ranking";

interface FairnessProps {
  fair: Fair | undefined;
  party: Party;
  onFind: () => void;
}

/** The offer to look for changes, and then each change as a card before and after. */
export function Fairness({ fair, party, onFind }: FairnessProps): ReactElement {
  const about = "Bots look for the fewest and smallest changes. Nothing changes until you take it.";
  const find = (
    <Button variant={fair ? "plain" : "primary"} icon={WandSparkles} onClick={onFind}>
      {fair ? "Look again" : "Make it fair"}
    </Button>
  );
  return (
    <Section className="panel" title="A fair evening" icon={Scale} about={about} action={find}>
      {fair && <Changes fair={fair} party={party} />}
    </Section>
  );
}

function Changes({ fair, party }: { fair: Fair; party: Party }): ReactElement {
  const { suggestions, before, after, obstacles } = fair.advice;
  const store = useStore();
  const { edit, undo } = useActions();
  const [latest, setLatest] = useState<readonly number[]>([]);
  const taken = fair.taken.get(useFiles()) ?? latest;
  const open = suggestions.map((_, at) => at).filter((at) => !taken.includes(at));

  async function take(picked: number[]): Promise<void> {
    const edits = picked.map((at) => suggestions[at]!.edit);
    if (store.state.pending || !(await edit({ op: "all", edits }))) return;
    const now = [...taken, ...picked];
    fair.taken.set(store.state.files, now);
    setLatest(now);
    const what = picked.length === 1 ? suggestions[picked[0]!]!.card : count(picked.length, "card");
    toast(`Changed ${what}.`, { action: { label: "Undo", run: undo } });
  }

  const changes = count(suggestions.length, "card");
  const verdicts = fair.advice.fair
    ? ["These decks are fair as they are.", `Change ${changes}, and every deck wins 40% to 60% of the bots’ games.`]
    : ["No change was found that helps.", `Changing ${changes} helps, but the decks are still not quite fair.`];
  return (
    <>
      <Notice tone={fair.advice.fair ? "good" : "warning"}>
        <strong>{verdicts[Math.min(suggestions.length, 1)]}</strong>
        {obstacles.map((text) => (
          <p key={text}>
            <Prose text={text} />
          </p>
        ))}
      </Notice>
      {suggestions.length > 0 && (
        <>
          <Ranking party={party} ranking={after} before={before} />
          <ul className="night-changes">
            {suggestions.map((suggestion, at) => (
              <Change key={at} {...{ suggestion, party }} taken={taken.includes(at)} onTake={() => void take([at])} />
            ))}
          </ul>
        </>
      )}
      {suggestions.length > 1 && (
        <div className="row">
          <Button
            variant="primary"
            icon={CheckCheck}
            aria-disabled={open.length === 0}
            onClick={() => open.length > 0 && void take(open)}
          >
            {open.length === 0 ? "All taken" : "Take them all"}
          </Button>
        </div>
      )}
    </>
  );
}

interface ChangeProps {
  suggestion: Suggestion;
  party: Party;
  taken: boolean;
  onTake: () => void;
}

function Change({ suggestion, party, taken, onTake }: ChangeProps): ReactElement {
  const { card, decks, changes, before, after } = suggestion;
  return (
    <li className={taken ? "taken" : undefined}>
      <div className="night-pair felt">
        <CardFace face={null} drawn={{ face: "before", svg: before }} alt={`${card} before`} />
        <ArrowRight aria-hidden />
        <CardFace face={null} drawn={{ face: "after", svg: after }} alt={`${card} after`} />
      </div>
      <div className="row">
        <div className="grow">
          <h3 className="ellipsis">{card}</h3>
          {changes.map(({ text }) => (
            <p key={text}>{capitalize(text.replaceAll(" -> ", " → "))}</p>
          ))}
          {decks.map((name) => (
            <DeckName key={name} party={party} name={name} />
          ))}
        </div>
        <Button
          icon={Check}
          aria-label={`${taken ? "Taken" : "Take it"}: ${card}`}
          aria-disabled={taken}
          onClick={taken ? undefined : onTake}
        >
          {taken ? "Taken" : "Take it"}
        </Button>
      </div>
    </li>
  );
}
