import { expect, test, warpscope } from "./workbench.js";

test("an open prediction hides the answer, and a wrong one is shown its step", async ({ bench, page }) => {
  await bench.open("#lesson/branch-cost?page=2");
  await bench.press("Step", 2);
  await expect(bench.region("Idle slots").locator(".rows .row")).toHaveCount(1);
  await expect(page.locator(".bars i, .gutter .bar")).toHaveCount(0);
  await expect(page.locator(".bench")).not.toContainText(/7 cycles|of 10/);
  await page.getByLabel("Your prediction").fill("4");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("You said 4. It is 7.");
  await expect(bench.account).toContainText("Path B runs, cycle 4 of 4");
  await bench.press("Predict again");
  await page.getByLabel("Your prediction").fill("7");
  await page.keyboard.press("Enter");
  await expect(bench.lesson).toContainText("Right: 7.");
});

test("Back returns to the page before, and Space plays after a click", async ({ bench, page }) => {
  await bench.open();
  await bench.press("Next page");
  await page.keyboard.press("Space");
  await expect(bench.account).toContainText("kernel ends");
  await page.goBack();
  await expect(bench.lesson).toContainText("Page 1 of");
});

test("another lesson's kernel is shown from its first line", async ({ bench, page }) => {
  await bench.open("#lesson/quicksort?page=2");
  await expect(page.locator('.line[data-line="1"]')).not.toBeInViewport();
  await bench.press("Lessons");
  await page.getByRole("link", { name: /^Viewshed/ }).click();
  await expect(page.locator('.line[data-line="1"]')).toBeInViewport();
});

test("a term tells its meaning, and the text points at the views", async ({ bench }) => {
  await bench.open();
  await bench.lesson.getByText("mask", { exact: true }).click();
  await expect(bench.lesson).toContainText("One bit for each lane");
  await bench.lesson.getByText("Divergence stack").hover();
  await expect(bench.region("Divergence stack")).toHaveClass(/pointed/);
});

for (const [index, id] of warpscope(["lesson"]).split("\n").map((line) => line.split(" ")[0]).entries()) {
  test(`every page of ${id} opens from the index, and runs to its end`, async ({ bench, page }) => {
    await bench.open();
    await bench.press("Lessons");
    await page.getByRole("navigation", { name: "Lessons" }).getByRole("link").nth(index).click();
    await expect(page).toHaveURL(new RegExp(`#lesson/${id}/`));
    await bench.drawn();
    const hasBug = (await bench.lesson.textContent()).includes("Find and fix");
    const pages = Number((await bench.lesson.textContent()).match(/Page 1 of (\d)/)[1]);
    for (let number = 1; number <= pages; number++) {
      await expect(bench.lesson).toContainText(`Page ${number} of`);
      await expect(page.locator(".views")).toBeVisible();
      if (await page.locator(".race, .charts, .study").count()) await bench.press("One warp");
      await expect(page.locator(".views:not(.stale) .account")).toContainText(/is ready|Phase \d+ is done/);
      await bench.key("End");
      await expect(bench.account).toContainText(hasBug ? /kernel ends|warp is done|stopped/ : /kernel ends|warp is done/);
      await expect(page.getByRole("alert")).toHaveCount(Number(hasBug));
      await bench.key("n");
    }
  });
}

for (const [width, height] of [[1024, 768], [390, 844]]) {
  test(`nothing spills sideways at ${width} by ${height}`, async ({ bench, page }) => {
    await page.setViewportSize({ width, height });
    await bench.open("#lesson/reduction");
    await bench.press("Step", 3);
    expect(await bench.overflowing(".stage, .editor, .transport")).toEqual([]);
    await bench.open("#lesson/endless-loop");
    await bench.key("End");
    await expect(bench.account).toContainText("stopped");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("a list is not taken for a prediction, but thousands may be set off", async ({ bench, page }) => {
  await bench.open("#lesson/stack");
  const prediction = page.getByRole("textbox", { name: "Your prediction" });
  await prediction.fill("0,2,4,6");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("must be one whole number");
  await prediction.fill("1,246");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("You said 1246.");
});

test("answering a question by keyboard leaves the focus on the verdict", async ({ bench, page }) => {
  await bench.open("#lesson/stack");
  await page.getByRole("textbox", { name: "Your prediction" }).fill("3");
  await page.keyboard.press("Enter");
  await expect(page.locator(":focus")).toContainText("Predict again");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Your prediction" })).toBeFocused();
});
