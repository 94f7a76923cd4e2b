import { apply } from "../core/files";
import type { Change } from "../core/protocol";
import { Observable } from "../project/observable";
import type { ProjectStore } from "../project/store";
import type { FolderRecord } from "./database";
import { checkSize, isListed, listFolder, readFile, writeFile } from "./disk";

export interface FolderState {
  /** "locked" until the user lets this visit use the folder. */
  status: "linked" | "locked" | "failed";
  name: string;
}

interface Host {
  /** Stores the record, so that a later visit knows which side changed. */
  remember(record: FolderRecord): Promise<void>;
  /** Keeps the project's present files as an earlier version. */
  checkpoint(): Promise<void>;
  /** Says that these files changed on both sides, and that the folder's were taken. */
  onClash(paths: string[]): void;
}

/** How often to look for outside changes, in milliseconds. */
const POLL = 1000;
const ACCESS = { mode: "readwrite" } as const;

const hashes = new WeakMap<Uint8Array, string>();

async function hash(bytes: Uint8Array): Promise<string> {
  if (!hashes.has(bytes)) {
    const digest = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
    hashes.set(bytes, btoa(String.fromCharCode(...new Uint8Array(digest))));
  }
  return hashes.get(bytes)!;
}

/**
 * Keeps a project and a real folder the same. Each file is compared with what the two last agreed on, and the side
 * that changed it wins. If both did, the folder wins and the app's file is kept as an earlier version.
 */
export class FolderLink extends Observable<FolderState> {
  private readonly read = new Map<string, { stamp: string; bytes: Uint8Array }>();
  private readonly control = new AbortController();
  private wake = (): void => {};
  private readonly running: Promise<unknown>;

  constructor(
    private readonly record: FolderRecord,
    private readonly store: ProjectStore,
    private readonly host: Host,
    project: string,
  ) {
    super({ status: "linked", name: record.handle.name });
    // Only one tab looks after the folder. It hears of the other tabs' changes through the browser's store.
    this.running = navigator.locks
      .request(`deckpress folder ${project}`, { signal: this.control.signal }, () => this.watch())
      .catch(() => {});
  }

  /** Asks the user to let this visit use the folder. It must be called from a click. */
  async unlock(): Promise<void> {
    await this.record.handle.requestPermission(ACCESS);
    this.wake();
  }

  /** Writes what is still to be written, and lets go of the folder. */
  async close(): Promise<void> {
    this.control.abort();
    this.wake();
    await this.running;
  }

  private async watch(): Promise<void> {
    const unsubscribe = this.store.subscribe(() => this.wake());
    for (let closing = false; !closing;) {
      closing = this.control.signal.aborted;
      const { files } = this.store.state;
      const status = await this.sync().catch(() => "failed" as const);
      if (status !== this.state.status) this.set({ status });
      if (this.control.signal.aborted || files !== this.store.state.files) continue;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, POLL);
      });
    }
    unsubscribe();
  }

  private async sync(): Promise<FolderState["status"]> {
    const { handle, agreed } = this.record;
    if ((await handle.queryPermission(ACCESS)) !== "granted") return "locked";
    const ours = this.store.state.files;
    const theirs = await this.readFolder();
    const incoming: (Change & { hash: string | undefined })[] = [];
    const clashes: string[] = [];
    let changed = false;
    const agree = (path: string, value: string | undefined): void => {
      changed ||= agreed.get(path) !== value;
      if (value) agreed.set(path, value);
      else agreed.delete(path);
    };

    try {
      for (const path of [...new Set([...ours.keys(), ...theirs.keys(), ...agreed.keys()])].filter(isListed)) {
        const [here, there] = [ours.get(path), theirs.get(path)];
        const [hereHash, thereHash] = [here && (await hash(here)), there && (await hash(there))];
        if (hereHash !== thereHash && thereHash !== agreed.get(path)) {
          incoming.push({ path, bytes: there ?? null, hash: thereHash });
          if (hereHash !== agreed.get(path)) clashes.push(path);
          continue;
        }
        if (hereHash !== thereHash) {
          this.read.delete(path);
          await writeFile(handle, path, here ?? null);
        }
        agree(path, hereHash);
      }

      if (incoming.length === 0) return "linked";
      if (clashes.length > 0) await this.host.checkpoint();
      if (await this.store.adopt(ours, apply(ours, incoming))) {
        for (const change of incoming) agree(change.path, change.hash);
        if (clashes.length > 0) this.host.onClash(clashes);
      }
      return "linked";
    } finally {
      if (changed) await this.host.remember(this.record);
    }
  }

  /** The folder's files. Only those whose time or size has changed are read again. */
  private async readFolder(): Promise<Map<string, Uint8Array>> {
    const listing = await listFolder(this.record.handle);
    checkSize(listing);
    const files = new Map<string, Uint8Array>();
    for (const [path, file] of listing) {
      const stamp = `${file.lastModified} ${file.size}`;
      if (this.read.get(path)?.stamp !== stamp) this.read.set(path, { stamp, bytes: await readFile(file) });
      files.set(path, this.read.get(path)!.bytes);
    }
    return files;
  }
}
