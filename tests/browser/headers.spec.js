import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./workbench.js";

const main = '#include "twice.h"\n__global__ void k(int* out) {\n  out[threadIdx.x] = twice(4);\n}';
const twice = "__device__ int twice(int x) {\n  return x * threadIdx.x;\n}";
const tabs = (page) => page.getByRole("tablist", { name: "Files" }).getByRole("tab");
const shown = (page) => tabs(page).and(page.locator("[aria-selected=true]"));

async function pick(bench, button, files) {
  await bench.press("File");
  const picker = bench.page.waitForEvent("filechooser");
  await bench.page.getByRole("group", { name: "File" }).getByText(button).click();
  await (await picker).setFiles(files);
}

test("a zip opens as tabs, and a step into a header shows it", async ({ bench, page }) => {
  await bench.open("#playground");
  await pick(bench, "Open…", "tests/lab.zip");
  await expect(tabs(page)).toHaveText(["main.cu", "scale.cuh"]);
  await bench.tab("scale.cuh");
  await bench.expectSource().toContain("#pragma once");
  await bench.lineNumber(5).click();
  await bench.tab("main.cu");
  await bench.expectSource().toContain("scale_even");
  await expect(page.locator(".breakpoint")).toHaveCount(0);
  await bench.press("Next breakpoint");
  await expect(shown(page)).toHaveText("scale.cuh");
  await expect(bench.currentLine).toHaveText("5");

  const buffer = readFileSync("tests/lab.zip").subarray(0, 300);
  await pick(bench, "Open…", { name: "cut.zip", mimeType: "application/zip", buffer });
  await expect(page.getByRole("alert")).toContainText("Cannot open cut.zip: it is damaged");
  await expect(tabs(page)).toHaveCount(2);
});

test("a dropped header joins the kernel, and its errors lead to it", async ({ bench, page }) => {
  await bench.open("#playground");
  await bench.paste(main);
  await expect(page.getByText("twice.h is included, but is not here")).toBeVisible();
  await bench.drop({ "twice.h": twice.replace("x *", "y *") });
  await expect(shown(page)).toHaveText("twice.h");
  await expect(bench.button("choose the file")).toBeHidden();
  await bench.tab("kernel.cu");
  await expect(page.locator(".cm-lineNumbers .wrong")).toHaveCount(0);
  await bench.press("Line 2 of twice.h");
  await expect(page.locator(".cm-lineNumbers .wrong")).toHaveText("2");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("x");
  await expect(page.locator(".problem")).toHaveCount(0);

  await bench.press("Manage");
  await page.getByLabel("Name of a new file").fill("<b>.h");
  await bench.press("Add the file");
  await page.keyboard.type("// mine");
  await page.reload();
  await expect(tabs(page)).toHaveText(["kernel.cu", "<b>.h", "twice.h"]);
  await bench.tab("<b>.h");
  await bench.expectSource().toBe("// mine");
  await bench.tab("twice.h");
  await bench.expectSource().toBe(twice);
});

test("a folder is chosen or dropped", async ({ bench, page }, { outputDir }) => {
  const folder = `${outputDir}/lab`;
  mkdirSync(`${folder}/include`, { recursive: true });
  writeFileSync(`${folder}/main.cu`, main);
  writeFileSync(`${folder}/include/twice.h`, twice);
  await bench.open("#playground");
  await pick(bench, "Choose a folder…", folder);
  await expect(tabs(page)).toHaveText(["main.cu", "twice.h"]);

  writeFileSync(`${folder}/include/more.h`, "");
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 900, y: 400, data });
  await expect(tabs(page)).toHaveText(["main.cu", "more.h", "twice.h"]);
  await expect(page.locator(".guesses")).toContainText("guessed");
});

test("a file that is not compiled says so, and can become the main one", async ({
  bench,
  page,
}) => {
  const headers = Array.from({ length: 30 }, (_, number) => [`header_${number}.h`, ""]);
  await bench.open("#playground");
  await bench.drop({
    "a.cu": main,
    "z.cu": main,
    "twice.h": twice,
    ...Object.fromEntries(headers),
  });
  await bench.tab("twice.h");
  await expect(page.getByText("This file is not compiled")).toBeHidden();
  await bench.tab("z.cu");
  await expect(page.getByText("This file is not compiled")).toBeVisible();
  await bench.key("f");
  await expect(shown(page)).toBeInViewport({ ratio: 0.5 });
  await bench.key("f");
  await bench.press("Make it the main file");
  await expect(tabs(page).first()).toHaveText("z.cu");
  await expect(shown(page)).toBeInViewport({ ratio: 0.5 });
});
