import { expect, linkTo, source, test, warpscope } from "./workbench.js";

const even = "1.1.1.1.";
const odd = ".1.1.1.1";

test("the worksheet steps through split, A, switch, B, B and rejoin", async ({ bench }) => {
  await bench.openWorksheet();
  const steps = [
    [
      /splits at line 6.*costs no cycle/,
      { lanes: even, stack: [even, ".w.w.w.w", "wwwwwwww"], cycle: undefined },
    ],
    [
      /Path A runs, cycle 1 of 1/,
      { lanes: even, stack: [even, ".w.w.w.w", "wwwwwwww"], cycle: even },
    ],
    [/switches sides.*costs no cycle/, { lanes: odd, stack: [odd, "wwwwwwww"], cycle: even }],
    [/Path B runs, cycle 1 of 2/, { lanes: odd, stack: [odd, "wwwwwwww"], cycle: odd }],
    [/Path B runs, cycle 2 of 2/, { lanes: odd, stack: [odd, "wwwwwwww"], cycle: odd }],
    [/rejoin at line 10/, { lanes: "11111111", stack: ["11111111"], cycle: odd }],
  ];
  for (const [sentence, views] of steps) {
    await bench.press("Step");
    await expect(bench.account).toHaveText(sentence);
    expect(await bench.views()).toEqual({ ...views, ballots: [even] });
  }
  await expect(bench.clock).toContainText(/3 cycles, this warp\s*12 busy slots\s*12 idle slots/);
  await expect(bench.position).toHaveAttribute("max", "6");
  await expect(bench.region("Ballots")).toContainText(/4\s*0x55/);
  await bench.press("Back", 6);
  await expect(bench.account).toHaveText(/is ready/);
});

test("a pasted kernel opens the playground, and steps the same forwards and backwards", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  await bench.paste(source("core/break_continue"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Playground");
  await expect(page.getByLabel("Warp size")).toHaveValue("32");
  await expect(page.getByLabel("What costs a cycle")).toHaveValue("instructions");
  const seen = [];
  for (let step = 1; step <= 45; step++) {
    await bench.key("ArrowRight");
    await expect(bench.position).toHaveValue(String(step));
    seen.push([await bench.views(), await bench.account.innerText()]);
  }
  expect(
    seen.filter(([, said]) => /splits|skips ahead|breaks out|rejoin/.test(said)).length,
  ).toBeGreaterThan(8);
  for (let step = 45; step >= 1; step--) {
    await expect(bench.position).toHaveValue(String(step));
    expect([await bench.views(), await bench.account.innerText()]).toEqual(seen.pop());
    await bench.key("ArrowLeft");
  }
  await page.goBack();
  await bench.expectSource().toMatch(/worksheet/);
});

test("lines, branches and breakpoints can be stepped to", async ({ bench, page }) => {
  await bench.open(warpscope(["link", "tests/hardware/core/break_continue.json"]));
  await bench.press("Next line", 3);
  await expect(bench.currentLine).toHaveText("4");
  await bench.press("Next branch or vote");
  await expect(bench.account).toContainText("splits at line 5");
  await bench.key("[");
  await expect(bench.account).toContainText("The loop goes on");
  await bench.lineNumber(9).click();
  await page.getByLabel("Speed").selectOption("1,000/s");
  await bench.press("Play");
  await expect(bench.currentLine).toHaveText("9");
  await expect(bench.button("Play")).toBeVisible();
  await bench.press("Play");
  await expect(bench.account).toContainText("The warp is done");
  await bench.key("Shift+C");
  await expect(bench.currentLine).toHaveText("9");
});

test("the keys are listed, and typing does not trigger them", async ({ bench, page }) => {
  await bench.openWorksheet();
  await bench.key("?");
  await expect(page.getByRole("dialog")).toContainText("Next and previous source line");
  await page.keyboard.press("Escape");
  await bench.kernel.press("ArrowRight");
  await bench.kernel.press("Space");
  await expect(bench.position).toHaveValue("0");
  await bench.key("End");
  await expect(bench.position).toHaveValue("6");
});

test("pointing lights a lane and its line, and a click seeks", async ({ bench, page }) => {
  await bench.openWorksheet();
  const row = await bench
    .region("Idle slots")
    .getByRole("listitem", { name: "cycle 3" })
    .boundingBox();
  await page.mouse.move((await bench.columns())[3], row.y + row.height / 2);
  await expect(bench.litLine).toHaveText("9");
  await page.mouse.down();
  await page.mouse.up();
  await expect(bench.position).toHaveValue("5");
  await expect(bench.region("Lanes")).toContainText("lane 3: 3");
});

test("each of 32 lanes can be pointed at in the heatmap, below its own column", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/lockstep?page=4");
  await bench.key("r");
  await bench.key("End");
  expect((await bench.views()).cycle).toBe(".".repeat(31) + "1");
  const row = await page.locator(".slots [aria-current]").boundingBox();
  for (const lane of [0, 1, 17, 30, 31]) {
    await page.mouse.move((await bench.columns())[lane], row.y + row.height / 2);
    await expect(bench.region("Lanes")).toContainText(`lane ${lane}: ${lane}`);
  }
});

