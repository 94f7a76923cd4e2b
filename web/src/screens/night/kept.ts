import { useState } from "react";
import type { Advice, NightVerdict } from "../../../generated/types";
import type { Files } from "../../core/protocol";
import { useSession } from "../../project/context";
import type { Session } from "../../project/session";

export interface Fair {
  advice: Advice;
  /** For each state of the files, the suggestions that are in it. Undo brings an earlier state back. */
  taken: WeakMap<Files, readonly number[]>;
}

interface Kept {
  played?: { result: NightVerdict; files: Files };
  fair?: Fair;
}

const all = new WeakMap<Session, ReadonlyMap<string, Kept>>();

/** What took long to find out about one line-up of decks. It stays while the project is open. */
export function useKept(lineup: string): [Kept, (kept: Kept) => void] {
  const session = useSession();
  const [known, setKnown] = useState(() => all.get(session));
  function keep(kept: Kept): void {
    const next = new Map(all.get(session)).set(lineup, kept);
    all.set(session, next);
    setKnown(next);
  }
  return [known?.get(lineup) ?? {}, keep];
}
