import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { box, hasFocus, press, radio, sees, select } from "./controls";
import { openPets } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

/** Rex does 3 damage to a Moth, and a Moth 1 to Rex. Two cards to a deck keep the games short. */
const DUEL = `game thingamabobers
house rules { min-deck: 2 }
card "Rex" {
  hearts: 8, attack: 5, defense: 2
  ability "Howl" { text: "The loudest player's enemy loses 1 heart." }
}
card "Moth" { hearts: 4, attack: 2, defense: 2 }
card "Secret" { hearts: 1, attack: 1, defense: 0 }
deck "Dogs" { 2 x "Rex" }
deck "Bugs" { "Moth", "Secret" }
`;

const move = (app: App, name: RegExp): Locator =>
  app.page.getByRole("group", { name: "Moves" }).getByRole("button", { name }).first();
const inHand = (app: App, name = /./): Locator => app.page.locator(".own-hand").getByRole("button", { name });
const onTable = (app: App, name: string | RegExp): Locator => app.page.locator(".board").getByRole("button", { name });

async function pick(app: App, name: RegExp): Promise<void> {
  await press(app, inHand(app, name).first());
  await press(app, move(app, /^Pick this card/));
}

/** Plays the first card and the first move on offer until the game is over. */
async function playOut(app: App): Promise<void> {
  const next = app.page.locator("[data-next], .move");
  while (!(await app.button("Play again").isVisible())) {
    // A battle's "Go on" may pass by itself, so the button is found and pressed in one step.
    await app.page.evaluate(() => {
      const button =
        document.querySelector<HTMLElement>("[data-next], .move") ??
        document.querySelector<HTMLElement>(".ready:not([aria-pressed=true])");
      if (button?.innerText !== "Play again") button?.click();
    });
    await next.or(app.page.locator(".ready")).first().waitFor();
  }
}

scenario("two people pass the device, apply a power by hand, and take a move back", async (app) => {
  const { page } = app;
  await openPets(app, "Play", DUEL);
  await press(app, radio(app, "Pass the device"));
  await box(app, "Name of player 2").fill("<b>Bee");
  await app.check("play setup");
  await press(app, app.button("Start the game"));
  await press(app, app.button("I am Red"));
  await pick(app, /^Rex/);
  await app.button("I am <b>Bee").waitFor();
  expect(await page.locator("main .card-face").count()).toBe(0);
  await app.check("play cover");
  await press(app, app.button("I am <b>Bee"));
  await inHand(app, /^Secret/).waitFor();
  expect(await page.locator("main").textContent()).not.toContain("Rex");
  await pick(app, /^Moth/);

  await press(app, app.button("I am Red"));
  await press(app, move(app, /^Howl/));
  await sees(app, "Apply Howl by hand.");
  await press(app, onTable(app, /^Moth/));
  await press(app, app.button("Hearts: less"));
  await onTable(app, "Moth, 3 of 4 hearts").waitFor({ state: "attached" });
  await app.check("play by hand");
  await press(app, app.button("Back to the table"));
  await press(app, app.button("Take back"));
  await onTable(app, "Moth, 4 of 4 hearts").waitFor();
  await press(app, app.button("Take back"));
  await press(app, move(app, /^Attack 3 damage/));
  expect(await page.locator("main").textContent()).not.toContain("Secret");

  await app.button("I am <b>Bee").waitFor();
  await app.reload();
  await press(app, app.button("I am <b>Bee"));
  await onTable(app, "Moth, 1 of 4 hearts").waitFor();
  await app.check("play duel");
  if (app.phone) await press(app, app.button("What happened"));
  expect(await page.getByRole("region", { name: "What happened" }).innerText()).toContain(
    "Rex attacks Moth for 3 damage.",
  );
});

scenario(
  "a double game against a bot is played by keyboard alone, and ends when the cards change",
  async (app) => {
    const { keyboard } = app.page;
    await openPets(app, "Play", DUEL);
    await radio(app, "Two cards out").check();
    await app.button("Start the game").press("Enter");
    for (let picks = 0; picks < 2; picks++) {
      await expect.poll(() => inHand(app).count()).toBe(2 - picks);
      await hasFocus(inHand(app).first());
      await keyboard.press("Enter");
      await hasFocus(move(app, /^Pick this card/));
      await keyboard.press("Enter");
    }
    await hasFocus(move(app, /^Attack/));
    await app.check("play double");
    await keyboard.press("Enter");
    await sees(app, /Rex attacks/);
    await keyboard.press("Control+z");
    await onTable(app, "Moth, 4 of 4 hearts").waitFor();
    await playOut(app);
    await sees(app, "Red wins the game!");
    await app.check("play won");

    await app.go("Decks");
    await app.page.getByRole("link", { name: /^Dogs/ }).click();
    await app.button(/^Add Moth/).click();
    await app.go("Play");
    await sees(app, "your last game cannot go on");
    await sees(app, "must be the same size");
    await app.button("Play all the same").click();
    await expect.poll(() => inHand(app).count()).toBe(3);
  },
  [DESKTOP],
);

scenario("a bout is played against a bot, whose card stays face down until it is blocked", async (app) => {
  const cards =
    'game customizable\nhouse rules { hand-size: 2, wins-needed: 1 }\ncard "Low" { level: 10%, copies: 1 }\ncard "Fair" { level: 20%, copies: 1 }\ncard "High" { level: 45%, copies: 1 }\ncard "Top" { level: 85%, copies: 1 }\n';
  await openPets(app, "Play", cards);
  await select(app, "The bot").selectOption("random");
  await press(app, app.button("Start the game"));
  await press(app, inHand(app).first());
  await press(app, app.button("Put it here: Attack"));
  await sees(app, /Red attacks with \d+%, Bot blocks with \d+%/);
  await app.page.getByRole("img", { name: "A card face down" }).waitFor();
  await press(app, inHand(app).first());
  await app.check("play bout");
  await press(app, move(app, /^Block with/));
  await app.button("Go on").waitFor();
  expect(await onTable(app, /^(Low|Fair|High|Top)$/).count()).toBe(2);
  await app.check("play bout showdown");
});

scenario("a round of Battlemarch is laid out and scored", async (app) => {
  const armies = `game battlemarch\nuse standard\nhouse rules { army-size: 2, wins-needed: 1 }
deck "Strong" { "Magi 20", "Sabotage" }\ndeck "Weak" { "Swordsman 5", "Phalanx" }\n`;
  await openPets(app, "Play", armies);
  await press(app, app.button("Start the game"));
  await press(app, inHand(app, /^Magi 20/));
  await app.check("play march");
  await press(app, move(app, /^Front row/));
  await onTable(app, "Swordsman 5, value 5").waitFor();
  await press(app, inHand(app, /^Sabotage/));
  await press(app, onTable(app, /^Swordsman 5/));
  await onTable(app, "Swordsman 5, value 3").waitFor();
  await sees(app, "Red wins the round");
  await app.check("play march showdown");
  await press(app, app.button("Go on"));
  await sees(app, "Red wins the game!");

  const tabs = await app.page
    .locator(".frame-tabs a")
    .evaluateAll((all) => all.map((tab) => tab.getBoundingClientRect().toJSON() as DOMRect));
  const { width, height } = app.page.viewportSize()!;
  expect(tabs.filter((tab) => tab.width < 42 || tab.right > width || tab.bottom > height)).toEqual([]);
});
