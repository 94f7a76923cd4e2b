import { expect } from "vitest";
import { box, fileWith, hasFocus, link, number, press, radio, sees, select, stored } from "./controls";
import { card, openCard, openPets, PETS } from "./fixtures";
import { DESKTOP, scenario } from "./harness";

scenario("a first card is made, changed, mended, copied and deleted", async (app) => {
  const { page } = app;
  await app.open({ "new.cards": "game thingamabobers\n" });
  await app.check("cards empty");
  await press(app, app.button("Add a card"));
  const live = page.locator(".card-stage .card-face[data-face]");
  const before = await live.getAttribute("data-face");

  await box(app, "Name").fill("");
  await page.keyboard.type('Sir "Wiggles" the 2nd');
  await stored(app).toContain("Wiggles");
  await hasFocus(box(app, "Name"));
  expect(await box(app, "Name").inputValue()).toBe('Sir "Wiggles" the 2nd');
  await expect.poll(() => live.getAttribute("data-face")).not.toBe(before);

  await number(app, "Hearts").fill("7");
  await press(app, app.button("Hearts: more"));
  await stored(app).toContain("hearts: 8");
  expect(await app.button("Hearts: more").getAttribute("aria-disabled")).toBe("true");
  await press(app, radio(app, "Green"));
  await stored(app).toContain("color: #4cb860");

  await number(app, "Hearts").fill("30");
  const problem = page.locator(".field-problems .problem");
  await problem.scrollIntoViewIfNeeded();
  await app.check("card with a mistake");
  await press(app, problem.getByRole("button").first());
  await problem.waitFor({ state: "detached" });
  expect(await number(app, "Hearts").inputValue()).toBe("8");

  await press(app, radio(app, "Back"));
  await page.getByRole("img", { name: /^The back of/ }).waitFor();
  await press(app, page.locator(".card-stage .fitted > button"));
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await press(app, app.button("Copy this card"));
  await stored(app).toMatch(/Wiggles[^]*Wiggles/);
  await expect.poll(() => box(app, "Name").inputValue()).not.toBe('Sir "Wiggles" the 2nd');
  await box(app, "Name").fill('Sir "Wiggles" the 2nd');
  await page.locator(".name-input").getByRole("alert").waitFor();
  await press(app, app.button("Delete this card"));
  await expect.poll(() => page.locator(".gallery .card-tile").count()).toBe(1);
  await press(app, page.locator(".toast").getByRole("button", { name: "Undo" }));
  await stored(app).toMatch(/Wiggles[^]*Wiggles/);
});

scenario("the search finds printed words, and a renamed card stays in its deck", async (app) => {
  const { page } = app;
  await app.start("thingamabobers");
  await app.check("cards");
  const search = page.getByRole("searchbox");
  const names = () => page.locator(".card-caption .ellipsis").allInnerTexts();
  await search.fill("SACRIFICE");
  await expect.poll(names).toEqual(["Grumpy Kettle"]);
  await search.fill("main.cards");
  await press(app, app.button("Show all cards"));
  await select(app, "Show one kind").selectOption("legend");
  await expect.poll(names).toEqual(["Queen Doorknob"]);

  await openCard(app, "Queen Doorknob");
  await box(app, "Name").fill("King Hinge");
  await stored(app).toMatch(/deck [^]*"King Hinge"/);
  expect(await app.text()).toContain("// A legend has 9 or 10 hearts.");
  await press(app, app.button("All cards"));
  await hasFocus(link(app, /^King Hinge/));
});

scenario("the table edits one card or many", async (app) => {
  const { page } = app;
  await openPets(app, undefined, `${PETS}\n${card("Alfie")}`);
  await press(app, radio(app, "Table"));
  await box(app, "Hearts of Biscuit").fill("3");
  await page.keyboard.press("Enter");
  await page.keyboard.type("40");
  await stored(app).toMatch(/hearts: 3\n[^]*hearts: 40\n/);
  await page.locator(".table-notes .problem").waitFor();

  await press(app, page.getByRole("checkbox", { name: "Tick Pickle" }));
  await press(app, page.getByRole("checkbox", { name: "Tick Alfie" }));
  await app.check("table");
  await press(app, app.button("Change"));
  await number(app, "Hearts").fill("6");
  await app.check("table change");
  await press(app, app.button("Change 2 cards"));
  await stored(app).toMatch(/hearts: 3\n[^]*hearts: 6\n[^]*hearts: 6\n/);

  await press(app, app.button("Name"));
  const top = page.locator('[data-row="0"] [data-column="0"] input');
  await expect.poll(() => top.inputValue()).toBe("Alfie");
  await box(app, "Attack of Alfie").focus();
  await box(app, "Attack of Alfie").evaluate((cell) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "7\t0\r\n4\t3\r\n");
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await stored(app).toMatch(/attack: 4\n {2}defense: 3[^]*attack: 2[^]*attack: 7\n {2}defense: 0/);

  await press(app, app.button("Delete the ticked cards"));
  await stored(app).not.toMatch(/Pickle|Alfie/);
  expect(await app.text()).toContain("Biscuit");
});

scenario("a built-in card is read-only until a copy is taken", async (app) => {
  await app.start("customizable");
  await press(app, app.page.locator(".card-tile", { hasNotText: "Furious Goose" }).first());
  expect(await box(app, "Name").isDisabled()).toBe(true);
  const name = await box(app, "Name").inputValue();
  await app.check("card read-only");
  await press(app, app.button("Take a copy to change"));
  await number(app, "Level").fill("77");
  expect(await box(app, "Name").inputValue()).toBe(name);
  expect(await app.text(await fileWith(app, "level: 77%"))).toContain(name);
});

scenario(
  "among thousands of cards only those in sight exist, and a late problem marks its card",
  async (app) => {
    const { page } = app;
    const many = Array.from({ length: 2000 }, (_, at) => card(`Pet ${at}`).replace("5", at < 1600 ? "5" : "50"));
    await openPets(app, undefined, `game thingamabobers\n${many.join("")}`);
    await sees(app, "2,000 cards");
    await page.locator(".gallery").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
    await page.locator(".card-tile", { hasText: "Pet 1999" }).getByRole("img", { name: "Has a problem" }).waitFor();
    expect(await page.locator(".card-tile").count()).toBeLessThan(60);
    await radio(app, "Table").click();
    await box(app, "Name of Pet 0").waitFor();
    expect(await page.getByRole("row").count()).toBeLessThan(40);
  },
  [DESKTOP],
);

scenario(
  "a card is made by keyboard alone",
  async (app) => {
    const { keyboard } = app.page;
    const tabTo = async (target: ReturnType<typeof box>) => {
      const there = () => target.evaluate((element) => element === document.activeElement);
      for (let presses = 0; presses < 40 && !(await there()); presses++) await keyboard.press("Tab");
      expect(await there()).toBe(true);
    };
    await openPets(app);
    await tabTo(app.button("Add a card"));
    await keyboard.press("Enter");
    await hasFocus(box(app, "Name"));
    await keyboard.type("Noodle");
    await tabTo(number(app, "Hearts"));
    await keyboard.type("3");
    await keyboard.press("ArrowUp");
    await tabTo(app.button("Add ability"));
    await keyboard.press("Enter");
    await stored(app).toMatch(/card "Noodle" \{\s+hearts: 4[^]*ability/);
    await hasFocus(box(app, "Power’s name"));
  },
  [DESKTOP],
);
