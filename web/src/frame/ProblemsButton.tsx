import { CircleAlert, CircleCheck, PartyPopper, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { DiagnosticView } from "../../generated/types";
import { useSelector, useStore } from "../project/context";
import { Button, count, Dialog, EmptyState } from "../ui";
import { ProblemList } from "../components/ProblemList";
import { useDialog } from "./useDialog";

/** How many problems the project has, and a list of them. */
export function ProblemsButton(): ReactElement | null {
  const problems = useSelector(useStore(), ({ view, failure }) => (failure === null ? view?.diagnostics : undefined));
  const [open, setOpen] = useDialog<true>();
  if (!problems) return null;
  const having = (severity: DiagnosticView["severity"]): number =>
    problems.filter((problem) => problem.severity === severity).length;
  const total = having("error") + having("warning");
  const tone = having("error") > 0 ? "error" : total > 0 ? "warning" : "good";
  const words = total === 0 ? "No problems" : count(total, "problem");

  return (
    <>
      <Button
        variant="quiet"
        size="small"
        className={`frame-problems tone-${tone}`}
        icon={{ error: CircleAlert, warning: TriangleAlert, good: CircleCheck }[tone]}
        aria-label={words}
        onClick={() => setOpen(true)}
      >
        <span className="long">{words}</span>
        {total > 0 && <span className="short">{total}</span>}
      </Button>
      {open && (
        <Dialog title={words} onClose={() => setOpen(null)}>
          {problems.length === 0 ? (
            <EmptyState icon={PartyPopper} title="All good">
              Every card and deck follows the rules.
            </EmptyState>
          ) : (
            <ProblemList problems={problems} onLeave={() => setOpen(null)} />
          )}
        </Dialog>
      )}
    </>
  );
}
