import { type ReactElement, type ReactNode, createContext, useCallback, useEffect, useRef, useState } from "react";

/** Resolves once the forms on screen show the files as they are now. */
export const CaughtUp = createContext((): Promise<void> => Promise.resolve());

/**
 * Goes around forms whose values come from `useCall`, which answers a moment after the view does.
 * Their controls then keep what was typed until that answer is in, and never jump back to the old value.
 */
export function Following({ loading, children }: { loading: boolean; children: ReactNode }): ReactElement {
  const waiting = useRef<(() => void)[]>([]);
  const [asked, setAsked] = useState(0);
  useEffect(() => {
    if (!loading) for (const resume of waiting.current.splice(0)) resume();
  }, [loading, asked]);
  const caughtUp = useCallback(
    () =>
      new Promise<void>((resume) => {
        waiting.current.push(resume);
        setAsked((times) => times + 1);
      }),
    [],
  );
  return <CaughtUp value={caughtUp}>{children}</CaughtUp>;
}
