/** Finds a screen's controls by their role and their whole name, as a screen reader does. */
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import type { App } from "./harness";

const finder =
  (role: Parameters<Locator["getByRole"]>[0]) =>
  (app: App, name: string | RegExp): Locator =>
    app.page.getByRole(role, { name, exact: true });

export const box = finder("textbox");
export const link = finder("link");
export const number = finder("spinbutton");
export const radio = finder("radio");
export const select = finder("combobox");
export const toggle = finder("switch");

/** Presses something with a finger on the phone, and with the mouse elsewhere. */
export const press = (app: App, target: Locator): Promise<void> => (app.phone ? target.tap() : target.click());

export const sees = (app: App, words: string | RegExp): Promise<void> =>
  app.page.getByText(words).filter({ visible: true }).first().waitFor();

/** The stored text of a file, to be matched as soon as it is what is expected. */
export const stored = (app: App, path?: string) => expect.poll(() => app.text(path));

export const hasFocus = (target: Locator): Promise<void> =>
  expect.poll(() => target.evaluate((element) => element === document.activeElement)).toBe(true);

/** The name of the file whose text holds these words. */
export async function fileWith(app: App, words: string): Promise<string> {
  const find = async () => [...(await app.files())].find(([, bytes]) => bytes.includes(words))?.[0];
  await expect.poll(find).toBeDefined();
  return (await find())!;
}
