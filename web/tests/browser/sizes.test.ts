import { execFileSync } from "node:child_process";
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { number, press, radio, sees, stored, toggle } from "./controls";
import { openPets } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

const ISLES = `game isles

define game isles {
  title: "Storm Isles"
  copies: 2
  kind sailor { cost: whole number }
  kind harbour { card-size: landscape  text: text }
  kind coin { card-size: 25mm  shape: circle  worth: whole number }
  kind island { card-size: 50mm  shape: hex }
}

sailor "Old Marta" { cost: 3 }
harbour "Gull Point" { text: "Ships here are safe from storms." }
coin "Gold" { worth: 5 }
island "Palm Rock" { }
`;

/** How wide something is for its height, to one decimal. */
const aspect = (target: Locator) =>
  expect.poll(async () => {
    const box = await target.boundingBox();
    return box && Math.round((10 * box.width) / box.height) / 10;
  });
const tile = (app: App, name: string): Locator => app.page.getByRole("link", { name });

scenario("a kind is made a round token and another landscape, and the look follows", async (app) => {
  const { page } = app;
  const edit = (kind: string) =>
    press(app, page.getByRole("listitem", { name: kind }).getByRole("button", { name: /^Size and shape/ }));
  const face = page.getByRole("dialog").locator(".card-face");
  await app.start("own");
  await app.go("Look");
  await press(app, app.button("Change this look"));
  await page.getByRole("application").waitFor();
  await app.go("Game");

  await edit("Creature");
  await page.getByRole("dialog").getByLabel("Card size").selectOption("landscape");
  await aspect(face).toBe(1.4);
  await app.check("game landscape");
  await press(app, radio(app, "Circle"));
  await aspect(face).toBe(1);
  await number(app, "Card size").fill("45");
  await stored(app, "game.cards").toMatch(/card-size: 45mm[^}]*shape: circle/);
  await app.check("game token");
  await press(app, app.button("Done"));
  await sees(app, "Circle · 45 mm across");
  await app.check("game kinds");
  const texts = [...(await app.files()).values()].join();
  expect(texts).toContain("only: token");
  await app.button("No problems").waitFor();
});

scenario(
  "each card is shown and printed at its own shape, with a box, and is exported",
  async (app) => {
    const { page } = app;
    await openPets(app, "Cards", ISLES);
    await aspect(tile(app, "Old Marta").locator(".card-face")).toBe(0.7);
    await aspect(tile(app, "Gull Point").locator(".card-face")).toBe(1.4);
    await aspect(tile(app, "Gold").locator(".card-face")).toBe(1);
    await tile(app, "Palm Rock").click();
    await aspect(page.locator(".card-stage .card-face")).toBe(1);
    await app.check("cards mixed");

    await app.go("Look");
    await app.button("Change this look").click();
    await page.getByRole("application").waitFor();
    while (!(await page.locator(".look-bar").getByText("Gull Point").isVisible())) {
      await app.button("Next card").click();
      await app.settled();
    }
    await aspect(page.getByRole("application")).toBe(1.4);
    await app.check("look landscape");

    await app.go("Print");
    await page.getByText("8 cards on 3 pages").waitFor();
    expect(await page.getByText("Cards in the box").count()).toBe(0);
    await toggle(app, "Box").click();
    await page.getByText("8 cards on 4 pages").waitFor();
    await page.getByText("Cards in the box").waitFor();
    await app.check("print box");

    const exported = async (format: string) => {
      await app.button("Other formats").click();
      await radio(app, format).click();
      await app.check(`export ${format}`);
      return app.download(() => app.button("Download").click());
    };
    const input = (await exported("Print shop PDF")).bytes;
    const info = execFileSync("pdfinfo", ["-box", "-"], { input }).toString();
    expect(info).toMatch(/Pages: +8\n[^]*TrimBox: +8\.50 +8\.50 +187\.09 +257\.95/);
    expect((await exported("Play online")).bytes.includes("0.json")).toBe(true);
  },
  [DESKTOP],
);
