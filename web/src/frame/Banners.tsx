import { Download, FolderOpen, RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { report } from "../project";
import { useSelector, useSession } from "../project/context";
import type { FolderLink } from "../storage/folder";
import { Button, Notice } from "../ui";

/** Says at once, on every screen, when the work is not being saved. */
export function Banners(): ReactElement {
  const session = useSession();
  const problem = useSelector(session.autosave, (state) => state.problem);
  const folder = useSelector(session, (state) => state.folder);
  return (
    <div className="frame-banners" role="alert">
      {problem && (
        <Notice
          tone="error"
          actions={
            <>
              <Button
                size="small"
                variant="primary"
                icon={Download}
                onClick={() => void session.download().catch(report)}
              >
                Download a copy
              </Button>
              <Button size="small" icon={RotateCw} onClick={() => void session.autosave.sync()}>
                Try again
              </Button>
            </>
          }
        >
          <strong>Your last changes are not saved.</strong> {problem} Download a copy before you close this page.
        </Notice>
      )}
      {folder && <FolderBanner folder={folder} />}
    </div>
  );
}

function FolderBanner({ folder }: { folder: FolderLink }): ReactElement | null {
  const session = useSession();
  const { status, name } = useSelector(folder, (state) => state);
  if (status === "linked") return null;
  const actions = (
    <>
      {status === "locked" && (
        <Button size="small" variant="primary" icon={FolderOpen} onClick={() => void folder.unlock().catch(report)}>
          Use the folder
        </Button>
      )}
      <Button size="small" onClick={() => void session.linkFolder(null)}>
        Stop saving there
      </Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      {status === "locked"
        ? `Your browser needs your say-so to go on saving in the folder “${name}”.`
        : `The folder “${name}” cannot be read or written. It may have been moved, or its disk may be full.`}{" "}
      Your changes are still saved in this browser.
    </Notice>
  );
}
