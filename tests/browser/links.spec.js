import { Workbench, expect, linkTo, source, test } from "./workbench.js";

test("Copy link reopens the very step, warp and watches", async ({ bench, page, context }) => {
  await bench.openWorksheet();
  await bench.paste(source("core/break_continue"));
  await bench.tab("Launch");
  await page.getByRole("textbox", { name: "Threads in a block" }).fill("48");
  await bench.press("warp 1");
  await bench.position.fill("71");
  await page.getByLabel("Watch a variable").selectOption("in");
  const link = await bench.copyLink();
  await expect(page).toHaveURL(link);

  const other = new Workbench(await context.newPage());
  await other.page.goto(link);
  await other.drawn();
  await expect(other.position).toHaveValue("71");
  await expect(other.button("Play")).toBeVisible();
  await page.mouse.move(0, 0);
  // How far the heatmap is scrolled is not in a link.
  const said = async (page) =>
    (await page.locator(".views").textContent()).replace(/; \d+ to \d+ of/, "");
  await expect.poll(() => said(other.page)).toBe(await said(page));
  expect(await other.views()).toEqual(await bench.views());
});

test("a link to an unedited lesson is short, and stepping adds no history", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  const entries = await page.evaluate(() => history.length);
  await bench.press("Step", 4);
  expect(new URL(await bench.copyLink()).hash).toBe("#lesson/branch-cost/1?at=145.159.1.1");
  await bench.kernel.press("Enter");
  await expect(page).toHaveURL(/#v1\./);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("a damaged link says so, and the user's text stays", async ({ bench, page }) => {
  await bench.openWorksheet();
  const mine = source("core/collatz");
  await bench.paste(mine);
  await expect(page).toHaveURL(/#v1\./);
  const cut = new URL(page.url()).hash.slice(0, -20);
  await page.evaluate((hash) => (location.hash = hash), cut);
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await bench.expectSource().toBe(mine);

  for (const [fragment, reason] of [
    [cut, "damaged"],
    ["#v2.abc", "version 2"],
    ["#lesson/nope", "no lesson nope"],
  ]) {
    await bench.open(fragment);
    await expect(page.getByRole("alert")).toContainText(reason);
    await bench.key("End");
    await expect(bench.account).toContainText(/kernel ends|warp is done/);
  }
});

test("text from a link stays text", async ({ bench, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await bench.open(
    linkTo({
      title: markup,
      notes: markup,
      source: `__global__ void k() { printf("${markup}"); }`,
      block: 1,
    }),
  );
  await expect(bench.lesson).toHaveText(`${markup} ${markup}`, { useInnerText: true });
  await bench.tab("Output");
  await bench.key("End");
  await expect(page.locator("pre")).toHaveText(markup);
  await expect(page.locator("main img")).toHaveCount(0);
});
