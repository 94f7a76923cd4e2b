import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { callApart } from "../../src/core/apart";
import { NO_FILES, toMap } from "../../src/core/files";
import { deckpress } from "../programs";
import { connect } from "./core";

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
