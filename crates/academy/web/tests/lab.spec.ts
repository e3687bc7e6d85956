import { expect } from "@playwright/test";
import { test, write } from "./site.ts";

test("play a game to the end, after a mistake and an undo", async ({ page }) => {
  const standing = page.locator("#game .standing");
  await page.goto("/problems/triple-game/play?p=13&q=7");
  await page.getByRole("button", { name: "first 1", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("throws away a win");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator(".log")).toHaveCount(0);

  while (!(await standing.innerText()).includes("You win")) {
    const made = await page.locator(".log li").count();
    await page.getByRole("button", { name: "Hint" }).click();
    const best = await page.getByRole("alert").locator("code").innerText();
    await page.getByRole("button", { name: best, exact: true }).press("Enter");
    await expect(page.locator(".log li")).not.toHaveCount(made);
    await expect(standing).toBeFocused();
  }
  await expect(page.getByRole("group", { name: "Legal moves" })).toHaveCount(0);
});

test("type moves at eighteen digits, and lose", async ({ page }) => {
  await page.goto("/problems/triple-game/play?p=10**17&q=9*10**16");
  await page.getByLabel("Your move").fill("third 1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("unknown move");
  await page.getByLabel("Your move").fill("first 1");
  await page.keyboard.press("Enter");
  await expect(page.locator("#game .standing")).toContainText(/Foregone (wins|played)/);
});

test("inspect the table by mouse and by keyboard", async ({ page }) => {
  const cell = page.locator("#cell");
  await page.goto("/problems/triple-game/play");
  await expect(page.locator("#grid i")).toHaveCount(900);
  const isLost = (p: number, q: number) => p === 3 * q || q === 3 * p || (p === q && p % 3 !== 0);
  const lost = [...Array(900).keys()].filter((index) => isLost(index % 30, Math.floor(index / 30)));
  expect(await page.locator("#grid .lose").evaluateAll((all) => all.map((i) => Number(i.dataset.cell)))).toEqual(lost);

  await page.locator(`[data-cell="${5 * 30 + 5}"]`).click();
  await expect(cell).toContainText("p = 5, q = 5 The player to move loses.");
  await page.keyboard.press("ArrowRight");
  await expect(cell).toContainText("p = 6, q = 5 The player to move wins.");
  await expect(cell).toContainText("first(k = 1) leads to p = 5, q = 5");
  await page.getByRole("button", { name: "Play from here" }).click();
  await expect(page.locator(".stones b")).toHaveText(["6", "5"]);
});

test("from rules with an error to a proved law", async ({ page }) => {
  const rules = "# 🎲\nposition stones: nat\nmove take(k in 1..4): stones -= k\n";
  await page.goto("/workbench");
  await write(page, rules.replace("stones -=", "stnoes -="));
  await expect(page.locator("#fault")).toContainText(/Line 3.*did you mean stones/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stnoes");

  await write(page, rules);
  await expect(page.locator("#law .formula")).toContainText("stones % 5 == 0");
  await expect(page.locator("#law .badge")).toHaveText("Proved");
  await expect(page.locator("#law")).toContainText("Why");
  await expect(page.locator("#grid .lose")).toHaveCount(40);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.getByLabel("Show").selectOption("Grundy value");
  await expect(page.locator('[data-cell="9"]')).toHaveText("4");

  await write(page, `${rules}claim losing iff stones % 4 == 0`);
  await expect(page.locator("#law")).toContainText(/Refuted.*stones = 4/);
});

test("lists and sets get tables too", async ({ page }) => {
  await page.goto("/workbench?game=nim");
  await page.locator(`[data-cell="${4 * 30 + 1}"]`).click();
  await expect(page.locator("#cell")).toContainText("heaps = [1, 4, 5] The player to move loses.");
  await page.goto("/workbench?game=tic-tac-toe");
  await page.locator('[data-cell="0"]').click();
  await expect(page.locator("#cell")).toContainText("The game is a draw.");
});

test("the workbench stops when it is asked to, and goes on afterwards", async ({ page }) => {
  await page.goto("/workbench?game=connect-four");
  await page.getByLabel("width", { exact: true }).fill("7");
  await page.getByLabel("height", { exact: true }).fill("7");
  const thinking = page.waitForRequest((request) => request.postData()?.includes('"second":true') ?? false);
  await page.getByLabel("First move").selectOption("Foregone");
  await thinking;
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#play")).toHaveText("Stopped.");
  await write(page, "position n: nat\nmove take(k in 1..2): n -= k");
  await expect(page.locator("#law")).toContainText("n % 3 == 0");
});
