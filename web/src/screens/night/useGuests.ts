import { type ComponentProps, type DragEvent, useState } from "react";
import { toList } from "../../core/files";
import { report, useActions } from "../../project";
import { useStore } from "../../project/context";
import { type Listing, listDropped, readAll } from "../../storage/disk";
import { count, toast } from "../../ui";

interface Guests {
  /** Adds other players' files to the project. One with a known name replaces the old. */
  add: (listing: Listing) => Promise<void>;
  hovering: boolean;
  /** For the part of the page that takes dropped files as players'. */
  dropProps: ComponentProps<"div">;
}

export function useGuests(): Guests {
  const store = useStore();
  const { call, write, undo } = useActions();
  const [hovering, setHovering] = useState(false);

  async function add(listing: Listing): Promise<void> {
    const files = await call("playerFiles", { files: toList(await readAll(listing)) });
    const before = store.state.files;
    await write(files);
    if (store.state.files === before) return toast("You have added that already.");
    const what = listing.size === 1 ? `“${[...listing.keys()][0]}”` : count(listing.size, "file");
    const replaced = files.filter(({ path }) => before.has(path)).length;
    const note = replaced > 0 ? `, in place of ${count(replaced, "older file")} of the same name` : "";
    toast(`Added ${what}${note}.`, { action: { label: "Undo", run: undo } });
  }

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes("Files");
  const dropProps = {
    onDragOver(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setHovering(true);
    },
    onDragLeave: () => setHovering(false),
    onDrop(event: DragEvent) {
      setHovering(false);
      if (!hasFiles(event)) return;
      event.preventDefault();
      listDropped(event.dataTransfer).then(add).catch(report);
    },
  };
  return { add, hovering, dropProps };
}
