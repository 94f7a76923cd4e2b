import { createContext, use, useSyncExternalStore } from "react";
import type { FaceCache } from "./faces";
import type { Observable } from "./observable";
import type { ProjectStore } from "./store";

export const StoreContext = createContext<ProjectStore | null>(null);
export const FacesContext = createContext<FaceCache | null>(null);

export function required<T>(value: T | null): T {
  if (value === null) throw new Error("This hook needs an open project.");
  return value;
}

export function useStore(): ProjectStore {
  return required(use(StoreContext));
}

/** A part of an observable's state. `select` must give an existing object or a primitive, not a new object. */
export function useSelector<State extends object, T>(source: Observable<State>, select: (state: State) => T): T {
  return useSyncExternalStore(source.subscribe, () => select(source.state));
}
