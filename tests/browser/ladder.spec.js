import { expect, test } from "./workbench.js";

test("a rung is solved with a hint and a look at the wrong step, and counts as done", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/write-blocks");
  const check = page.getByRole("status", { name: "Check" });
  await expect(check).toContainText("No thread wrote it");
  await bench.press("Show a hint");
  await expect(page.getByRole("list", { name: "Hints" }).getByRole("listitem")).toHaveCount(1);

  await bench.replace("= threadIdx.x", "= blockIdx.x * blockDim.x + threadIdx.x");
  await bench.replace("k * in[i]", "k * in[i] + (i == 200)");
  await expect(check).toContainText("Written by thread 8 of block 3, on line 4");
  await bench.press("Show that step");
  await expect(bench.currentLine).toHaveText("4");
  await expect(check.getByRole("button", { name: "5 × 64" })).toHaveAttribute(
    "aria-current",
    "true",
  );

  await bench.replace(" + (i == 200)", "");
  await expect(check).toContainText("Passed, on all 4 inputs");
  await bench.press("Learn");
  await expect(page.locator('a.done[href="#lesson/write-blocks"]')).toBeVisible();
});
