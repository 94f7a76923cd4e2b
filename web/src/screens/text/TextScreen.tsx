import "@fontsource-variable/jetbrains-mono/index.css";
import { Download, File, FileText, Image, type LucideIcon, Table, Trash2, Type } from "lucide-react";
import { type ReactElement, type ReactNode, useMemo } from "react";
import type { FileKind, FileView } from "../../../generated/types";
import { useRemove } from "../../components";
import { href, navigate, useFiles, useRoute } from "../../project";
import { MAIN } from "../../project/app";
import { useSelector, useStore } from "../../project/context";
import { isListed } from "../../storage/disk";
import { download } from "../../storage/download";
import { Button, EmptyState, Menu, Select } from "../../ui";
import { Thumbnail } from "../picture/Thumbnail";
import { AddFile } from "./AddFile";
import { TextFile } from "./TextFile";
import "./text.css";

type Entry = Pick<FileView, "path" | "kind">;

/** In the order of the list. */
const ICONS: Record<FileKind, LucideIcon> = {
  cards: FileText,
  csv: Table,
  workbook: Table,
  other: File,
  font: Type,
  picture: Image,
};

export function TextScreen(): ReactElement {
  const files = useFiles();
  const view = useSelector(useStore(), (state) => state.view);
  const entries = useEntries();
  const { id, params } = useRoute();
  const wanted = id ?? view?.cards.find((card) => card.id === params.card)?.file;
  const file = entries.find(({ path }) => path === wanted) ?? entries[0] ?? { path: MAIN, kind: "cards" };
  const { path, kind } = file;
  const remove = useRemove();
  const save = (): void => download({ path, bytes: files.get(path) ?? new Uint8Array() });
  const troubled = new Set(view?.diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file));

  const toolbar = (buttons: ReactNode): ReactElement => (
    <div className="text-bar">
      <h2 className="grow ellipsis">{path}</h2>
      <Select
        aria-label="File"
        className="grow"
        value={path}
        options={entries.map(({ path }) => ({ value: path, label: path }))}
        onChange={(id) => navigate({ id })}
      />
      {buttons}
      <AddFile />
      <Menu
        label="File menu"
        items={[
          { label: "Download this file", icon: Download, onSelect: save },
          {
            label: "Delete this file",
            icon: Trash2,
            danger: true,
            disabled: path === MAIN,
            onSelect: () => remove({ op: "removeFile", path }, `“${path}”`),
          },
        ]}
      />
    </div>
  );

  const isText = kind === "cards" || kind === "csv" || kind === "other" || /\.svg$/i.test(path);
  return (
    <div className="text">
      <nav className="text-files" aria-label="Files">
        {entries.map((entry) => {
          const Icon = ICONS[entry.kind];
          return (
            <a key={entry.path} href={href({ id: entry.path })} aria-current={entry === file ? "page" : undefined}>
              <Icon size={17} aria-hidden />
              <span className="grow ellipsis">{entry.path}</span>
              {troubled.has(entry.path) && <span className="text-dot" role="img" aria-label="has a problem" />}
            </a>
          );
        })}
      </nav>
      {isText ? (
        <TextFile key={path} file={file} toolbar={toolbar} />
      ) : (
        <>
          {toolbar(null)}
          <div className={kind === "picture" ? "text-other felt" : "text-other"}>
            {kind === "picture" ? (
              <Thumbnail path={path} alt={path} />
            ) : (
              <EmptyState
                icon={ICONS[kind]}
                title={kind === "font" ? "This is a font" : "This is a workbook"}
                actions={
                  <Button icon={Download} onClick={save}>
                    Download it
                  </Button>
                }
              >
                It has no text to change here. To replace it, drop a newer one with the same name on this page.
              </EmptyState>
            )}
          </div>
        </>
      )}
    </div>
  );
}

/** The files, with the main one first. The list holds even when the core cannot give a view of them. */
function useEntries(): Entry[] {
  const files = useFiles();
  const known = useSelector(useStore(), (state) => state.view?.files);
  return useMemo(() => {
    const kinds = new Map(known?.map(({ path, kind }) => [path, kind]));
    const rank = ({ path, kind }: Entry): number => (path === MAIN ? -1 : Object.keys(ICONS).indexOf(kind));
    return [...files.keys()]
      .filter(isListed)
      .map((path): Entry => ({ path, kind: kinds.get(path) ?? (path.endsWith(".cards") ? "cards" : "other") }))
      .sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path));
  }, [files, known]);
}
