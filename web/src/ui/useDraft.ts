import { useLayoutEffect, useRef, useState } from "react";

/** Stores a value. If it returns a promise, the new value must be on screen when that settles. */
export type Save<T> = (value: T) => unknown;

export interface Draft<T> {
  value: T;
  set: (value: T) => void;
  /** Shows the stored value again, once all is saved. A text box calls this when it loses focus. */
  release: () => void;
}

/**
 * Shows a change at once and saves it in the background, so that a control never waits for the core.
 * One save runs at a time, and of the changes made meanwhile only the last is saved.
 *
 * With `hold`, the draft stays until `release`, or until something else, such as undo, changes the
 * stored value. So "2." is not tidied to "2" under a typist's fingers.
 */
export function useDraft<T>(stored: T, save: Save<T>, hold = false): Draft<T> {
  const [draft, setDraft] = useState<{ value: T; saving: boolean; held: boolean } | null>(null);
  const [seen, setSeen] = useState(stored);
  const latestSave = useRef(save);
  const queue = useRef<{ running: boolean; next: { value: T } | null }>({ running: false, next: null });
  useLayoutEffect(() => {
    latestSave.current = save;
  });

  if (!Object.is(seen, stored)) {
    setSeen(stored);
    if (draft && !draft.saving) setDraft(null);
  }

  async function drain(): Promise<void> {
    const state = queue.current;
    state.running = true;
    try {
      while (state.next) {
        const { value } = state.next;
        state.next = null;
        await latestSave.current(value);
      }
    } finally {
      state.running = false;
      setDraft((last) => (last?.held ? { ...last, saving: false } : null));
    }
  }

  return {
    value: draft ? draft.value : stored,
    set(value) {
      setDraft({ value, saving: true, held: hold });
      queue.current.next = { value };
      if (!queue.current.running) void drain();
    },
    release() {
      setDraft((last) => (last?.saving ? { ...last, held: false } : null));
    },
  };
}
