import { type ReactElement, useEffect } from "react";
import { href, type Route, type Screen, useActions, useRoute } from "../project";
import { useSelector, useSession } from "../project/context";
import { Spinner } from "../ui";
import { Banners } from "./Banners";
import { Boundary } from "./Boundary";
import { Rescue } from "./Rescue";
import { screens } from "./screens";
import { TopBar } from "./TopBar";
import "./frame.css";

/** What stands around every screen of an open project. */
export function Frame(): ReactElement {
  const { autosave } = useSession();
  const name = useSelector(autosave, (state) => state.record.name);
  const { screen } = useRoute();
  const label = screens[screen]?.label;
  useUndoKeys();
  useEffect(() => {
    document.title = `${name} · ${label} · deckpress`;
    return () => void (document.title = "deckpress");
  }, [name, label]);

  return (
    <div className="frame">
      <TopBar />
      <Tabs current={screen} />
      <main className="frame-main">
        <h1 className="visually-hidden">{label}</h1>
        <Banners />
        <Boundary key={screen}>
          <Content screen={screen} />
        </Boundary>
      </main>
    </div>
  );
}

function Content({ screen }: { screen: Screen }): ReactElement | null {
  const { store } = useSession();
  const status = useSelector(store, ({ view, failure }) => {
    if (failure !== null) return "failed";
    return view ? (view.readable ? "ready" : "unreadable") : "loading";
  });
  const Component = screens[screen]?.component;
  if (status === "loading") {
    return (
      <div className="frame-waiting">
        <Spinner label="Opening your cards" />
      </div>
    );
  }
  // The text editor is the way out of files that cannot be shown, so it is always there.
  if (status !== "ready" && screen !== "text") return <Rescue />;
  return Component ? <Component /> : null;
}

function Tabs({ current }: { current: Screen }): ReactElement {
  const { store } = useSession();
  const { id, params } = useRoute();
  // The open card follows the user between its form and its text.
  const card = current === "cards" ? id : current === "text" ? params.card : null;
  const routeTo = (screen: Screen): Partial<Route> => {
    if (!card || screen === current) return { screen };
    return { screen, id: screen === "cards" ? card : null, params: screen === "text" ? { card } : {} };
  };
  const hidden = useSelector(store, ({ view }) =>
    Object.entries(screens)
      .filter(([, { offered }]) => offered && !(view && offered(view)))
      .map(([name]) => name)
      .join(" "),
  );
  return (
    <nav className="frame-tabs" aria-label="Screens">
      {Object.entries(screens)
        .filter(([name]) => name === current || !hidden.includes(name))
        .map(([name, { label, tab, icon: Icon }]) => (
          <a
            key={name}
            href={href(routeTo(name as Screen))}
            className={`tab-${name}`}
            aria-label={tab && label}
            aria-current={name === current ? "page" : undefined}
          >
            <span>
              <Icon size={22} aria-hidden />
            </span>
            {tab ?? label}
          </a>
        ))}
    </nav>
  );
}

/** Ctrl+Z and Ctrl+Y undo and redo in the project, except where the focus is on something that is no part of it. */
function useUndoKeys(): void {
  const { undo, redo } = useActions();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      if ((event.target as Element).closest("dialog, [type=search], [data-own-undo]")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) redo();
      else undo();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [undo, redo]);
}
