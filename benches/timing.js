// Times whole processes, and holds figures to their targets.
import { spawnSync } from "node:child_process";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** What a program prints, and its milliseconds of processor time, which a busy machine disturbs least. */
export function timed(...command) {
  const { stdout, stderr, status } = spawnSync(
    "bash",
    ["-c", 'TIMEFORMAT="%3U %3S"; time "$@"', "bash", ...command],
    {
      encoding: "utf8",
      maxBuffer: 1 << 28,
      env: { ...process.env, LC_ALL: "C" },
    },
  );
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  return { stdout, ms: 1000 * sum(stderr.trim().split("\n").at(-1).split(" ").map(Number)) };
}

/** The most memory that a program holds, by GNU `time`. */
export function peakMib(...command) {
  const options = { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
  const { stderr, status } = spawnSync("/usr/bin/time", ["--format=%M", ...command], options);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

/** The quickest of so many runs, each of which gives its `ms`. */
export function quickest(repeats, run) {
  return Array.from({ length: repeats }, run).sort((a, b) => a.ms - b.ms)[0];
}

/** The quickest run of each command. They take turns, so that a busy spell slows them all. */
export function quickestOfEach(repeats, commands) {
  const best = commands.map(() => ({ ms: Infinity }));
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [index, command] of commands.entries()) {
      const run = timed(...command);
      if (run.ms < best[index].ms) best[index] = run;
    }
  }
  return best;
}

const misses = [];

/** The figure as text. One that is over `most` is kept for `reportMisses`. */
export function judged(what, figure, most) {
  const text = figure.toFixed(figure < 10 ? 2 : 0);
  if (figure > most) misses.push(`${what}: ${text} is over ${most}`);
  return text;
}

export function reportMisses() {
  for (const miss of misses) console.log(`Missed: ${miss}`);
  if (misses.length > 0) process.exitCode = 1;
}

/** The report that the page gives for a scenario's JSON, and the least processor time that it took. */
export async function timedInPage(page, text, repeats) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const clock = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  let ms = Infinity;
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = await clock();
    await page.evaluate((text) => void (window.report = window.warpscopeRun(text)), text);
    ms = Math.min(ms, (await clock()) - start);
  }
  return { ms, report: JSON.parse(await page.evaluate(() => window.report)) };
}
