import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { openPets, PETS } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

const pdfInfo = (input: Buffer) => execFileSync("pdfinfo", ["-"], { input }).toString();
const getPdf = (app: App) => app.download(() => app.button("Get the PDF").click());

scenario("options change the sheets and the PDF, and survive a reload", async (app) => {
  const { page } = app;
  await openPets(app, "Print");
  await page.getByText("6 cards on 1 page").waitFor();
  await app.check("print");
  await page.getByLabel("Paper", { exact: true }).selectOption("letter");
  await page.getByRole("spinbutton", { name: /^Copies/ }).fill("7");
  await page.getByText("14 cards on 2 pages").waitFor();
  await app.settled();
  await app.reload();
  await page.getByText("More options").click();
  await app.check("print options");

  await page.getByRole("link", { name: "Page 2" }).click();
  await page.getByRole("dialog", { name: "Page 2 of 2" }).getByRole("img").waitFor();
  await app.check("print page");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });

  expect(pdfInfo((await getPdf(app)).bytes)).toMatch(/Pages: +2\n[^]*\(letter\)/);
  await page.getByRole("dialog", { name: "Your PDF is ready" }).waitFor();
  await app.check("print done");
});

scenario("a broken rule stops the print, until the user prints anyway", async (app) => {
  await openPets(app, "Print", PETS.replace("hearts: 5", "hearts: 99"));
  await app.page.getByText("Not ready yet").waitFor();
  expect(await app.button("Get the PDF").isDisabled()).toBe(true);
  await app.check("print stopped");
  await app.button("Print them anyway").click();
  expect(pdfInfo((await getPdf(app)).bytes)).toMatch(/Pages: +1\n/);
});

scenario("cards that do not fit, and no cards at all, are not called ready", async (app) => {
  await openPets(app, "Print", `${PETS}\nprint { margin: 90mm }\n`);
  await app.page.getByText("Not ready yet").waitFor();
  await app.check("print no fit");
  await app.page.getByRole("link", { name: "All projects" }).click();
  await openPets(app, "Print", "game thingamabobers\n");
  await app.button("Get the PDF").waitFor();
  expect(await app.page.getByText("Ready to print").count()).toBe(0);
  await app.check("print empty");
});

scenario("the test sheet and every export are downloaded", async (app) => {
  const { page } = app;
  await openPets(app, "Print");
  await app.button("Test sheet").click();
  await app.check("print test sheet");
  expect(pdfInfo((await app.download(() => app.button("Get the test sheet").click())).bytes)).toMatch(/Pages: +2\n/);
  await app.button("Close").click();

  await app.button("Other formats").click();
  const formats = page.getByRole("radiogroup", { name: "Format" }).getByRole("radio");
  await formats.first().waitFor();
  await app.check("print exports");
  const total = await formats.count();
  expect(total).toBeGreaterThanOrEqual(4);
  for (let at = 0; at < (app.phone ? 1 : total); at++) {
    await formats.nth(at).check();
    for (const address of await page.getByRole("dialog").getByRole("textbox").all()) await address.fill("pictures");
    const { name, bytes } = await app.download(() => app.button("Download").click());
    if (name.endsWith(".pdf")) expect(pdfInfo(bytes)).toMatch(/Pages: +4\n/);
    else expect(bytes.toString("latin1")).toMatch(/biscuit|\.json/i);
    await app.button("Other formats").click();
  }
});

scenario(
  "a long export shows its progress, and can be stopped",
  async (app) => {
    const { page } = app;
    const cards = Array.from({ length: 300 }, (_, at) => `card "Pet ${at}" { hearts: 5, attack: 2, defense: 1 }\n`);
    await openPets(app, "Print", `game thingamabobers\n${cards.join("")}`);
    await app.button("Other formats").click();
    await app.button("Download").click();
    await page.getByText(/[1-9]\d* of 300/).waitFor();
    await app.screenshot("print progress");
    await app.button("Stop").click();
    await page.getByRole("progressbar").waitFor({ state: "detached" });
    await expect.poll(() => page.workers().length).toBe(1);
  },
  [DESKTOP],
);
