import type { File } from "../../generated/types";
import type { Change, Files } from "./protocol";

export const NO_FILES: Files = new Map();

/** The changes that turn `before` into `after`. */
export function diff(before: Files, after: Files): Change[] {
  if (before === after) return [];
  const changes: Change[] = [];
  for (const [path, bytes] of after) if (before.get(path) !== bytes) changes.push({ path, bytes });
  for (const path of before.keys()) if (!after.has(path)) changes.push({ path, bytes: null });
  return changes;
}

/** `files` with the changes made. It is the very same map if they change nothing. */
export function apply(files: Files, changes: readonly Change[]): Files {
  const real = changes.filter(({ path, bytes }) => !sameBytes(files.get(path), bytes ?? undefined));
  if (real.length === 0) return files;
  const next = new Map(files);
  for (const { path, bytes } of real) {
    if (bytes) next.set(path, bytes);
    else next.delete(path);
  }
  return next;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (a === b) return true;
  return a !== undefined && b !== undefined && a.length === b.length && a.every((byte, at) => byte === b[at]);
}

export function toMap(files: readonly File[]): Files {
  return new Map(files.map(({ path, bytes }) => [path, bytes]));
}

export function toList(files: Files): File[] {
  return [...files].map(([path, bytes]) => ({ path, bytes }));
}

export function toBlob(bytes: Uint8Array, type = ""): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}
