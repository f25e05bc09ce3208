import { readFileSync } from "node:fs";
import { expect, test } from "./workbench.js";

const doubling = readFileSync("tests/engine/page/doubling.cu", "utf8");

async function pasteProgram(bench, source) {
  await bench.open("#playground");
  await bench.paste(source);
}

test("a pasted program prints, and its launches and its host are stepped", async ({ bench }) => {
  await pasteProgram(bench, doubling);
  const console = bench.region("Console");
  await expect(console).toContainText("102 108 118 132");
  await expect(console).toContainText("main returned 0");
  await expect(console.locator(".error")).toHaveText("<b>done</b>");

  await bench.region("Program").getByRole("button", { name: "add" }).click();
  await bench.press("Step");
  await expect(bench.currentLine).toHaveText("6");
  await expect(bench.region("Lanes")).toBeVisible();

  await bench.lineNumber(10).click();
  await bench.press("Run main");
  await expect(bench.region("Call stack")).toContainText(/result\s*int\s*1/);
  await bench.press("Back");
  await expect(bench.currentLine).toHaveText("9");
});

test("the console fills during an endless loop, and Cancel keeps it", async ({ bench }) => {
  await pasteProgram(bench, doubling.replace("cudaFree(d);", "while (true) h[0]++;"));
  await expect(bench.region("Console")).toContainText("filled");
  await bench.press("Cancel");
  await expect(bench.region("Console")).toContainText(/filled\s*Cancelled on line 23/);
  await expect(bench.region("Program")).toContainText("twice");
});

test("a main that does not compile offers its kernel, which offers main", async ({ bench }) => {
  await pasteProgram(bench, doubling.replace("cudaFree(d)", "release(d)"));
  await expect(bench.page.getByRole("alert")).toContainText("release");
  await bench.press("Run a kernel alone");
  await expect(bench.page.locator(".main-not-run")).toContainText("main did not run");
  await expect(bench.region("Lanes")).toBeVisible();
  await bench.replace("release(d)", "cudaFree(d)");
  await bench.press("Run main");
  await expect(bench.region("Console")).toContainText("main returned 0");
});

test("a program reads its arguments and its input", async ({ bench, page }) => {
  await pasteProgram(
    bench,
    `#include <cstdio>
     int main(int argc, char** argv) { printf("[%s] %c", argv[argc - 1], getchar()); }`,
  );
  await bench.tab("Arguments and input");
  await page.getByRole("textbox", { name: "Arguments" }).fill("one 'and two'");
  await page.getByRole("textbox", { name: "Standard input" }).fill("x");
  await bench.tab("Console");
  await expect(bench.region("Console")).toContainText("[and two] x");
});

test("an exercise whose run never ends is not shown as passed", async ({ bench, page }) => {
  await pasteProgram(
    bench,
    doubling.replace("cudaFree(d);", "cudaFree(d); int* none = 0; *none = 1;"),
  );
  await expect(bench.region("Console")).toContainText("filled");
  await bench.press("Teach");
  await page.getByRole("button", { name: "Exercise", exact: true }).click();
  await bench.press("Make an exercise");
  const check = page.getByRole("status", { name: "Check" });
  await expect(check).toContainText("Mend the reference");
  await bench.paste(doubling);
  await page.getByText("Your reference", { exact: true }).click();
  await bench.press("Take the editor's text");
  await expect(check).toContainText("Passed");

  await bench.replace("cudaFree(d);", "while (true) h[0]++;");
  await bench.cancelRun();
  await expect(bench.region("Console")).toContainText("Cancelled");
  await expect(check).toContainText("Checking…");
});
