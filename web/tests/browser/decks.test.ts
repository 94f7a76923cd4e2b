import { expect } from "vitest";
import { box, link, number, press, radio, sees, select, stored, toggle } from "./controls";
import { card, openPets, PETS } from "./fixtures";
import { DESKTOP, scenario } from "./harness";

scenario("a deck is built by tapping, and then a match and house rules", async (app) => {
  const { page } = app;
  await openPets(app, "Decks");
  await app.check("decks empty");
  await press(app, app.button("New deck"));
  await sees(app, "Needs 5 more cards");
  for (let taps = 0; taps < 4; taps++) await press(app, app.button(/^Add Biscuit/));
  await sees(app, /^Needs 1 more card$/);
  await app.check("deck unfinished");
  await press(app, app.button(/^Add Pickle/));
  await sees(app, "Ready to play");
  await press(app, app.button("Take out one Biscuit"));
  await stored(app).toContain('3 x "Biscuit"');

  if (app.phone) await press(app, radio(app, "In the deck"));
  await box(app, "Deck’s name").fill("Kennel");
  await number(app, "Copies of Pickle").fill("14");
  await sees(app, "2 cards too many");
  await page.getByRole("img", { name: "Not met" }).waitFor();
  await app.check("deck too large");
  await press(app, app.button("Take Biscuit out of the deck"));
  await sees(app, "Ready to play");
  await press(app, app.button("Copy this deck"));
  await stored(app).toMatch(/Kennel[^]*Kennel/);
  await press(app, app.button(/^Add Biscuit/));
  await press(app, app.button("All decks"));

  await press(app, app.button("New match"));
  await select(app, "Player 1").selectOption({ index: 0 });
  await select(app, "Player 2").selectOption({ index: 1 });
  await sees(app, "must be the same size");
  await app.check("decks with a failing match");
  await select(app, "Player 2").selectOption("Kennel");
  await stored(app).toContain('decks: "Kennel", "Kennel"');

  await press(app, link(app, /^House rules/));
  await number(app, "Max deck").fill("10");
  await stored(app).toContain("max-deck: 10");
  await press(app, toggle(app, /^A deck has 5 to 10 cards/));
  await stored(app).toMatch(/ignore: "?deck-size/);
  await app.check("house rules");
  await press(app, app.button("Usual rules"));
  await stored(app).not.toMatch(/max-deck|deck-size/);
});

scenario(
  "a missing picture leaves a deck legal, and a misspelt card is mended with a button",
  async (app) => {
    const decks = 'deck "Good" { 5 x "Rex" }\ndeck "Typo" { 5 x "Biskuit" }\n';
    await openPets(app, "Decks", `${PETS}${card("Rex", '  art: "gone.png"\n')}${decks}`);
    expect(await link(app, /^Good/).innerText()).toContain("Ready to play");
    await link(app, /^Typo/).click();
    await app.page.locator(".deck-list .problem").getByRole("button").first().click();
    await stored(app).toContain('5 x "Biscuit"');
    await sees(app, "Ready to play");
  },
  [DESKTOP],
);
