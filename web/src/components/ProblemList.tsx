import { ArrowRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { DiagnosticView, ProjectView } from "../../generated/types";
import { navigate, type Route, useView } from "../project";
import { Button, count } from "../ui";
import { Problem } from "./Problem";

/** How many messages, and how many places for one message, are shown at first. */
const MESSAGES = 30;
const PLACES = 6;

interface ProblemListProps {
  problems: readonly DiagnosticView[];
  /** Called when the user goes to a problem's place. */
  onLeave?: () => void;
}

/** Problems from all over the project. Those that say the same are shown once, with a button for each place. */
export function ProblemList({ problems, onLeave }: ProblemListProps): ReactElement {
  const [shown, setShown] = useState(MESSAGES);
  const groups = new Map<number, DiagnosticView[]>();
  for (const problem of problems) {
    if (!groups.has(problem.group)) groups.set(problem.group, []);
    groups.get(problem.group)?.push(problem);
  }
  return (
    <div className="stack tight">
      {[...groups].slice(0, shown).map(([key, group]) => (
        <Group key={key} problems={group} onLeave={onLeave} />
      ))}
      {groups.size > shown && (
        <Button onClick={() => setShown(shown + MESSAGES)}>Show more ({groups.size - shown} left)</Button>
      )}
    </div>
  );
}

function Group({ problems, onLeave }: ProblemListProps): ReactElement {
  const view = useView();
  const [shown, setShown] = useState(PLACES);
  return (
    <Problem problem={problems[0]!}>
      {problems.slice(0, shown).map((problem, at) => {
        const { label, route } = placeOf(problem, view) ?? {};
        const go = (): void => {
          onLeave?.();
          navigate(route!);
        };
        return (
          route && (
            <Button key={at} size="small" icon={ArrowRight} onClick={go}>
              {label}
            </Button>
          )
        );
      })}
      {problems.length > shown && (
        <Button size="small" variant="quiet" onClick={() => setShown(shown + 10 * PLACES)}>
          and {count(problems.length - shown, "more place")}
        </Button>
      )}
    </Problem>
  );
}

/** The screen on which a problem is best mended: a form if there is one, and else the text. */
function placeOf(problem: DiagnosticView, view: ProjectView): { label: string; route: Partial<Route> } | null {
  const { owner, target, file, range, place } = problem;
  const card = view.cards.find(({ id }) => id === owner);
  if (card) return { label: card.name || "This card", route: { screen: "cards", id: card.id } };
  const deck = [...view.decks, ...view.matches].find(({ id }) => id === owner);
  if (deck) return { label: deck.name || "This deck", route: { screen: "decks", id: deck.id } };
  if (target === view.houseRules.form.id) return { label: "House rules", route: { screen: "decks", id: target } };

  const kind = view.files.find(({ path }) => path === file)?.kind;
  if (!file || !kind) return null;
  const label = place ?? file;
  if (kind === "csv" || kind === "workbook") return { label, route: { screen: "import", id: file } };
  return { label, route: { screen: "text", id: file, params: range ? { at: String(range.from) } : {} } };
}
