// What leads the stage, its larger scales, the panes and the doors.
import { expect, linkTo, test } from "./workbench.js";

const TRANSPOSE = `__global__ void flip(const int* in, int* out, int width) {
  __shared__ int tile[8][8];
  int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  tile[threadIdx.y][threadIdx.x] = in[y * width + x];
  __syncthreads();  // load
  out[y * width + x] = tile[threadIdx.x][threadIdx.y];
}`;
const transposing = () =>
  linkTo({
    source: TRANSPOSE,
    grid: [2, 2, 1],
    block: [8, 8, 1],
    args: { in: { length: 256, start: 0, step: 1 }, out: { length: 256 }, width: 16 },
  });

const scale = (bench, name) =>
  bench.page.getByRole("group", { name: "Scale" }).getByRole("button", { name }).click();

async function clickAt(locator, across, down) {
  const { width, height } = await locator.boundingBox();
  await locator.click({ position: { x: width * across, y: height * down } });
}

test("the first screen plays once, unless motion is unwanted", async ({ bench, page }) => {
  await bench.open();
  await expect(bench.button("Pause")).toBeVisible();
  await expect(bench.button("Play")).toBeVisible();
  await expect(bench.position).toHaveValue(await bench.position.getAttribute("max"));

  await page.emulateMedia({ reducedMotion: "reduce" });
  await bench.open("#lesson/start");
  await expect(bench.button("Play")).toBeVisible();
  await expect(bench.position).toHaveValue("0");
});

test("the doors lead to the lessons, with thumbnails and a path, and to a wide editor", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  const narrow = (await bench.kernel.boundingBox()).width;
  await bench.press("Learn");
  const lessons = page.getByRole("navigation", { name: "Lessons" });
  const isPainted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect(lessons.locator(".cards a:not(:has(.thumbnail canvas))")).toHaveCount(0);
  await expect.poll(() => lessons.locator("canvas").last().evaluate(isPainted)).toBe(true);
  await lessons.locator(".path").getByRole("link").nth(2).click();
  await expect(page).toHaveURL(/#lesson\/ballots/);

  await page.getByRole("link", { name: "Your code" }).click();
  await expect.poll(async () => (await bench.kernel.boundingBox()).width).toBeGreaterThan(narrow);
});

test("an enlarged view is the Picture, also after a reload", async ({ bench, page }) => {
  await bench.openWorksheet();
  const ballots = bench.region("Picture").getByRole("region", { name: "Ballots" });
  await expect(ballots).toHaveCount(0);
  await bench.press("Enlarge ballots");
  await expect(page).toHaveURL(/lead=ballots/);
  await page.reload();
  await expect(ballots).toBeVisible();
});

test("panes resize, fold and remember", async ({ bench, page }) => {
  await bench.openWorksheet();
  const width = async () => (await bench.region("Picture").boundingBox()).width;
  const usual = await width();
  await page.locator(".splitter.across").getByRole("separator").press("ArrowLeft");
  await expect.poll(width).toBeGreaterThan(usual + 20);
  const resized = await width();
  await page.reload();
  await expect.poll(width).toBeCloseTo(resized, -1);
  await page.locator(".splitter.across").getByRole("button").click();
  await expect(bench.kernel).toBeHidden();
  await expect.poll(width).toBeGreaterThan(1300);
});

test("a click in the block or the grid follows that warp", async ({ bench, page }) => {
  await bench.open(transposing());
  await scale(bench, "Block");
  await clickAt(bench.region("Block").getByRole("img"), 0.5, 0.8);
  await expect(bench.button("warp 1")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("textbox", { name: "Block" })).toHaveValue("0");
  await clickAt(page.locator(".block-picker .figure"), 0.8, 0.8);
  await expect(page.getByRole("textbox", { name: "Block" })).toHaveValue("3");
  await scale(bench, "Grid");
  await expect(bench.region("Grid").getByRole("img")).toHaveAccessibleName(/\(1, 1\)/);
});

test("one's own launch shows its grid and its block above the warp", async ({ bench, page }) => {
  await bench.open(transposing());
  await clickAt(bench.region("Grid").locator(".figure"), 0.8, 0.8);
  await expect(bench.region("Block")).toContainText("Block (1, 1)");
  await expect(bench.region("Divergence stack")).toBeInViewport({ ratio: 1 });
  await bench.press("Analyse");
  await expect(page.locator(".study .view").first()).toBeVisible();
  await expect(page.locator(".crash")).toHaveCount(0);
});

test("a narrow projector has a long kernel above a wide picture, unless told otherwise", async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.open("#lesson/line-of-sight?page=2");
  await bench.press("Present");
  const width = async () => (await bench.region("Picture").boundingBox()).width;
  await expect.poll(width).toBeGreaterThan(1000);
  await bench.key("r");
  await bench.key("End");
  await expect(bench.currentLine).toBeInViewport({ ratio: 1 });
  await bench.press("Panels");
  await bench.press("Beside");
  await expect.poll(width).toBeLessThan(700);
});

test("at a large scale, a leading view stays under its title and the controls in sight", async ({
  bench,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.open("#lesson/stack");
  for (const key of ["f", "r", "Home", "ArrowRight", "ArrowRight", "ArrowRight"])
    await bench.key(key);
  await bench.press("Larger", 2);
  const top = async (locator) => (await locator.boundingBox()).y;
  const stack = bench.region("Divergence stack");
  expect(await top(stack.locator(".row").last())).toBeGreaterThan(
    await top(stack.getByRole("heading")),
  );
  await expect(bench.button("Step")).toBeInViewport({ ratio: 1 });
});

test("a buffer goes on the stage with a click, and a cell tells who wrote it", async ({
  bench,
  page,
}) => {
  await bench.open(transposing());
  await bench.key("End");
  await bench.tab("Memory");
  await page.getByRole("group", { name: "out on the stage" }).getByRole("checkbox").click();
  const cells = bench.region("Picture").getByRole("application");
  await expect(cells).toHaveAccessibleName(/16 × 16/);
  await cells.press("ArrowRight");
  await bench.drawn();
  await cells.press("ArrowRight");
  const story = page.getByRole("group", { name: "Chosen cell" });
  await expect(story).toContainText("out[0][1] = 16");
  await expect(story).toContainText("line 6");
  await bench.press("Go to the write");
  await bench.tab("Kernel");
  await expect(bench.currentLine).toHaveText("6");
  await bench.press(/^tile\[1\]\[0\]/);
  await expect(story).toContainText("in[1][0]");
  await expect(bench.account).toContainText("loads from memory");
});

test("the scrubber names its phases, and a click goes to one's end", async ({ bench, page }) => {
  await bench.open(transposing());
  await page.locator(".phases").getByTitle("Load").click();
  await expect(bench.position).toHaveAttribute("aria-valuetext", /Load$/);
  await expect(bench.currentLine).toHaveText("5");
});

test("the clock counts lanes with no thread apart from those that a branch idles", async ({
  bench,
}) => {
  const source = "__global__ void few() { if (threadIdx.x < 4) doWork(1); }";
  await bench.open(linkTo({ source, block: [10, 1, 1], cost: "work" }));
  await bench.key("End");
  await expect(bench.clock).toContainText("6 idle by branch");
  await expect(bench.clock).toContainText("22 no thread");
});
