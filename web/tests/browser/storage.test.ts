/** Nothing is lost. */
import { randomBytes } from "node:crypto";
import { expect } from "vitest";
import { append, card, editor, openPets, PETS } from "./fixtures";
import { App, DESKTOP, scenario } from "./harness";

const shows = (app: App, words: string) => editor(app).getByText(words).waitFor();

scenario("a change survives a reload and a closed tab", async (app) => {
  await openPets(app, "Text");
  await append(app, "// one");
  await app.reload();
  await shows(app, "// one");
  await append(app, " two");

  const later = new App(await app.page.context().newPage(), app.setting, app.site);
  const start = app.page.url().split("#")[0]!;
  await app.page.close();
  await later.page.goto(start);
  await later.page.locator(".project a").click();
  expect(await later.text()).toBe(`${PETS}// one two`);
});

scenario("two tabs follow each other", async (app) => {
  await openPets(app, "Text");
  const other = await app.anotherTab();
  await append(other, "// second tab\n");
  await shows(app, "// second tab");
  await append(app, "// first tab\n");
  await shows(other, "// first tab");
  expect(await app.text()).toBe(`${PETS}// second tab\n// first tab\n`);
});

scenario("an earlier version is brought back, and that can be undone", async (app) => {
  await openPets(app, "Text");
  await editor(app).fill(`game thingamabobers\n${card("Newcomer")}`);
  await app.settled();
  await app.menu("Project menu", "Earlier versions");
  await app.page.getByRole("dialog").getByRole("img", { name: "Pickle" }).waitFor();
  await app.check("history");
  await app.button("Bring this version back").click();
  await shows(app, "Biscuit");
  expect(await app.text()).toBe(PETS);
  await app.page.getByRole("banner").getByRole("button", { name: "Undo" }).click();
  await shows(app, "Newcomer");
});

/** Room for the offline copy of the site, and a small project. */
const QUOTA = 20_000_000;

scenario(
  "a full store is said at once, with a download, and saving goes on when there is room",
  async (app) => {
    await openPets(app);
    await app.bring("drop", { "notes.dat": randomBytes(QUOTA) });
    const banner = app.page.getByRole("alert").filter({ hasText: "no more room" });
    await banner.waitFor();
    await app.check("store full");
    const zip = await app.download(() => banner.getByRole("button", { name: "Download a copy" }).click());
    expect(zip.bytes.includes("notes.dat")).toBe(true);

    await app.limitStore();
    await app.button("Try again").click();
    expect((await app.files()).has("notes.dat")).toBe(true);
  },
  [{ ...DESKTOP, quota: QUOTA }],
);

scenario("a refused store is said at once, and the work lasts as long as the page", async (app) => {
  const { page } = app;
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("No storage here.", "SecurityError");
    };
  });
  await page.reload();
  await page.getByText("does not let deckpress keep your work").waitFor();
  await app.pick(app.button("Open a file"), { "pets.cards": PETS });
  await page.getByText("Your last changes are not saved").waitFor();
  await app.check("store refused");
  await page.getByRole("link", { name: "All projects" }).click();
  await page.locator(".project", { hasText: "Not saved" }).getByRole("link").click();
  await app.go("Text");
  await shows(app, "Biscuit");
});

scenario(
  "a worker that crashes or hangs is replaced, and typing goes on meanwhile",
  async (app) => {
    const { page } = app;
    await openPets(app, "Text");
    await shows(app, "Biscuit");
    await expect.poll(() => page.workers().length).toBe(1);
    await page.workers()[0]!.evaluate("self.onmessage = () => { reportError(new Error('crash')) }");
    await append(app, "// after a crash\n");
    expect(await app.text()).toContain("// after a crash");

    await page.clock.install();
    await expect.poll(() => page.workers().length).toBe(1);
    await page.workers()[0]!.evaluate("self.onmessage = () => { for (;;); }");
    await page.keyboard.insertText("// during a hang");
    await shows(app, "// during a hang");
    await page.clock.fastForward(31_000);
    await expect.poll(() => app.text()).toContain("// during a hang");
  },
  [DESKTOP],
);

scenario("a card that makes the core fail gets a plain message, also after a reload", async (app) => {
  await app.page.addInitScript(() => {
    window.Worker = class extends Worker {
      poisoned = false;
      override postMessage(request: { name?: string; changes?: { bytes: Uint8Array }[] }) {
        for (const { bytes } of request.changes ?? [])
          this.poisoned = new TextDecoder().decode(bytes).includes("Poison");
        if (this.poisoned && request.name === "view") setTimeout(() => this.dispatchEvent(new ErrorEvent("error")));
        else super.postMessage(request);
      }
    };
  });
  await app.page.reload();
  await openPets(app, "Text");
  await append(app, card("Poison"));
  await app.go("Cards");
  await app.reload();
  await app.page.getByText("Nothing is lost").waitFor();
  await app.check("rescue");
  await app.button("Open the text").click();
  await shows(app, "Poison");
  await editor(app).fill(PETS);
  await app.button("No problems").waitFor();
});

scenario(
  "a real folder is saved in place, and outside changes are followed",
  async (app) => {
    const { page } = app;
    // The browser's private file system stands in for a folder, whose picker no test can press.
    const onDisk = (text?: string) =>
      page.evaluate(async (text) => {
        const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("Pets", { create: true });
        window.showDirectoryPicker = () => Promise.resolve(folder);
        const file = await folder.getFileHandle("main.cards", { create: true });
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return file
          .getFile()
          .then((read) => read.text(), String)
          .catch(String);
      }, text);
    await onDisk(PETS);
    await app.button("Open a folder").click();
    await app.go("Text");
    await append(app, "// from the app\n");
    await expect.poll(() => onDisk()).toBe(`${PETS}// from the app\n`);
    await onDisk(`${PETS}// from outside\n`);
    await shows(app, "// from outside");
    expect(await app.text()).toBe(`${PETS}// from outside\n`);
  },
  [DESKTOP],
);
