import { expect, test } from "./workbench.js";

test("kernels stand side by side with both times, and a click edits one", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/transpose?page=5");
  const padded = bench.region("Picture").getByRole("button", { name: /^Padded/ });
  await expect(padded).toHaveAccessibleName(/Estimated at .* Measured at 3\.8 µs.*same result/, {
    timeout: 60_000,
  });
  await padded.click();
  await expect(padded).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("textbox", { name: "Kernel" })).toContainText("PADDING 1");
});

test("a program's streams are drawn once the question is answered", async ({ bench, page }) => {
  await bench.open("#lesson/streams?page=2");
  await page.getByLabel("Your prediction").fill("6");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("Right: 6.");
  await expect(bench.region("Streams").getByRole("img")).toHaveAccessibleName(/6 times the mean/);
});
