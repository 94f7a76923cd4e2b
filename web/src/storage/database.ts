/** What the app keeps in the browser, and how. A change here needs a new FORMAT, and must still read the old one. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";

export const FORMAT = 1;

export interface ProjectRecord {
  format: number;
  id: string;
  name: string;
  /** Counts the saves. A tab may save only on top of the revision that it last saw. */
  revision: number;
  /** For each file, the revision that last changed it. */
  files: Map<string, number>;
  /** When the files last changed, in milliseconds since 1970. */
  modified: number;
  /** When a copy was last downloaded. */
  downloaded: number | null;
  /** Earlier versions, oldest first. */
  versions: Version[];
}

export interface Version {
  revision: number;
  /** When the project came to be like this. */
  time: number;
  /** When it was next changed. */
  until: number;
}

export interface FolderRecord {
  handle: FileSystemDirectoryHandle;
  /** The SHA-256 of each file when the folder and the project last agreed on it. */
  agreed: Map<string, string>;
}

/** What is kept beside a project and is no part of its files. */
export interface Extras {
  /** An SVG of the first card, for the start page. */
  cover: string;
  folder: FolderRecord;
}

export interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  files: { key: [project: string, path: string]; value: Uint8Array };
  /** A version holds only the files that changed before the next version, as they were. Null means "not there". */
  history: { key: [project: string, revision: number, path: string]; value: Uint8Array | null };
  extras: { key: [project: string, name: keyof Extras]; value: Extras[keyof Extras] };
}

export const STORES = ["projects", "files", "history", "extras"] as const;

export type Database = IDBPDatabase<Schema>;
export type Transaction<Mode extends IDBTransactionMode = "readwrite"> = IDBPTransaction<Schema, typeof STORES, Mode>;

export async function openDatabase(onClosed: () => void): Promise<Database> {
  const database = await openDB<Schema>("deckpress", FORMAT, {
    upgrade(created) {
      for (const name of STORES) created.createObjectStore(name);
    },
    // A newer app in another tab wants to upgrade the database.
    blocking() {
      database.close();
      onClosed();
    },
    terminated: onClosed,
  });
  return database;
}

/** All keys that start with `prefix`. An array sorts after every string and number. */
export function keysUnder(...prefix: (string | number)[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}
