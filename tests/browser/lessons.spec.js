import { expect, test, warpscope } from "./workbench.js";

const lessons = warpscope(["lesson"])
  .split("\n")
  .map((line) => line.split(" ")[0]);

test("an open prediction hides the answer, and a wrong one is shown its step", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/branch-cost?page=2");
  await bench.press("Step", 2);
  await expect(bench.region("Idle slots").getByRole("listitem")).toHaveCount(1);
  await expect(page.locator(".scrubber:not(.plain), .busy-gutter .bar")).toHaveCount(0);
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
  await bench.openWorksheet();
  await bench.press("Next page");
  await page.keyboard.press("Space");
  await expect(bench.account).toContainText("kernel ends");
  await page.goBack();
  await expect(bench.lesson).toContainText("Page 1 of");
});

test("another lesson's kernel is shown from its first line", async ({ bench, page }) => {
  await bench.open("#lesson/quicksort/1?page=2");
  await expect(bench.lineNumber(1)).not.toBeInViewport();
  await bench.press("Learn");
  await page.getByRole("link", { name: /^Viewshed/ }).click();
  await expect(bench.lineNumber(1)).toBeInViewport();
});

test("a term tells its meaning, and the text points at the views", async ({ bench }) => {
  await bench.open("#lesson/start?page=3");
  await bench.lesson.getByText("mask", { exact: true }).click();
  await expect(bench.lesson).toContainText("One bit for each lane");
  await bench.press("Next page");
  await bench.lesson.getByText("entries").hover();
  await expect(bench.region("Divergence stack")).toHaveClass(/pointed/);
});

test("the index lists every lesson, and opens the one that is clicked", async ({ bench, page }) => {
  await bench.open("#playground");
  await bench.press("Learn");
  const links = page.getByRole("navigation", { name: "Lessons" }).locator("ol:not(.path) a");
  expect(await links.evaluateAll((all) => all.map((link) => link.hash))).toEqual(
    lessons.map((id) => `#lesson/${id}`),
  );
  await links.last().click();
  await expect(page).toHaveURL(new RegExp(`#lesson/${lessons.at(-1)}/`));
});

// What each page's run gives is tested natively. This is that the page can draw it.
const PARTS = 4;
for (let part = 0; part < PARTS; part++) {
  test(`every page opens with a picture, and runs to its end: part ${part + 1}`, async ({
    bench,
    page,
  }) => {
    test.slow();
    await bench.open("#playground");
    for (const id of lessons.filter((_, index) => index % PARTS === part)) {
      await bench.goTo(`#lesson/${id}`);
      const words = await bench.lesson.textContent();
      const hasBug = words.includes("Find and fix");
      // Some of their pages have a finding on purpose, or run from `main`.
      const isMixed = /^(volta|histogram|streams|write-.*)$/.test(id);
      for (let number = 1; number <= Number(words.match(/Page 1 of (\d)/)[1]); number++) {
        await expect(bench.lesson).toContainText(`Page ${number} of`);
        const { width, height } = await bench.region("Picture").boundingBox();
        expect(width * height, `${id} ${number}`).toBeGreaterThanOrEqual((1440 * 900) / 4);
        // An analysis may list any number of instructions.
        const stage = ".stage:not(:has(.study))";
        expect(await bench.overflowing(stage), `${id} ${number}`).toEqual([]);
        // Its last page has programs side by side, and no one warp to show.
        if (id === "streams" && (await page.locator(".contest").count())) break;
        if (await page.locator(".race, .charts, .study, .contest").count())
          await bench.press("One warp");
        await bench.key("End");
        const endOfBug = /kernel ends|warp is done|stopped|main returned|exit code/i;
        const end = hasBug || isMixed ? endOfBug : /kernel ends|warp is done/;
        await expect(bench.account, `${id} ${number}`).toContainText(end);
        if (!isMixed) await expect(page.getByRole("alert")).toHaveCount(Number(hasBug));
        await bench.key("n");
      }
    }
  });
}

for (const [width, height] of [
  [1024, 768],
  [390, 844],
]) {
  test(`nothing spills sideways at ${width} by ${height}`, async ({ bench, page }) => {
    await page.setViewportSize({ width, height });
    await bench.open("#lesson/reduction");
    await bench.press("Step", 3);
    expect(await bench.overflowing(".stage, .cm-scroller, .transport")).toEqual([]);
    await bench.open("#lesson/endless-loop");
    await bench.key("End");
    await expect(bench.account).toContainText("stopped");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("a list is not taken for a prediction, but thousands may be set off", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/stack");
  const prediction = page.getByRole("textbox", { name: "Your prediction" });
  await prediction.fill("0,2,4,6");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("must be one whole number");
  await prediction.fill("1,246");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("You said 1246.");
});

test("answering a question by keyboard leaves the focus on the verdict", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/stack");
  await page.getByRole("textbox", { name: "Your prediction" }).fill("3");
  await page.keyboard.press("Enter");
  await expect(page.locator(":focus")).toContainText("Predict again");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Your prediction" })).toBeFocused();
});

test("a link to an earlier revision opens it, and offers the newer one", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/stack/1");
  await expect(page.getByRole("button", { name: "16", pressed: true })).toBeVisible();
  await bench.lesson.getByRole("link", { name: "Open the newer one" }).click();
  await expect(page.getByRole("button", { name: "32", pressed: true })).toBeVisible();
  await expect(bench.lesson).not.toContainText("earlier version");
});
