// Times the independent scheduler beside the stack. Fails if it is slower than it may be.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { judged, quickestOfEach, reportMisses } from "./timing.js";

const REPEATS = 9;
const OWN = "target/release/warpscope";
const SCRATCH = "target/benches";
const MOST_OF_STACK = 1.5;

const counting = (length) => ({ length, start: 0, step: 1 });
const WORK = {
  collatz: { grid: 4096, block: 32, args: { out: { length: 131_072 } } },
  product: {
    grid: [12, 12],
    block: [16, 16],
    args: { a: counting(36_864), b: counting(36_864), out: { length: 36_864 }, n: 192 },
  },
  scan: { grid: 2048, block: 256, args: { a: counting(524_288), out: { length: 524_288 } } },
  rows: { grid: 16, block: 256, args: { in: counting(4096), out: { length: 4096 } } },
};

mkdirSync(SCRATCH, { recursive: true });
console.log("| Kernel | Stack, ms | Independent ÷ stack | Auto ÷ stack |\n|---|---|---|---|");
for (const [name, launch] of Object.entries(WORK)) {
  const path = `${SCRATCH}/${name}-schedulers.json`;
  const source = readFileSync(`benches/kernels/${name}.cu`, "utf8");
  writeFileSync(path, JSON.stringify({ version: 1, source, step_limit: 1e9, ...launch }));
  const commands = ["stack", "independent", "auto"].map((it) => [
    OWN,
    "run",
    path,
    "--scheduler",
    it,
  ]);
  const [stack, ...others] = quickestOfEach(REPEATS, commands);
  if (others.some((run) => run.stdout !== stack.stdout))
    throw new Error(`the results of ${name} differ`);
  const ratios = others.map((run) => judged(name, run.ms / stack.ms, MOST_OF_STACK));
  console.log(`| ${name} | ${stack.ms.toFixed(0)} | ${ratios.join(" | ")} |`);
}
reportMisses();
