// Times whole processes.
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
