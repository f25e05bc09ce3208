// For each lesson in the built page: the frames dropped while its pages play, and how soon an edit is drawn.
import { chromium } from "@playwright/test";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../tests/browser/find-chromium.js";
import { warpscope } from "../tests/browser/workbench.js";

const PLAY_FRAMES = 65;
const EDITS = 3;

/** Runs in the page. */
async function measure([lesson, playFrames, edits]) {
  const FRAME_MS = 1000 / 60;
  const frame = () => new Promise(requestAnimationFrame);
  const settled = async () => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    while (document.querySelector(".views.stale, progress, [aria-busy=true]")) await frame();
  };
  const tasks = [];
  let [frames, dropped, slowestEdit] = [0, 0, 0];

  const countDrops = async (beforeFrame) => {
    let [last, drops] = [await frame(), 0];
    for (let drawn = 0; drawn < playFrames; drawn++) {
      beforeFrame();
      const now = await frame();
      drops += Math.max(0, Math.round((now - last) / FRAME_MS) - 1);
      last = now;
    }
    return drops;
  };
  const play = async () => {
    const button = document.querySelector(".play");
    dropped += await countDrops(() => button.textContent === "Play" && button.click());
    frames += playFrames;
    if (button.textContent !== "Play") button.click();
  };
  const edit = async () => {
    const editor = document.querySelector(".editor textarea");
    await frame();
    const started = performance.now();
    editor.value += " ";
    editor.dispatchEvent(new Event("input", { bubbles: true }));
    await Promise.resolve();
    while (document.querySelector(".views.stale"))
      await new Promise((resolve) => setTimeout(resolve));
    await frame();
    const taken = performance.now() - started;
    await settled();
    return taken;
  };

  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  for (let page = 1, pages = 1; page <= pages; page++) {
    location.hash = `#lesson/${lesson}?page=${page}`;
    await settled();
    pages = Number(document.querySelector(".pager").textContent.match(/of (\d+)/)[1]);
    await play();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "r", bubbles: true }));
    await settled();
    const slider = document.querySelector(".position");
    slider.value = slider.max >> 1;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await settled();
    await play();
    const times = [];
    while (times.length < edits) times.push(await edit());
    slowestEdit = Math.max(slowestEdit, times.sort((a, b) => a - b)[edits >> 1]);
  }
  observer.disconnect();
  // What the machine drops by itself.
  const droppedAtRest = await countDrops(() => {});
  return {
    frames,
    "dropped, %": Math.round((1000 * dropped) / (frames + dropped)) / 10,
    "frames dropped at rest": droppedAtRest,
    "edit to frame, ms": Math.round(slowestEdit),
    "longest task, ms": Math.max(0, ...tasks.map((task) => task.duration)),
  };
}

const named = process.argv.slice(2);
const lessons =
  named.length > 0
    ? named
    : warpscope(["lesson"])
        .split("\n")
        .map((line) => line.split(" ")[0]);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(pathToFileURL("dist/index.html").href);
  const start = await (
    await page.waitForFunction(
      () => document.querySelector("[aria-busy=false] .app") && performance.now(),
    )
  ).jsonValue();
  const firstTasks = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "longtask", buffered: true });
    return observer.takeRecords().map((task) => task.duration);
  });
  const table = {};
  for (const lesson of lessons)
    table[lesson] = await page.evaluate(measure, [lesson, PLAY_FRAMES, EDITS]);
  console.log(
    `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}. Started in ${Math.round(start)} ms, with long tasks of [${firstTasks}] ms.`,
  );
  console.table(table);
  const sum = (of) => Object.values(table).reduce((sum, row) => sum + of(row), 0);
  const frames = sum((row) => row.frames);
  const atRest =
    (100 * sum((row) => row["frames dropped at rest"])) / (PLAY_FRAMES * lessons.length);
  console.log(
    `Dropped ${(sum((row) => row.frames * row["dropped, %"]) / frames).toFixed(2)}% of ${frames} frames, and ${atRest.toFixed(2)}% at rest.`,
  );
} finally {
  await browser.close();
}
