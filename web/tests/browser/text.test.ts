import { expect } from "vitest";
import { append, card, editor, openCard, openPets, PETS, png } from "./fixtures";
import { DESKTOP, scenario } from "./harness";

scenario("a mistake is marked in place, and its fix is a button", async (app) => {
  const { page } = app;
  await openPets(app, "Text");
  await page.locator(".code-keyword", { hasText: "card" }).first().waitFor();
  await app.check("text");
  await append(app, card("Typo").replace("attack", "atack"));
  await page.locator(".cm-lintRange-error", { hasText: "atack" }).waitFor();
  await app.check("text with a mistake");
  await page
    .getByRole("region", { name: "Problems in this file" })
    .getByRole("button", { name: /attack/ })
    .click();
  await page.getByText("No problems in this file").waitFor();
  expect(await app.text()).toBe(PETS + card("Typo"));

  await editor(app).press("Control+z");
  await editor(app).getByText("atack").waitFor();
});

scenario("keys are completed, and Tidy formats the file", async (app) => {
  const { page } = app;
  await openPets(app, "Text");
  await editor(app).press("Control+End");
  await page.keyboard.type('card "New" {\nhea');
  await page.getByRole("option", { name: /^hearts/ }).waitFor();
  await app.check("text completion");
  await page.getByRole("option", { name: /^hearts/ }).click();
  await page.keyboard.type("   4");
  await expect.poll(() => app.text()).toContain("{\n  hearts:    4\n}");
  await app.button("Tidy").click();
  await expect.poll(() => app.text()).toContain('card "New" {\n  hearts: 4\n}');
});

scenario(
  "form and text follow each other",
  async (app) => {
    const { page } = app;
    await openPets(app);
    await openCard(app, "Pickle");
    await page.getByRole("textbox", { name: "Name", exact: true }).fill("Gherkin");
    await app.go("Text");
    await page.locator(".cm-activeLine", { hasText: "Gherkin" }).waitFor();
    expect(await app.text()).toBe(PETS.replace("Pickle", "Gherkin"));

    await page.locator(".code-string", { hasText: "Biscuit" }).dblclick();
    await page.keyboard.type("Cracker");
    await page.getByRole("img", { name: "Cracker" }).waitFor();
    await app.button("Open its form").click();
    expect(await page.getByRole("textbox", { name: "Name", exact: true }).inputValue()).toBe("Cracker");
  },
  [DESKTOP],
);

scenario("files are added, shown and deleted", async (app) => {
  const { page } = app;
  await openPets(app, "Text");
  await app.button("Add a file").click();
  await page.getByLabel("Or name a new card file").fill("monsters");
  await app.check("text new file");
  await app.button("Make it").click();
  await page.getByRole("textbox", { name: "Text of monsters.cards" }).fill(card("Yeti"));
  await app.go("Cards");
  await page.getByText("Yeti").first().waitFor({ state: "attached" });

  await app.go("Text");
  await app.bring("drop", { "red.png": png(300, 200) });
  await expect.poll(async () => [...(await app.files()).keys()]).toContain("red.png");
  await (app.phone
    ? page.getByLabel("File", { exact: true }).selectOption("red.png")
    : page.getByRole("link", { name: "red.png" }).click());
  await page.getByRole("img", { name: "red.png" }).waitFor();
  await app.check("text picture");
  await app.menu("File menu", "Delete this file");
  await expect.poll(async () => [...(await app.files()).keys()]).toEqual(["main.cards", "monsters.cards"]);
});
