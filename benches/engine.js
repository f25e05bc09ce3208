// Times the command beside the first release, Oclgrind, plain C and the same engine in Chromium,
// and measures its memory. Fails if one misses its target.
import { chromium } from "@playwright/test";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { launchOptions } from "../tests/browser/find-chromium.js";
import {
  judged,
  peakMib,
  quickestOfEach,
  reportMisses,
  sum,
  timed,
  timedInPage,
} from "./timing.js";

const OWN = "target/release/warpscope";
const FIRST_RELEASE = `target/first-release/${OWN}`;
const REPEATS = 15;
const PORT = process.env.PORT ?? 8418;
const KERNELS = "benches/kernels";
const SCRATCH = "target/benches";

const counting = (length) => ({ length, start: 0, step: 1 });
const WORK = [
  {
    name: "collatz",
    mostOfRelease: 1,
    size: 65_536,
    grid: [2048, 1, 1],
    block: [32, 1, 1],
    type: "int",
    args: { out: { length: 65_536 } },
  },
  {
    name: "product",
    mostOfRelease: 0.5,
    size: 128,
    grid: [8, 8, 1],
    block: [16, 16, 1],
    type: "float",
    args: {
      a: counting(16_384),
      b: { length: 16_384, start: 1, step: 0 },
      out: { length: 16_384 },
      n: 128,
    },
  },
  {
    name: "scan",
    mostOfRelease: 0.5,
    size: 262_144,
    grid: [1024, 1, 1],
    block: [256, 1, 1],
    type: "int",
    args: { a: counting(262_144), out: { length: 262_144 } },
  },
];

/** Each way of sharing out 64 MiB of `char`s, as a loop over `i`. */
const UPDATES = {
  "a grid's stride": "int i = t; i < n; i += gridDim.x * blockDim.x",
  "16 in a row for each thread": "int i = 16 * t; i < 16 * t + 16; i++",
};

function peakOfUpdate(loop) {
  const source = `__global__ void update(char* a, int n) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    for (${loop}) a[i] += 1;
  }`;
  const args = { a: { length: 1 << 26, random: [0, 99] }, n: 1 << 26 };
  const scenario = { version: 1, source, grid: 16_384, block: 256, args, step_limit: 1e9 };
  writeFileSync(`${SCRATCH}/update.json`, JSON.stringify(scenario));
  return peakMib(OWN, "run", `${SCRATCH}/update.json`);
}

function oclgrind({ name, grid, block, type, args }) {
  const argument = ([key, value]) => {
    if (typeof value === "number") return `<size=4 int> ${value}`;
    const data = value.step ? `range=0:1:${value.length - 1}` : `fill=${value.start ?? 0}`;
    return `<size=${4 * value.length} ${type} ${data}${key === "out" ? " dump" : ""}>`;
  };
  const threads = grid.map((blocks, axis) => blocks * block[axis]);
  const lines = [
    `${KERNELS}/kernels.cl`,
    name,
    threads.join(" "),
    block.join(" "),
    ...Object.entries(args).map(argument),
  ];
  writeFileSync(`${SCRATCH}/${name}.sim`, `${lines.join("\n")}\n`);
  const { stdout, ms } = timed("oclgrind-kernel", "--num-threads", "1", `${SCRATCH}/${name}.sim`);
  return { ms, sum: sum(Array.from(stdout.matchAll(/\] = (\S+)/g), (match) => Number(match[1]))) };
}

/** The page also writes the report, so it is timed against `run --json`. */
async function inChromium(page, text) {
  const { ms, report } = await timedInPage(page, text, REPEATS);
  return { ms, sum: sum(report.buffers.out) };
}

async function measure(page, work) {
  const { name, size, grid, block, args } = work;
  const text = JSON.stringify({
    version: 1,
    source: readFileSync(`${KERNELS}/${name}.cu`, "utf8"),
    grid,
    block,
    args,
  });
  writeFileSync(`${SCRATCH}/${name}.json`, text);
  const run = ["run", `${SCRATCH}/${name}.json`];
  const [own, release, withReport] = quickestOfEach(REPEATS, [
    [OWN, ...run],
    [FIRST_RELEASE, ...run],
    [OWN, ...run, "--json"],
  ]);
  const [browser, rival] = [await inChromium(page, text), oclgrind(work)];
  const [right, plain] = timed(`${SCRATCH}/plain`, name, size).stdout.split(" ").map(Number);
  // Oclgrind prints floats to six digits.
  const agree =
    sum(JSON.parse(withReport.stdout).buffers.out) === right &&
    browser.sum === right &&
    Math.abs(rival.sum / right - 1) < 1e-5;
  if (!agree) throw new Error(`the results of ${name} differ`);
  const cells = [
    own.ms.toFixed(0),
    judged(`${name} ÷ the first release`, own.ms / release.ms, work.mostOfRelease),
    (rival.ms / own.ms).toFixed(0),
    (own.ms / plain).toFixed(1),
    judged(`${name} in Chromium`, browser.ms / withReport.ms, 1.5),
  ];
  return `| ${name} | ${cells.join(" | ")} |`;
}

if (spawnSync("oclgrind-kernel", ["--version"]).error)
  throw new Error("this benchmark needs Oclgrind: `apt install oclgrind`");
mkdirSync(SCRATCH, { recursive: true });
execFileSync("cc", ["-O2", `${KERNELS}/plain.c`, "-o", `${SCRATCH}/plain`]);
const server = spawn("node", ["tests/browser/serve.js", PORT]);
await once(server, "spawn");
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${PORT}/course/warpscope/`);
  await page.waitForSelector(".app");
  console.log(
    `Processor time. Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`,
  );
  console.log(
    "| Kernel | `run`, ms | ÷ first release | Oclgrind ÷ `run` | `run` ÷ C | Chromium ÷ `run --json` |",
  );
  console.log("|---|---|---|---|---|---|");
  for (const work of WORK) console.log(await measure(page, work));
} finally {
  await browser.close();
  server.kill();
}
for (const [name, loop] of Object.entries(UPDATES)) {
  const peak = judged(`peak MiB, by ${name}`, peakOfUpdate(loop), 400);
  console.log(`Updating 64 MiB of \`char\`s by ${name} peaks at ${peak} MiB.`);
}
reportMisses();
