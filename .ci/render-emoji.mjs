// Prints every emoji, and compares the pages as poppler, MuPDF and pdf.js draw them.
// Usage: node .ci/render-emoji.mjs DECKPRESS. pdf.js comes from web/, so run web/build first.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const web = createRequire(new URL("../web/", import.meta.url));
const pdfjs = await import(pathToFileURL(web.resolve("pdfjs-dist/legacy/build/pdf.mjs")).href);

const EMOJI = readFileSync(new URL("../tests/emoji.txt", import.meta.url), "utf8").trim().split(/\s+/);
const PER_PAGE = 1400;
// Eight pixels a millimetre, and 40 to an emoji.
const DPI = 203.2;
// Pictures are compared in squares of about a ninth of an emoji: renderers smooth edges differently.
const SQUARE = 14;
const MEAN_DIFFERENCE = 0.005;
const WORST_DIFFERENCE = 0.15;
// Blank pages would agree too.
const LEAST_INK = 0.08;

const run = async (program, ...args) => (await promisify(execFile)(program, args)).stdout;

function check(holds, finding) {
  console.log(`emoji: ${finding}`);
  if (!holds) process.exitCode = 1;
}

/** One large card for each page. */
function cardFile() {
  const cards = [];
  for (let at = 0; at < EMOJI.length; at += PER_PAGE) {
    cards.push(`card "From ${at}" { text: "${EMOJI.slice(at, at + PER_PAGE).join("")}" }`);
  }
  return `game emoji
define game emoji { size: 195mm, 260mm  copies: 1, kind card { text: text } }
layout front { text { value: text  font-size: 5mm  fit: none } }
${cards.join("\n")}\n`;
}

function readPpm(path) {
  const data = readFileSync(path);
  const [head, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(data.toString("latin1", 0, 40));
  return { width: Number(width), height: Number(height), channels: 3, data: data.subarray(head.length) };
}

async function drawWithPdfJs(document, number) {
  const page = await document.getPage(number);
  const viewport = page.getViewport({ scale: DPI / 72 });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const { canvas, context } = document.canvasFactory.create(width, height);
  await page.render({ canvas, viewport }).promise;
  return { width, height, channels: 4, data: context.getImageData(0, 0, width, height).data };
}

/** The mean of red, green and blue, from 0 to 1, in each square of a page of this size. */
function squares({ width, channels, data }, size) {
  const [across, down] = [size.width, size.height].map((side) => Math.floor(side / SQUARE) - 1);
  const means = new Float64Array(across * down * 3);
  for (let y = 0; y < down * SQUARE; y++) {
    for (let x = 0; x < across * SQUARE; x++) {
      const square = Math.floor(y / SQUARE) * across + Math.floor(x / SQUARE);
      for (let channel = 0; channel < 3; channel++) {
        means[square * 3 + channel] += data[(y * width + x) * channels + channel] / 255 / SQUARE ** 2;
      }
    }
  }
  return means;
}

const mean = (numbers) => numbers.reduce((sum, it) => sum + it) / numbers.length;
const percent = (share) => `${(share * 100).toFixed(1)}%`;

async function comparePage(document, pdf, number) {
  const [page, dpi] = [String(number), String(DPI)];
  const [, , fromPdfJs] = await Promise.all([
    run("pdftoppm", "-r", dpi, "-f", page, "-singlefile", pdf, `${pdf}-poppler`),
    run("mutool", "draw", "-q", "-r", dpi, "-o", `${pdf}-mupdf.ppm`, pdf, page),
    drawWithPdfJs(document, number),
  ]);
  const pictures = { poppler: readPpm(`${pdf}-poppler.ppm`), "pdf.js": fromPdfJs };
  const mupdf = readPpm(`${pdf}-mupdf.ppm`);
  const reference = squares(mupdf, mupdf);
  check(1 - mean(reference) >= LEAST_INK, `page ${page} is ${percent(1 - mean(reference))} dark`);
  for (const [name, picture] of Object.entries(pictures)) {
    const differences = squares(picture, mupdf).map((level, at) => Math.abs(level - reference[at]));
    const worst = differences.reduce((a, b) => Math.max(a, b));
    check(
      mean(differences) <= MEAN_DIFFERENCE && worst <= WORST_DIFFERENCE,
      `on page ${page}, ${name} differs from MuPDF by ${percent(mean(differences))}, and at worst ${percent(worst)}`,
    );
  }
}

const folder = mkdtempSync(join(tmpdir(), "emoji-"));
try {
  const [cards, pdf] = [join(folder, "emoji.cards"), join(folder, "emoji.pdf")];
  writeFileSync(cards, cardFile());
  const flags = ["--paper=a4", "--marks=none", "--format=json"];
  const { diagnostics } = JSON.parse(await run(process.argv[2], "build", cards, "-o", pdf, ...flags));
  check(diagnostics.length === 0, `${EMOJI.length} print with ${diagnostics.length} messages`);
  const text = (await run("pdftotext", "-raw", pdf, "-")).replace(/\s/g, "");
  const lost = EMOJI.filter((emoji) => !text.includes(emoji));
  check(lost.length === 0, `pdftotext does not find ${lost.length} of them ${lost.slice(0, 20).join(" ")}`);
  const document = await pdfjs.getDocument({ data: new Uint8Array(readFileSync(pdf)) }).promise;
  for (let number = 1; number <= document.numPages; number++) await comparePage(document, pdf, number);
} finally {
  rmSync(folder, { recursive: true });
}
