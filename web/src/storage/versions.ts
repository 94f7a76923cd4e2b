/** Earlier versions of a project. Each is stored as its difference from the next, so a picture is stored once. */
import type { Change } from "../core/protocol";
import { keysUnder, type ProjectRecord, type Transaction, type Version } from "./database";

export const MOST_VERSIONS = 60;
/** How many milliseconds of steady work go into one version. */
const INTERVAL = 5 * 60_000;

/** Call before `paths` are overwritten. It keeps their old bytes, and gives the project's list of versions. */
export async function keepVersion(
  transaction: Transaction,
  project: ProjectRecord,
  paths: readonly string[],
  startNew: boolean,
  now: number,
): Promise<Version[]> {
  const history = transaction.objectStore("history");
  const last = project.versions.at(-1);
  const reuse = last && !startNew && now - last.until < INTERVAL;
  const version = reuse ? last : { revision: project.revision, time: project.modified, until: now };
  for (const path of paths) {
    if (await history.getKey([project.id, version.revision, path])) continue;
    const old = await transaction.objectStore("files").get([project.id, path]);
    await history.put(old ?? null, [project.id, version.revision, path]);
  }
  return reuse ? project.versions : thin(transaction, project.id, [...project.versions, version], now);
}

/** Past the limit, drops the version that is closest to its neighbours for its age. The first always stays. */
async function thin(transaction: Transaction, id: string, versions: Version[], now: number): Promise<Version[]> {
  if (versions.length <= MOST_VERSIONS) return versions;
  const candidates = versions.slice(1, -1).map((version, at) => {
    const [older, newer] = [versions[at]!, versions[at + 2]!];
    return { version, older, worth: (newer.time - older.time) / (now - version.time + 1) };
  });
  const { version, older } = candidates.reduce((least, next) => (next.worth < least.worth ? next : least));

  const history = transaction.objectStore("history");
  for (const { path, bytes } of await difference(transaction, id, version.revision)) {
    if (!(await history.getKey([id, older.revision, path]))) await history.put(bytes, [id, older.revision, path]);
  }
  await history.delete(keysUnder(id, version.revision));
  return versions.filter((other) => other !== version);
}

/** The changes that turn the project's stored files into those of an earlier version. */
export async function changesBackTo(
  transaction: Transaction<"readonly">,
  project: ProjectRecord,
  revision: number,
): Promise<Change[]> {
  const changes = new Map<string, Change>();
  for (const version of project.versions.filter((version) => version.revision >= revision).reverse()) {
    for (const change of await difference(transaction, project.id, version.revision)) changes.set(change.path, change);
  }
  return [...changes.values()];
}

async function difference(
  transaction: Transaction | Transaction<"readonly">,
  id: string,
  revision: number,
): Promise<Change[]> {
  const history = transaction.objectStore("history");
  const range = keysUnder(id, revision);
  const [keys, values] = await Promise.all([history.getAllKeys(range), history.getAll(range)]);
  return keys.map(([, , path], at) => ({ path, bytes: values[at] ?? null }));
}
