// Finds a Chromium: the one that $CHROMIUM names, one on PATH, or the one that scripts/setup downloaded.
// Run by itself, it prints the path, or fails if there is none.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

process.env.PLAYWRIGHT_BROWSERS_PATH ??= resolve(".tools/browsers");
const { chromium } = await import("@playwright/test");

const names = ["chromium", "chromium-browser", "google-chrome"];
const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  names.map((name) => join(folder, name)),
);
const executablePath = [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find(
  (path) => path && existsSync(path),
);

export const launchOptions = {
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ],
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(executablePath);
  process.exitCode = executablePath ? 0 : 1;
}
