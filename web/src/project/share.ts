type Plain = Record<string, unknown>;

const isPlain = (value: unknown): value is Plain =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

const idOf = (value: unknown): unknown => (isPlain(value) ? value.id : undefined);

/**
 * Gives a value equal to `next` that reuses every unchanged part of `previous`.
 * A card that did not change is then the same object as before, and React skips it.
 */
export function share<T>(previous: unknown, next: T): T {
  if (Array.isArray(previous) && Array.isArray(next)) {
    const byId = new Map<unknown, unknown>(previous.map((item, at) => [idOf(item) ?? at, item]));
    const items = next.map((item: unknown, at) => share(byId.get(idOf(item) ?? at), item));
    const same = items.length === previous.length && items.every((item, at) => item === previous[at]);
    return (same ? previous : items) as T;
  }
  if (isPlain(previous) && isPlain(next)) {
    const entries = Object.entries(next).map(([key, value]) => [key, share(previous[key], value)] as const);
    const same =
      entries.length === Object.keys(previous).length && entries.every(([key, value]) => value === previous[key]);
    return (same ? previous : Object.fromEntries(entries)) as T;
  }
  return next;
}
