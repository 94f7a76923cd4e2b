import { openSearchPanel } from "@codemirror/search";
import { ArrowRight, FileWarning, Search, SquarePen, WandSparkles } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { CardView, DiagnosticView, FileView } from "../../../generated/types";
import { CardFace, Problem } from "../../components";
import { currentRoute } from "../../project/route";
import { navigate, useActions, useRoute } from "../../project";
import { useSelector, useStore } from "../../project/context";
import { Button, count, EmptyState, IconButton, Notice, Prose, toast } from "../../ui";
import { Thumbnail } from "../picture/Thumbnail";
import { FileEditor } from "./editor";

/** How many of a file's problems are listed beside it. All are marked in the text. */
const LISTED = 20;

interface TextFileProps {
  file: Pick<FileView, "path" | "kind">;
  /** Lays the file's own buttons out in the screen's toolbar. */
  toolbar: (buttons: ReactNode) => ReactElement;
}

/** The text of a file, beside the card at the cursor and the file's problems. */
export function TextFile({ file: { path, kind }, toolbar }: TextFileProps): ReactElement {
  const store = useStore();
  const { edit } = useActions();
  const { params } = useRoute();
  const view = useSelector(store, (state) => (state.failure === null ? state.view : null));
  const failure = useSelector(store, (state) => state.failure);
  const parent = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<FileEditor | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  // The address names the card at the cursor, so the other screens open on it.
  const onCursor = useEffectEvent((offset: number) => {
    const card = store.state.view?.cards.find((card) => card.file === path && holds(card, offset));
    if (card && currentRoute().screen === "text") navigate({ id: path, params: { card: card.id } }, { replace: true });
  });
  useEffect(() => {
    const bytes = store.state.files.get(path);
    let opened: FileEditor | undefined;
    const control = new AbortController();
    store.core.call("text", { path }, control).then(
      (text) => {
        if (control.signal.aborted) return;
        const events = { onCursor: (offset: number) => onCursor(offset), onProblem: setProblem };
        opened = new FileEditor(parent.current!, store, path, { text, bytes, cards: kind === "cards" }, events);
        const { at, card } = currentRoute().params;
        const range = store.state.view?.cards.find(({ id, file }) => id === card && file === path)?.range;
        opened.goTo(Number(at) || (range?.from ?? 0));
        opened.follow();
        setEditor(opened);
      },
      (error: Error) => control.signal.aborted || setProblem(error.message),
    );
    return () => {
      control.abort();
      opened?.close();
    };
  }, [store, path, kind]);
  useEffect(() => {
    if (params.at) editor?.goTo(Number(params.at) || 0);
  }, [editor, params.at]);

  async function tidy(): Promise<void> {
    if ((await edit({ op: "format", path }))?.changes.length === 0) toast("It is tidy already.");
  }
  function show({ range }: DiagnosticView): void {
    editor?.goTo(range?.from ?? 0);
    editor?.view.focus();
  }

  const problems = view?.diagnostics.filter(({ file }) => file === path) ?? [];
  const card = view?.cards.find(({ id }) => id === params.card) ?? view?.cards[0];
  return (
    <>
      {toolbar(
        <>
          <IconButton icon={Search} label="Find and replace" onClick={() => editor && openSearchPanel(editor.view)} />
          {kind === "cards" && (
            <Button size="small" icon={WandSparkles} onClick={() => void tidy()}>
              Tidy
            </Button>
          )}
        </>,
      )}
      <div className="text-editor" ref={parent}>
        {!editor && problem && (
          <EmptyState icon={FileWarning} title="This file cannot be shown as text">
            <Prose text={problem} />
          </EmptyState>
        )}
      </div>
      <aside className="text-side" aria-label="Card and problems">
        {kind === "picture" ? (
          <div className="text-card felt">
            <Thumbnail path={path} alt={path} />
          </div>
        ) : (
          card && <AtCursor card={card} />
        )}
        <section className="text-problems stack tight" aria-label="Problems in this file" tabIndex={0}>
          {failure && (
            <Notice tone="error">{failure} Your text is saved. Undo, or take out what you last typed.</Notice>
          )}
          {editor && problem && (
            <Notice tone="error">
              <Prose text={problem} />
            </Notice>
          )}
          {view && !problem && problems.length === 0 && <Notice tone="good">No problems in this file.</Notice>}
          {problems.slice(0, LISTED).map((found, at) => (
            <Problem key={at} problem={found}>
              {found.range && (
                <Button size="small" icon={ArrowRight} onClick={() => show(found)}>
                  Show me
                </Button>
              )}
            </Problem>
          ))}
          {problems.length > LISTED && <p className="muted">And {count(problems.length - LISTED, "more problem")}.</p>}
        </section>
      </aside>
    </>
  );
}

function holds({ range }: CardView, offset: number): boolean {
  return range !== null && range.from <= offset && offset <= range.to;
}

function AtCursor({ card }: { card: CardView }): ReactElement {
  return (
    <div className="text-card felt">
      <CardFace face={card.front} format={card.format} alt={card.name} urgent />
      <Button size="small" variant="accent" icon={SquarePen} onClick={() => navigate({ screen: "cards", id: card.id })}>
        Open its form
      </Button>
    </div>
  );
}
