import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { box, number, press, radio, sees, select, stored, toggle } from "./controls";
import { type App, DESKTOP, PHONE, scenario } from "./harness";

const SPELLS = `game spells
define game spells { kind spell { text: optional text } }
layout front {
  rect { fill: #fff4d1 }
  text { at: 5mm, 5mm  size: 53mm, 12mm  value: name  font-size: 20pt  align: center }
  icon { at: 14mm, 20mm  size: 35mm, 35mm  value: "star" }
  text { at: 6mm, 60mm  size: 51mm, 22mm  value: text  font-size: 12pt }
}
spell "Dragon Fire" { text: "Flying. Pay {R} to burn one card." }
`;

const NUNITO = new URL(
  "../../node_modules/@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2",
  import.meta.url,
);

async function openLook(app: App): Promise<void> {
  await app.open({ "spells.cards": SPELLS });
  await app.go("Look");
}

/** Selects the element at this height on the card, in millimetres. */
async function choose(app: App, y: number, heading: RegExp): Promise<void> {
  const card = (await app.page.locator(".canvas").boundingBox())!;
  await app.page.mouse.click(card.x + card.width / 2, card.y + (y * card.height) / 88);
  await app.page.getByRole("heading", { name: heading }).waitFor();
}

async function pickIcon(app: App, query: string, name: string): Promise<void> {
  await app.page.getByRole("searchbox").last().fill(query);
  await press(
    app,
    app.page.getByRole("region", { name: "From the library" }).getByRole("button", { name, exact: true }),
  );
}

const swatch = (app: App, field: string, name: string) =>
  app.page.getByRole("group", { name: field, exact: true }).getByRole("radio", { name, exact: true });
const unfold = (app: App, title: string) => press(app, app.page.locator("summary", { hasText: title }));

