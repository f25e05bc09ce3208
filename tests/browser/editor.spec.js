// The editor, its undo history, and drafts as it is typed in.
import { expect, linkTo, test } from "./workbench.js";

const BRANCH = `__global__ void k(int* x) {
  int t = threadIdx.x;
  if (t % 2) {
    x[t] = 1;
  } else {
    x[t] = 2;
  }
}`;

const open = (bench) => bench.open(linkTo({ source: BRANCH, args: { x: { length: 32 } } }));

async function putCaret(bench, line, end = "End") {
  await bench.page
    .locator(".cm-line")
    .nth(line - 1)
    .click();
  await bench.page.keyboard.press(end);
}

test("it searches, matches brackets, toggles comments and completes built-ins", async ({
  bench,
  page,
}) => {
  await open(bench);
  await putCaret(bench, 3);
  await expect(page.locator(".cm-matchingBracket")).toHaveText(["{", "}"]);
  await putCaret(bench, 4);
  await page.keyboard.press("Control+/");
  await bench.expectSource().toContain("// x[t] = 1;");
  await putCaret(bench, 2);
  await page.keyboard.type("\n__synct");
  await page.getByRole("option", { name: "__syncthreads", exact: true }).click();
  await bench.expectSource().toContain(";\n  __syncthreads\n");
  await page.keyboard.press("Control+f");
  await page.keyboard.type("x[t]");
  await expect(page.locator(".cm-searchMatch")).toHaveCount(2);
});

test("a breakpoint and a line's count move with their line, and one on `} else {` stops", async ({
  bench,
  page,
}) => {
  await open(bench);
  await bench.lineNumber(5).click();
  const lastBar = page.locator(".busy-gutter .bar").nth(3);
  const before = (await lastBar.boundingBox()).y;
  await putCaret(bench, 1);
  // It does not compile, so no new run places them.
  await page.keyboard.type("\n(");
  await expect(page.locator(".problem")).toBeVisible();
  await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveText("6");
  expect((await lastBar.boundingBox()).y).toBeGreaterThan(before + 15);
  await page.keyboard.press("Backspace");
  await bench.key("c");
  await expect(bench.currentLine).toHaveText("7");
});

test("an error and a finding say what they are at their place", async ({ bench, page }) => {
  await open(bench);
  await bench.replace("x[t] = 2", "x[t + 9] = 2");
  await page.locator(".cm-lintRange-warning").first().hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText("Data race: lane 9 writes x[9]");
  await bench.replace("t % 2", "u % 2");
  await page.locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText("u is not declared");
});

test("one history undoes a knob and then the typing, wherever the focus is", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/branch-cost?page=2");
  const original = await bench.source();
  await bench.kernel.press("Control+End");
  await page.keyboard.insertText("// mine");
  const knob = page.getByRole("slider", { name: "Cost of A" });
  await knob.press("ArrowRight");
  await bench.expectSource().toContain("COST_A 4");
  await page.keyboard.press("Control+z");
  await expect(knob).toHaveValue("3");
  await bench.expectSource().toBe(`${original}// mine`);
  await bench.kernel.press("Control+z");
  await bench.expectSource().toBe(original);
  await page.keyboard.press("Control+Shift+Z");
  await bench.expectSource().toBe(`${original}// mine`);
});

test("the way out of the editor is stated, and works after typing", async ({ bench, page }) => {
  await open(bench);
  await putCaret(bench, 2);
  await expect(page.getByText("Esc leaves the editor")).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(bench.kernel).not.toBeFocused();
  expect(await bench.source()).toBe(BRANCH.replace("Idx.x;", "Idx.x;  "));
});

test("a reload just after typing loses nothing, and offers no draft", async ({ bench, page }) => {
  await bench.open("#lesson/branch-cost?page=2");
  await bench.kernel.press("Control+End");
  await page.keyboard.type("// one");
  await bench.press("Next page");
  await bench.kernel.press("Control+End");
  await Promise.all([
    page.waitForEvent("load"),
    page.keyboard.type("!").then(() => page.evaluate(() => location.reload())),
  ]);
  await bench.expectSource().toMatch(/\/\/ one!$/);
  await expect(page.getByText("You are looking at the link")).toHaveCount(0);
});

test("New keeps the kernel among the drafts, which show how they start", async ({
  bench,
  page,
}) => {
  await bench.open("#playground");
  await bench.paste(BRANCH);
  await bench.lesson.getByRole("button", { name: "New" }).click();
  await bench.expectSource().not.toBe(BRANCH);
  await bench.lesson.getByRole("button", { name: "Drafts" }).click();
  await page.getByRole("button", { name: "if (t % 2) {" }).click();
  await bench.expectSource().toBe(BRANCH);
});

test("the address catches up after the browser has refused to change it", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/filter");
  await page.evaluate(() => {
    history.replaceState = () => {
      delete history.replaceState;
      throw new DOMException("too often", "SecurityError");
    };
  });
  await bench.press("Step");
  await expect(page).toHaveURL(/at=/);
  expect(await page.evaluate(() => Object.hasOwn(history, "replaceState"))).toBe(false);
});

test("switching lessons leaves no nodes behind", async ({ bench, page }) => {
  const session = await page.context().newCDPSession(page);
  const nodesAfterRounds = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      for (const lesson of ["race-of-policies", "scalarization", "stack", "filter"])
        await bench.goTo(`#lesson/${lesson}`);
    }
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).nodes;
  };
  await bench.open("#playground");
  const first = await nodesAfterRounds(2);
  expect((await nodesAfterRounds(5)) - first).toBeLessThan(200);
});

test("while a source is being compiled, the page answers and can cancel it", async ({
  bench,
  page,
}) => {
  await open(bench);
  const held = page.workers()[0].evaluate(() => {
    for (;;);
  });
  held.catch(() => {});
  await bench.replace("x[t] = 2", "x[t] = 3");
  await bench.press("Cancel");
  await bench.press("Run again");
  await bench.expectSource().toContain("x[t] = 3");
  await expect(page.locator(".whole-run")).toContainText("cycles");
});
