/** Reading what the user drops or picks, within limits, and writing into a folder that they chose. */
import type { Files } from "../core/protocol";

const MOST_FILES = 5000;
const MOST_BYTES = 300_000_000;

/** Files that have been found but not read, by path. */
export type Listing = Map<string, File>;

/** Leaves out hidden files, editors' temporary files and what programs build. */
function belongs(name: string, isFolder: boolean): boolean {
  if (isFolder && ["out", "target", "node_modules", "__MACOSX"].includes(name)) return false;
  return !/^\.|^~\$|~$|\.crswap$/.test(name);
}

function add(listing: Listing, path: string, file: File): void {
  listing.set(path, file);
  if (listing.size > MOST_FILES) {
    throw new Error(`That is more than ${MOST_FILES.toLocaleString("en")} files. Pick only the folder of your game.`);
  }
}

export function checkSize(listing: Listing): void {
  const size = [...listing.values()].reduce((sum, file) => sum + file.size, 0);
  if (size <= MOST_BYTES) return;
  throw new Error(`That is ${Math.ceil(size / 1e6)} MB, and deckpress opens at most ${MOST_BYTES / 1e6} MB.`);
}

export async function readFile(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await file.arrayBuffer());
}

export async function readAll(listing: Listing): Promise<Files> {
  checkSize(listing);
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of listing) files.set(path, await readFile(file));
  return files;
}

/** The files of an <input type="file">, which may be a whole folder. */
export function listPicked(files: Iterable<File>): Listing {
  const listing: Listing = new Map();
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    const folders = path.split("/").slice(1, -1);
    if (belongs(file.name, false) && folders.every((name) => belongs(name, true))) add(listing, path, file);
  }
  return listing;
}

/** The files and folders of a drop. Call it during the event: afterwards the browser empties the drop. */
export async function listDropped(drop: DataTransfer): Promise<Listing> {
  const entries = [...drop.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return listPicked(drop.files);

  const listing: Listing = new Map();
  async function visit(entry: FileSystemEntry): Promise<void> {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      return add(listing, entry.fullPath.slice(1), file);
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return;
      for (const child of batch) if (belongs(child.name, child.isDirectory)) await visit(child);
    }
  }
  for (const entry of entries) await visit(entry);
  return listing;
}

export async function listFolder(
  folder: FileSystemDirectoryHandle,
  listing: Listing = new Map(),
  prefix = "",
): Promise<Listing> {
  for await (const entry of folder.values()) {
    if (!belongs(entry.name, entry.kind === "directory")) continue;
    if (entry.kind === "file") add(listing, prefix + entry.name, await entry.getFile());
    else await listFolder(entry, listing, `${prefix}${entry.name}/`);
  }
  return listing;
}

/** Whether `listFolder` would list a file at this path. */
export function isListed(path: string): boolean {
  return path.split("/").every((name, at, names) => belongs(name, at < names.length - 1));
}

/** Writes a file, or with null removes it. The browser swaps the new bytes in only once they are all written. */
export async function writeFile(
  root: FileSystemDirectoryHandle,
  path: string,
  bytes: Uint8Array | null,
): Promise<void> {
  const names = path.split("/");
  const name = names.pop()!;
  let folder = root;
  for (const step of names) folder = await folder.getDirectoryHandle(step, { create: true });
  if (!bytes) return folder.removeEntry(name);
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await stream.write(bytes as Uint8Array<ArrayBuffer>);
  await stream.close();
}

/** Whether this browser lets a page save in a folder. Chrome and Edge on a computer do. */
export function canLinkFolders(): boolean {
  return "showDirectoryPicker" in window;
}

export function pickFolder(): Promise<FileSystemDirectoryHandle> {
  return showDirectoryPicker({ id: "deckpress", mode: "readwrite" });
}
