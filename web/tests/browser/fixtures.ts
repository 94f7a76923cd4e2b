/** Small projects and pictures, and the steps that several files of scenarios share. */
import { crc32, deflateSync } from "node:zlib";
import type { Locator } from "playwright-core";
import type { App } from "./harness";

export const card = (name: string, more = ""): string =>
  `card "${name}" {\n  hearts: 5\n  attack: 2\n  defense: 1\n${more}}\n`;

export const PETS = `// Our pets\ngame thingamabobers\n\n${card("Biscuit")}\n${card("Pickle")}`;

/** A PNG of one colour. With `rows` less than `height`, it only claims to be that large. */
export function png(width: number, height: number, rgba = [228, 42, 69, 255], rows = height): Buffer {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const row = Buffer.concat([Buffer.of(0), Buffer.alloc(4 * width, Buffer.from(rgba))]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.of(8, 6, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.alloc(row.length * rows, row))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export const editor = (app: App): Locator => app.page.getByRole("textbox", { name: /^Text of/ });
export const toast = (app: App, words: string | RegExp): Locator => app.page.locator(".toast", { hasText: words });

/** Opens a project of two cards, on one of its screens. */
export async function openPets(app: App, screen?: string, text = PETS): Promise<void> {
  await app.open({ "pets.cards": text });
  if (screen) await app.go(screen);
}

/** Adds to the end of the open file, as a paste does. */
export async function append(app: App, text: string): Promise<void> {
  await editor(app).press("Control+End");
  await app.page.keyboard.insertText(text);
  await app.settled();
}

/** Opens a card's form on the Cards screen. */
export async function openCard(app: App, name: string): Promise<void> {
  await app.page.locator(".card-tile", { hasText: name }).first().click();
  await app.page.locator(".card-stage .card-face[data-face]").first().waitFor();
}
