import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { card, openCard, openPets, PETS, png, toast } from "./fixtures";
import { DESKTOP, scenario } from "./harness";

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "deckpress-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

scenario("a newcomer gets a PDF of their own card without seeing the language", async (app) => {
  await app.start("thingamabobers");
  await app.button("Add a card").first().click();
  await app.page.getByRole("textbox", { name: "Name", exact: true }).fill("Sir Wobble");
  await app.settled();
  expect(await app.page.locator("body").innerText()).not.toMatch(/[{}]|\.cards/);
  await app.go("Print");
  const pdf = await app.download(() => app.button("Get the PDF").click());
  expect(execFileSync("pdftotext", ["-", "-"], { input: pdf.bytes }).includes("Sir Wobble")).toBe(true);
});

scenario("a project is downloaded, deleted, and dropped back in", async (app) => {
  const { page } = app;
  await openPets(app);
  const zip = await app.download(() => app.menu("Project menu", "Download a copy"));
  expect(zip.name).toMatch(/^pets\.zip$/i);
  await app.menu("Project menu", "Where it is saved");
  await page.getByText("You last downloaded a copy just now").waitFor();
  await app.check("saving");
  await app.button("Close").click();

  await page.getByRole("link", { name: "All projects" }).click();
  await page.locator(".project img").waitFor();
  await app.check("start with a project");
  await page.getByRole("button", { name: /^Menu of/ }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await app.button("Delete for good").click();
  await page.locator(".project").waitFor({ state: "detached" });

  await app.bring("drop", { [zip.name]: zip.bytes });
  expect(await app.text()).toBe(PETS);
});

scenario(
  "a folder opens with its pictures, in a browser that cannot save in one",
  async (app) => {
    const folder = join(temporaryFolder(), "Farm");
    mkdirSync(join(folder, "art"), { recursive: true });
    writeFileSync(join(folder, "main.cards"), `game thingamabobers\n${card("Cow", '  art: "art/cow.png"\n')}`);
    writeFileSync(join(folder, "art/cow.png"), png(900, 600));
    writeFileSync(join(folder, ".DS_Store"), "");
    await app.page.addInitScript("delete window.showDirectoryPicker");
    await app.page.reload();
    const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Open a folder").click()]);
    await chooser.setFiles(folder);
    expect([...(await app.files()).keys()]).toEqual(["art/cow.png", "main.cards"]);
    await app.button("No problems").waitFor();
  },
  [DESKTOP],
);

scenario("what is no project gets a plain message, and the open one stays as it was", async (app) => {
  const { page } = app;
  const refused = async (words: RegExp): Promise<void> => {
    await toast(app, words).waitFor();
    await app.check("start refused");
    await app.button("Dismiss").click();
  };
  await app.bring("drop", { "homework.pdf": "%PDF-1.4" });
  await refused(/homework\.pdf|spreadsheet/);

  const huge = join(temporaryFolder(), "huge.zip");
  writeFileSync(huge, "");
  truncateSync(huge, 400_000_000);
  await page.locator("input[type=file]").first().setInputFiles(huge);
  await refused(/400 MB/);
  expect(await page.locator(".project").count()).toBe(0);

  await openPets(app);
  const zip = await app.download(() => app.menu("Project menu", "Download a copy"));
  await app.bring("drop", { "cut short.zip": zip.bytes.subarray(0, 60) });
  await refused(/zip/);
  expect(await app.text()).toBe(PETS);
});

scenario(
  "a friend's text and pictures stay text and pictures",
  async (app) => {
    const name = "<img src=x onerror=console.error(1)>";
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6" onload="console.error(2)">
      <script>console.error(3)</script><rect width="9" height="6"/>
      <image href="${app.site.url}beacon.png" width="9" height="6"/></svg>`;
    await app.open({ "main.cards": `game thingamabobers\n${card(name, '  art: "art.svg"\n')}`, "art.svg": picture });
    await openCard(app, name);
    expect(await app.page.getByRole("textbox", { name: "Name", exact: true }).inputValue()).toBe(name);
    await app.go("Text");
    await app.page.getByRole("link", { name: "art.svg" }).click();
    await app.page.getByRole("img", { name: "art.svg" }).waitFor();
    expect(app.site.served.filter(({ path }) => /beacon|\/x$/.test(path))).toEqual([]);
  },
  [DESKTOP],
);

scenario("Back closes a dialog, and About credits the games' authors", async (app) => {
  await openPets(app, "Print");
  await app.menu("Project menu", "About deckpress");
  await app.page.getByRole("dialog").getByText("Loren J. Sturgill").waitFor();
  await app.check("about");
  await app.page.goBack();
  await app.page.getByRole("dialog").waitFor({ state: "detached" });
});
