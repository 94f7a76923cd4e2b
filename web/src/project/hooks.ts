/** How a screen reads and changes the open project. */
import { useEffect, useMemo, useState } from "react";
import type { Edit, ProjectView, Starter } from "../../generated/types";
import { wasStopped } from "../core/client";
import type { Args, CallName, Change, Files, Result } from "../core/protocol";
import { toast } from "../ui/toast";
import { required, useApp, useSelector, useStore } from "./context";
import { currentRoute, navigate, parseRoute } from "./route";
import { share } from "./share";
import type { ChangeOptions } from "./store";

/** The project's view, or a part of it. What did not change is the same object as before. */
export function useView(): ProjectView;
export function useView<T>(select: (view: ProjectView) => T): T;
export function useView(select = (view: ProjectView): unknown => view): unknown {
  return useSelector(useStore(), (state) => select(required(state.view)));
}

export function useStarters(): Starter[] {
  const app = useApp();
  useEffect(() => void app.listStarters().catch(report), [app]);
  return useSelector(app, (state) => state.starters);
}

export function useFiles(): Files {
  return useSelector(useStore(), (state) => state.files);
}

export interface Actions {
  /** Resolves once the view shows the edit. If the core refuses, it says why in a toast and resolves to null. */
  edit: (edit: Edit, options?: ChangeOptions) => Promise<Result<"edit"> | null>;
  write: (changes: readonly Change[], options?: ChangeOptions) => Promise<void>;
  /** Any other call. It rejects with a plain message. */
  call: <N extends CallName>(name: N, args: Args<N>) => Promise<Result<N>>;
  /** Undo and redo also go to where the change was made, so that it is seen. */
  undo: () => void;
  redo: () => void;
}

/** The same functions for as long as the project is open. */
export function useActions(): Actions {
  const store = useStore();
  return useMemo(
    () => ({
      edit: (edit, options) => store.edit(edit, options).catch(report),
      write: (changes, options) => store.write(changes, options),
      call: (name, args) => store.core.call(name, args),
      undo: () => void store.undo().then(revisit),
      redo: () => void store.redo().then(revisit),
    }),
    [store],
  );
}

/** Shows an error's message, unless the user stopped the work. */
export function report(error: unknown): null {
  if (!wasStopped(error)) toast(error instanceof Error ? error.message : String(error), { tone: "error" });
  return null;
}

function revisit(place: string | null): void {
  const now = currentRoute();
  // The text editor shows every change, wherever it was made.
  if (place === null || now.screen === "text") return;
  const { screen, id, params } = parseRoute(place);
  if (screen !== now.screen || id !== now.id) navigate({ screen, id, params });
}

export interface Answer<T> {
  /** The latest result. It stays while a newer one is on its way. */
  data: T | undefined;
  error: string | null;
  /** Whether `data` is for older files or other arguments. */
  loading: boolean;
}

/** A call that is made again whenever the project changes. Null for `args` makes no call. */
export function useCall<N extends CallName>(name: N, args: Args<N> | null): Answer<Result<N>> {
  const store = useStore();
  const viewed = useSelector(store, (state) => state.viewed);
  const failure = useSelector(store, (state) => state.failure);
  const key = JSON.stringify(args);
  const [last, setLast] = useState<{ data?: Result<N>; error?: string; key?: string; viewed?: Files | null }>({});

  useEffect(() => {
    if (key === "null" || failure !== null) return;
    const control = new AbortController();
    store.core.call(name, JSON.parse(key) as Args<N>, { signal: control.signal }).then(
      (data) => setLast((old) => ({ data: share(old.data, data), key, viewed })),
      (error: Error) => control.signal.aborted || setLast({ error: error.message, key, viewed }),
    );
    return () => control.abort();
  }, [store, name, key, viewed, failure]);

  if (args === null) return { data: undefined, error: null, loading: false };
  const loading = failure === null && (last.key !== key || last.viewed !== viewed);
  return { data: last.data, error: failure ?? last.error ?? null, loading };
}
