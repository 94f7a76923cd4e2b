/** Hundreds of seeded edits, undos and reloads, through the app's own store and autosave, with the real core. */
import "fake-indexeddb/auto";
import { afterAll, expect, test } from "vitest";
import type { Edit, Field, ProjectView } from "../../generated/types";
import { callApart } from "../../src/core/apart";
import { NO_FILES, toMap } from "../../src/core/files";
import { ProjectStore } from "../../src/project/store";
import { Autosave } from "../../src/storage/autosave";
import { Library, unstored } from "../../src/storage/library";
import { connect, textsOf } from "./core";

const STEPS = Number(process.env.STEPS ?? 200);
const SEED = Number(process.env.SEED ?? 1);
const WORDS = ["Toast", 'a "quoted" word', "back\\slash", "} card {", "// no comment", "a, b: c", "Größe 🐉", "=1+1"];

const library = new Library();
afterAll(() => library.close());

class Dice {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }
}

/** An edit, and what the forms must show after it. */
type Move = [edit: Edit, check: (view: ProjectView) => void];

function valueFor({ control }: Field, dice: Dice): string | undefined {
  if (control.type === "number") return String(dice.below(12));
  if (control.type === "text") return dice.pick(control.long ? [...WORDS, "two\nlines"] : WORDS);
  if (control.type === "choice") return dice.pick(control.choices)?.value;
  if (control.type === "color") return `#${(0x100000 + dice.below(0xefffff)).toString(16)}`;
  return undefined;
}

/** The edits that the forms offer now. */
function moves({ game, cards, decks }: ProjectView, dice: Dice, step: number): Move[] {
  const own = cards.filter(({ origin }) => origin === "cardFile" || origin === "csv");
  const card = dice.pick(own);
  const deck = dice.pick(decks.filter(({ readOnly }) => !readOnly));
  const name = `${dice.pick(WORDS)} ${step}`;
  const cardsGrowBy = (more: number) => (view: ProjectView) => expect(view.cards).toHaveLength(cards.length + more);
  const decksGrowBy = (more: number) => (view: ProjectView) => expect(view.decks).toHaveLength(decks.length + more);
  const found: Move[] = [[{ op: "addCard", kind: dice.pick(game.cardKinds)!.name }, cardsGrowBy(1)]];
  if (decks.length < 3) found.push([{ op: "addDeck" }, decksGrowBy(1)]);
  else if (deck) found.push([{ op: "remove", target: deck.id }, decksGrowBy(-1)]);
  if (!card) return found;

  const now = (view: ProjectView) => view.cards.find(({ id }) => id === card.id)!;
  const lost = (all: ProjectView["decks"]) => all.flatMap(({ entries }) => entries).filter(({ card }) => !card);
  found.push(
    [{ op: "duplicate", target: card.id }, cardsGrowBy(1)],
    [{ op: "remove", target: card.id }, cardsGrowBy(-1)],
    [
      { op: "rename", target: card.id, name },
      (view) => expect([now(view).name, lost(view.decks)]).toEqual([name, lost(decks)]),
    ],
    [{ op: "format", path: "main.cards" }, (view) => expect(now(view).values).toEqual(card.values)],
  );
  for (const field of game.cardKinds.find(({ name }) => name === card.kind)?.fields ?? []) {
    const value = field.optional && dice.below(4) === 0 ? null : valueFor(field, dice);
    if (value === undefined) continue;
    const values = { ...card.values, [field.key]: value ?? undefined };
    found.push([
      { op: "set", target: card.id, key: field.key, value },
      (view) => expect(now(view).values).toEqual(values),
    ]);
  }
  if (deck) {
    const count = dice.below(4);
    const entries = (view: ProjectView) => view.decks.find(({ id }) => id === deck.id)!.entries;
    found.push([
      { op: "setCount", deck: deck.id, card: card.name, count },
      (view) => expect(entries(view).find(({ name }) => name === card.name)?.count ?? 0).toBe(count),
    ]);
  }
  const [kind, power] = [dice.pick(game.powerKinds), dice.pick(card.powers)];
  const powersGrowBy = (more: number) => (view: ProjectView) =>
    expect(now(view).powers).toHaveLength(card.powers.length + more);
  if (kind && card.origin === "cardFile")
    found.push([{ op: "addPower", card: card.id, kind: kind.name }, powersGrowBy(1)]);
  if (power && card.origin === "cardFile") {
    const wording = (view: ProjectView) => now(view).powers.find(({ id }) => id === power.id)?.values.text;
    found.push(
      [{ op: "remove", target: power.id }, powersGrowBy(-1)],
      [{ op: "set", target: power.id, key: "text", value: name }, (view) => expect(wording(view)).toBe(name)],
    );
  }
  return found;
}

const starters = (await callApart(connect, NO_FILES, "starters", {})).filter(({ sample }) => !sample);

test.for(starters.map(({ id }, at) => [id, SEED * 100 + at] as const))("%s, seed %i", async ([id, seed]) => {
  const dice = new Dice(seed);
  const project = await callApart(connect, NO_FILES, "starter", { id });
  let store = new ProjectStore(connect, toMap(project.files));
  let autosave = new Autosave(library, store, unstored(project.name));
  // The files that undo and redo must lead to, kept apart from the store's own steps.
  let [past, future]: Record<string, string>[][] = [[], []];
  let edits = 0;

  for (let step = 0; step < STEPS; step++) {
    await store.settled();
    const [before, shown] = [textsOf(store.state.files), store.state.view!];
    const roll = dice.below(20);
    if (roll < 5) {
      const [from, to] = roll < 3 ? [past!, future!] : [future!, past!];
      await (roll < 3 ? store.undo() : store.redo());
      if (from.length > 0) to.push(before);
      expect(textsOf(store.state.files)).toEqual(from.pop() ?? before);
    } else if (roll === 5) {
      await autosave.close();
      store.core.stop();
      const stored = (await library.load(autosave.state.record.id))!;
      store = new ProjectStore(connect, stored.files);
      autosave = new Autosave(library, store, stored);
      [past, future] = [[], []];
      await store.settled();
      expect(textsOf(stored.files)).toEqual(before);
      expect(store.state.view).toEqual(shown);
    } else {
      const [edit, check] = dice.pick(moves(shown, dice, step))!;
      try {
        const { changes } = await store.edit(edit);
        check(store.state.view!);
        expect(store.state.view!.diagnostics.filter(({ code }) => code === "syntax")).toEqual([]);
        if (changes.length > 0) [past, future, edits] = [[...past!, before], [], edits + 1];
      } catch (cause) {
        throw new Error(`step ${step}: ${JSON.stringify(edit)} on\n${Object.values(before).join("\n")}`, { cause });
      }
    }
    expect([store.state.failure, store.state.view?.readable]).toEqual([null, true]);
  }
  expect(edits).toBeGreaterThan(STEPS / 3);
  await autosave.close();
});
