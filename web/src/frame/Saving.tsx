import { Check, CircleAlert, Download, FolderOpen, Globe, type LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { report } from "../project";
import { useSelector, useSession } from "../project/context";
import { canLinkFolders, listFolder, pickFolder } from "../storage/disk";
import { ago } from "../time";
import { Button, classes, Dialog } from "../ui";

/** Says whether the work is saved, and opens the dialog that says where. */
export function SavedButton({ onClick }: { onClick: () => void }): ReactElement {
  const { store, autosave } = useSession();
  const saved = useSelector(autosave, (state) => state.files);
  const failed = useSelector(autosave, (state) => state.problem !== null);
  const saving = useSelector(store, (state) => state.pending || state.files !== saved);
  const shown = useSelector(store, (state) => state.files === state.viewed);
  // A save takes a few milliseconds. The word changes only when one takes longer, so that it does not flicker.
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(saving), saving ? 400 : 0);
    return () => clearTimeout(timer);
  }, [saving]);
  return (
    <Button
      variant="quiet"
      size="small"
      className={classes("frame-saved", failed && "failed")}
      icon={failed ? CircleAlert : Check}
      data-saved={!saving && shown}
      onClick={onClick}
    >
      {failed ? "Not saved" : slow ? "Saving…" : "Saved"}
    </Button>
  );
}

export function SavingDialog({ onClose }: { onClose: () => void }): ReactElement {
  const session = useSession();
  const { record, problem } = useSelector(session.autosave, (state) => state);
  const folder = useSelector(session, (state) => state.folder);
  const [kept, setKept] = useState(false);
  useEffect(() => void session.persistent().then(setKept), [session]);

  async function chooseFolder(): Promise<void> {
    const handle = await pickFolder();
    if ((await listFolder(handle)).size > 0) {
      throw new Error(`The folder “${handle.name}” has files in it. Pick an empty one, or make a new one.`);
    }
    await session.linkFolder(handle);
  }

  return (
    <Dialog title="Where it is saved" onClose={onClose}>
      <div className="stack">
        <Place icon={Globe} title="In this browser">
          {problem ??
            (kept
              ? "Every change is saved at once. The browser will keep it unless somebody clears its data."
              : "Every change is saved at once. But a browser may clear its store, so keep a copy too.")}
        </Place>
        <Place
          icon={Download}
          title="In a copy that you keep"
          action={
            <Button variant="primary" onClick={() => void session.download().catch(report)}>
              Download a copy
            </Button>
          }
        >
          {record.downloaded === null
            ? "You have not downloaded a copy yet."
            : `You last downloaded a copy ${ago(record.downloaded)}${
                record.modified > record.downloaded ? ", and have made changes since" : ""
              }.`}{" "}
          To open a copy, drop it on the start page.
        </Place>
        {canLinkFolders() && (
          <Place
            icon={FolderOpen}
            title="In a folder on this computer"
            action={
              folder ? (
                <Button onClick={() => void session.linkFolder(null)}>Stop saving there</Button>
              ) : (
                <Button onClick={() => void chooseFolder().catch(report)}>Choose a folder</Button>
              )
            }
          >
            {folder
              ? `Every change is saved in “${folder.state.name}”, and what other programs change there shows here.`
              : "Pick an empty folder, and every change is saved there too."}
          </Place>
        )}
      </div>
    </Dialog>
  );
}

interface PlaceProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

function Place({ icon: Icon, title, action, children }: PlaceProps): ReactElement {
  return (
    <section className="saving-place">
      <Icon size={24} aria-hidden />
      <div className="stack tight grow">
        <h3>{title}</h3>
        <p className="muted">{children}</p>
        {action && <div>{action}</div>}
      </div>
    </section>
  );
}
