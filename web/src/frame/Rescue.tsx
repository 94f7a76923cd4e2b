import { FileText, History, LifeBuoy, Undo2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Problems } from "../components";
import { navigate, useActions } from "../project";
import { useSelector, useStore } from "../project/context";
import { HistoryDialog } from "../screens/history/HistoryDialog";
import { Button, EmptyState } from "../ui";

/** Stands in for a screen while the cards cannot be shown at all, and offers every way back. */
export function Rescue(): ReactElement {
  const { failure, view, canUndo } = useSelector(useStore(), (state) => state);
  const { undo } = useActions();
  const [history, setHistory] = useState(false);
  const actions = (
    <>
      {canUndo && (
        <Button variant="primary" icon={Undo2} onClick={undo}>
          Undo the last change
        </Button>
      )}
      <Button icon={History} onClick={() => setHistory(true)}>
        Earlier versions
      </Button>
      <Button icon={FileText} onClick={() => navigate({ screen: "text" })}>
        Open the text
      </Button>
    </>
  );
  return (
    <div className="rescue">
      <EmptyState icon={LifeBuoy} title="These cards cannot be shown" actions={actions}>
        {failure ?? "There is a mistake in the project's text."} Nothing is lost.
      </EmptyState>
      {failure === null && <Problems problems={view?.diagnostics.slice(0, 3) ?? []} />}
      {history && <HistoryDialog onClose={() => setHistory(false)} />}
    </div>
  );
}
