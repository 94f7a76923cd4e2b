import { expect, test } from "vitest";
import type { Connect } from "../../src/core/protocol";
import { ProjectStore } from "../../src/project/store";
import { connect, filesOf, textsOf } from "./core";

const game = (name: string) => `game thingamabobers\n\ncard "${name}" { hearts: 5, attack: 2, defense: 1 }\n`;
const write = (name: string) => ({ op: "write", path: "main.cards", text: game(name) }) as const;
const names = (store: ProjectStore) => store.state.view?.cards.map(({ name }) => name);

/** The real core, except that it crashes or hangs when asked to show a card named Poison. */
function fragile(how: "crash" | "hang", started: unknown[] = []): Connect {
  return (receive) => {
    const real = connect(receive);
    let poisoned = false;
    started.push(real);
    return {
      close: () => real.close(),
      send(request) {
        for (const { bytes } of request.changes) poisoned = Buffer.from(bytes ?? []).includes("Poison");
        if (!poisoned || request.name !== "view") real.send(request);
        else if (how === "crash") setImmediate(() => receive({ type: "crashed" }));
      },
    };
  };
}

test.for(["crash", "hang"] as const)("files that make the core %s are kept, and undo leads out", async (how) => {
  const started: unknown[] = [];
  const store = new ProjectStore(fragile(how, started), filesOf({ "main.cards": game("Toast") }), undefined, 5000);
  await store.edit(write("Poison"));
  expect(store.state.failure).toMatch(how === "crash" ? /too much/ : /too long/);
  expect(textsOf(store.state.files)).toEqual({ "main.cards": game("Poison") });

  await store.undo();
  expect([store.state.failure, names(store)]).toEqual([null, ["Toast"]]);
  expect(started).toHaveLength(how === "crash" ? 3 : 2);
});

test("a run of typing is one step for undo, and its last value wins", async () => {
  const store = new ProjectStore(connect, filesOf({ "main.cards": game("T") }));
  await Promise.all(["To", "Toa", "Toast"].map((name) => store.edit(write(name), { merge: "name" })));
  expect(names(store)).toEqual(["Toast"]);
  await store.undo();
  expect([names(store), store.state.canUndo]).toEqual([["T"], false]);
});

test("a refused edit changes nothing", async () => {
  const files = filesOf({ "main.cards": game("Toast") });
  const store = new ProjectStore(connect, files);
  await store.settled();
  await expect(store.edit({ op: "rename", target: store.state.view!.cards[0]!.id, name: "" })).rejects.toThrow(/name/);
  expect(store.state.files).toBe(files);
});
