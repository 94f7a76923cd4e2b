// Uses the preview as a person would, and fails at the first thing that is wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { withPreview } from "./session.js";

/** @import { Page } from "playwright-core" */
/** @import { Session } from "./session.js" */

const SCRIPT = "<script>alert(1)</script>";
const PEBBLES = Array.from({ length: 20 }, (_, n) => `card "Pebble ${n}" { hearts: 4, attack: 3, defense: 3 }`);
const MAIN = `game thingamabobers
use "more.cards"
card "Toast" { hearts: 7, attack: 4, defense: 5, art: "art/toast.svg", flavor: "Crème on top." }
card "${SCRIPT}" { hearts: 3, attack: 3, defense: 3, flavor: "<img src=x onerror=alert(2)>" }
legend "Spoon" { hearts: 9, attack: 6, defense: 4 }
deck "Breakfast" { 3 x "Toast", "Spoon", "${SCRIPT}" }
`;

/** @type {(color: string) => string} */
const art = (color) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0h4v3H0z" fill="${color}"/></svg>`;

/**
 * The address of each front in the gallery.
 * @param {Page} page
 * @returns {Promise<(string | null)[]>}
 */
function fronts(page) {
  return page.locator("#gallery .face:first-child img").evaluateAll((images) => images.map((image) => image.getAttribute("src")));
}

/**
 * Makes a change, and checks that it gives this card a new picture and leaves the others alone.
 * @param {Page} page
 * @param {string} name
 * @param {() => void} change
 * @returns {Promise<void>}
 */
async function redraws(page, name, change) {
  const before = await fronts(page);
  const image = page.locator(`#gallery img[alt="${name}"]`);
  const old = await image.getAttribute("src");
  change();
  await image.and(page.locator(`:not([src="${old}"])`)).waitFor({ state: "attached" });
  assert.equal((await fronts(page)).filter((address) => !before.includes(address)).length, 1);
}

