import { readdirSync, readFileSync } from "node:fs";
import { expect, linkTo, source, test, warpscope } from "./workbench.js";

const ACROSS_BLOCKS = `__global__ void k(int* out) {
  int i = blockIdx.x * 32 + threadIdx.x;
  out[i] = i;
  if (i == 40) out[64] = out[5];
}`;

test("a race shows both accesses, and on request the gap for a barrier, until that is filled", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/data-race");
  const accesses = page.getByRole("alert").getByRole("listitem");
  await expect(accesses).toHaveText([/Line 5: .* writes s\[1\]/, /Line 6: .* reads s\[1\]/]);
  await expect(page.locator(".cm-lintRange-warning")).toHaveCount(2);
  await expect(page.locator(".barrier-gap")).toHaveCount(0);
  await expect(page.getByRole("alert").getByText("Put a barrier")).toBeHidden();
  await page.getByText("How to fix it").click();
  await expect(page.getByRole("alert").getByText("Put a barrier")).toBeVisible();
  await bench.press("Next page");
  const gap = await page.locator(".barrier-gap").boundingBox();
  expect(Math.abs(gap.y - (await bench.lineNumber(6).boundingBox()).y)).toBeLessThan(2);
  for (const [index, number] of ["5", "6"].entries()) {
    await accesses.nth(index).getByRole("button").click();
    await expect(bench.currentLine).toHaveText(number);
  }
  await expect(page.getByRole("status", { name: "Check" })).toContainText("Not yet");
  await bench.replace("int next", "__syncthreads();\n  int next");
  await expect(page.getByRole("status", { name: "Check" })).toContainText("Passed");
  await expect(page.locator(".barrier-gap, .flag, .cm-lintRange-warning")).toHaveCount(0);
});

test("a mark on the scrubber leads to its step, in another block too", async ({ bench, page }) => {
  await bench.open(
    linkTo({ source: ACROSS_BLOCKS, grid: 2, block: 32, args: { out: { length: 65 } } }),
  );
  await page.getByTitle("Data race, line 4, in another warp").click();
  await expect(bench.currentLine).toHaveText("4");
  await page.getByTitle("Data race, line 3, in another warp").click();
  await expect(bench.currentLine).toHaveText("3");
  await expect(page.locator(".flag:not(.elsewhere)")).toHaveAttribute("title", "Data race, line 3");
});

test("a script's bad scenario gets an error", async ({ bench, page }) => {
  await bench.openWorksheet();
  for (const text of ["{", '{"version": 1, "source": "__global__ void k() { x; }"}', 7]) {
    expect(
      JSON.parse(await page.evaluate((text) => window.warpscopeRun(text), text)).error,
    ).toMatch(/\w/);
  }
});

/** Whatever its exit code, which is 1 for a program with a fault. */
function reportOfCommand(text) {
  try {
    return warpscope(["run", "-", "--json"], text);
  } catch (failure) {
    return failure.stdout.trim();
  }
}

/** Each by its name. A folder without any has whole programs. */
function scenariosIn(folder) {
  const ending = (end) =>
    readdirSync(`tests/hardware/${folder}`)
      .filter((name) => name.endsWith(end))
      .map((name) => `${folder}/${name.slice(0, -end.length)}`);
  const described = ending(".json").map((name) => {
    const scenario = readFileSync(`tests/hardware/${name}.json`, "utf8");
    // Spliced in as text, since JavaScript would round the 64-bit numbers.
    const text = JSON.parse(scenario).source
      ? scenario
      : scenario.replace("{", () => `{"source":${JSON.stringify(source(name))},`);
    return [name, text];
  });
  const program = (name) => [
    name,
    JSON.stringify({ version: 1, main: true, source: source(name) }),
  ];
  return described.length ? described : ending(".cu").map(program);
}

const OF_TIMES = ["speed", "held_back", "rates"];
const hasScenarios = (entry) => entry.isDirectory() && !OF_TIMES.includes(entry.name);

for (const folder of readdirSync("tests/hardware", { withFileTypes: true }).filter(hasScenarios)) {
  test(`the page reports what the command does, for hardware/${folder.name}`, async ({
    bench,
    page,
  }) => {
    await bench.openWorksheet();
    const scenarios = scenariosIn(folder.name);
    expect(scenarios.length).toBeGreaterThan(4);
    for (const [name, text] of scenarios) {
      const report = await page.evaluate((text) => window.warpscopeRun(text), text);
      expect(report === reportOfCommand(text), name).toBe(true);
    }
  });
}

test("a lock that hangs the stack offers the other scheduler, whose groups take the stack's place", async ({
  bench,
  page,
}) => {
  const args = { lock: [0], total: [0] };
  await bench.open(linkTo({ source: source("independent/lock_in_a_warp"), block: 32, args }));
  await expect(page.getByRole("alert")).toContainText("lane 0 waits for them");
  await bench.press("Try the independent scheduler");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Divergence stack" })).toContainText("Groups");
  await bench.open(await bench.copyLink().then((link) => new URL(link).hash));
  await bench.press("32 lanes, Volta");
  await expect(page.getByLabel("Scheduler", { exact: true })).toHaveValue("independent");
});
