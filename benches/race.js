// Times the race of the four policies in the built page, at the case study's size and at ten times it.
/* global wasm_bindgen */
import { chromium } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { deflateSync } from "node:zlib";
import { launchOptions } from "../tests/browser/find-chromium.js";
import { warpscope } from "../tests/browser/workbench.js";

const REPEATS = 3;
const SEEKS = 20;
const PORT = 8418;

/** The lessons stop at 257,000 records, so the race is put together from pinned runs. */
function raceLink(records) {
  const [own, ...pinned] = ["balanced", "native", "fixed", "frequency"].map((policy) => {
    const scenario = JSON.parse(warpscope(["lesson", policy, "--set", "records=512"]));
    Object.values(scenario.args).forEach((buffer) => (buffer.length += records - 512));
    scenario.args.queue.records.count = records;
    return scenario;
  });
  return `#v1.${deflateSync(JSON.stringify({ ...own, view: { pinned, show: "race" } })).toString("base64url")}`;
}

/** Runs in the page. */
async function measure([link, seeks]) {
  const frame = () => new Promise(requestAnimationFrame);
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  const started = performance.now();
  location.hash = link;
  while (!document.querySelector("[aria-busy=false] .views:not(.stale) .scores td")) await frame();
  const record = performance.now() - started;

  const slider = document.querySelector(".position");
  const seeking = performance.now();
  for (let seek = 1; seek <= seeks; seek++) {
    slider.value = Math.floor((((seek * 17) % seeks) / seeks) * slider.max);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    do await frame();
    while (document.body.ariaBusy === "true");
  }
  return {
    "record all four, ms": record,
    "seek and draw, ms": (performance.now() - seeking) / seeks,
    "longest task, ms": Math.max(0, ...tasks.map((task) => task.duration)),
  };
}

const server = spawn("node", ["tests/browser/serve.js", PORT]);
await once(server, "spawn");
const browser = await chromium.launch(launchOptions);
try {
  const table = {};
  for (const records of [257_000, 2_570_000]) {
    const runs = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(`http://127.0.0.1:${PORT}/course/warpscope/`);
      await page.waitForSelector(".app");
      const times = await page.evaluate(measure, [raceLink(records), SEEKS]);
      const bytes = await page
        .workers()[0]
        .evaluate(() => wasm_bindgen.initSync().memory.buffer.byteLength);
      runs.push({ ...times, "worker's memory, MiB": bytes / 2 ** 20 });
      await page.close();
    }
    const median = (key) =>
      Math.round(runs.map((run) => run[key]).sort((a, b) => a - b)[REPEATS >> 1]);
    table[`${records.toLocaleString("en")} records`] = Object.fromEntries(
      Object.keys(runs[0]).map((key) => [key, median(key)]),
    );
  }
  console.log(
    `Medians of ${REPEATS}. Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`,
  );
  console.table(table);
} finally {
  await browser.close();
  server.kill();
}
