import { CloudOff, RotateCw } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { loadCore } from "./core/load";
import { Boundary } from "./frame/Boundary";
import { DropZone } from "./frame/DropZone";
import { Frame } from "./frame/Frame";
import { App } from "./project/app";
import { AppContext, FacesContext, SessionContext, useApp, useSelector } from "./project/context";
import { Hero } from "./screens/start/Hero";
import { StartScreen } from "./screens/start/StartScreen";
import { useRoute } from "./project";
import { Button, EmptyState, Progress, Toasts } from "./ui";

/** The whole page: first the download of the core, then the start page or the open project. */
export function Root(): ReactElement {
  const [app, setApp] = useState<App | null>(null);
  const [progress, setProgress] = useState(0);
  const [failure, setFailure] = useState<unknown>(null);
  useEffect(() => {
    loadCore((share) => setProgress(Math.round(share * 100) / 100)).then(
      (connect) => setApp(new App(connect)),
      setFailure,
    );
  }, []);

  if (!app) return <Loading progress={progress} failure={failure} />;
  return (
    <AppContext value={app}>
      <Boundary>
        <Page />
      </Boundary>
      <DropZone />
      <Toasts />
    </AppContext>
  );
}

function Page(): ReactElement {
  const session = useSelector(useApp(), (state) => state.session);
  const { project } = useRoute();
  if (!session) return project ? <Loading progress={1} /> : <StartScreen />;
  return (
    <SessionContext value={session}>
      <FacesContext value={session.faces}>
        <Frame key={session.id} />
      </FacesContext>
    </SessionContext>
  );
}

function Loading({ progress, failure }: { progress: number; failure?: unknown }): ReactElement {
  const tooOld = failure instanceof ReferenceError || failure instanceof WebAssembly.CompileError;
  const retry = (
    <Button variant="primary" icon={RotateCw} onClick={() => location.reload()}>
      Try again
    </Button>
  );
  return (
    <div className="start">
      <Hero />
      <main className="start-body">
        {failure ? (
          <EmptyState icon={CloudOff} title="deckpress could not start" actions={retry}>
            {tooOld
              ? "This browser is too old for it. Update the browser, or use another one."
              : "It needs the internet the first time. Check your connection."}
          </EmptyState>
        ) : (
          <div className="start-loading stack tight">
            <p>Shuffling the cards…</p>
            <Progress label="Loading deckpress" value={progress} />
          </div>
        )}
      </main>
    </div>
  );
}
