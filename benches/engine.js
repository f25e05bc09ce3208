// Times the command against Oclgrind, plain C and the same engine in Chromium, side by side.
import { chromium } from "@playwright/test";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { launchOptions } from "../tests/browser/find-chromium.js";
import { quickest, sum, timed, timedInPage } from "./timing.js";

const REPEATS = 7;
const PORT = process.env.PORT ?? 8418;
const KERNELS = "benches/kernels";
const SCRATCH = "target/benches";

const counting = (length) => ({ length, start: 0, step: 1 });
const WORK = [
  {
    name: "collatz",
    size: 65_536,
    grid: [2048, 1, 1],
    block: [32, 1, 1],
    type: "int",
    args: { out: { length: 65_536 } },
  },
  {
    name: "product",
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
    size: 262_144,
    grid: [1024, 1, 1],
    block: [256, 1, 1],
    type: "int",
    args: { a: counting(262_144), out: { length: 262_144 } },
  },
];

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
  const run = (...flags) =>
    timed("target/release/warpscope", "run", `${SCRATCH}/${name}.json`, ...flags);
  const own = quickest(REPEATS, () => run()).ms;
  const withReport = quickest(REPEATS, () => run("--json")).ms;
  const [browser, rival] = [await inChromium(page, text), oclgrind(work)];
  const [right, plain] = timed(`${SCRATCH}/plain`, name, size).stdout.split(" ").map(Number);
  // Oclgrind prints floats to six digits.
  const agree =
    sum(JSON.parse(run("--json").stdout).buffers.out) === right &&
    browser.sum === right &&
    Math.abs(rival.sum / right - 1) < 1e-5;
  if (!agree) throw new Error(`the results of ${name} differ`);
  const figures = [
    own,
    rival.ms,
    rival.ms / own,
    plain,
    own / plain,
    withReport,
    browser.ms,
    browser.ms / withReport,
  ];
  return `| ${name} | ${figures.map((figure) => figure.toFixed(figure < 10 ? 2 : 0)).join(" | ")} |`;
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
    `Milliseconds of processor time. Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`,
  );
  console.log(
    "| Kernel | `run` | Oclgrind | Oclgrind ÷ `run` | C | `run` ÷ C | `run --json` | Chromium | Chromium ÷ `run --json` |",
  );
  console.log("|---|---|---|---|---|---|---|---|---|");
  for (const work of WORK) console.log(await measure(page, work));
} finally {
  await browser.close();
  server.kill();
}
