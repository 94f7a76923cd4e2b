import { FolderInput } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { report } from "../project";
import { type App, MAIN } from "../project/app";
import { useApp, useSelector } from "../project/context";
import { addFiles } from "../screens/text/addFiles";
import { type Listing, listDropped } from "../storage/disk";
import { Spinner } from "../ui";

/** Takes files that are dropped anywhere that does not take them itself. */
export function DropZone(): ReactElement | null {
  const app = useApp();
  const { session, opening } = useSelector(app, (state) => state);
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const control = new AbortController();
    const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
    let timer: ReturnType<typeof setTimeout>;
    const over = (event: DragEvent): void => {
      if (!hasFiles(event)) return;
      setHovering(!event.defaultPrevented);
      event.preventDefault();
      // No event says for sure that a drag has left the window, but this one repeats for as long as it has not.
      clearTimeout(timer);
      timer = setTimeout(() => setHovering(false), 400);
    };
    const drop = (event: DragEvent): void => {
      setHovering(false);
      if (!hasFiles(event) || event.defaultPrevented) return;
      event.preventDefault();
      listDropped(event.dataTransfer!)
        .then((listing) => take(app, listing))
        .catch(report);
    };
    addEventListener("dragover", over, control);
    addEventListener("drop", drop, control);
    return () => control.abort();
  }, [app]);

  if (!hovering && !opening) return null;
  return (
    <div className="drop-hint" role="status">
      <p>
        {opening ? <Spinner label="Opening" /> : <FolderInput size={26} aria-hidden />}
        {opening ? "Opening…" : session ? "Drop to add to this project" : "Drop to open"}
      </p>
    </div>
  );
}

/** A zip, or anything with a main file, is a project of its own. Other files join the open project. */
function take(app: App, listing: Listing): Promise<void> {
  const { session } = app.state;
  const isProject = [...listing.keys()].some((path) => /\.zip$/i.test(path) || path.split("/").at(-1) === MAIN);
  return session && !isProject ? addFiles(session, listing) : app.open(listing);
}
