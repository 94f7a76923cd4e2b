import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { callApart } from "../../src/core/apart";
import { NO_FILES, toMap } from "../../src/core/files";
import { deckpress } from "../programs";
import { connect, filesOf } from "./core";

const starters = await callApart(connect, NO_FILES, "starters", {});

test.for(starters)("$id: the app's PDF has the bytes of the command line's", async ({ id }, { onTestFinished }) => {
  const { name, files } = await callApart(connect, NO_FILES, "starter", { id });
  const { pdf } = await callApart(connect, toMap(files), "pdf", { name });
  const zip = await callApart(connect, toMap(files), "pack", { name });

  const folder = mkdtempSync(join(tmpdir(), "deckpress-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { path, bytes } of [...files, { ...zip, path: "project.zip" }]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  for (const source of ["main.cards", "project.zip"]) {
    deckpress(folder, "build", source, "-o", "cards.pdf");
    expect(readFileSync(join(folder, "cards.pdf")).equals(pdf.bytes), `the same bytes from ${source}`).toBe(true);
  }
});

test.for(["no", "yes"])("a cleaned-up drawing has the command line's bytes (low ink: %s)", async (low, context) => {
  const files = filesOf({
    "main.cards": `game plain\nprint { low-ink: ${low} }
      card "A" { art: "p.jpg", art-style: drawing }\ncard "B" { art: "crayon.jpg", art-style: drawing, art-turn: 7 }`,
  });
  const photo = (name: string) => readFileSync(new URL(`../../../tests/pictures/drawing/${name}`, import.meta.url));
  const all = new Map([
    ...files,
    ...["p.jpg", "crayon.jpg"].map((name) => [name, new Uint8Array(photo(name))] as const),
  ]);
  const { pdf } = await callApart(connect, all, "pdf", { name: "main" });

  const folder = mkdtempSync(join(tmpdir(), "deckpress-"));
  context.onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, bytes] of all) writeFileSync(join(folder, path), bytes);
  deckpress(folder, "build", "main.cards", "-o", "cards.pdf");
  expect(readFileSync(join(folder, "cards.pdf")).equals(pdf.bytes)).toBe(true);
});
