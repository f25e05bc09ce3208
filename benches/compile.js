// Times `warpscope check` beside the first release's, and every command as sources grow. Fails if
// it is slower than that release, or grows too fast.
//   node benches/compile.js [COMMAND [FIRST_RELEASE_COMMAND]]
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { kernel, KERNEL_RUNS, launched, PROGRAM_RUNS, SHAPES } from "./large-sources.js";
import { judged, reportMisses, timed } from "./timing.js";

const [
  OWN = "target/release/warpscope",
  FIRST_RELEASE = "target/first-release/target/release/warpscope",
] = process.argv.slice(2);
const SCRATCH = "target/benches/compile";
const ROUNDS = 7;
/** The clock counts whole milliseconds, so quick commands are repeated for about this long. */
const SAMPLE_MS = 150;
const MOST_GROWTH = 12;
const LAUNCH = ["--grid", "1", "--block", "64", "--arg", 'out={"length":64}'];

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const cell = (figure) => figure.toFixed(figure < 100 ? 2 : 0);

/** Writes a source, and gives the arguments that compile it. */
function saved(name, source, defines = {}) {
  const file = `${SCRATCH}/${name.replaceAll(/\W+/g, "-")}.cu`;
  writeFileSync(file, source);
  return ["check", file, ...Object.entries(defines).map(([name, value]) => `-D${name}=${value}`)];
}

/** The first release's, since both commands must accept them. */
function lessons() {
  const ask = (...words) => execFileSync(FIRST_RELEASE, ["lesson", ...words], { encoding: "utf8" });
  const checks = [];
  for (const id of ask().match(/^\S+/gm)) {
    const { source, defines } = JSON.parse(ask(id));
    checks.push(saved(id, source, defines));
  }
  return checks;
}

/** Gives a function that measures the milliseconds of one check, as the mean of `checks`. */
function stopwatch(command, checks, ending = "") {
  const line = (words) => [command, ...words].map(quoted).join(" ") + ending;
  const lines = checks.map(line).join("\n");
  const total = (repeats) =>
    timed("bash", "-ec", `for ((i = 0; i < ${repeats}; i++)); do\n${lines}\ndone`).ms;
  const repeats = Math.ceil(SAMPLE_MS / Math.max(1, total(1)));
  return () => total(repeats) / repeats / checks.length;
}

/** They take turns, so that a change in the machine's speed reaches them all. */
function quickestOfEach(stopwatches) {
  const best = stopwatches.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of stopwatches.entries()) {
      best[index] = Math.min(best[index], measure());
    }
  }
  return best;
}

const bothCommands = (checks) => [stopwatch(OWN, checks), stopwatch(FIRST_RELEASE, checks)];

function printRow(name, own, first, growth = "") {
  console.log(`| ${name} | ${[own, first, own / first].map(cell).join(" | ")} | ${growth} |`);
}

function compare(name, own, first, growth) {
  judged(`${name} ÷ the first release`, own / first, 1);
  printRow(name, own, first, growth && judged(`${name} ÷ a tenth`, growth, MOST_GROWTH));
}

mkdirSync(SCRATCH, { recursive: true });
console.log(`Milliseconds of processor time. ${cpus().length} × ${cpus()[0].model}`);
console.log("| Source | Now | First release | Now ÷ first release | Now ÷ a tenth of it |");
console.log("|---|---|---|---|---|");
// Shows how much of the other rows is the start of a process.
printRow("an empty kernel", ...quickestOfEach(bothCommands([saved("empty", kernel(""))])));

const lessonChecks = lessons();
compare(
  `the mean of ${lessonChecks.length} lessons`,
  ...quickestOfEach(bothCommands(lessonChecks)),
);

for (const { name, count, write } of SHAPES) {
  const [smallName, largeName] = [`${count} ${name}`, `${10 * count} ${name}`];
  const [small, firstSmall, large, firstLarge] = quickestOfEach([
    ...bothCommands([saved(smallName, write(count))]),
    ...bothCommands([saved(largeName, write(10 * count))]),
  ]);
  compare(smallName, small, firstSmall);
  compare(largeName, large, firstLarge, large / small);
}

/** How many times as long a command takes on ten times the source. Findings make it exit with 1. */
function growthOf({ name, count, write }, words, whole = (source) => source) {
  const [small, large] = quickestOfEach(
    [count, 10 * count].map((size) => {
      const [, file] = saved(`${size} ${name}`, whole(write(size)));
      return stopwatch(OWN, [[...words, file]], " > /dev/null 2>&1 || [ $? = 1 ]");
    }),
  );
  return judged(`${words[0]} of ${name} ÷ a tenth`, large / small, MOST_GROWTH);
}

const printGrowths = ({ name, count }, cells) =>
  console.log(`| ${10 * count} ${name} | ${cells.join(" | ")} |`);

console.log("\n| Kernel, ÷ a tenth of it | run | run --json | profile | analyze | exec |");
console.log("|---|---|---|---|---|---|");
for (const shape of KERNEL_RUNS) {
  const alone = [
    ["run", ...LAUNCH],
    ["run", "--json", ...LAUNCH],
    ["profile", ...LAUNCH],
    ["analyze"],
  ];
  const cells = alone.map((words) => growthOf(shape, words));
  printGrowths(shape, [...cells, growthOf(shape, ["exec"], launched)]);
}

console.log("\n| Program, ÷ a tenth of it | exec | exec --json | profile |");
console.log("|---|---|---|---|");
for (const shape of PROGRAM_RUNS) {
  const commands = [["exec"], ["exec", "--json"], ["profile"]];
  printGrowths(
    shape,
    commands.map((words) => growthOf(shape, words)),
  );
}

reportMisses();
