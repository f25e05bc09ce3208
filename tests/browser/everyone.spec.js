// Screen readers, keyboards and phones.
import AxeBuilder from "@axe-core/playwright";
import { expect, test, warpscope } from "./workbench.js";

const lessons = warpscope(["lesson"])
  .split("\n")
  .map((line) => line.split(" ")[0]);
test.use({ reducedMotion: "reduce" });

/** In the light theme, every rule. In the dark one, those that colours can change. */
async function violations(page) {
  await page.emulateMedia({ colorScheme: "light" });
  const light = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  await page.emulateMedia({ colorScheme: "dark" });
  const dark = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .withRules(["color-contrast", "link-in-text-block"])
    .analyze();
  return [...light.violations, ...dark.violations].map(
    ({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`,
  );
}

// A few tests, and not one for each lesson, since starting the page is most of the work.
const PARTS = 6;
// Neighbouring lessons share their views, and axe is slow, so all are seen only with EVERY_LESSON=1.
const STRIDE = process.env.EVERY_LESSON ? 1 : 3;
for (let part = 0; part < PARTS; part += STRIDE) {
  test(`axe reports nothing on the lessons, and they fit a phone: part ${part + 1}`, async ({
    bench,
    page,
  }) => {
    test.slow();
    await bench.open("#playground");
    for (const lesson of lessons.filter((_, index) => index % PARTS === part)) {
      await page.setViewportSize({ width: 1440, height: 900 });
      await bench.goTo(`#lesson/${lesson}`);
      for (let step = 0; step < 3; step++) await bench.key("ArrowRight");
      await expect(page.locator(".stale")).toHaveCount(0);
      expect(await violations(page), lesson).toEqual([]);
      await page.setViewportSize({ width: 390, height: 844 });
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth), lesson)
        .toBe(390);
    }
  });
}

test("axe reports nothing on a row that is out of date", async ({ bench, page }) => {
  await bench.open("#lesson/quicksort");
  while (!(await page.locator(".parts .faint").count())) await bench.press("Phase");
  expect(await violations(page)).toEqual([]);
});

test("axe reports nothing on the author's desk, in the dialogs or while presenting", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/branch-cost?page=2");
  for (const open of [
    () => bench.key("m").then(() => expect(page.getByLabel("Caption")).toBeFocused()),
    () => bench.press("Share"),
    () => bench.key("?"),
    () => bench.key("f"),
  ]) {
    await open();
    expect(await violations(page)).toEqual([]);
    await page.keyboard.press("Escape");
  }
});

test("each step's sentence is announced, and Tab leads through the page and out of the editor", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  await bench.key("ArrowRight");
  await expect(page.getByRole("status").filter({ hasText: "splits" })).toHaveAttribute(
    "aria-live",
    "polite",
  );
  const before = await bench.source();
  const reached = new Set();
  for (let press = 0; press < 60; press++) {
    await page.keyboard.press("Tab");
    reached.add(
      await page.evaluate(
        () => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim(),
      ),
    );
  }
  expect([...reached]).toEqual(
    expect.arrayContaining([
      "Learn",
      "Teach",
      "Present",
      "Share",
      "Next page",
      "Kernel",
      "Step",
      "Position",
    ]),
  );
  expect(await bench.source()).toBe(before);
});
