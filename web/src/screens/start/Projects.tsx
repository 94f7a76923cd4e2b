import { Copy, Download, Trash2 } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { href, report } from "../../project";
import { useApp } from "../../project/context";
import { svgUrl } from "../../project/faces";
import type { ProjectRecord } from "../../storage/database";
import { storageProblem } from "../../storage/library";
import { ago } from "../../time";
import { Badge, Button, Dialog, Menu, Notice } from "../../ui";

/** The projects in this browser, the last changed first. */
export function Projects(): ReactElement | null {
  const app = useApp();
  const { library } = app;
  const [records, setRecords] = useState<ProjectRecord[]>([]);
  const [problem, setProblem] = useState<string | null>(null);
  const [changes, setChanges] = useState(0);
  const refresh = (): void => setChanges((count) => count + 1);
  useEffect(() => library.watch(refresh), [library]);
  useEffect(
    () => void library.list().then(setRecords, (error) => setProblem(storageProblem(error))),
    [library, changes],
  );

  const unsaved = app.unsaved.map((session) => session.autosave.state.record);
  const saved = records.filter(({ id }) => !unsaved.some((record) => record.id === id));
  return (
    <>
      {problem && (
        <Notice tone="warning">
          <strong>{problem}</strong> You can still make cards here, but download a copy before you close this page.
        </Notice>
      )}
      {unsaved.length + saved.length > 0 && (
        <section className="stack" aria-label="Your projects">
          <h2>Your projects</h2>
          <ul className="projects">
            {unsaved.map((record) => (
              <li key={record.id} className="project">
                <ProjectLink record={record} />
                <Badge tone="error">Not saved</Badge>
              </li>
            ))}
            {saved.map((record) => (
              <li key={record.id} className="project">
                <ProjectLink record={record} />
                <ProjectMenu record={record} onChange={refresh} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function ProjectLink({ record: { id, name, modified, downloaded } }: { record: ProjectRecord }): ReactElement {
  const { library } = useApp();
  const [cover, setCover] = useState<string>();
  useEffect(() => {
    const url = library.extra(id, "cover").then(
      (svg) => svg && svgUrl(svg),
      () => undefined,
    );
    void url.then(setCover);
    return () => void url.then((made) => made && URL.revokeObjectURL(made));
  }, [library, id]);
  return (
    <a href={href({ project: id, screen: "cards" })}>
      <span className="project-cover">{cover ? <img src={cover} alt="" /> : <span />}</span>
      <span className="project-words">
        <strong className="ellipsis">{name}</strong>
        <span className="muted">Changed {ago(modified)}</span>
        <span className="muted">{downloaded === null ? "No copy downloaded" : `Downloaded ${ago(downloaded)}`}</span>
      </span>
    </a>
  );
}

function ProjectMenu({
  record: { id, name },
  onChange,
}: {
  record: ProjectRecord;
  onChange: () => void;
}): ReactElement {
  const app = useApp();
  const [deleting, setDeleting] = useState(false);
  const run = (work: () => Promise<unknown>) => () => void work().then(onChange, report);
  const downloadCopy = run(() => app.download(id));
  return (
    <>
      <Menu
        label={`Menu of ${name}`}
        items={[
          { label: "Download a copy", icon: Download, onSelect: downloadCopy },
          { label: "Duplicate", icon: Copy, onSelect: run(() => app.duplicate(id)) },
          { label: "Delete", icon: Trash2, danger: true, onSelect: () => setDeleting(true) },
        ]}
      />
      {deleting && (
        <Dialog
          title={`Delete “${name}”?`}
          size="small"
          onClose={() => setDeleting(false)}
          actions={
            <>
              <Button icon={Download} onClick={downloadCopy}>
                Download a copy
              </Button>
              <Button variant="danger" icon={Trash2} onClick={run(() => app.library.remove(id))}>
                Delete for good
              </Button>
            </>
          }
        >
          <p>Its cards, pictures and earlier versions will be gone from this browser. This cannot be undone.</p>
        </Dialog>
      )}
    </>
  );
}
