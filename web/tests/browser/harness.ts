/**
 * Drives the built app in Chromium. A scenario fails on a console error or a request to another host.
 * ONLY=desktop or ONLY=phone runs one size, and SHOTS=FOLDER keeps a screenshot of every `check`.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { AxeResults } from "axe-core";
import { type Browser, type BrowserContext, type CDPSession, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { which } from "../programs";
import { serve, SINGLE_FILE, type Site } from "../server";

export interface Setting {
  size: "desktop" | "phone";
  from: "site" | "file";
  network: "online" | "offline";
  /** How many bytes the site may store. Chromium remembers the room that it found, so this is set before the visit. */
  quota?: number;
}

export const DESKTOP: Setting = { size: "desktop", from: "site", network: "online" };
export const PHONE: Setting = { size: "phone", from: "file", network: "offline" };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const SIZES = {
  desktop: { viewport: { width: 1366, height: 820 } },
  phone: { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true },
};

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A test that runs once for each setting, in a fresh profile, beginning on the start page. */
export function scenario(name: string, run: (app: App) => Promise<void>, settings = [DESKTOP, PHONE]): void {
  for (const setting of settings.filter(({ size }) => size === (process.env.ONLY ?? size))) {
    test(`${name} (${Object.values(setting).join(", ")})`, async () => {
      browser ??= chromium.launch({
        executablePath: which("chromium"),
        args: ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
      });
      const site = await serve();
      const context = await (await browser).newContext({ ...SIZES[setting.size], reducedMotion: "reduce" });
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
      const faults = watch(context, site);
      const app = new App(await context.newPage(), setting, site);
      try {
        await app.visit();
        await run(app);
      } catch (error) {
        await app.screenshot(`failed ${name}`).catch(() => {});
        throw faults.length > 0 ? new Error(faults.join("\n"), { cause: error }) : error;
      } finally {
        await context.close();
        site.close();
      }
      expect(faults).toEqual([]);
    });
  }
}

function watch(context: BrowserContext, site: Site): string[] {
  const faults: string[] = [];
  context.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  context.on("weberror", (error) => faults.push(`uncaught: ${error.error().stack}`));
  context.on("request", (request) => {
    const url = request.url();
    if (![site.url, SINGLE_FILE, "blob:", "data:"].some((own) => url.startsWith(own))) faults.push(`request: ${url}`);
  });
  return faults;
}

/** Files by path. */
export type Given = Record<string, string | Uint8Array>;

/** One tab of the app. */
export class App {
  readonly phone: boolean;
  private devtools: CDPSession | undefined;

  constructor(
    readonly page: Page,
    readonly setting: Setting,
    readonly site: Site,
  ) {
    this.phone = setting.size === "phone";
  }

  /** The offline site is one that was visited once, and whose server has since gone. */
  async visit(): Promise<void> {
    const { from, network, quota } = this.setting;
    if (quota) await this.limitStore(quota);
    if (from === "site") await this.page.goto(this.site.url);
    if (from === "site" && network === "offline") {
      await this.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      this.site.close();
      await this.page.goto("about:blank");
    }
    await this.page.context().setOffline(network === "offline");
    if (this.page.url() === "about:blank") await this.page.goto(from === "site" ? this.site.url : SINGLE_FILE);
    await this.page.locator("[data-starter]").first().waitFor();
  }

  /** Limits what the site may store, or lifts the limit. */
  async limitStore(quotaSize?: number): Promise<void> {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(this.site.url).origin, quotaSize });
  }

  /** Another tab at the same address. */
  async anotherTab(): Promise<App> {
    const other = new App(await this.page.context().newPage(), this.setting, this.site);
    await other.page.goto(this.page.url());
    await other.settled();
    return other;
  }

  /** Starts a project from a game or sample on the start page, by the starter's id. */
  async start(starter: string): Promise<void> {
    await this.page.locator(`[data-starter="${starter}"]`).click();
    await this.settled();
  }

  /** Starts a project from files of one's own. */
  async open(files: Given): Promise<void> {
    await this.pick(this.button("Open a file"), files);
    await this.settled();
  }

  /** Presses a button that opens the picker of files, and picks these. */
  async pick(button: Locator, files: Given): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), button.click()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })),
    );
  }

  /** Drops files on the page, or pastes them. */
  async bring(how: "drop" | "paste", files: Given, target = this.page.locator("body")): Promise<void> {
    const list = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString("base64")] as const);
    await target.evaluate(
      (element, { how, list }) => {
        const data = new DataTransfer();
        for (const [name, base64] of list) {
          data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        }
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        element.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
      },
      { how, list },
    );
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Goes to a screen, by the label of its tab. */
  async go(label: string): Promise<void> {
    await this.page
      .getByRole("navigation", { name: "Screens" })
      .getByRole("link", { name: label, exact: true })
      .click();
    await this.page.getByRole("heading", { level: 1, name: label }).waitFor({ state: "attached" });
  }

  /** Opens a menu, and picks one of its items. */
  async menu(name: string, item: string): Promise<void> {
    await this.button(name).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Waits until a project is open, and every change so far is shown and saved. */
  async settled(): Promise<void> {
    await this.page.locator("[data-saved=true]").waitFor({ state: "attached" });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settled();
  }

  /** The open project's files, as the browser has stored them. */
  async files(): Promise<Map<string, Buffer>> {
    await this.settled();
    const entries = await this.page.evaluate(async () => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("deckpress"));
      const id = location.hash.split("/")[1]!;
      const [store, range] = [database.transaction("files").objectStore("files"), IDBKeyRange.bound([id], [id, []])];
      const [keys, values] = await Promise.all([result(store.getAllKeys(range)), result(store.getAll(range))]);
      database.close();
      return keys.map((key, at) => [(key as string[])[1]!, values[at] as Uint8Array] as const);
    });
    return new Map(entries.map(([path, bytes]) => [path, Buffer.from(bytes)]));
  }

  async text(path = "main.cards"): Promise<string> {
    return String((await this.files()).get(path));
  }

  /** The file that an action downloads. */
  async download(action: () => Promise<unknown>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Fails on a serious finding of axe, on a page wider than the window, and on raw markup or a flag in the words. */
  async check(name: string): Promise<void> {
    await this.screenshot(name);
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(AXE);
    const { violations } = await this.page.evaluate<AxeResults>("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    const { width, words } = await this.page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      words: [...document.querySelectorAll<HTMLElement>("p, label, button, .notice")].map((part) => part.innerText),
    }));
    expect(width).toBeLessThanOrEqual(SIZES[this.setting.size].viewport.width);
    expect(words.filter((text) => /`|(^|\s)--[a-z]|\b1 cards\b/.test(text))).toEqual([]);
  }

  async screenshot(name: string): Promise<void> {
    if (!process.env.SHOTS) return;
    const drawn = () =>
      [...document.querySelectorAll(".card-face:not([data-face]), .hand:empty")].every((face) => {
        const { top, bottom, width } = face.getBoundingClientRect();
        return width === 0 || bottom < 0 || top > innerHeight;
      });
    await this.page.waitForFunction(drawn, null, { timeout: 5000, polling: 100 }).catch(() => {});
    await this.page.screenshot({ path: `${process.env.SHOTS}/${name.replace(/\W+/g, "-")}-${this.setting.size}.png` });
  }
}
