import { ArrowRight, FileSpreadsheet, FileUp } from "lucide-react";
import { type DragEvent, type ReactElement, useState } from "react";
import type { ProjectView } from "../../../generated/types";
import { CAPTION, CardTile, Following, VirtualGrid, Waiting } from "../../components";
import { FileButton } from "../../components/FileButton";
import { ProblemList } from "../../components/ProblemList";
import { navigate, report, useCall, useRoute, useView } from "../../project";
import { useSession } from "../../project/context";
import { Button, EmptyState, Segmented, Select, count } from "../../ui";
import { addFiles } from "../text/addFiles";
import { Guesses } from "./Guesses";
import { Sheets } from "./Sheets";
import "./import.css";

/** Those of a game night's other players are no part of the project's own cards. */
export function spreadsheetsOf(view: ProjectView): string[] {
  const own = view.files.filter(({ path }) => !path.startsWith("game-night/"));
  return own.filter(({ kind }) => kind === "csv" || kind === "workbook").map(({ path }) => path);
}

/** A spreadsheet as it was read, with what was guessed about it, beside the cards that it gives. */
export function ImportScreen(): ReactElement {
  const { id } = useRoute();
  const paths = spreadsheetsOf(useView());
  const path = paths.find((path) => path === id) ?? paths[0];
  if (path !== undefined) return <Import key={path} path={path} paths={paths} />;
  return (
    <EmptyState icon={FileSpreadsheet} title="No spreadsheet here">
      Drop one on this page, and each of its rows becomes a card.
    </EmptyState>
  );
}

function extension(path: string): string {
  return path.slice(path.lastIndexOf(".")).toLowerCase();
}

function Import({ path, paths }: { path: string; paths: string[] }): ReactElement {
  const session = useSession();
  const { data: spreadsheet, error, loading } = useCall("spreadsheet", { path });
  const cards = useView((view) => view.cards).filter((card) => card.file === path);
  const diagnostics = useView((view) => view.diagnostics);
  const [half, setHalf] = useState("sheet");
  // A doubtful guess is shown beside its control instead.
  const problems = diagnostics.filter(
    ({ file, target, code }) => file === path && target !== spreadsheet?.form.id && code !== "unsure-guess",
  );

  /** A file of the same type takes the old one's place, whatever a download has done to its name. */
  const replace = (file: File): Promise<void> =>
    addFiles(session, new Map([[extension(file.name) === extension(path) ? path : file.name, file]]));
  function onDrop(event: DragEvent): void {
    const [file, ...more] = event.dataTransfer.files;
    if (!file || more.length > 0 || extension(file.name) !== extension(path) || paths.includes(file.name)) return;
    event.preventDefault();
    replace(file).catch(report);
  }

  return (
    <div className={`import shows-${half}`} onDrop={onDrop}>
      <div className="editor-bar import-bar">
        <FileSpreadsheet size={22} className="wide-only" aria-hidden />
        {paths.length > 1 ? (
          <Select
            aria-label="Spreadsheet"
            options={paths.map((path) => ({ value: path, label: path }))}
            value={path}
            onChange={(id) => navigate({ id })}
          />
        ) : (
          <h2 className="ellipsis">{path}</h2>
        )}
        <span className="grow" />
        <FileButton icon={FileUp} className="shrinks" accept={extension(path)} onFiles={([file]) => replace(file!)}>
          <span>Use a newer file</span>
        </FileButton>
        <Button variant="primary" onClick={() => navigate({ screen: "cards" })}>
          Go to my cards
          <ArrowRight size={20} className="wide-only" aria-hidden />
        </Button>
      </div>
      <Segmented
        label="Show"
        className="import-switch phone-only"
        options={[
          { value: "sheet", label: "Spreadsheet" },
          { value: "cards", label: count(cards.length, "card") },
        ]}
        value={half}
        onChange={setHalf}
      />
      <div className="import-sheet">
        {spreadsheet ? (
          <Following loading={loading}>
            <Guesses spreadsheet={spreadsheet}>
              <Sheets sheets={spreadsheet.sheets} />
            </Guesses>
            {problems.length > 0 && <ProblemList problems={problems} />}
          </Following>
        ) : (
          <Waiting error={error} />
        )}
      </div>
      <div className="import-cards felt">
        <h2 className="wide-only" aria-live="polite">
          {count(cards.length, "card")}
        </h2>
        {cards.length === 0 ? (
          <p>No row gives a card yet. Try other answers to the guesses.</p>
        ) : (
          <VirtualGrid label="The cards it gives" count={cards.length} tileWidth={() => 150} caption={CAPTION}>
            {(at) => <CardTile key={cards[at]!.id} card={cards[at]!} />}
          </VirtualGrid>
        )}
      </div>
    </div>
  );
}
