import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { IDBFactory } from "fake-indexeddb";
import { openDB } from "idb";
import { afterEach, beforeEach, expect, test } from "vitest";
import { diff } from "../../src/core/files";
import { ProjectStore } from "../../src/project/store";
import { Autosave } from "../../src/storage/autosave";
import { Library, storageProblem, type Stored, unstored } from "../../src/storage/library";
import { MOST_VERSIONS } from "../../src/storage/versions";
import { connect, filesOf, textsOf } from "./core";

let library: Library;
beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  library = new Library();
});
afterEach(() => library.close().catch(() => {}));

async function save({ record, files }: Stored, texts: Record<string, string>): Promise<Stored> {
  const next = filesOf(texts);
  return { record: (await library.save(record, diff(files, next), true))!, files: next };
}

/** Fills the browser's store as an app of that format left it. In the file, maps and bytes are tagged. */
async function thaw(format: number): Promise<void> {
  const text = readFileSync(new URL(`../frozen/store-${format}.json`, import.meta.url), "utf8");
  const stores = JSON.parse(text, (_, value: { map?: [string, number][]; bytes?: string } | null) =>
    value?.map instanceof Array ? new Map(value.map) : value?.bytes ? new TextEncoder().encode(value.bytes) : value,
  ) as Record<string, [IDBValidKey, unknown][]>;
  const database = await openDB("deckpress", format, {
    upgrade: (created) => Object.keys(stores).forEach((name) => created.createObjectStore(name)),
  });
  for (const [name, rows] of Object.entries(stores))
    for (const [key, value] of rows) await database.put(name, value, key);
  database.close();
}

test("a store of format 1 opens whole, and can be saved on", async () => {
  await thaw(1);
  const [record] = await library.list();
  expect(record).toMatchObject({ name: "Kitchen", downloaded: 1798200000000 });
  const stored = (await library.load(record!.id))!;
  const store = new ProjectStore(connect, stored.files);
  await store.settled();
  expect(store.state.view).toMatchObject({ cards: [{ name: "Toast", values: { art: "toast.svg" } }], diagnostics: [] });
  expect(await library.extra(record!.id, "cover")).toContain("<svg");

  const later = await save(stored, { "main.cards": "game thingamabobers\n" });
  expect(textsOf((await library.loadVersion(later, 1))!)).toEqual({
    "main.cards": 'game thingamabobers\n\ncard "Bread" { hearts: 5, attack: 2, defense: 1 }\n',
  });
  expect(textsOf((await library.loadVersion(later, 2))!)).toEqual(textsOf(stored.files));
});

test("a store of a newer format is left alone, and the user is told", async () => {
  (await openDB("deckpress", 99)).close();
  expect(await library.list().catch(storageProblem)).toMatch(/newer deckpress/);
});

test("versions are thinned out, and each that stays is exactly as it was", async () => {
  const texts = (revision: number) => ({ "main.cards": `${revision}`, [`${revision % 7}.svg`]: `art ${revision}` });
  let stored = unstored("Many");
  for (let revision = 1; revision <= 2 * MOST_VERSIONS; revision++) stored = await save(stored, texts(revision));
  const { versions } = stored.record;
  expect([versions.length, versions[0]?.revision]).toEqual([MOST_VERSIONS, 1]);
  for (const { revision } of versions) {
    expect(textsOf((await library.loadVersion(stored, revision))!)).toEqual(texts(revision));
  }
});

test("of two tabs that save at the same moment, the later goes on in a copy", async () => {
  const stored = await save(unstored("Shared"), { "main.cards": "// both" });
  const tabs = ["// first", "// second"].map((text) => {
    const store = new ProjectStore(connect, stored.files);
    void store.write(diff(stored.files, filesOf({ "main.cards": text })));
    return new Autosave(library, store, stored);
  });
  await Promise.all(tabs.map((tab) => tab.close()));
  const kept = await Promise.all((await library.list()).map(async ({ id }) => (await library.load(id))!));
  expect(kept.map(({ record }) => record.name).sort()).toEqual(["Shared", "Shared (copy)"]);
  expect(kept.map(({ files }) => textsOf(files)["main.cards"]).sort()).toEqual(["// first", "// second"]);
});
