// Times whole programs beside `g++ -O0` and in Chromium, and as their data grows. Fails if one
// misses its target.
import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../tests/browser/find-chromium.js";
import { judged, peakMib, quickest, reportMisses, timed, timedInPage } from "./timing.js";

const OWN = "target/release/warpscope";
const PROGRAMS = "benches/programs";
const SCRATCH = "target/benches";
const HOST_ONLY = ["product", "calls", "random", "containers"];
const REPEATS = 3;
const ELEMENTS = 1_000_000;
const MIB = 1 << 20;

const execution = (name, argv) => [OWN, "exec", `${PROGRAMS}/${name}.cu`, "--", ...argv];
const best = (command) => quickest(REPEATS, () => timed(...command));

async function inChromium(page, name, argv) {
  const source = readFileSync(`${PROGRAMS}/${name}.cu`, "utf8");
  const scenario = JSON.stringify({ version: 1, source, main: true, argv });
  const { ms, report } = await timedInPage(page, scenario, REPEATS);
  return { ms, stdout: report.printed };
}

function underGcc(name) {
  const program = `${SCRATCH}/${name}`;
  execFileSync("g++", ["-O0", "-x", "c++", `${PROGRAMS}/${name}.cu`, "-o", program]);
  return best([program]);
}

async function row(page, name, argv, rival) {
  const own = best(execution(name, argv));
  const browser = await inChromium(page, name, argv);
  if (browser.stdout !== own.stdout || (rival && rival.stdout !== own.stdout))
    throw new Error(`${name} prints different results`);
  const cells = [
    own.ms.toFixed(0),
    rival ? judged(`${name} ÷ g++`, own.ms / rival.ms, 20) : "",
    judged(`${name} in Chromium`, browser.ms / own.ms, 2),
  ];
  console.log(`| ${name} | ${cells.join(" | ")} |`);
  return own.ms;
}

mkdirSync(SCRATCH, { recursive: true });
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(pathToFileURL("dist/index.html").href);
  await page.waitForSelector(".app");
  console.log(
    `Processor time. Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`,
  );
  console.log("| Program | `exec`, ms | `exec` ÷ `g++ -O0` | Chromium ÷ `exec` |");
  console.log("|---|---|---|---|");
  for (const name of HOST_ONLY) await row(page, name, [], underGcc(name));
  const small = await row(page, "vector_add", [String(ELEMENTS)]);

  const large = execution("vector_add", [String(10 * ELEMENTS)]);
  const growth = judged("ten times the data", best(large).ms / small, 12);
  const allocated = Math.round((24 * 10 * ELEMENTS) / MIB);
  const peak = judged("peak MiB", peakMib(...large), 6 * allocated + 100);
  console.log(`Ten times the data takes ${growth} times as long.`);
  console.log(`It allocates ${allocated} MiB, and the command peaks at ${peak} MiB.`);
} finally {
  await browser.close();
}
reportMisses();
