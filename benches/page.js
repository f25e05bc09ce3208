// The built page beside the first release, in one run: the download, the start, and for each lesson
// the frames dropped while its pages play, the longest task, and how soon an edit is drawn.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launchOptions } from "../tests/browser/find-chromium.js";
import { linkTo } from "../tests/browser/workbench.js";
import { firstStep, installProbe, measureLesson, openLink, timeSteps } from "./in-page.js";
import { timed } from "./timing.js";

const PAGES = { release: "target/first-release/dist/index.html", now: "dist/index.html" };
const STARTS = 7;
const LARGE_SOURCE_BYTES = 300_000;
const FIRST_RELEASE = "target/first-release/target/release/warpscope";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function open(browser, file, fragment) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(installProbe);
  await page.goto(pathToFileURL(file).href + fragment);
  return page;
}

async function timeStart(browser, file) {
  const page = await open(browser, file, "#lesson/branch-cost/1");
  const taken = await page.evaluate(firstStep);
  await page.close();
  return taken;
}

function largeLink() {
  let source = "__global__ void large(int* out) {\n  int x = threadIdx.x;\n";
  for (let line = 0; source.length < LARGE_SOURCE_BYTES; line++) {
    source += `  x = x * 3 + ${line}; // one of the many lines of a very long kernel\n`;
  }
  return linkTo({ source: `${source}  out[threadIdx.x] = x;\n}\n` });
}

function gridLink(blocks) {
  const source = `__global__ void divisors(int* out) {
  int i = blockIdx.x * 256 + threadIdx.x, sum = 0;
  for (int k = 2; k < 11; k++) if (i % (k + blockIdx.x % 5) == 0) sum += k;
  out[i] = sum;
}`;
  const args = { out: { length: blocks * 256 } };
  return `${linkTo({ source, grid: [blocks, 1, 1], block: [256, 1, 1], args })}?lead=grid`;
}

function summarise(rows) {
  const worst = (key) => Math.max(...rows.map((row) => row[key]));
  const sum = (key) => rows.reduce((sum, row) => sum + row[key], 0);
  const share = (dropped, frames) => Number(((100 * dropped) / (frames + dropped)).toFixed(2));
  return {
    "longest task in a lesson, ms": worst("longestTask"),
    "lessons that drop 1% of frames": rows.filter((row) => share(row.dropped, row.frames) >= 1)
      .length,
    "frames dropped, %": share(sum("dropped"), sum("frames")),
    "frames dropped at rest, %": share(sum("droppedAtRest"), sum("framesAtRest")),
    "edit to next frame, worst lesson, ms": worst("editToFrame"),
    "edit to new run drawn, worst lesson, ms": worst("editToRun"),
    "edit to new run drawn, median lesson, ms": median(rows.map((row) => row.editToRun)),
  };
}

const named = process.argv.slice(2);
const ofRelease = timed(FIRST_RELEASE, "lesson").stdout.match(/^\S+/gm);
const lessons = named.length > 0 ? named : ofRelease;
const browser = await chromium.launch(launchOptions);
try {
  const starts = { release: [], now: [] };
  for (let start = 0; start < STARTS; start++) {
    for (const [name, file] of Object.entries(PAGES))
      starts[name].push(await timeStart(browser, file));
  }

  // The two take turns, so that the machine's noise falls on both.
  const byLesson = { release: {}, now: {} };
  for (const lesson of lessons) {
    for (const [name, file] of Object.entries(PAGES)) {
      if (name === "release" && !ofRelease.includes(lesson)) continue;
      const page = await open(browser, file, "#lesson/branch-cost/1");
      await page.evaluate(firstStep);
      byLesson[name][lesson] = await page.evaluate(measureLesson, lesson);
      await page.close();
    }
  }

  const table = {};
  for (const [name, file] of Object.entries(PAGES)) {
    const page = await open(browser, file, "#lesson/branch-cost/1");
    await page.evaluate(firstStep);
    const figures = {
      "download, gzipped, KiB": Math.round(
        gzipSync(readFileSync(file), { level: 9 }).length / 1024,
      ),
      "load to first step, ms": Math.round(median(starts[name])),
      "longest task with a 300 KB source, ms": await page.evaluate(openLink, largeLink()),
      ...summarise(Object.values(byLesson[name])),
    };
    await page.close();
    for (const [figure, value] of Object.entries(figures))
      table[figure] = { ...table[figure], [name]: value };
  }
  for (const blocks of [4, 4096]) {
    const page = await open(browser, PAGES.now, "#lesson/branch-cost/1");
    await page.evaluate(firstStep);
    const now = await page.evaluate(timeSteps, gridLink(blocks));
    table[`a step with the Grid of ${blocks * 256} threads, ms`] = { now };
    await page.close();
  }
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
  console.table(byLesson.now);
  console.table(table);
} finally {
  await browser.close();
}
