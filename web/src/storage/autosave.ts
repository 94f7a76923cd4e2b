import { diff } from "../core/files";
import type { Files } from "../core/protocol";
import { Observable } from "../project/observable";
import type { ProjectStore } from "../project/store";
import type { ProjectRecord } from "./database";
import { type Library, storageProblem, type Stored, unstored } from "./library";

export interface SaveState extends Stored {
  /** Why the last save failed. */
  problem: string | null;
}

/** A change that takes away more than this many bytes is a deletion, and the version before it is kept. */
const DELETION = 40;

/**
 * Keeps an open project and the browser's store in step: it saves each change at once, and follows other tabs.
 * If two tabs change the project at the same moment, the later one goes on in a copy, so neither loses anything.
 */
export class Autosave extends Observable<SaveState> {
  private queue = Promise.resolve();
  private queued = false;
  private newVersion = true;
  private readonly endings: (() => void)[];

  constructor(
    private readonly library: Library,
    private readonly store: ProjectStore,
    stored: Stored,
    private readonly onCopied: () => void = () => {},
  ) {
    super({ ...stored, problem: null });
    let seen: Files | null = null;
    const changed = (): void => {
      if (seen !== store.state.files) void this.sync();
      seen = store.state.files;
    };
    this.endings = [store.subscribe(changed), library.watch((id) => id === this.state.record.id && void this.sync())];
    changed();
  }

  /** Whether closing the page now would lose something. */
  get unsaved(): boolean {
    return this.store.state.pending || this.store.state.files !== this.state.files;
  }

  /** Saves what is new here, or else takes what is new in the store. It never rejects: see `problem`. */
  sync(): Promise<void> {
    if (this.queued) return this.queue;
    this.queued = true;
    return this.inTurn(async () => {
      this.queued = false;
      try {
        await (this.store.state.files === this.state.files ? this.follow() : this.save());
      } catch (error) {
        if (this.store.state.files !== this.state.files) this.set({ problem: storageProblem(error) });
      }
    });
  }

  /** Saves the files as they are now, and has the next change keep them as an earlier version. */
  async checkpoint(): Promise<void> {
    await this.store.settled();
    await this.sync();
    this.newVersion = true;
  }

  update(details: Partial<Pick<ProjectRecord, "name" | "downloaded">>): Promise<void> {
    return this.inTurn(async () => {
      this.set({ record: { ...this.state.record, ...details } });
      // If the store is failing, the next save says so.
      await this.library.update(this.state.record.id, details).catch(() => {});
    });
  }

  async close(): Promise<void> {
    await this.checkpoint();
    for (const end of this.endings) end();
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(work));
  }

  private async save(): Promise<void> {
    const { files } = this.store.state;
    const newVersion = this.newVersion || size(this.state.files) - size(files) > DELETION;
    const record = await this.library.save(this.state.record, diff(this.state.files, files), newVersion);
    if (record) {
      this.newVersion = this.state.record.revision === 0;
      this.set({ record, files, problem: null });
    } else {
      this.set(unstored(`${this.state.record.name} (copy)`));
      this.onCopied();
      await this.save();
    }
  }

  private async follow(): Promise<void> {
    const known = this.state;
    const stored = await this.library.load(known.record.id, known);
    if (stored && (stored.files === known.files || (await this.store.adopt(known.files, stored.files)))) {
      this.set({ ...stored, problem: null });
    }
  }
}

function size(files: Files): number {
  return [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
}
