import { expect } from "vitest";
import { box, press, radio, sees, select, stored, toggle } from "./controls";
import { card, editor, openCard, openPets } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

const BITER = card("Biscuit", `  flavor: "Good dog."\n  ability "Bite" { effect: defeat enemy }\n`);

const face = (app: App) =>
  expect.poll(() => app.page.locator(".card-stage .card-face").first().getAttribute("data-face"));

scenario("a project gets its language, and a card gets a translation that is printed", async (app) => {
  await openPets(app, "Game", `game thingamabobers\n\n${BITER}`);
  await press(app, radio(app, "Deutsch"));
  await stored(app).toMatch(/^game thingamabobers\n+language de\n/);
  await sees(app, "So wird gespielt");
  await app.check("game language");

  await app.go("Cards");
  await openCard(app, "Biscuit");
  await sees(app, "Besiege einen Gegner.");
  await press(app, app.page.getByText("Translate this card"));
  await select(app, "Translate into").selectOption("fr");
  await box(app, "Name in Français").fill("Galette");
  await box(app, "Story in Français").fill("Bon chien.");
  await box(app, "“Bite” in Français").fill("Morsure");
  await stored(app).toMatch(/name \(fr\): "Morsure"/);
  await stored(app).toMatch(/name \(fr\): "Galette"\s+flavor \(fr\): "Bon chien."/);
  await app.settled();
  const german = await app.page.locator(".card-stage .card-face").first().getAttribute("data-face");
  await press(app, toggle(app, "Show and print all cards in Français"));
  await sees(app, "Élimine un ennemi.");
  await face(app).not.toBe(german);
  await app.check("card translation");

  await app.go("Print");
  await expect.poll(() => select(app, "Language").inputValue()).toBe("fr");
  await app.check("print language");
  await select(app, "Language").selectOption("");
  await stored(app).not.toContain("print");
});

scenario(
  "cards that a repeat makes are shown, and lead to their text",
  async (app) => {
    const cards = `repeat {\n  n: 1 to 4\n  card "Pup {n}" { hearts: {n}, attack: 2, defense: 1 }\n}\n`;
    await openPets(app, "Cards", cards);
    await sees(app, "4 cards");
    await openCard(app, "Pup 3");
    expect(await box(app, "Name").isDisabled()).toBe(true);
    await app.check("repeated card");
    await press(app, app.button("Change the text"));
    await editor(app).waitFor();
    expect(await editor(app).textContent()).toContain("Pup {n}");
  },
  [DESKTOP],
);
