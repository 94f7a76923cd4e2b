import { use, useCallback, useMemo, useState } from "react";
import type { DiagnosticView, Edit } from "../../generated/types";
import { useActions, useView } from "../project";
import { useStore } from "../project/context";
import { currentToast, dismissToast, toast } from "../ui/toast";
import { CaughtUp } from "./Following";

/** The diagnostics that stand directly in a card, power, deck, match, form or element. */
export function useProblems(target: string | null): DiagnosticView[] {
  const all = useView((view) => view.diagnostics);
  return useMemo(() => (target === null ? [] : all.filter((problem) => problem.target === target)), [all, target]);
}

/** Sends the edits of one control as one step for undo. It rejects if the core refuses, and shows no toast. */
export function useTypedEdit(): (edit: Edit, control?: string) => Promise<unknown> {
  const store = useStore();
  const caughtUp = use(CaughtUp);
  return useCallback((edit, control) => store.edit(edit, { merge: control }).then(caughtUp), [store, caughtUp]);
}

/** Keeps the reason why a save was refused, to be shown beside its control, until the next save works. */
export function useRefusal(): [reason: string | null, attempt: (save: unknown) => Promise<void>, clear: () => void] {
  const [reason, setReason] = useState<string | null>(null);
  const clear = (): void => setReason(null);
  return [reason, (save) => Promise.resolve(save).then(clear, (error: Error) => setReason(error.message)), clear];
}

/** Takes something out without asking first, and offers to bring it back. */
export function useRemove(): (removal: Edit, what: string) => Promise<boolean> {
  const { edit, undo } = useActions();
  const store = useStore();
  return useCallback(
    async (removal, what) => {
      if (!(await edit(removal))) return false;
      const after = store.state.files;
      toast(`Deleted ${what}`, { action: { label: "Undo", run: undo } });
      // After any other change, the button would undo that one instead.
      const stop = store.subscribe(() => {
        if (store.state.files === after) return;
        stop();
        if (currentToast()?.action?.run === undo) dismissToast();
      });
      return true;
    },
    [edit, undo, store],
  );
}
