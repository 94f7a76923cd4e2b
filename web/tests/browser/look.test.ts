import { expect } from "vitest";
import { fileWith, number, press, radio, select, stored, toggle } from "./controls";
import { openPets } from "./fixtures";
import { type App, DESKTOP, PHONE, scenario } from "./harness";

type Millimetres = [x: number, y: number];

const BADGES = `game badges
define game badges {
  size: 60mm, 90mm
  kind card { rank: whole number, motto: optional text }
}
layout front {
  rect { fill: #fffbf1 }
  text { at: 10mm, 10mm  size: 20mm, 10mm  value: name }
  ellipse { at: rank * 2mm, 60mm  size: 20mm, 20mm  fill: if rank > 3 then red else blue }
}
card "Scout" { rank: 5, motto: "Be early" }
`;

async function onCard(app: App, [x, y]: Millimetres, cardWidth = 60) {
  const card = (await app.page.locator(".canvas").boundingBox())!;
  return { x: card.x + (x * card.width) / cardWidth, y: card.y + (y * card.width) / cardWidth };
}

/** Drags with a finger on the phone, and with the mouse elsewhere. */
async function drag(app: App, from: Millimetres, to: Millimetres) {
  const { page } = app;
  const [start, end] = [await onCard(app, from), await onCard(app, to)];
  if (app.phone) {
    const screen = await page.context().newCDPSession(page);
    const half = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    const touches = [
      { type: "touchStart" as const, touchPoints: [start] },
      { type: "touchMove" as const, touchPoints: [half] },
      { type: "touchMove" as const, touchPoints: [end] },
      { type: "touchEnd" as const, touchPoints: [] },
    ];
    // Their own times make the drag a flick, however slow the machine is.
    const now = Date.now() / 1000;
    for (const [step, touch] of touches.entries())
      await screen.send("Input.dispatchTouchEvent", { ...touch, timestamp: now + step * 0.01 });
  } else {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 6 });
    await page.mouse.up();
  }
}

scenario("elements are dragged, resized, styled, added and reordered", async (app) => {
  const { page } = app;
  await app.open({ "badges.cards": BADGES });
  await app.go("Look");
  await page.locator(".canvas").waitFor();
  await app.check("look nothing selected");

  // Its middle ends near the card's middle, and snaps to it.
  await drag(app, [20, 15], [30.4, 30]);
  await stored(app).toContain("at: 20mm, 25mm  size: 20mm, 10mm");
  await drag(app, [40, 35], [50, 39]);
  await stored(app).toContain("at: 20mm, 25mm  size: 30mm, 14mm");
  await page.locator(".canvas").press("ArrowLeft");
  await page.locator(".canvas").press("Shift+ArrowDown");
  await stored(app).toContain("at: 19.5mm, 25mm  size: 30mm, 14.5mm");
  await number(app, "Top").fill("12");
  await stored(app).toContain("at: 19.5mm, 12mm");

  await select(app, "Words").selectOption("motto");
  await select(app, "Font").selectOption("serif");
  await press(app, toggle(app, "Bold"));
  await press(app, page.getByRole("group", { name: "Text colour" }).getByRole("radio", { name: "Purple" }));
  await stored(app).toMatch(/value: motto[^}]*serif[^}]*bold: yes[^}]*#8257e0/);
  await app.check("look text");

  await drag(app, [20, 70], [35, 73]);
  await stored(app).toContain("at: rank * 2mm, 63mm");
  expect(await number(app, "Left").isDisabled()).toBe(true);
  expect(await page.locator(".formula textarea").first().inputValue()).toBe("if rank > 3 then red else blue");
  await app.check("look formula");
  await press(app, page.locator(".formula").getByRole("radio", { name: "Green" }));
  await stored(app).toContain("fill: #4cb860");

  await press(app, app.button("Add"));
  await press(app, app.button("Icon"));
  await stored(app).toMatch(/ellipse \{[^]*icon \{/);
  await page.getByRole("heading", { name: /^Icon/ }).waitFor();
  await press(app, app.button("Send backward"));
  await stored(app).toMatch(/icon \{[^]*ellipse \{/);
  await page.getByRole("heading", { name: /^Icon/ }).waitFor();
  await press(app, app.button("Delete this"));
  await stored(app).not.toContain("icon");

  if (app.phone) await press(app, radio(app, "Layers"));
  await press(app, page.getByRole("list", { name: "Layers" }).getByRole("button", { name: /^Text/ }));
  await page.locator(".canvas .selected").waitFor();
  await app.check("look layers");
});

scenario(
  "a tap right after a flick of the finger counts",
  async (app) => {
    await app.open({ "badges.cards": BADGES });
    await app.go("Look");
    await app.page.locator(".canvas").waitFor();
    await drag(app, [20, 70], [21, 71]);
    const green = app.page.locator(".formula").getByRole("radio", { name: "Green" });
    await green.scrollIntoViewIfNeeded();
    await drag(app, [20, 70], [50, 70]);
    await green.tap();
    await stored(app).toContain("fill: #4cb860");
  },
  [PHONE],
);

scenario(
  "a built-in look is copied into the project before it is changed",
  async (app) => {
    await openPets(app, "Look");
    await app.button("Change this look").waitFor();
    await app.check("look built in");
    await app.button("Change this look").click();
    const name = await onCard(app, [20, 7], 63);
    await app.page.mouse.click(name.x, name.y);
    await number(app, "Text size").fill("14");
    expect(await fileWith(app, "font-size: 14pt")).not.toBe("main.cards");
    await app.check("look of a game");
    await radio(app, "Back").click();
    await app.page.getByRole("list", { name: "Layers" }).getByRole("button").first().click();
    await app.button("Delete this").waitFor();
  },
  [DESKTOP],
);
