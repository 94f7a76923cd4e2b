import { expect, test } from "vitest";
import { CoreClient } from "../../src/core/client";
import { suggest } from "../../src/screens/power/suggest";
import { connect } from "./core";

const core = new CoreClient(connect);
const forms = await core.call("effects", { power: null });
const lines = (typed: string) => suggest(forms, typed).map(({ line }) => line);

test("a half-typed word is finished, whatever its letter case or article", () => {
  expect(lines("he")).toEqual(["heal "]);
  expect(lines("Stun an enemy f")).toEqual(["Stun an enemy for "]);
  expect(lines("deal 12 damage to ene")).toEqual(["deal 12 damage to enemy ", "deal 12 damage to enemies "]);
  expect(lines("juggle")).toEqual([]);
});

test("taking suggestions to the end gives a line that the core reads", async () => {
  for (const form of forms) {
    let line = "";
    for (let next; (next = suggest([form], line)[0]);) line = next.line;
    expect((await core.call("readEffect", { line: line.trim() }))?.form, line).toBe(form.id);
  }
});
