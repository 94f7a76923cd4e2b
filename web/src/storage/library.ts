import { apply, NO_FILES } from "../core/files";
import type { Change, Files } from "../core/protocol";
import {
  type Database,
  type Extras,
  FORMAT,
  keysUnder,
  openDatabase,
  type ProjectRecord,
  STORES,
  type Transaction,
} from "./database";
import { changesBackTo, keepVersion } from "./versions";

/** A project as it is stored. With revision 0 it has not been stored yet. */
export interface Stored {
  record: ProjectRecord;
  files: Files;
}

export function unstored(name: string): Stored {
  const id = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return {
    record: {
      format: FORMAT,
      id,
      name,
      revision: 0,
      files: new Map(),
      modified: Date.now(),
      downloaded: null,
      versions: [],
    },
    files: NO_FILES,
  };
}

/** All the projects in this browser. Every method is one transaction: it happens whole or not at all. */
export class Library {
  private database: Promise<Database> | null = null;
  private readonly channel = new BroadcastChannel("deckpress");

  /** Calls `listener` when another tab changes a project. It gives a function that ends this. */
  watch(listener: (id: string) => void): () => void {
    const receive = (event: MessageEvent): void => listener(event.data as string);
    this.channel.addEventListener("message", receive);
    return () => this.channel.removeEventListener("message", receive);
  }

  /** Every project, the last changed first. */
  async list(): Promise<ProjectRecord[]> {
    return (await (await this.open()).getAll("projects")).sort((a, b) => b.modified - a.modified);
  }

  /** Reads a project. Files that have not changed since `known` are taken from it. */
  async load(id: string, known?: Stored): Promise<Stored | null> {
    return read((await this.open()).transaction(STORES), id, known);
  }

  async loadVersion(known: Stored, revision: number): Promise<Files | null> {
    const transaction = (await this.open()).transaction(STORES);
    const present = await read(transaction, known.record.id, known);
    if (!present?.record.versions.some((version) => version.revision === revision)) return null;
    return apply(present.files, await changesBackTo(transaction, present.record, revision));
  }

  /** Saves changes on top of `base`. It gives null, and saves nothing, if another tab has saved since. */
  save(base: ProjectRecord, changes: readonly Change[], newVersion: boolean): Promise<ProjectRecord | null> {
    return this.change(base.id, async (transaction) => {
      const found = await transaction.objectStore("projects").get(base.id);
      if ((found?.revision ?? 0) !== base.revision) return null;

      const now = Date.now();
      const paths = changes.map(({ path }) => path);
      const versions = found ? await keepVersion(transaction, found, paths, newVersion, now) : [];
      const revision = base.revision + 1;
      const record = { ...(found ?? base), revision, files: new Map(base.files), modified: now, versions };
      for (const { path, bytes } of changes) {
        if (bytes) {
          record.files.set(path, revision);
          await transaction.objectStore("files").put(bytes, [base.id, path]);
        } else {
          record.files.delete(path);
          await transaction.objectStore("files").delete([base.id, path]);
        }
      }
      await transaction.objectStore("projects").put(record, base.id);
      return record;
    });
  }

  update(id: string, details: Partial<Pick<ProjectRecord, "name" | "downloaded">>): Promise<void> {
    return this.change(id, async (transaction) => {
      const record = await transaction.objectStore("projects").get(id);
      if (record) await transaction.objectStore("projects").put({ ...record, ...details }, id);
    });
  }

  remove(id: string): Promise<void> {
    return this.change(id, async (transaction) => {
      await transaction.objectStore("projects").delete(id);
      for (const name of ["files", "history", "extras"] as const) {
        await transaction.objectStore(name).delete(keysUnder(id));
      }
    });
  }

  async extra<Name extends keyof Extras>(id: string, name: Name): Promise<Extras[Name] | undefined> {
    return (await (await this.open()).get("extras", [id, name])) as Extras[Name] | undefined;
  }

  async setExtra<Name extends keyof Extras>(id: string, name: Name, value: Extras[Name] | null): Promise<void> {
    const database = await this.open();
    await (value === null ? database.delete("extras", [id, name]) : database.put("extras", value, [id, name]));
  }

  async close(): Promise<void> {
    this.channel.close();
    (await this.database)?.close();
  }

  private async change<T>(id: string, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const transaction = (await this.open()).transaction(STORES, "readwrite");
    const working = work(transaction).catch((error: unknown) => {
      // A failed request has ended the transaction already, but an error thrown between two requests has not.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [result, done] = await Promise.allSettled([working, transaction.done]);
    if (result.status === "rejected") throw transaction.error ?? result.reason;
    if (done.status === "rejected") throw done.reason;
    this.channel.postMessage(id);
    return result.value;
  }

  private async open(): Promise<Database> {
    try {
      return await (this.database ??= openDatabase(() => (this.database = null)));
    } catch (error) {
      this.database = null;
      throw error;
    }
  }
}

async function read(transaction: Transaction<"readonly">, id: string, known?: Stored): Promise<Stored | null> {
  const record = await transaction.objectStore("projects").get(id);
  if (!record) return null;
  if (record.format > FORMAT) throw new DOMException("The project has a newer format.", "VersionError");
  if (record.revision === known?.record.revision) return { record, files: known.files };
  const entries = [...record.files].map(async ([path, revision]) => {
    const unchanged = known?.record.files.get(path) === revision ? known.files.get(path) : undefined;
    return [path, unchanged ?? (await transaction.objectStore("files").get([id, path]))!] as const;
  });
  return { record, files: new Map(await Promise.all(entries)) };
}

/** Why the browser's store failed, in plain words. */
export function storageProblem(error: unknown): string {
  switch ((error as Error | null)?.name) {
    case "QuotaExceededError":
      return "This browser has no more room for your work.";
    case "VersionError":
      return "Your projects were saved by a newer deckpress. Open the newer one to work on them.";
    default:
      return "This browser does not let deckpress keep your work.";
  }
}
