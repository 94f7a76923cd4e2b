import { expect } from "vitest";
import { downloaded } from "../server";
import { DESKTOP, PHONE, scenario } from "./harness";

scenario(
  "the site downloads at most 10 MB, the core once, and nothing on a second visit",
  async ({ page, site }) => {
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    expect(site.served.filter(({ path }) => path.endsWith(".bin"))).toHaveLength(1);
    expect(downloaded(site)).toBeLessThanOrEqual(10e6);

    const session = await page.context().newCDPSession(page);
    await session.send("Network.clearBrowserCache");
    await page.reload();
    await page.locator(".starter img").first().waitFor();
    // The browser itself asks now and then whether there is a new version.
    expect(site.served.filter(({ path }) => !path.endsWith("/sw.js"))).toEqual([]);

    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  },
  [DESKTOP],
);

scenario(
  "a progress bar shows while the core is on its way",
  async (app) => {
    const context = await app.page.context().browser()!.newContext({ serviceWorkers: "block" });
    const page = await context.newPage();
    const held = new Promise<() => Promise<void>>(
      (resolve) => void page.route("**/*.bin", (route) => resolve(() => route.abort())),
    );
    await page.goto(app.site.url);
    await page.getByRole("progressbar", { name: "Loading deckpress" }).waitFor();
    await (
      await held
    )();
    await page.getByText("Check your connection").waitFor();
    await context.close();
  },
  [DESKTOP],
);

scenario(
  "the policy lets no other script run",
  async (app) => {
    // A context of its own, since the refusal is an error on the console.
    const page = await app.page.context().browser()!.newPage();
    await page.goto(app.page.url());
    const refused = await page.evaluate(() => {
      const script = Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" });
      document.head.append(script);
      return document.title;
    });
    expect(refused).toBe("deckpress");
    const policy = await page.locator("meta[http-equiv]").getAttribute("content");
    expect(policy).toMatch(/^default-src 'none'/);
    expect(policy).not.toMatch(/http|\*/);
    await page.close();
  },
  [DESKTOP, PHONE],
);
