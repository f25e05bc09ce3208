// Preparing a lecture, giving it, setting homework and grading it.
import { readFileSync } from "node:fs";
import { expect, linkTo, test, warpscope } from "./workbench.js";

const caption = (page) => page.locator(".said");
const shownViews = (page) =>
  page
    .locator("section.view[aria-label]:visible")
    .evaluateAll((views) => views.map((view) => view.ariaLabel));

test("a lecture is marked in the page, and a clicker walks through it from its link", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  await bench.press("Teach");
  await bench.press("Step", 2);
  await bench.press("Mark this moment");
  await page.getByLabel("The room predicts").selectOption("idle_slots");
  await page.getByLabel("Question").fill("How many <b>idle</b> slots?");
  await bench.press("Learn");
  await page
    .getByRole("link", { name: /^Filter/ })
    .last()
    .click();
  await bench.press("Phase");
  const step = await bench.position.inputValue();
  await bench.press("Mark this moment");
  await expect(page.getByLabel("Caption")).toBeFocused();
  await page.keyboard.type("The flags");
  await bench.press("Move moment 2 up");
  await bench.press("Remove moment 1");
  await bench.press("Bring back moment 1");
  await bench.open(new URL(await bench.copied("Copy its link")).hash);

  await bench.press("Present");
  await expect(caption(page)).toHaveText("The flags");
  await expect(bench.position).toHaveValue(step);
  await bench.press("Panels");
  await page.getByRole("checkbox", { name: "Ballots" }).click();
  await page.keyboard.press("Escape");
  await bench.key("PageDown");
  await expect(caption(page)).toHaveText("How many <b>idle</b> slots?");
  await expect(bench.position).toHaveValue("2");
  await expect(bench.region("Ballots")).toBeHidden();
  await expect(bench.region("Idle slots")).toContainText("hidden until you predict");
  await bench.key("PageDown");
  await expect(bench.region("Lecture")).toContainText("It is 12.");
  await bench.key("PageUp");
  await expect(caption(page)).toHaveText("The flags");
});

test("presenting shows the chosen panels at one scale, and hides a rehearsed answer", async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.open("#lesson/branch-cost?page=2");
  await bench.press("Just show me");
  await bench.key("Home");
  await bench.press("Present");
  await expect(bench.lesson).not.toContainText("It is 7");
  await expect(bench.region("Idle slots")).toBeInViewport({ ratio: 1 });
  const size = () => bench.account.evaluate((text) => parseFloat(getComputedStyle(text).fontSize));
  const before = await size();
  expect(before).toBeGreaterThan(19);
  await bench.press("Larger");
  await expect.poll(size).toBeCloseTo(before * 1.1, 1);
  await bench.press("Panels");
  for (const name of ["Ballots", "Kernel", "Controls"])
    await page.getByRole("checkbox", { name }).click();
  await page.keyboard.press("Escape");
  expect(await shownViews(page)).toEqual(["Lanes", "Divergence stack", "Idle slots"]);
  await expect(bench.kernel).toBeHidden();
  await bench.key("PageDown");
  await expect(bench.position).toHaveValue("1");
  await bench.key("End");
  await bench.key("PageDown");
  await expect(bench.lesson).toContainText("It is 7");
});

for (const [width, height] of [
  [1024, 768],
  [1920, 1080],
]) {
  test(`at ${width} by ${height}, a presentation cuts no kernel and hides no view`, async ({
    bench,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    for (const lesson of [
      "branch-cost?page=5",
      "balanced?page=2",
      "scan?page=4",
      "partition",
      "line-of-sight",
      "payoff?page=2",
    ]) {
      await bench.open(`#lesson/${lesson}`);
      await bench.press("Present");
      await bench.key("r");
      await expect
        .poll(() => bench.overflowing(".stage, .cm-scroller, .lesson, html"), lesson)
        .toEqual([]);
    }
  });
}

const body = (statement) =>
  `__global__ void twice(const int* in, int* out) {\n  int t = threadIdx.x;\n  ${statement}\n}\n`;

test("an exercise is made, solved from the students' link, and graded by a drop", async ({
  bench,
  page,
}) => {
  await bench.open(
    linkTo({
      source: body("out[t] = 2 * in[t];"),
      block: 2,
      args: { in: [2, 2], out: { length: 2 } },
    }),
  );
  await bench.press("Teach");
  await page.getByRole("button", { name: "Exercise", exact: true }).click();
  await bench.press("Make an exercise");
  await bench.tab("Launch");
  await page.getByRole("textbox", { name: "in", exact: true }).fill("3 5");
  await bench.press("Add the present input");
  await page.getByRole("checkbox", { name: "Input 2 is private" }).click();
  await bench.press("Copy their link");
  await expect(page.getByRole("alert")).toContainText("passes already");
  await bench.tab("Kernel");
  await bench.paste(body("// Your code"));
  const theirs = new URL(await bench.copied("Copy their link")).hash;
  await bench.press("Share");
  await expect(page.getByRole("dialog")).toContainText("holds your reference kernel");
  await expect(page.getByRole("img", { name: "QR code" })).toHaveCount(0);
  await page.keyboard.press("Escape");

  await bench.drop({
    "ada.cu": body("out[t] = in[t] + in[t];"),
    "=bob.cu": body("out[t] = in[t] * in[t];"),
    "eve.cu": "?",
  });
  const table = await bench.downloaded("Save as CSV");
  const rows = table.toString().trim().split("\r\n").slice(1);
  expect(rows.map((row) => row.split(",", 4).join())).toEqual([
    "ada.cu,passed,2,2",
    "'=bob.cu,failed,1,2",
    "eve.cu,broken,0,2",
  ]);

  await bench.open(theirs);
  const check = page.getByRole("status", { name: "Check" });
  await expect(check).toContainText("out[0] is 0, but 4 is expected");
  await expect(page.getByLabel("What costs a cycle")).toBeDisabled();
  await bench.paste(body("out[t] = in[t] << 1;"));
  await expect(check).toContainText("Passed.");
  await bench.paste(body("out[t] = in[t] + 1;").replace(/void \w+/, "void under_another_name"));
  await expect(check).toContainText("out[0] is 3, but 4 is expected");
});

test("released files open whole, and save as they were", async ({ bench, page }) => {
  await bench.openWorksheet();
  for (const name of ["handout.json", "lecture.json"]) {
    const text = readFileSync(`tests/released/${name}`, "utf8");
    await bench.drop({ [name]: text });
    await expect(page.getByRole("heading", { level: 1 })).toContainText(JSON.parse(text).title);
    await bench.press("File");
    expect(JSON.parse(await bench.downloaded("Save as a file"))).toMatchObject(JSON.parse(text));
  }
  await bench.drop({ "bad.json": '{\n  "version": 1,\n  "block": many\n}' });
  await expect(page.getByRole("alert")).toContainText("Cannot open bad.json, line 3");
  await expect(bench.region("Lecture")).toBeVisible();
});

test("worksheets and their key are the command's", async ({ bench, page }) => {
  await bench.openWorksheet();
  await bench.press("Teach");
  await bench.press("Worksheets");
  await page.getByLabel("Seed").fill("7");
  expect((await bench.downloaded("Save answer key as HTML")).toString().trim()).toBe(
    warpscope(["worksheet", "--seed=7", "--variants=4", "--key"]),
  );
  await bench.press("Print worksheets");
  await expect(page.frameLocator("iframe").locator("h1")).toHaveCount(4);
});
