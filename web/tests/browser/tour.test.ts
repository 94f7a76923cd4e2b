import { expect } from "vitest";
import { scenario, type Setting } from "./harness";

const EVERY_SETTING = (["desktop", "phone"] as const).flatMap((size) =>
  (["site", "file"] as const).flatMap((from) =>
    (["online", "offline"] as const).map((network): Setting => ({ size, from, network })),
  ),
);

scenario(
  "every screen works, from the start page to a PDF",
  async (app) => {
    const { page } = app;
    await page.locator(".starter img").first().waitFor();
    await app.check("start");
    await app.start("plain");
    const links = page.getByRole("navigation", { name: "Screens" }).getByRole("link");
    const tabs = await links.evaluateAll((all) => all.map((link) => link.ariaLabel ?? link.textContent));
    expect(tabs).toHaveLength(8);
    for (const tab of tabs) {
      await app.go(tab);
      await page.locator("main .spinner").waitFor({ state: "detached" });
      expect(await page.getByText(/This page has a fault|cannot be shown/).count()).toBe(0);
      await app.check(`tour ${tab}`);
    }
    const { bytes } = await app.download(() => app.button("Get the PDF").click());
    expect(bytes.subarray(0, 5).toString()).toBe("%PDF-");
  },
  EVERY_SETTING,
);
