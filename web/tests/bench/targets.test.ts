/** Measures the app against its targets, in headless Chromium. Run it on an idle machine: `npm run bench`. */
import { chromium, type Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { which } from "../programs";
import { downloaded, serve } from "../server";

const site = await serve();
const browser = await chromium.launch({ executablePath: which("chromium") });
afterAll(async () => {
  await browser.close();
  site.close();
});

const newPage = () => browser.newPage({ viewport: { width: 1366, height: 820 } });
const percentile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * share)]!;
const summary = (times: number[]) =>
  `median ${percentile(times, 0.5).toFixed(0)} ms, 90% within ${percentile(times, 0.9).toFixed(0)} ms (${times.length} runs)`;

/** Opens the start page, and gives the milliseconds until its first card is on screen. */
async function visit(page: Page): Promise<number> {
  await page.addInitScript(() => {
    const shown = () => requestAnimationFrame(() => setTimeout(() => performance.mark("card")));
    document.addEventListener("load", ({ target }) => (target as Element).matches?.(".hand img") && shown(), true);
  });
  await page.goto(site.url);
  const mark = await page.waitForFunction(() => performance.getEntriesByName("card")[0]?.startTime);
  return (await mark.jsonValue())!;
}

test("downloaded before the first card: at most 10 MB gzipped, and nothing on a second visit", async () => {
  const page = await newPage();
  await visit(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const first = downloaded(site);
  await page.goto("about:blank");
  await visit(page);
  const second = downloaded(site);
  await page.close();
  console.log(`The whole site: ${(first / 1e6).toFixed(2)} MB gzipped. Second visit: ${second} bytes.`);
  expect(first).toBeLessThanOrEqual(10e6);
  expect(second).toBe(0);
});

test("from opening the page to the first card: 2 s", async () => {
  const times = [];
  for (let run = 0; run < 7; run++) {
    const page = await newPage();
    times.push(await visit(page));
    await page.close();
  }
  console.log(`First card, in a fresh profile: ${summary(times)}.`);
  expect(percentile(times, 0.5)).toBeLessThanOrEqual(2000);
});

/** Drops a project of 200 cards, each with a grainy photo of its own, 1200 by 800 pixels. */
async function dropIllustratedCards(): Promise<void> {
  const context = new OffscreenCanvas(1200, 800).getContext("2d", { willReadFrequently: true })!;
  const data = new DataTransfer();
  let text = "game thingamabobers\n";
  for (let card = 0; card < 200; card++) {
    for (let spot = 0; spot < 3000; spot++) {
      const size = 4 + 60_000 / (spot + 50) / 4;
      context.fillStyle = `hsl(${card * 7 + ((spot * 37) % 120)} 60% ${30 + ((spot * 13) % 50)}%)`;
      context.fillRect(((spot * 7919 + card * 31) % 1300) - 100, ((spot * 104729) % 907) - 100, size, size);
    }
    data.items.add(
      new File([await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })], `${card}.jpg`),
    );
    text += `card "Pet ${card}" {\n  hearts: 5\n  attack: 2\n  defense: 1\n  art: "${card}.jpg"\n`;
    text += `  ability "Nip" { effect: deal ${1 + (card % 3)} damage to enemy }\n}\n`;
  }
  data.items.add(new File([text], "main.cards"));
  document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer: data }));
}

/** The milliseconds from the next key press until the letter is on screen, and until the redrawn card is. */
function timeNextKey(): { done: Promise<[letter: number, card: number]> } {
  // A message that is posted as a frame begins arrives once that frame is painted.
  const painted = () =>
    new Promise<number>((end) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => end(performance.now());
      requestAnimationFrame(() => port2.postMessage(null));
    });
  const face = document.querySelector(".card-stage .card-face")!;
  const done = new Promise<[number, number]>((resolve) => {
    addEventListener("keydown", pressed, { once: true });
    function pressed({ timeStamp }: KeyboardEvent) {
      const letter = painted();
      // The card is changed in place, in the same step as this attribute.
      const observer = new MutationObserver(() => {
        if (!face.hasAttribute("data-face")) return;
        observer.disconnect();
        void Promise.all([letter, painted()]).then(([first, second]) =>
          resolve([first - timeStamp, second - timeStamp]),
        );
      });
      observer.observe(face, { attributeFilter: ["data-face"] });
    }
  });
  return { done };
}

test("from a key press to the redrawn card, with 200 illustrated cards: a median of 50 ms", async () => {
  const page = await newPage();
  await visit(page);
  await page.evaluate(dropIllustratedCards);
  await page.locator(".card-tile").nth(1).click({ timeout: 120_000 });
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("");
  await page.waitForTimeout(3000);

  const times = [];
  for (const key of "abcdefghijklmnopqrstuvwxyz".repeat(2).split("")) {
    // The second round types over a fresh name, so that no face comes from the cache.
    if (times.length === 26) await page.keyboard.press("Control+a");
    const timer = await page.evaluateHandle(timeNextKey);
    await page.keyboard.press(times.length === 26 ? "z" : key);
    times.push(await timer.evaluate(({ done }) => done));
    await page.waitForTimeout(100);
  }
  await page.close();
  console.log(`Key to letter: ${summary(times.map(([letter]) => letter))}.`);
  console.log(`Key to card: ${summary(times.map(([, card]) => card))}.`);
  expect(
    percentile(
      times.map(([, card]) => card),
      0.5,
    ),
  ).toBeLessThanOrEqual(50);
});
