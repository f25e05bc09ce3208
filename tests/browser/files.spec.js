import { readFileSync } from "node:fs";
import { expect, source, test } from "./workbench.js";

const limits = JSON.parse(readFileSync("tests/limits.json", "utf8"));
const kernel = (top, body) =>
  `${top}\n__global__ void k(int* out, int n) {\n  int t = threadIdx.x;\n  ${body}\n}\n`;

async function paste(bench, text) {
  await bench.open("#playground");
  await bench.paste(text);
}

/** Gives a source to the page, and waits for its refusal or, without one, for its run. */
async function judge(bench, name, text, refusal) {
  const { page } = bench;
  await bench.paste("no kernel");
  await expect(page.locator(".problem")).toContainText("no kernel");
  await bench.paste(text);
  if (refusal) await expect(page.locator(".problem"), name).toContainText(refusal);
  else await expect(page.locator(".guesses"), name).toContainText("guessed");
  await bench.drawn();
  await expect(page.locator(".problem"), name).toHaveCount(refusal ? 1 : 0);
}

test("a whole file lists its kernels, and runs the launch that main would", async ({
  bench,
  page,
}) => {
  await paste(bench, source("cpp/whole_homework_file"));
  await expect(bench.button("Run main")).toBeVisible();
  await bench.tab("Launch");
  await bench.button("Run a kernel alone").first().click();
  await bench.tab("Kernel");
  await expect(page.locator(".guesses")).toContainText("Of 2 kernels, saxpy runs.");
  await bench.press("Set the launch");
  const box = (name) => page.getByRole("textbox", { name, exact: true });
  await expect(box("Blocks in the grid")).toHaveValue("2");
  await expect(box("n")).toHaveValue("40");
  await expect(box("x: length")).toHaveValue("40");
  await page.getByRole("combobox", { name: "Which to run" }).selectOption("fill");
  await expect(box("y: length")).toBeHidden();
});

test("a name from a header is asked for", async ({ bench, page }) => {
  await paste(
    bench,
    '#include "lab.h"\n__global__ void k() { if (!threadIdx.x) printf("%d", width * TILE); }',
  );
  await expect(page.locator(".problem")).toContainText("width needs a value");
  await bench.press("Define it");
  await page.getByRole("textbox", { name: "#define width" }).fill("3");
  await expect(page.getByRole("textbox", { name: "#define TILE" })).toHaveValue("16");
  await page.getByRole("textbox", { name: "#define TILE" }).fill("7");
  await bench.tab("Output");
  await bench.position.fill(await bench.position.getAttribute("max"));
  await expect(page.locator(".output pre")).toContainText("21");
});

test("a second launch reads what the first wrote, with structs and constants filled in", async ({
  bench,
  page,
}) => {
  await paste(
    bench,
    `struct Row { int* cells; int by; };
__constant__ int base[1];
__global__ void write(Row row) { row.cells[threadIdx.x] = base[0] + row.by * threadIdx.x; }
__global__ void test(const int* in) { assert(in[3] == 115); }`,
  );
  await bench.tab("Launch");
  await page.getByRole("textbox", { name: "row.by" }).fill("5");
  await page.getByRole("combobox", { name: "How base is filled" }).selectOption("list");
  await page.getByRole("textbox", { name: "base", exact: true }).fill("100");
  await bench.press("Add a launch");
  await page.getByRole("combobox", { name: "Which to run, launch 2" }).selectOption("test");
  await expect(page.getByText("This may come from a guess").first()).toBeVisible();
  await page
    .getByRole("combobox", { name: "Which buffer is in, launch 2" })
    .selectOption("row.cells");
  await expect(page.getByText("This may come from a guess")).toHaveCount(0);
  await bench.press("Remove launch 2");
  await expect(page.getByRole("textbox", { name: "row.by", exact: true })).toHaveValue("5");
});

test("every form nests up to the limit, and is refused past it", async ({ bench }) => {
  test.slow();
  await bench.open("#playground");
  for (const [before, open, inner, close, after] of limits.nestings) {
    const nested = (depth) =>
      kernel(limits.top, before + open.repeat(depth) + inner + close.repeat(depth) + after);
    await judge(bench, open, nested(128));
    await judge(bench, open, nested(2000), "limit of");
  }
});

test("every form nests as deep in main", async ({ bench }) => {
  test.slow();
  await bench.open("#playground");
  const top = limits.top.replaceAll("__device__", "");
  for (const [index, [before, open, inner, close, after]] of limits.nestings.entries()) {
    const body = before + open.repeat(128) + inner + close.repeat(128) + after;
    const variables = "int t = 0, n = 1, cell = 0, *out = &cell;";
    await bench.paste(`${top}\nint main() {\n${variables}\n${body}\nprintf("<${index}>");\n}`);
    await expect(bench.region("Console"), open).toContainText(`<${index}>`);
  }
});

test("chains and bombs run or meet their limit", async ({ bench }) => {
  test.slow();
  await bench.open("#playground");
  for (const { name, first, next, count, body, says } of limits.chains) {
    const links = Array.from({ length: count }, (_, index) =>
      next.replaceAll("@", index + 1).replaceAll("%", index),
    );
    await judge(bench, name, kernel([first, ...links].join("\n"), body), says);
  }
});
