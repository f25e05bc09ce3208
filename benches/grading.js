// Grades classes of 50 and of 500, on one core and on all. Fails if that misses a target.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { judged, quickest, reportMisses } from "./timing.js";

const SCRATCH = "target/benches/grading";
const REPEATS = 3;
const cores = availableParallelism();

const kernel = (sum) => `__global__ void smooth(const int* in, int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1) out[i] = ${sum};
}`;
const RIGHT = "in[i - 1] + in[i] + in[i + 1]";
const ANSWERS = [RIGHT, RIGHT, "3 * in[i]", "in[i - 2] + in[i]", "in[i"];

function input(n) {
  const args = { n, in: { length: n, start: 7, step: 3 }, out: { length: n } };
  return { grid: Math.ceil(n / 256), block: 256, args };
}

function writeClass(size) {
  const folder = `${SCRATCH}/class-${size}`;
  for (let student = 0; student < size; student++) {
    const answer = kernel(`${ANSWERS[student % ANSWERS.length]} + 0 * ${student}`);
    mkdirSync(`${folder}/student-${student}`, { recursive: true });
    writeFileSync(`${folder}/student-${student}/smooth.cu`, answer);
  }
  return folder;
}

/** By the clock on the wall, since the work is spread over the cores. */
function graded(size, threads) {
  const command = ["grade", `${SCRATCH}/exercise.json`, writeClass(size)];
  const env = { ...process.env, RAYON_NUM_THREADS: threads };
  const { ms } = quickest(REPEATS, () => {
    const start = performance.now();
    writeFileSync(
      `${SCRATCH}/grades.csv`,
      execFileSync("target/release/warpscope", command, { env }),
    );
    return { ms: performance.now() - start };
  });
  const passed = readFileSync(`${SCRATCH}/grades.csv`, "utf8").split(",passed,").length - 1;
  if (passed < 0.4 * size) throw new Error(`only ${passed} of ${size} passed`);
  return ms;
}

mkdirSync(SCRATCH, { recursive: true });
const exercise = { reference: kernel(RIGHT), cases: [1000, 20_000, 50_001].map(input) };
writeFileSync(
  `${SCRATCH}/exercise.json`,
  JSON.stringify({ version: 1, source: kernel("0"), ...input(1000), exercise }),
);
const small = graded(50, 0);
const large = graded(500, 0);
const alone = graded(500, 1);
console.log("| Submissions | Cores | ms |\n|---|---|---|");
console.log(`| 50 | ${cores} | ${small.toFixed(0)} |`);
console.log(`| 500 | ${cores} | ${large.toFixed(0)} |`);
console.log(`| 500 | 1 | ${alone.toFixed(0)} |`);

judged("500 ÷ 50", large / small, 12);
judged("all cores ÷ one, times their number", (cores * large) / alone, 1.7);
reportMisses();
