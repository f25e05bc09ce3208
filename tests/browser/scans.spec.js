import { expect, test, values } from "./workbench.js";

const picture = (bench) => bench.region("Picture");
const row = (bench, name) =>
  values(picture(bench).getByRole("img", { name: new RegExp(`^${name}:`) }));
const words = (text) => text.split(" ");

test("the filter fills in by phase, and its values fly to their places", async ({ bench }) => {
  await bench.open("#lesson/filter");
  await bench.press("Phase");
  await expect(bench.account).toContainText("Phase 1 is done: map.");
  await expect(row(bench, "bits")).toHaveText(words("1 0 0 0 1 0 1 1 0 1"));
  await expect(row(bench, "out")).toHaveCount(0);
  await bench.press("Phase", 6);
  await expect(row(bench, "bitsum")).toHaveText(words("1 1 1 1 2 2 3 4 4 5"));
  await expect(row(bench, "out")).toHaveText(words("17 11 13 19 24"));
  await expect(picture(bench).locator(".arriving")).toHaveCount(4);
  await bench.key(",");
  await expect(row(bench, "out")).toHaveCount(0);
});

test("the scan can be stepped over", async ({ bench, page }) => {
  await bench.open("#lesson/filter");
  await bench.press("Phase", 2);
  await bench.press("Over calls", 2);
  await expect(page.locator(".cm-line.current")).toContainText("if (keep) out[");
});

test("a row is filled in before it is shown", async ({ bench, page }) => {
  await bench.open("#lesson/filter?page=3");
  await expect(row(bench, "bits")).toHaveText(words("1 0 0 1 1 0 0 1"));
  await page.getByLabel("bitsum[0]").pressSequentially("1 1 1 2, 3 3 4 4");
  await page.keyboard.press("Enter");
  await expect(bench.lesson).toContainText("wrong in 1 cell, first at index 6");
  await expect(row(bench, "bitsum")).toHaveText(words("1 1 1 2 3 3 3 4"));
});

test("bad input is shown at its item, the last run stays, and Shuffle keeps the numbers", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/radix-sort");
  await bench.key("End");
  const input = page.getByRole("textbox", { name: "Input" });
  await input.fill("{9; −2,\t7\n0 4 8 1 3,}");
  await expect(row(bench, "out")).toHaveText(words("-2 0 1 3 4 7 8 9"));
  await bench.press("Shuffle");
  await expect(input).toHaveValue(/^(-?\d\s?){8}$/);
  await input.fill("3 1 four");
  await expect(page.locator("mark")).toHaveText("four");
  await expect(row(bench, "out")).toHaveText(words("-2 0 1 3 4 7 8 9"));
});

test("a picture says so when an edit removes what it needs", async ({ bench }) => {
  await bench.open("#lesson/filter");
  await bench.replace("bitsum", "sums");
  await expect(picture(bench)).toContainText(
    "This picture shows bitsum, and the kernel has no buffer",
  );
});

test("the network counts its work and its critical path", async ({ bench }) => {
  await bench.open("#lesson/scan?page=5");
  await bench.press("Just show me");
  await expect(picture(bench).getByRole("img", { name: /\. 62 .*\. 10 / })).toBeVisible();
});

test("quicksort's elements end up in order, under the tree of its rounds", async ({ bench }) => {
  await bench.open("#lesson/quicksort/1?input=1024..1");
  await expect(bench.account).toContainText("is ready");
  await bench.key("End");
  await expect(bench.account).toContainText("done");
  const inOrder = Array.from({ length: 32 }, (_, index) => String(index + 1));
  await expect(row(bench, "out")).toHaveText(inOrder);
  await expect(picture(bench).getByRole("img", { name: /\. 10 rounds$/ })).toBeVisible();
});

test("terrain is dragged with the pointer and with keys", async ({ bench, page }) => {
  await bench.open("#lesson/line-of-sight");
  const terrain = page.getByRole("application", { name: "Terrain" });
  const { x, y, width, height } = await terrain.boundingBox();
  await page.mouse.move(x + (1.5 / 16) * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + (1.5 / 16) * width, y + 2, { steps: 3 });
  await page.mouse.up();
  await expect(row(bench, "out")).toHaveText(words("1 1 0 0 0 0 0 0 0 0"));
  await bench.open("#lesson/line-of-sight?page=4");
  await terrain.press("ArrowRight");
  await terrain.press("ArrowUp");
  await expect(page.getByRole("textbox", { name: "Input" })).toHaveValue("5 5 6 5");
  await expect(row(bench, "out")).toHaveText(words("1 1 1 0"));
});

test("the viewshed's observer moves", async ({ bench, page }) => {
  await bench.open("#lesson/viewshed");
  const map = page.getByRole("application", { name: "Map" });
  await map.click();
  await expect(picture(bench).locator("circle.speck")).toHaveCount(9);
  await map.press("ArrowLeft");
  await expect(page.getByRole("textbox", { name: "Observer" })).toHaveValue("3");
});
