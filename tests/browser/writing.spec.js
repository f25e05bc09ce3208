import { expect, test } from "./workbench.js";

const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("a lesson is written, kept, mended and given to a student", async ({ bench, page }) => {
  await bench.open("#playground");
  await bench.press("Teach");
  await bench.press("Lesson");
  await bench.press("Start from a template");
  const words = "<b>Bold</b> [bad](javascript:alert(1)) [good](https://example.org)";
  await field(page, "Text, in Markdown").fill(words);
  await expect(bench.lesson).toContainText("<b>Bold</b> bad good");
  await expect(bench.lesson.locator("a[href]")).toHaveText(["good"]);
  await page.getByLabel("Students predict").selectOption("split_warps");
  await expect(page.getByText("The run's answer is 1.")).toBeVisible();

  await bench.press("Files");
  const file = field(page, "Text of lesson.md");
  const good = await file.inputValue();
  await file.fill(good.replace("block =", "blok ="));
  await expect(page.locator(".mistaken")).toHaveText("blok = 32");
  await page.reload();
  await bench.press("lesson.md, line 10");
  await expect(bench.lesson).toContainText("<b>Bold</b>");
  await file.fill(good);
  await expect(page.getByRole("status", { name: "Mistakes" })).toContainText("without a mistake");

  const zip = await bench.downloaded("Save its files");
  const link = await bench.copied("Copy its link");
  await bench.open(new URL(link).hash);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("(instructor's lesson)");
  await field(page, "Your prediction").fill("1");
  await bench.press("Check");
  await expect(bench.lesson).toContainText("Right: 1.");

  await bench.press("File");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), bench.press("Open…")]);
  await chooser.setFiles({ name: "mine.zip", mimeType: "application/zip", buffer: zip });
  await expect(field(page, "Text, in Markdown")).toHaveValue(words);
});

test("a course is a student's index, and progress moves in a file", async ({ bench, page }) => {
  await bench.open("#playground");
  await bench.press("Teach");
  await bench.press("Course");
  await bench.press("Start a course");
  await field(page, "Course's title").fill("Week 1");
  for (const title of ["Scan", "Reading too soon"])
    await page.getByLabel("Add a lesson").selectOption({ label: `\u2003${title}` });
  await bench.press("Move lesson 2 up");
  const link = await bench.copied("Copy its link");

  await page.evaluate(() => localStorage.clear());
  await bench.open(new URL(link).hash);
  const index = page.getByRole("navigation", { name: "Lessons" });
  await expect(index.locator("a strong")).toHaveText(["1 Reading too soon", "2 Scan"]);
  await page.keyboard.press("Escape");
  await bench.replace("  int next", "  __syncthreads();\n  int next");
  await expect(bench.lesson).toContainText("Passed");
  await page.reload();
  await bench.press("Learn");
  await expect(index).toContainText("Checks passed 1 of 1");
  const saved = await bench.downloaded("Save progress");

  await page.goto("./#playground");
  await page.evaluate(() => localStorage.clear());
  await bench.open("#playground");
  await bench.drop({ "progress.json": saved.toString() });
  await bench.press("Learn");
  await expect(index).toContainText("Checks passed 1 of");
});
