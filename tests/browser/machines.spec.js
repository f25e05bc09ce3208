import { expect, linkTo, source, test } from "./workbench.js";

const VIEWS = ["Scalars", "Registers", "Machines", "Regrouping", "Latency", "Memory access"];

test("a pasted kernel has every analysis, and a link keeps the choice", async ({ bench, page }) => {
  await bench.openWorksheet();
  await bench.paste(source("core/tiled_matmul"));
  await bench.press("Analyse");
  for (const view of VIEWS) {
    await page.getByRole("group", { name: "Analysis" }).getByRole("button", { name: view }).click();
    await expect(page.locator(".study .drawing").first()).toBeVisible();
  }
  await expect(bench.account).toHaveText(/takes \d+ (sector|turn)/);
  const said = await bench.account.textContent();
  await bench.copyLink();
  await bench.open(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
  await expect(bench.account).toHaveText(said);
});

test("marks spread by round, and the pointer or the keys ask why", async ({ bench, page }) => {
  await bench.open("#lesson/scalarization");
  await bench.region("Instructions").getByRole("row").filter({ hasText: "mul24.u32" }).hover();
  await expect(bench.region("Why")).toContainText("stays scalar");
  await bench.region("Instructions").getByRole("radio", { checked: true }).focus();
  await page.keyboard.press("ArrowDown");
  await expect(bench.region("Why")).toContainText("threadIdx.x reads each thread's own number");
  await page.getByRole("slider", { name: "Round" }).fill("0");
  await expect(page.locator(".ink-vector-badge")).toHaveCount(0);
});

test("a prediction hides the analysis, and a knob then moves it", async ({ bench, page }) => {
  await bench.open("#lesson/temporal-simt?page=2");
  await expect(bench.account).toContainText("Predict first");
  await expect(page.locator(".study .drawing, .study table")).toHaveCount(0);
  await page.getByLabel("Your prediction").fill("48");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("Right: 48.");
  await expect(bench.account).toContainText("Temporal SIMT loses");
  await page.getByRole("slider", { name: "Warps" }).fill("8");
  await expect(bench.account).toContainText("96 cycles spatially, and 55 temporally");
});

test("every analysis fits a phone", async ({ bench, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await bench.open("#lesson/memory-patterns");
  for (const view of VIEWS) {
    await page.getByRole("group", { name: "Analysis" }).getByRole("button", { name: view }).click();
    await expect.poll(() => bench.overflowing(".stage, .study .body"), view).toEqual([]);
  }
});

test("a long run is cut, and the page says so", async ({ bench, page }) => {
  await bench.open(
    linkTo({
      source: "__global__ void k() { for (int i = 0; i < 100000; i++) {} }",
      study: { view: "machines" },
    }),
  );
  await bench.press("Analyse");
  await expect(page.locator(".study")).toContainText("at most 40,000 instructions");
});
