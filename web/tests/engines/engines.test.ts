/** The short run in Firefox and WebKit: start, type, draw, reload, see every screen, and get the PDF. */
import { expect, test } from "vitest";
import { serve, SINGLE_FILE } from "../server";
import { firefox, webkit } from "./drivers";

/** Collects errors, and takes downloads before the browser asks where to put them. */
const WATCH = `(() => {
  window.faults = [];
  console.error = (...parts) => faults.push(parts.join(" "));
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  const makeUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (blob.type === "application/pdf") blob.text().then((text) => (window.pdf = text.slice(0, 5)));
    return makeUrl(blob);
  };
  HTMLAnchorElement.prototype.click = () => {};
})()`;

const RUNS = Object.entries({ firefox, webkit }).flatMap(([name, launch]) =>
  ["site", "file"].map((from) => ({ name, launch, from })),
);

test.for(RUNS)("$name, from the $from", async ({ launch, from }, { onTestFinished }) => {
  const site = await serve();
  onTestFinished(() => site.close());
  const browser = await launch();
  onTestFinished(async () => void (await browser.close()));
  const until = (expression: string) =>
    expect.poll(() => browser.evaluate(expression), { message: expression }).toBe(true);
  const find = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;
  const click = async (selector: string) => {
    await until(`${find(selector)} !== null`);
    await browser.click(selector);
  };
  const drawn = (selector: string) => until(`${find(`${selector} img`)}?.naturalWidth > 0`);
  const stage = `${find(".card-stage [role=img]")}?.shadowRoot`;
  const staged = (selector: string) =>
    until(`${stage}?.querySelector(${JSON.stringify(selector)})?.getBoundingClientRect().width > 0`);
  const saved = () => until(`${find("[data-saved=true]")} !== null`);

  await browser.visit(from === "site" ? site.url : SINGLE_FILE);
  await browser.evaluate(WATCH);
  await drawn("[data-starter=thingamabobers]");
  await click("[data-starter=thingamabobers]");
  await click(".card-tile");
  await click(".name-input input");
  await browser.type(" junior");
  await staged('[aria-label*="junior"]');
  await click(".picture-ways button");
  await click("canvas[data-ready=true]");
  await click(".pad .dialog-actions > .primary");
  await until(`${find(".picture-shown img")}?.naturalWidth === 1200`);
  await saved();
  expect(await browser.evaluate("faults")).toEqual([]);

  await browser.reload();
  await browser.evaluate(WATCH);
  await staged('svg:has(image[href^="blob:"])');
  for (const screen of ["decks", "game", "look", "text"]) {
    await click(`.tab-${screen}`);
    await until(`${find(`.tab-${screen}[aria-current]`)} !== null && ${find("main .spinner")} === null`);
  }
  await until(`${find(".cm-content")}?.textContent.includes("junior") && ${find(".code-string")} !== null`);
  await click(".tab-print");
  await drawn(".print-pages");
  await click(".print-go button");
  await until('window.pdf === "%PDF-"');
  expect(await browser.evaluate("faults")).toEqual([]);
});
