/** Every page, wide and phone-sized, light and dark. With `SCREENSHOTS=DIR`, a picture of each is kept there. */

import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test, tripleGame } from "./site.ts";

/** Each page's name, its address, and something that it shows last. */
const PAGES = [
  ["catalogue", "/", ".problems"],
  ["problem", "/problems/triple-game", ".cm-content"],
  ["play", "/problems/triple-game/play", "#grid"],
  ["workbench", "/workbench", ".formula"],
  ["submissions", "/submissions", ".status"],
  ["submission", "/submissions/1", ".refutation"],
  ["missing", "/nowhere", "h1"],
] as const;
const SCREENS = [
  ["wide", 1360, 860],
  ["phone", 375, 760],
] as const;

test("every page fits its screen and passes the accessibility rules", async ({ page, site }) => {
  await site.submit("triple-game", "python", tripleGame("wrong/always-equalise.py"));
  for (const [name, address, last] of PAGES) {
    await page.goto(address);
    await expect(page.locator(last).first()).toBeVisible();
    await expect(page.locator("[aria-busy]")).toHaveCount(0);
    for (const [screen, width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name}, ${screen}`).toBe(width);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        const folder = process.env.SCREENSHOTS;
        if (folder)
          await page.screenshot({ path: join(folder, `${name}-${screen}-${colorScheme}.png`), fullPage: true });
        if ((screen === "wide") !== (colorScheme === "light")) continue;
        const axe = new AxeBuilder({ page }).setLegacyMode().withTags(["wcag2a", "wcag2aa"]).exclude("#grid i");
        const { violations } = await axe.analyze();
        const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
        expect.soft(faults, `${name}, ${screen}`).toEqual([]);
      }
    }
  }
});

test("the catalogue and the editor work by keyboard", async ({ page }) => {
  await page.goto("/");
  await page.keyboard.press("/");
  await page.keyboard.type("srm 574");
  await expect(page).toHaveURL("/?q=srm+574");
  const link = page.locator(".problems").getByRole("link", { name: "The Number Game" });
  while (!(await link.evaluate((element) => element === document.activeElement))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");

  await page.getByText("Why it works").press("Enter");
  await expect(page.locator(".editorial details[open] .prose")).toBeVisible();
  await page.locator(".cm-content").press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("tab", { name: "Result" })).toBeFocused();
});
