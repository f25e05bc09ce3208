// How near `warpscope profile` comes to what a GPU measured, on any families of kernels.
//
//     node benches/accuracy.js [FOLDER or FAMILY.json]...
//
// A family is as `tests/hardware/measure.py` leaves it. WARPSCOPE names the command.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";

const command = process.env.WARPSCOPE ?? "target/release/warpscope";
const given = process.argv.length > 2 ? process.argv.slice(2) : ["tests/hardware/speed"];

const CLEARLY_APART = 1.3;
const TIME_FACTOR = 2;
const COUNT_TOLERANCE = 0.1;

function familiesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name.endsWith(".json"));
  return names.sort().map((name) => join(path, name));
}

function profile(path, args, kernel, { grid, block }) {
  const source = readFileSync(path.replace(/json$/, "cu"), "utf8");
  const input = JSON.stringify({ version: 1, source, kernel, grid, block, args });
  const options = { input, encoding: "utf8", stdio: "pipe" };
  try {
    return JSON.parse(execFileSync(command, ["profile", "-", "--json"], options)).launches[0];
  } catch (error) {
    // A finding leaves the estimate standing.
    if (error.status === 1) return JSON.parse(error.stdout).launches[0];
    throw new Error(`${path}: ${kernel}: ${error.stderr ?? error.message}`, { cause: error });
  }
}

const scores = {
  pairs: { label: "Pairs ranked rightly", wanted: 90 },
  times: { label: "Times within a factor of 2", wanted: 80 },
  sectors: { label: "Global sectors within 10%", wanted: 85 },
  turns: { label: "Shared turns within 10%", wanted: 0 },
};
for (const score of Object.values(scores)) Object.assign(score, { right: 0, all: 0 });

function judge(score, isRight, complaint) {
  score.all++;
  if (isRight) score.right++;
  else console.log(`    missed: ${complaint}`);
}

function judgeCount(score, key, { measured, estimated }) {
  if (measured[key] === 0 && estimated[key] === 0) return;
  const isNear = Math.abs(estimated[key] - measured[key]) <= COUNT_TOLERANCE * measured[key];
  judge(score, isNear, `${key} ${estimated[key]}, measured ${measured[key]}`);
}

function judgeKernel(kernel) {
  const { name, measured, estimated } = kernel;
  const ratio = estimated.nanoseconds / measured.nanoseconds;
  const times = [measured, estimated].map((it) => (it.nanoseconds / 1000).toFixed(1).padStart(8));
  console.log(`  ${name.padEnd(26)}${times.join("")}  ${ratio.toFixed(2)}  ${estimated.bound_by}`);
  judge(scores.times, ratio <= TIME_FACTOR && ratio >= 1 / TIME_FACTOR, "the time");
  for (const key of ["load_sectors", "store_sectors"]) judgeCount(scores.sectors, key, kernel);
  for (const key of ["shared_load_turns", "shared_store_turns"]) {
    judgeCount(scores.turns, key, kernel);
  }
}

function judgePairs(kernels) {
  for (const fast of kernels) {
    for (const slow of kernels) {
      if (slow.measured.nanoseconds < CLEARLY_APART * fast.measured.nanoseconds) continue;
      const isRight = fast.estimated.nanoseconds < slow.estimated.nanoseconds;
      judge(scores.pairs, isRight, `${fast.name} is faster than ${slow.name}`);
    }
  }
}

console.log(`${"µs:".padEnd(28)}measured, estimated, their ratio`);
for (const path of given.flatMap(familiesIn)) {
  console.log(basename(path, ".json"));
  const family = JSON.parse(readFileSync(path, "utf8"));
  const kernels = [];
  for (const [name, launch] of Object.entries(family.kernels)) {
    const estimated = profile(path, family.args, name, launch);
    kernels.push({ name, measured: launch.measured, estimated });
    judgeKernel(kernels.at(-1));
  }
  judgePairs(kernels);
}
for (const { label, wanted, right, all } of Object.values(scores)) {
  if (all === 0) continue;
  console.log(`${label}: ${right} of ${all}, ${((100 * right) / all).toFixed(1)}%`);
  if (100 * right < wanted * all) process.exitCode = 1;
}
