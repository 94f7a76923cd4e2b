import type { Edit, ProjectView } from "../../generated/types";
import { CoreClient, wasStopped } from "../core/client";
import { apply } from "../core/files";
import type { Change, Connect, Files, Result } from "../core/protocol";
import { Observable } from "./observable";
import { share } from "./share";

export interface StoreState {
  files: Files;
  /** The core's latest view of the files. It is null until the first one comes. */
  view: ProjectView | null;
  /** The files that `view` shows. They are behind `files` for a moment after each change. */
  viewed: Files | null;
  /** Why the core cannot show the present files. `view` is then the last good one. */
  failure: string | null;
  /** Whether a change has been asked for that is not in `files` yet. */
  pending: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export interface ChangeOptions {
  /**
   * Names a run of typing or dragging, such as "card-3/name". While the core is busy only the newest change of a
   * run is sent, so each must stand on its own ("set to 7", not "add 1"). A run is one step for undo.
   */
  merge?: string;
}

/** The files on the other side of an undo or a redo, and where in the app the change was made. */
interface Step {
  files: Files;
  place: string;
}

interface Task {
  merge: string | undefined;
  run: () => unknown;
  callers: { resolve(value: unknown): void; reject(error: unknown): void }[];
}

const UNDO_STEPS = 500;
/** A pause of this many milliseconds ends a run of typing. */
const PAUSE = 1500;

/**
 * An open project: its files, the core's view of them, and undo. Changes are made one at a time, in the order they
 * were asked for, and each promise settles once the view shows its change.
 */
export class ProjectStore extends Observable<StoreState> {
  readonly core: CoreClient;
  private readonly tasks: Task[] = [];
  private working = false;
  private past: Step[] = [];
  private future: Step[] = [];
  private run: { merge: string | undefined; time: number } | null = null;

  constructor(
    connect: Connect,
    files: Files,
    private readonly place: () => string = () => "",
    timeLimit?: number,
  ) {
    super({ files, view: null, viewed: null, failure: null, pending: false, canUndo: false, canRedo: false });
    this.core = new CoreClient(connect, () => this.state.files, timeLimit);
    void this.settled();
  }

  /** Has the core change the files. It rejects with a plain message if the core refuses. */
  edit(edit: Edit, { merge }: ChangeOptions = {}): Promise<Result<"edit">> {
    const place = this.place();
    return this.enqueue(merge, async () => {
      const result = await this.core.call("edit", { edit });
      this.commit(result.changes, place, merge);
      return result;
    });
  }

  /** Writes or removes whole files, as one step for undo. */
  write(changes: readonly Change[], { merge }: ChangeOptions = {}): Promise<void> {
    const place = this.place();
    return this.enqueue(merge, () => this.commit(changes, place, merge));
  }

  /** Writes files that undo leaves alone, such as the record of what was printed. */
  keep(changes: readonly Change[]): Promise<void> {
    return this.enqueue(undefined, () => {
      for (const step of [...this.past, ...this.future]) step.files = apply(step.files, changes);
      this.show(apply(this.state.files, changes));
    });
  }

  /**
   * Takes changes made in another tab or program, unless the files are no longer `expected`.
   * Undo starts afresh, since going back would wipe out the other's work.
   */
  adopt(expected: Files, files: Files): Promise<boolean> {
    return this.enqueue(undefined, () => {
      if (this.state.files !== expected) return false;
      if (files === expected) return true;
      this.past = [];
      this.future = [];
      this.run = null;
      this.show(files);
      return true;
    });
  }

  /** Goes back one step, and gives the place where that step was made. */
  undo(): Promise<string | null> {
    return this.enqueue(undefined, () => this.travel(this.past, this.future));
  }

  redo(): Promise<string | null> {
    return this.enqueue(undefined, () => this.travel(this.future, this.past));
  }

  /** Resolves once everything asked for so far is in the view. */
  settled(): Promise<void> {
    return this.enqueue(undefined, () => undefined);
  }

  private commit(changes: readonly Change[], place: string, merge: string | undefined): void {
    const files = apply(this.state.files, changes);
    if (files === this.state.files) return;
    const time = Date.now();
    const continues = merge !== undefined && this.run?.merge === merge && time - this.run.time < PAUSE;
    if (!continues) this.past = [...this.past.slice(1 - UNDO_STEPS), { files: this.state.files, place }];
    this.future = [];
    this.run = { merge, time };
    this.show(files);
  }

  private travel(from: Step[], to: Step[]): string | null {
    const step = from.pop();
    if (!step) return null;
    to.push({ files: this.state.files, place: step.place });
    this.run = null;
    this.show(step.files);
    return step.place;
  }

  private show(files: Files): void {
    this.set({ files, canUndo: this.past.length > 0, canRedo: this.future.length > 0 });
  }

  private enqueue<T>(merge: string | undefined, run: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const replaced = merge !== undefined && this.tasks.at(-1)?.merge === merge ? this.tasks.pop() : undefined;
      this.tasks.push({ merge, run, callers: [...(replaced?.callers ?? []), { resolve, reject }] });
      if (!this.state.pending) this.set({ pending: true });
      if (!this.working) void this.work();
    });
  }

  private async work(): Promise<void> {
    this.working = true;
    for (let task; (task = this.tasks.shift());) {
      const [outcome] = await Promise.allSettled([Promise.resolve().then(task.run)]);
      this.set({ pending: this.tasks.length > 0 });
      await this.refresh();
      for (const caller of task.callers) {
        if (outcome.status === "fulfilled") caller.resolve(outcome.value);
        else caller.reject(outcome.reason);
      }
      // The page asks for the redrawn card now, so that fast typing cannot keep it waiting.
      if (this.tasks.length > 0) await new Promise((resume) => setTimeout(resume));
    }
    this.working = false;
  }

  /** Asks for the view once for each state of the files, so that files which crash the core cause no loop. */
  private async refresh(): Promise<void> {
    const { files, viewed } = this.state;
    if (files === viewed) return;
    try {
      const view = await this.core.call("view", {});
      this.set({ view: share(this.state.view, view), viewed: files, failure: null });
    } catch (error) {
      if (!wasStopped(error)) this.set({ viewed: files, failure: (error as Error).message });
    }
  }
}