/** @type {Record<string, (session: Session) => Promise<void>>} */
const STEPS = {
  async "it loads"({ page }) {
    await page.getByText("Ready to print").waitFor();
    assert.equal((await fronts(page)).length, 23);
    await page.locator("#gallery img").first().evaluate((image) => /** @type {HTMLImageElement} */ (image).decode());
  },

  async "a card named <script> stays text"({ page }) {
    assert.equal(await page.locator("#gallery .name", { hasText: "script" }).textContent(), SCRIPT);
    await page.getByRole("button", { name: SCRIPT }).click();
    assert.equal(await page.locator("#detail-name").textContent(), SCRIPT);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("body script, img[src=x]").count(), 0);
  },

  async "a saved edit shows, and the page stays where it was"({ page, save }) {
    await page.evaluate(() => scrollTo(0, 500));
    await redraws(page, "Toast", () => save("main.cards", MAIN.replace("hearts: 7", "hearts: 6")));
    await redraws(page, "Pebble 0", () => save("more.cards", PEBBLES.join("\n").replace("hearts: 4", "hearts: 5")));
    await redraws(page, "Toast", () => save("art/toast.svg", art("teal")));
    assert.equal(await page.evaluate(() => scrollY), 500);
  },

  async "a mistake shows beside its old card, and clears"({ page, save }) {
    const good = await fronts(page);
    save("main.cards", MAIN.replace("attack: 4", "atack: 4"));
    await page.getByRole("alert").getByText("unknown-field").waitFor();
    assert.deepEqual(await fronts(page), good);
    assert.equal(await page.locator("#gallery .tag", { hasText: "old" }).count(), 23);
    await page.getByRole("tab", { name: "Problems" }).click();
    const beside = page.locator("#problems article", { has: page.getByAltText("Toast") });
    assert.equal(await beside.locator("mark").first().textContent(), "atack");
    save("main.cards", MAIN);
    await page.getByText("No problems").waitFor();
    await page.getByRole("tab", { name: "Cards" }).click();
    assert.equal(await page.locator("#gallery .tag").count(), 0);
    assert.equal(await page.evaluate(() => scrollY), 500);
  },

  async "a missing picture is followed until it arrives"({ page, save }) {
    save("main.cards", MAIN.replace("art/toast.svg", "new/jam.svg"));
    await page.locator("#gallery .remark", { hasText: "jam.svg" }).waitFor();
    await redraws(page, "Toast", () => save("new/jam.svg", art("crimson")));
    await page.getByText("Ready to print").waitFor();
  },

  async "search, filters, backs and guides work, also by keyboard"({ page }) {
    const names = () => page.locator("#gallery .name").allTextContents();
    await page.keyboard.press("/");
    await page.keyboard.type("CREME");
    assert.deepEqual(await names(), ["Toast"]);
    await page.getByRole("searchbox").clear();
    await page.getByRole("combobox", { name: "Deck" }).selectOption("Breakfast");
    assert.deepEqual(await names(), ["Toast", SCRIPT, "Spoon"]);
    await page.getByRole("button", { name: "Toast" }).focus();
    for (const key of ["ArrowRight", "Enter", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await page.locator("#detail-name").textContent(), "Spoon");
    await page.keyboard.press("Escape");
    await page.getByRole("combobox", { name: "Kind" }).selectOption("Legend");
    await page.getByRole("checkbox", { name: "Backs" }).check();
    assert.equal(await page.locator("#gallery img").count(), 2);
    await page.getByRole("checkbox", { name: "Guides" }).check();
    await page.getByText("Safe zone").waitFor();
  },

  async "a deck says why it is not legal"({ page, save }) {
    await page.keyboard.press("3");
    const deck = page.locator("#decks article", { hasText: "Breakfast" });
    await deck.getByText("legal", { exact: true }).waitFor();
    await deck.getByRole("img", { name: "3 cards with hearts 7" }).waitFor();
    save("main.cards", MAIN.replace('"Spoon", ', '3 x "Spoon", '));
    await deck.getByText("not legal").waitFor();
    await deck.getByText("deck-legends").waitFor();
    await page.keyboard.press("4");
    await page.getByText("This cannot print yet").waitFor();
    assert.ok(await page.getByRole("button", { name: "Download PDF" }).isDisabled());
    save("main.cards", MAIN);
    await page.getByText("69 cards on 8 pages").waitFor();
  },

  async "the downloaded PDF equals that of the command shown"({ page, program, folder }) {
    assert.deepEqual(readdirSync(folder).sort(), ["art", "main.cards", "more.cards", "new"]);
    for (const flags of ["", " --paper letter --copies 1 --backs duplex --low-ink"]) {
      if (flags) {
        await page.getByRole("combobox", { name: "Paper" }).selectOption("letter");
        await page.getByRole("spinbutton", { name: "Copies" }).fill("1");
        await page.getByRole("combobox", { name: "Backs" }).selectOption("duplex");
        await page.getByRole("checkbox", { name: "Low ink" }).check();
      }
      await page.getByText(`deckpress build main.cards${flags}`, { exact: true }).waitFor();
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download PDF").click()]);
      assert.equal(download.suggestedFilename(), "main.pdf");
      execFileSync(program, `build main.cards${flags}`.split(" "), { cwd: folder, stdio: "ignore" });
      assert.ok(readFileSync(await download.path()).equals(readFileSync(join(folder, "out/main.pdf"))));
    }
    assert.equal(await page.locator("#pages img").count(), 6);
    await page.locator("#pages img").first().evaluate((image) => /** @type {HTMLImageElement} */ (image).decode());
  },

  async "print choices survive a reload and a renamed deck"({ page, save }) {
    await page.getByRole("spinbutton", { name: "Copies" }).fill("2.0");
    await page.getByText("--copies 2 ").waitFor();
    await page.getByRole("combobox", { name: "Cards" }).selectOption("Breakfast");
    await page.reload();
    save("main.cards", MAIN.replace("Breakfast", "Brunch"));
    await page.getByText("--paper letter --backs duplex --deck Brunch --low-ink").waitFor();
    assert.ok(await page.getByRole("checkbox", { name: "Low ink" }).isChecked());
  },

  async "copies cannot be chosen when the file prints a deck"({ page, save }) {
    await page.getByRole("combobox", { name: "Cards" }).selectOption("");
    await page.getByRole("spinbutton", { name: "Copies" }).fill("2");
    save("main.cards", `${MAIN}print { deck: "Breakfast" }`);
    await page.getByPlaceholder("As in the deck").and(page.locator(":disabled")).waitFor();
    await page.getByText("--paper letter --backs duplex --low-ink").waitFor();
  },

  async "matches show, a missing picture leaves a deck legal, and markup is not raw"({ page, save }) {
    const more = `deck "Lunch" { 6 x "Toast" }
match "Final" { decks: "Breakfast", "Lunch" }
house rules { note: "Be **kind** to \`Toast\`" }`;
    save("main.cards", MAIN.replace("art/toast.svg", "gone.png") + more);
    await page.getByRole("tab", { name: "Decks" }).click();
    await page.locator("#decks article", { hasText: "Match: Final" }).getByText("must be the same size").waitFor();
    const deck = page.locator("#decks article", { has: page.getByRole("heading", { name: "Lunch" }) });
    assert.deepEqual(await deck.locator(".tag").allTextContents(), ["legal", "error"]);
    assert.equal(await page.locator(".house li").textContent(), "Be kind to Toast");
  },

  async "a save keeps the focus, and Back closes an enlarged card"({ page, save }) {
    await page.locator("#decks").getByRole("button", { name: "Spoon" }).focus();
    save("main.cards", MAIN);
    await page.getByText("Ready to print").waitFor();
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("dialog[open] h2").textContent(), "Spoon");
    await page.goBack();
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.ok(await page.locator("#decks").isVisible());
  },

  async "search finds what is printed, and decks of one name differ"({ page, save }) {
    const bomb = 'card "Bomb" { hearts: 4, attack: 3, defense: 3\n sacrifice "Boom" { cost: 1 heart, text: "Loud." } }';
    save("more.cards", `${bomb}\ndeck "Breakfast" { 5 x "Bomb" }`);
    await page.getByRole("tab", { name: "Cards" }).click();
    const names = () => page.locator("#gallery .name").allTextContents();
    const shown = [];
    for (const deck of ["Breakfast (1)", "Breakfast (2)"]) {
      await page.getByRole("combobox", { name: "Deck" }).selectOption(deck);
      shown.push((await names()).length);
    }
    assert.deepEqual(shown.sort(), [1, 3]);
    await page.getByRole("combobox", { name: "Deck" }).selectOption("");
    for (const [words, found] of Object.entries({ sacrifice: ["Bomb"], svg: [], "": await names() })) {
      await page.getByRole("searchbox").fill(words);
      assert.deepEqual(await names(), found);
    }
  },

  async "every card with a problem is marked, and guesses show"({ page, save }) {
    const rows = Array.from({ length: 310 }, (_, n) => `Giant ${n},20,3,3`);
    save("giants.csv", `Name,Hearts,Attack,Defense\n${rows.join("\n")}`);
    save("more.cards", 'use "giants.csv"');
    await page.locator("#guesses").getByText("giants.csv").waitFor();
    assert.equal(await page.locator("#gallery li.error").count(), 310);
    save("more.cards", "");
    save("main.cards", `${MAIN}print { paper: 50x50mm }`);
    await page.getByText("1 error to fix").waitFor();
  },

  async "every view fits a narrow window"({ page }) {
    await page.setViewportSize({ width: 340, height: 700 });
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  },

  async "nothing can be printed once the program has stopped"({ page, stop, complaints }) {
    stop();
    await page.getByText("Stopped").waitFor();
    assert.equal(await page.locator("#printing :is(input, select, button):enabled").count(), 0);
    // The browser reports each try to reach the program again.
    await page.close();
    complaints.length = 0;
  },
};

await withPreview({ "main.cards": MAIN, "more.cards": PEBBLES.join("\n"), "art/toast.svg": art("gold") }, async (session) => {
  session.page.on("dialog", (dialog) => session.complaints.push(`a script ran: ${dialog.message()}`));
  for (const [name, step] of Object.entries(STEPS)) {
    await step(session);
    assert.deepEqual(session.complaints, []);
    console.log(`ok: ${name}`);
  }
});
