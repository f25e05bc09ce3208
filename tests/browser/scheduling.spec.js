import { Workbench, expect, test, values } from "./workbench.js";

const score = (page, name) =>
  page
    .getByRole("table", { name: "Scores" })
    .getByRole("row", { name: new RegExp(`^${name}`) })
    .getByRole("cell");

test("a policy steps with its queues, ballots, winner and counters", async ({ bench }) => {
  await bench.open("#lesson/balanced?queues=AA,AA,AA,BA");
  const queues = bench.region("Queues");
  const watched = bench.region("Lanes").locator(".watched");
  await expect(queues.locator(".row.current")).toContainText(/AAAB.*3 A · 1 B/);
  await bench.press("Step", 4);
  await expect(bench.region("Ballots").locator(".row")).toHaveText([/30x7$/, /10x8$/]);
  await expect(queues).toContainText("winner A");
  await bench.press("Step", 4);
  await expect(values(watched)).toHaveText([..."1112", ..."2222", ..."0001"]);
  await expect(queues).toContainText("round 2, 1 pass so far");
  await bench.key("End");
  await expect(queues).toContainText("3 passes in 3 rounds");
});

test("queues are typed in any case, a wrong letter is shown at its place, and a click flips a record", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/race-of-policies?layout=typed");
  await expect(score(page, "passes")).toHaveText(["8", "7", "6", "6"]);
  const field = page.getByRole("textbox", { name: "Queues" });
  await field.fill("aaaaaa AAAAAA\naaXaaa");
  await expect(page.getByRole("alert")).toContainText("record 3 of lane 2 is X");
  await expect(page.locator("mark")).toHaveText("X");
  await expect(score(page, "passes")).toHaveText(["8", "7", "6", "6"]);
  await field.fill("aaaaaa AAAAAA\naaaaaa,aaaaaa");
  await expect(score(page, "passes")).toHaveText(["6", "6", "6", "6"]);
  const record = await bench.region("Queues").locator("rect").nth(3).boundingBox();
  await page.mouse.click(record.x + record.width / 2, record.y + record.height / 2);
  await expect(score(page, "passes")).toHaveText(["7", "7", "12", "7"]);
  await expect(field).toHaveValue("AAAAAA,AAAAAA,AAAAAA,BAAAAA");
});

test("all four race on 257,000 records, scrub to the end, and the link keeps the cycle", async ({
  bench,
  page,
  context,
}) => {
  await bench.open("#lesson/race-of-policies?page=4");
  await expect(score(page, "passes")).toHaveText(["16,064", "12,778", "12,106", "12,251"]);
  await expect(score(page, "saving over native")).toHaveText(["0%", "20%", "25%", "24%"]);
  await bench.position.fill("15000");
  await expect(bench.account).toHaveText(
    "Cycle 15,000. Fixed, Frequency and Balanced have finished. Native is still running.",
  );
  await expect(page).toHaveURL(/at=/);
  const other = new Workbench(await context.newPage());
  await other.page.goto(page.url());
  await expect(other.position).toHaveValue("15000");
  await bench.key("End");
  await expect(bench.account).toContainText("Frequency finishes first");
});

test("a race can be cancelled, and the last one stays", async ({ bench, page }) => {
  await bench.open("#lesson/race-of-policies?layout=typed");
  await bench.replace("i += blockDim.x;", "for (long k = 0; ; k++) {}");
  await expect(page.getByText("Running:")).toBeVisible();
  await bench.press("Cancel");
  await expect(page.getByText("The run was cancelled")).toBeVisible();
  await expect(score(page, "passes")).toHaveText(["8", "7", "6", "6"]);
});

test("a pinned run races the edited kernel, and travels in the link", async ({ bench, page }) => {
  await bench.open("#playground");
  await bench.paste("__global__ void k() { if (threadIdx.x % 2) doWork(44); else doWork(50); }");
  await bench.press("Pin run");
  await bench.paste("__global__ void k() { if (threadIdx.x < 99) doWork(44); else doWork(50); }");
  await expect(score(page, "cycles")).toHaveText(["99", "48"]);
  await bench.press("Step", 3);
  await expect(page).toHaveURL(/#v1/);
  await bench.copyLink();
  await page.reload();
  await expect(score(page, "saving over pinned 1")).toHaveText(["0%", "52%"]);
  await expect(bench.position).toHaveValue("3");
  await bench.press("Unpin");
  await expect(bench.region("Divergence stack")).toBeVisible();
});

test("the payoff chart tells model, H100 and claim apart, and a point opens its run", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/payoff?page=2");
  await expect(bench.button("Frequency, H100, at 8 instructions: saves −19%")).toBeVisible();
  await expect(page.getByText("case study's claim for frequency: 48%").first()).toBeAttached();
  const point = bench.button("Frequency, model, at 2,048 instructions");
  await expect(point).toBeVisible({ timeout: 60_000 });
  await expect(page.locator("figcaption").last()).toContainText(
    /In the model, it breaks even at about \d+ instructions\. On the H100/,
  );
  const saving = (await point.getAttribute("aria-label")).split("saves ")[1];
  await point.press("Enter");
  await expect(score(page, "saving over native").nth(2)).toHaveText(saving);
  await bench.expectSource().toMatch(/COST_A 2048/);
  await page.goBack();
  await expect(point).toBeVisible();
  await bench.expectSource().toMatch(/COST_A 128/);
});

test("an edited policy stays in the race and in the link, and wrong marks are pointed out", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/race-of-policies?layout=typed");
  await bench.replace("/ 4", "/ 5");
  await bench.press("Native");
  await bench.expectSource().toMatch(/void native/);
  await bench.copyLink();
  await page.reload();
  await expect(score(page, "results")).toHaveText([
    "the same",
    "the same",
    "⚠ marks differs",
    "the same",
  ]);
});
