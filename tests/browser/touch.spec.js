// The page under a finger, on a tablet and on a phone.
import { expect, test } from "./workbench.js";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 1024, height: 768 } });

async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const share of [0.25, 0.5, 0.75, 1]) {
    const between = (axis) => from[axis] + share * (to[axis] - from[axis]);
    await touch("touchMove", { x: between("x"), y: between("y") });
  }
  await touch("touchEnd");
}

test("taps step and set a breakpoint, and a finger drags the scrubber", async ({ bench, page }) => {
  await bench.openWorksheet();
  await bench.button("Step").tap();
  await expect(bench.position).toHaveValue("1");
  await bench.lineNumber(9).tap();
  await expect(page).toHaveURL(/break=9/);
  const { x, y, width, height } = await bench.position.boundingBox();
  const middle = y + height / 2;
  await swipe(page, { x: x + width / 6, y: middle }, { x: x + width - 1, y: middle });
  await expect(bench.position).toHaveValue("6");
});

test("on a phone, a finger on the terrain drags it, and elsewhere scrolls", async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await bench.open("#lesson/line-of-sight");
  const terrain = page.getByRole("application", { name: "Terrain" });
  await terrain.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await terrain.boundingBox();
  const second = x + (1.5 / 16) * width;
  const input = page.getByRole("textbox", { name: "Input" });
  const before = await input.inputValue();
  await swipe(page, { x: second, y: y + height / 2 }, { x: second, y: y + 2 });
  await expect(input).not.toHaveValue(before);
  expect((await terrain.boundingBox()).y).toBeCloseTo(y, -1);

  await page.getByRole("heading", { level: 1 }).scrollIntoViewIfNeeded();
  const top = async () => (await bench.lesson.boundingBox()).y;
  const start = await top();
  await swipe(page, { x: 200, y: start + 200 }, { x: 200, y: start + 40 });
  await expect.poll(top).toBeLessThan(start - 50);
});