test("another warp and block can be followed", async ({ bench }) => {
  const kernel = "__global__ void k() { int i = blockIdx.x * 100 + threadIdx.x; doWork(1); }";
  await bench.open(linkTo({ source: kernel, grid: 3, block: 10, warp_size: 8, cost: "work" }));
  await bench.press("Step");
  await bench.press("warp 1");
  await bench.press("Next block", 2);
  await expect(bench.region("Lanes").locator(".watched")).toContainText("208209");
  expect((await bench.views()).lanes).toBe("11______");
});

test("a long run zooms out, and can be scrubbed from end to end", async ({ bench }) => {
  const kernel =
    "__global__ void k() { for (int i = 0; i < 200000; i++) if (threadIdx.x < 8) doWork(3); }";
  await bench.open(linkTo({ source: kernel, cost: "work" }));
  await expect(bench.position).toHaveAttribute("max", "1000000");
  await bench.position.fill("777777");
  await expect(bench.clock).toContainText("466,666 cycles");
  await bench.press("Whole run");
  await expect(bench.region("Idle slots").getByRole("listitem").last()).toHaveAccessibleName(
    /to 600,000.*75% idle/,
  );
});

test("memory marks what a step reads, and the listing follows the source", async ({
  bench,
  page,
}) => {
  await bench.open(warpscope(["link", "tests/hardware/core/break_continue.json"]));
  await bench.tab("Memory");
  await bench.position.fill("9");
  await expect(bench.account).toContainText("loads from memory");
  await expect(page.locator(".values .read")).toHaveCount(32);
  await bench.tab("Instructions");
  await expect(page.locator(".instruction.current")).toContainText("ld.s32");
  await page.locator(".instruction", { hasText: "continue" }).hover();
  await expect(bench.litLine).toHaveText("5");
  await page.mouse.move(0, 0);
  await page.locator(".cm-line").nth(1).click();
  await expect(page.locator(".instruction.lit").first()).toContainText("%tid.x");
});

for (const name of [
  "core/float_rules",
  "core/flag_branch_math",
  "core/wide_integers",
  "core/device_printf",
  "masks/masks_007",
]) {
  test(`${name} gives in the browser what the GPU gave`, async ({ bench, page }) => {
    await bench.open(warpscope(["link", `tests/hardware/${name}.json`]));
    await expect(page.getByRole("status", { name: "Check" })).toContainText("Passed.");
  });
}

test("a deep stack folds its middle into one row, and leaves the heatmap in view", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/lockstep?page=4");
  await bench.key("r");
  await bench.key("Home");
  const stack = bench.region("Divergence stack");
  while (!(await stack.getByRole("button", { name: "Show all" }).isVisible()))
    await bench.key("ArrowRight");
  const alone = (lane, mark) => ".".repeat(lane) + mark + ".".repeat(31 - lane);
  const waiting = (lanes) => Array.from({ length: lanes }, (_, index) => alone(index + 1, "w"));
  expect((await bench.views()).stack).toEqual([
    alone(0, "1"),
    ...waiting(6),
    ".".repeat(7) + "w".repeat(25),
    "w".repeat(32),
  ]);
  await expect(stack).toContainText("25 more entries");
  await expect(page.locator(".heatmap .totals")).toBeInViewport();
  await bench.press("Show all");
  expect((await bench.views()).stack).toEqual([alone(0, "1"), ...waiting(31), "w".repeat(32)]);
});
