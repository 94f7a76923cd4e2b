import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { box, fileWith, press, radio, sees, select, stored } from "./controls";
import { openCard, toast } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

const workbook = (name: string) => readFileSync(new URL(`../../../tests/sheets/${name}`, import.meta.url));
const names = (app: App) =>
  expect.poll(() => app.page.locator(".import-cards .card-caption .ellipsis").allInnerTexts());

scenario("a doubtful guess is settled, and the rows are edited in place", async (app) => {
  const { page } = app;
  const showCards = () => app.phone && press(app, radio(app, /^\d+ cards$/));
  await app.open({
    "birds.csv": "Owl,Hunts at night,Oak\nWren,Sings very loudly,Hedge\nHeron,Stands quite still,Pond\n",
  });
  await page.locator(".doubt").first().waitFor();
  await app.check("import with a doubt");
  await select(app, "Header row").selectOption("none");
  await stored(app).toMatch(/header: "?none/);
  await select(app, "Name column").selectOption({ index: 1 });
  await page.locator(".doubt").first().waitFor({ state: "detached" });
  await showCards();
  await names(app).toEqual(["Owl", "Wren", "Heron"]);
  await app.check("import cards");

  await openCard(app, "Wren");
  await box(app, "Name").fill("Robin, European");
  await stored(app, "birds.csv").toContain('\n"Robin, European",Sings very loudly,Hedge\n');
});

const MESSY = `Pond game v2,,,,,,
Name,Qty,Text,,Item,Price,Text
Eel,2,Slip past one guard.,,Rope,2,Holds fast.
Newt,,Hide until dawn.,,Lamp,3,Shines all night.
Toad,1,Sit still.,,,,
,,,,,,
Total,3,,,,,
`;

scenario("a sheet with two tables shows both, and a doubt is confirmed", async (app) => {
  const doubts = app.page.locator(".doubt");
  await app.open({ "pond.csv": MESSY });
  await sees(app, "An empty count prints 3 cards");
  await app.check("import two tables");
  await app.button("Yes, that is right").click();
  await doubts.waitFor({ state: "detached" });
  await app.page.locator(".guesses").scrollIntoViewIfNeeded();
  await app.check("import controls");
});

scenario(
  "a doubtful guess is reversed with one button",
  async (app) => {
    await app.open({ "pond.csv": "Heron,Move,Text,Otter,Move,Text\n,Peck,Deal one damage.,,Splash,Push one rival.\n" });
    await app.button("No, each row is one card").click();
    await stored(app).toContain('range: "A1:F"');
    await app.page.locator(".doubt").waitFor({ state: "detached" });
  },
  [DESKTOP],
);

scenario(
  "a newer file takes the old one's place",
  async (app) => {
    await app.open({ "birds.csv": "Name,Wings\nOwl,2\nWren,2\n" });
    await names(app).toEqual(["Owl", "Wren"]);
    await app.bring("drop", { "birds (1).csv": "Name,Wings\nOwl,2\nKiwi,0\n" }, app.page.locator(".import"));
    await toast(app, "Updated").waitFor();
    await names(app).toEqual(["Owl", "Kiwi"]);
    await app.pick(app.button("Use a newer file"), { "final.csv": "Name,Wings\nEmu,2\nDodo,2\n" });
    await names(app).toEqual(["Emu", "Dodo"]);
    expect([...(await app.files()).keys()].sort()).toEqual(["birds.csv", "main.cards"]);
  },
  [DESKTOP],
);

scenario(
  "a workbook shows each sheet, and its cards are changed in a copy",
  async (app) => {
    await app.open({ "game.xlsx": workbook("notes-sheet.xlsx") });
    await app.page.getByRole("radiogroup", { name: "Sheet to look at" }).getByRole("radio", { checked: false }).click();
    await sees(app, "This sheet gives no cards.");
    await app.check("import workbook");
    await app.button("No, it holds cards").click();
    await stored(app).toMatch(/sheet: .*"Sources"/);
    await app.page.locator(".card-tile").first().click();
    expect(await box(app, "Name").isDisabled()).toBe(true);
    await app.button("Take a copy to change").click();
    await box(app, "Name").fill("Changed here");
    expect(await fileWith(app, "Changed here")).toMatch(/\.csv$/);
  },
  [DESKTOP],
);
