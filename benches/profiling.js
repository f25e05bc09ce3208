// Times `profile` beside a plain run, and watches its memory as the run grows. Fails if one misses
// its target.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { judged, peakMib, quickestOfEach, reportMisses } from "./timing.js";

const OWN = process.env.WARPSCOPE ?? "target/release/warpscope";
const FAMILIES = "tests/hardware/speed";
const SCRATCH = "target/benches";
const REPEATS = Number(process.env.REPEATS ?? 5);
const MOST_RATIO = 1.5;
const MOST_GROWTH_MIB = 4;
const STEP_LIMIT = 1_000_000_000;
const MEMBERS = [
  "banks/one_bank",
  "copy/in_order",
  "copy/scattered",
  "histogram/in_global",
  "histogram/in_shared",
  "long_branch/by_lane",
  "product/lanes_down_a_column",
  "product/tiled",
  "short_branch/by_choice",
  "sum/contiguous",
  "transpose/naive",
  "transpose/padded",
];

function saved(name, scenario) {
  const file = `${SCRATCH}/${name}.json`;
  writeFileSync(file, JSON.stringify({ version: 1, step_limit: STEP_LIMIT, ...scenario }));
  return file;
}

function member(name) {
  const [family, kernel] = name.split("/");
  const read = (ending) => readFileSync(`${FAMILIES}/${family}.${ending}`, "utf8");
  const { args, kernels } = JSON.parse(read("json"));
  const { grid, block } = kernels[kernel];
  return saved("member", { source: read("cu"), kernel, args, grid, block });
}

/** Its data stays the same, so that only the length of the run grows. */
function rounds(count) {
  const source = `__global__ void again(float* x, int rounds) {
    __shared__ float s[256];
    for (int k = 0; k < rounds; k++) {
      int i = blockIdx.x * 256 + threadIdx.x;
      s[threadIdx.x] = x[i] + k;
      x[i] = s[threadIdx.x];
    }
  }`;
  const args = { x: { length: 64 * 256 }, rounds: count };
  return saved("rounds", { source, args, grid: 64, block: 256 });
}

mkdirSync(SCRATCH, { recursive: true });
console.log(`Processor time, the quickest of ${REPEATS}. ${cpus().length} × ${cpus()[0].model}`);
console.log("| Kernel | `run`, ms | `profile`, ms | `profile` ÷ `run` |\n|---|---|---|---|");
for (const name of MEMBERS) {
  const file = member(name);
  const commands = ["run", "profile"].map((command) => [OWN, command, file]);
  const [plain, profiled] = quickestOfEach(REPEATS, commands).map((run) => run.ms);
  const ratio = judged(name, profiled / plain, MOST_RATIO);
  console.log(`| ${name} | ${plain.toFixed(0)} | ${profiled.toFixed(0)} | ${ratio} |`);
}

const [short, long] = [20, 2000].map((count) => peakMib(OWN, "profile", rounds(count)));
console.log(
  `\`profile\` peaks at ${short.toFixed(1)} MiB, and at ${long.toFixed(1)} in a run 100 times as long.`,
);
judged("growth in MiB", long - short, MOST_GROWTH_MIB);
reportMisses();
