import { expect } from "vitest";
import { box, hasFocus, number, press, radio, sees, select, stored, toggle } from "./controls";
import { openCard, openPets } from "./fixtures";
import { scenario } from "./harness";

scenario("a power is built from menus, typed with completion, or put in one's own words", async (app) => {
  const { page } = app;
  const wording = page.locator(".wording");
  await openPets(app);
  await openCard(app, "Biscuit");
  await press(app, app.button("Add ability"));
  await box(app, "Power’s name").fill("Lick");
  await press(app, page.locator(".effect-name"));
  await app.check("power effects");
  await press(app, page.getByRole("dialog").getByRole("button", { name: /^Heal/ }));
  await stored(app).toContain("effect: heal self by 2");
  await select(app, "Who").selectOption("allies");
  await press(app, app.button("How much: more"));
  await stored(app).toContain("effect: heal allies by 3");
  await expect.poll(() => wording.innerText()).toMatch(/Heal .* by 3/);

  await press(app, toggle(app, "Automatic"));
  await select(app, "When").selectOption("damaged");
  await press(app, app.button("And then…"));
  await press(app, page.getByRole("dialog").getByRole("button", { name: /^Stun/ }));
  await select(app, "Who").nth(1).selectOption("attacker");
  await stored(app).toMatch(/stun attacker for 1 turn[^}]*when: damaged/);
  expect(await page.locator(".sentence > span").allInnerTexts()).toContain("turn");
  await page.locator(".effect").first().scrollIntoViewIfNeeded();
  await app.check("power");
  await press(app, app.button("Take this effect out").first());
  await stored(app).not.toContain("heal");

  await press(app, app.button("Type it"));
  const typed = page.locator(".field-effect textarea");
  await typed.fill("");
  await page.keyboard.type("sh");
  await press(app, app.button("shield"));
  await press(app, app.button("self"));
  await hasFocus(typed);
  await page.locator(".power .problem").waitFor();
  await app.check("power typed");
  await page.keyboard.type("from 4 damage");
  await stored(app).toContain("effect: shield self from 4 damage");
  await press(app, app.button("Use menus"));
  expect(await number(app, "How much").inputValue()).toBe("4");

  await box(app, "Your own words").fill("Everyone barks.");
  await stored(app).toContain('text: "Everyone barks."');
  await wording.waitFor({ state: "detached" });
  await press(app, page.getByRole("button", { name: /^Lick/ }));

  await press(app, app.button("Add sacrifice"));
  await box(app, "Power’s name").fill("Roll Over");
  await number(app, "Cost in attack").fill("2");
  await stored(app).toMatch(/cost: .*2 attack/);
  await app.menu("More for Roll Over", "Move up");
  await stored(app).toMatch(/Roll Over[^]*Lick/);
  await press(app, radio(app, "Ability"));
  await stored(app).toContain('ability "Roll Over"');
  await app.menu("More for Lick", "Delete");
  await sees(app, "Deleted “Lick”");
  await stored(app).not.toContain("Lick");
});

scenario("a power makes cards, has a condition and costs a turn, and its card has tags", async (app) => {
  const { page } = app;
  await openPets(app);
  await openCard(app, "Biscuit");
  await box(app, "Tags").fill("fire, furry");
  await stored(app).toContain("tags: fire, furry");
  await press(app, app.button("Add sacrifice"));
  await select(app, "What else it costs").selectOption("stun self for 1 turn");
  await number(app, "Cost in attack").fill("2");
  await stored(app).toMatch(/cost: .*2 attack, stun self for 1 turn/);

  await press(app, page.locator(".effect-name"));
  await press(app, page.getByRole("dialog").getByRole("button", { name: /^Make new cards/ }));
  await box(app, "Which card").fill("puppies");
  await app.menu("Add to this effect", "Only if");
  await stored(app).toContain("effect: make 2 puppies if I have 2 hearts or fewer");
  await select(app, "Only if").first().selectOption({ label: "Other words…" });
  await page.locator(".extras input").fill("enemy is stunned");
  await page.locator(".extras input").blur();
  await expect.poll(() => page.locator(".wording").innerText()).toMatch(/If an enemy is stunned, add 2 new cards/);
  await page.locator(".effect").first().scrollIntoViewIfNeeded();
  await app.check("power with a condition");
});
