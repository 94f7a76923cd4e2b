import { use, useEffect, useRef, useState } from "react";
import { CoreFailure } from "../core/client";
import { FacesContext, required } from "./context";

export interface Face {
  /** For an <img>. While a new face is being drawn this is still the one before, so nothing flickers. */
  url: string | null;
  /** Whether `url` shows the face that was asked for. */
  current: boolean;
  /** Whether the core crashed or hung on this face. */
  failed: boolean;
}

/** A drawn face. Give null for one that is off screen, and `urgent` for the card that is being edited. */
export function useFace(id: string | null | undefined, { urgent = false } = {}): Face {
  const faces = required(use(FacesContext));
  const [shown, setShown] = useState(() => ({ id, url: (id && faces.peek(id)) || null, failed: false, turn: 0 }));
  const turns = useRef(0);

  useEffect(() => {
    if (!id) return;
    const turn = ++turns.current;
    const control = new AbortController();
    // A face that comes after the next was asked for is still shown, so the card keeps up with fast typing.
    const show = (url: string | null): void =>
      setShown((old) => (old.turn > turn || (url && old.url === url) ? old : { id, url, failed: !url, turn }));
    faces.load(id, { background: !urgent, signal: control.signal }).then(show, (error) => {
      // Any other error means that the id is out of date, and a newer view is on its way.
      if (error instanceof CoreFailure) show(null);
    });
    return () => control.abort();
  }, [faces, id, urgent]);

  return { url: shown.url, current: shown.id === id && shown.url !== null, failed: shown.id === id && shown.failed };
}
