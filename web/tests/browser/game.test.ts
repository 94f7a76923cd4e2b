import { expect } from "vitest";
import { box, fileWith, number, press, radio, sees, select, stored } from "./controls";
import { openCard, openPets } from "./fixtures";
import { DESKTOP, scenario } from "./harness";

scenario("a game of one's own gets a size, a kind, fields and a limit, and its cards get their form", async (app) => {
  const { page } = app;
  const game = () => stored(app, "game.cards");
  await app.start("own");
  await app.go("Game");
  await box(app, "Title").fill("Pond Wars");
  await page.getByRole("heading", { name: "Pond Wars" }).waitFor();
  await select(app, "Card size").selectOption("own");
  await number(app, "Width").fill("70");
  await game().toMatch(/size: 70mm, [\d.]+mm/);
  await app.check("game");

  await press(app, app.button("New kind"));
  await box(app, "What is it called?").fill("spell");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await box(app, "What is it called?").fill("treasure");
  await page.keyboard.press("Enter");
  const treasure = page.getByRole("listitem", { name: "Treasure" });
  await press(app, treasure.getByRole("button", { name: "Add a field" }));
  await box(app, "What is it called?").fill("Gold coins");
  await press(app, app.button("Add the field"));
  await treasure.getByRole("button", { name: /^Gold coins/ }).waitFor();
  await press(app, treasure.getByRole("button", { name: "Add a field" }));
  await box(app, "What is it called?").fill("Metal");
  await press(app, radio(app, /^One of a list/));
  await box(app, "The list").fill("tin\nsilver");
  await app.check("game field");
  await press(app, app.button("Add the field"));
  await game().toContain("one of tin, silver");

  await press(app, app.button("Add a limit"));
  await select(app, "What has a limit?").selectOption({ label: "Treasure: gold coins" });
  await number(app, "At least").fill("4");
  await number(app, "At most").fill("2");
  await sees(app, "The least cannot be more than the most.");
  await number(app, "At most").fill("9");
  await press(app, app.button("Save the limit"));
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await app.check("game rules");

  await app.go("Cards");
  await select(app, "Show one kind").selectOption("treasure");
  await press(app, app.button("Add a card"));
  expect(await number(app, "Gold coins").getAttribute("aria-valuemax")).toBe("9");
  await press(app, radio(app, "Silver"));
  await stored(app).toContain("metal: silver");

  await app.go("Game");
  await press(app, treasure.getByRole("button", { name: /^Metal/ }));
  await press(app, app.button("Delete"));
  await stored(app).not.toContain("metal");
});

scenario(
  "a built-in game is made one's own, and gains a field",
  async (app) => {
    await openPets(app, "Game");
    await sees(app, "How to play");
    await app.check("game built in");
    await app.button("Make this game my own").click();
    await app.button("Add a field").first().click();
    await box(app, "What is it called?").fill("Speed");
    await app.button("Add the field").click();
    await fileWith(app, "speed: whole number");
    await app.go("Cards");
    await openCard(app, "Pickle");
    await number(app, "Speed").fill("9");
    await stored(app).toContain("speed: 9");
    await app.button("No problems").waitFor();
  },
  [DESKTOP],
);
