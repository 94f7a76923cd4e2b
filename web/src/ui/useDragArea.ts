import { type RefObject, useEffect } from "react";

/**
 * For an element on which fingers drag things. Even with `touch-action: none`, Chromium takes a quick drag for a
 * flick, and then swallows the next tap. React's own listener is passive, and so cannot prevent that.
 */
export function useDragArea(area: RefObject<Element | null>): void {
  useEffect(() => {
    const element = area.current;
    const prevent = (event: Event): void => event.preventDefault();
    element?.addEventListener("touchmove", prevent, { passive: false });
    return () => element?.removeEventListener("touchmove", prevent);
  }, [area]);
}
