import { expect } from "vitest";
import { box, link, number, press, radio, sees, select } from "./controls";
import { scenario } from "./harness";

const SHEET = "Name,Cost,Element,Copies\nSpark,1,fire,4\nImp,2,fire,2\nWave,2,water,3\nOgre,4,water,11\n";

scenario("a spreadsheet has charts, and odds from menus, from a bar and from typing", async (app) => {
  const odds = () => expect.poll(() => app.page.locator(".odds-answer strong").innerText());
  await app.open({ "embers.csv": SHEET });
  await app.go("Decks");
  await press(app, link(app, /^Charts and odds/));
  await press(app, app.button("Element fire: 6 cards"));
  // Of the 77,520 hands of 7, 3,432 have no fire and 18,018 have one.
  await odds().toBe("95.6%");
  await app.check("charts");
  await press(app, app.button("Cards needed: more"));
  await odds().toBe("72.3%");

  await number(app, "Cards needed").fill("1");
  await number(app, "Cards drawn").fill("1");
  await press(app, app.button("And also…"));
  await select(app, "Comparison").last().selectOption("at most");
  await select(app, "Value").last().selectOption("1");
  await odds().toBe("20%");
  await sees(app, "You want 4 of the 20 cards.");

  await press(app, radio(app, "Type it"));
  expect(await box(app, "The cards that I want").inputValue()).toBe('element = "fire" and cost <= 1');
  await box(app, "The cards that I want").fill("cots = 2");
  await sees(app, "Did you mean cost?");
  await app.check("odds mistyped");
  await box(app, "The cards that I want").fill("cost = 2");
  await odds().toBe("25%");
  await number(app, "Cards drawn").fill("21");
  await sees(app, "You cannot draw 21 from only 20 cards");
});
