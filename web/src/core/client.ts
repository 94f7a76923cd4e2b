import { diff, NO_FILES } from "./files";
import type { Args, CallName, Connect, Connection, Files, Progress, Response, Result } from "./protocol";

/** The core crashed or hung on a call, and was started again. */
export class CoreFailure extends Error {}

export interface CallOptions {
  /** Waits until no other call does: for thumbnails, which must not hold up typing. */
  background?: boolean;
  /** Withdraws the call if it has not started yet. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Job extends CallOptions {
  name: CallName;
  args: unknown;
  retried: boolean;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** How long a call may take, in milliseconds, before the core counts as hung. */
const TIME_LIMIT = 30_000;

const stopped = (): Error => new DOMException("The work was stopped.", "AbortError");

export const wasStopped = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

/**
 * Typed calls to the core. One call runs at a time and the rest wait here, so that they can be reordered or
 * withdrawn, and a crash has one cause. The worker holds only a copy of the files, so a new one loses nothing.
 */
export class CoreClient {
  private connection: Connection | null = null;
  private sent: Files = NO_FILES;
  private waiting: Job[] = [];
  private running: Job | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly connect: Connect,
    private readonly files: () => Files = () => NO_FILES,
    private readonly timeLimit: number | null = TIME_LIMIT,
  ) {}

  call<N extends CallName>(name: N, args: Args<N>, options: CallOptions = {}): Promise<Result<N>> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ ...options, name, args, retried: false, resolve, reject });
      this.startNext();
    });
  }

  /** Ends the worker and every call. A later call starts a new worker. */
  stop(): void {
    const jobs = [this.finish(), ...this.waiting.splice(0)];
    this.disconnect();
    for (const job of jobs) job?.reject(stopped());
  }

  private startNext(): void {
    if (this.running) return;
    for (const job of this.waiting) if (job.signal?.aborted) job.reject(stopped());
    const wanted = this.waiting.filter((job) => !job.signal?.aborted);
    const job = wanted.find((job) => !job.background) ?? wanted[0];
    this.waiting = wanted.filter((other) => other !== job);
    if (!job) return;

    this.running = job;
    if (this.timeLimit !== null) this.timer = setTimeout(() => this.hung(), this.timeLimit);
    const files = this.files();
    const changes = diff(this.sent, files);
    this.sent = files;
    this.connection ??= this.open();
    this.connection.send({ changes, name: job.name, args: job.args, reportsProgress: !!job.onProgress });
  }

  private open(): Connection {
    const connection = this.connect((response) => this.connection === connection && this.receive(response));
    return connection;
  }

  private receive(response: Response): void {
    if (response.type === "progress") return this.running?.onProgress?.(response.progress);
    const job = this.finish();
    if (response.type === "crashed") {
      this.disconnect();
      // The crash may have had another cause, such as a browser short of memory, so a call gets one more try.
      if (job?.retried === false) this.waiting.unshift({ ...job, retried: true });
      else job?.reject(new CoreFailure("Something here was too much for deckpress, so it stopped and started again."));
    } else if (response.type === "refused") job?.reject(new Error(response.message));
    else job?.resolve(response.value);
  }

  private hung(): void {
    const job = this.finish();
    this.disconnect();
    job?.reject(new CoreFailure("Something here took too long, so deckpress stopped and started again."));
  }

  private finish(): Job | null {
    const job = this.running;
    this.running = null;
    clearTimeout(this.timer);
    // Not at once: the caller's next step, such as the view after an edit, goes before waiting thumbnails.
    setTimeout(() => this.startNext());
    return job;
  }

  private disconnect(): void {
    this.connection?.close();
    this.connection = null;
    this.sent = NO_FILES;
  }
}
