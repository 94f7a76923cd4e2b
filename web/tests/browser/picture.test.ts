import { expect } from "vitest";
import { openCard, openPets, PETS, png, toast } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

async function begin(app: App): Promise<void> {
  await openPets(app);
  await openCard(app, "Biscuit");
}

/** The card's picture once it is other than `old`: its path, bytes and size, and the colours at some points. */
async function picture(app: App, old?: string, points: [number, number][] = []) {
  const named = async () => /art: "(.+)"/.exec(await app.text())?.[1];
  await expect.poll(named).not.toBe(old);
  const path = (await named())!;
  const bytes = (await app.files()).get(path)!;
  const seen = await app.page.evaluate(
    async ({ bytes, points }) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const colors = points.map(([x, y]) => context.getImageData(x * image.width, y * image.height, 1, 1).data.join());
      return { size: [image.width, image.height], colors };
    },
    { bytes: new Uint8Array(bytes), points },
  );
  return { path, bytes, ...seen };
}

scenario("a picture is chosen, dropped or pasted, and a large one is scaled down", async (app) => {
  await begin(app);
  const small = png(900, 600);
  await app.pick(app.button("Choose"), { "small.png": small });
  const chosen = await picture(app);
  expect(chosen.bytes.equals(small)).toBe(true);
  await app.check("picture");

  await app.bring("drop", { "photo.png": png(4200, 2800) });
  const dropped = await picture(app, chosen.path);
  expect(dropped).toMatchObject({ path: expect.stringMatching(/photo\.jpg$/) as string, size: [2100, 1400] });

  await app.bring("paste", { "ghost.png": png(2800, 1400, [0, 0, 0, 128]) });
  expect(await picture(app, dropped.path, [[0.5, 0.5]])).toMatchObject({ size: [2100, 1050], colors: ["0,0,0,128"] });
  await app.button("Undo").click();
  await expect.poll(() => app.text()).toContain(dropped.path);
});

scenario(
  "what only the browser reads is converted, and what is damaged or huge is refused",
  async (app) => {
    await begin(app);
    const bad = {
      "cut.png": [png(900, 600).subarray(0, 200), /cut\.png|damaged/],
      "words.jpg": [Buffer.from("not a picture"), /words\.jpg|not a picture/],
      "vast.png": [png(16000, 16000, undefined, 1), /too large/],
    } as const;
    for (const [name, [bytes, message]] of Object.entries(bad)) {
      await app.bring("drop", { [name]: bytes });
      await toast(app, message).waitFor();
      await app.button("Dismiss").click();
    }
    expect([...(await app.files())].map(([, bytes]) => String(bytes))).toEqual([PETS]);

    // An icon file that holds one PNG.
    const inner = png(64, 64);
    const header = Buffer.from("00000100010040400000010020000000000016000000", "hex");
    header.writeUInt32LE(inner.length, 14);
    await app.pick(app.button("Choose"), { "badge.ico": Buffer.concat([header, inner]) });
    expect(await picture(app)).toMatchObject({ path: expect.stringMatching(/badge\.jpg$/) as string, size: [64, 64] });
  },
  [DESKTOP],
);

scenario(
  "the camera takes a photo",
  async (app) => {
    await begin(app);
    await app.button("Photo").click();
    await app.button("Take the photo").click({ trial: true });
    await app.check("camera");
    await app.button("Take the photo").click();
    expect((await picture(app)).path).toMatch(/biscuit\.jpg$/i);
  },
  [DESKTOP],
);

scenario("a drawing is saved stroke by stroke, with fill, mirror, stickers and undo", async (app) => {
  const { page } = app;
  await begin(app);
  await app.button("Draw").click();
  const pad = page.getByRole("dialog");
  const canvas = pad.locator("canvas[data-ready=true]");
  await canvas.click({ trial: true });
  const box = (await canvas.boundingBox())!;
  const session = await page.context().newCDPSession(page);
  async function stroke(...points: [number, number][]): Promise<void> {
    for (const [at, [across, down]] of points.entries()) {
      const [x, y] = [box.x + across * box.width, box.y + down * box.height];
      const type = at === 0 ? "touchStart" : "touchMove";
      if (app.phone) await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
      else await page.mouse.move(x, y).then(() => (at === 0 ? page.mouse.down() : undefined));
    }
    await (app.phone
      ? session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] })
      : page.mouse.up());
  }
  const pick = (label: string) => pad.getByLabel(label, { exact: true }).click();

  await pick("Mirror");
  await stroke([0.5, 0.15], [0.35, 0.15], [0.25, 0.4], [0.25, 0.7], [0.33, 0.9], [0.5, 0.9]);
  await pick("Fill");
  // Filling again and again must not wear the line away.
  for (const color of app.phone ? [] : "Red Blue ".repeat(6).trim().split(" ")) {
    await pick(color);
    await stroke([0.1, 0.1]);
  }
  await pick("Lime");
  await stroke([0.5, 0.5]);
  await pick("Sky");
  await stroke([0.1, 0.1]);
  await pick("Eye");
  await stroke([0.42, 0.4]);
  await pick("Fangs");
  await stroke([0.5, 0.66]);
  await pad.getByRole("button", { name: "Start again" }).click();
  await pad.getByRole("button", { name: "Undo" }).click();

  const colors = async () =>
    (
      await picture(app, undefined, [
        [0.9, 0.9],
        [0.68, 0.6],
        [0.75, 0.55],
      ])
    ).colors;
  await expect.poll(colors).toEqual(["143,216,255,255", "165,220,75,255", "43,33,53,255"]);
  await app.check("drawing");
  await app.button("Done").click();
  expect((await app.files()).size).toBe(2);
});

scenario(
  "the pad works by keyboard alone",
  async (app) => {
    const { keyboard } = app.page;
    await begin(app);
    await app.button("Draw").press("Enter");
    await app.page.locator("canvas[data-ready=true]").focus();
    await keyboard.down(" ");
    for (let step = 0; step < 6; step++) await keyboard.press("ArrowRight");
    await keyboard.up(" ");
    await keyboard.press("Escape");
    expect((await picture(app, undefined, [[0.55, 0.5]])).colors).toEqual(["43,33,53,255"]);
  },
  [DESKTOP],
);
