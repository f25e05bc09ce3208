// For each lesson in the built page: the frames dropped while it plays, and how soon an edit is drawn.
import { chromium } from "@playwright/test";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../tests/browser/find-chromium.mjs";
import { warpscope } from "../tests/browser/workbench.js";

const PLAY_FRAMES = 150;
const EDITS = 5;

/** Runs in the page. */
async function measure([lesson, playFrames, edits]) {
  const FRAME_MS = 1000 / 60;
  const frame = () => new Promise(requestAnimationFrame);
  const settled = async () => {
    do await frame();
    while (document.querySelector(".views.stale, progress, [aria-busy=true]"));
  };
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  location.hash = `#lesson/${lesson}`;
  await new Promise((resolve) => setTimeout(resolve, 300));
  await settled();

  const play = document.querySelector(".play");
  let [last, dropped] = [await frame(), 0];
  for (let drawn = 0; drawn < playFrames; drawn++) {
    if (play.textContent === "Play") play.click();
    const now = await frame();
    dropped += Math.max(0, Math.round((now - last) / FRAME_MS) - 1);
    last = now;
  }
  if (play.textContent !== "Play") play.click();

  const [editor, times] = [document.querySelector(".editor textarea"), []];
  for (let edit = 0; edit < edits; edit++) {
    await frame();
    const started = performance.now();
    editor.value += " ";
    editor.dispatchEvent(new Event("input", { bubbles: true }));
    await Promise.resolve();
    while (document.querySelector(".views.stale")) await new Promise((resolve) => setTimeout(resolve));
    await frame();
    times.push(performance.now() - started);
    await settled();
  }
  observer.disconnect();
  return {
    "frames dropped": dropped,
    "edit to frame, ms": Math.round(times.sort((a, b) => a - b)[edits >> 1]),
    "longest task, ms": Math.max(0, ...tasks.map((task) => task.duration)),
  };
}

const named = process.argv.slice(2);
const lessons = named.length > 0 ? named : warpscope(["lesson"]).split("\n").map((line) => line.split(" ")[0]);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(pathToFileURL("dist/index.html").href);
  const start = await (await page.waitForFunction(() => document.querySelector("[aria-busy=false] .app") && performance.now())).jsonValue();
  const firstTasks = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "longtask", buffered: true });
    return observer.takeRecords().map((task) => task.duration);
  });
  const table = {};
  for (const lesson of lessons) table[lesson] = await page.evaluate(measure, [lesson, PLAY_FRAMES, EDITS]);
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}. Started in ${Math.round(start)} ms, with long tasks of [${firstTasks}] ms.`);
  console.table(table);
  const dropped = Object.values(table).reduce((sum, row) => sum + row["frames dropped"], 0);
  console.log(`Dropped ${((100 * dropped) / (dropped + PLAY_FRAMES * lessons.length)).toFixed(1)}% of frames, over ${PLAY_FRAMES} for each lesson.`);
} finally {
  await browser.close();
}
