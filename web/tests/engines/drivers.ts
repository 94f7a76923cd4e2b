/** Debian's Firefox and WebKit behind one small interface. Playwright drives only its own builds of them. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { vi } from "vitest";
import { which } from "../programs";

export interface Driver {
  visit(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** A real click on the first element that a CSS selector finds. */
  click(selector: string): Promise<unknown>;
  /** Real key presses, wherever the focus is. */
  type(text: string): Promise<unknown>;
  evaluate<T>(expression: string): Promise<T>;
  close(): Promise<unknown>;
}

export async function firefox(): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which("firefox-esr"),
    defaultViewport: { width: 1280, height: 800 },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  return {
    visit: (url) => page.goto(url, { timeout: 120_000 }),
    reload: () => page.reload({ timeout: 120_000 }),
    click: (selector) => page.click(selector),
    type: (text) => page.keyboard.type(text),
    evaluate: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
    close: () => browser.close(),
  };
}

/** It needs a display, such as that of xvfb-run. */
export async function webkit(): Promise<Driver> {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { stdio: "ignore" });
  async function send<T>(path: string, body?: object, method = "POST"): Promise<T> {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
  await vi.waitFor(() => send("/status", undefined, "GET"), 60_000);
  const { sessionId } = await send<{ sessionId: string }>("/session", { capabilities: {} }).catch((error: Error) => {
    driver.kill();
    throw error;
  });
  const session = `/session/${sessionId}`;
  await send(`${session}/window/rect`, { width: 1280, height: 900 });
  return {
    visit: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    async click(value) {
      const found = await send<Record<string, string>>(`${session}/element`, { using: "css selector", value });
      await send(`${session}/element/${Object.values(found)[0]}/click`, {});
    },
    type(text) {
      const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return send(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    evaluate: (expression) => send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    close: () => send(session, undefined, "DELETE").finally(() => driver.kill()),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
