import { useEffect, useState } from "react";
import type { Drawn, Side } from "../../generated/types";
import { CoreFailure } from "../core/client";
import type { Files } from "../core/protocol";
import { useStore } from "./context";

/**
 * A side of the card that is being edited. It is asked for as soon as the files change, ahead of the whole view, so
 * that the card keeps up with typing. It is null until it is first drawn, and if the core fails on it.
 */
export function useSide(card: string, side: Side): Drawn | null {
  const store = useStore();
  const [drawn, setDrawn] = useState<Drawn | null>(null);
  useEffect(() => {
    const control = new AbortController();
    let asked: Files | undefined;
    const draw = (): void => {
      if (asked === store.state.files) return;
      asked = store.state.files;
      store.core.call("side", { card, side }, { signal: control.signal }).then(setDrawn, (error) => {
        // Any other error means that the card is gone, which the next view will show.
        if (error instanceof CoreFailure) setDrawn(null);
      });
    };
    draw();
    control.signal.addEventListener("abort", store.subscribe(draw));
    return () => control.abort();
  }, [store, card, side]);
  return drawn;
}
