// The estimate, its advice and its comparisons, and the way from a costly line to its access.
import AxeBuilder from "@axe-core/playwright";
import { expect, linkTo, test } from "./workbench.js";

const SOURCE = `__global__ void down(const float* in, float* out) {
  int x = threadIdx.x, y = blockIdx.x;
  out[x * 256 + y] = in[x * 256 + y];
}
__global__ void along(const float* in, float* out) {
  int x = threadIdx.x, y = blockIdx.x;
  out[y * 256 + x] = in[y * 256 + x];
}`;

test("Cost compares two kernels, and a costly line leads to its sectors", async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  const args = { in: { length: 65536, start: 1, step: 1 }, out: { length: 65536 } };
  await bench.open(linkTo({ source: SOURCE, kernel: "down", grid: 256, block: 256, args }));
  const cost = bench.region("Cost");
  await expect(cost.getByRole("img")).toHaveAccessibleName(/µs, estimated for an H200/);
  await expect(cost).toBeInViewport({ ratio: 1 });
  await expect(bench.region("Divergence stack")).toBeInViewport({ ratio: 1 });

  await cost.getByLabel("Compare with").selectOption("along");
  await bench.press("Enlarge cost");
  await expect(cost).toContainText("The results are the same");
  await expect(bench.region("Advice")).toContainText("Strided access");
  await cost.getByLabel("GPU").selectOption("t4");
  await expect(cost).toContainText(/along is .* times as fast as down.* on a T4/);
  expect((await new AxeBuilder({ page }).include(".bench").analyze()).violations).toEqual([]);

  await page.locator(".cm-gutters .share").last().click();
  await expect(bench.region("Access")).toContainText("takes 32 sectors");
  await bench.press("Cost");
  await expect(cost).toHaveCount(0);
});
