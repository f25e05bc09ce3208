import { expect, linkTo, source, test } from "./workbench.js";

test("an edit reruns the lesson, and a knob keeps it", async ({ bench, page }) => {
  await bench.open("#lesson/branch-cost?page=2");
  await bench.press("Just show me");
  await bench.replace("doWork(COST_A)", "doWork(10 * COST_A)");
  await expect(page.locator(".whole-run")).toContainText("34 cycles");
  await page.getByRole("slider", { name: "Cost of A" }).fill("1");
  await expect(bench.lesson).toContainText("it is 14");
  await bench.press("Undo my edits");
  await expect(bench.lesson).toContainText("it is 5");
});

test("an error shows its place, cause and hint, and the last run stays", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  await bench.press("Step", 2);
  const broken = (await bench.source()).replace("threadIdx", "threadidx");
  await bench.paste(broken);
  await expect(page.getByRole("alert")).toHaveText(
    "Line 5, column 12 threadidx is not declared. Did you mean threadIdx?",
  );
  await expect(page.locator(".cm-lintRange-error")).toHaveText("threadidx");
  await expect(bench.account).toContainText("Path A runs");
  await expect(page).toHaveURL(/#v1\./);
  await page.reload();
  await bench.expectSource().toBe(broken);
});

test("an error's message leaves the line that is being typed in view", async ({ bench, page }) => {
  await bench.open("#lesson/payoff?page=2");
  await bench.kernel.focus();
  for (const key of ["Control+End", "ArrowUp", "ArrowUp", "("]) await page.keyboard.press(key);
  await expect(page.getByRole("alert")).toContainText("Expected");
  await expect(page.locator(".cm-lineNumbers .wrong")).toBeInViewport({ ratio: 1 });
});

test("the editor indents, and undo works", async ({ bench, page }) => {
  await bench.open("#playground");
  await bench.kernel.press("Control+a");
  await page.keyboard.press("Delete");
  await page.keyboard.type("__global__ void k() {\nif (1) {\ndoWork(1);\n}\n}");
  const typed = "__global__ void k() {\n  if (1) {\n    doWork(1);\n  }\n}";
  await bench.expectSource().toBe(typed);
  await expect(bench.position).toHaveAttribute("max", "3");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Tab");
  await bench.expectSource().toBe(typed.replace(/^/gm, "  "));
  await page.keyboard.press("Shift+Tab");
  await bench.expectSource().toBe(typed);
  await page.keyboard.press("Control+z");
  await bench.expectSource().not.toBe(typed);
});

test("the launch panel is made from the parameters, and refuses a bad item in place", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  await bench.paste(source("core/ballot_compact"));
  await bench.tab("Launch");
  await page.getByLabel("How in is filled").selectOption("These numbers");
  await page.getByRole("textbox", { name: "n", exact: true }).fill("4");
  const list = page.getByRole("textbox", { name: "in", exact: true });
  await list.fill("[17; 4 x, 24]");
  await expect(page.getByRole("alert")).toContainText("Item 3: x is not a number");
  await list.fill("[17; 4 −6, 24]");
  await bench.tab("Memory");
  await bench.key("End");
  await expect(page.locator(".region").nth(1).locator(".values span")).toHaveText(["17", "24"]);
});

test("a bad access is explained, and can be gone to", async ({ bench, page }) => {
  await bench.open(
    linkTo({
      source: source("faults/missing_guard"),
      grid: 2,
      args: { out: { length: 50 }, n: 50 },
    }),
  );
  await expect(page.getByRole("alert")).toContainText(
    "Lane 18 in block 1 writes out[50], but out has 50 elements",
  );
  await bench.press("Go there");
  await expect(bench.account).toContainText("cells from out[32] to out[63]");
});

test("an endless loop stops at Cancel or at its limit, with a message", async ({ bench, page }) => {
  const endless = "__global__ void spin(int* x) {\n  for (long i = 0; x[0] >= 0; i++) {}\n}";
  await bench.startOpening(linkTo({ source: endless, args: { x: [1] }, step_limit: 1e9 }));
  await bench.cancelRun();
  await expect(page.getByRole("alert")).toContainText(/line 2.*still in this loop/);
  await bench.tab("Launch");
  await page.getByRole("textbox", { name: "Step limit" }).fill("1,000,000");
  await expect(page.getByRole("alert")).toContainText("Stopped after 1,000,000 instructions");
  await bench.tab("Kernel");
  await bench.expectSource().toBe(endless);
  await bench.key("End");
  await expect(bench.clock).toContainText("1,000,000 cycles");
});

test("nesting at the limit runs, and past it is refused, on the browser's small stack", async ({
  bench,
  page,
}) => {
  const nested = (depth) =>
    `__global__ void k(int* x) { int t = threadIdx.x; x[t] = ${"(t + ".repeat(depth)}1${")".repeat(depth)}; }`;
  await bench.openWorksheet();
  await bench.paste(nested(120));
  await expect(bench.position).toHaveAttribute("max", "124");
  await bench.paste(nested(5000));
  await expect(page.getByRole("alert")).toContainText("limit of 128");
});

test("a click on an error's place leaves the caret where the missing text belongs", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  const whole = await bench.source();
  await bench.replace("threadIdx.x;", "threadIdx.x");
  await page.getByRole("alert").getByRole("button").click();
  await expect(bench.kernel).toBeFocused();
  await page.keyboard.type(";");
  await bench.expectSource().toBe(whole);
});
