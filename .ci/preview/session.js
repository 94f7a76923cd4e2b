// A running `deckpress preview` with its page open in headless Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/**
 * @typedef {object} Session
 * @property {import("playwright-core").Page} page
 * @property {string} program
 * @property {string} folder
 * @property {string} url
 * @property {(name: string, content: string | Buffer) => void} save Saves by renaming, as editors do.
 * @property {() => void} stop Ends the program.
 * @property {string[]} complaints Errors in the page, and requests that left the preview.
 */

const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @returns {string} */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("chromium is not on PATH");
  return found;
}

/**
 * Writes the files into a new folder, previews its `main.cards` with the program named on the
 * command line, and cleans up after `work`.
 * @param {Record<string, string | Buffer>} files
 * @param {(session: Session) => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function withPreview(files, work) {
  const program = resolve(process.argv[2]);
  const folder = mkdtempSync(join(tmpdir(), "deckpress-preview-"));
  /** @type {Session["save"]} */
  const save = (name, content) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}~`, content);
    renameSync(`${path}~`, path);
  };
  for (const [name, content] of Object.entries(files)) save(name, content);

  const chromiumSandbox = process.getuid?.() !== 0;
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE, chromiumSandbox });
  const server = spawn(program, ["preview", "main.cards", "--no-open", "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const [url] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60_000) });
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    /** @type {string[]} */
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
    await page.goto(url);
    await work({ page, program, folder, url, save, complaints, stop: () => server.kill() });
  } finally {
    server.kill();
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
