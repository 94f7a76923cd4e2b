import { toList } from "../../core/files";
import type { Session } from "../../project/session";
import { type Listing, readAll } from "../../storage/disk";
import { count, toast } from "../../ui";

/** Adds files to the open project. One with the name of a file that is there, such as a newer workbook, replaces it. */
export async function addFiles({ store, autosave }: Session, listing: Listing): Promise<void> {
  const files = toList(await readAll(listing));
  if (files.length === 0) throw new Error("There are no files in that folder.");
  await autosave.checkpoint();
  const before = store.state.files;
  const { changes } = await store.edit({ op: "addFiles", files });
  if (store.state.files === before) return toast("The project has that already.");

  const brought = changes.filter(({ path }) => files.some((file) => lastName(file.path) === lastName(path)));
  const what = files.length === 1 ? `“${files[0]!.path}”` : count(files.length, "file");
  const replaced = brought.length > 0 && brought.every(({ path }) => before.has(path));
  toast(`${replaced ? "Updated" : "Added"} ${what}.`, { action: { label: "Undo", run: () => store.undo() } });
}

function lastName(path: string): string | undefined {
  return path.split("/").at(-1);
}
