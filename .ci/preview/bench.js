// Times how long a saved edit takes to reach the page, among 200 cards with a picture each.
// Usage: node .ci/preview/bench.js target/release/deckpress

import { setTimeout as sleep } from "node:timers/promises";
import { withPreview } from "./session.js";

const CARDS = 200;
const EDITS = 40;
const BUDGET_MS = 100;

/**
 * The card file after some edits, each of which rewords the first card.
 * @param {number} edit
 * @returns {string}
 */
function cardFile(edit) {
  const text = "Swap the top card of your deck with a card in your hand, then gain 1 :heart: unless an enemy attacked last turn.";
  const cards = Array.from({ length: CARDS }, (_, n) => `card "Card ${n}" {
  hearts: ${1 + (n % 8)}, attack: ${1 + (n % 5)}, defense: ${n % 4}, art: "art/${n}.jpg"
  ability "First ${n}" { text: "${text}" }
  ability "Second" { text: "${n === 0 ? `Edit ${edit}.` : text}" }
}`);
  return `game thingamabobers\n${cards.join("\n")}\n`;
}

/**
 * Runs in the page: a 750 x 550 JPEG of coloured discs, in base64.
 * @param {number} seed
 * @returns {string}
 */
function paint(seed) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 750, height: 550 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const roll = (/** @type {number} */ sides) => (seed = (seed * 48271 + 1) % 2147483647) % sides;
  for (let disc = 0; disc < 300; disc++) {
    pen.fillStyle = `hsl(${roll(360)} 70% 60%)`;
    pen.beginPath();
    pen.arc(roll(750), roll(550), 10 + roll(70), 0, 2 * Math.PI);
    pen.fill();
  }
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
}

/**
 * Runs in the page: the time of the frame after the next picture in the gallery has loaded.
 * @returns {{loaded: Promise<number>}}
 */
function awaitPicture() {
  const loaded = new Promise((resolve) => {
    const onLoad = () => requestAnimationFrame(() => resolve(Date.now()));
    document.getElementById("gallery")?.addEventListener("load", onLoad, { capture: true, once: true });
  });
  return { loaded };
}

await withPreview({ "main.cards": "" }, async ({ page, save }) => {
  for (let n = 0; n < CARDS; n++) save(`art/${n}.jpg`, Buffer.from(await page.evaluate(paint, n), "base64"));
  save("main.cards", cardFile(0));
  await page.getByText("Ready to print").waitFor();
  await page.reload({ waitUntil: "networkidle" });
  let drawn = 0;
  page.on("request", (request) => request.resourceType() === "image" && drawn++);

  const times = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    const waiting = await page.evaluateHandle(awaitPicture);
    const text = cardFile(edit);
    await sleep(200 + edit);
    const saved = Date.now();
    save("main.cards", text);
    times.push((await waiting.evaluate(({ loaded }) => loaded)) - saved);
  }
  times.sort((a, b) => a - b);
  const [median, most] = [times[EDITS / 2], times[EDITS - 1]];
  console.log(`${EDITS} edits among ${CARDS} cards: median ${median} ms, slowest ${most} ms, ${drawn} cards drawn again`);
  process.exitCode = median <= BUDGET_MS && drawn === EDITS ? 0 : 1;
});
