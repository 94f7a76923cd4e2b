/** What the page and the worker say to each other. */
import type { Calls, Change } from "../../generated/types";

/** A project's files by path. A map and its bytes are never changed, so a changed file is a new array. */
export type Files = ReadonlyMap<string, Uint8Array>;

export type { Change };

export type CallName = keyof Calls;
export type Args<N extends CallName> = Calls[N]["args"];
export type Result<N extends CallName> = Calls[N]["result"];

/** One call, with the changes that bring the worker's copy of the files up to date first. */
export interface Request {
  changes: Change[];
  name: CallName;
  args: unknown;
  reportsProgress: boolean;
}

export interface Progress {
  doing: string;
  done: number;
  total: number;
}

export type Response =
  | { type: "result"; value: unknown }
  | { type: "progress"; progress: Progress }
  /** The core said no, in plain words. */
  | { type: "refused"; message: string }
  /** The core panicked or ran out of memory, and cannot be used again. */
  | { type: "crashed" };

/** A running core: a web worker in the page, or the same code in one thread under test. */
export interface Connection {
  send(request: Request): void;
  close(): void;
}

export type Connect = (receive: (response: Response) => void) => Connection;
