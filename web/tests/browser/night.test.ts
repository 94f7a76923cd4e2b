import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { toast } from "./fixtures";
import { type App, DESKTOP, scenario } from "./harness";

const deck = (name: string, attack: number, size = 5): string =>
  `card "Dragon" { hearts: 3, attack: ${attack}, defense: 1 }\ndeck "${name}" { ${size} x "Dragon" }\n`;
const BLUE = "Name,Hearts,Attack,Defense,Copies,Deck\nDragon,3,4,1,5,Sea\n";

/** Opens the screen with a deck of the host's own, and so many games for each pair. */
async function openNight(app: App, games: number): Promise<void> {
  await app.open({ "main.cards": deck("Home", 4) });
  await app.go("Game night");
  await app.page.evaluate((games) => (location.hash += `?games=${games}`), games);
}

scenario("friends' decks are checked, ranked, made fair and printed", async (app) => {
  const { page } = app;
  await openNight(app, 20);
  await page.getByText("Home has no opponent yet.").waitFor();
  await app.pick(app.button("Add players"), { "blue.csv": BLUE, "pink.cards": deck("Few", 4, 3) });
  await page.getByText('Pink: the deck "Few" has 3 cards').waitFor();
  await app.bring("drop", { "green.cards": deck("Forest", 2) }, page.getByRole("heading", { name: "Who is coming" }));
  await page.getByText("All 3 decks can meet.").waitFor();
  await app.check("night players");

  await app.button("Test the decks").click();
  const ranking = page.getByRole("region", { name: "Who wins" }).getByRole("listitem");
  await ranking.last().waitFor();
  expect(await ranking.last().innerText()).toMatch(/^Forest\s+\d%/);
  expect(await page.getByRole("region", { name: "The strongest cards" }).getByRole("listitem").count()).toBe(3);
  await app.check("night verdict");

  await app.button("Make it fair").click();
  const take = app.button("Take it: Dragon").first();
  await take.waitFor();
  await app.check("night changes");
  const texts = async () => [...(await app.files()).values()].join();
  const before = await texts();
  await take.click();
  await app.button("Taken: Dragon").waitFor();
  await page.getByText("The cards have changed since these games.").waitFor();
  expect(await texts()).not.toBe(before);
  await toast(app, "Changed Dragon").getByRole("button", { name: "Undo" }).click();
  await app.button("Taken: Dragon").waitFor({ state: "detached" });
  expect(await texts()).toBe(before);

  const { bytes } = await app.download(() => app.button("Print the evening").click());
  const text = execFileSync("pdftotext", ["-", "-"], { input: bytes }).toString();
  expect(text).toMatch(/Score sheet[^]*Forest[^]*Deck lists[^]*Counters/);
  expect(text).not.toContain("Few");
});

scenario(
  "the games can be stopped, and the keyboard alone sets who plays",
  async (app) => {
    const { page } = app;
    await openNight(app, 100_000);
    await app.pick(app.button("Add players"), { "blue.csv": BLUE, "green.cards": deck("Forest", 2, 6) });
    await page.getByText("Only decks of one size can meet: Home and Sea").waitFor();
    await page.getByRole("switch", { name: "Forest takes part" }).press("Space");
    await page.getByText("The two decks can meet.").waitFor();

    await app.button("Test the decks").press("Enter");
    await page.getByText(/^Playing: /).waitFor();
    await app.button("Stop").press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await page.getByText("Who wins").count()).toBe(0);

    await app.button("Remove Blue").press("Enter");
    await page.getByText("Home has no opponent yet.").waitFor();
    expect([...(await app.files()).keys()].sort()).toEqual(["game-night/green.cards", "main.cards"]);
    await app.reload();
    await page.getByText("Home has no opponent yet.").waitFor();
  },
  [DESKTOP],
);
