import { expect } from "@playwright/test";
import { SUM, sumPackage, test, tripleGame, write } from "./site.ts";

test("find a problem, fail, read the refutation, fix it, and keep the progress over a restart", async ({
  page,
  site,
}) => {
  await page.goto("/");
  await page.getByRole("searchbox").fill("triple olympiad");
  await expect(page.locator(".problems li")).toHaveCount(1);
  await page.getByRole("link", { name: "Triple Game" }).click();
  await expect(page.locator(".prose math").first()).toBeVisible();
  await expect(page.locator("#grounds")).toContainText("Machine-proved");
  await expect(page.getByText("Guess the rule")).toBeHidden();

  await page.getByLabel("Language").selectOption("python");
  await write(page, tripleGame("wrong/always-equalise.py"));
  await page.getByRole("button", { name: "Submit" }).click();
  await expect(page.locator("#result .verdict")).toContainText("Wrong answer");
  const refutation = page.getByRole("region", { name: "Refutation" });
  await expect(refutation).toContainText("Smallest failing position");
  await expect(refutation).toContainText(/the opponent takes \d+ and you have lost|the player to move wins by taking/);

  await page.getByLabel("Language").selectOption("cpp");
  await write(page, tripleGame("solution.cpp"));
  await page.keyboard.press("ControlOrMeta+Shift+Enter");
  await expect(page.locator("#result .verdict")).toContainText("Accepted");
  await expect(page.locator("#result .cases .good")).toHaveCount(120);

  await site.kill();
  await site.start();
  await page.goto("/?progress=Solved");
  await expect(page.locator(".problems a")).toHaveText(["Triple Game"]);
  await page.getByRole("link", { name: "Submissions" }).click();
  await expect(page.locator(".status")).toHaveText(["Accepted", "Wrong answer"]);
  await page.getByRole("link", { name: "Wrong answer" }).click();
  await page.getByRole("link", { name: "Play it" }).click();
  await expect(page.locator("#game")).toContainText("Your move");
});

test("drafts survive a reload, a stopped server and a new browser", async ({ page, site }) => {
  const editor = page.locator(".cm-content");
  await page.goto("/problems/the-number-game");
  await expect(editor).toContainText("string determineOutcome(int A, int B)");
  await write(page, "// at once");
  await page.reload();
  await expect(editor).toHaveText("// at once");

  await site.kill();
  await write(page, "// while stopped");
  await expect(page.locator("#saved")).toHaveText("Saved in this browser only");
  await site.start();
  await page.reload();
  await expect(page.locator("#saved")).toHaveText("Saved");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(editor).toHaveText("// while stopped");

  await page.getByRole("button", { name: "Reset" }).click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor).toHaveText("// while stopped");
});

test("run on the examples, and on an input that the solver checks", async ({ page }) => {
  await page.goto("/problems/triple-game");
  await page.getByLabel("Language").selectOption("python");
  await write(page, "print(");
  await page.getByRole("button", { name: "Run examples" }).click();
  await expect(page.locator("#result")).toContainText("Compile error");
  await write(page, "print('1 8\\n0\\n0')");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator("#result")).toContainText("The examples pass");

  await page.getByRole("tab", { name: "Result" }).press("ArrowRight");
  for (const [input, words] of [
    ["11 9\n1 1\n2 2", /^Right/],
    ["11 9\n1 1\n3 3", /Wrong answer.*\(3, 3\)/],
    ["11 9\n1 1\n-2 2", /not checked/],
  ] as const) {
    await page.getByRole("textbox", { name: "Your input" }).fill(input);
    await page.getByRole("button", { name: "Run on this input" }).click();
    await expect(page.locator("#own-result")).toContainText(words);
  }
});

test("a coach's packages are served, and their text stays text", async ({ page, site }) => {
  const markup = "<img src=x class=leak>";
  await site.add({
    ...sumPackage("2019/a", {
      "problem.yaml": `name: "${markup}"\nsource: Club night\nsource_url: "javascript:void(0)"\n`,
      "problem_statement/problem.en.tex": `${markup} $\\text{${markup}}$ \\section*{Input} \\includegraphics{dot}`,
      "problem_statement/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    }),
    ...sumPackage("2020/a"),
    "broken/problem.toml": "title = ",
  });
  await page.goto("/");
  expect(site.warnings).toMatch(/left out: .*broken/);
  await page.getByLabel("Source").selectOption({ label: "Club night (2)" });
  await expect(page.locator(".problems a")).toHaveText([markup, "Sum"]);
  await page.getByRole("link", { name: markup }).click();
  await expect(page).toHaveURL("/problems/2019-a");
  await expect(page.getByRole("heading", { name: "Input" })).toBeVisible();
  await expect(page.getByAltText("dot")).toHaveJSProperty("naturalWidth", 9);

  await page.getByLabel("Language").selectOption("python");
  await write(page, `print("</samp>${markup}")`);
  await page.getByRole("button", { name: "Submit" }).click();
  await expect(page.locator("#result samp").nth(1)).toHaveText(`</samp>${markup}`);
  await expect(page.locator(".leak, [href^=javascript]")).toHaveCount(0);
  await write(page, SUM);
  await page.getByRole("button", { name: "Submit" }).click();
  await expect(page.locator("#result .verdict")).toContainText("Accepted");
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("row", { name: "Wrong answer" }).getByRole("button", { name: "Edit" }).click();
  await expect(page.locator(".cm-content")).toContainText(markup);
});
