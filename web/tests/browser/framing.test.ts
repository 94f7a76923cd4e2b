import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { openCard, openPets } from "./fixtures";
import { type App, DESKTOP, PHONE, scenario } from "./harness";

const PHOTO = readFileSync(new URL("../../../tests/pictures/drawing/p.jpg", import.meta.url));

/** What the card file sets a field to. */
const field = (app: App, key: string) => async () => new RegExp(`\\b${key}: (.+)`).exec(await app.text())?.[1];

async function beginWithPhoto(app: App): Promise<void> {
  await openPets(app);
  await openCard(app, "Biscuit");
  await app.pick(app.button("Choose"), { "monster.jpg": PHOTO });
}

/** Opens the dialog, and gives the middle of the stage or of one of its handles. */
async function adjust(app: App): Promise<(grip?: string) => Promise<{ x: number; y: number }>> {
  await app.button("Adjust").click();
  const stage = app.page.locator(".adjust-stage[data-ready=true]");
  await stage.click({ trial: true });
  return async (grip) => {
    const { x, y, width, height } = (await (grip ? stage.locator(`[data-grip=${grip}]`) : stage).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
}

/** Drags with the mouse, or with a finger for each path. */
async function drag(app: App, ...paths: [from: { x: number; y: number }, across: number, down: number][]) {
  const at = (share: number) => paths.map(([{ x, y }, dx, dy], id) => ({ id, x: x + dx * share, y: y + dy * share }));
  const session = await app.page.context().newCDPSession(app.page);
  for (const share of [0, 0.3, 0.6, 1]) {
    const type = share === 0 ? "touchStart" : "touchMove";
    if (app.phone) await session.send("Input.dispatchTouchEvent", { type, touchPoints: at(share) });
    else await app.page.mouse.move(at(share)[0]!.x, at(share)[0]!.y);
    if (!app.phone && share === 0) await app.page.mouse.down();
  }
  if (app.phone) await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  else await app.page.mouse.up();
}

scenario("a picture is moved, zoomed and turned by dragging, each in one step", async (app) => {
  await beginWithPhoto(app);
  await app.page.getByText("is cut off").first().waitFor();
  await app.check("cropped");
  const middle = await adjust(app);
  await drag(app, [await middle(), 0, 120]);
  await expect.poll(field(app, "art-focus")).toMatch(/^50%, [23]\d/);
  await drag(app, [await middle("zoom"), 25, 25]);
  await expect.poll(field(app, "art-zoom")).toMatch(/^1[0-4]\d%$/);
  const zoomed = await app.text();
  await drag(app, [await middle("turn"), 20, 50]);
  await expect.poll(field(app, "art-turn")).toMatch(/^[12]\d$/);
  await app.check("adjust");

  await app.page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => app.text()).toBe(zoomed);
  await app.button("Show it all").click();
  await expect.poll(field(app, "art-fit")).toBe("contain");
  expect(await app.text()).not.toMatch(/art-zoom|art-focus/);
});

scenario(
  "two fingers zoom and turn at once",
  async (app) => {
    await beginWithPhoto(app);
    const { x, y } = await (await adjust(app))();
    await drag(app, [{ x: x - 30, y }, 30, -60], [{ x: x + 30, y }, -30, 60]);
    await expect.poll(field(app, "art-turn")).toBe("90");
    expect(await field(app, "art-zoom")()).toBe("200%");
  },
  [PHONE],
);

scenario(
  "a picture is adjusted by keyboard alone",
  async (app) => {
    await beginWithPhoto(app);
    await adjust(app);
    await app.page.getByRole("application").focus();
    for (const key of ["+", "ArrowDown", "."]) await app.page.keyboard.press(key);
    await app.button("Turn left").press("Enter");
    await expect.poll(field(app, "art-turn")).toBe("-90");
    expect(await app.text()).toMatch(/art-zoom: 105%\s+art-focus: 4\d[.\d]*%, 50%/);
  },
  [DESKTOP],
);

scenario("a photo of a drawing shows before and after, and an emoji or an empty frame replaces it", async (app) => {
  await beginWithPhoto(app);
  await app.button("Clean up a drawing").click();
  await app.page.getByRole("img", { name: "The drawing on white paper" }).waitFor();
  await app.page.getByRole("img", { name: "The photo as it was taken" }).waitFor();
  await app.check("clean-up");
  await app.button("Use the drawing").click();
  await expect.poll(field(app, "art-style")).toBe("drawing");
  await app.check("cleaned");

  await app.button("Emoji").click();
  await app.button("🦄").locator("img").waitFor();
  await app.check("emoji");
  await app.button("🦄").click();
  await expect.poll(field(app, "art")).toBe('"🦄"');
  expect(await app.text()).not.toContain("art-style");
  await app.check("emoji-card");

  await app.menu("Picture: more", "Leave it empty, to draw in");
  await expect.poll(field(app, "art")).toMatch(/none/);
  expect(await app.page.locator(".field-problems > *").count()).toBe(0);
});
