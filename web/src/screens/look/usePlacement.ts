import { useRef, useState } from "react";
import type { Frame } from "../../../generated/types";
import { report } from "../../project";
import { useStore } from "../../project/context";

export interface Placement {
  /** Where the element is, or where it is about to be. */
  frame: Frame | undefined;
  place: (to: Frame) => void;
}

/**
 * Moves an element at once on screen, and has the card follow as fast as it can be drawn.
 * `loading` says that `stored` is behind the files.
 */
export function usePlacement(target: string | undefined, stored: Frame | undefined, loading: boolean): Placement {
  const store = useStore();
  const [draft, setDraft] = useState<{ target: string; frame: Frame; saving: boolean } | null>(null);
  const next = useRef<{ target: string; from: Frame; to: Frame }[]>([]);
  if (draft && !draft.saving && !loading) setDraft(null);
  const frame = draft && draft.target === target ? draft.frame : stored;

  // Each edit starts where the one before it ended, so they go one at a time and none is dropped.
  async function drain(): Promise<void> {
    for (let move; (move = next.current[0]); next.current.shift()) {
      await store.edit({ op: "place", ...move }, { merge: `${move.target}/place` }).catch(report);
    }
    setDraft((last) => last && { ...last, saving: false });
  }

  function place(to: Frame): void {
    if (!target || !frame || JSON.stringify(to) === JSON.stringify(frame)) return;
    setDraft({ target, frame: to, saving: true });
    const last = next.current.at(-1);
    const from = last?.target === target ? last.to : frame;
    if (last?.target === target && next.current.length > 1) last.to = to;
    else if (next.current.push({ target, from, to }) === 1) void drain();
  }
  return { frame, place };
}
