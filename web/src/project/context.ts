import { createContext, use, useSyncExternalStore } from "react";
import type { App } from "./app";
import type { FaceCache } from "./faces";
import type { Observable } from "./observable";
import type { Session } from "./session";
import type { ProjectStore } from "./store";

export const AppContext = createContext<App | null>(null);
export const SessionContext = createContext<Session | null>(null);
/** Apart from the session, so that a part of the page can show the faces of other files. */
export const FacesContext = createContext<FaceCache | null>(null);

export function required<T>(value: T | null): T {
  if (value === null) throw new Error("This hook needs an open project.");
  return value;
}

export function useApp(): App {
  return required(use(AppContext));
}

export function useSession(): Session {
  return required(use(SessionContext));
}

export function useStore(): ProjectStore {
  return useSession().store;
}

/** A part of an observable's state. `select` must give an existing object or a primitive, not a new object. */
export function useSelector<State extends object, T>(source: Observable<State>, select: (state: State) => T): T {
  return useSyncExternalStore(source.subscribe, () => select(source.state));
}
