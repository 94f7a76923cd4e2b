/** Where the user is, kept in the address after the #, so that Back and reload work on any host and from a file. */
import { useSyncExternalStore } from "react";

export const SCREENS = ["cards", "decks", "play", "night", "game", "look", "import", "text", "print"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  /** The open project, or null on the start page. */
  project: string | null;
  screen: Screen;
  /** The selected card, deck or file. */
  id: string | null;
  /** Anything else that a screen wants to survive Back and reload, such as an open dialog. */
  params: Readonly<Record<string, string>>;
}

const listeners = new Set<() => void>();
let cached: { hash: string; route: Route } | undefined;

export function parseRoute(hash: string): Route {
  const [path = "", query] = hash.split("?");
  const [, project, screen] = path.split("/");
  const { id, ...params } = Object.fromEntries(new URLSearchParams(query));
  return {
    project: project || null,
    screen: SCREENS.find((known) => known === screen) ?? "cards",
    id: id ?? null,
    params,
  };
}

export function currentRoute(): Route {
  if (cached?.hash !== location.hash) cached = { hash: location.hash, route: parseRoute(location.hash) };
  return cached.route;
}

/** The address of a route. The project and the screen stay unless given; the id and the params do not. */
export function href(to: Partial<Route>): string {
  const { project = currentRoute().project, screen = currentRoute().screen, id, params } = to;
  if (project === null) return "#/";
  const query = new URLSearchParams({ ...(id == null ? {} : { id }), ...params }).toString();
  return `#/${project}/${screen}${query && "?"}${query}`;
}

export function navigate(to: Partial<Route>, { replace = false } = {}): void {
  const hash = href(to);
  if (hash === location.hash) return;
  if (replace) history.replaceState(null, "", hash);
  else history.pushState(null, "", hash);
  for (const listener of [...listeners]) listener();
}

export function subscribeToRoute(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("hashchange", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("hashchange", listener);
  };
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribeToRoute, currentRoute);
}
