// Times the stack beside another build of the command, and the independent scheduler beside it.
// Usage: node benches/schedulers.js OTHER_WARPSCOPE. It fails if either is slower than it may be.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { timed } from "./timing.js";

const REPEATS = 9;
const OWN = "target/release/warpscope";
const SCRATCH = "target/benches";
/** The first is the noise of a quiet machine. */
const MOST_OF_EARLIER = 1.03;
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

const earlier = process.argv[2];
if (!earlier) throw new Error("name a build of the commit to compare with");
mkdirSync(SCRATCH, { recursive: true });
console.log("Milliseconds of processor time.");
console.log("| Kernel | Earlier | Stack | ÷ earlier | Independent | ÷ stack | Auto | ÷ stack |");
console.log("|---|---|---|---|---|---|---|---|");
for (const [name, launch] of Object.entries(WORK)) {
  const path = `${SCRATCH}/${name}-schedulers.json`;
  const source = readFileSync(`benches/kernels/${name}.cu`, "utf8");
  writeFileSync(path, JSON.stringify({ version: 1, source, step_limit: 1e9, ...launch }));
  const commands = [
    [earlier, "run", path],
    ...["stack", "independent", "auto"].map((it) => [OWN, "run", path, "--scheduler", it]),
  ];
  // In turns, so that a busy spell slows them all.
  const least = commands.map(() => Infinity);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const runs = commands.map((command) => timed(...command));
    if (runs.some((run) => run.stdout !== runs[1].stdout && run !== runs[0]))
      throw new Error(`the results of ${name} differ`);
    runs.forEach((run, index) => (least[index] = Math.min(least[index], run.ms)));
  }
  const [before, stack, apart, auto] = least;
  const figures = [before, stack, stack / before, apart, apart / stack, auto, auto / stack];
  console.log(`| ${name} | ${figures.map((it) => it.toFixed(it < 10 ? 2 : 0)).join(" | ")} |`);
  if (stack > MOST_OF_EARLIER * before || Math.max(apart, auto) > MOST_OF_STACK * stack)
    process.exitCode = 1;
}