scenario("an icon from the library is copied in with its credit, for an element and for a text", async (app) => {
  await openLook(app);
  await choose(app, 37, /^Icon/);
  await press(app, app.button("Choose an icon"));
  await app.button("Broadsword").waitFor();
  await app.check("library icons");
  await pickIcon(app, "Dragons", "Dragon head");
  await stored(app).toContain('icon "dragon-head" { file: "icons/dragon-head.svg" }');
  await stored(app).toContain('value: "dragon-head"');
  expect(await app.text("icons/dragon-head.svg")).toContain("CC BY 3.0");
  expect(await app.text("icons/game-icons-license.md")).toContain("game-icons.net");
  await press(app, swatch(app, "Colour", "Red"));
  await press(app, radio(app, "Gradient"));
  await stored(app).toMatch(/color: gradient\(#\w{6}, #e42a45\)/);
  await app.check("library icon chosen");

  await app.go("Cards");
  await press(app, app.page.getByRole("link", { name: /Dragon Fire/ }).first());
  await press(app, app.button("Add an icon").first());
  // The built-in icon of this name stays as it is.
  await pickIcon(app, "flame", "Flame");
  await expect.poll(() => box(app, "Text").inputValue()).toMatch(/one card\. :flame-2:$/);
  await app.check("library icon in text");
  expect([...(await app.files()).keys()].filter((path) => path.endsWith(".md"))).toHaveLength(1);
});

scenario("a font comes from the library or from a file, and a variable one has weights", async (app) => {
  await openLook(app);
  await choose(app, 11, /^Text: name/);
  await press(app, app.button("More fonts"));
  await app.button(/^Bangers/).waitFor();
  await app.check("library fonts");
  await app.pick(app.button("Use my own font file"), { "Broken.ttf": "not a font" });
  await sees(app, /Cannot use the font/);
  await app.pick(app.button("Use my own font file"), { "Nunito-VariableFont_wght.woff2": readFileSync(NUNITO) });
  await select(app, "Thickness").selectOption("black");
  await stored(app).toContain('font: "Nunito"  weight: black');

  // This font has no such weight, so the key goes.
  await press(app, app.button("More fonts"));
  await press(app, app.button(/^Cinzel/));
  await stored(app).toMatch(/font: "Cinzel" \}[^]*font "Cinzel" \{ file: "fonts\/cinzel[^}]*bold: "fonts\//);
  expect(await app.text("fonts/cinzel-license.md")).toContain("SIL Open Font License");
  expect(await app.text()).not.toContain("Broken");
  await app.check("library font chosen");
});

scenario(
  "the libraries are fetched only when wanted, and then work offline",
  async (app) => {
    const { page, site } = app;
    const packs = () => site.served.filter(({ path }) => path.endsWith(".pack"));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await openLook(app);
    await choose(app, 37, /^Icon/);
    expect(packs()).toEqual([]);
    await app.button("Choose an icon").click();
    await app.button("Broadsword").waitFor();
    expect(packs()).toHaveLength(1);

    site.close();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.context().setOffline(true);
    await app.reload();
    await choose(app, 37, /^Icon/);
    await app.button("Choose an icon").click();
    await pickIcon(app, "wolf head", "Wolf head");
    await stored(app).toContain('value: "wolf-head"');
  },
  [DESKTOP],
);

scenario(
  "a see-through gradient, a shape and a border are set without typing",
  async (app) => {
    await openLook(app);
    await press(app, app.button("Add"));
    await press(app, app.button("Group"));
    await press(app, swatch(app, "Fill", "Purple"));
    await press(app, radio(app, "Gradient"));
    await app.page.getByRole("slider", { name: "See-through" }).fill("100");
    await stored(app).toMatch(/fill: gradient\(#\w{6}00, #8257e0\)/);
    await press(app, radio(app, "Shield"));
    await stored(app).toContain('clip: "shield"');
    await app.check("look gradient");

    await unfold(app, "Border");
    await press(app, swatch(app, "Line colour", "Black"));
    await press(app, app.button("Line width: more"));
    await stored(app).toContain("stroke-width");
    await press(app, swatch(app, "Line colour", "None"));
    await stored(app).not.toContain("stroke");
  },
  [DESKTOP, PHONE],
);

scenario("letters get an outline and a shadow, and a text is justified", async (app) => {
  await openLook(app);
  await choose(app, 11, /^Text: name/);
  await press(app, swatch(app, "Text colour", "Yellow"));
  await press(app, radio(app, "Gradient"));
  await unfold(app, "Outline and shadow");
  expect(await number(app, "Outline width").count()).toBe(0);
  await press(app, swatch(app, "Letter outline", "Black"));
  await number(app, "Outline width").fill("0.5");
  await press(app, swatch(app, "Shadow", "Brown"));
  await stored(app).toMatch(/color: gradient[^}]*outline: #2b2135 {2}outline-width: 0.5mm {2}shadow: #8a5a36/);
  await app.check("look outline");

  await choose(app, 70, /^Text: text/);
  await press(app, radio(app, "Justify"));
  await unfold(app, "Fitting the words");
  for (const name of ["Hyphenate", "Curly quotes", "Flow round"]) await press(app, toggle(app, name));
  await number(app, "Grow up to").fill("16");
  await stored(app).toContain("align: justify  hyphenate: yes  smart-quotes: yes  avoid: yes  max-font-size: 16pt");
  await app.check("look fitting");
});

scenario("keywords and cost symbols are made in a dialog", async (app) => {
  await openLook(app);
  await press(app, app.button("Keywords and symbols"));
  await press(app, app.button("New keyword"));
  await box(app, "Reminder").fill("Only flyers can block it.");
  await stored(app).toMatch(/keyword "Flying" \{[^}]*reminder: "Only flyers can block it."/);
  await app.check("look keyword");

  await press(app, app.button("Symbol for numbers"));
  await press(app, app.button("New symbol"));
  await app.page.getByRole("region", { name: "{R}" }).waitFor();
  await press(app, app.button("Use an icon"));
  await pickIcon(app, "fire", "Fire");
  await stored(app).toMatch(/icon "\{R\}" \{[^}]*text: ":fire:"/);
  await app.check("look symbol");
  await press(app, app.button("Numbers {#}"));
  await press(app, app.button("Delete this symbol"));
  await stored(app).not.toContain("{#}");
  await press(app, app.button("Close"));
  await app.check("look with terms");
});
